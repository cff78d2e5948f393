//! `life-server copy`.

use indicatif::{ProgressBar, ProgressStyle};

use crate::error::StartError;
use crate::sessions::store::{Copied, Copier};

pub(super) fn copy(from: &str, to: &str) -> Result<(), StartError> {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(async {
            let copier = Copier::open(from, to).await?;
            // It is drawn only on a terminal.
            let style =
                ProgressStyle::with_template("{wide_bar} {pos} of {len} sessions, {eta} left")?;
            let (bar, mut copied, mut skipped) = (
                ProgressBar::new(copier.count().await?).with_style(style),
                0,
                0,
            );
            let outcome = copier.run(|session| {
                bar.inc(1);
                match session {
                    Copied::Done => copied += 1,
                    Copied::Gone => {}
                    Copied::Skipped(reason) => {
                        skipped += 1;
                        bar.suspend(|| eprintln!("skipped: {reason}"));
                    }
                }
            });
            let outcome = outcome.await;
            bar.finish_and_clear();
            println!("copied {copied} sessions");
            outcome.map_err(|cause| format!("{cause}; the copy can be run again"))?;
            if skipped == 0 {
                Ok(())
            } else {
                Err(format!("{skipped} sessions were skipped").into())
            }
        })
}
