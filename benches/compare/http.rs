//! The service under load. The load generators share the machine with it.

use std::time::Duration;

use tokio::io::{AsyncBufReadExt, BufReader};

use crate::peers::Peers;
use crate::server::Server;
use crate::table::{Target, in_turns, row, seconds};

pub(crate) const SMALL_STEP: &str = r#"{"board":[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]}"#;

pub(crate) fn run(peers: &Peers) {
    if peers.wrk {
        request_rates();
    }
    streams();
    small_requests_beside_long_jobs();
}

fn request_rates() {
    let server = Server::start();
    let session = server.create_session(r#"{"random":{},"width":64,"height":64,"rate":60}"#);
    for (work, path, body, least) in [
        ("`POST /step`, 3×4 board", "/step", Some(SMALL_STEP), 0.75),
        ("polling a running 64² session", &session, None, 0.55),
    ] {
        let [rate, health, share] = in_turns(
            21,
            || server.request_rate(path, body),
            || server.request_rate("/healthz", None),
        );
        row(
            work,
            format!("{rate:.0} and {health:.0} requests/s"),
            "% of `GET /healthz`",
            share,
            Target::AtLeast(least),
        );
    }
}

fn streams() {
    const WATCHED: Duration = Duration::from_secs(20);
    rlimit::increase_nofile_limit(4096).unwrap();
    let server = Server::with_sessions(10_000, |seed| {
        format!(
            r#"{{"id":"soup-{seed}","random":{{"seed":{seed}}},"width":256,"height":256,"rate":60}}"#
        )
    });
    let sessions: Vec<_> = (0..1000)
        .map(|index| format!("/sessions/soup-{}", 10 * index))
        .collect();

    let watch = async |session: &String| {
        let stream = server.begin("GET", &format!("{session}/events?format=packed"), "");
        stream.set_nonblocking(true).unwrap();
        let mut reader =
            BufReader::with_capacity(1 << 15, tokio::net::TcpStream::from_std(stream).unwrap());
        let mut line = String::new();
        let mut lags = Vec::new();
        let read = async {
            while reader.read_line(&mut line).await.unwrap() > 0 {
                let lag = line
                    .split_once(r#""behind":"#)
                    .and_then(|(_, rest)| rest.split_once(','));
                lags.extend(lag.map(|(digits, _)| digits.parse::<u64>().unwrap()));
                line.clear();
            }
        };
        assert!(
            tokio::time::timeout(WATCHED, read).await.is_err(),
            "a stream ended"
        );
        lags
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap();
    let lags = runtime
        .block_on(futures_util::future::join_all(sessions.iter().map(watch)))
        .concat();
    let figures = format!(
        "{:.0} events/s; {:.0} MiB",
        lags.len() as f64 / WATCHED.as_secs_f64(),
        server.peak_memory()
    );
    let worst = lags.into_iter().max().unwrap() as f64;
    row(
        "10,000 sessions of 256² at rate 60, 1,000 of them streamed",
        figures,
        "largest `behind`",
        worst,
        Target::AtMost(0.0),
    );
}

fn small_requests_beside_long_jobs() {
    let server = Server::start();
    let long = r#"{"random":{},"width":4096,"height":4096,"rule":"Seeds","generations":5000,"last_only":true,"format":"none"}"#;
    let medium = r#"{"random":{},"width":512,"height":512,"format":"none"}"#;
    for (work, small) in [
        ("3×4 boards", SMALL_STEP),
        ("512² soups, which need a compute thread,", medium),
    ] {
        let (mut latencies, long_time) = std::thread::scope(|scope| {
            let cores = std::thread::available_parallelism().unwrap().get();
            let jobs: Vec<_> = (0..cores)
                .map(|_| scope.spawn(|| seconds(|| server.post("/step", long))))
                .collect();
            let mut latencies = Vec::new();
            while !jobs.iter().any(|job| job.is_finished()) {
                latencies.push(seconds(|| server.post("/step", small)));
                std::thread::sleep(Duration::from_millis(2));
            }
            (
                latencies,
                jobs.into_iter()
                    .map(|job| job.join().unwrap())
                    .fold(f64::MAX, f64::min),
            )
        });
        latencies.sort_by(f64::total_cmp);
        let tail = latencies[latencies.len() * 99 / 100];
        let figures = format!(
            "99th percentile {:.1} ms; long job {long_time:.1} s",
            tail * 1e3
        );
        row(
            &format!("{work} while long jobs fill every core"),
            figures,
            "% of a long job's time",
            tail / long_time,
            Target::AtMost(0.01),
        );
    }
}
