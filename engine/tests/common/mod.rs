//! Helpers shared by the tests.
#![allow(dead_code, reason = "each test program uses some of them")]

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use life_engine::formats::{self, Content, PatternFile};
use life_engine::{MemoryLimit, Result, Unlimited, View, World};

pub(crate) type Points = BTreeSet<(i64, i64)>;

pub(crate) fn points(view: View<'_>) -> Points {
    let mut found = Points::new();
    let visit = |x, y| -> Result<()> {
        found.insert((x, y));
        Ok(())
    };
    view.for_each_cell(&Unlimited, visit).unwrap();
    found
}

pub(crate) fn read(bytes: impl AsRef<[u8]>) -> Result<Content> {
    let budget = MemoryLimit(256 << 20);
    formats::read(
        &formats::unpack(bytes.as_ref(), 64 << 20, &budget)?,
        None,
        &budget,
    )
}

#[track_caller]
pub(crate) fn read_file(bytes: impl AsRef<[u8]>) -> PatternFile {
    match read(bytes).unwrap() {
        Content::Pattern(file) => *file,
        other => panic!("not a pattern file: {other:?}"),
    }
}

pub(crate) fn on_plane(file: PatternFile) -> World {
    World::plane(file.pattern, file.rule.unwrap_or_default()).unwrap()
}

/// The folder of Golly's patterns.
pub(crate) fn collection() -> PathBuf {
    env::var_os("GOLLY_PATTERNS").map_or("/usr/share/golly/Patterns".into(), PathBuf::from)
}

pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}
