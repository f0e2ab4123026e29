### The rules, in Korean. en.ftl has the same keys.

rules-title = 구슬 탈출
rules-game = 벽으로 둘러싸인 보드에 빨간 구슬과 파란 구슬, 구멍이 하나씩 있습니다. 보드는 왼쪽, 오른쪽, 위쪽, 아래쪽으로 기울일 수 있습니다. 기울이면 두 구슬이 동시에 구르다가 벽이나 다른 구슬에 막히면 멈추므로, 한 칸에 함께 있을 수 없습니다. 구멍에 닿은 구슬은 빠지고, 더는 다른 구슬을 막지 않습니다. 빨간 구슬을 빼내면 성공입니다. 파란 구슬이 빠지면, 빨간 구슬과 동시에 빠지더라도 실패입니다.
rules-input-heading = 입력
rules-input = 첫 줄에 세로 N과 가로 M이 주어지며 둘 다 3 이상 { $side } 이하입니다. 이어서 길이가 M인 문자열이 N줄 주어집니다. #은 벽, .은 빈 칸, 대문자 O는 구멍, R과 B는 구슬입니다. 구멍과 두 구슬은 하나씩만 있고 가장자리는 모두 벽입니다.
rules-output-heading = 출력
rules-output =
    { $form ->
        [escape] { $limit }번 이하로 기울여 성공할 수 있으면 1을, 없으면 0을 출력합니다.
        [minimum] 성공하는 최소 횟수를 출력합니다. { $limit }번 이하로 성공할 수 없으면 -1을 출력합니다.
        [path] 첫 줄에 최소 횟수를, 둘째 줄에 기울인 순서를 L, R, U, D로 공백 없이 출력합니다. 방법이 여럿이면 아무거나 출력합니다. { $limit }번 이하로 성공할 수 없으면 -1만 출력합니다.
       *[unlimited] 횟수 제한 없이, 성공하는 최소 횟수를 출력합니다. 성공할 수 없으면 -1을 출력합니다.
    }
rules-sample-input = 예제 입력
rules-sample-output = 예제 출력

## Only the handout has these.

handout-limits = 제한
handout-streams = 표준 입력에서 읽고 표준 출력에 쓰세요.
handout-language = 프로그램은 { $language } 언어로 작성하세요.
handout-languages = 프로그램은 다음 언어 가운데 하나로 작성하세요: { $language }.
handout-time =
    { $time ->
        [exact] 테스트마다 CPU 시간을 { $seconds }초까지 쓸 수 있습니다.
       *[least] 테스트마다 CPU 시간을 C와 C++는 { $seconds }초까지, 다른 언어는 그 이상 쓸 수 있습니다.
    }
handout-memory =
    { $memory ->
        [exact] 메모리는 { $megabytes } MB까지 쓸 수 있습니다.
       *[least] 메모리는 C와 C++는 { $megabytes } MB까지, 다른 언어는 그 이상 쓸 수 있습니다.
    }
handout-points = 모든 테스트를 통과하면 { $points }점입니다.
handout-sample = 예제 { $number }
handout-practice = 채점에 쓰는 것과는 다른 테스트 모음으로 프로그램을 미리 확인해 볼 수 있습니다.
handout-practice-limits = 연습에서는 위의 제한과 상관없이 언어마다 정해진 기본 시간과 메모리 제한을 씁니다.
