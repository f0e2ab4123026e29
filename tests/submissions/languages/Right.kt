const val LIMIT = 10
const val NONE = 99

val rows = generateSequence(::readLine).drop(1).toList()
val grid = rows.joinToString("")
val steps = listOf(1, -1, rows[0].length, -rows[0].length)

fun roll(
    at: Int,
    step: Int,
): Int = if (grid[at] == 'O' || grid[at + step] == '#') at else roll(at + step, step)

fun best(
    red: Int,
    blue: Int,
    moves: Int,
    last: Int,
): Int {
    var least = NONE
    for (step in steps) {
        var r = roll(red, step)
        var b = roll(blue, step)
        if (moves > LIMIT || step == last || step == -last || grid[b] == 'O') continue
        if (grid[r] == 'O') return moves
        if (r == b && (red - blue) * step < 0) r -= step
        if (r == b) b -= step
        least = minOf(least, best(r, b, moves + 1, step))
    }
    return least
}

fun main() {
    val found = best(grid.indexOf('R'), grid.indexOf('B'), 1, 0)
    println(if (found == NONE) -1 else found)
}
