// Users' text only ever enters the page through these, as text nodes.

export const $ = (id) => document.getElementById(id);

export function element(tag, className = "", text = "") {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.textContent = text;
  return node;
}

/** Only if it differs, since a screen reader announces each write to a live region. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Null removes it. */
export function setAttribute(node, name, value) {
  if (value === null) node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

/** Unlike `disabled`, this leaves the keyboard's focus on the button. */
export const setAvailable = (button, isAvailable) => setAttribute(button, "aria-disabled", isAvailable ? null : true);

export function onPress(id, action) {
  $(id).addEventListener("click", () => $(id).hasAttribute("aria-disabled") || action());
}

/** Calls `draw` only when one of the inputs is not what it was the last time. */
export function whenChanged() {
  let last = null;
  return (inputs, draw) => {
    if (last?.every((input, index) => input === inputs[index])) return;
    last = inputs;
    draw();
  };
}
