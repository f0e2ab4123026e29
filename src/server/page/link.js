// Keeps the address and the state in step, so that a link, a reload and Back all show the same screen.
// People keep links, so every version of their format must go on opening.

import { call } from "./api.js";
import { FIRST_SCENE, open } from "./model/board.js";
import { PROBLEMS, USUAL_MAX_SIDE, usualLimit } from "./model/task.js";
import { onChange, setBoard, state, update, usualProblem, work } from "./state.js";
import { tolerating } from "./storage.js";

/** @import { Board, Scene } from "./model/board.js" */
/** @import { Rules, Task, Variant } from "./model/task.js" */

/** Each has the fields of the one before it, and more. */
const VERSIONS = ["1", "2", "3", "4"];
/** As a task allows them. */
const VARIANT_RANGES = { max_moves: [1, 60], max_side: [USUAL_MAX_SIDE, 64] };
/** These make sense without a board. */
const GENERAL_FIELDS = ["v", "view", "problem", "max_moves", "max_side"];

/**
 * What is the player's own and has no place in a link. The browser keeps it with each entry of the history, also over a reload.
 * @typedef {{id: number, task: Task, isOwn: boolean, kept: string[]}} Entry
 */

/** The address and the entry as they were last written or read. */
let written = "";
let isNewPlace = false;
/** An address is not rewritten while it is read, so that a damaged one can still be seen and mended. */
let isReading = false;

/** @type {Map<number, Pick<Board, "past" | "future">>} The edits to undo, by entry. They are too large to store with it. */
const editsByEntry = new Map();

/**
 * It all goes after the `#`, which browsers never send to a server.
 * @param {Scene} scene
 * @param {Rules} rules
 * @param {string} view
 */
export function link({ text, output, showsGoal, game } = work.board, { problem, variant, limit } = work.rules, view = state.view) {
  const rules = problem ? { problem, ...variant } : { limit };
  const optional = { view: view === "play" ? "" : view, ...rules, output, goal: showsGoal ? "fewest" : "" };
  const fields = Object.entries(optional).flatMap(([name, value]) => (value === "" ? [] : [[name, String(value)]]));
  fields.unshift(["v", "4"]);
  if (game.moves !== null) {
    // Even with no moves yet, this field hides the solution.
    fields.push(["moves", game.moves]);
    if (game.player !== "you") fields.push(["player", game.player]);
    if (game.step < game.moves.length) fields.push(["step", String(game.step)]);
  }
  const address = new URL(location.href);
  address.hash = new URLSearchParams([...fields, ["board", text]]).toString();
  return address.href;
}

/** The next change gets its own entry in the browser's history, so that Back undoes it. */
export function markNewPlace() {
  isNewPlace = true;
}

export function followTheAddress() {
  readAddress();
  window.addEventListener("popstate", readAddress);
  onChange(writeAddress);
}

/**
 * @param {Board} board
 * @param {number} id
 * @returns {Entry}
 */
function entryOf({ task, isOwn, game }, id = Math.random()) {
  return { id, task, isOwn, kept: game.kept };
}

/** @param {Board} board */
function placeOf(board) {
  return JSON.stringify([link(), entryOf(board, 0)]);
}

function writeAddress() {
  if (isReading) return;
  const place = placeOf(work.board);
  if (place !== written) {
    const entry = entryOf(work.board, isNewPlace ? undefined : history.state?.id);
    tolerating(() => history[isNewPlace ? "pushState" : "replaceState"](entry, "", link()));
    written = place;
  }
  isNewPlace = false;
  editsByEntry.set(history.state?.id, { past: work.board.past, future: work.board.future });
}

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const token = tokenIn(location.hash);
  fields.delete("token");
  // A link that only brings a token leaves the screen as it is.
  const isTokenAlone = token !== null && fields.size === 0;
  const { board, view, linkFault } = isTokenAlone ? { ...state, board: work.board } : placeIn(fields);

  isReading = true;
  setBoard(board, { view, linkFault, token: token ?? state.token, isPlaying: false, wantsHint: false, generating: null });
  isReading = false;
  written = placeOf(board);
  const address = isTokenAlone ? link() : `#${fields}`;
  tolerating(() => history.replaceState(entryOf(board, history.state?.id), "", token ? address : null));
  writeAddress();
  if (isTokenAlone) practiseIfCodeCanRun();
}

/**
 * What the address says, with what this entry of the history remembers.
 * @param {URLSearchParams} fields
 */
function placeIn(fields) {
  const { scene, task, view, linkFault } = screenOf(fields);
  /** @type {Partial<Entry>} */
  const { id = NaN, task: ownTask = task, isOwn = false, kept = [] } = history.state ?? {};
  const edits = editsByEntry.get(id) ?? work.board;
  return { board: open({ ...scene, isOwn, game: { ...scene.game, kept } }, ownTask, edits), view, linkFault };
}

/**
 * The token of a link, which may stand in other text. A token has no spaces, so a `+` in it is a plus.
 * @param {string} text
 */
export function tokenIn(text) {
  return new URLSearchParams(text.match(/#(\S*)/)?.[1].replaceAll("+", "%2B")).get("token");
}

/**
 * The limits that differ from the problem's own, or null if one is damaged.
 * @param {URLSearchParams} fields
 * @param {string} problem
 * @returns {Variant | null}
 */
function variantOf(fields, problem) {
  /** @type {Record<string, number | null>} */
  const usual = { max_moves: usualLimit(problem), max_side: USUAL_MAX_SIDE };
  /** @type {Record<string, number>} */
  const variant = {};
  for (const [name, [least, most]] of Object.entries(VARIANT_RANGES)) {
    if (!fields.has(name)) continue;
    const value = Number(fields.get(name));
    if (!problem || !Number.isInteger(value) || value < least || value > most) return null;
    if (value !== usual[name]) variant[name] = value;
  }
  return variant;
}

/**
 * @param {URLSearchParams} fields
 * @returns {{scene: Scene, task: Task, view: string, linkFault: string}}
 */
function screenOf(fields) {
  const version = fields.get("v");
  const view = fields.get("view") === "practice" ? "practice" : "play";
  const problem = PROBLEMS.find((number) => number === fields.get("problem")) ?? "";
  const usual = { scene: FIRST_SCENE, task: { problem: problem || usualProblem(), limit: "", variants: {} }, view };
  if (version !== null && !VERSIONS.includes(version)) return { ...usual, linkFault: "too_new" };
  const variant = variantOf(fields, problem);
  if (!variant) return { ...usual, linkFault: "bad_limits" };
  const variants = { [problem]: variant };
  if ([null, "4"].includes(version) && !fields.has("board")) {
    const isGeneral = [...fields.keys()].every((name) => GENERAL_FIELDS.includes(name));
    return { ...usual, task: { ...usual.task, variants }, linkFault: isGeneral ? "" : "no_board" };
  }

  const moves = fields.get("moves");
  const areMovesWhole = /^[UDLR]*$/.test(moves ?? "");
  const step = fields.get("step") ?? "";
  return {
    view,
    scene: {
      text: fields.get("board") ?? "",
      isOwn: false,
      output: fields.get("output") ?? "",
      showsGoal: fields.has("goal"),
      game: {
        moves: areMovesWhole ? moves : "",
        player: fields.get("player") === "program" ? "program" : "you",
        step: /^\d+$/.test(step) ? Number(step) : (moves?.length ?? 0),
        kept: [],
      },
    },
    task: { problem, limit: fields.get("limit") ?? "", variants },
    linkFault: areMovesWhole ? "" : "bad_moves",
  };
}

/** Such a link is what `serve --run-code` prints. */
async function practiseIfCodeCanRun() {
  const response = await call("languages", null, new AbortController().signal);
  const reply = response instanceof Response && (await response.json().catch(() => null));
  if (reply?.languages?.length > 0) update({ view: "practice" });
}
