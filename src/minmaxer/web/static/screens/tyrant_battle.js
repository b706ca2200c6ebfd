// A battle under way: the player enters each card as it appears, and is told which to play.

import { asking } from "../asking.js";
import { button, folded, notesList } from "../controls.js";
import { classes, h, local } from "../dom.js";
import { same } from "../values.js";
import { finder } from "./finder.js";
import { likelyBoard } from "./tyrant_board.js";

/** @import { Store } from "./tyrant.js" */

/** @type {LiveBattle} */
const NEW_BATTLE = {
  first: "",
  hand: [],
  played: [],
  enemy_played: [],
  enemy_commander: "",
  enemy_is_out: false,
  corrections: [],
};

/** Asks the server again whenever the battle or its rules have changed. @param {Store} store */
function adviceFor(store) {
  const { view, problem, isFresh } = asking(store, "battle", store.draft.live);
  // The last advice that had a board.
  const last = local("board", { board: /** @type {LiveView | null} */ (null) });
  if (view?.sides.length) last.board = view;
  else if (view && view.turn < (last.board?.turn ?? 0)) last.board = null;
  return { view: /** @type {LiveView | null} */ (view), board: last.board, problem, isFresh };
}

/** @param {Store} store */
export function battle(store) {
  /** @type {LiveBattle} */
  const now = { ...NEW_BATTLE, ...store.draft.live };
  const edit = (/** @type {Partial<LiveBattle>} */ change) =>
    store.change({ live: { ...now, ...change } });
  if (!store.input.deck.length || !store.input.enemy.trim())
    return h("p", {}, "First enter your deck under “Your deck”, and choose the enemy.");
  const { view, board, problem, isFresh } = adviceFor(store);
  const anew = () => store.change({ live: { ...NEW_BATTLE, first: now.first } });
  const isLeaderKnown =
    !!now.enemy_commander || now.played.length > 0 || view?.commanders.length === 1;
  const hasBegun = !same({ ...now, first: "" }, NEW_BATTLE);
  return h(
    "div.battle.stack",
    { "aria-busy": !isFresh || (!problem && !!view?.is_compiling) },
    h(
      "div.row",
      {},
      h("h3.grow", {}, view ? `Turn ${view.turn}` : "A new battle"),
      hasBegun && button("New battle", anew),
    ),
    !hasBegun &&
      h(
        "p.help",
        {},
        "Play in the game, and click each card here as it appears there. minmaxer never connects to the game.",
      ),
    problem &&
      h(
        "p.problem",
        { role: "alert" },
        `${problem} Undo takes back your last change, and “New battle” starts afresh.`,
      ),
    view && !now.played.length && opening(store, now, view, edit),
    view && !problem && turn(store, now, view, isFresh, edit),
    view && !problem && notesList(view.notes),
    board && !problem && isLeaderKnown && likelyBoard(board, now, isFresh && board === view, edit),
    view && now.played.length > 0 && storySoFar(store, now, view, edit),
  );
}

/** @typedef {(change: Partial<LiveBattle>) => void} Edit */

/** @param {string} label @param {import("../dom.js").Children[]} children */
function question(label, ...children) {
  return h(
    "div.question",
    { key: label, role: "group", "aria-label": label },
    h("strong", {}, label),
    ...children,
  );
}

/** @param {Store} store @param {LiveBattle} now @param {LiveView} view @param {Edit} edit */
function opening(store, now, view, edit) {
  const isEnemy = now.first ? now.first === "enemy" : view.enemy_moves_first;
  const setFirst = (/** @type {"you" | "enemy"} */ first) =>
    edit({ first, enemy_played: [], corrections: [] });
  return [
    question(
      "Who moves first?",
      h(
        "div.row.chips",
        {},
        button("You", () => setFirst("you"), { "aria-pressed": !isEnemy }),
        button("The enemy", () => setFirst("enemy"), { "aria-pressed": isEnemy }),
      ),
    ),
    commanderChoice(store, now, view, edit),
  ];
}

/** @param {Store} store @param {LiveBattle} now @param {LiveView} view @param {Edit} edit */
function commanderChoice(store, now, view, edit) {
  const chosen = now.enemy_commander;
  const set = (/** @type {string} */ name) =>
    edit({ enemy_commander: name === chosen ? "" : name });
  const names = [...new Set([...view.commanders, chosen].filter(Boolean))];
  const chips = names.map((name) =>
    button(name, () => set(name), { "aria-pressed": name === chosen || names.length === 1 }),
  );
  return question(
    "Who leads the enemy?",
    h("div.row.chips", {}, chips),
    finder(store, "enemy_commander", {
      label: "Another commander",
      hint: "Part of its name",
      take: set,
    }),
  );
}

/**
 * What is to be entered next, and the hand.
 * @param {Store} store @param {LiveBattle} now @param {LiveView} view @param {boolean} isFresh
 * @param {Edit} edit
 */
function turn(store, now, view, isFresh, edit) {
  // Until the server has answered, its lists are of the click before.
  const enemyIsDue = view.entered === now.played.length + now.enemy_played.length;
  const enemyPlays = (/** @type {string} */ name) =>
    enemyIsDue && edit({ enemy_played: [...now.enemy_played, name], enemy_is_out: false });
  const inDeck = (/** @type {string} */ name) => store.input.deck.filter((x) => x === name).length;
  const isLeft = (/** @type {string} */ name) =>
    [...now.played, ...now.hand].filter((x) => x === name).length < Math.max(1, inDeck(name));
  const undrawn = now.hand.length < 3 ? view.undrawn.filter((x) => isFresh || isLeft(x)) : [];
  const enemyCards = enemyIsDue && view.enemy_cards;
  const isOver = isFresh && !now.hand.length && !view.undrawn.length;
  const headline = view.is_compiling
    ? "Compiling for this computer. This happens once, and may take a minute."
    : isFresh
      ? view.headline
      : "Thinking…";
  return [
    enemyCards &&
      question(
        "What did the enemy play?",
        h(
          "div.row.chips",
          {},
          enemyCards.map((name) => button(name, (event) => event.detail < 2 && enemyPlays(name))),
          now.enemy_played.length > 0 &&
            button("Nothing: it has run out", () => edit({ enemy_is_out: true }), {
              class: "quiet",
            }),
        ),
        finder(store, "enemy_played", {
          label: "Another card, or its dominion",
          hint: "Part of its name",
          take: enemyPlays,
        }),
      ),
    view.enemy_is_out &&
      !isOver &&
      finder(store, "enemy_played", {
        label: "The enemy seems to have run out of cards. If it played one, which?",
        hint: "Part of its name",
        take: enemyPlays,
      }),
    undrawn.length > 0 &&
      question(
        now.played.length ? "What did you draw?" : "Which three cards are in your hand?",
        h(
          "div.row.chips",
          {},
          undrawn.map((name) => button(name, () => edit({ hand: [...now.hand, name] }))),
        ),
      ),
    h(
      "p.headline",
      { "aria-live": "polite" },
      isOver ? "You have played all your cards." : !enemyCards && !undrawn.length && headline,
    ),
    hand(now, isFresh ? view.choices : [], !enemyCards && !undrawn.length && isFresh, edit),
  ];
}

/** @param {LiveBattle} now @param {HandCard[]} choices @param {boolean} mayPlay @param {Edit} edit */
function hand(now, choices, mayPlay, edit) {
  const cards = now.hand.map((name, at) => {
    const choice = choices.find((each) => each.name === name);
    const rest = now.hand.toSpliced(at, 1);
    // The second click of a double click plays nothing, here or on what appears in its place.
    const play = (/** @type {MouseEvent} */ event) =>
      event.detail < 2 && mayPlay && edit({ hand: rest, played: [...now.played, name] });
    const isBest = !!choice && choice === choices[0] && at === now.hand.indexOf(name);
    return h(
      "li",
      {},
      h(
        "button.play",
        {
          type: "button",
          onclick: play,
          class: classes({ primary: isBest, waiting: !mayPlay }),
          "aria-label": `Play ${name}${choice ? `, ${choice.worth}` : ""}`,
        },
        h("span", {}, name),
        choice && h("strong", {}, choice.worth),
        choice && h("span.help", {}, choice.sureness),
      ),
      button("×", () => edit({ hand: rest }), {
        class: "quiet",
        "aria-label": `${name} is not in my hand`,
        title: "Not in my hand",
      }),
    );
  });
  return h(
    "div.stack",
    {},
    h("ul.hand", {}, cards),
    choices.length > 0 &&
      h(
        "p.help",
        {},
        "Click the card that you play. Its figure holds if you go on as advised, and the range under it is 95% sure.",
      ),
  );
}

/** @param {Store} store @param {LiveBattle} now @param {LiveView} view @param {Edit} edit */
function storySoFar(store, now, view, edit) {
  const decks = view.enemies.map(([name, share]) => `${name} (${Math.round(100 * share)}%)`);
  return h(
    "div",
    {},
    decks.length > 0 && h("p.help", {}, `The enemy's deck: ${decks.join(", ")}.`),
    folded(
      "The battle so far",
      h("p", {}, `You played: ${now.played.join(", ")}.`),
      h("p", {}, `The enemy played: ${now.enemy_played.join(", ") || "nothing yet"}.`),
      commanderChoice(store, now, view, edit),
    ),
  );
}
