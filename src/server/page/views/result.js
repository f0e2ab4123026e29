// A submission's progress, and then its grade: the score, the advice, and the boards that it fails on.

import { showRun } from "../actions.js";
import { movesIn } from "../model/board.js";
import { state, work } from "../state.js";
import { html, useEffect, useRef } from "../vendor/ui.js";
import { say, sayRefusal } from "../words.js";
import { ProgramsMoves } from "./judge.js";

/** @import { Failure, Grade, Progress, Run } from "../api.js" */
/** @import { Game } from "../game.js" */
/** @import { Submission } from "../model/practice.js" */

const MAX_OUTPUT_LINES = 12;
/** The service keeps no more of an output than about this. */
const KEPT_OUTPUT_BYTES = 1020;

/**
 * @param {Submission} submission
 * @param {Submission["request"]} request what would be sent now
 */
export function isOutdated({ request: sent }, request) {
  return sent.source !== request.source || sent.language !== request.language;
}

export function NoResult() {
  return html`
    <section id="result">
      <h2>${say("result")}</h2>
      ${work.practice.wasRunDropped && html`<p class="advice">${say("result-dropped")}</p>`}
      <p class="help">${say("result-none")}</p>
    </section>
  `;
}

/** @param {{submission: Submission, request: Submission["request"], game: Game}} props */
export function Result({ submission, request, game }) {
  const { progress, failure, grade, refusal } = submission;
  const outdated = isOutdated(submission, request);

  const section = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    // Not away from someone who is typing.
    if (document.activeElement?.matches("textarea, input, .editor")) return;
    section.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
  }, [submission.request, grade !== undefined]);

  return html`
    <section id="result" ref=${section} class=${outdated ? "outdated" : ""}>
      <div role="status" class="stack">
        ${outdated && html`<p class="advice">${say("result-outdated")}</p>`}
        ${grade && submission.locale !== state.locale && html`<p class="help">${say("result-other-language")}</p>`}
        ${failure && html`<${Verdict} of=${failure} />`}
        ${progress && html`<${ProgressBar} progress=${progress} />`}
        ${refusal && html`<${NoVerdict} submission=${submission} />`}
        ${grade && html`<${Verdict} of=${grade} /><${Advice} grade=${grade} />`}
      </div>
      ${grade?.counterexample && html`<${Counterexample} run=${grade.counterexample} problem=${request.problem} game=${game} />`}
      ${grade?.time_ms !== undefined && html`<${Score} grade=${grade} /><${FailedCases} grade=${grade} problem=${request.problem} />`}
    </section>
  `;
}

/** @param {{submission: Submission}} props */
export function NoVerdict({ submission: { refusal, reached } }) {
  const isLate = refusal?.code === "deadline_exceeded" && reached?.stage === "running";
  const why = isLate ? say("result-deadline", { passed: reached.done, total: reached.total }) : refusal && sayRefusal(refusal);
  return html`<p class="bad">${why}</p>`;
}

/** @param {{progress: Progress}} props */
export function ProgressBar({ progress }) {
  return html`
    <strong>${say("stage", { stage: progress.stage })}</strong>
    <progress value=${progress.done} max=${progress.total} aria-label=${say("result")} />
  `;
}

/** @param {{of: Failure}} props */
export function Verdict({ of: { verdict, message } }) {
  const isOutput = ["compile_error", "runtime_error", "judge_error"].includes(verdict);
  return html`
    <h2 class=${verdict === "accepted" ? "good" : "bad"}>${say("verdict", { verdict })}</h2>
    ${verdict !== "accepted" && (isOutput ? html`<pre>${message}</pre>` : html`<p>${message}</p>`)}
  `;
}

/** @param {{grade: Grade}} props */
export function Advice({ grade }) {
  const advice = (/** @type {string} */ label, /** @type {Grade["hints"]} */ list) =>
    list.map(
      ({ description, example }) => html`
        <p class="advice"><b>${label}:</b> ${description}</p>
        ${example && html`<${Outputs} run=${example} inputLabel=${say("input")} />`}
      `,
    );
  return html`${advice(say("likely-mistake"), grade.likely_mistakes)}${advice(say("hint"), grade.hints)}`;
}

/** @param {{grade: Grade}} props */
function Score({ grade }) {
  const { score, score_explanation, passed, total, time_ms = 0, memory_mb = 0 } = grade;
  const arithmetic = html`
    <details id="score">
      <summary>${say("score", { score: score ?? 0 })}</summary>
      <p class="help">${score_explanation}</p>
    </details>
  `;
  return html`
    ${score === 100 ? html`<b id="score">${say("score-full")}</b>` : arithmetic}
    <p class="help">${say("result-figures", { passed: passed ?? 0, total, time_ms, memory_mb })}</p>
    <ul id="groups">${grade.groups.map(groupItem)}</ul>
  `;
}

/**
 * A case that was not run has not failed.
 * @param {Grade["groups"][0]} group
 */
function groupItem({ description, passed, total, not_run }) {
  let [tone, mark] = ["good", "✓"];
  if (not_run > 0) [tone, mark] = ["help", "–"];
  if (passed + not_run < total) [tone, mark] = ["bad", "✗"];
  const note = not_run > 0 && `, ${say("not-run", { cases: not_run })}`;
  return html`<li class=${tone}>${mark} ${description} <span>${passed} / ${total}${note}</span></li>`;
}

/** @param {{grade: Grade, problem: string}} props */
function FailedCases({ grade, problem }) {
  const failed = grade.total - grade.not_run - (grade.passed ?? 0);
  const shown = grade.cases.flatMap(({ verdict, message, input, expected = "", got = "" }, index) => {
    if (input === undefined) return [];
    const run = { input, expected, got };
    return html`
      <b>${say("case", { number: index + 1 })}: ${say("verdict", { verdict })}</b>
      ${verdict === "runtime_error" ? html`<pre>${message}</pre>` : html`<p>${message}</p>`}
      <${Outputs} run=${run} inputLabel=${say("input")} />
      <p><button onClick=${() => showOnTheBoard(run, problem)}>${say("show-counterexample")}</button></p>
    `;
  });
  if (failed === 0) return null;
  return html`
    <details id="failed-cases">
      <summary>${say("failed-cases", { failed })}</summary>
      <div class="stack">${shown}</div>
    </details>
  `;
}

/**
 * @param {Run} run
 * @param {string} problem
 */
function showOnTheBoard(run, problem) {
  showRun(run, problem);
  document.getElementById("board")?.focus();
}

/** @param {{run: Run, problem: string, game: Game}} props */
function Counterexample({ run, problem, game }) {
  const isOnTheBoard = work.board.text === run.input;
  const moves = movesIn(run.got);
  return html`
    <div id="counterexample"><${Outputs} run=${run} inputLabel=${say("counterexample")} /></div>
    ${isOnTheBoard && moves && html`<${ProgramsMoves} game=${game} moves=${moves} />`}
    ${!isOnTheBoard && html`<p><button onClick=${() => showOnTheBoard(run, problem)}>${say("show-counterexample")}</button></p>`}
  `;
}

/** @param {{run: Run, inputLabel?: string}} props */
export function Outputs({ run: { input, expected, got }, inputLabel }) {
  const lines = got.trimEnd().split("\n");
  const isCut = lines.length > MAX_OUTPUT_LINES || new Blob([got]).size > KEPT_OUTPUT_BYTES;
  return html`
    <div class="pair">
      ${inputLabel && html`<div>${inputLabel}<pre>${input}</pre></div>`}
      <div>${say("expected")}<pre>${expected}</pre></div>
      <div>${say("got")}<pre>${lines.slice(0, MAX_OUTPUT_LINES).join("\n")}</pre>${isCut && say("got-more")}</div>
    </div>
  `;
}
