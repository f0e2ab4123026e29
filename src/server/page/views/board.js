// The picture of the board. One unit of the SVG is one cell, and a cell's centre is at (col, row).

import { paint, tilt } from "../actions.js";
import { find, widthOf } from "../cells.js";
import { state, work } from "../state.js";
import { html, useEffect, useRef } from "../vendor/ui.js";
import { say } from "../words.js";

/** @import { Cell, Fault } from "../api.js" */
/** @import { Game } from "../game.js" */

const MIN_SWIPE_PIXELS = 24;
const MAX_SMALL_SIDE = 16;

/**
 * On a large board a finger pans, so it cannot swipe, and draws by taps.
 * @param {string[]} rows
 */
export function isLarge(rows) {
  return Math.max(rows.length, rows[0]?.length ?? 0) > MAX_SMALL_SIDE;
}

/** The cell in the middle of the frame, if only a part of the board is in view. */
export function cellInView() {
  const frame = document.getElementById("board");
  const picture = frame?.querySelector("svg");
  if (!frame || !picture || (frame.scrollWidth <= frame.clientWidth && frame.scrollHeight <= frame.clientHeight)) return null;
  const { left, top } = frame.getBoundingClientRect();
  return cellAt(picture, left + frame.clientWidth / 2, top + frame.clientHeight / 2);
}

/**
 * The size of a cell in pixels when the whole board just fills its frame. No zoom makes it smaller.
 * @param {string[]} rows
 */
export function fittedCellSize(rows) {
  const frame = document.getElementById("board");
  return frame ? Math.min(frame.offsetWidth / widthOf(rows), frame.offsetHeight / Math.max(1, rows.length)) : 0;
}

/** @param {{game: Game}} props */
export function Board({ game }) {
  const { rows, marbles, steps, step, start } = game;
  const height = Math.max(1, rows.length);
  const width = widthOf(rows);
  const hole = find(rows, "O");
  const trail = (/** @type {"red" | "blue"} */ colour) =>
    [start, ...steps.slice(0, step)].flatMap((one) => one[colour] ?? hole ?? []).map(({ row, col }) => `${col},${row}`);

  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  const fault = game.refusal?.errors?.find(({ row }) => row !== undefined);
  const atFault = fault && { row: fault.row ?? 0, col: fault.col ?? 0 };
  const followed = state.pen ? state.cursor : (atFault ?? marbles.red ?? hole);
  useEffect(() => keepInView(frame.current, followed, [height, width]), [followed?.row, followed?.col, state.zoom]);

  return html`
    <div id="board" ref=${frame} class=${state.pen ? "drawing" : ""} tabindex="0" role="application"
         aria-label=${say("board-label")} aria-describedby="status">
      <svg viewBox="-0.5 -0.5 ${width} ${height}" aria-hidden="true" class=${isLarge(rows) ? "large" : ""}
           style=${{ minWidth: `${width * state.zoom}px`, minHeight: `${height * state.zoom}px` }} ...${useGestures(isLarge(rows))}>
        ${rows.length > 0 && html`<rect class="floor" x="-0.5" y="-0.5" width=${width} height=${height} />`}
        <path class="grid" d=${gridPath(rows.length, width)} />
        <path class="walls" d=${wallPath(rows)} />
        <polyline class="trail of-blue" points=${trail("blue").join(" ")} />
        <polyline class="trail of-red" points=${trail("red").join(" ")} />
        ${otherSymbols(game)}
        <g key=${work.board.text}>
          ${start.red && html`<${Marble} colour="red" at=${marbles.red} hole=${hole} />`}
          ${start.blue && html`<${Marble} colour="blue" at=${marbles.blue} hole=${hole} />`}
        </g>
        ${game.refusal?.errors?.map((fault) => faultMark(fault, width))}
        ${state.pen && html`<rect class="cursor" x=${state.cursor.col - 0.45} y=${state.cursor.row - 0.45} width="0.9" height="0.9" />`}
      </svg>
    </div>
  `;
}

/** @param {{colour: string, at: Cell | null, hole: Cell}} props */
function Marble({ colour, at, hole }) {
  const { row, col } = at ?? hole;
  return html`
    <g class="marble ${colour} ${at ? "" : "fallen"}" style=${{ translate: `${col}px ${row}px` }}>
      <circle r=${colour === "red" ? 0.41 : 0.355} />${letter(colour[0].toUpperCase())}
    </g>
  `;
}

/**
 * Set at a normal size and scaled down, since browsers round the metrics of tiny fonts.
 * @param {string} symbol
 */
function letter(symbol) {
  return html`<text y="5.8" transform="scale(0.03)">${symbol}</text>`;
}

/**
 * Holes, and whatever should not be on a board at all.
 * @param {Game} game
 */
function otherSymbols({ rows, start }) {
  const isMarble = (/** @type {number} */ row, /** @type {number} */ col) =>
    [start.red, start.blue].some((at) => at?.row === row && at.col === col);
  return rows.flatMap((symbols, row) =>
    [...symbols].flatMap((symbol, col) => {
      if ("#.".includes(symbol) || isMarble(row, col)) return [];
      if (symbol === "O") return [html`<circle class="hole" cx=${col} cy=${row} r="0.42" />`];
      return [html`<g class="stray" transform="translate(${col} ${row})">${letter(symbol)}</g>`];
    }),
  );
}

/**
 * @param {Fault} fault
 * @param {number} width
 */
function faultMark({ row, col }, width) {
  if (row === undefined) return null;
  const cells = col === undefined ? width : 1;
  return html`<rect class="fault" x=${(col ?? 0) - 0.45} y=${row - 0.45} width=${cells - 0.1} height="0.9" />`;
}

/** @param {string[]} rows */
function wallPath(rows) {
  const runsIn = (/** @type {string} */ row) => [...row.matchAll(/#+/g)];
  const runs = rows.flatMap((cells, row) =>
    runsIn(cells).map(({ index, 0: { length } }) => `M${index - 0.5} ${row - 0.5}h${length}v1h${-length}z`),
  );
  return runs.join("");
}

/**
 * @param {number} height
 * @param {number} width
 */
function gridPath(height, width) {
  const across = Array.from({ length: height }, (_, row) => `M-.5 ${row - 0.5}h${width}`);
  const down = Array.from({ length: width }, (_, col) => `M${col - 0.5} -.5v${height}`);
  return [...across, ...down].join("");
}

/**
 * @param {HTMLElement | null} frame
 * @param {Cell | null} cell
 * @param {number[]} size
 */
function keepInView(frame, cell, [height, width]) {
  frame?.scrollTo({
    left: (frame.scrollWidth * ((cell?.col ?? 0) + 0.5)) / width - frame.clientWidth / 2,
    top: (frame.scrollHeight * ((cell?.row ?? 0) + 0.5)) / height - frame.clientHeight / 2,
  });
}

/**
 * With a pen, a drag draws. Without one, it is a swipe that tilts.
 * @param {boolean} fingerPans
 */
function useGestures(fingerPans) {
  const mayPan = (/** @type {PointerEvent} */ event) => fingerPans && event.pointerType === "touch";
  const gesture = useRef(/** @type {{began: PointerEvent, last: Cell, hasPainted: boolean} | null} */ (null));

  /** @param {PointerEvent} event */
  const onPointerMove = (event) => {
    const { current } = gesture;
    if (!current || !state.pen || mayPan(event)) return;
    const cell = cellUnder(event);
    current.hasPainted = paint(current.last, cell, current.hasPainted) || current.hasPainted;
    current.last = cell;
  };

  /** @param {PointerEvent} event */
  const onPointerDown = (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    gesture.current = { began: event, last: cellUnder(event), hasPainted: false };
    onPointerMove(event);
  };

  /** @param {PointerEvent} event */
  const onPointerUp = (event) => {
    const began = gesture.current?.began;
    gesture.current = null;
    // A touch that became a pan was cancelled, so this one is a tap.
    if (began && state.pen && mayPan(event)) paint(cellUnder(event), cellUnder(event), false);
    if (!began || state.pen) return;
    const across = event.clientX - began.clientX;
    const down = event.clientY - began.clientY;
    if (Math.hypot(across, down) < MIN_SWIPE_PIXELS) return;
    if (Math.abs(across) > Math.abs(down)) tilt(across > 0 ? "R" : "L");
    else tilt(down > 0 ? "D" : "U");
  };

  return { onPointerDown, onPointerMove, onPointerUp, onPointerCancel: () => (gesture.current = null) };
}

/** @param {PointerEvent} event */
function cellUnder(event) {
  return cellAt(/** @type {SVGSVGElement} */ (event.currentTarget), event.clientX, event.clientY);
}

/**
 * @param {SVGSVGElement} picture
 * @param {number} x
 * @param {number} y
 * @returns {Cell}
 */
function cellAt(picture, x, y) {
  const point = new DOMPoint(x, y).matrixTransform(picture.getScreenCTM()?.inverse());
  return { row: Math.round(point.y), col: Math.round(point.x) };
}
