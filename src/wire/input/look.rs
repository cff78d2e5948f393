//! The fields of a picture. A colour is parsed to numbers here, so no client's text gets into an
//! SVG.

use super::field::{AnyField, Field, Then};
use super::form::Fields;
use super::scalars::{Keyword, Text, Whole};
use super::values::Values;
use crate::error::{Advice, Code, Result, quote};
use crate::wire::look::{Look, Rgba, Style};

const SCALE: Field<Whole> = Field {
    name: "scale",
    kind: Whole::between(1, 4096),
    doc: "A picture's pixels a cell. By default a small board is enlarged and a huge one reduced.",
};
const COLORS: Field<Then<Text, Vec<Rgba>>> = Field {
    name: "colors",
    kind: Then {
        kind: Text(4000),
        then: |list| items_of(&list).map(color).collect(),
    },
    doc: "A picture's colours for dead cells, live ones and any further states, such as `fff,000` \
          or `transparent,navy`. They are those of CSS, and need no `#`.",
};
const GRID_COLOR: Field<Then<Text, Rgba>> = Field {
    name: "grid_color",
    kind: Then {
        kind: Text(100),
        then: |text| color(&text),
    },
    doc: "The colour of lines between a picture's cells. They are drawn at a `scale` of 4 or more.",
};
const MARGIN: Field<Whole> = Field {
    name: "margin",
    kind: Whole::between(0, 4096),
    doc: "Dead cells round the bounding box, in a picture of the plane with no `window`. Default 0.",
};
const STYLE: Field<Keyword<Style>> = Field {
    name: "style",
    kind: Keyword::new(Style::ALL, Style::name),
    doc: "For a moving picture: `changes` marks births and deaths, and `age` colours a cell by the \
          frames that it has lived. Default `plain`.",
};

pub(crate) const LOOK: Fields = &[&SCALE, &COLORS, &GRID_COLOR, &MARGIN, &STYLE];

impl Values {
    pub(crate) fn take_moving_look(&mut self) -> Look {
        let usual = Look::default();

        Look {
            scale: self.take(&SCALE),
            colors: self.take(&COLORS).unwrap_or_default(),
            grid: self.take(&GRID_COLOR),
            margin: self.take(&MARGIN).unwrap_or(usual.margin),
            style: self.take(&STYLE).unwrap_or(usual.style),
        }
    }

    pub(crate) fn take_still_look(&mut self) -> Result<Look> {
        let look = self.take_moving_look();
        if look.style != Style::Plain {
            return Err(
                Code::InvalidRequest.error("`style` is for pictures that move, such as a GIF")
            );
        }
        Ok(look)
    }

    /// For an answer that is no picture.
    pub(crate) fn refuse_look(&self) -> Result<()> {
        let is_given = |field: &&&dyn AnyField| self.has(field.name());
        let Some(field) = LOOK.iter().find(is_given) else {
            return Ok(());
        };
        let error = Code::InvalidRequest.error(format!("`{}` is for pictures", field.name()));
        Err(error.with_advice(Advice::AskForPicture))
    }
}

/// A comma inside `rgb(…)` parts nothing.
fn items_of(list: &str) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    list.split(move |symbol| {
        is_inside = symbol == '(' || (is_inside && symbol != ')');
        symbol == ',' && !is_inside
    })
}

fn color(text: &str) -> Result<Rgba> {
    let color = csscolorparser::parse(text).map_err(|_| {
        let advice =
            "write one like `ff8800`, `navy` or `transparent`, and in a URL leave out the #";
        Code::InvalidRequest.error(format!("{} is not a colour; {advice}", quote(text)))
    })?;
    Ok(color.to_rgba8())
}
