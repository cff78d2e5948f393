//! The public items that release 2 added. `pages` is hidden, and says that it may change.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroU64;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use life_engine::analysis::{self, Count, Fate, Findings, Kind, Search};
use life_engine::formats::{self, Content, PatternFile, Reading, Replaced, Unwrapped};
use life_engine::{
    Algorithm, Backend, Batch, Budget, Cost, Cycle, CycleSearch, Edges, Enclosure, Error,
    ErrorKind, Grid, Rect, Result, Rule, Seam, Topology, Turn, Unlimited, World,
};

implement!(Clone, Debug, Send, Sync, Unpin: [
    Batch, Cost, Count, Cycle, CycleSearch, Edges, Fate, Findings, Kind, Reading, Replaced, Seam,
    Search, Turn, Unwrapped<'static>
]);
implement!(UnwindSafe, RefUnwindSafe: [
    Batch, Cost, Count, Cycle, Edges, Findings, Kind, Reading, Replaced, Seam, Search, Turn,
    Unwrapped<'static>
]);
implement!(Copy: [Cost, Cycle, Edges, Kind, Replaced, Seam, Turn, Unwrapped<'static>]);
implement!(Eq: [Cost, Count, Cycle, Edges, Findings, Kind, Seam, Turn]);
implement!(Hash: [Edges, Kind, Seam, Turn]);
implement!(Default: [Replaced, Turn]);
implement!(Display, FromStr<Err = Error>: [Enclosure]);

type Figure = Option<u64>;
type Traveller = (World, u64);
type CycleRun = fn(&mut CycleSearch, &World, u64, u64, &dyn Budget) -> Result<Option<Cycle>>;

signatures! {
    analysis::analyze => fn(World, u64, &dyn Budget) -> Result<Fate>;
    analysis::soup => fn(&str) -> Grid;
    |count| (count.apgcode, count.name) => fn(Count) -> (String, Option<&'static str>);
    |count| [count.count, count.first_soup] => fn(Count) -> [u64; 2];
    |fate| (fate.kind, fate.world) => fn(Fate) -> (Kind, World);
    |fate| [fate.settled_at, fate.period, fate.growth] => fn(Fate) -> [Figure; 3];
    |fate| fate.displacement => fn(Fate) -> Option<(i64, i64)>;
        |fate| fate.apgcode => fn(Fate) -> Option<String>;
    |fate| fate.census => fn(Fate) -> Option<Vec<Count>>;
    |findings| (findings.census, findings.unsettled) => fn(Findings) -> (Vec<Count>, Vec<u64>);
    Kind::ALL => &[Kind];
    [Kind::StillLife, Kind::Oscillator, Kind::Spaceship, Kind::Dies] => [Kind; 4];
    [Kind::Settles, Kind::Grows, Kind::Unknown] => [Kind; 3];
    Kind::Dies.name() => &str;
    Search::new => fn(&str, Rule) -> Search;
    Search::with_max_generations => fn(Search, u64) -> Search;
    Search::with_backend => fn(Search, Backend) -> Search;
    Search::with_threads => fn(Search, usize) -> Search;
    Search::run => fn(&Search, Range<u64>, &dyn Budget) -> Result<Findings>;

    Batch::new => fn(usize, usize) -> Batch;
    Batch::from_grids => fn(Vec<Grid>) -> Result<Batch>;
    Batch::from_npy => fn(&[u8], &dyn Budget) -> Result<Batch>;
    Batch::random => fn(usize, usize, usize, f64, u64, &dyn Budget) -> Result<Batch>;
    Batch::push => fn(&mut Batch, &Grid) -> Result<()>;
    Batch::with_edges => fn(Batch, Edges) -> Batch;
    Batch::with_rule => fn(Batch, Rule) -> Batch;
    Batch::with_backend => fn(Batch, Backend) -> Batch;
    Batch::with_threads => fn(Batch, usize) -> Batch;
    [Batch::len, Batch::width, Batch::height] => [fn(&Batch) -> usize; 3];
    Batch::is_empty => fn(&Batch) -> bool;
    [Batch::memory, Batch::cell_updates] => [fn(&Batch) -> u64; 2];
    Batch::get => fn(&Batch, usize) -> Option<Grid>;
    |batch| batch.iter().next() => fn(&Batch) -> Option<Grid>;
    |batch| (batch.populations().len(), batch.populations().next()) => fn(&Batch) -> (usize, Figure);
    Batch::advance => fn(&mut Batch, u64);
    Batch::advanced => fn(&Batch, u64, &dyn Budget) -> Result<Batch>;
    Batch::append_bytes => fn(&Batch, usize, &mut Vec<u8>);

    Cost::new => fn(u64, u64, Edges, Rule, Algorithm) -> Cost;
    Cost::of => fn(Cost, u64, u64) -> u64;

    |cycle| (cycle.start, cycle.period) => fn(Cycle) -> (u64, NonZeroU64);
    |search| [search.mark, search.scout] => fn(CycleSearch) -> [Traveller; 2];
    |search| (search.period, search.work) => fn(CycleSearch) -> (Option<NonZeroU64>, u64);
    CycleSearch::new => fn(&World) -> CycleSearch;
    CycleSearch::skip_to => fn(&mut CycleSearch, &World, World, u64, NonZeroU64);
    CycleSearch::run => CycleRun;
    CycleSearch::ruled_out => fn(&CycleSearch) -> u64;

    [Edges::Bounded, Edges::Torus, Edges::Cross, Edges::Sphere] => [Edges; 4];
    Edges::ShiftedTorus { seam: Seam::Horizontal, shift: 0i64 } => Edges;
    Edges::Klein { twisted: Seam::Vertical, shifted: false } => Edges;
    Edges::Torus.topology() => Topology;
    |seam| match seam { Seam::Horizontal | Seam::Vertical => {} } => fn(Seam);
    [Topology::Klein, Topology::Cross, Topology::Sphere] => [Topology; 3];
    Topology::Plane.edges() => Option<Edges>;
    Enclosure::new => fn(Edges, u64, u64) -> Result<Enclosure>;
    Enclosure::detail => fn(Enclosure) -> Option<String>;
    |enclosure| enclosure.edges => fn(Enclosure) -> Edges;

    Error::stopped => fn(String) -> Error;
    Error::out_of_memory => fn(std::io::Error) -> Error;

    formats::read_with_warnings => fn(&[u8], Replaced, &dyn Budget) -> Result<Reading>;
    |reading| (reading.content, reading.warnings) => fn(Reading) -> (Content, Vec<String>);
    Replaced::new => fn(Option<Rule>, bool) -> Replaced;
    |replaced| (replaced.rule, replaced.grid) => fn(Replaced) -> (Option<Rule>, bool);
    formats::unwrap => fn(&[u8]) -> Result<Unwrapped<'_>>;
    |unwrapped| [unwrapped.text, unwrapped.rest] => fn(Unwrapped<'_>) -> [&[u8]; 2];
    formats::is_npy => fn(&[u8]) -> bool;
    formats::npy_header => fn(&[u64]) -> Vec<u8>;
    formats::read_packed_within => fn(&[u8], usize, usize, &dyn Budget) -> Result<Grid>;
    formats::write_packed_within => fn(&Grid, Vec<u8>, &dyn Budget) -> Result<()>;

    Grid::random_within => fn(usize, usize, f64, u64, &dyn Budget) -> Result<Grid>;
    Rule::LIFE.is_life_like() => bool;

    Turn::NONE.flipped_x().flipped_y().clockwise() => Turn;
    Turn::size::<u8> => fn(Turn, u8, u8) -> (u8, u8);
    Turn::apply => fn(Turn, Rect, i64, i64) -> (i64, i64);
    Turn::grid => fn(Turn, &Grid, &dyn Budget) -> Result<Grid>;
    Turn::file => fn(Turn, &PatternFile, &dyn Budget) -> Result<PatternFile>;

    World::finite => fn(Grid, Edges, Rule) -> World;
    World::edges => fn(&World) -> Option<Edges>;
    World::enclosure => fn(&World) -> Option<Enclosure>;
    World::bounds => fn(&World) -> Rect;
    World::population_within => fn(&World, &dyn Budget) -> Result<u128>;
    World::prepare_view => fn(&World, &dyn Budget) -> Result<()>;
}

/// A budget that gives its reasons, with the methods of release 2.
enum Reasoned {
    NoTime,
    NoMemory,
}

impl Budget for Reasoned {
    fn check(&self) -> Result<()> {
        match self {
            Self::NoTime => Err(Error::stopped("no time")),
            Self::NoMemory => Ok(()),
        }
    }

    fn reserve(&self, _: u64) -> Result<()> {
        match self {
            Self::NoTime => Ok(()),
            Self::NoMemory => Err(Error::out_of_memory("no memory")),
        }
    }
}

#[test]
fn a_budget_of_release_2_gets_its_reason_back() {
    for (budget, kind, reason) in [
        (Reasoned::NoTime, ErrorKind::Stopped, "no time"),
        (Reasoned::NoMemory, ErrorKind::OutOfMemory, "no memory"),
    ] {
        let mut world = World::torus(Grid::random(64, 64, 0.5, 1), Rule::LIFE);
        let error = world.advance_within(10, &budget).unwrap_err();
        assert_eq!(error.kind(), kind);
        assert_eq!(
            std::error::Error::source(&error).unwrap().to_string(),
            reason
        );
    }
}

/// Release 2 promises that a search's fields are all of its state.
#[test]
fn a_search_goes_on_from_its_fields() {
    // A glider takes 4 generations a cell, and goes 24 cells before it is back on this torus.
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let origin = World::torus(
        Grid::from_fn(8, 6, |x, y| glider.contains(&(x, y))),
        Rule::LIFE,
    );
    let mut first = CycleSearch::new(&origin);
    assert_eq!(first.run(&origin, u64::MAX, 150, &Unlimited), Ok(None));

    let mut resumed = CycleSearch::new(&origin);
    resumed.mark = first.mark;
    resumed.scout = first.scout;
    resumed.period = first.period;
    let cycle = resumed
        .run(&origin, u64::MAX, 150, &Unlimited)
        .unwrap()
        .unwrap();
    assert_eq!((cycle.start, cycle.period.get()), (0, 96));
}
