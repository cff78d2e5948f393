//! Cells in their places, for a world that exists: a grid of its size, or a pattern on the plane.

use life_engine::{AnyRule, AnyWorld, Budget, Edges, Grid, Pattern, View};

use super::position::inside;
use super::size::Size;
use super::source::Point;
use crate::compute::POINTS_PER_SLICE;
use crate::error::{Code, Error, Result};

pub(crate) enum Placed {
    Grid(Grid),
    Pattern(Pattern),
}

impl Placed {
    /// The plane has no `size`.
    pub(crate) fn empty(size: Option<Size>) -> Self {
        match size {
            Some(size) => Self::Grid(size.dead_grid()),
            None => Self::Pattern(Pattern::default()),
        }
    }

    pub(crate) fn of(world: &AnyWorld, budget: &dyn Budget) -> Result<Self> {
        world.prepare_view(budget)?;
        Ok(match world.grid() {
            Some(grid) => Self::Grid(grid.clone()),
            None => Self::Pattern(world.view().to_pattern(budget)?),
        })
    }

    pub(crate) fn copy(&self, budget: &dyn Budget) -> Result<Self> {
        Ok(match self {
            Self::Grid(grid) => Self::Grid(grid.clone()),
            Self::Pattern(pattern) => Self::Pattern(pattern.view().to_pattern(budget)?),
        })
    }

    pub(crate) fn view(&self) -> View<'_> {
        match self {
            Self::Grid(grid) => grid.view(),
            Self::Pattern(pattern) => pattern.view(),
        }
    }

    pub(crate) fn population(&self) -> u128 {
        match self {
            Self::Grid(grid) => grid.population().into(),
            Self::Pattern(pattern) => pattern.population(),
        }
    }

    /// Gives the live cells of `other`, which is for the same world, the states that they have there.
    pub(crate) fn add(&mut self, other: &Self, budget: &dyn Budget) -> Result<()> {
        match (self, other) {
            (Self::Pattern(own), Self::Pattern(other)) => Ok(own.add(other, budget)?),
            (Self::Grid(own), Self::Grid(other)) if own.bounds() == other.bounds() => {
                Ok(own.add(other, budget)?)
            }
            _ => Err(mismatch()),
        }
    }

    pub(crate) fn set(&mut self, cells: &[Point], budget: &dyn Budget) -> Result<()> {
        match self {
            _ if cells.is_empty() => {}
            Self::Pattern(own) => {
                own.remove(
                    &Pattern::from_points(cells.iter().map(|&(x, y, _)| (x, y)), budget)?,
                    budget,
                )?;
                let live = cells.iter().copied().filter(|&(_, _, state)| state != 0);
                own.add(&Pattern::from_states(live, budget)?, budget)?;
            }
            Self::Grid(own) => {
                for slice in cells.chunks(POINTS_PER_SLICE) {
                    budget.check()?;
                    for &(x, y, state) in slice {
                        let (x, y) = inside(x, y, own.bounds())?;
                        own.set_state(x, y, state);
                    }
                }
            }
        }
        Ok(())
    }

    /// The plane has no `edges`.
    pub(crate) fn into_world(
        self,
        edges: Option<Edges>,
        rule: AnyRule,
        budget: &dyn Budget,
    ) -> Result<AnyWorld> {
        match (self, edges) {
            (Self::Grid(grid), Some(edges)) => Ok(AnyWorld::enclosed(grid, edges, rule, budget)?),
            (Self::Pattern(pattern), None) => Ok(AnyWorld::on_plane(pattern, rule, budget)?),
            _ => Err(mismatch()),
        }
    }
}

fn mismatch() -> Error {
    Code::Internal.error("the cells are for another shape of world")
}
