//! Reading and writing pattern files.

mod common;

use std::io::Write;

use common::{Points, on_plane, points, read, read_file};
use life_engine::formats::{self, Content};
use life_engine::{ErrorKind, Grid, Pattern, Rect, Rule, Unlimited, World};
use proptest::prelude::*;

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

const GLIDERS: &[&str] = &[
    "#N Glider\n#C a comment\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\n",
    "x=3,y=3,rule=b3/s23\nbo$2bo$3o\n",
    "x = 1, y = 100\nbo$2\nbo$\n#C between\n3 o! ignored 5o$\nso is this\n",
    "bo$2bo$3o!\n",
    ".x$2.x$3x!\n",
    "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!\n",
    "x = 3, y = 3, rule = Conway's Life bo$2bo$3o!\n",
    "x = 3, y = 3, rule = B3/S23bo$2bo$3o!\n",
    "x = 3, y = 3bo$2bo$3o!\n",
    "!Name: Glider\nx = 3, y = 3\nbo$2bo$3o!\n",
    "#r 23/3\n#P 100 100\n#CXRLE Pos=0,0 Gen=7\nbo$2bo$3o!\n",
    "x = 3, y = 3, rule = LifeSuper\nBAD$2.pA$CEo!\n",
    "!Name: Glider\n!\n.O\n..O\nOOO\n",
    ".*.\n..*\n***\n\n\n",
    ".#.\n..#\n###\n",
    "#Life 1.05\n#D a comment\n#R 23/3\n#P 1 0\n*\n.*\n#P 0 2\n***\n",
    "#Life 1.06\n1 0\n+2\t1\n0 2\n1  2\n2 2\n",
    "[M2] (golly 3.3)\n#R B3/S23\n#G 5\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "[M2]\n#R LifeHistory\n1 0 0 2 0\n1 0 0 0 3\n1 0 0 1 1\n1 5 0 1 0\n2 0 0 2 1\n2 3 4 0 0\n3 0 5 0 6\n",
    "0,1,0\n0,0,1\n1,1,1\n",
    "010\n001\n\n111\n",
    "sep=;\n\"0\";\"1\";\"0\";\n0,0;0,0;1,0;\n1;1;1;\n;;;\n",
    "0\t1\t0\n0\t0\t1\n1\t1\t1\n",
    "# from numpy\n0.000e+00 1.000e+00 0.000e+00\n0.0  0.0  1.0\n1 1 1\n",
    "FALSE, TRUE, FALSE\nFALSE, FALSE, TRUE\nTRUE, TRUE, TRUE\n",
];

fn cells(bytes: impl AsRef<[u8]>) -> life_engine::Result<Points> {
    Ok(match read(bytes)? {
        Content::Grid(grid) => points(grid.view()),
        Content::Pattern(file) => points(file.pattern.view()),
        other => panic!("{other:?}"),
    })
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_format_is_read_however_it_was_saved_or_pasted() {
    for text in GLIDERS {
        let marked = format!("\u{feff}{text}");
        for saved in [
            text.as_bytes().to_vec(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', "\r\r\n").into(),
            text.trim_end().into(),
            format!("\n\n  {}", text.replace('\n', " \n  ")).into(),
            format!("```text\n{text}```\nThanks!").into(),
            format!("Code: Select all\n[code]{}[/code]", text.trim_end()).into(),
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            gzip(marked.as_bytes()),
            gzip(&gzip(text.as_bytes())),
        ] {
            assert_eq!(
                cells(&saved),
                Ok(Points::from(GLIDER)),
                "{:?}",
                String::from_utf8_lossy(&saved)
            );
        }
    }
    assert_eq!(cells(b"#O Andr\xe9\nbo$2bo$3o!"), Ok(Points::from(GLIDER)));
}

#[test]
fn the_frame_is_the_headers_when_the_data_fits_in_it() {
    for (text, frame) in [
        ("x = 9, y = 5\nbo$2bo$3o!", Rect::new(0, 0, 9, 5)),
        ("x = 9, y = 2\nbo$2bo$3o!", Rect::new(0, 0, 3, 3)),
        ("#CXRLE Pos=-4,7\n$2bo!", Rect::new(-4, 7, 3, 2)),
        ("....\n\n.O\n", Rect::new(0, 0, 4, 3)),
        ("#Life 1.06\n-3 5\n4 6\n", Rect::new(-3, 5, 8, 2)),
    ] {
        assert_eq!(read_file(text).frame, frame, "{text}");
    }
}

#[test]
fn a_given_rule_replaces_one_that_is_not_supported() {
    let read = formats::read(
        b"x = 1, y = 1, rule = B2-a/S12:T9,9\no!",
        Some(Rule::LIFE),
        &Unlimited,
    );
    let Ok(Content::Pattern(file)) = read else {
        panic!("{read:?}")
    };
    assert_eq!(
        (file.rule, file.enclosure.map(|world| world.width)),
        (Some(Rule::LIFE), Some(9))
    );
}

#[test]
fn bad_texts_are_refused_with_the_line_and_the_cause() {
    use ErrorKind::{InvalidPattern, InvalidRule, OutOfMemory, TooLarge, Unsupported};
    for (text, kind, line, cause) in [
        ("", InvalidPattern, None, "no cells"),
        (
            "Hello world!",
            InvalidPattern,
            Some(1),
            "does not start a pattern",
        ),
        ("x = 3, y = 3\n", InvalidPattern, Some(1), "cut off"),
        ("x = 3, y = 3\nbo$2bo$3", InvalidPattern, Some(2), "cut off"),
        (
            "x = 3, y = 3\nbo$\n2b?$3o!",
            InvalidPattern,
            Some(3),
            "\"?\" in column 3",
        ),
        ("x = 3, y = 3\n0o!", InvalidPattern, Some(2), "count of 0"),
        ("x = three, y = 3\no!", InvalidPattern, Some(1), "header"),
        (
            "x = 5, y = 2, rule = B3/S234o$5o!",
            InvalidPattern,
            Some(1),
            "runs into the data",
        ),
        (
            "x = 1, y = 1, rule = B9/S\no!",
            InvalidRule,
            Some(1),
            "8 neighbours",
        ),
        (
            "x = 1, y = 1, rule = Codd\nA!",
            Unsupported,
            Some(1),
            "\"Codd\" is a rule table",
        ),
        (
            "x = 1, y = 1, rule = LifeHistory\nF!",
            Unsupported,
            Some(2),
            "state 6",
        ),
        (
            "#CXRLE Pos=1\no!",
            InvalidPattern,
            Some(1),
            "two whole numbers",
        ),
        ("99999999999999999999o!", TooLarge, Some(1), "2^58"),
        ("9999999999999999o!", OutOfMemory, Some(1), "memory"),
        ("9223372036854775807bo!", TooLarge, Some(1), "2^58"),
        (".O\n.Q\n", InvalidPattern, Some(2), "\"Q\" in column 2"),
        (
            "OXO\nOOX\nXXX\n",
            InvalidPattern,
            Some(1),
            "either could be dead",
        ),
        (
            "####\n.O\n",
            InvalidPattern,
            Some(1),
            "a live cell or a comment",
        ),
        (
            "#Life 1.05\n#P 1\n*\n",
            InvalidPattern,
            Some(2),
            "two whole numbers",
        ),
        (
            "#Life 1.06\n1 2 3\n",
            InvalidPattern,
            Some(2),
            "two whole numbers",
        ),
        (
            "#Life 1.06\n-9223372036854775809 0\n",
            TooLarge,
            Some(2),
            "2^58",
        ),
        (
            "[M2]\n*$\n4 1 2 0 0\n",
            InvalidPattern,
            Some(3),
            "node 2 has not been defined",
        ),
        (
            "[M2]\n*$\n5 1 0 0 0\n",
            InvalidPattern,
            Some(3),
            "level 3, not 4",
        ),
        ("[M2]\n*$\n**$\n", InvalidPattern, Some(2), "cut off"),
        (
            "[M2]\n*********$\n",
            InvalidPattern,
            Some(2),
            "larger than 8×8",
        ),
        ("[M2]\n4000 0 0 0 0\n", TooLarge, Some(2), "2^58"),
        (
            "0,1\n1\n",
            InvalidPattern,
            Some(2),
            "length 1, but the first has length 2",
        ),
        (
            "0,1\n1,0.5\n",
            InvalidPattern,
            Some(2),
            "cell 2 of this row is \"0.5\"",
        ),
        (
            "#DIV/0!,1\n0,1\n",
            InvalidPattern,
            Some(1),
            "cell 1 of this row is \"#DIV/0!\"",
        ),
        ("0,1\n#N/A,1\n0,1\n", InvalidPattern, Some(2), "#N/A"),
        ("0,1,0\n1,,1\n", InvalidPattern, Some(2), "empty"),
        ("a,b\n0,1\n", InvalidPattern, Some(1), "header row"),
        (",0,1,2\n0,0,1,0\n", InvalidPattern, Some(1), "header row"),
        (
            "0,0,1\n1,1,0\n2,0,0\n",
            InvalidPattern,
            Some(3),
            "index column",
        ),
        (
            "```\no!\n```\n```\n2o!\n```",
            InvalidPattern,
            None,
            "several code blocks",
        ),
        ("#MCell 4.20\n#L A\n", Unsupported, None, "MCell"),
        ("PK\x03\x04", Unsupported, None, "zip"),
        ("-- A script\nlocal g = golly()\n", Unsupported, None, "Lua"),
        (
            "x = 1, y = 1, rule = Brian's Brain\no!",
            Unsupported,
            Some(1),
            "\"Brian's Brain\" is a Generations rule",
        ),
        (
            "x = 1, y = 1, rule = B36-S23\no!",
            InvalidRule,
            Some(1),
            "parted by /",
        ),
        (
            "x = 1, y = 1\no\nx = 1, y = 1\no!",
            InvalidPattern,
            Some(3),
            "second header",
        ),
        (
            ".###.\n#…#\n.###.\n",
            InvalidPattern,
            Some(2),
            "damaged row",
        ),
        (
            ".O.\n.O. O\n",
            InvalidPattern,
            Some(2),
            "both spaces and dead cells",
        ),
        (".O@\n", InvalidPattern, Some(1), "more than two symbols"),
        ("3 3\n011\n110\n", InvalidPattern, Some(3), "3×2"),
        (
            "[[0 1 ... 1]\n [1 0 ... 0]]",
            InvalidPattern,
            Some(1),
            "np.save",
        ),
        (
            "board = [[0, 1],\n [1]]",
            InvalidPattern,
            Some(2),
            "length 1",
        ),
        ("{{0, 1},\n {1, 2}}", InvalidPattern, Some(2), "\"2\""),
        ("xs5_33", InvalidPattern, Some(1), "4 cells"),
        ("ov_p30", InvalidPattern, Some(1), "no shape"),
        (
            "P1 99999999999 99999999999 0",
            InvalidPattern,
            None,
            "cut off",
        ),
        (
            "P4 99999999999 99999999999 0",
            InvalidPattern,
            None,
            "cut off",
        ),
        ("\x01\x02\x03", Unsupported, None, "binary"),
        ("@RULE Ant\n", Unsupported, None, "rule table"),
    ] {
        let error = read(text).expect_err(text);
        assert!(
            (error.kind(), error.line()) == (kind, line) && error.to_string().contains(cause),
            "{text:?}: {error:?}"
        );
    }
}

#[test]
fn gzip_that_is_broken_or_inflates_too_far_is_refused() {
    let packed = gzip(&[b'o'; 1 << 20]);
    let kind = |bytes, max_len| {
        formats::unpack(bytes, max_len, &Unlimited)
            .unwrap_err()
            .kind()
    };
    assert_eq!(kind(&packed, 1000), ErrorKind::TooLarge);
    assert_eq!(
        kind(&packed[..packed.len() - 9], 1 << 30),
        ErrorKind::InvalidEncoding
    );
}

#[test]
fn a_macrocell_file_is_never_expanded() {
    let nodes: String = (4..=50)
        .map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3))
        .collect();
    let world = on_plane(read_file(format!("[M2]\n**$**$\n{nodes}")));
    assert_eq!(world.population(), 4 << (2 * 47));
    let mut text = Vec::new();
    formats::write_macrocell(&world, world.view(), &mut text, &Unlimited).unwrap();
    assert_eq!(read_file(text).pattern.population(), world.population());
}

fn written(world: &World, window: Option<Rect>) -> [String; 2] {
    let view = window.map_or(world.view(), |window| world.view().window(window));
    let mut rle = Vec::new();
    let mut macrocell = Vec::new();
    formats::write_rle(world, view, &mut rle, &Unlimited).unwrap();
    formats::write_macrocell(world, view, &mut macrocell, &Unlimited).unwrap();
    [rle, macrocell].map(|bytes| String::from_utf8(bytes).unwrap())
}

fn any_grid() -> impl Strategy<Value = Grid> {
    (1..150usize, 1..80usize, 0.0..1.0, any::<u64>())
        .prop_map(|(w, h, density, seed)| Grid::random(w, h, density, seed))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(23), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_plane_is_read_back_in_its_place(
        grid in any_grid(), dx in -1i64 << 40..1 << 40, dy in -99..99i64, window in prop::option::of((0..99i64, 0..99u64)),
    ) {
        let mut pattern = Pattern::from_grid(&grid, &Unlimited).unwrap();
        pattern.translate(dx, dy).unwrap();
        let world = World::plane(pattern, "B36/S125".parse().unwrap()).unwrap();
        let window = window.map(|(x, side)| Rect::new(dx + x, dy - 5, side, side));
        let mut expected: Points = grid.live_cells().map(|(x, y)| (x as i64 + dx, y as i64 + dy)).collect();
        expected.retain(|&(x, y)| window.is_none_or(|window| window.contains(Rect::new(x, y, 1, 1))));
        for text in written(&world, window) {
            let file = read_file(&text);
            prop_assert_eq!((file.rule, file.enclosure), (Some(world.rule()), None));
            prop_assert_eq!(&points(file.pattern.view()), &expected);
            prop_assert!(text.starts_with("[M2]") || text.lines().all(|line| line.len() <= 70));
        }
    }

    #[test]
    fn a_finite_world_is_read_back_with_the_origin_in_its_middle(grid in any_grid(), wraps: bool) {
        let world = if wraps { World::torus(grid.clone(), Rule::LIFE) } else { World::bounded(grid.clone(), Rule::LIFE) };
        for text in written(&world, None) {
            let mut file = read_file(text);
            let enclosure = file.enclosure.unwrap();
            prop_assert_eq!((enclosure.topology, Rect::new(0, 0, enclosure.width, enclosure.height)), (world.topology(), grid.bounds()));
            file.pattern.translate(grid.width() as i64 / 2, grid.height() as i64 / 2).unwrap();
            prop_assert_eq!(points(file.pattern.view()), points(grid.view()));
        }
    }

    #[test]
    fn rle_runs_of_any_length_are_read_wherever_lines_break(
        runs in prop::collection::vec((prop_oneof![3 => 1..4i64, 1 => 1..140i64], "[bbboooo$]", any::<bool>()), 1..200),
        line_length in 1..90usize,
    ) {
        let (mut data, mut expected, mut x, mut y) = (String::new(), Points::new(), 0, 0);
        for (count, tag, always_counted) in runs {
            data += &if count > 1 || always_counted { format!("{count}{tag}") } else { tag.clone() };
            expected.extend((x..x + count).filter(|_| tag == "o").map(|x| (x, y)));
            (x, y) = if tag == "$" { (0, y + count) } else { (x + count, y) };
        }
        let lines = data.as_bytes().chunks(line_length).collect::<Vec<_>>().join(&b'\n');
        prop_assert_eq!(cells([b"x = 0, y = 0\n", &lines[..], b"!"].concat()), Ok(expected));
    }

    #[test]
    fn the_formats_that_are_only_read_give_back_a_grid(grid in any_grid()) {
        let rows = grid.to_string();
        let pairs: String = grid.live_cells().map(|(x, y)| format!("{x} {y}\n")).collect();
        let digits = |separator| rows.replace('.', &format!("0{separator}")).replace('O', &format!("1{separator}"));
        let life105 = format!("#Life 1.05\n{}", rows.replace('O', "*"));
        for text in [rows.clone(), life105, format!("#Life 1.06\n{pairs}"), digits(""), digits(","), digits(" ")] {
            prop_assert_eq!(cells(text), Ok(points(grid.view())));
        }
    }

    #[test]
    fn damaged_texts_give_short_errors_or_framed_cells(
        damage in prop::collection::vec((any::<prop::sample::Index>(), "[ -~\n\té]{0,3}|9{5,20}", 0..4usize), 1..4),
    ) {
        for text in GLIDERS {
            let mut bytes = text.as_bytes().to_vec();
            for (place, inserted, removed) in &damage {
                let at = place.index(bytes.len());
                bytes.splice(at..(at + removed).min(bytes.len() - 1), inserted.bytes());
            }
            match read(&bytes) {
                Ok(Content::Pattern(file)) => prop_assert!(file.frame.contains(file.pattern.bounds())),
                Ok(_) => {}
                Err(error) => prop_assert!(error.to_string().len() < 400),
            }
        }
    }
}
