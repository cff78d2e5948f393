//! Stored formats, and moving sessions between databases.

use std::time::Duration;

use serde_json::{Value, json};
use sqlx::Connection;

use crate::harness::naive::{Future, Points, glider, matrix, points};
use crate::harness::{
    Client, Database, Process, Server, clock, command, eventually, on_both_databases,
};
use crate::sessions::{GLIDER, pick};

on_both_databases!(
    a_session_of_release_1_gains_a_history_from_its_checkpoint,
    a_migration_that_is_killed_halfway_is_done_again_by_two_at_once,
    the_second_stored_format_opens_with_the_same_sessions,
    the_third_stored_format_opens_with_the_same_sessions,
    sessions_are_copied_whole_there_and_back,
);

const OLD_GLIDER: &str = "/sessions/019b5561-0000-7000-8000-000000000001";

async fn a_session_of_release_1_gains_a_history_from_its_checkpoint(database: Database) {
    database.load_format(1).await;
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let start = server.get(OLD_GLIDER).await.ok();
    assert_eq!(
        pick(&start, "generation oldest_generation period settled_at"),
        json!([960, 960, 96, null])
    );
    clock.advance(Duration::from_secs(1));
    server.put(&format!("{OLD_GLIDER}/cells"), "").await.ok();
    assert_eq!(
        server
            .post(&format!("{OLD_GLIDER}/rewind?generation=960"), "")
            .await
            .ok()["board"],
        start["board"]
    );
}

async fn a_migration_that_is_killed_halfway_is_done_again_by_two_at_once(database: Database) {
    database.load_format(1).await;
    let copies = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers \
                  WHERE n < 30000) INSERT INTO sessions SELECT '019b5561-0000-7000-8000-' || \
                  (100000000000 + n), name, rule, topology, width, height, revision, rate, \
                  paused, anchor_generation, anchor_time, checkpoint_generation, horizon, \
                  period, due_at, ttl_seconds, created_at, expires_at, board FROM numbers, \
                  sessions WHERE name = 'glider'";
    database.execute(copies).await;

    let mut victim = command(&database)
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let is_writing = async || {
        match database.is_postgres() {
        true => {
            database
                .number("SELECT COUNT(*) FROM pg_locks WHERE mode = 'AccessExclusiveLock' AND locktype = 'relation'")
                .await
                > 0
        }
        false => database.folder.path().join("life.db-journal").exists(),
    }
    };
    eventually("the migration begins", is_writing).await;
    victim.kill().unwrap();
    victim.wait().unwrap();

    let servers = std::thread::scope(|scope| {
        [0; 2]
            .map(|_| scope.spawn(|| Process::on(&database)))
            .map(|thread| thread.join().unwrap())
    });
    for server in &servers {
        assert_eq!(
            pick(&server.get(OLD_GLIDER).await.ok(), "population period"),
            json!([5, 96])
        );
    }
    assert_eq!(
        database
            .number("SELECT COUNT(*) FROM sessions JOIN history USING (uid) WHERE name = 'glider'")
            .await,
        30_001
    );
    if database.is_postgres() {
        let mut old_replica = sqlx::PgConnection::connect(&database.url).await.unwrap();
        // Every change of release 1 sets the first, and every change of release 2 the second.
        for sql in [
            "UPDATE sessions SET due_at = 0",
            "UPDATE sessions SET visit_at = 0",
        ] {
            assert!(sqlx::raw_sql(sql).execute(&mut old_replica).await.is_err());
        }
    }
}

async fn the_second_stored_format_opens_with_the_same_sessions(database: Database) {
    database.load_format(2).await;
    let server = Server::simulated(&database, &clock(), "").await;
    let wall = server.get("/sessions/wall?format=rows").await.ok();
    let fields = "name rule revision generation oldest_generation period settled_at reseed rows";
    let reseed = json!({"after_seconds": 5, "density": 0.25, "seed": 7});
    assert_eq!(
        pick(&wall, fields),
        json!([
            "hall",
            "B36/S23",
            5,
            9,
            0,
            1,
            5,
            reseed,
            [
                "........", "........", "...OO...", "...OO...", "........", "........"
            ]
        ])
    );

    let kept_cells =
        "SELECT CAST(SUM(width * height) AS BIGINT) FROM sessions JOIN history USING (uid)";
    assert_eq!(
        server.metric("life_session_cells").await,
        database.number(kept_cells).await as f64
    );
    let start = server.get("/sessions/wall?generation=0").await.ok();
    let earlier = server.get("/sessions/wall?generation=4").await.ok();
    assert_eq!(
        (pick(&start, "rule population"), matrix(&earlier)),
        (
            json!(["B3/S23", 5]),
            Future::of(matrix(&start), "B3/S23", true).at(4)
        )
    );
}

async fn the_third_stored_format_opens_with_the_same_sessions(database: Database) {
    database.load_format(3).await;
    let server = Server::simulated(&database, &clock(), "").await;
    let cells = async |id: &str, generation: i64| {
        let url = format!("/sessions/{id}?format=points&generation={generation}");
        points(&server.get(&url).await.ok())
    };

    // A glider on a torus, and a cell that was drawn at generation 4.
    assert_eq!(cells("wall", 0).await, glider(3, 2, 0));
    assert_eq!(
        cells("wall", 4).await,
        &glider(3, 2, 1) | &Points::from([(0, 0)])
    );

    // A glider on the plane, and a block that was drawn after 10^12 laps.
    let (left, laps) = (-1_000_000_000_000_000, 1_000_000_000_000);
    let block = Points::from([(5, -7), (6, -7), (5, -6), (6, -6)]);
    assert_eq!(cells("far", 8).await, glider(left, 0, 2));
    for laps in [laps, laps + 1] {
        assert_eq!(
            cells("far", 4 * laps).await,
            &glider(left, 0, laps) | &block
        );
    }

    // An electron on a wire that was made longer, and the smallest ship of Brian's Brain.
    let rows = async |url: &str| server.get(url).await.ok()["rows"].clone();
    assert_eq!(
        rows("/sessions/wire?format=rows&generation=0").await,
        json!(["2O3.."])
    );
    assert_eq!(rows("/sessions/wire?format=rows").await, json!(["332O."]));
    assert_eq!(
        rows("/sessions/brain?format=rows&window=-9,0,2,2").await,
        json!(["O2", "O2"])
    );
}

fn copy(from: &Database, to: &Database) -> (bool, String) {
    let output = command(from)
        .args(["copy", &from.url, &to.url])
        .output()
        .unwrap();
    (
        output.status.success(),
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(),
    )
}

async fn everything(server: &Client) -> Vec<Value> {
    let mut answers = vec![server.get("/sessions").await.ok()];
    for query in ["", "generation=0", "generation=3"] {
        for id in ["wall", "far"] {
            answers.push(server.get(&format!("/sessions/{id}?{query}")).await.ok());
        }
    }
    answers
}

async fn sessions_are_copied_whole_there_and_back(to: Database) {
    let from = Database::sqlite();
    let back = Database::sqlite();
    assert!(!copy(&from, &to).0 && !from.folder.path().join("life.db").exists());
    let source = Server::on(&from, "").await;
    source
        .post("/sessions?id=wall&paused&name=hall&rate=2.5&reseed", GLIDER)
        .await
        .ok();
    source
        .post("/sessions?paused&ttl_seconds=0", GLIDER)
        .await
        .ok();
    source
        .post(
            "/sessions?id=far&paused&topology=plane&x=-1e15",
            "bo$2bo$3o!",
        )
        .await
        .ok();
    source
        .post("/sessions/far/step?generations=1e12", "")
        .await
        .ok();
    for change in ["step?generations=5", "cells?pattern=block"] {
        source
            .post(&format!("/sessions/wall/{change}"), "")
            .await
            .ok();
        assert_eq!(copy(&from, &to), (true, "copied 3 sessions\n".into()));
    }
    assert!(copy(&to, &back).0);
    let moved = Server::on(&to, "").await;
    let expected = everything(&source).await;
    assert_eq!(
        [
            &everything(&moved).await,
            &everything(&*Server::on(&back, "").await).await
        ],
        [&expected; 2]
    );

    moved.patch("/sessions/wall?name=moved", "").await.ok();
    for _ in 0..2 {
        source.patch("/sessions/wall?name=stayed", "").await.ok();
        let (succeeded, message) = copy(&from, &to);
        assert!(
            !succeeded && message.contains("different session called wall"),
            "{message}"
        );
    }
    assert_eq!(moved.get("/sessions/wall").await.ok()["name"], "moved");
}

#[tokio::test]
async fn a_source_of_an_earlier_release_is_left_as_it_is() {
    let from = Database::sqlite();
    let to = Database::sqlite();
    from.load_format(1).await;
    let (succeeded, message) = copy(&from, &to);
    assert!(
        !succeeded
            && message.contains("earlier release")
            && from
                .number("SELECT MAX(version) FROM schema_versions")
                .await
                == 1
    );
}
