//! The kinds of file that `step` writes, by their endings.

use std::path::Path;

use clap::ValueEnum;

use crate::error::StartError;
use crate::wire::media::Media;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum FileKind {
    /// RLE for a pattern, and rows for a grid.
    #[value(skip)]
    AsItCame,
    Rle,
    /// Macrocell
    Mc,
    /// Rows of . and O
    Cells,
    /// The same
    Txt,
    Csv,
    Png,
    Svg,
    /// All the boards, as are those below
    Gif,
    Npy,
    Json,
    #[value(alias = "jsonl")]
    Ndjson,
}

impl FileKind {
    /// None if `path` has no ending.
    pub(super) fn of(path: &Path) -> Result<Option<Self>, StartError> {
        let Some(ending) = path.extension() else {
            return Ok(None);
        };
        let kind = Self::from_str(&ending.to_string_lossy(), true).map_err(|_| {
            let known: Vec<_> = Self::value_variants()
                .iter()
                .map(|kind| kind.ending())
                .collect();
            format!(
                "{ending:?} is not one of the endings {}; change it, or add --to",
                known.join(", ")
            )
        })?;
        Ok(Some(kind))
    }

    pub(super) fn ending(self) -> String {
        let value = self.to_possible_value();
        value
            .map(|value| value.get_name().into())
            .unwrap_or_default()
    }

    pub(super) fn media(self) -> Media {
        match self {
            Self::AsItCame | Self::Rle | Self::Mc | Self::Cells | Self::Txt => Media::Text,
            Self::Csv => Media::Csv,
            Self::Png => Media::Png,
            Self::Svg => Media::Svg,
            Self::Gif => Media::Gif,
            Self::Npy => Media::Npy,
            Self::Json => Media::Json,
            Self::Ndjson => Media::Ndjson,
        }
    }

    /// The value of the field `format` that it stands for.
    pub(super) fn format(self) -> Option<&'static str> {
        match self {
            Self::Rle => Some("rle"),
            Self::Mc => Some("macrocell"),
            Self::Cells | Self::Txt => Some("rows"),
            _ => None,
        }
    }
}
