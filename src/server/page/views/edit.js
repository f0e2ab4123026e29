// Where a board comes from: the text field, the pen or the generator.

import { redoEdit, typeBoard, undoEdit, useBoard } from "../actions.js";
import { answerTo } from "../answers.js";
import { blankBoard } from "../cells.js";
import { state, update } from "../state.js";
import { html, useEffect } from "../vendor/ui.js";
import { say, sayRefusal } from "../words.js";
import { ProblemChoice, valueOf } from "./fields.js";

/** @import { Game } from "../game.js" */

const PENS = { "#": "wall", ".": "floor", O: "hole", R: "red", B: "blue" };

/** @param {{game: Game}} props */
export function EditPanel({ game }) {
  /** @param {InputEvent} event */
  const onInput = (event) => typeBoard(valueOf(event), event.inputType === "insertFromPaste");
  /** @param {InputEvent} event The undo of a menu, or of a shaken phone. */
  const onBeforeInput = (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    (event.inputType === "historyUndo" ? undoEdit : redoEdit)();
  };
  /** @param {InputEvent} event */
  const onLimit = (event) => update({ limit: valueOf(event) });
  const faults = game.refusal && (game.refusal.errors?.map(({ message }) => message) ?? [sayRefusal(game.refusal)]);

  return html`
    <section>
      <h2>${say("board")}</h2>
      <div class="columns">
        <label>
          ${say("board-text")}
          <textarea id="text" rows="11" wrap="off" spellcheck=${false} autocapitalize="off" autocomplete="off"
                    value=${state.board} onInput=${onInput} onBeforeInput=${onBeforeInput} />
        </label>
        <fieldset id="pens">
          <legend>${say("pens")}</legend>
          ${Object.entries(PENS).map(penButton)}
          <button disabled=${state.past.length === 0} onClick=${undoEdit}>${say("undo-edit")}</button>
        </fieldset>
      </div>
      <div class="row">
        <${ProblemChoice} problem=${state.problem} allowsNone />
        <label>
          ${say("limit")}
          <input id="limit" inputmode="numeric" autocomplete="off" placeholder=${say("limit-none")}
                 disabled=${state.problem !== ""} value=${state.problem ? (game.limit ?? "") : state.limit} onInput=${onLimit} />
        </label>
      </div>
      <${Generator} />
      <ul id="faults" aria-live="polite">${faults?.map((fault) => html`<li>${fault}</li>`)}</ul>
    </section>
  `;
}

/** @param {string[]} pen its symbol and its name */
function penButton([symbol, name]) {
  const isChosen = state.pen === symbol;
  const choose = () => {
    update({ pen: isChosen ? "" : symbol, step: 0, isPlaying: false, wantsHint: false });
    if (!isChosen) showTheBoard();
  };
  return html`<button aria-pressed=${isChosen} onClick=${choose}>${say("pen", { name })}</button>`;
}

/** On a phone it is a screen away. */
function showTheBoard() {
  document.getElementById("board")?.focus({ preventScroll: true });
  document.getElementById("summary")?.scrollIntoView({ block: "nearest" });
}

function Generator() {
  const { rows, cols, moves } = state.wanted;
  const answer = state.generating && answerTo("generate", state.generating);
  const made = answer?.reply?.boards[0].board.join("\n");
  useEffect(() => {
    if (!made) return;
    // It is a puzzle to play, so its solution stays hidden, and the limit must allow it.
    const problem = Number(moves) > 10 && state.problem ? "15653" : state.problem;
    useBoard(made, { moves: "", player: "you", pen: "", problem, limit: "" });
    showTheBoard();
  }, [made]);

  /** @param {SubmitEvent} event */
  const onSubmit = (event) => {
    event.preventDefault();
    if (event.submitter?.id === "blank") {
      useBoard(blankBoard(Number(rows), Number(cols)));
      return showTheBoard();
    }
    const seed = Math.floor(Math.random() * 2 ** 32);
    update({ generating: { generator: 2, seed, rows: Number(rows), cols: Number(cols), min_moves: Number(moves) } });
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
      <button id="blank">${say("blank")}</button>
    </form>
    ${answer?.refusal && html`<p class="bad" role="alert">${sayRefusal(answer.refusal)}</p>`}
  `;
}
