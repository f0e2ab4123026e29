//! The settings of `serve`: its address, its token's file, and its variables.

use std::net::TcpListener;

use crate::support::{Connection, Server, command, finish};

#[test]
fn localhost_is_served_on_each_of_its_addresses() {
    let has_ipv6 = TcpListener::bind("[::1]:0").is_ok();
    let server = Server::start(&[]);
    let port = server.address.strip_prefix("127.0.0.1:").unwrap();
    let check = |host| {
        finish(
            &mut command(&["healthcheck", "--host", host, "--port", port]),
            "",
        )
        .code
    };
    assert_eq!([check("localhost"), check("127.0.0.1")], [0, 0]);
    assert_eq!(check("[::1]") == 0, has_ipv6);

    let mut only_ipv6 = command(&["serve", "--host", "[::1]", "--port", "0"]);
    if has_ipv6 {
        let server = Server::of(&mut only_ipv6);
        assert!(server.address.starts_with("[::1]:"));
        Connection::open(&server.address)
            .send("GET /healthz", &[], "")
            .reply()
            .ok();
    } else {
        assert!(
            finish(&mut only_ipv6, "")
                .stderr
                .contains("cannot listen on [::1]")
        );
    }
}

#[test]
fn a_bad_variable_is_named_and_an_unknown_one_is_logged() {
    for (name, value) in [
        ("MARBLE_PORT", "tcp://10.0.0.1:8080"),
        ("MARBLE_MAX_BODY_BYTES", "1 MB"),
        ("MARBLE_RUN_CODE", "perhaps"),
    ] {
        let ran = finish(
            command(&["serve"])
                .env("MARBLE_WORKERS", "1")
                .env(name, value),
            "",
        );
        assert!(
            ran.code == 2 && ran.stderr.contains(name) && ran.stderr.contains(value),
            "{ran:?}"
        );
    }
    let ran = finish(
        command(&["serve", "--port", "x"]).env("MARBLE_PORT", "1"),
        "",
    );
    assert!(
        ran.code == 2 && !ran.stderr.contains("MARBLE_PORT"),
        "{ran:?}"
    );

    let server = Server::of(command(&["serve", "--port", "0"]).env("MARBLE_TOKN", "s3cret"));
    let line = server.await_log("variable", "MARBLE_TOKN");
    assert!(!line.to_string().contains("s3cret"));
}

#[test]
fn the_token_can_come_from_a_file_and_a_bad_file_stops_the_start() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    std::fs::write(path, "\u{FEFF}sesame\r\n").unwrap();
    let server = Server::start(&["--token-file", path]);
    assert_eq!(server.get("/v1/mistakes").status, 401);
    server
        .ask("GET /v1/mistakes", &["Authorization: Bearer sesame"], "")
        .ok();

    std::fs::write(path, "\n").unwrap();
    for (flags, cause) in [
        (&["--token-file", path][..], "visible ASCII"),
        (&["--token-file", path, "--token", "t"], "leave one out"),
        (&["--token-file", "no such file"], "no such file"),
    ] {
        let ran = finish(command(&["serve", "--port", "0"]).args(flags), "");
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn the_version_is_in_the_probe_the_metrics_and_the_document() {
    let version = env!("CARGO_PKG_VERSION");
    let server = Server::start(&[]);
    assert_eq!(server.get("/healthz").ok()["version"], version);
    assert_eq!(
        server.metric(&format!(r#"build_info{{version="{version}"}}"#)),
        Some(1)
    );
    assert_eq!(server.get("/openapi.json").ok()["info"]["version"], version);
}
