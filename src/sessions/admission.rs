//! Which settings and boards a session may have.

use life_engine::{Algorithm, Cost, Edges, Rule};

use super::model::{Session, Shape};
use crate::config::{ByteSize, Limits};
use crate::error::{Code, Result};

pub(super) fn admit_rate(session: &Session, limits: &Limits) -> Result<()> {
    let Limits {
        max_rate,
        max_cell_rate,
        ..
    } = *limits;
    let rate = session.clock.rate;
    if rate > max_rate as f64 {
        return Err(Code::LimitExceeded.error(format!(
            "`rate` is above the limit of {max_rate} (--max-rate)"
        )));
    }
    // The plane's cost is not known, so there a world that is too dear falls behind.
    let Some((size, cost)) = session.shape.size().zip(session.shape.cost(&session.rule)) else {
        return Ok(());
    };

    let cells = size.cells() as f64;
    let weight = weight_of(cost, cells);
    if rate * cells * weight <= max_cell_rate as f64 {
        return Ok(());
    }

    let highest_rate = max_cell_rate as f64 / cells / weight;
    let why = if weight > 1.0 {
        format!(" (which for their shape, edges and rule count {weight} times)")
    } else {
        String::new()
    };
    Err(Code::LimitExceeded.error(format!(
        "that `rate` is too high for {cells} cells{why} (--max-cell-rate); they can go at \
         {highest_rate}"
    )))
}

/// How many times as long a world takes as a square Life torus of as many cells. A thin one, or a
/// dear rule, counts more.
fn weight_of(cost: Cost, cells: f64) -> f64 {
    let side = cells.sqrt().ceil() as u64;
    let square = Cost::new(side, side, Edges::Torus, Rule::LIFE, Algorithm::Auto);
    (cost.of(1, 0) as f64 / square.of(1, 0) as f64)
        .round()
        .max(1.0)
}

pub(super) fn admit_reseeding(session: &Session) -> Result<()> {
    if session.shape == Shape::Plane && session.reseeding.if_on().is_some() {
        return Err(Code::InvalidRequest
            .error("`reseed` needs a finite world; the plane has no size for a soup to fill"));
    }
    Ok(())
}

/// For a board that a client has made. One that grows by itself stalls first.
pub(super) fn admit_size(session: &Session, limits: &Limits) -> Result<()> {
    let size = ByteSize(session.checkpoint.reserved_bytes);
    let limit = limits.max_session_bytes;
    if size > limit {
        return Err(Code::LimitExceeded.error(format!(
            "the board would take {size} to store, and the limit is {limit} (--max-session-bytes)"
        )));
    }
    Ok(())
}
