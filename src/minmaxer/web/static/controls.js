// Controls, each with its label, its unit, its explanation and any problem with it.

import { h, local, update } from "./dom.js";
import { withEntry } from "./values.js";

/**
 * @import { Children, Props } from "./dom.js"
 * @typedef {import("./store.js").Store<any, any>} AnyStore
 */

/** @param {string} label @param {(event: MouseEvent) => unknown} onclick @param {Props} props */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} set */
export function checkbox(label, checked, set, /** @type {Props} */ props = {}) {
  const onchange = (/** @type {any} */ event) => set(event.target.checked);
  return h("label.check", {}, h("input", { type: "checkbox", checked, onchange, ...props }), label);
}

/** @param {string} value @param {(value: string) => void} set @param {Props} props */
export function textbox(value, set, props = {}, tag = "input") {
  const oninput = (/** @type {any} */ event) => set(event.target.value);
  return h(tag, { value, oninput, autocomplete: "off", spellcheck: "false", ...props });
}

/**
 * @param {Array<{ value: string, label: string }>} choices @param {string} value
 * @param {(value: string) => void} set @param {Props} props
 */
export function select(choices, value, set, props = {}) {
  const onchange = (/** @type {any} */ event) => set(event.target.value);
  const options = choices.map((each) => h("option", { value: each.value }, each.label));
  return h("select", { value, onchange, ...props }, options);
}

/** @param {string} summary @param {Children[]} children */
export function folded(summary, ...children) {
  return h("details", { key: summary }, h("summary", {}, summary), h("div.stack", {}, ...children));
}

/** @param {string} title @param {Children[]} children */
export function card(title, ...children) {
  return h("section.card.stack", { key: title }, h("h2", {}, title), ...children);
}

/** @param {string[]} notes */
export function notesList(notes) {
  return (
    notes.length > 0 &&
    h(
      "ul.notes",
      {},
      notes.map((note) => h("li", {}, note)),
    )
  );
}

/** What is wrong with some part of the input. @param {AnyStore} store @param {string[]} fields */
export function problemAt(store, ...fields) {
  const found = store.problems.filter((each) => fields.includes(each.field));
  const lines = found.map((x) =>
    h("p.problem", { "data-field": x.field, tabindex: -1 }, x.message),
  );
  return lines.length > 0 && h("div", {}, lines);
}

/**
 * @param {AnyStore} store @param {Control} control @param {string | undefined} value
 * @param {(value: string, group?: string) => void} set @param {string} field Of its problems.
 */
export function field(store, control, value = "", set, field = control.name) {
  const problem = store.problems.find((each) => each.field === field);
  const id = `field-${field}`;
  const props = {
    id,
    "data-field": field,
    "aria-describedby": `${id}-about`,
    "aria-invalid": !!problem,
  };
  const about = h(
    "div",
    { id: `${id}-about` },
    problem && h("p.problem", {}, problem.message),
    control.help && h("p.help", {}, control.help),
  );
  if (control.kind === "switch") {
    const box = checkbox(control.label, !!value, (isOn) => set(isOn ? "on" : "", ""), props);
    return h("div.field", { key: field }, box, about);
  }
  const [min, max, step] = control.slider ?? [];
  const slider = { type: "range", min, max, step, "aria-label": `${control.label}, as a slider` };
  const type = (/** @type {string} */ text) => set(text, field);
  const input =
    control.kind === "choice"
      ? select(
          control.choices,
          value || control.usual,
          (x) => set(x === control.usual ? "" : x, ""),
          props,
        )
      : textbox(value, type, { ...props, placeholder: control.usual });
  const row = h(
    "div.entry",
    {},
    control.slider && textbox(value || control.usual, type, slider),
    input,
    control.unit && h("span.unit", {}, control.unit),
  );
  return h("div.field", { key: field }, h("label", { for: id }, control.label), row, about);
}

/** @param {string} name @param {string} label @param {Partial<Control>} more @returns {Control} */
export function textControl(name, label, more = {}) {
  return {
    name,
    label,
    help: "",
    kind: "text",
    unit: "",
    usual: "",
    choices: [],
    slider: null,
    ...more,
  };
}

/** The controls of these of the game's options. @param {AnyStore} store @param {string[]} names */
export function settings(store, ...names) {
  const controls = names.flatMap((name) => store.opened.controls.filter((x) => x.name === name));
  const fields = controls.map((each) =>
    field(store, each, store.input.settings[each.name], (x, group) =>
      store.setSetting(each.name, x, group),
    ),
  );
  return h("div.fields", {}, fields);
}

/**
 * Controls whose values go into one record.
 * @param {AnyStore} store @param {Control[]} controls @param {Record<string, string>} values
 * @param {(values: Record<string, string>, group?: string) => void} set
 */
export function fields(store, controls, values, set, prefix = "") {
  const each = controls.map((control) => {
    const { name } = control;
    return field(
      store,
      control,
      values[name],
      (x, group) => set(withEntry(values, name, x), group),
      prefix + name,
    );
  });
  return h("div.fields", {}, each);
}

/** @param {string} label @param {string} text */
export function copyButton(label, text) {
  const copied = local("copied", { text: "" });
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    update(copied, { text });
    setTimeout(() => update(copied, { text: "" }), 2000);
  };
  return button(copied.text === text ? "Copied" : label, copy);
}

/** @param {string} label @param {string} href */
export function outside(label, href) {
  return h("a", { href, target: "_blank", rel: "noreferrer" }, label);
}
