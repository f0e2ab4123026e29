// The Practise view: the task, the editor and the button that submits, beside the result and a board.

import { editProgram } from "../actions.js";
import { answerTo } from "../answers.js";
import { currentGame } from "../game.js";
import { state, usualProblem } from "../state.js";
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
const SAMPLE_OUTPUTS = { 13459: "1", 13460: "4", 15644: "4\nRURD", 15653: "4" };

export function Practice() {
  const problem = state.problem || usualProblem();
  const program = state.programs[problem];
  const languages = answerTo("languages", null).reply?.languages;
  const language = languages?.find(({ id }) => id === program.language) ?? languages?.[0];
  const request = { problem, language: language?.id ?? program.language, source: program.source };
  const [submission, trial] = [state.submission, state.trial].map((run) => (run?.request.problem === problem ? run : null));

  const hints = [submission, trial].flatMap((run) => (run && !isOutdated(run, request) && run.grade?.hints) || []);
  const markedLines = hints.flatMap(({ line }) => line ?? []);
  const game = currentGame();

  return html`
    <div class="stack">
      <section>
        <${ProblemChoice} problem=${problem} />
        <details open=${!submission}>
          <summary>${say("task")}</summary>
          <${Task} problem=${problem} />
        </details>
      </section>
      <section>
        <${Editor} problem=${problem} language=${request.language} markedLines=${markedLines} />
        <p class="help">${say("editor-help")}</p>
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

/** @param {{problem: string}} props */
function Task({ problem }) {
  return html`
    <div id="task" class="stack">
      <p>${say("task-rules")}</p>
      <p><b>${say("input")}.</b> ${say("task-input")}</p>
      <p><b>${say("output")}.</b> ${say("task-output", { number: Number(problem) })}</p>
      <div class="pair">
        <div>${say("sample-input")}<pre>${SAMPLE}</pre></div>
        <div>${say("sample-output")}<pre>${SAMPLE_OUTPUTS[problem]}</pre></div>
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
      <button disabled=${!state.submission?.progress} onClick=${() => cancel("submission")}>${say("cancel")}</button>
      <button id="submit" class="primary" disabled=${request.source.trim() === ""} onClick=${() => submit(request)}>
        ${say("submit")}
      </button>
    </div>
    <p class="help">${say("language-limits", limits)} ${language.version}</p>
  `;
}
