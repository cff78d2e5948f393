//! The stored form of a small edit.
//!
//! It is a checksum as a [board](super::board) has, and then 17 bytes a cell: x and y as eight
//! bytes each with the most significant first, and the state.

use super::board::checksum;
use crate::error::{Code, Error, Result};

const CELL_LEN: usize = 17;

/// What an edit has set. No cell is in both lists.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct SetCells {
    pub(crate) alive: Vec<(i64, i64)>,
    pub(crate) dead: Vec<(i64, i64)>,
}

pub(crate) struct StoredEdit(pub(super) Vec<u8>);

impl StoredEdit {
    pub(crate) fn encode(cells: &SetCells, description: &str) -> Self {
        let mut list = Vec::new();
        for (state, cells) in [(0, &cells.dead), (1, &cells.alive)] {
            for (x, y) in cells {
                list.extend(x.to_be_bytes());
                list.extend(y.to_be_bytes());
                list.push(state);
            }
        }
        Self([&checksum(description, &list)[..], &list].concat())
    }

    pub(crate) fn decode(&self, description: &str) -> Result<SetCells> {
        let (stored, list) = self.0.split_first_chunk().ok_or_else(damaged)?;
        if checksum(description, list) != *stored {
            return Err(damaged());
        }

        let mut cells = SetCells::default();
        for bytes in list.as_chunks::<CELL_LEN>().0 {
            let number =
                |start: usize| i64::from_be_bytes(std::array::from_fn(|byte| bytes[start + byte]));
            let list = if bytes[16] == 0 {
                &mut cells.dead
            } else {
                &mut cells.alive
            };
            list.push((number(0), number(8)));
        }
        Ok(cells)
    }
}

fn damaged() -> Error {
    Code::Internal.error("a stored edit is damaged")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_is_read_unless_any_byte_or_its_description_is_damaged() {
        let cells = SetCells {
            alive: vec![(2, -1 << 50)],
            dead: vec![(0, 0), (-3, 4)],
        };
        let edit = StoredEdit::encode(&cells, "here");
        assert_eq!(edit.decode("here").unwrap(), cells);

        assert!(edit.decode("there").is_err());
        for at in 0..edit.0.len() {
            let mut damaged = StoredEdit(edit.0.clone());
            damaged.0[at] ^= 1;
            assert!(damaged.decode("here").is_err(), "byte {at}");
        }
    }
}
