//! Following a rule's [`Diagram`] for a run of cells at once, a level at a time.
//!
//! The cells are bytes, in rows that are `stride` apart. If every level is small, a byte can stand
//! for a node, and a few byte shuffles take a whole vector of cells down a level.

use super::{Backend, Vector, VectorTask};
use crate::rule::diagram::{Diagram, Level};

/// The most cells that are stepped in one call.
pub(crate) const RUN: usize = 64;

/// A shuffle looks among so many entries.
const SHUFFLE_LEN: usize = 16;

type Shuffled = dyn Fn(&[u8], usize, &mut [u8]) + Send + Sync;

pub(crate) struct DiagramKernel {
    shuffled: Option<Box<Shuffled>>,
}

impl DiagramKernel {
    pub(crate) fn new(backend: Backend, diagram: &Diagram) -> Self {
        Self {
            shuffled: backend.dispatch(BuildShuffles(diagram)),
        }
    }

    /// Fills `next`, which is at most a run. `cells` start at the north-west neighbour of its first,
    /// and go on to the south-east one of a whole run's last. `diagram` is the kernel's own.
    #[inline]
    pub(crate) fn step(&self, diagram: &Diagram, cells: &[u8], stride: usize, next: &mut [u8]) {
        match &self.shuffled {
            Some(shuffled) => shuffled(cells, stride, next),
            None => look_up(diagram, cells, stride, next),
        }
    }
}

/// The run of cells that lies at `offset` from the one that is being stepped.
#[inline(always)]
fn run_at(cells: &[u8], stride: usize, (dx, dy): (isize, isize)) -> &[u8] {
    &cells[(dy + 1) as usize * stride + (dx + 1) as usize..][..RUN]
}

/// The cells of a level do not wait for each other, so their look-ups overlap.
fn look_up(diagram: &Diagram, cells: &[u8], stride: usize, next: &mut [u8]) {
    let nodes = &mut [0; RUN][..next.len()];
    for Level { cell, entries } in &diagram.levels {
        for (node, &state) in nodes.iter_mut().zip(run_at(cells, stride, *cell)) {
            *node = entries[*node as usize + usize::from(state)];
        }
    }
    for (state, &mut node) in next.iter_mut().zip(nodes) {
        *state = node as u8;
    }
}

struct BuildShuffles<'a>(&'a Diagram);

/// A level, in pieces for a shuffle each.
struct ShuffledLevel<V> {
    cell: (isize, isize),
    /// The index of the piece's first entry in each byte, and its entries.
    pieces: Vec<[V; 2]>,
}

impl VectorTask for BuildShuffles<'_> {
    type Output = Option<Box<Shuffled>>;

    fn run<V: Vector>(self) -> Self::Output {
        let levels = &self.0.levels;
        if !V::HAS_SHUFFLE || levels.iter().any(|level| level.entries.len() > 256) {
            return None;
        }
        let levels: Vec<_> = levels.iter().map(ShuffledLevel::<V>::new).collect();
        Some(Box::new(move |cells, stride, next| {
            let states = V::enter(
                #[inline(always)]
                || shuffle(&levels, cells, stride),
            );
            next.copy_from_slice(&states[..next.len()]);
        }))
    }
}

impl<V: Vector> ShuffledLevel<V> {
    fn new(level: &Level) -> Self {
        let piece = |(index, entries): (usize, &[u32])| {
            let bytes = std::array::from_fn(|at| entries.get(at).map_or(0, |&entry| entry as u8));
            [
                V::splat_byte((index * SHUFFLE_LEN) as u8),
                V::splat_sixteen(bytes),
            ]
        };
        Self {
            cell: level.cell,
            pieces: level
                .entries
                .chunks(SHUFFLE_LEN)
                .enumerate()
                .map(piece)
                .collect(),
        }
    }
}

#[inline(always)]
fn shuffle<V: Vector>(levels: &[ShuffledLevel<V>], cells: &[u8], stride: usize) -> [u8; RUN] {
    // Adding this sets the top bit of an index outside a piece, for which a shuffle gives 0.
    let outside = V::splat_byte(0x80 - SHUFFLE_LEN as u8);
    let mut nodes = [V::splat(0); RUN / 8];
    let nodes = &mut nodes[..RUN / size_of::<V>()];

    for level in levels {
        let states = run_at(cells, stride, level.cell).chunks_exact(size_of::<V>());
        let mut indices = [V::splat(0); RUN / 8];
        for ((index, node), states) in indices.iter_mut().zip(&mut *nodes).zip(states) {
            *index = node.add_bytes(bytemuck::pod_read_unaligned(states));
            *node = V::splat(0);
        }
        for &[first, entries] in &level.pieces {
            for (node, &index) in nodes.iter_mut().zip(&indices) {
                *node = *node | entries.shuffle_bytes((index ^ first).add_bytes(outside));
            }
        }
    }
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(nodes))
}
