//! A pattern as bytes, for a caller that stores it. Unlike macrocell, it is read with no parsing,
//! and no later release will change it.
//!
//! It is the centre's x and y as eight bytes each, the root's level as one, and the root. A square
//! is one of:
//!
//! - 0, if it is empty;
//! - 1, and then its four quadrants, or for a leaf its 32 rows of four bytes each;
//! - 2, and as four bytes its place among the distinct squares of its level that were finished
//!   before it.
//!
//! If cells have states above 1, each higher layer comes before the root, the lowest first. It is a
//! 3, and then a square of the root's level.
//!
//! Numbers have their least significant byte first.

use std::io::{Read, Write};

use foldhash::HashMap;

use crate::cells::pattern::stack::EMPTY_STACK;
use crate::cells::pattern::tree::{Id, LEAF_LEVEL, MAX_LEVEL, Tree};
use crate::cells::pattern::{MIN_LEVEL, Pattern, check_coordinates};
use crate::error::{Error, Result};
use crate::runtime::{Budget, Pace};

const EMPTY: u8 = 0;
const NEW: u8 = 1;
const REPEATED: u8 = 2;
const HIGHER_LAYER: u8 = 3;

const LEVELS: usize = MAX_LEVEL as usize + 1;
const SQUARES_PER_SLICE: usize = 1 << 12;
/// A square's entry in a list or a hash map that is growing.
const ENTRY_BYTES: u64 = 32;

/// Writes `pattern` in a binary form whose size follows its distinct squares. It deflates well, and
/// makes many small writes.
pub fn write_quadtree(pattern: &Pattern, mut out: impl Write, budget: &dyn Budget) -> Result<()> {
    let (x, y) = pattern.centre;
    out.write_all(&x.to_le_bytes())?;
    out.write_all(&y.to_le_bytes())?;
    out.write_all(&[pattern.level as u8])?;
    let mut writer = Writer {
        out,
        tree: &pattern.tree,
        places: HashMap::default(),
        finished: [0; LEVELS],
        budget,
        pace: Pace::new(budget, SQUARES_PER_SLICE),
    };
    for &root in &pattern.roots()[1..pattern.layer_count()] {
        writer.out.write_all(&[HIGHER_LAYER])?;
        writer.square(root, pattern.level)?;
    }
    writer.square(pattern.root, pattern.level)
}

/// Reads one pattern that [`write_quadtree`] wrote, and nothing after it.
pub fn read_quadtree(input: impl Read, budget: &dyn Budget) -> Result<Pattern> {
    let mut reader = Reader {
        input,
        tree: Tree::default(),
        finished: std::array::from_fn(|_| Vec::new()),
        budget,
        pace: Pace::new(budget, SQUARES_PER_SLICE),
    };
    let x = i64::from_le_bytes(reader.bytes()?);
    let y = i64::from_le_bytes(reader.bytes()?);
    let level = u8::from_le_bytes(reader.bytes()?).into();
    if !(MIN_LEVEL..=MAX_LEVEL).contains(&level) {
        return Err(damaged());
    }
    check_coordinates(x, y)?;

    let mut roots = EMPTY_STACK;
    let [mut tag] = reader.bytes()?;
    for root in &mut roots[1..] {
        if tag == HIGHER_LAYER {
            *root = reader.square(level)?;
            [tag] = reader.bytes()?;
        }
    }
    roots[0] = reader.rest_of_square(tag, level)?;
    Ok(Pattern::new(reader.tree, roots, level, (x, y)))
}

struct Writer<'a, W> {
    out: W,
    tree: &'a Tree,
    places: HashMap<Id, u32>,
    /// How many squares of each level.
    finished: [u32; LEVELS],
    budget: &'a dyn Budget,
    pace: Pace<'a>,
}

impl<W: Write> Writer<'_, W> {
    fn square(&mut self, id: Id, level: u32) -> Result<()> {
        if id == Id::EMPTY {
            return Ok(self.out.write_all(&[EMPTY])?);
        }
        if let Some(place) = self.places.get(&id) {
            let [a, b, c, d] = place.to_le_bytes();
            return Ok(self.out.write_all(&[REPEATED, a, b, c, d])?);
        }
        self.pace.spend(1)?;
        self.budget
            .reserve(self.places.len() as u64 * ENTRY_BYTES)?;

        self.out.write_all(&[NEW])?;
        if level == LEAF_LEVEL {
            self.out
                .write_all(self.tree.rows(id).map(u32::to_le_bytes).as_flattened())?;
        } else {
            for child in self.tree.children(id) {
                self.square(child, level - 1)?;
            }
        }
        self.places.insert(id, self.finished[level as usize]);
        self.finished[level as usize] += 1;
        Ok(())
    }
}

struct Reader<'a, R> {
    input: R,
    tree: Tree,
    /// The squares of each level.
    finished: [Vec<Id>; LEVELS],
    budget: &'a dyn Budget,
    pace: Pace<'a>,
}

impl<R: Read> Reader<'_, R> {
    fn square(&mut self, level: u32) -> Result<Id> {
        let [tag] = self.bytes()?;
        self.rest_of_square(tag, level)
    }

    fn rest_of_square(&mut self, tag: u8, level: u32) -> Result<Id> {
        self.pace.spend(1)?;
        match tag {
            EMPTY => Ok(Id::EMPTY),
            NEW => {
                let id = self.new_square(level)?;
                self.finished[level as usize].push(id);
                Ok(id)
            }
            REPEATED => {
                let place = u32::from_le_bytes(self.bytes()?) as usize;
                self.finished[level as usize]
                    .get(place)
                    .copied()
                    .ok_or_else(damaged)
            }
            _ => Err(damaged()),
        }
    }

    fn new_square(&mut self, level: u32) -> Result<Id> {
        // An entry in `finished` takes under an eighth of what its square does in the tree.
        self.budget.reserve(self.tree.memory_with_room() / 8 * 9)?;
        if level == LEAF_LEVEL {
            let bytes: [u8; 128] = self.bytes()?;
            let rows: [[u8; 4]; 32] = bytemuck::cast(bytes);
            return Ok(self.tree.leaf(&rows.map(u32::from_le_bytes)));
        }
        let mut children = [Id::EMPTY; 4];
        for child in &mut children {
            *child = self.square(level - 1)?;
        }
        Ok(self.tree.node(children))
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.input.read_exact(&mut bytes).map_err(|_| damaged())?;
        Ok(bytes)
    }
}

fn damaged() -> Error {
    Error::invalid_pattern("this is not a whole quadtree")
}
