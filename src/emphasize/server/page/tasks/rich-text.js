// Marked words as HTML, in the tags and inline styles that slide and mail programs take from a paste.

const escaped = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Programs collapse spaces whatever the style says, so indents become no-break spaces. */
const spaced = (gap) => gap.replaceAll("\t", "    ").replace(/ {2,}/g, (run) => "&nbsp;".repeat(run.length));

export function richText(words, style, color) {
  const [opening, closing] = {
    bold: ["<b>", "</b>"],
    italic: ["<i>", "</i>"],
    underline: ["<u>", "</u>"],
    color: [`<span style="color:#${color}">`, "</span>"],
    highlight: [`<span style="background-color:#${color}">`, "</span>"],
  }[style];
  const isJoined = (index) => words[index - 1]?.isMarked && words[index]?.isMarked && !words[index].gap.includes("\n");
  const parts = words.map(({ gap, text, isMarked }, index) => {
    const [before, after] = [isMarked && !isJoined(index) ? opening : "", isMarked && !isJoined(index + 1) ? closing : ""];
    return spaced(gap) + before + escaped(text) + after;
  });
  const lines = parts.join("").split("\n");
  return `<meta charset="utf-8">${lines.map((line) => `<div>${line || "<br>"}</div>`).join("")}`;
}
