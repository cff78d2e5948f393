//! No session can take the evolver from the others.

use std::time::Duration;

use serde_json::json;

use crate::harness::{Database, Server, clock, eventually, on_both_databases};

on_both_databases!(a_light_session_keeps_up_however_overloaded_the_rest_are);

fn chaos(rate: f64) -> serde_json::Value {
    json!({"random": {}, "width": 1024, "height": 1024, "rule": "Seeds", "rate": rate, "format": "none"})
}

async fn a_light_session_keeps_up_however_overloaded_the_rest_are(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "--threads 1 --max-cell-rate 2^50").await;
    let mut heavy = Vec::new();
    for _ in 0..4 {
        heavy.push(server.create(chaos(1e6)).await + "?format=none");
    }
    // A visit pays for about 2,400 generations, and a fifth of the visits are its share.
    let light = server.create(chaos(400.0)).await + "?format=none";
    for _ in 0..20 {
        clock.advance(Duration::from_secs(1));
        assert_eq!(server.get(&light).await.ok()["behind"], 0);
        assert_eq!(server.app.evolve().await, 1);
    }
    for session in heavy {
        let session = server.get(&session).await.ok();
        assert!(
            session["behind"] != 0 && session["generation"].as_u64() > Some(8000),
            "{session}"
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_running_evolver_serves_every_overloaded_session() {
    let database = Database::sqlite();
    let flags = "--threads 1 --max-cell-rate 2^50";
    let server = Server::on(&database, flags).await;
    for _ in 0..5 {
        server.create(chaos(1e6)).await;
    }
    let least = "SELECT MIN(checkpoint_generation) FROM sessions";
    eventually("each has had several visits", async || {
        database.number(least).await > 5000
    })
    .await;
}

#[tokio::test]
async fn a_session_is_admitted_by_what_it_costs() {
    let database = Database::sqlite();
    let server = Server::simulated(&database, &clock(), "").await;
    let world = |width: u64, height: u64| json!({"width": width, "height": height, "rate": 1024, "format": "none"});
    for (width, height) in [(1, 1 << 24), (1 << 24, 1), (1 << 19, 32)] {
        server
            .post("/sessions", world(width, height))
            .await
            .assert_problem(422, "limit_exceeded", &["their shape"]);
    }
    let square = server.create(world(4096, 4096)).await;
    server
        .patch(&square, r#"{"rule":"Day & Night"}"#)
        .await
        .assert_problem(422, "limit_exceeded", &["--max-cell-rate"]);
}
