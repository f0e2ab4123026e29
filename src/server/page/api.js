// Calls the service, which alone knows the rules.

import { state } from "./state.js";

/**
 * @typedef {{row: number, col: number}} Cell
 * @typedef {{red: Cell | null, blue: Cell | null}} Marbles
 * @typedef {Marbles & {move: string}} Step
 * @typedef {{message: string, row?: number, col?: number}} Fault
 * @typedef {{code: string, errors?: Fault[], board?: string[]}} Refusal
 * @typedef {{id: string, description: string, line?: number, example?: Run}} Advice
 * @typedef {{verdict: string, message: string}} Failure
 * @typedef {{input: string, expected: string, got: string}} Run
 * @typedef {{verdict: string, message?: string, stderr?: string} & Partial<Run>} Case
 * @typedef {{stage: string, done: number, total: number}} Progress
 * @typedef {{id: string, name: string, version: string, time_limit_ms: number, memory_limit_mb: number}} Language
 * @typedef {{min_moves: number | null, steps: Step[], start: {board: string[]}, output?: string, error?: Refusal}} Solved
 * @typedef {{
 *   verdict: string, message: string, passed: number | null, total: number, time_ms?: number, memory_mb?: number,
 *   score: number | null, score_explanation: string | null, cases: Case[], not_run: number, line?: number,
 *   groups: {description: string, passed: number, total: number, not_run: number}[],
 *   likely_mistakes: Advice[], hints: Advice[], counterexample: Run | null,
 * }} Grade
 * @typedef {{
 *   "solve/batch": {results: Solved[]},
 *   replay: {outcome: string, steps: Step[]},
 *   analyze: {min_moves: number | null, solutions: string[]},
 *   generate: {boards: {board: string[]}[]},
 *   verify: {verdict: string, message: string, expected: string, likely_mistakes: Advice[]},
 *   languages: {languages: Language[]},
 * }} Replies
 */

/** The code that we give to a service that did not answer at all. */
export const UNREACHABLE = "unreachable";

/**
 * The response if it is a success, and else why not.
 * @param {string} route
 * @param {object | null} request null for a GET
 * @param {AbortSignal} signal
 * @returns {Promise<Response | Refusal>}
 */
export async function call(route, request, signal, accept = "application/json") {
  // No header could carry any other token, and no service has one.
  if (!/^[!-~]*$/.test(state.token)) return { code: "unauthorized" };
  const headers = {
    Accept: accept,
    "Accept-Language": state.locale,
    "Content-Type": "application/json",
    ...(state.token && { Authorization: `Bearer ${state.token}` }),
  };
  const sending = request && { method: "POST", body: JSON.stringify(request) };
  try {
    const response = await fetch(`v1/${route}`, { headers, signal, ...sending });
    if (response.ok) return response;
    const refusal = await response.json();
    return refusal.code ? refusal : { code: UNREACHABLE };
  } catch {
    // A proxy's own error page ends here too.
    return { code: UNREACHABLE };
  }
}

/**
 * The server-sent events of a response.
 * @param {Response} response
 */
export async function* eventsOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let piece; (piece = await reader?.read()) && !piece.done; ) {
    const blocks = (unread + piece.value).split("\n\n");
    unread = blocks.pop() ?? "";
    for (const block of blocks) {
      const [, name, data] = block.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
      if (name) yield { name, data: JSON.parse(data) };
    }
  }
}
