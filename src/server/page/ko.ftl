### The page's Korean, in the problems' own terms. en.ftl has the same keys.

view-play = 보드
view-practice = 문제 풀기
cancel = 취소
retry = 다시 시도

## The connection

notice-down = 서버가 응답하지 않습니다. 고친 내용은 그대로 두고 계속 다시 시도합니다.
notice-slow = 아직 계산하고 있습니다…
notice-cancelled = 취소했습니다.
notice-link =
    { $fault ->
        [too_new] 더 새로운 버전에서 만든 링크라서 여기서는 열 수 없습니다.
        [no_board] 링크에 보드가 없습니다. 링크가 잘렸을 수 있습니다. 대신 기본 보드를 보여 드립니다.
        [bad_limits] 링크에 든 제한이 손상되어 문제의 원래 제한을 적용합니다. 링크를 다시 받아 주세요.
       *[bad_moves] 링크에 든 기울인 순서가 손상되어 게임을 처음부터 시작합니다.
    }
token-wanted = 이 서버는 토큰이 필요합니다. 토큰은 이 탭을 닫을 때까지만 보관합니다.
token-refused =
    { $tries ->
        [0] 토큰이 맞지 않습니다. 다시 입력해 주세요.
        [1] 토큰이 맞지 않습니다. 다시 입력해 주세요.
       *[other] { $tries }번째로 입력한 토큰도 거부되었습니다. 다른 토큰을 입력하세요.
    }
token-where = 서버 관리자에게 물어보세요. 직접 실행했다면 시작할 때 지정한 토큰이고, 지정하지 않았다면 서버가 출력한 링크를 붙여 넣으세요.
token-use = 확인
refusal =
    { $code ->
        [limit_exceeded] 이 서버가 허용하는 크기를 넘습니다.
        [body_too_large] 이 서버가 허용하는 크기를 넘습니다.
        [search_too_large] 탐색에 필요한 메모리가 이 서버의 한도를 넘어서 답을 알 수 없습니다.
        [deadline_exceeded] 이 서버의 제한 시간을 넘겨서 답을 알 수 없습니다.
        [generation_failed] 그 크기로는 그만큼 기울여야 하는 보드를 찾지 못했습니다. 보드를 키우거나 횟수를 줄여 보세요.
        [overloaded] 서버가 바쁩니다. 잠시 뒤에 다시 시도해 주세요.
        [rate_limited] 같은 네트워크에서 제출이 너무 많습니다. 코드는 그대로 있으니 잠시 후 다시 제출하세요.
        [unreachable] 서버가 응답하지 않습니다. 코드는 그대로 있으니 잠시 뒤에 다시 시도해 주세요.
        [stopped] 채점이 끝나기 전에 서버가 멈춰서 결과가 없습니다. 코드는 그대로 있으니 다시 제출해 주세요.
        [cancelled] 실행을 취소해서 판정이 없습니다.
        [unauthorized] 토큰이 필요합니다. 아래에 입력하면 코드를 다시 보냅니다.
       *[other] 요청을 처리하지 못했습니다({ $code }).
    }

## The game

game-label = 게임
board-label = 보드. 방향키로 기울이고, 그리는 중에는 펜을 옮깁니다.
game-help = 방향키나 버튼을 눌러 기울이세요. Z는 무르기, H는 힌트입니다. 행과 열은 0부터 셉니다.
game-help-focused = 버튼을 눌러 기울이세요. 보드를 클릭하면 방향키도 쓸 수 있습니다. 행과 열은 0부터 셉니다.
game-help-swipe = 보드를 밀어도 기울어집니다.
play = 재생
pause = 멈춤
step = 단계
moves = 횟수
undo-move = 무르기
hint = 힌트
solution = 정답 보기
resume = 내 게임
zoom-in = 확대
zoom-out = 축소
tilt = { $way }으로 기울이기
way =
    { $letter ->
        [D] 아래쪽
        [L] 왼쪽
        [R] 오른쪽
       *[U] 위쪽
    }
place = { $row }행 { $col }열
place-fallen = 구멍에 빠짐
status-start = 처음: 빨간 구슬 { $red }, 파란 구슬 { $blue }
status-move = { $step }번째 { $way }: 빨간 구슬 { $red }, 파란 구슬 { $blue }
status-pen =
    { $size ->
        [large] 칸을 누르거나 마우스로 끌거나 방향키와 스페이스를 쓰세요.
       *[small] 끌어서 그리거나 방향키와 스페이스를 쓰세요.
    } 펜 위치: { $place }. Esc를 누르면 펜을 내려놓습니다.
status-no-tilts = 서버가 다시 응답할 때까지 기울일 수 없습니다.
status-tilt-waits = { $way }으로 기울이려고 서버를 기다리는 중입니다. 응답이 올 때까지 더 기울일 수 없습니다.
summary-waiting = 계산하는 중…
summary-invalid = 올바른 보드가 아닙니다
summary-refused = 여기서는 풀 수 없습니다
summary-bad-limit = 횟수 제한은 0 이상의 정수여야 합니다
summary-unsolvable = 빼낼 수 없습니다
summary-solved = { $moves }번 만에 빼낼 수 있습니다
summary-not-within = { $moves }번 이하로는 빼낼 수 없습니다
summary-past-limit = { $moves }번 이하로는 빼낼 수 없고 { $fewest }번이 필요합니다
summary-game =
    { $player ->
        [program] 프로그램의 풀이: { $moves }번 기울임
       *[you] 직접 풀기: { $moves }번 기울임
    }
summary-goal = 직접 풀기: { $moves }번 기울임. 목표는 { $fewest }번
summary-lost =
    { $outcome ->
        [both_fell] 두 구슬이 동시에 빠져서 실패입니다
       *[blue_fell] 파란 구슬이 빠져서 실패입니다
    }
summary-escaped = { $moves }번 만에 빼냈습니다
summary-over-limit = { $moves }번 만에 빼냈지만 횟수 제한을 넘었습니다
summary-fewest = { $moves }번 만에 빼냈습니다. 최소 횟수입니다
summary-not-fewest = { $moves }번 만에 빼냈습니다. 최소는 { $fewest }번입니다
hint-game-over = 힌트: 이미 끝난 게임입니다. 무르기로 되돌리세요.
hint-hopeless = 힌트: 여기서는 빼낼 방법이 없습니다.
hint-tilt = 힌트: { $way }으로 기울이세요. { $moves }번 남았습니다.
hint-over-limit = 힌트: { $way }으로 기울이세요. { $moves }번 남아서 횟수 제한을 넘습니다.

## Making a board

board = 보드
board-text = 붙여 넣거나 입력하기
pens = 직접 그리기
pen =
    { $name ->
        [wall] 벽
        [floor] 빈 칸
        [hole] 구멍
        [red] 빨강
       *[blue] 파랑
    }
undo-edit = 되돌리기
problem = 문제
problem-name =
    { $number ->
        [13459] 구슬 탈출 (가능 여부)
        [13460] 구슬 탈출 2 (최소 횟수)
        [15644] 구슬 탈출 3 (횟수와 순서)
       *[15653] 구슬 탈출 4 (제한 없음)
    }
problem-none = 없음 (제한 직접 정하기)
limit = 횟수 제한
limit-none = 없음
rows = 세로
cols = 가로
generate = 만들기
generate-past-limit = 횟수 제한({ $limit }번)보다 많으므로, 만들 때 제한도 함께 늘립니다.
blank = 빈 보드

## Judging and sharing

judge = 프로그램의 출력 채점하기
judge-output = 이 보드에 대한 출력
judge-needs-problem = 채점할 문제를 골라 주세요.
verdict =
    { $verdict ->
        [accepted] 맞았습니다!!
        [wrong_answer] 틀렸습니다
        [malformed_output] 출력 형식이 잘못되었습니다
        [time_limit] 시간 초과
        [memory_limit] 메모리 초과
        [output_limit] 출력 초과
        [runtime_error] 런타임 에러
        [compile_error] 컴파일 에러
       *[other] 채점 불가
    }
expected = 정답
got = 내 출력
got-more = … 이후 출력은 생략했습니다
possible-cause = 의심되는 원인
replay-program = 출력한 순서대로 기울여 보기
wrong-turn = { $step }번째 기울이기({ $way })에서 처음으로 최단 경로를 벗어납니다.
share = 공유
share-puzzle = 풀지 않은 퍼즐과 목표 횟수
share-link = 지금 화면 그대로(기울인 순서나 정답 포함)
share-curl = 같은 요청을 보내는 curl 명령
copy-puzzle = 퍼즐 복사
copy-link = 링크 복사
copy-curl = curl 복사
copied = 복사했습니다.
copy-by-hand = 선택해 두었으니 직접 복사해 주세요.

## Practice

task = 문제 설명
variant =
    { $form ->
        [unlimited] 이 과제는 제한이 다릅니다. 보드는 { $side }×{ $side }까지이고 횟수 제한은 없습니다.
       *[other] 이 과제는 제한이 다릅니다. 보드는 { $side }×{ $side }까지이고 횟수 제한은 { $limit }번입니다.
    }
leave-variant = 원래 제한으로 풀기
input = 입력
editor-label = 소스 코드
editor-phrases =
    Find: 찾기
    Replace: 바꿀 내용
    next: 다음
    previous: 이전
    all: 모두
    match case: 대소문자 구분
    regexp: 정규식
    by word: 단어 단위
    replace: 바꾸기
    replace all: 모두 바꾸기
    close: 닫기
    Go to line: 줄로 이동
    go: 이동
editor-help = 표준 입력에서 읽고 표준 출력에 쓰세요. Esc를 누른 뒤 Tab을 누르면 편집기에서 나옵니다.
editor-saved = 코드는 문제마다 이 브라우저에 저장됩니다.
editor-unsaved = 이 브라우저가 코드를 저장하지 않고 있습니다. 페이지를 닫거나 새로 고치기 전에 코드를 따로 복사해 두세요.
no-run-code = 이 서버는 코드를 실행하지 않습니다. 여기서 제출하려면 채점용 이미지를 쓰거나, 컴파일러가 설치된 Linux에서 이렇게 시작하세요.
language = 언어
language-limits = 테스트마다 { $seconds }초, { $megabytes } MB.
submit = 제출
result = 채점 결과
result-none = 코드를 제출해 보세요. 틀렸다면 작은 반례를 여기에 보여 드립니다.
result-dropped = 페이지를 새로 고치는 등의 이유로 지난 채점이 중단되었습니다. 코드는 그대로 있으니 다시 제출해 주세요.
result-deadline = 채점 시간이 다 되어 판정이 없습니다. 테스트 { $total }개 가운데 { $passed }개를 통과했고 틀린 것은 없었습니다. 프로그램을 더 빠르게 고치거나 운영자에게 시간을 늘려 달라고 하세요.
result-outdated = 코드를 고치기 전의 결과입니다.
result-other-language = 아래 설명을 한국어로 보려면 다시 제출하세요.
result-figures = 테스트 { $total }개 중 { $passed }개 통과, 최대 { $time_ms } ms, { $memory_mb } MB
stage =
    { $stage ->
        [queued] 기다리는 중…
        [building] 컴파일하는 중…
        [running] 채점하는 중…
       *[shrinking] 원인과 작은 반례를 찾는 중…
    }
score = 점수: 100점 중 { $score }점. 계산 방법 보기
score-full = 점수: 100점 만점에 100점
not-run = { $cases }개는 실행하지 않음
case = { $number }번 테스트
failed-cases = 틀린 테스트 { $failed }개. 앞의 몇 개 보기
trial = 보드 하나로 내 코드 돌려 보기
trial-run = 이 보드로 실행
trial-stop = 중단
trial-stderr = 표준 오류 출력의 끝부분
trial-too-large = 문제의 보드는 가로와 세로가 { $side }칸 이하입니다. 이 보드는 너무 커서 실행할 수 없습니다.
likely-mistake = 의심되는 실수
counterexample = 반례
show-counterexample = 보드에서 보기
