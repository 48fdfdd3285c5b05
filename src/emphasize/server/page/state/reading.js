// The server's reading of a text or file, made ready for the page.
//
// The server counts code points (`start`, `end`), and JavaScript UTF-16 units (`from`, `to`).

export function prepared({ passages, notes, taste, styles = null, skipped = [] }, key) {
  return { key, notes, taste, styles, skipped, passages: passages.map(preparedPassage) };
}

function preparedPassage(passage) {
  const units = [0];
  for (const character of passage.text) units.push(units.at(-1) + character.length);
  const existing = passage.existing.map((each) => ({ ...each, key: `${each.start}-${each.end}-${each.style}` }));
  const words = passage.words.map(([start, end], index) => {
    const [from, to] = [units[start], units[end]];
    const text = passage.text.slice(from, to);
    return {
      start,
      end,
      from,
      to,
      text,
      gap: passage.text.slice(index && units[passage.words[index - 1][1]], from), // before it
      isPunctuation: !/[\p{L}\p{N}]/u.test(text),
      existing: existing.filter((each) => each.start < end && start < each.end),
    };
  });
  return { ...passage, existing, words };
}

/** For each word, whether any of the [start, end] spans overlaps it. */
export function touched(words, spans) {
  const covered = new Uint8Array(words.at(-1)?.end ?? 0);
  for (const [start, end] of spans) covered.fill(1, start, end);
  return words.map(({ start, end }) => covered.subarray(start, end).includes(1));
}

/** What a review's reading should be of. */
export const readingKey = ({ file, id, text, choices }) => (file ? `${id} ${choices.suggestedFor}` : text);

export const isRead = (review) => review.reading?.key === readingKey(review);
