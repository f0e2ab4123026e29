// Sends a program to be run, on the whole suite or on one board, and follows its progress.

import { useBoard } from "./actions.js";
import { call, eventsOf } from "./api.js";
import { movesIn } from "./game.js";
import { state, update } from "./state.js";
import { save } from "./storage.js";

/** @import { Run } from "./api.js" */
/** @import { Submission } from "./state.js" */

/** @typedef {Submission["request"]} Request */

/** The code that we give to a run that the service began, and did not finish. */
const STOPPED = "stopped";

/** Any number that no teacher would type: with a task's own seed, practice would show the cases that it is marked on. */
const PRACTICE_SEED = 7_305_918_246_671_393;

/** @type {Map<string, AbortController>} By slot, the runs that are going on. */
const stops = new Map();
/** The board that a result last put in view, which the next may replace. It leaves a learner's own alone. */
let shownBoard = "";

/**
 * Each task keeps one run on its suite, and one on a single board.
 * @param {Request} request
 */
function slotOf({ problem, variant, board }) {
  return JSON.stringify([problem, variant, board !== undefined]);
}

/** @param {Request} request */
export function latestRun(request) {
  return state.runs[slotOf(request)];
}

/**
 * @param {string} slot
 * @param {Submission | undefined} run
 */
function keep(slot, run) {
  update({ runs: { ...state.runs, [slot]: run }, wasRunDropped: false });
}

/** @param {string} slot */
function stop(slot) {
  stops.get(slot)?.abort();
  stops.delete(slot);
  save("sessionStorage", "running", stops.size > 0 ? "yes" : "");
}

/** @param {Request} request */
export function cancel(request) {
  stop(slotOf(request));
  keep(slotOf(request), undefined);
}

/** @param {Request} request */
export async function submit(request) {
  const slot = slotOf(request);
  stop(slot);
  const stopper = new AbortController();
  const { signal } = stopper;
  stops.set(slot, stopper);
  const { token, locale } = state;
  /** @param {Partial<Submission>} news */
  const tell = (news) => signal.aborted || keep(slot, { request, token, locale, ...news });

  save("sessionStorage", "running", "yes");
  const ending = await follow(request, signal, tell);
  if (signal.aborted) return;

  const counterexample = ending.grade?.counterexample;
  const task = { ...request, problem: state.problem || request.problem, variant: state.variant };
  const isInView = state.view === "practice" && slotOf(task) === slot;
  const isBoardFree = state.past.length === 0 || state.board === shownBoard;
  if (counterexample && isInView && isBoardFree && request.board === undefined) showRun(counterexample, request.problem);
  tell(ending);
  // A reload breaks the stream too, and the page that comes after it must know.
  if (ending.refusal?.code === STOPPED) stops.delete(slot);
  else stop(slot);
}

/** What was refused for want of a token is sent again with the new one. */
export function resubmitRefused() {
  for (const run of Object.values(state.runs)) {
    if (run?.refusal?.code === "unauthorized") submit(run.request);
  }
}

/**
 * Tells of the progress, and gives the grade or why there is none.
 * @param {Submission["request"]} request
 * @param {AbortSignal} signal
 * @param {(news: Pick<Submission, "progress" | "failure">) => void} tell
 * @returns {Promise<Pick<Submission, "grade" | "refusal">>}
 */
async function follow({ problem, variant, language, source, board }, signal, tell) {
  /** @type {Pick<Submission, "progress" | "failure">} */
  const news = { progress: { stage: "queued", done: 0, total: 1 } };
  tell(news);
  const task = { problem, ...variant, seed: PRACTICE_SEED, ...(board !== undefined && { count: 0, boards: [board] }) };
  const response = await call("submit", { task, language, source, detail: "cases" }, signal, "text/event-stream");
  if (!(response instanceof Response)) return { refusal: response };

  const hasBegun = () => news.progress?.stage !== "queued";
  try {
    for await (const { name, data } of eventsOf(response)) {
      if (name === "result") return { grade: data };
      if (name === "error") return { refusal: data.code === "overloaded" && hasBegun() ? { code: STOPPED } : data };
      if (name === "progress") news.progress = data;
      if (name === "failure") news.failure = data;
      tell(news);
    }
  } catch {
    // A stream that breaks is told of below, like one that ends too soon.
  }
  return { refusal: { code: STOPPED } };
}

/**
 * Puts a failed board in view: with the program's own moves if it printed any, else with the solution.
 * @param {Run} run
 * @param {string} problem
 */
export function showRun({ input, got }, problem) {
  const moves = movesIn(got) ?? null;
  const line = { moves, player: moves ? "program" : "you", isPlaying: moves !== null };
  shownBoard = input;
  useBoard(input, { ...line, problem, output: got, pen: "" });
}
