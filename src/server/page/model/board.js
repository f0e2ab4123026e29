// The board, with its game, its task and the edits to undo. Whatever replaces a board leaves it for `undo`.

import { SOLUTION, UNPLAYED, ownGames, showProgram, showSolution } from "./game.js";
import { chooseProblem, setLimit } from "./task.js";

/** @import { Game } from "./game.js" */
/** @import { Task } from "./task.js" */

/**
 * @typedef {object} Scene What an edit replaces.
 * @property {string} text
 * @property {boolean} isOwn whether the player typed, drew or generated it
 * @property {string} output what a program printed for it, to be judged
 * @property {boolean} showsGoal whether its game shows the count to aim for
 * @property {Game} game
 */

/** @typedef {Scene & {choice?: Pick<Task, "problem" | "limit">}} Undo It has a `choice` if the edit changed that too. */
/** @typedef {Scene & {task: Task, past: Undo[], future: Undo[], isTyping: boolean}} Board */

const MAX_UNDOS = 100;

/** @type {Scene} */
export const FIRST_SCENE = {
  text: "#########\n#......R#\n##...#.B#\n###..##.#\n#.......#\n#.......#\n##O.....#\n#########",
  isOwn: false,
  output: "",
  showsGoal: false,
  game: SOLUTION,
};

/**
 * @param {Scene} scene
 * @param {Task} task
 * @param {Pick<Board, "past" | "future">} edits
 * @returns {Board}
 */
export function open(scene, task, { past, future } = { past: [], future: [] }) {
  return { ...scene, task, past, future, isTyping: false };
}

/**
 * Whether a result may put its own board here unasked.
 * @param {Board} board
 */
export function isFree(board) {
  return !board.isOwn && !isPlayed(board);
}

/** @param {Scene} scene */
function isPlayed({ game }) {
  return ownGames(game).some(Boolean);
}

/**
 * @param {Board} board
 * @param {boolean} withChoice
 * @returns {Undo}
 */
function undoOf({ text, isOwn, output, showsGoal, game, task: { problem, limit } }, withChoice) {
  return { text, isOwn, output, showsGoal, game, ...(withChoice && { choice: { problem, limit } }) };
}

/**
 * @param {Board} board
 * @param {Partial<Scene & {task: Task}>} changes
 * @returns {Board}
 */
function replace(board, changes) {
  const past = [...board.past.slice(-MAX_UNDOS), undoOf(board, changes.task !== undefined)];
  return { ...board, isOwn: true, showsGoal: false, game: SOLUTION, ...changes, past, future: [], isTyping: false };
}

/**
 * A pasted or drawn board. One that was here before gets its game back.
 * @param {Board} board
 * @param {string} text
 * @param {boolean} joinsLastEdit whether one undo takes back both, unless a game was played in between
 * @returns {Board}
 */
export function edit(board, text, joinsLastEdit) {
  const earlier = [...board.past, board].findLast((scene) => scene.text === text && ownGames(scene.game).length > 0);
  const edited = replace(board, { text, ...(earlier && { game: earlier.game, showsGoal: earlier.showsGoal }) });
  return joinsLastEdit && !isPlayed(board) ? { ...edited, past: board.past } : edited;
}

/**
 * @param {Board} board
 * @param {string} text
 * @returns {Board}
 */
export function type(board, text) {
  return { ...edit(board, text, board.isTyping), isTyping: true };
}

/**
 * Its solution stays hidden, which judging an old output would show too.
 * @param {Board} board
 * @param {string} text
 * @param {number} [raisedLimit] if the limit in force would not let it be won
 */
export function startPuzzle(board, text, raisedLimit) {
  const task = raisedLimit !== undefined && { task: setLimit(board.task, String(raisedLimit)) };
  return replace(board, { text, output: "", game: UNPLAYED, ...task });
}

/**
 * A board that a program has failed: with the program's own moves if it printed any, else with the solution.
 * @param {Board} board
 * @param {{input: string, got: string}} run
 * @param {string} problem
 */
export function showRun(board, { input, got }, problem) {
  const moves = movesIn(got);
  const game = moves ? showProgram(SOLUTION, moves) : SOLUTION;
  const task = problem !== board.task.problem && { task: chooseProblem(board.task, problem) };
  return replace(board, { text: input, isOwn: false, output: got, game, ...task });
}

/**
 * The moves of the old output are no longer the program's.
 * @param {Board} board
 * @param {string} output
 * @returns {Board}
 */
export function setOutput(board, output) {
  return { ...board, output, game: board.game.player === "program" ? showSolution(board.game) : board.game };
}

/** @param {Board} board */
export function undo(board) {
  const earlier = board.past.at(-1);
  if (!earlier) return board;
  return restore(board, earlier, { past: board.past.slice(0, -1), future: [...board.future, undoOf(board, "choice" in earlier)] });
}

/** @param {Board} board */
export function redo(board) {
  const later = board.future.at(-1);
  if (!later) return board;
  return restore(board, later, { past: [...board.past, undoOf(board, "choice" in later)], future: board.future.slice(0, -1) });
}

/**
 * @param {Board} board
 * @param {Undo} undone
 * @param {Pick<Board, "past" | "future">} edits
 */
function restore(board, { choice, ...scene }, edits) {
  return open(scene, { ...board.task, ...choice }, edits);
}

/**
 * The sequence in an output, if it has one.
 * @param {string} output
 */
export function movesIn(output) {
  return output.match(/^\s*\d+\s+([UDLR]+)\s*$/)?.[1];
}
