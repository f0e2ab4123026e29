// A program's output: its verdict, and where its moves go wrong.

import { post } from "./api.js";
import { byId, enqueue, textElement } from "./dom.js";
import { boardWith, play } from "./game.js";
import { WAYS } from "./player.js";

/** @import { Step } from "./api.js" */

/** Each move that is looked at costs a search. */
const MAX_MOVES_TRACED = 100;

const verdictBox = byId("verdict", HTMLElement);

export function clearVerdict() {
  verdictBox.replaceChildren();
}

async function judge() {
  const output = byId("output", HTMLTextAreaElement).value;
  const problem = byId("problem", HTMLSelectElement).value;
  const { verdict, message, expected, likely_mistakes } = await post("verify", { board: boardWith(), problem, output });
  const isAccepted = verdict === "accepted";
  const moves = output.match(/^\s*\d+\s+([UDLR]+)\s*$/)?.[1];
  const steps = moves ? await play(moves, "The program's") : [];
  const details = isAccepted ? [] : [await firstWrongTurn(steps), `Expected: ${expected}`];
  const advice = likely_mistakes.map(({ description }) => `Possible cause: ${description}`);
  verdictBox.replaceChildren(
    textElement("strong", verdict.replace("_", " ").replace(/^./, (first) => first.toUpperCase()), isAccepted ? "good" : "bad"),
    ...[message, ...details, ...advice].filter(Boolean).map((text) => textElement("p", text)),
  );
}

/**
 * On a shortest path, each move leaves one fewer to go.
 * @param {Step[]} steps
 */
async function firstWrongTurn(steps) {
  const inPlay = steps.slice(0, MAX_MOVES_TRACED).filter(({ red, blue }) => red && blue);
  if (inPlay.length === 0) return "";
  const items = [undefined, ...inPlay].map((marbles) => ({ board: boardWith(marbles), detail: "moves" }));
  const { results } = await post("solve/batch", { items });
  const [fewest, ...left] = results.map(({ min_moves }) => min_moves);
  if (fewest === null || results.some(({ error }) => error)) return "";
  const index = left.findIndex((moves, made) => moves !== fewest - made - 1);
  return index < 0 ? "" : `It first leaves the shortest paths at move ${index + 1}, ${WAYS[steps[index].move]}.`;
}

byId("judge", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  enqueue(judge);
});
