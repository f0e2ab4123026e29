// A program's output: its verdict, and where its moves go wrong.

import { replayProgram, typeOutput } from "../actions.js";
import { answerTo } from "../answers.js";
import { withMarbles } from "../cells.js";
import { TYPING_PAUSE_MS } from "../game.js";
import { movesIn } from "../model/board.js";
import { work } from "../state.js";
import { html } from "../vendor/ui.js";
import { say, sayRefusal } from "../words.js";
import { valueOf } from "./fields.js";

/** @import { Game } from "../game.js" */

/** Each move that is looked at costs a search. */
const MAX_MOVES_TRACED = 100;

/** @param {{game: Game}} props */
export function JudgePanel({ game }) {
  /** @param {InputEvent} event */
  const onInput = (event) => typeOutput(valueOf(event));
  return html`
    <section>
      <h2>${say("judge")}</h2>
      <label>
        ${say("judge-output")}
        <textarea id="output" rows="2" spellcheck=${false} autocapitalize="off" autocomplete="off"
                  value=${work.board.output} onInput=${onInput} />
      </label>
      <div id="verdict" class="stack" role="status">${work.board.output && game.isValid && html`<${Verdict} game=${game} />`}</div>
    </section>
  `;
}

/** @param {{game: Game}} props */
function Verdict({ game }) {
  const { problem, variant } = work.rules;
  if (!problem) return html`<p>${say("judge-needs-problem")}</p>`;
  const request = { board: game.rows, problem, max_moves: variant.max_moves, output: work.board.output };
  const { reply, refusal } = answerTo("verify", request, TYPING_PAUSE_MS);
  if (!reply) return html`<p>${refusal ? sayRefusal(refusal) : say("summary-waiting")}</p>`;

  const isAccepted = reply.verdict === "accepted";
  const moves = movesIn(work.board.output);
  return html`
    <strong class=${isAccepted ? "good" : "bad"}>${say("verdict", { verdict: reply.verdict })}</strong>
    ${!isAccepted && html`<p>${reply.message}</p><p>${say("expected")}: <code>${reply.expected}</code></p>`}
    ${moves && html`<${ProgramsMoves} game=${game} moves=${moves} />`}
    ${reply.likely_mistakes.map(({ description }) => html`<p>${say("possible-cause")}: ${description}</p>`)}
  `;
}

/** @param {{game: Game, moves: string}} props */
export function ProgramsMoves({ game, moves }) {
  const replay = () => {
    replayProgram(moves);
    document.getElementById("board")?.scrollIntoView({ block: "nearest" });
  };
  const turn = game.isValid && firstWrongTurn(game, moves);
  return html`${turn && html`<p>${turn}</p>`}<p><button onClick=${replay}>${say("replay-program")}</button></p>`;
}

/**
 * On a shortest path, each move leaves one fewer to go.
 * @param {Game} game
 * @param {string} moves
 */
function firstWrongTurn({ rows, start }, moves) {
  const steps = answerTo("replay", { board: rows, moves: moves.slice(0, MAX_MOVES_TRACED) }).reply?.steps ?? [];
  const inPlay = steps.filter(({ red, blue }) => red && blue);
  if (inPlay.length === 0) return null;

  const items = [start, ...inPlay].map((marbles) => ({ board: withMarbles(rows, marbles), detail: "moves" }));
  const results = answerTo("solve/batch", { items }).reply?.results;
  if (!results || results.some(({ error }) => error)) return null;
  const [fewest, ...left] = results.map(({ min_moves }) => min_moves);
  const index = fewest === null ? -1 : left.findIndex((count, made) => count !== fewest - made - 1);
  return index < 0 ? null : say("wrong-turn", { step: index + 1, way: say("way", { letter: steps[index].move }) });
}
