//! "Did you mean".

/// The known name that `name` is most likely a slip for.
pub(crate) fn nearest(name: &str, known: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    let name: String = name.chars().take(40).flat_map(char::to_lowercase).collect();
    let likeness =
        |known: &str| strsim::jaro_winkler(&name, known) + strsim::normalized_damerau_levenshtein(&name, known);
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
