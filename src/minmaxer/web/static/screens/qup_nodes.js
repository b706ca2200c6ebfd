// The numbers of Q-UP's nodes: which are missing, the node files, and the class's counters.

import { button, folded, problemAt, select, textbox } from "../controls.js";
import { h, local, reveal, update } from "../dom.js";
import { filePicker, loadStatus, takingDrops } from "../loading.js";
import { count } from "../values.js";
import { NEW_SENTENCE, nodeForm } from "./qup_sentences.js";

/** @import { Store } from "./qup.js" */

const RESETS = [
  { value: "never", label: "never" },
  { value: "flip", label: "after every flip" },
  { value: "win", label: "after a win" },
  { value: "loss", label: "after a loss" },
];

/** @param {Store} store @param {QupView} view */
export function nodeNumbers(store, view) {
  const { editor } = view;
  const { class_name } = store.input;
  const save = editor?.file && {
    href: `data:application/toml;charset=utf-8,${encodeURIComponent(editor.file)}`,
    download: `${class_name}-nodes.toml`,
  };
  return h(
    "div.stack.numbers",
    takingDrops(store, "nodes"),
    editor && nodeList(store, editor),
    h(
      "div.row",
      {},
      save && h("a.button", save, "Save them as a node file"),
      filePicker(store, "nodes", "Load a node file", true),
      h("span.help.grow", {}, "A file that another player shares is merged with what you have."),
    ),
    loadStatus(store, "nodes"),
    problemAt(store, "nodes"),
    h("div", {}, editor && counters(store, editor), nodeFiles(store, view)),
  );
}

/** @param {Store} store @param {EditorView} editor */
function nodeList(store, editor) {
  const { entered, class_name } = store.input;
  // The open form is known by its place among those entered, since its name can be edited.
  const state = local(`node form ${class_name}`, { name: "", at: -1 });
  const placeOf = (/** @type {string} */ name) => entered.findIndex((x) => x.name.trim() === name);
  /** @param {string} name @param {number} at */
  const open = (name, at = placeOf(name)) => {
    update(state, { name, at });
    reveal(".node-form .first", "nearest");
  };
  const listed = editor.nodes.map((each) => each.name);
  const begun = entered.map((x) => x.name.trim()).filter((name) => !listed.includes(name));
  const marks = [...listed, ...new Set(begun)].map((name) => {
    const isKnown = editor.nodes.some((each) => each.name === name && each.has_numbers);
    const isBegun = !!editor.problems[placeOf(name)];
    return { name, mark: isBegun ? "begun" : isKnown ? "known" : "missing" };
  });
  const at = entered[state.at] ? state.at : placeOf(state.name);
  const start = editor.nodes.find((each) => each.name === (entered[at]?.name ?? state.name));
  const node = state.name || state.at >= 0 ? (entered[at] ?? start?.form) : null;
  const chips = marks.map(({ name, mark }) =>
    button(`${mark === "known" ? "✓ " : ""}${name || "(no name)"}`, () => open(name), {
      class: mark,
      "aria-pressed": name === node?.name.trim(),
      "aria-label": `Numbers of ${name || "a node with no name"}: ${mark}`,
    }),
  );
  const add = (/** @type {boolean} */ is_item) => {
    const trigger = is_item ? "flip" : "trigger";
    const blank = { name: "", trigger, sentences: [NEW_SENTENCE], stock: "", cell: "", is_item };
    store.edit({ entered: [...entered, { ...blank, stock_first: false, is_fixed: false }] });
    open("", entered.length);
  };
  const missing = marks.filter(({ mark }) => mark !== "known").map(({ name }) => name);
  const order = marks.map(({ name }) => name);
  const others = missing.filter((name) => name !== node?.name.trim());
  const next = others.find((x) => order.indexOf(x) > order.indexOf(node?.name ?? "")) ?? others[0];
  const close = () => update(state, { name: "", at: -1 });
  const forget = () => {
    store.edit({ entered: entered.toSpliced(at, 1) });
    close();
  };
  const isNamed = editor.names.includes(state.name);
  return h(
    "div.stack",
    {},
    h(
      "p",
      {},
      missing.length
        ? `${count(missing.length, "node")} still need${missing.length > 1 ? "" : "s"} numbers. Click one that you have, and copy them from its tooltip in the game.`
        : "Click a node to see or correct its numbers.",
    ),
    h(
      "div.row.chips",
      {},
      chips,
      button("Add an item", () => add(true), { class: "quiet" }),
      button("Add a node", () => add(false), { class: "quiet" }),
    ),
    node &&
      h(
        "div.node-form.stack",
        { key: `${state.name} ${state.at}`, role: "group", "aria-label": "The node's numbers" },
        at < 0 &&
          start?.has_formulas &&
          h(
            "p.help",
            {},
            "Its numbers are in formulas that no sentence can say. What you enter here replaces them.",
          ),
        nodeForm(store, editor, node, at, isNamed),
        h(
          "div.row",
          {},
          next !== undefined && button("Next node", () => open(next), { class: "primary" }),
          button("Close", close),
          at >= 0 && button("Forget what I entered", forget, { class: "quiet" }),
        ),
      ),
  );
}

/** @param {Store} store @param {EditorView} editor */
function counters(store, editor) {
  const { new_counters } = store.input;
  const rows = new_counters.map((counter, at) => {
    /** @type {(key: keyof EnteredCounter) => (value: string) => void} */
    const setter = (key) => (value) =>
      store.edit(
        { new_counters: new_counters.with(at, { ...counter, [key]: value }) },
        `counter ${at} ${key}`,
      );
    const gain = { class: "short", placeholder: "0" };
    return h(
      "div.node-form.row",
      {},
      h("label", {}, "Name", textbox(counter.name, setter("name"), { class: "number" })),
      h("label", {}, "A win adds", textbox(counter.on_win, setter("on_win"), gain)),
      h("label", {}, "A loss adds", textbox(counter.on_loss, setter("on_loss"), gain)),
      h("label", {}, "Back to 0", select(RESETS, counter.reset, setter("reset"))),
      button("Remove", () => store.edit({ new_counters: new_counters.toSpliced(at, 1) }), {
        class: "quiet",
      }),
      editor.counter_problems[at] &&
        h("p.help", {}, `Not counted yet: ${editor.counter_problems[at]}`),
    );
  });
  const key = `counter ${1 + Math.max(0, ...new_counters.map((x) => +x.key.split(" ")[1] || 0))}`;
  const blank = { name: "", reset: "never", on_win: "", on_loss: "", key };
  return folded(
    "Counters",
    h(
      "p.help",
      {},
      "A number that your class keeps, such as charges. Sentences can raise and count it.",
    ),
    h("div.stack", {}, rows),
    h(
      "div.row",
      {},
      button("Add a counter", () => store.edit({ new_counters: [...new_counters, blank] })),
    ),
  );
}

/** @param {Store} store @param {QupView} view */
function nodeFiles(store, { unnumbered }) {
  const { node_files, class_name } = store.input;
  const files = node_files.map((file, at) => {
    const type = (/** @type {string} */ text) =>
      store.edit({ node_files: node_files.with(at, { ...file, text }) }, `node file ${at}`);
    const remove = () => store.edit({ node_files: node_files.toSpliced(at, 1) });
    const props = { rows: 12, wrap: "off", class: "code", "aria-label": file.name };
    return h(
      "div.stack",
      {},
      h(
        "div.row",
        {},
        h("strong.grow", {}, file.name),
        button("Remove", remove, { class: "quiet" }),
      ),
      textbox(file.text, type, props, "textarea"),
    );
  });
  const address = `/api/qup-templates/${class_name}`;
  const fillIn = async () =>
    store.load("nodes", [new File([await (await fetch(address)).blob()], `${class_name}.toml`)]);
  const hasTemplate = unnumbered.length > 0 && class_name !== "conjurer";
  return folded(
    "Node files and formulas",
    h("p.help", {}, "For a node that no sentence can say, a node file takes formulas."),
    hasTemplate &&
      h(
        "div.row",
        {},
        !node_files.some((file) => file.name === `${class_name}.toml`) &&
          button("Fill in the template here", fillIn),
        h("a.button", { href: address, download: `${class_name}.toml` }, "Download the template"),
      ),
    h("div.stack", {}, files),
  );
}
