//! The commands that run with no server.

use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::harness::{Server, eventually};

const R_PENTOMINO: &str =
    "#N R-pentomino\n#O John Conway\n#C Five cells.\nx = 3, y = 3\nb2o$2o$bo!\n";

/// A folder to run commands in, which has `r.rle`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("r.rle", R_PENTOMINO);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn files(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    fn start(&self, line: &str) -> Child {
        Command::new(env!("CARGO_BIN_EXE_life-server"))
            .args(line.split(' '))
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    fn run(&self, line: &str) -> Output {
        self.start(line).wait_with_output().unwrap()
    }

    /// What a command prints that must succeed with nothing to say.
    #[track_caller]
    fn print(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{line}: {output:?}"
        );
        text(&output.stdout)
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn interrupt(child: &Child) {
    let signal = format!("kill -INT {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &signal])
            .status()
            .unwrap()
            .success()
    );
}

#[tokio::test]
async fn a_result_is_the_routes_byte_for_byte() {
    let server = Server::new("").await;
    let desk = Desk::new();
    for (ending, accept, query) in [
        ("txt", "text/plain", "&format=rows"),
        ("svg", "image/svg+xml", ""),
        ("rle", "text/plain", ""),
        ("mc", "text/plain", "&format=macrocell"),
        ("cells", "text/plain", "&format=rows"),
        ("csv", "text/csv", ""),
        ("png", "image/png", ""),
        ("GIF", "image/gif", ""),
        ("npy", "application/x-npy", ""),
        ("json", "application/json", ""),
        ("ndjson", "application/x-ndjson", ""),
    ] {
        desk.print(&format!(
            "step r.rle --generations 9 --x -4 --rule B36/S23 -o out.{ending}"
        ));
        let path = format!("/step?generations=9&x=-4&rule=B36/S23{query}");
        let reply = server
            .send("POST", &path, &[("accept", accept)], R_PENTOMINO)
            .await;
        assert_eq!(desk.read(&format!("out.{ending}")), reply.body, "{ending}");
    }

    let fate = server
        .post("/analyze?max_generations=2000", R_PENTOMINO)
        .await
        .text();
    assert_eq!(
        desk.print("analyze r.rle --max-generations 2000 --json"),
        fate.replacen('{', r#"{"file":"r.rle","#, 1)
    );
    assert_eq!(
        desk.print("census --seed k --soups 200 --symmetry D2_+1 --max_generations 900 --json"),
        server
            .post(
                "/census?seed=k&soups=200&symmetry=D2_+1&max_generations=900",
                ""
            )
            .await
            .text()
    );
    assert!(
        !desk
            .files("")
            .iter()
            .any(|name| name.starts_with(['.', 'l']))
    );
}

#[tokio::test]
async fn every_field_of_a_route_is_a_flag_that_the_shell_completes() {
    let document: Value = yaml_serde::from_str(include_str!("../../openapi.yaml")).unwrap();
    let desk = Desk::new();
    let completions = desk.print("completions bash");
    for (command, schema) in [
        ("step", "StepRequest"),
        ("analyze", "AnalyzeRequest"),
        ("census", "CensusRequest"),
    ] {
        let help = desk.print(&format!("{command} --help"));
        assert!(help.contains(&format!("Examples:\n  life-server {command} ")));
        for field in document["components"]["schemas"][schema]["properties"]
            .as_object()
            .unwrap()
            .keys()
            // A command has no sessions.
            .filter(|field| !field.starts_with("from"))
        {
            let flag = format!("--{}", field.replace('_', "-"));
            assert!(
                help.contains(&flag) && completions.contains(&flag),
                "{command} {flag}"
            );
        }
    }
    assert!(completions.contains("D4_+2"));
}

#[test]
fn standard_input_is_read_and_comments_are_kept_when_asked() {
    let desk = Desk::new();
    let mut child = desk.start("step - --generations 0 --keep-comments");
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"!Name: Row\r\n!Author: Me\r\n!Three.\r\nOOO\r\n")
        .unwrap();
    assert_eq!(
        text(&child.wait_with_output().unwrap().stdout),
        "#CXRLE Pos=0,0\n#N Row\n#O Me\n#C Three.\nx = 3, y = 1, rule = B3/S23\n3o!\n"
    );

    assert!(!desk.print("step r.rle").contains("Conway"));
    for line in ["step r.rle --to mc", "step --patterns . --pattern R"] {
        let kept = desk.print(&format!("{line} --keep-comments"));
        assert!(
            kept.contains("\n#N R-pentomino\n#O John Conway\n#C Five cells.\n"),
            "{kept}"
        );
        desk.write("kept.txt", kept);
        assert_eq!(
            desk.print("step kept.txt --generations 0"),
            desk.print("step r.rle")
        );
    }
}

#[test]
fn a_bad_file_is_named_and_does_not_stop_the_others() {
    let desk = Desk::new();
    desk.write("in/a.rle", "A title\nx = 3, y = 1\n3o!");
    desk.write("in/b.rle", "not a pattern");
    desk.write("in/deep/c.cells", ".O.\n..O\nOOO\n");
    desk.write("in/notes.md", "skipped");
    desk.write("out/b.rle", "precious");

    let analyzed = desk.run("analyze in missing.rle");
    let table = text(&analyzed.stdout);
    let rows: Vec<Vec<_>> = table
        .lines()
        .skip(1)
        .map(|row| row.split_whitespace().collect())
        .collect();
    assert_eq!(
        rows,
        [
            &["in/a.rle", "oscillator", "0", "2", "3", "1", "blinker"][..],
            &[
                "in/deep/c.cells",
                "spaceship",
                "0",
                "4",
                "1,1",
                "5",
                "1",
                "glider"
            ],
        ]
    );
    let said = text(&analyzed.stderr);
    let subjects: Vec<_> = said.lines().map(|line| &line[..17]).collect();
    assert_eq!(
        subjects,
        [
            "in/a.rle: warning",
            "in/b.rle: line 1:",
            "missing.rle: No s"
        ]
    );
    assert_eq!(analyzed.status.code(), Some(1));

    assert_eq!(desk.run("step in -o out").status.code(), Some(1));
    assert_eq!(desk.files("out"), ["a.rle", "b.rle", "c.rle"]);
    assert_eq!(desk.read("out/b.rle"), b"precious");
}

#[test]
fn a_slip_is_said_once_in_words_for_a_terminal_and_overwrites_nothing() {
    let desk = Desk::new();
    desk.write("other/r.rle", "3o!");
    for (line, words) in [
        (
            "step r.rle other --rule B9 -o out/",
            "would overwrite that of r.rle",
        ),
        ("analyze r.rle other --rule B9", "is not a rule"),
        ("step r.rle other -o r.rle", "one file for several"),
        ("step r.rle -o .", "would overwrite r.rle"),
        ("step r.rle --scale 2 -o r.rle", "-o NAME.png"),
        ("step --pattern glidr -o r.rle", "`life-server patterns`"),
        ("step r.rle --generations 1e7 --json", "--to ndjson"),
        ("step r.rle --pattern glider", "both give a board"),
        ("step r.rle -o r.jpg", "png, svg"),
        ("step r.rle --keep-comments --format rows", "RLE"),
        (
            "step r.rle --generations 1e15 --max-compute-time 0.1 --to ndjson -o r.rle",
            "--max-compute-time",
        ),
    ] {
        let output = desk.run(line);
        let said = text(&output.stderr);
        assert!(
            said.contains(words) && said.lines().count() == 1,
            "{line}: {said}"
        );
        assert_eq!(
            (output.status.code(), output.stdout.len()),
            (Some(1), 0),
            "{line}"
        );
    }
    assert!(text(&desk.run("--threads 1 analyze r.rle").stderr).contains("put it after"));
    assert_eq!(desk.files(""), ["other", "r.rle"]);
    assert_eq!(desk.read("r.rle"), R_PENTOMINO.as_bytes());
}

#[test]
fn a_closed_pipe_ends_an_endless_stream_quietly() {
    let desk = Desk::new();
    let mut child = desk.start("step --pattern glider --generations 1e15 --to ndjson");
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 1000])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

#[tokio::test]
async fn ctrl_c_leaves_no_part_of_a_file() {
    let desk = Desk::new();
    let child = desk.start("step --pattern glider --generations 1e15 -o long.ndjson");
    let has_begun = |name: &String| name.starts_with('.') && !desk.read(name).is_empty();
    eventually("it writes", async || desk.files("").iter().any(has_begun)).await;
    interrupt(&child);
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert_eq!(desk.files(""), ["r.rle"]);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn ctrl_c_of_a_census_prints_that_of_the_soups_so_far() {
    let desk = Desk::new();
    let child = desk.start("census --seed k --soups 1e15 --threads 2 --json");
    // The main thread, the job's, and its helper.
    let threads = || {
        fs::read_dir(format!("/proc/{}/task", child.id()))
            .unwrap()
            .count()
    };
    eventually("it searches", async || threads() >= 3).await;
    interrupt(&child);

    let output = child.wait_with_output().unwrap();
    let soups = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["soups"];
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(
        text(&output.stdout),
        desk.print(&format!("census --seed k --soups {soups} --json"))
    );
}
