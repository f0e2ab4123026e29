// What a person can do. Each action only changes the state, so none waits for the service.

import { anyIs } from "./answers.js";
import { painted } from "./cells.js";
import { currentGame } from "./game.js";
import { markNewPlace } from "./link.js";
import * as boards from "./model/board.js";
import * as games from "./model/game.js";
import * as tasks from "./model/task.js";
import { setBoard, state, update, work } from "./state.js";
import { save, saveProgram } from "./storage.js";

/** @import { Cell, Run } from "./api.js" */
/** @import { Program } from "./storage.js" */

const AT_REST = { isPlaying: false, wantsHint: false };

/**
 * An edit that can be undone by itself is also a place to go Back to.
 * @param {boards.Board} board
 * @param {Partial<typeof state>} changes
 */
function useBoard(board, changes = {}) {
  if (board === work.board) return;
  if (board.past !== work.board.past) markNewPlace();
  setBoard(board, { ...AT_REST, linkFault: "", generating: null, ...changes });
}

/**
 * @param {games.Game} game
 * @param {Partial<typeof state>} changes
 */
function useGame(game, changes = {}) {
  setBoard({ ...work.board, game }, { ...AT_REST, pen: "", ...changes });
}

/** @param {tasks.Task} task */
function useTask(task) {
  setBoard({ ...work.board, task }, { isPlaying: false });
}

/** @param {string} text */
export function typeBoard(text) {
  useBoard(boards.type(work.board, text));
}

/** @param {string} text */
export function pasteBoard(text) {
  useBoard(boards.edit(work.board, text, false));
}

/**
 * @param {string} text
 * @param {number} [raisedLimit]
 */
export function startPuzzle(text, raisedLimit) {
  useBoard(boards.startPuzzle(work.board, text, raisedLimit), { pen: "" });
}

/**
 * @param {Run} run
 * @param {string} problem
 */
export function showRun(run, problem) {
  const board = boards.showRun(work.board, run, problem);
  useBoard(board, { pen: "", isPlaying: board.game.moves !== null });
}

/**
 * Tells whether the board changed.
 * @param {Cell} from
 * @param {Cell} to
 * @param {boolean} continuesStroke
 */
export function paint(from, to, continuesStroke) {
  const { rows } = currentGame();
  const drawn = painted(rows, state.pen, from, to);
  if (drawn === rows.join("\n")) return false;
  useBoard(boards.edit(work.board, drawn, continuesStroke), { drawn });
  return true;
}

export function undoEdit() {
  useBoard(boards.undo(work.board));
}

export function redoEdit() {
  useBoard(boards.redo(work.board));
}

/** @param {string} output */
export function typeOutput(output) {
  setBoard(boards.setOutput(work.board, output), { isPlaying: false });
}

export function putPenDown() {
  update({ pen: "" });
}

/** The moves up to the step on show, with those that the service has not played yet. */
function movesSoFar() {
  const { steps, step, marbles } = currentGame();
  const isOver = !marbles.red || !marbles.blue;
  if (work.game.moves !== null && !isOver) return work.game.moves.slice(0, work.game.step);
  const letters = steps.map(({ move }) => move);
  return letters.slice(0, step).join("");
}

/**
 * During an outage a tilt is refused, since all of them would land at once afterwards.
 * @param {string} letter
 */
export function tilt(letter) {
  putPenDown();
  const { marbles } = currentGame();
  if (marbles.red && marbles.blue && !anyIs("down")) useGame(games.tilt(work.game, letter, movesSoFar()));
}

export function undoMove() {
  putPenDown();
  useGame(games.undoMove(work.game, movesSoFar()));
}

export function askForHint() {
  update({ wantsHint: true, isPlaying: false, pen: "" });
}

export function showSolution() {
  if (work.game.moves) markNewPlace();
  useGame(games.showSolution(work.game));
}

export function resumeGame() {
  useGame(games.resume(work.game));
}

/** @param {string} moves */
export function replayProgram(moves) {
  markNewPlace();
  useGame(games.showProgram(work.game, moves), { isPlaying: true });
}

/**
 * @param {number} step
 * @param {boolean} isPlaying whether the marbles go on from there by themselves
 */
export function jumpTo(step, isPlaying = false) {
  useGame(games.jumpTo(work.game, step), { isPlaying });
}

export function playOrPause() {
  putPenDown();
  const { steps, step } = currentGame();
  jumpTo(step < steps.length || state.isPlaying ? step : 0, !state.isPlaying);
}

/** @param {string} view */
export function openView(view) {
  markNewPlace();
  update({ view, pen: "", isPlaying: false });
}

/** @param {string} problem */
export function chooseProblem(problem) {
  if (problem) save("localStorage", "problem", problem);
  useTask(tasks.chooseProblem(work.board.task, problem));
}

/** @param {string} limit */
export function typeLimit(limit) {
  useTask(tasks.setLimit(work.board.task, limit));
}

export function leaveVariant() {
  markNewPlace();
  useTask(tasks.leaveVariant(work.board.task, work.rules.problem));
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
