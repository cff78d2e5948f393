//! On a public server, a client that has used its share is refused, and nobody else is.

use std::time::Duration;

use serde_json::json;
use tokio::io::AsyncReadExt;

use crate::harness::{Client, Database, Server, clock, command, eventually, on_both_databases};

on_both_databases!(a_client_has_so_many_sessions_on_all_replicas_together);

const PUBLIC: &str = "--public --api-key sesame --trusted-proxy 127.0.0.1,10.0.0.0/8";
const SMALL: &str = "/step?pattern=block";

/// As the proxy would pass on the requests from this address.
fn visitor(server: &Server, forwarded_for: &str) -> Client {
    server.sending("x-forwarded-for", forwarded_for)
}

/// A greedy visitor, another one, and the operator.
fn cast(server: &Server) -> [Client; 3] {
    [
        visitor(server, "192.0.2.1"),
        visitor(server, "192.0.2.2"),
        server.bearing("sesame"),
    ]
}

/// Makes a session, and gives a URL of its own for each `suffix`.
async fn own_session(
    visitor: &Client,
    fields: serde_json::Value,
) -> impl Fn(&str) -> String + use<> {
    let created = visitor.post("/sessions?format=none", fields).await;
    let token = created.ok()["token"].as_str().unwrap().to_owned();
    let path = created.header("location").to_owned();
    move |suffix| format!("{path}{suffix}?token={token}")
}

#[test]
fn a_public_server_needs_a_key() {
    let output = command(&Database::sqlite())
        .arg("--public")
        .output()
        .unwrap();
    assert!(!output.status.success());
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("--api-key"),
        "{output:?}"
    );
}

#[tokio::test]
async fn requests_past_a_clients_rate_are_refused() {
    let server = Server::new(&format!("{PUBLIC} --client-requests 1")).await;
    let [greedy, other, operator] = cast(&server);
    eventually("it is refused", async || {
        greedy.get(SMALL).await.status == 429
    })
    .await;

    other.get(SMALL).await.ok();
    for _ in 0..20 {
        operator.get(SMALL).await.ok();
    }
    eventually("it is served again", async || {
        greedy.get(SMALL).await.status == 200
    })
    .await;
}

#[tokio::test]
async fn a_client_is_the_first_address_from_the_right_that_is_no_proxy() {
    let is_refused = async |server: &Server, forwarded_for: &str| {
        visitor(server, forwarded_for)
            .post("/sessions?pattern=block", "")
            .await
            .status
            == 429
    };
    let server = Server::new(&format!("{PUBLIC} --client-sessions 1")).await;
    for (forwarded_for, is_known) in [
        ("192.0.2.1", false),
        ("192.0.2.1", true),
        ("198.51.100.7, 192.0.2.1", true),
        ("nonsense,192.0.2.1:4711 , 10.1.2.3", true),
        ("192.0.2.1, 192.0.2.2", false),
        ("2001:db8::1", false),
        ("[2001:db8::2]:80", true),
        ("2001:db8:0:1::1", false),
    ] {
        assert_eq!(
            is_refused(&server, forwarded_for).await,
            is_known,
            "{forwarded_for}"
        );
    }

    let trusting_nobody = Server::new("--public --api-key sesame --client-sessions 1").await;
    assert!(!is_refused(&trusting_nobody, "192.0.2.1").await);
    assert!(is_refused(&trusting_nobody, "192.0.2.2").await);
}

async fn a_client_has_so_many_sessions_on_all_replicas_together(database: Database) {
    let flags = format!("{PUBLIC} --client-sessions 3");
    let (first, second) = (
        Server::on(&database, &flags).await,
        Server::on(&database, &flags).await,
    );
    let [greedy, other, operator] = cast(&first);
    let kept = own_session(&greedy, json!({"pattern": "block"})).await;

    let create = async |server: &Server| {
        visitor(server, "192.0.2.1")
            .post("/sessions?pattern=block", "")
            .await
    };
    let replies =
        futures_util::future::join_all([&first, &second].repeat(4).into_iter().map(create)).await;
    let (refused, created): (Vec<_>, Vec<_>) =
        replies.into_iter().partition(|reply| reply.status != 201);
    assert_eq!(created.len(), 2);
    for reply in refused {
        reply.assert_problem(429, "rate_limited", &["--client-sessions"]);
    }

    other.create("o!").await;
    operator.create("o!").await;
    assert_eq!(greedy.delete(&kept("")).await.status, 204);
    greedy.create("o!").await;
}

#[tokio::test]
async fn a_client_has_so_many_streams() {
    let server = Server::new(&format!("{PUBLIC} --client-streams 2")).await;
    let [greedy, other, _] = cast(&server);
    let url = own_session(&greedy, json!({"pattern": "block", "paused": true})).await;

    let open = (
        greedy.stream(&url("/events")).await,
        greedy.stream(&url("/live.png")).await,
    );
    for refused in [
        greedy.get(&url("/live.txt")).await,
        greedy.get(&(url("") + "&after=0")).await,
        greedy.step_as("application/x-ndjson", "o!").await,
    ] {
        refused.assert_problem(429, "rate_limited", &["--client-streams"]);
    }
    other.stream(&url("/events")).await.event().await.unwrap();

    drop(open);
    eventually("they are given back", async || {
        greedy.step_as("application/x-ndjson", "o!").await.status == 200
    })
    .await;
}

#[tokio::test]
async fn a_client_has_so_much_memory() {
    let server = Server::new(&format!("{PUBLIC} --client-memory 1MiB")).await;
    let [visitor, _, operator] = cast(&server);
    let large = "/step?pattern=block&width=4096&height=4096&format=none";
    visitor
        .get(large)
        .await
        .assert_problem(422, "limit_exceeded", &["--client-memory"]);
    visitor.get(SMALL).await.ok();
    operator.get(large).await.ok();
}

#[tokio::test]
async fn a_client_has_so_many_connections() {
    let server = Server::new("--public --api-key sesame --client-connections 2").await;
    let ask = async || {
        let mut connection = server
            .raw(format!("GET {SMALL} HTTP/1.1\r\nHost: a\r\n\r\n"))
            .await;
        let mut status_line = [0; 12];
        connection.read_exact(&mut status_line).await.unwrap();
        (status_line, connection)
    };
    let open = [ask().await, ask().await];
    assert!(open.iter().all(|(line, _)| line == b"HTTP/1.1 200"));
    assert_eq!(&ask().await.0, b"HTTP/1.1 429");
    server.bearing("sesame").get(SMALL).await.ok();
}

#[tokio::test]
async fn work_past_a_clients_share_is_stopped() {
    let server = Server::new(&format!("{PUBLIC} --client-compute 0.05")).await;
    let [greedy, other, _] = cast(&server);
    let stopped = greedy.post("/step", crate::harness::ENDLESS).await;
    stopped.assert_problem(429, "rate_limited", &["--client-compute"]);
    assert!(stopped.header("retry-after").parse::<u64>().unwrap() >= 6);
    other.get(SMALL).await.ok();
}

#[tokio::test]
async fn a_greedy_clients_sessions_fall_behind_and_can_be_deleted() {
    let database = Database::sqlite();
    let clock = clock();
    let flags = format!("{PUBLIC} --client-compute 2 --max-cell-rate 2^50");
    let server = Server::simulated(&database, &clock, &flags).await;
    let [greedy, other, operator] = cast(&server);
    let chaos = |side: u64, rate: f64| json!({"random": {}, "width": side, "height": side, "rule": "Seeds", "rate": rate});
    let heavy = own_session(&greedy, chaos(512, 1e6)).await;
    let light = own_session(&other, chaos(64, 10.0)).await;

    let stored = "SELECT MAX(checkpoint_generation) FROM sessions";
    clock.advance(Duration::from_secs(100));
    eventually("the evolver leaves it to rest", async || {
        server.app.evolve().await == 0
    })
    .await;
    assert!(database.number(stored).await < 100_000_000);

    assert_eq!(other.get(&light("")).await.ok()["behind"], 0);
    let listed = operator.get("/sessions").await.ok();
    let path = format!(
        "/sessions/{}?format=none",
        listed["sessions"][0]["id"].as_str().unwrap()
    );
    assert_ne!(operator.get(&path).await.ok()["behind"], 0);
    assert_eq!(greedy.delete(&heavy("")).await.status, 204);
}
