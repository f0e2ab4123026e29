// "Run on this board": the learner's program on the board in view, which they can edit and try again.

import { submit } from "../submit.js";
import { html } from "../vendor/ui.js";
import { say, sayRefusal } from "../words.js";
import { BoardEditor, Faults } from "./edit.js";
import { Advice, Outputs, ProgressBar, Verdict, isOutdated } from "./result.js";

/** @import { Game } from "../game.js" */
/** @import { Submission } from "../state.js" */

/** A program owes no answer on a board that the problem rules out. */
const MAX_SIDE = 10;

/** @param {{trial: Submission | null, request: Submission["request"], game: Game, canRun: boolean}} props */
export function TrialPanel({ trial, request, game, canRun }) {
  const board = game.rows.join("\n");
  const isTooLarge = Math.max(game.rows.length, game.rows[0]?.length ?? 0) > MAX_SIDE;
  const isReady = canRun && game.isValid && !isTooLarge && request.source.trim() !== "";
  return html`
    <section>
      <h2>${say("trial")}</h2>
      <p><button id="run" disabled=${!isReady} onClick=${() => submit({ ...request, board })}>${say("trial-run")}</button></p>
      ${isTooLarge && html`<p class="help">${say("trial-too-large")}</p>`}
      <div id="trial" role="status" class="stack">
        ${trial?.request.board === board && html`<${Trial} trial=${trial} request=${request} />`}
      </div>
      <${BoardEditor} />
      <${Faults} game=${game} />
    </section>
  `;
}

/** @param {{trial: Submission, request: Submission["request"]}} props */
function Trial({ trial, request }) {
  const { progress, grade, refusal } = trial;
  if (progress) return html`<${ProgressBar} progress=${progress} />`;
  if (!grade) return refusal && html`<p class="bad">${sayRefusal(refusal)}</p>`;

  const [run] = grade.cases;
  // A wrong answer's message is about a smaller board that the service has found, and not this one.
  const isPlain = run.verdict === "wrong_answer";
  return html`
    ${isOutdated(trial, request) && html`<p class="advice">${say("result-outdated")}</p>`}
    <${Verdict} of=${isPlain ? { verdict: run.verdict, message: "" } : grade} />
    ${run.got !== undefined && html`<${Outputs} run=${run} />`}
    <${Advice} grade=${grade} />
  `;
}
