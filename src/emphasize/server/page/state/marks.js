// Which words are emphasised: the model's suggestions, with the user's choices over them.

import { follow } from "./follow.js";
import { memo } from "./memo.js";
import { touched } from "./reading.js";

const [remembered, rememberedChoices] = [memo(), memo()];

export const tasteOf = ({ choices, reading }) => choices.taste ?? reading.taste;

/** The text whose words are on screen, which can be a few keys behind the typed text. */
export const shownText = ({ file, text, reading }) => (file ? text : reading.passages[0].text);

export function choicesOnScreen(review) {
  const { choices, text, reading } = review;
  return rememberedChoices(reading, [choices, text], () => follow(choices, text, shownText(review)));
}

/** The passage's existing emphasis that is to be removed. */
export function removals({ choices, reading }, index) {
  if (choices.skipped.includes(index)) return [];
  const isUnwanted = ({ key, isOurs }) => (isOurs && choices.isTakenBack) || choices.cleared[index]?.includes(key);
  return reading.passages[index].existing.filter(isUnwanted);
}

/** The passage's words, each with `isMarked` and with the existing emphasis that it has `kept`. */
export function wordStates(review, index) {
  const choices = choicesOnScreen(review);
  const passage = review.reading.passages[index];
  const isSkipped = choices.skipped.includes(index);
  const suggestions = ((choices.isTakenBack && passage.afterTakingBack) || passage.suggestions)[tasteOf(review)][choices.amount];
  const inputs = [suggestions, choices.marks[index], choices.cleared[index], choices.isTakenBack, isSkipped];
  return remembered(passage, inputs, () => {
    const removed = removals(review, index);
    const words = passage.words.map((word) => ({ ...word, kept: word.existing.filter((each) => !removed.includes(each)) }));
    const marked = isSkipped ? [] : markedWords(words, touched(words, suggestions), choices.marks[index] ?? []);
    return words.map((word, at) => Object.assign(word, { isMarked: Boolean(marked[at]) }));
  });
}

function markedWords(words, suggested, clicks) {
  const byUnit = new Int8Array(words.at(-1)?.to ?? 0);
  for (const { from, to, on } of clicks) byUnit.fill(on ? 1 : -1, from, to);
  const clicked = words.map(({ from, to }) => byUnit.subarray(from, to).find(Boolean) ?? 0);
  const wanted = words.map((word, index) => !word.kept.length && (clicked[index] ? clicked[index] > 0 : suggested[index]));

  /** The nearest word on one side, if nothing but this phrase's punctuation comes between. */
  function wordBeside(index, direction, isBetween) {
    let at = index;
    do {
      if (!words[at + direction] || !isBetween(words[Math.max(at, at + direction)].gap, at + direction)) return null;
      at += direction;
    } while (words[at].isPunctuation);
    return at;
  }

  // Punctuation has no say of its own. It stays while the words of its phrase do, and it joins two
  // marked words that it is written between, as in "TCP/IP".
  const isInPhrase = (gap, at) => !gap.includes("\n") && (suggested[at] || clicked[at]);
  return words.map((word, index) => {
    if (!word.isPunctuation) return wanted[index];
    const sides = [-1, 1].map((direction) => wordBeside(index, direction, wanted[index] ? isInPhrase : (gap) => !gap));
    const beside = sides.filter((at) => at !== null);
    return !word.kept.length && beside.length >= (wanted[index] ? 1 : 2) && beside.every((at) => wanted[at]);
  });
}

/** Runs of the words that pass the test, each within a line, as {start, end, text}. */
export function phrasesOf(words, test = (word) => word.isMarked) {
  const phrases = [];
  words.forEach((word, index) => {
    if (!test(word)) return;
    const last = phrases.at(-1);
    const continues = last && last.end === words[index - 1].end && !word.gap.includes("\n");
    if (continues) Object.assign(last, { end: word.end, text: last.text + word.gap + word.text });
    else phrases.push({ start: word.start, end: word.end, text: word.text });
  });
  return phrases;
}

export const spansOf = (words, test) => phrasesOf(words, test).map(({ start, end }) => ({ start, end }));
