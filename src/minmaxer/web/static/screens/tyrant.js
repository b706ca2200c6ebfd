// Tyrant Unleashed: the cards, a deck builder, the enemy, and the battles' outcome.

import {
  button,
  checkbox,
  copyButton,
  folded,
  outside,
  problemAt,
  settings,
  textbox,
} from "../controls.js";
import { classes, h, local, redraw, reveal, update } from "../dom.js";
import { asFile, filePicker, loadStatus, typedActions } from "../loading.js";
import { usualButtons } from "../search.js";
import { stepper } from "../steps.js";
import { count, withItem } from "../values.js";
import { finder } from "./finder.js";
import { advice } from "./tyrant_advice.js";
import { battle } from "./tyrant_battle.js";
import { guild, matrix, roster } from "./tyrant_guild.js";
import { gauntlets, inventories, ownEnemies } from "./tyrant_lists.js";
import { cardTile, deckTiles } from "./tyrant_tiles.js";

/** @typedef {import("../store.js").Store<TyrantInput, TyrantView>} Store */

const OUTCOMES = ["win", "stall", "loss"];
const BATTLE = [
  "surge",
  "fight",
  "enemy_order",
  "your_effect",
  "enemy_effect",
  "forts",
  "fort_pool",
  "enemy_forts",
  "enemy_fort_pool",
  "dominion",
  "enemy_dominion",
  "hand",
  "enemy_hand",
  "vip",
  "turn_limit",
  "deck_size",
  "flexible_trials",
  "flexible_rounds",
  "late_enhance",
  "hash",
  "battles",
  "precision",
];
const MAIN = {
  deck: ["mode", "order", "fund", "offer", "all_cards", "keep_commander"],
  battle: ["mode"],
  guild: ["mode", "order", "fund", "no_defense", "defense_enemy"],
};
const TABS = { deck: "Your deck", battle: "Play a battle", guild: "Your guild" };
// Those that a task has no use for.
const IDLE = {
  deck: [""],
  battle: [
    "surge",
    "fight",
    "hand",
    "enemy_hand",
    "flexible_trials",
    "flexible_rounds",
    "battles",
    "precision",
  ],
  guild: ["strict_owned", "freeze", "choose_forts"],
};

/** It outlives a reload. @param {Store} store @returns {keyof TABS} */
function tabOf(store) {
  const tab = sessionStorage.getItem(`tyrant tab ${store.isExample}`);
  return store.view?.known_cards && (tab === "battle" || tab === "guild") ? tab : "deck";
}

/** @param {Store} store @returns {import("../answer.js").Task} */
function task(store) {
  const tab = tabOf(store);
  const choose = (/** @type {string} */ name) => {
    sessionStorage.setItem(`tyrant tab ${store.isExample}`, name);
    redraw();
  };
  const buttons = Object.entries(TABS).map(([name, label]) =>
    button(label, () => choose(name), { "aria-pressed": name === tab }),
  );
  const tabs = !!store.view?.known_cards && h("div.row.tasks", {}, buttons);
  if (tab === "battle") return { tabs, heading: "Which card to play", buttons: [] };
  if (tab === "deck")
    return { tabs, heading: "What you have", buttons: usualButtons(store, script) };
  return {
    tabs,
    heading: "What your guild has",
    buttons: [
      ["roster", "Find their decks"],
      ["matrix", "Matrix"],
    ],
  };
}

/** @param {Store} store @param {number} known */
function cardData(store, known) {
  const isBusy = !!store.loads.get("download")?.isBusy;
  const get = () => isBusy || store.load("download");
  return h(
    "div.stack",
    {},
    h(
      "p",
      {},
      known
        ? `${count(known, "card")} are known.`
        : "First, minmaxer needs the game's cards. They come from the game's own server, and are kept on this computer.",
    ),
    h(
      "div.row",
      {},
      button(known ? "Update the cards" : "Get the cards", get, {
        class: classes({ primary: !known }),
        "aria-disabled": isBusy,
      }),
      filePicker(store, "data", "Upload TUO's files", true),
    ),
    h(
      "p.help",
      {},
      "If you have ",
      outside("TUO", "https://github.com/APN-Pucky/tyrant_optimize"),
      ", choose all the files in its data folder. That also brings your decks and cards, and the raids and named effects, which the game's server does not have.",
    ),
    loadStatus(store, "download"),
    problemAt(store, "data"),
  );
}

/** @param {Store} store */
function have(store) {
  const { view } = store;
  const known = view?.known_cards ?? 0;
  if (tabOf(store) === "battle") return battle(store);
  if (tabOf(store) === "guild") return guild(store);
  return [
    !known && cardData(store, 0),
    !store.isExample && loadStatus(store, "data"),
    view && known > 0 && deckBuilder(store, view),
    view && known > 0 && inventories(store, view),
    known > 0 && !store.isExample && folded("The game's cards", cardData(store, known)),
  ];
}

/** @param {Store} store @param {TyrantView} view */
function deckBuilder(store, view) {
  const { deck, locked } = store.input;
  const isLeader = (/** @type {string} */ name) =>
    ["Commander", "Dominion"].includes(view.cards[name]?.role);
  const tiles = deck.map((name, at) => {
    const keep = (/** @type {boolean} */ isOn) =>
      store.edit({ locked: withItem(locked, name, isOn) });
    const earlier = () => store.edit({ deck: deck.toSpliced(at - 1, 2, name, deck[at - 1]) });
    return cardTile(
      name,
      view.cards[name],
      view.lacking.includes(name) && h("p.lacking", {}, "Too few in your list"),
      h(
        "div.row",
        {},
        h(
          "div.grow",
          {},
          checkbox("Keep", locked.includes(name), keep, { "aria-label": `Keep ${name}` }),
        ),
        at > 0 &&
          !isLeader(name) &&
          !isLeader(deck[at - 1]) &&
          button("‹", earlier, { "aria-label": `Play ${name} earlier`, title: "Earlier" }),
        !isLeader(name) &&
          button("+", () => store.edit({ deck: deck.toSpliced(at, 0, name) }), {
            "aria-label": `One more ${name}`,
            title: "One more",
          }),
        button("×", () => store.edit({ deck: deck.toSpliced(at, 1) }), {
          "aria-label": `Remove ${name}`,
          title: "Remove",
        }),
      ),
    );
  });
  const pasted = typedActions(store, "deck", "your deck");
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && pasted.use();
  const add = (/** @type {string} */ name) => store.load("card", asFile(name, "a card"));
  return h(
    "div.stack",
    {},
    h("h3", {}, "Your deck"),
    finder(store, "deck", {
      label: "Add a commander or a card",
      hint: "Part of its name, however spelt",
      take: add,
    }),
    loadStatus(store, "card"),
    !deck.length && h("p.help", {}, "Without a deck, the search builds one from your cards."),
    h("ul.tiles", {}, tiles),
    problemAt(store, "lock"),
    h(
      "div.row.bottom",
      {},
      h(
        "label.grow",
        {},
        "Or paste a whole deck",
        textbox(store.typed.deck ?? "", (text) => store.type("deck", text), {
          placeholder: "Cards with commas, a hash, or a deck's name",
          onkeydown,
        }),
      ),
      pasted.view,
      deck.length > 0 && copyButton("Copy mine", deck.join(", ")),
    ),
    loadStatus(store, "deck"),
  );
}

/** With `name` in the place of what follows the last comma. @param {string} list @param {string} name */
function withLast(list, name) {
  return [...list.split(",").slice(0, -1), list.includes(",") ? ` ${name}` : name].join();
}

/** @param {Store} store */
function want(store) {
  const { input, view } = store;
  if (!view?.known_cards)
    return h("p.help", {}, "The enemy and the rules appear here once the cards are there.");
  const enemies = view.enemies.map(({ name, weight, cards }) =>
    h(
      "li",
      {},
      h("strong", {}, name),
      view.enemy_count > 1 && ` · ${Math.round(1000 * weight) / 10}%`,
      h("p.help", {}, cards),
    ),
  );
  const effects = input.settings.effect ?? "";
  const others = store.opened.controls
    .map((each) => each.name)
    .filter((name) => !["effect", ...Object.values(MAIN).flat(), ...BATTLE].includes(name));
  const tab = tabOf(store);
  const shown = (/** @type {string[]} */ names) =>
    settings(store, ...names.filter((name) => !IDLE[tab].includes(name)));
  return [
    finder(store, "enemy", {
      label: "Enemy",
      hint: "A gauntlet, mission, raid, or cards",
      value: input.enemy,
      own: input.enemy.includes(",") ? [] : ownEnemies(input.gauntlets),
      type: (enemy) => store.edit({ enemy }, "enemy"),
      take: (name) => store.edit({ enemy: withLast(input.enemy, name) }, "enemy"),
      searched: input.enemy.includes(",") ? "deck" : "enemy",
    }),
    h(
      "div",
      {},
      enemies.length > 0 &&
        h(
          "details",
          {},
          h("summary", {}, `${count(view.enemy_count, "deck")} to beat`),
          h("ul.enemies", {}, enemies),
        ),
      gauntlets(store),
    ),
    finder(store, "effect", {
      label: "Battleground effects",
      hint: "Names, or skills such as Heal all 2",
      value: effects,
      type: (typed) => store.setSetting("effect", typed),
      take: (name) => store.setSetting("effect", withLast(effects, name)),
    }),
    shown(MAIN[tab]),
    h(
      "div",
      {},
      folded("More about the battle", shown(BATTLE)),
      tab !== "battle" && folded("Which cards to try", shown(others)),
    ),
  ];
}

/** @param {Run} run @param {import("../history.js").RunHistory} history @param {Store | null} store */
function answer(run, history, store) {
  if (run.entry.command === "advise") return advice(run, history, store);
  if (run.entry.command === "roster") return roster(run.record.shown?.detail);
  if (run.entry.command === "matrix") return matrix(run.record.shown?.detail);
  /** @type {TyrantDetail} */
  const { written, deck, cards, added, worth, steps, bars, log } = run.record.shown?.detail;
  const use = () => {
    // Fortresses that a setting adds would otherwise be there twice.
    const hasForts = !!store?.input.settings.forts;
    store?.edit({ deck: deck.filter((name) => !hasForts || cards[name].role !== "Fortress") });
    reveal("#field-deck");
  };
  const rows = bars.map(({ name, rates }) => {
    const parts = rates.map((rate, at) =>
      h("span", {
        class: OUTCOMES[at],
        style: `flex:${rate}`,
        title: `${OUTCOMES[at]} ${(100 * rate).toFixed(1)}%`,
      }),
    );
    return h(
      "li",
      {},
      h("span", {}, name),
      h("span.rates", {}, parts),
      h("span", {}, `${(100 * rates[0]).toFixed(1)}%`),
    );
  });
  const picture = deckTiles(deck, cards, added, worth);
  const keys = OUTCOMES.map((name) => h("li", {}, h(`span.swatch.${name}`), name));
  return [
    steps.length ? stepper(history, run, "Step", steps, null, picture) : picture,
    Object.keys(worth).length > 0 &&
      h("p.help", {}, "A card's worth is the points that the deck loses without one copy of it."),
    h(
      "div.row",
      {},
      copyButton("Copy the deck", written),
      store &&
        (steps.length > 0 || !run.record.draft.input.deck.length) &&
        button("Use this deck", use),
    ),
    h(
      "div.stack",
      {},
      h("h3", {}, "Wins against each enemy"),
      h("ul.outcomes", {}, rows),
      h("ul.legend", {}, keys),
    ),
    battleLog(run, log),
  ];
}

/** One turn at a time. Its heading is the line that is not indented. @param {Run} run @param {string[]} log */
function battleLog(run, log) {
  const state = local(`log ${run.entry.id}`, { turn: 0, isWhole: false });
  const starts = log.flatMap((line, at) => (line.startsWith(" ") ? [] : [at]));
  const { turn } = state;
  const lines = log.slice(starts[turn] + 1, starts[turn + 1]);
  const shown = state.isWhole
    ? lines
    : lines.filter((line) => !/ finds no target| does not act/.test(line));
  const go = (/** @type {number} */ to) =>
    to >= 0 && to < starts.length && update(state, { turn: to });
  return folded(
    "Battle log",
    h("p.help", {}, `One battle against the first enemy. ${log.at(-1)}`),
    h(
      "div.row",
      {},
      h("strong.grow", {}, log[starts[turn]]),
      button("Earlier", () => go(turn - 1), { "aria-disabled": !turn }),
      button("Next turn", () => go(turn + 1), { "aria-disabled": turn === starts.length - 1 }),
    ),
    checkbox("Also say why a card does nothing", state.isWhole, (isWhole) =>
      update(state, { isWhole }),
    ),
    h(
      "ul.log",
      { "aria-live": "polite" },
      shown.map((line) =>
        h("li", { class: classes({ enemy: /^\s*Enemy/.test(line) }) }, line.trim()),
      ),
    ),
    h("div.row", {}, copyButton("Copy the whole log", log.join("\n"))),
  );
}

/** @type {import("../answer.js").GameScript} */
const script = {
  have,
  want,
  answer,
  task,
  optimize: "Optimize",
  score: () => "Simulate",
  advise: "What to get",
  drops: "data",
};
export default script;
