//! The nginx of `deploy/`, in front of replicas that fail.

use std::fs;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use futures_util::future::join_all;
use tempfile::TempDir;
use tokio::io::AsyncReadExt;
use tokio::net::TcpListener;

use crate::harness::{Client, Daemon, Server, free_port};
use crate::sessions::GLIDER;

async fn nginx(replicas: [SocketAddr; 2]) -> (Client, Daemon, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let port = free_port();
    let site = include_str!("../../deploy/nginx.conf")
        .replace("listen 8080", &format!("listen 127.0.0.1:{port}"));
    let site = site
        .replace("replica-1:8080", &replicas[0].to_string())
        .replace("replica-2:8080", &replicas[1].to_string());
    fs::create_dir(folder.path().join("conf.d")).unwrap();
    fs::write(folder.path().join("conf.d/site.conf"), site).unwrap();
    fs::write(
        folder.path().join("nginx.conf"),
        include_str!("../../deploy/nginx-main.conf"),
    )
    .unwrap();
    let settings = "daemon off; master_process off; pid nginx.pid;";
    let arguments = [
        "-p",
        folder.path().to_str().unwrap(),
        "-c",
        "nginx.conf",
        "-e",
        "stderr",
        "-g",
        settings,
    ];
    let daemon = Daemon::start("/usr/sbin/nginx", &arguments, &folder, port).await;
    (Client::new(([127, 0, 0, 1], port).into()), daemon, folder)
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs nginx"]
async fn a_change_that_was_sent_is_never_repeated() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let received = Arc::new(AtomicUsize::new(0));
    let address = listener.local_addr().unwrap();
    let count = received.clone();
    // A replica that dies with each request that it has read.
    tokio::spawn(async move {
        while let Ok((mut connection, _)) = listener.accept().await {
            count.fetch_add(
                usize::from(connection.read(&mut [0; 4096]).await.unwrap() > 0),
                SeqCst,
            );
        }
    });
    for (method, times) in [
        ("DELETE", 1),
        ("PUT", 1),
        ("POST", 1),
        ("PATCH", 1),
        ("GET", 2),
    ] {
        let (proxy, _nginx, _folder) = nginx([address; 2]).await;
        assert_eq!(proxy.send(method, "/sessions/a", &[], "").await.status, 502);
        assert_eq!(received.swap(0, SeqCst), times, "{method}");
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs nginx"]
async fn a_change_that_could_not_be_sent_goes_to_the_other_replica() {
    let server = Server::new("").await;
    let (proxy, _nginx, _folder) =
        nginx([([127, 0, 0, 1], free_port()).into(), server.address]).await;
    for _ in 0..3 {
        assert_eq!(proxy.delete(&server.create(GLIDER).await).await.status, 204);
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs nginx"]
async fn it_holds_more_streams_than_its_defaults_allow() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let server = Server::new("").await;
    let (proxy, _nginx, _folder) = nginx([server.address; 2]).await;
    let session = proxy
        .create(r#"{"width":1,"height":1,"paused":true}"#)
        .await;
    let mut streams = Vec::new();
    for _ in 0..12 {
        streams.extend(join_all([0; 100].map(|_| proxy.events(&session, ""))).await);
    }
    assert_eq!(proxy.metric("life_streams_open").await, 1200.0);
}
