//! The manual's `console` examples are run, and must print exactly what it says. Each page has a
//! server of its own, whose clock stands still but for a long poll.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::harness::{Database, Server, clock};

/// At a session's default rate.
const ONE_GENERATION: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Example {
    script: String,
    output: String,
}

fn examples_of(page: &str) -> Vec<Example> {
    let mut examples = Vec::new();
    for rest in page.split("```console\n").skip(1) {
        let (block, _) = rest.split_once("```").unwrap();
        let mut example = Example::default();
        for line in block.split_inclusive('\n') {
            if let Some(command) = line.strip_prefix("$ ") {
                example.script += command;
            } else if example.script.ends_with("\\\n") {
                example.script += line;
            } else {
                example.output += line;
            }
        }
        examples.push(example);
    }
    examples
}

fn path_with_the_binary() -> String {
    let folder = Path::new(env!("CARGO_BIN_EXE_life-server"))
        .parent()
        .unwrap();
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs curl and jq"]
async fn the_manuals_examples_print_what_it_says() {
    let mut mismatches = Vec::new();
    for page in [
        "README.md",
        "docs/analysis.md",
        "docs/api.md",
        "docs/command-line.md",
        "docs/deploy.md",
        "docs/formats.md",
        "docs/pictures.md",
        "docs/sessions.md",
    ] {
        let text =
            std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
        let examples = examples_of(&text);
        assert!(!examples.is_empty(), "{page}");

        let database = Database::sqlite();
        let clock = clock();
        let server = Server::simulated(&database, &clock, "").await;
        for example in examples {
            let script = example
                .script
                .replace("localhost:8080", &server.address.to_string());
            let mut shell = Command::new("bash");
            shell
                .args(["-e", "-o", "pipefail", "-c", &script])
                .env("PATH", path_with_the_binary())
                .current_dir(&database.folder);
            let run = tokio::task::spawn_blocking(move || shell.output().unwrap());

            if script.contains("after=") {
                server.await_metric("life_streams_open", 1.0).await;
                clock.advance(ONE_GENERATION);
            }
            let output = run.await.unwrap();
            assert!(output.status.success(), "{page}: {script}{output:?}");
            let printed = String::from_utf8_lossy(&output.stdout);
            if printed != example.output {
                mismatches.push(format!("{page}: {script}prints\n{printed}"));
            }
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}
