// Clicking, dragging and the keyboard, among the words of a passage.

const BUTTON = "[role=button]";
const indexOf = (node) => Number(node.dataset.index);

export function acceptGestures(container, store) {
  let anchor = null; // where a phrase made with Shift begins
  let drag = null;

  function showDrag() {
    const [first, last] = drag?.hasMoved ? [drag.from, drag.to].sort((a, b) => a - b) : [];
    container.querySelectorAll(".word").forEach((node, index) => node.classList.toggle("dragged", first <= index && index <= last));
  }

  container.addEventListener("pointerdown", (event) => {
    const word = event.button === 0 && wordNear(container, event);
    drag = word ? { from: indexOf(word), to: indexOf(word), hasMoved: false } : null;
  });
  window.addEventListener("pointermove", (event) => {
    const word = drag && event.buttons && wordNear(container, event);
    if (!word || indexOf(word) === drag.to) return;
    Object.assign(drag, { to: indexOf(word), hasMoved: indexOf(word) !== drag.from });
    showDrag();
  });
  for (const type of ["pointerup", "pointercancel"]) {
    window.addEventListener(type, () => {
      const ended = drag;
      drag = null;
      if (!ended?.hasMoved) return;
      showDrag();
      if (type === "pointerup") store.markPhrase(ended.from, ended.to);
    });
  }

  // A drag ends with a click on a line, not on a word, so it toggles nothing.
  container.addEventListener("click", ({ target, shiftKey }) => {
    if (!target.matches(BUTTON)) return;
    if (shiftKey && anchor?.isConnected) return store.markPhrase(indexOf(anchor), indexOf(target));
    anchor = target;
    store.toggleWord(indexOf(target));
  });

  container.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!target.matches(BUTTON) || event.ctrlKey || event.metaKey || event.altKey) return;
    const next = destination([...container.querySelectorAll(BUTTON)], target, key);
    if (!next && key !== " " && key !== "Enter") return;
    event.preventDefault();
    if (!next) return target.click();
    next.focus();
    if (event.shiftKey) store.markPhrase(indexOf(target), indexOf(next));
    else anchor = next;
  });

  // The words take one Tab stop in all.
  container.addEventListener("focusin", ({ target }) => {
    if (!target.matches(BUTTON)) return;
    container.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    target.tabIndex = 0;
  });
}

/** The word under the pointer, or the nearest on that row, as a drag often starts beside one. */
function wordNear(container, { clientX, clientY }) {
  const under = document.elementFromPoint(clientX, clientY);
  if (!under || !container.contains(under)) return null;
  if (under.matches(".word")) return under;
  const row = [...(under.closest(".line") ?? container).querySelectorAll(".word")].filter((node) => {
    const { top, bottom } = node.getBoundingClientRect();
    return top <= clientY && clientY <= bottom;
  });
  return nearest(row, clientX);
}

function nearest(nodes, x) {
  const distance = (node) => {
    const { left, right } = node.getBoundingClientRect();
    return Math.max(left - x, x - right);
  };
  return nodes.reduce((best, node) => (distance(node) < distance(best) ? node : best), nodes[0]);
}

/** The word that a key moves to, which at an edge is the same word; undefined for other keys. */
function destination(buttons, from, key) {
  const here = buttons.indexOf(from);
  const moves = {
    ArrowLeft: () => buttons[here - 1],
    ArrowRight: () => buttons[here + 1],
    ArrowUp: () => onNextRow(from, buttons.slice(0, here).reverse()),
    ArrowDown: () => onNextRow(from, buttons.slice(here + 1)),
    Home: () => buttons[0],
    End: () => buttons.at(-1),
  };
  return moves[key] && (moves[key]() ?? from);
}

/** Rows are lines as they are wrapped on screen. */
function onNextRow(from, onwards) {
  const sharesRow = (first, second) => {
    const [a, b] = [first.getBoundingClientRect(), second.getBoundingClientRect()];
    return Math.abs(a.top - b.top) < Math.min(a.height, b.height) / 2;
  };
  const start = onwards.findIndex((node) => !sharesRow(from, node));
  if (start < 0) return null;
  const end = onwards.findIndex((node, index) => index > start && !sharesRow(onwards[start], node));
  const { left, right } = from.getBoundingClientRect();
  return nearest(onwards.slice(start, end < 0 ? undefined : end), (left + right) / 2);
}
