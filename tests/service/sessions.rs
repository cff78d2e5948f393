//! The session routes, on both databases and a clock that moves only when told.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::harness::naive::{Dice, Future, matrix};
use crate::harness::{Database, Server, clock, eventually, on_both_databases};

on_both_databases!(
    a_session_is_created_evolves_and_is_deleted,
    sources_decide_the_world,
    settings_and_steps_move_the_clock,
    cells_are_edited,
    a_refused_change_changes_nothing,
    concurrent_edits_all_apply,
    frequent_edits_do_not_slow_the_clock,
    reads_are_conditional,
    changes_are_conditional,
    sessions_are_listed_in_pages,
    a_session_lives_as_long_as_it_is_used,
    limits_hold_under_concurrent_creation,
    a_settled_world_has_an_exact_period_and_costs_nothing,
    after_downtime_reads_are_behind_until_the_evolver_catches_up,
    the_cache_is_bounded,
);

pub(crate) const GLIDER: &str = r#"{"pattern":"glider","width":8,"height":6}"#;

pub(crate) fn pick(session: &Value, fields: &str) -> Value {
    fields
        .split(' ')
        .map(|field| session[field].clone())
        .collect()
}

async fn a_session_is_created_evolves_and_is_deleted(database: Database) {
    let clock = clock();
    let board = Dice(5).matrix(9, 7);
    let server = Server::simulated(&database, &clock, "").await;
    let reply = server
        .post(
            "/sessions",
            json!({"board": board, "name": "'); DROP TABLE sessions; -- é\n"}),
        )
        .await;
    let created = reply.ok();
    let path = reply.header("location");
    assert_eq!(
        (reply.status, path),
        (
            201,
            format!("/sessions/{}", created["id"].as_str().unwrap()).as_str()
        )
    );
    let expected = json!({
        "id": created["id"], "name": "'); DROP TABLE sessions; -- é\n", "rule": "B3/S23", "topology": "torus",
        "width": 9, "height": 7, "revision": 1, "rate": 10, "paused": false, "period": null, "behind": 0,
        "settled_at": null, "oldest_generation": 0, "reseed": false, "reseeds": 0,
        "ttl_seconds": 604_800, "created_at": "2026-12-25T12:00:00Z", "expires_at": "2027-01-01T12:01:00Z",
        "generation": 0, "population": board.concat().iter().sum::<u8>(),
        "bounds": {"x": 0, "y": 0, "width": 9, "height": 7}, "board": board,
    });
    assert_eq!([&created, &server.get(path).await.ok()], [&expected; 2]);

    clock.advance(Duration::from_millis(1250));
    let later = server.get(path).await.ok();
    assert_eq!(
        (&later["generation"], matrix(&later)),
        (&json!(12), Future::of(board, "B3/S23", true).at(12))
    );

    assert_eq!(server.delete(path).await.status, 204);
    for reply in [
        server.get(path).await,
        server.delete(path).await,
        server.patch(path, "{}").await,
    ] {
        reply.assert_problem(404, "not_found", &[]);
    }
}

async fn sources_decide_the_world(database: Database) {
    let server = Server::simulated(&database, &clock(), "").await;
    for (body, expected) in [
        (
            r#"{"width":3,"height":2,"topology":"bounded"}"#,
            json!([3, 2, "bounded", 0]),
        ),
        (
            r#"{"pattern":"gosper-glider-gun"}"#,
            json!([128, 64, "torus", 36]),
        ),
        (
            "x = 3, y = 1, rule = B3/S23:P8,7\n3o!",
            json!([8, 7, "bounded", 3]),
        ),
        ("0,1\n1,1\n0,0\n", json!([2, 3, "torus", 3])),
        (
            r#"{"pattern":"glider","topology":"plane"}"#,
            json!([0, 0, "plane", 5]),
        ),
    ] {
        assert_eq!(
            pick(
                &server.post("/sessions", body).await.ok(),
                "width height topology population"
            ),
            expected
        );
    }
    for (body, code) in [
        ("[]", "invalid_board"),
        ("{}", "invalid_request"),
        (r#"{"points":[[0,0]]}"#, "invalid_request"),
        (r#"{"pattern":"glider","rate":0}"#, "invalid_request"),
        (r#"{"pattern":"glider","name":"\u0000"}"#, "invalid_request"),
    ] {
        server
            .post("/sessions", body)
            .await
            .assert_problem(422, code, &[]);
    }

    let session = server.create(GLIDER).await;
    let rle = "#CXRLE Pos=-4,-3\nx = 8, y = 6, rule = B3/S23:T8,6\n2$4bo$5bo$3b3o!\n";
    assert_eq!(
        server.get(&format!("{session}/board.rle")).await.text(),
        rle
    );
    assert_eq!(
        server
            .get(&format!("{session}/board.txt?window=3,2,3,3"))
            .await
            .text(),
        ".O.\n..O\nOOO\n"
    );
}

async fn settings_and_steps_move_the_clock(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let session = server.create(GLIDER).await;
    let step = format!("{session}/step");
    for (method, path, body, expected) in [
        (
            "PATCH",
            &session,
            r#"{"paused":true}"#,
            json!([2, 10, true, 10, null]),
        ),
        ("POST", &step, "", json!([3, 11, true, 10, null])),
        (
            "PATCH",
            &session,
            r#"{"paused":false,"rate":2.5,"name":"a"}"#,
            json!([4, 11, false, 2.5, "a"]),
        ),
        (
            "POST",
            &step,
            r#"{"generations":100,"if_revision":4}"#,
            json!([5, 113, false, 2.5, "a"]),
        ),
        (
            "PATCH",
            &session,
            r#"{"rate":2.5,"name":null}"#,
            json!([6, 116, false, 2.5, "a"]),
        ),
        (
            "PATCH",
            &session,
            r#"{"name":""}"#,
            json!([7, 118, false, 2.5, null]),
        ),
    ] {
        clock.advance(Duration::from_secs(1));
        assert_eq!(
            pick(
                &server.send(method, path, &[], body).await.ok(),
                "revision generation paused rate name"
            ),
            expected
        );
    }
}

async fn cells_are_edited(database: Database) {
    let server = Server::simulated(&database, &clock(), "").await;
    let cells = server.create(r#"{"rows":["O....",".....","....O"]}"#).await + "/cells?format=rows";
    for (body, rows) in [
        (
            r#"{"alive":[[1,0],[4,2]],"dead":[[0,0],[2,2]]}"#,
            [".O...", ".....", "....O"],
        ),
        ("3o!", [".O...", ".OOO.", "....O"]),
        (
            r#"{"packed":"gA==","width":2,"height":1,"x":0,"y":2}"#,
            [".O...", ".OOO.", "O...O"],
        ),
        (
            "#CXRLE Pos=2,-1\nx = 1, y = 1, rule = B3/S23:T5,3\no!",
            [".O..O", ".OOO.", "O...O"],
        ),
    ] {
        assert_eq!(server.post(&cells, body).await.ok()["rows"], json!(rows));
    }
}

async fn a_refused_change_changes_nothing(database: Database) {
    let server = Server::simulated(
        &database,
        &clock(),
        "--max-answer 8KiB --max-compute-time 0.3",
    )
    .await;
    let session = server
        .create(r#"{"random":{},"width":128,"height":128,"rule":"Seeds","format":"none"}"#)
        .await;
    let before = server.get(&format!("{session}?format=packed")).await.ok();
    for (method, route, body, status, code) in [
        (
            "PATCH",
            "",
            r#"{"paused":true,"rate":1e7}"#,
            422,
            "limit_exceeded",
        ),
        (
            "PATCH",
            "",
            r#"{"paused":true,"rule":"B9/S"}"#,
            422,
            "invalid_rule",
        ),
        (
            "PATCH",
            "",
            r#"{"paused":true,"if_revision":2}"#,
            409,
            "conflict",
        ),
        ("PATCH", "", r#"{"width":5}"#, 422, "invalid_request"),
        ("PATCH", "", "paused=true", 400, "malformed_request"),
        (
            "POST",
            "/step",
            r#"{"generations":1e15}"#,
            422,
            "time_limit",
        ),
        (
            "POST",
            "/step",
            r#"{"format":"matrix"}"#,
            422,
            "limit_exceeded",
        ),
        (
            "POST",
            "/cells",
            r#"{"alive":[[0,0],[128,0]]}"#,
            422,
            "invalid_board",
        ),
        (
            "POST",
            "/cells",
            r#"{"dead":[[-1,0]]}"#,
            422,
            "invalid_board",
        ),
        (
            "POST",
            "/cells",
            r#"{"alive":[[1,1]],"dead":[[1,1]]}"#,
            422,
            "invalid_request",
        ),
        (
            "POST",
            "/cells",
            r#"{"alive":[],"pattern":"glider"}"#,
            422,
            "invalid_request",
        ),
        (
            "POST",
            "/cells",
            r#"{"pattern":"glider","x":126}"#,
            422,
            "invalid_board",
        ),
        ("DELETE", "?if_revision=2", "", 409, "conflict"),
    ] {
        server
            .send(method, &format!("{session}{route}"), &[], body)
            .await
            .assert_problem(status, code, &[]);
        assert_eq!(
            server.get(&format!("{session}?format=packed")).await.ok(),
            before,
            "{body}"
        );
    }
    server
        .post("/sessions", r#"{"width":128,"height":128}"#)
        .await
        .assert_problem(422, "limit_exceeded", &["--max-answer"]);
    assert_eq!(server.metric("life_sessions").await, 1.0);
}

async fn concurrent_edits_all_apply(database: Database) {
    let replicas = [
        Server::on(&database, "").await,
        Server::on(&database, "").await,
    ];
    let session = replicas[0]
        .create(r#"{"width":20,"height":10,"paused":true}"#)
        .await;
    let cells = format!("{session}/cells");
    let edits =
        (0..200).map(|n| replicas[n % 2].post(&cells, json!({"alive": [[n % 20, n / 20]]})));
    let mut revisions: Vec<_> = join_all(edits)
        .await
        .iter()
        .map(|reply| reply.ok()["revision"].as_u64().unwrap())
        .collect();
    revisions.sort_unstable();
    assert!(revisions.into_iter().eq(2..=201));
    assert_eq!(
        pick(&replicas[1].get(&session).await.ok(), "revision population"),
        json!([201, 200])
    );
}

async fn frequent_edits_do_not_slow_the_clock(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let session = server.create(r#"{"width":4,"height":4,"rate":1}"#).await;
    for _ in 0..20 {
        clock.advance(Duration::from_millis(400));
        server
            .post(&format!("{session}/cells"), r#"{"alive":[[0,0]]}"#)
            .await
            .ok();
    }
    assert_eq!(server.get(&session).await.ok()["generation"], 8);
}

async fn reads_are_conditional(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let session = server.create(GLIDER).await;
    let first = server.get(&session).await;
    assert_eq!(
        (first.header("etag"), first.header("cache-control")),
        ("W/\"1-0\"", "no-cache")
    );
    let held = [("if-none-match", "\"other\", W/\"1-0\"")];
    for path in [session.clone(), format!("{session}/board.png")] {
        let unchanged = server.send("GET", &path, &held, "").await;
        assert_eq!(
            (
                unchanged.status,
                unchanged.header("etag"),
                unchanged.body.len()
            ),
            (304, "W/\"1-0\"", 0)
        );
        assert_eq!(unchanged.header("vary"), first.header("vary"));
    }
    clock.advance(Duration::from_millis(100));
    assert_eq!(
        server.send("GET", &session, &held, "").await.ok()["generation"],
        1
    );
}

async fn changes_are_conditional(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let session = server.create(GLIDER).await;
    let mut etag = server.patch(&session, "{}").await.header("etag").to_owned();
    for (method, route, body) in [
        ("PATCH", "", "{}"),
        ("POST", "/step", ""),
        ("POST", "/cells", "o!"),
        ("DELETE", "", ""),
    ] {
        let path = format!("{session}{route}");
        clock.advance(Duration::from_secs(1));
        for stale in ["W/\"1-0\"", "\"other\", \"1-0\"", ""] {
            server
                .send(method, &path, &[("if-match", stale)], body)
                .await
                .assert_problem(412, "precondition_failed", &[]);
        }
        let reply = server
            .send(
                method,
                &path,
                &[("if-match", &format!("\"other\", {etag}"))],
                body,
            )
            .await;
        assert!(reply.status < 300, "{}", reply.text());
        if method != "DELETE" {
            etag = server
                .send(method, &path, &[("if-match", "*")], body)
                .await
                .header("etag")
                .to_owned();
        }
    }
    server
        .send("DELETE", &session, &[("if-match", &etag)], "")
        .await
        .assert_problem(404, "not_found", &[]);
}

async fn sessions_are_listed_in_pages(database: Database) {
    let server = Server::simulated(&database, &clock(), "").await;
    for name in 0..6 {
        server
            .create(json!({"width": 1, "height": 1, "name": name.to_string()}))
            .await;
    }
    let oldest_first = [["0", "1", "2"], ["3", "4", "5"]];
    let newest_first = [["5", "4", "3"], ["2", "1", "0"]];
    for (order, expected) in [("", oldest_first), ("&order=newest", newest_first)] {
        let mut pages = Vec::new();
        let mut cursor = Some(String::new());
        while let Some(after) = cursor {
            let page = server
                .get(&format!("/sessions?limit=3&cursor={after}{order}"))
                .await
                .ok();
            pages.push(
                page["sessions"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|one| one["name"].clone())
                    .collect::<Value>(),
            );
            cursor = page["next"].as_str().map(str::to_owned);
        }
        assert_eq!(json!(pages), json!(expected));
    }
    server
        .get("/sessions?cursor=x")
        .await
        .assert_problem(422, "invalid_request", &["`cursor`"]);
}

async fn a_session_lives_as_long_as_it_is_used(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let with_ttl = |ttl: u64| {
        server.create(json!({"width": 1, "height": 1, "paused": true, "ttl_seconds": ttl}))
    };
    let used = with_ttl(100).await;
    let idle = with_ttl(100).await;
    let kept = with_ttl(0).await;
    for _ in 0..5 {
        clock.advance(Duration::from_secs(99));
        server.get(&used).await.ok();
    }
    server
        .get(&idle)
        .await
        .assert_problem(404, "not_found", &[]);
    clock.advance(Duration::from_secs(126));
    assert_eq!(
        server.get("/sessions").await.ok()["sessions"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert_eq!(
        (
            server.app.evolve().await,
            database.number("SELECT COUNT(*) FROM sessions").await
        ),
        (2, 1)
    );
    assert_eq!(server.get(&kept).await.ok()["expires_at"], Value::Null);
}

async fn limits_hold_under_concurrent_creation(database: Database) {
    let flags = "--max-sessions 12 --max-total-cells 1010 --max-session-cells 100 --max-rate 50 --max-cell-rate 2000";
    let replicas = [
        Server::on(&database, flags).await,
        Server::on(&database, flags).await,
    ];
    for (body, flag) in [
        (json!({"width": 101, "height": 1}), "--max-session-cells"),
        (json!({"pattern": "pulsar"}), "--max-session-cells"),
        (json!({"width": 1, "height": 1, "rate": 51}), "--max-rate"),
        (
            json!({"width": 10, "height": 10, "rate": 21}),
            "--max-cell-rate",
        ),
    ] {
        replicas[0]
            .post("/sessions", body)
            .await
            .assert_problem(422, "limit_exceeded", &[flag]);
    }
    for (side, admitted, flag) in [(10, 10, "--max-total-cells"), (1, 2, "--max-sessions")] {
        let replies =
            join_all((0..40).map(|n| {
                replicas[n % 2].post("/sessions", json!({"width": side, "height": side}))
            }))
            .await;
        let (created, refused): (Vec<_>, Vec<_>) =
            replies.iter().partition(|reply| reply.status == 201);
        refused
            .iter()
            .for_each(|reply| reply.assert_problem(422, "limit_exceeded", &[flag]));
        assert_eq!(created.len(), admitted);
    }
}

async fn a_settled_world_has_an_exact_period_and_costs_nothing(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let session = server
        .create(r#"{"pattern":"glider","width":8,"height":6,"rate":1e6,"ttl_seconds":0}"#)
        .await;
    let start = matrix(&server.get(&session).await.ok());
    clock.advance(Duration::from_secs(2));
    assert_eq!(server.app.evolve().await, 1);

    let restarted = Server::simulated(&database, &clock, "").await;
    clock.advance(Duration::from_secs(365 * 86_400));
    assert_eq!(restarted.app.evolve().await, 0);
    let later = restarted.get(&session).await.ok();
    let generation = 31_536_002_000_000;
    assert_eq!(
        pick(&later, "period behind generation"),
        json!([96, 0, generation])
    );
    assert_eq!(
        matrix(&later),
        Future::of(start, "B3/S23", true).at(generation)
    );
    assert!(restarted.metric("life_cell_updates_total").await < 48.0 * 96.0);

    assert_eq!(
        restarted.patch(&session, r#"{"rate":1}"#).await.ok()["period"],
        96
    );
    assert_eq!(
        restarted.patch(&session, r#"{"rule":"B/S"}"#).await.ok()["period"],
        Value::Null
    );
    clock.advance(Duration::from_secs(9));
    assert_eq!(restarted.get(&session).await.ok()["period"], 1);
    eventually("the read stores it", async || {
        restarted.get("/sessions").await.ok()["sessions"][0]["period"] == 1
    })
    .await;
    assert_eq!(
        restarted
            .post(&format!("{session}/cells"), "3o!")
            .await
            .ok()["period"],
        Value::Null
    );
}

async fn after_downtime_reads_are_behind_until_the_evolver_catches_up(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let chaos = json!({"random": {}, "width": 1024, "height": 1024, "rule": "Seeds", "format": "packed", "window": "0,0,64,64"});
    let session = server.create(&chaos).await + "?format=packed&window=0,0,64,64";
    clock.advance(Duration::from_secs(600));

    let late = server.get(&session).await.ok();
    let generation = late["generation"].as_u64().unwrap();
    let behind = late["behind"].as_u64().unwrap();
    assert!(
        generation + behind == 6000
            && behind > 3000
            && server.metric("life_evolver_lag_seconds").await > 0.0
    );
    while server.app.evolve().await > 0 {}
    let caught_up = server.get(&session).await.ok();
    let expected = server
        .post("/step?generations=6000&last_only&topology=torus", chaos)
        .await
        .ok();
    assert_eq!(
        pick(&caught_up, "behind generation packed"),
        json!([0, 6000, expected["boards"][0]["packed"]])
    );
    assert_eq!(
        database
            .number("SELECT checkpoint_generation FROM sessions")
            .await,
        6000
    );
}

async fn the_cache_is_bounded(database: Database) {
    let clock = clock();
    let server = Server::simulated(&database, &clock, "--max-cache 40KiB").await;
    let boards: Vec<_> = (0..12).map(|seed| Dice(seed).matrix(64, 64)).collect();
    let sessions = join_all(
        boards
            .iter()
            .map(|board| server.create(json!({"board": board}))),
    )
    .await;
    clock.advance(Duration::from_millis(300));
    for (session, board) in sessions.iter().zip(boards) {
        assert_eq!(
            matrix(&server.get(session).await.ok()),
            Future::of(board, "B3/S23", true).at(3)
        );
        assert!((1.0..=40_960.0).contains(&server.metric("life_session_cache_bytes").await));
    }
}

#[tokio::test]
async fn a_stamp_wraps_round_a_torus_if_asked() {
    let server = Server::new("").await;
    let world = |topology| json!({"width": 4, "height": 4, "topology": topology, "paused": true});
    let cells = server.create(world("torus")).await + "/cells?format=rows";
    let corner = json!({"pattern": "glider", "x": 3, "y": -1});

    server
        .post(&cells, &corner)
        .await
        .assert_problem(422, "invalid_board", &["outside"]);
    let wrapping = format!("{cells}&wrap");
    assert_eq!(
        server.post(&wrapping, &corner).await.ok()["rows"],
        json!([".O..", "OO.O", "....", "O..."])
    );
    let lists = json!({"alive": [[-2, 402]], "dead": [[4, -1]]});
    assert_eq!(
        server.post(&wrapping, lists).await.ok()["rows"],
        json!([".O..", "OO.O", "..O.", "...."])
    );

    let walled = server.create(world("bounded")).await + "/cells?wrap";
    server
        .post(&walled, &corner)
        .await
        .assert_problem(422, "invalid_request", &["torus"]);
}
