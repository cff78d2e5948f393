//! Following which cells belong together. Each cell carries a label from one generation to the
//! next, and labels that meet in a block are joined.

use foldhash::HashSet;

use super::cells::Cells;
use super::point::Point;
use super::sets::Sets;
use super::stepper::{Block, CellStepper};
use crate::error::Result;
use crate::rule::Rule;
use crate::rule::blocks::CENTRE;

/// In a [`Gap`], where there is no live cell.
const NOBODY: u32 = u32::MAX;

/// A cell that is dead and stays dead, between different groups: the group at each place of its
/// block.
type Gap = [u32; 9];
/// With its share of a hash set that is growing.
const GAP_BYTES: u64 = 4 * size_of::<Gap>() as u64;

/// Live cells, each in a group. At first each is alone.
pub(super) struct Groups {
    /// The cells at first. The index of each is its member of `sets`.
    first: Cells,
    cells: Cells,
    /// For each cell, a member of its group in `sets`.
    labels: Vec<u32>,
    sets: Sets,
}

impl Groups {
    pub(super) fn new(cells: Cells) -> Self {
        Self {
            sets: Sets::new(cells.len()),
            labels: (0..cells.len() as u32).collect(),
            first: cells.clone(),
            cells,
        }
    }

    /// The objects, as Catagolue separates them, of cells that come back after `period`
    /// generations.
    pub(super) fn objects(
        cells: &[Point],
        period: u64,
        stepper: &mut CellStepper<'_>,
    ) -> Result<Vec<Cells>> {
        let mut groups = Self::new(cells.to_vec());
        let gaps = groups.follow_touching(period, stepper)?;

        // The cells are in the order that they began in, so this joins the last generation to the
        // first.
        for (first, &last) in (0..).zip(&groups.labels) {
            groups.sets.join(first, last);
        }
        groups.join_across(gaps, stepper)?;
        Ok(groups.split())
    }

    /// What `cells` become in so many `generations`, in parts that have had no effect on each
    /// other.
    pub(super) fn independent_parts(
        cells: Cells,
        generations: u64,
        stepper: &mut CellStepper<'_>,
    ) -> Result<Vec<Cells>> {
        let mut groups = Self::new(cells);
        let gaps = groups.follow_touching(generations, stepper)?;
        groups.join_across(gaps, stepper)?;
        Ok(groups.split())
    }

    /// Joins only cells that touch, and gives the gaps between the others.
    fn follow_touching(
        &mut self,
        generations: u64,
        stepper: &mut CellStepper<'_>,
    ) -> Result<HashSet<Gap>> {
        let mut gaps = HashSet::default();
        for _ in 0..generations {
            self.step_with(stepper, Some(&mut gaps))?;
            stepper.budget.reserve(gaps.len() as u64 * GAP_BYTES)?;
        }
        Ok(gaps)
    }

    /// Groups that keep a cell dead only together are one. Joining them may show more such cells.
    fn join_across(&mut self, mut gaps: HashSet<Gap>, stepper: &mut CellStepper<'_>) -> Result<()> {
        loop {
            stepper.spend(gaps.len())?;
            let shared: Vec<Gap> = gaps
                .extract_if(|gap| one_alone_fills(&mut self.sets, gap, &stepper.rule))
                .collect();
            if shared.is_empty() {
                return Ok(());
            }
            for gap in shared {
                let labels = gap.into_iter().filter(|&label| label != NOBODY);
                labels.reduce(|a, b| self.sets.join(a, b));
            }
        }
    }

    /// Goes one generation, and joins all that is close.
    pub(super) fn step(&mut self, stepper: &mut CellStepper<'_>) -> Result<()> {
        self.step_with(stepper, None)
    }

    /// As [`split`](Self::split), with each cell joined to the one that was in its place at first.
    /// After a period, that links a stream of gliders to both its gun and its eater, long before
    /// any one glider has gone all the way.
    pub(super) fn split_joined_to_first(&self) -> Vec<Cells> {
        let mut sets = self.sets.clone();
        for (cell, &label) in self.cells.iter().zip(&self.labels) {
            if let Ok(index) = self.first.binary_search(cell) {
                sets.join(index as u32, label);
            }
        }
        sets.gather(self.labels.iter().copied().zip(self.cells.chunks(1)))
    }

    /// With `gaps`, only cells that touch are joined, and the gaps between the others are noted.
    fn step_with(
        &mut self,
        stepper: &mut CellStepper<'_>,
        mut gaps: Option<&mut HashSet<Gap>>,
    ) -> Result<()> {
        /// The blocks that a cell is in as they slide past it.
        const BLOCK_WIDTH: u32 = 3;

        let rule = stepper.rule;
        let mut next_cells = Vec::with_capacity(self.cells.len());
        let mut next_labels = Vec::with_capacity(self.cells.len());

        // Most blocks have one label: that of the latest cell to enter, once any other has had time
        // to leave.
        let mut latest = NOBODY;
        let mut mixed_blocks_left = 0;
        stepper.for_each_block(&self.cells, |block| {
            for (enters, index) in block.entering() {
                if enters & (self.labels[index] != latest) {
                    latest = self.labels[index];
                    mixed_blocks_left = BLOCK_WIDTH;
                }
            }

            let lives = rule.outcome(block.cells);
            let mut label = latest;
            if mixed_blocks_left > 0 {
                mixed_blocks_left -= 1;
                let stays_dead = !lives && block.cells & CENTRE == 0;
                match &mut gaps {
                    Some(gaps) if stays_dead => {
                        gaps.extend(gap(&mut self.sets, block, &self.labels))
                    }
                    _ => label = join_block(&mut self.sets, block, &self.labels),
                }
            }

            if lives {
                next_cells.push(block.centre);
                next_labels.push(self.sets.find(label));
            }
        })?;

        self.cells = next_cells;
        self.labels = next_labels;
        Ok(())
    }

    /// The cells of each group.
    pub(super) fn split(&mut self) -> Vec<Cells> {
        self.sets
            .gather(self.labels.iter().copied().zip(self.cells.chunks(1)))
    }
}

fn join_block(sets: &mut Sets, block: Block, labels: &[u32]) -> u32 {
    let mut joined = NOBODY;
    block.for_each_live(|_, index| {
        joined = if joined == NOBODY {
            labels[index]
        } else {
            sets.join(joined, labels[index])
        }
    });
    joined
}

/// None if all the block's cells are in one group.
fn gap(sets: &mut Sets, block: Block, labels: &[u32]) -> Option<Gap> {
    let mut gap = [NOBODY; 9];
    let mut least = NOBODY;
    let mut most = 0;
    block.for_each_live(|bit, index| {
        let group = sets.find(labels[index]);
        gap[bit] = group;
        least = least.min(group);
        most = most.max(group);
    });
    (least != most).then_some(gap)
}

/// Whether some group, without the others, would bring the gap's cell to life.
fn one_alone_fills(sets: &mut Sets, gap: &Gap, rule: &Rule) -> bool {
    let groups = gap.map(|label| (label != NOBODY).then(|| sets.find(label)));
    let cells_of = |group: u32| {
        (0..9)
            .filter(|&bit| groups[bit] == Some(group))
            .map(|bit| 1 << bit)
            .sum()
    };
    groups
        .iter()
        .flatten()
        .any(|&group| rule.outcome(cells_of(group)))
}
