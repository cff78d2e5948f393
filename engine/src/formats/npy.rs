//! numpy's `.npy` files, versions 1 to 3. The data is never copied, and never a pickle.

use super::text::{find, number, trim};
use crate::cells::{Grid, GridBuilder};
use crate::error::{Error, Result, quote};
use crate::layers::{as_state, layers_for};
use crate::runtime::{Budget, Pace, count_steps};

const MAGIC: &[u8] = b"\x93NUMPY";
/// numpy itself refuses a longer one.
const LONGEST_HEADER: usize = 10_000;

/// numpy has at most 32 axes, so one more shows that a shape is none of its own.
const MOST_AXES: usize = 33;
/// The version and the header's length, in a file of version 1.
const PREAMBLE_LEN: usize = MAGIC.len() + 4;

/// An array whose data has been checked to have the length that its header claims.
pub(crate) struct Npy<'a> {
    pub(crate) shape: Vec<usize>,
    pub(crate) fortran_order: bool,
    pub(crate) data: &'a [u8],
    /// The bytes of the number 1, and the place of the byte that has a float's sign.
    pub(crate) one: Vec<u8>,
    sign: Option<usize>,
    /// To numpy any byte but 0 is true, and Pillow's is 255.
    is_boolean: bool,
    is_signed: bool,
    is_big_endian: bool,
}

/// Whether `file` starts as a `.npy` file does.
pub fn is_npy(file: &[u8]) -> bool {
    file.starts_with(MAGIC)
}

/// The start of a `.npy` file of `uint8` in C order. The bytes of the array follow it.
pub fn npy_header(shape: &[u64]) -> Vec<u8> {
    let sides: String = shape.iter().map(|side| format!("{side}, ")).collect();
    let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({sides}), }}");

    // Spaces and a line end pad it, so that the data starts at a multiple of 64.
    let len = (PREAMBLE_LEN + fields.len() + 1).next_multiple_of(64) - PREAMBLE_LEN;
    let padded = format!("{fields:width$}\n", width = len - 1);
    [
        MAGIC,
        &[1, 0],
        &(len as u16).to_le_bytes(),
        padded.as_bytes(),
    ]
    .concat()
}

/// The header of a file, which is a Python dictionary.
struct Header<'a>(&'a [u8]);

impl<'a> Header<'a> {
    /// The header, and the data after it.
    fn split(file: &'a [u8]) -> Result<(Self, &'a [u8])> {
        let parts = match file.get(MAGIC.len()..).unwrap_or_default() {
            [1, _, a, b, rest @ ..] => rest.split_at_checked(u16::from_le_bytes([*a, *b]).into()),
            [2 | 3, _, a, b, c, d, rest @ ..] => {
                rest.split_at_checked(u32::from_le_bytes([*a, *b, *c, *d]) as usize)
            }
            [version @ (0 | 4..), ..] => {
                return Err(Error::unsupported(format!(
                    "version {version} of .npy is not read"
                )));
            }
            _ => None,
        };
        let (header, data) = parts
            .ok_or_else(|| Error::invalid_pattern("the .npy file is cut off in its header"))?;
        Ok((Self(header), data))
    }

    /// All that follows `'key':`.
    fn value(&self, key: &str) -> Option<&'a [u8]> {
        let Self(text) = *self;
        let start = find(&text[..text.len().min(LONGEST_HEADER)], key)?;
        let after_quote = text.get(start + key.len() + 1..)?;
        Some(trim(trim(after_quote).strip_prefix(b":")?))
    }

    fn shape(&self) -> Option<Vec<usize>> {
        let tuple = self.value("shape")?.strip_prefix(b"(")?;
        let sides = tuple.split(|&byte| byte == b')').next()?;
        sides
            .split(|&byte| byte == b',')
            .map(trim)
            .filter(|side| !side.is_empty())
            .take(MOST_AXES)
            // Python 2 wrote an L after each.
            .map(|side| number(side.strip_suffix(b"L").unwrap_or(side)))
            .collect()
    }

    fn is_fortran_order(&self) -> Option<bool> {
        match self.value("fortran_order")? {
            order if order.starts_with(b"True") => Some(true),
            order if order.starts_with(b"False") => Some(false),
            _ => None,
        }
    }

    /// The type of the items, such as `<f8`: their byte order, their kind and their size.
    fn item_type(&self) -> Option<&'a [u8]> {
        let after_quote = self.value("descr")?.get(1..)?;
        after_quote.split(|byte| b"'\"".contains(byte)).next()
    }
}

/// The bytes of the number 1 in that type, the least significant first.
fn little_endian_one(item_type: &[u8]) -> Result<Vec<u8>> {
    Ok(match item_type.get(1..).unwrap_or_default() {
        b"f2" => vec![0, 0x3c],
        b"f4" => 1f32.to_le_bytes().into(),
        b"f8" => 1f64.to_le_bytes().into(),
        [b'b' | b'i' | b'u', size @ (b'1' | b'2' | b'4' | b'8')] => {
            1u64.to_le_bytes()[..usize::from(size - b'0')].into()
        }
        _ => {
            let name = quote(item_type);
            return Err(Error::unsupported(format!(
                "a .npy array of {name} is not read; save booleans, integers or floats"
            )));
        }
    })
}

impl<'a> Npy<'a> {
    pub(crate) fn parse(file: &'a [u8]) -> Result<Self> {
        let (header, data) = Header::split(file)?;
        let damaged = || {
            Error::invalid_pattern(format!(
                "the header of the .npy file is damaged: {}",
                quote(header.0)
            ))
        };
        let shape = header.shape().ok_or_else(damaged)?;
        let fortran_order = header.is_fortran_order().ok_or_else(damaged)?;
        let item_type = header.item_type().ok_or_else(damaged)?;

        let mut one = little_endian_one(item_type)?;
        let mut highest_byte = one.len() - 1;
        if item_type[0] == b'>' {
            one.reverse();
            highest_byte = 0;
        }
        let sign = (item_type[1] == b'f').then_some(highest_byte);

        let claimed = shape
            .iter()
            .try_fold(one.len(), |len, &side| len.checked_mul(side));
        if claimed != Some(data.len()) {
            let claimed = claimed.map_or("too many".into(), |len| len.to_string());
            let found = data.len();
            return Err(Error::invalid_pattern(format!(
                "a .npy array of shape {shape:?} takes {claimed} bytes, but {found} follow its \
                 header; is it cut off?"
            )));
        }
        Ok(Self {
            shape,
            fortran_order,
            data,
            one,
            sign,
            is_boolean: item_type[1] == b'b',
            is_signed: item_type[1] == b'i',
            is_big_endian: item_type[0] == b'>',
        })
    }

    /// Item number `index` of the data, unless it is neither 0 nor 1.
    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Option<bool> {
        let item = &self.data[index * self.one.len()..][..self.one.len()];
        // A float's zero may be negative.
        let is_sign = |at: usize, byte: u8| byte == 0x80 && Some(at) == self.sign;
        let is_zero = item
            .iter()
            .enumerate()
            .all(|(at, &byte)| byte == 0 || is_sign(at, byte));
        (is_zero || self.is_boolean || item.iter().eq(&self.one)).then_some(!is_zero)
    }

    /// The same, unless it is not one of so many `states`.
    #[inline]
    fn state(&self, index: usize, states: u16) -> Option<u8> {
        let len = self.one.len();
        let item = self.data[index * len..][..len].iter();
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian {
            item.fold(0, append)
        } else {
            item.rev().fold(0, append)
        };

        let number = match (self.sign, len) {
            _ if self.is_boolean => bits.min(1) as f64,
            (None, _) if self.is_signed && bits >> (8 * len - 1) == 1 => return None,
            (None, _) => bits as f64,
            // Moved into the top of a wider float, a half has the wrong bias and nothing else.
            (Some(_), 2) => {
                f64::from_bits((bits >> 15) << 63 | (bits & 0x7fff) << 42) * 2f64.powi(1023 - 15)
            }
            (Some(_), 4) => f32::from_bits(bits as u32).into(),
            (Some(_), _) => f64::from_bits(bits),
        };
        as_state(number, states)
    }

    /// Board number `board` of `boards`, each of which has that `width` and `height`.
    pub(crate) fn board_of_states(
        &self,
        [board, boards]: [usize; 2],
        [width, height]: [usize; 2],
        states: u16,
        budget: &dyn Budget,
    ) -> Result<Grid> {
        budget.reserve((width * height / 4 * layers_for(states)) as u64)?;
        let mut builder = GridBuilder::new();
        let mut pace = Pace::new(budget, 1 << 16);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            pace.spend(1)?;
            count_steps(1);
            let index = match self.fortran_order {
                true => (x * height + y) * boards + board,
                false => (board * height + y) * width + x,
            };
            let Some(state) = self.state(index, states) else {
                let board = if boards > 1 {
                    format!("board {board}, ")
                } else {
                    String::new()
                };
                return Err(Error::invalid_pattern(format!(
                    "{board}row {y}, column {x} (counted from 0) of the array is not a whole number from 0 to {}",
                    states - 1
                )));
            };
            builder.push_state(state);
        }
        Ok(builder.finish(width))
    }

    pub(super) fn to_grid(&self, states: u16, budget: &dyn Budget) -> Result<Grid> {
        // Machine learning adds axes of length one, for the batch and for the channel.
        let (&[height, width]
        | &[1, height, width]
        | &[height, width, 1]
        | &[1, 1, height, width]
        | &[1, height, width, 1]) = &self.shape[..]
        else {
            let advice = match self.shape[..] {
                [_, _, 3 | 4] => {
                    "send one board of it, or all of them as a batch; if the last axis is \
                     of colours, send one of those"
                }
                [_, _, _] => "send one board of it, or all of them as a batch",
                _ => "a board has two axes",
            };
            return Err(Error::invalid_pattern(format!(
                "the .npy array has the shape {:?}; {advice}",
                self.shape
            )));
        };
        if states > 2 && !self.data.is_empty() {
            return self.board_of_states([0, 1], [width, height], states, budget);
        }
        budget.reserve((self.data.len() / self.one.len() / 8) as u64)?;

        let mut first_stray = None;
        let grid = Grid::from_cells(width, height, budget, |cell| {
            let index = if self.fortran_order {
                cell % width * height + cell / width
            } else {
                cell
            };
            self.cell(index).unwrap_or_else(|| {
                first_stray.get_or_insert(cell);
                false
            })
        })?;

        let Some(stray) = first_stray else {
            return Ok(grid);
        };
        let (x, y) = (stray % width, stray / width);
        Err(Error::invalid_pattern(format!(
            "row {y}, column {x} (counted from 0) of the array is neither 0 nor 1"
        )))
    }
}
