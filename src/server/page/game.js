// What follows from the state: the board as it was read, its solution, and the line of play on show.

import { answerTo } from "./answers.js";
import { find, plainRows } from "./cells.js";
import { moveLimit } from "./model/task.js";
import { state, work } from "./state.js";

/** @import { Marbles, Step } from "./api.js" */

export const TYPING_PAUSE_MS = 150;

/** @typedef {ReturnType<typeof currentGame>} Game */

export function currentGame() {
  // In a batch a bad board is a result, and not a failed request.
  const items = [{ board: work.board.text, max_moves: 0, detail: "boards" }];
  const reading = answerTo("solve/batch", { items }, TYPING_PAUSE_MS);
  const read = reading.reply?.results[0];
  const ownRows = work.board.text === state.drawn ? work.board.text.split("\n") : plainRows(work.board.text);
  const rows = read?.start?.board ?? read?.error?.board ?? ownRows ?? [];
  const isValid = read !== undefined && !read.error;

  const limit = moveLimit(work.rules);
  const request = { items: [{ board: rows, max_moves: limit }] };
  const solving = isValid && !Number.isNaN(limit) ? answerTo("solve/batch", request) : null;
  const result = solving?.reply?.results[0];
  const solved = result?.error ? undefined : result;

  // A board that needs more moves than the limit still has a solution to watch.
  const isPastLimit = solved?.min_moves === null && limit !== null;
  const unlimited = isPastLimit ? answerTo("solve/batch", { items: [{ board: rows }] }).reply?.results[0] : solved;
  const fewest = unlimited?.min_moves ?? null;

  const solution = { steps: unlimited?.steps ?? [], outcome: "in_play" };
  const { steps, outcome } = isValid && work.game.moves !== null ? replayed(rows, work.game.moves) : solution;
  // A pen draws on the board as it starts.
  const step = state.pen ? 0 : Math.min(work.game.step, steps.length);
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
