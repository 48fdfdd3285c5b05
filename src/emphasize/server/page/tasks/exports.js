// Download, copy and labels. Each waits until the page has caught up, and claims only what it did.

import { lookOf, writtenColor } from "../state/look.js";
import { spansOf, wordStates } from "../state/marks.js";
import { editOf, outcomeOf } from "../state/outcome.js";
import { isRead, readingKey } from "../state/reading.js";
import { plural } from "../wording.js";
import { richText } from "./rich-text.js";
import { Unreachable, fetchEdited, fetchMarkdown, fetchSettings } from "./server.js";

const KEEP_URL_MS = 60_000;

export function download(store) {
  return exporting(store, "Nothing was saved.", async (caughtUp) => {
    const state = await caughtUp;
    const { file } = state.review;
    const { name, content, dropped } = await (file ? fetchEdited(file, editOf(state)) : markdownOf(state));
    save(name, content);
    return { done: `Saved ${name}`, dropped };
  });
}

export function copy(store) {
  return exporting(store, "Nothing was copied.", async (caughtUp) => {
    const markdown = caughtUp.then(markdownOf);
    const html = caughtUp.then((state) => richText(wordStates(state.review, 0), lookOf(state).style, writtenColor(state, 0)));
    const [made, written] = await Promise.allSettled([markdown, writeClipboard(markdown.then(({ content }) => content), html)]);
    if (made.reason) throw made.reason;
    if (written.reason) throw new Error("The browser refused the clipboard; allow it for this page, or use Download.");
    return { done: "Copied, as rich text and as Markdown", dropped: made.value.dropped };
  });
}

/** Only what was looked at: the rest holds the model's choices, not a person's. */
export function saveLabels(store) {
  return exporting(store, "Nothing was saved.", async (caughtUp) => {
    const state = await caughtUp;
    const { seen, choices, reading } = state.review;
    const lines = reading.passages.flatMap(({ text, kind }, index) => {
      if (!seen.includes(index) || choices.skipped.includes(index)) return [];
      const spans = spansOf(outcomeOf(state, index).words, (word) => word.isMarked || word.kept.length);
      return `${JSON.stringify({ text, kind, spans })}\n`;
    });
    save("labels.jsonl", lines.join(""));
    return { done: `Saved labels.jsonl, with the ${plural(lines.length, "passage")} that you looked at` };
  });
}

async function exporting(store, failure, action) {
  store.tell("Working…");
  try {
    const { done, dropped } = await action(whenCaughtUp(store));
    store.tell(dropped ? `${done}, without ${plural(dropped, "phrase")} that can't take this style` : done);
  } catch (error) {
    if (error instanceof Unreachable) store.loseServer(`${failure} ${error.message}`);
    else store.complain(`${failure} ${error.message}`, "export");
  }
}

/** The state, once its reading is that of the current text or file. */
async function whenCaughtUp(store) {
  const { id } = store.state.review;
  if (store.state.isOffline) store.regainServer(await fetchSettings());
  let unsubscribe;
  return new Promise((resolve, reject) => {
    unsubscribe = store.subscribe((state) => {
      if (state.review.id !== id) reject(new Error(state.problem?.message ?? "Another file was opened first."));
      else if (isRead(state.review)) resolve(state);
      else if (state.isOffline) reject(new Unreachable());
      else if (state.review.refusal?.key === readingKey(state.review)) reject(new Error(state.review.refusal.message));
    });
  }).finally(() => unsubscribe());
}

async function markdownOf(state) {
  const { markdown, dropped } = await fetchMarkdown(state.review.text, lookOf(state), spansOf(wordStates(state.review, 0)));
  return { name: "text.md", content: markdown, dropped };
}

/** It takes promises, since a browser allows the write only straight after the click. */
async function writeClipboard(plain, html) {
  const blob = async (content, type) => new Blob([await content], { type });
  const parts = { "text/plain": blob(plain, "text/plain"), "text/html": blob(html, "text/html") };
  await Promise.all([Promise.all(Object.values(parts)), navigator.clipboard.write([new ClipboardItem(parts)])]);
}

function save(name, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
