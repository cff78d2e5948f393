//! Errors and warnings, in words for a terminal.

use std::io::Write;

use serde_json::Value;

use super::input::Input;
use crate::error::{Advice, Error};

/// The route's own message, with advice that fits here.
pub(super) fn describe(error: Error) -> String {
    let Error { detail, advice, .. } = error;
    match advice {
        Some(Advice::ListPatterns) => format!("{detail}`life-server patterns` lists them"),
        Some(Advice::Stream) => format!("{detail}, or write them one by one with `--to ndjson`"),
        Some(Advice::AskForFile) => format!("{detail}, or write it with `step --to rle`"),
        Some(Advice::AskForPicture) => {
            format!("{detail}; write one with `-o NAME.png` or `-o NAME.gif`")
        }
        Some(Advice::BecauseOfFile) => {
            format!("in a pattern file, {detail}; `--to json` has the others")
        }
        // A file is read here with all of its bytes.
        Some(Advice::KeepLineEnds | Advice::KeepBytes) | None => detail,
    }
}

/// Writes a line to standard error.
pub(super) fn say(input: &Input, message: &str) {
    let subject = match input {
        Input::File(_) => input.name(),
        Input::Stdin | Input::Flag => "life-server".into(),
    };
    // There is nowhere left to say that this failed.
    let _ = writeln!(
        std::io::stderr(),
        "{}",
        printable(&format!("{subject}: {message}"))
    );
}

/// A file's name must not steer the terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// Those of a route's JSON answer.
pub(super) fn warnings_in(answer: &Value) -> Vec<String> {
    let warnings = answer["warnings"].as_array().into_iter().flatten();
    warnings
        .filter_map(Value::as_str)
        .map(String::from)
        .collect()
}
