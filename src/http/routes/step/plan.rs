//! What a `POST /step` asks for, checked, and the world on its way there.

use life_engine::{Algorithm, Cost, Rect, World};

use crate::compute::{Effort, Held, Job};
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Result};
use crate::http::response::accept::Media;
use crate::placement::{Blueprint, Built, Purpose};
use crate::wire::format::Format;
use crate::wire::input::field::Field;
use crate::wire::input::fields::{FORMAT, PLACEMENT, RULE, SCALE, TOPOLOGY, WINDOW};
use crate::wire::input::form::{Form, form};
use crate::wire::input::scalars::{Flag, Keyword, Whole};
use crate::wire::input::sources::SOURCES;
use crate::wire::input::values::Values;
use crate::wire::output::Header;
use crate::wire::output::board::Presentation;

const GENERATIONS: Field<Whole> = Field {
    name: "generations",
    kind: Whole(0, MAX_SAFE_INTEGER),
    doc: "How far to go from the board sent. 0 returns that board as it was read. Default 1.",
};

const EVERY: Field<Whole> = Field {
    name: "every",
    kind: Whole(1, MAX_SAFE_INTEGER),
    doc: "Return generations `every`, 2 × `every`, …, and always the last. Default 1.",
};

const LAST_ONLY: Field<Flag> = Field {
    name: "last_only",
    kind: Flag,
    doc: "Return only the last board. Not together with `every`.",
};

const ALGORITHM: Field<Keyword<Algorithm>> = Field {
    name: "algorithm",
    kind: Keyword(Algorithm::ALL, Algorithm::name),
    doc: "All give the same boards. The three classic ones need a finite world, and `hashlife` the \
          plane.",
};

form!(
    StepRequest = Form {
        fields: &[
            SOURCES,
            PLACEMENT,
            &[
                &TOPOLOGY,
                &RULE,
                &GENERATIONS,
                &EVERY,
                &LAST_ONLY,
                &FORMAT,
                &WINDOW,
                &ALGORITHM,
                &SCALE
            ]
        ],
        example: r#"{"board":[[0,1,0],[0,0,1],[1,1,1],[0,0,0]],"generations":2}"#,
        body_optional: false,
    }
);

pub(super) struct Plan {
    blueprint: Blueprint,
    algorithm: Algorithm,
    generations: u64,
    every: u64,
    format: Option<Format>,
    /// The format in which the board came, if that is known before it is built.
    as_it_came: Option<Format>,
    window: Option<Rect>,
    pub(super) scale: Option<u64>,
    pub(super) media: Media,
}

impl Plan {
    pub(super) fn read(mut values: Values, media: Media) -> Result<Self> {
        let invalid = |detail| Err(Code::InvalidRequest.error(detail));
        let generations = values.take(&GENERATIONS).unwrap_or(1);
        let every = match (values.take(&EVERY), values.take(&LAST_ONLY)) {
            (Some(_), Some(true)) => {
                return invalid("`every` and `last_only` contradict each other; give one");
            }
            (_, Some(true)) => generations.max(1),
            _ if matches!(media, Media::Text | Media::Png | Media::Csv) => generations.max(1),
            (every, _) => every.unwrap_or(1),
        };
        let (format, scale) = (values.take(&FORMAT), values.take(&SCALE));
        if media == Media::Text
            && !matches!(
                format,
                None | Some(Format::Rle | Format::Macrocell | Format::Rows)
            )
        {
            return invalid("with `Accept: text/plain`, `format` is `rle`, `macrocell` or `rows`");
        }
        if scale.is_some() && !matches!(media, Media::Png | Media::Gif) {
            return invalid(
                "`scale` is for pictures; send `Accept: image/png` or `Accept: image/gif`",
            );
        }
        let (algorithm, window) = (
            values.take(&ALGORITHM).unwrap_or_default(),
            values.take(&WINDOW),
        );
        let (blueprint, as_it_came) = values.take_blueprint()?;
        Ok(Self {
            blueprint,
            as_it_came,
            algorithm,
            generations,
            every,
            format,
            window,
            scale,
            media,
        })
    }

    pub(super) fn boards(&self) -> u64 {
        self.generations.div_ceil(self.every).max(1)
    }

    pub(super) fn effort(&self) -> Effort {
        let Some(((width, height), edges)) = self
            .blueprint
            .foreseen()
            .filter(|_| self.media == Media::Json)
        else {
            return Effort::UNKNOWN;
        };
        let cost = Cost::new(
            width,
            height,
            edges,
            self.blueprint.rule.unwrap_or_default(),
            self.algorithm,
        );
        let stepping = Effort::stepping(cost, self.generations, self.boards());
        let presentation = Presentation {
            format: self.format.or(self.as_it_came).unwrap_or(Format::Points),
            window: self.window,
        };
        self.blueprint
            .effort()
            .and(stepping)
            .and(presentation.effort(Rect::new(0, 0, width, height), self.boards()))
    }

    pub(super) fn start(self, job: &Job) -> Result<Evolution> {
        let Built {
            world,
            from_grid,
            warnings,
        } = self.blueprint.build(Purpose::Answer, job)?;
        let as_it_came = self.as_it_came.unwrap_or(if from_grid {
            Format::Matrix
        } else {
            Format::Rle
        });
        let default = if self.media == Media::Text && as_it_came == Format::Points {
            Format::Rle
        } else {
            as_it_came
        };
        Ok(Evolution {
            world: world.try_map(|world| world.with_algorithm(self.algorithm))?,
            presentation: Presentation {
                format: self.format.unwrap_or(default),
                window: self.window,
            },
            every: self.every,
            last: self.generations,
            warnings,
            finished: false,
            shows_cells: self.format != Some(Format::None)
                || !matches!(self.media, Media::Json | Media::Ndjson),
        })
    }
}

/// A world on its way through the generations to be shown.
pub(super) struct Evolution {
    pub(super) world: Held<World>,
    pub(super) presentation: Presentation,
    every: u64,
    last: u64,
    pub(super) finished: bool,
    shows_cells: bool,
    /// Taken by the first part of the answer.
    pub(super) warnings: Vec<String>,
}

impl Evolution {
    /// A copy whose cells will not be looked at.
    pub(super) fn rehearsal(&self, job: &Job) -> Result<Self> {
        Ok(Self {
            shows_cells: false,
            warnings: Vec::new(),
            world: job
                .memory()
                .work(self.world.memory())?
                .hold(World::clone(&self.world)),
            ..*self
        })
    }

    pub(super) fn take_header(&mut self) -> Header {
        Header::new(&self.world, std::mem::take(&mut self.warnings))
    }

    /// Moves to the next board to be shown.
    pub(super) fn advance(&mut self, job: &Job) -> Result<()> {
        // A settled world does no work that would ask, yet its boards could go on for ever.
        job.check()?;
        let generations = self.every.min(self.last - self.world.generation());
        job.advance(&mut self.world, generations)?;
        self.finished = self.world.generation() == self.last;
        if self.shows_cells {
            job.prepare_view(&self.world)
        } else {
            Ok(())
        }
    }

    /// The rectangle that every board shows, if that is known in advance.
    pub(super) fn fixed_bounds(&self) -> Option<Rect> {
        self.presentation
            .window
            .or(self.world.edges().map(|_| self.world.bounds()))
    }
}
