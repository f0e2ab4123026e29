### The page's English. ko.ftl has the same keys.

view-play = Board
view-practice = Practise
cancel = Cancel
retry = Try again

## The connection

notice-down = The service is not answering. Your changes are kept, and the page keeps trying.
notice-slow = Still working on it…
notice-cancelled = Cancelled.
notice-link =
    { $fault ->
        [too_new] This link was made by a newer release, so it cannot be opened here.
        [no_board] This link has no board in it; it may have been cut short. The usual board is shown instead.
        [bad_limits] The limits in this link are damaged, so the problem's usual ones apply. Ask for the link again.
       *[bad_moves] The moves in this link are damaged, so its game starts again.
    }
token-wanted = This service wants a token. It is kept until you close this tab.
token-refused =
    { $tries ->
        [0] The service refused that token. Try another.
        [1] The service refused that token. Try another.
       *[other] The service refused that token too, which was try { $tries }. Try another.
    }
token-where = Ask whoever runs the service. If that is you, it is the token that you started it with; if you gave none, paste the link that it printed.
token-use = Use it
refusal =
    { $code ->
        [limit_exceeded] It is larger than this service allows.
        [body_too_large] It is larger than this service allows.
        [search_too_large] The search needs more memory than this service allows, so the answer is unknown.
        [deadline_exceeded] It took longer than this service allows, so the answer is unknown.
        [generation_failed] No board of that size was found that needs so many moves. Try a larger one, or fewer moves.
        [overloaded] The service is busy. Try again in a moment.
        [rate_limited] Too many programs were submitted from your network. Your code is kept; try again in a moment.
        [unreachable] The service is not answering. Your code is kept; try again in a moment.
        [stopped] The service stopped before the run was over, so there is no verdict. Your code is kept; submit it again.
        [cancelled] You cancelled the run, so there is no verdict.
        [unauthorized] The service wants a token. Give it below, and your code is sent again.
       *[other] The service could not do that ({ $code }).
    }

## The game

game-label = Game
board-label = Board. Arrow keys tilt it, or move the pen while drawing.
game-help = Tilt with the arrow keys or the buttons. Z undoes, and H gives a hint. Rows and columns count from 0.
game-help-focused = Tilt with the buttons, or click the board and use the arrow keys. Rows and columns count from 0.
game-help-swipe = A swipe tilts too.
play = Play
pause = Pause
step = Step
moves = Moves
undo-move = Undo
hint = Hint
solution = Solution
resume = My game
zoom-in = Zoom in
zoom-out = Zoom out
tilt = Tilt { $way }
way =
    { $letter ->
        [D] down
        [L] left
        [R] right
       *[U] up
    }
place = at row { $row }, column { $col }
place-fallen = has dropped out
status-start = Start: red { $red }; blue { $blue }.
status-move = Move { $step }, { $way }: red { $red }; blue { $blue }.
status-pen =
    { $size ->
        [large] Tap a cell, drag with a mouse, or use the arrow keys and Space.
       *[small] Drag to draw, or use the arrow keys and Space.
    } The pen is { $place }. Escape puts it down.
status-no-tilts = The board cannot be tilted until the service answers again.
status-tilt-waits = Your tilt { $way } is waiting for the service. No more can be made until it answers.
summary-waiting = Working it out…
summary-invalid = This is not a valid board
summary-refused = This cannot be solved here
summary-bad-limit = The move limit must be a whole number
summary-unsolvable = No solution
summary-solved =
    { $moves ->
        [one] Solved in 1 move
       *[other] Solved in { $moves } moves
    }
summary-not-within =
    { $moves ->
        [one] No solution within 1 move
       *[other] No solution within { $moves } moves
    }
summary-past-limit =
    { $moves ->
        [one] No solution within 1 move; it takes { $fewest }
       *[other] No solution within { $moves } moves; it takes { $fewest }
    }
summary-game =
    { $player ->
        [program] The program's game: move { $moves }
       *[you] Your game: move { $moves }
    }
summary-goal = Your game: move { $moves }. Aim for { $fewest }
summary-lost =
    { $outcome ->
        [both_fell] Both fell, so this game is lost
       *[blue_fell] Blue fell, so this game is lost
    }
summary-escaped = Red escaped on move { $moves }
summary-over-limit = Red escaped on move { $moves }, over the limit
summary-fewest = Red escaped on move { $moves }, the soonest possible
summary-not-fewest = Red escaped on move { $moves }; it can be done in { $fewest }
hint-game-over = Hint: this game is over. Undo to go back.
hint-hopeless = Hint: there is no way to win from here.
hint-tilt = Hint: tilt { $way }. { $moves } to go.
hint-over-limit = Hint: tilt { $way }. { $moves } to go, which is over the limit.

## Making a board

board = Board
board-text = Paste or type one
pens = Or draw on it
pen =
    { $name ->
        [wall] Wall
        [floor] Floor
        [hole] Hole
        [red] Red
       *[blue] Blue
    }
undo-edit = Undo edit
problem = Problem
problem-name =
    { $number ->
        [13459] yes or no
        [13460] fewest moves
        [15644] fewest moves and their order
       *[15653] fewest moves, no limit
    }
problem-none = None: set your own limit
limit = Move limit
limit-none = none
rows = Rows
cols = Columns
generate = Generate
generate-past-limit = That is more than the limit of { $limit }, so Generate also raises the limit.
blank = Blank

## Judging and sharing

judge = Judge a program's output
judge-output = Output on this board
judge-needs-problem = Choose a problem to judge it by.
verdict =
    { $verdict ->
        [accepted] Accepted
        [wrong_answer] Wrong answer
        [malformed_output] Malformed output
        [time_limit] Time limit
        [memory_limit] Memory limit
        [output_limit] Output limit
        [runtime_error] Runtime error
        [compile_error] Compile error
       *[other] Not graded
    }
expected = Expected
got = It printed
got-more = … and more, which is not shown
possible-cause = Possible cause
replay-program = Replay its moves
wrong-turn = It first leaves the shortest paths at move { $step }, { $way }.
share = Share
share-puzzle = The puzzle unsolved, with the count to aim for
share-link = This screen, with any moves or solution on it
share-curl = The same request by curl
copy-puzzle = Copy puzzle
copy-link = Copy link
copy-curl = Copy curl
copied = It is copied.
copy-by-hand = It is selected; copy it from there.

## Practice

task = The task
variant =
    { $form ->
        [unlimited] This task has its own limits: boards up to { $side } by { $side }, and any number of moves.
       *[other] This task has its own limits: boards up to { $side } by { $side }, and a move limit of { $limit }.
    }
leave-variant = Use the original limits
input = Input
editor-label = Your code
editor-phrases =
    Find: Find
    Replace: Replace
    next: next
    previous: previous
    all: all
    match case: match case
    regexp: regexp
    by word: by word
    replace: replace
    replace all: replace all
    close: close
    Go to line: Go to line
    go: go
editor-help = Read the standard input, and print to the standard output. Escape and then Tab leaves the editor.
editor-saved = Your code for each problem is saved in this browser.
editor-unsaved = This browser is not saving your code. Copy it somewhere before you close or reload the page.
no-run-code = This service does not run code. To submit here, start it on Linux with your compilers installed, or use the judge image:
language = Language
language-limits = { $seconds } s and { $megabytes } MB for each case.
submit = Submit
result = Result
result-none = Submit your code. If it is wrong, a small board that breaks it appears here.
result-dropped = Your last run was cut short, as it is when the page is reloaded. Your code is kept; submit it again.
result-deadline = The time for grading ran out, so there is no verdict. { $passed } of { $total } cases had passed, and none had failed. Make your program faster, or ask whoever runs the service for more time.
result-outdated = This is the result of an earlier version of your code.
result-other-language = Submit again to have the sentences below in English.
result-figures = { $passed } of { $total } cases, in at most { $time_ms } ms and { $memory_mb } MB
stage =
    { $stage ->
        [queued] Waiting for its turn…
        [building] Compiling…
        [running] Running the cases…
       *[shrinking] Looking for the cause, and for a small board that breaks it…
    }
score = Score: { $score } of 100. How is it made?
score-full = Score: 100 of 100
not-run = { $cases } not run
case = Case { $number }
failed-cases =
    { $failed ->
        [one] The case that failed
       *[other] { $failed } cases failed. See the first few
    }
trial = Try your program on one board
trial-run = Run on this board
trial-stop = Stop
trial-stderr = The end of its stderr
trial-too-large = The problem's boards have at most { $side } rows and { $side } columns, so this one is too large to run on.
likely-mistake = Likely mistake
counterexample = It fails on
show-counterexample = Show it on the board
