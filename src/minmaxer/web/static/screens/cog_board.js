// The cog board, the rack and the inventory's pages, laid out as in the game.

import { classes, h } from "../dom.js";
import { ARROWS } from "../painting.js";
import { range } from "../values.js";

export const COLUMNS = 12;
export const SLOTS = 96;
export const INVENTORY = 108;
const SHELF_COLUMNS = 3;
const PAGE = 15;

/**
 * How to draw the places. With `pick`, each is a button.
 * @typedef {object} Look
 * @property {WorkshopView} workshop
 * @property {number[]} places What is where, which during a plan differs from the workshop's.
 * @property {(place: number) => string} marks More classes for a place.
 * @property {(place: number) => string} [tag] A word to put on it.
 * @property {(place: number) => void} [pick]
 * @property {number} [picked]
 */

const GEAR = range(10)
  .flatMap((tooth) =>
    [
      [16, -0.3],
      [19.5, -0.18],
      [19.5, 0.18],
      [16, 0.3],
    ].map(([r, turn]) => [r, ((tooth + turn) * Math.PI) / 5]),
  )
  .map(([r, angle]) => `${(r * Math.cos(angle)).toFixed(1)},${(r * Math.sin(angle)).toFixed(1)}`)
  .join(" ");
const PERSON = "M-14 17a14 15 0 0 1 28 0zM0-17a8 8 0 0 1 0 16a8 8 0 0 1 0-16";
const YIN = "M0-10a10 10 0 0 1 0 20a5 5 0 0 1 0-10a5 5 0 0 0 0-10";
const FLAG = "M-8 15V-15l21 8-21 8";
const LOCK = "M-7-1h14v11H-7zM-4-1v-4a4 4 0 0 1 8 0v4";

/** Such as "inventory page 2, row 1, column 3". @param {number} place @param {boolean} isSave */
export function placeName(place, isSave = true) {
  if (place >= SLOTS && !isSave) return "among the spares";
  const { name, first, columns } = areaOf(place);
  return `${name}, row ${Math.floor((place - first) / columns) + 1}, column ${((place - first) % columns) + 1}`;
}

/** The board, the rack or the page that a place is on. @param {number} place */
export function areaOf(place) {
  if (place < SLOTS) return { name: "board", first: 0, size: SLOTS, columns: COLUMNS };
  if (place < INVENTORY)
    return { name: "rack", first: SLOTS, size: INVENTORY - SLOTS, columns: SHELF_COLUMNS };
  const page = Math.floor((place - INVENTORY) / PAGE);
  return {
    name: `inventory page ${page + 1}`,
    first: INVENTORY + page * PAGE,
    size: PAGE,
    columns: SHELF_COLUMNS,
  };
}

/** The slots that a cog on `slot` boosts. @param {CogView} cog @param {number} slot */
export function reachOf(cog, slot) {
  return cog.reach
    .filter(([right]) => (slot % COLUMNS) + right >= 0 && (slot % COLUMNS) + right < COLUMNS)
    .map(([right, down]) => slot + down * COLUMNS + right)
    .filter((place) => slot < SLOTS && place >= 0 && place < SLOTS);
}

/** @param {Pick<CogView, "kind" | "tone" | "reach">} cog */
export function cogIcon({ kind, tone, reach }) {
  const near = reach.filter(([x, y]) => Math.max(Math.abs(x), Math.abs(y)) <= 2);
  const dots = near.map(([x, y]) => `M${x * 5 - 2} ${y * 5 - 2}h4v4h-4z`).join("");
  const parts =
    kind === "character"
      ? [h("path.person", { d: PERSON })]
      : [
          h("polygon", { points: GEAR }),
          kind === "yin"
            ? h("path.dots", { d: YIN })
            : dots
              ? h("path.dots", { d: dots })
              : h("circle", { r: 5 }),
        ];
  return icon(`${tone} ${kind}`, parts);
}

/** @param {string} look @param {import("../dom.js").Part[]} parts */
function icon(look, parts) {
  return h("svg.cog", { class: look, viewBox: "-21 -21 42 42", "aria-hidden": true }, parts);
}

/** @param {Look} look */
export function board(look) {
  const numbers = (/** @type {string} */ side, /** @type {number} */ length) =>
    h(
      `div.axis.${side}`,
      { "aria-hidden": true },
      range(length, 1).map((number) => h("span", {}, number)),
    );
  return h(
    "div.cog-board",
    {},
    numbers("across", COLUMNS),
    numbers("down", SLOTS / COLUMNS),
    grid(look, areaOf(0)),
  );
}

/** The rack or a page. @param {Look} look @param {ReturnType<typeof areaOf>} area */
export function shelf(look, area) {
  return h(
    "div.shelf",
    {},
    h("p", {}, area.name.replace("inventory p", "P").replace("rack", "Rack")),
    grid(look, area),
  );
}

/** @param {Look} look @param {ReturnType<typeof areaOf>} area */
export function grid(look, { name, first, size, columns }) {
  const places = range(size, first);
  // One stop for the Tab key. The arrow keys do the rest.
  const stop = places.includes(look.picked ?? -1) ? look.picked : first;
  const onkeydown = (/** @type {any} */ event) => {
    const [step, buttons] = [ARROWS[event.key], [...event.currentTarget.children]];
    if (!step) return;
    event.preventDefault();
    const next = buttons[buttons.indexOf(event.target) + step[0] + step[1] * columns];
    next?.focus();
    next?.click();
  };
  const props = look.pick ? { role: "group", onkeydown } : { role: "img" };
  const cells = places.map((place) => cell(look, place, place === stop));
  return h(
    "div.places",
    { ...props, "aria-label": `The ${name}`, style: `--columns:${columns}` },
    cells,
  );
}

/** @param {Look} look @param {number} place @param {boolean} isStop */
function cell({ workshop, places, marks, tag, pick, picked }, place, isStop) {
  const cog = workshop.cogs[places[place]];
  const [isLocked, isFlag] = [
    workshop.locked.includes(place) || place >= places.length,
    workshop.flags.includes(place),
  ];
  const name = cog?.name ?? (isFlag ? "A flag" : isLocked ? "Locked" : "Empty");
  const word = tag?.(place);
  const props = {
    class: `${marks(place)} ${classes({ locked: isLocked })}`,
    "data-place": place,
    title: cog ? `${name}\n${cog.stats}` : name,
  };
  const asButton = pick && {
    type: "button",
    tabindex: isStop ? 0 : -1,
    "aria-label": `${name}, ${placeName(place, workshop.is_save)}`,
    "aria-pressed": place === picked,
    onclick: () => pick(place),
  };
  return h(
    pick ? "button.place" : "div.place",
    { ...props, ...asButton },
    cog
      ? cogIcon(cog)
      : isLocked && icon("", [h(isFlag ? "path.flag" : "path.lock", { d: isFlag ? FLAG : LOCK })]),
    cog && place < SLOTS && h("span.label", {}, cog.kind === "character" ? cog.name : cog.boost),
    word && h("span.tag", {}, word),
  );
}

export function legend() {
  const tones = { build: "Boosts build", flaggy: "Flaggy", exp: "EXP", speed: "Flag speed" };
  const keys = Object.entries(tones).map(([tone, name]) =>
    h("li", {}, cogIcon({ kind: "cog", tone, reach: [] }), name),
  );
  const yin = h("li", {}, cogIcon({ kind: "yin", tone: "square", reach: [] }), "Excogia");
  return h("ul.legend", {}, keys, yin, h("li", {}, "The dots are a cog's reach."));
}
