//! `life-server patterns`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::report::printable;
use crate::cli::process;
use crate::collection::Collection;
use crate::config::Limits;
use crate::error::StartError;
use crate::operations::patterns::search;

#[derive(Args)]
pub(in crate::cli) struct Patterns {
    /// List only those that have all these words in their name, kind or description
    words: Vec<String>,

    /// A folder of pattern files to list too
    #[arg(long, env = "LIFE_PATTERNS", value_name = "DIR")]
    patterns: Option<PathBuf>,

    /// A folder of Golly's .rule files, which those may name
    #[arg(long, env = "LIFE_RULES", value_name = "DIR")]
    rules: Option<PathBuf>,
}

impl Patterns {
    pub(super) fn run(self, limits: Limits) -> Result<ExitCode, StartError> {
        let collection =
            Collection::open(self.patterns.as_deref(), self.rules.as_deref(), &limits)?;
        for entry in search(&self.words.join(" "), &collection) {
            let (name, kind, description) = (entry.name(), entry.kind(), entry.description());
            let line = printable(&format!("{name:30}  {kind:10}  {description}")) + "\n";
            process::print(line.as_bytes())?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
