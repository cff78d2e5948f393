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
use crate::analysis::cells::{self, Cells};
use crate::analysis::census::{Identifier, Identity};
use crate::analysis::onset::advance_to_onset;
use crate::analysis::point::Point;
use crate::analysis::stepper::CellStepper;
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
        cells::moved(&self.cells, self.flown)
    }
}

/// Notices that what is awake has come round, by Brent's method. A false alarm only costs time.
#[derive(Default)]
struct RepeatAlarm {
    mark: Option<u64>,
}

impl RepeatAlarm {
    /// Whether the arena had this fingerprint at the marked look.
    fn rings_at(&mut self, look: u64, fingerprint: u64) -> bool {
        let repeats = self.mark == Some(fingerprint);

        // Marks are about the square root of the age apart, since most periods are short.
        let between_marks = 1 << (look.ilog2() / 2);
        if look.is_multiple_of(between_marks) {
            self.mark = Some(fingerprint);
        }
        repeats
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

        let mut steps = 0;
        let mut alarm = RepeatAlarm::default();
        while steps < max_generations / STEP as u64 && self.land_ships() {
            let progress = self.arena.step();
            if progress == Progress::Cramped {
                break;
            }
            if progress == Progress::Asleep && !self.ships_may_return() {
                match self.remains(stepper)? {
                    Some(remains) => return Ok(Some(remains)),
                    None => break,
                }
            }
            self.ships.iter_mut().for_each(Ship::step);
            steps += 1;

            if progress == Progress::Stepped && steps.is_multiple_of(STEPS_PER_LOOK) {
                let Some(fingerprint) = self.look(stepper)? else {
                    break;
                };
                // It has a period with which the arena will never fall asleep.
                if alarm.rings_at(steps / STEPS_PER_LOOK, fingerprint) && !self.ships_may_return() {
                    break;
                }
            }
        }
        self.hand_over(max_generations - steps * STEP as u64, stepper)
    }

    /// The objects of a sleeping arena, and the ships. None if the ash can't be taken apart here.
    fn remains(&mut self, stepper: &mut CellStepper<'_>) -> Result<Option<Remains>> {
        let ash = self.arena.cells_in(self.arena.used());
        let Some(mut remains) = remains::of(&ash, &mut self.identifier, stepper)? else {
            return Ok(None);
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

    /// Leaves the rest of the soup, and its last `generations`, to the analysis of the plane.
    fn hand_over(
        &mut self,
        generations: u64,
        stepper: &mut CellStepper<'_>,
    ) -> Result<Option<Remains>> {
        let mut cells = self.arena.cells_in(self.arena.used());
        cells.extend(self.ships.iter().flat_map(Ship::cells));
        let pattern = cells::to_pattern(&cells, stepper.budget)?;
        let origin = World::plane(pattern, stepper.rule)?.with_backend(self.backend);

        let mut watch = Watch::new(origin.clone())?;
        let Outcome::Settled(ash) = watch.run(generations, MOST_CELLS, stepper.budget)? else {
            return Ok(None);
        };

        // The proof came late, but the soup may still have settled in time.
        if ash.generation > generations {
            let mut world = origin.with_algorithm(Algorithm::Bitwise)?;
            if advance_to_onset(&mut world, &watch.populations, &ash, stepper)? > generations {
                return Ok(None);
            }
        }

        let mut remains = Remains::new();
        for orbit in &ash.orbits {
            remains.push(self.identifier.identify_orbit(orbit, stepper)?);
        }
        Ok(Some(remains))
    }
}
