//! An SVG, whose unit is a cell. Only numbers are written into it.

use std::io::Write;

use life_engine::{Grid, World};

use super::canvas::Canvas;
use crate::compute::{CELLS_PER_SLICE, Job};
use crate::error::Result;
use crate::wire::look::Rgba;
use crate::wire::output::Output;

impl Canvas {
    pub(crate) fn write_svg(&self, world: &World, out: &mut Output, job: &Job) -> Result<()> {
        let cells = self.cells(world, job)?;
        let (columns, rows) = (cells.width(), cells.height());
        let Self {
            width,
            height,
            look,
            ..
        } = *self;
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#
        )?;
        writeln!(
            out,
            r#"viewBox="0 0 {columns} {rows}" shape-rendering="crispEdges">"#
        )?;

        // Live cells that are not opaque must not show the dead colour under them.
        if look.alive[3] == u8::MAX {
            writeln!(
                out,
                r#"<rect width="{columns}" height="{rows}" {}/>"#,
                paint("fill", look.dead)
            )?;
        } else {
            write_runs(&cells, false, look.dead, out, job)?;
        }
        write_runs(&cells, true, look.alive, out, job)?;

        if let Some(color) = look.grid {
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
fn write_runs(cells: &Grid, state: bool, color: Rgba, out: &mut Output, job: &Job) -> Result<()> {
    write!(out, r#"<path {} d=""#, paint("fill", color))?;
    let mut pace = job.pace(CELLS_PER_SLICE / 16);
    for y in 0..cells.height() {
        pace.spend(cells.width())?;
        let mut x = 0;
        while x < cells.width() {
            let len = (x..cells.width())
                .take_while(|&x| cells.get(x, y) == state)
                .count();
            if len > 0 {
                write!(out, "M{x} {y}h{len}v1h-{len}z")?;
            }
            x += len + 1;
        }
    }
    out.push("\"/>\n")
}

/// `property` is `fill` or `stroke`.
fn paint(property: &str, [red, green, blue, opacity]: Rgba) -> String {
    let color = format!(r##"{property}="#{red:02x}{green:02x}{blue:02x}""##);
    match opacity {
        u8::MAX => color,
        0 => format!(r#"{property}="none""#),
        _ => format!(
            r#"{color} {property}-opacity="{:.3}""#,
            f32::from(opacity) / 255.0
        ),
    }
}
