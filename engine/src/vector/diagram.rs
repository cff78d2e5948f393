//! Following a rule's [`Diagram`] for a run of cells at once, a level at a time.
//!
//! The cells are bytes, in rows that are `stride` apart. If every level is small, a byte can stand
//! for a node, and a few byte shuffles take a whole vector of cells down a level.

use super::{Backend, Vector, VectorTask};
use crate::rule::diagram::{Diagram, Level};

/// The most cells that are stepped in one call.
pub(crate) const RUN: usize = 128;

/// A shuffle looks among so many entries.
const SHUFFLE_LEN: usize = 16;

type Shuffled = dyn Fn(&[u8], usize, &mut [u8; RUN]) + Send + Sync;

pub(crate) struct DiagramKernel {
    shuffled: Option<Box<Shuffled>>,
}

impl DiagramKernel {
    pub(crate) fn new(backend: Backend, diagram: &Diagram) -> Self {
        Self {
            shuffled: backend.dispatch(BuildShuffles(diagram)),
        }
    }

    /// Fills at least `len` cells of `next`. `cells` start at the north-west neighbour of its first,
    /// and go on to the south-east one of its last. `diagram` is the kernel's own.
    #[inline]
    pub(crate) fn step(
        &self,
        diagram: &Diagram,
        cells: &[u8],
        stride: usize,
        len: usize,
        next: &mut [u8; RUN],
    ) {
        match &self.shuffled {
            Some(shuffled) => shuffled(cells, stride, next),
            None => look_up(diagram, cells, stride, &mut next[..len]),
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

/// A level, in pieces for a shuffle each. States that it treats alike share an entry of each node.
struct ShuffledLevel<V> {
    cell: (isize, isize),
    /// For each state, its entry within a node.
    classes: V,
    first_piece: V,
    /// Each with the index of its first entry in every byte.
    more_pieces: Vec<[V; 2]>,
}

impl VectorTask for BuildShuffles<'_> {
    type Output = Option<Box<Shuffled>>;

    fn run<V: Vector>(self) -> Self::Output {
        if !V::HAS_SHUFFLE {
            return None;
        }
        let levels = shuffled_levels::<V>(self.0)?;
        Some(Box::new(move |cells, stride, next| {
            V::enter(
                #[inline(always)]
                || shuffle(&levels, cells, stride, next),
            );
        }))
    }
}

/// None if there are too many states for one shuffle, or a level has too many entries for a byte.
fn shuffled_levels<V: Vector>(diagram: &Diagram) -> Option<Vec<ShuffledLevel<V>>> {
    let states = diagram.levels[0].entries.len();
    if states > SHUFFLE_LEN
        || diagram
            .levels
            .iter()
            .any(|level| level.entries.len() > 256 * states)
    {
        return None;
    }
    let table = |bytes: &[usize]| {
        V::splat_sixteen(std::array::from_fn(|at| {
            bytes.get(at).map_or(0, |&byte| byte as u8)
        }))
    };

    let mut levels = Vec::new();
    // What a node of the level below takes. Below the last there are only states.
    let mut node_len = states;
    for Level { cell, entries } in diagram.levels.iter().rev() {
        let column = |state: usize| entries.iter().skip(state).step_by(states);
        let first_alike: Vec<_> = (0..states)
            .map(|state| {
                (0..state)
                    .find(|&other| column(other).eq(column(state)))
                    .unwrap_or(state)
            })
            .collect();
        let kept: Vec<_> = (0..states)
            .filter(|&state| first_alike[state] == state)
            .collect();
        let classes: Vec<_> = first_alike
            .iter()
            .map(|first| kept.partition_point(|state| state < first))
            .collect();

        let narrowed = entries
            .chunks(states)
            .flat_map(|node| kept.iter().map(|&state| node[state] as usize));
        let entries: Vec<_> = narrowed.map(|entry| entry * node_len / states).collect();
        if entries.len() > 256 {
            return None;
        }
        let pieces = (0..=u8::MAX)
            .step_by(SHUFFLE_LEN)
            .zip(entries.chunks(SHUFFLE_LEN));
        levels.push(ShuffledLevel {
            cell: *cell,
            classes: table(&classes),
            first_piece: table(&entries),
            more_pieces: pieces
                .skip(1)
                .map(|(first, piece)| [V::splat_byte(first), table(piece)])
                .collect(),
        });
        node_len = kept.len();
    }
    levels.reverse();
    Some(levels)
}

#[inline(always)]
fn shuffle<V: Vector>(
    levels: &[ShuffledLevel<V>],
    cells: &[u8],
    stride: usize,
    next: &mut [u8; RUN],
) {
    // Adding this sets the top bit of an index outside a piece, for which a shuffle gives 0.
    let outside = V::splat_byte(0x80 - SHUFFLE_LEN as u8);
    let mut nodes = [V::splat(0); RUN / 8];
    let nodes = &mut nodes[..RUN / size_of::<V>()];

    for level in levels {
        let states = run_at(cells, stride, level.cell).chunks_exact(size_of::<V>());
        let mut indices = [V::splat(0); RUN / 8];
        for ((index, node), states) in indices.iter_mut().zip(&mut *nodes).zip(states) {
            *index = node.add_bytes(
                level
                    .classes
                    .shuffle_bytes(bytemuck::pod_read_unaligned(states)),
            );
            *node = level.first_piece.shuffle_bytes(index.add_bytes(outside));
        }
        for &[first, entries] in &level.more_pieces {
            for (node, &index) in nodes.iter_mut().zip(&indices) {
                *node = *node | entries.shuffle_bytes((index ^ first).add_bytes(outside));
            }
        }
    }
    next.copy_from_slice(bytemuck::cast_slice(nodes));
}
