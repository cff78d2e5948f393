//! A batch from and to numpy's arrays, which have a byte or more a cell. Vectors convert 64 cells
//! at a time, and what is unusual goes cell by cell.

use super::{Batch, SLICE};
use crate::bits::{bits_at, low_bits};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::npy::Npy;
use crate::rule::generations::MOST_STATES;
use crate::runtime::{Budget, Pace};
use crate::vector::{Vector, VectorTask};

impl Batch {
    /// Reads a `.npy` file of 0 and 1, of any plain type and either order, whose axes are (boards,
    /// height, width) or (boards, 1, height, width).
    pub fn from_npy(file: &[u8], budget: &dyn Budget) -> Result<Self> {
        let array = Npy::parse(file)?;
        let [len, height, width] = axes_of(&array)?;
        let mut batch = Self::dead(len, width, height, budget)?;
        let cells = len * batch.cells();
        let mut pace = Pace::new(budget, 16 * SLICE);

        let mut first = 0;
        while first < cells {
            if !array.fortran_order {
                let words = batch.pack_plain_words(&array, first);
                pace.spend(16 * words)?;
                first += 64 * words;
            }
            // The last few cells, and any word that held something unusual.
            for cell in first..cells.min(first + 64) {
                batch.read_cell(&array, cell)?;
            }
            pace.spend(256)?;
            first += 64;
        }
        Ok(batch)
    }

    /// The same for a file that may have any states.
    pub fn from_npy_with_states(file: &[u8], budget: &dyn Budget) -> Result<Self> {
        let array = Npy::parse(file)?;
        let [len, height, width] = axes_of(&array)?;
        match Self::from_npy(file, budget) {
            // Bits alone are read far faster.
            Err(error) if error.kind() == ErrorKind::InvalidPattern => {
                Self::from_fn(len, width, height, budget, |board| {
                    array.board_of_states([board, len], [width, height], MOST_STATES, budget)
                })
            }
            outcome => outcome,
        }
    }

    /// Reads up to a slice of whole words from cell number `first` on, and says how many.
    fn pack_plain_words(&mut self, array: &Npy<'_>, first: usize) -> usize {
        let whole_words = self.len * self.cells() / 64;
        let end = whole_words.min((first + SLICE) / 64);
        self.backend.dispatch(Pack {
            data: &array.data[first * array.one.len()..],
            one: &array.one,
            words: &mut self.words[first / 64..end],
        })
    }

    #[inline]
    fn read_cell(&mut self, array: &Npy<'_>, cell: usize) -> Result<()> {
        let Self {
            len, width, height, ..
        } = *self;
        let board = cell / width / height;
        let (x, y) = (cell % width, cell / width % height);
        let index = if array.fortran_order {
            (x * height + y) * len + board
        } else {
            cell
        };

        let Some(alive) = array.cell(index) else {
            let place = format!("board {board}, row {y}, column {x} (counted from 0)");
            return Err(Error::invalid_pattern(format!(
                "{place} of the array is neither 0 nor 1"
            )));
        };
        self.words[cell / 64] |= u64::from(alive) << (cell % 64);
        Ok(())
    }

    /// Appends the cells of board number `index` to `bytes`, row by row, each as its state.
    ///
    /// # Panics
    ///
    /// If there is no such board.
    pub fn append_bytes(&self, index: usize, bytes: &mut Vec<u8>) {
        assert!(
            index < self.len,
            "a batch of {} has no board {index}",
            self.len
        );
        if !self.higher.is_empty() {
            let grid = self.grid(index);
            for (y, x) in
                (0..self.height).flat_map(|y| (0..self.width).step_by(64).map(move |x| (y, x)))
            {
                bytes.extend_from_slice(&grid.states(x, y)[..(self.width - x).min(64)]);
            }
            return;
        }
        self.backend.dispatch(Unpack {
            batch: self,
            index,
            bytes,
        });
    }

    /// Appends the rows of board number `index` to `bytes`, [packed](crate::formats::write_packed).
    ///
    /// # Panics
    ///
    /// If there is no such board.
    pub fn append_packed(&self, index: usize, bytes: &mut Vec<u8>) {
        assert!(
            index < self.len,
            "a batch of {} has no board {index}",
            self.len
        );
        // Rows that need no padding are written as one.
        let (rows, width) = if self.width.is_multiple_of(8) {
            (1, self.cells())
        } else {
            (self.height, self.width)
        };
        for row in index * rows..(index + 1) * rows {
            for x in (0..width).step_by(64) {
                let cells = (width - x).min(64);
                let word = bits_at(&self.words, row * width + x) & low_bits(cells);
                match word.reverse_bits().to_be_bytes() {
                    // A copy of a known length needs no call.
                    whole if cells == 64 => bytes.extend_from_slice(&whole),
                    part => bytes.extend_from_slice(&part[..cells.div_ceil(8)]),
                }
            }
        }
    }
}

/// The number of boards, their height and their width.
fn axes_of(array: &Npy<'_>) -> Result<[usize; 3]> {
    match array.shape[..] {
        [len, height, width] | [len, 1, height, width] => Ok([len, height, width]),
        ref shape => Err(Error::invalid_pattern(format!(
            "the .npy array has the shape {shape:?}; a batch has the axes (boards, height, width)"
        ))),
    }
}

/// Fills words from items that are `one` or all zero bytes, and stops before a word with any other.
struct Pack<'a> {
    data: &'a [u8],
    one: &'a [u8],
    words: &'a mut [u64],
}

impl VectorTask for Pack<'_> {
    /// The number of words filled.
    type Output = usize;

    fn run<V: Vector>(self) -> usize {
        V::enter(
            #[inline(always)]
            || match self.one.len() {
                1 => self.bytes::<V>(),
                2 => self.items::<V, u16>(),
                4 => self.items::<V, u32>(),
                _ => self.items::<V, u64>(),
            },
        )
    }
}

impl Pack<'_> {
    #[inline(always)]
    fn bytes<V: Vector>(self) -> usize {
        for (index, (word, flags)) in self
            .words
            .iter_mut()
            .zip(self.data.as_chunks::<64>().0)
            .enumerate()
        {
            let all = flags
                .as_chunks()
                .0
                .iter()
                .fold(0, |all, &eight| all | u64::from_ne_bytes(eight));
            if all & !0x0101_0101_0101_0101 != 0 {
                return index;
            }
            *word = V::pack_flags(flags);
        }
        self.words.len()
    }

    #[inline(always)]
    fn items<V: Vector, T: bytemuck::Pod + Eq>(self) -> usize {
        let one: T = bytemuck::pod_read_unaligned(self.one);
        for (index, (word, data)) in self
            .words
            .iter_mut()
            .zip(self.data.chunks_exact(64 * size_of::<T>()))
            .enumerate()
        {
            let items: [T; 64] = bytemuck::pod_read_unaligned(data);
            let mut alive = [0; 64];
            let mut dead = [0; 64];
            for cell in 0..64 {
                alive[cell] = (items[cell] == one).into();
                dead[cell] = (items[cell] == T::zeroed()).into();
            }
            *word = V::pack_flags(&alive);
            if *word | V::pack_flags(&dead) != !0 {
                return index;
            }
        }
        self.words.len()
    }
}

struct Unpack<'a> {
    batch: &'a Batch,
    index: usize,
    bytes: &'a mut Vec<u8>,
}

impl VectorTask for Unpack<'_> {
    type Output = ();

    fn run<V: Vector>(self) {
        V::enter(
            #[inline(always)]
            || {
                let mut left = self.batch.cells();
                for word in self.batch.board(self.index) {
                    match left {
                        64.. => self.bytes.extend_from_slice(&V::unpack_flags(word)),
                        _ => self.bytes.extend_from_slice(&V::unpack_flags(word)[..left]),
                    }
                    left = left.saturating_sub(64);
                }
            },
        );
    }
}
