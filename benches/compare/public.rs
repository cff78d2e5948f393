//! A public server: what its checks cost, and what one greedy client can do to another.

use std::io::{Read, copy, sink};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::http::SMALL_STEP;
use crate::peers::Peers;
use crate::server::Server;
use crate::table::{Target, in_turns, row, seconds};

const PUBLIC: [&str; 3] = ["--public", "--api-key", "sesame"];
const GREEDY: &str = "192.0.2.66";
const MODEST: &str = "192.0.2.7";

/// Each is at a default limit.
const HEAVIEST_SESSION: &str = r#"{"random":{},"width":4096,"height":4096,"rate":1024}"#;
const HEAVIEST_REQUESTS: [(&str, &str); 4] = [
    (
        "/step?last_only&format=none",
        r#"{"random":{},"width":8192,"height":8192,"generations":1e9}"#,
    ),
    (
        "/step?last_only&format=none",
        r#"{"rows":["OO"],"topology":"plane","rule":"Seeds","generations":1e9}"#,
    ),
    (
        "/step",
        r#"{"random":{},"width":4096,"height":4096,"generations":7}"#,
    ),
    ("/census", r#"{"seed":"k","soups":1000000}"#),
];
const STREAMS: usize = 16;
const SESSIONS: usize = 20;

pub(crate) fn run(peers: &Peers) {
    if peers.wrk {
        cost_of_checks();
    }
    beside_a_greedy_client();
}

fn cost_of_checks() {
    let unlimited = [
        "--client-requests",
        "2^30",
        "--client-compute",
        "1000",
        "--client-connections",
        "1000",
    ];
    let public = Server::with(&[&PUBLIC[..], &unlimited].concat());
    let open = Server::start();
    let rate = |server: &Server| server.request_rate("/step", Some(SMALL_STEP));
    let [with, without, share] = in_turns(15, || rate(&public), || rate(&open));
    row(
        "`POST /step`, 3×4 board, with `--public`",
        format!("{with:.0} and {without:.0} requests/s"),
        "% of the rate without",
        share,
        Target::AtLeast(0.95),
    );
}

/// None if the request was refused.
fn ask(server: &Server, client: &str, method: &str, path: &str, body: &str) -> Option<Value> {
    let mut answer = String::new();
    server
        .begin_from(client, method, path, body)
        .read_to_string(&mut answer)
        .unwrap();
    let (head, body) = answer.split_once("\r\n\r\n")?;
    head.starts_with("HTTP/1.1 20")
        .then(|| serde_json::from_str(body).unwrap())
}

/// The path of one of the session's routes, with its token.
fn path_of(session: &Value, route: &str) -> String {
    let [id, token] = ["id", "token"].map(|name| session[name].as_str().unwrap());
    format!("/sessions/{id}{route}?token={token}")
}

/// Sends the request again and again, and takes no notice of `Retry-After`.
fn pester(server: &Server, method: &str, path: &str, body: &str, is_over: &AtomicBool) {
    while !is_over.load(Relaxed) {
        let mut answer = server.begin_from(GREEDY, method, path, body);
        answer
            .set_read_timeout(Some(Duration::from_secs(1)))
            .unwrap();
        while !is_over.load(Relaxed)
            && !matches!(copy(&mut (&mut answer).take(1 << 20), &mut sink()), Ok(0))
        {}
        std::thread::sleep(Duration::from_millis(200));
    }
}

fn beside_a_greedy_client() {
    const WATCHED: Duration = Duration::from_secs(30);

    let server = &Server::with(&[&PUBLIC[..], &["--trusted-proxy", "127.0.0.1"]].concat());
    let create = |client, body| ask(server, client, "POST", "/sessions?format=none", body);
    let light = create(
        MODEST,
        r#"{"random":{},"width":256,"height":256,"rate":60}"#,
    )
    .unwrap();
    let heavy: Vec<_> = (0..SESSIONS)
        .filter_map(|_| create(GREEDY, HEAVIEST_SESSION))
        .collect();

    let is_over = &AtomicBool::new(false);
    let (mut latencies, mut most_behind) = (Vec::new(), 0);
    std::thread::scope(|scope| {
        for (path, body) in HEAVIEST_REQUESTS.repeat(4) {
            scope.spawn(move || pester(server, "POST", path, body, is_over));
        }
        for session in heavy.iter().cycle().take(STREAMS) {
            let path = path_of(session, "/events") + "&fps=240";
            scope.spawn(move || pester(server, "GET", &path, "", is_over));
        }

        let start = Instant::now();
        while start.elapsed() < WATCHED {
            latencies.push(seconds(|| {
                ask(server, MODEST, "POST", "/step", SMALL_STEP).unwrap()
            }));
            latencies.push(seconds(|| {
                let session = ask(
                    server,
                    MODEST,
                    "GET",
                    &(path_of(&light, "") + "&format=packed"),
                    "",
                );
                most_behind = most_behind.max(session.unwrap()["behind"].as_u64().unwrap());
            }));
            std::thread::sleep(Duration::from_millis(50));
        }
        is_over.store(true, Relaxed);
    });

    latencies.sort_by(f64::total_cmp);
    let [median, tail] = [50, 99].map(|percent| latencies[latencies.len() * percent / 100] * 1e3);
    row(
        "small steps and polls, beside a client that sends the heaviest of all",
        format!("median {median:.1} ms; {} heavy sessions", heavy.len()),
        "99th percentile in ms",
        tail,
        Target::AtMost(50.0),
    );
    let work = "a 256² session at rate 60, beside that client";
    row(
        work,
        String::new(),
        "largest `behind`",
        most_behind as f64,
        Target::AtMost(0.0),
    );
}
