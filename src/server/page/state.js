// What every view is drawn from, beside the replies in `answers.js`.
//
// `work` is what a person would be sorry to lose, and only the operations in `model/` make a new one.
// `state` is the rest of the screen.

import { FIRST_SCENE, open } from "./model/board.js";
import { PROBLEMS, rulesOf } from "./model/task.js";
import { load, loadProgram, save } from "./storage.js";

/** @import { Cell } from "./api.js" */
/** @import { Board } from "./model/board.js" */
/** @import { Practice } from "./model/practice.js" */

/** The problem that was last worked on here. Most people come for 13460. */
export function usualProblem() {
  return PROBLEMS.find((problem) => problem === load("localStorage", "problem")) ?? "13460";
}

let board = open(FIRST_SCENE, { problem: usualProblem(), limit: "", variants: {} });
/** @type {Practice} */
let practice = { runs: {}, wasRunDropped: load("sessionStorage", "running") === "yes" };

export const work = {
  get board() {
    return board;
  },
  get game() {
    return board.game;
  },
  /** Practise always has a problem. */
  get rules() {
    return rulesOf(board.task, state.view === "practice" ? usualProblem() : "");
  },
  get practice() {
    return practice;
  },
};

/** What outlives a reload, besides the address and the programs. */
const KEPT = /** @type {const} */ ([
  ["locale", "localStorage"],
  ["token", "sessionStorage"],
]);

const firstSpoken = navigator.languages.find((tag) => /^(en|ko)\b/.test(tag));

export const state = {
  view: "play",
  locale: firstSpoken?.slice(0, 2) ?? "en",
  token: "",
  /** How many tokens have been typed since the service last answered. */
  tokenTries: 0,
  /** Why the link could not be opened whole, if it could not. */
  linkFault: "",

  isPlaying: false,
  wantsHint: false,
  /** The least size of a cell, in pixels. */
  zoom: 16,

  /** The symbol to draw, or none while playing. */
  pen: "",
  /** @type {Cell} Where the keyboard draws. */
  cursor: { row: 1, col: 1 },
  /** The text that the pen last made. It is plain rows, even if it is no valid board. */
  drawn: "",
  wanted: { rows: "10", cols: "10", moves: "10" },
  /** @type {object | null} The request for a board that is being made. */
  generating: null,
  /** The text that was last copied, and whether that worked. */
  copied: { text: "", worked: false },

  /** By problem. */
  programs: Object.fromEntries(PROBLEMS.map((problem) => [problem, loadProgram(problem)])),
  /** Whether the browser has refused to store them. */
  isUnsaved: !save("localStorage", "probe", ""),
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {Partial<typeof state>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  for (const [name, store] of KEPT) {
    if (name in changes) save(store, name, state[name]);
  }
  for (const listener of listeners) listener();
}

/**
 * @param {Board} next
 * @param {Partial<typeof state>} changes what else changes on the screen
 */
export function setBoard(next, changes = {}) {
  board = next;
  update(changes);
}

/** @param {Practice} next */
export function setPractice(next) {
  practice = next;
  update();
}

for (const [name, store] of KEPT) state[name] = load(store, name) ?? state[name];
save("sessionStorage", "running", "");

// Another tab has changed a program. Were it not shown here, the next key would save over it.
window.addEventListener("storage", ({ key }) => {
  const problem = PROBLEMS.find((number) => key?.endsWith(` ${number}`));
  if (problem) update({ programs: { ...state.programs, [problem]: loadProgram(problem) } });
});
