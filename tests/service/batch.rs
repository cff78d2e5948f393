//! `POST /batch`.

use life_engine::formats::npy_header;
use serde_json::{Value, json};

use crate::harness::naive::{Future, matrix};
use crate::harness::{Database, Server};

fn npy(shape: &[u64], cells: &[u8]) -> Vec<u8> {
    [&npy_header(shape), cells].concat()
}

fn flatten(value: &Value) -> Vec<u8> {
    value.as_array().map_or_else(
        || vec![value.as_u64().unwrap() as u8],
        |items| items.iter().flat_map(flatten).collect(),
    )
}

#[tokio::test]
async fn every_way_in_and_out_gives_the_boards_of_step_and_of_the_naive_stepper() {
    let server = Server::on(&Database::sqlite(), "").await;
    for (count, width, height, rule, topology) in [
        (65, 7, 5, "B3/S23", "torus"),
        (33, 1, 1, "B0/S8", "bounded"),
        (2, 130, 3, "B36/S23", "torus"),
    ] {
        let mut starts = Vec::new();
        let mut expected = Vec::new();
        for seed in 5..5 + count {
            let soup = json!({"random": {"seed": seed}, "width": width, "height": height, "generations": 0});
            let start = matrix(&server.post("/step", soup).await.ok()["boards"][0]);
            let mut future = Future::of(start.clone(), rule, topology == "torus");
            expected.push([0, 1, 5].map(|generation| future.at(generation)));
            starts.push(start);
        }
        let starts = json!(starts);
        let expected = json!(expected);
        let population = |board| flatten(board).into_iter().map(u64::from).sum::<u64>();
        let populations: Vec<Vec<_>> = expected
            .as_array()
            .unwrap()
            .iter()
            .map(|run| run.as_array().unwrap().iter().map(population).collect())
            .collect();
        let mut answer = json!({
            "rule": rule, "topology": topology, "width": width, "height": height, "generations": [0, 1, 5],
            "populations": populations, "boards": expected,
        });

        let path = format!("/batch?rule={rule}&topology={topology}&generations=0,1,5");
        let soups =
            json!({"random": {"seed": 5}, "count": count, "width": width, "height": height});
        for body in [&soups, &json!({"boards": starts}), &starts] {
            assert_eq!(server.post(&path, body).await.ok(), answer);
        }
        let file = npy(&[count, height, width], &flatten(&starts));
        let array = npy(&[count, 3, height, width], &flatten(&expected));
        assert_eq!(
            server.send("POST", &path, &[], file.clone()).await.body,
            array
        );
        assert_eq!(
            server
                .send(
                    "POST",
                    &path,
                    &[("accept", "application/x-npy")],
                    soups.to_string()
                )
                .await
                .body,
            array
        );
        answer.as_object_mut().unwrap().remove("boards");
        assert_eq!(
            server
                .send("POST", &format!("{path}&format=none"), &[], file)
                .await
                .ok(),
            answer
        );
    }
    assert_eq!(server.post("/batch", "[]").await.ok()["boards"], json!([]));
}

#[tokio::test]
async fn errors_say_where() {
    let server = Server::on(&Database::sqlite(), "").await;
    let cut_off = npy(&[2, 1, 2], &[0; 3]);
    for (body, words) in [
        (b"[[[0,1]],[[0,2]]]".to_vec(), "board 1, row 0, column 1"),
        (
            b"[[[0],[1]],[[0],[1,1]]]".to_vec(),
            "board 1, row 1 has length 2",
        ),
        (b"[[[0]],[[0,1]]]".to_vec(), "board 1 is 2×1"),
        (
            b"[[0,1],[1,0]]".to_vec(),
            "board 0, row 0 is 0, not an array",
        ),
        (npy(&[2, 1, 2], &[0, 1, 2, 0]), "board 1, row 0, column 0"),
        (npy(&[2, 2], &[0; 4]), "(boards, height, width)"),
        (npy(&[1 << 50, 0, 0], &[]), "at least one cell"),
        (npy(&[1 << 30, 32, 32], &[0; 9]), "but 9 follow"),
        (cut_off[..30].to_vec(), "cut off in its header"),
        (cut_off, "takes 4 bytes, but 3 follow"),
    ] {
        server
            .send("POST", "/batch", &[], body)
            .await
            .assert_problem(422, "invalid_board", &[words]);
    }
    for (query, words) in [
        ("generations=5,1", "must rise"),
        ("topology=plane", "bounded, torus"),
        ("width=9", "1 boards of 2×1"),
        ("rule=B3/S23:T8,8", "suffix"),
    ] {
        server
            .post(&format!("/batch?{query}"), "[[[0,1]]]")
            .await
            .assert_problem(422, "invalid_request", &[words]);
    }
}

#[tokio::test]
async fn an_answer_that_is_too_large_is_refused_with_a_count_that_fits() {
    let server = Server::on(&Database::sqlite(), "--max-answer 100KiB").await;
    for format in ["npy", "matrix", "none"] {
        let soups = |count: u64| json!({"random": {"density": 1}, "count": count, "width": 5, "height": 2, "generations": 0, "format": format});
        let refusal = server.post("/batch", soups(1 << 52)).await;
        refusal.assert_problem(422, "limit_exceeded", &["--max-answer"]);
        let fitting = refusal
            .text()
            .split("; ")
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse()
            .unwrap();
        let answer = server.post("/batch", soups(fitting)).await;
        assert!(
            answer.status == 200 && answer.body.len() > 100_000,
            "{format}"
        );
        assert_eq!(server.post("/batch", soups(fitting + 1)).await.status, 422);
    }
}
