//! Helpers shared by the tests.
#![allow(dead_code, reason = "each test program uses some of them")]

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use life_engine::formats::{self, Content, Expected, PatternFile};
use life_engine::{AnyWorld, MemoryLimit, Rect, Result, Tables, Unlimited, View, World};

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

/// The cells that are not 0, by (x, y).
pub(crate) type States = BTreeMap<(i64, i64), u8>;

pub(crate) fn states(view: View<'_>) -> States {
    let mut found = States::new();
    let visit = |x, y, state| -> Result<()> {
        found.insert((x, y), state);
        Ok(())
    };
    view.for_each_state(&Unlimited, visit).unwrap();
    found
}

/// The world of a file of any family. In a finite one, the pattern is where Golly puts it.
pub(crate) fn open_any(bytes: impl AsRef<[u8]>, tables: &dyn Tables) -> Result<AnyWorld> {
    let text = formats::unpack(bytes.as_ref(), 1 << 30, &Unlimited)?;
    let reading = formats::read_any(&text, &Expected::default(), tables, &MemoryLimit(1 << 30))?;
    let rule = reading.rule.unwrap_or_default();
    let Content::Pattern(file) = reading.content else {
        panic!("not a pattern file");
    };
    let Some(grid) = file.enclosure else {
        return AnyWorld::on_plane(file.pattern, rule, &Unlimited);
    };

    let middle = if file.positioned {
        Rect::default()
    } else {
        file.frame
    };
    let start = |middle: u64, side: u64| (middle / 2) as i64 - (side / 2) as i64;
    let bounds = Rect::new(
        start(middle.width, grid.width),
        start(middle.height, grid.height),
        grid.width,
        grid.height,
    );
    let cells = file.pattern.view().window(bounds).to_grid(&Unlimited)?;
    AnyWorld::enclosed(cells.into_owned(), grid.edges, rule, &Unlimited)
}
