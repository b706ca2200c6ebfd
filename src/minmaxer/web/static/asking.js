// Advice between runs, which follows the draft and is kept in no run.

import { local, update } from "./dom.js";
import { inTurn, problemOf } from "./server.js";
import { same } from "./values.js";

const RETRY_MS = 1500;

/**
 * The server's last answer. It is asked again whenever the input or `live` has changed.
 * @param {import("./controls.js").AnyStore} store @param {string} key @param {unknown} live
 * @returns {{ view: any, problem: string, isFresh: boolean }}
 */
export function asking(store, key, live) {
  const state = local(`asking ${key}`, {
    view: null,
    problem: "",
    asked: /** @type {unknown[]} */ ([]),
    answered: /** @type {unknown} */ (null),
    ask: inTurn(async () => {
      const { asked } = state;
      try {
        const view = await store.ask("live", {}, { ...store.draft, live: asked[1] });
        update(state, { view, problem: "", answered: asked });
        if (view.is_compiling) setTimeout(state.ask, RETRY_MS);
        else if (view.is_behind) setTimeout(state.ask);
      } catch (error) {
        update(state, { problem: problemOf(error).message, answered: asked });
      }
    }),
  });
  const wanted = [store.draft.input, live, store.preview.basis];
  if (!same(wanted, state.asked)) {
    state.asked = wanted;
    state.ask();
  }
  return { view: state.view, problem: state.problem, isFresh: state.answered === state.asked };
}
