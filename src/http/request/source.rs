//! The seven ways to give cells, and turning each into cells.

use std::io::Read;

use base64::engine::DecodePaddingMode;
use base64::engine::general_purpose::{GeneralPurpose, GeneralPurposeConfig};
use bytes::Bytes;
use life_engine::formats::{self, Content, PatternFile};
use life_engine::{Grid, Rule, catalog};

use super::cursor::Cursor;
use super::fields::{DENSITY, SEED};
use super::form::{nearest, unknown_field};
use super::lists::Points;
use super::object::plain;
use crate::compute::Job;
use crate::error::{Code, Error, Result, excerpt, quote};
use crate::http::response::Format;

pub(in crate::http) enum Source {
    Matrix(Grid),
    Rows(Grid),
    Packed(Bytes),
    Points(Points),
    Text(Bytes),
    Named(&'static catalog::Entry),
    Random(Soup),
}

pub(in crate::http) struct Soup {
    density: f64,
    seed: u64,
}

/// What a source comes to, before it is placed in a world.
pub(super) enum Cells {
    Grid(Grid),
    Points(Points),
    File(Box<PatternFile>),
}

impl Source {
    pub(super) fn named(name: &str) -> Result<Self> {
        catalog::find(name).map(Self::Named).ok_or_else(|| unknown_pattern(Code::InvalidRequest, name))
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Matrix(_) => "board",
            Self::Rows(_) => "rows",
            Self::Packed(_) => "packed",
            Self::Points(_) => "points",
            Self::Text(_) => "text",
            Self::Named(_) => "pattern",
            Self::Random(_) => "random",
        }
    }

    /// Whether `width` and `height` are the size of the source itself.
    pub(super) fn needs_size(&self) -> bool {
        matches!(self, Self::Packed(_) | Self::Random(_))
    }

    /// The format that would send the cells back as they came. That of a text depends on what it holds.
    pub(super) fn format(&self) -> Option<Format> {
        match self {
            Self::Matrix(_) | Self::Random(_) => Some(Format::Matrix),
            Self::Rows(_) => Some(Format::Rows),
            Self::Packed(_) => Some(Format::Packed),
            Self::Points(_) => Some(Format::Points),
            Self::Text(_) | Self::Named(_) => None,
        }
    }

    pub(super) fn load(self, size: Option<(u64, u64)>, rule: Option<Rule>, job: &Job) -> Result<Cells> {
        let name = self.name();
        let own_size = || {
            let (width, height) =
                size.ok_or_else(|| Code::InvalidRequest.error(format!("`{name}` needs `width` and `height`")))?;
            admit_grid(width, height, job).map(|()| (width as usize, height as usize))
        };
        Ok(match self {
            Self::Matrix(grid) | Self::Rows(grid) => Cells::Grid(grid),
            Self::Points(points) => Cells::Points(points),
            Self::Packed(base64) => {
                Cells::Grid(unpack(base64, own_size()?, job).map_err(|error| error.in_field(name))?)
            }
            Self::Random(Soup { density, seed }) => {
                let (width, height) = own_size()?;
                Cells::Grid(Grid::random(width, height, density, seed))
            }
            Self::Text(text) => read_text(&text, rule, job)?,
            Self::Named(entry) => read_text(entry.rle.as_bytes(), rule, job)?,
        })
    }
}

fn read_text(text: &[u8], rule: Option<Rule>, job: &Job) -> Result<Cells> {
    job.claim(text.len() as u64 / 4)?;
    match formats::read(text, rule, job)? {
        Content::Grid(grid) => Ok(Cells::Grid(grid)),
        Content::Pattern(file) => Ok(Cells::File(file)),
        _ => Err(Code::Unsupported.error("this kind of text is not read")),
    }
}

fn unpack(base64: Bytes, (width, height): (usize, usize), job: &Job) -> Result<Grid> {
    const PADDING_OPTIONAL: GeneralPurposeConfig =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    const DECODER: GeneralPurpose = GeneralPurpose::new(&base64::alphabet::STANDARD, PADDING_OPTIONAL);

    job.claim((2 * base64.len()) as u64)?;
    let mut bytes = Vec::with_capacity(base64.len() / 4 * 3 + 3);
    let decode = |text: &[u8], bytes: &mut Vec<u8>| base64::read::DecoderReader::new(text, &DECODER).read_to_end(bytes);
    // The `base64` command and MIME encoders break their lines.
    let decoded = match base64.contains(&b'\n') {
        true => {
            decode(&base64.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>(), &mut bytes)
        }
        false => decode(&base64, &mut bytes),
    };
    decoded.map_err(|cause| Code::InvalidBoard.error(format!("it is not base64 in the standard alphabet: {cause}")))?;
    drop(base64);
    Ok(formats::read_packed(&bytes, width, height)?)
}

impl Soup {
    pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<Self> {
        if !cursor.eat(b'{') {
            let found = excerpt(cursor.raw()?);
            return Err(Code::InvalidRequest
                .error(format!("expected an object such as {{\"density\":0.5,\"seed\":1}}, found {found}")));
        }
        let mut soup = Self { density: 0.5, seed: 0 };
        cursor.items(b'}', |cursor, _| {
            let name = cursor.string()?;
            cursor.expect(b':')?;
            let is_null = cursor.peek() == Some(b'n');
            let value = plain(cursor)?;
            match name.to_ascii_lowercase().as_str() {
                "density" | "seed" if is_null => {}
                "density" => soup.density = DENSITY.read(&value)?,
                "seed" => soup.seed = SEED.read(&value)?,
                _ => return Err(unknown_field(&name, [DENSITY.name, SEED.name].into_iter())),
            }
            Ok(())
        })?;
        Ok(soup)
    }
}

/// Checks a board's size, and its memory, before it is made.
pub(super) fn admit_grid(width: u64, height: u64, job: &Job) -> Result<()> {
    let (cells, limit) = (width.saturating_mul(height), job.limits().max_cells);
    if cells > limit {
        let detail = format!("a board of {width}×{height} has more than the limit of {limit} cells (--max-cells)");
        return Err(Code::LimitExceeded.error(format!("{detail}; a sparse pattern of any size runs on the `plane`")));
    }
    job.claim(cells / 8)
}

pub(in crate::http) fn unknown_pattern(code: Code, name: &str) -> Error {
    let nearest = nearest(name, catalog::ALL.iter().map(|entry| entry.name)).unwrap_or_default();
    code.error(format!("no pattern is called {}; did you mean `{nearest}`? GET /patterns lists them", quote(name)))
}
