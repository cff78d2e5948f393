//! `--patterns`, and searching the list of patterns.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::Server;

/// A very long barge, which has no built-in name.
const BARGE: &str = "bo$obo$bobo$2bobo$3bobo$4bo!";
/// An oscillator of period 2 with none either.
const POLE: &str = "2o$obo2$2bobo2$4bobo$7bo$6b2o!";

async fn server_with(files: &[(&str, &str)]) -> (Server, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let server = Server::new(&format!("--patterns {}", folder.path().display())).await;
    (server, folder)
}

fn names(page: &Value) -> Vec<&str> {
    let patterns = page["patterns"].as_array().unwrap();
    patterns
        .iter()
        .map(|pattern| pattern["name"].as_str().unwrap())
        .collect()
}

#[tokio::test]
async fn a_file_is_a_pattern_by_its_stem_unless_that_is_built_in() {
    let (server, folder) = server_with(&[
        (
            "deep/er/My Bars.rle",
            "#N Bars\n#C Two of\n#C them.\nx = 3, y = 3, rule = B36/S23\n3o2$3o!",
        ),
        ("My Bars.cells", "OOO\n"),
        ("glider.rle", "o!"),
        ("broken.rle", "no pattern at all"),
        ("gone.rle", "2o!"),
    ])
    .await;
    let start = async |name: &str| {
        server
            .post("/step?generations=0", json!({"pattern": name}))
            .await
    };

    let bars = start("my_bars").await.ok();
    assert_eq!(
        (&bars["rule"], &bars["boards"][0]["population"]),
        (&json!("B36/S23"), &json!(6))
    );
    assert_eq!(start("glider").await.ok()["boards"][0]["population"], 5);
    server.create(json!({"pattern": "My Bars"})).await;
    start("my-barz")
        .await
        .assert_problem(422, "invalid_request", &["`my-bars`?"]);
    for path in ["deep/er/My Bars", "../gone", "gone.rle"] {
        start(path)
            .await
            .assert_problem(422, "invalid_request", &["no pattern"]);
    }

    let listed = server.get("/patterns?q=file").await.ok();
    assert_eq!(names(&listed), ["gone", "My Bars"]);
    assert_eq!(listed["patterns"][1]["description"], "Bars. Two of them.");
    assert_eq!(
        server.get("/patterns/my-bars").await.ok(),
        listed["patterns"][1]
    );
    server
        .get("/patterns/broken")
        .await
        .assert_problem(404, "not_found", &[]);

    fs::remove_file(folder.path().join("gone.rle")).unwrap();
    assert_eq!(
        names(&server.get("/patterns?q=file").await.ok()),
        ["My Bars"]
    );
    let refusal = start("gone").await;
    refusal.assert_problem(422, "invalid_board", &["can't be read"]);
    assert!(!refusal.text().contains(folder.path().to_str().unwrap()));
}

#[tokio::test]
async fn a_file_names_its_object_in_any_phase_under_its_own_rule() {
    let (server, _folder) = server_with(&[
        (
            "a.rle",
            &format!("#N Very long\u{1b} barge\nx = 0, y = 0\n{BARGE}"),
        ),
        ("b.rle", &format!("#N Too late\n{BARGE}")),
        ("c.rle", &format!("#N pentapole.rle\n{POLE}")),
        ("d.cells", "!Name: Square\nOO\nOO\n"),
    ])
    .await;
    let name = async |query: &str, text: &str| {
        let fate = server.post(&format!("/analyze?{query}"), text).await.ok();
        fate["census"][0]["name"].clone()
    };
    let path = "/step?rotate=90&format=rle";
    let next_phase = server.post(path, POLE).await.ok()["boards"][0]["text"].clone();

    assert_eq!(name("flip=x", BARGE).await, "Very long barge");
    assert_eq!(name("", next_phase.as_str().unwrap()).await, "pentapole");
    assert_eq!(name("", "2o$2o!").await, "block");
    assert_eq!(name("rule=B38/S23", BARGE).await, Value::Null);
}

#[tokio::test]
async fn pages_of_any_size_list_each_pattern_once() {
    let files: Vec<_> = (0..250).map(|number| format!("own{number}.rle")).collect();
    let files: Vec<_> = files.iter().map(|name| (name.as_str(), "3o!")).collect();
    let (server, _folder) = server_with(&files).await;

    let all = server.get("/patterns?limit=1000").await.ok();
    assert_eq!(names(&all).len(), life_engine::catalog::ALL.len() + 250);
    for query in ["", "limit=53"] {
        let mut listed = Vec::new();
        let mut cursor = Some(String::new());
        while let Some(first) = cursor {
            let page = server
                .get(&format!("/patterns?{query}&cursor={first}"))
                .await
                .ok();
            listed.extend(names(&page).into_iter().map(String::from));
            cursor = page["next"].as_str().map(String::from);
        }
        assert_eq!(listed, names(&all));
    }
    server.get("/patterns?cursor=nowhere").await.assert_problem(
        422,
        "invalid_request",
        &["`cursor`"],
    );
}

#[tokio::test]
async fn with_no_folder_and_no_fields_the_list_is_whole() {
    let server = Server::new("").await;
    let list = server.get("/patterns?anything=else").await.ok();
    assert_eq!(
        Vec::from_iter(list.as_object().unwrap().keys()),
        ["patterns"]
    );
    assert_eq!(names(&list).len(), life_engine::catalog::ALL.len());
    assert_eq!(
        names(&server.get("/patterns?q=GUN+gosper").await.ok()),
        ["gosper-glider-gun"]
    );
}
