// Lists of runs, on the home page and under each screen.

import { COMMAND_NAMES, timeOf } from "./answer.js";
import { button } from "./controls.js";
import { h, local, update } from "./dom.js";
import { withItem } from "./values.js";

/** @import { RunHistory } from "./history.js" */

const MORE = 30;

/** @param {RunEntry} entry @param {GameEntry[]} games */
export function titleOf(entry, games) {
  const title = games.find((game) => game.name === entry.game)?.title ?? entry.game;
  return entry.is_example ? `${title} (example)` : title;
}

/**
 * @param {RunHistory} history @param {GameEntry[]} games Empty if all runs are of one game.
 * @param {((id: string) => void) | null} choose What opens a run. Without it, its own page does.
 */
export function runList(history, games, choose = null) {
  const { runs } = history.pulse;
  if (!runs.length) return h("p.help", {}, "None yet. Every score and search is kept here.");
  const pair = local("pair", { ids: /** @type {string[]} */ ([]) });
  const ticked = pair.ids.filter((id) => runs.some((entry) => entry.id === id));
  const rows = runs.map((entry) => {
    const name = `${COMMAND_NAMES[entry.command]}, ${timeOf(entry)}`;
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (!choose || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      choose(entry.id);
    };
    const tick = () => update(pair, { ids: withItem(ticked, entry.id).slice(-2) });
    const told = entry.status === "running" ? "Running…" : entry.headline;
    return h(
      "li",
      { "data-run": entry.id },
      h("input", {
        type: "checkbox",
        checked: ticked.includes(entry.id),
        onchange: tick,
        "aria-label": `Set side by side: ${name}`,
      }),
      h(
        "div.grow",
        {},
        h(
          "a",
          { href: `/runs/${entry.id}`, onclick },
          entry.status === "failed" ? `No answer. ${told}` : told,
        ),
        h(
          "p.help",
          {},
          [games.length && titleOf(entry, games), name, entry.subject].filter(Boolean).join(" · "),
        ),
      ),
      button("Delete", () => history.remove(entry), {
        class: "quiet",
        "aria-label": `Delete: ${name}`,
      }),
    );
  });
  const showMore = () => {
    history.most += MORE;
    history.look();
  };
  return h(
    "div.stack",
    {},
    h("ul.runs", {}, rows),
    h(
      "div.row",
      {},
      ticked.length === 2
        ? h(
            "a.button.primary",
            { href: `/runs/${ticked[0]}?beside=${ticked[1]}` },
            "See them side by side",
          )
        : runs.length > 1 && h("span.help", {}, "Tick two runs to see them side by side."),
      runs.length >= history.most && button("Show older runs", showMore),
    ),
  );
}

/** @param {RunHistory} history @param {string} game Empty for all. @param {string} what */
export function forgetButton(history, game, what) {
  const forget = async () => {
    const isSure = confirm(`Delete ${what}? This cannot be undone.`);
    if (isSure && (await history.act("forget", { game }))) location.replace(location.pathname);
  };
  return h("div.row", {}, button(`Delete ${what}`, forget, { class: "quiet" }));
}
