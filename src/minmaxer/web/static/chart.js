// Curves over a log scale. The labels are ordinary text, so they keep their size at any width.

import { h } from "./dom.js";
import { figure, range } from "./values.js";

const DASHES = ["", "7 4", "2 4", "10 3 2 3", "14 5"]; // so that colour is not all that differs
const TONES = 6;

/** @param {ChartBlock} block */
export function chart({ title, curves, first, last, unit }) {
  const values = Object.values(curves).flatMap((curve) => curve.map(([, value]) => value));
  if (!values.length) return null;
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (high === low && Object.keys(curves).length > 1) return null; // it would tell none apart
  const decades = Math.max(1, Math.log10(Math.max(last, first) / first));
  const x = (/** @type {number} */ at) => (100 * Math.log10(Math.max(at, first) / first)) / decades;
  const y = (/** @type {number} */ value) =>
    high > low ? (100 * (high - value)) / (high - low) : 50;
  const levels = high > low ? [high, (low + high) / 2, low] : [high];
  const digits = range(6, 3).find(
    (n) => new Set(levels.map((v) => figure(v, n))).size === levels.length,
  );
  const moments = range(Math.floor(decades) + 1).map((decade) => first * 10 ** decade);
  const stroke = (/** @type {number} */ at) => ({
    class: `curve tone-${at % TONES}`,
    "stroke-dasharray": DASHES[at % DASHES.length],
  });
  const paths = Object.values(curves).map((curve, at) => {
    const steps = curve.map(([moment, value], n) =>
      n ? `H${x(moment)}V${y(value)}` : `M${x(moment)} ${y(value)}`,
    );
    return curve.length > 0 && h("path", { ...stroke(at), d: `${steps.join("")}H${x(last)}` });
  });
  const grid = [...levels.map((v) => `M0 ${y(v)}H100`), ...moments.map((at) => `M${x(at)} 0V100`)];
  const names = Object.keys(curves);
  const label = `${names.join(", ")}: from ${figure(low)} to ${figure(high)}`;
  return h(
    "figure.chart",
    {},
    h("figcaption", {}, title),
    h(
      "div.plot",
      {},
      h(
        "div.levels",
        {},
        levels.map((value) => h("span", {}, figure(value, digits))),
      ),
      h(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
        h("path.grid", { d: grid.join("") }),
        paths,
      ),
      h(
        "div.moments",
        {},
        moments.map((at) => h("span", { style: `left:${x(at)}%` }, figure(at) + unit)),
      ),
    ),
    names.length > 1 &&
      h(
        "ul.legend",
        {},
        names.map((name, at) =>
          h(
            "li",
            {},
            h(
              "svg",
              { viewBox: "0 0 30 8", width: 30 },
              h("path", { ...stroke(at), d: "M0 4h30" }),
            ),
            name,
          ),
        ),
      ),
  );
}
