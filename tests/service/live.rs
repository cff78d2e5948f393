//! `board.bin` and `live.txt`. The browser tests watch `live.png`.

use std::time::Duration;

use crate::harness::{Database, Server, clock};

const BLINKER: &str = r#"{"rows":["..........",".OOO......",".........."],"topology":"bounded","rate":1,"name":"\u001b]0;x"}"#;

#[tokio::test]
async fn bits_are_long_polled_with_their_version_in_the_headers() {
    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let path = server.create(BLINKER).await + "/board.bin";
    assert_eq!(server.get(&path).await.body, [0, 0, 0b0111_0000, 0, 0, 0]);
    let time_passes = async {
        server.await_metric("life_streams_open", 1.0).await;
        clock.advance(Duration::from_secs(1));
    };
    let poll = format!("{path}?after=0&after_revision=1&window=2,0,1,3");
    let (next, ()) = tokio::join!(server.get(&poll), time_passes);
    assert_eq!(
        (
            next.header("life-revision"),
            next.header("life-generation"),
            &next.body[..]
        ),
        ("1", "1", &[128; 3][..])
    );
}

#[tokio::test]
async fn a_terminal_gets_frames_and_none_of_a_clients_text() {
    let database = Database::sqlite();
    let clock = clock();
    let server = Server::simulated(&database, &clock, "").await;
    let session = server.create(BLINKER).await;
    let mut stream = server.stream(&format!("{session}/live.txt")).await;
    let mut frame = async || {
        [
            stream.line().await.unwrap(),
            stream.line().await.unwrap(),
            stream.line().await.unwrap(),
        ]
    };
    assert_eq!(
        frame().await,
        [
            "\x1b[2J\x1b[H ▄▄▄      ",
            "          ",
            "generation 0, population 3\x1b[K"
        ]
    );
    clock.advance(Duration::from_secs(1));
    assert_eq!(
        frame().await,
        [
            "\x1b[H  █       ",
            "  ▀       ",
            "generation 1, population 3\x1b[K"
        ]
    );
    server.delete(&session).await;
    assert_eq!(
        (stream.line().await.as_deref(), stream.line().await),
        (Some("The session has been deleted."), None)
    );
}

#[tokio::test]
async fn every_part_of_a_stream_of_pictures_that_ends_has_a_picture() {
    let server = Server::new("").await;
    let session = server.create(r#"{"pattern":"block","paused":true}"#).await;
    let stream = server
        .request("GET", &format!("{session}/live.png"), &[])
        .send()
        .await
        .unwrap();
    server.delete(&session).await;

    let body = String::from_utf8_lossy(&stream.bytes().await.unwrap()).into_owned();
    let parts = body.strip_suffix("--life-server-frame--\r\n").unwrap();
    let parts: Vec<_> = parts.split("--life-server-frame\r\n").skip(1).collect();
    assert!(parts.len() > 1 && parts.iter().all(|part| part.contains("IEND")));
}

#[tokio::test]
async fn a_window_that_no_terminal_could_show_is_refused_at_once() {
    let server = Server::new("").await;
    let session = server.create(r#"{"pattern":"block"}"#).await;
    for size in ["20000,20000", "1,100000000", "100000000,1"] {
        let reply = server
            .get(&format!("{session}/live.txt?window=0,0,{size}"))
            .await;
        reply.assert_problem(422, "limit_exceeded", &["smaller `window`"]);
        assert!(!reply.text().contains("format"));
    }
}
