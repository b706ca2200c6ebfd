// The runs that the server keeps, and those that are running. Every page follows them.

import { redraw, redrawProgress } from "./dom.js";
import { ask, inTurn, problemOf } from "./server.js";
import { same } from "./values.js";

const IDLE_MS = 1500;
const BUSY_MS = 800; // any more often, and looking would slow the search down
const EAGER_MS = 150; // for a run's first moments, in which many end

/** What the steady parts of a page may show. @param {Pulse} pulse */
function withoutProgress({ revision, is_compiled, runs, marks }) {
  return { revision, is_compiled, marks, failed: runs[0]?.status === "failed" && runs[0].id };
}

export class RunHistory {
  /** @type {Pulse} */
  pulse = { revision: 0, is_compiled: false, runs: [], running: [], marks: {} };
  /** The last thing that could not be done. */
  trouble = "";
  /** How many runs are listed. */
  most = 8;
  /** The run whose curve and picture are wanted. */
  watched = "";
  /** @type {(before: Pulse) => void} */
  onPulse = () => {};
  /** Null while one is on its way, and false if there is none. @type {Map<string, Run | null | false>} */
  #runs = new Map();
  /** @type {Set<Run>} */
  #unsavedMarks = new Set();
  #timer = 0;
  #eagerUntil = 0;

  /** @param {string} game Empty for all. @param {boolean} example */
  constructor(game = "", example = false) {
    this.query = { game, example };
    document.addEventListener("visibilitychange", () => document.hidden || this.look());
    addEventListener("focus", this.look);
  }

  /** Asks how things stand, now and from then on. */
  look = inTurn(async () => {
    clearTimeout(this.#timer);
    const before = this.pulse;
    try {
      const { most, watched } = this;
      const runs = this.opened;
      const settled = new Map(
        runs.filter((x) => !this.#unsavedMarks.has(x)).map((x) => [x, x.marks]),
      );
      const shown = runs.map((run) => run.entry.id);
      this.pulse = await ask("pulse", { ...this.query, most, watched, shown });
      for (const run of runs) {
        const [{ id, status }, marks] = [run.entry, this.pulse.marks[run.entry.id]];
        // Another tab may have ticked a step, or deleted the run.
        if (!marks) this.#runs.set(id, false);
        else if (status === "running" && !this.runningAs(id)) await this.fetch(id);
        else if (settled.get(run) === run.marks) run.marks = marks;
      }
      if (this.#unsavedMarks.size) this.#saveMarks();
      this.onPulse(before);
    } catch (error) {
      problemOf(error); // the page says that the connection is lost
    }
    if (!same(withoutProgress(before), withoutProgress(this.pulse))) redraw();
    else if (!same(before, this.pulse)) redrawProgress();
    const busy = performance.now() < this.#eagerUntil ? EAGER_MS : BUSY_MS;
    this.#timer = setTimeout(this.look, this.pulse.running.length ? busy : IDLE_MS);
  });

  lookEagerly() {
    this.#eagerUntil = performance.now() + 2 * EAGER_MS;
    return this.look();
  }

  /** @param {string} id */
  runningAs(id) {
    return this.pulse.running.find((each) => each.entry.id === id);
  }

  /** @param {string} id */
  run(id) {
    if (!this.#runs.has(id)) {
      this.#runs.set(id, null);
      this.fetch(id).catch((error) => problemOf(error) && this.#runs.delete(id));
    }
    return this.#runs.get(id) ?? null;
  }

  /** The runs that this page has opened lately. */
  get opened() {
    return [...this.#runs.values()].flatMap((run) => (run ? [run] : []));
  }

  /** Fetches a run, and lets go of all but a few others. @param {string} id */
  async fetch(id) {
    /** @type {Run | null} */
    const run = await ask(`runs/${encodeURIComponent(id)}`);
    this.#runs.delete(id);
    this.#runs.set(id, run ?? false);
    for (const old of [...this.#runs.keys()].slice(0, -12)) this.#runs.delete(old);
    redraw();
    return run;
  }

  /** @param {Run} run @param {Partial<Marks>} change */
  mark(run, change) {
    run.marks = { ...run.marks, ...change };
    this.#unsavedMarks.add(run);
    this.#saveMarks();
    redraw();
  }

  get areMarksSaved() {
    return !this.#unsavedMarks.size;
  }

  #saveMarks = inTurn(async () => {
    for (const run of [...this.#unsavedMarks]) {
      const { marks } = run;
      const isSaved = await ask(`runs/${run.entry.id}/marks`, {}, marks).then(
        () => true,
        () => false,
      );
      if (isSaved && run.marks === marks) this.#unsavedMarks.delete(run);
    }
    redraw();
  });

  /** @param {string} id */
  stop(id) {
    return this.act(`runs/${id}/stop`);
  }

  /** @param {RunEntry} entry */
  async remove(entry) {
    if (!confirm(`Delete this run for good?\n\n${entry.subject}\n${entry.headline}`)) return;
    if (await this.act(`runs/${entry.id}/delete`)) this.#runs.set(entry.id, false);
    redraw();
  }

  /** Whether it was done. @param {string} path */
  async act(path, query = {}) {
    this.trouble = "";
    try {
      await ask(path, query, {});
      await this.lookEagerly();
    } catch (error) {
      this.trouble = problemOf(error).message;
    }
    redraw();
    return !this.trouble;
  }
}
