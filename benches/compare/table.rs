//! Timing in turns, and printing the results as Markdown.

use std::time::Instant;

#[derive(Clone, Copy)]
pub(crate) enum Target {
    AtLeast(f64),
    AtMost(f64),
    None,
}

pub(crate) fn start() {
    println!("\n| work | figures | measure | result | target |\n| --- | --- | --- | --- | --- |");
}

/// A `measure` that starts with `%` is shown as a percentage, and one that starts with `×` as a
/// factor.
pub(crate) fn row(work: &str, figures: String, measure: &str, value: f64, target: Target) {
    let (unit, measure) = measure
        .split_once(' ')
        .filter(|(unit, _)| ["%", "×"].contains(unit))
        .unwrap_or(("", measure));
    let show = |value: f64| {
        let value = if unit == "%" { value * 100.0 } else { value };
        let decimals = (2.0 - value.log10().floor()).clamp(0.0, 2.0) as usize;
        format!(
            "{}{unit}",
            format!("{value:.decimals$}").parse::<f64>().unwrap()
        )
    };
    let missed = |met: bool| if met { "" } else { " **missed**" };
    let target = match target {
        Target::AtLeast(least) => format!("≥ {}{}", show(least), missed(value >= least)),
        Target::AtMost(most) => format!("≤ {}{}", show(most), missed(value <= most)),
        Target::None => String::new(),
    };
    println!(
        "| {work} | {figures} | {measure} | {} | {target} |",
        show(value)
    );
}

pub(crate) fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64()
}

pub(crate) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Measures two things in turns. Returns the median of each, and of the first over the second.
pub(crate) fn in_turns(
    rounds: usize,
    mut first: impl FnMut() -> f64,
    mut second: impl FnMut() -> f64,
) -> [f64; 3] {
    let rounds: Vec<_> = (0..rounds)
        .map(|_| (first(), second()))
        .map(|(a, b)| [a, b, a / b])
        .collect();
    [0, 1, 2].map(|column| median(rounds.iter().map(|round| round[column]).collect()))
}
