//! Classic patterns of Conway's rule, by name. Each is kept as RLE, and read like any file.

/// A named pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its name, in lower case with hyphens.
    pub name: &'static str,
    /// Its family, such as `oscillator`.
    pub kind: &'static str,
    /// One line about it.
    pub description: &'static str,
    /// Its cells as RLE with no header, for [`formats::read`](crate::formats::read).
    pub rle: &'static str,
}

/// The pattern with that name, in any letter case and with spaces or underscores for hyphens.
pub fn find(name: &str) -> Option<&'static Entry> {
    let normal = |byte: u8| {
        if b" _".contains(&byte) {
            b'-'
        } else {
            byte.to_ascii_lowercase()
        }
    };
    ALL.iter()
        .find(|entry| entry.name.bytes().eq(name.trim().bytes().map(normal)))
}

const fn entry(
    name: &'static str,
    kind: &'static str,
    description: &'static str,
    rle: &'static str,
) -> Entry {
    Entry {
        name,
        kind,
        description,
        rle,
    }
}

/// Every pattern, by family.
#[rustfmt::skip]
pub const ALL: &[Entry] = &[
    entry("block", "still-life", "Four cells in a square, the commonest thing that a soup leaves.", "2o$2o!"),
    entry("beehive", "still-life", "A ring of six cells that never changes.", "b2o$o2bo$b2o!"),
    entry("loaf", "still-life", "Seven cells in the shape of a slice of bread.", "b2o$o2bo$bobo$2bo!"),
    entry("boat", "still-life", "The only still life of five cells.", "2o$obo$bo!"),
    entry("tub", "still-life", "Four cells around an empty one.", "bo$obo$bo!"),
    entry("eater", "still-life", "A hook that swallows a glider and mends itself.", "2o$obo$2bo$2b2o!"),
    entry("blinker", "oscillator", "Three cells that turn from a row to a column and back.", "3o!"),
    entry("toad", "oscillator", "Two staggered rows that puff out and in, with period 2.", "b3o$3o!"),
    entry("beacon", "oscillator", "Two blocks whose touching corners flash, with period 2.", "2o$2o$2b2o$2b2o!"),
    entry("pulsar", "oscillator", "A four-fold star with period 3.",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"),
    entry("figure-eight", "oscillator", "Two 3×3 squares that dissolve and return, with period 8.",
        "3o$3o$3o$3b3o$3b3o$3b3o!"),
    entry("pentadecathlon", "oscillator", "What a row of ten cells becomes, with period 15.",
        "2bo4bo$2ob4ob2o$2bo4bo!"),
    entry("queen-bee-shuttle", "oscillator", "A bee that flies between two blocks, with period 30.",
        "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"),
    entry("glider", "spaceship", "The smallest spaceship: one cell diagonally every 4 generations.", "bo$2bo$3o!"),
    entry("lwss", "spaceship", "The lightweight spaceship: two cells sideways every 4 generations.",
        "bo2bo$o$o3bo$4o!"),
    entry("mwss", "spaceship", "The middleweight spaceship, a cell longer and just as fast.",
        "3bo$bo3bo$o$o4bo$5o!"),
    entry("hwss", "spaceship", "The heavyweight spaceship, the longest that flies without an escort.",
        "3b2o$bo4bo$o$o5bo$6o!"),
    entry("loafer", "spaceship", "Pushes a loaf along, one cell every 7 generations.",
        "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"),
    entry("copperhead", "spaceship", "Crawls upward one cell every 10 generations.",
        "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"),
    entry("gosper-glider-gun", "gun", "The first gun found: a glider every 30 generations.",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"),
    entry("simkin-glider-gun", "gun", "Blocks pass a spark around and fire a glider every 120 generations.",
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!"),
    entry("r-pentomino", "methuselah", "Five cells that take 1103 generations to settle.", "b2o$2o$bo!"),
    entry("pi-heptomino", "methuselah", "An arch that blooms symmetrically and settles at generation 173.",
        "3o$obo$obo!"),
    entry("diehard", "methuselah", "Seven cells that vanish without trace at generation 130.", "6bo$2o$bo3b3o!"),
    entry("acorn", "methuselah", "Seven cells that grow into 633 over 5206 generations.", "bo$3bo$2o2b3o!"),
    entry("rabbits", "methuselah", "Nine cells that breed for 17,331 generations.", "o3b3o$3o2bo$bo!"),
];
