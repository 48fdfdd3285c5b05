// The list of slides or sections, and moving among them.

import { hasPictures, notesOf, outcomeOf, pictureOf } from "../state/outcome.js";
import { capitalized, plural } from "../wording.js";
import { $, element, onPress, setAttribute, setAvailable, setText, whenChanged } from "./dom.js";

const list = $("outline");
const buttonAt = (index) => list.children[index]?.firstChild;
const titleOf = ({ text }) => text.trim().split("\n")[0].slice(0, 80);

export function connectOutline(store) {
  const turn = (by) => store.show(store.state.review.current + by);
  onPress("previous", () => turn(-1));
  onPress("next", () => turn(1));
  $("skip").addEventListener("change", ({ target }) => store.setSkipped(target.checked));
  list.addEventListener("click", ({ target }) => target.closest("button") && store.show(Number(target.closest("button").dataset.index)));
  list.addEventListener("keydown", (event) => {
    const { current } = store.state.review;
    const moves = { ArrowUp: current - 1, ArrowLeft: current - 1, ArrowDown: current + 1, ArrowRight: current + 1 };
    const index = { ...moves, Home: 0, End: list.children.length - 1 }[event.key];
    if (index === undefined || event.altKey) return;
    event.preventDefault();
    store.show(index);
  });
  document.addEventListener("keydown", (event) => {
    const by = { PageUp: -1, PageDown: 1 }[event.key];
    if (!by || !store.state.review.file || event.ctrlKey || event.target === $("amount")) return;
    event.preventDefault();
    turn(by);
  });

  const observe = watchingThumbnails(store);
  const [rebuild, update, move] = [whenChanged(), whenChanged(), whenChanged()];
  return (state) => {
    const { file, reading, choices, check, pictures, current } = state.review;
    if (!file || !reading) return;
    rebuild([reading], () => {
      list.replaceChildren(...reading.passages.map(entry));
      observe(list.querySelectorAll(".thumbnail"));
    });
    update([reading, choices, check, pictures, hasPictures(state)], () => drawEntries(state));
    move([reading, current], () => drawCurrent(current));
    drawPager(state.review);
  };
}

/** Only slides whose thumbnails can be seen are drawn, so a long deck costs no more than a short one. */
function watchingThumbnails(store) {
  const inView = new Set();
  const observer = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) inView[isIntersecting ? "add" : "delete"](Number(target.parentElement.dataset.index));
    store.setInView([...inView].sort((a, b) => a - b));
  }, { root: list, rootMargin: "300px" });
  return (thumbnails) => {
    observer.disconnect();
    inView.clear();
    for (const thumbnail of thumbnails) observer.observe(thumbnail);
  };
}

function entry(passage, index) {
  const button = element("button");
  button.dataset.index = index;
  button.tabIndex = -1;
  const number = element("span", "number", passage.location.slide ?? index + 1);
  button.append(element("span", "thumbnail"), number, element("span", "name", titleOf(passage)), element("span", "flag"), element("span", "count"));
  const item = element("li");
  item.append(button);
  return item;
}

function drawEntries(state) {
  const { review } = state;
  const noted = new Set(notesOf(review).map(({ passage }) => passage));
  const isPictured = hasPictures(state);
  list.classList.toggle("pictured", isPictured);
  review.reading.passages.forEach((passage, index) => {
    const button = buttonAt(index);
    const [thumbnail, , , flag, count] = button.children;
    const { phrases, leftOut } = outcomeOf(state, index);
    const isSkipped = review.choices.skipped.includes(index);
    const hasNote = noted.has(index) || leftOut.length > 0;
    const summary = [isSkipped ? "skipped" : plural(phrases.length, "phrase"), hasNote && "has a note"].filter(Boolean).join(", ");
    setAttribute(button, "aria-label", `${passage.place}: ${titleOf(passage)} (${summary})`);
    button.classList.toggle("skipped", isSkipped);
    setText(flag, hasNote ? "!" : "");
    setText(count, isSkipped ? "skipped" : String(phrases.length || ""));
    const url = isPictured && pictureOf(state, index).url;
    if (url) setAttribute(thumbnail.firstChild ?? thumbnail.appendChild(Object.assign(element("img"), { alt: "" })), "src", url);
  });
}

function drawCurrent(current) {
  const previous = list.querySelector("[aria-current]");
  const button = buttonAt(current);
  previous?.removeAttribute("aria-current");
  previous?.setAttribute("tabindex", -1);
  button.setAttribute("aria-current", true);
  button.tabIndex = 0;
  if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
  // Only the list scrolls; scrollIntoView would move the page too, and Next with it.
  const [box, within] = [button.getBoundingClientRect(), list.getBoundingClientRect()];
  const beyond = (low, high) => Math.min(0, box[low] - within[low] - 8) || Math.max(0, box[high] - within[high] + 8);
  list.scrollBy(beyond("left", "right"), beyond("top", "bottom"));
}

function drawPager({ reading, current, choices }) {
  const { place, location } = reading.passages[current];
  const count = reading.passages.length;
  const isNumbered = reading.passages.every((passage, index) => passage.location.slide === index + 1);
  setText($("place"), capitalized(isNumbered ? `${place} of ${count}` : `${place} (${current + 1} of ${count})`));
  setText($("skip-name"), location.slide ? "Skip this slide" : "Skip this part");
  $("skip").checked = choices.skipped.includes(current);
  setAvailable($("previous"), current > 0);
  setAvailable($("next"), current < count - 1);
}
