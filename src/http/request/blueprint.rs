//! Deciding which world a request means: its topology, its size and its rule.

use life_engine::{Enclosure, Grid, Rule, Topology, World};

use super::fields::{HEIGHT, RULE, TOPOLOGY, WIDTH, X, Y};
use super::form::Values;
use super::loaded::{Loaded, Size, size_of_grid};
use super::source::{Cells, Source};
use crate::compute::{Effort, Job};
use crate::error::{Code, Error, Result};
use crate::http::response::Format;

/// A source, and what the request says about placing it.
pub(in crate::http) struct Placement {
    source: Option<Source>,
    size: Option<Size>,
    x: Option<i64>,
    y: Option<i64>,
}

/// A placement, and what the request says about the world.
pub(in crate::http) struct Blueprint {
    placement: Placement,
    topology: Option<Topology>,
    rule: Option<Rule>,
    /// From a suffix of the request's rule.
    enclosure: Option<Enclosure>,
}

fn invalid(detail: impl Into<String>) -> Error {
    Code::InvalidRequest.error(detail)
}

impl Placement {
    pub(in crate::http) fn read(values: &mut Values) -> Result<Self> {
        let size = match (values.get(&WIDTH)?, values.get(&HEIGHT)?) {
            (None, None) => None,
            (Some(width), Some(height)) if (width == 0) == (height == 0) => Some((width, height)),
            (Some(_), Some(_)) => return Err(invalid("`width` and `height` must both be above 0, or both 0")),
            _ => return Err(invalid("`width` and `height` go together; give both or neither")),
        };
        Ok(Self { source: values.take_source(), size, x: values.get(&X)?, y: values.get(&Y)? })
    }

    pub(in crate::http) fn is_empty(&self) -> bool {
        self.source.is_none() && self.size.is_none() && self.x.is_none() && self.y.is_none()
    }

    /// Whether a size is given that is not the source's own.
    fn sizes_world(&self) -> bool {
        self.size.is_some() && !self.source.as_ref().is_some_and(Source::needs_size)
    }

    fn load(self, rule: Option<Rule>, job: &Job) -> Result<Loaded> {
        let sources = "`board`, `rows`, `packed`, `points`, `text`, `pattern` or `random`";
        let source = self.source.ok_or_else(|| invalid(format!("there is no board; give one of {sources}")))?;
        Ok(Loaded { cells: source.load(self.size, rule, job)?, x: self.x, y: self.y })
    }

    /// The source's cells, placed in an existing world of `size`.
    pub(in crate::http) fn into_stamp(self, size: Size, job: &Job) -> Result<Grid> {
        if self.sizes_world() {
            return Err(invalid("`width` and `height` go only with `packed` and `random`; a session keeps its size"));
        }
        let loaded = self.load(None, job)?;
        let own_grid = loaded.enclosure().is_some_and(|declared| (declared.width, declared.height) == size);
        loaded.into_grid(size, own_grid, job)
    }
}

impl Blueprint {
    pub(in crate::http) fn read(values: &mut Values) -> Result<Self> {
        let rule = values.get(&RULE)?.map(|text| Rule::with_suffix(&text)).transpose()?;
        let (rule, enclosure) = rule.map_or((None, None), |(rule, enclosure)| (Some(rule), enclosure));
        Ok(Self { topology: values.get(&TOPOLOGY)?, rule, enclosure, placement: Placement::read(values)? })
    }

    /// The size of the world, if it is sure to be finite and is known without reading a text.
    pub(in crate::http) fn plain_size(&self) -> Option<Size> {
        let size = self.requested_size().filter(|_| self.topology != Some(Topology::Plane));
        match &self.placement.source {
            Some(Source::Text(_) | Source::Named(_)) => None,
            Some(Source::Matrix(grid) | Source::Rows(grid)) if self.topology != Some(Topology::Plane) => {
                size.or(Some(size_of_grid(grid)))
            }
            _ => size,
        }
    }

    /// The format in which the board came, if that is known without reading a text.
    pub(in crate::http) fn plain_format(&self) -> Option<Format> {
        self.placement.source.as_ref().and_then(Source::format)
    }

    /// The effort of making the world.
    pub(in crate::http) fn effort(&self) -> Effort {
        let given = match &self.placement.source {
            Some(Source::Matrix(grid) | Source::Rows(grid)) => grid.bounds().area(),
            Some(Source::Packed(text)) => text.len() as u64,
            Some(Source::Points(points)) => points.cells.len() as u64,
            _ => 0,
        };
        let cells = self.plain_size().map(|(width, height)| width.saturating_mul(height));
        cells.map_or(Effort::UNKNOWN, |cells| Effort::bytes(cells.max(given)))
    }

    fn requested_size(&self) -> Option<Size> {
        self.placement.size.or(self.enclosure.map(|suffix| (suffix.width, suffix.height)))
    }

    /// The world of `POST /step`, and the format in which its board came.
    pub(in crate::http) fn into_world(self, job: &Job) -> Result<(World, Format)> {
        let (requested, sizes_world) = (self.requested_size(), self.placement.sizes_world());
        let (format, loaded) = (self.plain_format(), self.placement.load(self.rule, job)?);
        let format =
            format.unwrap_or(if matches!(loaded.cells, Cells::Grid(_)) { Format::Matrix } else { Format::Rle });
        let (rule, size) = (loaded.rule(self.rule), requested.or(loaded.own_size()));
        let declared = declared_topology(self.topology, self.enclosure, &loaded);
        let world = match (declared.unwrap_or(if size.is_some() { Topology::Bounded } else { Topology::Plane }), size) {
            (Topology::Plane, _) if sizes_world => {
                return Err(invalid("the `plane` has no size; drop `width` and `height`, or use `window`"));
            }
            (Topology::Plane, _) => World::plane(loaded.into_pattern(job)?, rule)?,
            (topology, None) => return Err(needs_size(topology)),
            (topology, Some(size)) => {
                job.finite_world(loaded.into_grid(size, requested.is_none(), job)?, topology, rule)
            }
        };
        Ok((world, format))
    }

    /// The world of `POST /sessions`. `admit` sees its size before it is made.
    pub(in crate::http) fn into_session_world(self, job: &Job, admit: impl Fn(Size) -> Result<()>) -> Result<World> {
        if self.topology == Some(Topology::Plane) {
            return Err(
                Code::Unsupported.error("a session is finite: `torus` or `bounded`; POST /step has the `plane`")
            );
        }
        let requested = self.requested_size();
        requested.map_or(Ok(()), &admit)?;
        let loaded = match (&self.placement.source, requested) {
            (None, Some(_)) => Loaded { cells: Cells::Grid(Grid::new(0, 0)), x: None, y: None },
            _ => self.placement.load(self.rule, job)?,
        };
        let declared = declared_topology(self.topology, self.enclosure, &loaded);
        let topology = declared.unwrap_or(Topology::Torus);
        let size = requested.or(loaded.own_size()).or(loaded.roomy_size()).ok_or_else(|| needs_size(topology))?;
        admit(size)?;
        let (rule, own_grid) = (loaded.rule(self.rule), requested.is_none() && loaded.enclosure().is_some());
        Ok(job.finite_world(loaded.into_grid(size, own_grid, job)?, topology, rule))
    }
}

/// The request's field wins over its rule's suffix, and that over the file's.
fn declared_topology(field: Option<Topology>, suffix: Option<Enclosure>, loaded: &Loaded) -> Option<Topology> {
    field.or(suffix.or(loaded.enclosure()).map(|suffix| suffix.topology))
}

fn needs_size(topology: Topology) -> Error {
    invalid(format!("a `{topology}` world needs a size; give `width` and `height`"))
}
