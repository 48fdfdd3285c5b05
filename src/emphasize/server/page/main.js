// The review page: its state, and what each control does.

import { Review } from "./review.js";
import { attachmentName, form, post, save } from "./server.js";
import { drawMarks, drawOutline, drawOutlineState, drawPassage, element, followArrows } from "./view.js";

const AMOUNTS = ["None", "Very little", "Less", "Usual", "More", "Much more", "Most"];
const EXAMPLE = "Why backups fail\nMost teams never test a restore\nA copy on the same disk is not a backup\nRansomware now encrypts network drives first";
const TYPING_PAUSE_MS = 150;

const $ = (id) => document.getElementById(id);
const settings = await (await fetch("/review/settings")).json();
let review = new Review();
let file = null;
let current = 0;
let seen = new Set();
let look = { style: settings.style, color: settings.color && `#${settings.color}` };
let latestRequest = 0;

const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const allSpans = () => review.passages.map((_, index) => review.spans(index));

/** Coloured text always names its colour, or a deck's theme would choose one that isn't on screen. */
function completed({ style, color }, name = file?.name ?? "") {
  const usual = /\.(srt|vtt|ass|ssa)$/i.test(name) ? "#ffff00" : "#c00000";
  return { style, color: style === "color" ? (color ?? usual) : color };
}

function drawControls() {
  const color = completed(look).color ?? "#ffff00";
  const isLight = parseInt(color.slice(3, 5), 16) > 130;
  document.body.dataset.mode = file ? "file" : "text";
  document.documentElement.style.setProperty("--chosen", color);
  document.documentElement.style.setProperty("--on-chosen", isLight ? "#000" : "#fff");
  $("styles").querySelector(`[value=${look.style}]`).checked = true;
  $("slide").dataset.style = look.style;
  $("slide").classList.toggle("heat-map", $("heat").checked);
  $("color").hidden = !["color", "highlight"].includes(look.style);
  $("color").value = color;
  $("amount-name").textContent = AMOUNTS[$("amount").value];
  $("amount").setAttribute("aria-valuetext", AMOUNTS[$("amount").value]);
  $("file-name").textContent = file?.name ?? "";
  $("undo").disabled = !review.canUndo;
  for (const id of ["download", "copy", "labels"]) $(id).disabled = !review.passages[current]?.words.length && !file;
}

function drawChoices() {
  review.stop = Number($("amount").value);
  const counts = allSpans().map((spans) => spans.length);
  if (review.passages.length) drawMarks($("slide"), review.marks(current));
  drawOutlineState($("outline"), current, counts);
  drawControls();
  const total = counts.reduce((sum, count) => sum + count, 0);
  $("status").textContent = $("download").disabled ? "" : `${plural(total, "phrase")} emphasised`;
}

function show(index) {
  current = Math.max(0, Math.min(index, review.passages.length - 1));
  seen.add(current);
  const passage = review.passages[current];
  const key = (each) => each?.location.slide ?? JSON.stringify(each?.location);
  const keys = new Set(review.passages.map(key));
  const notices = review.notices.filter((notice) => key(notice) === key(passage) || (!current && !keys.has(key(notice))));
  drawPassage($("slide"), passage);
  $("notices").replaceChildren(...notices.map(({ place, reason }) => element("li", "", `Note on ${place}: ${reason}.`)));
  $("place").textContent = passage ? `${passage.place} (${current + 1} of ${review.passages.length})` : "";
  $("previous").disabled = current === 0;
  $("next").disabled = current >= review.passages.length - 1;
  drawChoices();
  $("outline").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Run an action that calls the server, and show its busy and error states. */
async function attempt(busyMessage, action) {
  $("error").hidden = true;
  if (busyMessage) {
    $("status").textContent = busyMessage;
    $("slide").setAttribute("aria-busy", true);
  }
  try {
    await action();
  } catch (error) {
    drawChoices();
    Object.assign($("error"), { hidden: false, textContent: error.message }).scrollIntoView({ block: "nearest" });
  } finally {
    if (busyMessage) $("slide").removeAttribute("aria-busy");
  }
}

/** The answer, or null if a later request has overtaken this one. */
async function newest(path, body) {
  const request = ++latestRequest;
  const answer = await (await post(path, body)).json();
  return request === latestRequest ? answer : null;
}

function readText() {
  return attempt(null, async () => {
    const answer = file ? null : await newest("/review/text", { text: $("text").value });
    if (!answer) return;
    review.loadEdited(answer);
    show(0);
  });
}

/** A look decides which text would show it, so a file is read again whenever the look changes. */
function readFile(picked, newLook) {
  const isNew = picked !== file;
  return attempt(`Reading ${picked.name}…`, async () => {
    if (picked.size > settings.limit) throw new Error(`${picked.name} is over ${settings.limit / 1e6} MB; use emphasize apply.`);
    // A copy, since a browser refuses to send a file again once it has changed on disk.
    const copy = isNew ? new File([await picked.arrayBuffer()], picked.name) : picked;
    const answer = await newest("/review/file", form({ file: copy, ...completed(newLook, copy.name) }));
    if (!answer) return;
    if (!answer.passages.length) throw new Error(`${copy.name} has no text to emphasise; try another file.`);
    if (isNew) [review, current, seen] = [new Review(), 0, new Set()];
    [file, look] = [copy, newLook];
    review.load(answer);
    drawOutline($("outline"), review.passages);
    show(current);
  });
}

function changeLook(newLook) {
  if (file) return readFile(file, newLook);
  look = newLook;
  drawControls();
}

async function markdown() {
  const body = { text: review.passages[0].text, spans: review.spans(0), ...completed(look) };
  const answer = await (await post("/review/markdown", body)).json();
  return [answer.markdown, answer.dropped];
}

function finish(message, dropped) {
  if (dropped > 0) throw new Error(`${message}, but without ${plural(dropped, "phrase")} that would have broken the markup.`);
  $("status").textContent = message;
}

async function download() {
  if (!file) {
    const [text, dropped] = await markdown();
    save("text.md", text);
    return finish("Saved text.md", dropped);
  }
  const response = await post("/v1/apply", form({ file, spans: JSON.stringify(allSpans()), ...completed(look) }));
  save(attachmentName(response), await response.blob());
  finish(`Saved ${attachmentName(response)}`, Number(response.headers.get("X-Emphasize-Dropped")));
}

async function copy() {
  const [text, dropped] = await markdown();
  await navigator.clipboard.writeText(text);
  finish("Copied", dropped);
}

/** Only what was looked at: the rest holds the model's choices, not a person's. */
function saveLabels() {
  const lines = [...seen].sort((a, b) => a - b).map((index) => {
    const { text, kind } = review.passages[index];
    return `${JSON.stringify({ text, kind, spans: review.spans(index, { withExisting: true }) })}\n`;
  });
  save("labels.jsonl", lines.join(""));
  $("status").textContent = `Saved labels.jsonl, with the ${plural(lines.length, "passage")} that you looked at`;
}

function toggle(event) {
  if (!event.target.matches("[role=button]")) return;
  event.preventDefault();
  review.toggle(current, Number(event.target.dataset.index));
  drawChoices();
}

function undo() {
  const index = review.canUndo ? review.undo() : current;
  if (index === current) drawChoices();
  else show(index);
}

let typing;
$("text").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(readText, TYPING_PAUSE_MS);
};
$("example").onclick = () => {
  $("text").value = EXAMPLE;
  readText();
};
$("file").accept = settings.suffixes.join(",");
$("open").onclick = () => $("file").click();
$("file").onchange = ({ target }) => {
  if (target.files[0]) readFile(target.files[0], look);
  target.value = "";
};
$("close").onclick = () => {
  [file, review, seen] = [null, new Review(), new Set()];
  show(0);
  $("text").focus();
  readText();
};
$("amount").oninput = drawChoices;
$("heat").onchange = drawControls;
$("styles").onchange = ({ target }) => changeLook({ style: target.value, color: null });
$("color").onchange = ({ target }) => changeLook({ ...look, color: target.value });
$("undo").onclick = undo;
$("previous").onclick = () => show(current - 1);
$("next").onclick = () => show(current + 1);
$("outline").onclick = ({ target }) => target.closest("button") && show(Number(target.closest("button").dataset.index));
$("slide").onclick = toggle;
$("slide").addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && toggle(event));
$("download").onclick = () => attempt("Writing…", download);
$("copy").onclick = () => attempt(null, copy);
$("labels").onclick = saveLabels;
followArrows($("slide"), "[role=button]");
followArrows($("outline"), "button", (button) => button.click());

document.addEventListener("keydown", (event) => {
  const turn = { PageUp: -1, PageDown: 1 }[event.key];
  if (event.target === $("text")) return;
  if (event.key === "z" && (event.ctrlKey || event.metaKey)) undo();
  if (file && turn && event.target !== $("amount")) {
    event.preventDefault();
    const wasOnWord = $("slide").contains(event.target);
    show(current + turn);
    if (wasOnWord) $("slide").querySelector("[role=button]")?.focus();
  }
});
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  $("drop").hidden = false;
});
document.addEventListener("dragleave", () => ($("drop").hidden = true));
document.addEventListener("drop", (event) => {
  $("drop").hidden = true;
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  readFile(event.dataTransfer.files[0], look);
});

drawControls();
if ($("text").value) readText();
document.body.dataset.ready = "";
