// Q-UP's grid of hexagons. Its cells keep their size, so in a narrow window it scrolls.

import { h } from "../dom.js";

const WIDTH = 84;
const HEIGHT = 72;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
/** @type {Record<string, string>} */
const TRIGGERS = { win: "On a win", loss: "On a loss", flip: "On every flip", trigger: "When fired", other: "Other" };

/** What each window was last centred on. @type {WeakMap<Element, string>} */
const centred = new WeakMap();

/** @param {[number, number]} cell */
function ringOf([q, r]) {
  return Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
}

/** @param {NodeView} node */
export function toneOf(node) {
  return `on-${node.trigger in TRIGGERS ? node.trigger : "other"}`;
}

/** The node on each cell. @param {NodeView[]} nodes @param {Record<string, number>} layout */
export function byCell(nodes, layout) {
  const placed = nodes.filter((node) => !node.is_item && (node.cell ?? layout[node.name]) !== undefined);
  return new Map(placed.map((node) => [node.cell ?? layout[node.name], node]));
}

/**
 * @param {GridView["cells"]} cells @param {Map<number, NodeView>} held
 * @param {object} look
 * @param {number[]} look.shown Cells to have in view, besides those with nodes. The first is centred.
 * @param {boolean} [look.isWhole] Or else only the rings that are in use, and one more to edit.
 * @param {(cell: number) => string} look.marks More classes for a cell.
 * @param {(cell: number) => import("../dom.js").Props} [look.buttons] Makes each cell a button.
 */
export function hexGrid(cells, held, { shown, isWhole, marks, buttons }) {
  const used = [...held.keys(), ...shown].filter((cell) => cells[cell]).map((cell) => ringOf(cells[cell]));
  const widest = ringOf(cells[cells.length - 1]);
  const rings = isWhole ? widest : Math.min(widest, Math.max(2, ...used) + (buttons ? 1 : 0));
  const left = (/** @type {number} */ q) => 0.75 * WIDTH * (q + rings);
  const top = (/** @type {number} */ q, /** @type {number} */ r) => HEIGHT * (r + q / 2 + rings);
  const hexes = cells.slice(0, 3 * rings * (rings + 1) + 1).map(([q, r], cell) => {
    const node = held.get(cell);
    const props = {
      class: `${node ? toneOf(node) : "empty"} ${node && node.cell !== null ? "fixed" : ""} ${marks(cell)}`,
      style: `left:${left(q)}px;top:${top(q, r)}px`,
      "data-cell": cell,
      title: node?.told,
    };
    const label = node ? `${node.name}${node.cell === null ? "" : ", fixed"}` : `Empty, ring ${ringOf([q, r])}, cell ${cell}`;
    const asButton = buttons && { type: "button", "aria-label": label, ...buttons(cell) };
    return h(buttons ? "button.hex" : "div.hex", { ...props, ...asButton }, h("span", {}, node?.name));
  });
  const onkeydown = (/** @type {any} */ event) => {
    const [step, from] = [ARROWS[event.key], cells[event.target.dataset.cell]];
    if (!step || !from) return;
    event.preventDefault();
    // Left and right zigzag, to stay level.
    const [q, r] = [from[0] + step[0], from[1] + step[1] + Math.floor(from[0] / 2) - Math.floor((from[0] + step[0]) / 2)];
    event.currentTarget.querySelector(`[data-cell="${cells.findIndex((x) => x[0] === q && x[1] === r)}"]`)?.focus();
  };
  const after = (/** @type {HTMLElement} */ window) => {
    const [q, r] = cells[shown[0]] ?? [0, 0];
    if (centred.get(window) === `${q} ${r} ${rings}` || !window.clientWidth) return;
    centred.set(window, `${q} ${r} ${rings}`);
    window.scrollTo(left(q) + (WIDTH - window.clientWidth) / 2, top(q, r) + (HEIGHT - window.clientHeight) / 2);
  };
  const size = `width:${left(rings) + WIDTH}px;height:${(2 * rings + 1) * HEIGHT}px`;
  const props = { role: "group", "aria-label": "The grid", tabindex: buttons ? null : 0, onkeydown, after };
  return h("div.hex-window", props, h("div.hexes", { style: size }, hexes));
}

export function legend() {
  const keys = Object.entries(TRIGGERS).map(([trigger, name]) => h("li", {}, h(`span.swatch.on-${trigger}`), name));
  return h("ul.legend", {}, keys, h("li", {}, "A dark edge: fixed."));
}
