//! Sessions and placement at the exact edges of what the manual promises.

use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{Database, Server, clock};
use crate::sessions::pick;

const LAST_GENERATION: u64 = (1 << 53) - 1;

#[tokio::test]
async fn a_session_reaches_the_last_generation_and_no_further() {
    let server = Server::new("").await;
    let session = server.create(r#"{"pattern":"block","paused":true}"#).await;
    let step = format!("{session}/step");

    let last = server
        .post(&step, json!({"generations": LAST_GENERATION}))
        .await;
    assert_eq!(last.ok()["generation"], LAST_GENERATION);
    for generations in [1, 2] {
        let beyond = server
            .post(&step, json!({"generations": generations}))
            .await;
        beyond.assert_problem(422, "limit_exceeded", &["2^53 - 1"]);
    }
}

#[tokio::test]
async fn a_refused_rate_comes_with_the_highest_that_is_allowed() {
    let server = Server::new("--max-cell-rate 2^22").await;
    for rule in ["Life", "tlife"] {
        let create = async |rate: f64| {
            let body =
                json!({"width": 256, "height": 256, "rule": rule, "rate": rate, "format": "none"});
            server.post("/sessions", body).await
        };
        let refusal: Value = serde_json::from_slice(&create(1000.0).await.body).unwrap();
        let (_, highest) = refusal["detail"]
            .as_str()
            .unwrap()
            .split_once("can go at ")
            .unwrap();
        let highest: f64 = highest.parse().unwrap();

        assert_eq!(highest == 64.0, rule == "Life", "{rule} at {highest}");
        assert_eq!(create(highest * 0.999).await.status, 201);
        assert_eq!(create(highest * 1.001).await.status, 422);
    }
}

#[tokio::test]
async fn a_refused_size_comes_with_one_of_its_shape_that_would_do() {
    let server = Server::new("--max-session-cells 10000").await;
    for (width, height, fitting) in [
        (500, 500, "100×100"),
        (400, 100, "200×50"),
        (1, 20_000, "1×10000"),
        (4_000_000_000_u64, 1, "10000×1"),
    ] {
        let reply = server
            .post("/sessions", json!({"width": width, "height": height}))
            .await;
        reply.assert_problem(422, "limit_exceeded", &[&format!("; {fitting} would do")]);
    }
}

#[tokio::test]
async fn history_may_fill_the_total_exactly() {
    for (total, boards) in [(191, 2), (192, 3)] {
        let server = Server::new(&format!("--max-total-cells {total}")).await;
        let session = server
            .create(r#"{"width":8,"height":8,"paused":true}"#)
            .await;
        for _ in 0..4 {
            server.post(&format!("{session}/cells"), "o!").await.ok();
        }
        assert_eq!(
            server.metric("life_session_cells").await,
            f64::from(64 * boards)
        );
    }
}

#[tokio::test]
async fn settling_counts_on_from_the_generation_of_an_edit() {
    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let session = server.create(r#"{"width":64,"height":32,"rate":1}"#).await;
    clock.advance(Duration::from_secs(1000));
    server
        .post(&format!("{session}/cells"), r#"{"pattern":"diehard"}"#)
        .await
        .ok();

    // The diehard is gone after 130 generations.
    for age in 1..=131 {
        clock.advance(Duration::from_secs(1));
        server.app.evolve().await;
        let shown = server.get(&format!("{session}?format=none")).await.ok();
        let expected = if age > 130 {
            json!([1, 1130])
        } else {
            json!([null, null])
        };
        assert_eq!(pick(&shown, "period settled_at"), expected, "at {age}");
    }
}

#[tokio::test]
async fn a_read_steps_on_from_the_one_before_until_its_session_is_deleted() {
    const CELLS: f64 = 512.0 * 512.0;

    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let soup = r#"{"random":{},"width":512,"height":512,"rule":"Seeds","format":"none"}"#;
    let session = server.create(soup).await;
    for generation in [10.0, 20.0, 30.0] {
        clock.advance(Duration::from_secs(1));
        server.get(&format!("{session}?format=none")).await.ok();
        assert_eq!(
            server.metric("life_cell_updates_total").await,
            generation * CELLS
        );
    }

    assert!(server.metric("life_session_cache_bytes").await >= CELLS / 8.0);
    server.delete(&session).await;
    assert_eq!(server.metric("life_session_cache_bytes").await, 0.0);
}

#[tokio::test]
async fn a_session_is_dated_by_the_systems_clock() {
    let created = Server::new("")
        .await
        .post("/sessions", r#"{"pattern":"block"}"#)
        .await
        .ok();
    assert!(created["created_at"].as_str().unwrap() > "2025");
}

#[tokio::test]
async fn x_and_y_are_added_to_points_in_a_finite_world() {
    let server = Server::new("").await;
    let body = json!({"points": [[0, 0], [1, -1]], "x": 2, "y": 1, "width": 4, "height": 3, "generations": 0});
    let answer = server.post("/step?format=rows", body).await.ok();
    assert_eq!(answer["boards"][0]["rows"], json!(["...O", "..O.", "...."]));
}

#[tokio::test]
async fn a_files_position_holds_only_in_the_world_that_it_declares() {
    let server = Server::new("").await;
    let file = "#CXRLE Pos=-2,-2\nx = 1, y = 1, rule = B3/S23:T4,4\no!";
    for (size, cell) in [
        ("", [0, 0]),
        ("&width=6&height=6", [3, 3]),
        ("&rule=Life:T6", [3, 3]),
    ] {
        let path = format!("/step?generations=0&format=points{size}");
        let answer = server.post(&path, file).await.ok();
        assert_eq!(answer["boards"][0]["points"], json!([cell]), "{size}");
    }
}

#[tokio::test]
async fn a_hexagonal_map_is_short_in_json_and_whole_in_a_file() {
    let server = Server::new("").await;
    let hexagonal = "MAPFwFoF2gXgH5oF4B+gH4A6Q";
    for (rule, digits_in_file) in [(hexagonal, 86), ("MAPAAD//w", 6)] {
        let body = json!({"rows": ["O"], "rule": rule, "generations": 0, "format": "rle"});
        let answer = server.post("/step", body).await.ok();
        assert_eq!(answer["rule"], rule);

        let file = answer["boards"][0]["text"].as_str().unwrap();
        let (_, table) = file.split_once("MAP").unwrap();
        assert_eq!(table.find(':'), Some(digits_in_file), "{file}");
    }
}
