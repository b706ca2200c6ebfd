// The screen of a game that another package adds.

import { problemAt, settings, textbox } from "../controls.js";
import { h } from "../dom.js";
import { filePicker, loadStatus } from "../loading.js";

/** @typedef {import("../store.js").Store<PlainInput, PlainView>} Store */

/** @param {Store} store */
function have(store) {
  const { input, view } = store;
  const props = { rows: 10, class: "code", "aria-label": "The game's input" };
  return [
    view?.svg && h("div.drawing", { html: view.svg }),
    view?.takes_text === false
      ? h("p", {}, "This game needs no input.")
      : h(
          "div.stack",
          {},
          textbox(input.text, (text) => store.edit({ text }, "text"), props, "textarea"),
          h("div.row", {}, filePicker(store, "file", "Choose a file")),
          loadStatus(store, "file"),
        ),
    problemAt(store, "file"),
  ];
}

/** @type {import("../answer.js").GameScript} */
export default {
  have,
  want: (store) => settings(store, ...store.opened.controls.map((each) => each.name)),
  answer: () => null,
  optimize: "Optimize",
  score: () => "Score mine",
  drops: "file",
};
