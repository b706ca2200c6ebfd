// The Dandelifeon: one editor for cells, blockers and taken squares, and the trade-offs.

import { download, factList } from "../answer.js";
import { button, folded, notesList, problemAt, settings } from "../controls.js";
import { classes, h, local, reveal } from "../dom.js";
import { filePicker, loadStatus, loadStatusWithRetry, textEditor } from "../loading.js";
import { brushes, painted, paintingSurface, squaresWith } from "../painting.js";
import { player, stepper, stepsDone } from "../steps.js";
import { range } from "../values.js";

/** @typedef {import("../store.js").Store<DandelifeonInput, DandelifeonView>} Store */

const SIZE = 25;
const MIDDLE = 12;
const BRUSHES = {
  o: "Cell",
  "#": "Blocker",
  T: "Taken",
  x: "Keep empty",
  A: "Cell area",
  N: "No blocker",
  ".": "Erase",
};
const LOOKS = {
  o: "cell",
  "#": "blocker",
  T: "taken",
  x: "barred",
  A: "area",
  N: "unblocked",
  ".": "floor",
};
/** The brushes that paint on a layer of their own. @type {Record<string, "cell_area" | "no_blockers">} */
const LAYERS = { A: "cell_area", N: "no_blockers" };
const UNMARKED = range(SIZE).map(() => ".".repeat(SIZE));
/** @type {Record<string, string>} */
const FORMATS = {
  litematic: "Litematica",
  schem: "WorldEdit",
  nbt: "Structure block",
  mcfunction: "Function",
  txt: "Text",
};
const LINES = range(SIZE + 1)
  .map((at) => `M${at - 0.5} -.5v${SIZE}M-.5 ${at - 0.5}h${SIZE}`)
  .join("");

/**
 * @param {DandelifeonInput} input @param {Playback["frames"][number] | undefined} frame Of the run.
 * @param {import("../dom.js").Child} over @param {[number, number]} [marked]
 */
function field({ squares, cell_area, no_blockers }, frame, over = null, marked = undefined) {
  const path = (/** @type {string} */ sign, shape = "h0", rows = squares) =>
    squaresWith(rows, sign)
      .map(([x, y]) => `M${x} ${y}${shape}`)
      .join("");
  const axis = (/** @type {string} */ side) =>
    h(
      `div.axis.${side}`,
      { "aria-hidden": true },
      range(SIZE).map((at) => h("span", {}, Math.abs(at - MIDDLE))),
    );
  const picture = h(
    "svg",
    {
      viewBox: `-.5 -.5 ${SIZE} ${SIZE}`,
      role: "img",
      "aria-label": "The flower's field. North is up.",
    },
    h("path.axes", { d: `M${MIDDLE} -.5v${SIZE}M-.5 ${MIDDLE}h${SIZE}` }),
    h("rect.centre", { x: MIDDLE - 1.5, y: MIDDLE - 1.5, width: 3, height: 3 }),
    h("path.area", { d: path("o", "h0", cell_area ?? UNMARKED) }),
    h("path.unblocked", { d: path("o", "m-.2 0h.4", no_blockers ?? UNMARKED) }),
    h("path.lines", { d: LINES }),
    h("path.barred", { d: path("x", "m-.25-.25l.5.5m0-.5l-.5.5") }),
    h("path.taken", { d: path("T") }),
    h("path.blocker", { d: path("#") }),
    h("path.flower", { d: `M${MIDDLE} ${MIDDLE}m-.35 0h.7m-.35-.35v.7m-.25-.6l.5.5m0-.5l-.5.5` }),
    h("path.cell", { d: frame ? frame[1] : path("o") }),
    h("path.paid", { d: frame?.[2] ?? "" }),
    marked && h("circle.marked", { cx: marked[0], cy: marked[1], r: 0.85 }),
  );
  return h(
    "div.flower-field",
    {},
    axis("across"),
    axis("down"),
    h("div.canvas", {}, picture, over),
  );
}

/** @param {Store} store */
function have(store) {
  const state = local("brush", { brush: "o" });
  const { squares } = store.input;
  const playback = store.view?.playback;
  const run = store.isPreviewed ? playback : null;
  const frames = playback?.frames ?? [["As you place it", "", ""]];
  const { frame, controls, rewind } = player(
    "draft",
    frames.map(([caption]) => caption),
  );
  const surface = paintingSurface("Your layout", SIZE, SIZE, ([x, y]) => {
    const layer = LAYERS[state.brush] ?? "squares";
    const mark = state.brush in LAYERS ? "o" : state.brush;
    const sign = store.input[layer][y][x] === mark ? "." : mark;
    const layers = state.brush === "." ? [layer, ...Object.values(LAYERS)] : [layer];
    rewind();
    return (stroke, group) => {
      const free = stroke.filter(([column, row]) => column !== MIDDLE || row !== MIDDLE);
      const changed = layers.map((each) => [each, painted(store.input[each], free, sign)]);
      store.edit(Object.fromEntries(changed), group);
    };
  });
  const without = (/** @type {RegExp} */ signs) => squares.map((row) => row.replace(signs, "."));
  const told =
    playback?.headline ?? "Draw a layout to see what it pays, or search from an empty field.";
  return [
    brushes(BRUSHES, state, LOOKS),
    h(
      "p.verdict",
      { "aria-live": "polite", class: classes({ lagging: !store.isPreviewed }) },
      told,
    ),
    field(store.input, frame ? run?.frames[frame] : undefined, surface),
    controls,
    h(
      "p.help",
      {},
      "Numbers are squares from the flower. A taken square has a block on it already, which stops cells as a blocker does. If you paint a cell area, such as where your dispensers reach, cells go only there.",
    ),
    problemAt(store, "board", "mask", "cell_mask", "blocker_mask"),
    notesList(playback?.warnings ?? []),
    h(
      "div.row",
      {},
      filePicker(store, "board", "Load a layout"),
      filePicker(store, "mask", "Load taken squares"),
      button("Clear my blocks", () => store.edit({ squares: without(/[o#]/g) })),
      button("Clear all", () =>
        store.edit({ squares: without(/[^F]/g), cell_area: UNMARKED, no_blockers: UNMARKED }),
      ),
    ),
    loadStatusWithRetry(store, "board", ["cell_sign", "blocker_sign", "at"]),
    loadStatus(store, "mask"),
    h(
      "div",
      {},
      knownLayouts(store),
      folded(
        "Load where blocks may go",
        h("p.help", {}, "A grid with o on the squares that may be used, or with x on the others."),
        h(
          "div.row",
          {},
          filePicker(store, "cell_mask", "Load the cell area"),
          filePicker(store, "blocker_mask", "Load the blocker area"),
        ),
        loadStatus(store, "cell_mask"),
        loadStatus(store, "blocker_mask"),
      ),
      textEditor(store, "board", without(/[Tx]/g).join("\n"), "the text"),
    ),
  ];
}

/** @param {Store} store */
function knownLayouts(store) {
  const pick = (/** @type {string[]} */ squares) => {
    store.edit({ squares });
    reveal(".surface");
  };
  const buttons = (store.view?.known ?? []).map((x) => button(x.label, () => pick(x.squares)));
  const told = buttons.length
    ? "Pick one, and “Score mine” gives its steps and downloads."
    : "None of them fits your board and limits.";
  return folded("Best layouts known", h("p.help", {}, told), h("div.row", {}, buttons));
}

/** @param {Store} store */
function want(store) {
  const times = store.input.settings.objective === "farm" ? ["cell_time", "restart_time"] : [];
  return [
    settings(store, "rules", "objective", ...times, "max_blockers", "max_cells", "max_steps"),
    folded("More limits", settings(store, "avoid_edge", "symmetry", "exhaustive", "box")),
  ];
}

/** @param {Run} run @param {import("../history.js").RunHistory} history @param {Store | null} store */
function answer(run, history, store) {
  /** @type {DandelifeonDetail} */
  const { layouts, minecraft } = run.record.shown?.detail;
  const picked = layouts[run.marks.picked] ? run.marks.picked : 0;
  const { playback, parts, steps, files } = layouts[picked];
  const { frame, controls } = player(
    `${run.entry.id} ${picked}`,
    playback.frames.map(([caption]) => caption),
  );
  const choices = layouts.map(({ label }, at) =>
    button(label, () => history.mark(run, { picked: at }), { "aria-pressed": at === picked }),
  );
  const edit = () => {
    store?.edit({ squares: playback.squares });
    reveal(".surface");
  };
  const told = steps.map(({ what, where }) => `Place ${what} ${where} of the flower.`);
  const picture = h(
    "div",
    {},
    field(
      { ...run.record.draft.input, squares: playback.squares },
      playback.frames[frame],
      null,
      frame ? undefined : steps[stepsDone(run)]?.square,
    ),
    controls,
  );
  return h(
    "div.flower-answer",
    {},
    layouts.length > 1 &&
      h(
        "div.trade-offs.stack",
        { role: "group", "aria-label": "Trade-offs" },
        h("h3", {}, "Trade-offs"),
        h("p.help", {}, "Each pays the same, and none is better in every way."),
        h("div.row", {}, choices),
      ),
    steps.length ? stepper(history, run, "Block", told, null, picture) : picture,
    h(
      "div.stack",
      {},
      h("h3", {}, "This layout"),
      h("p", {}, playback.headline),
      factList(parts),
      notesList(playback.warnings),
      files.length > 0 && h("h3", {}, `Download for Minecraft ${minecraft}`),
      h(
        "div.row",
        {},
        files.map((name) => download(run, name, FORMATS[name.slice(name.lastIndexOf(".") + 1)])),
      ),
      files.some((name) => name.endsWith(".litematic")) &&
        h(
          "p.help",
          {},
          "To paste with Litematica, set its Paste Replace Behavior to All. Grass that stays in the layer would block cells.",
        ),
      store && h("div.row", {}, button("Edit this layout", edit)),
    ),
  );
}

/** @type {import("../answer.js").GameScript} */
export default {
  have,
  want,
  answer,
  optimize: "Optimize",
  score: () => "Score mine",
  drops: "board",
};
