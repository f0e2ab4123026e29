// Caches the service's replies by request. A request and its reply so far are called a question.
//
// A view asks for what it needs each time that it is drawn, so it can never show the reply to an
// older request. A request that no view needs any more is aborted, and one that met an outage is
// sent again until it is answered.

import { UNREACHABLE, call } from "./api.js";
import { state, update } from "./state.js";

/** @import { Refusal, Replies } from "./api.js" */

/**
 * @template Reply
 * @typedef {object} Answer
 * @property {"waiting" | "slow" | "down" | "locked" | "cancelled" | "refused" | "done"} status
 * @property {Reply} [reply]
 * @property {Refusal} [refusal]
 */

/** @typedef {Answer<any> & {stop: AbortController}} Question */

const SLOW_MS = 600;
const RETRY_MS = 1000;
const MAX_KEPT = 100;
const OPEN = ["waiting", "slow", "down"];

/** @type {Map<string, Question>} The oldest first. */
const questions = new Map();
/** @type {Set<Question>} Those that the screen asks. */
const asked = new Set();

/**
 * @param {string} route
 * @param {object | null} request
 */
function keyOf(route, request) {
  return JSON.stringify([route, request, state.locale, state.token]);
}

/**
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {object | null} request
 * @param {number} pause milliseconds to wait first, in case more is typed
 * @returns {Answer<Replies[Route]>}
 */
export function answerTo(route, request, pause = 0) {
  const key = keyOf(route, request);
  let question = questions.get(key);
  if (!question) {
    question = { status: "waiting", stop: new AbortController() };
    questions.set(key, question);
    pursue(question, route, request, pause);
  }
  asked.add(question);
  return question;
}

/**
 * @param {Question} question
 * @param {string} route
 * @param {object | null} request
 * @param {number} pause
 */
async function pursue(question, route, request, pause) {
  const { signal } = question.stop;
  /** @param {Answer<unknown>} news */
  const tell = (news) => {
    if (signal.aborted) return;
    Object.assign(question, news);
    update(news.status === "done" ? { tokenTries: 0 } : {});
  };
  setTimeout(() => question.status === "waiting" && tell({ status: "slow" }), pause + SLOW_MS);

  await sleep(pause);
  while (!signal.aborted) {
    const response = await call(route, request, signal);
    if (response instanceof Response) {
      const reply = await response.json().catch(() => undefined);
      if (reply) return tell({ status: "done", reply });
    } else if (response.code === "unauthorized") {
      return tell({ status: "locked" });
    } else if (![UNREACHABLE, "overloaded"].includes(response.code)) {
      return tell({ status: "refused", refusal: response });
    }
    tell({ status: "down" });
    await sleep(RETRY_MS);
  }
}

/** @param {number} milliseconds */
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @param {() => void} draw */
export function drawingWithAnswers(draw) {
  asked.clear();
  draw();
  for (const [key, question] of questions) {
    if (!asked.has(question) && (question.status !== "done" || questions.size > MAX_KEPT)) {
      question.stop.abort();
      questions.delete(key);
    }
  }
}

/**
 * Whether anything that the screen has asked so far stands so.
 * @param {string} status
 */
export function anyIs(status) {
  return [...asked].some((question) => question.status === status);
}

export function cancelOpenQuestions() {
  for (const question of asked) {
    if (!OPEN.includes(question.status)) continue;
    question.stop.abort();
    question.status = "cancelled";
  }
  update({ generating: null });
}

export function askAgain() {
  for (const [key, { status }] of questions) {
    if (status === "cancelled") questions.delete(key);
  }
  update();
}
