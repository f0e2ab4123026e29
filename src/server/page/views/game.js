// The board with its heading, its line of play, and the controls. Nothing here changes its height.

import { askForHint, jumpTo, playOrPause, resumeGame, showSolution, tilt, undoMove } from "../actions.js";
import { answerTo, anyIs } from "../answers.js";
import { withMarbles } from "../cells.js";
import { state, update, work } from "../state.js";
import { html, useEffect, useRef } from "../vendor/ui.js";
import { say } from "../words.js";
import { Board, fittedCellSize, isLarge } from "./board.js";

/** @import { Cell } from "../api.js" */
/** @import { Game } from "../game.js" */

const STEP_MS = 550;
const ZOOMS = [0, 8, 16, 28, 44, 64, 96];
/** A smaller change of size would not be seen. */
const LEAST_ZOOM_STEP = 1.1;
const TILTS = { L: "←", U: "↑", D: "↓", R: "→" };

/** @param {{game: Game}} props */
export function GamePanel({ game }) {
  const { steps, step } = game;
  const [summary, tone] = summaryOf(game);

  useEffect(() => {
    if (!state.isPlaying || steps.length === 0) return undefined;
    const advance = () => jumpTo(step + 1, step + 1 < steps.length);
    const timer = setTimeout(advance, STEP_MS);
    return () => clearTimeout(timer);
  }, [state.isPlaying, step, steps.length]);

  /** @param {InputEvent} event */
  const slide = (event) => jumpTo(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
  const tiltButton = (/** @type {string[]} */ [letter, arrow]) =>
    html`<button aria-label=${say("tilt", { way: say("way", { letter }) })} onClick=${() => tilt(letter)}>${arrow}</button>`;

  return html`
    <section id="game" aria-label=${say("game-label")}>
      <div class="row spread leading">
        <h2 id="summary" class=${tone} aria-live="polite">${summary}</h2>
        <${Zoom} rows=${game.rows} />
      </div>
      <${Board} game=${game} />
      <p id="status" role="status">${statusOf(game)}</p>
      <div class="row unwrapped">
        <button class="primary" disabled=${steps.length === 0} onClick=${playOrPause}>
          ${state.isPlaying ? say("pause") : say("play")}
        </button>
        <input id="step" type="range" min="0" max=${steps.length} value=${step} aria-label=${say("step")} onInput=${slide} />
        <span id="position">${step} / ${steps.length}</span>
      </div>
      <div class="row unwrapped">
        <${MoveList} game=${game} />
        ${work.game.kept.length > 0 && html`<button id="resume" onClick=${resumeGame}>${say("resume")}</button>`}
      </div>
      <div id="controls" class="row spread wrapping">
        <div class="row tight">${Object.entries(TILTS).map(tiltButton)}</div>
        <div class="row tight">
          <button aria-keyshortcuts="z" onClick=${undoMove}>${say("undo-move")}</button>
          <button aria-keyshortcuts="h" onClick=${askForHint}>${say("hint")}</button>
          <button onClick=${showSolution}>${say("solution")}</button>
        </div>
      </div>
      <p class="help">${state.view === "practice" ? say("game-help-focused") : say("game-help")} ${!isLarge(game.rows) && say("game-help-swipe")}</p>
    </section>
  `;
}

/** @param {{rows: string[]}} props */
function Zoom({ rows }) {
  const fitted = fittedCellSize(rows);
  const size = Math.max(state.zoom, fitted);
  const smaller = ZOOMS.findLast((zoom) => zoom < size && state.zoom > fitted);
  const larger = ZOOMS.find((zoom) => zoom >= size * LEAST_ZOOM_STEP);
  const button = (/** @type {number | undefined} */ zoom, /** @type {string} */ sign, /** @type {string} */ label) =>
    html`<button aria-label=${label} disabled=${zoom === undefined} onClick=${() => update({ zoom })}>${sign}</button>`;
  return html`<div class="row tight">${button(smaller, "−", say("zoom-out"))} ${button(larger, "+", say("zoom-in"))}</div>`;
}

/** @param {{game: Game}} props */
function MoveList({ game: { steps, step } }) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    const item = /** @type {HTMLElement | undefined} */ (list.current?.children[step - 1]);
    list.current?.scrollTo({ left: (item?.offsetLeft ?? 0) - list.current.clientWidth / 2 });
  }, [step]);

  const items = steps.map(
    ({ move }, index) =>
      html`<li aria-current=${index + 1 === step ? "step" : null} onClick=${() => jumpTo(index + 1)}>${move}</li>`,
  );
  return html`<ol id="moves" ref=${list} tabindex="0" aria-label=${say("moves")}>${items}</ol>`;
}

/**
 * The heading, and its tone.
 * @param {Game} game
 */
function summaryOf({ isValid, refusal, limit, solved, fewest, steps, outcome }) {
  if (refusal?.errors) return [say("summary-invalid"), "bad"];
  if (refusal) return [say("summary-refused"), "bad"];
  if (Number.isNaN(limit)) return [say("summary-bad-limit"), "bad"];
  if (!isValid) return [say("summary-waiting")];

  if (work.game.moves === null) {
    if (!solved) return [say("summary-waiting")];
    if (solved.min_moves !== null) return [say("summary-solved", { moves: solved.min_moves })];
    if (fewest !== null) return [say("summary-past-limit", { moves: limit ?? 0, fewest })];
    return [limit === null ? say("summary-unsolvable") : say("summary-not-within", { moves: limit })];
  }

  const moves = steps.length;
  if (outcome === "unknown") return [say("summary-waiting")];
  if (outcome === "in_play" && work.board.showsGoal && fewest && fewest <= (limit ?? Infinity)) return [say("summary-goal", { moves, fewest })];
  if (outcome === "in_play") return [say("summary-game", { player: work.game.player, moves })];
  if (outcome !== "red_escaped") return [say("summary-lost", { outcome }), "bad"];
  if (limit !== null && moves > limit) return [say("summary-over-limit", { moves }), "bad"];
  if (!fewest) return [say("summary-escaped", { moves }), "good"];
  return [fewest === moves ? say("summary-fewest", { moves }) : say("summary-not-fewest", { moves, fewest }), "good"];
}

/** @param {Game} game */
function statusOf(game) {
  const place = (/** @type {Cell | null} */ cell) => (cell ? say("place", cell) : say("place-fallen"));
  if (state.pen) return say("status-pen", { place: place(state.cursor), size: isLarge(game.rows) ? "large" : "small" });
  if (!game.isValid) return game.refusal?.errors?.[0].message;
  if (state.wantsHint) return hintOf(game);
  const unplayed = work.game.moves?.[game.steps.length];
  if (anyIs("down") && unplayed) return say("status-tilt-waits", { way: say("way", { letter: unplayed }) });
  if (anyIs("down")) return say("status-no-tilts");

  const places = { red: place(game.marbles.red), blue: place(game.marbles.blue) };
  if (game.step === 0) return say("status-start", places);
  return say("status-move", { ...places, step: game.step, way: say("way", { letter: game.steps[game.step - 1].move }) });
}

/** @param {Game} game */
function hintOf({ rows, marbles, step, limit }) {
  if (!marbles.red || !marbles.blue) return say("hint-game-over");
  const { reply, refusal } = answerTo("analyze", { board: withMarbles(rows, marbles), max_solutions: 1 });
  if (!reply) return refusal ? say("summary-refused") : say("summary-waiting");
  if (reply.min_moves === null) return say("hint-hopeless");

  const facts = { way: say("way", { letter: reply.solutions[0][0] }), moves: reply.min_moves };
  return step + reply.min_moves > (limit ?? Infinity) ? say("hint-over-limit", facts) : say("hint-tilt", facts);
}
