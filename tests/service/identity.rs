//! Chosen ids and copies.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;

use crate::harness::{Database, Server, clock, on_both_databases};
use crate::sessions::{GLIDER, pick};

on_both_databases!(
    a_chosen_id_makes_a_retry_safe,
    an_id_used_again_shares_nothing,
    a_copy_starts_as_its_original_is_now
);

async fn a_chosen_id_makes_a_retry_safe(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "--max-sessions 3").await;
    let replies = join_all([0; 8].map(|_| server.post("/sessions?id=zebra", GLIDER))).await;
    assert_eq!(
        replies
            .iter()
            .map(|reply| u32::from(reply.status))
            .sum::<u32>(),
        201 + 7 * 409
    );
    let made = server.create(GLIDER).await;
    assert_eq!(
        server
            .post("/sessions?id=Ant_1&ttl_seconds=1", GLIDER)
            .await
            .header("location"),
        "/sessions/Ant_1"
    );
    server
        .post("/sessions?id=zebra", GLIDER)
        .await
        .assert_problem(409, "conflict", &["zebra"]);
    let list = server.get("/sessions").await.ok();
    assert_eq!(
        [&list["sessions"][0]["id"], &list["sessions"][2]["id"]],
        ["zebra", "Ant_1"]
    );
    server
        .get(&format!(
            "/sessions/{}",
            made["/sessions/".len()..].to_uppercase()
        ))
        .await
        .ok();

    clock.advance(Duration::from_secs(2));
    server.post("/sessions?id=Ant_1", GLIDER).await.ok();
    for id in ["", "a.b", "a/b", "é", &"a".repeat(65)] {
        server
            .post("/sessions", json!({"id": id, "width": 1, "height": 1}))
            .await
            .assert_problem(422, "invalid_request", &["`id`"]);
    }
}

async fn an_id_used_again_shares_nothing(database: Database) {
    let clock = clock();
    let here = Server::simulated(&database, &clock, "").await;
    let there = Server::simulated(&database, &clock, "").await;
    here.create(r#"{"id":"wall","rows":["O."]}"#).await;
    let etag = here.get("/sessions/wall").await.header("etag").to_owned();
    let mut events = here.events("/sessions/wall", "").await;
    events.event().await.unwrap();
    there.delete("/sessions/wall").await;
    there.create(r#"{"id":"wall","rows":[".O"]}"#).await;

    assert_eq!(
        here.send("GET", "/sessions/wall", &[("if-none-match", &etag)], "")
            .await
            .ok()["board"],
        json!([[0, 1]])
    );
    here.send("DELETE", "/sessions/wall", &[("if-match", &etag)], "")
        .await
        .assert_problem(412, "precondition_failed", &[]);
    assert_eq!(events.event().await.unwrap().name, "deleted");
    let current = here.get("/sessions/wall").await;
    assert_eq!(
        here.send(
            "DELETE",
            "/sessions/wall",
            &[("if-match", current.header("etag"))],
            ""
        )
        .await
        .status,
        204
    );
    assert_eq!(database.number("SELECT COUNT(*) FROM history").await, 0);
}

async fn a_copy_starts_as_its_original_is_now(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let settings = "id=a&rule=HighLife&topology=bounded&rate=3&name=first&ttl_seconds=99&reseed";
    server
        .post(&format!("/sessions?{settings}"), GLIDER)
        .await
        .ok();
    clock.advance(Duration::from_secs(1));
    let original = server.get("/sessions/a").await.ok();
    let copy = server.post("/sessions", r#"{"from":"a"}"#).await.ok();
    let fields = "board generation rule topology rate name ttl_seconds reseed paused revision";
    assert_eq!(
        (pick(&copy, fields), &copy["oldest_generation"]),
        (pick(&original, fields), &json!(3))
    );

    let changed = server
        .post("/sessions?from=a&rate=1&name=&reseed=false&rule=Life", "")
        .await
        .ok();
    assert_eq!(
        pick(&changed, "rate name reseed rule topology"),
        json!([1, null, false, "B3/S23", "bounded"])
    );
    server
        .post("/sessions?from=a", GLIDER)
        .await
        .assert_problem(422, "invalid_request", &["`from`"]);
    server
        .post("/sessions?from=b", "")
        .await
        .assert_problem(404, "not_found", &["`from`"]);
}

#[tokio::test]
async fn if_none_match_refuses_a_change_to_what_it_names() {
    let server = Server::new("").await;
    let created = server.post("/sessions?paused", GLIDER).await;
    let session = created.header("location");
    for tags in ["*", created.header("etag")] {
        for method in ["PATCH", "DELETE"] {
            let reply = server
                .send(
                    method,
                    session,
                    &[("if-none-match", tags)],
                    r#"{"name":"new"}"#,
                )
                .await;
            reply.assert_problem(412, "precondition_failed", &["If-None-Match"]);
        }
    }
    let other = [("if-none-match", r#"W/"7-0""#)];
    let changed = server
        .send("PATCH", session, &other, r#"{"name":"new"}"#)
        .await;
    assert_eq!(changed.ok()["revision"], 2);
}
