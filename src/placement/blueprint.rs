//! Deciding which world a request means. The precedence of size, rule and topology is here and
//! nowhere else.

use life_engine::formats::Replaced;
use life_engine::{Edges, Enclosure, Grid, Rect, Rule, Topology, Turn, World};

use super::position::Position;
use super::source::{Cells, Size, Source};
use crate::compute::{Effort, Held, Job};
use crate::error::{Code, Error, Result};

/// A source, and what the request says about placing it.
pub(crate) struct Placement {
    pub(crate) source: Option<Source>,
    /// Makes the error for want of a source, which lists the ways to give one.
    pub(crate) no_source: fn() -> Error,
    /// The request's `width` and `height`.
    pub(crate) size: Option<Size>,
    pub(crate) turn: Turn,
    pub(crate) position: Position,
    /// What was doubtful about the source so far.
    pub(crate) warnings: Vec<String>,
}

/// A placement, and what the request says about the world.
pub(crate) struct Blueprint {
    pub(crate) placement: Placement,
    pub(crate) topology: Option<Topology>,
    pub(crate) rule: Option<Rule>,
    /// From a suffix of the request's rule, in which None is Golly's way to say the plane.
    pub(crate) suffix: Option<Option<Enclosure>>,
    /// Those of the world that is being copied.
    pub(crate) copied_edges: Option<Edges>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// A world for one answer: bounded if it has a size, and else the plane.
    Answer,
    /// A world to keep: finite, a torus by default, and empty if it has only a size.
    Session,
}

pub(crate) struct Built {
    pub(crate) world: Held<World>,
    /// Whether the source was a grid, with a size of its own.
    pub(crate) from_grid: bool,
    pub(crate) warnings: Vec<String>,
}

fn invalid(detail: impl Into<String>) -> Error {
    Code::InvalidRequest.error(detail)
}

/// A shift or a twist that was `declared` holds for as long as the topology is the same.
pub(crate) fn edges_of(topology: Topology, declared: Option<Edges>) -> Option<Edges> {
    declared
        .filter(|edges| edges.topology() == topology)
        .or(topology.edges())
}

impl Placement {
    pub(crate) fn is_empty(&self) -> bool {
        self.source.is_none()
            && self.size.is_none()
            && (self.position, self.turn) == Default::default()
    }

    /// Whether a size is given that is not the source's own.
    fn sizes_world(&self) -> bool {
        self.size.is_some() && !matches!(self.source, Some(Source::Sized { .. }))
    }

    fn load(&mut self, replaced: Replaced, job: &Job) -> Result<Cells> {
        let source = self.source.take().ok_or_else(self.no_source)?;
        source
            .load(self.size, replaced, &mut self.warnings, job)?
            .turned(self.turn, job)
    }

    /// The source's cells, placed in an existing world of `size` and `rule`, and the warnings.
    pub(crate) fn into_stamp(
        mut self,
        size: Size,
        rule: Rule,
        job: &Job,
    ) -> Result<(Held<Grid>, Vec<String>)> {
        if self.sizes_world() {
            return Err(invalid(
                "`width` and `height` go only with `packed` and `random`; a session keeps its size",
            ));
        }
        let cells = self.load(Replaced::new(None, true), job)?;
        if let Some(own) = cells
            .file()
            .and_then(|file| file.rule)
            .filter(|&own| own != rule)
        {
            self.warnings.push(format!(
                "the file's rule is {own}, but the session keeps its own, {rule}"
            ));
        }
        let own_grid = cells
            .enclosure()
            .is_some_and(|declared| (declared.width, declared.height) == size);
        Ok((
            self.position.in_grid(cells, size, own_grid, job)?,
            self.warnings,
        ))
    }
}

impl Blueprint {
    /// The size and the edges of the world, if it is sure to be finite and they are known without
    /// reading a file.
    pub(crate) fn foreseen(&self) -> Option<(Size, Edges)> {
        let size = match &self.placement.source {
            Some(Source::File(_)) => None,
            Some(Source::Grid(grid)) => self.requested_size().or(Some(
                self.placement
                    .turn
                    .size(grid.width() as u64, grid.height() as u64),
            )),
            _ => self.requested_size(),
        };
        size.zip(self.topology_and_edges(None, Topology::Bounded).1)
    }

    /// Takes the cells of a finite world as the source, and its rule and topology unless the
    /// request has its own.
    pub(crate) fn copy(&mut self, world: &World, job: &Job) -> Result<()> {
        if self.placement.source.is_some() {
            return Err(invalid("`from` and a source both give a board; send one"));
        }
        let memory = job.memory().work(world.bounds().area() / 8)?;
        self.placement.source = world
            .grid()
            .map(|grid| Source::Grid(memory.hold(grid.clone())));
        self.rule = self.rule.or(Some(world.rule()));
        self.copied_edges = world.edges();
        Ok(())
    }

    /// The effort of making the world.
    pub(crate) fn effort(&self) -> Effort {
        let given = match &self.placement.source {
            Some(Source::Grid(grid)) => grid.bounds().area(),
            Some(Source::Sized { input_len, .. }) => *input_len,
            Some(Source::Points(points)) => points.len() as u64,
            Some(Source::File(_)) | None => 0,
        };
        let cells = self
            .foreseen()
            .map(|((width, height), _)| width.saturating_mul(height));
        cells.map_or(Effort::UNKNOWN, |cells| Effort::bytes(cells.max(given)))
    }

    fn requested_size(&self) -> Option<Size> {
        let Placement { size, turn, .. } = self.placement;
        let size = if self.placement.sizes_world() {
            size
        } else {
            size.map(|(width, height)| turn.size(width, height))
        };
        size.or(self
            .suffix
            .flatten()
            .map(|suffix| (suffix.width, suffix.height)))
    }

    /// The request's field wins over its rule's suffix, and that over the source's.
    fn topology_and_edges(
        &self,
        in_file: Option<Enclosure>,
        default: Topology,
    ) -> (Topology, Option<Edges>) {
        let declared = self
            .suffix
            .flatten()
            .or(in_file)
            .map(|suffix| suffix.edges)
            .or(self.copied_edges);
        let topology = self
            .topology
            .or(declared.map(Edges::topology))
            .unwrap_or(default);
        (topology, edges_of(topology, declared))
    }

    pub(crate) fn build(mut self, purpose: Purpose, job: &Job) -> Result<Built> {
        let is_session = purpose == Purpose::Session;
        if is_session && self.topology == Some(Topology::Plane) {
            return Err(Code::Unsupported
                .error("a session is finite, such as a `torus`; POST /step has the `plane`"));
        }
        let (requested, sizes_world) = (self.requested_size(), self.placement.sizes_world());
        requested.map_or(Ok(()), |size| purpose.admit(size, job))?;
        if matches!(self.placement.source, Some(Source::Sized { .. })) {
            // That may be the suffix's, and the source has yet to be turned.
            self.placement.size =
                requested.map(|(width, height)| self.placement.turn.size(width, height));
        }
        let replaced = Replaced::new(self.rule, self.suffix.is_some() || self.topology.is_some());
        let mut cells = match self.placement.source {
            None if is_session && requested.is_some() => {
                Cells::Grid(job.memory().work(0)?.hold(Grid::new(0, 0)))
            }
            _ => self.placement.load(replaced, job)?,
        };
        if let (Some(None), Cells::Pattern(file)) = (self.suffix, &mut cells) {
            file.enclosure = None;
        }
        let roomy = || {
            let side = |pattern: u64| (2 * pattern).max(1).next_multiple_of(64);
            let Rect { width, height, .. } = cells.file().filter(|_| is_session)?.frame;
            let least = if self.topology == Some(Topology::Sphere) {
                width.max(height)
            } else {
                0
            };
            Some((side(width.max(least)), side(height.max(least))))
        };
        let size = requested.or(cells.own_size()).or_else(roomy);
        let default = match (purpose, size) {
            (Purpose::Session, _) => Topology::Torus,
            (Purpose::Answer, Some(_)) => Topology::Bounded,
            (Purpose::Answer, None) => Topology::Plane,
        };
        let (topology, edges) = self.topology_and_edges(cells.enclosure(), default);
        let rule = self
            .rule
            .or(cells.file().and_then(|file| file.rule))
            .unwrap_or_default();
        let (from_grid, position) = (matches!(cells, Cells::Grid(_)), self.placement.position);
        let world = match (edges, size) {
            (None, _) if sizes_world => {
                return Err(invalid(
                    "the `plane` has no size; drop `width` and `height`, or use `window`",
                ));
            }
            (None, _) => position
                .on_plane(cells, job)?
                .try_map(|pattern| World::plane(pattern, rule))?,
            (Some(_), None) => {
                return Err(invalid(format!(
                    "a `{topology}` world needs a size; give `width` and `height`"
                )));
            }
            (Some(edges), Some(size)) => {
                purpose.admit(size, job)?;
                let edges = Enclosure::new(edges, size.0, size.1)?.edges;
                let own_grid = requested.is_none() && cells.enclosure().is_some();
                position
                    .in_grid(cells, size, own_grid, job)?
                    .map(|grid| World::finite(grid, edges, rule))
            }
        };
        Ok(Built {
            world: world.map(|world| world.with_threads(job.compute().threads)),
            from_grid,
            warnings: self.placement.warnings,
        })
    }
}

impl Purpose {
    fn admit(self, (width, height): Size, job: &Job) -> Result<()> {
        match (width.saturating_mul(height), job.limits().max_session_cells) {
            _ if self == Self::Answer => Ok(()),
            (0, _) => Err(Code::InvalidBoard
                .error("a session needs at least one cell; give `width` and `height`")),
            (cells, limit) if cells > limit => Err(Code::LimitExceeded.error(format!(
                "a session of {width}×{height} has more than the limit of {limit} cells \
                 (--max-session-cells)"
            ))),
            _ => Ok(()),
        }
    }
}
