// Sends a source to be graded, and follows its progress.

import { useBoard } from "./actions.js";
import { UNREACHABLE, call, eventsOf } from "./api.js";
import { movesIn } from "./game.js";
import { state, update } from "./state.js";

/** @import { Grade } from "./api.js" */
/** @import { Submission } from "./state.js" */

let stop = new AbortController();

export function cancelSubmission() {
  stop.abort();
  update({ submission: null });
}

/** @param {Submission["request"]} request */
export async function submit(request) {
  stop.abort();
  stop = new AbortController();
  const { signal } = stop;
  /** @param {Omit<Submission, "request">} news */
  const tell = (news) => signal.aborted || update({ submission: { request, ...news } });

  tell({ progress: { stage: "queued", done: 0, total: 1 } });
  const response = await call("submit", { ...request, generator: 2 }, signal, "text/event-stream");
  if (!(response instanceof Response)) return tell({ refusal: response });
  try {
    for await (const { name, data } of eventsOf(response)) {
      if (name === "progress") tell({ progress: data });
      if (name === "error") return tell({ refusal: data });
      if (name === "result") {
        if (state.view === "practice" && [request.problem, ""].includes(state.problem)) showFailure(data, request.problem);
        return tell({ grade: data });
      }
    }
  } catch {
    // A stream that breaks is told of below, like one that ends too soon.
  }
  return tell({ refusal: { code: UNREACHABLE } });
}

/**
 * Puts the counterexample on the board: with the program's own moves if it printed any, else ready to play.
 * @param {Grade} grade
 * @param {string} problem
 */
export function showFailure({ counterexample }, problem) {
  if (!counterexample) return;
  const moves = movesIn(counterexample.got) ?? "";
  const line = { moves, player: moves ? "program" : "you", isPlaying: moves !== "" };
  useBoard(counterexample.input, { ...line, problem, output: counterexample.got, pen: "" });
}
