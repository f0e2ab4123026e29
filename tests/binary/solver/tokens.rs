//! A token file that changes under a running service.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use serde_json::json;

use crate::support::{Server, eventually};

fn status(server: &Server, token: &str) -> u16 {
    let header = format!("Authorization: Bearer {token}");
    server
        .ask("POST /v1/solve", &[&header], "##### #ROB# #####")
        .status
}

/// As Kubernetes does it: the file is a link, which is replaced in one step.
fn publish(link: &Path, version: &str, text: &str) {
    let [file, next] = [version, "next"].map(|name| link.with_file_name(name));
    fs::write(&file, text).unwrap();
    symlink(file, &next).unwrap();
    fs::rename(next, link).unwrap();
}

/// Sends requests with this token all through `change`, and fails if any is refused.
fn under_load(server: &Server, token: &str, change: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        let changing = scope.spawn(change);
        while !changing.is_finished() {
            assert_eq!(status(server, token), 200);
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    });
}

#[test]
fn a_rotation_refuses_nobody_who_has_a_current_token() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("tokens");
    publish(&link, "1", "autumn s3cret-1\n");
    let server = Server::start(&["--token-file", link.to_str().unwrap()]);

    under_load(&server, "s3cret-1", || {
        publish(&link, "2", "autumn s3cret-1\nspring s3cret-2\n");
        eventually(|| (status(&server, "s3cret-2") == 200).then_some(()));
    });
    under_load(&server, "s3cret-2", || {
        publish(&link, "3", "spring s3cret-2\n");
        eventually(|| (status(&server, "s3cret-1") == 401).then_some(()));
    });
    for name in ["autumn", "spring"] {
        assert_eq!(server.await_log("client", name)["status"], 200);
    }
    assert!(!json!(server.log()).to_string().contains("s3cret"));
}

#[test]
fn a_broken_file_locks_nobody_out_and_lets_nobody_in() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tokens");
    fs::write(&file, "s3cret-1").unwrap();
    let server = Server::start(&["--token-file", file.to_str().unwrap()]);

    for (text, cause) in [
        (Some(""), "no token"),
        (Some("s3cret-2\na b s3cret-3"), "line 2"),
        (None, "No such file"),
    ] {
        text.map_or_else(|| fs::remove_file(&file), |text| fs::write(&file, text))
            .unwrap();
        let has_cause = |line: &serde_json::Value| {
            line["cause"]
                .as_str()
                .is_some_and(|told| told.contains(cause))
        };
        eventually(|| server.log().into_iter().find(has_cause));
        assert_eq!(
            ["s3cret-1", "s3cret-2", ""].map(|token| status(&server, token)),
            [200, 401, 401]
        );
    }
    let metrics = server.ask("GET /metrics", &["Authorization: Bearer s3cret-1"], "");
    assert!(metrics.text().contains("marble_token_file_broken 1"));
    assert!(!json!(server.log()).to_string().contains("s3cret"));
}
