//! Golly's macrocell format: a quadtree, a node a line.
//!
//! Lines are numbered from 1, and 0 is the empty square. A line is an 8×8 leaf such as
//! `.*$..*$***$`, or `level nw ne sw se`. The last is the root. Unless the rule is two-state there
//! are no such leaves, and the lines of level 1 have four states.

pub(super) mod read;
pub(super) mod write;

/// The level of the format's leaves.
const SMALL_LEVEL: u32 = 3;
/// Where the root's south-east quadrant starts.
const CENTRE: (i64, i64) = (0, 1);
