// Q-UP's answers: the steps to a build, and the points and items to get next.

import { button, copyButton, folded } from "../controls.js";
import { classes, h, reveal } from "../dom.js";
import { stepper, stepsDone } from "../steps.js";
import { figure, withEntry, withItem } from "../values.js";
import { byCell, hexGrid } from "./hex_grid.js";
import { unlocked } from "./qup_grid.js";

/** @import { RunHistory } from "../history.js" @import { Store } from "./qup.js" */

/** @param {Run} run @param {RunHistory} history @param {Store | null} store */
export function answer(run, history, store) {
  const detail = run.record.shown?.detail;
  if (run.entry.command !== "advise") return build(detail, "", run, history, store);
  /** @type {PointAdviceDetail} */
  const { plans } = detail;
  const picked = plans[run.marks.picked] ?? plans[0];
  const picks = plans.map((plan, at) =>
    h(
      "li",
      {},
      h(
        "button",
        {
          type: "button",
          onclick: () => history.mark(run, { picked: at }),
          "aria-pressed": plan === picked,
        },
        h("span", {}, plan.what),
        h("strong", {}, plan.gain),
        h("span.help", {}, `From your grid: ${plan.moves}`),
      ),
    ),
  );
  return [h("ul.picks", {}, picks), ...build(picked.build, picked.item, run, history, store)];
}

/**
 * @param {QupDetail} detail @param {string} item That it needs, if any.
 * @param {Run} run @param {RunHistory} history @param {Store | null} store
 */
function build(detail, item, run, history, store) {
  const { grid, layout, upgrades, steps, sequences, export: written } = detail;
  /** @type {QupInput} */
  const given = run.record.draft.input;
  const nodes = unlocked(given, grid);
  const step = steps[stepsDone(run)];
  const held = byCell(nodes, step?.layout ?? layout);
  const source = [...held].find(([, node]) => node.name === step?.node)?.[0];
  const shown = [...Object.values(layout), ...Object.values(given.layout)];
  const ends = [source, step?.target].filter((cell) => typeof cell === "number");
  // If the two are far apart, the cell matters more: the node is named.
  const isNear = ends.length === 2 && Math.abs(grid.cells[ends[0]][0] - grid.cells[ends[1]][0]) < 5;
  const middle = isNear ? ends : [ends.at(-1) ?? 0];
  const marks = (/** @type {number} */ cell) =>
    classes({ from: cell === source, to: cell === step?.target });
  const picture = hexGrid(grid.cells, held, { shown, middle, marks });
  const use = async () => {
    if (!store) return;
    await store.load(`class ${given.class_name}`);
    const items = item ? withItem(store.input.items, item, true) : store.input.items;
    // The new points are now spent.
    const isSpent = steps.some((each) => each.told.startsWith("Raise"));
    const settings = isSpent
      ? withEntry(store.input.settings, "new_points", null)
      : store.input.settings;
    store.edit({ export: given.export, locked: given.locked, layout, upgrades, items, settings });
    reveal(".tray");
  };
  const finished = hexGrid(grid.cells, byCell(nodes, layout), { marks: () => "" });
  return [
    h(
      "div.row",
      {},
      written && copyButton("Copy the export string", written),
      store && (steps.length > 0 || item) && button("Use this grid", use),
      written &&
        steps.length > 0 &&
        h("span.help", {}, "The string moves the nodes. It does not buy upgrades."),
    ),
    steps.length
      ? stepper(
          history,
          run,
          "Step",
          steps.map((each) => each.told),
          null,
          picture,
        )
      : picture,
    h(
      "div",
      {},
      steps.length > 0 && folded("The finished grid", finished),
      sequences.length > 0 && folded("Q in each sequence of wins and losses", bars(sequences)),
    ),
  ];
}

/** @param {QupDetail["sequences"]} sequences */
function bars(sequences) {
  const most = Math.max(...sequences.map(([, value]) => Math.abs(value))) || 1;
  const rows = sequences.map(([name, value]) =>
    h(
      "li",
      {},
      h("code", {}, name),
      h("span.length", {
        class: value < 0 ? "loss" : "gain",
        style: `width:${(60 * Math.abs(value)) / most}%`,
      }),
      figure(value),
    ),
  );
  return h("ul.sequences", {}, rows);
}
