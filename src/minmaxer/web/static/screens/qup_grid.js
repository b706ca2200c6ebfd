// Moving nodes between Q-UP's grid and the tray: by dragging, or by two clicks or keys.

import { button, checkbox, problemAt } from "../controls.js";
import { classes, h, local, update } from "../dom.js";
import { withEntry } from "../values.js";
import { byCell, hexGrid, legend, toneOf } from "./hex_grid.js";

/** @import { Store } from "./qup.js" */

/** Those that the player has. @param {QupInput} input @param {GridView} grid */
export function unlocked(input, grid) {
  return grid.nodes.filter((node) => !node.is_item && !input.locked.includes(node.name));
}

/** @param {Store} store @param {GridView} grid */
export function gridEditor(store, grid) {
  const state = local("nodes", { picked: "", refusal: "", isWhole: false });
  const { layout } = store.input;
  const nodes = unlocked(store.input, grid);
  const held = byCell(nodes, layout);
  const picked = nodes.find((node) => node.name === state.picked);

  /** Onto a cell, or with null, into the tray. @param {string} name @param {number | null} cell */
  const move = (name, cell) => {
    const other = cell === null ? undefined : held.get(cell);
    if (!nodes.some((node) => node.name === name && node.cell === null)) return;
    if (other && other.cell !== null) {
      return update(state, {
        picked: "",
        refusal: `${other.name} is fixed there, so ${name} stays where it was.`,
      });
    }
    const traded = other ? withEntry(layout, other.name, layout[name] ?? null) : layout;
    // A locked node that remembers this cell must not come back onto it.
    const freed = Object.fromEntries(Object.entries(traded).filter(([, at]) => at !== cell));
    store.edit({ layout: withEntry(freed, name, cell) });
    update(state, { picked: "", refusal: "" });
  };
  const pick = (/** @type {NodeView | undefined} */ node) =>
    update(state, { picked: node && node !== picked ? node.name : "", refusal: "" });
  const dragging = (/** @type {NodeView | undefined} */ node) => ({
    draggable: node?.cell === null ? "true" : null,
    ondragstart: (/** @type {DragEvent} */ event) =>
      event.dataTransfer?.setData("text/x-node", node?.name ?? ""),
  });
  const taking = (/** @type {number | null} */ cell) => ({
    ondragover: (/** @type {DragEvent} */ event) => event.preventDefault(),
    ondrop: (/** @type {DragEvent} */ event) =>
      move(event.dataTransfer?.getData("text/x-node") ?? "", cell),
  });

  const hexes = hexGrid(grid.cells, held, {
    isWhole: state.isWhole,
    marks: (cell) => classes({ picked: picked && held.get(cell) === picked }),
    buttons: (cell) => ({
      ...dragging(held.get(cell)),
      ...taking(cell),
      tabindex: cell === 0 ? 0 : -1,
      onclick: () =>
        picked?.cell === null && held.get(cell) !== picked
          ? move(picked.name, cell)
          : pick(held.get(cell)),
    }),
  });
  const waiting = nodes.filter((node) => node.cell === null && layout[node.name] === undefined);
  const tray = waiting.map((node) =>
    button(node.name, () => pick(node), {
      ...dragging(node),
      class: `node ${toneOf(node)}`,
      "aria-pressed": node === picked,
      title: node.told,
    }),
  );
  const isPlaced = picked?.cell === null && layout[picked.name] !== undefined;
  return h(
    "div.stack",
    {},
    h(
      "div.tray.row",
      { ...taking(null), role: "group", "aria-label": "The tray" },
      h(
        "span.help",
        {},
        tray.length ? "Tray" : "The tray is empty. Drop a node here to take it off.",
      ),
      tray,
    ),
    h(
      "div.picked.row",
      { "aria-live": "polite" },
      state.refusal
        ? h("p.problem", {}, state.refusal)
        : h(
            "p.grow",
            { class: classes({ help: !picked }) },
            picked && h("strong", {}, `${picked.name}. `),
            picked?.told ?? "Drag a node, or click it and then a cell.",
          ),
      picked && isPlaced && button("Put it in the tray", () => move(picked.name, null)),
    ),
    hexes,
    problemAt(store, "place", "build"),
    h(
      "div.row.apart",
      {},
      legend(),
      checkbox("Show the whole grid", state.isWhole, (isWhole) => update(state, { isWhole })),
    ),
  );
}
