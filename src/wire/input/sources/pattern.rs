//! `pattern`: a name from the catalogue, or an apgcode.

use life_engine::catalog::{self, Entry};

use super::{Given, text};
use crate::error::{Advice, Code, Result, quote};
use crate::wire::input::field::{Field, Then};
use crate::wire::input::scalars::Text;
use crate::wire::input::suggest::did_you_mean;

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
    let entry = find(&name, Code::InvalidRequest)?;
    Ok(text::given(entry.rle.into()))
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

pub(crate) fn find(name: &str, if_unknown: Code) -> Result<&'static Entry> {
    catalog::find(name).ok_or_else(|| {
        let known: Vec<_> = catalog::ALL.iter().map(|entry| entry.name).collect();
        let question = did_you_mean(name, &known);
        let error = if_unknown.error(format!("no pattern is called {}; {question}", quote(name)));
        error.with_advice(Advice::ListPatterns)
    })
}
