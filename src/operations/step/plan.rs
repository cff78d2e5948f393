//! What a step asks for, checked.

use life_engine::{Algorithm, Cost};

use super::evolution::Evolution;
use crate::compute::{Effort, Job};
use crate::error::{Advice, Code, Result};
use crate::operations::schedule::{EVERY, START, Schedule};
use crate::placement::{Blueprint, Built, Purpose};
use crate::wire::format::Format;
use crate::wire::input::field::Field;
use crate::wire::input::fields::{FORMAT_OF_SERIES as FORMAT, PLACEMENT, TOPOLOGY, VIEWPORT};
use crate::wire::input::form::{Fields, Form};
use crate::wire::input::look::LOOK;
use crate::wire::input::rule::{RULE, RULE_TEXT};
use crate::wire::input::scalars::{Flag, Keyword, Number, Whole};
use crate::wire::input::sources::SOURCES;
use crate::wire::input::values::Values;
use crate::wire::look::Look;
use crate::wire::media::Media;
use crate::wire::output::board::Presentation;
use crate::wire::output::{Baseline, Origin};
use crate::wire::viewport::Viewport;

const GENERATIONS: Field<Whole> = Field {
    name: "generations",
    kind: Whole::at_least(0),
    doc: "How far to go from the board sent. 0 returns that board as it was read. Default 1.",
};

const LAST_ONLY: Field<Flag> = Field {
    name: "last_only",
    kind: Flag,
    doc: "Return only the last board. Not together with `every` or `start`.",
};

const ALGORITHM: Field<Keyword<Algorithm>> = Field {
    name: "algorithm",
    kind: Keyword::new(Algorithm::ALL, Algorithm::name),
    doc: "All give the same boards. The three classic ones need a finite world and a two-state \
          rule, and `hashlife` the plane and a range of 1.",
};

/// Browsers slow down a GIF that is faster.
const MOST_FPS: u64 = 50;
/// A GIF can't hold a frame for much longer.
const LEAST_FPS: f64 = 1.0 / 600.0;
const DEFAULT_FPS: f64 = 12.5;

const FPS: Field<Number> = Field {
    name: "fps",
    kind: Number {
        allows_zero: false,
        max: Some(MOST_FPS),
    },
    doc: "The frames a second of a GIF. Default 12.5.",
};

/// All but those of a source, of the viewport and of a picture's look.
pub(crate) const FIELDS: Fields = &[
    &TOPOLOGY,
    &RULE,
    &RULE_TEXT,
    &GENERATIONS,
    &EVERY,
    &START,
    &LAST_ONLY,
    &FORMAT,
    &ALGORITHM,
    &FPS,
];

pub(crate) const FORM: Form = Form {
    fields: &[SOURCES, PLACEMENT, FIELDS, VIEWPORT, LOOK],
    example: r#"{"board":[[0,1,0],[0,0,1],[1,1,1],[0,0,0]],"generations":2}"#,
    body_optional: false,
};

pub(crate) struct Plan {
    pub(crate) blueprint: Blueprint,
    /// The session whose board the blueprint has, if any.
    pub(crate) origin: Option<Origin>,
    algorithm: Algorithm,
    schedule: Schedule,
    format: Option<Format>,
    /// The format in which the board came, if that is known before it is built.
    as_it_came: Option<Format>,
    viewport: Viewport,
    pub(super) look: Look,
    pub(super) fps: f64,
    pub(super) media: Media,
}

impl Plan {
    pub(crate) fn read(mut values: Values, media: Media) -> Result<Self> {
        let generations = values.take(&GENERATIONS).unwrap_or(1);
        let last_only = values.take(&LAST_ONLY).unwrap_or(false);
        let schedule = match Schedule::take(&mut values, generations)? {
            Some(_) if last_only => {
                return Err(Code::InvalidRequest.error(
                    "`every` and `last_only` contradict each other, and so do `start` and \
                     `last_only`; give one",
                ));
            }
            _ if last_only || media.holds_one_board() => Schedule::only(generations),
            given => given.unwrap_or(Schedule::each_up_to(generations)),
        };

        let format = values.take(&FORMAT);
        let is_file_format = matches!(
            format,
            None | Some(Format::Rle | Format::Macrocell | Format::Rows)
        );
        if media == Media::Text && !is_file_format {
            let error = Code::InvalidRequest.error("`format` is `rle`, `macrocell` or `rows`");
            return Err(error.with_advice(Advice::BecauseOfFile));
        }

        let look = match media {
            Media::Gif => values.take_moving_look(),
            Media::Png | Media::Svg => values.take_still_look()?,
            _ => values.refuse_look().map(|()| Look::default())?,
        };
        let fps = values.take(&FPS);
        if fps.is_some() && media != Media::Gif {
            let error = Code::InvalidRequest.error("`fps` is for a GIF");
            return Err(error.with_advice(Advice::AskForPicture));
        }

        Ok(Self {
            algorithm: values.take(&ALGORITHM).unwrap_or_default(),
            viewport: values.take_viewport(),
            as_it_came: values.format_of_source(),
            blueprint: values.take_blueprint()?,
            schedule,
            origin: None,
            format,
            look,
            fps: fps.unwrap_or(DEFAULT_FPS).max(LEAST_FPS),
            media,
        })
    }

    /// Has a pattern file written in that format, unless another was asked for.
    pub(crate) fn prefer(&mut self, format: Format) {
        self.format.get_or_insert(format);
    }

    /// How many boards the answer has.
    pub(super) fn boards(&self) -> u64 {
        self.schedule.count()
    }

    pub(crate) fn effort(&self) -> Effort {
        let world = match self.blueprint.foreseen() {
            Some(world) if self.media == Media::Json => world,
            _ => return Effort::UNKNOWN,
        };
        let cost = Cost::with_any_rule(
            world.size.width,
            world.size.height,
            world.edges,
            &world.rule,
            self.algorithm,
        );
        let stepping = Effort::stepping(cost, self.schedule.last, self.boards());

        // A format that is not known yet is taken for the dearest.
        let presentation = Presentation {
            format: self.format.or(self.as_it_came).unwrap_or(Format::Points),
            viewport: self.viewport,
        };
        let writing = presentation.effort(world.size.bounds(), self.boards());
        self.blueprint.effort().and(stepping).and(writing)
    }

    /// Builds the world.
    pub(crate) fn start(self, job: &Job) -> Result<Evolution> {
        let Built {
            world,
            from_grid,
            warnings,
        } = self.blueprint.build(Purpose::Answer, job)?;
        let as_it_came = match self.as_it_came {
            // There is no file of points.
            Some(Format::Points) if self.media == Media::Text => Format::Rle,
            Some(format) => format,
            None if from_grid => Format::Matrix,
            None => Format::Rle,
        };

        let baseline = match self.format {
            Some(Format::Changes) if self.media.is_json() => {
                Some(Baseline::of(&world, self.viewport, job)?)
            }
            _ => None,
        };

        Ok(Evolution {
            world: world.try_map(|world| world.with_algorithm(self.algorithm))?,
            presentation: Presentation {
                format: self.format.unwrap_or(as_it_came),
                viewport: self.viewport,
            },
            schedule: self.schedule,
            shown: 0,
            shows_cells: self.format != Some(Format::None) || !self.media.is_json(),
            baseline,
            origin: self.origin,
            warnings,
        })
    }
}
