// A maze's walls and ends, with any paths on top.

import { h } from "../dom.js";
import { squaresWith } from "../painting.js";

const WALL = 0xff746156; // as a pixel's four bytes, read backwards

/** The squares that each canvas shows. @type {WeakMap<HTMLCanvasElement, string[]>} */
const shown = new WeakMap();

/** A pixel for each square is quick at any size. @param {HTMLCanvasElement} canvas @param {string[]} squares */
function drawWalls(canvas, squares) {
  if (shown.get(canvas) === squares) return;
  shown.set(canvas, squares);
  const image = new ImageData(squares[0].length, squares.length);
  const pixels = new Uint32Array(image.data.buffer);
  squares.forEach((row, y) => {
    for (let x = row.indexOf("#"); x >= 0; x = row.indexOf("#", x + 1))
      pixels[y * image.width + x] = WALL;
  });
  Object.assign(canvas, { width: image.width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * @param {MazeInput} maze @param {import("../dom.js").Child[]} paths
 * @param {number} tallest In hundredths of the window's height. @param {import("../dom.js").Child} over
 */
export function mazePicture({ squares, shape }, paths, tallest, zoom = 1, over = null) {
  const [width, height] = [squares[0].length, squares.length];
  const ratio = width / height / (shape === "drawing" ? 2 : 1);
  const marks = (/** @type {string} */ sign) =>
    squaresWith(squares, sign)
      .map(([x, y]) => `M${x} ${y}h0`)
      .join("");
  const size = `aspect-ratio:${ratio};width:calc(${zoom} * min(100%, ${tallest * ratio}vh))`;
  return h(
    "div.canvas.maze",
    { style: size },
    h("canvas", { after: (element) => drawWalls(element, squares) }),
    h(
      "svg",
      {
        viewBox: `-.5 -.5 ${width} ${height}`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": "The maze",
      },
      // A micromouse's route counts four characters to a room, where the squares have two.
      h("g", { transform: shape === "rooms" ? "scale(.5 1)" : null }, paths),
      h("path.start", { d: marks("S") }),
      h("path.goal", { d: marks("E") }),
    ),
    over,
  );
}
