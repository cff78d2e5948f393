use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::JoinHandle;

use super::{Client, Database};

/// The real binary, set to use `database` and any free port.
pub(crate) fn command(database: &Database) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_life-server"));
    command
        .env("LIFE_LISTEN", "127.0.0.1:0")
        .env("LIFE_DATABASE_URL", &database.url);
    command
}

/// A running binary, which is killed when dropped, as by `kill -9`.
pub(crate) struct Process {
    child: Child,
    client: Client,
    log: Option<JoinHandle<String>>,
}

impl Process {
    pub(crate) fn on(database: &Database) -> Self {
        Self::spawn(&mut command(database))
    }

    pub(crate) fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map_while(Result::ok);
        let mut greeting = String::new();
        while !greeting.contains("http://") {
            greeting += &lines.next().expect("the server starts");
        }
        let address = greeting
            .split("http://")
            .nth(1)
            .and_then(|rest| rest.split([' ', '"']).next())
            .expect(&greeting);
        let client = Client::new(address.parse().unwrap());
        let log = std::thread::spawn(move || lines.fold(greeting, |log, line| log + "\n" + &line));
        Self {
            child,
            client,
            log: Some(log),
        }
    }

    pub(crate) fn signal(&self, name: &str) {
        assert!(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill -{name} {}", self.child.id()))
                .status()
                .unwrap()
                .success()
        );
    }

    /// Waits for the exit, and returns all that was logged.
    pub(crate) async fn finish(mut self) -> (ExitStatus, String) {
        super::eventually("the server exits", async || {
            self.child.try_wait().unwrap().is_some()
        })
        .await;
        (
            self.child.wait().unwrap(),
            self.log.take().unwrap().join().unwrap(),
        )
    }
}

impl Deref for Process {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A port below those that the system hands out, one of which another test could be given before it
/// is bound.
pub(crate) fn free_port() -> u16 {
    static TRIED: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    let next =
        || std::process::id() * 211 + TRIED.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    let mut ports = (0..10_000).map(|_| 20_000 + (next() % 10_000) as u16);
    ports
        .find(|&port| std::net::TcpListener::bind(("127.0.0.1", port)).is_ok())
        .unwrap()
}

/// Another program that serves in the foreground, and is killed when dropped.
pub(crate) struct Daemon(Child);

impl Daemon {
    pub(crate) async fn start(
        program: &str,
        arguments: &[&str],
        folder: impl AsRef<Path>,
        port: u16,
    ) -> Self {
        let daemon = Self(
            Command::new(program)
                .args(arguments)
                .current_dir(folder)
                .spawn()
                .expect(program),
        );
        super::eventually(program, async || {
            tokio::net::TcpStream::connect(("127.0.0.1", port))
                .await
                .is_ok()
        })
        .await;
        daemon
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
