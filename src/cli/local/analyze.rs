//! `life-server analyze`. Its table is made from the route's JSON, so the two can't disagree.

use std::path::PathBuf;
use std::process::ExitCode;

use bytes::Bytes;
use clap::{ArgMatches, Args};
use serde_json::Value;

use super::flags::{self, Flags};
use super::input::Input;
use super::report::{describe, printable, warnings_in};
use super::workshop::{Outcome, Workshop};
use crate::cli::process;
use crate::config::{Limits, TerminalConfig};
use crate::error::{Result, StartError};
use crate::operations::analyze::{FORM, Plan};

const EXAMPLES: &str = "Examples:
  life-server analyze patterns/*.rle
  life-server analyze --pattern acorn --json
  life-server analyze --soup k_demo7 --symmetry D8_1 --rule HighLife";

const HEADINGS: [&str; 7] = [
    "file",
    "kind",
    "settles at",
    "period",
    "dx,dy",
    "cells",
    "objects",
];
/// A row names so many kinds of object.
const KINDS_NAMED: usize = 3;

#[derive(Args)]
#[command(args = flags::of(&FORM), after_help = EXAMPLES)]
pub(in crate::cli) struct Analyze {
    /// Pattern files, folders of them, or - for standard input
    files: Vec<PathBuf>,

    /// Print the answer of POST /analyze, a line a file, and not a table
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    config: TerminalConfig,
}

impl Analyze {
    pub(super) fn run(self, matches: &ArgMatches, limits: Limits) -> Result<ExitCode, StartError> {
        let flags = Flags::read(&FORM, matches);
        let inputs = Input::list(self.files, &flags)?;
        let workshop = Workshop::open(&self.config, inputs.len(), limits)?;
        flags
            .values(&workshop.job())
            .and_then(Plan::read)
            .and_then(|mut plan| plan.blueprint.look_up_rule(&workshop.job()))
            .map_err(describe)?;

        let table = Table::new(&inputs);
        if !self.json {
            process::print(table.line(HEADINGS.map(String::from)).as_bytes())?;
        }
        workshop.work_through(inputs, move |input, job| {
            let values = flags.values_with(input.read(job)?.as_ref(), job)?;
            let answer = Plan::read(values)?.run(job)?;
            let fate = serde_json::from_slice(&answer).map_err(std::io::Error::from)?;
            Ok(Outcome {
                warnings: warnings_in(&fate),
                printed: if self.json {
                    with_file(&answer, input)
                } else {
                    table.line(row(input, &fate)).into()
                },
            })
        })
    }
}

fn with_file(answer: &[u8], input: &Input) -> Bytes {
    let start = format!(r#"{{"file":{},"#, Value::from(input.name()));
    [start.as_bytes(), &answer[1..]].concat().into()
}

/// Its widths are fixed beforehand, so that a row can be printed as soon as it is known.
struct Table {
    name_width: usize,
}

impl Table {
    fn new(inputs: &[Input]) -> Self {
        let widths = inputs.iter().map(|input| input.name().chars().count());
        Self {
            name_width: widths.fold(HEADINGS[0].len(), usize::max),
        }
    }

    fn line(&self, [file, kind, settled_at, period, shift, cells, objects]: [String; 7]) -> String {
        let width = self.name_width;
        let line = format!(
            "{file:width$}  {kind:10}  {settled_at:>10}  {period:>6}  {shift:>7}  {cells:>7}  {objects}"
        );
        printable(line.trim_end()) + "\n"
    }
}

fn row(input: &Input, fate: &Value) -> [String; 7] {
    let (motion, objects) = match text(&fate["kind"]).as_str() {
        "grows" if fate["emitter"].is_null() => {
            let (growth, period) = (&fate["growth"], &fate["period"]);
            (
                &Value::Null,
                format!("gains {growth} cells in {period} generations"),
            )
        }
        "grows" => {
            let output = summary(&fate["emitter"]["output"]);
            (&fate["emitter"], format!("each period adds {output}"))
        }
        "unknown" if fate["reason"] == "explodes" => (fate, "explodes".into()),
        "unknown" => (
            fate,
            format!("not settled by generation {}", fate["final"]["generation"]),
        ),
        _ => (fate, summary(&fate["census"])),
    };
    let shift = match (motion["dx"].as_i64(), motion["dy"].as_i64()) {
        (Some(dx), Some(dy)) if (dx, dy) != (0, 0) => format!("{dx},{dy}"),
        _ => String::new(),
    };
    [
        input.name(),
        text(&fate["kind"]).replace('_', " "),
        text(&fate["settled_at"]),
        text(&motion["period"]),
        shift,
        text(&fate["final"]["population"]),
        objects,
    ]
}

/// The commonest objects of a census.
fn summary(census: &Value) -> String {
    let kinds = census.as_array().map_or(&[][..], Vec::as_slice);
    let describe = |kind: &Value| {
        let name = kind["name"].as_str().or(kind["apgcode"].as_str());
        format!("{} {}", kind["count"], name.unwrap_or_default())
    };
    let mut parts: Vec<_> = kinds.iter().take(KINDS_NAMED).map(describe).collect();
    let others = kinds
        .iter()
        .skip(KINDS_NAMED)
        .filter_map(|kind| kind["count"].as_u64());
    if let count @ 1.. = others.sum::<u64>() {
        parts.push(format!("{count} more"));
    }
    parts.join(", ")
}

/// Null is nothing.
fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
