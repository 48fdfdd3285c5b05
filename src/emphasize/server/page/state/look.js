// The style and colour that will be written.

export const STYLE_NAMES = { bold: "bold", italic: "italic", underline: "underline", color: "colour", highlight: "highlight" };

/** What the open file, or typed text, makes of a style: {look, colors, takesAnyColor} or {refusal}. */
export function styleOption({ review, settings }, style) {
  if (review.reading?.styles) return review.reading.styles[style];
  if (style === "match") return review.file ? { look: { style: "bold", color: null } } : { refusal: "Only a file has a style to match." };
  const usual = settings.usualColors[style];
  return { look: { style, color: usual ? settings.color : null }, colors: usual && [usual], takesAnyColor: Boolean(usual) };
}

/** The chosen style, or bold where that is refused. */
export function styleOf(state) {
  const style = state.review.choices.style ?? state.settings.style;
  return styleOption(state, style).refusal ? "bold" : style;
}

export function pickedColor(state) {
  const style = styleOf(state);
  return (styleOption(state, style).takesAnyColor && state.review.choices.colors[style]) || null;
}

/** As the server takes it. With no colour, the file gets the one that the command line would pick. */
export function lookOf(state) {
  const { style, color } = styleOption(state, styleOf(state)).look;
  return { style, color: pickedColor(state) ?? color };
}

/** The RRGGBB that a passage's marks get; undefined for a style that has no colour. */
export function writtenColor(state, index) {
  return pickedColor(state) ?? styleOption(state, styleOf(state)).colors?.[index];
}
