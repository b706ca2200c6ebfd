// Settling Q-UP's doubtful rules, and finding a mistyped number, from what the game shows.

import { asking } from "../asking.js";
import { button, copyButton, folded, select, textbox } from "../controls.js";
import { classes, h, local, update } from "../dom.js";
import { count } from "../values.js";
import { byCell, hexGrid } from "./hex_grid.js";
import { unlocked } from "./qup_grid.js";

/** @import { Store } from "./qup.js" */

/** @param {Store} store @param {QupView} view */
export function gameCheck(store, view) {
  const state = local("check", { isBegun: false, q: "", grid: "test" });
  const begin = h(
    "div.row",
    {},
    h(
      "p.grow",
      {},
      "The Q of a few real flips can settle the doubtful rules, or show a mistyped number.",
    ),
    button("Start a check", () => update(state, { isBegun: true })),
  );
  const waiting = h("p.help", {}, "This is on its way…");
  const isReady = store.history.pulse.is_compiled;
  return folded(
    "Check against the game",
    !state.isBegun ? begin : isReady ? check(store, view, state) : waiting,
  );
}

/** @param {Store} store @param {QupView} view @param {{ q: string, grid: string }} state */
function check(store, view, state) {
  const { input } = store;
  /** @type {SeenFlip[]} */
  const seen = store.draft.live?.class_name === input.class_name ? store.draft.live.seen : [];
  const liveWith = (/** @type {SeenFlip[]} */ flips) => ({
    class_name: input.class_name,
    seen: flips,
  });
  const { view: found, problem, isFresh } = asking(store, "check", liveWith(seen));
  /** @type {CheckView | null} */
  const now = problem ? null : found;
  const nodes = unlocked(input, view.grid);
  const placed = nodes.filter((node) => node.cell === null && node.name in input.layout);
  const own = Object.fromEntries(placed.map((node) => [node.name, input.layout[node.name]]));
  const isTest = !!now?.layout && state.grid === "test";
  const add = (/** @type {string} */ flips) => {
    if (!state.q.trim() || !isFresh) return;
    const layout = isTest && now?.layout ? now.layout : own;
    const flip = { flips, q: state.q, layout, initial_bb: input.settings.initial_bb ?? "" };
    update(state, { q: "" });
    store.change({ live: liveWith([...seen, flip]) });
  };
  const verdicts = seen.map((flip, at) => {
    const verdict = isFresh ? now?.verdicts[at] : null;
    const remove = () => store.change({ live: liveWith(seen.toSpliced(at, 1)) });
    return h(
      "li.row.top",
      {},
      h(
        "div.grow",
        {},
        h("strong", {}, `${flip.flips === "W" ? "Won" : "Lost"}, ${flip.q} Q`),
        verdict?.lines.map((line) => h("p", {}, line)),
      ),
      button("Remove", remove, { class: "quiet", "aria-label": `Remove flip ${at + 1}` }),
    );
  });
  const grids = [
    { value: "test", label: "the test" },
    { value: "own", label: "my own grid" },
  ];
  const isBlank = !state.q.trim() || !isFresh;
  return h(
    "div.stack.checking",
    { "aria-busy": !isFresh },
    h("ul.stack", {}, verdicts),
    problem && isFresh && h("p.problem", {}, problem),
    h("p", { "aria-live": "polite" }, h("strong", {}, isFresh ? now?.headline : "Working it out…")),
    now && isFresh && settled(store, view, now, liveWith([])),
    now && isTest && test(view, nodes, now),
    h(
      "div.node-form.stack",
      {},
      h("p.help", {}, "Enter the first flip of a match. On your own grid, it checks the numbers."),
      h(
        "div.row",
        {},
        now?.layout &&
          h(
            "label",
            {},
            "I played",
            select(grids, state.grid, (grid) => update(state, { grid })),
          ),
        h(
          "label",
          {},
          "The flip's Q",
          textbox(state.q, (q) => update(state, { q }), { class: "number" }),
        ),
        button("I won it", () => add("W"), { "aria-disabled": isBlank }),
        button("I lost it", () => add("L"), { "aria-disabled": isBlank }),
      ),
    ),
  );
}

/** @param {Store} store @param {QupView} view @param {CheckView} now @param {unknown} live */
function settled(store, view, now, live) {
  const rules = view.readings.filter(({ name }) => name in now.settled);
  const readings = { ...store.input.readings, ...now.settled };
  const keep = () => store.change({ input: { ...store.input, readings }, live });
  const lines = rules.map(({ name, doubt }) =>
    h("li", {}, h("strong", {}, now.settled[name] ? "True: " : "False: "), `${doubt}.`),
  );
  return (
    rules.length > 0 &&
    h(
      "div.stack",
      {},
      h("ul", {}, lines),
      h(
        "div.row",
        {},
        button(`Keep ${count(rules.length, "setting")}`, keep, { class: "primary" }),
      ),
    )
  );
}

/** @param {QupView} view @param {NodeView[]} nodes @param {CheckView} now */
function test(view, nodes, { layout, steps, export: written, staying }) {
  const shown = nodes.filter((node) => node.trigger !== "unknown" || staying.includes(node.name));
  const lines = ["Take off every node that you can move.", ...steps].map((x) => h("li", {}, x));
  const middle = Object.values(layout ?? {});
  return h(
    "div.stack",
    {},
    h("ol.ticks", {}, lines),
    staying.length > 0 &&
      h("p.help", {}, `Until it has numbers, a flip may not fit for ${staying.join(" or ")}.`),
    written && h("div.row", {}, copyButton("Copy the test's export string", written)),
    hexGrid(view.grid.cells, byCell(shown, layout ?? {}), {
      marks: (cell) => classes({ to: middle.includes(cell) }),
      middle: middle.length ? middle : [0],
      label: "The test's grid",
    }),
  );
}
