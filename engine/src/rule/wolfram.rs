//! Wolfram's elementary rules, such as `W110`. A live cell stays alive, and a dead one is born by
//! the three cells above it. So each row is the next moment of the row above.

use super::blocks::{Blocks, CENTRE};

/// The digits of `w110` or `rule110`.
pub(super) fn digits_of(spelling: &str) -> Option<&str> {
    let digits = spelling
        .strip_prefix('w')
        .or(spelling.strip_prefix("rule"))?;
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then_some(digits)
}

/// The error is the cause.
pub(super) fn read(digits: &str) -> Result<Blocks, String> {
    match digits.parse::<u8>() {
        Ok(number) if number.is_multiple_of(2) => Ok(blocks_of(number)),
        Ok(odd) => Err(format!(
            "an odd Wolfram rule would fill all the rows below at once, and W{} is the nearest",
            odd - 1
        )),
        Err(_) => Err("Wolfram's rules go up to W254".into()),
    }
}

/// None unless the blocks that `live` are those of such a rule.
pub(super) fn write(live: Blocks) -> Option<String> {
    let bit = |above: u16| u8::from(live.contains(above << 6)) << above;
    let number: u8 = (1..8).map(bit).sum();
    (blocks_of(number) == live).then(|| format!("W{number}"))
}

fn blocks_of(number: u8) -> Blocks {
    // A block's top row is its three highest bits.
    Blocks::from_fn(|block| block & CENTRE != 0 || number >> (block >> 6) & 1 == 1)
}
