//! A world on the plane may grow without end. It stays within the limits, and harms no other.

use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::naive::{points, step_plane};
use crate::harness::{Database, Server, clock, on_both_databases};
use crate::sessions::pick;

on_both_databases!(an_explosion_stalls_and_can_be_read_rewound_edited_and_deleted);

const LARGEST_BOARD: &str = "SELECT CAST(MAX(length(board)) AS BIGINT) FROM sessions";

fn explosion() -> Value {
    json!({"points": [[0, 0], [1, 0], [1, 2], [3, 1]], "rule": "B2/S", "topology": "plane", "rate": 1e6, "format": "none"})
}

/// Runs the evolver until it has nothing left to do, and gives the session then.
async fn at_rest(server: &Server, session: &str) -> Value {
    let mut last = 0;
    loop {
        let visits = server.app.evolve().await;
        let figures = server.get(&format!("{session}?format=none")).await.ok();
        assert!(figures["generation"].as_u64() >= Some(last));
        last = figures["generation"].as_u64().unwrap();
        if visits == 0 {
            return figures;
        }
    }
}

async fn an_explosion_stalls_and_can_be_read_rewound_edited_and_deleted(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "--max-session-bytes 16KiB").await;
    let session = server.create(explosion()).await;
    clock.advance(Duration::from_secs(60));
    let stalled = at_rest(&server, &session).await;
    assert_eq!(stalled["stalled"], true);
    assert!((12 << 10..=16 << 10).contains(&database.number(LARGEST_BOARD).await));
    assert_eq!(
        stalled["generation"],
        database
            .number("SELECT checkpoint_generation FROM sessions")
            .await
    );

    let change = async |route: &str, body: Value| {
        server
            .post(&format!("{session}/{route}?format=none"), body)
            .await
    };
    change("step", json!({"generations": 200}))
        .await
        .assert_problem(422, "limit_exceeded", &["--max-session-bytes"]);
    let edited = change("cells", json!({"alive": [[1i64 << 40, 0]]}))
        .await
        .ok();
    assert_eq!(
        pick(&edited, "generation behind"),
        json!([stalled["generation"], 0])
    );

    let rewound = change("rewind", json!({"generation": 30})).await.ok();
    assert_eq!(rewound["stalled"], false);
    let cells = server.get(&format!("{session}?format=points")).await.ok();
    assert_eq!(
        points(&cells),
        step_plane(&points(&explosion()), "B2/S", 30)
    );
    assert_eq!(server.delete(&session).await.status, 204);
    assert_eq!(server.metric("life_session_cells").await, 0.0);
}

#[tokio::test]
async fn a_world_also_stalls_for_want_of_memory_or_of_room_and_goes_on_once_there_is_more() {
    for flags in ["--max-request-memory 2MiB", "--max-total-cells 100000"] {
        let database = Database::sqlite();
        let clock = clock();
        let server = Server::simulated(&database, &clock, flags).await;
        let session = server.create(explosion()).await;
        clock.advance(Duration::from_secs(60));
        assert_eq!(at_rest(&server, &session).await["stalled"], true, "{flags}");
        let counted = server.metric("life_session_cells").await;
        assert!(counted >= 8.0 * database.number(LARGEST_BOARD).await as f64);
        assert!(counted <= 100_000.0 || !flags.contains("total"));

        let roomier = Server::simulated(&database, &clock, "").await;
        let resumed = roomier
            .patch(&format!("{session}?format=none"), r#"{"rate":1}"#)
            .await
            .ok();
        assert_eq!(pick(&resumed, "stalled behind"), json!([false, 0]));
    }
}

#[tokio::test]
async fn a_board_that_is_too_large_to_begin_with_is_refused() {
    let server = Server::new("--max-session-bytes 1KiB").await;
    let soup = json!({"random": {}, "width": 200, "height": 200});
    let created = server.post("/sessions?topology=plane", &soup).await;
    created.assert_problem(422, "limit_exceeded", &["--max-session-bytes"]);
    let session = server.create(json!({"topology": "plane"})).await;
    let replaced = server.put(&format!("{session}/cells"), &soup).await;
    replaced.assert_problem(422, "limit_exceeded", &["--max-session-bytes"]);
}

#[tokio::test]
async fn light_sessions_are_on_time_beside_explosions() {
    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "--threads 1").await;
    let mut heavy = Vec::new();
    for _ in 0..2 {
        heavy.push(server.create(explosion()).await);
    }
    let mut light = Vec::new();
    for topology in ["plane", "torus"] {
        light.push(
            server
                .create(json!({"pattern": "acorn", "topology": topology, "rate": 60}))
                .await,
        );
    }

    for _ in 0..15 {
        clock.advance(Duration::from_secs(1));
        server.app.evolve().await;
        for session in &light {
            assert_eq!(
                server.get(&format!("{session}?format=none")).await.ok()["behind"],
                0
            );
        }
    }
    for session in &heavy {
        assert_ne!(
            server.get(&format!("{session}?format=none")).await.ok()["behind"],
            0
        );
    }
}

#[tokio::test]
#[ignore = "needs Golly"]
async fn a_breeder_is_left_for_a_week() {
    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let file =
        std::fs::read_to_string("/usr/share/golly/Patterns/Life/Breeders/breeder.lif").unwrap();
    let session = server
        .create(json!({"text": file, "topology": "plane", "format": "none"}))
        .await;
    clock.advance(Duration::from_secs(7 * 86_400));

    let figures = at_rest(&server, &session).await;
    assert_eq!(
        pick(&figures, "generation behind stalled"),
        json!([6_048_000, 0, false])
    );
    // As bgolly has it.
    assert_eq!(figures["population"], 47_633_125_960u64);
    assert!(database.number(LARGEST_BOARD).await < 1 << 20);
    assert_eq!(
        server.get(&format!("{session}/board.png")).await.status,
        200
    );
}
