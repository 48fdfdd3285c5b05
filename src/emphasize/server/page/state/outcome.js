// What a download would hold: the edit that the page asks for, and what the file makes of it.

import { lookOf } from "./look.js";
import { phrasesOf, removals, spansOf, wordStates } from "./marks.js";
import { memo } from "./memo.js";
import { touched } from "./reading.js";

const [rememberedEdit, rememberedRow, rememberedOutcome] = [memo(), memo(), memo()];

/** {look, passages}, as the server takes it, and the same as `json`. */
export function editOf(state) {
  const { review, settings } = state;
  return rememberedEdit(review.reading, [review.choices, settings], () => {
    const edit = { look: lookOf(state), passages: review.reading.passages.map((_, index) => passageEdit(review, index)) };
    return { ...edit, json: JSON.stringify(edit) };
  });
}

function passageEdit(review, index) {
  const words = wordStates(review, index);
  return rememberedRow(words, [], () => ({ add: spansOf(words), remove: removals(review, index) }));
}

/**
 * A passage's words as the file will have them. A marked word that the style can't be put on is
 * `isLeftOut`, and `shown` is the existing emphasis that stays, if only because it can't be removed.
 */
export function outcomeOf(state, index) {
  const { review } = state;
  const words = wordStates(review, index);
  const look = JSON.stringify(lookOf(state));
  return rememberedOutcome(words, [review.check, look], () => {
    const { check } = review;
    const [answer, asked] = [check?.passages[index], check?.edit.passages[index]];
    const isSameLook = look === JSON.stringify(check?.edit.look);
    const closed = touched(words, (answer ?? review.reading.passages[index]).closed);
    const tried = touched(words, isSameLook ? asked.add.map(({ start, end }) => [start, end]) : []);
    const placed = touched(words, answer?.placed ?? []);
    const removed = touched(words, answer?.removed ?? []);
    const isStuck = (emphasis, at) => !removed[at] && asked?.remove.some(({ key }) => key === emphasis.key);
    const states = words.map((word, at) => ({
      ...word,
      isClosed: closed[at] && !word.existing.length,
      isLeftOut: word.isMarked && tried[at] && !placed[at],
      shown: word.existing.filter((each) => word.kept.includes(each) || isStuck(each, at)),
    }));
    return {
      words: states,
      phrases: phrasesOf(states, (word) => word.isMarked && !word.isLeftOut),
      leftOut: phrasesOf(states, (word) => word.isLeftOut),
    };
  });
}

export const notesOf = ({ reading, check }) => [...reading.notes, ...(check?.notes ?? [])];

/** Whether this style could be put on words that were closed when the suggestions were made. */
export function hasOpenedText({ reading, check }) {
  return reading.passages.some(({ words, closed }, index) => {
    const now = check?.passages[index].closed ?? closed;
    if (String(now) === String(closed)) return false;
    const [was, is] = [touched(words, closed), touched(words, now)];
    const titles = touched(words, reading.passages[index].titles);
    return words.some((word, at) => was[at] && !is[at] && !titles[at] && !word.existing.length);
  });
}

export const isDeck = ({ review, settings }) => settings.deckSuffixes.some((suffix) => review.file?.name.toLowerCase().endsWith(suffix));

export const hasPictures = (state) => isDeck(state) && state.settings.hasLibreOffice && !state.review.pictureProblem;

/** The slide's picture for the current choices, or else its latest one; `key` names the former. */
export function pictureOf(state, index) {
  const { look, passages } = editOf(state);
  const key = JSON.stringify([passages[index], passages[index].add.length && look]);
  const known = state.review.pictures[index] ?? [];
  const current = known.find((picture) => picture.key === key);
  return { key, url: (current ?? known[0])?.url, isCurrent: Boolean(current) };
}
