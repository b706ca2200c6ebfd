// The home page: the games, and the last runs.

import { progressRow } from "./answer.js";
import { card } from "./controls.js";
import { h } from "./dom.js";
import { RunHistory } from "./history.js";
import { forgetButton, runList, titleOf } from "./lists.js";

/** @param {GameEntry[]} games */
export async function openHome(games) {
  const history = new RunHistory();
  await history.look();
  return () =>
    h(
      "main",
      {},
      h(
        "div.hero",
        {},
        h("h1", {}, "Find your best build"),
        h(
          "p",
          {},
          "Bring what you have, and leave with the best build and the steps to it. Nothing leaves this computer.",
        ),
      ),
      h("ul.games", {}, games.map(gameCard)),
      card(
        "Recent runs",
        h(
          "div",
          {},
          history.pulse.running.map((each) =>
            progressRow(each, history, titleOf(each.entry, games)),
          ),
        ),
        history.trouble && h("p.problem", {}, history.trouble),
        runList(history, games),
        forgetButton(history, "", "all inputs and runs"),
      ),
    );
}

/** @param {GameEntry} game */
function gameCard({ name, title, summary, is_added }) {
  const address = `/${encodeURIComponent(name)}`;
  return h(
    "li.card",
    {},
    h(
      "a",
      { href: address },
      h("img", { src: `/static/pictures/${is_added ? "added" : name}.svg`, alt: "" }),
      h("h2", {}, title),
    ),
    h("p", {}, summary),
    !is_added &&
      h(
        "a.button",
        { href: `${address}#example`, "aria-label": `See an example of ${title}` },
        "See an example",
      ),
  );
}
