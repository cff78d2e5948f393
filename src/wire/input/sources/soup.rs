//! `soup`: the 16×16 soup of a seed, as a search makes it.

use life_engine::analysis;

use super::{Given, text};
use crate::error::Result;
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
    doc: "Catagolue's 16×16 soup of this seed, which is the `seed` of `POST /census` followed by a \
          soup's number.",
};

/// As RLE, so that it is placed like any other pattern.
fn read(seed: String) -> Result<Given> {
    let soup = analysis::soup(&seed);
    let row = |y| {
        (0..soup.width())
            .map(|x| if soup.get(x, y) { 'o' } else { 'b' })
            .collect()
    };
    let rows: Vec<String> = (0..soup.height()).map(row).collect();
    Ok(text::given(
        format!(
            "x = {}, y = {}\n{}!",
            soup.width(),
            soup.height(),
            rows.join("$")
        )
        .into(),
    ))
}
