//! The period and the speed of a gun, a puffer or a rake, and what it leaves in one period.
//!
//! A board is cut into *objects*, which repeat alone, and the *works*, which do not. After one
//! period of the machine its works are back, in their place or moved. So is all that it has left
//! near them. The two boards differ only in objects at the far end of its trail, which will never
//! meet anything. Those that the later board has more are the output.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::cells::{self, CELL_BYTES, Cells};
use super::census::{Census, Count, IDENTIFIER_BYTES, Identifier, Identity};
use super::groups::Groups;
use super::motion::Motion;
use super::point::Point;
use super::stepper::CellStepper;
use super::track::Track;
use crate::error::Result;
use crate::runtime::{Budget, SubBudget};
use crate::world::World;

/// The machine's period is sought among the divisors of this many of the population's. A gun that
/// fires in four directions in turn, say, has four times the period.
const MOST_POPULATION_PERIODS: u64 = 8;
/// Cells are followed for so many generations to tell the objects, whose periods may be as long.
/// The first is enough for all that is common, and the second for two periods of a Cordership.
const FOLLOWED: [u64; 2] = [32, 200];
const LOOKS_PER_PERIOD: u64 = 16;
/// The cells that may be stepped or compared in all, which takes about a second.
const MOST_WORK: u64 = 1 << 25;

/// A machine that leaves objects behind, or sends them out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Emitter {
    /// The least period of the machine itself.
    pub period: u64,
    /// How far it moves in a period, as (dx, dy).
    pub displacement: (i64, i64),
    /// What it adds in a period, the most frequent first.
    pub output: Vec<Count>,
}

/// A board, cut up.
#[derive(Default)]
struct Parts {
    works: Vec<Cells>,
    objects: Vec<Object>,
}

struct Object {
    cells: Cells,
    identity: Rc<Identity>,
}

struct Seeker<'a> {
    stepper: CellStepper<'a>,
    identifier: Identifier,
}

/// `world` has risen steadily in population, with that period.
pub(super) fn find(
    world: &World,
    population_period: u64,
    budget: &dyn Budget,
) -> Result<Option<Emitter>> {
    let population = world.population_within(budget)?.min(MOST_WORK.into()) as u64;
    let is_affordable = |followed: u64, spent: u64| spent + 2 * population * followed <= MOST_WORK;
    if !is_affordable(FOLLOWED[0], 0) {
        return Ok(None);
    }

    // This world and three copies, and two boards as lists.
    let held = 4 * world.memory() + 2 * population * CELL_BYTES + IDENTIFIER_BYTES;
    budget.reserve(held)?;
    let budget = SubBudget::new(budget, held);
    let mut seeker = Seeker {
        stepper: CellStepper::new(world.rule(), &budget),
        identifier: Identifier::default(),
    };
    for followed in FOLLOWED {
        if is_affordable(followed, seeker.stepper.work)
            && let Some(emitter) = seeker.seek(world, population_period, followed)?
        {
            return Ok(Some(emitter));
        }
    }
    Ok(None)
}

impl Seeker<'_> {
    fn seek(
        &mut self,
        world: &World,
        population_period: u64,
        followed: u64,
    ) -> Result<Option<Emitter>> {
        let budget = self.stepper.budget;
        let Some((world, before)) = self.catch_at_work(world, population_period, followed)? else {
            return Ok(None);
        };

        // The parts are as they are after being followed, so the scout is that far ahead.
        let mut later = world.clone();
        let mut scout = world.clone();
        for period in possible_periods(population_period) {
            let generation = world.generation() + period;
            scout.advance_within(generation + followed - scout.generation(), budget)?;
            let board = self.cells_of(&scout)?;
            if self.stepper.work > MOST_WORK {
                break;
            }
            let shifts = before.places_of_works_in(&board, period);
            if shifts.is_empty() {
                continue;
            }

            later.advance_within(generation - later.generation(), budget)?;
            let after = self.cut_up(&later, followed)?;
            for shift in shifts {
                if let Some(emitter) = self.compare(&before, &after, Motion { period, shift })? {
                    return Ok(Some(emitter));
                }
            }
        }
        Ok(None)
    }

    /// The world and its parts at a time when it has works. A slow machine often has none.
    fn catch_at_work(
        &mut self,
        world: &World,
        population_period: u64,
        followed: u64,
    ) -> Result<Option<(World, Parts)>> {
        let mut world = world.clone();
        for _ in 0..LOOKS_PER_PERIOD {
            let parts = self.cut_up(&world, followed)?;
            if !parts.works.is_empty() {
                return Ok(Some((world, parts)));
            }
            if self.stepper.work > MOST_WORK {
                break;
            }
            world.advance_within(
                population_period.div_ceil(LOOKS_PER_PERIOD),
                self.stepper.budget,
            )?;
        }
        Ok(None)
    }

    fn cells_of(&mut self, world: &World) -> Result<Cells> {
        world.prepare_view(self.stepper.budget)?;
        let cells = cells::from_view(world.view(), self.stepper.budget)?;
        self.stepper.spend(cells.len())?;
        Ok(cells)
    }

    /// The parts of `world` as it will be in so many `generations`.
    fn cut_up(&mut self, world: &World, generations: u64) -> Result<Parts> {
        let board = self.cells_of(world)?;
        let mut parts = Parts::default();
        for cells in Groups::independent_parts(board, generations, &mut self.stepper)? {
            match self
                .identifier
                .identify(&cells, generations, &mut self.stepper)?
            {
                Some(identity) => parts.objects.push(Object { cells, identity }),
                None => parts.works.push(cells),
            }
        }
        Ok(parts)
    }

    /// The emitter, if `after` is `before` one period on.
    fn compare(
        &mut self,
        before: &Parts,
        after: &Parts,
        motion: Motion,
    ) -> Result<Option<Emitter>> {
        let moved_works = cells::moved(&cells::joined(&before.works), motion.shift);
        if moved_works != cells::joined(&after.works) {
            return Ok(None);
        }

        let gone = before.missing_from(after, motion.shift);
        let new = after.missing_from(before, motion.shift.times(-1));
        for (parts, differences) in [(before, &gone), (after, &new)] {
            for object in differences {
                self.stepper.spend(parts.objects.len() / 8)?;
                if self.stepper.work > MOST_WORK || parts.may_be_met_by(object, motion) {
                    return Ok(None);
                }
            }
        }
        Ok(surplus(&new, &gone).map(|output| Emitter {
            period: motion.period,
            displacement: (motion.shift.x(), motion.shift.y()),
            output,
        }))
    }
}

impl Parts {
    /// The shifts that put all cells of the works on live ones of `board`, `generations` later.
    fn places_of_works_in(&self, board: &[Point], generations: u64) -> Vec<Point> {
        let works = cells::joined(&self.works);
        let is_within_reach =
            |shift: &Point| shift.x().abs().max(shift.y().abs()) <= generations as i64;
        let fits = |&shift: &Point| {
            works
                .iter()
                .all(|&cell| board.binary_search(&(cell + shift)).is_ok())
        };
        let shifts = board.iter().map(|&cell| cell - works[0]);
        shifts.filter(is_within_reach).filter(fits).collect()
    }

    /// The objects that are not in `other` at that `shift`.
    fn missing_from(&self, other: &Self, shift: Point) -> Vec<&Object> {
        let theirs: HashSet<_> = other.objects.iter().map(|object| &object.cells).collect();
        let is_missing = |object: &&Object| !theirs.contains(&cells::moved(&object.cells, shift));
        self.objects.iter().filter(is_missing).collect()
    }

    /// Objects that move alike have been seen to stay apart.
    fn may_be_met_by(&self, object: &Object, motion: Motion) -> bool {
        let own = object.track();
        let works = self
            .works
            .iter()
            .map(|cells| Track::of_box(cells::bounds(cells), motion));
        let others = self.objects.iter().map(Object::track);
        let others = others.filter(|other| other.velocity() != own.velocity());
        works
            .chain(others)
            .any(|other| own.encounter(&other, 0).is_some())
    }
}

impl Object {
    fn track(&self) -> Track {
        self.identity.track.moved(self.cells[0])
    }
}

/// In rising order.
fn possible_periods(population_period: u64) -> Vec<u64> {
    let multiples = (1..=MOST_POPULATION_PERIODS).map(|count| count * population_period);
    let mut periods = Vec::new();
    for multiple in multiples {
        let small_divisors =
            (1..=multiple.isqrt()).filter(|&divisor| multiple.is_multiple_of(divisor));
        periods.extend(small_divisors.flat_map(|divisor| [divisor, multiple / divisor]));
    }
    periods.sort_unstable();
    periods.dedup();
    periods
}

/// What `more` has beyond `fewer`. None if that is nothing, or if it lacks something.
fn surplus(more: &[&Object], fewer: &[&Object]) -> Option<Vec<Count>> {
    let mut counts: HashMap<&str, u64> = HashMap::default();
    for apgcode in more.iter().flat_map(|object| &object.identity.apgcodes) {
        *counts.entry(apgcode).or_default() += 1;
    }
    for apgcode in fewer.iter().flat_map(|object| &object.identity.apgcodes) {
        let count = counts.get_mut(apgcode.as_str())?;
        *count = count.checked_sub(1)?;
    }

    let mut census = Census::default();
    for (apgcode, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
        census.add(apgcode, count, 0);
    }
    (census.kinds() > 0).then(|| census.into_counts())
}
