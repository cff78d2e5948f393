//! Taking one soup to its ash.
//!
//! Most soups end in objects whose period divides four, so the [`Arena`] falls asleep but for the
//! spaceships. Those are lifted out of it when they are alone, and flown by arithmetic. One that
//! comes near anything is put back, so nothing here is a guess. A soup that ends otherwise, or
//! outgrows the arena, is handed over to a [`Watch`].

use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::HashSet;
use foldhash::fast::FixedState;

use super::ahead::watch_soup;
use super::arena::{Arena, Stepping};
use super::deadline::Deadline;
use super::kernel::{Kernel, STEP};
use super::remains::{self, Remains};
use super::seed::Rows;
use crate::algorithm::Algorithm;
use crate::analysis::cells::{self, Cells};
use crate::analysis::census::{Identifier, Identity};
use crate::analysis::onset::advance_to_onset;
use crate::analysis::point::Point;
use crate::analysis::stepper::CellStepper;
use crate::analysis::track::Track;
use crate::analysis::watch::{LastLook, Outcome, Watch};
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
/// The most looks whose fingerprints are remembered.
const MOST_REMEMBERED: usize = 1 << 11;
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
        let stride = track.shift.times(STEP as i64 / track.period as i64);
        let surroundings = track.bounds().grown(CLEARANCE);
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
        self.cells_before(0)
    }

    /// Where it would have been so many `steps` ago.
    fn cells_before(&self, steps: u64) -> Cells {
        cells::moved(&self.cells, self.flown - self.stride.times(steps as i64))
    }
}

/// What one thread runs soups with.
pub(super) struct SoupRunner {
    arena: Arena,
    ships: Vec<Ship>,
    /// Of what was awake at each look. One that comes again shows a period with which the arena
    /// will never fall asleep. A false alarm only costs time.
    fingerprints: HashSet<u64>,
    identifier: Identifier,
    backend: Backend,
}

impl SoupRunner {
    pub(super) fn new(backend: Backend, rule: Rule) -> Self {
        Self {
            arena: Arena::new(Kernel::new(backend, rule)),
            ships: Vec::new(),
            fingerprints: HashSet::default(),
            identifier: Identifier::default(),
            backend,
        }
    }

    /// None if the soup does not settle within `max_generations`.
    pub(super) fn run(
        &mut self,
        rows: &Rows,
        max_generations: u64,
        stepper: &mut CellStepper<'_>,
    ) -> Result<Option<Remains>> {
        self.arena.start(rows);
        self.ships.clear();
        self.fingerprints.clear();

        let mut deadline = Deadline::new(max_generations);
        let last_step = deadline.end_of_run(0) / STEP as u64;
        let mut steps = 0;
        while steps < last_step && self.land_ships() {
            if steps == deadline.step() {
                deadline.cells = Some(self.cells());
            }
            let progress = self.arena.step();
            if progress == Stepping::Cramped {
                break;
            }
            if progress == Stepping::Asleep && !self.ships_may_return() {
                return self.finish(steps, &deadline, stepper);
            }
            self.ships.iter_mut().for_each(Ship::step);
            steps += 1;

            if progress == Stepping::Stepped && steps.is_multiple_of(STEPS_PER_LOOK) {
                let Some(fingerprint) = self.look(stepper)? else {
                    break;
                };
                if self.has_seen(fingerprint) && !self.ships_may_return() {
                    break;
                }
            }
        }

        if steps == last_step && deadline.last_look(0) == LastLook::AsAnyOther {
            return Ok(None);
        }
        self.hand_over(steps * STEP as u64, &deadline, stepper)
    }

    fn has_seen(&mut self, fingerprint: u64) -> bool {
        if self.fingerprints.len() == MOST_REMEMBERED {
            self.fingerprints.clear();
        }
        !self.fingerprints.insert(fingerprint)
    }

    /// Those of the arena and of the ships.
    fn cells(&self) -> Cells {
        let mut cells = self.arena.cells_in(self.arena.used());
        cells.extend(self.ships.iter().flat_map(Ship::cells));
        cells.sort_unstable();
        cells
    }

    /// The objects of an arena that has fallen asleep after so many `steps`, and the ships.
    fn finish(
        &mut self,
        steps: u64,
        deadline: &Deadline,
        stepper: &mut CellStepper<'_>,
    ) -> Result<Option<Remains>> {
        let ash = self.arena.cells_in(self.arena.used());
        if steps > deadline.step() {
            let ships = self
                .ships
                .iter()
                .map(|ship| ship.cells_before(steps - deadline.step()));
            if !deadline.was_met_by(ships.chain([ash.clone()]).collect(), stepper)? {
                return Ok(None);
            }
        }

        let Some(mut remains) = remains::of(&ash, &mut self.identifier, stepper)? else {
            return self.hand_over(steps * STEP as u64, deadline, stepper);
        };
        remains.extend(self.ships.drain(..).map(|ship| ship.identity));
        Ok(Some(remains))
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
        let mut fingerprint = 0;
        let mut population = 0;
        let mut possible_ships = Vec::new();
        for window in self.arena.activity() {
            fingerprint = FixedState::default().hash_one((fingerprint, &window));
            population += u64::from(window.population);
            if window.population == window.population_before
                && (1..=LARGEST_SHIP).contains(&window.population)
            {
                possible_ships.push(window.bounds);
            }
            stepper.spend(STEPS_PER_LOOK as usize)?;
        }

        for bounds in possible_ships {
            self.lift(self.arena.cells_in(bounds), stepper)?;
        }
        Ok((population <= MOST_CELLS).then_some(fingerprint))
    }

    /// Takes `cells` out of the arena if they are a ship that is alone, and will meet none of the
    /// others.
    fn lift(&mut self, cells: Cells, stepper: &mut CellStepper<'_>) -> Result<()> {
        if cells.is_empty() {
            return Ok(());
        }
        let bounds = cells::bounds(&cells);
        if self.arena.population_in(bounds.grown(CLEARANCE)) != cells.len() {
            return Ok(());
        }
        let Some(identity) = self.identifier.identify(&cells, STEP as u64, stepper)? else {
            return Ok(());
        };

        let track = identity.track.moved(cells[0]);
        let fits_steps = (STEP as u64).is_multiple_of(track.period);
        let meets = |other: &Ship| other.track().encounter(&track, 0).is_some();
        if track.is_moving() && fits_steps && !self.ships.iter().any(meets) {
            self.arena.toggle(&cells, bounds);
            self.ships.push(Ship::new(cells, identity));
        }
        Ok(())
    }

    /// Leaves the rest of the soup, which is at generation `now`, to the analysis of the plane.
    fn hand_over(
        &mut self,
        now: u64,
        deadline: &Deadline,
        stepper: &mut CellStepper<'_>,
    ) -> Result<Option<Remains>> {
        let pattern = cells::to_pattern(&self.cells(), stepper.budget)?;
        let origin = World::plane(pattern, stepper.rule)?.with_backend(self.backend);

        let mut watch = Watch::new(origin.clone())?;
        let generations = deadline.end_of_run(now) - now;
        let outcome = watch_soup(
            &mut watch,
            generations,
            MOST_CELLS,
            deadline.last_look(now),
            stepper.budget,
        )?;
        let Outcome::Settled(ash) = outcome else {
            return Ok(None);
        };

        let is_in_time = match deadline.generation.checked_sub(now) {
            Some(left) if ash.generation <= left => true,
            // The proof came late, but the soup may still have settled in time.
            Some(left) => {
                let mut world = origin.with_algorithm(Algorithm::Bitwise)?;
                advance_to_onset(&mut world, &watch.populations, &ash, stepper)? <= left
            }
            None => {
                let generations_ago = now - deadline.step() * STEP as u64;
                let parts = ash.parts_at(ash.time_of(0) - generations_ago as i64, stepper)?;
                deadline.was_met_by(parts, stepper)?
            }
        };
        if !is_in_time {
            return Ok(None);
        }

        let mut remains = Remains::new();
        for orbit in &ash.orbits {
            remains.push(self.identifier.identify_orbit(orbit, stepper)?);
        }
        Ok(Some(remains))
    }
}
