### Korean, in the problems' own terms. The English for each key is in a `wording.rs`.

## A board's faults

piece-red = 빨간 구슬
piece-blue = 파란 구슬
piece-hole = 구멍
fault-at = { $row }행 { $col }열(0부터 셈): { $fault }
fault-on-line = { $line }번째 줄: { $fault }
fault-and-more = { $first } (외 { $more }건)
fault-no-rows = 보드가 없습니다. `#`, `.`, `O`, `R`, `B`로 이루어진 행이 필요합니다
fault-cut-url = 보드에 `#`이 없습니다. URL은 첫 `#`에서 끝나므로 `#`을 모두 `%23`으로 적어 주세요
fault-form-field = 보드를 폼 필드로 보냈지만 폼은 읽지 않습니다. JSON으로 보내거나 GET 요청의 쿼리에 넣어 주세요
fault-too-small = 보드 크기가 { $rows }×{ $cols }입니다. 가로와 세로는 3 이상이어야 합니다
fault-comment-or-wall = 각 행 앞의 `# `이 주석 표시인지 벽인지 알 수 없습니다. 첫 줄에 크기를 적어 주세요
fault-ragged = { $row }행(0부터 셈)은 { $cells }칸인데 다른 행은 { $usual }칸입니다
fault-wrong-header = 첫 줄에는 { $said_rows }행 { $said_cols }열이라고 되어 있지만 실제로는 { $rows }행 { $cols }열입니다
fault-wrong-header-for-one-line = 첫 줄에는 { $rows }행 { $cols }열이라고 되어 있지만 { $cells }칸짜리 한 줄만 있습니다
fault-unknown-cell = { $symbol } 문자는 쓸 수 없습니다. # . O R B 중 하나여야 합니다
fault-open-border = 가장자리에 벽 대신 { $symbol } 문자가 있습니다
fault-missing = 보드에 { $piece }({ $symbol })이 없습니다
fault-duplicate = { $piece }이 하나 더 있습니다
fault-no-headers = 여기서 다른 보드가 시작됩니다. 하나씩 입력하거나 보드마다 첫 줄에 `5 7`처럼 크기를 적어 주세요
fault-second-header = 크기를 적은 줄이 또 나와 다른 보드가 시작됩니다. 하나씩 보내거나 배치로 보내 주세요

## Verdicts on one output

wanted-yes-or-no = 0 또는 1
wanted-count = 기울인 횟수 또는 -1
wanted-sequence = 대문자 U, D, L, R로 이루어진 문자열
check-correct = 맞았습니다.
check-empty = 출력이 비어 있습니다. 출력해야 하는 것: { $wanted }.
check-unexpected = { $wanted } 대신 "{ $found }"을(를) 출력했습니다.
check-missing-moves = 횟수 { $said } 다음 줄에 기울인 순서도 출력해야 합니다.
check-spaced-moves = 기울인 순서 사이에 공백이나 줄바꿈이 있습니다. RURD처럼 붙여서 출력하세요.
check-trailing = 답 뒤에는 아무것도 출력하면 안 되는데 "{ $found }"이(가) 더 있습니다.
check-no-solution-within = 출력은 { $said }이지만 { $limit }번 이하로는 빨간 구슬을 빼낼 수 없으므로 정답은 { $right }입니다.
check-no-solution = 출력은 { $said }이지만 빨간 구슬을 빼낼 수 없으므로 정답은 { $right }입니다.
check-missed = 빼낼 수 없다고 출력했지만 { $minimum }번 만에 빨간 구슬을 빼낼 수 있습니다.
check-length = 횟수는 { $said }인데 순서는 { $letters }글자입니다.
check-blue-fell = { $number }번째 기울이기({ $direction })에서 파란 구슬이 구멍에 빠져 실패합니다.
check-both-fell = { $number }번째 기울이기({ $direction })에서 두 구슬이 동시에 구멍에 빠져 실패합니다.
check-moves-after = { $number }번째 기울이기({ $direction })에서 빨간 구슬이 빠졌는데도 { $extra }번 더 기울입니다.
check-not-escaped = 모두 기울인 뒤에도 빨간 구슬이 { $row }행 { $col }열(0부터 셈)에 남아 있습니다.
check-not-minimal = { $said }번 만에 빼내지만 최소 횟수는 { $minimum }번입니다.
check-wrong-count = 출력은 { $said }이지만 최소 횟수는 { $minimum }번입니다.
check-withheld = 틀렸습니다.

## Mistakes

mistake-limit_too_high = 11번까지 기울이고 있습니다. 이미 10번 기울인 상태에서는 더 탐색하지 마세요.
mistake-limit_too_low = 9번까지만 기울이고 있습니다. 정확히 10번 만에 빼내는 경우도 성공입니다.
mistake-limit_ignored = 횟수 제한이 없습니다. 이 문제에서는 10번을 넘겨야 하는 보드는 실패입니다.
variant-limit-too-high = 한 번 더 기울이고 있습니다. 이미 { $limit }번 기울인 상태에서는 더 탐색하지 마세요.
variant-limit-too-low = 한 번 덜 기울이고 있습니다. 정확히 { $limit }번 만에 빼내는 경우도 성공입니다.
variant-limit-ignored = 횟수 제한이 없습니다. 이 문제에서는 { $limit }번을 넘겨야 하는 보드는 실패입니다.
variant-depth-capped = 탐색이 너무 일찍 끝나서 짧은 풀이만 찾고 긴 풀이는 놓칩니다. 새 상태를 큐에 넣고 있는지, { $limit }번까지 탐색하는지 확인하세요.
mistake-depth_capped = 일정한 깊이에서 탐색을 멈춥니다. 이 문제에는 횟수 제한이 없으니 새로운 상태가 없을 때까지 탐색하세요.
mistake-visited_red_only = 빨간 구슬의 위치만 방문 체크합니다. 파란 구슬의 위치에 따라 멈추는 곳이 달라지므로 두 위치를 함께 기록하세요.
mistake-visited_per_marble = 구슬마다 방문 배열을 따로 씁니다. 각각 방문한 칸이어도 조합은 새로울 수 있으니 (빨강, 파랑) 쌍으로 기록하세요.
mistake-both_fall_wins = 파란 구슬이 뒤따라 빠져도 성공으로 칩니다. 빨간 구슬은 구멍을 막지 않으니 파란 구슬도 끝까지 굴려 보고 그 경우는 버리세요.
mistake-blue_fall_ignored = 파란 구슬이 빠진 뒤에도 탐색을 계속합니다. 파란 구슬이 구멍에 닿는 경우는 모두 버리세요.
mistake-red_moves_first = 항상 빨간 구슬을 먼저 굴려 파란 구슬의 원래 자리에서 막힙니다. 앞에 있는 구슬부터 굴리세요.
mistake-blue_moves_first = 항상 파란 구슬을 먼저 굴려 빨간 구슬의 원래 자리에서 막힙니다. 앞에 있는 구슬부터 굴리세요.
mistake-collision_order = 두 구슬이 만났을 때 앞뒤가 바뀝니다. 어느 방향이든 더 많이 움직인 구슬이 뒤에 와야 합니다.
mistake-marbles_overlap = 두 구슬이 같은 칸에 놓입니다. 같은 칸에 멈추면 뒤따라온 구슬을 한 칸 되돌리세요.
mistake-skips_when_red_still = 빨간 구슬이 움직이지 않으면 건너뜁니다. 파란 구슬만 움직이는 기울이기도 필요할 수 있습니다.
mistake-skips_when_blue_still = 파란 구슬이 움직이지 않으면 건너뜁니다. 빨간 구슬만 움직여도 올바른 기울이기입니다.
mistake-hole_only_at_rest = 구슬이 구멍 위에 멈출 때만 빠집니다. 지나가는 칸마다 구멍인지 확인하세요.

mistake-visited_key_collides = 서로 다른 상태가 방문 배열의 같은 칸을 씁니다. 네 좌표를 모두 쓰고, 칸 번호는 세로가 아니라 가로 길이를 곱해서 만드세요.
mistake-win_checked_after_visited = 구슬이 멈춘 자리가 방문하지 않은 상태일 때만 성공으로 칩니다. 방문 체크보다 먼저 성공했는지 확인하세요.
mistake-direction_loop_broken = 쓸모없는 방향이 하나 나오면 나머지 방향을 보지 않습니다. 그 자리에는 `break`나 `return`이 아니라 `continue`를 쓰세요.
mistake-depth_first_visited = DFS에서 방문 표시를 지우지 않아 먼 길이 가까운 길을 막습니다. BFS를 쓰거나 돌아올 때 표시를 지우세요.
mistake-first_move_skipped = 한 방향을 첫 기울이기로는 시도하지 않습니다. 이전 방향의 초깃값을 네 방향이 아닌 값으로 두세요.
mistake-start_cell_blocks = 보드에 남은 R, B 글자가 벽처럼 구슬을 막습니다. 시작 칸을 빈 칸으로 바꿔 두세요.
mistake-queue_too_short = 큐가 모든 상태를 담기에 너무 작습니다. 상태는 수천 개가 될 수 있으니 크기가 늘어나는 큐를 쓰세요.
mistake-gives_up_when_blue_falls = 파란 구슬이 빠지는 경우가 하나 나오면 탐색 전체를 끝냅니다. 그 기울이기만 건너뛰고 나머지는 계속 탐색하세요.

## Grades

verdict-accepted = 맞았습니다
verdict-wrong = 틀렸습니다
verdict-malformed = 출력 형식이 잘못되었습니다
verdict-time = 시간 초과
verdict-memory = 메모리 초과
verdict-output = 출력 초과
verdict-runtime = 런타임 에러
verdict-compile = 컴파일 에러
verdict-incomplete = 채점 미완료
verdict-judge = 채점 불가
grade-all-right = 모든 테스트를 통과했습니다.
grade-not-run = 틀린 것은 없지만 테스트 { $cases }개의 출력이 없습니다.
score-all = 전부 맞아야 점수를 줍니다. 테스트 { $total }개 중 { $passed }개를 통과해 { $score }점입니다.
score-groups = 그룹별 채점입니다. { $groups }개 그룹 중 { $perfect }개를 모두 통과해 100 × { $perfect }/{ $groups } = { $score }점입니다.
score-balanced = 균형 채점입니다. 정답 값마다 비중이 같고, 늘 같은 값을 출력하면 0점입니다. 정답별 통과한 테스트: { $shares }. 통과 비율의 평균은 { $mean }이고 100 × ({ $mean } - 1/{ $answers }) / (1 - 1/{ $answers })로 계산해(음수이면 0) { $score }점입니다.
score-cases = 테스트별 채점입니다. { $total }개 중 { $passed }개를 통과해 100 × { $passed }/{ $total } = { $score }점입니다.
not-run-compiler = 컴파일에 시간, 메모리 또는 디스크가 너무 많이 듭니다.
not-run-large = 소스 코드가 16 MiB를 넘습니다.
not-run-no-main = main 메서드가 있는 클래스가 없습니다.
not-run-no-solution = 채점하지 못했습니다. 이 문제의 소스 파일이 없습니다.
not-run-not-a-program = 채점하지 못했습니다. 실행 파일도 아니고 지원하는 언어의 소스 파일도 아닙니다.
not-run-too-many = 채점하지 못했습니다. 풀이일 수 있는 파일이 { $files }개여서 모두 실행해 볼 수 없습니다.
not-run-ours = 채점하지 못했습니다: { $cause }
termination-cpu = CPU 시간이 { $limit_ms } ms를 넘습니다.
termination-waiting = CPU는 거의 쓰지 않고 { $limit_ms } ms 넘게 멈춰 있거나 기다립니다.
termination-memory = 메모리를 { $limit_mb } MB 넘게 씁니다.
termination-output = 출력이 { $limit_bytes }바이트를 넘습니다.
termination-disk = 파일을 { $limit_mb } MB 넘게 쓰거나, 너무 많이 만들거나, 크기를 잴 수 없는 곳에 둡니다.
termination-threads = 스레드를 { $limit }개 넘게 만듭니다.
crash = 비정상 종료했습니다: { $how }.
crash-at-line = { $line }번째 줄에서 비정상 종료했습니다: { $how }.
crash-code = 종료 코드 { $code }
crash-stderr = 표준 에러의 마지막 부분:
signal-memory = 배열 범위를 벗어나거나 재귀가 끝나지 않을 때 생기는 세그멘테이션 오류
signal-arithmetic = 0으로 나눌 때 생기는 산술 오류
signal-abort = assert가 실패하거나 예외를 처리하지 않았을 때 생기는 중단
signal-illegal = 함수에 return이 빠졌을 때 생기는 잘못된 명령
signal-other = 시그널

## Hints and groups

hint-local-file = input.txt 같은 파일을 열고 있지만 채점할 때는 그런 파일이 없습니다. 표준 입력에서 읽으세요.
hint-constant-empty = 시험한 모든 보드에서 아무것도 출력하지 않습니다. 출력하는 곳까지 실행되는지 확인하세요.
hint-constant = 시험한 모든 보드에서 출력이 같습니다({ $printed }). 보드를 제대로 읽는지, 탐색이 성공을 알아보는지 확인하세요.
hint-over-the-limit = 이동 횟수 제한은 { $limit }번인데 { $count }번이라고 출력합니다. 제한보다 많이 움직여야 하는 보드는 빼낼 수 없는 것으로 답해야 합니다.
hint-visual-studio = `{ $name }`: Visual Studio에만 있어서 이 컴파일러에서는 쓸 수 없습니다. 표준 C나 C++로 바꾸세요.
hint-invisible-character = 눈에 보이지 않는 문자(U+{ $code })가 있습니다. 웹 페이지에서 복사한 코드에 흔히 섞입니다. 그런 줄은 다시 입력하세요.
hint-of-the-rest = 그 밖의 보드에서는 이렇습니다. { $hint }
hint-wrong-problem = { $problem }번 문제의 답을 출력하고 있습니다. 이 문제가 무엇을 출력하라고 하는지 확인하세요.
hint-debug-output = 답 말고 다른 것도 출력합니다. 답만 한 번 출력하고, 디버그 출력은 지우거나 표준 에러로 보내세요.
hint-void-main = `main`이 `void`로 선언되어 있습니다. `int`로 선언하고 0을 반환하세요.
hint-old-compiler = 이 컴퓨터에는 최신 C# 문법을 모르는 Mono 컴파일러만 있습니다. .NET SDK를 설치하면 컴파일될 수도 있습니다.
hint-wrong-language = { $language } 코드로 보입니다. 그 언어를 선택하거나 파일 확장자를 맞춰 주세요.
hint-digit-zero = 숫자 0과 비교하고 있지만, 구멍은 알파벳 대문자 O입니다.
hint-endless-loop = 가장 단순한 보드에서도 시간이 초과되므로 끝나지 않는 반복문이 있는 것 같습니다. 구슬을 굴릴 때 한 칸마다 위치가 바뀌는지 확인하세요.
hint-unstable = 같은 보드인데 실행할 때마다 결과가 다릅니다. 초기화하지 않은 변수, 범위를 벗어난 인덱스, 난수 사용을 확인하세요.
hint-count-high = 횟수가 항상 { $offset }만큼 큽니다. 횟수의 시작값과 늘리는 위치를 확인하세요.
hint-count-low = 횟수가 항상 { $offset }만큼 작습니다. 횟수의 시작값을 확인하고, 마지막 기울이기도 세는지 확인하세요.
hint-no-solution-output = 빼낼 수 없는 보드에서는 항상 { $printed }을(를) 출력합니다. 그 경우 무엇을 출력해야 하는지 문제를 확인하세요.
hint-no-solution-crash = 빼낼 수 없는 보드에서는 항상 비정상 종료합니다. 답을 찾지 못하고 탐색이 끝났을 때의 처리를 확인하세요.
hint-no-solution-empty = 빼낼 수 없는 보드에서는 아무것도 출력하지 않습니다. 탐색이 끝난 뒤 그 경우의 답도 출력하세요.
hint-letters-swapped = 글자를 바꾸면({ $exchanges }) 올바른 순서가 됩니다. 방향 배열과 같은 순서로 글자를 적으세요.
hint-sequence-reversed = 거꾸로 읽으면 올바른 순서가 됩니다. 출력하기 전에 뒤집으세요.
hint-one-direction = { $way } 기울일 때만 틀리고, 같은 보드를 돌리거나 뒤집으면 맞습니다. 그 방향의 코드를 다른 방향과 비교해 보세요.
hint-missing-return = 값을 반환하지 않고 끝날 수 있는 함수가 있습니다. 값을 반환하거나 `void`로 선언하세요.
hint-uninitialised = `{ $variable }` 변수를 값을 넣기 전에 읽습니다. 선언할 때 초기화하세요.
hint-place = { $file }의 { $line }번째 줄을 보세요: { $code }
way-down = 아래로(마지막 행 쪽으로)
way-up = 위로(첫 행 쪽으로)
way-left = 왼쪽으로
way-right = 오른쪽으로
way-vertical = 위아래로
way-horizontal = 좌우로
memory-index = 크기가 { $length }인 배열에 인덱스 { $index }을(를) 씁니다. 쓸 수 있는 인덱스는 0부터 { $last }까지입니다.
memory-out-of-bounds = 배열, 문자열 또는 컨테이너의 범위 밖을 읽거나 씁니다.
memory-bad-pointer = 존재하지 않거나 이미 해제된 메모리를 사용합니다.
memory-arithmetic = 계산 중에 오버플로, 0으로 나누기 또는 지나친 시프트가 일어납니다.
memory-uninitialised = 모든 변수가 0으로 시작하도록 컴파일하면 맞습니다. 값을 넣기 전에 읽는 지역 변수가 있는지 확인하세요.
memory-other = 언어가 결과를 정해 두지 않은 동작(undefined behavior)을 합니다.
hint-failures-share = 틀린 보드에는 공통점이 있습니다: { $feature }.
feature-large = 가로나 세로가 10칸을 넘습니다
feature-ten-rows = 세로가 10칸입니다
feature-ten-columns = 가로가 10칸입니다
feature-wide = 세로보다 가로가 깁니다
feature-tall = 가로보다 세로가 깁니다
feature-meet = 한 구슬이 다른 구슬에 막혀 멈춥니다
feature-long-roll = 구슬이 한 번에 7칸 이상 구릅니다
feature-both-fall = 두 구슬이 동시에 빠질 수 있습니다
group-own = 출제자가 직접 넣은 보드
group-move-count = 횟수 세기와 횟수 제한
group-marbles-meet = 두 구슬이 만나는 경우
group-falling = 구멍에 빠지는 경우
group-rolling = 멀리 구르거나 움직이지 않는 경우
group-visited-states = 비슷한 상태 구별하기
group-board-shapes = 작은 보드, 좁은 보드, 가장 큰 보드
group-assorted = 여러 가지 보드

## Reports and feedback pages

label-input = 입력
label-expected = 정답
label-got = 출력
label-mistake = 의심되는 실수
label-hint = 힌트
label-not-passed = 통과하지 못한 테스트
label-not-run = 실행 안 함
label-how-scored = 점수 계산 방법
label-group = 확인하는 내용
label-details = 자세히
label-students = 학생 수
label-student = 학생
label-verdict = 결과
label-score = 점수
label-points = 환산 점수
label-cases = 통과한 테스트
label-late = 지각 제출
label-counterexample = 반례
label-solution = 가장 짧은 탈출 방법
label-start = 처음
label-common = 많이 한 실수
label-file = 채점한 파일
label-skipped = 건너뛴 파일
skip-not-source = 학생이 쓴 소스 파일이 아님
skip-other-problem = 다른 문제의 파일
skip-no-student = 어느 학생의 것인지 알 수 없음
skip-link = 링크
report-problem = { $problem }번 문제
report-recipe = { $problem }번 문제, 시드 { $seed }, 생성기 { $generator }
report-limits = 기울이기 최대 { $moves }번, 보드 크기 최대 { $side }×{ $side }
report-limits-side = 보드 크기 최대 { $side }×{ $side }
report-case = 테스트 { $number }
report-unzip = 피드백 zip 파일을 같은 이름의 폴더에 풀면 피드백 페이지 링크가 열립니다.
report-tally = { $total }개 중 { $accepted }개 정답
report-why-not-run = 테스트 { $cases }개는 결과가 없어 점수를 받지 못했습니다. 몇 개의 테스트에서 시간 초과가 나면 나머지는 훨씬 짧은 시간 제한으로 실행하거나 건너뜁니다.
common-memory = 배열의 범위를 벗어나는 등 정의되지 않은 동작이 있습니다.
common-warning = return이 빠졌거나, 값을 넣기 전에 변수를 읽습니다.
common-digit-zero = 숫자 0을 찾지만, 구멍은 대문자 O입니다.
common-visual-studio = Visual Studio에만 있는 헤더나 함수를 씁니다.
common-invisible = 눈에 보이지 않는 문자 때문에 컴파일되지 않습니다.
common-constant = 모든 보드에서 출력이 같습니다.
common-over-the-limit = 이동 횟수 제한보다 큰 수를 출력합니다.
report-not-run = 테스트 { $cases }개 실행 안 함
report-unconfined = 이 컴퓨터에는 샌드박스가 없어 프로그램을 격리하지 않고 실행했습니다.
report-no-way-out = 어떻게 기울여도 빨간 구슬만 빼낼 수는 없습니다.
report-over-limit = { $moves }번 기울여야 하므로 횟수 제한을 넘습니다.
report-nothing = 이 문제의 소스 파일이 없습니다.
report-best-counts = 어느 파일이 풀이인지 알 수 없어 모두 채점하고 가장 높은 점수를 반영했습니다.

result-sequence = { $moves }번 이동: { $letters }
result-unsolvable = 풀 수 없습니다
result-not-within-limit = { $moves }번 안에는 풀 수 없습니다
