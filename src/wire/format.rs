//! The `format` field: how a board's cells are spelt in JSON, or which kind of pattern file they
//! are written as.

/// How a board's cells are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Format {
    Matrix,
    Rows,
    Packed,
    Points,
    Rle,
    Macrocell,
    None,
    /// Against the board before. With none before it, a board is packed.
    Changes,
}

impl Format {
    /// Those of a board by itself.
    pub(crate) const ALL: &[Self] = Self::OF_SERIES.split_at(Self::OF_SERIES.len() - 1).0;
    pub(crate) const OF_SERIES: &[Self] = &[
        Self::Matrix,
        Self::Rows,
        Self::Packed,
        Self::Points,
        Self::Rle,
        Self::Macrocell,
        Self::None,
        Self::Changes,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Matrix => "matrix",
            Self::Rows => "rows",
            Self::Packed => "packed",
            Self::Points => "points",
            Self::Rle => "rle",
            Self::Macrocell => "macrocell",
            Self::None => "none",
            Self::Changes => "changes",
        }
    }
}
