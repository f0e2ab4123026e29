// Where a board comes from: the text field, the pen, the generator or a link.

import { post } from "./api.js";
import { byId, enqueue } from "./dom.js";
import { blankBoard, enableDrawing } from "./drawing.js";
import { load } from "./game.js";
import { clearVerdict } from "./judge.js";
import { linkTo, offer, sharedByThisLink } from "./share.js";
import "./steering.js";

const FIRST_BOARD = `#########
#......R#
##...#.B#
###..##.#
#.......#
#.......#
##O.....#
#########`;
const TYPING_PAUSE_MS = 200;

const text = byId("text", HTMLTextAreaElement);
const limit = byId("limit", HTMLInputElement);
const generator = byId("generator", HTMLFormElement);
let typingTimer = 0;

function fields() {
  return { board: text.value, limit: limit.value.trim() };
}

async function solve() {
  const shared = fields();
  // What is not a number goes as it is, for the server to refuse: a limit must never vanish in silence.
  const max_moves = /^\d{1,15}$/.test(shared.limit) ? Number(shared.limit) : shared.limit || undefined;
  const request = { board: shared.board, max_moves };
  clearVerdict();
  await load(request, () => text.value !== shared.board).finally(() => offer(shared, request));
}

/** The address follows the board, so that a reload loses nothing. */
function solveAndKeep() {
  history.replaceState(null, "", linkTo(fields()));
  return solve();
}

/** @param {string} board */
function useBoard(board) {
  text.value = board;
  enqueue(solveAndKeep);
}

function openLink() {
  const shared = sharedByThisLink() ?? { board: FIRST_BOARD, limit: "" };
  [text.value, limit.value] = [shared.board, shared.limit];
  return solve();
}

/** @param {string} id */
function numberIn(id) {
  return byId(id, HTMLInputElement).valueAsNumber;
}

async function generate() {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const wanted = { seed, rows: numberIn("rows"), cols: numberIn("cols"), min_moves: numberIn("difficulty") };
  useBoard((await post("generate", wanted)).boards[0].board.join("\n"));
}

for (const field of [text, limit]) {
  field.addEventListener("input", () => {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(() => enqueue(solveAndKeep), TYPING_PAUSE_MS);
  });
}
generator.addEventListener("submit", (event) => {
  event.preventDefault();
  enqueue(generate);
});
byId("blank", HTMLButtonElement).addEventListener("click", () => {
  if (generator.reportValidity()) useBoard(blankBoard(numberIn("rows"), numberIn("cols")));
});
enableDrawing(useBoard);
window.addEventListener("hashchange", () => enqueue(openLink));
enqueue(openLink);
