// A run's answer: what every game shows around its own pictures and steps.

import { chart } from "./chart.js";
import { button, folded, notesList } from "./controls.js";
import { classes, h } from "./dom.js";
import { count } from "./values.js";

/**
 * @import { Child, Children } from "./dom.js"
 * @import { RunHistory } from "./history.js"
 * @import { AnyStore } from "./controls.js"
 */

/**
 * What a game's script exports. `answer` has no store on a run's own page.
 * @typedef {object} GameScript
 * @property {(store: AnyStore) => Children} have
 * @property {(store: AnyStore) => Children} want
 * @property {(store: AnyStore, own: Child) => Children} [column] The first card, with any others.
 * @property {(run: Run, history: RunHistory, store: AnyStore | null) => Children} answer
 * @property {string} optimize The main button's label.
 * @property {(store: AnyStore) => string} [score] That of the button that scores, if there is one.
 * @property {string} [advise] That of the button that asks for advice.
 * @property {(store: AnyStore) => Task} [task] For a screen that has several, the one in hand.
 * @property {(store: AnyStore) => Children} [status] Always in view.
 * @property {string} [drops] Where a file goes that is dropped anywhere.
 * @property {boolean} [showsAlgorithm] Its parameters and curves are not folded away.
 */

/**
 * @typedef {object} Task
 * @property {Children} tabs
 * @property {string} heading That of the first card.
 * @property {Array<[import("./store.js").Command, string]>} buttons The first is the main one.
 */

const NOTES = 2; // that stand above the steps. Any more are folded
export const COMMAND_NAMES = {
  optimize: "Search",
  score: "Score",
  compare: "Comparison",
  advise: "Advice",
  roster: "Guild",
  matrix: "Matrix",
};
/** @type {Record<string, string>} */
const FILE_NAMES = {
  "report.html": "Report",
  "result.json": "Data (JSON)",
  "comparison.csv": "Table (CSV)",
  "table.csv": "Table (CSV)",
  "generations.csv": "Generations (CSV)",
  "route.txt": "Route as text",
  "route.png": "Route as a picture",
  "export.txt": "Export string",
};

/** @param {GameEntry | undefined} game @returns {Promise<GameScript>} */
export async function scriptOf(game) {
  return (await import(`./screens/${game && !game.is_added ? game.name : "plain"}.js`)).default;
}

/** @param {RunEntry} entry @param {"short" | "medium"} timeStyle */
export function timeOf(entry, timeStyle = "short") {
  const date = new Date(1000 * entry.started);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(
    [],
    isToday ? { timeStyle } : { dateStyle: "medium", timeStyle: "short" },
  );
}

/** @param {Run} run @param {string} name @param {string} label */
export function download(run, name, label) {
  return h("a.button", { href: `/api/runs/${run.entry.id}/files/${name}`, download: name }, label);
}

/** @param {Fact[]} facts */
export function factList(facts) {
  return h(
    "dl.facts",
    {},
    facts.map((x) => h("div", {}, h("dt", {}, x.label), h("dd", {}, x.value))),
  );
}

/** @param {Total[]} totals */
export function totalsList(totals) {
  const each = totals.map(({ label, now, before, change, share }) =>
    h(
      "div",
      { class: classes({ gain: share > 0, loss: share < 0 }) },
      h("dt", {}, label),
      h("dd", {}, h("strong", {}, change || now), before && h("span", {}, `${before} → ${now}`)),
    ),
  );
  return totals.length > 0 && h("dl.totals", {}, each);
}

/** @param {Running} running @param {RunHistory} history */
export function progressRow({ entry, told, share }, history, title = "") {
  return h(
    "div.running",
    { key: entry.id },
    h("span.grow", {}, title && h("a", { href: `/runs/${entry.id}` }, title), ` ${told}`),
    button("Stop", () => history.stop(entry.id)),
    h("progress", { key: share === null, value: share ?? undefined, "aria-label": "Progress" }),
  );
}

/** The best build so far, and its curve. @param {Running} running */
export function liveView(running) {
  return h(
    "div.live",
    { key: running.entry.id },
    h("h3", {}, `${COMMAND_NAMES[running.entry.command]} under way`),
    h(
      "p.help",
      {},
      running.entry.command === "optimize"
        ? "Stop keeps the best that it has found."
        : running.told,
    ),
    h(
      "div.pair",
      {},
      running.picture && h("div.preview", { html: running.picture, inert: true }),
      running.chart && chart(running.chart),
    ),
  );
}

/**
 * @param {Run} run @param {GameScript} script @param {RunHistory} history
 * @param {AnyStore | null} store
 */
export function answerView(run, script, history, store) {
  const { shown, problem, facts } = run.record;
  const { id, command } = run.entry;
  if (!shown)
    return h(
      "div.stack",
      { key: id },
      factList(facts),
      problem && h("p.problem", {}, problem.message),
    );
  const { notes } = shown;
  const isPlain = !shown.detail;
  const isOpen = isPlain || script.showsAlgorithm;
  const blocks = shown.blocks.map((each) =>
    isOpen ? block(each) : folded(each.title, block(each, false)),
  );
  const files = run.files.filter((name) => name in FILE_NAMES);
  return h(
    "div.answer.stack",
    { key: id, "data-run": id },
    h("p.headline", {}, shown.headline),
    totalsList(shown.totals),
    h(
      "div",
      {},
      notesList(notes.slice(0, NOTES)),
      notes.length > NOTES &&
        folded(count(notes.length - NOTES, "more note"), notesList(notes.slice(NOTES))),
    ),
    command !== "compare" && !isPlain && script.answer(run, history, store),
    h("div.blocks", { class: classes({ open: isOpen }) }, blocks),
    h(
      "div.about.stack",
      {},
      factList(facts),
      shown.footer && h("p.help", {}, shown.footer),
      h(
        "div.row",
        {},
        files.map((name) => download(run, name, FILE_NAMES[name])),
        store && h("a", { href: `/runs/${id}` }, "This run's own page"),
      ),
    ),
  );
}

/** @param {Shown["blocks"][number]} block */
export function block(block, isTitled = true) {
  if (block.type === "chart") return chart({ ...block, title: isTitled ? block.title : "" });
  const title = isTitled && h("h3", {}, block.title);
  if (block.type === "picture") return h("div", {}, title, h("div.drawing", { html: block.svg }));
  const scroll = { tabindex: 0, role: "group", "aria-label": block.title };
  if (block.type === "text")
    return h("div.whole", {}, title, h("pre.scroll", scroll, block.lines.join("\n")));
  const head = block.header.map((name) => (name ? h("th", {}, name) : h("td")));
  const rows = block.rows.map((row) =>
    h(
      "tr",
      {},
      row.map((cell, at) => h("td", { "data-label": block.header[at] }, cell)),
    ),
  );
  const table = h(
    "table",
    { class: classes({ figures: block.is_figures }) },
    block.header.some(Boolean) && h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, rows),
  );
  return h(
    "div.whole",
    {},
    title,
    block.caption && h("p.help", {}, block.caption),
    h("div.scroll", scroll, table),
  );
}
