// Following an answer one step at a time, and playing one frame by frame.

import { button, checkbox, folded, textbox } from "./controls.js";
import { h, local, update } from "./dom.js";
import { clamp } from "./values.js";

/** @import { Children } from "./dom.js" @import { RunHistory } from "./history.js" */

const FRAME_MS = 140;

/** How many of the picked answer's steps are ticked off. @param {Run} run */
export function stepsDone(run) {
  return run.marks.done[run.marks.picked] ?? 0;
}

/**
 * @param {RunHistory} history @param {Run} run @param {string} noun What a step is called.
 * @param {string[]} steps Each in a line. @param {Children} now The present one, if it says more.
 * @param {Children} picture As things are before the present step.
 */
export function stepper(history, run, noun, steps, now, picture) {
  const done = Math.min(stepsDone(run), steps.length);
  const go = (/** @type {number} */ to) =>
    history.mark(run, {
      done: { ...run.marks.done, [run.marks.picked]: clamp(to, 0, steps.length) },
    });
  /** The step and its picture must be in view together. @param {any} event @param {number} by */
  const step = (event, by) => {
    const whole = event.target.closest(".stepper");
    go(done + by);
    if (whole.getBoundingClientRect().bottom > innerHeight) whole.scrollIntoView();
  };
  const isOver = done === steps.length;
  const list = steps.map((told, at) =>
    h(
      "li",
      {},
      checkbox(told, at < done, (isOn) => go(isOn ? at + 1 : at)),
    ),
  );
  return h(
    "div.stepper.stack",
    {},
    h(
      "div.step",
      {},
      h(
        "div.row",
        {},
        h("h3.grow", {}, isOver ? "All done" : `${noun} ${done + 1} of ${steps.length}`),
        // Neither is ever disabled, which would drop the keyboard's focus.
        button("Back", (event) => step(event, -1), { "aria-disabled": !done }),
        button("Done, next", (event) => step(event, 1), {
          class: "primary",
          "aria-disabled": isOver,
        }),
      ),
      h("progress", { max: steps.length, value: done, "aria-label": "Steps done" }),
      h(
        "div.now",
        { "aria-live": "polite" },
        now || h("p", {}, steps[done] ?? "That was the last step."),
      ),
    ),
    picture,
    folded("All steps", h("ol.ticks", {}, list)),
  );
}

/**
 * The frame to draw, and the controls that play them.
 * @param {string} key @param {string[]} captions @param {number} first The frame to begin with.
 */
export function player(key, captions, first = 0) {
  const state = local(`player ${key}`, { frame: first, timer: 0, of: captions.length });
  const last = captions.length - 1;
  const pause = (frame = state.frame) => {
    clearInterval(state.timer);
    update(state, { timer: 0, frame: clamp(frame, 0, last) });
  };
  const play = () => {
    const next = () =>
      state.frame >= last - 1 ? pause(last) : update(state, { frame: state.frame + 1 });
    update(state, {
      frame: state.frame >= last ? 0 : state.frame,
      timer: setInterval(next, FRAME_MS),
    });
  };
  const frame = Math.min(state.frame, last);
  const controls = h(
    "div.player",
    {},
    h(
      "div.row",
      {},
      button(state.timer ? "Pause" : "Play", () => (state.timer ? pause() : play())),
      button("‹", () => pause(frame - 1), { "aria-label": "One frame back" }),
      button("›", () => pause(frame + 1), { "aria-label": "One frame on" }),
      textbox(`${frame}`, (at) => pause(+at), {
        type: "range",
        max: last,
        class: "grow",
        "aria-label": "Frame",
      }),
    ),
    h("p.help", {}, captions[frame]),
  );
  return { frame, controls, rewind: () => pause(0) };
}
