//! The kinds of answer that boards can be asked for in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Media {
    Json,
    /// JSON, a board a line.
    Ndjson,
    /// A pattern file.
    Text,
    Png,
    Gif,
    Svg,
    Npy,
    Csv,
}

impl Media {
    pub(crate) fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::Ndjson)
    }

    pub(crate) fn holds_one_board(self) -> bool {
        matches!(self, Self::Text | Self::Png | Self::Svg | Self::Csv)
    }
}
