//! Random rules with more states or a wider range, each as its text and as its definition.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{asymmetric_rule, naive};
use crate::{AnyRule, Edges, Unlimited};

/// The cells that are not 0, by (y, x).
pub(super) type Cells = BTreeMap<(i64, i64), u8>;

/// Gives the state at (dx, dy).
type Around<'a> = &'a dyn Fn(i64, i64) -> u8;

pub(super) struct Model {
    pub(super) rule: AnyRule,
    pub(super) range: i64,
    next: Rc<dyn Fn(Around<'_>) -> u8>,
}

/// Knuth's linear congruential generator.
pub(super) struct Dice(pub(super) u64);

impl Dice {
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A third are 0, a third 1, and the rest anything.
    pub(super) fn cells(&mut self, width: usize, height: usize, states: u16) -> Cells {
        let places = (0..height as i64).flat_map(|y| (0..width as i64).map(move |x| (y, x)));
        let mut state = || match self.below(3) {
            2 => self.below(states.into()) as u8,
            low => low as u8,
        };
        places
            .map(|place| (place, state()))
            .filter(|&(_, state)| state != 0)
            .collect()
    }
}

fn with_decay(state: u8, lives: bool, states: usize) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ => ((usize::from(state) + 1) % states) as u8,
    }
}

impl Model {
    /// None has B0.
    pub(super) fn generations(dice: &mut Dice) -> Self {
        let states = dice.pick(&[3, 4, 5, 6, 17, 18, 130, 256]);
        let mut live = match dice.below(3) {
            0 => naive::Rule::life(),
            1 => naive::Rule::counting([(); 2].map(|()| [(); 9].map(|()| dice.below(2) == 0))),
            _ => asymmetric_rule(dice.below(1000) as u64),
        };
        live.0[0] = false;
        let next = move |around: Around<'_>| {
            let block = (0..9).fold(0, |block, cell| {
                2 * block + usize::from(around(cell % 3 - 1, cell / 3 - 1) == 1)
            });
            with_decay(around(0, 0), live.0[block], states)
        };
        Self {
            rule: format!("{}/{states}", live.spelling()).parse().unwrap(),
            range: 1,
            next: Rc::new(next),
        }
    }

    /// In HROT's notation, in which the middle is not counted.
    pub(super) fn larger(dice: &mut Dice, range: i64) -> Self {
        let states = dice.pick(&[2, 2, 3, 256]);
        let outline = dice.pick(&['M', 'N', 'C']);
        let square = (-range..=range).flat_map(|dy| (-range..=range).map(move |dx| (dx, dy)));
        let neighbours: Vec<_> = square
            .filter(|&(dx, dy)| match outline {
                _ if (dx, dy) == (0, 0) => false,
                'N' => dx.abs() + dy.abs() <= range,
                'C' => dx * dx + dy * dy <= range * range + range,
                _ => true,
            })
            .collect();

        let size = neighbours.len();
        let [birth, survival] = [(); 2].map(|()| {
            let intervals = 1 + dice.below(3);
            let interval = |_| {
                let least = 1 + dice.below(size / 2);
                least..=least + dice.below(size / 4)
            };
            (0..intervals).map(interval).collect::<Vec<_>>()
        });
        let [b, s] = [&birth, &survival].map(|list| {
            list.iter()
                .map(|counts| format!("{}-{}", counts.start(), counts.end()))
                .collect::<Vec<_>>()
                .join(",")
        });
        let next = move |around: Around<'_>| {
            let count = neighbours
                .iter()
                .filter(|&&(dx, dy)| around(dx, dy) == 1)
                .count();
            let list = if around(0, 0) == 0 { &birth } else { &survival };
            with_decay(
                around(0, 0),
                list.iter().any(|counts| counts.contains(&count)),
                states,
            )
        };
        let rule = format!("R{range},C{states},S{s},B{b},N{outline}")
            .parse()
            .unwrap();
        Self {
            rule,
            range,
            next: Rc::new(next),
        }
    }

    pub(super) fn wireworld() -> Self {
        let next = |around: Around<'_>| {
            let block = (0..9).map(|cell| around(cell % 3 - 1, cell / 3 - 1));
            match (around(0, 0), block.filter(|&state| state == 1).count()) {
                (0, _) => 0,
                (1, _) => 2,
                (3, 1 | 2) => 1,
                _ => 3,
            }
        };
        Self {
            rule: "Wireworld".parse().unwrap(),
            range: 1,
            next: Rc::new(next),
        }
    }

    /// With no symmetry. Empty space stays so. Some are small enough for shuffles, and some not.
    pub(super) fn table(dice: &mut Dice) -> Self {
        let states = dice.pick(&[2, 3, 4, 7, 40]);
        let moore = &[
            (0, 0),
            (0, -1),
            (1, -1),
            (1, 0),
            (1, 1),
            (0, 1),
            (-1, 1),
            (-1, 0),
            (-1, -1),
        ][..];
        let von_neumann = &[(0, 0), (0, -1), (1, 0), (0, 1), (-1, 0)][..];
        let (name, cells) = dice.pick(&[("Moore", moore), ("vonNeumann", von_neumann)]);

        let mut lines = vec![(vec![vec![0]; cells.len()], 0)];
        for _ in 0..2 + dice.below(12) {
            let input = |_| {
                let keeps = dice.pick(&[2, 100, 100]);
                let set: Vec<u8> = (0..states).filter(|_| dice.below(keeps) > 0).collect();
                if set.is_empty() { vec![1] } else { set }
            };
            lines.push((
                cells.iter().map(input).collect(),
                dice.below(states.into()) as u8,
            ));
        }

        let mut text = format!(
            "@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{name}\nsymmetries:none\n"
        );
        for (inputs, next) in &lines {
            let sets: String = inputs.iter().map(|set| format!("{set:?},")).collect();
            text += &format!("{}{next}\n", sets.replace('[', "{").replace(']', "}"));
        }
        let next = move |around: Around<'_>| {
            let matches = |inputs: &[Vec<u8>]| {
                cells
                    .iter()
                    .zip(inputs)
                    .all(|(&(dx, dy), set)| set.contains(&around(dx, dy)))
            };
            lines
                .iter()
                .find(|(inputs, _)| matches(inputs))
                .map_or(around(0, 0), |&(_, next)| next)
        };
        Self {
            rule: AnyRule::from_table(text.as_bytes(), &Unlimited).unwrap(),
            range: 1,
            next: Rc::new(next),
        }
    }

    pub(super) fn step_finite(
        &self,
        cells: &Cells,
        edges: Edges,
        width: i64,
        height: i64,
    ) -> Cells {
        let mut rows = vec![vec![0; width as usize]; height as usize];
        for (&(y, x), &state) in cells {
            rows[y as usize][x as usize] = state;
        }
        let state_at = |x: i64, y: i64| {
            let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
            let seen = if is_inside {
                Some((x, y))
            } else {
                naive::source(edges, (x, y), (width, height))
            };
            seen.map_or(0, |(x, y)| rows[y as usize][x as usize])
        };
        self.step(
            (0..height).flat_map(|y| (0..width).map(move |x| (y, x))),
            state_at,
        )
    }

    pub(super) fn step_plane(&self, cells: &Cells) -> Cells {
        let reach = || -self.range..=self.range;
        let near = |&(y, x): &(i64, i64)| {
            reach().flat_map(move |dy| reach().map(move |dx| (y + dy, x + dx)))
        };
        let places: std::collections::BTreeSet<_> = cells.keys().flat_map(near).collect();
        self.step(places.into_iter(), |x, y| {
            cells.get(&(y, x)).copied().unwrap_or(0)
        })
    }

    fn step(
        &self,
        places: impl Iterator<Item = (i64, i64)>,
        state_at: impl Fn(i64, i64) -> u8,
    ) -> Cells {
        let next = |(y, x)| ((y, x), (self.next)(&|dx, dy| state_at(x + dx, y + dy)));
        places.map(next).filter(|&(_, state)| state != 0).collect()
    }
}
