//! `period` and `settled_at` come promptly, and a settled world is reseeded.

use std::time::Duration;

use serde_json::json;

use crate::harness::naive::{Future, matrix};
use crate::harness::{Database, Server, clock, eventually, on_both_databases};
use crate::sessions::pick;

on_both_databases!(
    the_period_shows_at_the_first_repeat_on_any_replica,
    a_settled_world_is_reseeded_once_each_time,
    a_large_or_fast_world_settles_and_reseeds_unwatched,
);

async fn the_period_shows_at_the_first_repeat_on_any_replica(database: Database) {
    let clock = clock();
    for (pattern, width, height, rate) in [
        ("diehard", 64, 32, 10),
        ("r-pentomino", 40, 40, 100),
        ("glider", 23, 29, 1000),
        ("block", 4, 4, 1),
    ] {
        let start = async || Server::simulated(&database, &clock, "--max-cache 0").await;
        let created = start()
            .await
            .post(
                "/sessions",
                json!({"pattern": pattern, "width": width, "height": height, "rate": rate}),
            )
            .await;
        let session = created.header("location");
        let mut future = Future::of(matrix(&created.ok()), "B3/S23", true);
        future.at(u64::MAX);
        let (settled_at, period) = future.cycle.unwrap();
        assert!(pattern != "diehard" || settled_at == 130);

        // Each half second is served by a new process.
        for _ in 0..=2 * (settled_at + period).div_ceil(rate) {
            let server = start().await;
            let shown = server.get(session).await.ok();
            let expected = if shown["generation"].as_u64() >= Some(settled_at + period) {
                json!([period, settled_at])
            } else {
                json!([null, null])
            };
            assert_eq!(
                pick(&shown, "period settled_at"),
                expected,
                "{pattern} at {}",
                shown["generation"]
            );
            clock.advance(Duration::from_millis(500));
            server.app.evolve().await;
        }
        start().await.delete(session).await;
    }
}

#[tokio::test]
async fn a_large_world_gets_both_when_a_jump_finds_its_period() {
    let database = Database::sqlite();
    let server = Server::simulated(&database, &clock(), "").await;
    let session = server
        .create(r#"{"pattern":"diehard","width":512,"height":512,"paused":true,"format":"none"}"#)
        .await;
    assert_eq!(
        pick(
            &server
                .post(&format!("{session}/step?generations=1e12&format=none"), "")
                .await
                .ok(),
            "period settled_at"
        ),
        json!([1, 130])
    );
}

async fn a_large_or_fast_world_settles_and_reseeds_unwatched(database: Database) {
    let clock = clock();
    // A glider takes four generations for each cell of its way round.
    for (pattern, width, height, rate, period, seconds) in [
        ("blinker", 320, 320, 200, 2, 2),
        ("pulsar", 2048, 2048, 5, 3, 3),
        ("glider", 8, 6, 5000, 96, 2),
        ("glider", 320, 320, 500, 1280, 9),
    ] {
        // With no cache, each look is like that of another replica.
        let server = Server::simulated(&database, &clock, "--max-cache 0").await;
        let reseed = json!({"after_seconds": 20});
        let world = json!({"pattern": pattern, "width": width, "height": height, "rate": rate, "reseed": reseed, "format": "none"});
        let session = server.create(world).await;

        // The list steps no world.
        let listed_after = async |seconds| {
            for _ in 0..seconds {
                clock.advance(Duration::from_millis(1001));
                while server.app.evolve().await > 0 {}
            }
            server.get("/sessions").await.ok()["sessions"][0].clone()
        };
        assert_eq!(listed_after(seconds).await["period"], period, "{pattern}");
        assert_eq!(listed_after(23 - seconds).await["reseeds"], 1, "{pattern}");
        server.delete(&session).await;
    }
}

async fn a_settled_world_is_reseeded_once_each_time(database: Database) {
    let clock = clock();
    let here = Server::simulated(&database, &clock, "").await;
    let there = Server::simulated(&database, &clock, "").await;
    let session = here
        .create(r#"{"width":9,"height":7,"rate":1,"reseed":{"after_seconds":2,"seed":40}}"#)
        .await;
    let before = here.get(&session).await.ok();
    assert_eq!(
        before["reseed"],
        json!({"after_seconds": 2, "density": 0.35, "seed": 40})
    );
    // An empty world first repeats at generation 1.
    for (millis, reseeds) in [(2900, 0), (200, 1), (100, 1)] {
        clock.advance(Duration::from_millis(millis));
        // A round passes over a row that is locked, as it is while a read stores the period.
        eventually("the reseed is done", async || {
            tokio::join!(here.app.evolve(), there.app.evolve());
            there.get(&session).await.ok()["reseeds"].as_u64() >= Some(reseeds)
        })
        .await;
        assert_eq!(
            pick(&there.get(&session).await.ok(), "reseeds revision"),
            json!([reseeds, reseeds + 1])
        );
    }
    let soup = here
        .post(
            "/step",
            r#"{"random":{"density":0.35,"seed":41},"width":9,"height":7,"generations":0}"#,
        )
        .await
        .ok();
    assert_eq!(
        pick(
            &here.get(&session).await.ok(),
            "generation board expires_at"
        ),
        json!([3, soup["boards"][0]["board"], before["expires_at"]])
    );

    for setting in [r#"{"paused":true}"#, r#"{"paused":false,"reseed":false}"#] {
        here.patch(&session, setting).await.ok();
        clock.advance(Duration::from_secs(3600));
        while here.app.evolve().await > 0 {}
        assert_eq!(here.get(&session).await.ok()["reseeds"], 1);
    }
    here.patch(&session, r#"{"reseed":{"after_seconds":0.5}}"#)
        .await
        .assert_problem(422, "invalid_request", &["at least 1"]);
}

#[tokio::test]
async fn a_wall_that_reseeds_for_a_month_holds_constant_memory_and_storage() {
    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let session = server
        .create(r#"{"width":64,"height":32,"ttl_seconds":0,"reseed":true}"#)
        .await;
    let mut sizes = Vec::new();
    for _ in 0..3 {
        for _ in 0..10 * 24 {
            clock.advance(Duration::from_secs(3600));
            while server.app.evolve().await > 0 {}
        }
        assert!(
            server.metric("life_session_cache_bytes").await < 30_000.0
                && server.metric("life_memory_admitted_bytes").await == 0.0
        );
        sizes.push(
            database
                .number("SELECT page_count FROM pragma_page_count")
                .await,
        );
    }
    assert!(server.get(&session).await.ok()["reseeds"].as_u64() > Some(600));
    assert!(
        sizes[2] <= sizes[0] + 2 && database.number("SELECT COUNT(*) FROM history").await == 32,
        "{sizes:?}"
    );
}
