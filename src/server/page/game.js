// What follows from the state: the board as it was read, its solution, and the line of play on show.

import { answerTo } from "./answers.js";
import { find, plainRows } from "./cells.js";
import { state, usualLimit } from "./state.js";

/** @import { Marbles, Step } from "./api.js" */

export const TYPING_PAUSE_MS = 150;

/** The one limit that the heading, the hints and the verdict all go by. NaN if it is not a number. */
export function moveLimit() {
  if (state.problem) return state.variant.max_moves ?? usualLimit(state.problem);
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
  const ownRows = state.board === state.drawn ? state.board.split("\n") : plainRows(state.board);
  const rows = read?.start?.board ?? read?.error?.board ?? ownRows ?? [];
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
  // A pen draws on the board as it starts.
  const step = state.pen ? 0 : Math.min(state.step, steps.length);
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

/** The latest line of play that the service has replayed. */
let latest = { board: "", steps: /** @type {Step[]} */ ([]) };

/**
 * While moves are on their way to the service, the line is shown as far as it is known.
 * @param {string[]} board
 * @param {string} moves
 * @returns {{steps: Step[], outcome: string}}
 */
function replayed(board, moves) {
  const reply = moves ? answerTo("replay", { board, moves }).reply : undefined;
  if (reply) {
    latest = { board: board.join(), steps: reply.steps };
    return reply;
  }
  const known = latest.board === board.join() ? latest.steps : [];
  const end = known.findIndex(({ move, red, blue }, index) => move !== moves[index] || !red || !blue);
  const steps = end < 0 ? known : known.slice(0, end);
  return { steps, outcome: moves && steps.length === 0 ? "unknown" : "in_play" };
}

/**
 * The sequence in an output, if it has one.
 * @param {string} output
 */
export function movesIn(output) {
  return output.match(/^\s*\d+\s+([UDLR]+)\s*$/)?.[1];
}
