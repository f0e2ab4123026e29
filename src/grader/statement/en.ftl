### The rules, in English. The handout, the playground and the Kattis package all show these.

rules-title = Marble Escape
rules-game = A walled board holds a red marble, a blue marble and a hole. You can tilt it left, right, up or down. Both marbles then roll at once, until a wall or the other marble stops them, so they never share a cell. One that reaches the hole drops through, and no longer blocks the other. You win if red drops. You lose if blue drops, even in the same tilt as red.
rules-input-heading = Input
rules-input = The first line has the height N and the width M, each from 3 to { $side }. N lines of M characters follow: # is a wall, . is floor, the letter O is the hole, and R and B are the marbles. Each of those three appears once, and the border is all wall.
rules-output-heading = Output
rules-output =
    { $form ->
        [escape] Print 1 if you can win in { $limit } or fewer tilts, and 0 if you cannot.
        [minimum] Print the fewest tilts that win, or -1 if you cannot win in { $limit } or fewer tilts.
        [path] Print the fewest tilts that win, and on a second line any one such sequence, in the letters L, R, U and D with no spaces. If you cannot win in { $limit } or fewer tilts, print only -1.
       *[unlimited] Print the fewest tilts that win, however many that is, or -1 if you cannot win.
    }
rules-sample-input = Sample input
rules-sample-output = Sample output

## Only the handout has these.

handout-limits = Limits
handout-streams = Read the standard input, and print to the standard output.
handout-language = Write your program in { $language }.
handout-languages = Write your program in one of these: { $language }.
handout-time =
    { $time ->
        [exact] Each case may take { $seconds } s of CPU time.
       *[least] Each case may take { $seconds } s of CPU time in C or C++, and at least as much in other languages.
    }
handout-memory =
    { $memory ->
        [exact] It may use { $megabytes } MB of memory.
       *[least] It may use { $megabytes } MB of memory in C or C++, and at least as much in other languages.
    }
handout-points = Points for a program that passes every case: { $points }.
handout-sample = Sample { $number }
handout-practice = You can try your program here, though it is marked on another set of cases:
handout-practice-limits = Practice allows each language its usual time and memory, whatever the limits above.
