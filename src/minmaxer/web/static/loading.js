// Getting files and pasted text into a screen. The server's readers make sense of them.

import { button, fields, folded, notesList, problemAt, textbox } from "./controls.js";
import { classes, h, update } from "./dom.js";

/** @import { AnyStore } from "./controls.js" */

/** @param {string} text @param {string} name */
export function asFile(text, name) {
  return [new File([text], name)];
}

/** How the last load into a part went. @param {AnyStore} store @param {string} target */
export function loadStatus(store, target) {
  const load = store.loads.get(target) ?? {};
  return h(
    "div.outcome",
    { "data-load": target, "aria-live": "polite" },
    load.isBusy && h("p.help", {}, target === "download" ? "Downloading…" : "Reading…"),
    load.error && h("p.problem", { tabindex: -1 }, `Not loaded. ${load.error}`),
    notesList(load.notes ?? []),
  );
}

/** @param {AnyStore} store @param {string} target @param {string} label */
export function filePicker(store, target, label, multiple = false) {
  const onchange = (/** @type {any} */ event) => {
    const files = [...event.target.files];
    event.target.value = ""; // so that the same file can be chosen again
    if (files.length) store.load(target, files);
  };
  return h("label.button", {}, label, h("input.unseen", { type: "file", multiple, onchange }));
}

/** Makes an element take dropped files. @param {AnyStore} store @param {string} target */
export function takingDrops(store, target) {
  return {
    ondrop: (/** @type {DragEvent} */ event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (!files.length) return;
      event.preventDefault();
      event.stopPropagation();
      store.load(target, files);
    },
  };
}

/**
 * A place to paste or drop what is too long to edit, such as a save. It is read at once.
 * @param {AnyStore} store @param {string} target
 * @param {{ label: string, pasted: string, button: string, isLarge?: boolean }} words
 */
export function dropZone(store, target, words) {
  const take = (/** @type {string} */ text) =>
    text.trim() && store.load(target, asFile(text, words.pasted));
  const onpaste = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    const files = [...(event.clipboardData?.files ?? [])];
    files.length ? store.load(target, files) : take(event.clipboardData?.getData("text") ?? "");
  };
  // Text that is dragged in, or put there by an assistive tool, comes all at once too.
  const box = textbox(
    "",
    take,
    { onpaste, rows: 1, placeholder: words.label, "aria-label": words.label },
    "textarea",
  );
  return h(
    "div",
    takingDrops(store, target),
    h(
      "div.drop",
      { class: classes({ large: words.isLarge }) },
      box,
      filePicker(store, target, words.button, true),
    ),
    loadStatus(store, target),
  );
}

/**
 * Buttons for text that counts only once it has been read. No run starts until then.
 * @param {AnyStore} store @param {string} target @param {string} name What messages call it.
 */
export function typedActions(store, target, name) {
  const text = store.typed[target];
  const use = async () =>
    text && (await store.load(target, asFile(text, name))) && store.type(target, null);
  const buttons = h(
    "div.row",
    {},
    button("Use this text", use, { "aria-disabled": !text }),
    text && button("Discard it", () => store.type(target, null)),
  );
  return { use, view: h("div", {}, problemAt(store, `typed.${target}`), buttons) };
}

/**
 * The input as text, to paste over or edit.
 * @param {AnyStore} store @param {string} target @param {string} text @param {string} name
 */
export function textEditor(store, target, text, name) {
  const props = { rows: 12, wrap: "off", class: "code", "aria-label": "As text" };
  // An emptied box must not fill itself again.
  const type = (/** @type {string} */ typed) =>
    store.type(target, typed === text ? null : typed || " ");
  return folded(
    "Paste or edit as text",
    textbox(store.typed[target] ?? text, type, props, "textarea"),
    typedActions(store, target, name).view,
  );
}

/**
 * How a load went. If the reader had doubts, also the settings with which it can try again.
 * @param {AnyStore} store @param {string} target @param {string[]} names
 */
export function loadStatusWithRetry(store, target, names) {
  const load = store.loads.get(target);
  const controls = store.opened.controls.filter((each) => names.includes(each.name));
  const told = [load?.error, ...(load?.notes ?? [])].join();
  const isOffered =
    load &&
    (controls.some((x) => told.includes(`“${x.label}”`)) ||
      Object.keys(load.options ?? {}).length > 0);
  return h(
    "div.stack",
    {},
    loadStatus(store, target),
    isOffered &&
      h(
        "details",
        { open: !!load.error },
        h("summary", {}, "How this file is read"),
        fields(store, controls, load.options ?? {}, (options) => update(load, { options })),
        h(
          "p",
          {},
          button("Read it again", () => store.load(target, load.files, load.options)),
        ),
      ),
  );
}
