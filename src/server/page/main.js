// The whole screen is drawn from one state, and from the service's answers to what that state asks.

import { drawingWithAnswers } from "./answers.js";
import { listenToKeys } from "./keys.js";
import { followTheAddress } from "./link.js";
import { onChange, state } from "./state.js";
import { html, render } from "./vendor/ui.js";
import { App } from "./views/app.js";
import { loadWords, say } from "./words.js";

function draw() {
  document.documentElement.lang = state.locale;
  document.title = say("rules-title");
  drawingWithAnswers(() => render(html`<${App} />`, /** @type {Element} */ (document.getElementById("app"))));
}

let isDrawingDue = false;

/** Once for any number of changes, and never in the middle of a drawing. */
function drawSoon() {
  if (isDrawingDue) return;
  isDrawingDue = true;
  queueMicrotask(() => {
    isDrawingDue = false;
    draw();
  });
}

await loadWords();
followTheAddress();
listenToKeys();
onChange(drawSoon);
// What zoom can do depends on the size of the window.
window.addEventListener("resize", drawSoon);
draw();
