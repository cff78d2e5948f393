//! Rules that are not Life-like, and grids with a twist or a shift, through every route. The
//! engine's tests hold their cells to Golly and to the naive stepper; these check that each route
//! means the same world.

use serde_json::{Value, json};

use crate::harness::{Database, Server, on_both_databases};

/// Every cell takes the state of its north-west neighbour, so the board slides down and to the
/// right.
fn slide() -> String {
    format!("MAP{}D{}w", "A".repeat(10), "/".repeat(10))
}

/// One live cell, at (1, 3) in 4×4, and where it is after sliding over the bottom edge.
const START: [&str; 4] = ["....", "....", "....", ".O.."];
const GRIDS: [(&str, &str, Option<&str>, [i64; 2]); 6] = [
    ("T4+1,4", "torus", Some("T4+1,4"), [3, 0]),
    ("T4,4+1", "torus", Some("T4,4+1"), [2, 0]),
    ("K4*,4", "klein", None, [3, 0]),
    ("K4*-3,4", "klein", Some("K4*+1,4"), [2, 0]),
    ("K4,4", "klein", Some("K4,4*"), [2, 0]),
    ("C4,4", "cross", None, [3, 0]),
];

fn world(answer: &Value) -> Value {
    json!([answer["rule"], answer["topology"], answer["grid"]])
}

#[tokio::test]
async fn step_batch_and_analyze_run_the_grid_of_a_suffix_that_lost_its_plus_in_a_query() {
    let server = Server::new("").await;
    for (suffix, topology, grid, place) in GRIDS {
        let query = format!("rule={}:{suffix}", slide());
        let expected = json!([slide(), topology, grid]);
        for algorithm in ["bitwise", "copy", "in-place"] {
            let answer = server
                .post(
                    &format!("/step?{query}&format=points&algorithm={algorithm}"),
                    json!({"rows": START}),
                )
                .await
                .ok();
            assert_eq!(
                (world(&answer), &answer["boards"][0]["points"]),
                (expected.clone(), &json!([place])),
                "{suffix}"
            );
        }
        let matrix =
            |live: [i64; 2]| [0, 1, 2, 3].map(|y| [0, 1, 2, 3].map(|x| u8::from([x, y] == live)));
        let batch = server
            .post(&format!("/batch?{query}"), json!(vec![matrix([1, 3]); 40]))
            .await
            .ok();
        assert_eq!(
            (world(&batch), &batch["boards"][39][0]),
            (expected.clone(), &json!(matrix(place))),
            "{suffix}"
        );
        assert_eq!(
            world(
                &server
                    .post(&format!("/analyze?{query}"), json!({"rows": START}))
                    .await
                    .ok()
            ),
            expected
        );
    }
}

on_both_databases!(a_session_keeps_its_rule_and_its_grid_through_a_restart_a_fork_and_a_file);

async fn a_session_keeps_its_rule_and_its_grid_through_a_restart_a_fork_and_a_file(
    database: Database,
) {
    let first = Server::on(&database, "").await;
    for (number, (suffix, ..)) in GRIDS.iter().enumerate() {
        first.create(json!({"id": format!("s{number}"), "rows": START, "rule": format!("{}:{suffix}", slide()), "paused": true})).await;
    }
    drop(first);
    let server = Server::on(&database, "").await;
    for (number, (_, topology, grid, place)) in GRIDS.into_iter().enumerate() {
        let file = server
            .get(&format!("/sessions/s{number}/board.rle"))
            .await
            .text();
        let copies = [
            json!({"from": format!("s{number}")}),
            json!({"text": file, "paused": true}),
        ];
        for path in [
            format!("/sessions/s{number}"),
            server.create(&copies[0]).await,
            server.create(&copies[1]).await,
        ] {
            let answer = server
                .post(&format!("{path}/step?format=points"), "")
                .await
                .ok();
            assert_eq!(
                (world(&answer), &answer["points"]),
                (json!([slide(), topology, grid]), &json!([place]))
            );
        }
    }
}

#[tokio::test]
async fn a_requests_rule_and_grid_replace_the_files_whatever_those_are() {
    let server = Server::new("").await;
    let tube = "x = 3, y = 1, rule = 345/2/4:T0,68\n3o!";
    let bottle = "x = 3, y = 1, rule = B3/S23:K8,6*+1\n3o!";
    for (file, query, expected) in [
        (tube, "rule=tlife:S9", json!(["B3/S2-i34q", "sphere", null])),
        (
            tube,
            "rule=b2s34h&topology=plane",
            json!(["B2/S34H", "plane", null]),
        ),
        (bottle, "rule=B3/S23:T0,0", json!(["B3/S23", "plane", null])),
        (
            bottle,
            "rule=MAPAAD//w",
            json!(["MAPAAD//w", "klein", "K8,6*+1"]),
        ),
        (
            bottle,
            "topology=klein&width=8&height=7",
            json!(["B3/S23", "klein", "K8,7*"]),
        ),
        (bottle, "topology=cross", json!(["B3/S23", "cross", null])),
        (bottle, "rotate=90", json!(["B3/S23", "klein", "K6*+1,8"])),
    ] {
        assert_eq!(
            world(&server.post(&format!("/step?{query}"), file).await.ok()),
            expected,
            "{query}"
        );
    }
    server
        .post("/step?rule=Life", tube)
        .await
        .assert_problem(422, "unsupported", &["tube"]);
}

#[tokio::test]
async fn what_can_not_serve_a_world_says_so() {
    let server = Server::new("").await;
    for (path, code, word) in [
        (
            "/step?pattern=glider&rule=tlife:T9,9&algorithm=neighbor-count",
            "unsupported",
            "in-place",
        ),
        (
            "/step?pattern=glider&rule=Life:S9&algorithm=hashlife",
            "unsupported",
            "sphere",
        ),
        (
            "/step?pattern=glider&topology=sphere&width=9&height=8",
            "invalid_board",
            "square",
        ),
        (
            "/sessions?pattern=glider&topology=sphere&width=9&height=8",
            "invalid_board",
            "square",
        ),
    ] {
        server
            .post(path, "")
            .await
            .assert_problem(422, code, &[word]);
    }
    server
        .post("/batch?topology=sphere", "[[[0,1]]]")
        .await
        .assert_problem(422, "invalid_board", &["square"]);
    assert_eq!(
        server
            .post("/sessions?pattern=gosper-glider-gun&topology=sphere", "")
            .await
            .ok()["height"],
        128
    );
}

/// The T ship is tlife's commonest spaceship after the glider, by Catagolue.
#[tokio::test]
async fn a_search_finds_the_objects_of_its_rule() {
    let census = Server::new("")
        .await
        .post("/census?seed=k&soups=200&rule=tlife", "")
        .await
        .ok();
    assert!(
        census["census"]
            .as_array()
            .unwrap()
            .iter()
            .any(|kind| kind["apgcode"] == "xq5_27")
    );
}

#[tokio::test]
async fn a_suffix_gives_its_size_to_a_source_that_has_none() {
    let server = Server::new("").await;
    // Two rows of three, which a quarter turn clockwise stands up.
    for (query, rows) in [
        ("rule=Life:T3,2", json!([".O.", "..O"])),
        ("rule=Life:T2,3&rotate=90", json!(["..", ".O", "O."])),
    ] {
        let path = format!("/step?generations=0&format=rows&{query}");
        assert_eq!(
            server.post(&path, json!({"packed": "QCA="})).await.ok()["boards"][0]["rows"],
            rows
        );
    }
    let full = server
        .post(
            "/sessions",
            json!({"random": {"density": 1}, "rule": "Life:K30*,20", "paused": true}),
        )
        .await
        .ok();
    assert_eq!(
        (&full["width"], &full["population"]),
        (&json!(30), &json!(600))
    );
}
