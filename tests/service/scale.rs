//! Many sessions at once: their totals, and the evolver's queues.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;

use crate::harness::{Database, Server, clock, on_both_databases};
use crate::sessions::GLIDER;

on_both_databases!(
    the_totals_follow_every_kind_of_write,
    a_round_takes_only_its_share_and_a_small_soup_needs_few_visits,
    writes_that_arrive_together_each_get_their_own_outcome,
);

async fn the_totals_follow_every_kind_of_write(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "--max-sessions 3").await;
    let totals = async || {
        let sessions = server.metric("life_sessions").await;
        (sessions, server.metric("life_session_cells").await)
    };
    let lasting = server.create(r#"{"width":10,"height":10}"#).await;
    let doomed = server.create(r#"{"width":3,"height":3}"#).await;
    server
        .create(r#"{"width":5,"height":5,"ttl_seconds":1}"#)
        .await;
    assert_eq!(totals().await, (3.0, 134.0));

    server.put(&format!("{lasting}/cells"), "").await.ok();
    // An edit of one cell is stored in 21 bytes.
    server.post(&format!("{lasting}/cells"), "o!").await.ok();
    assert_eq!(totals().await, (3.0, 234.0 + 8.0 * 21.0));
    server
        .post(&format!("{lasting}/rewind?undo"), "")
        .await
        .ok();
    assert_eq!(totals().await, (3.0, 234.0));

    // An expired session makes room before it is swept.
    assert_eq!(server.post("/sessions", GLIDER).await.status, 422);
    clock.advance(Duration::from_secs(5));
    assert_eq!(totals().await, (2.0, 209.0));
    server.create(r#"{"width":2,"height":2}"#).await;
    server.delete(&doomed).await;
    assert_eq!(totals().await, (2.0, 204.0));
}

async fn a_round_takes_only_its_share_and_a_small_soup_needs_few_visits(database: Database) {
    const WALLS: usize = 100;

    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let wall = |seed| json!({"random": {"seed": seed}, "width": 64, "height": 32, "reseed": {"seed": seed * 1000}});
    join_all((0..WALLS).map(|seed| server.create(wall(seed)))).await;

    clock.advance(Duration::from_secs(10));
    assert_eq!(server.app.evolve().await, 32);
    let mut visits = 32;
    for _ in 0..30 {
        while let round @ 1.. = server.app.evolve().await {
            visits += round;
        }
        assert_eq!(server.metric("life_evolver_lag_seconds").await, 0.0);
        clock.advance(Duration::from_secs(10));
    }
    let reseeds = "SELECT CAST(SUM(reseeds) AS BIGINT) FROM sessions";
    let reseeds = database.number(reseeds).await as usize;
    assert!(reseeds > 2 * WALLS, "{reseeds}");
    assert!(visits < WALLS + reseeds * 11 / 10, "{visits} for {reseeds}");
}

async fn writes_that_arrive_together_each_get_their_own_outcome(database: Database) {
    let server = Server::simulated(&database, &clock(), "").await;
    let sessions = join_all([0; 20].map(|_| server.create(GLIDER))).await;
    // The first session already has an entry for its next revision.
    let damage = format!(
        "INSERT INTO history (uid, revision, generation, rule, is_edit, board) \
         SELECT uid, 2, 0, rule, is_edit, board FROM history WHERE uid = '{}'",
        &sessions[0]["/sessions/".len()..]
    );
    database.execute(&damage).await;

    let edit = async |session| server.post(&format!("{session}/cells"), "o!").await.status;
    let create = async || server.post("/sessions?id=one", GLIDER).await.status;
    let (edits, mut creations) = tokio::join!(
        join_all(sessions.iter().map(edit)),
        join_all([0; 10].map(|_| create()))
    );
    assert_eq!((edits[0], &edits[1..]), (503, &[200; 19][..]));
    creations.sort_unstable();
    assert_eq!((creations[0], &creations[1..]), (201, &[409; 9][..]));
    assert_eq!(server.get(&sessions[0]).await.ok()["revision"], 1);
}
