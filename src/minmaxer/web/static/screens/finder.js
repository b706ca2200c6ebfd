// A search box for Tyrant's names, with what the server finds listed under it.

import { textbox } from "../controls.js";
import { h, local, redraw, update } from "../dom.js";
import { inTurn, problemOf } from "../server.js";

const MOST_OWN = 6;

/**
 * @param {import("../controls.js").AnyStore} store @param {string} field
 * @param {object} how
 * @param {string} how.label
 * @param {string} how.hint
 * @param {(name: string) => void} how.take
 * @param {string} [how.value] If the box is itself the input, and not emptied by a choice.
 * @param {(typed: string) => void} [how.type] Which then gets each change.
 * @param {Choice[]} [how.own] The player's own names, which come first.
 * @param {string} [how.searched] The kind of name to look for, if it is not that of `field`.
 */
export function finder(
  store,
  field,
  { label, hint, take, value, type, own = [], searched = field },
) {
  const state = local(`finder ${field}`, {
    typed: "",
    searched,
    found: /** @type {Choice[]} */ ([]),
    isOpen: false,
    search: inTurn(async () => {
      const { typed, searched } = state;
      /** @type {Choice[]} */
      const found = typed.trim()
        ? await store
            .ask("suggestions", { field: searched, typed })
            .catch((x) => problemOf(x) && [])
        : [];
      update(state, { found });
    }),
  });
  state.searched = searched;
  const offered = () => {
    const mine = own.filter((each) =>
      each.label.toLowerCase().includes(state.typed.trim().toLowerCase()),
    );
    const others = state.found.filter((each) => !mine.some((x) => x.value === each.value));
    return [...mine.slice(0, MOST_OWN), ...others];
  };
  const id = `field-${field}`;
  const choose = (/** @type {string} */ name) => {
    take(name);
    document.getElementById(id)?.focus();
    update(state, { typed: "", found: [], isOpen: false });
  };
  const set = (/** @type {string} */ typed) => {
    Object.assign(state, { typed: type ? typed.split(",").slice(-1)[0] : typed, isOpen: true });
    type?.(typed);
    state.search();
    redraw();
  };
  const onkeydown = async (/** @type {any} */ event) => {
    const stops = [...event.currentTarget.querySelectorAll("input, button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[/** @type {string} */ (event.key)];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Escape") {
      stops[0].focus();
      update(state, { isOpen: false });
    } else if (event.key === "Enter" && event.target === stops[0] && state.typed.trim()) {
      await state.search();
      const [typed, first] = [state.typed.trim(), offered()[0]];
      // Text that is itself the input is replaced only by a name that begins with it.
      if (first && (!type || first.label.toLowerCase().startsWith(typed.toLowerCase())))
        choose(first.value);
      else update(state, { isOpen: !type });
    }
  };
  const choices = state.isOpen ? offered() : [];
  const rows = choices.map((each) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", onclick: () => choose(each.value) },
        h("strong", {}, each.label),
        h("span.help", {}, each.help),
      ),
    ),
  );
  const problem = store.problems.find((each) => each.field === field);
  const props = { id, placeholder: hint, "aria-invalid": !!problem, "data-field": field };
  return h(
    "div.field.finder",
    { onkeydown },
    h("label", { for: id }, label),
    textbox(value ?? state.typed, set, props),
    problem && h("p.problem", {}, problem.message),
    // Safari gives a clicked button no focus, and the list would close under the pointer.
    h(
      "ul.found",
      {
        "aria-label": "Matches",
        onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
      },
      rows,
    ),
  );
}
