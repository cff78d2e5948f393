//! Long polls and event streams.

use std::time::Duration;

use futures_util::future::join_all;

use crate::harness::naive::{Future, matrix};
use crate::harness::{Database, Server, clock, eventually, on_both_databases};
use crate::sessions::GLIDER;

on_both_databases!(
    a_long_poll_answers_once_the_session_is_past,
    a_stream_follows_changes_made_anywhere,
    the_evolver_runs_unasked
);

async fn a_long_poll_answers_once_the_session_is_past(database: Database) {
    let clock = clock();
    let here = Server::simulated(&database, &clock, "").await;
    let there = Server::simulated(&database, &clock, "").await;
    let session = here.create(GLIDER).await;
    let poll = async |query: &str| {
        let answer = here.get(&format!("{session}?{query}")).await.ok();
        [
            answer["revision"].as_u64().unwrap(),
            answer["generation"].as_u64().unwrap(),
        ]
    };
    assert_eq!(poll("after=0&wait=0.05").await, [1, 0]);
    assert_eq!(poll("after=99&after_revision=0&wait=60").await, [1, 0]);

    let waiting = || here.await_metric("life_streams_open", 1.0);
    let time_passes = async {
        waiting().await;
        clock.advance(Duration::from_millis(600));
    };
    assert_eq!(tokio::join!(poll("after=5&wait=60"), time_passes).0, [1, 6]);
    for (replica, revision) in [(&here, 2), (&there, 3)] {
        let change = async {
            waiting().await;
            replica.patch(&session, r#"{"paused":true}"#).await.ok();
        };
        assert_eq!(
            tokio::join!(poll("after=1000&wait=60"), change).0,
            [revision, 6]
        );
    }
    here.get(&format!("{session}?after=0&wait=61"))
        .await
        .assert_problem(422, "invalid_request", &["`wait`", "60"]);
}

async fn a_stream_follows_changes_made_anywhere(database: Database) {
    let clock = clock();
    let here = Server::simulated(&database, &clock, "").await;
    let there = Server::simulated(&database, &clock, "").await;
    let session = here.create(GLIDER).await;
    let mut streams = join_all(
        ["fps=50", "fps=50", "fps=30&format=rows"].map(|query| here.events(&session, query)),
    )
    .await;
    let mut expect = async |id: &str| {
        for (stream, format) in streams.iter_mut().zip(["matrix", "matrix", "rows"]) {
            let mut event = stream.event().await.unwrap();
            let mut read = here.get(&format!("{session}?format={format}")).await.ok();
            (event.data["expires_at"], read["expires_at"]) = Default::default();
            assert_eq!(
                (event.name.as_str(), event.id.as_str(), event.data),
                ("board", id, read)
            );
        }
    };
    expect("1-0").await;
    clock.advance(Duration::from_secs(3));
    expect("1-30").await;
    there
        .post(&format!("{session}/cells"), r#"{"alive":[[0,0]]}"#)
        .await
        .ok();
    expect("2-30").await;

    there.delete(&session).await;
    for stream in &mut streams {
        assert_eq!(stream.event().await.unwrap().name, "deleted");
        assert!(stream.event().await.is_none());
    }
    here.get(&format!("{session}/events"))
        .await
        .assert_problem(404, "not_found", &[]);
}

async fn the_evolver_runs_unasked(database: Database) {
    let server = Server::on(&database, "").await;
    server
        .create(r#"{"pattern":"glider","width":8,"height":6,"rate":1e6}"#)
        .await;
    server
        .create(r#"{"width":1,"height":1,"ttl_seconds":1}"#)
        .await;
    eventually("the period is stored", async || {
        server.get("/sessions").await.ok()["sessions"][0]["period"] == 96
    })
    .await;
    eventually("the sweep", async || {
        database.number("SELECT COUNT(*) FROM sessions").await == 1
    })
    .await;
}

#[tokio::test]
async fn events_come_no_faster_than_asked_and_are_the_right_boards() {
    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let session = server.create(GLIDER).await;
    let mut future = Future::of(matrix(&server.get(&session).await.ok()), "B3/S23", true);

    let mut slow = server.events(&session, "fps=0.0001").await;
    assert_eq!(slow.event().await.unwrap().id, "1-0");

    let mut fast = server.events(&session, "fps=100").await;
    for generation in 0..10 {
        let board = fast.event().await.unwrap().data;
        assert_eq!(board["generation"], generation);
        assert_eq!(matrix(&board), future.at(generation));
        clock.advance(Duration::from_millis(100));
    }

    // The slow stream's next board is hours away, so it only keeps its connection open.
    assert_eq!(slow.line().await.unwrap(), ": heartbeat");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_reader_that_stalls_holds_no_growing_buffer_and_then_skips_ahead() {
    const LINES_PER_EVENT: usize = 4;

    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let soup = r#"{"random":{},"width":1024,"height":512,"rule":"Seeds","format":"none"}"#;
    let session = server.create(soup).await;
    let mut stalled = server.events(&session, "fps=200").await;

    // A stream that is read shows that each generation was on offer.
    let mut read = server.events(&session, "fps=200&format=none").await;
    for generation in 0..100 {
        assert_eq!(read.event().await.unwrap().data["generation"], generation);
        clock.advance(Duration::from_millis(100));
        // An event of the stalled stream is a megabyte.
        assert!(server.metric("life_memory_admitted_bytes").await < 4e6);
    }

    let mut lines = 1;
    while stalled.line().await.unwrap() != "id: 1-100" {
        lines += 1;
    }
    assert!(lines / LINES_PER_EVENT < 20, "{lines} lines");
}

#[tokio::test]
async fn streams_that_all_connect_at_once_are_not_refused_for_the_queue() {
    let server = Server::new("--threads 1 --max-queue 0").await;
    let mut sessions = Vec::new();
    for _ in 0..8 {
        sessions.push(
            server
                .create(r#"{"random":{},"width":1024,"height":1024,"format":"none"}"#)
                .await,
        );
    }
    for mut stream in join_all(sessions.iter().map(|session| server.events(session, ""))).await {
        assert_eq!(stream.event().await.unwrap().name, "board");
    }
}
