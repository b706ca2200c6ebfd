// One Q-UP node as sentences with blanks, with its reach on a small grid and a trial firing.

import { asking } from "../asking.js";
import { button, checkbox, select, textbox } from "../controls.js";
import { classes, h } from "../dom.js";
import { withItem } from "../values.js";

/** @import { Store } from "./qup.js" */
/** @typedef {(change: Partial<Sentence>, group?: string) => void} SetSentence */

/** @type {Sentence} */
export const NEW_SENTENCE = {
  kind: "gain",
  amount: "",
  what: "q",
  per: "depleted",
  pick: "all",
  among: "neighbours",
  names: [],
  when: "",
  chance: "",
};
const NAMED = "named";
const DRAWN = "cells";
const [ACROSS, DOWN] = [24, 28]; // pixels from one cell of the small grid to the next

/**
 * @param {Store} store @param {EditorView} editor @param {EnteredNode} node
 * @param {number} at Its place among those entered, or -1 until it is first changed.
 * @param {boolean} isNamed By the game.
 */
export function nodeForm(store, editor, node, at, isNamed) {
  const { entered, items } = store.input;
  /** @param {Partial<EnteredNode>} change */
  const set = (change, group = "") => {
    const next = { ...node, ...change };
    const [was, now] = [node.name.trim(), next.name.trim()];
    store.edit(
      {
        entered: at < 0 ? [...entered, next] : entered.with(at, next),
        items: items.map((name) => (name === was ? now : name)),
      },
      group && `node ${at < 0 ? entered.length : at} ${group}`,
    );
  };
  const sentences = node.sentences.map((sentence, place) => {
    /** @type {SetSentence} */
    const change = (fields, group = "") =>
      set(
        { sentences: node.sentences.with(place, { ...sentence, ...fields }) },
        group && `${place} ${group}`,
      );
    const remove = () => set({ sentences: node.sentences.toSpliced(place, 1) });
    const isFirst = isNamed && place === 0;
    return sentenceForm(
      editor,
      node,
      sentence,
      change,
      node.sentences.length > 1 && remove,
      isFirst,
    );
  });
  const hasLevels = (/** @type {string} */ typed) => typed.includes("/");
  const hasTwoTracks = hasLevels(node.stock) && node.sentences.some((x) => hasLevels(x.amount));
  const name = node.name.trim();
  const problem = editor.problems[at];
  const isCounted = !problem && editor.nodes.some((x) => x.name === name && x.has_numbers);
  return [
    h(
      "div.row",
      {},
      isNamed
        ? h("h3.grow", {}, node.name)
        : h(
            "label.grow",
            {},
            "Name",
            textbox(node.name, (name) => set({ name }, "name"), { class: "first" }),
          ),
      select(editor.choices.trigger, node.trigger, (trigger) => set({ trigger }), {
        "aria-label": "When it acts",
      }),
    ),
    h("div.stack", {}, sentences),
    h(
      "div.row",
      {},
      h(
        "label",
        {},
        "Activations a flip",
        textbox(node.stock, (stock) => set({ stock }, "stock"), {
          class: "number",
          placeholder: node.is_item ? "1" : "",
        }),
      ),
      node.is_item
        ? checkbox("I carry it", items.includes(name), (isOn) =>
            store.edit({ items: withItem(items, name, isOn) }),
          )
        : checkbox("It cannot be moved", node.is_fixed, (is_fixed) => set({ is_fixed })),
      node.is_fixed &&
        h(
          "label",
          {},
          "Its cell",
          textbox(node.cell, (cell) => set({ cell }, "cell"), { class: "short" }),
        ),
      button("Add a sentence", () => set({ sentences: [...node.sentences, NEW_SENTENCE] })),
    ),
    node.is_fixed &&
      h(
        "p.help",
        {},
        "For a number that upgrades raise, give each level: 50 / 90 / 150. ",
        !store.input.export &&
          "Cell 0 is the centre. The grid below shows the numbers of its empty cells.",
      ),
    hasTwoTracks &&
      checkbox("The game lists the activations' upgrades first", node.stock_first, (stock_first) =>
        set({ stock_first }),
      ),
    h(
      "div",
      { "aria-live": "polite" },
      problem && h("p", {}, `Not counted yet: ${problem}`),
      isCounted && trial(store, name),
    ),
  ];
}

/**
 * @param {EditorView} editor @param {EnteredNode} node @param {Sentence} sentence
 * @param {SetSentence} set @param {false | (() => void)} remove @param {boolean} isFirst
 */
function sentenceForm(editor, node, sentence, set, remove, isFirst) {
  const { choices } = editor;
  /** @param {"what" | "per" | "pick" | "when"} blank @param {string} label */
  const choice = (blank, label) =>
    select(choices[blank], sentence[blank], (value) => set({ [blank]: value }), {
      "aria-label": label,
    });
  const isDrawn = sentence.among.startsWith(DRAWN);
  const places = [
    ...editor.reaches.filter((x) => !node.is_item || ["others", sentence.among].includes(x.value)),
    { value: NAMED, label: "these nodes:" },
  ];
  if (!places.some((each) => each.value === sentence.among))
    places.push({
      value: sentence.among,
      label: isDrawn ? "the cells that you clicked" : sentence.among,
    });
  /** @type {Record<string, import("../dom.js").Child[]>} */
  const blanks = {
    amount: [
      textbox(sentence.amount, (amount) => set({ amount }, "amount"), {
        class: classes({ number: node.is_fixed, short: !node.is_fixed, first: isFirst }),
        "aria-label": "The number",
      }),
    ],
    what: [choice("what", "What it gains")],
    per: [choice("per", "What it counts")],
    targets: [
      choice("pick", "How many"),
      select(places, sentence.among, (among) => set({ among }), { "aria-label": "Its reach" }),
    ],
  };
  const template = choices.kind.find((each) => each.value === sentence.kind)?.label ?? "";
  const parts = template
    .split(/[{}]/)
    .flatMap((part, at) => (at % 2 ? blanks[part] : part.trim() && h("span", {}, part)));
  const kinds = choices.kind.map((x) => ({ ...x, label: x.label.replace(/{\w+}/g, "__") }));
  const isAimed = template.includes("{targets}");
  const isIdle = !template.includes("{");
  return h(
    "div.sentence.stack",
    {},
    h(
      "div.row.apart",
      {},
      select(kinds, sentence.kind, (kind) => set({ kind }), {
        "aria-label": "The sentence",
        class: classes({ first: isFirst && isIdle }),
      }),
      remove && button("Remove", remove, { class: "quiet", "aria-label": "Remove this sentence" }),
    ),
    !isIdle && h("div.row", {}, parts),
    isAimed &&
      (sentence.among === NAMED
        ? namesForm(editor, sentence, set)
        : !node.is_item && reachForm(editor, sentence, set)),
    !isIdle &&
      h(
        "div.row.help",
        {},
        choice("when", "Its condition"),
        h(
          "label",
          {},
          "with a chance of",
          textbox(sentence.chance, (chance) => set({ chance }, "chance"), {
            class: "short",
            placeholder: "100",
          }),
          "%",
        ),
      ),
  );
}

/** @param {EditorView} editor @param {Sentence} sentence @param {SetSentence} set */
function namesForm(editor, { names }, set) {
  const others = editor.names.filter((name) => !names.includes(name));
  const choices = [
    { value: "", label: "Add a node…" },
    ...others.map((x) => ({ value: x, label: x })),
  ];
  const toggle = (/** @type {string} */ name) => set({ names: withItem(names, name) });
  return h(
    "div.row.chips",
    {},
    select(choices, "", toggle, { "aria-label": "A node that it acts on" }),
    names.map((name) =>
      button(`${name} ×`, () => toggle(name), { "aria-label": `Leave out ${name}` }),
    ),
  );
}

/** @param {EditorView} editor @param {Sentence} sentence @param {SetSentence} set */
function reachForm(editor, { among }, set) {
  const shape = editor.reaches.find((each) => each.value === among);
  const drawn = among.startsWith(DRAWN) ? among.split(" ").slice(1).map(Number) : [];
  const [cells, centre] = [shape?.cells ?? drawn, shape?.centre ?? 0];
  const toggle = (/** @type {number} */ cell) => {
    const next = withItem(centre ? [] : cells, cell);
    // Only a ring is the same on this grid as on the whole one.
    const ring = editor.reaches.find(
      (x) => /^(neighbours|ring)/.test(x.value) && `${x.cells}` === `${next}`,
    );
    set({ among: ring?.value ?? [DRAWN, ...next].join(" ") });
  };
  const hexes = editor.cells.map(([q, r], cell) =>
    button(
      cell === centre ? "●" : cells.includes(cell) ? `${cells.indexOf(cell) + 1}` : "",
      () => toggle(cell),
      {
        class: classes({ centre: cell === centre }),
        style: `left:${ACROSS * (q + 3)}px;top:${DOWN * (r + q / 2 + 3)}px`,
        tabindex: -1,
        "aria-pressed": cells.includes(cell),
        "aria-label": `Reach cell ${cell}`,
      },
    ),
  );
  return h(
    "div.row",
    {},
    h("div.reach", { role: "group", "aria-label": "The cells that it reaches" }, hexes),
    h(
      "p.help.grow",
      {},
      "The dot is the node, and the numbers are the order of its targets. Click cells to draw another reach. A line goes on to the edge of the grid.",
    ),
  );
}

/** @param {Store} store @param {string} name */
function trial(store, name) {
  const { view, problem, isFresh } = asking(store, `trial ${name}`, { node: name });
  /** @type {string[][]} */
  const flips = view?.flips ?? [];
  return h(
    "div.stack",
    { "aria-busy": !isFresh },
    h(
      "p.help",
      {},
      problem ? `It cannot be tried yet. ${problem}` : "Tried alone on your grid, it does this:",
    ),
    !problem &&
      h(
        "div.trial",
        {},
        flips.map((lines) => h("pre", {}, lines.join("\n"))),
      ),
  );
}
