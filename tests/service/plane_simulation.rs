//! The three promises on the plane, under random reads, changes, rewinds, waits, evolver passes and
//! restarts of two replicas, against a naive stepper.

use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::naive::{Dice, Points, points, step_plane};
use crate::harness::{Database, Server, clock, on_both_databases};

on_both_databases!(the_promises_hold_on_the_plane);

/// The boards from a change of cells or rule on, as far as they have been asked for.
struct Era {
    start: u64,
    rule: &'static str,
    boards: Vec<Points>,
}

struct Model {
    session: String,
    revision: u64,
    eras: Vec<Era>,
    /// At ten generations a second.
    clock: u64,
    is_paused: bool,
    last_shown: u64,
    times_behind: u32,
}

impl Model {
    fn at(&mut self, generation: u64) -> Points {
        let era = self
            .eras
            .iter_mut()
            .rfind(|era| era.start <= generation)
            .unwrap();
        let age = (generation - era.start) as usize;
        while era.boards.len() <= age {
            era.boards
                .push(step_plane(era.boards.last().unwrap(), era.rule, 1));
        }
        era.boards[age].clone()
    }

    fn rule(&self) -> &'static str {
        self.eras.last().unwrap().rule
    }

    fn check(&mut self, answer: &Value) {
        let generation = answer["generation"].as_u64().unwrap();
        assert!((self.last_shown..=self.clock).contains(&generation));
        assert_eq!(
            (&answer["revision"], &answer["behind"]),
            (&self.revision.into(), &(self.clock - generation).into())
        );
        assert_eq!(points(answer), self.at(generation));
        self.last_shown = generation;
        self.times_behind += u32::from(generation < self.clock);

        if let Some(period) = answer["period"].as_u64() {
            let start = answer["settled_at"].as_u64().unwrap();
            assert_eq!(self.at(start), self.at(start + period));
            let is_first = start == self.eras.last().unwrap().start
                || self.at(start - 1) != self.at(start - 1 + period);
            assert!(is_first && start + period <= generation);
        }
    }

    async fn send(
        &mut self,
        server: &Server,
        method: &str,
        route: &str,
        body: Value,
    ) -> (Value, u64) {
        let target = format!(
            "{}{route}?format=points&if_revision={}",
            self.session, self.revision
        );
        let answer = server
            .send(method, &target, &[], body.to_string())
            .await
            .ok();
        self.revision += 1;
        let generation = answer["generation"].as_u64().unwrap();
        (answer, generation)
    }

    fn begin_era(&mut self, start: u64, board: Points, rule: &'static str) {
        self.eras.push(Era {
            start,
            rule,
            boards: vec![board],
        });
    }

    fn go_back_to(&mut self, generation: u64) {
        self.eras.retain(|era| era.start <= generation);
        (self.clock, self.last_shown) = (generation, generation);
    }

    async fn change(&mut self, server: &Server, dice: &mut Dice) {
        let place = [0; 2].map(|_| dice.pick(&[0, -30, 1 << 50, -1 << 44]) + dice.below(4) as i64);
        let soup: Points = (0..10)
            .map(|_| {
                (
                    place[0] + dice.below(4) as i64,
                    place[1] + dice.below(4) as i64,
                )
            })
            .collect();
        let rule = self.rule();

        let answer = match dice.below(8) {
            kind @ 0..3 => {
                let (method, field) =
                    [("POST", "alive"), ("POST", "dead"), ("PUT", "points")][kind as usize];
                let (answer, generation) = self
                    .send(server, method, "/cells", json!({field: soup}))
                    .await;
                let board = self.at(generation);
                self.begin_era(
                    generation,
                    [&board | &soup, &board - &soup, soup][kind as usize].clone(),
                    rule,
                );
                answer
            }
            3 => {
                let rule = if rule == "B3/S23" {
                    "B36/S23"
                } else {
                    "B3/S23"
                };
                let (answer, generation) =
                    self.send(server, "PATCH", "", json!({"rule": rule})).await;
                let board = self.at(generation);
                self.begin_era(generation, board, rule);
                answer
            }
            4 => {
                let generations = dice.pick(&[0, 1, 70]);
                self.clock += generations;
                self.send(server, "POST", "/step", json!({"generations": generations}))
                    .await
                    .0
            }
            5 => {
                self.is_paused = !self.is_paused;
                let (answer, generation) = self
                    .send(server, "PATCH", "", json!({"paused": self.is_paused}))
                    .await;
                self.clock = generation;
                answer
            }
            6 if self.eras.len() > 1 => {
                let undone = self.eras.pop().unwrap();
                self.go_back_to(undone.start);
                self.send(server, "POST", "/rewind", json!({"undo": true}))
                    .await
                    .0
            }
            _ => {
                let generation = self.last_shown - dice.below(self.last_shown.min(200) + 1);
                self.go_back_to(generation);
                self.send(server, "POST", "/rewind", json!({"generation": generation}))
                    .await
                    .0
            }
        };
        self.check(&answer);
    }
}

async fn the_promises_hold_on_the_plane(database: Database) {
    let clock = clock();
    let mut times_behind = 0;
    for seed in 0..3 {
        let mut dice = Dice(seed);
        // One replica has no cache, so it always starts from what is stored.
        let start = async |replica: usize| {
            let flags = ["--max-history 999", "--max-history 999 --max-cache 0"][replica];
            Server::simulated(&database, &clock, flags).await
        };
        let mut replicas = [start(0).await, start(1).await];
        let mut model = Model {
            session: replicas[0].create(json!({"topology": "plane"})).await,
            revision: 1,
            eras: Vec::new(),
            clock: 0,
            is_paused: false,
            last_shown: 0,
            times_behind: 0,
        };
        model.begin_era(0, Points::new(), "B3/S23");

        for _ in 0..300 {
            let replica = dice.below(2) as usize;
            let server = &replicas[replica];
            let read = format!("{}?format=points", model.session);
            match dice.below(24) {
                0..6 => model.check(&server.get(&read).await.ok()),
                6..13 => model.change(server, &mut dice).await,
                13..18 => {
                    let generations = dice.pick(&[1, 7, 150]);
                    clock.advance(Duration::from_millis(100 * generations));
                    model.clock += if model.is_paused { 0 } else { generations };
                }
                18..21 => drop(tokio::join!(
                    replicas[0].app.evolve(),
                    replicas[1].app.evolve()
                )),
                21..23 => {
                    let generation = dice.below(model.last_shown + 1);
                    let past = server
                        .get(&format!("{read}&generation={generation}"))
                        .await
                        .ok();
                    assert_eq!(points(&past), model.at(generation));
                }
                _ => replicas[replica] = start(replica).await,
            }
        }
        times_behind += model.times_behind;
        replicas[0].delete(&model.session).await;
    }
    assert!(
        times_behind > 5,
        "the horizon held back only {times_behind} answers"
    );
}
