// Drawing on the board, by pointer or by keyboard.

import { cellUnder, draw, drawnCells, movePen, picture } from "./board.js";
import { byId } from "./dom.js";
import { say } from "./player.js";

/** @import { Cell } from "./api.js" */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0] };

const pens = byId("pens", HTMLElement);

/** The symbol to draw, or none while playing. */
export function chosenPen() {
  return pens.querySelector(":checked")?.getAttribute("value") ?? "";
}

/**
 * @param {number} rows
 * @param {number} cols
 */
export function blankBoard(rows, cols) {
  const wall = "#".repeat(cols);
  return [wall, ...Array(rows - 2).fill(`#${".".repeat(cols - 2)}#`), wall].join("\n");
}

/** @param {(text: string) => void} onDrawn gets the board after each stroke */
export function enableDrawing(onDrawn) {
  /** @type {string[][] | null} The cells while a stroke lasts. */
  let stroke = null;
  let cursor = { row: 1, col: 1 };

  /** @param {Cell} at */
  const paint = ({ row, col }) => {
    const pen = chosenPen();
    if (stroke?.[row]?.[col] === undefined || stroke[row][col] === pen) return;
    // There is one of each piece, so drawing one moves it.
    if (!"#.".includes(pen)) stroke = stroke.map((cells) => cells.map((cell) => (cell === pen ? "." : cell)));
    stroke[row][col] = pen;
    draw(stroke.map((cells) => cells.join("")));
  };
  /** @param {Cell} at */
  const begin = (at) => {
    stroke = chosenPen() ? drawnCells() : null;
    paint(at);
  };
  const finish = () => {
    if (stroke?.length) onDrawn(stroke.map((cells) => cells.join("")).join("\n"));
    stroke = null;
  };

  movePen(cursor);
  pens.addEventListener("change", () => {
    picture.classList.toggle("drawing", chosenPen() !== "");
    say(chosenPen() && "Drag on the board, or focus it and use the arrow keys and Space.");
  });
  picture.addEventListener("pointerdown", (event) => begin(cellUnder(event)));
  picture.addEventListener("pointermove", (event) => paint(cellUnder(event)));
  picture.addEventListener("lostpointercapture", finish);
  picture.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!chosenPen() || !(arrow || event.key === " " || event.key === "Enter")) return;
    event.preventDefault();
    if (!arrow) {
      begin(cursor);
      return finish();
    }
    const next = { row: cursor.row + arrow[0], col: cursor.col + arrow[1] };
    const cells = drawnCells();
    if (cells[cursor.row]?.[cursor.col] === undefined) cursor = { row: 0, col: 0 };
    else if (cells[next.row]?.[next.col] !== undefined) cursor = next;
    movePen(cursor);
    say(`Pen at (${cursor.row}, ${cursor.col}), on ${cells[cursor.row]?.[cursor.col] ?? "nothing"}`);
  });
}
