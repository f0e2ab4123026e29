// "Run on this board": the learner's program on the board in view, which they can edit and try again.

import { movesIn } from "../model/board.js";
import { USUAL_MAX_SIDE } from "../model/task.js";
import { cancel, submit } from "../submit.js";
import { html } from "../vendor/ui.js";
import { say } from "../words.js";
import { BoardEditor, Faults } from "./edit.js";
import { ProgramsMoves } from "./judge.js";
import { Advice, NoVerdict, Outputs, ProgressBar, Verdict, isOutdated } from "./result.js";

/** @import { Game } from "../game.js" */
/** @import { Submission } from "../model/practice.js" */

/** @param {{trial: Submission | undefined, request: Submission["request"], game: Game, canRun: boolean}} props */
export function TrialPanel({ trial, request, game, canRun }) {
  const board = game.rows.join("\n");
  // A program owes no answer on a board that the problem rules out.
  const side = request.variant.max_side ?? USUAL_MAX_SIDE;
  const isTooLarge = Math.max(game.rows.length, game.rows[0]?.length ?? 0) > side;
  const isReady = canRun && game.isValid && !isTooLarge && request.source.trim() !== "";
  return html`
    <section id="trial-panel">
      <h2>${say("trial")}</h2>
      <div class="row">
        <button id="run" disabled=${!isReady} onClick=${() => submit({ ...request, board })}>${say("trial-run")}</button>
        ${trial?.progress && html`<button onClick=${() => cancel(trial.request)}>${say("trial-stop")}</button>`}
      </div>
      ${isTooLarge && html`<p class="help">${say("trial-too-large", { side })}</p>`}
      <div id="trial" role="status" class="stack">
        ${trial?.request.board === board && html`<${Trial} trial=${trial} request=${request} game=${game} />`}
      </div>
      <${BoardEditor} />
      <${Faults} game=${game} />
    </section>
  `;
}

/** @param {{trial: Submission, request: Submission["request"], game: Game}} props */
function Trial({ trial, request, game }) {
  const { progress, grade } = trial;
  if (progress) return html`<${ProgressBar} progress=${progress} />`;
  if (!grade) return html`<${NoVerdict} submission=${trial} />`;

  const [run] = grade.cases;
  const wasRun = run.message !== undefined;
  const moves = movesIn(run.got ?? "");
  return html`
    ${isOutdated(trial, request) && html`<p class="advice">${say("result-outdated")}</p>`}
    <${Verdict} of=${wasRun ? run : grade} />
    ${wasRun && html`<${Outputs} run=${run} />`}
    ${run.stderr && run.verdict !== "runtime_error" && html`<div class="help">${say("trial-stderr")}<pre>${run.stderr}</pre></div>`}
    ${moves && html`<${ProgramsMoves} game=${game} moves=${moves} />`}
    <${Advice} grade=${grade} />
  `;
}
