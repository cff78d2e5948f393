//! The manual's `console` examples are run, and must print what it says. A `…` there stands for any
//! text.

use std::process::Command;

use crate::harness::{Database, Process};

fn matches(expected: &str, printed: &str) -> bool {
    let Some((start, rest)) = expected.split_once('…') else {
        return expected == printed;
    };
    printed.strip_prefix(start).is_some_and(|tail| {
        (0..=tail.len()).any(|skip| tail.get(skip..).is_some_and(|tail| matches(rest, tail)))
    })
}

#[test]
#[ignore = "needs curl"]
fn the_manuals_examples_print_what_it_says() {
    let database = Database::sqlite();
    let server = Process::on(&database);
    let pages = [
        include_str!("../../README.md"),
        include_str!("../../docs/analysis.md"),
    ];
    let blocks: Vec<_> = pages
        .iter()
        .flat_map(|page| page.split("```console\n").skip(1))
        .collect();
    assert!(blocks.len() >= 2);
    for block in blocks.iter().filter_map(|block| block.split("```").next()) {
        let (commands, expected): (Vec<_>, Vec<_>) =
            block.lines().partition(|line| line.starts_with("$ "));
        let script: String = commands
            .iter()
            .map(|command| format!("{}\n", &command[2..]))
            .collect();
        let script = script.replace("localhost:8080", &server.address.to_string());
        let output = Command::new("sh")
            .args(["-ec", &script])
            .current_dir(&database.folder)
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(
            output.status.success() && matches(&(expected.join("\n") + "\n"), &printed),
            "{script}{output:?}"
        );
    }
}
