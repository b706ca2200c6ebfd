// Tyrant's cards, drawn as tiles.

import { h } from "../dom.js";

/** @param {string} name @param {CardView | undefined} card @param {import("../dom.js").Children[]} more */
export function cardTile(name, card, ...more) {
  return h(
    "li.tile",
    { class: card?.faction.toLowerCase() },
    h("strong", {}, card?.name ?? name),
    h("p.help", {}, card && `${card.role} · ${card.stats}`),
    h(
      "ul.skills",
      {},
      card?.skills.map((skill) => h("li", {}, skill)),
    ),
    ...more,
  );
}

/**
 * @param {string[]} deck @param {Record<string, CardView>} cards @param {string[]} added
 * @param {Record<string, string>} worth
 */
export function deckTiles(deck, cards, added, worth = {}) {
  const tiles = deck.map((name, at) => {
    const isNew =
      deck.slice(at).filter((x) => x === name).length <= added.filter((x) => x === name).length;
    return cardTile(
      name,
      cards[name],
      h("p.worth", {}, isNew && h("span.new", {}, "New"), worth[name] && `Worth ${worth[name]}`),
    );
  });
  return h("ul.tiles", {}, tiles);
}
