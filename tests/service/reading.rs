//! Input as people have it, through the service: warnings, uploads, turns and the messages.

use serde_json::{Value, json};

use crate::harness::naive::{Dice, Matrix, matrix};
use crate::harness::{Reply, Server};
use crate::step::gzip;

#[tokio::test]
async fn pasted_input_is_read_rightly_or_flagged() {
    let server = Server::new("").await;
    for case in include_str!("../data/reading.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        let body = case["body"]
            .as_str()
            .map_or_else(|| case["body"].to_string(), str::to_owned);
        let reply = server
            .post(
                &format!(
                    "/step?last_only=true&format=points&{}",
                    case["query"].as_str().unwrap()
                ),
                body,
            )
            .await;
        let name = &case["name"];
        let text = reply.text();
        if case["flagged"] == true {
            assert!(
                reply.status == 422 || reply.ok()["warnings"][0].is_string(),
                "{name}: {text}"
            );
        } else if let Some(code) = case["code"].as_str() {
            reply.assert_problem(422, code, &[]);
        } else {
            let answer = reply.ok();
            assert!(case["points"].is_array());
            assert_eq!(answer["boards"][0]["points"], case["points"], "{name}");
            for field in ["topology", "rule"]
                .into_iter()
                .filter(|&field| case.get(field).is_some())
            {
                assert_eq!(answer[field], case[field], "{name}");
            }
        }
    }
}

#[tokio::test]
async fn a_paste_means_the_same_to_every_route() {
    let server = Server::new("").await;
    for paste in [
        "Two bars\nx = 3, y = 3, rule = B36/S23\n3o2$3o!\n",
        "# rule: B36/S23\n1,1,1\n0,0,0\n1,1,1\n",
    ] {
        for route in ["/step", "/analyze", "/sessions"] {
            let answer = server.post(route, paste).await.ok();
            assert!(
                answer["rule"] == "B36/S23" && answer["warnings"][0].is_string(),
                "{route}"
            );
        }
        let own = server.post("/step?rule=Seeds", paste).await.ok();
        assert_eq!(own["rule"], "B2/S");
    }
}

#[tokio::test]
async fn advice_fits_what_was_sent() {
    let server = Server::new("").await;
    let row = server.post("/step?generations=0", "0,1,1").await.ok();
    assert_eq!(row["boards"][0]["board"], json!([[0, 1, 1]]));
    for stripped in ["0,1,00,1,0", "0,1,0,0,1,0,", "1.0,0.00.0,1.0"] {
        server
            .post("/step", stripped)
            .await
            .assert_problem(422, "invalid_board", &["curl -d"]);
    }
    for list in [
        r#"[{"x":1,"y":2}]"#,
        r#"{"board":[{"x":1,"y":2}]}"#,
        "[[1,2],[3,4]]",
    ] {
        server
            .post("/step", list)
            .await
            .assert_problem(422, "invalid_board", &["`points`"]);
    }

    let form = "This is a message in MIME format.\r\n--cut\r\nContent-Disposition: form-data; \
                name=\"file\"\r\n\r\n3o!\r\n--cut--\r\n";
    let headers = [("content-type", "multipart/form-data; boundary=cut")];
    let answer = server.send("POST", "/step", &headers, form).await.ok();
    assert_eq!(answer["boards"][0]["population"], 3);
}

#[tokio::test]
async fn a_weight_of_zero_rules_an_answer_out() {
    let server = Server::new("").await;
    for (accept, expected) in [
        ("application/json;q=0, */*", "text/plain; charset=utf-8"),
        ("application/*;Q=0.0, */*;q=0.1, image/png", "image/png"),
        ("text/plain;q=0, text/*", "text/csv"),
        ("image/*, image/png; q=0", "image/gif"),
        ("image/gif, image/png", "image/gif"),
        ("text/plain;q=0", "application/json"),
    ] {
        assert_eq!(
            server.step_as(accept, "3o!").await.header("content-type"),
            expected,
            "{accept}"
        );
    }
    let nothing = server.step_as("application/json;q=0", "3o!").await;
    nothing.assert_problem(406, "not_acceptable", &[]);
}

#[tokio::test]
async fn the_margin_round_a_large_pattern_is_narrowed_to_fit() {
    let server = Server::new("").await;
    let create = async |width: u64, height: u64| {
        let file = format!("x = {width}, y = {height}\no!");
        server
            .post("/sessions?paused&rate=1&format=none", file)
            .await
    };
    for (drawn, world) in [
        ([2058, 2058], [4096, 4096]),
        ([4096, 4096], [4096, 4096]),
        ([6144, 1536], [8192, 2048]),
        ([1, 10_000_000], [1, 1 << 24]),
    ] {
        let session = create(drawn[0], drawn[1]).await.ok();
        assert_eq!([&session["width"], &session["height"]], world, "{drawn:?}");
    }
    create(5000, 4000)
        .await
        .assert_problem(422, "limit_exceeded", &["5000×4000"]);
}

#[tokio::test]
async fn every_kind_of_answer_carries_the_warnings() {
    let server = Server::new("").await;
    let doubtful = "Mon planeur préféré\nx = 3, y = 3\nbo$2bo$3o!";
    let expected = json!(["line 1: \"Mon planeur préféré\" was taken for a title, and skipped"]);
    assert_eq!(
        server.post("/step", doubtful).await.ok()["warnings"],
        expected
    );
    let mut lines = server
        .ndjson(json!({"text": doubtful, "generations": 2}))
        .await;
    assert_eq!(lines.json_line().await.unwrap()["warnings"], expected);
    assert_eq!(lines.json_line().await.unwrap().get("warnings"), None);
    for accept in [
        "text/plain",
        "text/csv",
        "image/png",
        "image/gif",
        "application/x-npy",
    ] {
        assert!(
            server
                .step_as(accept, doubtful)
                .await
                .header("life-warning")
                .contains("pr\\u{e9}f"),
            "{accept}"
        );
    }
    let created = server.post("/sessions", doubtful).await;
    let session = created.header("location");
    assert_eq!(
        [
            &created.ok()["warnings"],
            &server
                .post(&format!("{session}/cells"), doubtful)
                .await
                .ok()["warnings"]
        ],
        [&expected; 2]
    );
    let cells = format!("{session}/cells");
    let skipped = json!(["what follows the code block was skipped"]);
    for (path, json) in [
        ("/batch", r#"{"boards":[[[1]]]}"#),
        (&cells, r#"{"alive":[[0,0]]}"#),
        (&cells, r#"{"pattern":"block"}"#),
    ] {
        assert_eq!(
            server
                .post(path, format!("```\n{json}\n```\nthanks"))
                .await
                .ok()["warnings"],
            skipped,
            "{json}"
        );
    }
    assert_eq!(server.get(session).await.ok().get("warnings"), None);
    assert_eq!(
        server
            .post("/step", "bo$2bo$3o!")
            .await
            .ok()
            .get("warnings"),
        None
    );
}

#[tokio::test]
async fn json_is_read_in_a_fence_and_arrays_as_they_are_printed() {
    let server = Server::new("").await;
    for body in [
        "```json\n{\"board\": [[0,1],[1,1]]}\n```",
        "`{\"board\": [[0,1],[1,1]]}`",
        "[[0 1]\n [1 1]]",
        "[[False, True], [True, True]]",
        "[\n  [0, 1],\n  [1, 1],\n]",
        "{{0,1},{1,1}}",
        "Input: board = [[0,1],[1,1]]",
    ] {
        assert_eq!(
            server.post("/step?generations=0", body).await.ok()["boards"][0]["board"],
            json!([[0, 1], [1, 1]]),
            "{body}"
        );
    }
}

async fn upload(server: &Server, parts: &[(&str, &[u8])], ending: &str) -> Reply {
    let part = |(disposition, content): &(&str, &[u8])| {
        [
            format!("--cut\r\nContent-Disposition: form-data; {disposition}\r\n\r\n").as_bytes(),
            content,
            b"\r\n",
        ]
        .concat()
    };
    let body: Vec<u8> = parts.iter().flat_map(part).chain(ending.bytes()).collect();
    server
        .send(
            "POST",
            "/step",
            &[("content-type", "multipart/form-data; boundary=\"cut\"")],
            body,
        )
        .await
}

#[tokio::test]
async fn a_form_gives_one_file_and_fields() {
    let server = Server::new("").await;
    let packed = gzip(b"OOO");
    let file = ("name=\"upload\"; filename=\"a;b.cells.gz\"", &packed[..]);
    let fields = [
        ("name=\"format\"", &b"points"[..]),
        ("name=rule", b""),
        ("name=\"x\"", b"5"),
    ];
    let answer = upload(
        &server,
        &[fields[0], fields[1], file, fields[2]],
        "--cut--\r\n",
    )
    .await
    .ok();
    assert_eq!(
        answer["boards"][0]["points"],
        json!([[6, -1], [6, 0], [6, 1]])
    );
    upload(&server, &[("name=board", b"[[1]]")], "--cut--")
        .await
        .ok();
    upload(&server, &[file, file], "--cut--")
        .await
        .assert_problem(422, "invalid_request", &["2 files"]);
    upload(&server, &[file], "")
        .await
        .assert_problem(400, "malformed_request", &["cut off"]);
    upload(&server, &[file, ("name=steps", b"1")], "--cut--")
        .await
        .assert_problem(422, "invalid_request", &["`generations`"]);
}

#[tokio::test]
async fn a_query_may_say_all_that_is_needed() {
    let server = Server::new("").await;
    let answer = server
        .post(
            "/step?pattern=xq4_153&generations=1e+2&last_only&rule=S23",
            "",
        )
        .await
        .ok();
    assert_eq!(
        [
            &answer["rule"],
            &answer["topology"],
            &answer["boards"][0]["generation"]
        ],
        [&json!("B/S23"), &json!("plane"), &json!(100)]
    );
    let session = server.post("/sessions?width=3&height=3", "").await;
    assert_eq!(
        server
            .patch(&format!("{}?paused", session.header("location")), "")
            .await
            .ok()["paused"],
        true
    );
    server.post("/step?generations=2", "").await.assert_problem(
        400,
        "malformed_request",
        &["empty"],
    );
}

fn clockwise(board: &Matrix) -> Matrix {
    (0..board[0].len())
        .map(|x| board.iter().rev().map(|row| row[x]).collect())
        .collect()
}

#[tokio::test]
async fn every_source_is_flipped_and_then_rotated() {
    let server = Server::new("").await;
    let mut board = Dice(3).matrix(70, 37);
    board[0][0] = 1;
    board[36][69] = 1;
    let mut sources = vec![json!({"board": board})];
    for (format, field, topology) in [
        ("points", "points", "plane"),
        ("rle", "text", "plane"),
        ("macrocell", "text", "plane"),
        ("rle", "text", "torus"),
        ("packed", "packed", "torus"),
    ] {
        let answer = server
            .post(
                &format!("/step?generations=0&format={format}&topology={topology}"),
                &sources[0],
            )
            .await
            .ok();
        let size = if field == "packed" {
            json!([70, 37])
        } else {
            Value::Null
        };
        sources
            .push(json!({field: answer["boards"][0][field], "width": size[0], "height": size[1]}));
    }
    for flip in ["", "flip=x", "flip=y"] {
        let mut expected = board.clone();
        match flip {
            "flip=x" => expected.iter_mut().for_each(|row| row.reverse()),
            "flip=y" => expected.reverse(),
            _ => {}
        }
        for degrees in [0, 90, 180, 270] {
            for source in &sources {
                let answer = server
                    .post(
                        &format!("/step?generations=0&format=matrix&rotate={degrees}&{flip}"),
                        source,
                    )
                    .await
                    .ok();
                let found = &answer["boards"][0];
                let bounds = &answer["boards"][0]["bounds"];
                assert!(
                    matrix(found) == expected && bounds["x"] == 0 && bounds["y"] == 0,
                    "{flip} {degrees} {:.30}",
                    source.to_string()
                );
            }
            expected = clockwise(&expected);
        }
    }
}

#[tokio::test]
async fn boards_come_as_an_array_or_a_sheet_and_go_back_in() {
    let server = Server::new("").await;
    let array = server
        .step_as(
            "application/x-npy",
            json!({"pattern": "blinker", "generations": 2}),
        )
        .await;
    let (header, cells) = array.body.split_at(128);
    assert!(
        String::from_utf8_lossy(header)
            .contains("'descr': '|u1', 'fortran_order': False, 'shape': (2, 3, 3, )")
    );
    assert_eq!(
        cells,
        [0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0]
    );
    for accept in ["application/x-npy", "text/csv"] {
        let once = server
            .step_as(accept, "[[0,0,0],[1,1,1],[0,0,0],[0,0,0]]")
            .await;
        let twice = server
            .send("POST", "/step", &[("accept", "text/csv")], once.body)
            .await;
        assert_eq!(twice.text(), "0,0,0\n1,1,1\n0,0,0\n0,0,0\n");
    }
}

#[tokio::test]
async fn a_message_names_the_true_cause() {
    let server = Server::new("").await;
    for (body, said, unsaid) in [
        (r#"{"grid":[]}"#, "did you mean `board`?", "`algorithm`?"),
        (r#"{"cells":[]}"#, "did you mean `board`?", "`scale`?"),
        (r#"{"steps":1}"#, "did you mean `generations`?", "`text`?"),
        (r#"{"wrap":true}"#, "did you mean `topology`?", "`format`?"),
        (r#"{"clear":true}"#, "the fields are", "did you mean"),
        (r#"{"pattern":"breeder"}"#, "GET /patterns", "did you mean"),
        (
            r#"{"pattern":"glider gun"}"#,
            "`gosper-glider-gun`",
            "`glider`",
        ),
        (
            r#"{"pattern":"yl144_1_16_afb5f3db909e60548f086e22ee3353ac"}"#,
            "no shape",
            "GET /patterns",
        ),
        (
            r#"{"rows":["O"],"rule":"B36-S23"}"#,
            "parted by /",
            "isotropic",
        ),
        ("[[0 1 ... 1]\n [1 0 ... 0]]", "np.save", "JSON"),
        (".O. ..O OOO", "one line", "curl -d"),
        ("\x01\x02\x03", "`packed`", "curl -d"),
        ("Hello", "does not start a pattern", "curl -d"),
    ] {
        let text = server.post("/step", body).await.text();
        assert!(
            text.contains(said) && !text.contains(unsaid),
            "{body}: {text}"
        );
    }
    let path = "/sessions/019b5561-0000-7000-8000-000000000001/board.gif";
    server
        .get(path)
        .await
        .assert_problem(404, "not_found", &[path]);
}
