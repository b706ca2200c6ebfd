// Draws into a field that holds a grid of characters, by pointer or by the arrow keys and space.
import { $, complain, field, fill, make } from "./dom.js";

const MOST_SQUARES = 6000;

export function openCanvas(name, { blank, brushes, single, fixed }) {
  const lines = (field(name).value.trim() ? field(name).value : blank).trimEnd().split("\n");
  const width = Math.max(...lines.map((line) => line.length)), floor = brushes[0][0];
  if (width * lines.length > MOST_SQUARES) return complain(name, "this is too large to draw on.");
  const signs = lines.flatMap((line) => [...line.padEnd(width, floor)]);
  let brush = brushes[1][0];

  const squares = signs.map((_, at) => make("button", { type: "button", tabIndex: at ? -1 : 0 }));
  const show = (at) => {
    const [, what, colour] = brushes.find(([sign]) => sign === signs[at]) ?? brushes[1];
    squares[at].textContent = signs[at] === floor ? "" : signs[at];
    squares[at].style.background = fixed.includes(signs[at]) ? "#d6479b" : colour;
    squares[at].ariaLabel = `row ${Math.floor(at / width)}, column ${at % width}: ${what}`;
  };
  const paint = (at) => {
    if (at < 0 || signs[at] === brush || fixed.includes(signs[at])) return;
    const old = single.includes(brush) ? signs.indexOf(brush) : -1;
    if (old >= 0) { signs[old] = floor; show(old); }
    signs[at] = brush;
    show(at);
    fill(name, lines.map((_, row) => signs.slice(row * width, (row + 1) * width).join("")).join("\n"));
  };
  signs.forEach((_, at) => show(at));

  const grid = make("div", { className: "squares", role: "group", ariaLabel: "Squares" }, ...squares);
  grid.style.gridTemplateColumns = `repeat(${width}, minmax(0, 22px))`;
  grid.onclick = (event) => paint(squares.indexOf(event.target));
  grid.onpointerdown = grid.onpointermove = (event) => {
    if (event.buttons) paint(squares.indexOf(document.elementFromPoint(event.clientX, event.clientY)));
  };
  grid.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    const next = squares[squares.indexOf(event.target) + step];
    if (!next) return;
    event.preventDefault();
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  };

  const choose = (sign) => {
    brush = sign;
    tools.forEach((tool, at) => (tool.ariaPressed = brushes[at][0] === sign));
  };
  const tools = brushes.map(([sign, what]) =>
    make("button", { type: "button", onclick: () => choose(sign) }, `${sign} ${what}`.trim()));
  const clear = () => { fill(name, ""); openCanvas(name, { blank, brushes, single, fixed }); };
  $("canvas").replaceChildren(
    make("h2", {}, field(name).labels[0].textContent),
    make("div", { className: "row" }, ...tools,
      make("button", { type: "button", onclick: clear }, "Clear"),
      make("button", { type: "button", onclick: () => ($("canvas").hidden = true) }, "Close")),
    grid);
  choose(brush);
  $("canvas").hidden = false;
  tools[1].focus();
}
