// Runs Idleon Toolbox's optimizer, given as a JavaScript module, on a job from standard input.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { optimizeArrayWithSwaps } = await import(pathToFileURL(process.argv[2]));
const { board, options } = JSON.parse(readFileSync(0, "utf-8"));
let last;
const result = optimizeArrayWithSwaps(board, { ...options, onProgress: (now) => (last = now) });
console.log(
  JSON.stringify({
    layout: result.board.map(({ cog }) => (cog.name === "Blank" ? -1 : cog.originalIndex)),
    swaps: result.moves.length,
    rate: (1000 * last.iterations) / last.elapsed,
  }),
);
