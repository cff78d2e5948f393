//! The public items of release 1.

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroU64;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use life_engine::catalog::{self, Entry};
use life_engine::formats::{self, Content, PatternFile};
use life_engine::{
    Algorithm, Backend, Budget, Enclosure, Error, ErrorKind, Grid, GridBuilder, MemoryLimit,
    Pattern, Rect, Result, Rule, Topology, Unlimited, View, World,
};

implement!(Clone, Debug, Send, Sync, Unpin: [
    Algorithm, Backend, Content, Enclosure, Entry, Error, ErrorKind, Grid, GridBuilder, MemoryLimit, Pattern, PatternFile,
    Rect, Rule, Topology, Unlimited, View<'static>, World
]);
implement!(UnwindSafe, RefUnwindSafe: [
    Algorithm, Backend, Content, Enclosure, Entry, Error, ErrorKind, Grid, GridBuilder, MemoryLimit, Pattern, PatternFile,
    Rect, Rule, Topology, Unlimited, View<'static>
]);
implement!(Copy: [
    Algorithm, Backend, Enclosure, Entry, ErrorKind, MemoryLimit, Rect, Rule, Topology, Unlimited, View<'static>
]);
implement!(Eq: [Algorithm, Backend, Enclosure, Entry, Error, ErrorKind, Grid, Rect, Rule, Topology]);
implement!(Hash: [Algorithm, Grid, Rect, Rule, Topology]);
implement!(Default: [Algorithm, GridBuilder, Pattern, Rect, Rule, Unlimited]);
implement!(Display: [Algorithm, Backend, Error, Grid, Rule, Topology]);
implement!(std::error::Error, From<std::io::Error>: [Error]);
implement!(FromStr<Err = Error>: [Rule]);
implement!(Budget: [Unlimited, MemoryLimit, fn() -> bool]);

type Bytes<'a> = Result<Cow<'a, [u8]>>;
type Suffixed = std::result::Result<(Rule, Option<Enclosure>), Error>;
type Writer = fn(&World, View<'_>, Vec<u8>, &dyn Budget) -> Result<()>;
type Points = Vec<(i64, i64)>;
type CellVisitor = fn(i64, i64) -> Result<()>;
type WordVisitor = fn(i64, i64, u64) -> Result<()>;
type CellTest = fn(usize, usize) -> bool;

signatures! {
    Algorithm::ALL => &[Algorithm];
    [Algorithm::Auto, Algorithm::Copy, Algorithm::InPlace] => [Algorithm; 3];
    [Algorithm::NeighborCount, Algorithm::Bitwise, Algorithm::HashLife] => [Algorithm; 3];
    Algorithm::Auto.name() => &str;
    Algorithm::supports => fn(Algorithm, Topology) -> bool;

    Backend::detect => fn() -> Backend;
    || Backend::available().collect() => fn() -> Vec<Backend>;
    Backend::name => fn(Backend) -> &'static str;

    MemoryLimit(0).0 => u64;
    Unlimited => Unlimited;

    catalog::ALL => &[Entry];
    catalog::find => fn(&str) -> Option<&'static Entry>;
    |entry| [entry.name, entry.kind, entry.description, entry.rle] => fn(Entry) -> [&'static str; 4];

    Error::kind => fn(&Error) -> ErrorKind;
    Error::line => fn(&Error) -> Option<usize>;
    [ErrorKind::InvalidRule, ErrorKind::InvalidPattern, ErrorKind::InvalidEncoding] => [ErrorKind; 3];
    [ErrorKind::Unsupported, ErrorKind::TooLarge, ErrorKind::OutOfMemory] => [ErrorKind; 3];
    [ErrorKind::Stopped, ErrorKind::Write] => [ErrorKind; 2];

    Content::Grid => fn(Grid) -> Content;
    Content::Pattern => fn(Box<PatternFile>) -> Content;
    |file| (file.pattern, file.frame, file.positioned) => fn(PatternFile) -> (Pattern, Rect, bool);
    |file| (file.rule, file.enclosure) => fn(PatternFile) -> (Option<Rule>, Option<Enclosure>);
    formats::read => fn(&[u8], Option<Rule>, &dyn Budget) -> Result<Content>;
    formats::lacks_line_ends => fn(&[u8]) -> bool;
    formats::is_packed => fn(&[u8]) -> bool;
    formats::unpack => for<'a> fn(&'a [u8], usize, &dyn Budget) -> Bytes<'a>;
    formats::read_packed => fn(&[u8], usize, usize) -> Result<Grid>;
    formats::write_packed => fn(&Grid, Vec<u8>) -> Result<()>;
    formats::write_rle => Writer;
    formats::write_macrocell => Writer;

    Grid::new => fn(usize, usize) -> Grid;
    Grid::from_fn => fn(usize, usize, CellTest) -> Grid;
    Grid::random => fn(usize, usize, f64, u64) -> Grid;
    Grid::width => fn(&Grid) -> usize;
    Grid::height => fn(&Grid) -> usize;
    Grid::bounds => fn(&Grid) -> Rect;
    Grid::population => fn(&Grid) -> u64;
    Grid::get => fn(&Grid, usize, usize) -> bool;
    Grid::set => fn(&mut Grid, usize, usize, bool);
    Grid::word => fn(&Grid, usize, usize) -> u64;
    Grid::add_word => fn(&mut Grid, usize, usize, u64);
    |grid| grid.live_cells().next() => fn(&Grid) -> Option<(usize, usize)>;
    Grid::view => fn(&Grid) -> View<'_>;

    GridBuilder::new => fn() -> GridBuilder;
    GridBuilder::push => fn(&mut GridBuilder, u64, usize);
    GridBuilder::cells => fn(&GridBuilder) -> usize;
    GridBuilder::finish => fn(GridBuilder, usize) -> Grid;

    Pattern::from_points => fn(Points, &dyn Budget) -> Result<Pattern>;
    Pattern::from_grid => fn(&Grid, &dyn Budget) -> Result<Pattern>;
    Pattern::translate => fn(&mut Pattern, i64, i64) -> Result<()>;
    Pattern::population => fn(&Pattern) -> u128;
    Pattern::bounds => fn(&Pattern) -> Rect;
    Pattern::view => fn(&Pattern) -> View<'_>;

    Rect { x: 0i64, y: 0i64, width: 0u64, height: 0u64 } => Rect;
    Rect::new(0i64, 0i64, 0u64, 0u64).area() => u64;
    Rect::new(0, 0, 0, 0).is_empty() => bool;
    Rect::contains => fn(Rect, Rect) -> bool;
    Rect::intersection => fn(Rect, Rect) -> Rect;
    Rect::union => fn(Rect, Rect) -> Rect;

    Rule::LIFE.next(true, 0u8) => bool;
    Rule::with_suffix => fn(&str) -> Suffixed;
    |suffix| (suffix.topology, suffix.width, suffix.height) => fn(Enclosure) -> (Topology, u64, u64);

    Topology::ALL => &[Topology];
    [Topology::Bounded, Topology::Torus, Topology::Plane] => [Topology; 3];
    Topology::Plane.name() => &str;

    View::window => fn(View<'static>, Rect) -> View<'static>;
    View::bounds => fn(&View<'static>) -> Rect;
    View::for_each_cell::<Error> => fn(&View<'static>, &dyn Budget, CellVisitor) -> Result<()>;
    View::for_each_word::<Error> => fn(&View<'static>, &dyn Budget, WordVisitor) -> Result<()>;
    View::to_grid => fn(&View<'static>, &dyn Budget) -> Result<Cow<'static, Grid>>;
    View::to_reduced_grid => fn(&View<'static>, u64, &dyn Budget) -> Result<Grid>;

    World::bounded => fn(Grid, Rule) -> World;
    World::torus => fn(Grid, Rule) -> World;
    World::plane => fn(Pattern, Rule) -> Result<World>;
    World::with_algorithm => fn(World, Algorithm) -> Result<World>;
    World::with_backend => fn(World, Backend) -> World;
    World::with_threads => fn(World, usize) -> World;
    World::with_known_period => fn(World, NonZeroU64) -> World;
    World::advance => fn(&mut World, u64) -> Result<()>;
    World::advance_within => fn(&mut World, u64, &dyn Budget) -> Result<()>;
    World::generation => fn(&World) -> u64;
    World::rule => fn(&World) -> Rule;
    World::topology => fn(&World) -> Topology;
    World::algorithm => fn(&World) -> Algorithm;
    World::population => fn(&World) -> u128;
    World::view => fn(&World) -> View<'_>;
    World::grid => fn(&World) -> Option<&Grid>;
    World::period => fn(&World) -> Option<NonZeroU64>;
    World::cell_updates => fn(&World) -> Option<u64>;
    World::memory => fn(&World) -> u64;
}

/// A budget that knows only the methods of release 1.
struct Strict {
    time: bool,
    memory: bool,
}

impl Budget for Strict {
    fn proceed(&self) -> bool {
        self.time
    }

    fn permit_memory(&self, _: u64) -> bool {
        self.memory
    }

    fn threads(&self) -> usize {
        1
    }
}

#[test]
fn a_budget_of_release_1_is_still_obeyed() {
    let outcome = |time, memory| {
        let mut world = World::torus(Grid::random(64, 64, 0.5, 1), Rule::LIFE);
        world
            .advance_within(10, &Strict { time, memory })
            .map_err(|error| error.kind())
    };
    assert_eq!(outcome(true, true), Ok(()));
    assert_eq!(outcome(false, true), Err(ErrorKind::Stopped));
    assert_eq!(outcome(true, false), Err(ErrorKind::OutOfMemory));
}
