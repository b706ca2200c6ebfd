// Drawing on a grid of squares, with the pointer or the keyboard.

import { h, local, redraw, update } from "./dom.js";
import { clamp } from "./values.js";

/** @typedef {[x: number, y: number]} Square */

/** @type {Record<string, Square>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * Covers a picture of the grid. `begin` gets a stroke's first square, and returns what paints its
 * squares. They come with a group for `Store.edit`, so that one Undo takes back the stroke.
 * @param {string} label @param {number} width @param {number} height
 * @param {(first: Square) => (squares: Square[], group: string) => void} begin
 */
export function paintingSurface(label, width, height, begin) {
  const state = local("painting", {
    cursor: /** @type {Square} */ ([width >> 1, height >> 1]),
    paint: /** @type {((squares: Square[]) => void) | null} */ (null),
    strokes: 0,
  });
  /** @type {(x: number, y: number) => Square} */
  const inside = (x, y) => [
    clamp(Math.floor(x), 0, width - 1),
    clamp(Math.floor(y), 0, height - 1),
  ];
  const squareAt = (/** @type {any} */ event) => {
    const box = event.currentTarget.getBoundingClientRect();
    return inside(
      ((event.clientX - box.left) / box.width) * width,
      ((event.clientY - box.top) / box.height) * height,
    );
  };
  const start = (/** @type {Square} */ square) => {
    const [paint, group] = [begin(square), `stroke ${++state.strokes}`];
    state.cursor = square;
    state.paint = (squares) => paint(squares, group);
    state.paint([square]);
    redraw();
  };
  const end = () => void (state.paint = null);
  const [x, y] = inside(...state.cursor);
  const place = `left:${(100 * x) / width}%;top:${(100 * y) / height}%;width:${100 / width}%;height:${100 / height}%`;
  return h(
    "div.surface",
    {
      tabindex: 0,
      role: "application",
      "aria-label": `${label}. The arrow keys move, and space draws.`,
      onpointerdown: (/** @type {any} */ event) => {
        if (event.button) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        start(squareAt(event));
      },
      onpointermove: (/** @type {PointerEvent} */ event) => {
        if (!state.paint) return;
        const square = squareAt(event);
        state.paint(line(state.cursor, square));
        state.cursor = square;
      },
      onpointerup: end,
      onpointercancel: end,
      onkeydown: (event) => {
        const step = ARROWS[event.key];
        if (step) update(state, { cursor: inside(x + step[0], y + step[1]) });
        else if (event.key === " " || event.key === "Enter") start([x, y]);
        else return;
        end();
        event.preventDefault();
      },
    },
    h("div.cursor", { style: place }),
    h("span.unseen", { "aria-live": "polite" }, `Row ${y + 1}, column ${x + 1}`),
  );
}

/** @param {Record<string, string>} names By sign. @param {{ brush: string }} state */
export function brushes(names, state, /** @type {Record<string, string>} */ looks) {
  const each = Object.entries(names).map(([brush, name]) =>
    h(
      "button",
      {
        type: "button",
        "aria-pressed": brush === state.brush,
        onclick: () => update(state, { brush }),
      },
      h("span.swatch", { class: looks[brush] }),
      name,
    ),
  );
  return h("div.row", { role: "group", "aria-label": "What to draw" }, each);
}

/** @param {string[]} rows @param {Square[]} squares @param {string} sign */
export function painted(rows, squares, sign) {
  const result = [...rows];
  for (const [x, y] of squares) result[y] = result[y].slice(0, x) + sign + result[y].slice(x + 1);
  return result;
}

/** The squares that have this sign. @param {string[]} rows @param {string} sign @returns {Square[]} */
export function squaresWith(rows, sign) {
  return rows.flatMap((row, y) => {
    /** @type {Square[]} */
    const found = [];
    for (let x = row.indexOf(sign); x >= 0; x = row.indexOf(sign, x + 1)) found.push([x, y]);
    return found;
  });
}

/** The squares after `from`, up to `to`. @param {Square} from @param {Square} to @returns {Square[]} */
function line([x, y], [toX, toY]) {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y));
  return Array.from({ length: steps }, (_, at) => [
    Math.round(x + ((toX - x) * (at + 1)) / steps),
    Math.round(y + ((toY - y) * (at + 1)) / steps),
  ]);
}
