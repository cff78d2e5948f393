//! Rule tables: the files of `--rules`, and what has been compiled lately from any text.
//!
//! The folder is read whenever a name is asked for, so a table that is edited takes effect at once.
//! A name is only ever compared with those that the folder lists, and never made into a path.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use hashlink::LruCache;
use life_engine::{AnyRule, Budget, Tables};
use sha2::{Digest, Sha256};

use super::file;
use super::folder::stem;
use crate::error::{Code, Result, StartError};
use crate::sync::lock;

/// What the compiled tables may take together. Each counts at least the second figure.
const CACHE_BYTES: u64 = 16 << 20;
const LEAST_BYTES: u64 = 16 << 10;

/// Over the engine's own limit, which has the better message.
const MOST_FILE_BYTES: u64 = 16 << 20;

pub(crate) struct RuleBook {
    folder: Option<PathBuf>,
    /// By the hash of their text.
    compiled: Mutex<LruCache<[u8; 32], AnyRule>>,
}

impl Default for RuleBook {
    fn default() -> Self {
        Self {
            folder: None,
            compiled: Mutex::new(LruCache::new_unbounded()),
        }
    }
}

impl RuleBook {
    pub(super) fn open(folder: Option<&Path>) -> Result<Self, StartError> {
        if let Some(folder) = folder {
            folder
                .read_dir()
                .map_err(|cause| format!("can't read {} (--rules): {cause}", folder.display()))?;
        }
        Ok(Self {
            folder: folder.map(PathBuf::from),
            ..Self::default()
        })
    }

    /// Those of the folder, by name and not compiled. One that is not a table is left out.
    pub(crate) fn previews(&self, budget: &dyn Budget) -> Result<Vec<AnyRule>> {
        let mut previews = Vec::new();
        for path in self.files() {
            budget.check()?;
            let preview = read(&path, budget)
                .and_then(|text| with_its_name(AnyRule::preview_table(&text)?, &path));
            match preview {
                Ok(rule) => previews.push(rule),
                Err(cause) => tracing::debug!("skipped {path:?}: {cause}"),
            }
        }
        Ok(previews)
    }

    /// In order.
    fn files(&self) -> Vec<PathBuf> {
        let entries = self
            .folder
            .iter()
            .flat_map(|folder| folder.read_dir())
            .flatten()
            .flatten();
        let is_table = |path: &PathBuf| {
            path.extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("rule"))
        };
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_table).collect();
        paths.sort();
        paths
    }

    fn load(&self, path: &Path, budget: &dyn Budget) -> Result<AnyRule> {
        with_its_name(self.compile(&read(path, budget)?, budget)?, path)
    }
}

impl Tables for RuleBook {
    fn find(&self, name: &str, budget: &dyn Budget) -> life_engine::Result<Option<AnyRule>> {
        let named = self
            .files()
            .into_iter()
            .filter(|path| stem(path).eq_ignore_ascii_case(name));
        let path = named.min_by_key(|path| stem(path) != name);
        // The engine hands our own error back as it is.
        path.map(|path| {
            self.load(&path, budget)
                .map_err(life_engine::Error::stopped)
        })
        .transpose()
    }

    fn compile(&self, file: &[u8], budget: &dyn Budget) -> life_engine::Result<AnyRule> {
        let hash: [u8; 32] = Sha256::digest(file).into();
        if let Some(rule) = lock(&self.compiled).get(&hash) {
            return Ok(rule.clone());
        }
        let rule = AnyRule::from_table(file, budget)?;

        let mut compiled = lock(&self.compiled);
        compiled.insert(hash, rule.clone());
        let bytes = |rule: &AnyRule| rule.memory().max(LEAST_BYTES);
        while compiled.len() > 1
            && compiled.iter().map(|(_, rule)| bytes(rule)).sum::<u64>() > CACHE_BYTES
        {
            compiled.remove_lru();
        }
        Ok(rule)
    }
}

fn read(path: &Path, budget: &dyn Budget) -> Result<Vec<u8>> {
    file::read(path, MOST_FILE_BYTES, budget).map_err(|error| match error.code {
        Code::InvalidBoard => {
            Code::InvalidRule.error(format!("the rule table {}: {error}", stem(path)))
        }
        _ => error,
    })
}

/// Otherwise a file that is written under the rule would name a table that can't be found.
fn with_its_name(rule: AnyRule, path: &Path) -> Result<AnyRule> {
    let name = stem(path);
    if !rule.is_table_called(&name) {
        return Err(Code::InvalidRule.error(format!(
            "{name}.rule calls its rule {rule}; the two names must agree"
        )));
    }
    Ok(rule)
}
