// Idleon's cogs: the save, pins and goals, and the plan swap by swap.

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
import { stepper, stepsDone } from "../steps.js";
import { range, withItem } from "../values.js";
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
  const goal = input.goal || view.goals[0].value;
  const goals = view.goals.map(({ value, label, help }, at) => {
    const onchange = () => store.edit({ goal: at ? value : "" });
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
    problemAt(store, "objective", "weights"),
    h(
      "fieldset.inline",
      {},
      h("legend", {}, "Keep at least"),
      fields(store, floors, input.floors, (x, group) => store.edit({ floors: x }, group), "floor."),
      problemAt(store, "floor"),
    ),
    isSave && settings(store, "max_swaps", "max_characters"),
    isSave && pinList(store, view.workshop),
  ];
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

/** @param {Run} run @param {import("../history.js").RunHistory} history */
function answer(run, history) {
  /** @type {CogsDetail} */
  const { workshop, steps } = run.record.shown?.detail;
  const after = (/** @type {number} */ done) => {
    const places = [...workshop.places];
    for (const { cog, source, target } of steps.slice(0, done)) {
      if (source >= 0) places[source] = places[target];
      places[target] = cog;
    }
    return places;
  };
  const finished = h(
    "div.cog-plan",
    {},
    board({ workshop, places: after(steps.length), marks: () => "" }),
  );
  if (!steps.length) return finished;
  const done = stepsDone(run);
  const [step, places] = [steps[done], after(done)];
  /** @type {import("./cog_board.js").Look} */
  const look = {
    workshop,
    places,
    marks: (place) =>
      step ? classes({ from: place === step.source, to: place === step.target }) || "dim" : "",
    tag: (place) =>
      place === step?.source ? "1" : place === step?.target && step.source >= 0 ? "2" : "",
  };
  const offBoard = step ? [step.source, step.target].filter((place) => place >= SLOTS) : [];
  const areas = [...new Set(offBoard.map((place) => areaOf(place).first))].map(areaOf);
  const told = steps.map(({ cog, source, target }) =>
    source < 0
      ? `Put ${workshop.cogs[cog]?.name} (${workshop.cogs[cog]?.stats}) on ${placeName(target)}.`
      : `Drag ${workshop.cogs[cog]?.name} from ${placeName(source)} onto ${placeName(target)}.`,
  );
  const soFar = steps[done - 1]?.totals;
  const now = [
    step ? swap(workshop, places, step) : h("p", {}, "Your board should now look like this."),
    h("p.help", {}, soFar && `So far: ${soFar}.`),
  ];
  const picture = h(
    "div.cog-plan",
    {},
    board(look),
    h(
      "div.shelves",
      {},
      areas.map((area) => shelf(look, area)),
    ),
  );
  return [
    stepper(history, run, workshop.is_save ? "Swap" : "Cog", told, now, picture),
    folded("The finished board", finished),
  ];
}

/** @param {WorkshopView} workshop @param {number[]} places @param {CogStep} step */
function swap({ cogs }, places, { cog, source, target }) {
  /** @type {(look: string, verb: string, held: CogView | null, where: string) => import("../dom.js").Part} */
  const end = (look, verb, held, where) =>
    h(
      "div.end",
      { class: look },
      h("span.tag", {}, look === "from" ? "1" : "2"),
      h(
        "div",
        {},
        h("p", {}, `${verb} `, h("strong", {}, held?.name ?? "the empty place")),
        h("p", {}, where),
        h("p.help", {}, held?.stats),
      ),
    );
  const where = (/** @type {number} */ place) =>
    placeName(place).replace(/^./, (letter) => letter.toUpperCase());
  if (source < 0) return h("div.ends", {}, end("from", "Place", cogs[cog], where(target)));
  return h(
    "div.ends",
    {},
    end("from", "Drag", cogs[cog], where(source)),
    end("to", "Onto", cogs[places[target]], where(target)),
  );
}

/** @type {import("../answer.js").GameScript} */
export default {
  have,
  want,
  answer,
  optimize: "Optimize",
  score: () => "Score mine",
  drops: "file",
};
