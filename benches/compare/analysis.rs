//! The soup search and the analysis, against the time that Golly takes for other work on the same
//! machine.

use life_engine::analysis::{self, Search};
use life_engine::formats::{self, Content};
use life_engine::{Rule, Unlimited, World, catalog};

use crate::peers::{self, Peers};
use crate::plane;
use crate::table::{Target, in_turns, row, seconds};

const SOUPS: u64 = 4000;

pub(crate) fn run(peers: &Peers) {
    let search = |threads| {
        seconds(|| {
            Search::new("k_lifeserver", Rule::LIFE)
                .with_threads(threads)
                .run(0..SOUPS, &Unlimited)
                .unwrap()
        })
    };
    let rate = |seconds: f64| SOUPS as f64 / seconds;
    let [one, two, gain] = in_turns(21, || search(1), || search(2));
    let figures = format!("{:.0} and {:.0} soups/s", rate(two), rate(one));
    row(
        "a soup search, two threads",
        figures,
        "× one thread",
        gain,
        Target::AtLeast(1.7),
    );
    if !peers.golly {
        return;
    }
    let large_soup = plane::soup_file();
    let [golly, we, ratio] = in_turns(
        21,
        || peers::quicklife(&large_soup, 10_000, true).seconds,
        || search(1),
    );
    let figures = format!("{:.0} soups/s; {golly:.3} s", rate(we));
    let measure = "soups while QuickLife runs the 1024² soup";
    row(
        "a soup search, one thread",
        figures,
        measure,
        ratio * SOUPS as f64,
        Target::AtLeast(4000.0),
    );

    for name in ["r-pentomino", "acorn", "rabbits"] {
        let rle = catalog::find(name).unwrap().rle;
        let Ok(Content::Pattern(file)) = formats::read(rle.as_bytes(), None, &Unlimited) else {
            panic!("{name}")
        };
        let world = World::plane(file.pattern, Rule::LIFE).unwrap();
        let analyze = || analysis::analyze(world.clone(), 100_000, &Unlimited).unwrap();
        let file = peers::rle_file(&world);
        let fate = analyze();
        let lifespan = fate.settled_at.unwrap();
        assert_eq!(
            fate.world.population(),
            peers::quicklife(&file, lifespan, false).population
        );
        let [we, golly, ratio] = in_turns(
            11,
            || seconds(analyze),
            || peers::quicklife(&file, lifespan, true).seconds,
        );
        let figures = format!("{:.1} and {:.1} ms", we * 1e3, golly * 1e3);
        row(
            &format!("analysing {name}"),
            figures,
            "× bgolly's time to its lifespan",
            ratio,
            Target::AtMost(3.0),
        );
    }
}
