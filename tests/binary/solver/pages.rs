//! The files inside the binary. `tests/tools` tries them in a browser.

use crate::support::Server;

#[test]
fn every_file_of_the_page_is_served_under_the_policy_and_needs_no_token() {
    let server = Server::start(&["--token", "sesame"]);
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/server/page");
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    for file in files.filter(|file| file.is_file()) {
        let path = match file.strip_prefix(folder).unwrap().to_str().unwrap() {
            types if types.ends_with(".d.ts") => continue,
            "index.html" => "/".to_owned(),
            "docs.html" => "/docs".to_owned(),
            name => format!("/assets/{name}"),
        };
        let reply = server.get(&path);
        assert_eq!(
            reply.text(),
            std::fs::read_to_string(file).unwrap(),
            "{path}"
        );
        let policy = reply.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
    }
    assert!(
        server
            .get("/assets/swagger-ui-bundle.js")
            .text()
            .contains("SwaggerUIBundle")
    );
    assert_eq!(server.get("/docs/").header("location"), Some("../docs"));
    server
        .get("/assets/../Cargo.toml")
        .problem(404, "not_found", "/docs");
}
