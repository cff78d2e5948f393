//! `life-server copy`: every session from one database to another, with a progress bar on a
//! terminal.

use indicatif::{ProgressBar, ProgressStyle};

use super::process;
use crate::error::StartError;
use crate::sessions::{Copied, Copier};

pub(super) fn copy(from: &str, to: &str) -> Result<(), StartError> {
    process::trust_only_own_authorities(&[from, to]);
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime.block_on(copy_all(from, to))
}

async fn copy_all(from: &str, to: &str) -> Result<(), StartError> {
    let copier = Copier::open(from, to).await?;
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} sessions, {eta} left")?;
    let bar = ProgressBar::new(copier.count().await?).with_style(style);

    let mut copied = 0;
    let mut skipped = 0;
    let report = |session| {
        bar.inc(1);
        match session {
            Copied::Done => copied += 1,
            Copied::Gone => {}
            Copied::Skipped(reason) => {
                skipped += 1;
                bar.suspend(|| eprintln!("skipped: {reason}"));
            }
        }
    };
    let outcome = copier.run(report).await;
    bar.finish_and_clear();
    println!("copied {copied} sessions");

    outcome.map_err(|cause| format!("{cause}; the copy can be run again"))?;
    if skipped > 0 {
        return Err(format!("{skipped} sessions were skipped").into());
    }
    Ok(())
}
