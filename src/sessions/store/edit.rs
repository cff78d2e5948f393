//! The stored form of a small edit.
//!
//! It is a checksum as a [board](super::board) has, and then 17 bytes a cell: x and y as eight
//! bytes each with the most significant first, and the state.

use super::board::checksum;
use crate::error::{Code, Error, Result};
use crate::placement::Point;

const CELL_LEN: usize = 17;

pub(crate) struct StoredEdit(pub(super) Vec<u8>);

impl StoredEdit {
    /// `cells` are those that it has set.
    pub(crate) fn encode(cells: &[Point], description: &str) -> Self {
        let mut list = Vec::new();
        for &(x, y, state) in cells {
            list.extend(x.to_be_bytes());
            list.extend(y.to_be_bytes());
            list.push(state);
        }
        Self([&checksum(description, &list)[..], &list].concat())
    }

    pub(crate) fn decode(&self, description: &str) -> Result<Vec<Point>> {
        let (stored, list) = self.0.split_first_chunk().ok_or_else(damaged)?;
        if checksum(description, list) != *stored {
            return Err(damaged());
        }
        let point = |bytes: &[u8; CELL_LEN]| {
            let number =
                |start: usize| i64::from_be_bytes(std::array::from_fn(|byte| bytes[start + byte]));
            (number(0), number(8), bytes[16])
        };
        Ok(list.as_chunks().0.iter().map(point).collect())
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
        let cells = [(0, 0, 0), (-3, 4, 255), (2, -1 << 50, 1)];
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
