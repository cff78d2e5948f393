//! `packed`: base64 of the rows as bits, or as bytes if the rule has more than two states.

use std::io::Read;

use base64::engine::DecodePaddingMode;
use base64::engine::general_purpose::{GeneralPurpose, GeneralPurposeConfig};
use base64::read::DecoderReader;
use bytes::Bytes;
use life_engine::{AnyRule, Grid, formats};

use super::Given;
use super::text::schema;
use crate::compute::{CELLS_PER_SLICE, Job};
use crate::error::{Code, Result};
use crate::placement::Source;
use crate::wire::format::Format;
use crate::wire::input::cursor::Cursor;
use crate::wire::input::field::{Bulk, Field};

pub(crate) const FIELD: Field<Bulk<Given>> = Field {
    name: "packed",
    kind: Bulk { read, schema },
    doc: "Base64 of the rows, each padded to whole bytes, the leftmost cell in the top bit: \
          `numpy.packbits(a, axis=1)`. With more than two states, a byte a cell. In a request it \
          needs `width` and `height`.",
};

fn read(cursor: &mut Cursor<'_>) -> Result<Given> {
    let base64 = cursor.long_string()?;
    let field = FIELD.name;
    let input_len = base64.len() as u64;
    let make = move |width, height, rule: &AnyRule, job: &Job| {
        unpack(base64, width, height, rule, job).map_err(|error| error.in_field(field))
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

fn unpack(base64: Bytes, width: usize, height: usize, rule: &AnyRule, job: &Job) -> Result<Grid> {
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
    match rule.states() {
        2 => job.with_budget(|budget| formats::read_packed_within(&bytes, width, height, budget)),
        _ => grid_of_states(&bytes, width, height, job),
    }
}

fn grid_of_states(states: &[u8], width: usize, height: usize, job: &Job) -> Result<Grid> {
    if states.len() != width * height {
        return Err(Code::InvalidBoard.error(format!(
            "there are {} bytes, but {width}×{height} cells take a byte each under a rule with more than two states",
            states.len()
        )));
    }
    // A state that the rule lacks may take more bits than it has reserved.
    let _layers = job.memory().work(states.len() as u64)?;
    let mut grid = Grid::new(width, height);
    let mut pace = job.pace(CELLS_PER_SLICE);
    for (y, row) in states.chunks(width.max(1)).enumerate() {
        for (x, states) in (0..).step_by(64).zip(row.chunks(64)) {
            pace.spend(64)?;
            grid.add_states(x, y, states);
        }
    }
    Ok(grid)
}
