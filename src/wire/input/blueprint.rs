//! The fields that say which world a request means.

use life_engine::{Rule, Turn};

use super::fields::{FLIP, HEIGHT, ROTATE, RULE, TOPOLOGY, WIDTH, X, Y};
use super::sources::{Given, SOURCES};
use super::values::Values;
use crate::error::{Code, Error, Result};
use crate::placement::{Blueprint, Placement, Position};
use crate::wire::format::Format;

impl Values {
    /// Also gives the format in which the board came, if that is known without reading a file.
    pub(crate) fn take_placement(&mut self) -> Result<(Placement, Option<Format>)> {
        let invalid = |detail: &str| Err(Code::InvalidRequest.error(detail));
        let mut warnings = self.take_warnings();
        let (source, format) = match (self.take_any(), self.take_any::<Given>()) {
            (Some((first, _)), Some((second, _))) => {
                return invalid(&format!(
                    "`{first}` and `{second}` both give a board; send one"
                ));
            }
            (
                Some((
                    _,
                    Given {
                        source,
                        format,
                        warning,
                    },
                )),
                None,
            ) => {
                warnings.extend(warning);
                (Some(source), format)
            }
            (None, _) => (None, None),
        };
        let size = match (self.take(&WIDTH), self.take(&HEIGHT)) {
            (None, None) => None,
            (Some(width), Some(height)) if (width == 0) == (height == 0) => Some((width, height)),
            (Some(_), Some(_)) => {
                return invalid("`width` and `height` must both be above 0, or both 0");
            }
            _ => return invalid("`width` and `height` go together; give both or neither"),
        };
        let flipped = self.take(&FLIP).map_or(Turn::NONE, |(_, turn)| turn);
        let turn = (0..self.take(&ROTATE).unwrap_or(0)).fold(flipped, |turn, _| turn.clockwise());
        let position = Position {
            x: self.take(&X),
            y: self.take(&Y),
        };
        let no_source = if self.has_body { no_source } else { no_body };
        Ok((
            Placement {
                source,
                no_source,
                size,
                turn,
                position,
                warnings,
            },
            format,
        ))
    }

    pub(crate) fn take_blueprint(&mut self) -> Result<(Blueprint, Option<Format>)> {
        let text = self.take(&RULE);
        let (rule, suffix) = text.as_deref().map(Rule::with_suffix).transpose()?.unzip();
        let suffix = suffix
            .filter(|_| text.is_some_and(|text| text.trim_end_matches([':', ' ']).contains(':')));
        let (placement, format) = self.take_placement()?;
        Ok((
            Blueprint {
                placement,
                topology: self.take(&TOPOLOGY),
                rule,
                suffix,
                copied_edges: None,
            },
            format,
        ))
    }
}

fn no_source() -> Error {
    let names: Vec<_> = SOURCES.iter().map(|source| source.name()).collect();
    Code::InvalidRequest.error(format!(
        "there is no board; give one of `{}`",
        names.join("`, `")
    ))
}

fn no_body() -> Error {
    Code::MalformedRequest
        .error("the body is empty and the query names no `pattern`; send a board such as [[0,1,0]]")
}
