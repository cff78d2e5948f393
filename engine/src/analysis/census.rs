//! Telling which objects periodic cells consist of, and counting them. Ash is mostly the same few
//! shapes, so each is worked out once and remembered.

use std::rc::Rc;

use foldhash::HashMap;

use super::cells::{self, Cells};
use super::groups::Groups;
use super::orbit::Orbit;
use super::point::Point;
use super::stepper::CellStepper;
use super::track::Track;
use super::{apgcode, names};
use crate::error::Result;

/// The most cells of all the shapes that are remembered at once.
const MOST_REMEMBERED: usize = 1 << 16;
/// Remembering a shape takes as much memory as this many more cells.
const CELLS_PER_ENTRY: usize = 4;
/// What an [`Identifier`] holds at most, beside the shape that it is looking at.
pub(super) const IDENTIFIER_BYTES: u64 = MOST_REMEMBERED as u64 * 64;

/// How many objects of one kind were found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// Catagolue's code of the kind, such as `xq4_153`.
    pub apgcode: String,
    /// Its usual name, such as `glider`.
    pub name: Option<&'static str>,
    /// How many.
    pub count: u64,
    /// In a search, the lowest number of a soup that left one. Otherwise 0.
    pub first_soup: u64,
}

/// The objects found so far, by apgcode.
#[derive(Default)]
pub(super) struct Census(HashMap<String, Finds>);

struct Finds {
    count: u64,
    first_soup: u64,
}

impl Census {
    pub(super) fn add(&mut self, apgcode: &str, count: u64, soup: u64) {
        // Most kinds have been seen before, and then need no string of their own.
        if let Some(finds) = self.0.get_mut(apgcode) {
            finds.count += count;
            finds.first_soup = finds.first_soup.min(soup);
        } else {
            self.0.insert(
                apgcode.into(),
                Finds {
                    count,
                    first_soup: soup,
                },
            );
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        for (apgcode, finds) in other.0 {
            self.add(&apgcode, finds.count, finds.first_soup);
        }
    }

    pub(super) fn kinds(&self) -> usize {
        self.0.len()
    }

    pub(super) fn memory(&self) -> u64 {
        /// An entry here, and its [`Count`] at the end.
        const KIND_BYTES: u64 = 192;
        self.0
            .keys()
            .map(|apgcode| 2 * apgcode.len() as u64 + KIND_BYTES)
            .sum()
    }

    /// The most frequent first, and then by apgcode.
    pub(super) fn into_counts(self) -> Vec<Count> {
        let mut counts: Vec<_> = self
            .0
            .into_iter()
            .map(|(apgcode, finds)| Count {
                name: names::of(&apgcode),
                apgcode,
                count: finds.count,
                first_soup: finds.first_soup,
            })
            .collect();
        counts.sort_unstable_by(|a, b| {
            b.count
                .cmp(&a.count)
                .then_with(|| a.apgcode.cmp(&b.apgcode))
        });
        counts
    }
}

/// What is known of a periodic shape.
pub(super) struct Identity {
    /// With the shape's first cell at the origin.
    pub(super) track: Track,
    /// Of the objects in it.
    pub(super) apgcodes: Vec<String>,
}

/// Identifies shapes under one rule, and remembers them.
#[derive(Default)]
pub(super) struct Identifier {
    known: HashMap<Cells, Rc<Identity>>,
    /// The cells of all the known shapes.
    remembered: usize,
    /// The latest shape, with its first cell at the origin.
    shape: Cells,
}

impl Identifier {
    /// None unless `cells` come back within `longest` generations.
    pub(super) fn identify(
        &mut self,
        cells: &[Point],
        longest: u64,
        stepper: &mut CellStepper<'_>,
    ) -> Result<Option<Rc<Identity>>> {
        if let Some(known) = self.recall(cells) {
            return Ok((known.track.period <= longest).then_some(known));
        }
        match Orbit::find(cells.to_vec(), longest, u64::MAX, stepper)? {
            Some(orbit) => self.learn(&orbit, stepper).map(Some),
            None => Ok(None),
        }
    }

    pub(super) fn identify_orbit(
        &mut self,
        orbit: &Orbit,
        stepper: &mut CellStepper<'_>,
    ) -> Result<Rc<Identity>> {
        match self.recall(&orbit.cells) {
            Some(known) => Ok(known),
            None => self.learn(orbit, stepper),
        }
    }

    fn recall(&mut self, cells: &[Point]) -> Option<Rc<Identity>> {
        self.shape.clear();
        self.shape.extend(cells.iter().map(|&cell| cell - cells[0]));
        self.known.get(&self.shape).cloned()
    }

    fn learn(&mut self, orbit: &Orbit, stepper: &mut CellStepper<'_>) -> Result<Rc<Identity>> {
        let apgcodes = match self.apgcodes_of_parts(orbit, stepper)? {
            Some(apgcodes) => apgcodes,
            None => vec![apgcode::of(orbit, stepper)?],
        };
        let to_origin = Point::default() - orbit.cells[0];
        let identity = Rc::new(Identity {
            track: orbit.track.moved(to_origin),
            apgcodes,
        });

        self.remembered += orbit.cells.len() + CELLS_PER_ENTRY;
        if self.remembered > MOST_REMEMBERED {
            *self = Self::default();
        } else {
            self.known
                .insert(cells::moved(&orbit.cells, to_origin), identity.clone());
        }
        Ok(identity)
    }

    /// None if `orbit` is one object. So it is, too, if any of its parts does not come back alone.
    fn apgcodes_of_parts(
        &mut self,
        orbit: &Orbit,
        stepper: &mut CellStepper<'_>,
    ) -> Result<Option<Vec<String>>> {
        let period = orbit.track.period;
        let parts = Groups::objects(&orbit.cells, period, stepper)?;
        if parts.len() == 1 {
            return Ok(None);
        }

        let mut apgcodes = Vec::new();
        for part in parts {
            let Some(identity) = self.identify(&part, period, stepper)? else {
                return Ok(None);
            };
            apgcodes.extend_from_slice(&identity.apgcodes);
        }
        Ok(Some(apgcodes))
    }
}
