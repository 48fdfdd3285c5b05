// What the user has decided about one file or text: plain data, which is undone and saved whole.

export const USUAL_AMOUNT = 3;

export function freshChoices() {
  return {
    amount: USUAL_AMOUNT, // a stop of the slider
    taste: null, // null follows the server's settings
    style: null,
    colors: {}, // by style, RRGGBB
    suggestedFor: null, // the style that the file was read for; a new style doesn't change the words
    marks: {}, // by passage, clicks as {from, to, on, word}, in UTF-16 units
    strays: [], // clicks whose word was deleted from the typed text, and may come back
    cleared: {}, // by passage, the keys of existing emphasis to remove
    skipped: [],
    isTakenBack: false, // whether the marks of our earlier runs are removed
  };
}

/** A click removes the emphasis that a word has, or gives it back what it had, or marks it. */
export function withToggled(choices, passage, word) {
  const cleared = choices.cleared[passage] ?? [];
  const clearing = (keys) => ({ ...choices, cleared: { ...choices.cleared, [passage]: keys } });
  const keysOf = (emphasis) => emphasis.map(({ key }) => key);
  if (word.kept.length) return clearing([...cleared, ...keysOf(word.kept)]);
  const restorable = keysOf(word.existing).filter((key) => cleared.includes(key));
  if (restorable.length && !word.isMarked) return clearing(cleared.filter((key) => !restorable.includes(key)));
  return withMarks(choices, passage, [word], !word.isMarked);
}

export function withPhrase(choices, passage, words) {
  return withMarks(choices, passage, words.filter((word) => !word.kept.length), true);
}

function withMarks(choices, passage, words, on) {
  if (!words.length) return choices;
  const [from, to] = [words[0].from, words.at(-1).to];
  const others = (choices.marks[passage] ?? []).filter((mark) => mark.to <= from || to <= mark.from);
  const marks = words.map(({ from, to, text }) => ({ from, to, on, word: text }));
  return { ...choices, marks: { ...choices.marks, [passage]: [...others, ...marks] } };
}
