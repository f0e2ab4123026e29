// Form fields that more than one view has.

import { chooseProblem } from "../actions.js";
import { PROBLEMS } from "../model/task.js";
import { html } from "../vendor/ui.js";
import { say } from "../words.js";

/** @param {Event} event */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}

/** @param {{problem: string, allowsNone?: boolean}} props */
export function ProblemChoice({ problem, allowsNone }) {
  /** @param {Event} event */
  const choose = (event) => chooseProblem(valueOf(event));
  // After a choice by mouse or finger, the arrow keys should tilt again.
  const release = (/** @type {MouseEvent} */ event) => {
    if (event.target instanceof HTMLOptionElement) document.getElementById("board")?.focus({ preventScroll: true });
  };
  // The same for a choice by Enter in the open list, whose keydown the page never sees.
  const releaseByKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && allowsNone) document.getElementById("board")?.focus({ preventScroll: true });
  };
  return html`
    <label class="grow">
      ${say("problem")}
      <select id="problem" value=${problem} onChange=${choose} onClick=${release} onKeyUp=${releaseByKey}>
        ${PROBLEMS.map((number) => html`<option value=${number}>${number}: ${say("problem-name", { number: Number(number) })}</option>`)}
        ${allowsNone && html`<option value="">${say("problem-none")}</option>`}
      </select>
    </label>
  `;
}
