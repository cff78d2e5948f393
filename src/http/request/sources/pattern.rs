//! `pattern`: a name from the catalogue.

use life_engine::catalog::{self, Entry};

use super::{Given, text};
use crate::error::{Code, Result, quote};
use crate::http::request::field::{Field, Then};
use crate::http::request::scalars::Text;
use crate::http::request::suggest::nearest;

pub(super) const FIELD: Field<Then<Text, Given>> = Field {
    name: "pattern",
    kind: Then(Text(200), |name| Ok(text::given(find(&name, Code::InvalidRequest)?.rle.into()))),
    doc: "A name from `GET /patterns`.",
};

pub(crate) fn find(name: &str, if_unknown: Code) -> Result<&'static Entry> {
    catalog::find(name).ok_or_else(|| {
        let (nearest, name) =
            (nearest(name, catalog::ALL.iter().map(|entry| entry.name)).unwrap_or_default(), quote(name));
        if_unknown.error(format!("no pattern is called {name}; did you mean `{nearest}`? GET /patterns lists them"))
    })
}
