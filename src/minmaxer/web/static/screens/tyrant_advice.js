// Tyrant's advice: the cards to get, the score for each fund, and the steps to the one picked.

import { button, copyButton } from "../controls.js";
import { h, reveal } from "../dom.js";
import { scatter } from "../scatter.js";
import { stepper } from "../steps.js";
import { deckTiles } from "./tyrant_tiles.js";

/**
 * @param {Run} run @param {import("../history.js").RunHistory} history
 * @param {import("./tyrant.js").Store | null} store
 */
export function advice(run, history, store) {
  /** @type {CardAdviceDetail} */
  const { plans, options, curve, cards } = run.record.shown?.detail;
  const picked = plans[run.marks.picked] ? run.marks.picked : 0;
  const pick = (/** @type {number} */ at) => history.mark(run, { picked: at });
  const picks = plans
    .slice(0, options + 1)
    .map(({ what, gain, cost }, at) =>
      h(
        "li",
        {},
        h(
          "button",
          { type: "button", onclick: () => pick(at), "aria-pressed": at === picked },
          h("span", {}, what),
          h("strong", {}, gain),
          at < options && h("span.help", {}, cost),
        ),
      ),
    );
  const { what, gain, deck, added, steps, written } = plans[picked];
  const tiles = deckTiles(deck, cards, added);
  const use = () => {
    store?.edit({ deck: deck.filter((name) => cards[name].role !== "Fortress") });
    reveal("#field-deck");
  };
  return [
    h(
      "div.pair",
      {},
      h(
        "div.stack",
        {},
        options > 0 && h("h3", {}, "One card, the best value first"),
        h("ul.picks", {}, picks),
      ),
      curve &&
        h(
          "div.stack",
          {},
          h("h3", {}, "The best score for your SP"),
          scatter(curve, picked - options, (dot) => pick(options + dot), true),
          h("p.help", {}, "Pick a dot to see what it builds."),
        ),
    ),
    h("h3", {}, `${what} ${gain}`),
    steps.length ? stepper(history, run, "Step", steps, null, tiles) : tiles,
    h("div.row", {}, copyButton("Copy the deck", written), store && button("Use this deck", use)),
  ];
}
