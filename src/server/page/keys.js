// The keyboard. Letters go by their place on it, so they work under any input method.

import { askForHint, paint, putPenDown, redoEdit, tilt, undoEdit, undoMove } from "./actions.js";
import { widthOf } from "./cells.js";
import { redoTyping, undoTyping } from "./editor.js";
import { currentGame } from "./game.js";
import { state, update } from "./state.js";

/** @type {Record<string, [string, number, number] | undefined>} The tilt, and the pen's step. */
const ARROWS = { ArrowDown: ["D", 1, 0], ArrowLeft: ["L", 0, -1], ArrowRight: ["R", 0, 1], ArrowUp: ["U", -1, 0] };

/** Where keys write or choose. Everywhere else they play. */
const FIELDS = "textarea, input:not([type=range]), select, .editor";
/** The arrow keys move the slider. */
const OWN_ARROWS = "#step";

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    const action = document.getElementById("board") && !event.altKey && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionFor(event) {
  const target = /** @type {Element} */ (event.target);
  const isInField = target.closest(FIELDS) !== null;

  if (event.ctrlKey || event.metaKey) {
    // The browser's own undo knows nothing of boards that were drawn or generated.
    if (isInField && target.id !== "text") return undefined;
    // Beside the code, such as on Submit, it is the code that was edited last.
    if (state.view === "practice" && !target.closest("#game, #trial-panel")) {
      return { KeyZ: event.shiftKey ? redoTyping : undoTyping, KeyY: redoTyping }[event.code];
    }
    return { KeyZ: event.shiftKey ? redoEdit : undoEdit, KeyY: redoEdit }[event.code];
  }
  if (event.key === "Escape" && state.pen) return putPenDown;
  if (target.id === "problem" && state.view === "play") return leavingTheProblem(event.key);
  if (isInField) return undefined;
  // Beside a result there is much to scroll through, so keys play only once the game has the focus.
  if (state.view === "practice" && !target.closest("#game")) return undefined;

  const arrow = target.closest(OWN_ARROWS) ? undefined : ARROWS[event.key];
  if (arrow && state.pen) return () => moveCursor(arrow[1], arrow[2]);
  if (arrow) return () => event.repeat || tilt(arrow[0]);
  if (state.pen && target.id === "board" && ["Space", "Enter"].includes(event.code)) {
    return () => paint(state.cursor, state.cursor, false);
  }
  return { KeyZ: state.pen ? undoEdit : undoMove, KeyH: askForHint }[event.code];
}

/**
 * Up and down choose a problem. Any other key of the game ends the choice.
 * @param {string} key
 */
function leavingTheProblem(key) {
  if (!["Enter", "Escape", "ArrowLeft", "ArrowRight"].includes(key)) return undefined;
  return () => {
    document.getElementById("board")?.focus({ preventScroll: true });
    if (ARROWS[key]) tilt(ARROWS[key][0]);
  };
}

/**
 * @param {number} down
 * @param {number} right
 */
function moveCursor(down, right) {
  const { rows } = currentGame();
  const row = Math.max(0, Math.min(state.cursor.row + down, rows.length - 1));
  const col = Math.max(0, Math.min(state.cursor.col + right, widthOf(rows) - 1));
  update({ cursor: { row, col } });
  document.getElementById("board")?.focus({ preventScroll: true });
}
