//! Classic patterns of Conway's rule, by name. Each is kept as RLE, and read like any file.

mod entries;

pub use entries::{ALL, Entry};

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
