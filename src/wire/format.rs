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
}

impl Format {
    pub(crate) const ALL: &[Self] = &[
        Self::Matrix,
        Self::Rows,
        Self::Packed,
        Self::Points,
        Self::Rle,
        Self::Macrocell,
        Self::None,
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
        }
    }
}
