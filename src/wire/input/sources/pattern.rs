//! `pattern`: a name from the catalogue, or an apgcode.

use life_engine::catalog::{self, Entry};

use super::{Given, text};
use crate::error::{Code, Result, quote};
use crate::wire::input::field::{Field, Then};
use crate::wire::input::scalars::Text;
use crate::wire::input::suggest::did_you_mean;

pub(super) const FIELD: Field<Then<Text, Given>> = Field {
    name: "pattern",
    kind: Then(Text(2000), read),
    doc: "A name from `GET /patterns`, or an apgcode such as `xq4_153`.",
};

fn read(name: String) -> Result<Given> {
    // The engine reads an apgcode, or says why it has no shape.
    let is_apgcode = match name
        .trim()
        .split_once('_')
        .map(|(start, _)| start.as_bytes())
    {
        Some([b'x', b's' | b'p' | b'q', digits @ ..] | [b'y', b'l', digits @ ..]) => {
            digits.iter().all(u8::is_ascii_digit)
        }
        start => matches!(start, Some(b"ov" | b"zz")),
    };
    Ok(text::given(if is_apgcode {
        name.into()
    } else {
        find(&name, Code::InvalidRequest)?.rle.into()
    }))
}

pub(crate) fn find(name: &str, if_unknown: Code) -> Result<&'static Entry> {
    catalog::find(name).ok_or_else(|| {
        let advice = did_you_mean(name, catalog::ALL.iter().map(|entry| entry.name));
        if_unknown.error(format!(
            "no pattern is called {}; {advice}GET /patterns lists them",
            quote(name)
        ))
    })
}
