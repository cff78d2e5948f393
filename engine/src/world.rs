//! A world: cells, a rule and a topology, moving through generations. It is one face over a finite
//! world and the plane, which each choose their own algorithm.

use std::fmt;
use std::hash::BuildHasher;
use std::num::NonZeroU64;

use crate::algorithm::{Algorithm, Options};
use crate::cells::{Grid, Pattern, View};
use crate::error::{Error, ErrorKind, Result};
use crate::finite::{Cost, Finite};
use crate::geometry::{Edges, Enclosure, Rect, Topology};
use crate::period::{Evolving, PeriodSearch, Progress, in_place};
use crate::plane::Plane;
use crate::rule::{AnyRule, Rule};
use crate::runtime::{Budget, Unlimited, if_it_fits, unlimited};
use crate::vector::Backend;

/// Cells that evolve under a rule, starting at generation 0. That is a two-state [`Rule`], unless
/// it is an [`AnyWorld`].
#[derive(Clone)]
pub struct World<R = Rule> {
    space: Space,
    rule: R,
    generation: u64,
    options: Options,
}

/// A world under a rule of any family. Its cells may have all the states of that rule.
///
/// ```
/// use life_engine::{AnyWorld, Pattern, Unlimited};
///
/// // An electron on a wire.
/// let wire = Pattern::from_states([(0, 0, 2), (1, 0, 1), (2, 0, 3), (3, 0, 3)], &Unlimited)?;
/// let mut world = AnyWorld::on_plane(wire, "Wireworld".parse()?, &Unlimited)?;
/// world.advance(2)?;
/// assert_eq!(world.view().to_grid(&Unlimited)?.states(0, 0)[..4], [3, 3, 2, 1]);
/// # Ok::<(), life_engine::Error>(())
/// ```
pub type AnyWorld = World<AnyRule>;

/// A [`Rule`] or an [`AnyRule`]. Other crates can't name this trait.
pub trait WorldRule: Clone + Into<AnyRule> {}

impl WorldRule for Rule {}
impl WorldRule for AnyRule {}

#[derive(Clone)]
enum Space {
    Finite(Box<Finite>),
    Plane(Box<Plane>),
}

/// To these, a cell in any state but 0 is alive.
impl World {
    /// A finite world with dead cells all around.
    pub fn bounded(grid: Grid, rule: Rule) -> Self {
        Self::finite(grid, Edges::Bounded, rule)
    }

    /// A finite world whose opposite edges are joined. If it is one or two cells across, a
    /// neighbour that is reached twice counts twice.
    pub fn torus(grid: Grid, rule: Rule) -> Self {
        Self::finite(grid, Edges::Torus, rule)
    }

    /// [`try_finite`](Self::try_finite), for edges that are known to fit.
    ///
    /// # Panics
    ///
    /// If they do not, as for a sphere that is not square.
    pub fn finite(grid: Grid, edges: Edges, rule: Rule) -> Self {
        Self::try_finite(grid, edges, rule).expect("the edges fit the grid")
    }

    /// A finite world with any edges. Fails if [`Enclosure::new`] refuses them for that size.
    pub fn try_finite(grid: Grid, edges: Edges, rule: Rule) -> Result<Self> {
        Self::of_grid(grid.flattened(), edges, rule)
    }

    /// The infinite plane. Fails with [`ErrorKind::Unsupported`] for a rule with B0, which would
    /// fill it.
    pub fn plane(pattern: Pattern, rule: Rule) -> Result<Self> {
        Self::of_pattern(pattern.flattened(), rule)
    }
}

/// These fail if a cell has a state that the rule lacks.
impl AnyWorld {
    /// As [`World::try_finite`]. A range above 1 needs a bounded world or a plain torus.
    pub fn enclosed(grid: Grid, edges: Edges, rule: AnyRule, budget: &dyn Budget) -> Result<Self> {
        check_states(grid.view(), &rule, budget)?;
        Self::of_grid(grid, edges, rule)
    }

    /// As [`World::plane`].
    pub fn on_plane(pattern: Pattern, rule: AnyRule, budget: &dyn Budget) -> Result<Self> {
        check_states(pattern.view_of(Rect::default()), &rule, budget)?;
        Self::of_pattern(pattern, rule)
    }
}

fn check_states(cells: View<'_>, rule: &AnyRule, budget: &dyn Budget) -> Result<()> {
    match cells.find_beyond(rule.states(), budget)? {
        Some((x, y, state)) => Err(rule.lacks_state(state.into(), &format!("the cell ({x}, {y})"))),
        None => Ok(()),
    }
}

impl<R: WorldRule> World<R> {
    fn of_grid(grid: Grid, edges: Edges, rule: R) -> Result<Self> {
        let Enclosure { edges, .. } =
            Enclosure::new(edges, grid.width() as u64, grid.height() as u64)?;
        let any_rule = rule.clone().into();
        any_rule.check_edges(Some(edges))?;
        Ok(Self::new(
            Space::Finite(Box::new(Finite::new(grid, edges, any_rule))),
            rule,
        ))
    }

    fn of_pattern(pattern: Pattern, rule: R) -> Result<Self> {
        rule.clone().into().check_edges(None)?;
        Ok(Self::new(Space::Plane(Box::new(Plane::new(pattern))), rule))
    }

    fn new(space: Space, rule: R) -> Self {
        Self {
            space,
            rule,
            generation: 0,
            options: Options::default(),
        }
    }

    pub(crate) fn any_rule(&self) -> AnyRule {
        self.rule.clone().into()
    }

    /// The same world, with its rule as another type.
    pub(crate) fn retyped<S>(self, rule: S) -> World<S> {
        let Self {
            space,
            generation,
            options,
            ..
        } = self;
        World {
            space,
            rule,
            generation,
            options,
        }
    }

    /// Chooses the algorithm. Fails with [`ErrorKind::Unsupported`] if it can't serve the world's
    /// topology or rule.
    pub fn with_algorithm(self, algorithm: Algorithm) -> Result<Self> {
        algorithm.check(self.topology(), &self.any_rule())?;
        Ok(self.with_options(|options| options.algorithm = algorithm))
    }

    /// Chooses the vector instructions. The default is the fastest that the CPU has.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        self.with_options(|options| options.backend = backend)
    }

    /// Lets a large world use up to `threads` threads, the caller's included. The default is 1,
    /// which keeps all work on the calling thread.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        self.with_options(|options| options.threads = threads)
    }

    fn with_options(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(&mut self.options);
        match &mut self.space {
            Space::Finite(finite) => finite.reset(),
            Space::Plane(plane) => plane.reset(),
        }
        self
    }

    /// Tells a world the [`period`](Self::period) that was found for these cells earlier, so
    /// that it need not be found again. It is not checked: a wrong period gives wrong cells.
    #[must_use]
    pub fn with_known_period(mut self, period: NonZeroU64) -> Self {
        self.assume_period(period);
        self
    }

    /// Has a large finite world look for a short [`period`](Self::period) from its first generation
    /// on, as a small one does. Its first hundred generations then take about twice as long.
    #[must_use]
    pub fn with_eager_period_watch(mut self) -> Self {
        if let Space::Finite(finite) = &mut self.space {
            finite.watch_eagerly();
        }
        self
    }

    /// Moves `generations` ahead, with no limit on time or memory.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_within(generations, &Unlimited)
    }

    /// Moves `generations` ahead, as far as `budget` permits. After an error the world is whole, at
    /// the [`generation`](Self::generation) that it reached, and can go on from there.
    pub fn advance_within(&mut self, generations: u64, budget: &dyn Budget) -> Result<()> {
        self.advance_up_to(generations, u64::MAX, budget).map(drop)
    }

    /// As [`advance_within`](Self::advance_within), but it stops early once its work has come to
    /// about `most_cost`, in the units of [`Cost`]. Work is counted and not timed. A new world goes
    /// at least one generation.
    pub fn advance_up_to(
        &mut self,
        generations: u64,
        most_cost: u64,
        budget: &dyn Budget,
    ) -> Result<Progress> {
        if self.generation.checked_add(generations).is_none() {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the generation would pass 2^64 - 1",
            ));
        }
        let Self {
            options,
            generation: start,
            ..
        } = *self;
        let rule = &self.any_rule();
        let generation = &mut self.generation;
        let cost = match &mut self.space {
            Space::Finite(finite) => {
                let (width, height) = (finite.shape.width as u64, finite.shape.height as u64);
                let cost =
                    Cost::with_any_rule(width, height, finite.shape.edges, rule, options.algorithm);
                let generations = cost.affordable(generations, most_cost);
                finite.advance(generations, generation, options, budget)?;
                cost.of(generations, 1)
            }
            Space::Plane(plane) => {
                plane.advance(generations, most_cost, generation, rule, options, budget)?
            }
        };
        Ok(Progress {
            generations: self.generation - start,
            cost,
        })
    }

    /// A world with the same cells, and nothing that was only kept to step them. On the plane it is
    /// far smaller than a clone, and [`View::reduced`] is quickest on it.
    pub fn compacted(&self, budget: &dyn Budget) -> Result<Self> {
        let Space::Plane(plane) = &self.space else {
            budget.reserve(self.memory())?;
            return Ok(self.clone());
        };
        Ok(Self {
            space: Space::Plane(Box::new(plane.compacted(budget)?)),
            rule: self.rule.clone(),
            ..*self
        })
    }

    /// The least number of generations after which the world is just as it is now, in the same
    /// place. None if that is over `most_generations`, or if finding out would take more than
    /// `most_cost`, or more memory than there is.
    pub fn seek_period(
        &self,
        most_generations: u64,
        most_cost: u64,
        budget: &dyn Budget,
    ) -> Result<Option<NonZeroU64>> {
        let seek = || {
            if let Space::Plane(plane) = &self.space
                && !plane.can_be_tiled_for(most_cost, budget)?
            {
                return Ok(None);
            }
            budget.reserve(self.memory())?;
            // Tiles keep count of the population from one generation to the next.
            let scout = match self.any_rule().two_state() {
                Some(_) => self.clone().with_algorithm(Algorithm::Bitwise)?,
                None => self.clone(),
            };
            in_place::period_from_here(scout, self, most_generations, most_cost, budget)
        };
        Ok(if_it_fits(seek())?.flatten())
    }

    /// After how many generations the world, which is known to end with that `period`, first has a
    /// board that comes back. None if finding out would take more than `most_cost`, or more memory
    /// than there is.
    pub fn seek_start_of_cycle(
        &self,
        period: NonZeroU64,
        most_cost: u64,
        budget: &dyn Budget,
    ) -> Result<Option<u64>> {
        Ok(if_it_fits(in_place::start_of_cycle(self, period, most_cost, budget))?.flatten())
    }

    /// The generations since the world was made.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The rule that it evolves under.
    pub fn rule(&self) -> R {
        self.rule.clone()
    }

    /// What lies beyond its edges.
    pub fn topology(&self) -> Topology {
        self.edges().map_or(Topology::Plane, Edges::topology)
    }

    /// What the edges of a finite world do.
    pub fn edges(&self) -> Option<Edges> {
        self.as_finite().map(|finite| finite.shape.edges)
    }

    /// The size and the edges of a finite world.
    pub fn enclosure(&self) -> Option<Enclosure> {
        let Rect { width, height, .. } = self.as_finite().map(|_| self.bounds())?;
        Enclosure::new(self.edges()?, width, height).ok()
    }

    fn as_finite(&self) -> Option<&Finite> {
        match &self.space {
            Space::Finite(finite) => Some(finite),
            Space::Plane(_) => None,
        }
    }

    /// The algorithm that computed the present generation; never [`Algorithm::Auto`].
    pub fn algorithm(&self) -> Algorithm {
        match (&self.space, self.options.algorithm) {
            (Space::Finite(_), Algorithm::Auto) => Algorithm::Bitwise,
            (Space::Plane(_), Algorithm::Auto) if self.any_rule().range() > 1 => Algorithm::Bitwise,
            (Space::Plane(plane), Algorithm::Auto) => plane.algorithm(),
            (_, chosen) => chosen,
        }
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        unlimited(|budget| self.population_within(budget))
    }

    /// [`population`](Self::population), unless `budget` refuses.
    pub fn population_within(&self, budget: &dyn Budget) -> Result<u128> {
        match &self.space {
            Space::Finite(finite) => Ok(finite.population().into()),
            Space::Plane(plane) => plane.population(budget),
        }
    }

    /// The whole of a finite world, or the bounding box of the plane's live cells. It takes less
    /// than a view.
    pub fn bounds(&self) -> Rect {
        match &self.space {
            Space::Finite(finite) => {
                Rect::new(0, 0, finite.shape.width as u64, finite.shape.height as u64)
            }
            Space::Plane(plane) => plane.bounds(),
        }
    }

    /// An advance leaves the cells in the algorithm's own form, and the first look at them converts
    /// them. This does that now, within `budget`, to which the memory is the world's, as in an
    /// advance.
    pub fn prepare_view(&self, budget: &dyn Budget) -> Result<()> {
        match &self.space {
            Space::Finite(finite) => finite.grid_within(budget).map(drop),
            Space::Plane(plane) => plane.pattern_within(budget).map(drop),
        }
    }

    /// A view of the whole of a finite world, or of the bounding box of the plane's live cells.
    pub fn view(&self) -> View<'_> {
        match &self.space {
            Space::Finite(finite) => finite.grid().view(),
            Space::Plane(plane) => {
                unlimited(|budget| plane.pattern_within(budget)).view_of(plane.bounds())
            }
        }
    }

    /// The cells of a finite world.
    pub fn grid(&self) -> Option<&Grid> {
        self.as_finite().map(Finite::grid)
    }

    /// The cells of the plane.
    pub fn pattern(&self) -> Option<&Pattern> {
        match &self.space {
            Space::Finite(_) => None,
            Space::Plane(plane) => Some(unlimited(|budget| plane.pattern_within(budget))),
        }
    }

    /// The least number of generations after which a finite world comes back, once it has been seen
    /// to. The plane has one only if it has been [told](Self::with_known_period).
    pub fn period(&self) -> Option<NonZeroU64> {
        match &self.space {
            Space::Finite(finite) => finite.period().and_then(NonZeroU64::new),
            Space::Plane(plane) => plane.period,
        }
    }

    /// The cells that a finite world has really computed, which leaves out the periods that it
    /// skipped.
    pub fn cell_updates(&self) -> Option<u64> {
        self.as_finite().map(Finite::cell_updates)
    }

    /// About how many bytes the world takes between advances.
    pub fn memory(&self) -> u64 {
        let cells = match &self.space {
            Space::Finite(finite) => finite.memory(self.options),
            Space::Plane(plane) => plane.memory(),
        };
        cells + self.any_rule().memory()
    }
}

/// A search for the cycle of a finite [`World`].
pub type CycleSearch = PeriodSearch<World>;

impl From<World> for AnyWorld {
    fn from(world: World) -> Self {
        let rule = world.any_rule();
        world.retyped(rule)
    }
}

impl<R: WorldRule> Evolving for World<R> {
    fn advance_within(&mut self, generations: u64, budget: &dyn Budget) -> Result<()> {
        Self::advance_within(self, generations, budget)
    }

    fn advance_up_to(
        &mut self,
        generations: u64,
        most_cost: u64,
        budget: &dyn Budget,
    ) -> Result<Progress> {
        Self::advance_up_to(self, generations, most_cost, budget)
    }

    fn fingerprint(&mut self, budget: &dyn Budget) -> Result<u64> {
        match &mut self.space {
            Space::Finite(finite) => finite.fingerprint(self.options, budget),
            Space::Plane(plane) => {
                let outline = (plane.population(budget)?, plane.bounds());
                Ok(foldhash::quality::FixedState::default().hash_one(outline))
            }
        }
    }

    fn has_cells_of(&self, other: &Self, budget: &dyn Budget) -> Result<bool> {
        self.prepare_view(budget)?;
        other.prepare_view(budget)?;
        match self.pattern().zip(other.pattern()) {
            Some((own, other)) => own.has_cells_of(other, budget),
            None => Ok(self.grid() == other.grid()),
        }
    }

    fn period(&self) -> Option<NonZeroU64> {
        Self::period(self)
    }

    fn assume_period(&mut self, period: NonZeroU64) {
        match &mut self.space {
            Space::Finite(finite) => finite.assume_period(period.get()),
            Space::Plane(plane) => plane.period = Some(period),
        }
    }

    fn memory(&self) -> u64 {
        Self::memory(self)
    }
}

impl<R: WorldRule> fmt::Debug for World<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("topology", &self.topology())
            .field("rule", &self.any_rule())
            .field("generation", &self.generation)
            .finish_non_exhaustive()
    }
}
