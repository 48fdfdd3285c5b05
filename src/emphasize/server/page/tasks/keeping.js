// Keeping the review in the browser as it changes, and restoring it when the page loads.

import { TYPED } from "../state/store.js";
import { eraseAll, eraseFile, load, loadFile, onChangeInOtherTab, save, saveFile } from "./storage.js";

const REVIEW = "review:";
const KEPT = ["choices", "text", "setAside", "current", "seen"];
const NOT_KEPT = "This browser refuses to keep your work, so a reload would lose it; download before you leave.";

export const savedReview = (id) => load(REVIEW + id);

export async function forgetEverything(store) {
  store.forgetEverything();
  await eraseAll();
}

export async function keepInBrowser(store) {
  store.restorePreferences(load("preferences"));
  store.restore(TYPED, savedReview(TYPED) ?? {});
  // A tab goes back to its own file, and a new tab to the latest of any.
  const { id } = load("open", "sessionStorage") ?? load("open") ?? { id: TYPED };
  const file = id !== TYPED && (await loadFile(id).catch(() => null));
  if (file) store.openFile(id, file, savedReview(id));

  let written = store.state;
  let isRestoring = false;
  let hasComplained = false;
  store.subscribe((state) => {
    if (state.fallback) return; // nothing is kept of a file until it has been read
    const before = written;
    written = state;
    if (isRestoring) return;
    write(state, before).catch(() => {
      if (hasComplained) return;
      hasComplained = true;
      store.complain(NOT_KEPT, "storage");
    });
  });
  onChangeInOtherTab((name) => {
    const saved = name.startsWith(REVIEW) && load(name);
    isRestoring = true;
    if (saved) store.restore(name.slice(REVIEW.length), saved);
    isRestoring = false;
  });
}

async function write({ review, preferences }, before) {
  if (preferences !== before.preferences) save("preferences", preferences);
  if (KEPT.some((key) => review[key] !== before.review[key])) {
    save(REVIEW + review.id, Object.fromEntries(KEPT.map((key) => [key, review[key]])));
  }
  if (review.reading !== before.review.reading && (review.file || review.text)) save("open", { id: review.id }, "sessionStorage");
  if (review.file === before.review.file) return;
  for (const area of ["sessionStorage", "localStorage"]) save("open", { id: review.id }, area);
  await Promise.all([before.review.file && eraseFile(before.review.id), review.file && saveFile(review.id, review.file)]);
}
