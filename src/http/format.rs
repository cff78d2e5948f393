//! The `format` field.

/// How a board's cells are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Format {
    Matrix,
    Rows,
    Packed,
    Points,
    Rle,
    Macrocell,
    None,
}

impl Format {
    pub(super) const ALL: &[Self] = &[
        Self::Matrix,
        Self::Rows,
        Self::Packed,
        Self::Points,
        Self::Rle,
        Self::Macrocell,
        Self::None,
    ];

    pub(super) fn name(self) -> &'static str {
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
