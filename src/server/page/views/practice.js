// The task, the editor and the button that submits.

import { answerTo } from "../answers.js";
import { onChange, state, update } from "../state.js";
import { cancelSubmission, submit } from "../submit.js";
import { html, useEffect, useRef } from "../vendor/ui.js";
import { say } from "../words.js";
import { ProblemChoice, valueOf } from "./fields.js";
import { Result } from "./result.js";

/** @import { Language } from "../api.js" */

const SAMPLE = "5 7\n#######\n#B..#.#\n#.#...#\n#R..#O#\n#######";
/** @type {Record<string, string>} */
const SAMPLE_OUTPUTS = { 13459: "1", 13460: "4", 15644: "4\nRURD", 15653: "4" };

export function Practice() {
  const problem = state.problem || "13460";
  const languages = answerTo("languages", null).reply?.languages;
  const language = languages?.find(({ id }) => id === state.language) ?? languages?.[0];
  const request = { problem, language: language?.id ?? state.language, source: state.source };
  const submission = state.submission?.request.problem === problem ? state.submission : null;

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
        <${Editor} />
        <p class="help">${say("editor-help")}</p>
        ${languages?.length === 0 && html`<${HowToRunCode} />`}
        ${language && html`<${SubmitRow} languages=${languages} language=${language} request=${request} />`}
      </section>
    </div>
    <div class="stack">
      ${submission
        ? html`<${Result} submission=${submission} request=${request} />`
        : html`<section><h2>${say("result")}</h2><p class="help">${say("result-none")}</p></section>`}
    </div>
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
  const choose = (event) => update({ language: valueOf(event) });
  const limits = { seconds: language.time_limit_ms / 1000, megabytes: language.memory_limit_mb };
  return html`
    <div class="row">
      <label class="grow">
        ${say("language")}
        <select id="language" value=${language.id} onChange=${choose}>
          ${languages.map(({ id, name }) => html`<option value=${id}>${name}</option>`)}
        </select>
      </label>
      <button disabled=${!state.submission?.progress} onClick=${cancelSubmission}>${say("cancel")}</button>
      <button id="submit" class="primary" disabled=${request.source.trim() === ""} onClick=${() => submit(request)}>
        ${say("submit")}
      </button>
    </div>
    <p class="help">${say("language-limits", limits)} ${language.version}</p>
  `;
}

/** @type {ReturnType<typeof import("../vendor/editor.js").mountEditor> | null} */
let editor = null;

function showSource() {
  editor?.show({ source: state.source, language: state.language, label: say("editor-label") });
}

// CodeMirror must not be told of a change while it is telling us of one.
onChange(() => queueMicrotask(showSource));

/** It is large, so it is fetched only when this view opens. */
function Editor() {
  const host = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    import("../vendor/editor.js").then(({ mountEditor }) => {
      if (!host.current) return;
      editor = mountEditor(host.current, (source) => update({ source }));
      showSource();
    });
    return () => {
      editor?.destroy();
      editor = null;
    };
  }, []);
  return html`<div class="editor" ref=${host} />`;
}
