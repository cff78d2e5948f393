//! numpy's `.npy` files, versions 1 to 3. The data is never copied, and never a pickle.

use super::text::{find, number, trim};
use crate::cells::Grid;
use crate::error::{Error, Result, quote};
use crate::runtime::Budget;

const MAGIC: &[u8] = b"\x93NUMPY";
/// numpy itself refuses a longer one.
const LONGEST_HEADER: usize = 10_000;

/// An array whose data has been checked to have the length that its header claims.
pub(crate) struct Npy<'a> {
    pub(crate) shape: Vec<usize>,
    pub(crate) fortran_order: bool,
    pub(crate) data: &'a [u8],
    /// The bytes of the number 1, and the place of the byte that has a float's sign.
    pub(crate) one: Vec<u8>,
    sign: Option<usize>,
}

/// Whether `file` starts as a `.npy` file does.
pub fn is_npy(file: &[u8]) -> bool {
    file.starts_with(MAGIC)
}

/// The start of a `.npy` file of `uint8` in C order. The bytes of the array follow it.
pub fn npy_header(shape: &[u64]) -> Vec<u8> {
    let sides: String = shape.iter().map(|side| format!("{side}, ")).collect();
    let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({sides}), }}");
    let len = (MAGIC.len() + 5 + fields.len()).next_multiple_of(64) - MAGIC.len() - 4;
    [
        MAGIC,
        &[1, 0],
        &(len as u16).to_le_bytes(),
        format!("{fields:0$}\n", len - 1).as_bytes(),
    ]
    .concat()
}

impl<'a> Npy<'a> {
    pub(crate) fn parse(file: &'a [u8]) -> Result<Self> {
        let (len, rest) = match file.get(MAGIC.len()..).unwrap_or_default() {
            [1, _, a, b, rest @ ..] => (usize::from(u16::from_le_bytes([*a, *b])), rest),
            [2 | 3, _, a, b, c, d, rest @ ..] => {
                (u32::from_le_bytes([*a, *b, *c, *d]) as usize, rest)
            }
            [version @ (0 | 4..), ..] => {
                return Err(Error::unsupported(format!(
                    "version {version} of .npy is not read"
                )));
            }
            rest => (usize::MAX, rest),
        };
        let (header, data) = rest.split_at_checked(len).ok_or_else(|| {
            Error::invalid_pattern(
                "the .npy file is cut off in its header, as `curl -d` leaves it; use \
                 `--data-binary`",
            )
        })?;
        let damaged = || {
            Error::invalid_pattern(format!(
                "the header of the .npy file is damaged: {}",
                quote(header)
            ))
        };
        let value = |key: &str| {
            let rest = &header[find(&header[..len.min(LONGEST_HEADER)], key)? + key.len()..];
            Some(trim(trim(rest.get(1..)?).strip_prefix(b":")?))
        };

        let sides = value("shape")
            .and_then(|value| value.strip_prefix(b"(")?.split(|&byte| byte == b')').next())
            .ok_or_else(damaged)?;
        let sides = sides
            .split(|&byte| byte == b',')
            .map(trim)
            .filter(|side| !side.is_empty())
            .take(33);
        // Python 2 wrote an L after each.
        let shape = sides
            .map(|side| number(side.strip_suffix(b"L").unwrap_or(side)))
            .collect::<Option<Vec<usize>>>()
            .ok_or_else(damaged)?;
        let fortran_order = match value("fortran_order").ok_or_else(damaged)? {
            order if order.starts_with(b"True") || order.starts_with(b"False") => order[0] == b'T',
            _ => return Err(damaged()),
        };
        let kind = value("descr")
            .and_then(|value| value.get(1..)?.split(|byte| b"'\"".contains(byte)).next())
            .ok_or_else(damaged)?;
        let mut one = match kind.get(1..).unwrap_or_default() {
            b"f2" => vec![0, 0x3c],
            b"f4" => 1f32.to_le_bytes().into(),
            b"f8" => 1f64.to_le_bytes().into(),
            [b'b' | b'i' | b'u', size @ (b'1' | b'2' | b'4' | b'8')] => {
                1u64.to_le_bytes()[..usize::from(size - b'0')].into()
            }
            _ => {
                return Err(Error::unsupported(format!(
                    "a .npy array of {} is not read; save booleans, integers or floats",
                    quote(kind)
                )));
            }
        };
        let is_big_endian = kind[0] == b'>';
        if is_big_endian {
            one.reverse();
        }
        let sign = (kind[1] == b'f').then_some(if is_big_endian { 0 } else { one.len() - 1 });

        let claimed = shape
            .iter()
            .try_fold(one.len(), |len, &side| len.checked_mul(side));
        if claimed != Some(data.len()) {
            let (claimed, found) = (
                claimed.map_or("too many".into(), |len| len.to_string()),
                data.len(),
            );
            let cause = format!(
                "a .npy array of shape {shape:?} takes {claimed} bytes, but {found} follow its \
                 header"
            );
            return Err(Error::invalid_pattern(cause + "; is it cut off?"));
        }
        Ok(Self {
            shape,
            fortran_order,
            data,
            one,
            sign,
        })
    }

    /// Item number `index` of the data, unless it is neither 0 nor 1.
    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Option<bool> {
        let item = &self.data[index * self.one.len()..][..self.one.len()];
        let is_zero = item
            .iter()
            .enumerate()
            .all(|(at, &byte)| byte == 0 || byte == 0x80 && Some(at) == self.sign);
        (is_zero || item.iter().eq(&self.one)).then_some(!is_zero)
    }

    pub(super) fn to_grid(&self, budget: &dyn Budget) -> Result<Grid> {
        let (&[height, width] | &[1, height, width]) = &self.shape[..] else {
            let advice = if self.shape.len() == 3 {
                "send one board of it, or all of them as a batch"
            } else {
                "a board has two axes"
            };
            return Err(Error::invalid_pattern(format!(
                "the .npy array has the shape {:?}; {advice}",
                self.shape
            )));
        };
        budget.reserve((self.data.len() / self.one.len() / 8) as u64)?;
        let mut stray = None;
        let grid = Grid::from_cells(width, height, budget, |cell| {
            let index = if self.fortran_order {
                cell % width * height + cell / width
            } else {
                cell
            };
            let alive = self.cell(index);
            stray = stray.or(alive.is_none().then_some(cell));
            alive == Some(true)
        })?;
        stray.map_or(Ok(grid), |cell| {
            Err(Error::invalid_pattern(format!(
                "row {}, column {} (counted from 0) of the array is neither 0 nor 1",
                cell / width,
                cell % width
            )))
        })
    }
}
