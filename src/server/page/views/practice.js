// The Practise view: the task, the editor and the button that submits, beside the result and a board.

import { editProgram, leaveVariant } from "../actions.js";
import { answerTo } from "../answers.js";
import { currentGame } from "../game.js";
import { latestRun } from "../model/practice.js";
import { USUAL_MAX_SIDE, moveLimit } from "../model/task.js";
import { state, work } from "../state.js";
import { cancel, submit } from "../submit.js";
import { html } from "../vendor/ui.js";
import { say } from "../words.js";
import { Editor } from "./editor.js";
import { ProblemChoice, valueOf } from "./fields.js";
import { GamePanel } from "./game.js";
import { NoResult, Result, isOutdated } from "./result.js";
import { TrialPanel } from "./trial.js";

/** @import { Language } from "../api.js" */

const SAMPLE = "5 7\n#######\n#B..#.#\n#.#...#\n#R..#O#\n#######";
/** @type {Record<string, string>} */
const OUTPUT_FORMS = { 13459: "escape", 13460: "minimum", 15644: "path", 15653: "minimum" };

export function Practice() {
  const { problem, variant } = work.rules;
  const program = state.programs[problem];
  const languages = answerTo("languages", null).reply?.languages;
  const language = languages?.find(({ id }) => id === program.language) ?? languages?.[0];
  const request = { problem, variant, language: language?.id ?? program.language, source: program.source };
  const submission = latestRun(work.practice, request);
  const trial = latestRun(work.practice, { ...request, board: work.board.text });

  const grades = [submission, trial].flatMap((run) => (run && !isOutdated(run, request) && run.grade) || []);
  const markedLines = grades.flatMap((grade) => [grade, ...grade.hints]).flatMap(({ line }) => line ?? []);
  const game = currentGame();

  return html`
    <div class="stack">
      <section>
        <${ProblemChoice} problem=${problem} />
        ${Object.keys(variant).length > 0 && html`<${VariantNote} problem=${problem} />`}
        <details open=${!submission}>
          <summary>${say("task")}</summary>
          <${Task} problem=${problem} />
        </details>
      </section>
      <section>
        <${Editor} problem=${problem} language=${request.language} markedLines=${markedLines} />
        ${state.isUnsaved && html`<p id="unsaved" class="advice" role="alert">${say("editor-unsaved")}</p>`}
        <p class="help">${say("editor-help")} ${!state.isUnsaved && say("editor-saved")}</p>
        ${languages?.length === 0 && html`<${HowToRunCode} />`}
        ${language && html`<${SubmitRow} languages=${languages} language=${language} request=${request} />`}
      </section>
    </div>
    <div class="stack beside">
      ${submission ? html`<${Result} submission=${submission} request=${request} game=${game} />` : html`<${NoResult} />`}
      <${GamePanel} game=${game} />
    </div>
    <${TrialPanel} trial=${trial} request=${request} game=${game} canRun=${language !== undefined} />
  `;
}

/**
 * The variables of the rules' text.
 * @param {string} problem
 */
function limitsOf(problem) {
  const limit = moveLimit(work.rules);
  const form = limit === null ? "unlimited" : OUTPUT_FORMS[problem];
  return { form, limit: limit ?? 0, side: work.rules.variant.max_side ?? USUAL_MAX_SIDE };
}

/** @param {{problem: string}} props */
function VariantNote({ problem }) {
  return html`
    <p id="variant" class="advice">${say("variant", limitsOf(problem))}</p>
    <p><button onClick=${leaveVariant}>${say("leave-variant")}</button></p>
  `;
}

/** @param {{problem: string}} props */
function Task({ problem }) {
  const limits = limitsOf(problem);
  const request = { items: [{ board: SAMPLE, problem, max_moves: work.rules.variant.max_moves, detail: "moves" }] };
  const output = answerTo("solve/batch", request).reply?.results[0].output;
  return html`
    <div id="task" class="stack">
      <p>${say("rules-game")}</p>
      <p><b>${say("rules-input-heading")}.</b> ${say("rules-input", limits)}</p>
      <p><b>${say("rules-output-heading")}.</b> ${say("rules-output", limits)}</p>
      <div class="pair">
        <div>${say("rules-sample-input")}<pre>${SAMPLE}</pre></div>
        <div>${say("rules-sample-output")}<pre>${output}</pre></div>
      </div>
    </div>
  `;
}

function HowToRunCode() {
  return html`
    <div id="no-run-code" class="advice">
      <p>${say("no-run-code")}</p>
      <pre>marble-escape serve --run-code</pre>
    </div>
  `;
}

/** @param {{languages: Language[], language: Language, request: Parameters<typeof submit>[0]}} props */
function SubmitRow({ languages, language, request }) {
  /** @param {Event} event */
  const choose = (event) => editProgram(request.problem, { language: valueOf(event) });
  const limits = { seconds: language.time_limit_ms / 1000, megabytes: language.memory_limit_mb };
  return html`
    <div class="row">
      <label class="grow">
        ${say("language")}
        <select id="language" value=${language.id} onChange=${choose}>
          ${languages.map(({ id, name }) => html`<option value=${id}>${name}</option>`)}
        </select>
      </label>
      <button disabled=${!latestRun(work.practice, request)?.progress} onClick=${() => cancel(request)}>${say("cancel")}</button>
      <button id="submit" class="primary" disabled=${request.source.trim() === ""} onClick=${() => submit(request)}>
        ${say("submit")}
      </button>
    </div>
    <p class="help">${say("language-limits", limits)} ${language.version}</p>
  `;
}
