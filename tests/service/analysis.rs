//! `POST /analyze` and `POST /census`.

use std::path::PathBuf;

use serde_json::{Map, Value, json};

use crate::harness::Server;

/// Checks the cases of `analyze.jsonl` that have a text, and returns how many those are. The
/// expected values are from Golly, lifelib and apgsearch.
async fn check_cases(text_of: impl Fn(&Value) -> Option<String>) -> usize {
    let server = Server::new("").await;
    let mut checked = 0;
    for line in include_str!("../data/analyze.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let Some(text) = text_of(&case) else {
            continue;
        };

        let body =
            json!({"text": text, "rule": case["rule"], "max_generations": case["max_generations"]});
        let mut answer = server.post("/analyze", body).await.ok();
        answer["census"] = counts(&answer).into();
        answer["final"] = json!({"population": answer["final"]["population"]});
        for (field, expected) in case["expect"].as_object().unwrap() {
            assert_eq!(&answer[field], expected, "{field} of {}", case["name"]);
        }
        checked += 1;
    }
    checked
}

fn counts(answer: &Value) -> Map<String, Value> {
    let kinds = answer["census"].as_array().into_iter().flatten();
    kinds
        .map(|kind| {
            (
                kind["apgcode"].as_str().unwrap().to_owned(),
                kind["count"].clone(),
            )
        })
        .collect()
}

#[tokio::test]
async fn known_patterns_have_their_known_fates() {
    let checked = check_cases(|case| case["text"].as_str().map(String::from)).await;
    assert_eq!(checked, 43);
}

#[tokio::test]
#[ignore = "needs Golly"]
async fn files_of_golly_have_their_known_fates() {
    let collection = std::env::var_os("GOLLY_PATTERNS")
        .map_or("/usr/share/golly/Patterns".into(), PathBuf::from);
    let read = |file: &str| std::fs::read_to_string(collection.join(file)).unwrap();
    let checked = check_cases(|case| case["golly_file"].as_str().map(read)).await;
    assert_eq!(checked, 3);
}

#[tokio::test]
async fn an_answer_has_every_field_and_shows_the_board_that_step_gives() {
    let server = Server::new("").await;
    let shown = "pattern=pi-heptomino&format=rows&window=-9,-9,20,20";
    let last = server
        .post(&format!("/step?{shown}&generations=173&last_only=true"), "")
        .await
        .ok()["boards"][0]
        .take();
    let census = json!([
        {"apgcode": "xs4_33", "name": "block", "count": 6},
        {"apgcode": "xp2_7", "name": "blinker", "count": 5},
        {"apgcode": "xs8_6996", "name": "pond", "count": 2},
    ]);
    let expected = json!({
        "rule": "B3/S23", "topology": "plane", "kind": "settles", "settled_at": 173, "period": 2, "dx": 0, "dy": 0,
        "growth": null, "apgcode": null, "census": census, "final": last,
    });
    assert_eq!(
        server.post(&format!("/analyze?{shown}"), "").await.ok(),
        expected
    );

    let early = server
        .post("/analyze?pattern=pi-heptomino&max_generations=172", "")
        .await
        .ok();
    assert_eq!(
        [
            &early["kind"],
            &early["census"],
            &early["final"]["generation"]
        ],
        [&json!("unknown"), &Value::Null, &json!(172)]
    );
}

#[tokio::test]
async fn a_glider_on_a_torus_is_an_oscillator_with_no_census() {
    let answer = Server::new("")
        .await
        .post("/analyze?pattern=glider&rule=B3/S23:T64,48", "")
        .await
        .ok();
    let found = ["kind", "period", "dx", "apgcode", "census"].map(|field| answer[field].clone());
    assert_eq!(json!(found), json!(["oscillator", 4 * 192, 0, null, null]));
}

#[tokio::test]
async fn what_a_search_finds_can_be_analysed_and_stepped() {
    let server = Server::new("").await;
    let search = server
        .post(
            "/census",
            json!({"seed": "k_lifeserver", "soups": 3, "first": 1}),
        )
        .await
        .ok();
    // Soups 1 to 3 of the engine's `soups.txt`.
    assert_eq!(
        [&search["soups"], &search["objects"], &search["unsettled"]],
        [&json!(3), &json!(20), &json!([])]
    );
    assert_eq!(
        search["census"][0],
        json!({"apgcode": "xs4_33", "name": "block", "count": 7, "first_soup": 2})
    );
    for kind in search["census"].as_array().unwrap() {
        let soup = server
            .post(
                &format!("/analyze?soup=k_lifeserver{}", kind["first_soup"]),
                "",
            )
            .await
            .ok();
        assert!(counts(&soup).contains_key(kind["apgcode"].as_str().unwrap()));
        assert_eq!(
            server
                .post("/analyze", json!({"pattern": kind["apgcode"]}))
                .await
                .ok()["apgcode"],
            kind["apgcode"]
        );
    }
    let soup = server
        .post("/step?soup=k_lifeserver0&generations=0", "")
        .await
        .ok();
    assert_eq!(soup["topology"], "plane");
    assert!(
        soup["boards"][0]["text"]
            .as_str()
            .unwrap()
            .contains("\nbob8o2bobo$b4o2bob2obo$")
    );
}

#[tokio::test]
async fn what_can_not_be_done_is_refused_in_words_and_frees_its_threads() {
    let server = Server::new("--max-compute-time 0.3").await;
    for (path, code, word) in [
        ("/census?seed=k", "invalid_request", "`soups`"),
        (
            "/census?seed=k&soups=2&first=9007199254740991",
            "invalid_request",
            "2^53",
        ),
        ("/census?seed=k&soups=1&rule=B0/S", "unsupported", "B0"),
        (
            "/census?seed=k&soups=1&rule=B3/S23:T9,9",
            "invalid_rule",
            "suffix",
        ),
        (
            "/census?seed=k&soups=1000000000000",
            "time_limit",
            "--max-compute-time",
        ),
        (
            "/analyze?pattern=acorn&rule=B2/S",
            "time_limit",
            "--max-compute-time",
        ),
        ("/analyze?pattern=acorn&soup=k", "invalid_request", "both"),
    ] {
        server
            .post(path, "")
            .await
            .assert_problem(422, code, &[word]);
    }
    assert_eq!(
        server.post("/census?seed=k&soups=0", "").await.ok()["census"],
        json!([])
    );
}
