//! `soup`: the soup of a seed, as a search makes it.

use life_engine::analysis::SoupSymmetry;

use super::Given;
use crate::error::Result;
use crate::placement::Source;
use crate::wire::input::field::{Field, Then};
use crate::wire::input::scalars::Text;

/// The longest `seed` of a search.
pub(crate) const LONGEST_SEED: usize = 200;

pub(super) const FIELD: Field<Then<Text, Given>> = Field {
    name: "soup",
    kind: Then {
        kind: Text(LONGEST_SEED + 20),
        then: read,
    },
    doc: "Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a \
          soup's number.",
};

fn read(seed: String) -> Result<Given> {
    let symmetry = SoupSymmetry::default();
    Ok(Given::as_file(Source::Soup { seed, symmetry }))
}
