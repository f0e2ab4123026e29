// Where a board comes from: the text field, the pen or the generator.

import { pasteBoard, redoEdit, startPuzzle, typeBoard, typeLimit, undoEdit } from "../actions.js";
import { answerTo } from "../answers.js";
import { blankBoard } from "../cells.js";
import { state, update, work } from "../state.js";
import { html, useEffect } from "../vendor/ui.js";
import { say, sayRefusal } from "../words.js";
import { cellInView } from "./board.js";
import { ProblemChoice, valueOf } from "./fields.js";

/** @import { Game } from "../game.js" */

/** Tidying looks at every state, and a larger board may have too many. */
const MAX_TIDY_SIDE = 40;
const PENS = { "#": "wall", ".": "floor", O: "hole", R: "red", B: "blue" };

/** @param {{game: Game}} props */
export function EditPanel({ game }) {
  /** @param {InputEvent} event */
  const onLimit = (event) => typeLimit(valueOf(event));
  return html`
    <section>
      <h2>${say("board")}</h2>
      <${BoardEditor} />
      <div class="row">
        <${ProblemChoice} problem=${work.rules.problem} allowsNone />
        <label>
          ${say("limit")}
          <input id="limit" inputmode="numeric" autocomplete="off" placeholder=${say("limit-none")}
                 disabled=${work.rules.problem !== ""} value=${work.rules.problem ? (game.limit ?? "") : work.rules.limit} onInput=${onLimit} />
        </label>
      </div>
      <${Generator} limit=${game.limit} />
      <${Faults} game=${game} />
    </section>
  `;
}

/** @param {{game: Game}} props */
export function Faults({ game: { refusal } }) {
  const faults = refusal && (refusal.errors?.map(({ message }) => message) ?? [sayRefusal(refusal)]);
  return html`<ul id="faults" aria-live="polite">${faults?.map((fault) => html`<li>${fault}</li>`)}</ul>`;
}

export function BoardEditor() {
  /** @param {InputEvent} event */
  const onInput = (event) => (event.inputType === "insertFromPaste" ? pasteBoard : typeBoard)(valueOf(event));
  /** @param {InputEvent} event The undo of a menu, or of a shaken phone. */
  const onBeforeInput = (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    (event.inputType === "historyUndo" ? undoEdit : redoEdit)();
  };

  return html`
    <div class="columns">
      <label>
        ${say("board-text")}
        <textarea id="text" rows="11" wrap="off" spellcheck=${false} autocapitalize="off" autocomplete="off"
                  value=${work.board.text} onInput=${onInput} onBeforeInput=${onBeforeInput} />
      </label>
      <fieldset id="pens">
        <legend>${say("pens")}</legend>
        ${Object.entries(PENS).map(penButton)}
        <button disabled=${work.board.past.length === 0} onClick=${undoEdit}>${say("undo-edit")}</button>
      </fieldset>
    </div>
  `;
}

/** @param {string[]} pen its symbol and its name */
function penButton([symbol, name]) {
  const isChosen = state.pen === symbol;
  const choose = () => {
    update({ pen: isChosen ? "" : symbol, cursor: cellInView() ?? state.cursor, isPlaying: false, wantsHint: false });
    if (!isChosen) showTheBoard();
  };
  return html`<button aria-pressed=${isChosen} onClick=${choose}>${say("pen", { name })}</button>`;
}

/** On a phone it is a screen away. */
function showTheBoard() {
  document.getElementById("board")?.focus({ preventScroll: true });
  document.getElementById("summary")?.scrollIntoView({ block: "nearest" });
}

/** @param {{limit: number | null}} props */
function Generator({ limit }) {
  const { rows, cols, moves } = state.wanted;
  const answer = state.generating && answerTo("generate", state.generating);
  const isPastLimit = Number(moves) > (limit ?? Infinity);
  const made = answer?.reply?.boards[0].board.join("\n");
  useEffect(() => {
    if (!made) return;
    startPuzzle(made, isPastLimit ? Number(moves) : undefined);
    showTheBoard();
  }, [made]);

  /** @param {SubmitEvent} event */
  const onSubmit = (event) => {
    event.preventDefault();
    const seed = Math.floor(Math.random() * 2 ** 32);
    const tidy = Math.max(Number(rows), Number(cols)) <= MAX_TIDY_SIDE;
    update({ generating: { generator: 2, seed, rows: Number(rows), cols: Number(cols), min_moves: Number(moves), tidy } });
  };

  const useBlank = () => {
    const sides = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("#wanted-rows, #wanted-cols"));
    if (![...sides].every((side) => side.reportValidity())) return;
    pasteBoard(blankBoard(Number(rows), Number(cols)));
    showTheBoard();
  };

  /**
   * @param {"rows" | "cols" | "moves"} name
   * @param {string} label
   * @param {number[]} range
   */
  const field = (name, label, [min, max]) => {
    /** @param {InputEvent} event */
    const onInput = (event) => update({ wanted: { ...state.wanted, [name]: valueOf(event) }, generating: null });
    const attributes = { id: `wanted-${name}`, min, max, value: state.wanted[name], onInput };
    return html`<label>${label}<input type="number" required ...${attributes} /></label>`;
  };

  return html`
    <form class="row" onSubmit=${onSubmit}>
      ${field("rows", say("rows"), [3, 256])} ${field("cols", say("cols"), [3, 256])}
      ${field("moves", say("moves"), [1, 100000])}
      <button>${say("generate")}</button>
      <button type="button" onClick=${useBlank}>${say("blank")}</button>
    </form>
    ${isPastLimit && html`<p id="past-limit" class="help">${say("generate-past-limit", { limit: limit ?? 0 })}</p>`}
    ${answer?.refusal && html`<p class="bad" role="alert">${sayRefusal(answer.refusal)}</p>`}
  `;
}
