// The loaded board: its solution, and a person's own play on it.

import { post } from "./api.js";
import { draw } from "./board.js";
import { byId, counted, textElement } from "./dom.js";
import { WAYS, marblesNow, movesSoFar, say, setLine } from "./player.js";

/** @import { Marbles, Problem, Solved } from "./api.js" */

/** @type {Record<string, string>} */
const LOSSES = { blue_fell: "Blue fell, so this game is lost", both_fell: "Both fell, so this game is lost" };

const summary = byId("summary", HTMLElement);
const controls = byId("controls", HTMLFieldSetElement);
const faultList = byId("faults", HTMLElement);

/** @type {{rows: string[], solved: Solved} | null} */
let game = null;

/**
 * @param {{board: string, max_moves?: number | string}} request
 * @param {() => boolean} isOutdated whether the board was edited while the server worked
 */
export async function load(request, isOutdated) {
  // In a batch a bad board is a result and not a failed request. The first item only fetches the clean rows.
  const items = [{ board: request.board, max_moves: 0, detail: "boards" }, request];
  game = null;
  controls.disabled = true;
  const [read, solved] = (await post("solve/batch", { items })).results;
  if (isOutdated()) return;
  faultList.replaceChildren();
  const error = read.error ?? solved.error;
  if (error) return showFaults(error, read.error ? (error.board ?? []) : read.start.board);
  game = { rows: read.start.board, solved };
  controls.disabled = false;
  draw(game.rows);
  showSolution();
}

/**
 * @param {Problem} error
 * @param {string[]} rows
 */
function showFaults({ detail, errors }, rows) {
  draw([]);
  setLine({ red: null, blue: null }, [], 0);
  draw(rows, errors);
  say("");
  announce(errors ? "This is not a valid board" : "This cannot be solved as asked", "bad");
  for (const { message } of errors ?? [{ message: detail }]) faultList.append(textElement("li", message));
}

/** @param {string} text */
function announce(text, tone = "") {
  Object.assign(summary, { textContent: text, className: tone });
}

function loaded() {
  if (!game) throw new Error("First give a board that can be played.");
  return game;
}

export function showSolution() {
  const { start, steps, min_moves, max_moves } = loaded().solved;
  setLine(start, steps, 0);
  if (min_moves !== null) announce(`Solved in ${counted(min_moves, "move")}`);
  else announce(max_moves === null ? "No solution" : `No solution within ${counted(max_moves, "move")}`);
}

/**
 * The board as text, with the marbles moved.
 * @param {Marbles} marbles
 */
export function boardWith({ red, blue } = loaded().solved.start) {
  const cells = loaded().rows.map((row) => [...row.replace(/[RB]/g, ".")]);
  if (red) cells[red.row][red.col] = "R";
  if (blue) cells[blue.row][blue.col] = "B";
  return cells.map((row) => row.join("")).join("\n");
}

/**
 * Shows a line of play from the start, at its end.
 * @param {string} moves
 */
export async function play(moves, player = "Your") {
  const { start, min_moves, max_moves } = loaded().solved;
  const { outcome, steps } = await post("replay", { board: boardWith(), moves });
  setLine(start, steps, steps.length);
  const made = counted(steps.length, "move");
  if (outcome === "in_play") announce(`${player} game: ${made}`);
  else if (outcome !== "red_escaped") announce(LOSSES[outcome], "bad");
  else if (max_moves !== null && steps.length > max_moves) announce(`Red escaped in ${made}, over the limit`, "bad");
  else if (steps.length === min_moves) announce(`Red escaped in ${made}, the fewest possible`, "good");
  else announce(`Red escaped in ${made}; it can be done in ${min_moves}`, "good");
  return steps;
}

/** @param {string} letter */
export async function tilt(letter) {
  await play(movesSoFar() + letter);
}

export async function undo() {
  await play(movesSoFar().slice(0, -1));
}

export async function hint() {
  const marbles = marblesNow();
  if (!marbles.red || !marbles.blue) return say("Hint: this game is over. Undo to go back.");
  const { min_moves, solutions } = await post("analyze", { board: boardWith(marbles), max_solutions: 1 });
  if (min_moves === null) return say("Hint: there is no way to win from here.");
  const isOver = movesSoFar().length + min_moves > (loaded().solved.max_moves ?? Infinity);
  say(`Hint: tilt ${WAYS[solutions[0][0]]}. ${counted(min_moves, "move")} to go${isOver ? ", which is over the limit" : ""}.`);
}
