//! Sentences follow the reader's language, and nothing else does.

use serde_json::json;

use crate::support::{Server, command, finish};

#[test]
fn the_service_follows_accept_language() {
    let server = Server::start(&[]);
    let request =
        json!({"board": "###### #O.RB# ######", "problem": 13460, "output": "1"}).to_string();
    for (accepted, language, word) in [
        ("ko-KR,ko;q=0.9,en;q=0.8", "ko", "빨간 구슬"),
        ("fr, KO;q=0.5", "ko", "빨간 구슬"),
        ("ko;q=0.4, en-GB", "en", "red"),
        ("ko;q=0, ja", "en", "red"),
    ] {
        let header = format!("Accept-Language: {accepted}");
        let verdict = server.ask("POST /v1/verify", &[&header], &request);
        let fault = server.ask("POST /v1/solve", &[&header], "##### #.OB# #####");
        assert_eq!(verdict.ok()["reason"], "no_solution_exists");
        fault.problem(422, "invalid_board", word);

        for reply in [
            verdict,
            fault,
            server.ask("GET /v1/mistakes", &[&header], ""),
        ] {
            assert!(reply.text().contains(word), "{}", reply.text());
            assert_eq!(reply.header("content-language"), Some(language));
            assert_eq!(
                reply
                    .header("vary")
                    .map(|vary| vary.contains("accept-language")),
                Some(true)
            );
        }
    }
}

#[test]
fn the_command_line_follows_the_flag_and_then_the_locale() {
    for (flags, locale, word) in [
        (&["--lang", "ko"][..], "C", "빨간 구슬"),
        (&[], "ko_KR.UTF-8", "빨간 구슬"),
        (&["--lang", "en"], "ko_KR.UTF-8", "red marble"),
        (&[], "de_DE", "red marble"),
    ] {
        let ran = finish(
            command(&["solve"]).args(flags).env("LANG", locale),
            "##### #.OB# #####",
        );
        assert!(
            ran.stdout == "error\n" && ran.stderr.contains(word),
            "{ran:?}"
        );
    }
}
