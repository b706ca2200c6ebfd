// Q-UP: a class's grid, its upgrades and its match, with a score that follows every move.

import {
  button,
  checkbox,
  field,
  folded,
  problemAt,
  select,
  settings,
  textControl,
  textbox,
} from "../controls.js";
import { classes, h, local } from "../dom.js";
import { dropZone } from "../loading.js";
import { clamp, count, figure, withEntry, withItem } from "../values.js";
import { answer } from "./qup_answer.js";
import { gameCheck } from "./qup_check.js";
import { gridEditor, unlocked } from "./qup_grid.js";
import { nodeNumbers } from "./qup_nodes.js";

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
  const numbers = nodeNumbers(store, view);
  // A class whose numbers the player must enter keeps them in view, and in one place.
  const isEntering = !["medic", "conjurer"].includes(input.class_name);
  const lacking = view.grid.nodes.filter((node) => node.trigger === "unknown").length;
  return [
    h(
      "div.row.top",
      {},
      field(store, control, input.class_name, choose),
      !input.export && h("div.unlocked", {}, settings(store, "unlocked")),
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
    isEntering && numbers,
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
    hasNodes &&
      h(
        "div",
        {},
        upgrades(store, view.grid),
        ownNodes(store, view),
        !isEntering &&
          h(
            "details",
            {},
            h("summary", {}, "Numbers of nodes", lacking > 0 && ` (${lacking} of yours missing)`),
            numbers,
          ),
        gameCheck(store, view),
      ),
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

/** @param {Store} store */
function want(store) {
  const { input, view } = store;
  const readings = (view?.readings ?? []).map(({ name, doubt, usual }) => {
    const choices = [
      { value: "", label: `Not sure (usually taken as ${usual})` },
      { value: "true", label: "True" },
      { value: "false", label: "False" },
    ];
    const set = (/** @type {string} */ value) =>
      store.edit({ readings: withEntry(input.readings, name, value ? value === "true" : null) });
    const chosen = select(choices, `${input.readings[name] ?? ""}`, set);
    return h("label", {}, `${doubt[0].toUpperCase()}${doubt.slice(1)}.`, chosen);
  });
  const [rank] = store.opened.controls.filter((each) => each.name === "rank");
  const setRank = (/** @type {string} */ name) =>
    store.edit({ settings: withEntry(withEntry(input.settings, "qdown", null), "rank", name) });
  const hasRank = !!input.settings.rank && !input.settings.qdown;
  const hasItems = view?.grid.nodes.some((node) => node.is_item) || input.settings.offer;
  return [
    field(store, rank, hasRank ? input.settings.rank : "", setRank),
    settings(store, ...(hasRank ? [] : ["qdown"]), "objective", "readings", "new_points"),
    h(
      "div",
      {},
      folded(
        "Floors and points",
        settings(store, "min_xp", "min_gold", "points", ...(hasItems ? ["offer"] : [])),
      ),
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
        h("p.help", {}, "“Check against the game” can settle these in a few flips."),
        h("div.stack", {}, readings),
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
    of: /** @type {QupInput | null} */ (null),
  });
  const score = store.view?.score;
  if (!score) {
    const isWaiting = !store.history.pulse.is_compiled && !store.problems.length;
    return h("span.help", {}, isWaiting ? "The score is on its way…" : "No score yet");
  }
  if (seen.of !== store.previewed?.input) {
    const isSameClass = seen.of?.class_name === store.previewed?.input.class_name;
    seen.change = isSameClass && seen.now?.label === score.label ? score.value - seen.now.value : 0;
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
    score.ends &&
      h("span.help", {}, ` · ${score.ends.map((x) => figure(x, 3)).join(" to ")} by reading`),
  );
}

/** @type {import("../answer.js").GameScript} */
export default {
  have,
  want,
  answer,
  status,
  optimize: "Optimize",
  score: () => "Score mine",
  advise: "What next?",
  drops: "build",
};
