//! The plane in a box that follows the pattern. The box is a bounded world with a margin that
//! nothing can cross in a few generations. After those, it is fitted again.

use crate::algorithm::Algorithm;
use crate::cells::{Grid, Pattern, View};
use crate::error::{Error, Result};
use crate::finite::{Cost, run_briefly};
use crate::geometry::{Edges, Rect};
use crate::period::Progress;
use crate::rule::AnyRule;
use crate::runtime::{Budget, SubBudget};
use crate::vector::Backend;

/// The margin is this share of the shorter side, which keeps both it and the fitting cheap.
const MARGIN_SHARE: u64 = 16;
const LEAST_MARGIN: u64 = 16;

/// What it takes to begin on a box, however small.
const START_COST: u64 = 1 << 19;

/// That of so many `generations`, if the `cells` do not spread.
pub(super) fn cost(cells: Rect, rule: &AnyRule, generations: u64) -> u64 {
    let one_box = next_box(cells, rule, generations);
    one_box
        .cost
        .saturating_mul(generations / one_box.generations)
}

/// The generations that one box is to last, and what those cost.
fn next_box(cells: Rect, rule: &AnyRule, generations: u64) -> Progress {
    let margin = (cells.width.min(cells.height) / MARGIN_SHARE).max(LEAST_MARGIN);
    let generations = generations.min((margin / rule.range()).max(1));
    let Rect { width, height, .. } = cells.grown(generations * rule.range());
    let cost = Cost::with_any_rule(width, height, Edges::Bounded, rule, Algorithm::Auto);
    Progress {
        generations,
        cost: cost.of(generations, 1).saturating_add(START_COST),
    }
}

/// What `pattern`, which is not empty, becomes in up to `generations`. It goes at least one, and
/// stops once it has cost about `most_cost`.
pub(super) fn run(
    pattern: &Pattern,
    rule: &AnyRule,
    generations: u64,
    most_cost: u64,
    backend: Backend,
    budget: &dyn Budget,
) -> Result<(Pattern, Progress)> {
    let mut progress = Progress {
        generations: 0,
        cost: 0,
    };
    let mut grid = Grid::new(0, 0);
    // Where the grid's top-left cell is on the plane, and the cells within the grid.
    let (mut left, mut top) = (0, 0);
    let mut cells = pattern.bounds();

    while progress.generations < generations && progress.cost <= most_cost && !cells.is_empty() {
        let step = affordable_box(
            cells,
            rule,
            generations - progress.generations,
            most_cost - progress.cost,
        );
        let source = if progress.generations == 0 {
            pattern.view()
        } else {
            grid.view()
        };
        let frame = cells.grown(step.generations * rule.range());

        let fitted = source
            .window(frame)
            .to_grid(&SubBudget::new(budget, grid.memory()))?
            .into_owned();
        drop(grid);
        grid = run_briefly(&fitted, rule, step.generations, backend, budget)?;
        (left, top) = (left + frame.x, top + frame.y);
        cells = live_bounds(grid.view(), budget)?;

        progress.generations += step.generations;
        progress.cost = progress.cost.saturating_add(step.cost);
    }

    let mut next = Pattern::from_grid(&grid, &SubBudget::new(budget, grid.memory()))?;
    next.translate(left, top)?;
    Ok((next, progress))
}

/// The next box, for fewer generations if all would cost too much.
fn affordable_box(cells: Rect, rule: &AnyRule, generations: u64, most_cost: u64) -> Progress {
    let whole = next_box(cells, rule, generations);
    let affordable = most_cost / (whole.cost / whole.generations);
    next_box(cells, rule, affordable.clamp(1, whole.generations))
}

fn live_bounds(view: View<'_>, budget: &dyn Budget) -> Result<Rect> {
    let (mut left, mut top, mut right, mut bottom) = (i64::MAX, i64::MAX, 0, 0);
    view.for_each_word(budget, |x, y, word| {
        left = left.min(x + i64::from(word.trailing_zeros()));
        right = right.max(x + i64::from(word.ilog2()) + 1);
        (top, bottom) = (top.min(y), y + 1);
        Ok::<_, Error>(())
    })?;
    Ok(Rect::between(left, top, right, bottom))
}
