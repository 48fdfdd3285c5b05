// Colours as RRGGBB: the ones that will be written, drawn so that the words can still be read.

const READABLE = 4.55; // WCAG's 4.5, and a little for rounding
export const FAINTEST_TRUE_COLOR = 2; // below this, making it readable would make it another colour
const HEAT = "FF8C00";
const FULL_SHADE_PRIORITY = 0.75;
const [BLACK, WHITE] = ["000000", "FFFFFF"];
const PAPER = { ink: "1C1C28", background: WHITE };
const NIGHT = { ink: "EDEDF5", background: "20202B" };
const VIDEO = { ink: WHITE, background: "111114" };

export const darkTheme = matchMedia("(prefers-color-scheme: dark)");

const channels = (color) => [0, 2, 4].map((at) => parseInt(color.slice(at, at + 2), 16));

function luminance(color) {
  const [red, green, blue] = channels(color).map((value) => (value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrast(first, second) {
  const [darker, lighter] = [luminance(first), luminance(second)].sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

function mix(first, second, share) {
  const other = channels(second);
  const mixed = channels(first).map((value, at) => Math.round(value + (other[at] - value) * share));
  return mixed.map((value) => value.toString(16).padStart(2, "0")).join("").toUpperCase();
}

const opposite = (color) => (contrast(color, BLACK) > contrast(color, WHITE) ? BLACK : WHITE);

/** The nearest colour to `ink` that can be read on `backdrop`. Black or white always can. */
export function readable(ink, backdrop) {
  for (let share = 0; share < 1; share += 0.02) {
    const shown = mix(ink, opposite(backdrop), share);
    if (contrast(shown, backdrop) >= READABLE) return shown;
  }
  return opposite(backdrop);
}

export const isCaption = (passage) => passage.location.time !== undefined;

/** The passage's {ink, background}. Colours meant for a white page are shown on one in any theme. */
export function surfaceOf(passage, hasColors) {
  if (isCaption(passage)) return passage.palette && opposite(passage.palette.background) === WHITE ? passage.palette : VIDEO;
  return passage.palette ?? (darkTheme.matches && !hasColors ? NIGHT : PAPER);
}

export function heatShade({ background }, priority) {
  const strongest = opposite(background) === WHITE ? 0.55 : 0.8;
  return mix(background, HEAT, strongest * Math.min(1, priority / FULL_SHADE_PRIORITY));
}

/** A word's {ink, backdrop}. `priority` is given for a heat map, whose shade replaces a highlight. */
export function wordColors(surface, { color, highlight, isFaint, priority }) {
  const ink = color ?? (isFaint ? mix(surface.ink, surface.background, 0.45) : surface.ink);
  let backdrop = highlight ?? surface.background;
  if (priority !== undefined) backdrop = heatShade(surface, priority);
  else if (color && contrast(ink, backdrop) < FAINTEST_TRUE_COLOR) backdrop = opposite(ink);
  return { ink: readable(ink, backdrop), backdrop };
}
