// A chart of dots, each of which picks an answer. The server has laid it out.

import { button } from "./controls.js";
import { h } from "./dom.js";

/**
 * @typedef {{ x: number, y: number, size: number, label: string }} Dot
 * @typedef {{ name: string, ticks: Array<[number, string]> }} Axis
 */

/**
 * @param {{ x: Axis, y: Axis, dots: Dot[], given: Dot | null }} chart
 * @param {number} picked @param {(dot: number) => void} pick
 * @param {boolean} isCurve A line joins the dots, each of which holds until the next.
 */
export function scatter({ x, y, dots, given }, picked, pick, isCurve = false) {
  const line = dots.map((dot, at) => (at ? `H${dot.x}V${1 - dot.y}` : `M${dot.x} ${1 - dot.y}`));
  const place = (/** @type {Dot} */ dot) => `--x:${dot.x};--y:${dot.y};--size:${dot.size}`;
  return h(
    "figure.scatter",
    {},
    h("p", {}, y.name),
    h(
      "div.plot",
      {},
      x.ticks.map(([share, label]) => h("span.x", { style: `--x:${share}` }, label)),
      y.ticks.map(([share, label]) => h("span.y", { style: `--y:${share}` }, label)),
      isCurve &&
        h(
          "svg.steps",
          { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
          h("path.curve", { d: `${line.join("")}H1` }),
        ),
      given && h("span.given", { style: place(given), title: given.label }, "✕"),
      dots.map((dot, at) =>
        button("", () => pick(at), {
          style: place(dot),
          title: dot.label,
          "aria-label": dot.label,
          "aria-pressed": at === picked,
        }),
      ),
    ),
    h("p", {}, x.name),
  );
}
