// One line of play, and the controls that move through it.

import { moveMarbles } from "./board.js";
import { byId, textElement } from "./dom.js";

/** @import { Cell, Marbles, Step } from "./api.js" */

/** @type {Record<string, string>} */
export const WAYS = { D: "down", L: "left", R: "right", U: "up" };
const PAUSE_MS = 260;

const button = byId("play", HTMLButtonElement);
const slider = byId("step", HTMLInputElement);
const list = byId("moves", HTMLElement);
const status = byId("status", HTMLElement);

/** @type {Marbles} */
let start = { red: null, blue: null };
/** @type {Step[]} */
let steps = [];
let shown = 0;
let timer = 0;

/**
 * @param {Marbles} newStart
 * @param {Step[]} newSteps
 * @param {number} step the one to show
 */
export function setLine(newStart, newSteps, step) {
  pause();
  [start, steps] = [newStart, newSteps];
  slider.max = String(steps.length);
  list.replaceChildren();
  for (const { move } of steps) list.append(textElement("li", move));
  show(step);
}

export function movesSoFar() {
  return steps.slice(0, shown).map(({ move }) => move).join("");
}

export function marblesNow() {
  return steps[shown - 1] ?? start;
}

/** @param {string} text */
export function say(text) {
  status.textContent = text;
}

/**
 * @param {number} step
 * @returns {number} the milliseconds that the marbles take
 */
function show(step) {
  const isNeighbour = Math.abs(step - shown) === 1;
  shown = step;
  slider.value = String(step);
  byId("position", HTMLElement).textContent = `${step} / ${steps.length}`;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  list.children[step - 1]?.setAttribute("aria-current", "step");
  const { red, blue } = marblesNow();
  const title = step === 0 ? "Start" : `Move ${step}, ${WAYS[steps[step - 1].move]}`;
  say(`${title}: red ${where(red)}, blue ${where(blue)}.`);
  return moveMarbles({ red, blue }, isNeighbour);
}

/** @param {Cell | null} marble */
function where(marble) {
  return marble ? `at (${marble.row}, ${marble.col})` : "has dropped out";
}

/** @param {number} step */
function playFrom(step) {
  const time = show(step);
  button.textContent = "Pause";
  timer = setTimeout(() => playFrom(step + 1), time + PAUSE_MS);
  if (step >= steps.length) pause();
}

function pause() {
  clearTimeout(timer);
  timer = 0;
  button.textContent = "Play";
}

/** @param {number} step */
function jumpTo(step) {
  pause();
  show(step);
}

button.addEventListener("click", () => (timer ? pause() : playFrom(shown < steps.length ? shown + 1 : 0)));
slider.addEventListener("input", () => jumpTo(slider.valueAsNumber));
list.addEventListener("click", ({ target }) => {
  const index = [...list.children].findIndex((item) => item === target);
  if (index >= 0) jumpTo(index + 1);
});
