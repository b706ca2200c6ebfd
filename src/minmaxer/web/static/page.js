// The form: it starts jobs, follows them, and survives a reload.
import { openCanvas } from "./canvas.js";
import { $, clearComplaints, complain, field, fill, make } from "./dom.js";
import { showResult } from "./result.js";

const form = document.querySelector("form"), script = JSON.parse(form.dataset.script);
const inputs = [...form.querySelectorAll("[name]")], madeUp = $("made-up").querySelector("input");
const valueOf = (input) => (input.type === "checkbox" ? (input.checked ? "on" : "") : input.value);
const values = () => Object.fromEntries(inputs.map((input) => [input.name, valueOf(input)]));
let job = "", source = null;

function remember() {
  try {
    sessionStorage.setItem(script.game, JSON.stringify({ values: values(), example: madeUp.checked, job }));
  } catch { /* A very large file is not kept, but the job's id in the address still is. */ }
}

function restore(saved) {
  for (const input of inputs) {
    input[input.type === "checkbox" ? "checked" : "value"] = saved.values[input.name] ?? "";
  }
  madeUp.checked = saved.example;
  $("made-up").hidden = !saved.example;
}

async function post(address, body, headers = {}) {
  const response = await fetch(address, { method: "POST", body, headers })
    .catch(() => { throw new Error("minmaxer is not running. Start it again."); });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

async function start(command) {
  clearComplaints();
  const wish = JSON.stringify({ command, values: values(), example: madeUp.checked });
  try {
    if (source) await post(`/jobs/${job}/stop`, "");
    follow(await post(`/${script.game}/jobs`, wish, { "Content-Type": "application/json" }), command);
  } catch (error) {
    complain("", error.message);
  }
}

function follow(id, command) {
  job = id;
  history.replaceState(null, "", `#${id}`);
  remember();
  source?.close();
  const own = (source = new EventSource(`/jobs/${id}/events`));
  const finish = () => {
    own.close();
    source = null;
    $("live").hidden = true;
    $("result").hidden = $("downloads").hidden = false;
    $("result").ariaBusy = null;
  };
  $("result").ariaBusy = true;
  own.onerror = () => { finish(); complain("", "That search is gone. Was minmaxer closed?"); };
  own.onmessage = async ({ data }) => {
    const state = JSON.parse(data);
    if (state.done) {
      finish();
      if (state.error) return complain(state.error.field, state.error.message);
      return showResult(id, state, script, () => start("score"));
    }
    if (command === "score" && !state.status.startsWith("Compiling") && state.share == null) return;
    if ($("live").hidden) $("stage").scrollIntoView({ block: "nearest" });
    $("live").hidden = false;
    $("result").hidden = $("downloads").hidden = $("hint").hidden = true;
    $("status").textContent = state.status;
    const bar = $("live").querySelector("progress");
    state.share == null ? bar.removeAttribute("value") : (bar.value = state.share);
    $("picture").innerHTML = state.picture ?? ""; // drawn by the game, which escapes names
    $("curve").innerHTML = state.curve ?? "";
  };
}

async function load(name, file) {
  clearComplaints();
  try {
    fill(name, await post(`/text?game=${script.game}`, file));
  } catch (error) {
    complain(name, error.message);
  }
}

async function suggest(input) {
  const text = input.value, cut = Math.max(text.lastIndexOf(","), text.lastIndexOf(";")) + 1;
  const query = new URLSearchParams({ field: input.name, typed: text.slice(cut), example: madeUp.checked });
  const names = await (await fetch(`/${script.game}/names?${query}`)).json();
  const before = text.slice(0, cut) + text.slice(cut).match(/^\s*/)[0];
  if (input.value === text) input.list.replaceChildren(...names.map((name) => make("option", { value: before + name })));
}

function tryExample() {
  restore({ values: script.example, example: true });
  start("optimize");
}

form.onsubmit = (event) => { event.preventDefault(); start("optimize"); };
form.oninput = remember;
$("score").onclick = () => start("score");
$("example").onclick = tryExample;
$("stop").onclick = () => post(`/jobs/${job}/stop`, "");
for (const chooser of form.querySelectorAll("[data-into]")) {
  const name = chooser.dataset.into;
  chooser.onchange = async () => { await load(name, chooser.files[0]); chooser.value = ""; };
  field(name).ondragover = (event) => event.preventDefault();
  field(name).ondrop = (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    load(name, event.dataTransfer.files[0]);
  };
}
for (const button of form.querySelectorAll("[data-draw]")) {
  button.onclick = () => openCanvas(button.dataset.draw, script.canvases[button.dataset.draw]);
}
for (const input of form.querySelectorAll("[list]")) input.onfocus = input.oninput = () => suggest(input);

const saved = JSON.parse(sessionStorage.getItem(script.game));
if (saved) restore(saved);
if (location.hash === "#example") tryExample();
else if (location.hash || saved?.job) follow(location.hash.slice(1) || saved.job);
