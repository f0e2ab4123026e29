// The page's state under seeded random actions, with no browser. `tests/tools/solver/test_page_model.py` runs this.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as boards from "../../src/server/page/model/board.js";
import * as games from "../../src/server/page/model/game.js";
import * as runs from "../../src/server/page/model/practice.js";
import * as tasks from "../../src/server/page/model/task.js";

const SEEDS = 300;
const ACTIONS_PER_SEED = 80;
const VARIANT = { max_moves: 14 };
const SOLUTION = "RURDLU";

/** Picks from a list, by a Lehmer generator. */
function picker(seed) {
  let value = seed * 7919 + 1;
  return (list) => list[(value = (value * 48271) % 2147483647) % list.length];
}

const soFar = (game) => (game.moves ?? SOLUTION).slice(0, game.step);
const onGame = (change) => (board, pick) => ({ ...board, game: change(board.game, pick) });
const onTask = (change) => (board, pick) => ({ ...board, task: change(board.task, pick) });
const someText = (pick) => pick(["a", "b", "c", "d", "e"]);

/** None of these may lose anything. */
const HARMLESS = {
  tilt: onGame((game, pick) => games.tilt(game, pick([..."UDLR"]), soFar(game))),
  showSolution: onGame(games.showSolution),
  showProgram: onGame((game) => games.showProgram(game, "LLRR")),
  resume: onGame(games.resume),
  jumpTo: onGame((game, pick) => games.jumpTo(game, Math.min(pick([0, 1, 2, 5]), (game.moves ?? SOLUTION).length))),
  setOutput: (board, pick) => boards.setOutput(board, pick(["4", "2 LR"])),
  chooseProblem: onTask((task, pick) => tasks.chooseProblem(task, pick(["", ...tasks.PROBLEMS]))),
  setLimit: onTask((task) => tasks.setLimit(task, "7")),
};
/** These say that they replace the board. */
const EDITS = {
  type: (board, pick) => boards.type(board, someText(pick)),
  paste: (board, pick) => boards.edit(board, someText(pick), false),
  generate: (board, pick) => boards.startPuzzle(board, someText(pick), pick([undefined, 15])),
  showRun: (board, pick) => boards.showRun(board, { input: someText(pick), got: pick(["1", "2 LR"]) }, "15644"),
};
const ACTIONS = {
  ...HARMLESS,
  ...EDITS,
  undoMove: onGame((game) => games.undoMove(game, soFar(game))),
  undo: boards.undo,
  redo: boards.redo,
};

/** Calls `check` with each action's name, and the board before and after it. */
function forEachAction(check) {
  const names = [...Object.keys(ACTIONS), "tilt", "tilt", "tilt"];
  for (let seed = 0; seed < SEEDS; seed++) {
    const pick = picker(seed);
    let board = boards.open(boards.FIRST_SCENE, { problem: "13460", limit: "", variants: { 13460: VARIANT } });
    for (let count = 0; count < ACTIONS_PER_SEED; count++) {
      const name = pick(names);
      const next = ACTIONS[name](board, pick);
      check(name, board, next, `seed ${seed}, action ${count}: ${name}`);
      board = next;
    }
  }
}

/** The player's games as a person would find them: the one on show, and those that "My game" brings back. */
function reachable(game) {
  const found = [];
  for (let presses = game.kept.length; presses >= 0; presses--) {
    if (game.moves !== null && game.player === "you") found.push(game.moves);
    game = games.resume(game);
  }
  return found;
}

const workOf = ({ text, isOwn, game }) => ({ text, isOwn, game });

test("a move is lost only by Undo, which drops one", () => {
  forEachAction((name, before, after, where) => {
    if (!(name in HARMLESS) && name !== "undoMove") return;
    const left = reachable(after.game);
    for (const moves of reachable(before.game)) {
      const isUndone = name === "undoMove" && moves === before.game.moves;
      const owed = isUndone ? moves.slice(0, -1) : moves;
      assert.ok(left.some((other) => other.startsWith(owed)), `${where} lost ${moves}`);
    }
    assert.equal(after.text, before.text, where);
  });
});

test("Undo edit brings back the board, its game and its limit, and redo the edit", () => {
  forEachAction((name, before, after, where) => {
    const joinsTyping = name === "type" && before.isTyping && !reachable(before.game).some(Boolean);
    if (!(name in EDITS) || joinsTyping) return;
    const undone = boards.undo(after);
    assert.deepEqual([workOf(undone), undone.task], [workOf(before), before.task], where);
    const redone = boards.redo(undone);
    assert.deepEqual([workOf(redone), redone.task], [workOf(after), after.task], where);
  });
});

test("a letter that is typed and deleted leaves the game as it was", () => {
  forEachAction((_, __, board, where) => {
    if (!reachable(board.game).some(Boolean)) return;
    assert.deepEqual(boards.type(boards.type(board, `${board.text}x`), board.text).game, board.game, where);
  });
});

test("a result may not replace a board that was typed or played", () => {
  forEachAction((name, _, board, where) => {
    const isWork = ["type", "paste", "generate"].includes(name) || reachable(board.game).some(Boolean);
    if (isWork) assert.equal(boards.isFree(board), false, where);
  });
});

test("the variant is lost only by leaving it", () => {
  forEachAction((_, __, { task }, where) => {
    assert.deepEqual(tasks.rulesOf(tasks.chooseProblem(task, "13460")).variant, VARIANT, where);
    assert.equal(tasks.moveLimit(tasks.rulesOf(tasks.chooseProblem(task, "15644"))), 10, where);
    assert.equal(tasks.moveLimit(tasks.rulesOf(tasks.chooseProblem(tasks.leaveVariant(task, "13460"), "13460"))), 10, where);
  });
});

test("a fresh puzzle has a way back from its solution", () => {
  assert.deepEqual(games.resume(games.showSolution(games.showSolution(games.UNPLAYED))), games.UNPLAYED);
});

test("a slot shows its latest run, which ends once, whatever the others do", () => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const pick = picker(seed);
    let practice = { runs: {}, wasRunDropped: true };
    const sent = [];
    const expected = new Map();
    for (let count = 0; count < ACTIONS_PER_SEED; count++) {
      const action = sent.length > 0 ? pick(["start", "advance", "finish", "cancel"]) : "start";
      const fresh = { problem: pick(["13460", "15653"]), variant: pick([{}, VARIANT]), board: pick([undefined, "a"]) };
      const request = action === "start" ? fresh : pick(sent.slice(-6));
      const latest = expected.get(runs.slotOf(request));
      if (action === "start") {
        sent.push(request);
        practice = runs.start(practice, request, { token: "", locale: "en" });
        expected.set(runs.slotOf(request), { request, ending: "running" });
      } else if (action === "advance") {
        practice = runs.advance(practice, request, { progress: { stage: "running", done: count, total: 99 } });
      } else if (action === "finish") {
        practice = runs.finish(practice, request, { grade: { verdict: `grade ${count}` } });
        if (latest.request === request && latest.ending === "running") latest.ending = `grade ${count}`;
      } else {
        practice = runs.cancel(practice, request);
        if (latest.ending === "running") latest.ending = "cancelled";
      }

      for (const { request, ending } of expected.values()) {
        const run = runs.latestRun(practice, request);
        assert.equal(run.request, request, `seed ${seed}`);
        assert.equal(run.progress ? "running" : (run.grade?.verdict ?? run.refusal.code), ending, `seed ${seed}`);
      }
    }
  }
});
