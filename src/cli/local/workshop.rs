//! Running a command's jobs on all cores, with a progress bar for a terminal.

use std::convert::Infallible;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use tokio::runtime::Runtime;
use tokio::signal::ctrl_c;
use tokio::sync::Semaphore;
use tokio::time::sleep;

use super::input::Input;
use super::report::{describe, say};
use crate::cli::process;
use crate::collection::Collection;
use crate::compute::{Compute, Effort, Job};
use crate::config::{Limits, TerminalConfig};
use crate::error::{Result, StartError};

/// The status of a program that Ctrl-C has ended.
pub(super) const INTERRUPTED: u8 = 130;
/// Results are printed in order. So many may be waiting behind a slow file.
const MOST_AHEAD: usize = 1024;
/// Shorter work shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(500);
const BAR_INTERVAL: Duration = Duration::from_millis(100);
/// The time that jobs get to remove their unfinished files.
const TIDYING_TIME: Duration = Duration::from_secs(1);

/// What came of one input.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) printed: Bytes,
    pub(super) warnings: Vec<String>,
}

pub(super) struct Workshop {
    compute: Arc<Compute>,
    runtime: Runtime,
}

impl Workshop {
    /// For that many `inputs`.
    pub(super) fn open(
        config: &TerminalConfig,
        inputs: usize,
        of_server: Limits,
    ) -> Result<Self, StartError> {
        let threads = config.threads();
        let limits = config.limits(inputs.min(threads), of_server);
        let collection =
            Collection::open(config.patterns.as_deref(), config.rules.as_deref(), &limits)?;
        Ok(Self {
            compute: Compute::new(threads, limits, collection),
            runtime: tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()?,
        })
    }

    pub(super) fn job(&self) -> Job {
        Job::new(&self.compute).admitted()
    }

    /// Waits for `work`. Whatever is still computing after that is stopped.
    pub(super) fn finish<T>(self, work: impl Future<Output = T>) -> T {
        let outcome = self.runtime.block_on(work);
        self.runtime.shutdown_timeout(TIDYING_TIME);
        outcome
    }

    /// Does `work` for each input. One that fails does not stop the others.
    pub(super) fn work_through(
        self,
        inputs: Vec<Input>,
        work: impl Fn(&Input, &Job) -> Result<Outcome> + Send + Sync + 'static,
    ) -> Result<ExitCode, StartError> {
        let bar = progress_bar(inputs.len() as u64, "files")?;
        let compute = self.compute.clone();
        let work = Arc::new(work);
        let turns = Semaphore::new(compute.threads);
        let run = async |input: &Input| {
            let _turn = turns.acquire().await;
            let (work, input) = (work.clone(), input.clone());
            let job = Job::new(&compute).admitted();
            let outcome = job.run(Effort::UNKNOWN, move |job| work(&input, job)).await;
            bar.inc(1);
            outcome
        };

        let all = async {
            let outcomes = stream::iter(&inputs).map(run).buffered(MOST_AHEAD);
            let mut outcomes = stream::iter(&inputs).zip(outcomes);
            let mut status = ExitCode::SUCCESS;
            while let Some((input, outcome)) = outcomes.next().await {
                if outcome.is_err() {
                    status = ExitCode::FAILURE;
                }
                bar.suspend(|| show(input, outcome))?;
            }
            Ok(status)
        };
        let status = self.finish(async {
            tokio::select! {
                // Ctrl-C must be listened for before any work begins.
                biased;
                _ = ctrl_c() => Ok(INTERRUPTED.into()),
                status = all => status,
                never = keep_drawn(&bar, || bar.position()) => match never {},
            }
        });
        bar.finish_and_clear();
        status
    }
}

fn show(input: &Input, outcome: Result<Outcome>) -> std::io::Result<()> {
    match outcome {
        Ok(Outcome { printed, warnings }) => {
            for warning in warnings {
                say(input, &format!("warning: {warning}"));
            }
            process::print(&printed)
        }
        Err(error) => {
            say(input, &describe(error));
            Ok(())
        }
    }
}

/// It is hidden until it is [kept drawn](keep_drawn).
pub(super) fn progress_bar(count: u64, things: &str) -> Result<ProgressBar, StartError> {
    let template = match count {
        1 => "{spinner} working for {elapsed}".into(),
        _ => format!("{{wide_bar}} {{human_pos}} of {{human_len}} {things}, {{eta}} left"),
    };
    let bar = ProgressBar::with_draw_target(Some(count), ProgressDrawTarget::hidden());
    Ok(bar.with_style(ProgressStyle::with_template(&template)?))
}

pub(super) async fn keep_drawn(bar: &ProgressBar, position: impl Fn() -> u64) -> Infallible {
    sleep(BAR_DELAY).await;
    bar.set_draw_target(ProgressDrawTarget::stderr());
    loop {
        bar.set_position(position());
        bar.tick();
        sleep(BAR_INTERVAL).await;
    }
}
