// Keeps the address and the state in step, so that a link, a reload and Back all show the same screen.
// People keep links, so every version of their format must go on opening.

import { call } from "./api.js";
import { FIRST_SCENE, PROBLEMS, USUAL_MAX_SIDE, onChange, state, update, usualLimit, usualProblem } from "./state.js";
import { tolerating } from "./storage.js";

/** @import { Scene, Variant } from "./state.js" */

/** Each has the fields of the one before it, and more. */
const VERSIONS = ["1", "2", "3", "4"];
/** As a task allows them. */
const VARIANT_RANGES = { max_moves: [1, 60], max_side: [USUAL_MAX_SIDE, 64] };
/** These make sense without a board. */
const GENERAL_FIELDS = ["v", "view", "problem", "max_moves", "max_side"];

/** The address that the state had when it was last written or read. */
let written = "";
let isNewPlace = false;

/** @type {Map<number, {past: Scene[], future: Scene[]}>} The edits to undo, at each entry of the history. */
const editsByEntry = new Map();

/**
 * It all goes after the `#`, which browsers never send to a server.
 * @param {Partial<typeof state>} changes how the linked screen differs from this one
 */
export function link(changes = {}) {
  const { view, problem, variant, limit, output, board, moves, player, step, showsGoal } = { ...state, ...changes };
  const rules = problem ? { problem, ...variant } : { limit };
  const optional = { view: view === "play" ? "" : view, ...rules, output, goal: showsGoal ? "fewest" : "" };
  const fields = Object.entries(optional).flatMap(([name, value]) => (value === "" ? [] : [[name, String(value)]]));
  fields.unshift(["v", "4"]);
  if (moves !== null) {
    // Even with no moves yet, this field hides the solution.
    fields.push(["moves", moves]);
    if (player !== "you") fields.push(["player", player]);
    if (step < moves.length) fields.push(["step", String(step)]);
  }
  const address = new URL(location.href);
  address.hash = new URLSearchParams([...fields, ["board", board]]).toString();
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

function writeAddress() {
  const address = link();
  if (address !== written) {
    const entry = (!isNewPlace && history.state) || Math.random();
    tolerating(() => history[isNewPlace ? "pushState" : "replaceState"](entry, "", address));
    written = address;
  }
  isNewPlace = false;
  editsByEntry.set(history.state, { past: state.past, future: state.future });
}

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const token = tokenIn(location.hash);
  fields.delete("token");
  const isTokenAlone = token !== null && fields.size === 0;

  // A link that only brings a token leaves the screen as it is.
  if (!isTokenAlone) Object.assign(state, screenOf(fields), editsByEntry.get(history.state ?? NaN));
  written = link();
  const address = isTokenAlone ? written : `#${fields}`;
  tolerating(() => history.replaceState(history.state ?? Math.random(), "", token ? address : null));
  update({ token: token ?? state.token, isPlaying: false, isTyping: false, wantsHint: false, shelved: null, generating: null });
  if (isTokenAlone) practiseIfCodeCanRun();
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

/** @param {URLSearchParams} fields */
function screenOf(fields) {
  const version = fields.get("v");
  const view = fields.get("view") === "practice" ? "practice" : "play";
  const problem = PROBLEMS.find((number) => number === fields.get("problem"));
  const usual = { ...FIRST_SCENE, view, problem: problem ?? usualProblem(), variant: {}, limit: "", showsGoal: false };
  if (version !== null && !VERSIONS.includes(version)) return { ...usual, linkFault: "too_new" };
  const variant = variantOf(fields, problem ?? "");
  if (!variant) return { ...usual, linkFault: "bad_limits" };
  if ([null, "4"].includes(version) && !fields.has("board")) {
    const isGeneral = [...fields.keys()].every((name) => GENERAL_FIELDS.includes(name));
    return { ...usual, variant, linkFault: isGeneral ? "" : "no_board" };
  }

  const moves = fields.get("moves");
  const areMovesWhole = /^[UDLR]*$/.test(moves ?? "");
  const step = fields.get("step") ?? "";
  return {
    view,
    board: fields.get("board") ?? "",
    problem: problem ?? "",
    variant,
    showsGoal: fields.has("goal"),
    limit: fields.get("limit") ?? "",
    output: fields.get("output") ?? "",
    moves: areMovesWhole ? moves : "",
    player: fields.get("player") === "program" ? "program" : "you",
    step: /^\d+$/.test(step) ? Number(step) : (moves?.length ?? 0),
    linkFault: areMovesWhole ? "" : "bad_moves",
  };
}

/** Such a link is what `serve --run-code` prints. */
async function practiseIfCodeCanRun() {
  const response = await call("languages", null, new AbortController().signal);
  const reply = response instanceof Response && (await response.json().catch(() => null));
  if (reply?.languages?.length > 0) update({ view: "practice" });
}
