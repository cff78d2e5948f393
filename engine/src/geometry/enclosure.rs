//! A finite world's size and edges, and the suffix with which Golly writes them after a rule, such
//! as `:T64,48`.

use std::fmt;
use std::str::FromStr;

use super::{Edges, Seam, Topology};
use crate::error::{Error, ErrorKind, Result, quote};

/// A finite world's size and edges. It is read from a rule's suffix, and displays as one, without
/// the colon.
///
/// ```
/// use life_engine::{Enclosure, Topology};
///
/// let bottle: Enclosure = "k8,6*-1".parse()?;
/// assert_eq!((bottle.topology, bottle.to_string()), (Topology::Klein, "K8,6*+1".into()));
/// # Ok::<(), life_engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Enclosure {
    /// That of `edges`.
    pub topology: Topology,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
    /// What its edges do.
    pub edges: Edges,
}

impl Enclosure {
    /// Reduces a shift as Golly does for that size. Fails for a sphere that is not square.
    pub fn new(edges: Edges, width: u64, height: u64) -> Result<Self> {
        let len = |seam: Seam| match seam {
            Seam::Horizontal => width,
            Seam::Vertical => height,
        };
        let edges = match edges {
            Edges::ShiftedTorus { seam, shift } => match reduced(shift, len(seam)) {
                0 => Edges::Torus,
                shift => Edges::ShiftedTorus { seam, shift },
            },
            // On an odd seam, a shift would only move the place that the twist leaves alone.
            Edges::Klein { twisted, shifted } => Edges::Klein {
                twisted,
                shifted: shifted && len(twisted).is_multiple_of(2),
            },
            Edges::Sphere if width != height => {
                return Err(Error::invalid_pattern(format!(
                    "a sphere must be square, and {width}×{height} is not"
                )));
            }
            Edges::Bounded | Edges::Torus | Edges::Cross | Edges::Sphere => edges,
        };
        Ok(Self {
            topology: edges.topology(),
            width,
            height,
            edges,
        })
    }

    /// The suffix, if it says more than the topology and the size do.
    pub fn detail(self) -> Option<String> {
        (self.topology.edges() != Some(self.edges)).then(|| self.to_string())
    }

    /// Reads what follows a rule's colon. None stands for the plane.
    pub fn read(text: &str) -> Result<Option<Self>> {
        let text = text.trim();
        let mut letters = text.chars();
        let Some(letter) = letters.next() else {
            return Ok(None);
        };
        let letter = letter.to_ascii_uppercase();
        let named = format!("the grid suffix {}", quote(text));
        let invalid = |fault: &str| Error::new(ErrorKind::InvalidRule, format!("{named} {fault}"));

        let (across, down) = read_sides(letters.as_str()).ok_or_else(|| invalid(NOT_A_SUFFIX))?;
        let edges = edges_of(letter, across, down).map_err(invalid)?;
        if across.len > 0 && down.len > 0 {
            return Self::new(edges, across.len, down.len).map(Some);
        }

        // In Golly a side of 0 is endless.
        if !matches!(edges, Edges::Bounded | Edges::ShiftedTorus { shift: 0, .. }) {
            return Err(invalid("has a side of 0"));
        }
        if across.len == 0 && down.len == 0 {
            return Ok(None);
        }
        Err(Error::unsupported(format!(
            "{named} is an endless strip or tube; only finite grids and the plane are supported"
        )))
    }
}

const NOT_A_SUFFIX: &str = "is not like :T64,48, :P64,48, :K64*,48, :C64,48, :S64 or :T64+5,48";

/// The width and the height. One number stands for both.
fn read_sides(text: &str) -> Option<(Side, Side)> {
    let (across, down) = text.split_once(',').unwrap_or((text, ""));
    if across.is_empty() && down.is_empty() {
        return Some(Default::default());
    }
    let across = Side::read(across)?;
    if down.is_empty() {
        return Some((
            across,
            Side {
                len: across.len,
                ..Side::default()
            },
        ));
    }
    Some((across, Side::read(down)?))
}

/// The error is what is wrong with the suffix.
fn edges_of(letter: char, across: Side, down: Side) -> Result<Edges, &'static str> {
    if letter == 'K' {
        return klein_edges(across, down);
    }
    if !"PTCS".contains(letter) {
        return Err(NOT_A_SUFFIX);
    }
    if across.twisted || down.twisted {
        return Err("has a twist, which only K takes");
    }
    match (letter, across.shift, down.shift) {
        ('T', shift, 0) => Ok(Edges::ShiftedTorus {
            seam: Seam::Horizontal,
            shift,
        }),
        ('T', 0, shift) => Ok(Edges::ShiftedTorus {
            seam: Seam::Vertical,
            shift,
        }),
        ('T', ..) => Err("shifts both pairs of edges, and only one can be"),
        ('P', 0, 0) => Ok(Edges::Bounded),
        ('C', 0, 0) => Ok(Edges::Cross),
        ('S', 0, 0) if across.len == down.len => Ok(Edges::Sphere),
        ('S', 0, 0) => Err("is a sphere, which must be square"),
        _ => Err("has a shift, which only T and K take"),
    }
}

/// With no `*`, the twist is on the left and right.
fn klein_edges(across: Side, down: Side) -> Result<Edges, &'static str> {
    let twisted = if across.twisted {
        Seam::Horizontal
    } else {
        Seam::Vertical
    };
    let (seam, other) = twisted.order(across, down);
    if other.twisted {
        return Err("twists both pairs of edges; that is C");
    }
    if other.shift != 0 {
        return Err("shifts the edges that it does not twist");
    }
    Ok(Edges::Klein {
        twisted,
        shifted: reduced(seam.shift, seam.len) != 0,
    })
}

/// A shift without whole laps of a seam that long. It keeps its sign.
fn reduced(shift: i64, len: u64) -> i64 {
    (i128::from(shift) % i128::from(len.max(1))) as i64
}

/// A side of a suffix, such as `64*+1`.
#[derive(Clone, Copy, Default)]
struct Side {
    len: u64,
    twisted: bool,
    shift: i64,
}

impl Side {
    /// A space before a shift is a `+` that has been through a query.
    fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        let (len, rest) = text.split_at(
            text.find(|c: char| !c.is_ascii_digit())
                .unwrap_or(text.len()),
        );
        let (twisted, shift) = rest
            .strip_prefix('*')
            .map_or((false, rest), |shift| (true, shift));
        let shift = if shift.is_empty() {
            0
        } else {
            shift.trim().parse().ok()?
        };
        Some(Self {
            len: len.parse().ok()?,
            twisted,
            shift,
        })
    }
}

impl FromStr for Enclosure {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text)?.ok_or_else(|| {
            Error::new(
                ErrorKind::InvalidRule,
                format!("{} is not a finite grid", quote(text)),
            )
        })
    }
}

impl fmt::Display for Enclosure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letter, seam, detail) = match self.edges {
            Edges::Bounded => ('P', Seam::Horizontal, String::new()),
            Edges::Torus => ('T', Seam::Horizontal, String::new()),
            Edges::ShiftedTorus { seam, shift } => ('T', seam, format!("{shift:+}")),
            Edges::Klein { twisted, shifted } => {
                ('K', twisted, if shifted { "*+1" } else { "*" }.into())
            }
            Edges::Cross => ('C', Seam::Horizontal, String::new()),
            Edges::Sphere => return write!(f, "S{}", self.width),
        };
        let (after_width, after_height) = seam.order(&*detail, "");
        write!(
            f,
            "{letter}{}{after_width},{}{after_height}",
            self.width, self.height
        )
    }
}
