// The one state of a game's screen. Every control and picture shows it, and changes it from here.

import { isTyping, redraw, redrawProgress, reveal } from "./dom.js";
import { RunHistory } from "./history.js";
import { Refusal, ask, inTurn, problemOf } from "./server.js";
import { same, withEntry } from "./values.js";

const MOST_UNDONE = 100;

/**
 * @typedef {RunEntry["command"]} Command
 * @typedef {{ isBusy?: boolean, notes?: string[], error?: string, files?: File[],
 *   options?: Record<string, string> }} Load
 */

/** @template {GameInput} Input @template View */
export class Store {
  /** @type {Preview} */
  preview = { view: null, problems: [], notes: [], basis: "" };
  /** The draft that the preview is of. @type {Draft | null} */
  previewed = null;
  /** How the last load into each part went. @type {Map<string, Load>} */
  loads = new Map();
  /** The run that the player chose to see. Without one, it is the last that has an answer. */
  chosen = new URLSearchParams(location.search).get("run") ?? "";
  /** Text that has yet to be read into a part of the input. @type {Record<string, string>} */
  typed;
  #typedKey;
  /** For a run to start, or for its input to come back. */
  isWaiting = false;
  saveTrouble = "";
  /** @type {Draft[]} */
  later = [];
  /** Why the present draft could not be run. @type {Problem | null} */
  #refusal = null;
  #group = "";
  #savedGroup = "";
  #loading = Promise.resolve();
  /** The runs that were started here, and have yet to end. @type {Set<string>} */
  #awaited = new Set();
  /** Those that have ended, and have yet to be brought into view. @type {Set<string>} */
  #ended = new Set();

  /** @param {GameEntry} game @param {boolean} isExample @param {Opened} opened */
  constructor(game, isExample, opened) {
    this.game = game;
    this.isExample = isExample;
    this.opened = opened;
    this.earlier = opened.drafts.slice(0, -1);
    this.draft = this.saved = opened.drafts[opened.drafts.length - 1];
    this.revision = opened.revision;
    this.#typedKey = `${game.name} ${isExample}`;
    this.typed = JSON.parse(sessionStorage.getItem(this.#typedKey) ?? "{}");
    this.history = new RunHistory(game.name, isExample);
    this.history.onPulse = (before) => this.#follow(before);
    addEventListener("pagehide", () => this.draft === this.saved || this.#post().catch(problemOf));
  }

  /** @returns {Input} */
  get input() {
    return this.draft.input;
  }

  /** It lags behind the input for a moment after each edit. @returns {View | null} */
  get view() {
    return this.preview.view;
  }

  get isPreviewed() {
    return this.previewed === this.draft;
  }

  /** Whether the server has yet to answer about anything that the player has done. */
  get isBusy() {
    const isLoading = [...this.loads.values()].some((load) => load.isBusy);
    const isFetching = !!this.shownId && this.history.run(this.shownId) === null;
    const isSaved = this.draft === this.saved && this.history.areMarksSaved;
    const isWaiting = this.isWaiting || this.#isEnding;
    return isLoading || isFetching || isWaiting || !this.isPreviewed || !isSaved;
  }

  /** Whether the end of a run is about to move the focus. */
  get #isEnding() {
    // A run's entry can say that it has ended a moment before it leaves the running ones.
    const over = this.history.pulse.runs.filter((entry) => entry.status !== "running");
    return this.#ended.size > 0 || over.some((entry) => this.#awaited.has(entry.id));
  }

  /** @param {Partial<Input>} change @param {string} group Edits of one group are undone as one. */
  edit(change, group = "") {
    this.change({ input: { ...this.input, ...change } }, group);
  }

  /** @param {string} name @param {string} value */
  setSetting(name, value, group = name) {
    const settings = withEntry(this.input.settings, name, value);
    this.change({ input: { ...this.input, settings } }, group);
  }

  /** @param {Partial<Draft>} change */
  change(change, group = "") {
    const draft = { ...this.draft, ...change };
    if (same(draft, this.draft)) return;
    if (!group || group !== this.#group) {
      this.earlier = [...this.earlier.slice(-MOST_UNDONE), this.draft];
      this.#savedGroup = "";
    }
    this.later = [];
    this.#become(draft, group);
  }

  /** @param {string} target @param {string | null} text */
  type(target, text) {
    this.typed = withEntry(this.typed, target, text);
    this.#refusal = null;
    redraw();
    try {
      sessionStorage.setItem(this.#typedKey, JSON.stringify(this.typed));
    } catch {
      // It is too long to outlive a reload, but can still be used.
    }
  }

  undo() {
    this.#travel(this.earlier, this.later);
  }

  redo() {
    this.#travel(this.later, this.earlier);
  }

  /** @param {Draft[]} from @param {Draft[]} to */
  #travel(from, to) {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.draft);
    this.loads.clear();
    this.#become(draft, "");
  }

  /** @param {Draft} draft @param {string} group */
  #become(draft, group) {
    this.draft = draft;
    this.#group = group;
    this.#refusal = null;
    this.#save();
    this.refresh();
    redraw();
  }

  /** @param {string} path @param {unknown} [body] */
  ask(path, query = {}, body = undefined) {
    const game = encodeURIComponent(this.game.name);
    return ask(`games/${game}/${path}`, { ...query, example: this.isExample }, body);
  }

  async #post() {
    const { draft } = this;
    const group = this.#group;
    const replacing = group && group === this.#savedGroup ? this.revision : 0;
    this.#savedGroup = group;
    this.revision = await this.ask("draft", { replacing }, draft);
    this.saved = draft;
  }

  #save = inTurn(async () => {
    this.saveTrouble = await this.#post().then(
      () => "",
      (error) => problemOf(error).message,
    );
    redraw();
  });

  /** Has the server read the draft. */
  refresh = inTurn(async () => {
    const { draft } = this;
    try {
      this.preview = await this.ask("preview", {}, draft);
      this.previewed = draft;
    } catch (error) {
      this.preview = { ...this.preview, problems: [problemOf(error)] };
    }
    redraw();
  });

  /**
   * Has the server read files into a part of the input. If it cannot, nothing changes.
   * @param {string} target @param {File[]} files
   * @param {Record<string, string>} options Settings for this load alone. @returns {Promise<boolean>}
   */
  async load(target, files = [], options = {}) {
    this.loads.set(target, { ...this.loads.get(target), error: "", isBusy: true });
    redraw();
    this.#loading = this.#loading.then(async () => {
      try {
        const refs = [];
        for (const file of files) refs.push(await ask("files", { name: file.name }, file));
        const { draft } = this;
        /** @type {Loaded} */
        const { input, notes } = await this.ask(
          "load",
          {},
          { draft, target, files: refs, options },
        );
        // Whatever else the player has changed meanwhile stays.
        const changed = Object.entries(input).filter(([key, x]) => !same(x, draft.input[key]));
        this.change({ input: { ...this.input, ...Object.fromEntries(changed) } });
        await this.refresh();
        for (const [other, load] of this.loads) if (!load.isBusy) this.loads.delete(other);
        this.loads.set(target, { notes, files, options });
      } catch (error) {
        this.loads.set(target, { error: problemOf(error).message, files, options });
        redraw();
        reveal(`[data-load="${target}"] .problem`, "nearest");
      }
      redraw();
    });
    await this.#loading;
    return !this.loads.get(target)?.error;
  }

  /** @param {Command} command */
  async start(command) {
    if (this.isWaiting) return;
    this.isWaiting = true;
    redrawProgress();
    await this.#loading;
    const { draft } = this;
    try {
      for (const target of Object.keys(this.typed)) {
        throw new Refusal({
          field: `typed.${target}`,
          message: "Use this text first, or discard it.",
        });
      }
      const id = await this.ask("runs", { command }, draft);
      this.history.watched = id;
      await this.history.lookEagerly();
      this.#awaited.add(id);
      this.#follow(this.history.pulse); // it may have ended already
      const isSearching = command !== "score" && this.history.runningAs(id);
      if (isSearching && !isTyping()) reveal("#answer", "start");
    } catch (error) {
      const problem = problemOf(error);
      if (command === "compare" && ["time", "seeds"].includes(problem.field)) {
        problem.field = `comparison.${problem.field}`;
      }
      await this.refresh();
      if (draft === this.draft) this.#refusal = problem;
      this.revealProblem();
    }
    this.isWaiting = false;
    redrawProgress();
  }

  /** Those of the input as it is, with the one that stopped a run first. */
  get problems() {
    const last = this.history.pulse.runs[0];
    const failed = last?.status === "failed" && this.history.run(last.id);
    const cause = failed && this.isCurrent(failed) ? failed.record.problem : null;
    const first = this.#refusal ?? cause;
    const found = this.preview.problems;
    if (!first) return found;
    const twin = found.find((each) => each.message === first.message) ?? first;
    return [twin, ...found.filter((each) => each !== twin && each.field !== twin.field)];
  }

  revealProblem() {
    redraw();
    const field = this.problems[0]?.field;
    if (field) reveal(`[data-field="${CSS.escape(field)}"]`);
  }

  /** Whether a run was made from just what is on the screen. @param {Run} run */
  isCurrent(run) {
    const [then, now, { command }] = [run.record.draft, this.draft, run.entry];
    if (!same(then.input, now.input) || run.record.basis !== this.preview.basis) return false;
    if (command === "compare" && !same(then.comparison, now.comparison)) return false;
    return ["score", "matrix"].includes(command) || same(then.search, now.search);
  }

  get shownId() {
    const isGone = this.chosen && this.history.run(this.chosen) === false;
    const last = this.history.pulse.runs.find((each) => each.status === "done");
    return (!isGone && this.chosen) || last?.id || "";
  }

  /** @param {string} id */
  choose(id) {
    this.chosen = id;
    const parts = [this.isExample && "example", id && `run=${id}`].filter(Boolean);
    history.replaceState(null, "", location.pathname + (parts.length ? `?${parts.join("&")}` : ""));
    redraw();
  }

  /** Goes back to the input of a run. @param {Run} run */
  async restore(run) {
    this.isWaiting = true;
    redraw();
    if (this.draft !== this.saved) await this.#save();
    const path = `games/${encodeURIComponent(this.game.name)}/restore`;
    if (await this.history.act(path, { run: run.entry.id }))
      await this.#takeOverDraft().catch(problemOf);
    this.isWaiting = false;
    redraw();
    reveal("#answer", "start");
  }

  /** @param {Pulse} before */
  #follow(before) {
    const { pulse } = this.history;
    const own = pulse.running.filter((x) => pulse.runs.some((entry) => entry.id === x.entry.id));
    this.history.watched = own.at(-1)?.entry.id ?? "";
    if (pulse.is_compiled !== before.is_compiled || !this.isPreviewed) this.refresh();
    if (this.draft !== this.saved) this.#save();
    else if (pulse.revision > this.revision) this.#takeOverDraft().catch(problemOf);
    for (const id of this.#awaited) {
      if (this.history.runningAs(id)) continue;
      this.#awaited.delete(id);
      this.#ended.add(id);
      this.#showEnded(id)
        .catch(problemOf)
        .finally(() => {
          this.#ended.delete(id);
          redrawProgress();
        });
    }
  }

  /** Another tab has changed the draft. Undo brings this tab's back. */
  async #takeOverDraft() {
    const { draft } = this;
    /** @type {Opened} */
    const { drafts, revision } = await this.ask("screen");
    if (draft !== this.draft || revision <= this.revision) return;
    const theirs = drafts[drafts.length - 1];
    this.revision = revision;
    if (same(theirs, draft)) return;
    this.earlier.push(draft);
    this.draft = this.saved = theirs;
    this.#group = "";
    this.#refusal = null;
    this.refresh();
    redraw();
  }

  /** @param {string} id */
  async #showEnded(id) {
    const run = await this.history.fetch(id);
    await this.refresh();
    if (run?.entry.status === "done") this.choose("");
    // A player who has gone on editing is left in peace.
    if (!run || !this.isCurrent(run)) return;
    const hasFailed = run.entry.status === "failed";
    if (!hasFailed) this.choose(this.shownId === id ? "" : id);
    if (isTyping()) return; // or the next key, or a paste, would be lost
    if (hasFailed) this.revealProblem();
    else reveal("#answer", "start");
  }
}
