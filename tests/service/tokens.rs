//! A token opens one session, for one scope, for a time.

use std::time::Duration;

use serde_json::{Value, json};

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

async fn status(server: &Server, method: &str, path: &str, headers: &[(&str, &str)]) -> u16 {
    server
        .request(method, path, headers)
        .send()
        .await
        .unwrap()
        .status()
        .as_u16()
}

#[tokio::test]
async fn every_route_is_held_to_every_scope() {
    let database = Database::sqlite();
    let server = Server::simulated(&database, &clock(), "--api-key sesame").await;
    tokio::join!(
        create(&server, "wall"),
        create(&server, "wall2"),
        create(&server, "wal")
    );
    let view = token(&server, "wall", "view").await;
    let edit = token(&server, "wall", "edit").await;
    let others = [
        token(&server, "wall2", "edit").await,
        token(&server, "wal", "edit").await,
    ];

    let document: Value = yaml_serde::from_str(include_str!("../../openapi.yaml")).unwrap();
    let mut tried = 0;
    for (path, item) in document["paths"].as_object().unwrap() {
        for method in item
            .as_object()
            .unwrap()
            .iter()
            .filter(|(_, operation)| operation["security"].is_array())
            .map(|(method, _)| method.to_uppercase())
        {
            let own = path.contains("{id}");
            let path = path.replace("{id}", "wall").replace("{name}", "glider");
            let reads = own && method == "GET";
            let edits = reads || own && method != "DELETE" && !path.ends_with("/tokens");
            for (token, allowed) in [
                (&view, reads),
                (&edit, edits),
                (&others[0], false),
                (&others[1], false),
            ] {
                let bearer = format!("Bearer {token}");
                for status in [
                    status(&server, &method, &path, &[("authorization", &bearer)]).await,
                    status(&server, &method, &format!("{path}?token={token}"), &[]).await,
                ] {
                    assert!(
                        if allowed {
                            matches!(status, 200 | 400)
                        } else {
                            status == 403
                        },
                        "{method} {path}: {status}"
                    );
                }
            }
            assert_eq!(
                status(&server, &method, &format!("{path}?token=sesame"), &[]).await,
                401
            );
            tried += 1;
        }
    }
    assert!(tried >= 20);
    server
        .patch(&format!("/sessions/wall?token={edit}"), r#"{"name":"a"}"#)
        .await
        .ok();
    server
        .patch(
            &format!("/sessions/wall?token={edit}"),
            r#"{"ttl_seconds":0}"#,
        )
        .await
        .assert_problem(403, "forbidden", &["API key"]);
}

#[tokio::test]
async fn a_token_ends_with_its_time_its_session_or_its_key() {
    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "--api-key sesame").await;
    tokio::join!(create(&server, "a"), create(&server, "b"));
    let first = token(&server, "a", "edit").await;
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
    server
        .put(&format!("/sessions/a/cells?token={first}"), "o!")
        .await
        .assert_problem(403, "forbidden", &[]);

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
