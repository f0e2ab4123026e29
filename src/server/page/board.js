// The picture of the board. One unit of the SVG is one cell, and a cell's centre is at (col, row).

import { byId, shape } from "./dom.js";

/** @import { Cell, Fault, Marbles } from "./api.js" */

export const picture = byId("board", SVGSVGElement);

/** @type {Record<string, "red" | "blue" | undefined>} */
const COLOURS = { R: "red", B: "blue" };
const pen = shape("rect", { class: "pen", x: -0.45, y: -0.45, width: 0.9, height: 0.9 });

/** @type {string[][]} */
let cells = [];
/** @type {Cell} */
let hole = { row: 0, col: 0 };
/** @type {{red?: SVGElement, blue?: SVGElement}} */
let marbles = {};
/** @type {WeakMap<SVGElement, Cell>} */
const places = new WeakMap();

/** A copy of the cells as they were drawn. */
export function drawnCells() {
  return cells.map((row) => [...row]);
}

/**
 * Draws any rows, valid or not.
 * @param {string[]} rows
 * @param {Fault[]} faults
 */
export function draw(rows, faults = []) {
  cells = rows.map((row) => [...row]);
  marbles = {};
  const [height, width] = [cells.length, Math.max(0, ...cells.map((row) => row.length))];
  let walls = "";
  const pieces = cells.flatMap((symbols, row) =>
    symbols.flatMap((symbol, col) => {
      if (symbol === "#") walls += `M${col - 0.5} ${row - 0.5}h1v1h-1z`;
      return "#.".includes(symbol) ? [] : [piece(symbol, { row, col })];
    }),
  );
  const across = cells.map((_, row) => `M-.5 ${row - 0.5}h${width}`);
  const down = Array.from({ length: width }, (_, col) => `M${col - 0.5} -.5v${height}`);
  const marks = faults.flatMap(({ row, col, message }) => {
    if (row === undefined) return [];
    const box = { x: (col ?? 0) - 0.45, y: row - 0.45, width: (col === undefined ? width : 1) - 0.1, height: 0.9 };
    return [shape("rect", { class: "fault", ...box }, shape("title", {}, message))];
  });
  picture.setAttribute("viewBox", `-0.5 -0.5 ${width || 4} ${height || 1}`);
  picture.replaceChildren(
    shape("rect", { class: "floor", x: -0.5, y: -0.5, width, height }),
    shape("path", { class: "grid", d: [...across, ...down].join("") }),
    shape("path", { class: "walls", d: walls }),
  );
  // The marbles go last, so that they roll over the hole and not under it.
  for (const part of [...pieces, ...Object.values(marbles), ...marks, pen]) picture.append(part);
}

/**
 * @param {string} symbol
 * @param {Cell} at
 */
function piece(symbol, at) {
  const colour = COLOURS[symbol];
  // Set at a normal size and scaled down, since browsers round the metrics of tiny fonts.
  let made = shape("text", { y: 5.8, transform: "scale(0.03)" }, symbol);
  if (colour) {
    const ball = shape("circle", { r: colour === "red" ? 0.41 : 0.355 });
    made = marbles[colour] = shape("g", { class: `marble ${colour}` }, ball, made);
  } else if (symbol === "O") {
    [made, hole] = [shape("circle", { class: "hole", r: 0.42 }), at];
  }
  place(made, at);
  return made;
}

/**
 * @param {SVGElement} element
 * @param {Cell} at
 */
function place(element, at) {
  element.style.translate = `${at.col}px ${at.row}px`;
  places.set(element, at);
}

/**
 * Marbles that roll side by side gain speed together, so a roll's time goes as the root of its length.
 * @param {Marbles} to
 * @param {boolean} rolling whether to animate
 * @returns {number} the milliseconds that it takes
 */
export function moveMarbles(to, rolling) {
  const times = /** @type {const} */ (["red", "blue"]).map((colour) => {
    const [marble, end] = [marbles[colour], to[colour] ?? hole];
    if (!marble) return 0;
    const from = places.get(marble) ?? end;
    const time = rolling ? 160 * Math.sqrt(Math.abs(from.row - end.row) + Math.abs(from.col - end.col)) : 0;
    marble.style.setProperty("--roll", `${time}ms`);
    marble.classList.toggle("fallen", to[colour] === null);
    place(marble, end);
    return time;
  });
  return Math.max(...times);
}

/** @param {Cell} at */
export function movePen(at) {
  place(pen, at);
}

/**
 * @param {PointerEvent} event
 * @returns {Cell}
 */
export function cellUnder(event) {
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());
  return { row: Math.round(point.y), col: Math.round(point.x) };
}
