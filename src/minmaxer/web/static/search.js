// The controls that say how to search, and what to compare.

import { button, checkbox, field, fields, folded, problemAt, textControl } from "./controls.js";
import { h } from "./dom.js";
import { withEntry, withItem } from "./values.js";

/** @import { AnyStore } from "./controls.js" */

/** @type {Record<string, [parameter: string, value: string]>} */
const NEEDS = {
  tournament: ["selection", "tournament"],
  truncation: ["selection", "truncation"],
  elite: ["replacement", "generational"],
  children: ["replacement", "cull"],
};

/**
 * @param {AnyStore} store @param {boolean} showsAlgorithm
 * @param {boolean} isOneSearch Or else there are many, and only their budget can be set.
 */
export function searchControls(store, showsAlgorithm, isOneSearch) {
  const { search } = store.draft;
  const [time, ...others] = store.opened.search_controls;
  /** @type {(change: Partial<SearchChoices>, group?: string) => void} */
  const set = (change, group) => store.change({ search: { ...search, ...change } }, group);
  const shared = (/** @type {Control[]} */ controls) =>
    fields(store, controls, search.settings, (settings, group) => set({ settings }, group));
  if (!isOneSearch) {
    const budget = others.filter(({ name }) => ["evaluations", "seed", "threads"].includes(name));
    const help = "For all the searches together. You may write 5m or 2h.";
    const whole = { ...time, help, usual: "about 3 for each member" };
    return h("div.stack", {}, shared([whole]), folded("More about the search", shared(budget)));
  }
  /** @type {(values: Record<string, string>, group?: string) => void} */
  const setParameters = (values, group) => {
    const kept = Object.keys(values).length ? values : null;
    set({ parameters: withEntry(search.parameters, search.method, kept) }, group);
  };
  const choices = store.opened.methods.map(({ name, label }) => ({ value: name, label, help: "" }));
  const control = textControl("algorithm", "Algorithm", { kind: "choice", choices, usual: "auto" });
  const values = search.parameters[search.method] ?? {};
  const algorithm = h(
    "div.stack",
    {},
    field(store, control, search.method, (method) => set({ method: method || "auto" })),
    problemAt(store, "set"),
    h(
      "div.compact",
      {},
      fields(store, inUse(parametersOf(store), values), values, setParameters, "set."),
    ),
    Object.keys(values).length > 0 &&
      h(
        "div.row",
        {},
        button("Reset the parameters", () => setParameters({})),
      ),
  );
  return h(
    "div.stack",
    {},
    showsAlgorithm && algorithm,
    shared([time]),
    h(
      "div",
      {},
      folded("More about the search", shared(others), !showsAlgorithm && algorithm),
      comparison(store),
    ),
  );
}

/**
 * Without those that the choice in another makes idle, unless they have been set.
 * @param {Control[]} parameters @param {Record<string, string>} values
 */
function inUse(parameters, values) {
  return parameters.filter(({ name }) => {
    const [other, needed] = NEEDS[name] ?? [];
    const choice = parameters.find((each) => each.name === other);
    return !choice || name in values || (values[choice.name] ?? choice.usual) === needed;
  });
}

/** @param {AnyStore} store */
function parametersOf(store) {
  return (
    store.opened.methods.find((each) => each.name === store.draft.search.method)?.parameters ?? []
  );
}

/** @param {AnyStore} store */
function comparison(store) {
  const { comparison } = store.draft;
  /** @type {(change: Partial<ComparisonChoices>, group?: string) => void} */
  const set = (change, group) => store.change({ comparison: { ...comparison, ...change } }, group);
  const choices = [
    { value: "", label: "The algorithms", help: "" },
    ...parametersOf(store)
      .filter(({ kind }) => kind !== "switch")
      .map(({ name, label }) => ({
        value: name,
        label: `Values of “${label}”`,
        help: "",
      })),
  ];
  if (!choices.some((each) => each.value === comparison.varied)) {
    choices.push({ value: comparison.varied, label: "A parameter of another algorithm", help: "" });
  }
  const what = textControl("varied", "What to compare", { kind: "choice", choices });
  const values = textControl("vary", "Values", {
    usual: "such as 10, 50, 200",
    help: "Each is one contender.",
  });
  const boxes = store.opened.methods
    .filter(({ name, algorithm }) => name === "auto" || name === algorithm)
    .map(({ algorithm: name, label }) =>
      checkbox(label, !comparison.left_out.includes(name), (isOn) =>
        set({ left_out: withItem(comparison.left_out, name, !isOn) }),
      ),
    );
  const controls = store.opened.comparison_controls;
  return folded(
    "Compare algorithms",
    field(store, what, comparison.varied, (varied) => set({ varied })),
    comparison.varied
      ? field(store, values, comparison.values, (typed, group) => set({ values: typed }, group))
      : h("div.checks", { role: "group", "aria-label": "Algorithms" }, boxes),
    problemAt(store, "contenders"),
    fields(
      store,
      controls,
      comparison.settings,
      (settings, group) => set({ settings }, group),
      "comparison.",
    ),
    h("div.row", {}, startButton(store, "compare", "Compare")),
  );
}

/** @param {AnyStore} store @param {RunEntry["command"]} command @param {string} label */
export function startButton(store, command, label, isMain = false) {
  // The second click of a double click starts nothing.
  const start = (/** @type {MouseEvent} */ event) => event.detail > 1 || store.start(command);
  const props = {
    id: command,
    class: isMain ? "primary" : null,
  };
  return button(label, start, props);
}

/** @param {AnyStore} store @param {import("./answer.js").GameScript} script */
export function usualButtons(store, script) {
  /** @type {Array<[import("./store.js").Command, string]>} */
  const buttons = [
    ["optimize", script.optimize],
    ["score", script.score?.(store) ?? ""],
    ["advise", script.advise ?? ""],
  ];
  return buttons.filter(([, label]) => label);
}
