//! What is stored survives crashes, damage, full disks and releases.

use std::process::Command;
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::harness::naive::{Future, matrix};
use crate::harness::{Database, Process, Server, clock, command, eventually, on_both_databases};
use crate::sessions::GLIDER;

on_both_databases!(
    the_first_stored_format_opens_with_the_same_boards,
    a_database_of_a_newer_release_is_refused_untouched,
    a_damaged_row_harms_no_other_session,
);

async fn the_first_stored_format_opens_with_the_same_boards(database: Database) {
    database.load_format(1).await;
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    clock.advance(Duration::from_secs(10));

    let glider = server
        .get("/sessions/019b5561-0000-7000-8000-000000000001")
        .await
        .ok();
    let mut start = vec![vec![0; 8]; 6];
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
        .iter()
        .for_each(|&(x, y)| start[y][x] = 1);
    assert_eq!(
        [&glider["name"], &glider["generation"], &glider["period"]],
        [&json!("glider"), &json!(1060), &json!(96)]
    );
    assert_eq!(matrix(&glider), Future::of(start, "B3/S23", true).at(100));

    let mut paused = server
        .get("/sessions/019b5561-0000-7000-8000-000000000002?format=rows")
        .await
        .ok();
    paused["bounds"] = Value::Null;
    let expected = json!({
        "id": "019b5561-0000-7000-8000-000000000002", "name": null, "rule": "B36/S23", "topology": "bounded",
        "width": 11, "height": 2, "revision": 7, "rate": 2.5, "paused": true, "period": null, "behind": 0,
        "settled_at": null, "oldest_generation": 42, "reseed": false, "reseeds": 0,
        "ttl_seconds": 3600, "created_at": "2026-12-25T11:00:00Z", "expires_at": "2026-12-25T13:01:00Z",
        "generation": 42, "population": 5, "bounds": null, "rows": ["O.........O", ".O.....OO.."],
    });
    assert_eq!(paused, expected);
}

#[tokio::test]
async fn a_damaged_period_of_release_1_is_noticed() {
    let database = Database::sqlite();
    database
        .execute(&format!(
            "{} UPDATE sessions SET period = 95",
            include_str!("../data/format-1.sqlite.sql")
        ))
        .await;
    let server = Server::simulated(&database, &clock(), "").await;
    server
        .get("/sessions/019b5561-0000-7000-8000-000000000001")
        .await
        .assert_problem(500, "internal", &[]);
}

async fn a_database_of_a_newer_release_is_refused_untouched(database: Database) {
    database
        .execute("CREATE TABLE schema_versions (version BIGINT PRIMARY KEY); INSERT INTO schema_versions VALUES (999)")
        .await;
    let file = || std::fs::read(database.folder.path().join("life.db")).ok();
    let before = file();
    let output = command(&database).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success()
            && message.contains("newer release")
            && !message.contains(Database::PASSWORD),
        "{message}"
    );
    assert!(
        file() == before
            && database
                .number("SELECT COUNT(*) FROM schema_versions")
                .await
                == 1
    );
}

async fn a_damaged_row_harms_no_other_session(database: Database) {
    let clock = clock();
    let first = Server::simulated(&database, &clock, "").await;
    let body = r#"{"pattern":"glider","width":8,"height":6,"rate":1e6}"#;
    let flipped = if database.is_postgres() {
        "set_byte(board, 6, 255)"
    } else {
        "CAST(substr(board, 1, 10) || 'x' AS BLOB)"
    };
    let mut damaged = Vec::new();
    let sizes = [
        "width = -1",
        "width = 7",
        "width = 2000000000",
        "width = 4611686018427387904",
        "height = 7",
    ];
    let meanings = [
        "rule = 'B9'",
        "rule = 'B36/S23'",
        "topology = 'bounded'",
        "period = 0",
        "period = 5",
    ];
    for damage in [
        &format!("board = {flipped}"),
        "rate = 0",
        "checkpoint_generation = 1",
    ]
    .into_iter()
    .chain(sizes)
    .chain(meanings)
    {
        let session = first.create(body).await;
        database
            .execute(&format!(
                "UPDATE sessions SET {damage} WHERE id = '{}'",
                &session["/sessions/".len()..]
            ))
            .await;
        damaged.push(session);
    }
    let sound = first.create(body).await;

    let server = Server::simulated(&database, &clock, "").await;
    clock.advance(Duration::from_secs(60));
    while server.app.evolve().await > 0 {}
    assert_eq!(server.get(&sound).await.ok()["generation"], 60_000_000);
    assert!(
        server
            .get("/sessions")
            .await
            .text()
            .contains(&sound["/sessions/".len()..])
    );
    for session in damaged {
        let reply = server.get(&session).await;
        reply.assert_problem(500, "internal", &["X-Request-Id"]);
        assert!(!reply.text().contains("damaged") && server.delete(&session).await.status == 204);
    }
}

#[tokio::test]
async fn a_locked_database_refuses_changes_and_recovers() {
    let database = Database::sqlite();
    let server = Server::simulated(&database, &clock(), "").await;
    let session = server.create(GLIDER).await;
    let before = server.get(&session).await.ok();

    let mut intruder = database.sqlite_connection().await;
    sqlx::raw_sql("BEGIN EXCLUSIVE")
        .execute(&mut intruder)
        .await
        .unwrap();
    server
        .post(&format!("{session}/step"), "")
        .await
        .assert_problem(503, "store_unavailable", &[]);
    assert_eq!(server.get(&session).await.ok(), before);
    sqlx::raw_sql("ROLLBACK")
        .execute(&mut intruder)
        .await
        .unwrap();
    assert_eq!(
        server.post(&format!("{session}/step"), "").await.ok()["revision"],
        2
    );
}

#[tokio::test]
async fn a_full_disk_refuses_changes_and_damages_nothing() {
    let database = Database::sqlite();
    // A limit on the size of files stands in for the disk.
    let mut limited = Command::new("sh");
    limited.args([
        "-c",
        "ulimit -f 1000; exec \"$0\"",
        env!("CARGO_BIN_EXE_life-server"),
    ]);
    let server = Process::spawn(
        limited
            .env("LIFE_LISTEN", "127.0.0.1:0")
            .env("LIFE_DATABASE_URL", &database.url),
    );
    let session = server
        .create(r#"{"random":{},"width":512,"height":512,"paused":true}"#)
        .await;

    let mut last = Value::Null;
    for attempt in 0.. {
        let reply = server
            .post(&format!("{session}/step?format=packed"), "")
            .await;
        if reply.status != 200 {
            reply.assert_problem(503, "store_unavailable", &[]);
            break;
        }
        assert!(attempt < 100, "the disk never fills");
        last = reply.ok();
    }
    server.post("/step", "[[1]]").await.ok();
    assert_eq!(
        server.get(&format!("{session}?format=packed")).await.ok(),
        last
    );
    drop(server);
    assert_eq!(
        Process::on(&database)
            .get(&format!("{session}?format=packed"))
            .await
            .ok(),
        last
    );
}

#[tokio::test]
async fn reads_of_a_locked_database_do_not_each_wait_to_extend_the_session() {
    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let session = server
        .create(r#"{"width":1,"height":1,"ttl_seconds":1000}"#)
        .await;
    clock.advance(Duration::from_secs(500));
    let mut intruder = database.sqlite_connection().await;
    sqlx::raw_sql("BEGIN EXCLUSIVE")
        .execute(&mut intruder)
        .await
        .unwrap();

    // The change is refused after the wait for the lock, in which only a few reads that also wait
    // would fit.
    let mut reads = 0;
    let reading = async {
        loop {
            server.get(&session).await.ok();
            reads += 1;
        }
    };
    tokio::select! {
        reply = server.post("/sessions", GLIDER) => reply.assert_problem(503, "store_unavailable", &[]),
        () = reading => {}
    }
    assert!(reads > 30, "{reads}");
}

#[tokio::test]
async fn a_session_outlives_a_step_that_is_longer_than_its_life() {
    let server = Server::new("--max-compute-time 2.5").await;
    let chaos = r#"{"random":{},"width":512,"height":512,"rule":"Seeds","paused":true,"ttl_seconds":1,"format":"none"}"#;
    let session = server.create(chaos).await;
    server
        .post(&format!("{session}/step?generations=1e15"), "")
        .await
        .assert_problem(422, "time_limit", &[]);
    server.get(&session).await.ok();
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs sqlite3"]
async fn the_manuals_backup_finishes_while_sessions_change() {
    let database = Database::sqlite();
    let server = Process::on(&database);
    let large = r#"{"random":{},"width":4096,"height":4096,"paused":true,"format":"none"}"#;
    let session = join_all([0; 8].map(|_| server.create(large)))
        .await
        .remove(0)
        + "?format=none";
    let manual = include_str!("../../docs/deploy.md");
    let mut backup = Command::new("sh");
    backup.args([
        "-c",
        manual
            .lines()
            .find(|line| line.starts_with("sqlite3 life.db"))
            .unwrap(),
    ]);
    let mut backup = backup.current_dir(&database.folder).spawn().unwrap();
    eventually("the backup ends", async || {
        server.patch(&session, "{}").await.status == 200 && backup.try_wait().unwrap().is_some()
    })
    .await;

    assert!(backup.wait().unwrap().success());
    let restored = Process::spawn(command(&database).env(
        "LIFE_DATABASE_URL",
        database.url.replace("life.db", "copy.db"),
    ));
    assert_eq!(
        restored.get(&session).await.ok()["population"],
        server.get(&session).await.ok()["population"]
    );
}
