//! "Did you mean", for when it is likely right. A wrong guess misleads more than none.

/// The words that people use for a name.
const SYNONYMS: &[(&str, &str)] = &[
    (
        "board",
        "grid cells matrix world state field array data input",
    ),
    ("boards", "board grids matrices"),
    (
        "generations",
        "steps step iterations ticks turns rounds gens n",
    ),
    ("max_generations", "generations steps limit"),
    ("generation", "generations"),
    (
        "topology",
        "wrap wraparound wrapping toroidal torus boundary edges periodic",
    ),
    ("points", "alive live livecells coordinates coords"),
    ("text", "rle file"),
    ("width", "w cols columns"),
    ("height", "h"),
    ("rate", "speed fps"),
    ("paused", "running"),
    ("rotate", "rotation angle"),
    ("flip", "mirror"),
    ("density", "p probability fill"),
    ("gosper-glider-gun", "gun glidergun gosper gospergun"),
    ("lwss", "lightweightspaceship"),
    ("mwss", "middleweightspaceship"),
    ("hwss", "heavyweightspaceship"),
];

/// A question that ends in a space, or nothing.
pub(super) fn did_you_mean(
    name: &str,
    known: impl Iterator<Item = &'static str> + Clone,
) -> String {
    nearest(name, known)
        .map(|nearest| format!("did you mean `{nearest}`? "))
        .unwrap_or_default()
}

fn nearest(name: &str, known: impl Iterator<Item = &'static str> + Clone) -> Option<&'static str> {
    let plain = |name: &str| {
        name.chars()
            .take(40)
            .filter(|c| c.is_alphanumeric())
            .flat_map(char::to_lowercase)
            .collect::<String>()
    };
    let name = plain(name);
    let means = |known: &&str| {
        SYNONYMS
            .iter()
            .any(|(meant, words)| meant == known && words.split(' ').any(|word| word == name))
    };
    let starts = |known: &&str| name.len() >= 3 && plain(known).starts_with(&name);
    // One slip, or two in a long word.
    let slips = known
        .clone()
        .map(|known| (strsim::damerau_levenshtein(&name, &plain(known)), known));
    let slip = slips
        .filter(|&(slips, _)| slips <= name.len() / 4 && slips <= 2)
        .min()
        .map(|(_, known)| known);
    known.clone().find(means).or(slip).or_else(|| {
        known
            .clone()
            .find(starts)
            .filter(|_| known.filter(starts).count() == 1)
    })
}
