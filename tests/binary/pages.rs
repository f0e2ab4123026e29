//! The files inside the binary. `tests/tools` tries them in a browser.

use crate::support::Server;

#[test]
fn every_file_of_the_page_is_served_under_the_policy_and_needs_no_token() {
    let server = Server::start(&["--token", "sesame"]);
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/server/page")).unwrap()
    {
        let file = entry.unwrap().path();
        let path = match file.file_name().unwrap().to_str().unwrap() {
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
    server
        .get("/assets/../Cargo.toml")
        .problem(404, "not_found", "/docs");
}
