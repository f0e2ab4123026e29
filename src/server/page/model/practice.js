// The runs of the learner's programs. Each task keeps one on its suite, and one on a single board.

/** @import { Failure, Grade, Progress, Refusal } from "../api.js" */
/** @import { Variant } from "./task.js" */

/**
 * With a `board`, the program is run on that alone.
 * @typedef {{problem: string, variant: Variant, language: string, source: string, board?: string}} Request
 */

/**
 * A program that was sent to the service, and what has come back so far.
 * @typedef {object} Submission
 * @property {Request} request
 * @property {string} token the one that it was sent with
 * @property {string} locale the language of its sentences
 * @property {Progress} [progress] only while it runs
 * @property {Failure} [failure] the verdict, which comes before the grade
 * @property {Grade} [grade]
 * @property {Refusal} [refusal]
 * @property {Progress} [reached] how far it had come when it was refused
 */

/**
 * @typedef {object} Practice
 * @property {Record<string, Submission | undefined>} runs by slot
 * @property {boolean} wasRunDropped whether the page was closed or reloaded while a program was running
 */

/** The code that we give to a run that the learner stopped. */
const CANCELLED = "cancelled";

/** @param {Request} request */
export function slotOf({ problem, variant, board }) {
  return JSON.stringify([problem, variant, board !== undefined]);
}

/**
 * @param {Practice} practice
 * @param {Request} request
 */
export function latestRun({ runs }, request) {
  return runs[slotOf(request)];
}

/**
 * @param {Practice} practice
 * @param {Request} request
 * @param {{token: string, locale: string}} sender
 */
export function start(practice, request, { token, locale }) {
  return keep(practice, { request, token, locale, progress: { stage: "queued", done: 0, total: 1 } });
}

/**
 * @param {Practice} practice
 * @param {Request} request
 * @param {Pick<Submission, "progress" | "failure">} news
 */
export function advance(practice, request, news) {
  const run = running(practice, request);
  return run ? keep(practice, { ...run, ...news }) : practice;
}

/**
 * @param {Practice} practice
 * @param {Request} request
 * @param {Pick<Submission, "grade" | "refusal">} ending
 */
export function finish(practice, request, ending) {
  const run = running(practice, request);
  if (!run) return practice;
  return keep(practice, { request, token: run.token, locale: run.locale, reached: run.progress, ...ending });
}

/**
 * @param {Practice} practice
 * @param {Request} request any of the same slot
 */
export function cancel(practice, request) {
  const run = latestRun(practice, request);
  return run ? finish(practice, run.request, { refusal: { code: CANCELLED } }) : practice;
}

/**
 * News of a run that has ended, or been replaced, is stale.
 * @param {Practice} practice
 * @param {Request} request
 */
function running(practice, request) {
  const run = latestRun(practice, request);
  return run?.request === request && run.progress ? run : undefined;
}

/**
 * @param {Practice} practice
 * @param {Submission} run
 * @returns {Practice}
 */
function keep({ runs }, run) {
  return { runs: { ...runs, [slotOf(run.request)]: run }, wasRunDropped: false };
}
