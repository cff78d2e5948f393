//! Turning a grid, a live cell at a time.

use super::Grid;
use crate::error::{Error, Result};
use crate::geometry::Turn;
use crate::runtime::Budget;

impl Turn {
    /// The turned grid.
    pub fn grid(self, grid: &Grid, budget: &dyn Budget) -> Result<Grid> {
        budget.reserve(grid.memory())?;
        let (width, height) = self.size(grid.width(), grid.height());
        let mut turned = Grid::new(width, height);
        for (layer, cells) in grid.layers().enumerate() {
            let turned = turned.layer_mut(layer);
            cells.view().for_each_cell(budget, |x, y| {
                let (x, y) = self.apply(grid.bounds(), x, y);
                turned.add_word(x as usize, y as usize, 1);
                Ok::<_, Error>(())
            })?;
        }
        Ok(turned)
    }
}
