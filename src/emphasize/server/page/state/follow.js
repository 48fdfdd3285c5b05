// Keeping clicks on their words while typed text is edited.
//
// A click on text that survives the edit just moves with it. One whose text was replaced or deleted
// becomes a stray, which settles on a like word among like neighbours in this or a later edit.

const TOKEN = /[\p{L}\p{N}\p{M}]+(?:['’-][\p{L}\p{N}\p{M}]+)*|\n|\S/gu;
const NEIGHBOURS = 5; // on each side
const MOST_STRAYS = 300;
const LEAST_LIKENESS = 0.6;

/** The edit's `start`, and the `caret` after it, tell apart places that the texts alone can't. */
export function follow(choices, before, after, { start = Infinity, caret = 0 } = {}) {
  if (before === after || !(choices.marks[0]?.length || choices.strays.length)) return choices;
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (tail < Math.min(shorter, after.length - caret) && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  while (head < Math.min(start, shorter - tail) && before[head] === after[head]) head++;
  const [oldEnd, newEnd] = [before.length - tail, after.length - tail];

  const marks = [];
  const lost = [];
  for (const mark of choices.marks[0] ?? []) {
    const from = mark.from < head ? mark.from : Math.max(mark.from, oldEnd) + newEnd - oldEnd;
    const to = mark.to > oldEnd ? mark.to + newEnd - oldEnd : Math.min(mark.to, head);
    if (from < to) marks.push({ ...mark, from, to });
    else lost.push(mark);
  }
  const strays = [...asStrays(lost, before), ...choices.strays];
  const tokens = strays.length ? tokensOf(after) : [];
  const places = new Set(tokens.keys());
  for (const index of places) {
    const { from, to } = tokens[index];
    if (to < head || newEnd < from || marks.some((mark) => mark.from < to && from < mark.to)) places.delete(index);
  }
  const unsettled = new Set(strays);
  for (const { stray, index } of candidates(strays, tokens, places)) {
    if (!unsettled.has(stray) || !places.delete(index)) continue;
    unsettled.delete(stray);
    marks.push({ from: tokens[index].from, to: tokens[index].to, on: stray.on, word: stray.word });
  }
  return { ...choices, marks: { 0: marks }, strays: [...unsettled].slice(0, MOST_STRAYS) };
}

function tokensOf(text) {
  return Array.from(text.matchAll(TOKEN), ({ 0: token, index }) => ({ text: token.toLowerCase(), from: index, to: index + token.length }));
}

/** The tokens on one side, nearest first. The text's ends count as line ends. */
function neighbours(tokens, index, direction) {
  return Array.from({ length: NEIGHBOURS }, (_, step) => tokens[index + direction * (step + 1)]?.text ?? "\n");
}

function asStrays(marks, text) {
  const tokens = marks.length ? tokensOf(text) : [];
  return marks.flatMap(({ from, to, on, word }) => {
    const [token] = tokens.filter((each) => each.from < to && from < each.to).sort((a, b) => b.text.length - a.text.length);
    if (!token) return [];
    const index = tokens.indexOf(token);
    return { on, word, latest: token.text, from, left: neighbours(tokens, index, -1), right: neighbours(tokens, index, 1) };
  });
}

/** Each place where a stray could settle, the likeliest first. */
function candidates(strays, tokens, places) {
  const found = [];
  for (const index of places) {
    const { text, from } = tokens[index];
    const [left, right] = [neighbours(tokens, index, -1), neighbours(tokens, index, 1)];
    for (const stray of strays) {
      const spellings = [stray.latest, stray.word.toLowerCase()];
      const isSame = spellings.includes(text);
      if (!isSame && left[0] !== stray.left[0] && right[0] !== stray.right[0]) continue;
      const like = isSame ? 1 : Math.max(...spellings.map((spelling) => likeness(spelling, text)));
      const context = agreement(stray.left, left) + agreement(stray.right, right);
      if (like < LEAST_LIKENESS || context < (isSame ? 0.5 : 1)) continue;
      found.push({ stray, index, score: 2 * like + context, distance: Math.abs(from - stray.from) });
    }
  }
  return found.sort((a, b) => b.score - a.score || a.distance - b.distance);
}

/** Near neighbours count most, and one that has shifted counts half. So does a line end beside it. */
function agreement(old, now) {
  const weight = (text, step) => (text === "\n" ? (step || now[0] !== text ? 0 : 0.5) : text === now[step] ? 1 : now.includes(text) / 2);
  return old.reduce((sum, text, step) => sum + weight(text, step) / (step + 1), 0);
}

/** The share of letters that two words have in common, in any order, as a typo has them. */
function likeness(first, second) {
  const letters = [...second];
  const shared = [...first].filter((letter) => letters.includes(letter) && letters.splice(letters.indexOf(letter), 1));
  return (2 * shared.length) / (first.length + second.length);
}
