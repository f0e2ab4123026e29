// Calls the service, which alone knows the rules.

import { byId } from "./dom.js";

/**
 * @typedef {{row: number, col: number}} Cell
 * @typedef {{red: Cell | null, blue: Cell | null}} Marbles
 * @typedef {Marbles & {move: string}} Step
 * @typedef {{message: string, row?: number, col?: number, line?: number}} Fault
 * @typedef {{detail: string, errors?: Fault[], board?: string[]}} Problem
 * @typedef {{
 *   min_moves: number | null, max_moves: number | null, steps: Step[], error?: Problem,
 *   start: Marbles & {hole: Cell, board: string[]},
 * }} Solved
 * @typedef {{
 *   "solve/batch": {results: Solved[]},
 *   replay: {outcome: string, steps: Step[]},
 *   analyze: {min_moves: number | null, solution_count: number, solutions: string[]},
 *   generate: {boards: {board: string[]}[]},
 *   verify: {verdict: string, message: string, expected: string, likely_mistakes: {description: string}[]},
 * }} Replies
 */

// Kept in memory only, so it is never in a link and never on disk.
let token = "";

export function usesToken() {
  return token !== "";
}

/**
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {object} request
 * @returns {Promise<Replies[Route]>}
 */
export async function post(route, request) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`v1/${route}`, { method: "POST", headers, body: JSON.stringify(request) }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.status === 401 && (await askForToken())) return post(route, request);
  if (response.ok) return response.json();
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ? `${problem.title}: ${problem.detail}` : `The server answered ${response.status}.`);
}

/** @returns {Promise<boolean>} whether one was given */
async function askForToken() {
  const dialog = byId("token-dialog", HTMLDialogElement);
  const field = byId("token", HTMLInputElement);
  byId("token-note", HTMLElement).textContent = token ? "It refused that one." : "It is kept until you leave this page.";
  field.value = dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  token = dialog.returnValue ? field.value.trim() : "";
  return usesToken();
}
