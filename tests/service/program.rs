//! The binary: flags, logs, signals and the OpenAPI document.

use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::harness::{Database, ENDLESS, Process, Server, command, free_port};

fn printed(command: &mut std::process::Command) -> (bool, String) {
    let output = command.output().unwrap();
    (
        output.status.success(),
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(),
    )
}

#[test]
fn every_flag_has_a_variable_and_is_in_the_manual_and_the_compose_files() {
    let database = Database::sqlite();
    let (_, help) = printed(
        command(&database)
            .arg("--help")
            .env("LIFE_API_KEY", "sesame"),
    );
    let flags: Vec<_> = help
        .lines()
        .filter_map(|line| line.strip_prefix("      --")?.split(' ').next())
        .collect();
    assert!(
        flags.len() > 20 && !help.contains("sesame") && !help.contains(&database.url),
        "{help}"
    );
    for flag in flags {
        let variable = format!("LIFE_{}", flag.to_uppercase().replace('-', "_"));
        assert!(help.contains(&variable), "{flag}");
        for compose in [
            include_str!("../../docker-compose.yml"),
            include_str!("../../docker-compose.replicas.yml"),
        ] {
            assert!(
                compose.contains(&format!(" {variable}:")),
                "{variable} does not reach the container"
            );
        }
        let manual = concat!(
            include_str!("../../docs/deploy.md"),
            include_str!("../../docs/public.md")
        );
        assert!(manual.contains(&format!("`--{flag}`")), "{flag}");
    }
    let version = format!("life-server {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(
        printed(command(&database).arg("--version")),
        (true, version)
    );
}

#[test]
fn port_is_read_when_the_address_has_none() {
    let database = Database::sqlite();
    let port = free_port();
    let server = Process::spawn(
        command(&database)
            .env_remove("LIFE_LISTEN")
            .env("PORT", port.to_string()),
    );
    assert_eq!(server.address.to_string(), format!("127.0.0.1:{port}"));
    assert_ne!(
        Process::spawn(command(&database).env("PORT", port.to_string()))
            .address
            .port(),
        port
    );
}

#[test]
fn a_server_that_cannot_start_says_why_and_keeps_secrets() {
    let database = Database::sqlite();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    for (flag, value) in [
        ("--listen", taken.local_addr().unwrap().to_string().as_str()),
        ("--database-url", "mysql://life:sesame@127.0.0.1/life"),
        (
            "--database-url",
            "postgres://life:sesame@127.0.0.1:port/life",
        ),
        (
            "--database-url",
            &database.url.replace("life.db", "missing/life.db"),
        ),
        ("--database-url", "sqlite://"),
        ("--database-url", "sqlite:?mode=rwc"),
        (
            "--database-url",
            "postgres://life:sesame@127.0.0.1/life?sslmod=require",
        ),
        ("--cors-origin", "example.com"),
        ("--max-body", "64MB"),
    ] {
        let (succeeded, message) = printed(command(&database).args([flag, value]));
        assert!(
            !succeeded && message.contains(flag) && !message.contains("sesame"),
            "{message}"
        );
    }
}

#[tokio::test]
async fn json_logs_have_the_back_end_and_request_ids_but_no_key() {
    let database = Database::sqlite();
    let server = Process::spawn(command(&database).env("LIFE_LOG_JSON", "1").args([
        "--log-level",
        "trace",
        "--api-key",
        "sesame",
    ]));
    let id = server
        .send(
            "POST",
            "/step",
            &[("authorization", "Bearer sesame")],
            "[[1]]",
        )
        .await
        .header("x-request-id")
        .to_owned();
    let check_health = |address: String| {
        printed(
            command(&database)
                .env("LIFE_LISTEN", address)
                .arg("healthcheck"),
        )
        .0
    };
    let address = server.address.to_string();
    assert!(printed(command(&database).args(["healthcheck", "--listen", &address])).0);
    assert!(check_health(address.clone()));

    server.signal("INT");
    let (status, log) = server.finish().await;
    let lines: Vec<Value> = log
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(lines[0]["backend"], life_engine::Backend::detect().name());
    assert!(
        lines
            .iter()
            .any(|line| line["span"]["id"] == id.as_str() && line["status"] == 200),
        "{log}"
    );
    assert!(status.success() && !log.contains("sesame") && !check_health(address));
}

#[tokio::test]
async fn sigterm_finishes_short_requests_ends_streams_and_stops_long_work() {
    let database = Database::sqlite();
    let server = Process::spawn(command(&database).args(["--max-compute-time", "1000"]));
    let session = server
        .create(r#"{"width":4,"height":4,"paused":true}"#)
        .await;
    let mut events = server.events(&session, "").await;
    let mut short = server
        .raw("POST /step HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n\r\n[[")
        .await;
    let long = server.begin_step("*/*", ENDLESS).await;
    let poll = server
        .raw(format!(
            "GET {session}?after=0&wait=60 HTTP/1.1\r\nHost: a\r\n\r\n"
        ))
        .await;
    server.await_metric("life_jobs_running", 1.0).await;
    server.await_metric("life_streams_open", 2.0).await;

    server.signal("TERM");
    while events.event().await.is_some() {}
    short.write_all(b"1]]").await.unwrap();
    for (mut connection, status) in [(short, "200"), (poll, "200"), (long, "503")] {
        let mut answer = String::new();
        connection.read_to_string(&mut answer).await.unwrap();
        assert!(
            answer.starts_with(&format!("HTTP/1.1 {status}")),
            "{answer}"
        );
    }
    assert!(server.finish().await.0.success());
}

#[tokio::test]
async fn the_committed_openapi_document_is_the_one_served() {
    let served = Server::new("").await.get("/openapi.yaml").await.text();
    assert!(served.starts_with("openapi: 3.1"));
    assert!(
        served == include_str!("../../openapi.yaml"),
        "run `cargo run -- openapi > openapi.yaml`"
    );
}
