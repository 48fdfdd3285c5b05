// Amount, taste, style, colour, and undo.

import { STYLE_NAMES, pickedColor, styleOf, styleOption, writtenColor } from "../state/look.js";
import { EXAMPLE } from "../state/store.js";
import { $, onPress, setAttribute, setAvailable, setText } from "./dom.js";

const AMOUNTS = ["None", "Very little", "Less", "Usual", "More", "Much more", "Most"];

export function connectToolbar(store) {
  $("amount").addEventListener("input", ({ target }) => store.setAmount(Number(target.value)));
  $("tastes").addEventListener("change", ({ target }) => store.setTaste(target.value));
  $("styles").addEventListener("change", ({ target }) => store.setStyle(target.value));
  for (const type of ["input", "change"]) $("color").addEventListener(type, ({ target }) => store.pickColor(target.value.slice(1).toUpperCase()));
  onPress("usual-color", () => store.pickColor(null));
  onPress("undo", () => store.undo());
  onPress("redo", () => store.redo());
  document.addEventListener("keydown", (event) => undoByKey(store, event));
  return draw;
}

function undoByKey(store, event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  const isRedo = key === "y" || event.shiftKey;
  const { text, past } = store.state.review;
  const undoesExample = !isRedo && text === EXAMPLE && past.at(-1)?.replacesText;
  if (event.target === $("text") && !undoesExample) return;
  event.preventDefault(); // or the browser also undoes the typing, wherever the focus is
  if (isRedo) store.redo();
  else store.undo();
}

function draw(state) {
  const { choices, past, future, current } = state.review;
  $("amount").value = choices.amount;
  setAttribute($("amount"), "aria-valuetext", AMOUNTS[choices.amount]);
  setText($("amount-name"), AMOUNTS[choices.amount]);
  for (const input of $("tastes").elements) input.checked = input.value === (choices.taste ?? state.review.reading?.taste ?? state.settings.taste);
  for (const input of $("styles").elements) {
    const { refusal, look } = styleOption(state, input.value);
    const matched = input.value === "match" && look && `What the file's own emphasis mostly has: ${STYLE_NAMES[look.style]}`;
    input.checked = input.value === styleOf(state);
    input.disabled = Boolean(refusal);
    setAttribute(input.parentElement, "title", refusal || matched || null);
  }
  const color = writtenColor(state, current);
  const { takesAnyColor } = styleOption(state, styleOf(state));
  $("colors").classList.toggle("absent", !color);
  if (color && $("color").value !== `#${color.toLowerCase()}`) $("color").value = `#${color}`;
  $("color").disabled = !takesAnyColor;
  $("color").title = takesAnyColor ? `#${color}` : `#${color}, which the file decides`;
  setAvailable($("usual-color"), pickedColor(state));
  setAvailable($("undo"), past.length);
  setAvailable($("redo"), future.length);
}
