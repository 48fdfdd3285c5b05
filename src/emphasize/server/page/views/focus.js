// The keyboard's focus is never left on something that has gone.

import { $ } from "./dom.js";

const isUsable = (node) => node?.isConnected && !node.disabled && node.checkVisibility({ visibilityProperty: true }) && node.matches("a, button, input, textarea, [tabindex]");

export function keepingFocus(draw) {
  const focused = document.activeElement;
  const wasInWords = $("slide").contains(focused);
  const wasInToolbar = focused.closest(".toolbar");
  draw();
  if (focused === document.body || isUsable(focused)) return;
  const words = document.querySelector("#slide[tabindex], #slide [tabindex='0']");
  const heirs = [wasInWords && words, wasInToolbar && document.querySelector("#styles :checked"), $("cancel"), $("text"), words];
  heirs.find(isUsable)?.focus({ preventScroll: true });
}
