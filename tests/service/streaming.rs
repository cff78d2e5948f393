//! `POST /step` as NDJSON.

use serde_json::json;
use tokio::io::{AsyncReadExt, copy, sink};

use crate::harness::Server;
use crate::harness::naive::{Dice, Future, matrix};

#[tokio::test]
async fn a_stream_has_a_board_a_line_and_no_limit_on_their_number() {
    let server = Server::new("--max-boards 5 --max-answer 2KiB").await;
    let board = Dice(3).matrix(12, 9);
    let mut future = Future::of(board.clone(), "B3/S23", true);
    let mut stream = server
        .ndjson(json!({"board": board, "topology": "torus", "generations": 900, "every": 3}))
        .await;
    for generation in (3..=900).step_by(3) {
        let line = stream.json_line().await.unwrap();
        assert_eq!(
            [&line["generation"], &line["rule"], &line["topology"]],
            [&json!(generation), &json!("B3/S23"), &json!("torus")]
        );
        assert_eq!(matrix(&line), future.at(generation));
    }
    assert_eq!(stream.line().await, None);
}

#[tokio::test]
async fn a_failure_is_a_status_before_the_first_board_and_a_last_line_after_it() {
    let server = Server::new("--max-answer 4KiB").await;
    server
        .step_as("application/x-ndjson", "[[2]]")
        .await
        .assert_problem(422, "invalid_board", &[]);

    let mut stream = server
        .ndjson(r#"{"pattern":"gosper-glider-gun","generations":100000,"format":"rle","every":50}"#)
        .await;
    let mut lines = Vec::new();
    while let Some(line) = stream.json_line().await {
        lines.push(line);
    }
    assert_eq!(lines.pop().unwrap()["error"]["code"], "limit_exceeded");
    assert!(
        lines.len() > 5
            && lines
                .iter()
                .zip(1..)
                .all(|(line, count)| line["generation"] == 50 * count)
    );
}

#[tokio::test]
async fn a_stream_is_computed_only_as_fast_as_it_is_read_and_ends_with_its_reader() {
    const CELLS: u64 = 256 * 256;
    const LINE_BYTES: u64 = 2 * CELLS;

    let server = Server::new("").await;
    let body = r#"{"random":{},"width":256,"height":256,"rule":"B2/S","generations":1e12}"#;
    let unread = server.begin_step("application/x-ndjson", body).await;

    // A stream that is read is the clock. The unread one could have come as far.
    let mut read = server
        .begin_step("application/x-ndjson", body)
        .await
        .take(1000 * LINE_BYTES);
    assert_eq!(
        copy(&mut read, &mut sink()).await.unwrap(),
        1000 * LINE_BYTES
    );
    let boards = server.metric("life_cell_updates_total").await as u64 / CELLS;
    assert!((990..1500).contains(&boards), "{boards} boards");
    assert!(server.metric("life_memory_admitted_bytes").await < 4e6);

    drop((unread, read));
    server.await_metric("life_streams_open", 0.0).await;
    server.await_metric("life_memory_admitted_bytes", 0.0).await;
}
