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
pub(crate) fn did_you_mean(name: &str, known: &[&str]) -> String {
    let name = plain(name);
    let guess = synonym(&name, known)
        .or_else(|| misspelt(&name, known))
        .or_else(|| abbreviated(&name, known));
    guess
        .map(|guess| format!("did you mean `{guess}`? "))
        .unwrap_or_default()
}

/// Only the letters and digits, in lower case.
fn plain(name: &str) -> String {
    name.chars()
        .take(40)
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

fn synonym<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let is_meant = |known: &&str| {
        SYNONYMS
            .iter()
            .any(|(meant, words)| meant == known && words.split(' ').any(|word| word == name))
    };
    known.iter().copied().find(is_meant)
}

/// One slip is allowed, or two in a long word.
fn misspelt<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let most_slips = (name.len() / 4).min(2);
    let distances = known
        .iter()
        .map(|&known| (strsim::damerau_levenshtein(name, &plain(known)), known));
    let (slips, nearest) = distances.min()?;
    (slips <= most_slips).then_some(nearest)
}

/// The one that starts so, if there is only one.
fn abbreviated<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let mut longer = known.iter().filter(|known| plain(known).starts_with(name));
    match (longer.next(), longer.next()) {
        (Some(only), None) if name.len() >= 3 => Some(only),
        _ => None,
    }
}
