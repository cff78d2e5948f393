//! A user's own pattern files, from `--patterns`, and the [rule tables](rules) that they may name.
//! Starting only lists the folder. What needs the files' contents is worked out once, when it is
//! first wanted.

mod file;
mod folder;
mod rules;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use file::Parsed;
pub(crate) use file::Summary;
pub(crate) use folder::{pattern_files_under, stem};
use life_engine::analysis::Glossary;
use life_engine::{Budget, MemoryLimit, catalog};

pub(crate) use rules::RuleBook;

use crate::config::Limits;
use crate::error::{Advice, Code, Error, Result, StartError, quote};
use crate::suggest::did_you_mean;

/// No larger file holds an object that has an apgcode.
const LARGEST_OBJECT_FILE: u64 = 64 << 10;

#[derive(Default)]
pub(crate) struct Collection {
    pub(crate) rules: RuleBook,
    /// By their [keys](key).
    files: BTreeMap<String, PathBuf>,
    /// The most that one may take, as text and as cells.
    max_bytes: u64,
    max_memory: u64,
    glossary: OnceLock<Glossary>,
    summaries: OnceLock<Vec<Summary>>,
}

impl Collection {
    pub(crate) fn open(
        folder: Option<&Path>,
        rules: Option<&Path>,
        limits: &Limits,
    ) -> Result<Self, StartError> {
        let rules = RuleBook::open(rules)?;
        let Some(folder) = folder else {
            return Ok(Self {
                rules,
                ..Self::default()
            });
        };
        let mut paths = pattern_files_under(folder)
            .map_err(|cause| format!("can't read {} (--patterns): {cause}", folder.display()))?;
        // LifeWiki has most patterns in several formats, and only RLE says the rule.
        paths.sort_by_key(|path| path.extension().is_none_or(|ending| ending != "rle"));

        let mut files = BTreeMap::new();
        for path in paths {
            files.entry(key(&stem(&path))).or_insert(path);
        }
        Ok(Self {
            rules,
            files,
            max_bytes: limits.max_body.0,
            max_memory: limits.max_request_memory.0.min(limits.max_memory() / 4),
            ..Self::default()
        })
    }

    /// Reads the files now, so that no request need wait for that.
    pub(crate) fn prepare(&self) {
        self.glossary();
        let count = self.summaries().len();
        tracing::info!("read {count} patterns of --patterns");
    }

    /// The error for a name that is neither built in nor here.
    pub(crate) fn unknown(&self, name: &str, code: Code) -> Error {
        let built_in = catalog::ALL.iter().map(|entry| entry.name);
        let known: Vec<_> = built_in
            .chain(self.files.keys().map(String::as_str))
            .collect();
        let question = did_you_mean(name, &known);
        let error = code.error(format!("no pattern is called {}; {question}", quote(name)));
        error.with_advice(Advice::ListPatterns)
    }

    pub(crate) fn text_of(&self, name: &str, budget: &dyn Budget) -> Result<Vec<u8>> {
        match self.files.get(&key(name)) {
            Some(path) => file::read(path, self.max_bytes, budget),
            None => Err(self.unknown(name, Code::InvalidRequest)),
        }
    }

    /// Those of the files that can be read, by name. The built-in names win.
    pub(crate) fn summaries(&self) -> &[Summary] {
        self.summaries.get_or_init(|| {
            let summarise = |path: &PathBuf| {
                let summary = self.parse(path).and_then(|file| file.summary());
                summary
                    .inspect_err(|cause| tracing::warn!("skipped {path:?}: {cause}"))
                    .ok()
            };
            let is_own = |path: &&PathBuf| catalog::find(&stem(path)).is_none();
            self.files
                .values()
                .filter(is_own)
                .filter_map(summarise)
                .collect()
        })
    }

    pub(crate) fn summary_of(&self, name: &str) -> Option<&Summary> {
        let summaries = self.summaries();
        let index = summaries.binary_search_by_key(&key(name), |summary| key(&summary.name));
        summaries.get(index.ok()?)
    }

    pub(crate) fn glossary(&self) -> &Glossary {
        self.glossary.get_or_init(|| {
            let is_small = |path: &&PathBuf| {
                path.metadata()
                    .is_ok_and(|file| file.len() <= LARGEST_OBJECT_FILE)
            };
            let mut glossary = Glossary::default();
            for path in self.files.values().filter(is_small) {
                // The summaries say what is wrong with a file.
                let _ = self.parse(path).and_then(|file| file.add_to(&mut glossary));
            }
            glossary
        })
    }

    fn parse(&self, path: &Path) -> Result<Parsed> {
        let budget = MemoryLimit(self.max_memory);
        Parsed::new(
            stem(path),
            &file::read(path, self.max_bytes, &budget)?,
            &self.rules,
            &budget,
        )
    }
}

/// As for the built-in names, letter case does not matter, nor what parts the words.
fn key(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '_'], "-")
}
