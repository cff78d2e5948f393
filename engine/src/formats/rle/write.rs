//! Writing RLE. Cells come a word at a time, so a run of live ones is written only when it is known
//! to have ended.

use std::io::Write;

use crate::cells::View;
use crate::error::Result;
use crate::formats::rule_line::{Declaration, declare};
use crate::runtime::Budget;
use crate::world::{World, WorldRule};

const LINE_LEN: usize = 70;

/// Writes the cells of `view` as a whole RLE file, with the rule, the grid suffix and the position
/// that make it open in Golly as `world`.
pub fn write_rle(
    world: &World<impl WorldRule>,
    view: View<'_>,
    mut out: impl Write,
    budget: &dyn Budget,
) -> Result<()> {
    let Declaration {
        rule,
        origin: (origin_x, origin_y),
    } = declare(world)?;
    let frame = world.grid().map_or(view.bounds(), |grid| {
        grid.bounds().intersection(view.bounds())
    });
    // Golly reads `#CXRLE` on the first line only.
    writeln!(
        out,
        "#CXRLE Pos={},{}",
        frame.x - origin_x,
        frame.y - origin_y
    )?;
    let header = format!("x = {}, y = {}, rule = {rule}", frame.width, frame.height);
    // Golly needs the header on one line, but not its spaces.
    writeln!(
        out,
        "{}",
        if header.len() > LINE_LEN {
            header.replace(' ', "")
        } else {
            header
        }
    )?;

    let mut encoder = Encoder {
        out,
        line: Vec::with_capacity(2 * LINE_LEN),
        has_states: world.any_rule().states() > 2,
        left: frame.x,
        x: frame.x,
        y: frame.y,
        live: 0,
        state: 1,
    };
    if encoder.has_states {
        view.for_each_state(budget, |x, y, state| encoder.add(x, y, 1, state))?;
    } else {
        view.for_each_word(budget, |x, y, word| encoder.add_word(x, y, word))?;
    }
    encoder.end_live_run()?;
    encoder.run(1, b"!")?;
    encoder.line.push(b'\n');
    Ok(encoder.out.write_all(&encoder.line)?)
}

struct Encoder<W> {
    out: W,
    line: Vec<u8>,
    /// If not, cells are `b` and `o`.
    has_states: bool,
    /// Where each row starts.
    left: i64,
    /// The cell after the last one added.
    x: i64,
    y: i64,
    /// The length of the run of live cells that ends there, which may yet grow.
    live: u64,
    /// That of its cells.
    state: u8,
}

impl<W: Write> Encoder<W> {
    fn add_word(&mut self, mut x: i64, y: i64, mut word: u64) -> Result<()> {
        while word != 0 {
            let dead = word.trailing_zeros();
            let live = (word >> dead).trailing_ones();
            self.add(x + i64::from(dead), y, live, 1)?;
            x += i64::from(dead + live);
            word = word.unbounded_shr(dead + live);
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, x: i64, y: i64, len: u32, state: u8) -> Result<()> {
        if (x, y, state) != (self.x, self.y, self.state) {
            self.end_live_run()?;
        }
        if y != self.y {
            self.run(y.abs_diff(self.y), b"$")?;
            (self.x, self.y) = (self.left, y);
        }
        if x != self.x {
            self.run(
                x.abs_diff(self.x),
                if self.has_states { b"." } else { b"b" },
            )?;
        }
        self.live += u64::from(len);
        (self.x, self.state) = (x + i64::from(len), state);
        Ok(())
    }

    #[inline]
    fn end_live_run(&mut self) -> Result<()> {
        let letter = b'A' + (self.state - 1) % 24;
        match (std::mem::take(&mut self.live), (self.state - 1) / 24) {
            (0, _) => Ok(()),
            (live, _) if !self.has_states => self.run(live, b"o"),
            (live, 0) => self.run(live, &[letter]),
            (live, prefix) => self.run(live, &[b'p' + prefix - 1, letter]),
        }
    }

    #[inline]
    fn run<const LEN: usize>(&mut self, count: u64, letters: &[u8; LEN]) -> Result<()> {
        let start = self.line.len();
        match count {
            1 => {}
            2..=9 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.extend_from_slice(letters);
        if self.line.len() > LINE_LEN {
            self.line.insert(start, b'\n');
            self.out.write_all(&self.line[..=start])?;
            self.line.drain(..=start);
        }
        Ok(())
    }
}
