// The inventories and gauntlets that a player keeps. Each is text, as TUO writes it.

import { button, folded, notesList, problemAt, select, textbox } from "../controls.js";
import { h, local, update } from "../dom.js";
import { filePicker, loadStatus, takingDrops } from "../loading.js";
import { finder } from "./finder.js";

/** @import { Store } from "./tyrant.js" */

/** @param {KeptList[]} lists @param {string} noun */
function newList(lists, noun) {
  let number = lists.length + 1;
  while (lists.some((each) => each.name === `${noun} ${number}`)) number++;
  return { name: `${noun} ${number}`, text: "" };
}

/**
 * @param {Store} store @param {string} target @param {string} noun @param {string} example
 * @param {KeptList[]} lists @param {number} chosen
 * @param {(lists: KeptList[], chosen: number, group?: string) => void} set
 */
function editor(store, target, noun, example, lists, chosen, set) {
  const list = lists[chosen] ?? newList(lists, noun);
  /** @type {(change: Partial<KeptList>, part: string) => void} */
  const edit = (change, part) => {
    const at = lists[chosen] ? chosen : lists.length;
    set(lists.toSpliced(at, 1, { ...list, ...change }), at, `${target} ${part} ${at}`);
  };
  const choices = lists.map((each, at) => ({ value: `${at}`, label: each.name }));
  const props = {
    rows: 7,
    wrap: "off",
    class: "code",
    placeholder: example,
    "aria-label": `The lines of this ${noun.toLowerCase()}`,
  };
  return h(
    "div.stack",
    takingDrops(store, target),
    lists.length > 0 &&
      h(
        "div.row",
        {},
        lists.length > 1 &&
          h(
            "label.grow",
            {},
            noun,
            select(choices, `${chosen}`, (at) => set(lists, +at)),
          ),
        h(
          "label.grow",
          {},
          "Its name",
          textbox(list.name, (name) => edit({ name }, "name"), {
            "aria-label": `Its name (${noun.toLowerCase()})`,
          }),
        ),
      ),
    textbox(list.text, (text) => edit({ text }, "text"), props, "textarea"),
    h(
      "div.row",
      {},
      filePicker(store, target, `Load ${target === "owned" ? "an inventory" : "a gauntlet"}`, true),
      lists.length > 0 &&
        button(`New ${noun.toLowerCase()}`, () =>
          set([...lists, newList(lists, noun)], lists.length),
        ),
      lists.length > 0 &&
        button(`Remove this ${noun.toLowerCase()}`, () => set(lists.toSpliced(chosen, 1), 0), {
          class: "quiet",
        }),
    ),
    loadStatus(store, target),
  );
}

/** @param {Store} store @param {TyrantView} view */
export function inventories(store, view) {
  const { inventories, inventory } = store.input;
  /** @type {(lists: KeptList[], chosen: number, group?: string) => void} */
  const set = (lists, chosen, group) =>
    store.edit({ inventories: lists, inventory: chosen }, group);
  const add = (/** @type {string} */ name) => {
    const list = inventories[inventory] ?? newList(inventories, "Inventory");
    const text = `${list.text.trimEnd()}\n${name} (+1)\n`.trimStart();
    set(inventories.toSpliced(inventory, 1, { ...list, text }), inventory);
  };
  const example = "Paste your cards, one on each line:\nInfantry #3\nDreadship";
  return h(
    "div.stack",
    {},
    h("h3", {}, "Your cards"),
    h(
      "p.help",
      {},
      view.owned || "The search builds from these. Without any, it can only rearrange your deck.",
    ),
    editor(store, "owned", "Inventory", example, inventories, inventory, set),
    problemAt(store, "owned"),
    view.owned_notes.length > 3
      ? folded("Lines that need a look", notesList(view.owned_notes))
      : notesList(view.owned_notes),
    finder(store, "own", { label: "Add a card that you own", hint: "Part of its name", take: add }),
  );
}

/** @param {Store} store */
export function gauntlets(store) {
  const { gauntlets, enemy } = store.input;
  const state = local("gauntlet", { chosen: 0, known: gauntlets.length });
  if (gauntlets.length > state.known) state.chosen = gauntlets.length - 1; // one has been loaded
  state.known = gauntlets.length;
  const chosen = Math.max(0, Math.min(state.chosen, gauntlets.length - 1));
  /** @type {(lists: KeptList[], chosen: number, group?: string) => void} */
  const set = (lists, at, group) => {
    const isRenamed =
      lists.length === gauntlets.length && at === chosen && gauntlets[at]?.name === enemy;
    store.edit({ gauntlets: lists, enemy: isRenamed ? lists[at].name : enemy }, group);
    update(state, { chosen: at, known: lists.length });
  };
  const example = "Paste decks, one on each line:\nRaiders: Barracus, Bane #2, Taross";
  const name = gauntlets[chosen]?.name;
  return folded(
    "Your gauntlets",
    editor(store, "gauntlets", "Gauntlet", example, gauntlets, chosen, set),
    name &&
      h(
        "div.row",
        {},
        button("Fight this gauntlet", () => store.edit({ enemy: name }), {
          "aria-pressed": enemy === name,
        }),
      ),
  );
}

/** The kept gauntlets and their decks, as enemies to choose. @param {KeptList[]} lists @returns {Choice[]} */
export function ownEnemies(lists) {
  const decks = lists.flatMap(({ name, text }) =>
    [...text.matchAll(/^\s*([^/:,\n][^:,\n]*):/gm)].map(([, deck]) => ({
      value: deck.trim(),
      label: deck.trim(),
      help: `In ${name}`,
    })),
  );
  return [
    ...lists.map(({ name }) => ({ value: name, label: name, help: "Your gauntlet" })),
    ...decks,
  ];
}
