// A guild: its members' lists of cards, their decks, and decks against decks.

import { button, copyButton, problemAt } from "../controls.js";
import { classes, h } from "../dom.js";
import { filePicker, loadStatus, takingDrops } from "../loading.js";
import { count } from "../values.js";
import { finder } from "./finder.js";
import { ownEnemies } from "./tyrant_lists.js";

const MOST_LEVEL_HEADINGS = 8; // with more enemies, their names stand upright

/** @param {import("./tyrant.js").Store} store */
export function guild(store) {
  const { members, our_decks, gauntlets } = store.input;
  const rows = members.map(({ name }, at) =>
    h(
      "li",
      {},
      button("×", () => store.edit({ members: members.toSpliced(at, 1) }), {
        class: "quiet",
        "aria-label": `Remove ${name}`,
      }),
      name.replace(/\.\w+$/, ""),
    ),
  );
  const setDecks = (/** @type {string} */ text) => store.edit({ our_decks: text }, "our decks");
  return [
    h(
      "div.stack",
      takingDrops(store, "members"),
      h("h3", {}, members.length ? count(members.length, "member") : "Members"),
      h(
        "p.help",
        {},
        "Choose or drop a file for each member, named after them, with one card on each line. Each gets a deck for attack and one for defence, from their own cards alone.",
      ),
      h("ul.members", {}, rows),
      h(
        "div.row",
        {},
        filePicker(store, "members", "Add members' files", true),
        members.length > 1 &&
          button("Remove them all", () => store.edit({ members: [] }), { class: "quiet" }),
      ),
      loadStatus(store, "members"),
      problemAt(store, "folder"),
    ),
    h(
      "div.stack",
      {},
      h("h3", {}, "Decks against decks"),
      h(
        "p.help",
        {},
        "“Matrix” plays each of these against each of the enemy's decks. Paste your guild's decks under “Your gauntlets”, and choose that here.",
      ),
      finder(store, "our_decks", {
        label: "Your guild's decks",
        hint: "A gauntlet, or decks' names with ; between them",
        value: our_decks,
        own: ownEnemies(gauntlets),
        type: setDecks,
        take: setDecks,
        searched: "enemy",
      }),
    ),
  ];
}

/** @param {RosterDetail} detail */
export function roster({ members }) {
  const rows = members.map(({ name, decks }) =>
    h(
      "li",
      {},
      h("h3", {}, name),
      decks.map(({ side, score, written, steps }) =>
        h(
          "div.side",
          {},
          h("span", {}, `${side}: `, h("strong", {}, score)),
          h("p", {}, written, steps.length > 0 && h("span.help", {}, ` ${steps.join(" ")}`)),
          copyButton("Copy", written),
        ),
      ),
    ),
  );
  return h("ul.roster", {}, rows);
}

/** @param {MatrixDetail} detail */
export function matrix({ enemies, rows, margin }) {
  const head = [...enemies, "Total"].map((name) => h("th", {}, h("span", {}, name)));
  const body = rows.map(([name, cells], row) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map(({ score, tone }, column) =>
        h(
          "td",
          {
            style: `background:${tone}`,
            title: `${name} against ${enemies[column] ?? "all"}: ${score.toFixed(1)}`,
            class: classes({ total: column === enemies.length || row === rows.length - 1 }),
          },
          score.toFixed(column === enemies.length ? 1 : 0),
        ),
      ),
    ),
  );
  const props = {
    class: classes({ wide: enemies.length > MOST_LEVEL_HEADINGS }),
    tabindex: 0,
    role: "group",
    "aria-label": "Each deck against each enemy",
  };
  const table = h("table", {}, h("thead", {}, h("tr", {}, h("td"), head)), h("tbody", {}, body));
  return [
    h("div.heatmap", props, table),
    h(
      "p.help",
      {},
      `The score of each row's deck: blue is high and orange is low. One cell is 95% sure to within ${margin.toFixed(1)} points.`,
    ),
  ];
}
