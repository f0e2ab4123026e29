// What follows from the state: the board as it was read, its solution, and the line of play on show.

import { answerTo, known } from "./answers.js";
import { find, plainRows } from "./cells.js";
import { state } from "./state.js";

/** @import { Marbles, Step } from "./api.js" */

export const TYPING_PAUSE_MS = 150;

/** The one limit that the heading, the hints and the verdict all go by. NaN if it is not a number. */
export function moveLimit() {
  if (state.problem) return state.problem === "15653" ? null : 10;
  const typed = state.limit.trim();
  if (typed === "") return null;
  return /^\d{1,15}$/.test(typed) ? Number(typed) : NaN;
}

/** @typedef {ReturnType<typeof currentGame>} Game */

export function currentGame() {
  // In a batch a bad board is a result, and not a failed request.
  const items = [{ board: state.board, max_moves: 0, detail: "boards" }];
  const reading = answerTo("solve/batch", { items }, TYPING_PAUSE_MS);
  const read = reading.reply?.results[0];
  const rows = read?.start?.board ?? read?.error?.board ?? plainRows(state.board) ?? [];
  const isValid = read !== undefined && !read.error;

  const limit = moveLimit();
  const request = { items: [{ board: rows, max_moves: limit }] };
  const solving = isValid && !Number.isNaN(limit) ? answerTo("solve/batch", request) : null;
  const result = solving?.reply?.results[0];
  const solved = result?.error ? undefined : result;

  // A board that needs more moves than the limit still has a solution to watch.
  const isPastLimit = solved?.min_moves === null && limit !== null;
  const unlimited = isPastLimit ? answerTo("solve/batch", { items: [{ board: rows }] }).reply?.results[0] : solved;
  const fewest = unlimited?.min_moves ?? null;

  const solution = { steps: unlimited?.steps ?? [], outcome: "in_play" };
  const { steps, outcome } = isValid && state.moves !== null ? replayed(rows, state.moves) : solution;
  const step = Math.min(state.step, steps.length);
  /** @type {Marbles} */
  const start = { red: find(rows, "R"), blue: find(rows, "B") };
  return {
    rows,
    isValid,
    refusal: read?.error ?? reading.refusal ?? result?.error ?? solving?.refusal,
    limit,
    solved,
    fewest,
    start,
    steps,
    outcome,
    step,
    marbles: steps[step - 1] ?? start,
  };
}

/**
 * While the last moves are on their way to the service, the line is shown without them.
 * @param {string[]} board
 * @param {string} moves
 * @returns {{steps: Step[], outcome: string}}
 */
function replayed(board, moves) {
  let reply = moves ? answerTo("replay", { board, moves }).reply : undefined;
  for (let missing = 1; !reply && missing < Math.min(moves.length, 20); missing++) {
    reply = known("replay", { board, moves: moves.slice(0, -missing) });
  }
  return reply ?? { steps: [], outcome: "in_play" };
}

/**
 * The sequence in an output, if it has one.
 * @param {string} output
 */
export function movesIn(output) {
  return output.match(/^\s*\d+\s+([UDLR]+)\s*$/)?.[1];
}
