package main

import (
	"fmt"
	"strings"
)

const LIMIT = 10
const none = 99

var grid string
var width int

func roll(at, step int) int {
	for grid[at] != 'O' && grid[at+step] != '#' {
		at += step
	}
	return at
}

func best(red, blue, moves, last int) int {
	least := none
	for _, step := range []int{1, -1, width, -width} {
		r, b := roll(red, step), roll(blue, step)
		if moves > LIMIT || step == last || step == -last || grid[b] == 'O' {
			continue
		}
		if grid[r] == 'O' {
			return moves
		}
		if r == b && (red-blue)*step < 0 {
			r -= step
		} else if r == b {
			b -= step
		}
		if found := best(r, b, moves+1, step); found < least {
			least = found
		}
	}
	return least
}

func main() {
	var height int
	fmt.Scan(&height, &width)
	for ; height > 0; height-- {
		var row string
		fmt.Scan(&row)
		grid += row
	}
	found := best(strings.Index(grid, "R"), strings.Index(grid, "B"), 1, 0)
	if found == none {
		found = -1
	}
	fmt.Println(found)
}
