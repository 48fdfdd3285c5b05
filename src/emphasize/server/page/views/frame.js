// Around the review: opening and exporting, the status line, problems, and forgetting.

import { removals } from "../state/marks.js";
import { outcomeOf } from "../state/outcome.js";
import { copy, download, saveLabels } from "../tasks/exports.js";
import { forgetEverything } from "../tasks/keeping.js";
import { openDropped, openPicked } from "../tasks/opening.js";
import { plural } from "../wording.js";
import { $, onPress, setAvailable, setText } from "./dom.js";

export function connectFrame(store) {
  onPress("open", () => $("file").click());
  onPress("close", () => store.closeFile());
  onPress("cancel", () => store.abandonOpening());
  onPress("download", () => download(store));
  onPress("copy", () => copy(store));
  onPress("labels", () => saveLabels(store));
  onPress("dismiss", () => store.dismissProblem());
  onPress("forget", () => $("forgetting").showModal());
  $("forgetting").addEventListener("submit", ({ submitter }) => {
    $("forgetting").close();
    if (submitter.value === "this") store.forgetChoices();
    if (submitter.value === "all") forgetEverything(store);
  });
  $("file").addEventListener("change", ({ target }) => {
    if (target.files[0]) openPicked(store, target.files[0]);
    target.value = "";
  });
  acceptDrops(store);
  return draw;
}

function acceptDrops(store) {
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
    openDropped(store, event.dataTransfer);
  });
}

function draw(state) {
  const { review, settings, problem, status } = state;
  const { file, reading, text } = review;
  document.body.dataset.mode = !file ? "text" : reading ? "file" : "opening";
  document.title = file ? `${file.name} – emphasize` : "emphasize";
  $("file").accept = settings.suffixes.join(",");
  setText($("file-name"), file?.name ?? "");
  setText($("opening-name"), file ? `Reading ${file.name}…` : "");
  setText($("forget-this"), file ? "Forget this file's" : "Forget this text's");
  for (const id of ["download", "copy", "labels"]) setAvailable($(id), Boolean(file || text.trim()));
  setText($("status"), [summary(state), status].filter(Boolean).join(" · "));
  setText($("error"), problem?.message ?? "");
  $("dismiss").hidden = !problem;
}

function summary(state) {
  const { review } = state;
  if (!review.reading) return review.file ? `Reading ${review.file.name}…` : "";
  if (!review.file && !review.text.trim()) return "";
  const total = (count) => review.reading.passages.reduce((sum, _, index) => sum + count(index), 0);
  const leftOut = total((index) => outcomeOf(state, index).leftOut.length);
  const removed = total((index) => removals(review, index).length);
  return [
    `${plural(total((index) => outcomeOf(state, index).phrases.length), "phrase")} emphasised`,
    leftOut && `${leftOut} more can't take this style`,
    removed && `${removed} to remove`,
    review.choices.skipped.length && `${review.choices.skipped.length} skipped`,
  ].filter(Boolean).join(", ");
}
