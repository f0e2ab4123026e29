// Keys, buttons and swipes that play the game.

import { picture } from "./board.js";
import { byId, enqueue } from "./dom.js";
import { chosenPen } from "./drawing.js";
import { hint, showSolution, tilt, undo } from "./game.js";

const MIN_SWIPE_PIXELS = 24;

/** @type {Record<string, (() => Promise<void>) | undefined>} */
const KEYS = {
  arrowdown: () => tilt("D"),
  arrowleft: () => tilt("L"),
  arrowright: () => tilt("R"),
  arrowup: () => tilt("U"),
  z: undo,
  h: hint,
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key?.toLowerCase()];
  const isTaken = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
  if (!action || isTaken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!event.repeat) enqueue(action);
});

for (const button of document.querySelectorAll("[data-tilt]")) {
  button.addEventListener("click", () => enqueue(() => tilt(button.getAttribute("data-tilt") ?? "")));
}
for (const [id, action] of Object.entries({ undo, hint, solution: showSolution })) {
  byId(id, HTMLButtonElement).addEventListener("click", () => enqueue(action));
}

/** @type {PointerEvent | null} */
let swipeStart = null;

picture.addEventListener("pointerdown", (event) => {
  picture.setPointerCapture(event.pointerId);
  swipeStart = event.isPrimary && !chosenPen() ? event : null;
});
picture.addEventListener("pointerup", (event) => {
  if (!swipeStart) return;
  const [x, y] = [event.clientX - swipeStart.clientX, event.clientY - swipeStart.clientY];
  const letter = Math.abs(x) > Math.abs(y) ? "LR"[Number(x > 0)] : "UD"[Number(y > 0)];
  if (Math.hypot(x, y) >= MIN_SWIPE_PIXELS) enqueue(() => tilt(letter));
  swipeStart = null;
});
