//! Finding the boxes that are close to each other without trying every pair. They are parted by a
//! line, again and again. One that is near the line goes to both sides.

use super::cells::CLOSE;
use crate::error::Result;
use crate::geometry::Rect;

/// So few are not worth parting.
const FEW: usize = 16;

/// Calls `visit` at least once for each pair of `boxes` that are close, and for some others.
pub(super) fn for_each_close_pair<T: Copy>(
    boxes: &[(Rect, T)],
    visit: &mut impl FnMut(T, T) -> Result<()>,
) -> Result<()> {
    if let Some(sides) = part(boxes) {
        return sides
            .iter()
            .try_for_each(|side| for_each_close_pair(side, visit));
    }
    for (index, &(_, first)) in boxes.iter().enumerate() {
        for &(_, second) in &boxes[index + 1..] {
            visit(first, second)?;
        }
    }
    Ok(())
}

/// None if no upright or level line leaves clearly fewer on each side.
fn part<T: Copy>(boxes: &[(Rect, T)]) -> Option<[Vec<(Rect, T)>; 2]> {
    if boxes.len() <= FEW {
        return None;
    }
    let pairs = |sides: &[Vec<_>; 2]| sides[0].len().pow(2) + sides[1].len().pow(2);
    // Both middle lines may run along a row of boxes, as when they form an L.
    [2, 1, 3].into_iter().find_map(|quarters| {
        let rank = boxes.len() * quarters / 4;
        let candidates = [
            part_along(boxes, rank, |bounds| (bounds.x, bounds.right())),
            part_along(boxes, rank, |bounds| (bounds.y, bounds.bottom())),
        ];
        let best = candidates.into_iter().min_by_key(pairs)?;
        (8 * pairs(&best) < 7 * boxes.len().pow(2)).then_some(best)
    })
}

/// The line is where the box of that `rank` starts. `span` gives a box's first place along one
/// axis, and the place after its last.
fn part_along<T: Copy>(
    boxes: &[(Rect, T)],
    rank: usize,
    span: fn(Rect) -> (i64, i64),
) -> [Vec<(Rect, T)>; 2] {
    let mut starts: Vec<_> = boxes.iter().map(|&(bounds, _)| span(bounds).0).collect();
    let (_, &mut line, _) = starts.select_nth_unstable(rank);

    let mut before = Vec::new();
    let mut after = Vec::new();
    for &(bounds, item) in boxes {
        let (start, end) = span(bounds);
        if start < line {
            before.push((bounds, item));
        }
        if end + CLOSE > line {
            after.push((bounds, item));
        }
    }
    [before, after]
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn visits(places: impl Iterator<Item = (i64, i64)>) -> Vec<(Rect, Rect)> {
        let squares = places.map(|(x, y)| Rect::new(x, y, 2, 2));
        let boxes: Vec<_> = squares.map(|square| (square, square)).collect();
        let mut visits = Vec::new();
        let mut note = |first, second| {
            visits.push((first, second));
            Ok(())
        };
        for_each_close_pair(&boxes, &mut note).unwrap();
        visits
    }

    #[test]
    fn no_close_pair_is_missed() {
        let places = || (0..600).map(|index| (index * index % 97, index * 31 % 89));
        let corners = |(a, b): (Rect, Rect)| ((a.x, a.y), (b.x, b.y));
        let visited: HashSet<_> = visits(places()).into_iter().map(corners).collect();
        for (index, a) in places().enumerate() {
            for b in places().skip(index + 1) {
                let are_close = (a.0 - b.0).abs() <= 1 + CLOSE && (a.1 - b.1).abs() <= 1 + CLOSE;
                assert!(!are_close || visited.contains(&(a, b)), "{a:?} {b:?}");
            }
        }
    }

    #[test]
    fn a_column_a_row_or_both_take_few_visits() {
        let column = (0..6000).map(|index| (index % 2, 5 * index));
        let row = (1..2000).map(|index| (5 * index, 0));
        assert!(visits(column.clone()).len() < 10 * 6000);
        assert!(visits(row.clone()).len() < 10 * 2000);
        assert!(visits(column.chain(row)).len() < 10 * 8000);
    }
}
