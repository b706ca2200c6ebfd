// The textbook algorithm at a pace that can be watched. The server breeds each generation.

import { asking } from "../asking.js";
import { chart } from "../chart.js";
import { button, card, select } from "../controls.js";
import { h, local, reveal, update } from "../dom.js";
import { figure, same } from "../values.js";
import { mazePicture } from "./maze_picture.js";

/** @typedef {import("../store.js").Store<MazeInput, MazeView>} Store */
/** @typedef {Array<[number, number]>} Curve */

const TITLE = "Watch it evolve";
const LAST = 10000; // generation
/** The wait after each picture in milliseconds, and the generations between two. @type {Record<string, [number, number]>} */
const PACES = { Slow: [1200, 1], Normal: [250, 1], Fast: [150, 10] };
const newSeed = () => Math.floor(Math.random() * 1e6);

/** @param {Store} store */
export function watching(store) {
  const { search } = store.draft;
  if (search.method !== "textbook") {
    const begin = () => {
      store.change({ search: { ...search, method: "textbook" } });
      reveal("#watch", "start");
    };
    const told =
      "See a textbook genetic algorithm at work: the whole population, a child with its parents, and how varied they are.";
    return card(TITLE, h("div.row", {}, h("p.grow", {}, told), button("Watch it", begin)));
  }
  const state = local("watching", {
    seed: newSeed(),
    generation: 0,
    child: 0,
    pace: "Normal",
    isPlaying: false,
    wantsTable: false,
    timer: 0,
    of: /** @type {unknown} */ (null),
    // The best fitness by generation: in this experiment, and in the one before.
    best: /** @type {Curve} */ ([]),
    before: /** @type {Curve} */ ([]),
  });
  const go = (/** @type {number} */ generation, isPlaying = false) => {
    clearTimeout(state.timer);
    generation = Math.max(0, Math.min(LAST, generation));
    update(state, { generation, child: 0, isPlaying, timer: 0 });
  };
  // Another maze or other parameters make another experiment, which begins at its beginning.
  const experiment = [store.input.squares, search.parameters.textbook, search.settings.seed];
  if (!same(experiment, state.of)) {
    if (state.generation) state.before = state.best;
    state.of = experiment;
    go(0, state.isPlaying);
  }
  const { seed, generation, child, wantsTable } = state;
  const wanted = { seed, generation, child, wants_table: wantsTable, search };
  const { view, problem, isFresh } = asking(store, "generation", wanted);
  const isReady = isFresh && !problem && !view.is_compiling && !view.is_behind;
  if (isReady) state.best = view.charts[0].curves.best;
  const isOver = isReady && view.is_last;
  const [wait, stride] = PACES[state.pace];
  if (state.isPlaying && (isOver || problem)) go(view?.generation ?? 0);
  else if (state.isPlaying && isReady && !state.timer)
    state.timer = setTimeout(() => go(generation + stride, state.isPlaying), wait);
  if (wantsTable && isReady) {
    update(state, { wantsTable: false });
    save(view.table);
  }
  const again = () => {
    state.seed = newSeed();
    if (search.settings.seed)
      store.change({
        search: { ...search, settings: { ...search.settings, seed: `${state.seed}` } },
      });
    go(0);
  };
  const paces = Object.keys(PACES).map((name) => ({ value: name, label: name }));
  const controls = h(
    "div.row",
    { role: "group", "aria-label": "Generations" },
    state.isPlaying
      ? button("Pause", () => go(generation), { class: "primary" })
      : button("Play", () => go(generation + 1, true), { class: "primary" }),
    button("Back one", () => go(generation - 1), { "aria-disabled": !generation }),
    button("Next generation", () => isOver || go(generation + 1), { "aria-disabled": isOver }),
    select(paces, state.pace, (pace) => update(state, { pace }), { "aria-label": "Pace" }),
    h("span.grow"),
    button("Start again", () => go(0)),
    button("New population", again),
    button("Figures (CSV)", () => update(state, { wantsTable: true })),
  );
  const status = problem
    ? h("p.problem", {}, problem)
    : !view?.spread && h("p.help", {}, "Getting ready. The first time, this can take a minute.");
  const turn = (/** @type {number} */ by) => {
    go(generation);
    update(state, { child: child + by });
  };
  return h(
    "section.card.stack",
    { id: "watch", tabindex: -1, "aria-busy": !isReady && !problem },
    h("h2", {}, TITLE),
    controls,
    status || shown(store.input, view, state, turn),
  );
}

/** @param {MazeInput} maze @param {GenerationView} view
 * @param {{ isPlaying: boolean, before: Curve }} state @param {(by: number) => void} turn */
function shown(maze, view, { isPlaying, before }, turn) {
  const [fitness, diversity] = view.charts;
  const earlier = before.length > 0 && {
    curves: { ...fitness.curves, "best before your last change": before },
    last: Math.max(fitness.last, before[before.length - 1][0]),
  };
  const crowd = [
    ...view.trodden.map((d) => h("path.trodden", { d })),
    h("path.astray", { d: view.ends }),
    h("path.leader", { d: view.best }),
  ];
  const key =
    "The more walkers take a step, the stronger its colour. Dots show where the lost ones stop, and the blue line is the best.";
  return h(
    "div.stack",
    {},
    h("p.verdict", { "aria-live": isPlaying ? "off" : "polite" }, view.told),
    h(
      "div.pair",
      {},
      h("div.stack", {}, mazePicture(maze, crowd, 52), h("p.help", {}, key)),
      h(
        "div.stack",
        {},
        view.spread && histogram(view.spread),
        view.generation > 0 && chart(diversity),
      ),
    ),
    h(
      "div.row",
      {},
      h("h3.grow", {}, "A child and its parents"),
      button("‹", () => turn(-1), { "aria-label": "The child before" }),
      button("Another child", () => turn(1)),
    ),
    h(
      "p",
      {},
      view.birth || "These genomes are random, and have no parents. Go on one generation.",
    ),
    h(
      "div.family",
      {},
      view.family.map((each) => relative(maze, each)),
    ),
    h(
      "p.help",
      {},
      "A gene is a turn before a step: F forward, R right, B back, L left.",
      view.family.some((each) => each.cut) &&
        " The letters are those beside the cut, and the dot shows where the walker is by then.",
    ),
    view.generation > 0 && chart({ ...fitness, ...earlier }),
    h(
      "p.help",
      {},
      `Any change to the maze or the parameters starts again, from the random seed ${view.seed}. A search with that seed breeds the same generations.`,
    ),
  );
}

/** @param {MazeInput} maze @param {Relative} relative */
function relative(maze, { name, told, paths, cut, genes, letters }) {
  const tones = [name === "Father" ? "unused" : "hers", name === "Mother" ? "unused" : "his"];
  const order = name === "Mother" ? [1, 0] : [0, 1];
  const walk = order.map((at) => h(`path.walk.${tones[at]}`, { d: paths[at] }));
  return h(
    "div.stack",
    {},
    h("p", {}, h("strong", {}, name), ` ${told}`),
    mazePicture(maze, [...walk, h("path.cut", { d: cut })], 36),
    h(
      "div.genome",
      { role: "img", "aria-label": `${genes[0]} genes before the cut, and ${genes[1]} after it` },
      tones.map((tone, at) => h(`span.${tone}`, { style: `flex:${genes[at]}` })),
    ),
    h("p.letters", {}, cut ? `…${letters[0]} | ${letters[1]}…` : ""),
  );
}

/** @param {Spread} spread */
function histogram({ low, high, lost, arrived }) {
  const most = Math.max(...lost.map((each, at) => each + arrived[at]));
  const bars = lost.map((each, at) =>
    h(
      "div",
      {},
      h("span.astray", { style: `height:${(100 * each) / most}%` }),
      h("span.goal", { style: `height:${(100 * arrived[at]) / most}%` }),
    ),
  );
  const total = (/** @type {number[]} */ counts) => counts.reduce((sum, each) => sum + each);
  const label = `${total(lost)} are lost, and ${total(arrived)} reach the goal`;
  return h(
    "figure.chart.histogram",
    {},
    h("figcaption", {}, "Fitness in this generation"),
    h("div.bars", { role: "img", "aria-label": label }, bars),
    h(
      "div.row.apart.help",
      {},
      h("span", {}, `${figure(low, 3)}, worse`),
      h("span", {}, `better, ${high}`),
    ),
    h(
      "ul.legend",
      {},
      h("li", {}, h("span.swatch.astray"), `lost: ${total(lost)}`),
      h("li", {}, h("span.swatch.goal"), `reach the goal: ${total(arrived)}`),
    ),
  );
}

/** @param {string} table */
function save(table) {
  const href = URL.createObjectURL(new Blob([table], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "generations.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
