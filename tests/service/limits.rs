//! Every limit holds, names its flag, and leaves the server well.

use futures_util::future::join_all;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::harness::{ENDLESS, Server, eventually};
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
        json!({"text": format!("[M2]\n*$\n{solid}"), "generations": 0}),
        json!({"text": format!("[M2]\n*$\n{solid}"), "algorithm": "bitwise"}),
        json!({"pattern": "acorn", "rule": "Seeds", "generations": 100_000, "last_only": true, "format": "none"}),
    ] {
        server.post("/step", body).await.assert_problem(
            422,
            "limit_exceeded",
            &["2 MiB", "--max-request-memory"],
        );
    }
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

#[tokio::test]
async fn every_kind_of_work_has_a_deadline() {
    let server = Server::new("--max-compute-time 0.2").await;
    let plane =
        r#"{"pattern":"acorn","rule":"Seeds","generations":1e15,"last_only":true,"format":"none"}"#;
    for (algorithm, body) in [
        ("auto", ENDLESS),
        ("copy", ENDLESS),
        ("in-place", ENDLESS),
        ("auto", plane),
        ("hashlife", plane),
        ("bitwise", plane),
    ] {
        let reply = server
            .post(&format!("/step?algorithm={algorithm}"), body)
            .await;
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
    crate::harness::Client::new(server.address)
        .await_metric("life_memory_admitted_bytes", 0.0)
        .await;
    assert!(rest_of(unread).await.len() < 2 * 4096 * 4096);
}

#[tokio::test]
async fn connections_past_the_cap_wait_for_a_place() {
    let server = Server::new("--max-connections 1 --read-timeout 1000").await;
    let first = server.raw("").await;
    let second = server
        .raw("GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n")
        .await;
    assert!(
        tokio::time::timeout(std::time::Duration::from_millis(300), second.peek(&mut [0]))
            .await
            .is_err()
    );
    drop(first);
    assert!(rest_of(second).await.starts_with("HTTP/1.1 200"));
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
async fn an_idle_connection_outlasts_the_read_timeout_but_a_slow_head_does_not() {
    let server = Server::new("--read-timeout 0.2 --idle-timeout 1000").await;
    let mut connection = server.raw("GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n").await;
    tokio::time::sleep(std::time::Duration::from_millis(700)).await;
    connection
        .write_all(b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n")
        .await
        .unwrap();
    tokio::time::sleep(std::time::Duration::from_millis(300)).await;
    connection.write_all(b"GET /hea").await.unwrap();
    assert_eq!(rest_of(connection).await.matches("HTTP/1.1 200").count(), 2);

    for flags in [
        "--idle-timeout 0.5",
        "--idle-timeout 1000 --max-connections 1",
    ] {
        let server = Server::new(&format!("--read-timeout 0.2 {flags}")).await;
        assert!(
            rest_of(server.raw("GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n").await)
                .await
                .starts_with("HTTP/1.1 200")
        );
    }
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

/// The limit is over at once, so any other outcome comes from work that never checked its job.
#[tokio::test]
async fn each_reader_of_the_server_checks_its_job() {
    let (server, long) = (Server::new("--max-compute-time 0.001").await, 3 << 20);
    let none = |source: String| format!(r#"{{{source},"generations":0,"format":"none"}}"#);
    for body in [
        none(format!(r#""board":[[{}0]]"#, "0,".repeat(long))),
        none(format!(r#""rows":["{}"]"#, "O".repeat(long))),
        none(format!(r#""rows":[{}""]"#, r#""O","#.repeat(long))),
        none(format!(r#""points":[{}[0,0]]"#, "[0,0],".repeat(long))),
        none(format!(r#""unknown":[{}0]"#, "0,".repeat(long))),
        none(r#""random":{},"width":16384,"height":16384"#.into()),
    ] {
        // The same limit holds for the wait for a thread.
        let reply = server.post("/step", body).await;
        assert!(
            reply.text().contains("--max-compute-time") || reply.text().contains("stayed busy"),
            "{}",
            reply.text()
        );
    }
}
