// Sends a program to be run, on the whole suite or on one board, and follows its progress.

import { useBoard } from "./actions.js";
import { call, eventsOf } from "./api.js";
import { movesIn } from "./game.js";
import { state, update } from "./state.js";
import { save } from "./storage.js";

/** @import { Run } from "./api.js" */
/** @import { Submission } from "./state.js" */

/** @typedef {"submission" | "trial"} Slot Where in the state a run is kept. */

/** The code that we give to a run that the service began, and did not finish. */
const STOPPED = "stopped";

const stops = { submission: new AbortController(), trial: new AbortController() };

/** @param {Slot} slot */
export function cancel(slot) {
  stops[slot].abort();
  save("sessionStorage", "running", "");
  update({ [slot]: null });
}

/**
 * @param {Submission["request"]} request
 * @param {boolean} isRepeat whether the same result is on show, and should stay until the new one comes
 */
export async function submit(request, isRepeat = false) {
  const slot = request.board === undefined ? "submission" : "trial";
  stops[slot].abort();
  stops[slot] = new AbortController();
  const { signal } = stops[slot];
  const { token } = state;
  /** @param {Omit<Submission, "request" | "token">} news */
  const tell = (news) => {
    if (signal.aborted || (isRepeat && !news.grade)) return;
    update({ [slot]: { request, token, ...news }, wasRunDropped: false });
  };

  save("sessionStorage", "running", isRepeat ? "" : "yes");
  const ending = await follow(request, signal, tell);
  if (signal.aborted) return;
  // A reload breaks the stream too, and the page that comes after it must know.
  if (ending.refusal?.code !== STOPPED) save("sessionStorage", "running", "");

  const counterexample = ending.grade?.counterexample;
  const isInView = state.view === "practice" && [request.problem, ""].includes(state.problem);
  if (counterexample && isInView && slot === "submission" && !isRepeat) showRun(counterexample, request.problem);
  tell(ending);
}

/**
 * Tells of the progress, and gives the grade or why there is none.
 * @param {Submission["request"]} request
 * @param {AbortSignal} signal
 * @param {(news: Pick<Submission, "progress" | "failure">) => void} tell
 * @returns {Promise<Pick<Submission, "grade" | "refusal">>}
 */
async function follow({ problem, language, source, board }, signal, tell) {
  /** @type {Pick<Submission, "progress" | "failure">} */
  const news = { progress: { stage: "queued", done: 0, total: 1 } };
  tell(news);
  const task = { problem, seed: 0, ...(board !== undefined && { count: 0, boards: [board] }) };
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

/** A grade's sentences are the service's, so in another language it must be asked for again. */
export function translateResults() {
  for (const run of [state.submission, state.trial]) {
    if (run?.grade || run?.progress) submit(run.request, run.grade !== undefined);
  }
}

/**
 * Puts a failed board in view: with the program's own moves if it printed any, else with the solution.
 * @param {Run} run
 * @param {string} problem
 */
export function showRun({ input, got }, problem) {
  const moves = movesIn(got) ?? null;
  const line = { moves, player: moves ? "program" : "you", isPlaying: moves !== null };
  useBoard(input, { ...line, problem, output: got, pen: "" });
}
