// What is under review: the passages, the model's suggestions, and the user's clicks over them.

export class Review {
  passages = [];
  notices = [];
  stop = 3;
  #clicks = new Map(); // "passage:word" -> marked; these outlive any move of the slider
  #history = [];

  load({ passages, notices }) {
    this.notices = notices;
    this.passages = passages.map((passage) => {
      // The server counts code points, where a JavaScript string counts UTF-16 units.
      const characters = Array.from(passage.text);
      const slice = (start, end) => characters.slice(start, end).join("");
      const words = passage.words.map((word) => {
        const text = slice(word.start, word.end);
        const isFree = /[\p{L}\p{N}]/u.test(text) && !word.locked && !word.existing;
        return { ...word, text, isFree };
      });
      return { ...passage, slice, words };
    });
  }

  /** Load typed text, and keep the clicks on the words before and after the edit. */
  loadEdited(answer) {
    const texts = () => this.passages[0]?.words.map((word) => word.text) ?? [];
    const before = texts();
    this.load(answer);
    const after = texts();
    const shorter = Math.min(before.length, after.length);
    let head = 0;
    let tail = 0;
    while (head < shorter && before[head] === after[head]) head++;
    while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    const kept = new Map();
    for (const [key, marked] of this.#clicks) {
      const index = Number(key.split(":")[1]);
      if (index < head) kept.set(key, marked);
      else if (index >= before.length - tail) kept.set(`0:${index + after.length - before.length}`, marked);
    }
    this.#clicks = kept;
    this.#history = [];
  }

  /** For each word of a passage, whether it gets new emphasis. */
  marks(passageIndex) {
    const { words, stops } = this.passages[passageIndex];
    const spans = stops[this.stop];
    let next = 0;
    const suggested = words.map((word) => {
      while (spans[next]?.end <= word.start) next++;
      return spans[next]?.start <= word.start;
    });
    const isKept = (index) => this.#clicks.get(`${passageIndex}:${index}`) ?? suggested[index];
    return words.map((word, index) => {
      if (word.isFree) return isKept(index);
      // Punctuation inside a suggestion, as in "TCP/IP", stays while the words beside it do.
      return suggested[index] && [index - 1, index + 1].every((i) => !suggested[i] || isKept(i));
    });
  }

  spans(passageIndex, { withExisting = false } = {}) {
    const { words, slice } = this.passages[passageIndex];
    const marks = this.marks(passageIndex);
    const spans = [];
    words.forEach(({ start, end, existing }, index) => {
      if (!marks[index] && !(withExisting && existing)) return;
      const last = spans.at(-1);
      if (last && /^[ \u00a0]*$/.test(slice(last.end, start))) last.end = end;
      else spans.push({ start, end });
    });
    return spans;
  }

  toggle(passageIndex, wordIndex) {
    const key = `${passageIndex}:${wordIndex}`;
    this.#history.push({ key, passageIndex, previous: this.#clicks.get(key) });
    this.#clicks.set(key, !this.marks(passageIndex)[wordIndex]);
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** Take back the last click, and return its passage. */
  undo() {
    const { key, passageIndex, previous } = this.#history.pop();
    if (previous === undefined) this.#clicks.delete(key);
    else this.#clicks.set(key, previous);
    return passageIndex;
  }
}
