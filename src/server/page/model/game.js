// The game on one board: the line of play on show, and the player's own games that made way for it.
//
// Only `undoMove` drops a move of the player's. Whatever else takes their game off the board keeps it.

/**
 * @typedef {object} Game
 * @property {string | null} moves those on show, or null for the solution
 * @property {"you" | "program"} player whose they are
 * @property {number} step how many of them have been made
 * @property {string[]} kept the player's other games, the latest last
 */

/** @type {Game} */
export const SOLUTION = { moves: null, player: "you", step: 0, kept: [] };

/** @type {Game} It hides the solution. */
export const UNPLAYED = { ...SOLUTION, moves: "" };

/**
 * The player's games, with the one on show last.
 * @param {Game} game
 */
export function ownGames({ moves, player, kept }) {
  const all = moves !== null && player === "you" ? [...kept.filter((other) => other !== moves), moves] : kept;
  // A game with no moves is only a way back from the solution.
  return all.some(Boolean) ? all.filter(Boolean) : all;
}

/**
 * @param {Game} game
 * @param {string} letter
 * @param {string} soFar the moves up to the step on show
 */
export function tilt(game, letter, soFar) {
  return play(game, soFar + letter);
}

/**
 * @param {Game} game
 * @param {string} soFar the moves up to the step on show
 */
export function undoMove(game, soFar) {
  return play(game, soFar.slice(0, -1));
}

/**
 * @param {Game} game
 * @param {string} moves
 * @returns {Game}
 */
function play(game, moves) {
  const goesOnFromItsEnd = game.moves !== null && game.player === "you" && game.step >= game.moves.length;
  const others = goesOnFromItsEnd ? game.kept : ownGames(game);
  return { moves, player: "you", step: moves.length, kept: others.filter((other) => other && other !== moves) };
}

/**
 * @param {Game} game
 * @returns {Game}
 */
export function showSolution(game) {
  return { ...SOLUTION, kept: ownGames(game) };
}

/**
 * @param {Game} game
 * @param {string} moves
 * @returns {Game}
 */
export function showProgram(game, moves) {
  return { moves, player: "program", step: 0, kept: ownGames(game) };
}

/**
 * Brings back the latest game that was kept. One that is on show goes to the far end, so each has its turn.
 * @param {Game} game
 * @returns {Game}
 */
export function resume(game) {
  const moves = game.kept.at(-1);
  if (moves === undefined) return game;
  const onShow = game.moves && game.player === "you" ? [game.moves] : [];
  return { moves, player: "you", step: moves.length, kept: [...onShow, ...game.kept.slice(0, -1)] };
}

/**
 * @param {Game} game
 * @param {number} step
 * @returns {Game}
 */
export function jumpTo(game, step) {
  return { ...game, step };
}
