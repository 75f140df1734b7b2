// Hands the reader's file to the page's Python and shows the report. Nothing is sent or stored.
import { element } from "../practice/js/dom.js";
import { ask } from "../practice/js/python.js";
import { Choices } from "./choices.js";

const HEAD_BYTES = 1_000_000; // enough to find the columns
const SECONDS = 300;
const TOO_SLOW = "Stopped after five minutes. Try fewer rows or fewer predictions.";
const UNREADABLE = "The file could not be read. If it has changed or moved, choose it again.";
const BOOK = new URL("../..", import.meta.url).href;

const root = document.querySelector(".scorer");
const part = (name) => root.querySelector(`.scorer-${name}`);
const source = part("source").elements;
const choices = new Choices(part("choices"));
const status = root.querySelector("[role=status]");
const progress = root.querySelector("progress");

let table = null; // { file, isOnDisk }
let page = ""; // the report, as a file to save
let running = null;

function say(state, words) {
  status.dataset.state = state;
  status.textContent = words;
  progress.hidden = true;
  part("stop").hidden = state !== "busy";
}

function clearReport() {
  running?.abort();
  part("report").replaceChildren();
  part("save-report").hidden = part("save-data").hidden = true;
  say("", "");
}

/** Runs one job at a time: a new one replaces the last. */
async function run(job) {
  clearReport();
  const { signal } = (running = new AbortController());
  say("busy", "Reading the table…");
  try {
    await job(signal);
  } catch (error) {
    if (!signal.aborted) say("error", error.message);
  } finally {
    if (running?.signal === signal) running = null;
  }
}

function asBase64(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob.slice()); // without its type, which could hold a comma
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(UNREADABLE));
  });
}

async function python(call, blob, request, words, signal) {
  const content = await asBase64(blob);
  const answer = await ask(`scoring.${call}`, () => ({ content, ...request }), {
    signal,
    seconds: SECONDS,
    whenLate: TOO_SLOW,
    onRunning: () => say("busy", words),
    onProgress({ loaded, total }) {
      if (progress.hidden) say("busy", "Loading Python. This is needed only once.");
      progress.hidden = false;
      if (loaded < total) progress.value = loaded / total;
      else progress.removeAttribute("value");
    },
  });
  if (answer.error) throw new Error(answer.error);
  return answer;
}

async function open(file, signal, { isOnDisk = false, chosen } = {}) {
  part("choices").hidden = true;
  if (file.size > LIMIT.bytes) throw new Error(LIMIT.message);
  const request = { is_whole: file.size <= HEAD_BYTES };
  const found = await python("columns", file.slice(0, HEAD_BYTES), request, "Reading the table…", signal);
  table = { file, isOnDisk };
  choices.offer(found.columns, chosen ?? found.guess);
  part("file").textContent = file.name;
  part("choices").hidden = false;
  if (chosen) await score(signal);
  else say("ready", "Check what each column is, then press Score.");
}

async function score(signal) {
  const request = { name: table.file.name, choices: { ...choices.values(), book: BOOK } };
  const answer = await python("score", table.file, request, "Scoring…", signal);
  page = withoutDeadLinks(answer.page);
  // regmetrics has escaped all of the reader's text in it.
  const main = new DOMParser().parseFromString(page, "text/html").querySelector("main");
  part("report").replaceChildren(...main.children);
  part("save-report").hidden = false;
  part("save-data").hidden = table.isOnDisk;
  say("done", "The report is ready.");
  part("state").scrollIntoView();
}

// A finding may point into a chapter that this course leaves out.
function withoutDeadLinks(html) {
  const pages = JSON.parse(root.querySelector("script[type='application/json']").textContent);
  const report = new DOMParser().parseFromString(html, "text/html");
  const dead = [...report.querySelectorAll(".rm-findings a")].filter(
    (link) => !pages.some((name) => link.href.startsWith(`${BOOK}chapters/${name}.html`)),
  );
  for (const link of dead) link.replaceWith(`“${link.textContent}” in the full book`);
  return dead.length ? `<!doctype html>${report.documentElement.outerHTML}` : html;
}

async function trySample(signal) {
  const response = await fetch(new URL(SAMPLE.file, import.meta.url), { signal }).catch(() => null);
  if (!response?.ok) throw new Error("The sample could not be loaded. Check your connection.");
  await open(new File([await response.blob()], SAMPLE.name), signal, { chosen: SAMPLE.choices });
}

function save(file) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const openFile = (file) => file && run((signal) => open(file, signal, { isOnDisk: true }));
const openText = (text) => run((signal) => open(new File([text], "pasted.csv"), signal));

source.choose.onclick = () => source.file.click();
source.file.onchange = () => {
  openFile(source.file.files[0]);
  source.file.value = ""; // so that the same file, once mended, can be chosen again
};
source.sample.onclick = () => run(trySample);
source.read.onclick = () => openText(source.pasted.value);
source.pasted.oninput = () => (source.read.hidden = !source.pasted.value);
source.pasted.onpaste = (event) => {
  const text = event.clipboardData.getData("text");
  if (text.length < 100_000) return void setTimeout(source.read.onclick);
  event.preventDefault(); // a text box would take many seconds to lay it out
  source.pasted.value = "";
  source.pasted.oninput();
  openText(text);
};
// Anywhere on the page, since a file dropped beside the box would otherwise replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (name === "drop") openFile(event.dataTransfer.files[0]);
  });
}
choices.form.addEventListener("input", clearReport);
choices.form.onsubmit = (event) => {
  event.preventDefault();
  run(score);
};
part("stop").onclick = () => {
  clearReport();
  say("ready", "Stopped.");
};
part("save-report").onclick = () => {
  const name = `${table.file.name.replace(/\.\w+$/, "")}-report.html`;
  save(new File([page], name, { type: "text/html" }));
};
part("save-data").onclick = () => save(table.file);

source.pasted.oninput();
source.choose.disabled = source.sample.disabled = false;
part("waiting").remove();
