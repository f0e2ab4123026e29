// The one state. Nothing else on the page remembers anything but the service's answers.

/** @import { Cell, Grade, Progress, Refusal } from "./api.js" */

/**
 * @typedef {object} Submission
 * @property {{problem: string, language: string, source: string}} request
 * @property {Progress} [progress]
 * @property {Grade} [grade]
 * @property {Refusal} [refusal]
 */

const FIRST_BOARD = `#########
#......R#
##...#.B#
###..##.#
#.......#
#.......#
##O.....#
#########`;

/** What a link carries, when there is no link. With no problem, `limit` applies. */
export const FIRST_SHARED = { view: "play", board: FIRST_BOARD, problem: "15644", limit: "", output: "" };

/** What outlives a reload. The token goes when the tab closes. */
const KEPT = /** @type {const} */ ([
  ["locale", "localStorage"],
  ["language", "localStorage"],
  ["source", "localStorage"],
  ["token", "sessionStorage"],
]);

const firstSpoken = navigator.languages.find((tag) => /^(en|ko)\b/.test(tag));

export const state = {
  ...FIRST_SHARED,
  locale: firstSpoken?.slice(0, 2) ?? "en",
  token: "",
  isLinkTooNew: false,

  /** @type {string | null} The moves on show, or null for the solution. */
  moves: null,
  /** Whose they are: "you" or "program". */
  player: "you",
  step: 0,
  isPlaying: false,
  wantsHint: false,
  /** The least size of a cell, in pixels. */
  zoom: 16,

  /** The symbol to draw, or none while playing. */
  pen: "",
  /** @type {Cell} Where the keyboard draws. */
  cursor: { row: 1, col: 1 },
  /** @type {string[]} Earlier boards, and those that were undone. */
  past: [],
  /** @type {string[]} */
  future: [],
  /** Whether the last edit was typing, which further typing joins. */
  isTyping: false,
  wanted: { rows: "10", cols: "10", moves: "10" },
  /** @type {object | null} The request for a board that is being made. */
  generating: null,
  /** The text that was last copied, and whether that worked. */
  copied: { text: "", worked: false },

  language: "cpp17",
  source: "",
  /** @type {Submission | null} */
  submission: null,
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
  for (const [name, storage] of KEPT) {
    if (name in changes) tolerating(() => window[storage].setItem(`marble-escape ${name}`, state[name]));
  }
  for (const listener of listeners) listener();
}

/**
 * A browser may refuse storage, or too many changes of address. The page works without either.
 * @param {() => void} action
 */
export function tolerating(action) {
  try {
    action();
  } catch (refusal) {
    console.warn(refusal);
  }
}

for (const [name, storage] of KEPT) {
  tolerating(() => (state[name] = window[storage].getItem(`marble-escape ${name}`) ?? state[name]));
}
