//! A user's own names for objects. Each is kept by the one phase that its file draws, so a file
//! need never be run. An object that has been found is run instead, and each phase looked up.

use foldhash::HashMap;

use super::stepper::CellStepper;
use super::{apgcode, cells};
use crate::cells::View;
use crate::error::Result;
use crate::formats::{self, Content};
use crate::geometry::Symmetry;
use crate::rule::Rule;
use crate::runtime::Budget;

/// Names for the objects of a census.
///
/// ```
/// use life_engine::analysis::Glossary;
/// use life_engine::{Pattern, Rule, Unlimited};
///
/// let row = Pattern::from_points([(0, 0), (1, 0), (2, 0)], &Unlimited)?;
/// let mut glossary = Glossary::default();
/// glossary.add("Blinker", row.view(), Rule::LIFE, &Unlimited)?;
/// assert_eq!(glossary.name_of("xp2_7", Rule::LIFE, &Unlimited)?, Some("Blinker"));
/// # Ok::<(), life_engine::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Glossary {
    /// For each rule and shape, an index into `names`.
    shapes: HashMap<(Rule, String), usize>,
    names: Vec<String>,
}

impl Glossary {
    /// Names the object that has `cells` as one of its phases. An earlier name wins. Cells that are
    /// too many for an apgcode are ignored.
    pub fn add(
        &mut self,
        name: &str,
        cells: View<'_>,
        rule: Rule,
        budget: &dyn Budget,
    ) -> Result<()> {
        if apgcode::is_oversized(cells.bounds()) {
            return Ok(());
        }
        let cells = cells::from_view(cells, budget)?;
        if !cells.is_empty() {
            let shape = apgcode::shape(&cells, Symmetry::IDENTITY);
            self.shapes.entry((rule, shape)).or_insert(self.names.len());
            self.names.push(name.into());
        }
        Ok(())
    }

    /// The name of the object with that code, if it has one under `rule`.
    pub fn name_of(&self, apgcode: &str, rule: Rule, budget: &dyn Budget) -> Result<Option<&str>> {
        if self.names.is_empty() || !apgcode.starts_with('x') {
            return Ok(None);
        }
        let Content::Pattern(file) = formats::read(apgcode.as_bytes(), None, budget)? else {
            return Ok(None);
        };
        let mut phase = cells::from_view(file.pattern.view(), budget)?;
        let mut stepper = CellStepper::new(rule, budget);
        let symmetries = stepper.symmetries();

        let mut earliest = None;
        for _ in 0..period_of(apgcode) {
            if !phase.is_empty() && !apgcode::is_oversized(cells::bounds(&phase)) {
                stepper.spend(phase.len() * symmetries.len())?;
                let shapes = symmetries.iter().map(|&turn| apgcode::shape(&phase, turn));
                let known = shapes.filter_map(|shape| self.shapes.get(&(rule, shape)));
                earliest = known.chain(earliest).min();
            }
            phase = stepper.step(&phase)?;
        }
        Ok(earliest.map(|&index| self.names[index].as_str()))
    }
}

/// A still life's code has its population in that place.
fn period_of(apgcode: &str) -> u64 {
    let figure = apgcode.strip_prefix("xp").or(apgcode.strip_prefix("xq"));
    let digits = figure.and_then(|figure| figure.split('_').next());
    digits.and_then(|digits| digits.parse().ok()).unwrap_or(1)
}
