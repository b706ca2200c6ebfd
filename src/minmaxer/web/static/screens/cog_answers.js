// The answers about a cog board: plans to choose from and follow swap by swap, and advice.

import { block, totalsList } from "../answer.js";
import { button, folded } from "../controls.js";
import { classes, h } from "../dom.js";
import { scatter } from "../scatter.js";
import { stepper, stepsDone } from "../steps.js";
import { same } from "../values.js";
import { SLOTS, areaOf, board, placeName, shelf } from "./cog_board.js";

/** @import { RunHistory } from "../history.js" */

/** @param {Run} run @param {RunHistory} history */
export function answer(run, history) {
  if (run.entry.command === "advise") return advice(run.record.shown?.detail);
  /** Older runs have only the first two. @type {CogsDetail} */
  const { workshop, steps, others = [], charts = [] } = run.record.shown?.detail;
  const { picked } = run.marks;
  const other = others[picked - 1];
  const pick = (/** @type {number} */ number) => history.mark(run, { picked: number });
  const drawn = charts.map(({ title, scatter: chart, plans }) =>
    h(
      "div",
      {},
      h("h3", {}, title),
      h(
        "p.help",
        {},
        !plans.includes(0) && "Whatever your goal, these give up one total for another. ",
        "Click a dot to follow that plan.",
        chart.given && " ✕ is your board now.",
      ),
      scatter(chart, plans.indexOf(picked), (dot) => pick(plans[dot])),
    ),
  );
  const isBegun = history.opened.some(
    (each) =>
      Object.entries(each.marks.done).some(
        ([at, done]) => done && (each !== run || +at !== picked),
      ) && same(each.record.shown?.detail?.workshop, workshop),
  );
  return h(
    "div.stack",
    {},
    drawn.length > 0 && h("div.cog-choices", {}, drawn),
    other &&
      h(
        "div.other-plan.stack",
        { role: "status" },
        h(
          "div.row",
          {},
          h("p.grow", {}, h("strong", {}, `You picked another plan. ${other.headline}`)),
          button("Back to the first plan", () => pick(0)),
        ),
        totalsList(other.totals),
      ),
    isBegun &&
      h(
        "p.warning",
        {},
        "You have begun a different plan. Each starts from your saved board, so undo those swaps " +
          "first, or load a newer save.",
      ),
    h("div.stack", {}, plan(run, history, workshop, other?.steps ?? steps)),
  );
}

/** @param {CogAdvice} detail */
function advice({ workshop, changes, flags }) {
  /** @type {import("./cog_board.js").Look} */
  const look = {
    workshop,
    places: workshop.places,
    marks: (place) => (flags.includes(place) ? "to" : "dim"),
    tag: (place) => (flags.includes(place) ? `${flags.indexOf(place) + 1}` : ""),
  };
  return [
    changes && block(changes, false),
    flags.length > 0 &&
      h(
        "div.stack",
        {},
        h("h3", {}, "Where your flags should be"),
        h("div.cog-plan", {}, board(look)),
      ),
  ];
}

/** Whether to stop here. @param {CogStep[]} steps @param {number} done */
function stopping(steps, done) {
  if (steps[done - 1]?.is_stop) return "This is a good place to stop, before the swap above.";
  const next = steps.findIndex((step, at) => at >= done && step.is_stop);
  return next >= 0 && `Next good stop: swap ${next + 1}.`;
}

/** @param {Run} run @param {RunHistory} history @param {WorkshopView} workshop @param {CogStep[]} steps */
function plan(run, history, workshop, steps) {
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
  const told = steps.map(({ cog, source, target, is_stop }, at) =>
    source < 0
      ? `Put ${workshop.cogs[cog]?.name} (${workshop.cogs[cog]?.stats}) on ${placeName(target)}.`
      : `Drag ${workshop.cogs[cog]?.name} from ${placeName(source)} onto ${placeName(target)}.` +
        (is_stop && at < steps.length - 1 ? " Then it is a good place to stop." : ""),
  );
  const soFar = steps[done - 1]?.totals;
  const now = [
    step ? swap(workshop, places, step) : h("p", {}, "Your board should now look like this."),
    h("p.help", {}, soFar && `So far: ${soFar}. `, h("strong", {}, step && stopping(steps, done))),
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
