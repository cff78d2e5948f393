//! Every loop whose length the input sets asks its budget. Work is counted in elementary steps (a
//! word, a cell or a node that is touched), which the innermost functions count by
//! themselves, whoever calls them.

use std::cell::Cell;
use std::io::sink;

use super::Threads;
use crate::analysis::{self, Search};
use crate::runtime::{STEPS, SubBudget};
use crate::{
    Algorithm, Batch, Budget, Grid, Pattern, Rect, Result, Rule, Topology, Unlimited, World,
    formats,
};

const MOST_STEPS: usize = 600_000;
/// Of 2^21 cells each, for work that goes cell by cell.
const SHAPES: [(usize, usize); 5] = [
    (2048, 1024),
    (1, 1 << 21),
    (1 << 21, 1),
    (3, 1 << 19),
    (1 << 16, 32),
];

struct LongestStretch(Cell<usize>);

impl Budget for LongestStretch {
    fn proceed(&self) -> bool {
        self.0.set(self.0.get().max(STEPS.replace(0)));
        true
    }
}

#[track_caller]
fn asks_often<T>(what: &str, work: impl FnOnce(&dyn Budget) -> Result<T>) -> T {
    let budget = LongestStretch(Cell::new(0));
    STEPS.set(0);
    let outcome = work(&budget).unwrap();
    budget.proceed();

    let longest = budget.0.get();
    assert!(
        longest <= MOST_STEPS,
        "{what} went {longest} steps without asking"
    );
    outcome
}

/// The same, and the work must be so long that it would fail if it never asked.
#[track_caller]
fn needs_to_ask_and_does<T>(what: &str, work: impl FnOnce(&dyn Budget) -> Result<T>) -> T {
    struct Total<'a>(&'a dyn Budget, Cell<usize>);

    impl Budget for Total<'_> {
        fn proceed(&self) -> bool {
            self.1.set(self.1.get() + STEPS.get());
            self.0.proceed()
        }
    }

    asks_often(what, |budget| {
        let total = Total(budget, Cell::new(0));
        let outcome = work(&total);
        let steps = total.1.get() + STEPS.get();
        assert!(steps > MOST_STEPS, "{what} counted only {steps} steps");
        outcome
    })
}

fn advance_and_write(what: &str, mut world: World) {
    asks_often(&format!("stepping {what}"), |budget| {
        world.advance_within(2, budget)
    });
    asks_often(&format!("counting {what}"), |budget| {
        world.population_within(budget)
    });
    asks_often(&format!("converting {what}"), |budget| {
        world.prepare_view(budget)
    });
    let view = world.view();
    let what = format!("writing {what}");
    asks_often(&what, |budget| {
        formats::write_rle(&world, view, sink(), budget)
    });
    asks_often(&what, |budget| {
        formats::write_macrocell(&world, view, sink(), budget)
    });
    asks_often(&what, |budget| view.for_each_cell(budget, |_, _| Ok(())));
    asks_often(&what, |budget| {
        view.window(Rect {
            x: 0,
            y: 0,
            ..view.bounds().intersection(Rect::new(1, 1, 1 << 21, 1 << 8))
        })
        .to_grid(budget)
        .map(drop)
    });
    asks_often(&what, |budget| {
        view.to_reduced_grid(view.bounds().width.max(view.bounds().height) / 2048, budget)
    });
}

#[test]
#[should_panic = "without asking"]
fn work_that_does_not_ask_is_noticed() {
    asks_often("a soup", |_| Ok(Grid::random(2048, 1024, 0.5, 1)));
}

#[test]
fn finite_worlds_of_every_shape_ask_under_every_algorithm() {
    for (width, height) in SHAPES {
        let grid = asks_often("a soup", |budget| {
            Grid::random_within(width, height, 0.4, 1, budget)
        });
        let mut packed = Vec::new();
        asks_often("packing", |budget| {
            formats::write_packed_within(&grid, &mut packed, budget)
        });
        asks_often("packed rows", |budget| {
            formats::read_packed_within(&packed, width, height, budget)
        });
        for edges in [Topology::Bounded, Topology::Torus, Topology::Klein]
            .iter()
            .filter_map(|topology| topology.edges())
        {
            for algorithm in [
                Algorithm::Bitwise,
                Algorithm::Copy,
                Algorithm::InPlace,
                Algorithm::NeighborCount,
            ] {
                let mut world = World::finite(grid.clone(), edges, Rule::LIFE)
                    .with_algorithm(algorithm)
                    .unwrap();
                let what = format!("{width}×{height} {edges:?} under {algorithm}");
                asks_often(&what, |budget| {
                    world
                        .advance_within(2, budget)
                        .and_then(|()| world.prepare_view(budget))
                });
            }
        }
        advance_and_write(&format!("{width}×{height}"), World::torus(grid, Rule::LIFE));
    }
}

#[test]
fn the_kernel_asks_on_boards_of_many_words() {
    for (width, height) in [
        (8192, 8192),
        (1, 1 << 26),
        (1 << 26, 1),
        (64, 1 << 20),
        (1 << 19, 32),
    ] {
        // A soup, so that no cycle is found and skipped. The generations are several slices' work.
        let soup = Grid::random(width, height, 0.5, 1);
        let mut world = World::torus(soup, Rule::LIFE).with_threads(1);
        let what = format!("{width}×{height}");
        needs_to_ask_and_does(&what, |budget| world.advance_within(64, budget));
        asks_often(&what, |budget| world.prepare_view(budget));
    }
}

#[test]
fn batches_of_small_and_of_large_boards_ask() {
    for (len, side, generations) in [(1 << 14, 16, 1000), (512, 32, 10_000), (3, 1024, 1000)] {
        let what = format!("{len} boards of {side}×{side}");
        let batch = asks_often(&what, |budget| {
            Batch::random(len, side, side, 0.5, 1, budget)
        });
        // A rule that never settles, so that no cycle is found and skipped.
        let batch = batch.with_rule("B2/S".parse().unwrap()).with_threads(1);
        needs_to_ask_and_does(&what, |budget| batch.advanced(generations, budget));
    }
}

#[test]
fn an_analysis_asks_in_a_finite_world_and_on_the_plane() {
    let soup = Grid::random(512, 512, 0.4, 1);
    let pattern = Pattern::from_grid(&soup, &Unlimited).unwrap();
    let plane = World::plane(pattern, Rule::LIFE).unwrap();
    let torus = World::torus(Grid::random(1024, 1024, 0.4, 1), "B2/S".parse().unwrap());
    for (what, world) in [("the plane", plane), ("a torus", torus)] {
        let world = world.with_threads(1);
        needs_to_ask_and_does(what, |budget| analysis::analyze(world, 10_000, budget));
    }
}

#[test]
fn a_soup_search_asks() {
    let search = Search::new("k", Rule::LIFE).with_threads(1);
    needs_to_ask_and_does("soups", |budget| search.run(0..300, budget));
}

#[test]
fn the_plane_asks_under_every_algorithm() {
    let soup = Grid::random(6000, 6000, 0.4, 1);
    let scattered = (0..9000i64)
        .flat_map(|n| (0..3).map(move |dx| ((n * n * 7_777_777) % (1 << 40) + dx, n << 26)));
    for (what, pattern) in [
        (
            "a soup",
            asks_often("a grid", |budget| Pattern::from_grid(&soup, budget)),
        ),
        (
            "far-apart points",
            asks_often("points", |budget| Pattern::from_points(scattered, budget)),
        ),
    ] {
        for algorithm in [Algorithm::Bitwise, Algorithm::HashLife] {
            let world = World::plane(pattern.clone(), Rule::LIFE)
                .unwrap()
                .with_algorithm(algorithm)
                .unwrap();
            advance_and_write(&format!("{what} under {algorithm}"), world);
        }
    }
}

#[test]
fn a_thumbnail_takes_work_for_its_pixels_and_leaves_and_not_for_its_cells() {
    let doublings: String = (4..=14)
        .map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3))
        .collect();
    let blocks = format!("[M2]\n**..**$**..**$$$**..**$**..**$\n{doublings}");
    let Ok(formats::Content::Pattern(file)) = formats::read(blocks.as_bytes(), None, &Unlimited)
    else {
        panic!()
    };
    for factor in [32, 63, 64, 65, 128] {
        STEPS.set(0);
        let thumbnail = file
            .pattern
            .view()
            .to_reduced_grid(factor, &Unlimited)
            .unwrap();
        assert!(
            STEPS.get() < 8 << 18,
            "{} steps for 2^18 leaves at a factor of {factor}",
            STEPS.get()
        );
        assert!(thumbnail.population() * 10 > thumbnail.bounds().area() * 9);
    }
}

#[test]
fn every_reader_asks_on_many_lines_and_on_one_long_one() {
    let many = |text: &str| text.repeat(1 << 20);
    for (what, text) in [
        ("blank lines", format!("O{}O", many("\n"))),
        ("blank lines above", format!("{}O", many("\n"))),
        ("comments", format!("{}O", many("!\n"))),
        ("a tall drawing", many(".O\n")),
        ("a wide drawing", many(".O")),
        ("blocks", format!("#P 0 0\n{}", many(".*\n"))),
        ("coordinates", many("5 7\n")),
        ("tall RLE", many("o$\n")),
        ("wide RLE", format!("x = 0, y = 0\n{}!", many("99b$"))),
        ("prose after RLE", format!("o!{}", many("\nfin"))),
        ("a tall grid", many("0\n")),
        ("a wide grid", many("0,1,")),
        ("marks", many("x,,")),
        ("an array", format!("a = [[{}0]]", many("0, "))),
        ("a bitmap", format!("P1 2 1048576 {}", many("01"))),
        ("an apgcode", format!("xp2_{}", many("7"))),
        ("macrocell", format!("[M2]\n{}*$", many("#\n"))),
    ] {
        asks_often(what, |budget| formats::read(text.as_bytes(), None, budget));
    }
    let array = [formats::npy_header(&[1024, 1024]), vec![1; 1 << 20]].concat();
    asks_often("an array", |budget| formats::read(&array, None, budget));
}

#[test]
fn a_part_of_some_work_keeps_to_its_share_of_the_cores() {
    assert_eq!(SubBudget::new(&Threads(3), 1000).threads(), 3);
}
