// Shows a finished job's report, and lets its pictures feed the form.
import { $, field, fill, make } from "./dom.js";

const DOWNLOADS = { "report.html": "Report", "result.json": "JSON" };

export async function showResult(job, { files, knobs }, script, rescore) {
  const report = await (await fetch(`/jobs/${job}/files/report.html`)).text();
  const body = new DOMParser().parseFromString(report, "text/html").body, result = $("result");
  const focused = document.activeElement.id;
  body.querySelector("script").remove();
  result.after($("knobs"));
  result.replaceChildren(...body.children);
  enliven(result);
  $("hint").hidden = false;
  $("downloads").replaceChildren("Download:", ...files.map((name) => make("a",
    { className: "button", href: `/jobs/${job}/files/${name}`, download: name }, DOWNLOADS[name] ?? name)));

  for (const listing of result.querySelectorAll("pre")) {
    const copy = make("button", { type: "button" }, "Copy");
    copy.onclick = async () => {
      await navigator.clipboard.writeText(listing.textContent.split("\n\n")[0]);
      copy.textContent = "Copied";
    };
    listing.after(copy);
  }
  for (const figure of result.querySelectorAll("[data-source]")) {
    const onclick = () => { fill(...JSON.parse(figure.dataset.source)); rescore(); };
    figure.querySelector(".player").prepend(make("button", { type: "button", onclick }, "Use this"));
  }
  if (script.picks) allowPicks(result, script.picks);
  showKnobs(result, knobs, script.drops, rescore);
  if (focused) $(focused)?.focus({ preventScroll: true });
}

function allowPicks(result, name) {
  const picked = () => field(name).value.split(/[,;]/).map((part) => part.trim()).filter(Boolean);
  const marks = result.querySelectorAll("[data-pick]");
  const show = () => marks.forEach((mark) => mark.classList.toggle("picked", picked().includes(mark.dataset.pick)));
  for (const mark of marks) {
    const own = mark.dataset.pick;
    mark.onclick = () => fill(name, (picked().includes(own) ? picked().filter((x) => x !== own) : [...picked(), own]).join(", "));
    mark.onkeydown = (event) => event.key === "Enter" && mark.onclick();
  }
  field(name).oninput = show;
  show();
}

function showKnobs(result, knobs, drops, rescore) {
  const apply = () => {
    for (const name of new Set(knobs.map((knob) => knob.field))) {
      const own = knobs.filter((knob) => knob.field === name);
      fill(name, own.map((knob) => `${knob.name}=${knob.values.map((x) => x ?? "off")}`).join("; "));
    }
    rescore();
  };
  const boxOf = (knob) => make("label", {}, `${knob.name} (${knob.field})`, make("div", { className: "row" },
    ...knob.values.map((value, at) => {
      const id = `knob-${knob.field}-${knobs.indexOf(knob)}-${at}`;
      const input = make("input", { id, type: "number", min: 0, max: knob.most[at], value: value ?? "", placeholder: "off" });
      input.onchange = () => { knob.values[at] = input.value || null; apply(); };
      return input;
    })));
  $("knobs").hidden = !knobs.length;
  $("knobs").replaceChildren(make("h2", {}, "Change it yourself"), make("div", { className: "fields" }, ...knobs.map(boxOf)));
  result.querySelector("[data-drop]")?.closest("section").after($("knobs"));

  const cellAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-drop]");
  for (const handle of result.querySelectorAll("[data-drag]")) {
    handle.onpointerdown = (event) => {
      event.preventDefault();
      handle.setPointerCapture(event.pointerId);
      handle.classList.add("held");
    };
    handle.onpointermove = (event) => {
      if (!handle.classList.contains("held")) return;
      result.querySelector(".aimed")?.classList.remove("aimed");
      result.querySelector(`[data-drop="${cellAt(event)?.dataset.drop}"]`)?.classList.add("aimed");
    };
    handle.onpointerup = (event) => {
      handle.classList.remove("held");
      const places = knobs.filter((knob) => knob.field === drops), cell = cellAt(event)?.dataset.drop;
      const mover = places.find((knob) => knob.name === handle.dataset.drag);
      if (cell === handle.dataset.drop) return;
      for (const other of places) if (`${other.values[0]}` === cell) other.values = mover.values;
      mover.values = [cell ?? null];
      apply();
    };
  }
}
