//! Rules with more states or a wider range, through every route.

use std::fs;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::harness::{Client, Database, Server, clock, on_both_databases};

/// An electron on a wire, and the same a generation later.
const WIRE: &str = "[[2,1,3,3],[0,0,0,0]]";
const LATER: [[u8; 4]; 2] = [[3, 2, 1, 3], [0; 4]];

/// Each live cell counts up to 3, and then starts again.
const COUNTER: &str = "@RULE Counter\n@TABLE\nn_states:4\nneighborhood:oneDimensional\nsymmetries:none\n\
    var a={0,1,2,3}\nvar b={a}\n1,a,b,2\n2,a,b,3\n3,a,b,1\n@COLORS\n2 10 20 30\n";

async fn last_board(server: &Client, query: &str, body: impl ToString) -> Value {
    let answer = server
        .post(&format!("/step?last_only&{query}"), body)
        .await
        .ok();
    answer["boards"][0].clone()
}

#[tokio::test]
async fn every_format_carries_states_both_ways() {
    let server = Server::new("").await;
    let answer = server.post("/step?rule=wireworld", WIRE).await.ok();
    assert_eq!(
        [&answer["rule"], &answer["states"]],
        [&json!("WireWorld"), &json!(4)]
    );

    for (format, field, cells) in [
        ("matrix", "board", json!(LATER)),
        ("rows", "rows", json!(["32O3", "...."])),
        (
            "points",
            "points",
            json!([[0, 0, 3], [1, 0, 2], [2, 0, 1], [3, 0, 3]]),
        ),
        (
            "packed",
            "packed",
            json!(STANDARD.encode(LATER.as_flattened())),
        ),
        (
            "rle",
            "text",
            json!("#CXRLE Pos=-2,-1\nx = 4, y = 2, rule = WireWorld:P4,2\nCBAC!\n"),
        ),
    ] {
        let board = last_board(&server, &format!("rule=wireworld&format={format}"), WIRE).await;
        assert_eq!(
            [&board[field], &board["population"]],
            [&cells, &json!(4)],
            "{format}"
        );

        let query = "rule=wireworld&width=4&height=2&generations=0&format=matrix";
        assert_eq!(
            last_board(&server, query, json!({field: cells})).await["board"],
            json!(LATER),
            "{format}"
        );
    }

    let changes = last_board(&server, "rule=/2/3&format=changes", "[[1,2,0],[1,0,0]]").await;
    assert_eq!(
        changes["changes"],
        json!([[0, 0, 2], [1, 0, 0], [0, 1, 2], [1, 1, 1]])
    );
    assert_eq!(
        [&changes["births"], &changes["deaths"]],
        [&json!(1), &json!(1)]
    );

    let high = last_board(&server, "rule=/2/256&rotate=90", "[[9,99,254,255]]").await;
    assert_eq!(high["board"], json!([[10], [100], [255], [0]]));
}

#[tokio::test]
async fn what_can_not_be_is_refused_with_its_place() {
    let server = Server::new("").await;
    for (path, body, code, words) in [
        (
            "/step?rule=/2/3",
            "[[0,1],[1,3]]",
            "invalid_board",
            "row 1, column 1 (counted from 0) has state 3",
        ),
        (
            "/step?rule=/2/3",
            r#"{"points":[[5,-2,7]]}"#,
            "invalid_board",
            "[5,-2,7], has state 7",
        ),
        ("/step", r#"{"rows":[".O2"]}"#, "invalid_board", "column 2"),
        (
            "/step?rule=/2/3&width=2&height=1",
            r#"{"packed":"gA=="}"#,
            "invalid_board",
            "a byte each",
        ),
        (
            "/batch?rule=/2/3",
            "[[[0]],[[4]]]",
            "invalid_board",
            "board 1, row 0, column 0",
        ),
        (
            "/step?rule=/2/11&format=rows",
            "[[1]]",
            "unsupported",
            "`matrix`",
        ),
        (
            "/step?rule=bugs&topology=klein",
            "[[1]]",
            "unsupported",
            "twisted",
        ),
        (
            "/step?rule=bugs&algorithm=hashlife",
            "o!",
            "unsupported",
            "auto, bitwise",
        ),
        ("/step?rule=W111", "o!", "invalid_rule", "W110"),
        (
            "/census?rule=star+wars&seed=a&soups=1",
            "",
            "unsupported",
            "345/2/4",
        ),
        (
            "/sessions?rule=R500,C0,S1-9,B9,NC&width=4096&height=4096",
            "",
            "limit_exceeded",
            "--max-cell-rate",
        ),
    ] {
        server
            .post(path, body)
            .await
            .assert_problem(422, code, &[words]);
    }
}

#[tokio::test]
async fn a_table_comes_from_a_field_a_file_or_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("rules");
    fs::create_dir(&rules).unwrap();
    fs::write(
        rules.join("Filed.rule"),
        COUNTER.replace("Counter", "Filed"),
    )
    .unwrap();
    fs::write(
        rules.join("Broken.rule"),
        COUNTER
            .replace("Counter", "Broken")
            .replace("2,a,b", "2,a,c"),
    )
    .unwrap();
    fs::write(rules.join("Misnamed.rule"), COUNTER).unwrap();
    fs::write(rules.join("Life.rule"), COUNTER.replace("Counter", "Life")).unwrap();
    fs::write(folder.path().join("Counter.rule"), COUNTER).unwrap();
    let server = Server::new(&format!("--rules {}", rules.display())).await;

    for body in [
        json!({"rule_text": COUNTER, "rows": ["O3"]}),
        json!({"rule_text": COUNTER, "rule": "counter:T2,1", "text": "AC!"}),
        json!({"text": format!("x = 2, y = 1, rule = Counter\nAC!\n{COUNTER}")}),
        json!({"text": format!("AC!\n{COUNTER}"), "rule": "Counter:P2,1"}),
        json!({"text": "x = 2, y = 1, rule = Filed\nAC!"}),
        json!({"rule": "FILED", "board": [[1, 3]]}),
    ] {
        assert_eq!(
            last_board(&server, "format=rows", &body).await["rows"],
            json!(["2O"]),
            "{body}"
        );
    }
    assert_eq!(
        server.post("/step?rule=Life", "[[1]]").await.ok()["rule"],
        "B3/S23"
    );

    for (body, code, words) in [
        (
            json!({"rule": "Broken"}),
            "invalid_rule",
            "line 9 of the rule table Broken",
        ),
        (json!({"rule": "Misnamed"}), "invalid_rule", "must agree"),
        (json!({"rule": "../Counter"}), "invalid_rule", "not a rule"),
        (
            json!({"rule": "Seeds", "rule_text": COUNTER}),
            "invalid_request",
            "drop one",
        ),
        (
            json!({"rule_text": COUNTER.replace("Counter", "Seeds")}),
            "invalid_rule",
            "means B2/S",
        ),
        (
            json!({"rule_text": COUNTER.to_owned() + &" ".repeat(1 << 20)}),
            "limit_exceeded",
            "1 MiB",
        ),
    ] {
        server
            .post("/step?pattern=glider", body)
            .await
            .assert_problem(422, code, &[words]);
    }

    let listed = server.get("/rules").await.ok();
    let named = |name: &str| {
        listed["rules"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|rule| rule["name"] == name)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [
            &named("Filed")[0]["states"],
            &named("Filed")[0]["colors"][2]
        ],
        [&json!(4), &json!("#0a141e")]
    );
    assert_eq!(named("Star Wars")[0]["rule"], "345/2/4");
    assert_eq!([named("Life").len(), named("Misnamed").len()], [1, 0]);
}

#[tokio::test]
async fn a_batch_and_an_analysis_take_any_rule() {
    let server = Server::new("").await;
    let batch = server
        .post(
            "/batch?rule=wireworld&analyze",
            format!("[{WIRE},[[0,0,0,0],[3,3,0,0]]]"),
        )
        .await
        .ok();
    assert_eq!(batch["boards"][0][0], json!(LATER));
    assert_eq!(
        [&batch["settled_at"], &batch["states"]],
        [&json!([4, 0]), &json!(4)]
    );

    // What comes out as an array goes in as one.
    let array = server
        .post(
            "/batch?rule=wireworld&generations=0&format=packed",
            format!("[{WIRE}]"),
        )
        .await
        .body;
    let later = server
        .send("POST", "/batch?rule=wireworld", &[], array)
        .await
        .body;
    assert!(later.ends_with(LATER.as_flattened()));

    let ship = server.post("/analyze?rule=/2/3", "AB$AB!").await.ok();
    assert_eq!(
        ["kind", "period", "dx", "apgcode", "census"].map(|field| &ship[field]),
        [
            &json!("spaceship"),
            &json!(1),
            &json!(-1),
            &Value::Null,
            &Value::Null
        ]
    );
}

#[tokio::test]
async fn pictures_have_a_colour_for_each_state() {
    let server = Server::new("").await;
    let body =
        json!({"rule_text": COUNTER, "rows": [".O23"], "generations": 0, "colors": "white,red"})
            .to_string();
    let picture = async |kind, query| {
        server
            .send(
                "POST",
                &format!("/step?{query}"),
                &[("accept", kind)],
                &*body,
            )
            .await
    };

    for (query, scale) in [("scale=1", 1), ("scale=4&grid_color=black", 4)] {
        let mut decoder =
            png::Decoder::new(std::io::Cursor::new(picture("image/png", query).await.body));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();

        let last_of_cell = |cell: usize| &pixels[3 * (scale * (cell + 1) - 1)..][..3];
        assert_eq!(
            [0, 1, 2].map(last_of_cell),
            [[255, 255, 255], [255, 0, 0], [10, 20, 30]]
        );
        assert!((0..3).all(|cell| last_of_cell(cell) != last_of_cell(3)));
    }
    let svg = picture("image/svg+xml", "").await.text();
    assert!(
        svg.contains(r##"<path fill="#0a141e" d="M2 0h1v1h-1z"/>"##),
        "{svg}"
    );
}

async fn a_session_keeps_its_states_and_its_table(database: Database) {
    let rules = tempfile::tempdir().unwrap();
    fs::write(rules.path().join("Counter.rule"), COUNTER).unwrap();
    let clock = clock();
    let first = Server::simulated(
        &database,
        &clock,
        &format!("--rules {}", rules.path().display()),
    )
    .await;
    for (id, shape) in [("torus", "width=4&height=1"), ("plane", "topology=plane")] {
        first
            .post(
                &format!("/sessions?id={id}&rule=Counter&rate=1&{shape}"),
                r#"{"points":[[0,0],[1,0,2]]}"#,
            )
            .await
            .ok();
    }

    // Another replica has no folder, and the first has another table by that name.
    fs::write(
        rules.path().join("Counter.rule"),
        COUNTER.replace("3,a,b,1", "3,a,b,0"),
    )
    .unwrap();
    let second = Server::simulated(&database, &clock, "").await;
    clock.advance(Duration::from_secs(4));
    for id in ["torus", "plane"] {
        let url = |rest: &str| format!("/sessions/{id}{rest}&format=rows&window=0,0,4,1");
        let rows = |session: Value| session["rows"][0].clone();
        let session = second.get(&url("?_")).await.ok();
        assert_eq!(
            [&session["rule"], &session["states"]],
            [&json!("Counter"), &json!(4)]
        );
        assert_eq!(rows(session), "23..");

        assert_eq!(
            rows(
                second
                    .post(&url("/cells?_"), r#"{"alive":[[0,0,0],[1,0],[2,0,3]]}"#)
                    .await
                    .ok()
            ),
            ".O3."
        );
        assert_eq!(
            rows(
                second
                    .post(&url("/cells?x=3&y=0"), "x = 1, y = 1, rule = Counter\nB!")
                    .await
                    .ok()
            ),
            ".O32"
        );
        second
            .post(&url("/cells?_"), r#"{"alive":[[0,0,4]]}"#)
            .await
            .assert_problem(422, "invalid_board", &["state 4"]);
        assert_eq!(
            second
                .get(&format!("/sessions/{id}/board.bin?window=0,0,4,1"))
                .await
                .body,
            [0, 1, 3, 2]
        );
        let fewer = second.send("PATCH", &url("?rule=/2/3"), &[], "").await;
        fewer.assert_problem(422, "invalid_board", &["(2, 0) has state 3"]);

        first
            .send("PATCH", &url("?rule=Counter"), &[], "")
            .await
            .ok();
        assert_eq!(rows(second.post(&url("/step?_"), "").await.ok()), ".2.3");
        assert_eq!(rows(second.get(&url("?generation=2")).await.ok()), "3O..");
        second.post(&url("/rewind?undo"), "").await.ok();
        assert_eq!(
            rows(
                first
                    .post(&url("/step?generations=3000000001"), "")
                    .await
                    .ok()
            ),
            ".2O3"
        );

        let copy = second
            .post(
                &format!("/sessions?from={id}&format=rows&window=0,0,4,1"),
                "",
            )
            .await
            .ok();
        assert_eq!(rows(copy), ".2O3");
    }
}

on_both_databases!(a_session_keeps_its_states_and_its_table);
