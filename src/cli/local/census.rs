//! `life-server census`. Ctrl-C ends the search, and what it has found is printed.

use std::fmt::Write;
use std::pin::pin;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{ArgMatches, Args};
use life_engine::analysis::Progress;
use serde_json::Value;
use tokio::signal::ctrl_c;

use super::flags::{self, Flags};
use super::report::describe;
use super::workshop::{INTERRUPTED, Workshop, keep_drawn, progress_bar};
use crate::cli::process;
use crate::compute::Effort;
use crate::config::{Limits, TerminalConfig};
use crate::error::StartError;
use crate::operations::census::{FORM, Plan};

const EXAMPLES: &str = "Examples:
  life-server census --seed k_demo --soups 1000000 --symmetry D8_1
  life-server census --seed k_demo --soups 10000 --rule HighLife --json

Ctrl-C prints what has been found so far. To go on, give its number of soups as --first.";

/// The table lists so many of the soups that did not settle.
const UNSETTLED_LISTED: usize = 20;

#[derive(Args)]
#[command(args = flags::of(&FORM), after_help = EXAMPLES)]
#[command(mut_arg("seed", |flag| flag.required(true)), mut_arg("soups", |flag| flag.required(true)))]
pub(in crate::cli) struct Census {
    /// Print the answer of POST /census, and not a table
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    config: TerminalConfig,
}

impl Census {
    pub(super) fn run(self, matches: &ArgMatches, limits: Limits) -> Result<ExitCode, StartError> {
        let workshop = Workshop::open(&self.config, 1, limits)?;
        let job = workshop.job();
        let values = Flags::read(&FORM, matches).values(&job);
        let plan = values.and_then(Plan::read).map_err(describe)?;

        let bar = progress_bar(plan.soups(), "soups")?;
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        let search = job.run(Effort::UNKNOWN, move |job| {
            plan.run_with_progress(&shared, job)
        });
        let (answer, status) = workshop.finish(async {
            let mut search = pin!(search);
            tokio::select! {
                // Ctrl-C must be listened for before the search begins.
                biased;
                _ = ctrl_c() => progress.end_early(),
                answer = &mut search => return (Some(answer), ExitCode::SUCCESS),
                never = keep_drawn(&bar, || progress.soups()) => match never {},
            }
            // The soups that are under way are finished, unless Ctrl-C comes again.
            tokio::select! {
                answer = search => (Some(answer), INTERRUPTED.into()),
                _ = ctrl_c() => (None, INTERRUPTED.into()),
            }
        });
        bar.finish_and_clear();

        match answer.transpose().map_err(describe)? {
            Some(answer) if self.json => process::print(&answer)?,
            Some(answer) => process::print(table(&serde_json::from_slice(&answer)?)?.as_bytes())?,
            None => {}
        }
        Ok(status)
    }
}

fn table(answer: &Value) -> Result<String, std::fmt::Error> {
    let list = |field: &str| answer[field].as_array().map_or(&[][..], Vec::as_slice);
    let name = |kind: &Value| kind["name"].as_str().unwrap_or_default().to_owned();
    let widths = list("census").iter().map(|kind| name(kind).chars().count());
    let width = widths.fold("name".len(), usize::max);

    let mut table = format!("{:>10}  first soup  {:width$}  apgcode\n", "count", "name");
    for kind in list("census") {
        let [count, first_soup] = ["count", "first_soup"].map(|field| kind[field].to_string());
        let apgcode = kind["apgcode"].as_str().unwrap_or_default();
        writeln!(
            table,
            "{count:>10}  {first_soup:>10}  {:width$}  {apgcode}",
            name(kind)
        )?;
    }

    let rule = answer["rule"].as_str().unwrap_or_default();
    writeln!(
        table,
        "\n{} objects from {} soups of {rule}",
        answer["objects"], answer["soups"]
    )?;
    let unsettled = list("unsettled");
    if !unsettled.is_empty() {
        let numbers: Vec<_> = unsettled
            .iter()
            .take(UNSETTLED_LISTED)
            .map(Value::to_string)
            .collect();
        let more = if unsettled.len() > numbers.len() {
            ", …"
        } else {
            ""
        };
        writeln!(
            table,
            "{} grew or did not settle: {}{more}",
            unsettled.len(),
            numbers.join(", ")
        )?;
    }
    Ok(table)
}
