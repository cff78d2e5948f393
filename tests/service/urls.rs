//! `GET /step` and its kin, and a stored board as their source.

use serde_json::json;

use crate::harness::Server;
use crate::harness::naive::{Dice, matrix, step};

#[tokio::test]
async fn a_get_is_the_post_with_an_etag() {
    let server = Server::new("").await;
    let query = "?pattern=glider&generations=5";
    for (path, posted_to, accept) in [
        ("/step", "/step", "application/json"),
        ("/analyze", "/analyze", "application/json"),
        ("/step.png", "/step", "image/png"),
        ("/step.gif", "/step", "image/gif"),
        ("/step.svg", "/step", "image/svg+xml"),
        ("/step.rle", "/step", "text/plain"),
    ] {
        let query = if path == "/analyze" {
            "?pattern=glider"
        } else {
            query
        };
        let url = format!("{path}{query}");
        let got = server.get(&url).await;
        let posted = server
            .send(
                "POST",
                &format!("{posted_to}{query}"),
                &[("accept", accept)],
                "",
            )
            .await;
        assert_eq!((got.status, &got.body), (200, &posted.body), "{path}");
        assert_eq!(got.header("content-type"), posted.header("content-type"));
        assert!(got.header("cache-control").contains("max-age"));

        let known = [("if-none-match", got.header("etag"))];
        let again = server.send("GET", &url, &known, "").await;
        assert_eq!((again.status, again.body.len()), (304, 0));
        assert_eq!(
            server
                .send("GET", &format!("{url}&rotate=90"), &known, "")
                .await
                .status,
            200
        );
    }
    assert_eq!(
        server
            .get("/step.txt?pattern=glider&generations=4")
            .await
            .text(),
        ".O.\n..O\nOOO\n"
    );
}

#[tokio::test]
async fn from_steps_a_sessions_board_and_leaves_the_session_alone() {
    let server = Server::new("").await;
    let first = Dice(3).matrix(9, 7);
    let session = server
        .create(json!({"id": "kept", "board": first, "rule": "B36/S23", "paused": true}))
        .await;
    server.post(&format!("{session}/step"), "").await.ok();
    let present = step(&first, "B36/S23", true);

    for (fields, rule, wraps) in [
        ("", "B36/S23", true),
        ("rule=B2/S", "B2/S", true),
        ("topology=bounded", "B36/S23", false),
    ] {
        let reply = server.get(&format!("/step?from=kept&{fields}")).await;
        let answer = reply.ok();
        assert_eq!(
            answer["from"],
            json!({"id": "kept", "revision": 2, "generation": 1})
        );
        assert_eq!(answer["boards"][0]["generation"], 1);
        assert_eq!(
            matrix(&answer["boards"][0]),
            step(&present, rule, wraps),
            "{fields}"
        );
        assert_eq!(reply.header("cache-control"), "no-store");
        assert!(!reply.headers.contains_key("etag"));
    }
    assert_eq!(server.get(&session).await.ok()["revision"], 2);

    server
        .get("/analyze?from=gone")
        .await
        .assert_problem(404, "not_found", &["`from`"]);
    server
        .get("/step?from=kept&pattern=glider")
        .await
        .assert_problem(422, "invalid_request", &["`from`"]);
}
