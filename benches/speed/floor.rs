//! The least that an axum service can do: read the body, and return 700 fixed bytes.

use axum::body::Bytes;
use axum::routing::post;
use axum::serve::ListenerExt;

#[tokio::main(flavor = "current_thread")]
pub async fn serve() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!(r#"{{"address":"{}"}}"#, listener.local_addr().unwrap());
    let router = axum::Router::new().route(
        "/v1/solve",
        post(async |_: Bytes| Bytes::from_static(&[b' '; 700])),
    );
    axum::serve(
        listener.tap_io(|stream| stream.set_nodelay(true).unwrap()),
        router,
    )
    .await
    .unwrap();
}
