//! The names by which people know rules.

/// Each name, and its spelling in lower case.
type Names = [(&'static str, &'static str)];

const TWO_STATE: &Names = &[
    ("2x2", "b36/s125"),
    ("34 Life", "b34/s34"),
    ("Amoeba", "b357/s1358"),
    ("Anneal", "b4678/s35678"),
    ("AntiLife", "b0123478/s01234678"),
    ("Assimilation", "b345/s4567"),
    ("Bacteria", "b34/s456"),
    ("Blinkers", "b345/s2"),
    ("Castles", "b3678/s135678"),
    ("Coagulations", "b378/s235678"),
    ("Conway", "b3/s23"),
    ("Conway's Game of Life", "b3/s23"),
    ("Conway's Life", "b3/s23"),
    ("Coral", "b3/s45678"),
    ("Corrosion of Conformity", "b3/s124"),
    ("Dance", "b34/s35"),
    ("Day and Night", "b3678/s34678"),
    ("Day & Night", "b3678/s34678"),
    ("Diamoeba", "b35678/s5678"),
    ("DotLife", "b3/s023"),
    ("DrighLife", "b367/s23"),
    ("DryFlock", "b37/s12"),
    ("DryLife", "b37/s23"),
    ("DryLife without Death", "b37/s012345678"),
    ("EightFlock", "b3/s128"),
    ("EightLife", "b3/s238"),
    ("Electrified Maze", "b45/s12345"),
    ("Feux", "b1358/s0247"),
    ("Flakes", "b3/s012345678"),
    ("Flock", "b3/s12"),
    ("Fredkin", "b1357/s02468"),
    ("Game of Life", "b3/s23"),
    ("Gems", "b3457/s4568"),
    ("Gems Minor", "b34578/s456"),
    ("Geology", "b3578/s24678"),
    ("Gnarl", "b1/s1"),
    ("Grounded Life", "b35/s23"),
    ("HighFlock", "b36/s12"),
    ("HighLife", "b36/s23"),
    ("Holstein", "b35678/s4678"),
    ("HoneyFlock", "b38/s128"),
    ("HoneyLife", "b38/s238"),
    ("H-trees", "b1/s012345678"),
    ("Iceballs", "b25678/s5678"),
    ("InverseLife", "b0123478/s34678"),
    ("Invertamaze", "b028/s0124"),
    ("IronFlock", "b36/s128"),
    ("IronLife", "b36/s238"),
    ("Just Friends", "b2-a/s12"),
    ("LeapLife", "b2n3/s23-q"),
    ("Life", "b3/s23"),
    ("Lifeguard 2", "b3/s4567"),
    ("Life without Death", "b3/s012345678"),
    ("Live Free or Die", "b2/s0"),
    ("Long Life", "b345/s5"),
    ("LowDeath", "b368/s238"),
    ("LowLife", "b3/s13"),
    ("Maze", "b3/s12345"),
    ("Mazectric", "b3/s1234"),
    ("Mazectric with Mice", "b37/s1234"),
    ("Maze with Mice", "b37/s12345"),
    ("Morley", "b368/s245"),
    ("Move", "b368/s245"),
    ("Neon Blobs", "b08/s4"),
    ("Pedestrian Flock", "b38/s12"),
    ("Pedestrian Life", "b38/s23"),
    ("Persian Rug", "b234/s"),
    ("Plow World", "b378/s012345678"),
    ("Pseudo Life", "b357/s238"),
    ("Pulsar Life", "b3/s238"),
    ("Replicator", "b1357/s1357"),
    ("Rings 'n' Slugs", "b56/s14568"),
    ("Seeds", "b2/s"),
    ("Serviettes", "b234/s"),
    ("Slow Blob", "b367/s125678"),
    ("Snakeskin", "b1/s134567"),
    ("SnowLife", "b3/s1237"),
    ("Stains", "b3678/s235678"),
    ("Star Trek", "b3/s0248"),
    ("tlife", "b3/s2-i34q"),
    ("Vote", "b5678/s45678"),
    ("Vote 4/5", "b4678/s35678"),
    ("Walled Cities", "b45678/s2345"),
    ("Rule 30", "w30"),
    ("Rule 90", "w90"),
    ("Rule 110", "w110"),
    ("Rule 184", "w184"),
];

/// It stands for the built-in table, which has no spelling.
pub(super) const WIREWORLD: &str = "wireworld";

const OTHER_FAMILIES: &Names = &[
    ("Banners", "2367/3457/5"),
    ("Bloomerang", "234/34678/24"),
    ("Brian's Brain", "/2/3"),
    ("Caterpillars", "124567/378/4"),
    ("Cooties", "23/2/8"),
    ("Fireworks", "2/13/21"),
    ("Frogs", "12/34/3"),
    ("Lava", "12345/45678/8"),
    ("Lines", "012345/458/3"),
    ("Star Wars", "345/2/4"),
    ("Sticks", "3456/2/6"),
    ("Transers", "345/26/5"),
    ("Xtasy", "1456/2356/16"),
    ("Bosco's Rule", "r5,c0,m1,s34..58,b34..45,nm"),
    ("Bugs", "r5,c0,m1,s34..58,b34..45,nm"),
    ("Bugsmovie", "r10,c0,m1,s123..212,b123..170,nm"),
    ("Globe", "r8,c0,m0,s163..223,b74..252,nm"),
    ("Majority", "r4,c0,m1,s41..81,b41..81,nm"),
    ("Majorly", "r7,c0,m1,s113..225,b113..225,nm"),
    ("ModernArt", "r10,c255,m1,s2..3,b3..3,nm"),
    ("Waffle", "r7,c0,m1,s100..200,b75..170,nm"),
    ("WireWorld", WIREWORLD),
];

pub(super) fn all() -> impl Iterator<Item = &'static str> {
    TWO_STATE
        .iter()
        .chain(OTHER_FAMILIES)
        .map(|&(name, _)| name)
}

/// A name without its punctuation, by which it is looked up.
pub(super) fn key(lower_case: &str) -> String {
    lower_case.replace(|c: char| !c.is_ascii_alphanumeric(), "")
}

pub(super) fn spelling_of(key: &str) -> Option<&'static str> {
    find(TWO_STATE, key)
}

pub(super) fn spelling_in_other_family(key: &str) -> Option<&'static str> {
    find(OTHER_FAMILIES, key)
}

fn find(names: &Names, key: &str) -> Option<&'static str> {
    let has_key = |name: &str| {
        let letters = name.bytes().filter(u8::is_ascii_alphanumeric);
        letters
            .map(|letter| letter.to_ascii_lowercase())
            .eq(key.bytes())
    };
    names
        .iter()
        .find(|(name, _)| has_key(name))
        .map(|&(_, spelling)| spelling)
}
