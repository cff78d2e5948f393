//! Writing RLE. Cells come a word at a time, so a run of live ones is written only when it is known
//! to have ended.

use std::io::Write;

use crate::cells::View;
use crate::error::Result;
use crate::formats::rule_line::{Declaration, declare};
use crate::runtime::Budget;
use crate::world::World;

const LINE_LEN: usize = 70;

/// Writes the cells of `view` as a whole RLE file, with the rule, the grid suffix and the position
/// that make it open in Golly as `world`.
pub fn write_rle(
    world: &World,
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
        x: frame.x,
        y: frame.y,
        live: 0,
    };
    view.for_each_word(budget, |mut x, y, mut word| -> Result<()> {
        if y != encoder.y {
            encoder.end_live_run()?;
            encoder.run(y.abs_diff(encoder.y), b'$')?;
            encoder.x = frame.x;
            encoder.y = y;
        }
        while word != 0 {
            let dead = word.trailing_zeros();
            let live = (word >> dead).trailing_ones();
            encoder.add(x + i64::from(dead), live)?;
            x += i64::from(dead + live);
            word = word.unbounded_shr(dead + live);
        }
        Ok(())
    })?;
    encoder.end_live_run()?;
    encoder.run(1, b'!')?;
    encoder.line.push(b'\n');
    Ok(encoder.out.write_all(&encoder.line)?)
}

struct Encoder<W> {
    out: W,
    line: Vec<u8>,
    /// The cell after the last one added.
    x: i64,
    y: i64,
    /// The length of the run of live cells that ends there, which may yet grow.
    live: u64,
}

impl<W: Write> Encoder<W> {
    fn add(&mut self, x: i64, len: u32) -> Result<()> {
        if x != self.x {
            self.end_live_run()?;
            self.run(x.abs_diff(self.x), b'b')?;
        }
        self.live += u64::from(len);
        self.x = x + i64::from(len);
        Ok(())
    }

    fn end_live_run(&mut self) -> Result<()> {
        match std::mem::take(&mut self.live) {
            0 => Ok(()),
            live => self.run(live, b'o'),
        }
    }

    fn run(&mut self, count: u64, letter: u8) -> Result<()> {
        let start = self.line.len();
        match count {
            1 => {}
            2..=9 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.push(letter);
        if self.line.len() > LINE_LEN {
            self.line.insert(start, b'\n');
            self.out.write_all(&self.line[..=start])?;
            self.line.drain(..=start);
        }
        Ok(())
    }
}
