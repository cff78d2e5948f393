//! The names by which people know rules.

/// Keys are lower case, with letters and digits only.
const NAMES: &[(&str, &str)] = &[
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("gameoflife", "b3/s23"),
    ("conwaysgameoflife", "b3/s23"),
    ("highlife", "b36/s23"),
    ("seeds", "b2/s"),
    ("daynight", "b3678/s34678"),
    ("dayandnight", "b3678/s34678"),
    ("2x2", "b36/s125"),
    ("34life", "b34/s34"),
    ("amoeba", "b357/s1358"),
    ("anneal", "b4678/s35678"),
    ("assimilation", "b345/s4567"),
    ("coagulations", "b378/s235678"),
    ("coral", "b3/s45678"),
    ("diamoeba", "b35678/s5678"),
    ("drylife", "b37/s23"),
    ("flock", "b3/s12"),
    ("gnarl", "b1/s1"),
    ("justfriends", "b2-a/s12"),
    ("leaplife", "b2n3/s23-q"),
    ("lifewithoutdeath", "b3/s012345678"),
    ("livefreeordie", "b2/s0"),
    ("longlife", "b345/s5"),
    ("maze", "b3/s12345"),
    ("mazectric", "b3/s1234"),
    ("morley", "b368/s245"),
    ("move", "b368/s245"),
    ("pedestrianlife", "b38/s23"),
    ("replicator", "b1357/s1357"),
    ("serviettes", "b234/s"),
    ("stains", "b3678/s235678"),
    ("tlife", "b3/s2-i34q"),
    ("walledcities", "b45678/s2345"),
];

/// A name without its punctuation, by which it is looked up.
pub(super) fn key(lower_case: &str) -> String {
    lower_case.replace(|c: char| !c.is_ascii_alphanumeric(), "")
}

pub(super) fn spelling_of(key: &str) -> Option<&'static str> {
    NAMES
        .iter()
        .find(|(name, _)| *name == key)
        .map(|(_, spelling)| *spelling)
}
