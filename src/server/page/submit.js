// Sends a program to be run, on the whole suite or on one board, and follows its progress.

import { showRun } from "./actions.js";
import { call, eventsOf } from "./api.js";
import { isFree } from "./model/board.js";
import * as runs from "./model/practice.js";
import { setPractice, state, work } from "./state.js";
import { save } from "./storage.js";

/** @import { Request, Submission } from "./model/practice.js" */

/** The code that we give to a run that the service began, and did not finish. */
const STOPPED = "stopped";

/** Any number that no teacher would type: with a task's own seed, practice would show the cases that it is marked on. */
const PRACTICE_SEED = 7_305_918_246_671_393;

/** @type {Map<string, AbortController>} By slot, the runs that are going on. */
const stops = new Map();

/** @param {string} slot */
function stop(slot) {
  stops.get(slot)?.abort();
  stops.delete(slot);
  save("sessionStorage", "running", stops.size > 0 ? "yes" : "");
}

/** @param {Request} request */
export function cancel(request) {
  stop(runs.slotOf(request));
  setPractice(runs.cancel(work.practice, request));
}

/** @param {Request} wanted */
export async function submit(wanted) {
  // A run is known by its request, so each has a copy of its own.
  const request = { ...wanted };
  const slot = runs.slotOf(request);
  stop(slot);
  const stopper = new AbortController();
  stops.set(slot, stopper);
  save("sessionStorage", "running", "yes");

  setPractice(runs.start(work.practice, request, state));
  const ending = await follow(request, stopper.signal);
  if (stopper.signal.aborted) return;

  const counterexample = request.board === undefined && ending.grade?.counterexample;
  const isInView = state.view === "practice" && runs.slotOf({ ...request, ...work.rules }) === slot;
  if (counterexample && isInView && isFree(work.board)) showRun(counterexample, request.problem);
  setPractice(runs.finish(work.practice, request, ending));
  // A reload breaks the stream too, and the page that comes after it must know.
  if (ending.refusal?.code === STOPPED) stops.delete(slot);
  else stop(slot);
}

/** What was refused for want of a token is sent again with the new one. */
export function resubmitRefused() {
  for (const run of Object.values(work.practice.runs)) {
    if (run?.refusal?.code === "unauthorized") submit(run.request);
  }
}

/**
 * Tells of the progress, and gives the grade or why there is none.
 * @param {Request} request
 * @param {AbortSignal} signal
 * @returns {Promise<Pick<Submission, "grade" | "refusal">>}
 */
async function follow(request, signal) {
  const { problem, variant, language, source, board } = request;
  const task = { problem, ...variant, seed: PRACTICE_SEED, ...(board !== undefined && { count: 0, boards: [board] }) };
  const response = await call("submit", { task, language, source, detail: "cases" }, signal, "text/event-stream");
  if (!(response instanceof Response)) return { refusal: response };

  const hasBegun = () => runs.latestRun(work.practice, request)?.progress?.stage !== "queued";
  try {
    for await (const { name, data } of eventsOf(response)) {
      if (name === "result") return { grade: data };
      if (name === "error") return { refusal: data.code === "overloaded" && hasBegun() ? { code: STOPPED } : data };
      if (name === "progress") setPractice(runs.advance(work.practice, request, { progress: data }));
      if (name === "failure") setPractice(runs.advance(work.practice, request, { failure: data }));
    }
  } catch {
    // A stream that breaks is told of below, like one that ends too soon.
  }
  return { refusal: { code: STOPPED } };
}
