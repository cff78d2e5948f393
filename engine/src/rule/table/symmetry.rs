//! A table's neighbourhoods, and the ways in which a transition may be turned in each.

use crate::rule::diagram::{MOORE_RING, Offset};

pub(super) struct Neighbourhood {
    pub(super) name: &'static str,
    /// In the order of a transition's inputs, after the cell itself.
    pub(super) ring: &'static [Offset],
    pub(super) symmetries: &'static [(&'static str, Symmetry)],
}

#[derive(Clone, Copy)]
pub(super) enum Symmetry {
    /// So many equal turns of the ring.
    Rotate(usize),
    /// Those, and their mirror images.
    Reflect(usize),
    /// The neighbours in any order.
    Permute,
}

const NONE: (&str, Symmetry) = ("none", Symmetry::Rotate(1));
const PERMUTE: (&str, Symmetry) = ("permute", Symmetry::Permute);

pub(super) const NEIGHBOURHOODS: &[Neighbourhood] = &[
    Neighbourhood {
        name: "Moore",
        ring: &MOORE_RING,
        symmetries: &[
            NONE,
            ("rotate4", Symmetry::Rotate(4)),
            ("rotate8", Symmetry::Rotate(8)),
            ("reflect_horizontal", Symmetry::Reflect(1)),
            ("rotate4reflect", Symmetry::Reflect(4)),
            ("rotate8reflect", Symmetry::Reflect(8)),
            PERMUTE,
        ],
    },
    Neighbourhood {
        name: "vonNeumann",
        ring: &[(0, -1), (1, 0), (0, 1), (-1, 0)],
        symmetries: &[
            NONE,
            ("rotate4", Symmetry::Rotate(4)),
            ("reflect_horizontal", Symmetry::Reflect(1)),
            ("rotate4reflect", Symmetry::Reflect(4)),
            PERMUTE,
        ],
    },
    Neighbourhood {
        name: "hexagonal",
        ring: &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
        symmetries: &[
            NONE,
            ("rotate2", Symmetry::Rotate(2)),
            ("rotate3", Symmetry::Rotate(3)),
            ("rotate6", Symmetry::Rotate(6)),
            ("rotate6reflect", Symmetry::Reflect(6)),
            PERMUTE,
        ],
    },
    Neighbourhood {
        name: "oneDimensional",
        ring: &[(-1, 0), (1, 0)],
        symmetries: &[NONE, ("reflect", Symmetry::Rotate(2)), PERMUTE],
    },
];

impl Symmetry {
    /// For each way to turn a ring of `len`, the input that each neighbour must match. None if
    /// there are too many to list.
    pub(super) fn arrangements(self, len: usize) -> Option<Vec<Vec<usize>>> {
        // Going round by all but one is going backwards.
        let (turns, steps) = match self {
            Self::Rotate(turns) => (turns, vec![1]),
            Self::Reflect(turns) => (turns, vec![1, len - 1]),
            Self::Permute => return None,
        };
        let arrangement =
            |first, step| (0..len).map(|place| (first + step * place) % len).collect();
        let firsts = (0..len).step_by(len / turns);
        Some(
            firsts
                .flat_map(|first| steps.iter().map(move |&step| arrangement(first, step)))
                .collect(),
        )
    }
}
