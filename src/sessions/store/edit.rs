//! The stored form of a small edit.
//!
//! It is a checksum as a [board](super::board) has, and then 17 bytes a cell: x and y as eight
//! bytes each with the most significant first, and the state.

use life_engine::Grid;

use super::board::checksum;
use crate::error::{Code, Error, Result};

const CELL_LEN: usize = 17;

/// A cell, and what an edit made of it.
pub(crate) struct SetCell {
    pub(crate) x: usize,
    pub(crate) y: usize,
    pub(crate) alive: bool,
}

pub(crate) struct StoredEdit(pub(super) Vec<u8>);

impl StoredEdit {
    pub(crate) fn encode(cells: &[SetCell], description: &str) -> Self {
        let mut list = Vec::with_capacity(cells.len() * CELL_LEN);
        for cell in cells {
            list.extend((cell.x as i64).to_be_bytes());
            list.extend((cell.y as i64).to_be_bytes());
            list.push(cell.alive.into());
        }
        Self([&checksum(description, &list)[..], &list].concat())
    }

    pub(crate) fn apply_to(&self, grid: &mut Grid, description: &str) -> Result<()> {
        let (stored, list) = self.0.split_first_chunk().ok_or_else(damaged)?;
        if checksum(description, list) != *stored {
            return Err(damaged());
        }

        for bytes in list.chunks(CELL_LEN) {
            let cell = decode(bytes)
                .filter(|cell| cell.x < grid.width() && cell.y < grid.height())
                .ok_or_else(damaged)?;
            grid.set(cell.x, cell.y, cell.alive);
        }
        Ok(())
    }
}

fn decode(bytes: &[u8]) -> Option<SetCell> {
    let (x, rest) = bytes.split_first_chunk()?;
    let (y, state) = rest.split_first_chunk()?;
    Some(SetCell {
        x: i64::from_be_bytes(*x).try_into().ok()?,
        y: i64::from_be_bytes(*y).try_into().ok()?,
        alive: *state.first()? != 0,
    })
}

fn damaged() -> Error {
    Code::Internal.error("a stored edit is damaged")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_is_applied_unless_any_byte_or_its_description_is_damaged() {
        let cell = |x, y, alive| SetCell { x, y, alive };
        let edit = StoredEdit::encode(&[cell(2, 1, true), cell(0, 0, false)], "here");
        let mut grid = Grid::from_fn(3, 2, |_, y| y == 0);
        edit.apply_to(&mut grid, "here").unwrap();
        assert_eq!(Vec::from_iter(grid.live_cells()), [(1, 0), (2, 0), (2, 1)]);

        assert!(edit.apply_to(&mut grid, "there").is_err());
        assert!(edit.apply_to(&mut Grid::new(2, 2), "here").is_err());
        for at in 0..edit.0.len() {
            let mut damaged = StoredEdit(edit.0.clone());
            damaged.0[at] ^= 1;
            assert!(damaged.apply_to(&mut grid, "here").is_err(), "byte {at}");
        }
    }
}
