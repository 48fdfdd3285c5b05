// Drawing a review. Users' text only ever enters the page as text nodes.

const FULL_SHADE_SCORE = 0.75;

export function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function drawPassage(container, passage) {
  const items = new Map(passage?.items.map((item) => [item.start, item]));
  const lines = document.createDocumentFragment();
  let counts = [];
  let start = 0;
  let index = 0;
  for (const text of passage?.words.length ? passage.text.split("\n") : []) {
    const end = start + Array.from(text).length;
    const isTitle = passage.titles.some((title) => title.start <= start && start < title.end);
    const line = element(isTitle ? "h2" : "p", isTitle ? "line title" : "line");
    const item = items.get(start);
    if (item) {
      counts = counts.slice(0, item.level + 1);
      counts[item.level] = (counts[item.level] ?? 0) + 1;
      line.dataset.marker = item.numbered ? `${counts[item.level]}.` : "•";
      line.style.setProperty("--level", item.level);
    }
    for (let position = start; passage.words[index]?.start < end; index++) {
      const word = passage.words[index];
      line.append(element("span", "gap", passage.slice(position, word.start)), drawWord(word, index));
      position = word.end;
    }
    lines.append(line);
    start = end + 1;
  }
  container.replaceChildren(lines);
  container.querySelector("[role=button]")?.setAttribute("tabindex", 0);
}

function drawWord(word, index) {
  const node = element("span", "word", word.text);
  node.classList.toggle("locked", word.locked);
  node.classList.toggle("existing", word.existing);
  node.style.setProperty("--score", Math.min(1, word.score / FULL_SHADE_SCORE));
  if (word.isFree) {
    node.dataset.index = index;
    node.tabIndex = -1;
    node.title = `${Math.round(word.score * 100)}% of people would stress this`;
    node.setAttribute("role", "button");
  }
  return node;
}

/** Change marks in place, so that the keyboard's focus stays where it is. */
export function drawMarks(container, marks) {
  container.querySelectorAll(".word").forEach((node, index) => {
    const gap = node.previousSibling;
    node.classList.toggle("marked", marks[index]);
    gap.classList.toggle("marked", Boolean(gap.previousSibling && marks[index] && marks[index - 1]));
    if (node.dataset.index) node.setAttribute("aria-pressed", marks[index]);
  });
}

export function drawOutline(list, passages) {
  const entries = passages.map((passage, index) => {
    const button = element("button");
    const name = passage.text.trim().split("\n")[0].slice(0, 80);
    const number = passage.location.slide ?? index + 1;
    button.dataset.index = index;
    button.setAttribute("aria-label", `${passage.place}: ${name}`);
    button.append(element("span", "number", number), element("span", "name", name), element("span", "count"));
    const entry = element("li");
    entry.append(button);
    return entry;
  });
  list.replaceChildren(...entries);
}

export function drawOutlineState(list, current, counts) {
  list.querySelectorAll("button").forEach((button, index) => {
    button.setAttribute("aria-current", index === current);
    button.tabIndex = index === current ? 0 : -1;
    button.lastChild.textContent = counts[index] || "";
  });
}

/** Move among a container's controls with the arrow keys; they take one Tab stop in all. */
export function followArrows(container, selector, arrive = () => {}) {
  container.addEventListener("keydown", (event) => {
    const controls = [...container.querySelectorAll(selector)];
    const here = controls.indexOf(event.target);
    const moves = { ArrowLeft: here - 1, ArrowUp: here - 1, ArrowRight: here + 1, ArrowDown: here + 1 };
    const target = controls[{ ...moves, Home: 0, End: controls.length - 1 }[event.key]];
    if (!target) return;
    event.preventDefault();
    target.focus();
    arrive(target);
  });
  container.addEventListener("focusin", (event) => {
    container.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    event.target.tabIndex = 0;
  });
}
