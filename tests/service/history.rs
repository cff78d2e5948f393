//! Replacing cells, looking back and rewinding. The simulation tries them at random; these are
//! their edges.

use std::time::Duration;

use serde_json::json;

use crate::harness::{Database, Server, clock, on_both_databases};
use crate::sessions::pick;

on_both_databases!(
    an_edit_is_looked_back_on_and_undone,
    history_is_bounded_and_counts_towards_the_total,
    small_edits_do_not_push_out_the_past,
    edits_go_with_their_board_when_the_bytes_run_out,
    the_recent_past_of_a_long_life_is_cheap,
    a_change_in_the_past_is_all_or_nothing,
    a_change_in_the_past_makes_room_in_the_history_that_it_leaves,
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

async fn a_change_in_the_past_is_all_or_nothing(database: Database) {
    let server = Server::simulated(&database, &clock(), "").await;
    let blinker = json!({"rows": ["...", "OOO", "..."], "topology": "bounded", "paused": true});
    let session = server.create(blinker).await;
    let at = |route: &str| format!("{session}{route}?format=rows");
    server
        .post(&at("/step"), r#"{"generations":141}"#)
        .await
        .ok();
    server.patch(&at(""), r#"{"rule":"B/S"}"#).await.ok();
    let before = server
        .post(&at("/cells"), r#"{"alive":[[0,0]]}"#)
        .await
        .ok();

    for refused in [
        server
            .patch(&at(""), r#"{"rewind_to":3,"rule":"B3/S2x9"}"#)
            .await,
        server.patch(&at(""), r#"{"rewind_to":3,"rate":1e9}"#).await,
        server
            .post(&at("/cells"), r#"{"rewind_to":3,"alive":[[9,9]]}"#)
            .await,
        server.put(&at("/cells"), r#"{"rewind_to":142}"#).await,
    ] {
        assert_eq!(refused.status, 422);
    }
    assert_eq!(server.get(&at("")).await.ok(), before);

    // The rule of the present is news to the past.
    let ruled = server
        .patch(&at(""), r#"{"rewind_to":5,"rule":"B/S"}"#)
        .await;
    assert_eq!(
        pick(&ruled.ok(), "revision generation rule"),
        json!([5, 5, "B/S"])
    );
    let drawn = server
        .post(&at("/cells"), r#"{"rewind_to":2,"alive":[[2,2]]}"#)
        .await;
    assert_eq!(
        pick(&drawn.ok(), "revision generation rule rows"),
        json!([6, 2, "B3/S23", ["...", "OOO", "..O"]])
    );
    server.post(&at("/step"), "").await.ok();
    let replayed = server
        .get(&format!("{session}/board.txt?generation=2"))
        .await;
    assert_eq!(replayed.text(), "...\nOOO\n..O\n");
    let undone = server.post(&at("/rewind"), r#"{"undo":true}"#).await;
    assert_eq!(
        pick(&undone.ok(), "generation rows"),
        json!([2, ["...", "OOO", "..."]])
    );
    let played = server
        .patch(&at(""), r#"{"rewind_to":1,"paused":false}"#)
        .await;
    assert_eq!(
        pick(&played.ok(), "generation paused rows"),
        json!([1, false, [".O.", ".O.", ".O."]])
    );
}

async fn a_change_in_the_past_makes_room_in_the_history_that_it_leaves(database: Database) {
    let server = Server::simulated(&database, &clock(), "--max-history 3").await;
    let session = server
        .create(r#"{"width":8,"height":8,"paused":true}"#)
        .await;
    let cells = format!("{session}/cells");
    for _ in 0..2 {
        server
            .post(&format!("{session}/step"), r#"{"generations":10}"#)
            .await
            .ok();
        server.put(&cells, "2o$2o!").await.ok();
    }

    // Boards at 0, 10 and 20 become those at 0, 10 and 15, and then 10, 15 and 15.
    for oldest in [0, 10] {
        let replaced = server.put(&format!("{cells}?rewind_to=15"), "3o!").await;
        assert_eq!(replaced.ok()["oldest_generation"], oldest);
        assert_eq!(database.number("SELECT COUNT(*) FROM history").await, 3);
        assert_eq!(server.metric("life_session_cells").await, 3.0 * 64.0);
    }

    let undo = async || {
        server
            .post(&format!("{session}/rewind"), r#"{"undo":true}"#)
            .await
    };
    assert_eq!(undo().await.ok()["population"], 3);
    assert_eq!(undo().await.ok()["population"], 4);
    undo()
        .await
        .assert_problem(422, "invalid_request", &["no longer kept"]);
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
            server.put(&format!("{session}/cells"), "o!").await.ok();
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
async fn the_past_is_forked_with_its_settings_and_stepped_and_analysed() {
    let server = Server::new("").await;
    let original = json!({
        "id": "old", "rows": ["...", "OOO", "..."], "topology": "bounded", "paused": true,
        "ttl_seconds": 0, "reseed": {"seed": 7},
    });
    let session = server.create(original).await;
    server
        .post(&format!("{session}/step"), r#"{"generations":10}"#)
        .await
        .ok();
    server.put(&format!("{session}/cells"), "").await.ok();
    let past = r#"{"from":"old","from_generation":3,"format":"rows"}"#;

    let fork = server.post("/sessions", past).await.ok();
    assert_eq!(
        pick(&fork, "generation ttl_seconds rows"),
        json!([3, 0, [".O.", ".O.", ".O."]])
    );
    assert_eq!(fork["reseed"]["seed"], 7);
    let stepped = server.post("/step", past).await.ok();
    assert_eq!(stepped["boards"][0]["rows"], json!(["...", "OOO", "..."]));
    assert_eq!(stepped["from"]["generation"], 3);
    assert_eq!(server.post("/analyze", past).await.ok()["period"], 2);

    for (body, word) in [
        (r#"{"from":"old","from_generation":11}"#, "to 10"),
        (
            r#"{"pattern":"glider","from_generation":1}"#,
            "needs `from`",
        ),
    ] {
        server
            .post("/sessions", body)
            .await
            .assert_problem(422, "invalid_request", &[word]);
    }
}

/// A world in which nothing is born or dies, so it has just the cells that were drawn.
const CANVAS: &str = r#"{"width":400,"height":20,"rule":"B/S012345678","rate":1,"format":"none"}"#;

async fn small_edits_do_not_push_out_the_past(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let session = server.create(CANVAS).await;
    for x in 0..300 {
        clock.advance(Duration::from_secs(1));
        let path = format!("{session}/cells?format=none");
        let edited = server.post(&path, json!({"alive": [[x, 0]]})).await.ok();
        assert_eq!(edited["oldest_generation"], 0);
    }
    let boards = "SELECT COUNT(*) FROM history WHERE NOT is_edit";
    assert_eq!(database.number(boards).await, 2);

    for generation in [0, 1, 255, 256, 257, 299] {
        let path = format!("{session}?generation={generation}&format=none");
        assert_eq!(server.get(&path).await.ok()["population"], generation);
    }
    for left in (250..300).rev() {
        let path = format!("{session}/rewind?undo&format=none");
        assert_eq!(server.post(&path, "").await.ok()["population"], left);
    }
}

async fn edits_go_with_their_board_when_the_bytes_run_out(database: Database) {
    let clock = clock();
    // A board has 1,005 bytes, and an edit of one cell 21.
    let server = Server::simulated(&database, &clock, "--max-history-bytes 2100").await;
    let session = server.create(CANVAS).await;
    let cells = format!("{session}/cells?format=none");
    let mut oldest = Vec::new();
    for x in 0..8 {
        clock.advance(Duration::from_secs(1));
        let method = if x == 2 { "PUT" } else { "POST" };
        let edited = server
            .send(method, &format!("{cells}&x={x}"), &[], "o!")
            .await;
        oldest.push(edited.ok()["oldest_generation"].clone());
    }
    assert_eq!(oldest, [0, 0, 0, 0, 0, 3, 3, 3]);
    let path = format!("{session}?generation=5&format=none");
    assert_eq!(server.get(&path).await.ok()["population"], 3);
}

async fn the_recent_past_of_a_long_life_is_cheap(database: Database) {
    // Its rule and its thin shape are so dear that a waypoint is due every 3,876 generations.
    const SOUP: &str = r#""random":{},"width":46000,"height":1,"rule":"B1c2e/S0""#;
    const CELLS: f64 = 46_000.0;

    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let session = server
        .create(format!(r#"{{{SOUP},"rate":1000,"format":"none"}}"#))
        .await;
    let look_back = async |generation: u64| {
        let before = server.metric("life_cell_updates_total").await;
        let past = server
            .get(&format!("{session}?generation={generation}&format=packed"))
            .await;
        let computed = (server.metric("life_cell_updates_total").await - before) / CELLS;
        assert!(computed < 5000.0, "{computed} for generation {generation}");

        let options = r#""topology":"torus","last_only":true,"format":"packed""#;
        let unbroken = server.post(
            "/step",
            format!(r#"{{{SOUP},{options},"generations":{generation}}}"#),
        );
        assert_eq!(
            past.ok()["packed"],
            unbroken.await.ok()["boards"][0]["packed"]
        );
    };

    clock.advance(Duration::from_secs(30));
    while server.app.evolve().await > 0 {}
    server
        .patch(&session, r#"{"paused":true,"format":"none"}"#)
        .await
        .ok();
    for generation in [29_999, 28_000, 25_000] {
        look_back(generation).await;
    }

    let jump = format!("{session}/step?generations=30000&format=none");
    server.post(&jump, "").await.ok();
    for generation in [59_999, 56_500] {
        look_back(generation).await;
    }
    assert!(database.number("SELECT COUNT(*) FROM waypoints").await <= 4);

    // The waypoints of a future that was dropped must not come back.
    let rewind = format!("{session}/rewind?generation=100&format=none");
    server.post(&rewind, "").await.ok();
    assert_eq!(database.number("SELECT COUNT(*) FROM waypoints").await, 0);
}

#[tokio::test]
async fn a_return_to_a_dearer_rule_must_pass_the_limit_on_the_rate() {
    let server = Server::new("--max-cell-rate 2^20").await;
    let session = server
        .create(r#"{"width":32,"height":32,"rule":"Seeds","paused":true}"#)
        .await;
    server.post(&format!("{session}/step"), "").await.ok();
    server
        .patch(&session, r#"{"rule":"Life","rate":1024}"#)
        .await
        .ok();
    for back in ["undo", "generation=0"] {
        let reply = server.post(&format!("{session}/rewind?{back}"), "").await;
        reply.assert_problem(422, "limit_exceeded", &["--max-cell-rate"]);
    }
    server.patch(&session, r#"{"rate":10}"#).await.ok();
    let undone = server.post(&format!("{session}/rewind?undo"), "").await;
    assert_eq!(undone.ok()["rule"], "B2/S");
}

#[tokio::test]
async fn a_replay_has_a_deadline() {
    // It ends before the first waypoint.
    const WHOLE_REPLAY: f64 = 1024.0 * 1024.0 * 8999.0;

    let database = Database::sqlite();
    let clock = clock();
    let patient = Server::simulated(&database, &clock, "").await;
    let soup =
        r#"{"random":{},"width":1024,"height":1024,"rule":"Seeds","paused":true,"format":"none"}"#;
    let session = patient.create(soup).await;
    patient
        .post(&format!("{session}/step?generations=9000&format=none"), "")
        .await
        .ok();

    // The least limit there is. It is over within a slice of work, so the count shows the stop.
    let hasty = Server::simulated(&database, &clock, "--max-compute-time 0.001 --threads 4").await;
    let rewind = hasty
        .post(&format!("{session}/rewind?generation=8999"), "")
        .await;
    rewind.assert_problem(422, "time_limit", &[]);
    let look_back = hasty.get(&format!("{session}?generation=8999")).await;
    look_back.assert_problem(422, "time_limit", &[]);
    assert!(hasty.metric("life_cell_updates_total").await < WHOLE_REPLAY / 2.0);
}
