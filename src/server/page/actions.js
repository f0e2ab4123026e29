// What a person can do. Each action only changes the state, so none waits for the service.

import { anyIs } from "./answers.js";
import { painted } from "./cells.js";
import { currentGame } from "./game.js";
import { markNewPlace } from "./link.js";
import { state, update } from "./state.js";
import { save, saveProgram } from "./storage.js";

/** @import { Cell } from "./api.js" */
/** @import { Scene } from "./state.js" */
/** @import { Program } from "./storage.js" */

const MAX_UNDOS = 100;
const AT_THE_START = { step: 0, isPlaying: false, wantsHint: false };

/** @returns {Scene} */
function scene() {
  const { board, output, moves, player, step } = state;
  return { board, output, moves, player, step };
}

/**
 * @param {string} board
 * @param {Partial<typeof state>} changes
 * @param {boolean} joinsLastEdit whether one undo takes back both
 */
export function useBoard(board, changes = {}, joinsLastEdit = false) {
  if (!joinsLastEdit) markNewPlace();
  const past = joinsLastEdit ? state.past : [...state.past.slice(-MAX_UNDOS), scene()];
  const cleared = { moves: null, future: [], isTyping: false, linkFault: "", generating: null, shelved: null, showsGoal: false };
  update({ ...AT_THE_START, ...cleared, board, past, ...changes });
}

/**
 * @param {string} board
 * @param {boolean} isPasted
 */
export function typeBoard(board, isPasted) {
  useBoard(board, { isTyping: !isPasted }, state.isTyping && !isPasted);
}

/**
 * Tells whether the board changed.
 * @param {Cell} from
 * @param {Cell} to
 * @param {boolean} continuesStroke
 */
export function paint(from, to, continuesStroke) {
  const { rows } = currentGame();
  const board = painted(rows, state.pen, from, to);
  if (board === rows.join("\n")) return false;
  useBoard(board, { drawn: board }, continuesStroke);
  return true;
}

export function undoEdit() {
  const earlier = state.past.at(-1);
  if (earlier) useBoard(earlier.board, { ...earlier, past: state.past.slice(0, -1), future: [...state.future, scene()] });
}

export function redoEdit() {
  const later = state.future.at(-1);
  if (later) useBoard(later.board, { ...later, future: state.future.slice(0, -1) });
}

export function putPenDown() {
  update({ pen: "" });
}

/** The moves up to the step on show, with those that the service has not played yet. */
function movesSoFar() {
  const { steps, step, marbles } = currentGame();
  const isOver = !marbles.red || !marbles.blue;
  if (state.moves !== null && !isOver) return state.moves.slice(0, state.step);
  const letters = steps.map(({ move }) => move);
  return letters.slice(0, step).join("");
}

/** @param {string} moves */
function playOwn(moves) {
  update({ ...AT_THE_START, moves, player: "you", step: moves.length });
}

/**
 * During an outage a tilt is refused, since all of them would land at once afterwards.
 * @param {string} letter
 */
export function tilt(letter) {
  putPenDown();
  const { marbles } = currentGame();
  if (marbles.red && marbles.blue && !anyIs("down")) playOwn(movesSoFar() + letter);
}

export function undoMove() {
  putPenDown();
  playOwn(movesSoFar().slice(0, -1));
}

export function askForHint() {
  update({ wantsHint: true, isPlaying: false, pen: "" });
}

export function showSolution() {
  const { moves, player, step } = state;
  if (moves) markNewPlace();
  update({ ...AT_THE_START, moves: null, pen: "", shelved: moves ? { moves, player, step } : state.shelved });
}

export function resumeGame() {
  update({ ...AT_THE_START, ...state.shelved, pen: "", shelved: null });
}

/** @param {string} moves */
export function replayProgram(moves) {
  update({ ...AT_THE_START, moves, player: "program", isPlaying: true });
}

/** @param {number} step */
export function jumpTo(step) {
  update({ ...AT_THE_START, step, pen: "" });
}

export function playOrPause() {
  putPenDown();
  const { steps, step } = currentGame();
  update({ isPlaying: !state.isPlaying, wantsHint: false, step: step < steps.length || state.isPlaying ? step : 0 });
}

/** @param {string} view */
export function openView(view) {
  markNewPlace();
  update({ view, pen: "", isPlaying: false });
}

/** @param {string} problem */
export function chooseProblem(problem) {
  if (problem) save("localStorage", "problem", problem);
  update({ problem, variant: {}, isPlaying: false });
}

/**
 * @param {string} problem
 * @param {Partial<Program>} changes
 */
export function editProgram(problem, changes) {
  const program = { ...state.programs[problem], ...changes };
  const isUnsaved = !saveProgram(problem, program);
  save("localStorage", "problem", problem);
  update({ isUnsaved, programs: { ...state.programs, [problem]: program } });
}
