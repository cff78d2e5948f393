//! Building the world that a request means: load its source, resolve the world, and place the
//! cells.

use std::sync::Arc;

use life_engine::formats::{self, Expected};
use life_engine::{AnyRule, AnyWorld, Edges, Grid, Topology, Turn, catalog};

use super::placed::Placed;
use super::position::{Overflow, Position, Target};
use super::precedence::{Choices, Declared, Purpose, Resolved};
use super::size::Size;
use super::source::{Cells, Points, Remarks, Source};
use super::wanted_rule::WantedRule;
use crate::compute::{Effort, Held, Job};
use crate::error::{Code, Error, Result};

/// A source, and what the request says about placing it.
pub(crate) struct Placement {
    pub(crate) source: Option<Source>,
    /// The one that gave it, if any.
    pub(crate) field: Option<&'static str>,
    /// Makes the error for want of a source, which lists the ways to give one.
    pub(crate) no_source: fn() -> Error,
    /// The request's `width` and `height`: the source's own if it needs them, and else the world's.
    pub(crate) size: Option<Size>,
    pub(crate) turn: Turn,
    pub(crate) position: Position,
    /// What was doubtful about the source so far.
    pub(crate) warnings: Vec<String>,
}

/// A placement, and what the request says about the world.
pub(crate) struct Blueprint {
    pub(crate) placement: Placement,
    pub(crate) choices: Choices,
}

pub(crate) struct Built {
    pub(crate) world: Held<AnyWorld>,
    /// Whether the source was a grid, with a size of its own.
    pub(crate) from_grid: bool,
    pub(crate) warnings: Vec<String>,
}

/// A source's cells, placed in a world that exists.
pub(crate) struct Stamp {
    pub(crate) cells: Held<Placed>,
    pub(crate) warnings: Vec<String>,
}

/// A finite world, as far as it is known before it is built.
pub(crate) struct Foreseen {
    pub(crate) size: Size,
    pub(crate) edges: Edges,
    pub(crate) rule: AnyRule,
}

impl Placement {
    /// These cells, just where they are.
    pub(crate) fn of_points(points: Points) -> Self {
        Self {
            source: Some(Source::Points(points)),
            field: None,
            no_source: || Code::Internal.error("the points are gone"),
            size: None,
            turn: Turn::NONE,
            position: Position::default(),
            warnings: Vec::new(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.source.is_none()
            && self.size.is_none()
            && self.position == Position::default()
            && self.turn == Turn::NONE
    }

    fn source_needs_size(&self) -> bool {
        matches!(self.source, Some(Source::Sized { .. }))
    }

    /// Whether a size is given that is not the source's own.
    fn sizes_world(&self) -> bool {
        self.size.is_some() && !self.source_needs_size()
    }

    /// What `width` and `height` make the world. If they are the source's own, they turn with it.
    fn world_size(&self) -> Option<Size> {
        let turn = if self.source_needs_size() {
            self.turn
        } else {
            Turn::NONE
        };
        self.size.map(|size| size.turned(turn))
    }

    /// `size` is that of a source that needs one, before it is turned.
    fn load(
        &mut self,
        size: Option<Size>,
        expected: &Expected,
        job: &Job,
    ) -> Result<(Cells, Declared)> {
        let source = self.source.take().ok_or_else(self.no_source)?;
        let mut remarks = Remarks::default();
        let cells = source.load(size, expected, &mut remarks, job)?;
        // A session keeps its own rule, whatever the file says.
        let rule = [
            &expected.usual_rule,
            &expected.replacing_rule,
            &remarks.rule,
        ]
        .into_iter()
        .flatten()
        .next();
        cells
            .check_states(rule.unwrap_or(&AnyRule::LIFE), job)
            .map_err(|error| match self.field {
                Some(field) => error.in_field(field),
                None => error,
            })?;

        let cells = cells.turned(self.turn, job)?;
        self.warnings.append(&mut remarks.warnings);
        let declared = Declared {
            rule: remarks.rule,
            ..cells.declared()
        };
        Ok((cells, declared))
    }

    /// Places the source in an existing world of `rule`, which has a `size` unless it is the plane.
    pub(crate) fn into_stamp(
        mut self,
        size: Option<Size>,
        rule: &AnyRule,
        overflow: Overflow,
        job: &Job,
    ) -> Result<Stamp> {
        if self.sizes_world() {
            return Err(Code::InvalidRequest.error(
                "`width` and `height` go only with `packed` and `random`; a session keeps its size",
            ));
        }

        let mut expected = Expected::default();
        expected.replaces_grid = true;
        expected.usual_rule = Some(rule.clone());
        let (cells, declared) = self.load(self.size, &expected, job)?;

        if let Some(own) = &declared.rule
            && own != rule
        {
            self.warnings.push(format!(
                "the file's rule is {own}, but the session keeps its own, {rule}"
            ));
        }

        let is_files_own = declared.enclosure.map(Size::from) == size;
        let target = size.map(|size| Target::new(size, is_files_own, overflow));
        Ok(Stamp {
            cells: place(cells, self.position, target, job)?,
            warnings: self.warnings,
        })
    }
}

impl Blueprint {
    /// The world, if it is sure to be finite and is known without reading a file or a table.
    pub(crate) fn foreseen(&self) -> Option<Foreseen> {
        let own_size = match &self.placement.source {
            Some(Source::Grid(grid)) => Some(Size::from(grid.bounds()).turned(self.placement.turn)),
            Some(Source::Sized { .. } | Source::Points(_)) | None => None,
            Some(_) => return None,
        };
        Some(Foreseen {
            size: self
                .choices
                .size(self.placement.world_size())
                .or(own_size)?,
            edges: self.choices.edges_of_grid()?,
            rule: match self.choices.rule {
                Some(_) => self.choices.known_rule()?,
                None => AnyRule::LIFE,
            },
        })
    }

    /// The effort of making the world.
    pub(crate) fn effort(&self) -> Effort {
        let Some(world) = self.foreseen() else {
            return Effort::UNKNOWN;
        };
        let given = match &self.placement.source {
            Some(Source::Grid(grid)) => grid.bounds().area(),
            Some(Source::Sized { input_len, .. }) => *input_len,
            Some(Source::Points(points)) => points.len() as u64,
            _ => 0,
        };
        Effort::bytes(
            world
                .size
                .cells()
                .max(given)
                .saturating_mul(world.rule.bits_per_cell() as u64),
        )
    }

    /// Takes the cells of a world as the source, and its rule and topology unless the
    /// request has its own.
    pub(crate) fn copy(&mut self, world: &Arc<AnyWorld>, job: &Job) -> Result<()> {
        if self.placement.source.is_some() {
            return Err(
                Code::InvalidRequest.error("`from` and a source both give a board; send one")
            );
        }
        self.placement.source = Some(match world.grid() {
            Some(grid) => {
                let memory = job
                    .memory()
                    .work(world.bounds().area() / 8 * grid.bits_per_cell() as u64)?;
                Source::Grid(memory.hold(grid.clone()))
            }
            None => Source::Plane(world.clone()),
        });
        self.choices
            .rule
            .get_or_insert(WantedRule::Known(world.rule()));
        self.choices.copied_edges = world.edges();
        self.choices.copies_plane = world.edges().is_none();
        Ok(())
    }

    pub(crate) fn build(mut self, purpose: Purpose, job: &Job) -> Result<Built> {
        let size = self.placement.world_size();
        let sizes_world = self.placement.sizes_world();
        self.choices.check(size, purpose)?;
        self.look_up_rule(job)?;

        let (cells, declared) = self.load(purpose, job)?;
        let resolved = self.choices.resolve(size, declared, purpose)?;
        // A session on the plane says that its size is 0×0.
        if resolved.enclosure.is_none() && sizes_world && size.is_some_and(|size| size.cells() > 0)
        {
            return Err(Code::InvalidRequest
                .error("the `plane` has no size; drop `width` and `height`, or use `window`"));
        }

        let from_grid = matches!(cells, Cells::Grid(_));
        self.placement
            .warnings
            .extend(cramped(&cells, &resolved, &self.choices));
        let target = resolved.enclosure.map(|enclosure| {
            Target::new(enclosure.into(), resolved.is_files_own, Overflow::Refuse)
        });
        let edges = resolved.enclosure.map(|enclosure| enclosure.edges);
        let world = place(cells, self.placement.position, target, job)?.try_map(|cells| {
            job.with_budget(|budget| cells.into_world(edges, resolved.rule, budget))
        })?;
        Ok(Built {
            world: world.map(|world| world.with_threads(job.compute().threads)),
            from_grid,
            warnings: self.placement.warnings,
        })
    }

    /// [`build`](Self::build) does this too.
    pub(crate) fn look_up_rule(&mut self, job: &Job) -> Result<()> {
        let Some(wanted) = self.choices.rule.take() else {
            return Ok(());
        };
        let attached = match (&wanted, &self.placement.source) {
            (WantedRule::Named(_), Some(Source::File(file))) => formats::attached_table(file),
            _ => None,
        };
        self.choices.rule = Some(WantedRule::Known(wanted.look_up(attached, job)?));
        Ok(())
    }

    fn load(&mut self, purpose: Purpose, job: &Job) -> Result<(Cells, Declared)> {
        let world_size = self.choices.size(self.placement.world_size());
        let has_shape = world_size.is_some() || self.choices.topology == Some(Topology::Plane);
        let is_empty_session =
            purpose != Purpose::Answer && self.placement.source.is_none() && has_shape;
        if is_empty_session {
            let empty = job.memory().work(0)?.hold(Grid::new(0, 0));
            return Ok((Cells::Grid(empty), Declared::default()));
        }

        // A source that needs a size is to fill the world once it has been turned.
        let source_size = world_size.map(|size| size.turned(self.placement.turn));
        let mut expected = Expected::default();
        expected.replacing_rule = self.choices.known_rule();
        expected.replaces_grid = self.choices.replace_files_grid();
        self.placement.load(source_size, &expected, job)
    }
}

/// With no `target`, on the plane.
fn place(
    cells: Cells,
    position: Position,
    target: Option<Target>,
    job: &Job,
) -> Result<Held<Placed>> {
    Ok(match target {
        Some(target) => position.in_grid(cells, target, job)?.map(Placed::Grid),
        None => position.on_plane(cells, job)?.map(Placed::Pattern),
    })
}

/// A warning, if a pattern that is known to spread has got a torus that nobody asked for.
fn cramped(cells: &Cells, world: &Resolved, choices: &Choices) -> Option<String> {
    if !world.has_default_size || choices.topology.is_some() || world.rule != AnyRule::LIFE {
        return None;
    }
    let size = Size::from(world.enclosure?);
    let catalog::Entry { name, kind, .. } = catalog::identify(&cells.file()?.pattern)?;
    matches!(*kind, "gun" | "methuselah" | "puffer").then(|| {
        format!(
            "{name} is a {kind}, and on this {size} torus it may run into itself; with \
             `topology=plane` it has all the room that it needs"
        )
    })
}
