//! The three promises, under random reads, changes, rewinds, reseeds, waits, evolver passes and
//! restarts of two replicas, against a naive model.

use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::naive::{Dice, Future, Matrix, matrix};
use crate::harness::{Database, Server, clock, on_both_databases};
use crate::sessions::pick;

on_both_databases!(the_promises_hold);

const SIDE: u64 = 6;
const MOST_KEPT: usize = 5;

/// A board that the history keeps, and its future.
struct Kept {
    generation: u64,
    rule: &'static str,
    future: Future,
}

struct Model {
    revision: u64,
    /// Oldest first.
    kept: Vec<Kept>,
    wraps: bool,
    reseeds: u64,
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
        self.anchor
            + if self.paused {
                0
            } else {
                self.millis * self.millirate / 1_000_000
            }
    }

    fn latest(&mut self) -> &mut Kept {
        self.kept.last_mut().unwrap()
    }

    /// The board and the rule that were last there at `generation`.
    fn at(&mut self, generation: u64) -> (Matrix, &'static str) {
        let kept = self
            .kept
            .iter_mut()
            .rfind(|kept| kept.generation <= generation)
            .unwrap();
        (kept.future.at(generation - kept.generation), kept.rule)
    }

    /// Checks that the session may be at `generation` now, and returns its board there.
    fn arrive(&mut self, generation: u64) -> Matrix {
        assert!(
            (self.last_shown..=self.clock()).contains(&generation),
            "{generation} after {}",
            self.last_shown
        );
        self.last_shown = generation;
        self.at(generation).0
    }

    fn keep(&mut self, generation: u64, board: Matrix, rule: &'static str) {
        self.kept.push(Kept {
            generation,
            rule,
            future: Future::of(board, rule, self.wraps),
        });
    }

    /// The server decides which edits count as boards. It may drop only the oldest entries, and
    /// none of the last few.
    fn forget_before(&mut self, oldest: u64, entries: usize) {
        assert!(entries >= self.kept.len().min(MOST_KEPT));
        self.kept.drain(..self.kept.len() - entries);
        assert_eq!(self.kept[0].generation, oldest);
    }

    /// The first generation of the present cycle, and its period.
    fn cycle(&mut self) -> (u64, u64) {
        let latest = self.latest();
        latest.future.at(u64::MAX);
        latest
            .future
            .cycle
            .map(|(start, period)| (latest.generation + start, period))
            .unwrap()
    }

    async fn check(&mut self, session: &Value, database: &Database) {
        let entries = database.number("SELECT COUNT(*) FROM history").await;
        self.forget_before(
            session["oldest_generation"].as_u64().unwrap(),
            entries as usize,
        );
        let generation = session["generation"].as_u64().unwrap();
        assert_eq!(
            (&session["revision"], matrix(session)),
            (&json!(self.revision), self.arrive(generation))
        );
        let expected = json!([self.clock() - generation, self.latest().rule, self.reseeds]);
        assert_eq!(pick(session, "behind rule reseeds"), expected);
        self.times_behind += u32::from(generation < self.clock());
        if !session["period"].is_null() {
            let (start, period) = self.cycle();
            assert!(
                start + period <= generation
                    && pick(session, "settled_at period") == json!([start, period])
            );
        }
    }

    async fn look_back(&mut self, server: &Server, session: &str, dice: &mut Dice) {
        let generation = self.past_generation(dice);
        let answer = server
            .get(&format!("{session}?generation={generation}"))
            .await
            .ok();
        let (board, rule) = self.at(generation);
        assert_eq!(
            pick(&answer, "generation board rule"),
            json!([generation, board, rule])
        );
    }

    fn past_generation(&self, dice: &mut Dice) -> u64 {
        let near =
            self.kept[dice.below(self.kept.len() as u64) as usize].generation + dice.below(5);
        near.saturating_sub(2)
            .clamp(self.kept[0].generation, self.last_shown)
    }

    /// Runs the evolver of every replica at once, and follows a reseed if one of them made it.
    async fn evolve(&mut self, replicas: &[Server; 2], session: &str, database: &Database) {
        tokio::join!(replicas[0].app.evolve(), replicas[1].app.evolve());
        let answer = replicas[0].get(session).await.ok();
        if answer["reseeds"] != self.reseeds {
            let generation = database
                .number("SELECT MAX(origin_generation) FROM sessions")
                .await as u64;
            let (start, period) = self.cycle();
            assert!(!self.paused && generation >= start + period);
            self.arrive(generation);
            self.revision += 1;
            self.reseeds += 1;
            let mut soup = Dice(self.reseeds);
            let rule = self.latest().rule;
            let cell =
                |_| u8::from(((soup.below(u64::MAX) >> 11) as f64) < 0.35 * (1u64 << 53) as f64);
            let cells: Vec<_> = (0..SIDE * SIDE).map(cell).collect();
            self.keep(
                generation,
                cells.chunks(SIDE as usize).map(Vec::from).collect(),
                rule,
            );
        }
        self.check(&answer, database).await;
    }

    /// Makes a random change through `server`, and follows it.
    async fn change(
        &mut self,
        server: &Server,
        session: &str,
        database: &Database,
        dice: &mut Dice,
    ) {
        let x = dice.below(SIDE);
        let y = dice.below(SIDE);
        let steps = dice.pick(&[0, 1, 7, 1 << 40]);
        let millirate = dice.pick(&[500, 10_000, 1_000_000_000]);
        let paused = dice.below(3) == 0;
        let old_rule = self.latest().rule;
        let rule = dice.pick(&["B3/S23", "B36/S23", "B0123/S01"]);
        let stamp = dice.matrix(SIDE, SIDE);
        let past = self.past_generation(dice);
        let kind = dice.below(8);
        let (method, route, mut body) = match kind {
            0 => ("POST", "/cells", json!({"dead": [[x, y]]})),
            1 => ("POST", "/cells", json!({"board": stamp})),
            2 => ("POST", "/step", json!({"generations": steps})),
            3 => (
                "PATCH",
                "",
                json!({"rate": millirate as f64 / 1000.0, "paused": paused}),
            ),
            4 => ("PATCH", "", json!({"rule": rule})),
            5 => ("PUT", "/cells", json!({"board": stamp})),
            6 => ("POST", "/rewind", json!({"generation": past})),
            _ => ("POST", "/rewind", json!({"undo": true})),
        };
        let stale = dice.below(6) == 0;
        body["if_revision"] = (self.revision - u64::from(stale)).into();
        let reply = server
            .send(method, &format!("{session}{route}"), &[], body.to_string())
            .await;
        if stale {
            return reply.assert_problem(409, "conflict", &[]);
        } else if kind == 7 && self.kept.len() == 1 {
            return reply.assert_problem(422, "invalid_request", &["undo"]);
        }

        let answer = reply.ok();
        let generation = answer["generation"].as_u64().unwrap();
        if kind >= 6 {
            assert_eq!(
                generation,
                if kind == 6 {
                    past
                } else {
                    self.kept.pop().unwrap().generation
                }
            );
            self.kept.retain(|kept| kept.generation <= generation);
            self.anchor = generation;
            self.millis = 0;
            self.last_shown = generation;
        }
        let mut board = self.arrive(generation - if kind == 2 { steps } else { 0 });
        match kind {
            0 => board[y as usize][x as usize] = 0,
            1 => board
                .iter_mut()
                .flatten()
                .zip(stamp.concat())
                .for_each(|(cell, added)| *cell |= added),
            2 => self.anchor += steps,
            3 if (millirate, paused) == (self.millirate, self.paused) => {}
            3 => {
                (self.millirate, self.paused, self.anchor, self.millis) =
                    (millirate, paused, generation, 0)
            }
            5 => board = stamp,
            _ => {}
        }
        if matches!(kind, 0 | 1 | 5) || kind == 4 && rule != old_rule {
            self.keep(generation, board, if kind == 4 { rule } else { old_rule });
        }
        self.revision += 1;
        self.check(&answer, database).await;
    }
}

async fn the_promises_hold(database: Database) {
    let clock = clock();
    let mut times_behind = 0;
    let mut reseeds = 0;
    for seed in 0..4 {
        println!("seed {seed}");
        let mut dice = Dice(seed);
        // One replica has no cache, so it always starts from what is stored.
        let start = async |replica: usize| {
            Server::simulated(
                &database,
                &clock,
                &format!(
                    "--max-history {MOST_KEPT} {}",
                    ["", "--max-cache 0"][replica]
                ),
            )
            .await
        };
        let mut replicas = [start(0).await, start(1).await];
        let board = dice.matrix(SIDE, SIDE);
        let wraps = seed % 2 == 0;
        let rule = "B3/S23";
        let topology = if wraps { "torus" } else { "bounded" };
        let session = replicas[0]
            .create(
                json!({"board": board, "topology": topology, "ttl_seconds": 0, "reseed": seed > 0}),
            )
            .await;
        let future = Future::of(board, rule, wraps);
        let mut model = Model {
            revision: 1,
            kept: vec![Kept {
                generation: 0,
                rule,
                future,
            }],
            reseeds: 0,
            wraps,
            anchor: 0,
            millis: 0,
            millirate: 10_000,
            paused: false,
            last_shown: 0,
            times_behind: 0,
        };
        for _ in 0..400 {
            let replica = dice.below(2) as usize;
            match dice.below(24) {
                0..6 => {
                    model
                        .check(&replicas[replica].get(&session).await.ok(), &database)
                        .await
                }
                6..12 => {
                    model
                        .change(&replicas[replica], &session, &database, &mut dice)
                        .await
                }
                12..18 => {
                    let millis = dice.pick(&[1, 50, 730, 60_000, 3_600_000]);
                    clock.advance(Duration::from_millis(millis));
                    model.millis += millis;
                }
                18..21 => model.evolve(&replicas, &session, &database).await,
                21..23 => {
                    model
                        .look_back(&replicas[replica], &session, &mut dice)
                        .await
                }
                _ => replicas[replica] = start(replica).await,
            }
        }
        times_behind += model.times_behind;
        reseeds += model.reseeds;
        replicas[0].delete(&session).await;
    }
    assert!(
        times_behind > 5,
        "the horizon held back only {times_behind} answers"
    );
    assert!(reseeds > 5, "only {reseeds} reseeds");
}
