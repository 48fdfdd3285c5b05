// The box for typed text, and its example.

import { $, onPress, setText } from "./dom.js";

export function connectSource(store) {
  const box = $("text");
  let start = 0;
  box.addEventListener("beforeinput", () => (start = box.selectionStart));
  box.addEventListener("input", () => {
    store.type(box.value, { start, caret: box.selectionEnd });
    start = 0;
  });
  onPress("example", () => (store.state.review.setAside ? store.bringTextBack() : store.showExample()));

  return ({ review }) => {
    if (review.file) return;
    if (box.value !== review.text) box.value = review.text;
    setText($("example"), review.setAside ? "Bring my text back" : "Try an example");
  };
}
