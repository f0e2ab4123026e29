// What is asked of a board or a program: a problem, perhaps in a teacher's variant, or a move limit of one's own.

/** @typedef {{max_moves?: number, max_side?: number}} Variant The limits that a teacher's task has changed. */

/**
 * @typedef {object} Task
 * @property {string} problem with none, `limit` applies
 * @property {string} limit as typed
 * @property {Record<string, Variant | undefined>} variants by problem, so that one outlasts a look at another
 */

/** @typedef {{problem: string, variant: Variant, limit: string}} Rules Those in force. */

export const PROBLEMS = ["13459", "13460", "15644", "15653"];

export const USUAL_MAX_SIDE = 10;

/** @param {string} problem */
export function usualLimit(problem) {
  return problem === "15653" ? null : 10;
}

/**
 * @param {Task} task
 * @param {string} fallback the problem, if none is chosen
 * @returns {Rules}
 */
export function rulesOf(task, fallback = "") {
  const problem = task.problem || fallback;
  return { problem, variant: task.variants[problem] ?? {}, limit: task.limit };
}

/**
 * The one limit that the heading, the hints and the verdict all go by. NaN if it is not a number.
 * @param {Rules} rules
 */
export function moveLimit({ problem, variant, limit }) {
  if (problem) return variant.max_moves ?? usualLimit(problem);
  const typed = limit.trim();
  if (typed === "") return null;
  return /^\d{1,15}$/.test(typed) ? Number(typed) : NaN;
}

/**
 * @param {Task} task
 * @param {string} problem
 * @returns {Task}
 */
export function chooseProblem(task, problem) {
  return { ...task, problem };
}

/**
 * @param {Task} task
 * @param {string} limit
 * @returns {Task}
 */
export function setLimit(task, limit) {
  return { ...task, problem: "", limit };
}

/**
 * @param {Task} task
 * @param {string} problem
 * @returns {Task}
 */
export function leaveVariant(task, problem) {
  return { ...task, variants: { ...task.variants, [problem]: undefined } };
}
