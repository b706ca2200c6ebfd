// Q-UP: a class's grid, its upgrades and its match, with a score that follows every move.

import {
  button,
  checkbox,
  copyButton,
  field,
  folded,
  problemAt,
  select,
  settings,
  textControl,
  textbox,
} from "../controls.js";
import { classes, h, local, reveal } from "../dom.js";
import { dropZone, filePicker, loadStatus, takingDrops } from "../loading.js";
import { stepper, stepsDone } from "../steps.js";
import { clamp, count, figure, withEntry, withItem } from "../values.js";
import { byCell, hexGrid } from "./hex_grid.js";
import { gridEditor, unlocked } from "./qup_grid.js";

/** @typedef {import("../store.js").Store<QupInput, QupView>} Store */

const MOST_TEAMMATES = 3;

/** @param {Store} store */
function have(store) {
  const { input, view } = store;
  if (!view) return null;
  const choose = (/** @type {string} */ name) => store.load(`class ${name}`);
  const clear = () => store.edit({ export: "", layout: {}, upgrades: {}, locked: [] });
  const control = textControl("class", "Class", { kind: "choice", choices: view.classes });
  const hasNodes = view.grid.nodes.length > 0;
  return [
    h(
      "div.row.top",
      {},
      field(store, control, input.class_name, choose),
      h(
        "div.grow",
        {},
        dropZone(store, "build", {
          label: "Paste an export string",
          pasted: "Your export",
          button: "Choose a file",
        }),
      ),
    ),
    hasNodes && gridEditor(store, view.grid),
    hasNodes &&
      h(
        "div.row",
        {},
        h(
          "span.help.grow",
          {},
          input.export
            ? "From your export. The answer comes as a string to import."
            : "Paste an export, and the answer comes as a string to import.",
        ),
        button("Start from nothing", clear),
      ),
    hasNodes
      ? h(
          "div",
          {},
          upgrades(store, view.grid),
          ownNodes(store, view),
          folded("Numbers of nodes", nodeFiles(store, view)),
        )
      : nodeFiles(store, view),
  ];
}

/** @param {Store} store @param {GridView} grid */
function upgrades(store, grid) {
  const { upgrades } = store.input;
  const nodes = unlocked(store.input, grid).filter((node) => node.tracks.length);
  const levelsOf = (/** @type {NodeView} */ node) =>
    node.tracks.map((_, at) => store.input.upgrades[node.name]?.[at] ?? 0);
  const rows = nodes.map((node) => {
    const tracks = node.tracks.map(({ name, levels }, at) => {
      const level = levelsOf(node)[at];
      const step = (/** @type {number} */ by) => {
        const next = levelsOf(node).with(at, clamp(levelsOf(node)[at] + by, 0, levels.length - 1));
        store.edit({ upgrades: withEntry(upgrades, node.name, next.some(Boolean) ? next : null) });
      };
      return h(
        "div.track",
        {},
        h(
          "span.grow",
          {},
          name,
          h("span.help", {}, `${levels[level] ?? "?"} · level ${level} of ${levels.length - 1}`),
        ),
        button("−", () => step(-1), {
          "aria-label": `Lower ${node.name}: ${name}`,
          "aria-disabled": !level,
        }),
        button("+", () => step(1), {
          "aria-label": `Raise ${node.name}: ${name}`,
          "aria-disabled": level >= levels.length - 1,
        }),
      );
    });
    return h("li", {}, h("strong", {}, node.name), tracks);
  });
  const points = nodes.flatMap(levelsOf).reduce((sum, level) => sum + level, 0);
  return h(
    "div.stack.upgrades",
    {},
    h("h3", {}, `Upgrades: ${count(points, "point")} spent`),
    problemAt(store, "upgrade"),
    h("ul", {}, rows),
  );
}

/** @param {Store} store @param {QupView} view */
function ownNodes(store, { grid }) {
  const { locked, items, layout } = store.input;
  const boxes = grid.nodes.map(({ name, is_item, cell }) => {
    if (is_item)
      return checkbox(`${name} (item)`, items.includes(name), (isOn) =>
        store.edit({ items: withItem(items, name, isOn) }),
      );
    // A fixed node takes its cell back.
    const rest = Object.fromEntries(
      Object.entries(layout).filter(([other, at]) => other !== name && at !== cell),
    );
    const set = (/** @type {boolean} */ isOn) =>
      store.edit({ locked: withItem(locked, name, !isOn), layout: rest });
    return checkbox(name, !locked.includes(name), set, { disabled: !!store.input.export });
  });
  const told = store.input.export
    ? "Your export says which nodes you have."
    : "Untick those that you have yet to unlock.";
  return folded(
    "Your nodes and items",
    h("p.help", {}, told),
    h("div.checks", {}, boxes),
    problemAt(store, "item"),
  );
}

/** @param {Store} store @param {QupView} view */
function nodeFiles(store, { unnumbered }) {
  const { node_files, class_name } = store.input;
  const files = node_files.map((file, at) => {
    const type = (/** @type {string} */ text) =>
      store.edit({ node_files: node_files.with(at, { ...file, text }) }, `node file ${at}`);
    const remove = () => store.edit({ node_files: node_files.toSpliced(at, 1) });
    return h(
      "div.stack",
      {},
      h(
        "div.row",
        {},
        h("strong.grow", {}, file.name),
        button("Remove", remove, { class: "quiet" }),
      ),
      textbox(
        file.text,
        type,
        { rows: 12, wrap: "off", class: "code", "aria-label": file.name },
        "textarea",
      ),
    );
  });
  const address = `/api/qup-templates/${class_name}`;
  const fillIn = async () =>
    store.load("nodes", [new File([await (await fetch(address)).blob()], `${class_name}.toml`)]);
  const hasTemplate = unnumbered.length > 0;
  return h(
    "div.stack",
    takingDrops(store, "nodes"),
    h(
      "p",
      {},
      hasTemplate
        ? `The numbers of ${count(unnumbered.length, "node")} of this class are not known. Copy those of your own nodes from the game's tooltips into the template, or load a file that another player made.`
        : "A node file adds nodes or items, or corrects their numbers.",
    ),
    h(
      "div.row",
      {},
      hasTemplate &&
        !node_files.some((file) => file.name === `${class_name}.toml`) &&
        button("Fill in the template here", fillIn),
      hasTemplate &&
        h("a.button", { href: address, download: `${class_name}.toml` }, "Download the template"),
      filePicker(store, "nodes", "Load a node file", true),
    ),
    loadStatus(store, "nodes"),
    problemAt(store, "nodes"),
    h("div.stack", {}, files),
  );
}

/** @param {Store} store */
function want(store) {
  const { input, view } = store;
  const readings = (view?.readings ?? []).map(({ name, doubt, usual }) => {
    const set = (/** @type {boolean} */ isOn) =>
      store.edit({ readings: withEntry(input.readings, name, isOn === usual ? null : isOn) });
    return checkbox(
      `${doubt[0].toUpperCase()}${doubt.slice(1)}.`,
      input.readings[name] ?? usual,
      set,
    );
  });
  return [
    settings(store, "qdown", "objective", "points"),
    h(
      "div",
      {},
      folded(
        "The match",
        settings(
          store,
          ...(view?.has_battle_bonus ? ["initial_bb"] : []),
          "side",
          "radius",
          "flips",
          "trace",
        ),
        team(store),
      ),
      folded(
        "Doubtful rules",
        h("p.help", {}, "None of these has been checked in the game."),
        h("div", {}, readings),
        problemAt(store, "setting"),
      ),
    ),
  ];
}

/** @param {Store} store */
function team(store) {
  const { teammates } = store.input;
  const choices = (store.view?.classes ?? []).filter((each) => each.value !== "conjurer");
  const rows = teammates.map((mate, at) => {
    /** @type {(change: Partial<Mate>, group?: string) => void} */
    const set = (change, group) =>
      store.edit({ teammates: teammates.with(at, { ...mate, ...change }) }, group);
    return h(
      "div.mate",
      {},
      h(
        "label",
        {},
        "Class",
        select(choices, mate.class_name, (class_name) => set({ class_name })),
      ),
      h(
        "label",
        {},
        "Q a flip",
        textbox(mate.q, (q) => set({ q }, `mate q ${at}`), { placeholder: "0" }),
      ),
      h(
        "label",
        {},
        "Multiplier",
        textbox(mate.mult, (mult) => set({ mult }, `mate mult ${at}`), { placeholder: "1" }),
      ),
      button("×", () => store.edit({ teammates: teammates.toSpliced(at, 1) }), {
        "aria-label": `Remove teammate ${at + 1}`,
      }),
    );
  });
  const add = () =>
    store.edit({ teammates: [...teammates, { class_name: "gambler", q: "", mult: "" }] });
  return h(
    "div.stack",
    {},
    h("div.stack", {}, rows),
    problemAt(store, "teammate"),
    teammates.length < MOST_TEAMMATES && h("div.row", {}, button("Add a teammate", add)),
  );
}

/** The score, and how the last edit changed it. @param {Store} store */
function status(store) {
  const seen = local("score", {
    now: /** @type {LiveScore | null} */ (null),
    change: 0,
    of: /** @type {unknown} */ (null),
  });
  const score = store.view?.score;
  if (!score) {
    const isWaiting = !store.history.pulse.is_compiled && !store.problems.length;
    return h("span.help", {}, isWaiting ? "The score is on its way…" : "No score yet");
  }
  if (seen.of !== store.previewed?.input) {
    seen.change = seen.now?.label === score.label ? score.value - seen.now.value : 0;
    Object.assign(seen, { now: score, of: store.previewed?.input });
  }
  const { change } = seen;
  return h(
    "output.score",
    { class: classes({ lagging: !store.isPreviewed }) },
    `${score.label} `,
    h("strong", {}, figure(score.value, 3)),
    score.margin > 0 && h("span.help", {}, ` ±${figure(score.margin, 2)}`),
    h(
      "span.change",
      { class: classes({ gain: change > 0, loss: change < 0 }) },
      change ? ` ${change > 0 ? "+" : "−"}${figure(Math.abs(change), 3)}` : "",
    ),
  );
}

/** @param {Run} run @param {import("../history.js").RunHistory} history @param {Store | null} store */
function answer(run, history, store) {
  /** @type {QupDetail} */
  const { grid, layout, upgrades, steps, sequences, export: written } = run.record.shown?.detail;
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
    await store?.load(`class ${given.class_name}`);
    store?.edit({ export: given.export, locked: given.locked, layout, upgrades });
    reveal(".tray");
  };
  const most = Math.max(...sequences.map(([, value]) => Math.abs(value))) || 1;
  const bars = sequences.map(([name, value]) =>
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
  const finished = hexGrid(grid.cells, byCell(nodes, layout), { marks: () => "" });
  return [
    h(
      "div.row",
      {},
      written && copyButton("Copy the export string", written),
      store && steps.length > 0 && button("Use this grid", use),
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
      folded("Q in each sequence of wins and losses", h("ul.sequences", {}, bars)),
    ),
  ];
}

/** @type {import("../answer.js").GameScript} */
export default {
  have,
  want,
  answer,
  status,
  optimize: "Optimize",
  score: () => "Score mine",
  drops: "build",
};
