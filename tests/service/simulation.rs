//! The three promises, under random reads, changes, waits, evolver passes and restarts of two replicas, against a
//! naive model.

use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::naive::{Dice, Future, Matrix, matrix};
use crate::harness::{Database, Server, clock, on_both_databases};

on_both_databases!(the_promises_hold);

const SIDE: u64 = 6;

struct Model {
    revision: u64,
    /// The generation at which this revision began, and its boards from there.
    base: u64,
    future: Future,
    rule: &'static str,
    wraps: bool,
    /// The clock read `anchor` this many milliseconds ago.
    anchor: u64,
    millis: u64,
    /// Generations in a thousand seconds, so that the model needs no rounding.
    millirate: u64,
    paused: bool,
    last_shown: u64,
    times_behind: u32,
}

impl Model {
    fn clock(&self) -> u64 {
        self.anchor + if self.paused { 0 } else { self.millis * self.millirate / 1_000_000 }
    }

    /// Checks that the session may be at `generation` now, and returns its board there.
    fn arrive(&mut self, generation: u64) -> Matrix {
        assert!((self.last_shown..=self.clock()).contains(&generation), "{generation} after {}", self.last_shown);
        self.last_shown = generation;
        self.future.at(generation - self.base)
    }

    fn revise(&mut self, generation: u64, board: Matrix) {
        (self.revision, self.base, self.last_shown) = (self.revision + 1, generation, generation);
        self.future = Future::of(board, self.rule, self.wraps);
    }

    fn check(&mut self, session: &Value) {
        let generation = session["generation"].as_u64().unwrap();
        assert_eq!((&session["revision"], matrix(session)), (&json!(self.revision), self.arrive(generation)));
        assert_eq!((&session["behind"], &session["rule"]), (&json!(self.clock() - generation), &json!(self.rule)));
        self.times_behind += u32::from(generation < self.clock());
        if let Some(period) = session["period"].as_u64() {
            self.future.at(u64::MAX);
            assert!(self.future.cycle.is_some_and(|cycle| self.base + cycle.0 <= generation && cycle.1 == period));
        }
    }

    /// Makes a random change through `server`, and follows it.
    async fn change(&mut self, server: &Server, session: &str, dice: &mut Dice) {
        let (x, y, steps) = (dice.below(SIDE), dice.below(SIDE), dice.pick(&[0, 1, 7, 1 << 40]));
        let (millirate, paused) = (dice.pick(&[500, 10_000, 1_000_000_000]), dice.below(3) == 0);
        let rule = dice.pick(&["B3/S23", "B36/S23", "B0123/S01"]);
        let stamp = dice.matrix(SIDE, SIDE);
        let kind = dice.below(5);
        let (method, route, mut body) = match kind {
            0 => ("POST", "/cells", json!({"dead": [[x, y]]})),
            1 => ("POST", "/cells", json!({"board": stamp})),
            2 => ("POST", "/step", json!({"generations": steps})),
            3 => ("PATCH", "", json!({"rate": millirate as f64 / 1000.0, "paused": paused})),
            _ => ("PATCH", "", json!({"rule": rule})),
        };
        let stale = dice.below(6) == 0;
        body["if_revision"] = (self.revision - u64::from(stale)).into();
        let reply = server.send(method, &format!("{session}{route}"), &[], body.to_string()).await;
        if stale {
            return reply.assert_problem(409, "conflict", &[]);
        }

        let answer = reply.ok();
        let generation = answer["generation"].as_u64().unwrap();
        let mut board = self.arrive(generation - if kind == 2 { steps } else { 0 });
        match kind {
            0 => board[y as usize][x as usize] = 0,
            1 => board.iter_mut().flatten().zip(stamp.concat()).for_each(|(cell, added)| *cell |= added),
            2 => (board, self.anchor) = (self.future.at(generation - self.base), self.anchor + steps),
            3 if (millirate, paused) == (self.millirate, self.paused) => {}
            3 => (self.millirate, self.paused, self.anchor, self.millis) = (millirate, paused, generation, 0),
            _ => self.rule = rule,
        }
        self.revise(generation, board);
        self.check(&answer);
    }
}

async fn the_promises_hold(database: Database) {
    let (clock, mut times_behind) = (clock(), 0);
    for seed in 0..4 {
        println!("seed {seed}");
        let mut dice = Dice(seed);
        // One replica has no cache, so it always starts from what is stored.
        let start = async |replica: usize| Server::simulated(&database, &clock, ["", "--max-cache 0"][replica]).await;
        let mut replicas = [start(0).await, start(1).await];
        let (board, wraps, rule) = (dice.matrix(SIDE, SIDE), seed % 2 == 0, "B3/S23");
        let topology = if wraps { "torus" } else { "bounded" };
        let session = replicas[0].create(json!({"board": board, "topology": topology, "ttl_seconds": 0})).await;
        let future = Future::of(board, rule, wraps);
        let mut model = Model {
            revision: 1,
            base: 0,
            future,
            rule,
            wraps,
            anchor: 0,
            millis: 0,
            millirate: 10_000,
            paused: false,
            last_shown: 0,
            times_behind: 0,
        };
        for _ in 0..300 {
            let replica = dice.below(2) as usize;
            match dice.below(20) {
                0..6 => model.check(&replicas[replica].get(&session).await.ok()),
                6..12 => model.change(&replicas[replica], &session, &mut dice).await,
                12..18 => {
                    let millis = dice.pick(&[1, 50, 730, 60_000, 3_600_000]);
                    clock.advance(Duration::from_millis(millis));
                    model.millis += millis;
                }
                18 => drop(replicas[replica].app.evolve().await),
                _ => replicas[replica] = start(replica).await,
            }
        }
        times_behind += model.times_behind;
    }
    assert!(times_behind > 5, "the horizon held back only {times_behind} answers");
}
