//! A token opens one session, for one scope, for a time.

use std::time::Duration;

use serde_json::json;

use crate::harness::{Database, Server, clock};

const KEY: (&str, &str) = ("authorization", "Bearer sesame");

async fn create(server: &Server, id: &str) {
    server
        .send(
            "POST",
            &format!("/sessions?id={id}&width=4&height=4&paused"),
            &[KEY],
            "",
        )
        .await
        .ok();
}

async fn token(server: &Server, id: &str, scope: &str) -> String {
    let reply = server
        .send(
            "POST",
            &format!("/sessions/{id}/tokens"),
            &[KEY],
            json!({"scope": scope, "ttl_seconds": 60}).to_string(),
        )
        .await;
    assert_eq!(
        (reply.status, &reply.ok()["expires_at"]),
        (201, &json!("2026-12-25T12:01:00Z"))
    );
    reply.ok()["token"].as_str().unwrap().into()
}

#[tokio::test]
async fn the_scope_draw_sets_only_so_many_cells() {
    let database = Database::sqlite();
    let server = Server::simulated(&database, &clock(), "--api-key sesame").await;
    let world = json!({"id": "wall", "width": 100, "height": 100, "paused": true});
    server.bearing("sesame").create(world).await;
    let player = server.bearing(&token(&server, "wall", "draw").await);
    let cells = |count: u64| -> Vec<_> { (0..count).map(|n| [n % 100, n / 100]).collect() };

    let drawn = player
        .post("/sessions/wall/cells", json!({"alive": cells(4096)}))
        .await;
    assert_eq!(drawn.ok()["population"], 4096);
    for too_many in [
        json!({"dead": cells(4097)}),
        json!({"points": cells(4097)}),
        json!({"random": {"density": 1}, "width": 100, "height": 41}),
    ] {
        let reply = player.post("/sessions/wall/cells", too_many).await;
        reply.assert_problem(403, "forbidden", &["4096"]);
    }
    let in_past = json!({"alive": [[0, 0]], "rewind_to": 0});
    let reply = player.post("/sessions/wall/cells", in_past).await;
    reply.assert_problem(403, "forbidden", &["rewind_to"]);
    assert_eq!(player.get("/sessions/wall").await.ok()["revision"], 2);
}

#[tokio::test]
async fn a_token_ends_with_its_time_its_session_or_its_key() {
    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "--api-key sesame").await;
    tokio::join!(create(&server, "a"), create(&server, "b"));
    let first = token(&server, "a", "owner").await;
    let second = token(&server, "b", "view").await;
    for place in 0..first.len() {
        let mut altered = first.clone();
        altered.replace_range(
            place..=place,
            if &first[place..=place] == "A" {
                "B"
            } else {
                "A"
            },
        );
        assert_eq!(
            server
                .get(&format!("/sessions/a?token={altered}"))
                .await
                .status,
            401
        );
    }
    let rekeyed = Server::simulated(&database, &clock, "--api-key other").await;
    rekeyed
        .get(&format!("/sessions/a?token={first}"))
        .await
        .assert_problem(401, "unauthorized", &[]);

    server.send("DELETE", "/sessions/a", &[KEY], "").await;
    create(&server, "a").await;
    server
        .get(&format!("/sessions/a?token={first}"))
        .await
        .assert_problem(403, "forbidden", &["earlier session"]);
    for (method, target) in [
        ("PUT", "/sessions/a/cells?"),
        ("DELETE", "/sessions/a?"),
        ("GET", "/step?from=a&"),
    ] {
        let reply = server
            .send(method, &format!("{target}token={first}"), &[], "")
            .await;
        reply.assert_problem(403, "forbidden", &["earlier session"]);
    }

    let mut events = server
        .events("/sessions/b", &format!("token={second}"))
        .await;
    let mut pictures = server
        .stream(&format!("/sessions/b/live.png?token={second}"))
        .await;
    events.event().await.unwrap();
    clock.advance(Duration::from_secs(60));
    assert_eq!(events.event().await.unwrap().data["code"], "unauthorized");
    assert!(events.event().await.is_none());
    while pictures.line().await.is_some() {}
    server
        .get(&format!("/sessions/b?token={second}"))
        .await
        .assert_problem(401, "unauthorized", &["expired"]);
}

#[tokio::test]
async fn a_server_with_no_key_makes_no_tokens() {
    let server = Server::new("").await;
    create(&server, "a").await;
    server.post("/sessions/a/tokens", "").await.assert_problem(
        422,
        "invalid_request",
        &["--api-key"],
    );
}
