// A submission's progress, and then its grade and the board that breaks it.

import { currentGame, movesIn } from "../game.js";
import { state } from "../state.js";
import { showFailure } from "../submit.js";
import { html, useEffect, useRef } from "../vendor/ui.js";
import { say, sayRefusal } from "../words.js";
import { GamePanel } from "./game.js";
import { ProgramsMoves } from "./judge.js";

/** @import { Grade, Progress } from "../api.js" */
/** @import { Submission } from "../state.js" */

/** @param {{submission: Submission, request: Submission["request"]}} props `request` is what would be sent now */
export function Result({ submission, request }) {
  const { progress, grade, refusal } = submission;
  const isOutdated = submission.request.source !== request.source || submission.request.language !== request.language;
  const isOnTheBoard = state.board === grade?.counterexample?.input;

  const section = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => section.current?.firstElementChild?.scrollIntoView({ block: "nearest" }), [submission.request]);
  useEffect(() => {
    if (grade) section.current?.scrollIntoView({ block: "nearest" });
  }, [grade]);

  return html`
    <section id="result" ref=${section} class=${isOutdated ? "outdated" : ""}>
      <div role="status" class="stack">
        ${isOutdated && html`<p class="advice">${say("result-outdated")}</p>`}
        ${progress && html`<${ProgressBar} progress=${progress} />`}
        ${refusal && html`<p class="bad">${sayRefusal(refusal)}</p>`}
        ${grade && html`<${Summary} grade=${grade} />`}
      </div>
      ${grade && html`<${Groups} grade=${grade} />`}
      ${grade?.counterexample && html`<${Outputs} grade=${grade} problem=${request.problem} isOnTheBoard=${isOnTheBoard} />`}
    </section>
    ${isOnTheBoard && html`<${GamePanel} game=${currentGame()} />`}
  `;
}

/** @param {{progress: Progress}} props */
function ProgressBar({ progress }) {
  return html`
    <h2>${say("stage", { stage: progress.stage })}</h2>
    <progress value=${progress.done} max=${progress.total} aria-label=${say("result")} />
  `;
}

/** @param {{grade: Grade}} props */
function Summary({ grade }) {
  const { verdict, message, passed, total, time_ms, memory_mb } = grade;
  const isOutput = ["compile_error", "runtime_error", "judge_error"].includes(verdict);
  const advice = (/** @type {string} */ label, /** @type {{description: string}[]} */ list) =>
    list.map(({ description }) => html`<p class="advice"><b>${label}:</b> ${description}</p>`);

  return html`
    <h2 class=${verdict === "accepted" ? "good" : "bad"}>${say("verdict", { verdict })}</h2>
    ${time_ms !== undefined && html`<p class="help">${say("result-figures", { passed: passed ?? 0, total, time_ms, memory_mb: memory_mb ?? 0 })}</p>`}
    ${isOutput ? html`<pre>${message}</pre>` : html`<p>${message}</p>`}
    ${advice(say("likely-mistake"), grade.likely_mistakes)} ${advice(say("hint"), grade.hints)}
  `;
}

/** @param {{grade: Grade}} props */
function Groups({ grade }) {
  if (grade.time_ms === undefined) return null;
  const items = grade.groups.map(
    ({ description, passed, total }) =>
      html`<li class=${passed === total ? "good" : "bad"}>${passed === total ? "✓" : "✗"} ${description} <span>${passed} / ${total}</span></li>`,
  );
  return html`<ul id="groups">${items}</ul>`;
}

/** @param {{grade: Grade, problem: string, isOnTheBoard: boolean}} props */
function Outputs({ grade, problem, isOnTheBoard }) {
  const { input = "", expected = "", got = "" } = grade.counterexample ?? {};
  const moves = movesIn(got);
  return html`
    <div id="counterexample" class="pair">
      <div>${say("counterexample")}<pre>${input}</pre></div>
      <div>${say("expected")}<pre>${expected}</pre></div>
      <div>${say("got")}<pre>${got.split("\n").slice(0, 12).join("\n")}</pre></div>
    </div>
    ${isOnTheBoard && moves && html`<${ProgramsMoves} game=${currentGame()} moves=${moves} />`}
    ${!isOnTheBoard && html`<p><button onClick=${() => showFailure(grade, problem)}>${say("show-counterexample")}</button></p>`}
  `;
}
