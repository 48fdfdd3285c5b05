// What there is to say about the current passage and the file, and what can be done about it.

import { STYLE_NAMES, lookOf, styleOf, writtenColor } from "../state/look.js";
import { hasOpenedText, notesOf, outcomeOf } from "../state/outcome.js";
import { capitalized, plural } from "../wording.js";
import { FAINTEST_TRUE_COLOR, contrast, readable } from "./colors.js";
import { $, element, onPress, setText, whenChanged } from "./dom.js";
import { currentSurface } from "./words.js";

const WARNINGS = ["may_overflow", "low_contrast", "emphasis_kept"];
const LEAST_GOOD_CONTRAST = 3; // for large text
const MOST_FILE_NOTES = 8;

export function connectNotes(store) {
  onPress("take-back", () => store.setTakenBack(!store.state.review.choices.isTakenBack));
  onPress("suggest-again", () => store.suggestForThisStyle());
  const [offer, list] = [whenChanged(), whenChanged()];
  return (state) => {
    const { reading, check, choices } = state.review;
    drawEarlierRun(state.review);
    offer([reading, check, choices.suggestedFor], () => {
      $("more-text").hidden = !reading || choices.suggestedFor === styleOf(state) || !hasOpenedText(state.review);
    });
    const notes = reading ? [...ownNotes(state), ...serversNotes(state.review)] : [];
    list([JSON.stringify(notes)], () => $("notices").replaceChildren(...notes.map(item)));
  };
}

function drawEarlierRun({ reading, choices }) {
  const count = reading?.passages.reduce((sum, { existing }) => sum + existing.filter(({ isOurs }) => isOurs).length, 0) ?? 0;
  const phrases = plural(count, "phrase");
  $("earlier").hidden = !count;
  setText($("earlier").firstChild, choices.isTakenBack ? `The earlier run is taken back, with its ${phrases}.` : `An earlier run of emphasize marked ${phrases} in this file.`);
  setText($("take-back"), choices.isTakenBack ? "Put it back" : "Take it back");
}

function* ownNotes(state) {
  const { current } = state.review;
  const { style } = lookOf(state);
  const { phrases, leftOut } = outcomeOf(state, current);
  if (leftOut.length) {
    const quoted = leftOut.map(({ text }) => `“${text}”`).join(", ");
    yield { text: `${quoted} can't take ${STYLE_NAMES[style]} here, and will be left as before. Another style may show.`, isWarning: true };
  }
  if (styleOf(state) === "match") yield { text: `To match the file's own emphasis, the style is ${STYLE_NAMES[style]}.` };
  const color = writtenColor(state, current);
  if (!color || !phrases.length) return;
  const surface = currentSurface(state);
  const [ink, backdrop] = style === "color" ? [color, surface.background] : [surface.ink, color];
  const ratio = contrast(ink, backdrop);
  if (readable(ink, backdrop) === ink) return;
  const isWarning = ratio < LEAST_GOOD_CONTRAST;
  const aid = style === "highlight" ? "a stronger ink" : ratio < FAINTEST_TRUE_COLOR ? "a backing" : "a stronger shade";
  const verdict = `a contrast of ${(Math.floor(ratio * 10) / 10).toFixed(1)}:1${isWarning ? ", which is hard to read" : ""}`;
  yield { swatch: color, text: `The file gets #${color}: ${verdict}. Only the clickable words have ${aid}.`, isWarning };
}

function serversNotes(review) {
  const notes = notesOf(review);
  const isWarning = ({ code }) => WARNINGS.includes(code);
  const here = notes.filter(({ passage }) => passage === review.current);
  const elsewhere = notes.filter(({ passage }) => passage === null);
  const rest = elsewhere.splice(MOST_FILE_NOTES).length;
  return [
    ...here.map((note) => ({ text: `${capitalized(note.reason)}.`, isWarning: isWarning(note) })),
    ...elsewhere.map((note) => ({ text: `${capitalized(note.place)}: ${note.reason}.`, isWarning: isWarning(note) })),
    ...(rest ? [{ text: `And ${plural(rest, "more note")} on parts that have no text to review.` }] : []),
  ];
}

function item({ text, isWarning, swatch }) {
  const node = element("li", isWarning ? "note warning" : "note");
  if (swatch) node.appendChild(element("span", "swatch")).style.background = `#${swatch}`;
  node.append(text);
  return node;
}
