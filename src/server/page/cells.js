// A board as rows of text.

/** @import { Cell, Marbles } from "./api.js" */

/**
 * The rows of a text that has nothing else in it but a size. Any other text is for the service to read.
 * @param {string} text
 */
export function plainRows(text) {
  const rows = text.trim().split("\n");
  if (rows[0] === `${rows.length - 1} ${rows[1]?.length}`) rows.shift();
  const isRow = (/** @type {string} */ row) => /^[#.ORB]+$/.test(row) && row.length === rows[0].length;
  return rows.length >= 3 && rows.every(isRow) ? rows : null;
}

/** @param {string[]} rows */
export function widthOf(rows) {
  return Math.max(1, ...rows.map((row) => [...row].length));
}

/**
 * @param {number} rows
 * @param {number} cols
 */
export function blankBoard(rows, cols) {
  const wall = "#".repeat(cols);
  return [wall, ...Array(rows - 2).fill(`#${".".repeat(cols - 2)}#`), wall].join("\n");
}

/**
 * @param {string[]} rows
 * @param {string} symbol
 * @returns {Cell | null}
 */
export function find(rows, symbol) {
  const row = rows.findIndex((cells) => cells.includes(symbol));
  return row < 0 ? null : { row, col: [...rows[row]].indexOf(symbol) };
}

/**
 * @param {string[]} rows
 * @param {Marbles} marbles
 */
export function withMarbles(rows, { red, blue }) {
  const cells = rows.map((row) => [...row.replace(/[RB]/g, ".")]);
  if (red) cells[red.row][red.col] = "R";
  if (blue) cells[blue.row][blue.col] = "B";
  return cells.map((row) => row.join("")).join("\n");
}

/**
 * Wall and floor are drawn along the whole line, and around the pieces, but they do erase a piece
 * that is there twice. A piece moves to the line's end, if that is floor. A short row grows to meet the pen.
 * @param {string[]} rows
 * @param {string} pen
 * @param {Cell} from
 * @param {Cell} to
 */
export function painted(rows, pen, from, to) {
  let cells = rows.map((row) => [...row]);
  const width = widthOf(rows);
  for (const { row, col } of "#.".includes(pen) ? line(from, to) : [to]) {
    while (col < width && cells[row]?.length <= col) cells[row].push(".");
  }

  if ("#.".includes(pen)) {
    const isOnlyPiece = (/** @type {string} */ symbol) =>
      "ORB".includes(symbol) && cells.flat().filter((cell) => cell === symbol).length === 1;
    for (const { row, col } of line(from, to)) {
      if (cells[row]?.[col] && !isOnlyPiece(cells[row][col])) cells[row][col] = pen;
    }
  } else if (cells[to.row]?.[to.col] === ".") {
    cells = cells.map((row) => row.map((cell) => (cell === pen ? "." : cell)));
    cells[to.row][to.col] = pen;
  }
  return cells.map((row) => row.join("")).join("\n");
}

/**
 * @param {Cell} from
 * @param {Cell} to
 */
function line(from, to) {
  const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col), 1);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    row: Math.round(from.row + ((to.row - from.row) * step) / steps),
    col: Math.round(from.col + ((to.col - from.col) * step) / steps),
  }));
}
