//! Labels, trajectories and seeds for sets of boards, and symmetric soups.

use life_engine::formats::npy_header;
use serde_json::{Value, json};

use crate::harness::Server;
use crate::harness::naive::matrix;

fn generations(answer: &Value) -> Vec<u64> {
    let boards = answer["boards"].as_array().unwrap();
    boards
        .iter()
        .map(|board| board["generation"].as_u64().unwrap())
        .collect()
}

#[tokio::test]
async fn a_batchs_labels_are_those_of_analyze() {
    let server = Server::new("").await;
    for (world, count) in [
        ("width=16&height=16&topology=torus", 300),
        ("width=16&height=16&topology=torus&max_generations=70", 100),
        ("width=7&height=6&rule=B0235/S1&max_generations=500", 70),
        ("width=130&height=130&max_generations=3000", 2),
    ] {
        let path = format!("/batch?analyze=true&format=none&count={count}&{world}");
        let labels = server.post(&path, r#"{"random":{}}"#).await.ok();
        for seed in 0..count {
            let soup = json!({"random": {"seed": seed}});
            let fate = server.post(&format!("/analyze?{world}"), soup).await.ok();
            for field in ["settled_at", "period"] {
                assert_eq!(labels[field][seed], fate[field], "{world} {seed}");
            }
        }
    }
}

#[tokio::test]
async fn labels_need_json() {
    let server = Server::new("").await;
    let blinker = [&npy_header(&[1, 3, 3])[..], &[0, 0, 0, 1, 1, 1, 0, 0, 0]].concat();
    let post = async |query: &str| {
        server
            .send("POST", &format!("/batch?{query}"), &[], blinker.clone())
            .await
    };

    let labels = post("analyze").await.ok();
    assert_eq!(
        [&labels["settled_at"], &labels["period"]],
        [&json!([0]), &json!([2])]
    );
    post("analyze&format=packed")
        .await
        .assert_problem(422, "invalid_request", &["format=none"]);
    post("max_generations=5")
        .await
        .assert_problem(422, "invalid_request", &["analyze=true"]);
}

#[tokio::test]
async fn start_and_every_choose_the_same_generations_on_both_routes() {
    let server = Server::new("").await;
    for (query, expected) in [
        ("generations=10&every=4", &[4, 8, 10][..]),
        ("generations=10&every=4&start=0", &[0, 4, 8, 10]),
        ("generations=10&every=3&start=4", &[4, 7, 10]),
        ("generations=5&start=3", &[3, 4, 5]),
        ("generations=5&start=5", &[5]),
        ("generations=2&every=9", &[2]),
        ("generations=0&start=0", &[0]),
    ] {
        let query = format!("{query}&width=9&height=8");
        let one = server
            .post(&format!("/step?{query}"), r#"{"random":{}}"#)
            .await
            .ok();
        let many = server
            .post(&format!("/batch?{query}&count=1"), r#"{"random":{}}"#)
            .await
            .ok();
        assert_eq!(generations(&one), expected, "{query}");
        assert_eq!(many["generations"], json!(expected), "{query}");
        for index in 0..expected.len() {
            assert_eq!(many["boards"][0][index], one["boards"][index]["board"]);
        }
    }
    for (path, code, word) in [
        ("/step?start=2", "invalid_request", "after the last"),
        ("/step?start=0&last_only", "invalid_request", "contradict"),
        (
            "/batch?generations=1,2&every=1",
            "invalid_request",
            "one number",
        ),
        ("/batch?generations=1e15&every=1", "limit_exceeded", "10000"),
    ] {
        let body = if path.starts_with("/step") {
            "[[1]]"
        } else {
            "[[[1]]]"
        };
        server
            .post(path, body)
            .await
            .assert_problem(422, code, &[word]);
    }
}

#[tokio::test]
async fn a_packed_batch_is_the_array_with_its_rows_packed() {
    let server = Server::new("").await;
    for width in [1, 8, 13, 64, 70] {
        let path = format!("/batch?count=40&height=3&generations=0,2&width={width}&format=");
        let plain = server
            .post(&format!("{path}npy"), r#"{"random":{}}"#)
            .await
            .body;
        let cells = &plain[npy_header(&[40, 2, 3, width]).len()..];

        let mut expected = npy_header(&[40, 2, 3, width.div_ceil(8)]);
        for eight in cells.chunks(width as usize).flat_map(|row| row.chunks(8)) {
            expected.push((0..).zip(eight).map(|(x, cell)| cell << (7 - x)).sum());
        }
        assert_eq!(
            server
                .post(&format!("{path}packed"), r#"{"random":{}}"#)
                .await
                .body,
            expected
        );
    }
}

#[tokio::test]
async fn a_text_seeds_each_board_apart_and_densities_take_turns() {
    // From Python's hashlib, for train:0, train:1 and train:2.
    const SEEDS: [u64; 3] = [
        7563964547376401400,
        5624816451865876467,
        2202169614929432781,
    ];
    let server = Server::new("").await;
    let board = async |random: Value| {
        let answer = server.post(
            "/step?width=9&height=9&generations=0",
            json!({"random": random}),
        );
        answer.await.ok()["boards"][0]["board"].clone()
    };

    let path = "/batch?width=9&height=9&generations=0&count=3";
    let soups = json!({"random": {"seed": "train", "density": [0.2, 0.7]}});
    let batch = server.post(path, soups).await.ok();
    for (index, density) in [0.2, 0.7, 0.2].into_iter().enumerate() {
        let alone = board(json!({"seed": SEEDS[index], "density": density})).await;
        assert_eq!(batch["boards"][index][0], alone);
    }
    assert_eq!(
        board(json!({"seed": "train"})).await,
        board(json!({"seed": SEEDS[0]})).await
    );

    for list in [json!([]), json!([0.5, 2]), json!(vec![0.5; 10_001])] {
        let reply = server
            .post(path, json!({"random": {"density": list}}))
            .await;
        reply.assert_problem(422, "invalid_request", &["`density`"]);
    }
}

#[tokio::test]
async fn a_symmetric_soup_is_the_one_that_its_census_ran() {
    let server = Server::new("").await;
    // The plus arrives as a space.
    let census = server
        .post("/census?seed=k&soups=1&first=3&symmetry=D4_+2", "")
        .await
        .ok();
    let fate = server
        .post("/analyze", r#"{"soup":"k3","symmetry":"d4_+2"}"#)
        .await
        .ok();
    assert_eq!(census["symmetry"], "D4_+2");
    assert_eq!(census["census"][0]["count"], fate["census"][0]["count"]);

    let path = "/step?soup=k3&symmetry=D4_%2B2&generations=0&format=matrix";
    let mut rows = matrix(&server.post(path, "").await.ok()["boards"][0]);
    assert_eq!((rows[0].len(), rows.len()), (32, 31));
    assert!(rows.iter().all(|row| row.iter().eq(row.iter().rev())));
    let upright = rows.clone();
    rows.reverse();
    assert_eq!(rows, upright);

    let stray = server.post("/step?pattern=glider&symmetry=C2_1", "").await;
    stray.assert_problem(422, "invalid_request", &["`soup`"]);
}

#[tokio::test]
async fn only_a_growing_pattern_has_an_emitter() {
    let server = Server::new("").await;
    let analyze = async |name: &str| {
        server
            .post(&format!("/analyze?pattern={name}"), "")
            .await
            .ok()
    };
    let glider = json!({"apgcode": "xq4_153", "name": "glider", "count": 1});
    assert_eq!(
        analyze("space-rake").await["emitter"],
        json!({"period": 20, "dx": 10, "dy": 0, "output": [glider]})
    );
    assert_eq!(analyze("glider").await.get("emitter"), None);

    // Two switch engines that go different ways.
    let two = server.post("/analyze", "8ob5o3b3o6b7ob5o!").await.ok();
    assert_eq!(
        (&two["kind"], two.get("emitter")),
        (&json!("grows"), Some(&Value::Null))
    );
}
