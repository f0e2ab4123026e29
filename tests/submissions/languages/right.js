const LIMIT = 10;
const NONE = 99;
const rows = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n").slice(1);
const grid = rows.join("");

function roll(at, step) {
  while (grid[at] !== "O" && grid[at + step] !== "#") at += step;
  return at;
}

function best(red, blue, moves, last) {
  let least = NONE;
  for (const step of [1, -1, rows[0].length, -rows[0].length]) {
    let r = roll(red, step);
    let b = roll(blue, step);
    if (moves > LIMIT || step === last || step === -last || grid[b] === "O") continue;
    if (grid[r] === "O") return moves;
    if (r === b && (red - blue) * step < 0) r -= step;
    if (r === b) b -= step;
    least = Math.min(least, best(r, b, moves + 1, step));
  }
  return least;
}

const found = best(grid.indexOf("R"), grid.indexOf("B"), 1, 0);
console.log(found === NONE ? -1 : found);
