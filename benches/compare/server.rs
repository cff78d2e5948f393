//! The release binary, and a plain blocking client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use crate::peers::scratch;

pub(crate) struct Server {
    child: Child,
    pub(crate) address: String,
    _folder: tempfile::TempDir,
}

impl Server {
    /// `body` gives the request that makes each session.
    pub(crate) fn with_sessions(count: usize, body: impl Fn(usize) -> String + Sync) -> Self {
        /// Enough clients at once for their commits to be shared.
        const CLIENTS: usize = 16;

        let server = Self::start();
        let create_from = |first| {
            for index in (first..count).step_by(CLIENTS) {
                server.create_session(&body(index));
            }
        };
        std::thread::scope(|scope| {
            for first in 0..CLIENTS {
                scope.spawn(move || create_from(first));
            }
        });
        server
    }

    pub(crate) fn start() -> Self {
        Self::with(&[])
    }

    pub(crate) fn with(flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_life-server"));
        let mut child = command
            .args(["--listen", "127.0.0.1:0"])
            .args(flags)
            .current_dir(&folder)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let greeting = BufReader::new(child.stdout.as_mut().unwrap())
            .lines()
            .map(Result::unwrap)
            .find(|line| line.contains("http://"))
            .unwrap();
        let address = greeting
            .split("http://")
            .nth(1)
            .and_then(|rest| rest.split(' ').next())
            .unwrap()
            .to_owned();
        Self {
            child,
            address,
            _folder: folder,
        }
    }

    /// Sends a request, and returns the connection that its answer will come on.
    pub(crate) fn begin(&self, method: &str, path: &str, body: &str) -> TcpStream {
        self.begin_from("192.0.2.1", method, path, body)
    }

    /// The same, as a proxy would for the client at that address.
    pub(crate) fn begin_from(
        &self,
        client: &str,
        method: &str,
        path: &str,
        body: &str,
    ) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        let head = format!(
            "{method} {path} HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\
             X-Forwarded-For: {client}\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        stream.write_all((head + body).as_bytes()).unwrap();
        stream
    }

    /// The requests a second that wrk gets answered in one second. With a `body` they are POSTs.
    pub(crate) fn request_rate(&self, path: &str, body: Option<&str>) -> f64 {
        let mut wrk = Command::new("wrk");
        wrk.args(["-t1", "-c64", "-d1s"]);
        if let Some(body) = body {
            let script = scratch("post.lua");
            std::fs::write(
                &script,
                format!("wrk.method = 'POST'\nwrk.body = '{body}'\n"),
            )
            .unwrap();
            wrk.arg("-s").arg(script);
        }
        let output = wrk
            .arg(format!("http://{}{path}", self.address))
            .output()
            .unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(
            !report.contains("Non-2xx") && !report.contains("Socket errors"),
            "{report}"
        );
        let rate = report
            .lines()
            .find_map(|line| line.strip_prefix("Requests/sec:"));
        rate.unwrap().trim().parse().unwrap()
    }

    pub(crate) fn get(&self, path: &str) -> String {
        self.ask("GET", path, "")
    }

    pub(crate) fn post(&self, path: &str, body: &str) -> String {
        self.ask("POST", path, body)
    }

    pub(crate) fn metric(&self, name: &str) -> f64 {
        let metrics = self.get("/metrics");
        let value = metrics.lines().find_map(|line| line.strip_prefix(name));
        value.unwrap().trim().parse().unwrap()
    }

    fn ask(&self, method: &str, path: &str, body: &str) -> String {
        let mut answer = String::new();
        self.begin(method, path, body)
            .read_to_string(&mut answer)
            .unwrap();
        assert!(answer.starts_with("HTTP/1.1 20"), "{answer}");
        answer.split_off(answer.find("\r\n\r\n").unwrap() + 4)
    }

    pub(crate) fn create_session(&self, body: &str) -> String {
        let session: serde_json::Value =
            serde_json::from_str(&self.post("/sessions?format=none", body)).unwrap();
        format!("/sessions/{}", session["id"].as_str().unwrap())
    }

    /// The time that all its threads have had so far. Linux only.
    pub(crate) fn cpu_seconds(&self) -> f64 {
        const TICKS_PER_SECOND: f64 = 100.0;
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap();
        let user_and_system = stat.split(' ').skip(13).take(2);
        let ticks: f64 = user_and_system
            .map(|ticks| ticks.parse::<f64>().unwrap())
            .sum();
        ticks / TICKS_PER_SECOND
    }

    /// The most memory that has been resident so far, in MiB. Linux only.
    pub(crate) fn peak_memory(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let kibibytes = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))
            .unwrap();
        kibibytes.trim().parse::<f64>().unwrap() / 1024.0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
