//! Taking one soup to its ash.
//!
//! Most soups end in objects whose period divides four, so the [`Arena`] falls asleep but for the
//! spaceships. Those are lifted out of it when they are alone, and flown by arithmetic. One that
//! comes near anything is put back, so nothing here is a guess. A soup that ends otherwise, or
//! outgrows the arena, is handed over to a [`Watch`].

use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::fast::FixedState;

use super::arena::{Arena, Progress};
use super::kernel::{Kernel, STEP};
use super::remains::{self, Remains};
use crate::algorithm::Algorithm;
use crate::analysis::cells::{self, CellStepper, Cells, Point};
use crate::analysis::census::{Identifier, Identity};
use crate::analysis::onset::advance_to_onset;
use crate::analysis::track::Track;
use crate::analysis::watch::{Outcome, Watch};
use crate::error::Result;
use crate::geometry::Rect;
use crate::rule::Rule;
use crate::vector::Backend;
use crate::world::World;

/// A soup with more live cells is exploding. The largest ash known of Life's soups is a fraction of
/// this.
const MOST_CELLS: u64 = 20_000;
/// Looks for spaceships are this many steps apart: a multiple of most periods that are not the
/// arena's.
const STEPS_PER_LOOK: u64 = 15;
/// The most cells of a window that is searched for a spaceship.
const LARGEST_SHIP: u32 = 24;
/// In one step, nothing reaches a track's box from further away, nor comes close to it.
const CLEARANCE: u64 = 2 * STEP as u64 + 2;

/// A spaceship that has been lifted out of the arena.
struct Ship {
    /// As it was lifted.
    cells: Cells,
    identity: Rc<Identity>,
    /// How far it goes in a step, and how far it has gone.
    stride: Point,
    flown: Point,
    /// Where nothing may be at the start of a step.
    surroundings: Rect,
}

impl Ship {
    fn new(cells: Cells, identity: Rc<Identity>) -> Self {
        let track = identity.track.moved(cells[0]);
        let (stride, surroundings) = (
            track.shift.times(STEP as i64 / track.period as i64),
            track.bounds().grown(CLEARANCE),
        );
        Self {
            cells,
            identity,
            stride,
            flown: Point::default(),
            surroundings,
        }
    }

    fn step(&mut self) {
        self.flown = self.flown + self.stride;
        self.surroundings.x += self.stride.x();
        self.surroundings.y += self.stride.y();
    }

    /// With the present as time 0.
    fn track(&self) -> Track {
        self.identity.track.moved(self.cells[0] + self.flown)
    }

    fn cells(&self) -> Cells {
        cells::moved(&self.cells, self.flown)
    }
}

/// What one thread runs soups with.
pub(super) struct SoupRunner {
    arena: Arena,
    ships: Vec<Ship>,
    identifier: Identifier,
    backend: Backend,
}

impl SoupRunner {
    pub(super) fn new(backend: Backend, rule: Rule) -> Self {
        Self {
            arena: Arena::new(Kernel::new(backend, rule)),
            ships: Vec::new(),
            identifier: Identifier::default(),
            backend,
        }
    }

    /// None if the soup does not settle within `max_generations`.
    pub(super) fn run(
        &mut self,
        rows: &[u16],
        max_generations: u64,
        stepper: &mut CellStepper<'_>,
    ) -> Result<Option<Remains>> {
        self.arena.start(rows);
        self.ships.clear();
        let (mut steps, mut mark) = (0, None);
        while (steps + 1) * STEP as u64 <= max_generations && self.land_ships() {
            let progress = self.arena.step();
            match progress {
                Progress::Stepped => {}
                Progress::Asleep if self.ships_may_return() => {}
                Progress::Asleep => {
                    let ash = self.arena.cells_in(self.arena.used());
                    let Some(mut remains) = remains::of(&ash, &mut self.identifier, stepper)?
                    else {
                        break;
                    };
                    remains.extend(self.ships.drain(..).map(|ship| ship.identity));
                    return Ok(Some(remains));
                }
                Progress::Cramped => break,
            }
            self.ships.iter_mut().for_each(Ship::step);
            steps += 1;
            if progress == Progress::Stepped && steps.is_multiple_of(STEPS_PER_LOOK) {
                let Some(fingerprint) = self.look(stepper)? else {
                    break;
                };
                // Brent's method. A false alarm only costs time.
                if mark == Some(fingerprint) && !self.ships_may_return() {
                    break;
                }
                let looks = steps / STEPS_PER_LOOK;
                if looks.is_multiple_of(1 << (looks.ilog2() / 2)) {
                    mark = Some(fingerprint);
                }
            }
        }
        self.hand_over(max_generations - steps * STEP as u64, stepper)
    }

    /// Puts back the ships that have something near them. False if one of those is outside the
    /// arena.
    fn land_ships(&mut self) -> bool {
        while let Some(index) = self
            .ships
            .iter()
            .position(|ship| !self.arena.is_clear(ship.surroundings))
        {
            let bounds = self.ships[index].track().bounds();
            if !Arena::holds(bounds) {
                return false;
            }
            self.arena
                .toggle(&self.ships.swap_remove(index).cells(), bounds);
        }
        true
    }

    fn ships_may_return(&self) -> bool {
        let used = Track::new(&[self.arena.used()], Point::default());
        self.ships
            .iter()
            .any(|ship| ship.track().encounter(&used, 0).is_some())
    }

    /// Lifts the ships that are alone. Gives a hash of what is awake, unless the soup is exploding.
    fn look(&mut self, stepper: &mut CellStepper<'_>) -> Result<Option<u64>> {
        let (mut fingerprint, mut population, mut steady) = (0, 0, Vec::new());
        for (window, [before, after]) in self.arena.windows() {
            fingerprint = FixedState::default().hash_one((fingerprint, window, before, after));
            population += u64::from(after);
            if before == after && (1..=LARGEST_SHIP).contains(&after) {
                steady.push(window);
            }
            stepper.spend(STEPS_PER_LOOK as usize)?;
        }
        for window in steady {
            self.lift(self.arena.cells_in(window), stepper)?;
        }
        Ok((population <= MOST_CELLS).then_some(fingerprint))
    }

    fn lift(&mut self, cells: Cells, stepper: &mut CellStepper<'_>) -> Result<()> {
        let is_alone =
            |bounds: Rect| self.arena.population_in(bounds.grown(CLEARANCE)) == cells.len();
        if cells.is_empty() || !is_alone(cells::bounds(&cells)) {
            return Ok(());
        }
        let Some(identity) = self.identifier.identify(&cells, STEP as u64, stepper)? else {
            return Ok(());
        };
        let track = identity.track.moved(cells[0]);
        if track.shift != Point::default()
            && track.period.is_power_of_two()
            && self
                .ships
                .iter()
                .all(|other| other.track().encounter(&track, 0).is_none())
        {
            self.arena.toggle(&cells, cells::bounds(&cells));
            self.ships.push(Ship::new(cells, identity));
        }
        Ok(())
    }

    fn hand_over(
        &mut self,
        generations: u64,
        stepper: &mut CellStepper<'_>,
    ) -> Result<Option<Remains>> {
        let mut cells = self.arena.cells_in(self.arena.used());
        cells.extend(self.ships.iter().flat_map(Ship::cells));
        let origin = World::plane(cells::to_pattern(&cells, stepper.budget)?, stepper.rule)?
            .with_backend(self.backend);
        let mut watch = Watch::new(origin.clone())?;
        let Outcome::Settled(ash) = watch.run(generations, MOST_CELLS, stepper.budget)? else {
            return Ok(None);
        };
        if ash.generation > generations {
            let mut world = origin.with_algorithm(Algorithm::Bitwise)?;
            if advance_to_onset(&mut world, &watch.populations, &ash, stepper)? > generations {
                return Ok(None);
            }
        }
        ash.orbits
            .iter()
            .map(|orbit| self.identifier.identify_orbit(orbit, stepper))
            .collect::<Result<_>>()
            .map(Some)
    }
}
