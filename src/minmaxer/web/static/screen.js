// A game's screen: from what you have, to what you want, to what to do.

import { COMMAND_NAMES, answerView, liveView, progressRow, scriptOf, timeOf } from "./answer.js";
import { button, card, notesList } from "./controls.js";
import { classes, h, isTyping, reveal, steady } from "./dom.js";
import { forgetButton, runList, titleOf } from "./lists.js";
import { searchControls, startButton, usualButtons } from "./search.js";
import { ask, connection } from "./server.js";
import { Store } from "./store.js";

/** @import { GameScript, Task } from "./answer.js" @import { AnyStore } from "./controls.js" */

const TABS = 5;

/** @param {GameEntry} game @param {GameEntry[]} games */
export async function openScreen(game, games) {
  const runsExample = location.hash === "#example";
  const example = runsExample || new URLSearchParams(location.search).has("example");
  const [script, opened] = await Promise.all([
    scriptOf(game),
    ask(`games/${encodeURIComponent(game.name)}/screen`, { example }),
  ]);
  const store = new Store(game, example, opened);
  await Promise.all([store.refresh(), store.history.look()]);
  addEventListener("hashchange", () => location.reload());
  addEventListener("keydown", (event) => undoByKey(store, event));
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault(); // or the browser would leave the page for the file
    if (script.drops) store.load(script.drops, files);
  });
  if (runsExample) {
    store.choose("");
    store.start("optimize");
  }
  return () => screen(store, script, games);
}

/** @param {AnyStore} store @param {KeyboardEvent} event */
function undoByKey(store, event) {
  const key = event.key.toLowerCase();
  if (isTyping() || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  key === "y" || event.shiftKey ? store.redo() : store.undo();
}

/** @param {AnyStore} store @param {GameScript} script @param {GameEntry[]} games */
function screen(store, script, games) {
  const { game, history } = store;
  const address = `/${encodeURIComponent(game.name)}`;
  const task = script.task?.(store) ?? onlyTask(store, script);
  const choose = (/** @type {string} */ id) => {
    store.choose(id);
    reveal("#answer", "start");
  };
  return h(
    "main.screen",
    { "aria-busy": store.isBusy },
    h(
      "div.title",
      {},
      h("h1", {}, game.title),
      store.isExample
        ? h(
            "p.example.row",
            {},
            h("span.grow", {}, "A made-up example. Your own things are kept apart."),
            button("Reset it", () => store.change(store.opened.blank)),
            h("a.button", { href: address }, "Back to mine"),
          )
        : store.opened.has_example &&
            h("a.button", { href: `${address}?example` }, "Try the example"),
    ),
    task.tabs,
    steady("input", () =>
      h(
        "div.columns",
        {},
        firstColumn(store, script, task),
        card(
          "What you want",
          script.want(store),
          task.buttons.length > 0 &&
            searchControls(store, !!script.showsAlgorithm, task.buttons[0][0] === "optimize"),
        ),
      ),
    ),
    task.buttons.length > 0 && answer(store, script),
    task.buttons.length > 0 &&
      card(
        "Your runs",
        runList(history, [], choose),
        forgetButton(history, game.name, "this game's inputs and runs"),
      ),
    bar(store, script, task, games),
  );
}

/** @param {AnyStore} store @param {GameScript} script @param {Task} task */
function firstColumn(store, script, task) {
  const own = card(task.heading, script.have(store), notesList(store.preview.notes));
  return script.column ? h("div.stack", {}, script.column(store, own)) : own;
}

/** @param {AnyStore} store @param {GameScript} script @returns {Task} */
function onlyTask(store, script) {
  return { tabs: null, heading: "What you have", buttons: usualButtons(store, script) };
}

/** @param {AnyStore} store @param {GameScript} script */
function answer(store, script) {
  const { history, shownId } = store;
  const running = history.runningAs(history.watched);
  const run = shownId && history.run(shownId);
  if (!run && !running) return null;
  const isStale = !!run && !store.isCurrent(run);
  const tabs = history.pulse.runs
    .filter((entry) => entry.status === "done")
    .slice(0, TABS)
    .map((entry) =>
      button(
        `${COMMAND_NAMES[entry.command]}, ${timeOf(entry, "medium")}`,
        () => store.choose(entry.id),
        {
          "aria-pressed": entry.id === shownId,
          title: entry.headline,
        },
      ),
    );
  return h(
    "section.card.stack",
    { id: "answer", tabindex: -1, class: classes({ stale: isStale }) },
    h(
      "div.row",
      {},
      h("h2.grow", {}, "What to do"),
      tabs.length > 1 && h("div.row.tabs", {}, tabs),
    ),
    running && liveView(running),
    run &&
      isStale &&
      h(
        "div.outdated.row",
        { role: "status" },
        h(
          "span.grow",
          {},
          h("strong", {}, "Out of date. "),
          "Your input or settings have changed since this run.",
        ),
        button("Go back to its input", () => store.restore(run)),
      ),
    run && steady(shownId, () => answerView(run, script, history, store)),
  );
}

/** It stays in view. @param {AnyStore} store @param {GameScript} script @param {Task} task @param {GameEntry[]} games */
function bar(store, script, task, games) {
  const { history } = store;
  const [problem] = store.problems;
  const trouble = connection.isLost ? "" : history.trouble || store.saveTrouble;
  const running = history.pulse.running.map((each) => {
    const isOwn = each.entry.game === store.game.name && each.entry.is_example === store.isExample;
    return progressRow(each, history, isOwn ? "" : titleOf(each.entry, games));
  });
  const run = task.buttons.length > 0 && store.shownId && history.run(store.shownId);
  const isStale = run && !store.isCurrent(run);
  const toAnswer = () => reveal("#answer", "start");
  return h(
    "div.bar",
    {},
    h(
      "div",
      { role: "alert" },
      trouble && h("p.problem", {}, trouble),
      problem &&
        h(
          "p.problem.row",
          {},
          h("span.grow", { class: classes({ clipped: problem.field }) }, problem.message),
          problem.field && button("Show", () => store.revealProblem()),
        ),
    ),
    h("div", {}, running),
    h(
      "div.row.actions",
      {},
      task.buttons.map(([command, label], at) => startButton(store, command, label, at === 0)),
      h("div.status", {}, script.status?.(store)),
      run &&
        button(isStale ? "Old answer" : "Answer", toAnswer, {
          class: isStale ? "quiet old" : "quiet",
        }),
      button("↶", () => store.undo(), {
        "aria-label": "Undo",
        title: "Undo",
        "aria-disabled": !store.earlier.length,
      }),
      button("↷", () => store.redo(), {
        "aria-label": "Redo",
        title: "Redo",
        "aria-disabled": !store.later.length,
      }),
    ),
  );
}
