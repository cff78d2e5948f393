//! Writing the answer to a batch. Its size is bounded, and checked, before any board is stepped.

use bytes::Bytes;
use life_engine::{AnyRule, Batch, Cycle, formats};
use serde::Serialize;
use utoipa::ToSchema;

use super::evolution::{CELLS_PER_BOARD, Kept, evolve};
use super::plan::{BatchFormat, Plan};
use crate::compute::{CELLS_PER_SLICE, Job};
use crate::config::ByteSize;
use crate::error::{Code, Result};
use crate::placement::Size;
use crate::wire::output::cells::MATRIX;
use crate::wire::output::{Header, Output};

#[derive(Serialize, ToSchema)]
struct BatchHeader {
    #[serde(flatten)]
    #[schema(inline)]
    header: Header,
    width: u64,
    height: u64,
    generations: Vec<u64>,
}

/// What the boards of a batch become.
#[derive(ToSchema)]
#[expect(dead_code, reason = "describes what `json` writes")]
pub(crate) struct BatchAnswer {
    #[serde(flatten)]
    #[schema(inline)]
    header: BatchHeader,
    /// By board, then generation.
    populations: Vec<Vec<u64>>,
    /// With `analyze`: the generation at which each board's cycle starts, or null if none was
    /// found.
    #[schema(nullable = false)]
    settled_at: Option<Vec<Option<u64>>>,
    /// With `analyze`: the period of that cycle.
    #[schema(nullable = false)]
    period: Option<Vec<Option<u64>>>,
    /// By board, generation, row and column. Absent with `format=none`.
    #[schema(nullable = false)]
    boards: Option<Vec<Vec<Vec<Vec<u32>>>>>,
}

impl Plan {
    pub(crate) fn run(mut self, job: &Job) -> Result<Bytes> {
        let rule = self
            .rule
            .take()
            .map(|rule| rule.look_up(None, job))
            .transpose()?
            .unwrap_or_default();
        if self.format == BatchFormat::Packed && rule.states() > 2 {
            self.format = BatchFormat::Npy;
        }
        let mut out = Output::new(job)?;
        self.write_header(&rule, &mut out)?;
        out.room_for(self.admit_rest(out.len() as u64, rule.states(), job)?)?;

        let count = self.count as usize;
        let format = self.format;
        let kept = evolve(self, rule, job)?;
        match format {
            BatchFormat::Npy => npy(&kept, count, Batch::append_bytes, &mut out, job)?,
            BatchFormat::Packed => npy(&kept, count, Batch::append_packed, &mut out, job)?,
            BatchFormat::Matrix | BatchFormat::None => json(&kept, count, &mut out, job)?,
        }
        Ok(out.finish())
    }

    fn write_header(&mut self, rule: &AnyRule, out: &mut Output) -> Result<()> {
        let Size { width, height } = self.enclosure.into();
        if !self.format.is_json() {
            let shape = [
                self.count,
                self.generations.len() as u64,
                height,
                self.bytes_per_row(),
            ];
            return out.push(formats::npy_header(&shape));
        }

        let warnings = std::mem::take(&mut self.warnings);
        out.push("{")?;
        out.push_fields(&BatchHeader {
            header: Header::of_batch(rule, self.enclosure, warnings),
            width,
            height,
            generations: self.generations.clone(),
        })
    }

    /// In a `.npy` answer.
    fn bytes_per_row(&self) -> u64 {
        match self.format {
            BatchFormat::Packed => self.enclosure.width.div_ceil(8),
            _ => self.enclosure.width,
        }
    }

    /// The most bytes that can follow those `written`, if they are within the limit.
    fn admit_rest(&self, written: u64, states: u16, job: &Job) -> Result<u64> {
        let size = Size::from(self.enclosure);
        let population_and_comma = u64::from(size.cells().max(1).ilog10()) + 2;
        let further_digits = size.cells() * u64::from((states - 1).ilog10());
        let matrix = MATRIX.len(size.width, size.height) + further_digits + 2;
        let (per_generation, brackets, advice) = match self.format {
            BatchFormat::Npy => (size.cells(), 0, ", or use `format=packed` or `none`"),
            BatchFormat::Packed => (
                self.bytes_per_row() * size.height,
                0,
                ", or use `format=none`",
            ),
            BatchFormat::Matrix => (
                matrix + population_and_comma,
                4,
                ", or use `format=npy` or `none`",
            ),
            BatchFormat::None => (population_and_comma, 2, ""),
        };
        // The names of the lists, and the end of the object.
        let mut fixed = 10 * brackets;
        let generations = self.generations.len() as u64;
        let mut per_board = per_generation
            .saturating_mul(generations)
            .saturating_add(brackets);
        if let Some(max_generations) = self.analysis {
            let figure_and_comma = u64::from(max_generations.max(1000).ilog10()) + 2;
            per_board = per_board.saturating_add(2 * figure_and_comma);
            fixed += r#","settled_at":[],"period":[]"#.len() as u64;
        }
        let len = per_board.saturating_mul(self.count).saturating_add(fixed);

        let limit = job.limits().max_answer;
        if len.saturating_add(written) <= limit.0 {
            return Ok(len);
        }
        let fitting = limit.0.saturating_sub(written + fixed) / per_board.max(1);
        let len = ByteSize(len);
        Err(Code::LimitExceeded.error(format!(
            "the answer would take up to {len}, and the limit is {limit} (--max-answer); {fitting} \
             boards fit in one request; ask for fewer generations{advice}"
        )))
    }
}

/// The answer's room has been admitted, so `append` may write to its bytes.
fn npy(
    kept: &Kept,
    count: usize,
    append: fn(&Batch, usize, &mut Vec<u8>),
    out: &mut Output,
    job: &Job,
) -> Result<()> {
    let mut pace = job.pace(CELLS_PER_SLICE);
    let bytes = out.room_for(0)?;
    for board in 0..count {
        for batch in &kept.batches {
            pace.spend(batch.width() * batch.height() + CELLS_PER_BOARD)?;
            append(batch, board, bytes);
        }
    }
    Ok(())
}

fn json(kept: &Kept, count: usize, out: &mut Output, job: &Job) -> Result<()> {
    let mut pace = job.pace(CELLS_PER_SLICE);
    out.push(r#","populations":"#)?;
    out.push_list(0..count, |out, board| {
        out.push_list(&kept.populations, |out, populations| {
            pace.spend(CELLS_PER_BOARD)?;
            out.push_json(&populations[board])
        })
    })?;

    if let Some(cycles) = &kept.cycles {
        let mut list = |name: &str, figure: fn(Cycle) -> u64| {
            out.push(format!(r#","{name}":"#))?;
            out.push_list(cycles.iter(), |out, cycle| {
                pace.spend(CELLS_PER_BOARD)?;
                out.push_json(&cycle.map(figure))
            })
        };
        list("settled_at", |cycle| cycle.start)?;
        list("period", |cycle| cycle.period.get())?;
    }

    if !kept.batches.is_empty() {
        out.push(r#","boards":"#)?;
        out.push_list(0..count, |out, board| {
            let grids = kept.batches.iter().filter_map(|batch| batch.get(board));
            out.push_list(grids, |out, grid| {
                pace.spend(grid.width() * grid.height() + CELLS_PER_BOARD)?;
                out.push_array(|out| MATRIX.write(&grid, out, job))
            })
        })?;
    }
    out.push("}\n")
}
