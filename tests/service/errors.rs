//! Bad input gets a problem document that says what is wrong, where, and what would work.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::harness::Server;
use crate::step::gzip;

#[tokio::test]
async fn each_fault_is_named() {
    let server = Server::new("").await;
    let invalid_boards: &[(&str, &[&str])] = &[
        (
            "[[0,1],[1,0],[1]]",
            &["row 2 has length 1", "row 0 has length 2"],
        ),
        (
            "[[0,0,0,0,0,0,0,0,0,0,0,2,0,0,0,0,0,0,0,0,0]]",
            &["row 0, column 11", "is 2"],
        ),
        ("[[0,10]]", &["column 1", "is 10"]),
        ("[[0],[null]]", &["row 1, column 0", "null"]),
        ("[0,1]", &["row 0", "not an array"]),
        (r#"{"board":[".O."]}"#, &["`rows`", "`text`"]),
        (r#"{"board":"bo$2bo$3o!"}"#, &["`rows`", "`text`"]),
        (r#"{"board":[["0"]]}"#, &["`rows`", "`text`"]),
        (r#"{"rows":["..",".é"]}"#, &["row 1, column 1", "é"]),
        (r#"{"rows":[[0]]}"#, &["row 0", "`board`"]),
        (r#"{"points":[[0,0],[1,2,3]]}"#, &["point 1", "[1,2,3]"]),
        (r#"{"points":[[0.5,0]]}"#, &["point 0"]),
        (r#"{"points":[[9007199254740992,0]]}"#, &["2^53"]),
        (
            r#"{"points":[[3,0]],"width":3,"height":3}"#,
            &["(3, 0)", "3×3"],
        ),
        (r#"{"rows":["OO"],"x":1}"#, &["(2, 0)", "2×1"]),
        (
            r#"{"packed":"QCA=","width":3,"height":3}"#,
            &["2 bytes", "3 rows"],
        ),
        (r#"{"packed":"EA==","width":3,"height":1}"#, &["padding"]),
        (r#"{"packed":"Q!A=","width":3,"height":2}"#, &["base64"]),
        ("x = 3, y = 3\nbo$\n2b?", &["line 3", "column 3"]),
        (
            "#N Glider#C by curl -dx = 3, y = 3bo$2bo$3o!",
            &["--data-binary"],
        ),
    ];
    let invalid_requests: &[(&str, &[&str])] = &[
        ("{}", &["`board`", "`random`"]),
        (
            r#"{"board":[],"generation":5}"#,
            &["did you mean `generations`"],
        ),
        (
            r#"{"board":[],"lastOnly":true}"#,
            &["did you mean `last_only`"],
        ),
        (r#"{"random":{"densty":1}}"#, &["did you mean `density`"]),
        (
            r#"{"random":{"density":1.5},"width":1,"height":1}"#,
            &["`density`", "up to 1"],
        ),
        (r#"{"random":{}}"#, &["`width` and `height`"]),
        (r#"{"pattern":"acron"}"#, &["did you mean `acorn`"]),
        (r#"{"board":[],"board":[]}"#, &["twice"]),
        (
            r#"{"board":[],"pattern":"glider"}"#,
            &["`board` and `pattern`"],
        ),
        (r#"{"board":[],"generations":-1}"#, &["`generations`", "-1"]),
        (r#"{"board":[],"generations":1.5}"#, &["whole number"]),
        (
            r#"{"board":[],"generations":"5"}"#,
            &["whole number", "\"5\""],
        ),
        (
            r#"{"board":[],"generations":9007199254740992}"#,
            &["2^53 - 1"],
        ),
        (r#"{"board":[],"every":0}"#, &["`every`", "from 1"]),
        (
            r#"{"board":[],"every":2,"last_only":true}"#,
            &["`every` and `last_only`"],
        ),
        (
            r#"{"board":[],"topology":"tube"}"#,
            &["bounded, torus, plane"],
        ),
        (r#"{"board":[],"window":"0,0,5"}"#, &["x,y,width,height"]),
        (r#"{"board":[],"scale":2}"#, &["image/png"]),
        (r#"{"board":[],"width":3}"#, &["both or neither"]),
        (
            r#"{"pattern":"glider","topology":"torus"}"#,
            &["needs a size"],
        ),
        (
            r#"{"pattern":"glider","topology":"plane","width":9,"height":9}"#,
            &["no size"],
        ),
    ];
    let unsupported: &[(&str, &[&str])] = &[
        (
            r#"{"board":[],"algorithm":"hashlife"}"#,
            &["hashlife", "bitwise"],
        ),
        (
            r#"{"pattern":"glider","algorithm":"copy"}"#,
            &["copy", "plane"],
        ),
        (r#"{"pattern":"glider","rule":"B03/S23"}"#, &["B0"]),
        (r#"{"board":[],"rule":"JvN29"}"#, &["JvN29"]),
        ("PK\x03\x04", &["zip"]),
    ];
    let malformed: &[(&str, &[&str])] = &[
        (" \n", &["empty"]),
        ("{board:[[1]]}", &["line 1 column 2"]),
        ("[[0,1,]]", &["column 7"]),
        ("[[01]]", &["invalid number"]),
        ("[[1]] x", &["trailing"]),
        (r#"{"board":[[2]],"rule":}"#, &["not valid JSON"]),
        (r#"{"rows":["\ud800"]}"#, &["Unicode"]),
    ];
    for (status, code, cases) in [
        (422, "invalid_board", invalid_boards),
        (422, "invalid_request", invalid_requests),
        (422, "unsupported", unsupported),
        (400, "malformed_request", malformed),
    ] {
        for (body, words) in cases {
            server
                .post("/step", body)
                .await
                .assert_problem(status, code, words);
        }
    }
}

#[tokio::test]
async fn the_query_is_checked_like_the_body() {
    let server = Server::new("").await;
    for (query, words) in [
        ("generations=1", "in both the query and the body"),
        ("every=1&every=1", "twice"),
        ("formt=rows", "`format`"),
        ("rows=O", "in the body"),
        ("last_only=maybe", "true or false"),
    ] {
        let reply = server
            .post(
                &format!("/step?{query}"),
                r#"{"board":[[1]],"generations":1}"#,
            )
            .await;
        reply.assert_problem(422, "invalid_request", &[words]);
    }
}

#[tokio::test]
async fn the_frameworks_refusals_are_problems_too() {
    let server = Server::new("").await;
    server
        .get("/steps")
        .await
        .assert_problem(404, "not_found", &["/docs"]);
    server
        .get("/sessions/%ff")
        .await
        .assert_problem(404, "not_found", &[]);
    server
        .get("/docs/missing.js")
        .await
        .assert_problem(404, "not_found", &[]);
    let reply = server.get("/batch").await;
    reply.assert_problem(405, "method_not_allowed", &[]);
    assert_eq!(reply.header("allow"), "POST");

    let packed = gzip(b"[[1]]");
    server
        .send("POST", "/step", &[], &packed[..12])
        .await
        .assert_problem(400, "malformed_request", &["gzip"]);
    let encoded = |encoding| [("content-encoding", encoding)];
    server
        .send("POST", "/step", &encoded("gzip"), "[[1]]")
        .await
        .assert_problem(400, "malformed_request", &["gzip"]);
    server
        .send("POST", "/step", &encoded("br"), "[[1]]")
        .await
        .assert_problem(415, "unsupported", &["br"]);
}

#[tokio::test]
async fn numbers_that_json_cannot_hold_are_refused() {
    let body = r#"{"pattern":"glider","x":9007199254740988,"generations":8,"last_only":true}"#;
    Server::new("")
        .await
        .post("/step", body)
        .await
        .assert_problem(422, "limit_exceeded", &["2^53", "`window`"]);
}

/// The body's arrays and objects are walked by hand, so serde_json judges what is JSON.
#[tokio::test]
async fn damaged_json_is_malformed_exactly_when_serde_json_says_so() {
    let server = Server::new("--max-compute-time 1").await;
    let mut runner = TestRunner::deterministic();
    let damage = (
        any::<prop::sample::Index>(),
        r#"[\[\]{},:"\\ 012.e\-ntf]{0,2}"#,
        0..3usize,
    );
    for text in [
        r#"{"board": [[0,1,0,1,1,0,0,1,1,1,0], [0, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0]], "x": null, "last_only": true}"#,
        r#"{"points":[[1,-2],[3,4.0]],"window":"0,0,2,2"}"#,
        r#"{"rows":["O.","\u004f"],"random":null}"#,
        r#"{"random":{"seed":1,"density":null},"width":2,"height":2}"#,
    ] {
        for _ in 0..400 {
            let (place, inserted, removed) = damage.new_tree(&mut runner).unwrap().current();
            let mut body = text.to_owned();
            let at = 1 + place.index(text.len() - 1);
            body.replace_range(at..(at + removed).min(text.len()), &inserted);
            let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&body).is_ok();
            let status = server.post("/step", &body).await.status;
            assert!(
                if is_json {
                    matches!(status, 200 | 422)
                } else {
                    status == 400
                },
                "{status} for {body}"
            );
        }
    }
}
