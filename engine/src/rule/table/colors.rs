//! `@COLORS`. A line is a state and its red, green and blue, or the two ends of a gradient over all
//! live states. As in Golly, any other line is skipped.

use super::sections::Line;

/// By state.
pub(super) fn read(lines: &[Line<'_>], states: u16) -> Vec<Option<[u8; 3]>> {
    let mut colors = vec![None; states.into()];
    for line in lines {
        let words = line
            .text
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty());
        let numbers: Vec<u8> = words.map_while(|word| word.parse().ok()).take(6).collect();
        match numbers[..] {
            [r, g, b, last_r, last_g, last_b] => {
                blend([r, g, b], [last_r, last_g, last_b], &mut colors[1..])
            }
            [state, r, g, b, ..] if u16::from(state) < states => {
                colors[usize::from(state)] = Some([r, g, b])
            }
            _ => {}
        }
    }
    colors
}

fn blend(first: [u8; 3], last: [u8; 3], colors: &mut [Option<[u8; 3]>]) {
    let steps = (colors.len() - 1).max(1);
    for (step, color) in colors.iter_mut().enumerate() {
        let channel =
            |at: usize| usize::from(first[at]) * (steps - step) + usize::from(last[at]) * step;
        *color = Some(std::array::from_fn(|at| (channel(at) / steps) as u8));
    }
}
