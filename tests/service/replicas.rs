//! Real processes, killed in the middle of their work.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use futures_util::future::join_all;
use life_engine::{Grid, Rect, Unlimited, World, formats};
use serde_json::{Value, json};

use crate::harness::naive::{self, Future, Points, matrix};
use crate::harness::{Client, Database, Process, command, eventually, on_both_databases};
use crate::sessions::GLIDER;

on_both_databases!(the_promises_hold_under_kill_9);

const CHAOS: &str =
    r#"{"random":{},"width":1024,"height":1024,"rule":"Seeds","rate":3000,"format":"none"}"#;
const CORNER: &str = "?format=packed&window=0,0,64,8";
const FAR: i64 = 1 << 50;
const SPARK: [(i64, i64); 4] = [(0, 0), (1, 0), (1, 2), (3, 1)];

/// Clients that edit one session and read another, through whichever replicas are up, and keep the
/// evidence.
struct Traffic {
    replicas: Mutex<Vec<Client>>,
    /// Under its rule nothing is born and nothing dies, so it holds just the cells that were added.
    canvas: String,
    glider: String,
    glider_future: Mutex<Future>,
    /// It never settles, and is fast enough for its checkpoint and its horizon to move several
    /// times a second.
    chaos: String,
    /// A corner of it at each generation that was shown.
    chaos_seen: Mutex<BTreeMap<u64, Value>>,
    /// A glider on the plane, which is so fast that its checkpoint keeps moving.
    traveller: String,
    /// An explosion on the plane, whose horizon moves as its scouts report.
    explosion: String,
    /// Its cells at each generation that was shown.
    explosion_seen: Mutex<BTreeMap<u64, Points>>,
    /// It is empty after each reseed, and so is reseeded every second.
    wall: String,
    /// It is replaced, and put back, by turns.
    slate: String,
    edits_sent: AtomicU64,
    acknowledged: Mutex<BTreeSet<u64>>,
    done: AtomicBool,
}

impl Traffic {
    async fn new(replicas: &[Process]) -> Self {
        let canvas = replicas[0]
            .create(r#"{"width":256,"height":256,"rule":"B/S012345678","rate":1000}"#)
            .await;
        let glider = replicas[0].post("/sessions?rate=100000", GLIDER).await;
        Self {
            replicas: Mutex::new(replicas.iter().map(|replica| Client::clone(replica)).collect()),
            canvas,
            glider: glider.header("location").into(),
            glider_future: Mutex::new(Future::of(matrix(&glider.ok()), "B3/S23", true)),
            chaos: replicas[0].create(CHAOS).await,
            chaos_seen: Mutex::default(),
            traveller: replicas[0].create(json!({"points": naive::glider(FAR, -FAR, 0), "topology": "plane", "rate": 1e6})).await,
            explosion: replicas[0].create(json!({"points": SPARK, "topology": "plane", "rule": "Seeds", "rate": 5})).await,
            explosion_seen: Mutex::default(),
            wall: replicas[0]
                .create(r#"{"width":8,"height":8,"rate":1000,"reseed":{"after_seconds":1,"density":0}}"#)
                .await,
            slate: replicas[0].create(r#"{"rows":["O..."],"paused":true}"#).await,
            edits_sent: AtomicU64::new(0),
            acknowledged: Mutex::default(),
            done: AtomicBool::new(false),
        }
    }

    /// `None` if the replica or the database is down.
    async fn ask(&self, turn: u64, method: &str, path: &str, body: String) -> Option<Value> {
        let replica = {
            let replicas = self.replicas.lock().unwrap();
            replicas[turn as usize % replicas.len()].clone()
        };
        let answer = replica
            .try_send(method, path, &[], body)
            .await
            .filter(|reply| !matches!(reply.status, 409 | 503));
        if answer.is_none() {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        answer.map(|reply| reply.ok())
    }

    async fn edit(&self) {
        while !self.done.load(SeqCst) {
            let cell = self.edits_sent.fetch_add(1, SeqCst);
            let path = format!("{}/cells?format=none", self.canvas);
            let body = json!({"alive": [[cell % 256, cell / 256]]});
            if let Some(answer) = self.ask(cell, "POST", &path, body.to_string()).await {
                assert_eq!(
                    answer["revision"],
                    answer["population"].as_u64().unwrap() + 1,
                    "a change applies once"
                );
                self.acknowledged.lock().unwrap().insert(cell);
            }
        }
    }

    /// A retry of a change that did apply gets 409, so each applies once, and an odd revision has
    /// the first board.
    async fn replace_and_undo(&self) {
        let mut revision = 1;
        for turn in (0..).take_while(|_| !self.done.load(SeqCst)) {
            let (method, change) =
                [("POST", "rewind?undo"), ("PUT", "cells?pattern=blinker")][revision as usize % 2];
            let path = format!("{}/{change}&if_revision={revision}", self.slate);
            let changed = self.ask(turn, method, &path, String::new()).await;
            let Some(now) = self.ask(turn + 1, "GET", &self.slate, String::new()).await else {
                continue;
            };
            let least = changed.map_or(revision, |_| revision + 1);
            assert!(
                (least..=revision + 1).contains(&now["revision"].as_u64().unwrap()),
                "a change was lost or repeated"
            );
            revision = now["revision"].as_u64().unwrap();
            assert_eq!(now["population"], [3, 1][revision as usize % 2]);
        }
    }

    async fn read(&self, session: &str, query: &str) {
        let mut latest = (0, 0);
        for turn in (0..).take_while(|_| !self.done.load(SeqCst)) {
            let Some(answer) = self
                .ask(turn, "GET", &format!("{session}{query}"), String::new())
                .await
            else {
                continue;
            };
            let pair = (
                answer["revision"].as_u64().unwrap(),
                answer["generation"].as_u64().unwrap(),
            );
            assert!(
                pair >= std::mem::replace(&mut latest, pair),
                "a read went back"
            );
            if session == self.glider {
                assert_eq!(
                    matrix(&answer),
                    self.glider_future.lock().unwrap().at(pair.1)
                );
            } else if session == self.traveller {
                let lap = naive::glider(FAR, -FAR, pair.1 as i64 / 4);
                assert_eq!(
                    naive::points(&answer),
                    naive::step_plane(&lap, "B3/S23", pair.1 % 4)
                );
            } else if session == self.explosion {
                self.explosion_seen
                    .lock()
                    .unwrap()
                    .insert(pair.1, naive::points(&answer));
            } else if session == self.wall {
                assert_eq!(answer["reseeds"], pair.0 - 1, "a reseed is one revision");
                assert!(pair.0 - 1 <= pair.1 / 1000, "a reseed was done twice");
            } else if session == self.chaos {
                self.chaos_seen
                    .lock()
                    .unwrap()
                    .insert(pair.1, answer["packed"].clone());
            }
        }
    }

    async fn make_progress(&self) {
        let count = || self.acknowledged.lock().unwrap().len();
        let shown = || {
            self.chaos_seen
                .lock()
                .unwrap()
                .last_key_value()
                .map_or(0, |(&generation, _)| generation)
        };
        let before = (count(), shown());
        eventually("more edits are acknowledged", async || {
            count() >= before.0 + 20
        })
        .await;
        eventually("the horizon moves", async || shown() > before.1 + 2500).await;
    }

    fn check_explosion(&self) {
        let (mut cells, mut reached) = (Points::from(SPARK), 0);
        for (&generation, seen) in self.explosion_seen.lock().unwrap().iter() {
            cells = naive::step_plane(&cells, "B2/S", generation - reached);
            reached = generation;
            assert!(*seen == cells, "generation {generation}");
        }
        assert_ne!(reached, 0);
    }

    /// Runs during `trouble`, and then checks that every acknowledged edit is there.
    async fn endure(&self, trouble: impl std::future::Future<Output = ()>) {
        let trouble = async {
            trouble.await;
            self.make_progress().await;
            self.done.store(true, SeqCst);
        };
        let writers = join_all([0; 4].map(|_| self.edit()));
        tokio::join!(
            trouble,
            writers,
            self.read(&self.canvas, "?format=none"),
            self.read(&self.glider, ""),
            self.read(&self.chaos, CORNER),
            self.read(&self.wall, ""),
            self.read(&self.traveller, "?format=points"),
            self.read(&self.explosion, "?format=points"),
            self.replace_and_undo()
        );

        assert!(
            self.ask(0, "GET", &self.wall, String::new()).await.unwrap()["reseeds"].as_u64()
                > Some(0)
        );

        self.check_explosion();

        // One unbroken run of the engine, which its own tests hold to the naive stepper.
        let mut world = World::torus(Grid::random(1024, 1024, 0.5, 0), "Seeds".parse().unwrap());
        for (&generation, packed) in self.chaos_seen.lock().unwrap().iter() {
            world.advance(generation - world.generation()).unwrap();
            let mut corner = Vec::new();
            formats::write_packed(
                &world
                    .view()
                    .window(Rect::new(0, 0, 64, 8))
                    .to_grid(&Unlimited)
                    .unwrap(),
                &mut corner,
            )
            .unwrap();
            assert_eq!(
                packed,
                &json!(BASE64_STANDARD.encode(corner)),
                "generation {generation}"
            );
        }

        let last = self
            .ask(
                0,
                "GET",
                &format!("{}?format=points", self.canvas),
                String::new(),
            )
            .await
            .unwrap();
        let points: Vec<[u64; 2]> = serde_json::from_value(last["points"].clone()).unwrap();
        let stored: BTreeSet<u64> = points.iter().map(|[x, y]| y * 256 + x).collect();
        assert!(
            stored.is_superset(&self.acknowledged.lock().unwrap())
                && last["revision"] == stored.len() + 1
        );
    }
}

/// Starts them at once, which on an empty database makes them race to create it.
fn start_replicas(database: &Database, count: usize) -> Vec<Process> {
    std::thread::scope(|scope| {
        let starting: Vec<_> = (0..count)
            .map(|_| scope.spawn(|| Process::on(database)))
            .collect();
        starting
            .into_iter()
            .map(|thread| thread.join().unwrap())
            .collect()
    })
}

async fn the_promises_hold_under_kill_9(database: Database) {
    let mut replicas = start_replicas(&database, if database.is_postgres() { 2 } else { 1 });
    let traffic = Traffic::new(&replicas).await;
    let kills = async {
        for victim in (0..replicas.len()).cycle().take(6) {
            traffic.make_progress().await;
            replicas[victim].signal("KILL");
            replicas[victim] = Process::on(&database);
            traffic.replicas.lock().unwrap()[victim] = Client::clone(&replicas[victim]);
        }
    };
    traffic.endure(kills).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn replicas_outlast_a_crash_of_the_database() {
    let database = Database::postgres();
    let mut replicas = start_replicas(&database, 2);
    let traffic = Traffic::new(&replicas).await;
    let mut stream = replicas[0]
        .events(
            &replicas[0]
                .create(r#"{"width":1,"height":1,"paused":true}"#)
                .await,
            "",
        )
        .await;
    let watched = format!(
        "/sessions/{}",
        stream.event().await.unwrap().data["id"].as_str().unwrap()
    );
    let outage = async {
        traffic.make_progress().await;
        assert!(database.stop());
        for replica in &replicas {
            for reply in join_all([
                replica.get(&traffic.glider),
                replica.get("/readyz"),
                replica.get("/sessions"),
            ])
            .await
            {
                reply.assert_problem(503, "store_unavailable", &[]);
            }
            replica.post("/step", "[[1]]").await.ok();
            replica.get("/healthz").await.ok();
        }
        database.start();
    };
    traffic.endure(outage).await;

    replicas[1].post(&format!("{watched}/step"), "").await.ok();
    assert_eq!(stream.event().await.unwrap().id, "2-1");
    replicas[0].signal("TERM");
    let (_, log) = replicas.swap_remove(0).finish().await;
    assert!(
        log.contains("the database is failing") && !log.contains(Database::PASSWORD),
        "{log}"
    );
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn replicas_use_tls_when_the_url_asks() {
    let database = Database::postgres();
    let with_mode = |mode: &str| {
        let mut server = command(&database);
        server.env(
            "LIFE_DATABASE_URL",
            format!("{}?sslmode={mode}", database.url),
        );
        server
    };
    assert!(!with_mode("require").output().unwrap().status.success());

    let certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout data/server.key -out data/server.crt";
    assert!(database.stop() && database.run("openssl".as_ref(), certificate));
    database.configure("ssl = on");
    std::fs::write(
        database.folder.path().join("data/pg_hba.conf"),
        "hostssl all all 127.0.0.1/32 trust\n",
    )
    .unwrap();
    database.start();
    Process::spawn(&mut with_mode("require"))
        .create(GLIDER)
        .await;
    for mode in ["disable", "verify-full"] {
        assert!(
            !with_mode(mode).output().unwrap().status.success(),
            "{mode}"
        );
    }
}
