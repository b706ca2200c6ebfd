// Getting files and pasted text into a screen. The server's readers make sense of them.

import { button, folded, notesList, settings, textbox } from "./controls.js";
import { classes, h, local, update } from "./dom.js";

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
 * The input as text, to paste over or edit. It counts once it is applied.
 * @param {AnyStore} store @param {string} target @param {string} text @param {string} name
 */
export function textEditor(store, target, text, name) {
  const typing = local(`text ${target}`, { text: /** @type {string | null} */ (null) });
  const apply = async () => {
    if (await store.load(target, asFile(typing.text ?? text, name))) update(typing, { text: null });
  };
  const props = { rows: 12, wrap: "off", class: "code", "aria-label": "As text" };
  return folded(
    "Paste or edit as text",
    textbox(typing.text ?? text, (typed) => update(typing, { text: typed }), props, "textarea"),
    h(
      "div.row",
      {},
      button("Use this text", apply, { disabled: typing.text === null }),
      typing.text !== null && button("Discard it", () => update(typing, { text: null })),
      typing.text !== null && h("span.help", {}, "It does not count until you use it."),
    ),
  );
}

/**
 * The settings that say how an unusual file is read.
 * @param {AnyStore} store @param {string} target @param {string[]} names
 */
export function readingSettings(store, target, names) {
  const files = store.loads.get(target)?.files;
  return folded(
    "How a file is read",
    settings(store, ...names),
    h(
      "div.row",
      {},
      button("Read the last one again", () => store.load(target, files), {
        disabled: !files?.length,
      }),
    ),
  );
}
