// Idleon's cogs: the save, pins and goals.

import { totalsList } from "../answer.js";
import {
  button,
  checkbox,
  fields,
  folded,
  outside,
  problemAt,
  settings,
  textControl,
} from "../controls.js";
import { classes, h, local, update } from "../dom.js";
import { dropZone } from "../loading.js";
import { range, withItem } from "../values.js";
import { answer } from "./cog_answers.js";
import {
  COLUMNS,
  INVENTORY,
  SLOTS,
  areaOf,
  board,
  cogIcon,
  grid,
  legend,
  placeName,
  reachOf,
  shelf,
} from "./cog_board.js";

/** @typedef {import("../store.js").Store<CogsInput, CogsView>} Store */

const SHARES = { build: "Build rate", flaggy: "Flaggy rate", player_exp: "Character EXP" };
const ADVISE = "What next?";
const SHAPES = {
  "": "None",
  adjacent: "Adjacent",
  diagonal: "Diagonal",
  up: "Up",
  down: "Down",
  left: "Left",
  right: "Right",
  row: "Row",
  column: "Column",
  corners: "Corners (Omni)",
  around: "Around (Yang)",
};

function howToGetTheSave() {
  return h(
    "div.stack",
    {},
    h(
      "ol.how",
      {},
      h(
        "li",
        {},
        "Sign in at ",
        outside("Idleon Toolbox", "https://idleontoolbox.com/"),
        " or ",
        outside("Idleon Efficiency", "https://www.idleonefficiency.com/"),
        ".",
      ),
      h(
        "li",
        {},
        "In Toolbox, open the account menu and choose ",
        h("strong", {}, "Copy raw data"),
        ". In Efficiency, open Raw Data and choose ",
        h("strong", {}, "Copy Raw JSON"),
        ".",
      ),
      h("li", {}, "Paste it here. It stays on this computer."),
    ),
    h("p.help", {}, "Coming from Cogstruction? Drop both of its CSV files at once."),
  );
}

/** @param {Store} store */
function have(store) {
  const { input } = store;
  const view = input.file && store.view;
  const names = [input.file?.name, input.locked?.name].filter(Boolean).join(" and ");
  const label = view ? "Paste or drop a newer save" : "Paste or drop your save here";
  return [
    !view && howToGetTheSave(),
    dropZone(store, "file", {
      label,
      pasted: "Your pasted save",
      button: "Choose files",
      isLarge: !view,
    }),
    problemAt(store, "file", "locked"),
    names && h("p.help", {}, `Loaded: ${names}. Rates are per hour.`),
    view && totalsList(view.totals),
    view && workshop(store, view.workshop),
  ];
}

/** @param {Store} store @param {WorkshopView} workshop */
function workshop(store, workshop) {
  const state = local("cog", { picked: -1 });
  const [{ places, is_save }, { pins }, { picked }] = [workshop, store.input, state];
  const cog = workshop.cogs[places[picked]];
  const reached = cog ? reachOf(cog, picked) : [];
  /** @type {import("./cog_board.js").Look} */
  const look = {
    workshop,
    places,
    picked,
    pick: (place) => update(state, { picked: place }),
    marks: (place) => classes({ reached: reached.includes(place), pinned: pins.includes(place) }),
  };
  const pages = range(Math.ceil((places.length - INVENTORY) / 15)).map((page) =>
    areaOf(INVENTORY + 15 * page),
  );
  const used = pages.filter(({ first, size }) =>
    places.slice(first, first + size).some((held) => held >= 0),
  );
  const spares = {
    name: "spare cogs",
    first: SLOTS,
    size: places.length - SLOTS,
    columns: COLUMNS,
  };
  const pin = () => store.edit({ pins: withItem(pins, picked) });
  return h(
    "div.stack",
    {},
    board(look),
    h(
      "div.picked.row",
      { "aria-live": "polite" },
      cog && cogIcon(cog),
      cog
        ? h(
            "div.grow",
            {},
            h("strong", {}, cog.name),
            ` · ${placeName(picked, is_save)}`,
            h("p.help", {}, cog.stats),
          )
        : h(
            "p.help",
            {},
            `Click a cog to see its stats and reach${is_save ? ", or to pin it where it is" : ""}.`,
          ),
      cog && is_save && button(pins.includes(picked) ? "Unpin" : "Pin it here", pin),
    ),
    legend(),
    is_save
      ? h(
          "div.shelves",
          {},
          [areaOf(SLOTS), ...used].map((area) => shelf(look, area)),
        )
      : spares.size > 0 && h("div", {}, h("h3", {}, "Spare cogs"), grid(look, spares)),
  );
}

/** @param {Store} store */
function want(store) {
  const { input } = store;
  const view = input.file && store.view;
  if (!view) return h("p.help", {}, "Your goals appear here once your save is loaded.");
  const isSave = view.workshop.is_save;
  const goal = input.goal || view.goal;
  const goals = view.goals.map(({ value, label, help }) => {
    const onchange = () => store.edit({ goal: value });
    const radio = h("input", { type: "radio", name: "goal", checked: value === goal, onchange });
    return h(
      "label.check",
      {},
      radio,
      h("span", {}, label, value === goal && h("span.help", {}, help)),
    );
  });
  const shares = Object.entries(SHARES).map(([name, label]) =>
    textControl(name, label, { usual: "5", slider: [0, 10, 1] }),
  );
  const unit = isSave ? "% of now" : "";
  const floors = view.floors.map(({ value, label }) =>
    textControl(value, label, { unit, usual: "any" }),
  );
  return [
    h("fieldset", {}, h("legend", {}, "Goal"), goals),
    goal === "mix" &&
      fields(store, shares, input.shares, (x, group) => store.edit({ shares: x }, group), "share."),
    problemAt(store, "objective", "shares"),
    h(
      "fieldset.inline",
      {},
      h("legend", {}, "Keep at least"),
      fields(store, floors, input.floors, (x, group) => store.edit({ floors: x }, group), "floor."),
      problemAt(store, "floor"),
    ),
    isSave && settings(store, "max_swaps", "max_characters"),
    settings(store, "trade_offs"),
    isSave && pinList(store, view.workshop),
    newCog(store),
  ];
}

/** @param {Store} store */
function newCog(store) {
  const percent = { unit: "%", usual: "0" };
  const choices = Object.entries(SHAPES).map(([value, label]) => ({ value, label, help: "" }));
  const controls = [
    textControl("build", "Its build rate", { usual: "0" }),
    textControl("flaggy", "Its flaggy rate", { usual: "0" }),
    textControl("exp", "Its EXP bonus", percent),
    textControl("shape", "Its reach", { kind: "choice", choices }),
    textControl("build_boost", "Build boost", percent),
    textControl("flaggy_boost", "Flaggy boost", percent),
    textControl("exp_boost", "EXP boost", percent),
    textControl("flag_boost", "Flag speed boost", percent),
  ];
  return folded(
    "Would this cog help?",
    h("p.help", {}, `Describe a cog that you might get, and press “${ADVISE}”`),
    fields(store, controls, store.input.cog, (x, group) => store.edit({ cog: x }, group), "cog."),
    problemAt(store, "cog"),
  );
}

/** @param {Store} store @param {WorkshopView} workshop */
function pinList(store, { cogs, places }) {
  const { pins } = store.input;
  const characters = range(places.length).filter(
    (place) => cogs[places[place]]?.kind === "character",
  );
  const onRack = characters.filter((place) => areaOf(place).name === "rack");
  const pinRack = (/** @type {boolean} */ isOn) =>
    store.edit({ pins: onRack.reduce((all, place) => withItem(all, place, isOn), pins) });
  const listed = [...new Set([...characters.filter((place) => place < SLOTS), ...pins])];
  const boxes = listed.map((place) => {
    const label = `${cogs[places[place]]?.name ?? "Empty"} (${placeName(place)})`;
    return checkbox(label, pins.includes(place), (isOn) =>
      store.edit({ pins: withItem(pins, place, isOn) }),
    );
  });
  return h(
    "fieldset",
    {},
    h("legend", {}, "Pins: these stay where they are"),
    onRack.length > 0 &&
      checkbox(
        "Everyone on the rack",
        onRack.every((place) => pins.includes(place)),
        pinRack,
      ),
    h("div", {}, boxes),
    problemAt(store, "pin"),
  );
}

/** @type {import("../answer.js").GameScript} */
export default {
  have,
  want,
  answer,
  optimize: "Optimize",
  score: () => "Score mine",
  advise: ADVISE,
  drops: "file",
};
