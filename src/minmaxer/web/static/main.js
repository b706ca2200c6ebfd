// Opens the page that the address names, under the heading that all of them share.

import { h, redraw, show } from "./dom.js";
import { openHome } from "./home.js";
import { openRun } from "./run.js";
import { openScreen } from "./screen.js";
import { ask, askToQuit, connection, problemOf } from "./server.js";

const [first, second] = location.pathname.split("/").slice(1).map(decodeURIComponent);
/** @type {Site} */
const { games, warning } = await ask("site");
const game = second ? undefined : games.find((each) => each.name === first);

/** @param {string} title @param {string} told */
function message(title, told, isBusy = false) {
  return () =>
    h("main", { "aria-busy": isBusy }, h("div.hero", {}, h("h1", {}, title), h("p", {}, told)));
}

/** @param {() => import("./dom.js").Part} page */
function showUnderHeading(page) {
  const links = games.map(({ name, title }) =>
    h(
      "a",
      { href: `/${encodeURIComponent(name)}`, "aria-current": name === game?.name ? "page" : null },
      title,
    ),
  );
  const lost = "minmaxer is not running. Start it again, and this page goes on where it was.";
  const ended = "minmaxer has quit, and your work is kept. You can close this tab.";
  show(() => [
    h(
      "header",
      {},
      h(
        "nav",
        { "aria-label": "Games" },
        h("a.brand", { href: "/" }, "minmaxer"),
        links,
        h("button.quit", { onclick: quit, disabled: connection.isLost }, "Quit"),
      ),
      h(
        "div.warnings",
        { role: "alert" },
        warning && h("p.problem", {}, warning),
        connection.isLost && h("p.problem.lost", {}, connection.hasQuit ? ended : lost),
      ),
    ),
    page(),
  ]);
}

async function quit() {
  if (!confirm("Quit minmaxer? Your work is kept, and any search goes on at the next start."))
    return;
  await askToQuit();
}

async function open() {
  if (!first) return openHome(games);
  if (first === "runs" && second) return openRun(second, games);
  return game ? openScreen(game, games) : message("No such page", "Choose a game above.");
}

addEventListener("resize", redraw);
if (game) document.title = `${game.title} · minmaxer`;
showUnderHeading(message(game?.title ?? "minmaxer", "Opening…", true));
showUnderHeading(
  await open().catch((error) => message("This cannot be opened", problemOf(error).message)),
);
