// The likely board of a battle under way, on which the player corrects what differs in the game.

import { button } from "../controls.js";
import { classes, h } from "../dom.js";

const SIDES = ["your", "the enemy's"];

/**
 * @param {LiveView} view @param {LiveBattle} now @param {boolean} isCurrent
 * @param {(change: Partial<LiveBattle>) => void} edit
 */
export function likelyBoard(view, now, isCurrent, edit) {
  const { turn, sides } = view;
  /** @type {(side: number, card: string) => Corrected | undefined} */
  const toldOf = (side, card) =>
    now.corrections.find((x) => x.turn === turn && x.side === side && x.card === card);
  /** What is known of a card's living copies, and how many are known to be dead. */
  const knownOf = (/** @type {number} */ side, /** @type {string} */ card) => {
    const told = toldOf(side, card)?.copies ?? [];
    const stated = told.filter((x) => x !== "dead");
    const copies = sides[side].units.filter((unit) => unit.name === card);
    return {
      living: copies.map((_, at) => stated[at] ?? "alive"),
      dead: told.length - stated.length,
      fallen: sides[side].fallen.filter((x) => x === card).length,
    };
  };
  /** @type {(side: number, card: string, living: string[], dead: number) => void} */
  const tell = (side, card, living, dead) => {
    if (!isCurrent) return;
    const others = now.corrections.filter((x) => x !== toldOf(side, card));
    const copies = [...living, ...Array(dead).fill("dead")];
    edit({ corrections: [...others, { turn, side: side ? 1 : 0, card, copies }] });
  };

  /** @param {number} side @param {UnitView} unit */
  const tile = (side, unit) => {
    const { name, card, health, health_range, attack, delay } = unit;
    const at = sides[side].units.filter((x) => x.name === name).indexOf(unit);
    const { living, dead, fallen } = knownOf(side, name);
    const called = `${SIDES[side]} ${card.name}${at ? ` ${at + 1}` : ""}`;
    const onchange = (/** @type {any} */ event) => {
      const typed = event.target.value.trim();
      // Anything but a health leaves the unit as it is.
      if (!/^[1-9]\d{0,5}$|^$/.test(typed)) event.target.value = health;
      else tell(side, name, living.with(at, typed || "alive"), dead);
    };
    const [low, high] = health_range;
    const facts = [
      card.role === "Assault" && `attack\u00a0${attack}`,
      delay > 0 && `delay\u00a0${delay}`,
    ];
    return h(
      "li.tile",
      {
        // A new element, so that what was typed into one unit never shows on another.
        key: `${turn} ${called} ${health} ${living[at]}`,
        class: `${card.faction.toLowerCase()} ${classes({ told: living[at] !== "alive" })}`,
        title: [card.name, ...card.skills].join("\n"),
      },
      h("strong", {}, card.name),
      h("p.help", {}, low < high ? `Health (${low} to ${high})` : "Health"),
      h(
        "div.row",
        {},
        h("input", {
          onchange,
          after: (/** @type {HTMLInputElement} */ input) => (input.defaultValue = `${health}`),
          onfocus: (/** @type {any} */ event) => event.target.select(),
          inputmode: "numeric",
          autocomplete: "off",
          readonly: !isCurrent,
          "aria-label": `Health of ${called}`,
        }),
        name !== "commander" &&
          button("It died", () => tell(side, name, living.toSpliced(at, 1), fallen + 1), {
            "aria-label": `It died: ${called}`,
          }),
      ),
      h("p.help", {}, facts.filter(Boolean).join(", ")),
    );
  };
  /** @type {(side: number, isAssault: boolean) => import("../dom.js").Part} */
  const row = (side, isAssault) =>
    h(
      "ul.units",
      {},
      sides[side].units
        .filter((unit) => (unit.card.role === "Assault") === isAssault)
        .map((unit) => tile(side, unit)),
    );
  const graves = (/** @type {number} */ side) =>
    h(
      "div.row.chips",
      {},
      h("strong", {}, side ? "The enemy" : "You"),
      sides[side].fallen.length > 0 && h("span.help", {}, "Dead (click one that is alive):"),
      sides[side].fallen.map((name) => {
        const { living, fallen } = knownOf(side, name);
        return button(name, () => tell(side, name, ["alive", ...living], fallen - 1), {
          "aria-label": `Alive: ${SIDES[side]} ${name}`,
        });
      }),
    );
  const earlier = now.corrections.filter((each) => each.turn !== turn);
  const sure = Math.round(100 * view.board_probability);
  return h(
    "div.field-of-battle",
    {},
    h(
      "div.row",
      {},
      h("h3.grow", {}, isCurrent ? "The likely board" : "The board before your last click"),
      isCurrent &&
        earlier.length < now.corrections.length &&
        button("Forget these corrections", () => edit({ corrections: earlier }), {
          class: "quiet",
        }),
    ),
    h(
      "p.help",
      {},
      `${sure < 100 ? `It is ${sure}% sure of who is alive. ` : ""}Where the game shows something else, correct it here, and the advice follows.`,
    ),
    graves(1),
    row(1, false),
    h(
      "div.assaults",
      { tabindex: 0, role: "group", "aria-label": "The assaults, the enemy's above yours" },
      row(1, true),
      row(0, true),
    ),
    row(0, false),
    graves(0),
  );
}
