//! `packed`: base64 of the rows as bits.

use std::io::Read;

use base64::engine::DecodePaddingMode;
use base64::engine::general_purpose::{GeneralPurpose, GeneralPurposeConfig};
use base64::read::DecoderReader;
use bytes::Bytes;
use life_engine::{Grid, formats};

use super::Given;
use super::text::schema;
use crate::compute::Job;
use crate::error::{Code, Result};
use crate::placement::Source;
use crate::wire::format::Format;
use crate::wire::input::cursor::Cursor;
use crate::wire::input::field::{Bulk, Field};

pub(crate) const FIELD: Field<Bulk<Given>> = Field {
    name: "packed",
    kind: Bulk { read, schema },
    doc: "Base64 of the rows, each padded to whole bytes, the leftmost cell in the top bit: \
          `numpy.packbits(a, axis=1)`. In a request it needs `width` and `height`.",
};

fn read(cursor: &mut Cursor<'_>) -> Result<Given> {
    let base64 = cursor.long_string()?;
    let field = FIELD.name;
    let input_len = base64.len() as u64;
    let make = move |width, height, job: &Job| {
        unpack(base64, width, height, job).map_err(|error| error.in_field(field))
    };
    Ok(Given::new(
        Source::Sized {
            field,
            input_len,
            make: Box::new(make),
        },
        Format::Packed,
    ))
}

fn unpack(base64: Bytes, width: usize, height: usize, job: &Job) -> Result<Grid> {
    const PADDING_OPTIONAL: GeneralPurposeConfig =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    const DECODER: GeneralPurpose =
        GeneralPurpose::new(&base64::alphabet::STANDARD, PADDING_OPTIONAL);

    // The `base64` command and MIME encoders break their lines.
    let has_lines = base64.contains(&b'\n');
    // The bytes, and the text without its line ends, which may grow to twice its length.
    let copies = if has_lines { 3 } else { 1 };
    let _copies = job.memory().work(copies * base64.len() as u64)?;

    let mut bytes = Vec::with_capacity(base64.len() / 4 * 3 + 3);
    let mut decode =
        |text: &[u8]| DecoderReader::new(job.paced(text), &DECODER).read_to_end(&mut bytes);
    let decoded = if has_lines {
        let symbols = base64
            .iter()
            .copied()
            .filter(|byte| !byte.is_ascii_whitespace());
        decode(&symbols.collect::<Vec<_>>())
    } else {
        decode(&base64)
    };

    // A stopped job looks like broken base64 to the decoder.
    job.check()?;
    decoded.map_err(|cause| {
        Code::InvalidBoard.error(format!(
            "it is not base64 in the standard alphabet: {cause}"
        ))
    })?;
    drop(base64);
    job.with_budget(|budget| formats::read_packed_within(&bytes, width, height, budget))
}
