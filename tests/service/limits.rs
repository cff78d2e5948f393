//! Every limit holds, names its flag, and leaves the server well.

use futures_util::future::join_all;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::harness::{Client, ENDLESS, Server, eventually};
use crate::step::gzip;

/// Too much to run on an async thread, and still quick.
const MEDIUM: &str =
    r#"{"random":{},"width":512,"height":512,"generations":50,"last_only":true,"format":"none"}"#;

async fn rest_of(mut stream: tokio::net::TcpStream) -> String {
    let mut bytes = Vec::new();
    let ended = tokio::time::timeout(
        std::time::Duration::from_secs(30),
        stream.read_to_end(&mut bytes),
    )
    .await;
    assert!(ended.is_ok(), "the server keeps the connection open");
    String::from_utf8_lossy(&bytes).into_owned()
}

#[tokio::test]
async fn a_body_is_limited_however_it_arrives() {
    let server = Server::new("--max-body 1KiB").await;
    let padded = |len: usize| format!("[[1]]{}", " ".repeat(len - 5));
    server.post("/step", padded(1024)).await.ok();
    for body in [
        padded(1025).into_bytes(),
        padded(4 << 20).into_bytes(),
        gzip(padded(20_000).as_bytes()),
    ] {
        server
            .send("POST", "/step", &[], body)
            .await
            .assert_problem(413, "body_too_large", &["1 KiB", "--max-body"]);
    }
    let chunked = format!(
        "POST /step HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n800\r\n{}\r\n",
        padded(2048)
    );
    assert!(
        rest_of(server.raw(chunked).await)
            .await
            .starts_with("HTTP/1.1 413")
    );
}

#[tokio::test]
async fn sizes_are_refused_before_any_work() {
    let server = Server::new("--max-cells 10000 --max-boards 20 --max-answer 100KiB").await;
    let advice = ["`last_only`", "`every`", "`window`", "NDJSON"];
    let ragged = [vec!["O".repeat(200)], vec![String::new(); 200]].concat();
    for (body, words) in [
        (
            json!({"random": {}, "width": 101, "height": 100}),
            &["10000", "--max-cells"][..],
        ),
        (
            json!({"random": {}, "width": 101, "height": 100, "topology": "plane"}),
            &["--max-cells"],
        ),
        (
            json!({"points": [], "width": 1u64 << 40, "height": 1u64 << 40}),
            &["--max-cells"],
        ),
        (json!({"rows": ragged}), &["--max-cells"]),
        (
            json!({"text": "x = 1, y = 1, rule = B3/S23:T18446744073709551615\no!"}),
            &["--max-cells"],
        ),
        (
            json!({"board": [[1]], "generations": 21}),
            &["--max-boards", "with `last_only` or `every`, or", "NDJSON"],
        ),
        (
            json!({"random": {}, "width": 100, "height": 100, "generations": 6}),
            &[["--max-answer"].as_slice(), &advice].concat(),
        ),
        (
            json!({"board": [[1]], "window": "0,0,9007199254740991,9007199254740991"}),
            &["--max-answer"],
        ),
        (
            json!({"points": [[0, 0], [1e9, 1e9]], "generations": 0, "format": "packed"}),
            &["--max-answer", "`window`"],
        ),
    ] {
        server
            .post("/step", body)
            .await
            .assert_problem(422, "limit_exceeded", words);
    }
    assert_eq!(server.metric("life_cell_updates_total").await, 0.0);
}

#[tokio::test]
async fn a_requests_memory_is_limited() {
    let server = Server::new("--max-request-memory 2MiB").await;
    let solid: String = (4..=40)
        .map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3))
        .collect();
    for body in [
        json!({"random": {}, "width": 512, "height": 512, "algorithm": "neighbor-count"}),
        json!({"random": {}, "width": 4096, "height": 4096, "format": "none"}),
        json!({"text": "999999999999o!"}),
        json!({"text": format!("[M2]\n*$\n{solid}"), "algorithm": "bitwise"}),
        json!({"pattern": "acorn", "rule": "Seeds", "generations": 100_000, "last_only": true, "format": "none"}),
    ] {
        server.post("/step", body).await.assert_problem(
            422,
            "limit_exceeded",
            &["2 MiB", "--max-request-memory"],
        );
    }
    // Its RLE is known to be too long before any of it is written.
    server
        .post("/step?generations=0", format!("[M2]\n*$\n{solid}"))
        .await
        .assert_problem(422, "limit_exceeded", &["--max-answer"]);
    server.await_metric("life_memory_admitted_bytes", 0.0).await;
}

#[tokio::test]
async fn memory_is_admitted_as_a_total_with_bodies_included() {
    let server = Server::new("--max-memory 4MiB").await;
    let needing =
        |side: u64| json!({"random": {}, "width": side, "height": side, "format": "none"});
    server.post("/step", needing(4096)).await.assert_problem(
        422,
        "limit_exceeded",
        &["--max-memory"],
    );

    let mut upload = server
        .raw("POST /step HTTP/1.1\r\nHost: a\r\nContent-Length: 9000000\r\n\r\n")
        .await;
    upload.write_all(&vec![b' '; 3 << 20]).await.unwrap();
    eventually("the upload is admitted", async || {
        server.metric("life_memory_admitted_bytes").await >= f64::from(3 << 20)
    })
    .await;
    server
        .post("/step", needing(2048))
        .await
        .assert_problem(503, "busy", &["memory"]);
    server.post("/step", "[[1]]").await.ok();

    drop(upload);
    server.await_metric("life_memory_admitted_bytes", 0.0).await;
    server.post("/step", needing(2048)).await.ok();
}

/// All of this work is endless, so the outcome does not depend on the machine's speed.
#[tokio::test]
async fn every_kind_of_work_has_a_deadline() {
    let server = Server::new("--max-compute-time 0.2").await;
    let session = server
        .create(r#"{"random":{},"width":256,"height":256,"rule":"Seeds","paused":true}"#)
        .await;

    let plane =
        r#"{"pattern":"acorn","rule":"Seeds","generations":1e15,"last_only":true,"format":"none"}"#;
    let soups =
        r#"{"random":{},"count":9,"width":32,"height":32,"rule":"Seeds","generations":1e15}"#;
    let chaos = r#"{"random":{},"width":256,"height":256,"rule":"Seeds","max_generations":1e15}"#;
    for (path, body) in [
        ("/step?algorithm=auto", ENDLESS),
        ("/step?algorithm=copy", ENDLESS),
        ("/step?algorithm=in-place", ENDLESS),
        ("/step?algorithm=auto", plane),
        ("/step?algorithm=hashlife", plane),
        ("/step?algorithm=bitwise", plane),
        ("/batch", soups),
        ("/analyze", chaos),
        ("/census", r#"{"seed":"k","soups":1e9}"#),
        (&format!("{session}/step"), r#"{"generations":1e15}"#),
    ] {
        let reply = server.post(path, body).await;
        reply.assert_problem(422, "time_limit", &["0.2 s", "--max-compute-time"]);
    }
}

#[tokio::test]
async fn long_jobs_let_short_ones_pass_and_stop_when_their_clients_leave() {
    let server = Server::new("--threads 1 --max-queue 2 --max-compute-time 1000").await;
    let mut long_jobs = join_all([0; 2].map(|_| server.begin_step("*/*", ENDLESS))).await;
    server.await_metric("life_jobs_queued", 1.0).await;
    server.post("/step", MEDIUM).await.ok();

    long_jobs.push(server.begin_step("*/*", ENDLESS).await);
    server.await_metric("life_jobs_queued", 2.0).await;
    server
        .post("/step", MEDIUM)
        .await
        .assert_problem(503, "busy", &["--max-queue"]);
    server.post("/step", "[[1]]").await.ok();
    server.get("/healthz").await.ok();

    drop(long_jobs);
    server.await_metric("life_jobs_running", 0.0).await;
    server.await_metric("life_memory_admitted_bytes", 0.0).await;
}

#[tokio::test]
async fn clients_that_stall_are_dropped() {
    let server = Server::new("--read-timeout 0.3 --write-timeout 0.3").await;
    assert_eq!(rest_of(server.raw("").await).await, "");
    assert_eq!(
        rest_of(server.raw("POST /step HTTP/1.1\r\nHost:").await).await,
        ""
    );
    let head = "POST /step HTTP/1.1\r\nHost: a\r\nContent-Length: 100000\r\n\r\n";
    assert!(
        rest_of(server.raw(format!("{head}[[")).await)
            .await
            .contains("--read-timeout")
    );

    let mut trickle = server.raw(head).await;
    let mut first_byte = [0];
    while tokio::time::timeout(
        std::time::Duration::from_millis(50),
        trickle.peek(&mut first_byte),
    )
    .await
    .is_err()
    {
        trickle.write_all(b" ").await.unwrap();
    }
    assert!(rest_of(trickle).await.contains("--read-timeout"));

    let unread = server
        .begin_step("*/*", r#"{"random":{},"width":4096,"height":4096}"#)
        .await;
    unread.peek(&mut first_byte).await.unwrap();
    // A client of its own, since the shared one's idle connection is being dropped too.
    Client::new(server.address)
        .await_metric("life_memory_admitted_bytes", 0.0)
        .await;
    assert!(rest_of(unread).await.len() < 2 * 4096 * 4096);
}

#[tokio::test]
async fn connections_past_the_cap_wait_for_a_place() {
    let server = Server::new("--max-connections 1 --read-timeout 1000").await;
    let first = Client::new(server.address);
    first.get("/healthz").await.ok();

    let create = "POST /sessions?pattern=glider HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n";
    let second = server.raw(create).await;
    // With a place, the second would have had its session long before the last of these.
    for _ in 0..100 {
        assert_eq!(first.get("/sessions").await.ok()["sessions"], json!([]));
    }

    drop(first);
    assert!(rest_of(second).await.starts_with("HTTP/1.1 201"));
}

#[tokio::test]
async fn streams_are_capped() {
    let server = Server::new("--max-streams 1").await;
    let session = server
        .create(r#"{"width":4,"height":4,"paused":true}"#)
        .await;
    let open = server.events(&session, "").await;
    for path in [format!("{session}/events"), format!("{session}?after=0")] {
        server
            .get(&path)
            .await
            .assert_problem(503, "busy", &["--max-streams"]);
    }
    server
        .step_as("application/x-ndjson", "[[1]]")
        .await
        .assert_problem(503, "busy", &["--max-streams"]);
    drop(open);
    server.await_metric("life_streams_open", 0.0).await;
}

#[tokio::test]
async fn a_client_that_half_closes_gets_its_answer() {
    let server = Server::new("").await;
    let large = r#"{"random":{},"width":1500,"height":1500,"generations":2}"#;
    for (accept, body) in [
        ("*/*", "[[1]]"),
        ("*/*", MEDIUM),
        ("*/*", large),
        ("application/x-ndjson", large),
    ] {
        let mut connection = server.begin_step(accept, body).await;
        connection.shutdown().await.unwrap();
        let answer = rest_of(connection).await;
        assert!(answer.starts_with("HTTP/1.1 200 OK\r\n"), "{answer:.100}");
        assert!(
            answer.ends_with("\"bitwise\"}\n") || answer.ends_with("]]}\n\r\n0\r\n\r\n"),
            "{body}"
        );
    }
}

/// When each is dropped is tested with the timer, on a clock that the test controls.
#[tokio::test]
async fn an_idle_connection_is_dropped_in_the_end() {
    let request = "GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n";
    for (flags, next_request) in [
        ("--idle-timeout 0.5", ""),
        ("--idle-timeout 1000 --max-connections 1", ""),
        ("--idle-timeout 1000", "GET /hea"),
    ] {
        let server = Server::new(&format!("--read-timeout 0.2 {flags}")).await;
        let mut connection = server.raw(request).await;
        connection.peek(&mut [0]).await.unwrap();
        connection.write_all(next_request.as_bytes()).await.unwrap();
        assert!(rest_of(connection).await.starts_with("HTTP/1.1 200"));
    }
}
