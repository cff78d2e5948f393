//! Computing and writing the answer to `POST /batch`.

use std::sync::atomic::Ordering::Relaxed;

use life_engine::{Batch, formats};
use serde::Serialize;
use utoipa::ToSchema;

use super::plan::{BatchFormat, Plan, Source};
use crate::compute::{Held, Job};
use crate::config::ByteSize;
use crate::error::{Code, Result};
use crate::http::response::{Answer, JSON, NPY};
use crate::wire::output::cells::MATRIX;
use crate::wire::output::{Header, Output};

/// Any board takes at least as long to handle as so many cells.
const PER_BOARD: u64 = 256;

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
pub(super) struct BatchAnswer {
    #[serde(flatten)]
    #[schema(inline)]
    header: BatchHeader,
    /// By board, then generation.
    populations: Vec<Vec<u64>>,
    /// By board, generation, row and column. Absent with `format=none`.
    #[schema(nullable = false)]
    boards: Option<Vec<Vec<Vec<Vec<u32>>>>>,
}

/// What is kept of each generation asked for, since the answer is ordered by board.
#[derive(Default)]
struct Kept {
    batches: Vec<Held<Batch>>,
    populations: Vec<Held<Vec<u64>>>,
}

pub(super) fn write(plan: Plan, warnings: Vec<String>, job: &Job) -> Result<Answer> {
    let Plan {
        count,
        width,
        height,
        format,
        ..
    } = plan;
    let header = Header::of_batch(plan.rule, plan.enclosure, warnings);
    let header = BatchHeader {
        header,
        width,
        height,
        generations: plan.generations.clone(),
    };
    let mut out = Output::new(job)?;
    if format == BatchFormat::Npy {
        out.push(formats::npy_header(&[
            count,
            plan.generations.len() as u64,
            height,
            width,
        ]))?;
    } else {
        out.push("{")?;
        out.push_fields(&header)?;
    }
    out.room_for(admit_answer(&plan, out.len() as u64, job)?)?;

    let kept = evolve(plan, job)?;
    let mut pace = job.cell_pace();
    if format != BatchFormat::Npy {
        return json(&kept, count as usize, &mut out, job).map(|()| Answer::new(JSON, out));
    }
    for board in 0..count as usize {
        for batch in &kept.batches {
            pace.spend(width * height + PER_BOARD)?;
            batch.append_bytes(board, out.room_for(width * height)?);
        }
    }
    Ok(Answer::new(NPY, out))
}

/// The most bytes that the rest of the answer can take, if they are within the limit.
fn admit_answer(plan: &Plan, written: u64, job: &Job) -> Result<u64> {
    let cells = plan.width * plan.height;
    let population = u64::from(cells.max(1).ilog10()) + 2;
    let (each, brackets, advice) = match plan.format {
        BatchFormat::Npy => (cells, 0, ", or use `format=none`"),
        BatchFormat::Matrix => (
            MATRIX.len(plan.width, plan.height) + 2 + population,
            4,
            ", or use `format=npy` or `none`",
        ),
        BatchFormat::None => (population, 2, ""),
    };
    let board = each
        .saturating_mul(plan.generations.len() as u64)
        .saturating_add(brackets);
    let (len, limit) = (
        board
            .saturating_mul(plan.count)
            .saturating_add(10 * brackets),
        job.limits().max_answer,
    );
    if len.saturating_add(written) <= limit.0 {
        return Ok(len);
    }
    let fault = format!(
        "the answer would take up to {}, and the limit is {limit} (--max-answer)",
        ByteSize(len)
    );
    let fitting = limit.0.saturating_sub(written + 10 * brackets) / board.max(1);
    Err(Code::LimitExceeded.error(format!(
        "{fault}; {fitting} boards fit in one request; ask for fewer generations{advice}"
    )))
}

fn evolve(plan: Plan, job: &Job) -> Result<Kept> {
    let (count, cells) = (plan.count as usize, plan.width * plan.height);
    let start = match plan.source {
        Source::Given(batch) => batch,
        Source::Soups(soup) => job.metered(|budget| {
            Batch::random(
                count,
                plan.width as usize,
                plan.height as usize,
                soup.density,
                soup.seed,
                budget,
            )
        })?,
    };
    let start = start.map(|batch| {
        batch
            .with_edges(plan.enclosure.edges)
            .with_rule(plan.rule)
            .with_threads(job.compute().threads)
    });
    let (mut kept, mut unkept, mut reached) = (Kept::default(), Some(start), 0);
    let mut pace = job.cell_pace();
    for generation in plan.generations {
        let latest = unkept
            .as_ref()
            .or(kept.batches.last())
            .expect("there is a start");
        let batch = job.metered(|budget| latest.advanced(generation - reached, budget))?;
        batch.memory.shrink_to(batch.value.memory());
        job.compute()
            .cell_updates
            .fetch_add(batch.cell_updates() - latest.cell_updates(), Relaxed);
        reached = generation;
        if plan.format != BatchFormat::Npy {
            let mut populations = job
                .memory()
                .work(8 * plan.count)?
                .hold(Vec::with_capacity(count));
            batch.populations().try_for_each(|population| {
                pace.spend(cells + PER_BOARD)
                    .map(|()| populations.push(population))
            })?;
            kept.populations.push(populations);
        }
        unkept = Some(batch);
        kept.batches
            .extend(unkept.take_if(|_| plan.format != BatchFormat::None));
    }
    Ok(kept)
}

fn json(kept: &Kept, count: usize, out: &mut Output, job: &Job) -> Result<()> {
    let mut pace = job.cell_pace();
    out.push(r#","populations":"#)?;
    list(out, 0..count, |out, board| {
        list(out, &kept.populations, |out, populations| {
            pace.spend(PER_BOARD)
                .and_then(|()| out.push_json(&populations[board]))
        })
    })?;
    if !kept.batches.is_empty() {
        out.push(r#","boards":"#)?;
        list(out, 0..count, |out, board| {
            list(
                out,
                kept.batches.iter().filter_map(|batch| batch.get(board)),
                |out, grid| {
                    pace.spend(grid.bounds().area() + PER_BOARD)?;
                    out.push("[")?;
                    MATRIX.write(&grid, out, job)?;
                    out.truncate(out.len() - 1);
                    out.push("]")
                },
            )
        })?;
    }
    out.push("}\n")
}

fn list<T>(
    out: &mut Output,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Output, T) -> Result<()>,
) -> Result<()> {
    out.push("[")?;
    for (index, item) in items.into_iter().enumerate() {
        out.push(if index == 0 { "" } else { "," })?;
        write(out, item)?;
    }
    out.push("]")
}
