// The slide as LibreOffice draws it, or how to get that.

import { hasPictures, isDeck, pictureOf } from "../state/outcome.js";
import { $, onPress, setAttribute, setText } from "./dom.js";

const NO_LIBREOFFICE = "To see pictures of your slides, install LibreOffice (libreoffice.org), start emphasize serve again, and reload. Until then, the text is drawn in each slide's colours.";

export function connectPicture(store) {
  onPress("retry-pictures", () => store.setPictureProblem(null));
  return draw;
}

function draw(state) {
  const { reading, current, pictureProblem } = state.review;
  const isShown = Boolean(reading) && hasPictures(state);
  document.body.classList.toggle("has-picture", isShown);
  $("preview").hidden = !isShown;
  $("no-pictures").hidden = isShown || !isDeck(state);
  $("retry-pictures").hidden = !pictureProblem;
  setText($("no-pictures").firstChild, pictureProblem ?? NO_LIBREOFFICE);
  if (!isShown) return;
  const { url, isCurrent } = pictureOf(state, current);
  $("picture").hidden = !url;
  $("picture").alt = `${reading.passages[current].place}, as it will look`;
  setAttribute($("picture"), "src", url ?? null);
  setAttribute($("preview"), "aria-busy", isCurrent ? null : true);
  setText($("picture-state"), isCurrent ? "" : url ? "Updating…" : "Drawing…");
}
