//! The bar chart of `docs/performance.md`.

use std::path::Path;

/// `bars` are names and cell updates a second.
pub(crate) fn write(file: &Path, bars: &[(&str, f64)]) {
    let bars: Vec<_> = bars.iter().filter(|(_, rate)| rate.is_finite()).collect();
    let most = bars.iter().map(|(_, rate)| *rate).fold(0.0, f64::max);
    let height = 56 + 32 * bars.len();
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='640' height='{height}' font-family='sans-serif' font-size='14'>\n\
         <rect width='640' height='{height}' rx='8' fill='#fff'/>\n\
         <text x='16' y='28'>Billions of cell updates a second: a 1024² torus, one thread, {}</text>\n",
        life_engine::Backend::detect()
    );
    for (top, (name, rate)) in (44..).step_by(32).zip(bars) {
        let length = 460.0 * rate / most;
        let baseline = top + 17;
        let colour = if *name == "life-server" {
            "#0b7553"
        } else {
            "#a9b4ad"
        };
        svg += &format!(
            "<text x='16' y='{baseline}'>{name}</text><rect x='110' y='{top}' width='{length:.1}' height='24' \
             fill='{colour}'/><text x='{:.0}' y='{baseline}'>{:.1}</text>\n",
            length + 118.0,
            rate / 1e9
        );
    }
    std::fs::write(file, svg + "</svg>\n").unwrap();
}
