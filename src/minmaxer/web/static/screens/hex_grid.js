// Q-UP's grid of hexagons. Its cells keep their size, so in a narrow window it scrolls.

import { h } from "../dom.js";

const WIDTH = 84;
const HEIGHT = 72;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
/** @type {Record<string, string>} */
const TRIGGERS = {
  win: "On a win",
  loss: "On a loss",
  flip: "On every flip",
  trigger: "When fired",
  other: "Other",
};

/** What each window was last centred on. @type {WeakMap<Element, string>} */
const centred = new WeakMap();

/** @param {[number, number]} cell */
function ringOf([q, r]) {
  return Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
}

/** @param {NodeView} node */
export function toneOf(node) {
  const isKnown = node.trigger in TRIGGERS || node.trigger === "unknown";
  return `on-${isKnown ? node.trigger : "other"}`;
}

/** The node on each cell. @param {NodeView[]} nodes @param {Record<string, number>} layout */
export function byCell(nodes, layout) {
  const placed = nodes.filter(
    (node) => !node.is_item && (node.cell ?? layout[node.name]) !== undefined,
  );
  return new Map(placed.map((node) => [node.cell ?? layout[node.name], node]));
}

/**
 * @param {GridView["cells"]} cells @param {Map<number, NodeView>} held
 * @param {object} look
 * @param {number[]} [look.shown] Cells to draw, besides those with nodes.
 * @param {number[]} [look.middle] Those to scroll to.
 * @param {boolean} [look.isWhole] Or else only the part that is in use, with a margin to edit.
 * @param {string} [look.label]
 * @param {(cell: number) => string} look.marks More classes for a cell.
 * @param {(cell: number) => import("../dom.js").Props} [look.buttons] Makes each cell a button.
 */
export function hexGrid(cells, held, look) {
  const { shown = [], middle = [0], isWhole, marks, buttons } = look;
  const places = cells.map(([q, r]) => [0.75 * WIDTH * q, HEIGHT * (r + q / 2)]);
  const near = cells.flatMap((each, cell) => (isWhole || ringOf(each) <= 1 ? [cell] : []));
  const used = [...near, ...held.keys(), ...shown].flatMap((cell) =>
    places[cell] ? [places[cell]] : [],
  );
  const spare = buttons && !isWhole ? 1 : 0;
  const [xs, ys] = [used.map(([x]) => x), used.map(([, y]) => y)];
  const [left, right] = [
    Math.min(...xs) - spare * 0.75 * WIDTH,
    Math.max(...xs) + spare * 0.75 * WIDTH,
  ];
  const [top, bottom] = [Math.min(...ys) - spare * HEIGHT, Math.max(...ys) + spare * HEIGHT];
  const hexes = cells.map(([q, r], cell) => {
    const [x, y] = places[cell];
    if (x < left || x > right || y < top || y > bottom) return null;
    const node = held.get(cell);
    const props = {
      class: `${node ? toneOf(node) : "empty"} ${node && node.cell !== null ? "fixed" : ""} ${marks(cell)}`,
      style: `left:${x - left}px;top:${y - top}px`,
      "data-cell": cell,
      title: node?.told,
    };
    const label = node
      ? `${node.name}${node.cell === null ? "" : ", fixed"}`
      : `Empty, ring ${ringOf([q, r])}, cell ${cell}`;
    const asButton = buttons && { type: "button", "aria-label": label, ...buttons(cell) };
    return h(
      buttons ? "button.hex" : "div.hex",
      { ...props, ...asButton },
      h(
        "span",
        { class: /\S{13}/.test(node?.name ?? "") ? "long" : null },
        node?.name ?? (buttons && h("small", {}, `${cell}`)),
      ),
    );
  });
  const onkeydown = (/** @type {any} */ event) => {
    const [step, from] = [ARROWS[event.key], cells[event.target.dataset.cell]];
    if (!step || !from) return;
    event.preventDefault();
    // Left and right zigzag, to stay level.
    const [q, r] = [
      from[0] + step[0],
      from[1] + step[1] + Math.floor(from[0] / 2) - Math.floor((from[0] + step[0]) / 2),
    ];
    event.currentTarget
      .querySelector(`[data-cell="${cells.findIndex((x) => x[0] === q && x[1] === r)}"]`)
      ?.focus();
  };
  const after = (/** @type {HTMLElement} */ window) => {
    const [x, y] = [0, 1].map(
      (axis) => middle.reduce((sum, cell) => sum + places[cell][axis], 0) / middle.length,
    );
    const view = `${x} ${y} ${window.clientWidth} ${isWhole}`;
    if (centred.get(window) === view) return;
    centred.set(window, view);
    window.scrollTo(
      x - left + (WIDTH - window.clientWidth) / 2,
      y - top + (HEIGHT - window.clientHeight) / 2,
    );
  };
  const size = `width:${right - left + WIDTH}px;height:${bottom - top + HEIGHT}px`;
  const props = {
    role: "group",
    "aria-label": look.label ?? "The grid",
    tabindex: buttons ? null : 0,
    onkeydown,
    after,
  };
  return h("div.hex-window", props, h("div.hexes", { style: size }, hexes));
}

export function legend() {
  const keys = Object.entries(TRIGGERS).map(([trigger, name]) =>
    h("li", {}, h(`span.swatch.on-${trigger}`), name),
  );
  return h("ul.legend", {}, keys, h("li", {}, "A dark edge: fixed."));
}
