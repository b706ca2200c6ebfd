// Mazes: draw, generate or load one, and watch a route evolve.

import { button, copyButton, fields, folded, problemAt, settings } from "../controls.js";
import { h, local, update } from "../dom.js";
import { filePicker, loadStatus, loadStatusWithRetry, textEditor } from "../loading.js";
import { brushes, painted, paintingSurface, squaresWith } from "../painting.js";
import { player } from "../steps.js";
import { mazePicture } from "./maze_picture.js";
import { watching } from "./maze_watch.js";

/** @typedef {import("../store.js").Store<MazeInput, MazeView>} Store */

const BRUSHES = { "#": "Wall", " ": "Floor", S: "Start", E: "Goal" };
const LOOKS = { "#": "wall", " ": "floor", S: "start", E: "goal" };
const READING = ["wall", "floor", "start_sign", "goal_sign", "query"];
const MOST_AS_TEXT = 40000; // squares
const MOST_RUNS_TOLD = 300;
/** @type {Record<string, string>} */
const WAYS = { U: "up", R: "right", D: "down", L: "left" };

/**
 * @param {MazeInput} maze @param {string} key @param {string} route An SVG path.
 * @param {import("../dom.js").Child} over
 */
function picture(maze, key, route, over = null) {
  const state = local(`zoom ${key}`, { zoom: 1 });
  const canvas = mazePicture(maze, [h("path.route", { d: route })], 68, state.zoom, over);
  const zoom = (/** @type {number} */ factor) =>
    update(state, { zoom: Math.max(1, Math.min(32, state.zoom * factor)) });
  return h(
    "div.stack",
    {},
    h("div.maze-window", { tabindex: state.zoom > 1 && !over ? 0 : null }, canvas),
    h(
      "div.row",
      {},
      h("span.help.grow", {}, "The round mark is the start, and a square one a goal."),
      button("−", () => zoom(0.5), { "aria-label": "Zoom out" }),
      button("+", () => zoom(2), { "aria-label": "Zoom in" }),
    ),
  );
}

/**
 * Between rooms, only walls can be drawn; in them, only the ends; and the posts stay.
 * @param {MazeInput} maze @param {string} sign @param {import("../painting.js").Square} square
 */
function canPaint({ shape, squares }, sign, [x, y]) {
  const odd = (x % 2) + (y % 2);
  if (shape !== "rooms") return true;
  if (sign === "S" || sign === "E") return odd === 2;
  return odd === 1 || (sign === " " && squares[y][x] !== "#");
}

/** @param {Store} store */
function have(store) {
  const state = local("brush", { brush: "#" });
  const { input } = store;
  const surface = paintingSurface(
    "The maze",
    input.squares[0].length,
    input.squares.length,
    ([x, y]) => {
      const { brush } = state;
      const sign = brush === "#" && store.input.squares[y][x] === "#" ? " " : brush;
      const isEnd = sign === "S" || sign === "E";
      return (stroke, group) => {
        const maze = store.input;
        const isFree = (/** @type {number[]} */ [column, row]) =>
          brush === " " || "# ".includes(maze.squares[row][column]);
        const wanted = stroke.filter((square) => canPaint(maze, sign, square) && isFree(square));
        if (!wanted.length) return;
        const rows = isEnd
          ? painted(maze.squares, squaresWith(maze.squares, sign), " ")
          : maze.squares;
        store.edit({ squares: painted(rows, isEnd ? wanted.slice(-1) : wanted, sign) }, group);
      };
    },
  );
  const size = local("size", { options: {} });
  const sizes = store.opened.controls.filter((x) => ["width", "height", "loops"].includes(x.name));
  const make = (/** @type {string} */ target) => store.load(target, [], size.options);
  const isSmall = input.squares.length * input.squares[0].length <= MOST_AS_TEXT;
  return [
    h(
      "div.row.apart",
      {},
      brushes(BRUSHES, state, LOOKS),
      h(
        "div.row",
        {},
        button("Generate a maze", () => make("generated")),
        filePicker(store, "maze", "Load a file", true),
      ),
    ),
    loadStatusWithRetry(store, "maze", READING),
    loadStatus(store, "generated"),
    h("p.verdict", { "aria-live": "polite" }, `${input.name}. ${store.view?.told ?? ""}`),
    picture(input, "draft", "", surface),
    problemAt(store, "maze"),
    h(
      "div",
      {},
      folded(
        "The size of a new maze",
        fields(store, sizes, size.options, (options) => update(size, { options })),
        h(
          "div.row",
          {},
          button("Generate one", () => make("generated")),
          button("Start an empty one", () => make("empty")),
        ),
        loadStatus(store, "empty"),
      ),
      textEditor(store, "maze", isSmall ? asText(input) : "", "Your text"),
      folded("Score a walk of your own", settings(store, "moves")),
    ),
  ];
}

/** In a form that is read back as the same maze. @param {MazeInput} maze */
function asText({ squares, shape }) {
  if (shape !== "rooms") return squares.join("\n").replaceAll(" ", ".");
  const sign = (/** @type {string} */ held, /** @type {number} */ x, /** @type {number} */ y) => {
    if (x % 2) return held === "#" ? "---" : ` ${held.replace("E", "G")} `;
    return held !== "#" ? " " : y % 2 ? "|" : "o";
  };
  return squares.map((row, y) => [...row].map((held, x) => sign(held, x, y)).join("")).join("\n");
}

/** @param {Run} run */
function answer(run) {
  /** @type {MazeDetail} */
  const { frames, moves } = run.record.shown?.detail;
  const { frame, controls } = player(
    run.entry.id,
    frames.map(([caption]) => caption),
    frames.length - 1,
  );
  const straights = moves.match(/U+|R+|D+|L+/g) ?? [];
  const told = straights.slice(0, MOST_RUNS_TOLD).map((each) => `${each.length} ${WAYS[each[0]]}`);
  return [
    picture(run.record.draft.input, run.entry.id, frames[frame][1]),
    frames.length > 1 && h("div", {}, h("h3", {}, "How the best walk evolved"), controls),
    folded(
      "The route in words",
      h("p", {}, told.join(", ") + (straights.length > told.length ? ", and so on." : ".")),
      h("div.row", {}, copyButton("Copy the moves", moves)),
    ),
  ];
}

/** @type {import("../answer.js").GameScript} */
export default {
  have,
  want: () =>
    h("p.help", {}, "The shortest route. Choose how it is looked for, and see what that changes."),
  // What is watched stands beside its parameters.
  column: (store, own) =>
    store.draft.search.method === "textbook" ? [watching(store), own] : [own, watching(store)],
  answer,
  optimize: "Find a route",
  score: (store) => (store.input.settings.moves ? "Score my walk" : ""),
  drops: "maze",
  showsAlgorithm: true,
};
