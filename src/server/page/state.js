// The page's one state object. Every view is drawn from it, and from the replies in `answers.js`.

import { load, loadProgram, save } from "./storage.js";

/** @import { Cell, Failure, Grade, Progress, Refusal } from "./api.js" */

/** @typedef {{max_moves?: number, max_side?: number}} Variant The limits that a teacher's task has changed. */

/**
 * A program that was sent to the service, and what has come back so far.
 * @typedef {object} Submission
 * @property {{problem: string, variant: Variant, language: string, source: string, board?: string}} request
 *   With a `board`, it is run on that alone.
 * @property {string} token the one that it was sent with
 * @property {string} locale the language of its sentences
 * @property {Progress} [progress]
 * @property {Failure} [failure] the verdict, which comes before the grade
 * @property {Grade} [grade]
 * @property {Refusal} [refusal]
 */

/**
 * A board with the game on it. "Undo edit" brings all of it back.
 * @typedef {{board: string, output: string, moves: string | null, player: string, step: number}} Scene
 */

export const PROBLEMS = ["13459", "13460", "15644", "15653"];

export const USUAL_MAX_SIDE = 10;

/** @param {string} problem */
export function usualLimit(problem) {
  return problem === "15653" ? null : 10;
}

const FIRST_BOARD = `#########
#......R#
##...#.B#
###..##.#
#.......#
#.......#
##O.....#
#########`;

/** The problem that was last worked on here. Most people come for 13460. */
export function usualProblem() {
  return PROBLEMS.find((problem) => problem === load("localStorage", "problem")) ?? "13460";
}

/** @type {Scene} */
export const FIRST_SCENE = {
  board: FIRST_BOARD,
  /** What a program printed for this board, to be judged. */
  output: "",
  /** The moves on show, or null for the solution. */
  moves: null,
  /** Whose they are: "you" or "program". */
  player: "you",
  step: 0,
};

/** What outlives a reload, besides the address and the programs. */
const KEPT = /** @type {const} */ ([
  ["locale", "localStorage"],
  ["token", "sessionStorage"],
]);

const firstSpoken = navigator.languages.find((tag) => /^(en|ko)\b/.test(tag));

export const state = {
  ...FIRST_SCENE,
  view: "play",
  /** With no problem, `limit` applies. */
  problem: usualProblem(),
  /** @type {Variant} */
  variant: {},
  limit: "",
  locale: firstSpoken?.slice(0, 2) ?? "en",
  token: "",
  /** Why the link could not be opened whole, if it could not. */
  linkFault: "",

  isPlaying: false,
  wantsHint: false,
  /** Whether a game shows the count to aim for. */
  showsGoal: false,
  /** @type {Pick<Scene, "moves" | "player" | "step"> | null} The game that made way for the solution. */
  shelved: null,
  /** The least size of a cell, in pixels. */
  zoom: 16,

  /** The symbol to draw, or none while playing. */
  pen: "",
  /** @type {Cell} Where the keyboard draws. */
  cursor: { row: 1, col: 1 },
  /** @type {Scene[]} What came before each edit, and what was undone. */
  past: [],
  /** @type {Scene[]} */
  future: [],
  /** Whether the last edit was typing, which further typing joins. */
  isTyping: false,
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
  /** @type {Record<string, Submission | undefined>} By `slotOf` in `submit.js`. */
  runs: {},
  /** Whether the page was closed or reloaded while a program was running. */
  wasRunDropped: load("sessionStorage", "running") === "yes",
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

for (const [name, store] of KEPT) state[name] = load(store, name) ?? state[name];
save("sessionStorage", "running", "");

// Another tab has changed a program. Were it not shown here, the next key would save over it.
window.addEventListener("storage", ({ key }) => {
  const problem = PROBLEMS.find((number) => key?.endsWith(` ${number}`));
  if (problem) update({ programs: { ...state.programs, [problem]: loadProgram(problem) } });
});
