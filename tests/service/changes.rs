//! `format=changes`: a client that applies them holds the exact board.

use std::collections::BTreeSet;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::harness::naive::{Dice, Matrix, step};
use crate::harness::{Database, Server, Stream, clock};

/// The live cells that a client holds.
#[derive(Default, Debug, PartialEq)]
struct Cells(BTreeSet<(i64, i64)>);

impl Cells {
    fn of(board: &Matrix) -> Self {
        let rows = (0..).zip(board);
        let cells = rows.flat_map(|(y, row)| (0..).zip(row).map(move |(x, &state)| (x, y, state)));
        Self(
            cells
                .filter(|cell| cell.2 == 1)
                .map(|(x, y, _)| (x, y))
                .collect(),
        )
    }

    fn listed(answer: &Value) -> Self {
        Self(serde_json::from_value(answer["points"].clone()).unwrap())
    }

    fn apply(&mut self, board: &Value) {
        if board["reset"] == true {
            return self.reset(board);
        }
        let changes: Vec<(i64, i64, u8)> =
            serde_json::from_value(board["changes"].clone()).unwrap();
        let births = changes.iter().filter(|change| change.2 == 1).count();
        assert_eq!(
            (&board["births"], &board["deaths"]),
            (&births.into(), &(changes.len() - births).into())
        );
        for (x, y, state) in changes {
            let is_a_change = if state == 1 {
                self.0.insert((x, y))
            } else {
                self.0.remove(&(x, y))
            };
            assert!(is_a_change, "({x}, {y}) was {state} already");
        }
    }

    fn reset(&mut self, board: &Value) {
        let [left, top, width, height] =
            ["x", "y", "width", "height"].map(|name| board["bounds"][name].as_i64().unwrap());
        let bytes = BASE64_STANDARD
            .decode(board["packed"].as_str().unwrap())
            .unwrap();
        let is_alive = |x: i64, y: i64| {
            bytes[(y * ((width + 7) / 8) + x / 8) as usize] >> (7 - x % 8) & 1 == 1
        };
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        self.0 = places
            .filter(|&(x, y)| is_alive(x, y))
            .map(|(x, y)| (left + x, top + y))
            .collect();
    }
}

#[tokio::test]
async fn a_blinker_changes_four_cells() {
    let answer = Server::new("")
        .await
        .post("/step?format=changes", "[[0,1,0],[0,1,0],[0,1,0]]")
        .await
        .ok();
    assert_eq!(
        answer["boards"][0]["changes"],
        json!([[1, 0, 0], [0, 1, 1], [2, 1, 1], [1, 2, 0]])
    );
}

#[tokio::test]
async fn the_changes_of_a_step_lead_from_the_source_to_each_board() {
    let server = Server::new("").await;
    let soup = Dice(1).matrix(70, 9);
    // The dead border is wider than the generations can cross, so the plane ends the same.
    let mut board = vec![vec![0; 90]; 29];
    for (row, cells) in board[10..].iter_mut().zip(&soup) {
        row[10..80].copy_from_slice(cells);
    }

    for topology in ["bounded", "plane"] {
        let fields = json!({"board": board, "topology": topology, "format": "changes", "generations": 8, "start": 0, "every": 3});
        let boards = server.post("/step", &fields).await.ok()["boards"].clone();
        let mut lines = server.ndjson(&fields).await;

        let (mut held, mut expected, mut generation) = (Cells::of(&board), board.clone(), 0);
        for shown in boards.as_array().unwrap() {
            assert_eq!(
                lines.json_line().await.unwrap()["changes"],
                shown["changes"]
            );
            while shown["generation"] != generation {
                expected = step(&expected, "B3/S23", false);
                generation += 1;
            }
            held.apply(shown);
            assert_eq!(held, Cells::of(&expected), "{topology} at {generation}");
        }
        assert_eq!(generation, 8);
    }
}

struct Watcher {
    stream: Stream,
    window: &'static str,
    cells: Cells,
    id: String,
}

impl Watcher {
    async fn connect(server: &Server, session: &str, fps: u64, window: &'static str) -> Self {
        let stream = server
            .events(session, &format!("format=changes&fps={fps}&{window}"))
            .await;
        Self {
            stream,
            window,
            cells: Cells::default(),
            id: String::new(),
        }
    }

    /// Reads until it has the present board. Gives how many events were lists, and not resets.
    async fn catch_up(&mut self, server: &Server, session: &str) -> usize {
        let present = server
            .get(&format!("{session}?format=points&{}", self.window))
            .await
            .ok();
        let mut lists = 0;
        while self.id != format!("{}-{}", present["revision"], present["generation"]) {
            let event = self.stream.event().await.unwrap();
            assert!(!self.id.is_empty() || event.data["reset"] == true);
            lists += usize::from(event.data["reset"] != true);
            self.cells.apply(&event.data);
            self.id = event.id;
        }
        assert_eq!(self.cells, Cells::listed(&present));
        lists
    }
}

#[tokio::test]
async fn streams_hold_the_board_through_skips_edits_rewinds_and_reconnects() {
    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let session = server
        .create(json!({"pattern": "r-pentomino", "width": 200, "height": 150}))
        .await;
    let kinds = [(240, ""), (240, ""), (50, ""), (240, "window=-5,40,130,70")];
    let mut watchers = Vec::new();
    for (fps, window) in kinds {
        watchers.push(Watcher::connect(&server, &session, fps, window).await);
    }

    let mut dice = Dice(27);
    let mut lists = 0;
    for _ in 0..150 {
        let change = async |method, action: &str, body: Value| {
            let target = format!("{session}/{action}?format=none");
            server.send(method, &target, &[], body.to_string()).await
        };
        let (x, y) = (dice.below(190), dice.below(140));
        match dice.below(12) {
            0..5 => clock.advance(Duration::from_millis(100 * dice.pick(&[1, 1, 7]))),
            5 | 6 => drop(
                change(
                    "POST",
                    "cells",
                    json!({"pattern": "glider", "x": x, "y": y}),
                )
                .await
                .ok(),
            ),
            7 => drop(
                change("POST", "step", json!({"generations": 1 + x}))
                    .await
                    .ok(),
            ),
            // There may be nothing to undo.
            8 => drop(change("POST", "rewind", json!({"undo": true})).await),
            9 => drop(
                change(
                    "PUT",
                    "cells",
                    json!({"random": {"seed": x}, "width": 10 + x, "height": 20}),
                )
                .await
                .ok(),
            ),
            _ => {
                let which = dice.below(4) as usize;
                watchers[which] =
                    Watcher::connect(&server, &session, kinds[which].0, kinds[which].1).await;
            }
        }
        // The others miss this state, or read of it later.
        for watcher in watchers.iter_mut().filter(|_| dice.below(3) > 0) {
            lists += watcher.catch_up(&server, &session).await;
        }
    }
    assert!(lists > 100, "{lists}");
}

#[tokio::test]
async fn a_list_that_would_be_longer_than_the_board_is_a_reset() {
    let server = Server::new("").await;
    let session = server
        .create(json!({"width": 64, "height": 64, "paused": true}))
        .await;
    let mut events = server.events(&session, "format=changes&fps=100").await;
    events.event().await.unwrap();

    let cells = format!("{session}/cells");
    server.post(&cells, json!({"alive": [[3, 4]]})).await.ok();
    assert_eq!(
        events.event().await.unwrap().data["changes"],
        json!([[3, 4, 1]])
    );
    let soup = server
        .put(
            &cells,
            json!({"random": {}, "width": 64, "height": 64, "format": "packed"}),
        )
        .await
        .ok();
    let event = events.event().await.unwrap().data;
    assert_eq!(
        (&event["reset"], &event["packed"]),
        (&true.into(), &soup["packed"])
    );
}
