//! Taking the fields that say which world a request means. What they come to together is for
//! [`crate::placement`].

use life_engine::Turn;

use super::fields::{FLIP, HEIGHT, INVERT, ROTATE, SHRINK, SYMMETRY, TOPOLOGY, WIDTH, X, Y};
use super::sources::{Given, SOURCES};
use super::values::Values;
use crate::error::{Code, Error, Result};
use crate::placement::{Blueprint, Choices, Placement, Position, Size, Source, Tracing, is_png};
use crate::wire::format::Format;

impl Values {
    /// The format in which the board came, if that is known without reading a file.
    pub(crate) fn format_of_source(&self) -> Option<Format> {
        self.peek_any::<Given>()?.format
    }

    pub(crate) fn take_blueprint(&mut self) -> Result<Blueprint> {
        let choices = Choices {
            topology: self.take(&TOPOLOGY),
            ..self.take_rule()?
        };
        Ok(Blueprint {
            placement: self.take_placement()?,
            choices,
        })
    }

    pub(crate) fn take_placement(&mut self) -> Result<Placement> {
        let mut warnings = self.take_warnings();
        let (mut field, mut source) = (None, None);
        if let Some((name, given)) = self.take_source()? {
            warnings.extend(given.warning);
            (field, source) = (Some(name), Some(given.source));
        }

        let source = self.shape(source)?;

        Ok(Placement {
            source,
            field,
            no_source: if self.has_body { no_source } else { no_body },
            size: self.take_size()?,
            turn: self.take_turn(),
            position: Position {
                x: self.take(&X),
                y: self.take(&Y),
            },
            warnings,
        })
    }

    /// Gives a source the fields that only its own kind has.
    fn shape(&mut self, source: Option<Source>) -> Result<Option<Source>> {
        let source = source.map(|source| match source {
            Source::Soup { seed, symmetry } => {
                let symmetry = self.take(&SYMMETRY).unwrap_or(symmetry);
                Source::Soup { seed, symmetry }
            }
            Source::File(file) if is_png(&file) => {
                let invert = self.take(&INVERT).unwrap_or(false);
                let shrink = self.take(&SHRINK).unwrap_or(1) as usize;
                Source::Png(file, Tracing { invert, shrink })
            }
            other => other,
        });

        for (field, kind) in [
            (SYMMETRY.name, "`soup`"),
            (INVERT.name, "a PNG"),
            (SHRINK.name, "a PNG"),
        ] {
            if self.has(field) {
                return Err(Code::InvalidRequest.error(format!("`{field}` goes only with {kind}")));
            }
        }
        Ok(source)
    }

    /// With the name of its field.
    fn take_source(&mut self) -> Result<Option<(&'static str, Given)>> {
        let Some((first, given)) = self.take_any::<Given>() else {
            return Ok(None);
        };
        if let Some((second, _)) = self.take_any::<Given>() {
            let detail = format!("`{first}` and `{second}` both give a board; send one");
            return Err(Code::InvalidRequest.error(detail));
        }
        Ok(Some((first, given)))
    }

    fn take_size(&mut self) -> Result<Option<Size>> {
        let fault = match (self.take(&WIDTH), self.take(&HEIGHT)) {
            (None, None) => return Ok(None),
            (Some(width), Some(height)) if (width == 0) == (height == 0) => {
                return Ok(Some(Size { width, height }));
            }
            (Some(_), Some(_)) => "`width` and `height` must both be above 0, or both 0",
            _ => "`width` and `height` go together; give both or neither",
        };
        Err(Code::InvalidRequest.error(fault))
    }

    /// The flip comes before the rotation.
    fn take_turn(&mut self) -> Turn {
        let mut turn = self.take(&FLIP).map_or(Turn::NONE, |(_, flip)| flip);
        for _ in 0..self.take(&ROTATE).unwrap_or(0) {
            turn = turn.clockwise();
        }
        turn
    }
}

fn no_source() -> Error {
    let names: Vec<_> = SOURCES.iter().map(|source| source.name()).collect();
    let names = names.join("`, `");
    Code::InvalidRequest.error(format!("there is no board; give one of `{names}`"))
}

fn no_body() -> Error {
    Code::MalformedRequest
        .error("the body is empty and the query names no `pattern`; send a board such as [[0,1,0]]")
}
