//! An SVG, whose unit is a cell. Only numbers are written into it.

use std::io::Write;

use life_engine::AnyWorld;

use super::canvas::Canvas;
use super::shades::{Place, Shades};
use crate::compute::{CELLS_PER_SLICE, Job};
use crate::error::Result;
use crate::wire::look::{Rgba, hex};
use crate::wire::output::Output;

impl Canvas {
    pub(crate) fn write_svg(&self, world: &AnyWorld, out: &mut Output, job: &Job) -> Result<()> {
        let cells = self.cells(world, job)?;
        let (columns, rows) = (cells.width(), cells.height());
        let Self { width, height, .. } = *self;
        let states = Shades::of_states(&cells, Place::default(), false, job)?;
        let (dead, live) = (self.colors[0], &self.colors[1..]);
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#
        )?;
        writeln!(
            out,
            r#"viewBox="0 0 {columns} {rows}" shape-rendering="crispEdges">"#
        )?;

        // Live cells that are not opaque must not show the dead colour under them.
        if live.iter().all(|&[.., opacity]| opacity == u8::MAX) {
            writeln!(
                out,
                r#"<rect width="{columns}" height="{rows}" {}/>"#,
                paint("fill", dead)
            )?;
        } else {
            write_runs(&states, 0, dead, out, job)?;
        }
        for (state, &color) in (1..=u8::MAX).zip(live) {
            write_runs(&states, state, color, out, job)?;
        }

        if let Some(color) = self.look.grid {
            let one_pixel = 1.0 / self.scale as f32;
            write!(
                out,
                r#"<path {} stroke-width="{one_pixel}" d=""#,
                paint("stroke", color)
            )?;
            (1..columns).try_for_each(|x| write!(out, "M{x} 0v{rows}"))?;
            (1..rows).try_for_each(|y| write!(out, "M0 {y}h{columns}"))?;
            out.push("\"/>\n")?;
        }
        out.push("</svg>\n")
    }
}

/// One path, with a rectangle for each run of cells in that `state`.
fn write_runs(states: &Shades, state: u8, color: Rgba, out: &mut Output, job: &Job) -> Result<()> {
    write!(out, r#"<path {} d=""#, paint("fill", color))?;
    let mut pace = job.pace(CELLS_PER_SLICE / 16);
    for (y, row) in states.rows().enumerate() {
        pace.spend(row.len())?;
        let mut x = 0;
        while let Some(gap) = memchr::memchr(state, &row[x..]) {
            x += gap;
            let len = row[x..].iter().take_while(|&&other| other == state).count();
            write!(out, "M{x} {y}h{len}v1h-{len}z")?;
            x += len;
        }
    }
    out.push("\"/>\n")
}

/// `property` is `fill` or `stroke`.
fn paint(property: &str, rgba @ [.., opacity]: Rgba) -> String {
    let color = format!(r#"{property}="{}""#, hex(rgba));
    match opacity {
        u8::MAX => color,
        0 => format!(r#"{property}="none""#),
        _ => format!(
            r#"{color} {property}-opacity="{:.3}""#,
            f32::from(opacity) / 255.0
        ),
    }
}
