// Requests to the server.

import { redraw } from "./dom.js";

/** The server would not do what was asked. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

export const connection = { isLost: false, hasQuit: false };

/**
 * A GET, or with a body, a POST. It fails only with a `Refusal`.
 * @param {string} path @param {Record<string, unknown>} [query] @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, query = {}, body = undefined) {
  const search = new URLSearchParams(Object.entries(query).map(([name, x]) => [name, `${x}`]));
  const sent = body instanceof Blob || body === undefined ? body : JSON.stringify(body);
  // A small request is finished even if the tab is closed.
  const keepalive = typeof sent === "string" && sent.length < 15000;
  let response, text;
  try {
    const method = sent === undefined ? "GET" : "POST";
    response = await fetch(`/api/${path}?${search}`, { method, body: sent, keepalive });
    text = await response.text();
  } catch {
    noteConnection(true);
    throw new Refusal({ field: "", message: "minmaxer is not running. Start it again." });
  }
  noteConnection(false);
  const isJson = response.headers.get("content-type")?.includes("json");
  const answer = isJson ? JSON.parse(text) : { message: text };
  if (response.ok) return answer;
  throw new Refusal({ field: answer.field ?? "", message: `${answer.message ?? answer.detail}` });
}

/** Has the server end, and waits until it has. */
export async function askToQuit() {
  connection.hasQuit = true;
  await ask("quit", {}, {}).catch(problemOf);
  while (!connection.isLost) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    await ask("site").catch(problemOf);
  }
}

/** @param {unknown} error @returns {Problem} */
export function problemOf(error) {
  if (error instanceof Refusal) return error.problem;
  throw error;
}

/**
 * Runs `work` now, or if it is still running, once more afterwards. So requests never overtake
 * each other, and the last one always has the last state.
 * @param {() => Promise<void>} work
 */
export function inTurn(work) {
  /** @type {Promise<void> | null} */
  let running = null;
  let isWanted = false;
  return () => {
    isWanted = true;
    running ??= (async () => {
      try {
        await null;
        while (isWanted) {
          isWanted = false;
          await work();
        }
      } finally {
        running = null;
      }
    })();
    return running;
  };
}

/** @param {boolean} isLost */
function noteConnection(isLost) {
  if (connection.isLost === isLost) return;
  connection.isLost = isLost;
  if (!isLost) connection.hasQuit = false;
  redraw();
}
