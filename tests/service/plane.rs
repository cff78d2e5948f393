//! Sessions on the infinite plane have all that finite ones have.

use std::time::Duration;

use serde_json::json;

use crate::harness::naive::{glider, points};
use crate::harness::{Database, Server, clock, on_both_databases};
use crate::sessions::pick;

on_both_databases!(a_gun_catches_up_with_a_day_at_the_highest_rate);

const FAR: i64 = 1 << 50;

fn paused(pattern: &str) -> serde_json::Value {
    json!({"pattern": pattern, "topology": "plane", "paused": true})
}

#[tokio::test]
async fn an_acorn_ends_as_the_books_say() {
    let server = Server::new("").await;
    let session = server.create(paused("acorn")).await;
    let start = server.get(&session).await.ok();
    assert_eq!(
        pick(&start, "topology width height stalled"),
        json!(["plane", 0, 0, false])
    );
    assert!(
        start["text"]
            .as_str()
            .unwrap()
            .contains("x = 7, y = 3, rule = B3/S23\n")
    );

    let step = async |generations: u64| {
        server
            .post(
                &format!("{session}/step?format=none"),
                json!({"generations": generations}),
            )
            .await
            .ok()
    };
    assert_ne!(step(5205).await["population"], 633);
    assert_eq!(
        pick(&step(1).await, "generation population period"),
        json!([5206, 633, null])
    );
    assert_eq!(step(1 << 40).await["population"], 633);
    let earlier = server
        .get(&format!("{session}?generation=4408&format=none"))
        .await;
    // Its largest.
    assert_eq!(earlier.ok()["population"], 1057);
}

#[tokio::test]
async fn a_known_gun_or_methuselah_on_a_torus_that_nobody_chose_gets_a_warning() {
    let server = Server::new("").await;
    for (fields, is_warned) in [
        (json!({"pattern": "acorn"}), true),
        (
            json!({"pattern": "gosper-glider-gun", "rotate": 90, "flip": "x"}),
            true,
        ),
        (json!({"text": "x = 3, y = 3\nb2o$2o$bo!"}), true),
        (json!({"pattern": "glider"}), false),
        (json!({"pattern": "acorn", "topology": "torus"}), false),
        (
            json!({"pattern": "acorn", "width": 99, "height": 99}),
            false,
        ),
        (json!({"pattern": "acorn", "rule": "HighLife"}), false),
    ] {
        let answer = server.post("/sessions", &fields).await.ok();
        assert_eq!(answer["topology"], "torus");
        assert_eq!(
            answer["warnings"].to_string().contains("`topology=plane`"),
            is_warned,
            "{fields}"
        );
    }
}

#[tokio::test]
async fn two_gliders_far_apart_are_drawn_stepped_undone_and_forked() {
    let server = Server::new("").await;
    let session = server
        .create(json!({"topology": "plane", "width": 0, "height": 0, "paused": true}))
        .await;
    let change = async |route: &str, body: serde_json::Value| {
        points(
            &server
                .post(&format!("{session}/{route}?format=points"), body)
                .await
                .ok(),
        )
    };

    change("cells", json!({"pattern": "glider", "x": -FAR, "y": 7})).await;
    change("cells", json!({"alive": glider(0, -FAR, 0)})).await;
    let laps = 1 << 38;
    let flown = &glider(-FAR, 7, laps) | &glider(0, -FAR, laps);
    assert_eq!(
        change("step", json!({"generations": 4 * laps})).await,
        flown
    );
    assert_eq!(
        change("cells", json!({"dead": glider(-FAR, 7, laps)})).await,
        glider(0, -FAR, laps)
    );
    assert_eq!(change("rewind", json!({"undo": true})).await, flown);

    let id = &session["/sessions/".len()..];
    let fork = server
        .post("/sessions?format=points", json!({"from": id}))
        .await
        .ok();
    assert_eq!(
        (pick(&fork, "topology generation"), points(&fork)),
        (json!(["plane", 4 * laps]), flown.clone())
    );
    let copy = server
        .get(&format!("/step?from={id}&generations=0&format=points"))
        .await
        .ok();
    assert_eq!(points(&copy["boards"][0]), flown);

    let matrix = server.get(&format!("{session}?format=matrix")).await;
    matrix.assert_problem(422, "limit_exceeded", &["`window`", "`reduce`"]);
    let cleared = server.put(&format!("{session}/cells"), "").await.ok();
    assert_eq!(
        cleared["bounds"],
        json!({"x": 0, "y": 0, "width": 0, "height": 0})
    );
}

#[tokio::test]
async fn a_fork_may_change_its_shape() {
    let server = Server::new("").await;
    server
        .create(json!({"id": "wall", "rows": ["....", ".OO.", ".OO."], "reseed": true}))
        .await;
    let freed = server
        .post(
            "/sessions?id=free&from=wall&topology=plane&format=points",
            "",
        )
        .await
        .ok();
    assert_eq!(
        pick(&freed, "reseed points"),
        json!([false, [[1, 1], [2, 1], [1, 2], [2, 2]]])
    );
    let walled = server
        .post("/sessions?from=free&width=4&height=2&format=rows", "")
        .await
        .ok();
    assert_eq!(
        pick(&walled, "topology rows"),
        json!(["torus", [".OO.", ".OO."]])
    );
}

#[tokio::test]
async fn what_needs_edges_is_refused() {
    let server = Server::new("").await;
    let session = server.create(paused("glider")).await;
    for (method, target, code, word) in [
        (
            "POST",
            "/sessions?topology=plane&reseed".to_owned(),
            "invalid_request",
            "`reseed`",
        ),
        (
            "POST",
            "/sessions?topology=plane&width=4&height=4".into(),
            "invalid_request",
            "no size",
        ),
        (
            "PATCH",
            format!("{session}?reseed"),
            "invalid_request",
            "`reseed`",
        ),
        (
            "PATCH",
            format!("{session}?rule=B03/S23"),
            "unsupported",
            "B0",
        ),
        (
            "POST",
            format!("{session}/cells?pattern=block&wrap"),
            "invalid_request",
            "torus",
        ),
    ] {
        server
            .send(method, &target, &[], "")
            .await
            .assert_problem(422, code, &[word]);
    }
    assert_eq!(server.get(&session).await.ok()["revision"], 1);
}

#[tokio::test]
async fn a_period_is_found_only_for_a_whole_that_repeats_in_place() {
    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let cases = [
        ("blinker", json!([2, 0])),
        ("pentadecathlon", json!([15, 0])),
        ("diehard", json!([1, 130])),
        ("pi-heptomino", json!([2, 173])),
        ("glider", json!([null, null])),
        ("gosper-glider-gun", json!([null, null])),
    ];
    for (pattern, _) in &cases {
        server
            .create(json!({"id": pattern, "pattern": pattern, "topology": "plane"}))
            .await;
    }
    for _ in 0..12 {
        clock.advance(Duration::from_secs(5));
        while server.app.evolve().await > 0 {}
    }
    for (pattern, expected) in cases {
        let session = server.get(&format!("/sessions/{pattern}")).await.ok();
        assert_eq!(
            (pick(&session, "period settled_at"), &session["generation"]),
            (expected, &json!(600)),
            "{pattern}"
        );
    }
}

async fn a_gun_catches_up_with_a_day_at_the_highest_rate(database: Database) {
    let clock = clock();
    let before = Server::simulated(&database, &clock, "").await;
    let session = before
        .create(json!({"pattern": "gosper-glider-gun", "topology": "plane", "rate": 1e6}))
        .await;
    drop(before);
    clock.advance(Duration::from_secs(86_400));

    let server = Server::simulated(&database, &clock, "").await;
    let figures = async || server.get(&format!("{session}?format=none")).await.ok();
    assert_ne!(figures().await["behind"], 0);
    server.app.evolve().await;
    // It has 36 cells, and makes a glider in each 30 generations.
    let generation = 86_400_000_000u64;
    assert_eq!(
        pick(&figures().await, "behind generation population"),
        json!([0, generation, 36 + generation / 6])
    );

    server
        .get(&session)
        .await
        .assert_problem(422, "limit_exceeded", &["`reduce`"]);
    let afar = server
        .get(&format!("{session}?format=rows&reduce=8589934592"))
        .await
        .ok();
    assert_eq!(afar["rows"], json!(["OO.", ".OO", "..O"]));
}

#[tokio::test]
async fn every_stream_and_file_shows_the_plane_even_if_it_is_empty() {
    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let empty = server.create(json!({"topology": "plane"})).await;
    let flying = server
        .create(json!({"pattern": "glider", "topology": "plane", "x": -9, "y": -9}))
        .await;
    for session in [&empty, &flying] {
        for file in ["board.png", "board.rle", "board.txt", "board.bin"] {
            assert_eq!(server.get(&format!("{session}/{file}")).await.status, 200);
        }
        for stream in ["live.png?style=changes", "live.txt", "events"] {
            assert!(
                server
                    .stream(&format!("{session}/{stream}"))
                    .await
                    .line()
                    .await
                    .is_some()
            );
        }
    }

    let mut events = server.events(&flying, "format=points&fps=100").await;
    assert_eq!(
        points(&events.event().await.unwrap().data),
        glider(-9, -9, 0)
    );
    let poll = format!("{flying}/board.txt?after=0");
    let (polled, ()) = tokio::join!(server.get(&poll), async {
        server.await_metric("life_streams_open", 2.0).await;
        clock.advance(Duration::from_millis(800));
    });
    assert_eq!(polled.text(), ".O.\n..O\nOOO\n");
    assert_eq!(
        points(&events.event().await.unwrap().data),
        glider(-9, -9, 2)
    );
}
