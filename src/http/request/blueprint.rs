//! The fields that say which world a request means.

use life_engine::Rule;

use super::fields::{HEIGHT, RULE, TOPOLOGY, WIDTH, X, Y};
use super::sources::{Given, SOURCES};
use super::values::Values;
use crate::error::{Code, Error, Result};
use crate::http::format::Format;
use crate::placement::{Blueprint, Placement};

impl Values {
    /// Also gives the format in which the board came, if that is known without reading a file.
    pub(crate) fn take_placement(&mut self) -> Result<(Placement, Option<Format>)> {
        let (source, format) = match (self.take_any(), self.take_any::<Given>()) {
            (Some((first, _)), Some((second, _))) => {
                return Err(Code::InvalidRequest.error(format!("`{first}` and `{second}` both give a board; send one")));
            }
            (Some((_, Given { source, format })), None) => (Some(source), format),
            (None, _) => (None, None),
        };
        let (size, position) = ([self.take(&WIDTH), self.take(&HEIGHT)], [self.take(&X), self.take(&Y)]);
        Ok((Placement::new(source, no_source, size, position)?, format))
    }

    pub(crate) fn take_blueprint(&mut self) -> Result<(Blueprint, Option<Format>)> {
        let (rule, enclosure) = self.take(&RULE).map(|text| Rule::with_suffix(&text)).transpose()?.unzip();
        let (placement, format) = self.take_placement()?;
        Ok((Blueprint { placement, topology: self.take(&TOPOLOGY), rule, enclosure: enclosure.flatten() }, format))
    }
}

fn no_source() -> Error {
    let names: Vec<_> = SOURCES.iter().map(|source| source.name()).collect();
    Code::InvalidRequest.error(format!("there is no board; give one of `{}`", names.join("`, `")))
}
