//! Input as people have it: read alike, read with a warning, or refused, and never misread in
//! silence.

use std::collections::BTreeSet;

use life_engine::formats::{self, Content};
use life_engine::{Grid, MemoryLimit, Pattern, Result, Rule, Unlimited, World};
use proptest::prelude::*;

type Cells = BTreeSet<(i64, i64)>;

fn read(file: impl AsRef<[u8]>) -> Result<(Cells, Vec<String>)> {
    let reading = formats::read_with_warnings(
        file.as_ref(),
        formats::Replaced::default(),
        &MemoryLimit(64 << 20),
    )?;
    let mut cells = Cells::new();
    let view = match &reading.content {
        Content::Grid(grid) => grid.view(),
        Content::Pattern(file) => file.pattern.view(),
        other => panic!("{other:?}"),
    };
    view.for_each_cell(&Unlimited, |x, y| Result::<_>::Ok(_ = cells.insert((x, y))))?;
    Ok((cells, reading.warnings))
}

fn cells_of(grid: &Grid) -> Cells {
    grid.live_cells()
        .map(|(x, y)| (x as i64, y as i64))
        .collect()
}

/// Its first row and column have a live cell, as a form with no size needs, and every row has an
/// inner dead one.
fn any_grid() -> impl Strategy<Value = Grid> {
    (4..40usize, 3..12usize, any::<u64>()).prop_map(|(width, height, seed)| {
        let soup = Grid::random(width, height, 0.5, seed);
        Grid::from_fn(width, height, |x, y| {
            x < 2 && y == 0 || x == width - 1 || x != 2 && soup.get(x, y)
        })
    })
}

fn rows(grid: &Grid, [dead, alive]: [&str; 2], between: &str) -> Vec<String> {
    let row = |y| {
        (0..grid.width())
            .map(|x| if grid.get(x, y) { alive } else { dead })
            .collect::<Vec<_>>()
            .join(between)
    };
    (0..grid.height()).map(row).collect()
}

fn apgcode(grid: &Grid) -> String {
    let column = |x, top: usize| {
        (0..5)
            .map(|row| u32::from(grid.get(x, top + row)) << row)
            .sum()
    };
    let strip = |top| {
        (0..grid.width())
            .map(|x| char::from_digit(column(x, top), 32).unwrap())
            .collect::<String>()
    };
    let strips: Vec<_> = (0..grid.height()).step_by(5).map(strip).collect();
    format!(
        "xs{}_{}",
        grid.population(),
        strips
            .join("z")
            .replace("00000", "y1")
            .replace("000", "x")
            .replace("00", "w")
    )
}

/// The forms that say where they end.
fn closed_forms(grid: &Grid) -> Vec<String> {
    let world = World::plane(Pattern::from_grid(grid, &Unlimited).unwrap(), Rule::LIFE).unwrap();
    let mut rle = Vec::new();
    formats::write_rle(&world, world.view(), &mut rle, &Unlimited).unwrap();
    let rle = String::from_utf8(rle)
        .unwrap()
        .split_once('\n')
        .unwrap()
        .1
        .to_owned();
    let digits = |between| rows(grid, ["0", "1"], between);
    let size = format!("{} {}", grid.width(), grid.height());
    vec![
        rle.split_once('\n').unwrap().1.to_owned(),
        rle.to_uppercase(),
        rle.replace('o', "x"),
        rle,
        format!("[[{}]]\n", digits(" ").join("]\n [")),
        format!("[[{}]]\n", rows(grid, ["0.", "1."], " ").join("]\n [")),
        format!(
            "array([[{}]], dtype=uint8)\n",
            digits(", ").join("],\n       [")
        ),
        format!("Input: board = [[{}]]\n", digits(",").join("],[")),
        format!(
            "x = [\n    [{}],\n]\n",
            rows(grid, ["False", "True"], ", ").join("],  # row\n    [")
        ),
        format!(
            "int[][] board = new int[][] {{\n  {{{}}}\n}};\n",
            digits(", ").join("},\n  {")
        ),
        format!("P1\n# made by hand\n{size}\n{}\n", digits(" ").join("\n")),
        apgcode(grid) + "\n",
    ]
}

fn open_forms(grid: &Grid) -> Vec<String> {
    let drawings = [
        [".", "O"],
        ["-", "*"],
        ["_", "@"],
        [" ", "X"],
        [".", "#"],
        [".", "1"],
        ["·", "█"],
        ["□", "■"],
        ["○", "●"],
        ["⬜", "⬛"],
    ];
    let parted = [
        ([".", "*"], " "),
        (["0", "1"], ""),
        (["0", "1"], " "),
        (["0", "1"], ","),
        (["", "1"], ","),
        (["", "x"], ";"),
        (["", "X"], "\t"),
    ];
    let spellings = drawings
        .map(|symbols| (symbols, ""))
        .into_iter()
        .chain(parted);
    let mut forms: Vec<_> = spellings
        .map(|(symbols, between)| rows(grid, symbols, between).join("\n") + "\n")
        .collect();
    forms.push(format!("#R 23/3\n#P 0 0\n{}", forms[0]));
    forms.push(format!("{} {}\n{}", grid.height(), grid.width(), forms[11]));
    forms.push(
        grid.live_cells()
            .map(|(x, y)| format!("{x} {y}\n"))
            .collect(),
    );
    forms
}

fn npy(grid: &Grid, kind: &str, one: &[u8], fortran: bool, version: u8) -> Vec<u8> {
    let width = grid.width();
    let height = grid.height();
    let order = if fortran { "True" } else { "False" };
    let header = format!(
        "{{'descr': '{kind}', 'fortran_order': {order}, 'shape': ({height}, {width}), }}\n"
    );
    let len = &(header.len() as u32).to_le_bytes()[..if version == 1 { 2 } else { 4 }];
    let alive = |at| {
        if fortran {
            grid.get(at / height, at % height)
        } else {
            grid.get(at % width, at / width)
        }
    };
    let data: Vec<_> = (0..width * height)
        .flat_map(|at| one.iter().map(move |byte| byte * u8::from(alive(at))))
        .collect();
    [
        b"\x93NUMPY",
        &[version, 0][..],
        len,
        header.as_bytes(),
        &data,
    ]
    .concat()
}

fn binary_forms(grid: &Grid) -> Vec<Vec<u8>> {
    let mut bitmap = format!("P4\n{} {}\n", grid.width(), grid.height()).into_bytes();
    formats::write_packed(grid, &mut bitmap).unwrap();
    vec![
        bitmap,
        npy(grid, "|b1", &[1], false, 1),
        npy(grid, "<i8", &1i64.to_le_bytes(), true, 2),
        npy(grid, ">u2", &1u16.to_be_bytes(), false, 3),
        npy(grid, "<f4", &1f32.to_le_bytes(), false, 1),
        npy(grid, ">f8", &1f64.to_be_bytes(), true, 1),
    ]
}

/// None of these is worth a warning.
const DECORATIONS: [fn(String) -> String; 4] = [
    |text| format!("!Name: something\n!\n{text}"),
    |text| format!("\n\n{text}\n\n"),
    |text| text.replace('\n', "\r\n"),
    |text| text.trim_end_matches(['\r', '\n']).to_owned(),
];
const WRAPPINGS: [[&str; 2]; 6] = [
    ["", ""],
    ["```text\n", "\n```\n"],
    ["```", "```"],
    ["`", "`"],
    ["Code: Select all\n[code]", "[/code]"],
    ["\u{feff}", ""],
];
const PROSE: [&str; 8] = [
    "Have fun",
    "My glider",
    "Thanks!",
    "Found in 1970 by Richard Guy.",
    "Generation 0",
    "THE END",
    "ok",
    "see below:",
];

/// The same cells, or else a warning or a refusal.
fn is_never_misread(file: impl AsRef<[u8]>, expected: &Cells) -> bool {
    read(file)
        .ok()
        .is_none_or(|(cells, warnings)| cells == *expected || !warnings.is_empty())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100, rng_seed: proptest::test_runner::RngSeed::Fixed(23), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn every_form_reads_the_same_however_it_is_decorated(grid in any_grid(), chosen: [bool; 4], wrapping in 0..WRAPPINGS.len()) {
        for form in closed_forms(&grid).into_iter().chain(open_forms(&grid)) {
            let text = DECORATIONS.iter().zip(chosen).filter(|(_, chosen)| *chosen).fold(form, |text, (decorate, _)| decorate(text));
            let text = WRAPPINGS[wrapping].join(&text);
            prop_assert_eq!(read(&text), Ok((cells_of(&grid), Vec::new())), "{}", text);
        }
        for file in binary_forms(&grid) {
            prop_assert_eq!(read(file), Ok((cells_of(&grid), Vec::new())));
        }
    }

    #[test]
    fn a_title_is_skipped_with_a_warning(grid in any_grid(), fenced: bool) {
        for form in closed_forms(&grid).into_iter().chain(open_forms(&grid)) {
            let text = format!("Here is what I found\n\n{}", WRAPPINGS[usize::from(fenced)].join(&form));
            let (cells, warnings) = read(&text).map_err(|error| TestCaseError::fail(format!("{error}: {text}")))?;
            prop_assert!(cells == cells_of(&grid) && warnings.len() == 1 && warnings[0].starts_with("line 1: "), "{text}{warnings:?}");
        }
    }

    #[test]
    fn a_file_that_is_cut_short_is_never_misread(grid in any_grid(), place: prop::sample::Index) {
        for file in closed_forms(&grid).into_iter().map(String::into_bytes).chain(binary_forms(&grid)) {
            // The first few bytes of one form can be the whole of another.
            let cut = &file[..6 + place.index(file.len() - 6)];
            prop_assert!(is_never_misread(cut, &cells_of(&grid)), "{}", String::from_utf8_lossy(cut));
        }
    }

    #[test]
    fn a_file_with_prose_in_it_is_never_misread(grid in any_grid(), place: prop::sample::Index, prose in prop::sample::select(&PROSE[..])) {
        for form in closed_forms(&grid).into_iter().chain(open_forms(&grid)) {
            let mut lines: Vec<_> = form.lines().collect();
            lines.insert(place.index(lines.len() + 1), prose);
            prop_assert!(is_never_misread(lines.join("\n"), &cells_of(&grid)), "{}", lines.join("\n"));
        }
    }
}

#[test]
fn what_is_doubtful_is_read_with_a_warning() {
    for (text, population, warning) in [
        (
            "x = 3, y = 3\nb2o$2o$bo\n\nHave fun\n",
            5,
            "line 4: \"Have fun\" is not RLE",
        ),
        ("x = 3, y = 3\nb2o$2o\n", 4, "row 2 of 3"),
        ("x = 3, y = 1\n3o!\n#N two\nx = 1, y = 1\no!", 3, "line 4: "),
        ("3o! 2o$2o!", 3, "two patterns"),
        ("BAB$2BA$3A!", 9, "LifeHistory"),
        ("#N Glider #C Small. x = 3, y = 3 bo$2bo$3o!", 5, "title"),
        ("oo*oo\n", 5, "both were taken for alive"),
        (".0.\n..0\n000\n", 5, "0 was taken for a live cell"),
        ("O O\nO O\n", 4, "spaces were taken for dead"),
        ("1,1,1\n,,\n1,1,1\n", 6, "write 0"),
        ("01\n10\n\n11\n00\n", 4, "two boards"),
        ("Input: board = [[1,1]]\nOutput: [[0,0]]", 2, "line 2: "),
        ("x,y\n5,7\n-2,3\n", 2, "title"),
    ] {
        let (cells, warnings) = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert!(
            cells.len() == population && warnings.iter().any(|found| found.contains(warning)),
            "{text}: {cells:?} {warnings:?}"
        );
    }
}

#[test]
fn a_damaged_npy_file_is_refused_with_the_cause() {
    let grid = Grid::random(3, 2, 1.0, 0);
    let vast = [&formats::npy_header(&[1 << 40, 1 << 20])[..], &[0; 9]].concat();
    let stacked = [&formats::npy_header(&[2, 1, 2])[..], &[0; 4]].concat();
    for (file, cause) in [
        (npy(&grid, "|u1", &[2], false, 1), "row 0, column 0"),
        (
            npy(&grid, "<f4", &0.5f32.to_le_bytes(), true, 1),
            "neither 0 nor 1",
        ),
        (npy(&grid, "|O", &[1], false, 1), "\"|O\" is not read"),
        (npy(&grid, "|u1", &[1], false, 4), "version 4"),
        (vast, "but 9 follow"),
        (stacked, "batch"),
    ] {
        assert!(
            read(file).unwrap_err().to_string().contains(cause),
            "{cause}"
        );
    }
}
