//! `POST /step` when all goes well.

use std::io::{Read, Write};

use serde_json::{Value, json};

use crate::harness::Server;
use crate::harness::naive::{self, Dice, matrix};

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn generations(answer: &Value) -> Vec<u64> {
    answer["boards"]
        .as_array()
        .unwrap()
        .iter()
        .map(|board| board["generation"].as_u64().unwrap())
        .collect()
}

/// The expected values come from a numpy stepper and from Golly.
#[tokio::test]
async fn known_answers() {
    let server = Server::new("").await;
    for case in include_str!("../data/step.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        println!("{}", case["name"]);
        let body = case["body"]
            .as_str()
            .map_or_else(|| case["body"].to_string(), str::to_owned);
        let reply = server
            .post(
                &format!(
                    "/step?{}&last_only=true&format=points",
                    case["query"].as_str().unwrap()
                ),
                body,
            )
            .await;
        match case["status"].as_u64() {
            Some(status) => {
                reply.assert_problem(status as u16, case["code"].as_str().unwrap(), &[])
            }
            None => {
                let answer = reply.ok();
                assert_eq!(
                    [&answer["topology"], &answer["rule"]],
                    [&case["topology"], &case["rule"]]
                );
                assert_eq!(answer["boards"][0]["points"], case["points"]);
            }
        }
    }
}

#[tokio::test]
async fn the_answer_has_the_documented_shape() {
    let answer = Server::new("")
        .await
        .post("/step", r#"{"board":[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]}"#)
        .await
        .ok();
    let board = json!({
        "generation": 1, "population": 5, "bounds": {"x": 0, "y": 0, "width": 3, "height": 4},
        "board": [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]],
    });
    assert_eq!(
        answer,
        json!({"rule": "B3/S23", "topology": "bounded", "algorithm": "bitwise", "boards": [board]})
    );
}

#[tokio::test]
async fn every_algorithm_and_every_spelling_of_a_matrix_agree_with_the_naive_stepper() {
    let server = Server::new("").await;
    let mut dice = Dice(1);
    for width in [1, 2, 7, 8, 9, 16, 17, 63, 64, 65, 130, 700] {
        let board = dice.matrix(width, 1 + width % 70);
        let rule = dice.pick(&["B3/S23", "B036/S128"]);
        let topology = dice.pick(&["torus", "bounded"]);
        let expected = naive::step(&board, rule, topology == "torus");
        let compact = json!(board).to_string();
        for (algorithm, spelling) in [
            ("auto", compact.clone()),
            ("bitwise", compact.replace(',', ", ")),
            ("copy", serde_json::to_string_pretty(&board).unwrap()),
            ("In-Place", compact.replace('0', "0.0").replace('1', "1e0")),
            ("NEIGHBOR_COUNT", compact.replace("0,1", "false ,\ttrue")),
        ] {
            let answer = server
                .post(
                    &format!("/step?algorithm={algorithm}&rule={rule}&topology={topology}"),
                    spelling,
                )
                .await
                .ok();
            assert_eq!(
                matrix(&answer["boards"][0]),
                expected,
                "{algorithm} at width {width}"
            );
            assert_eq!(
                answer["algorithm"],
                algorithm
                    .to_lowercase()
                    .replace('_', "-")
                    .replace("auto", "bitwise")
            );
        }
    }
}

#[tokio::test]
async fn each_format_sent_back_is_the_same_board_and_comes_back_in_kind() {
    let server = Server::new("").await;
    let board = Dice(2).matrix(71, 13);
    let start = json!({"board": board, "topology": "torus", "rule": "HighLife", "generations": 0});
    for (format, field) in [
        ("matrix", "board"),
        ("rows", "rows"),
        ("packed", "packed"),
        ("points", "points"),
        ("rle", "text"),
        ("macrocell", "text"),
    ] {
        let cells = server
            .post(&format!("/step?format={format}"), &start)
            .await
            .ok()["boards"][0][field]
            .take();
        let world = if field == "text" {
            ""
        } else {
            "width=71&height=13&topology=torus&rule=B36/S23&"
        };
        let again = server
            .post(
                &format!("/step?{world}generations=0"),
                json!({field: cells}),
            )
            .await
            .ok();
        assert!(
            again["boards"][0][field] == cells || format == "macrocell",
            "{format}"
        );
        let next = server
            .post(
                &format!("/step?{world}format=matrix"),
                json!({field: cells}),
            )
            .await
            .ok();
        assert_eq!(
            matrix(&next["boards"][0]),
            naive::step(&board, "B36/S23", true),
            "{format}"
        );
    }
}

#[tokio::test]
async fn every_and_last_only_choose_the_boards() {
    let server = Server::new("").await;
    for (query, expected) in [
        ("generations=3", &[1, 2, 3][..]),
        ("generations=0", &[0]),
        ("generations=0&every=5", &[0]),
        ("generations=10&every=4", &[4, 8, 10]),
        ("generations=8&every=4&last_only=false", &[4, 8]),
        ("generations=3&every=100", &[3]),
        (
            "generations=9007199254740991&last_only",
            &[9_007_199_254_740_991],
        ),
    ] {
        assert_eq!(
            generations(
                &server
                    .post(&format!("/step?{query}"), "[[1,1,1]]")
                    .await
                    .ok()
            ),
            expected,
            "{query}"
        );
    }
}

#[tokio::test]
async fn sources_are_placed_as_documented() {
    let server = Server::new("").await;
    for (body, points) in [
        (
            json!({"rows": ["O"], "width": 5, "height": 4}),
            json!([[2, 2]]),
        ),
        (
            json!({"rows": ["O"], "width": 5, "height": 4, "x": 0}),
            json!([[0, 2]]),
        ),
        (
            json!({"rows": ["..", ".O"], "width": 1, "height": 1}),
            json!([[0, 0]]),
        ),
        (
            json!({"rows": [" #"], "topology": "plane", "x": -7, "y": null}),
            json!([[-6, 0]]),
        ),
        (
            json!({"points": [[1, 1], [1, 1]], "x": 2, "y": -3}),
            json!([[3, -2]]),
        ),
        (
            json!({"packed": "QA", "width": 2, "height": 1, "topology": "plane"}),
            json!([[1, 0]]),
        ),
        (
            json!({"text": "#CXRLE Pos=5,6\nbo!", "y": 0}),
            json!([[6, 0]]),
        ),
        (
            json!({"text": "#CXRLE Pos=5,6\no!", "width": 4, "height": 4}),
            json!([[2, 2]]),
        ),
        (
            json!({"text": "#Life 1.06\n50 60\n", "x": 1, "y": 2}),
            json!([[1, 2]]),
        ),
        (
            json!({"text": "x = 1, y = 1, rule = B3/S23:T8,8\no!", "topology": "plane"}),
            json!([[0, 0]]),
        ),
        (
            json!({"text": "o!", "rule": "B3/S23:T6,2"}),
            json!([[3, 1]]),
        ),
        (
            json!({"pattern": "Blinker", "window": "1,0,9,9"}),
            json!([[1, 0], [2, 0]]),
        ),
    ] {
        let answer = server
            .post("/step?generations=0&format=points", &body)
            .await
            .ok();
        assert_eq!(answer["boards"][0]["points"], points, "{body}");
    }
}

#[tokio::test]
async fn a_window_shows_its_rectangle_and_the_whole_population() {
    let answer = Server::new("")
        .await
        .post(
            "/step?generations=0&window=-1,1,3,2",
            r#"{"rows":["OOO","O.O"]}"#,
        )
        .await
        .ok();
    let bounds = json!({"x": -1, "y": 1, "width": 3, "height": 2});
    assert_eq!(
        answer["boards"][0],
        json!({"generation": 0, "population": 5, "bounds": bounds, "rows": [".O.", "..."]})
    );
}

#[tokio::test]
async fn empty_boards_step_to_nothing() {
    let server = Server::new("").await;
    for body in [
        "[]",
        "[[]]",
        r#"{"rows":[]}"#,
        r#"{"points":[]}"#,
        r#"{"text":"o!"}"#,
    ] {
        let answer = server.post("/step?format=matrix", body).await.ok();
        let bounds = json!({"x": 0, "y": 0, "width": 0, "height": 0});
        assert_eq!(
            answer["boards"],
            json!([{"generation": 1, "population": 0, "bounds": bounds, "board": []}]),
            "{body}"
        );
    }
}

#[tokio::test]
async fn published_populations_on_the_plane() {
    let server = Server::new("").await;
    for (pattern, generations, population) in [
        ("r-pentomino", 1103u64, 116u64),
        ("acorn", 5206, 633),
        ("gosper-glider-gun", 1 << 40, 183_251_938_004),
    ] {
        let body = json!({"pattern": pattern, "generations": generations, "last_only": true, "format": "none"});
        assert_eq!(
            server.post("/step", body).await.ok()["boards"][0]["population"],
            population
        );
    }
}

#[tokio::test]
async fn a_population_too_large_for_json_comes_as_digits() {
    // 2^27 × 2^27 blocks of four cells.
    let nodes: String = (4..=30)
        .map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3))
        .collect();
    let answer = Server::new("")
        .await
        .post("/step?format=macrocell", format!("[M2]\n**$**$\n{nodes}"))
        .await
        .ok();
    let board = &answer["boards"][0];
    assert_eq!(
        (&board["population"], &board["population_exact"]),
        (&Value::Null, &json!("72057594037927936"))
    );
}

#[tokio::test]
async fn bodies_may_be_compressed_or_marked() {
    let server = Server::new("").await;
    let body = "\u{feff}{\"Rows\":[\"OOO\"],\"FORMAT\":\"Points\"}";
    for (headers, bytes) in [
        (&[][..], body.as_bytes().to_vec()),
        (
            &[],
            body.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        (&[], gzip(body.as_bytes())),
        (
            &[("content-encoding", "gzip"), ("content-type", "text/csv")],
            gzip(body.as_bytes()),
        ),
    ] {
        assert_eq!(
            server.send("POST", "/step", headers, bytes).await.ok()["boards"][0]["points"],
            json!([[1, 0]])
        );
    }
}

#[tokio::test]
async fn only_large_answers_are_compressed_and_only_on_request() {
    let server = Server::new("").await;
    let large = r#"{"random":{},"width":256,"height":256}"#;
    let plain = server.post("/step", large).await;
    let packed = server
        .send("POST", "/step", &[("accept-encoding", "br, gzip")], large)
        .await;
    let mut inflated = Vec::new();
    flate2::read::GzDecoder::new(&packed.body[..])
        .read_to_end(&mut inflated)
        .unwrap();
    assert!(packed.header("content-encoding") == "gzip" && inflated == plain.body);
    for (encoding, body) in [("gzip", "[[1]]"), ("gzip;q=0", large)] {
        let reply = server
            .send("POST", "/step", &[("accept-encoding", encoding)], body)
            .await;
        assert!(!reply.headers.contains_key("content-encoding"));
    }
}

#[tokio::test]
async fn accept_chooses_json_or_a_file() {
    let server = Server::new("").await;
    for accept in [
        "text/plain, application/json",
        "image/png,*/*;q=0.1",
        "text/html",
    ] {
        assert_eq!(
            generations(&server.step_as(accept, "[[1]]").await.ok()),
            [1]
        );
    }
    for (body, file) in [
        (
            r#"{"board":[[0,0,0],[1,1,1]],"generations":1}"#,
            ".O.\n.O.\n",
        ),
        (
            r#"{"pattern":"blinker","generations":3}"#,
            "#CXRLE Pos=1,-1\nx = 1, y = 3, rule = B3/S23\no$o$o!\n",
        ),
        (
            r#"{"rows":["OO.","OO."],"format":"rle"}"#,
            "#CXRLE Pos=-1,-1\nx = 3, y = 2, rule = B3/S23:P3,2\n2o$2o!\n",
        ),
    ] {
        let reply = server.step_as("image/png;q=0.5, text/plain", body).await;
        assert_eq!(
            (reply.header("content-type"), reply.text().as_str()),
            ("text/plain; charset=utf-8", file)
        );
    }
}

#[tokio::test]
async fn the_named_patterns_are_listed_and_can_be_sent_back() {
    let server = Server::new("").await;
    let list = server.get("/patterns").await.ok();
    let glider = server.get("/patterns/glider").await.ok();
    assert!(list["patterns"].as_array().unwrap().contains(&glider));
    assert_eq!(
        [&glider["width"], &glider["height"], &glider["population"]],
        [3, 3, 5]
    );
    let answer = server
        .post(
            "/step?generations=0&format=rows",
            glider["text"].as_str().unwrap(),
        )
        .await
        .ok();
    assert_eq!(answer["boards"][0]["rows"], json!([".O.", "..O", "OOO"]));
    server.get("/patterns/gosper-gun").await.assert_problem(
        404,
        "not_found",
        &["`gosper-glider-gun`"],
    );
}
