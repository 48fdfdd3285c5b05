// The clickable text of the current passage, and the heat map's legend.

import { lookOf, writtenColor } from "../state/look.js";
import { tasteOf } from "../state/marks.js";
import { outcomeOf } from "../state/outcome.js";
import { isRead } from "../state/reading.js";
import { darkTheme, heatShade, isCaption, readable, surfaceOf, wordColors } from "./colors.js";
import { $, element, setAttribute, setText, whenChanged } from "./dom.js";
import { acceptGestures } from "./gestures.js";

const LEGENDS = { presenter: "How much a presenter would stress it", readers: "How many readers would mark it" };
const slide = $("slide");

export function connectWords(store) {
  acceptGestures(slide, store);
  $("heat").addEventListener("change", ({ target }) => store.setHeat(target.checked));
  darkTheme.addEventListener("change", () => draw(store.state));
  const [rebuild, update] = [whenChanged(), whenChanged()];
  let nodes = [];

  function draw(state) {
    const { review, preferences } = state;
    const passage = review.reading?.passages[review.current];
    $("heat").checked = preferences.heat;
    $("legend").hidden = !preferences.heat;
    setAttribute(slide, "aria-busy", isRead(review) ? null : true);
    rebuild([passage], () => (nodes = build(passage)));
    if (!passage) return;
    const { words } = outcomeOf(state, review.current);
    update([nodes, words, preferences.heat, darkTheme.matches], () => paint(state, passage, words, nodes));
  }
  return draw;
}

/** Fills the container with lines, and returns each word's {gap, node}. */
function build(passage) {
  const items = new Map(passage?.items.map((item) => [item.start, item]));
  const lines = document.createDocumentFragment();
  const nodes = [];
  let counts = [];
  let start = 0;
  for (const text of passage?.words.length ? passage.text.split("\n") : []) {
    const end = start + Array.from(text).length;
    const isTitle = passage.titles.some(([first, last]) => first <= start && start < last);
    const line = lines.appendChild(element("p", isTitle ? "line title" : "line"));
    const item = items.get(start);
    if (item) {
      counts = counts.slice(0, item.level + 1);
      counts[item.level] = (counts[item.level] ?? 0) + 1;
      line.dataset.marker = item.numbered ? `${counts[item.level]}.` : "•";
      line.style.setProperty("--level", item.level);
    }
    for (let word; (word = passage.words[nodes.length])?.start < end; ) {
      const [gap, node] = [element("span", "gap", word.gap.split("\n").at(-1)), element("span", "word", word.text)];
      node.dataset.index = nodes.length;
      line.append(gap, node);
      nodes.push({ gap, node });
    }
    start = end + 1;
  }
  slide.replaceChildren(lines);
  slide.scrollTop = 0;
  return nodes;
}

/** The surface that the current passage is drawn on. */
export function currentSurface(state) {
  const { reading, current } = state.review;
  const passage = reading.passages[current];
  return surfaceOf(passage, writtenColor(state, current) || passage.existing.some(({ rgb }) => rgb));
}

/** Changes words in place, so that the keyboard's focus stays where it is. */
function paint(state, passage, words, nodes) {
  const { review, preferences } = state;
  const surface = currentSurface(state);
  const newLook = { style: lookOf(state).style, rgb: writtenColor(state, review.current) };
  const priorities = preferences.heat ? passage.priorities[tasteOf(review)] : [];
  const isSkipped = review.choices.skipped.includes(review.current);
  slide.style.setProperty("--slide-ink", `#${readable(surface.ink, surface.background)}`);
  slide.style.setProperty("--slide-background", `#${surface.background}`);
  slide.classList.toggle("captions", isCaption(passage));
  slide.classList.toggle("heat-map", preferences.heat);

  const titles = new Set(slide.querySelectorAll(".title > *"));
  const appearances = words.map((word, index) => {
    const looks = word.isMarked && !word.isLeftOut ? [newLook] : word.shown;
    const colorOf = (style) => looks.filter((look) => look.style === style).map(({ rgb }) => rgb ?? state.settings.usualColors[style])[0];
    const isFaint = (word.isClosed && !titles.has(nodes[index].node)) || isSkipped;
    return { styles: looks.map(({ style }) => style).join(" "), color: colorOf("color"), highlight: colorOf("highlight"), isFaint };
  });
  const known = new Map();
  function dress(node, appearance) {
    const key = JSON.stringify(appearance);
    if (!known.has(key)) known.set(key, wordColors(surface, appearance));
    const { ink, backdrop } = known.get(key);
    setAttribute(node, "data-styles", appearance.styles || null);
    node.style.color = `#${ink}`;
    node.style.backgroundColor = backdrop === surface.background ? "" : `#${backdrop}`;
  }

  words.forEach((word, index) => {
    const { gap, node } = nodes[index];
    const isJoined = gap.previousSibling && JSON.stringify(appearances[index]) === JSON.stringify(appearances[index - 1]);
    dress(node, { ...appearances[index], priority: word.isPunctuation && preferences.heat ? 0 : priorities[index] });
    dress(gap, isJoined && !preferences.heat ? appearances[index] : {});
    describe(node, word, priorities[index], isSkipped);
  });
  const [first, tabStop] = ["[role=button]", "[role=button][tabindex='0']"].map((selector) => slide.querySelector(selector));
  if (first && !tabStop) first.tabIndex = 0;
  setAttribute(slide, "tabindex", first || !words.length ? null : 0);
  setText($("legend-name"), LEGENDS[tasteOf(review)]);
  $("legend-shades").style.background = `linear-gradient(to right, #${heatShade(surface, 0)}, #${heatShade(surface, 1)})`;
}

function describe(node, word, priority, isSkipped) {
  const isButton = !word.isPunctuation && (!word.isClosed || word.isMarked);
  const hint = word.isLeftOut ? "This word can't take this style" : word.shown.length ? "In the file already; click to remove" : null;
  node.classList.toggle("marked", word.isMarked);
  node.classList.toggle("left-out", word.isLeftOut);
  node.classList.toggle("existing", word.shown.length > 0);
  node.classList.toggle("removed", word.existing.length > word.shown.length && !word.isMarked);
  node.classList.toggle("locked", word.isClosed);
  setAttribute(node, "role", isButton ? "button" : null);
  setAttribute(node, "tabindex", isButton ? (node.getAttribute("tabindex") ?? -1) : null);
  setAttribute(node, "aria-pressed", isButton ? word.isMarked || word.shown.length > 0 : null);
  setAttribute(node, "aria-disabled", isButton && isSkipped ? true : null);
  setAttribute(node, "title", hint ?? (isButton && priority !== undefined ? `${Math.round(priority * 100)}%` : null));
}
