// A run's own page, alone or beside another.

import { COMMAND_NAMES, answerView, liveView, progressRow, scriptOf, timeOf } from "./answer.js";
import { button, card, select } from "./controls.js";
import { classes, h, steady } from "./dom.js";
import { RunHistory } from "./history.js";
import { titleOf } from "./lists.js";

/** @import { GameScript } from "./answer.js" */

const MOST_OFFERED = 200;

/** @param {string} id @param {GameEntry[]} games */
export async function openRun(id, games) {
  const history = new RunHistory();
  const beside = new URLSearchParams(location.search).get("beside");
  const ids = beside && beside !== id ? [id, beside] : [id];
  Object.assign(history, { most: MOST_OFFERED, watched: id });
  const found = await Promise.all(ids.map((each) => history.fetch(each)));
  const scripts = await Promise.all(
    found.map((run) => scriptOf(games.find((x) => x.name === run?.entry.game))),
  );
  await history.look();
  return () => {
    const runs = ids.map((each) => history.run(each));
    const others = history.pulse.runs
      .filter((entry) => entry.id !== id)
      .map((x) => ({
        value: x.id,
        label: `${titleOf(x, games)}, ${timeOf(x)}: ${x.headline.slice(0, 70)}`,
      }));
    const setBeside = (/** @type {string} */ other) =>
      location.assign(`/runs/${id}${other && `?beside=${other}`}`);
    const picker = select(
      [{ value: "", label: "No other run" }, ...others],
      beside ?? "",
      setBeside,
    );
    return h(
      "main",
      {},
      h(
        "div.title",
        {},
        h("h1", {}, ids.length > 1 ? "Two runs" : "A run"),
        h("label.beside", {}, "Beside it: ", picker),
      ),
      history.trouble && h("p.problem", { role: "alert" }, history.trouble),
      runs[0] && runs[1] && differences(runs[0], runs[1]),
      h(
        "div",
        { class: classes({ sides: ids.length > 1 }) },
        runs.map((run, at) => runCard(run, scripts[at], history, games)),
      ),
    );
  };
}

/** @param {Run | null | false} run @param {GameScript} script @param {RunHistory} history @param {GameEntry[]} games */
function runCard(run, script, history, games) {
  if (!run)
    return card("No such run", h("p", {}, "It has been deleted, or its address is mistyped."));
  const { entry } = run;
  const running = history.runningAs(entry.id);
  const game = encodeURIComponent(entry.game);
  const screen = `/${game}?${entry.is_example ? "example&" : ""}run=${entry.id}`;
  const restore = async () =>
    (await history.act(`games/${game}/restore`, { run: entry.id })) && location.assign(screen);
  return card(
    `${titleOf(entry, games)} · ${COMMAND_NAMES[entry.command]}, ${timeOf(entry)}`,
    running && progressRow(running, history),
    running && liveView(running),
    steady(entry.id, () => answerView(run, script, history, null)),
    h(
      "div.row",
      {},
      button("Go on from its input", restore),
      button("Delete", () => history.remove(entry), { class: "quiet" }),
    ),
  );
}

/** Their totals, and the parts of their inputs that differ. @param {Run[]} runs */
function differences(...runs) {
  const facts = runs.map((run) => new Map(run.record.facts.map((x) => [x.label, x.value])));
  const totals = runs.map((run) => new Map(run.record.shown?.totals.map((x) => [x.label, x.now])));
  const rows = (/** @type {Map<string, string>[]} */ [left, right], isAll = false) =>
    [...new Set([...left.keys(), ...right.keys()])]
      .filter((label) => isAll || left.get(label) !== right.get(label))
      .map((label) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, label),
          [left, right].map((x) => h("td", {}, x.get(label) ?? "–")),
        ),
      );
  const head = h("tr", {}, h("td"), h("th", {}, "The first"), h("th", {}, "The second"));
  return card(
    "How they differ",
    h(
      "table.differences",
      {},
      h("thead", {}, head),
      h("tbody", {}, rows(totals, true), rows(facts)),
    ),
  );
}
