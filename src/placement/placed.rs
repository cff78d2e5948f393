//! Cells in their places, for a world that exists: a grid of its size, or a pattern on the plane.

use life_engine::{Budget, Edges, Grid, Pattern, Rule, View, World};

use super::position::inside;
use super::size::Size;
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

    pub(crate) fn of(world: &World, budget: &dyn Budget) -> Result<Self> {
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

    /// Brings to life the live cells of `other`, which is for the same world.
    pub(crate) fn add(&mut self, other: &Self, budget: &dyn Budget) -> Result<()> {
        match (self, other) {
            (Self::Pattern(own), Self::Pattern(other)) => Ok(own.add(other, budget)?),
            (Self::Grid(own), Self::Grid(other)) => {
                other.view().for_each_word(budget, |x, y, word| {
                    own.add_word(x as usize, y as usize, word);
                    Ok(())
                })
            }
            _ => Err(mismatch()),
        }
    }

    /// Makes `cells` alive or dead.
    pub(crate) fn set(
        &mut self,
        cells: &[(i64, i64)],
        alive: bool,
        budget: &dyn Budget,
    ) -> Result<()> {
        match self {
            _ if cells.is_empty() => {}
            Self::Pattern(own) => {
                let cells = Pattern::from_points(cells.iter().copied(), budget)?;
                let change = if alive { Pattern::add } else { Pattern::remove };
                change(own, &cells, budget)?;
            }
            Self::Grid(own) => {
                for slice in cells.chunks(POINTS_PER_SLICE) {
                    budget.check()?;
                    for &(x, y) in slice {
                        let (x, y) = inside(x, y, own.bounds())?;
                        own.set(x, y, alive);
                    }
                }
            }
        }
        Ok(())
    }

    /// The plane has no `edges`.
    pub(crate) fn into_world(self, edges: Option<Edges>, rule: Rule) -> Result<World> {
        match (self, edges) {
            (Self::Grid(grid), Some(edges)) => Ok(World::try_finite(grid, edges, rule)?),
            (Self::Pattern(pattern), None) => Ok(World::plane(pattern, rule)?),
            _ => Err(mismatch()),
        }
    }
}

fn mismatch() -> Error {
    Code::Internal.error("the cells are for another shape of world")
}
