//! Replacing cells, looking back and rewinding. The simulation tries them at random; these are
//! their edges.

use std::time::Duration;

use serde_json::json;

use crate::harness::{Database, Server, clock, on_both_databases};
use crate::sessions::pick;

on_both_databases!(
    an_edit_is_looked_back_on_and_undone,
    history_is_bounded_and_counts_towards_the_total
);

async fn an_edit_is_looked_back_on_and_undone(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let session = server
        .create(r#"{"rows":["...","OOO","..."],"topology":"bounded","rate":1}"#)
        .await;
    let rewind = format!("{session}/rewind?format=rows");
    let cells = format!("{session}/cells?format=rows");
    server
        .post(&rewind, r#"{"undo":true}"#)
        .await
        .assert_problem(422, "invalid_request", &["undo"]);
    clock.advance(Duration::from_secs(3));
    assert_eq!(
        pick(
            &server.put(&cells, "").await.ok(),
            "revision generation population"
        ),
        json!([2, 3, 0])
    );
    clock.advance(Duration::from_secs(1));
    let stamped = server
        .put(&cells, "x = 2, y = 2, rule = HighLife\n2o$2o!")
        .await
        .ok();
    assert!(
        stamped["population"] == 4 && stamped["warnings"][0].as_str().unwrap().contains("B36/S23")
    );

    assert_eq!(
        server
            .get(&format!("{session}/board.txt?generation=2"))
            .await
            .text(),
        "...\nOOO\n...\n"
    );
    let past = server.get(&format!("{session}?generation=3")).await;
    assert_eq!(
        pick(&past.ok(), "revision generation population behind"),
        json!([3, 3, 0, 0])
    );
    assert_ne!(
        past.header("etag"),
        server.get(&session).await.header("etag")
    );
    server
        .get(&format!("{session}?generation=5"))
        .await
        .assert_problem(422, "invalid_request", &["0", "to 4"]);
    server
        .post(&rewind, r#"{"generation":5}"#)
        .await
        .assert_problem(422, "invalid_request", &["to 4"]);

    assert_eq!(
        pick(
            &server.post(&rewind, r#"{"undo":true}"#).await.ok(),
            "revision generation population"
        ),
        json!([4, 4, 0])
    );
    assert_eq!(
        pick(
            &server.post(&rewind, r#"{"undo":true}"#).await.ok(),
            "generation rows"
        ),
        json!([3, [".O.", ".O.", ".O."]])
    );
}

async fn history_is_bounded_and_counts_towards_the_total(database: Database) {
    let clock = clock();
    // A board of 8×8 is stored in 13 bytes.
    for (flags, kept) in [
        ("--max-history 4", 4),
        ("--max-history 0", 1),
        ("--max-history-bytes 40", 3),
        ("--max-total-cells 330", 5),
    ] {
        let server = Server::simulated(&database, &clock, flags).await;
        let session = server.create(r#"{"width":8,"height":8,"rate":1}"#).await;
        for _ in 0..9 {
            clock.advance(Duration::from_secs(1));
            server.post(&format!("{session}/cells"), "o!").await.ok();
        }
        assert_eq!(
            server.get(&session).await.ok()["oldest_generation"],
            10 - kept,
            "{flags}"
        );
        assert_eq!(
            server
                .get(&format!("{session}?generation={}", 9 - kept))
                .await
                .status,
            422
        );
        assert_eq!(
            (
                database.number("SELECT COUNT(*) FROM history").await,
                server.metric("life_session_cells").await
            ),
            (kept, 64.0 * kept as f64)
        );
        server.delete(&session).await;
    }
}

#[tokio::test]
async fn a_replay_has_a_deadline() {
    const WHOLE_REPLAY: f64 = 1024.0 * 1024.0 * 19_999.0;

    let database = Database::sqlite();
    let clock = clock();
    let patient = Server::simulated(&database, &clock, "").await;
    let soup =
        r#"{"random":{},"width":1024,"height":1024,"rule":"Seeds","paused":true,"format":"none"}"#;
    let session = patient.create(soup).await;
    patient
        .post(&format!("{session}/step?generations=20000&format=none"), "")
        .await
        .ok();

    // The least limit there is. It is over within a slice of work, so the count shows the stop.
    let hasty = Server::simulated(&database, &clock, "--max-compute-time 0.001 --threads 4").await;
    let rewind = hasty
        .post(&format!("{session}/rewind?generation=19999"), "")
        .await;
    rewind.assert_problem(422, "time_limit", &[]);
    let look_back = hasty.get(&format!("{session}?generation=19999")).await;
    look_back.assert_problem(422, "time_limit", &[]);
    assert!(hasty.metric("life_cell_updates_total").await < WHOLE_REPLAY / 2.0);
}
