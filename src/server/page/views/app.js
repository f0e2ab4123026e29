// The frame: the header, one of the two views, and news of the connection.

import { openView } from "../actions.js";
import { anyIs, askAgain, cancelOpenQuestions } from "../answers.js";
import { currentGame } from "../game.js";
import { tokenIn } from "../link.js";
import { state, update, work } from "../state.js";
import { resubmitRefused } from "../submit.js";
import { html, useEffect, useRef } from "../vendor/ui.js";
import { say } from "../words.js";
import { EditPanel } from "./edit.js";
import { GamePanel } from "./game.js";
import { JudgePanel } from "./judge.js";
import { Practice } from "./practice.js";
import { SharePanel } from "./share.js";

export function App() {
  const other = state.locale === "ko" ? { locale: "en", name: "English" } : { locale: "ko", name: "한국어" };
  const switchLocale = () => update({ locale: other.locale });
  const tab = (/** @type {string} */ view, /** @type {string} */ label) =>
    html`<button aria-current=${state.view === view ? "page" : null} onClick=${() => openView(view)}>${label}</button>`;

  // The notice comes last, since it tells of all that the views have asked.
  return html`
    <header>
      <h1>${say("rules-title")}</h1>
      <nav class="row tight">${tab("play", say("view-play"))} ${tab("practice", say("view-practice"))}</nav>
      <a href="docs">API</a>
      <button lang=${other.locale} onClick=${switchLocale}>${other.name}</button>
    </header>
    <main>${state.view === "practice" ? html`<${Practice} />` : html`<${Playground} />`}</main>
    <aside id="notice" aria-live="polite"><${Notice} /></aside>
  `;
}

function Playground() {
  const game = currentGame();
  return html`
    <${GamePanel} game=${game} />
    <div class="stack">
      <${EditPanel} game=${game} />
      <${JudgePanel} game=${game} />
      <${SharePanel} game=${game} />
    </div>
  `;
}

function Notice() {
  const wasRunRefused = Object.values(work.practice.runs).some(
    (run) => run?.refusal?.code === "unauthorized" && run.token === state.token,
  );
  if (anyIs("locked") || wasRunRefused) return html`<${TokenForm} />`;
  if (anyIs("down")) return html`<p>${say("notice-down")}</p>`;
  if (anyIs("slow")) {
    return html`<p>${say("notice-slow")}</p><button onClick=${cancelOpenQuestions}>${say("cancel")}</button>`;
  }
  if (anyIs("cancelled")) return html`<p>${say("notice-cancelled")}</p><button onClick=${askAgain}>${say("retry")}</button>`;
  return state.linkFault ? html`<p>${say("notice-link", { fault: state.linkFault })}</p>` : null;
}

/** It stays for as long as a token is needed, and blocks nothing. */
function TokenForm() {
  const field = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    const isTyping = document.activeElement?.matches("textarea, input, .editor");
    if (!isTyping) field.current?.focus();
  }, [state.token]);

  /** @param {SubmitEvent} event */
  const useToken = (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const given = String(new FormData(form).get("token")).trim();
    form.reset();
    // The link, or the whole line that the service printed, may be pasted.
    update({ token: tokenIn(given) ?? given, tokenTries: state.tokenTries + 1 });
    resubmitRefused();
  };
  return html`
    <form class="row" onSubmit=${useToken}>
      <label class="grow">
        ${state.token ? html`<b class="bad" role="alert">${say("token-refused", { tries: state.tokenTries })}</b>` : say("token-wanted")} ${say("token-where")}
        <input id="token" ref=${field} name="token" type="password" required autocomplete="off" />
      </label>
      <button class="primary">${say("token-use")}</button>
    </form>
  `;
}
