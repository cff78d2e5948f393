//! How fast the limits allow a session to run.

use life_engine::{Edges, Rule};

use super::model::{Session, Shape};
use crate::config::Limits;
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

    let cells = session.shape.cells() as f64;
    let weight = weight_of(session);
    if rate * cells * weight <= max_cell_rate as f64 {
        return Ok(());
    }

    let highest_rate = max_cell_rate as f64 / cells / weight;
    let why = if weight > 1.0 {
        format!(", which for their shape, edges and rule count {weight} times,")
    } else {
        String::new()
    };
    Err(Code::LimitExceeded.error(format!(
        "cells × `rate` is above the limit of {max_cell_rate} (--max-cell-rate); {cells} \
         cells{why} can go at {highest_rate}"
    )))
}

/// How many times as long the world takes as a square Life torus of as many cells. A thin one, or a
/// dear rule, counts more.
fn weight_of(session: &Session) -> f64 {
    let side = (session.shape.cells() as f64).sqrt().ceil() as u64;
    let square = Shape {
        width: side,
        height: side,
        edges: Edges::Torus,
    };
    let own_cost = session.shape.cost(session.rule).of(1, 0) as f64;
    let square_cost = square.cost(Rule::LIFE).of(1, 0) as f64;
    (own_cost / square_cost).round().max(1.0)
}
