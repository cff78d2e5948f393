//! `pattern`: a name from the catalogue or the collection, or an apgcode.

use life_engine::catalog;

use super::{Given, text};
use crate::error::Result;
use crate::placement::Source;
use crate::wire::input::field::{Field, Then};
use crate::wire::input::scalars::Text;

pub(super) const FIELD: Field<Then<Text, Given>> = Field {
    name: "pattern",
    kind: Then {
        kind: Text(2000),
        then: read,
    },
    doc: "A name from `GET /patterns`, or an apgcode such as `xq4_153`.",
};

fn read(name: String) -> Result<Given> {
    if is_apgcode(name.trim()) {
        return Ok(text::given(name.into()));
    }
    Ok(match catalog::find(&name) {
        Some(entry) => text::given(entry.rle.into()),
        None => Given::as_file(Source::Collected(name)),
    })
}

/// Also true of the codes that have no shape, for which the engine says why.
fn is_apgcode(name: &str) -> bool {
    let Some((prefix, _)) = name.split_once('_') else {
        return false;
    };
    match prefix.as_bytes() {
        [b'x', b's' | b'p' | b'q', digits @ ..] | [b'y', b'l', digits @ ..] => {
            digits.iter().all(u8::is_ascii_digit)
        }
        b"ov" | b"zz" => true,
        _ => false,
    }
}
