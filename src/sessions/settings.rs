//! A session's settings, and which of them the limits allow.

use life_engine::{Algorithm, Cost, Edges, Rule};

use crate::config::Limits;
use crate::error::{Code, Result};
use crate::sessions::store::{Reseed, Row};

/// The settings that a client gave; the others stay as they are.
pub(crate) struct Settings {
    pub(crate) paused: Option<bool>,
    pub(crate) rate: Option<f64>,
    /// An empty name is no name.
    pub(crate) name: Option<String>,
    pub(crate) ttl_seconds: Option<u64>,
    pub(crate) reseed: Option<Option<Reseed>>,
}

impl Settings {
    /// These, and for the rest those of `row`.
    pub(crate) fn or_those_of(self, row: &Row) -> Self {
        Self {
            paused: self.paused.or(Some(row.paused)),
            rate: self.rate.or(Some(row.rate)),
            name: self.name.or_else(|| row.name.clone()),
            ttl_seconds: self.ttl_seconds.or(Some(row.ttl_seconds)),
            reseed: self.reseed.or(Some(row.reseed)),
        }
    }

    pub(super) fn apply(&self, row: &mut Row) {
        row.paused = self.paused.unwrap_or(row.paused);
        row.rate = self.rate.unwrap_or(row.rate);
        row.ttl_seconds = self.ttl_seconds.unwrap_or(row.ttl_seconds);
        row.reseed = self.reseed.unwrap_or(row.reseed);
        if let Some(name) = &self.name {
            row.name = Some(name.clone()).filter(|name| !name.is_empty());
        }
    }
}

pub(super) fn admit_rate(row: &Row, limits: &Limits) -> Result<()> {
    // A thin world, or one with a dear rule, counts as the square Life torus that would take as
    // long.
    let (rate, cells) = (row.rate, row.cells() as f64);
    let side = cells.sqrt().ceil() as u64;
    let square = Cost::new(side, side, Edges::Torus, Rule::LIFE, Algorithm::Auto);
    let weight = (row.cost().of(1, 0) as f64 / square.of(1, 0) as f64)
        .round()
        .max(1.0);
    let (max_rate, max_cell_rate) = (limits.max_rate, limits.max_cell_rate);
    let fault = if rate > max_rate as f64 {
        format!("`rate` is above the limit of {max_rate} (--max-rate)")
    } else if rate * cells * weight > max_cell_rate as f64 {
        let (most, limit) = (
            max_cell_rate as f64 / cells / weight,
            format!("{max_cell_rate} (--max-cell-rate)"),
        );
        let why = if weight > 1.0 {
            format!(", which for their shape, edges and rule count {weight} times,")
        } else {
            String::new()
        };
        format!("cells × `rate` is above the limit of {limit}; {cells} cells{why} can go at {most}")
    } else {
        return Ok(());
    };
    Err(Code::LimitExceeded.error(fault))
}
