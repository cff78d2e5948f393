//! The HAProxy of `deploy/`, in front of replicas that fail.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use futures_util::future::join_all;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

use crate::harness::{Client, Daemon, Database, Process, Server, free_port};
use crate::sessions::GLIDER;

async fn haproxy(replicas: [SocketAddr; 2]) -> (Client, Daemon, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let port = free_port();
    let config = include_str!("../../deploy/haproxy.cfg")
        .replace("bind :8080", &format!("bind 127.0.0.1:{port}"))
        .replace("life-8080", &format!("life-{port}"))
        .replace("replica-1:8080", &replicas[0].to_string())
        .replace("replica-2:8080", &replicas[1].to_string());
    std::fs::write(folder.path().join("haproxy.cfg"), config).unwrap();
    let daemon = Daemon::start(
        "/usr/sbin/haproxy",
        &["-q", "-f", "haproxy.cfg"],
        &folder,
        port,
    )
    .await;
    (Client::new(([127, 0, 0, 1], port).into()), daemon, folder)
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs HAProxy"]
async fn a_change_that_was_sent_is_never_repeated() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let received = Arc::new(AtomicUsize::new(0));
    let address = listener.local_addr().unwrap();
    let count = received.clone();
    // A replica that passes its health checks, and dies with any other request that it has read.
    tokio::spawn(async move {
        while let Ok((mut connection, _)) = listener.accept().await {
            let mut request = [0; 4096];
            let len = connection.read(&mut request).await.unwrap_or(0);
            if request.starts_with(b"GET /healthz") {
                let _ = connection.write_all(b"HTTP/1.0 200 OK\r\n\r\n").await;
            } else if len > 0 {
                count.fetch_add(1, SeqCst);
            }
        }
    });
    for (method, path, times) in [
        ("DELETE", "/sessions/a", 1),
        ("PUT", "/sessions/a/cells", 1),
        ("POST", "/sessions/a/step", 1),
        ("PATCH", "/sessions/a", 1),
        ("GET", "/sessions/a", 3),
        ("POST", "/step", 3),
    ] {
        let (proxy, _haproxy, _folder) = haproxy([address; 2]).await;
        assert_eq!(proxy.send(method, path, &[], "").await.status, 502);
        assert_eq!(received.swap(0, SeqCst), times, "{method} {path}");
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs HAProxy"]
async fn a_change_that_could_not_be_sent_goes_to_the_other_replica() {
    let server = Server::new("").await;
    let (proxy, _haproxy, _folder) =
        haproxy([([127, 0, 0, 1], free_port()).into(), server.address]).await;
    for _ in 0..3 {
        assert_eq!(proxy.delete(&server.create(GLIDER).await).await.status, 204);
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs HAProxy"]
async fn what_was_sent_to_a_frozen_replica_is_answered_by_the_other() {
    let database = Database::sqlite();
    let (frozen, live) = (Process::on(&database), Process::on(&database));
    let (proxy, _haproxy, _folder) = haproxy([frozen.address, live.address]).await;
    let session = proxy.create(GLIDER).await;
    join_all([0; 10].map(|_| proxy.get(&session))).await;

    frozen.signal("STOP");
    let reads = join_all([0; 10].map(|_| proxy.get(&session)));
    let steps = join_all([0; 10].map(|_| proxy.post("/step", GLIDER)));
    let (reads, steps) = tokio::join!(reads, steps);
    for reply in reads.iter().chain(&steps) {
        reply.ok();
    }
    // These are never repeated, so they must not be sent there at all.
    join_all([0; 10].map(|_| proxy.put("/sessions/none/cells", "")))
        .await
        .iter()
        .for_each(|reply| reply.assert_problem(404, "not_found", &[]));
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs HAProxy"]
async fn it_passes_on_the_longest_query_and_a_large_body() {
    let server = Server::new("").await;
    let (proxy, _haproxy, _folder) = haproxy([server.address; 2]).await;
    let query = format!("/step?_={}", "a".repeat(64_000));
    proxy.post(&query, GLIDER).await.ok();
    let row = "ob".repeat(500_000) + "!";
    proxy.post("/step?format=none", row).await.ok();
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs HAProxy"]
async fn it_holds_over_a_thousand_streams() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let server = Server::new("").await;
    let (proxy, _haproxy, _folder) = haproxy([server.address; 2]).await;
    let session = proxy
        .create(r#"{"width":1,"height":1,"paused":true}"#)
        .await;
    let mut streams = Vec::new();
    for _ in 0..12 {
        streams.extend(join_all([0; 100].map(|_| proxy.events(&session, ""))).await);
    }
    assert_eq!(proxy.metric("life_streams_open").await, 1200.0);
}
