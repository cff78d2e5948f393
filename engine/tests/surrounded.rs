//! No text above, below or round a well-formed file changes its rule, its grid or its cells.

mod common;

use common::points;
use life_engine::formats::{self, Content, Reading, Replaced};
use life_engine::{ErrorKind, Result, Unlimited};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// These name their format, so any words round them can be told from them.
const SIGNED: &[&str] = &[
    "x = 3, y = 3, rule = B36/S23\n3o2$3o!",
    "#N Bars\n#CXRLE Pos=-2,-1\nx = 3, y = 3, rule = B3/S23:T6,6\n3o2$3o!",
    "#r 23/36\nx = 3, y = 3\n3o2$\n3o!",
    "[M2] (golly 3.3)\n#R B2/S\n.*$..*$***$\n4 0 0 0 1",
    "#Life 1.05\n#R 23/36\n#P -1 -1\n.*\n***",
    "#Life 1.06\n0 -1\n1 0",
    "P1\n3 2\n0 1 0\n1 1 1",
];
const UNSIGNED: &[&str] = &[
    "!Name: Bars\nOOO\n...\nOOO",
    "#R B36/S23\n3o2$3o!",
    "0,1,0\n1,1,1",
    "[[0 1 0]\n [1 1 1]]",
    "2 3\n.*.\n***",
    "xq4_153",
];
const SENTENCES: &[&str] = &[
    "Two bars",
    "Glider:",
    "I found this yesterday, is it known?",
    "middle under this rule",
    "It costs $5!",
    "rule = B2/S",
    "Generation 12:",
    "Größe und Form",
    "",
];
/// Each of these could be a part of a pattern.
const SCRAPS: &[&str] = &[
    "boo!",
    "Ox",
    "42",
    "3 3",
    "---",
    "***",
    "...",
    "0",
    "x",
    "o",
    "`o` is alive",
    "> quoted",
    "p1",
    "1,0",
    "### Heading",
    "#P 4 4",
    "[[1]]",
    "xs4_33",
    "see x = 9, y = 9, rule = B2/S",
];

fn read(text: &str) -> Result<Reading> {
    formats::read_with_warnings(text.as_bytes(), Replaced::default(), &Unlimited)
}

fn meaning(text: &str) -> Result<String> {
    let reading = read(text)?;
    Ok(match reading.content {
        Content::Pattern(file) => {
            let cells = points(file.pattern.view());
            format!(
                "{:?} {:?} {:?} {cells:?}",
                file.rule, file.enclosure, file.frame
            )
        }
        Content::Grid(grid) => format!("{:?} {grid:?}", reading.rule_of_grid),
        other => panic!("{other:?}"),
    })
}

fn wrapped(file: &str) -> [String; 4] {
    [
        file.to_owned(),
        format!("```\n{file}\n```"),
        format!("[code]{file}[/code]"),
        format!("> {}", file.replace('\n', "\n> ")),
    ]
}

fn lines_of(choices: &[&[&'static str]]) -> impl Strategy<Value = String> + use<> {
    let lines = prop::collection::vec(select(choices.concat()), 0..3);
    lines.prop_map(|lines| lines.iter().map(|line| format!("{line}\n")).collect())
}

fn check(file: &str, above: &str, below: &str, wrappings: usize) {
    for wrapped in &wrapped(file)[..wrappings] {
        let text = format!("{above}{wrapped}\n{below}");
        if let Ok(found) = meaning(&text) {
            assert_eq!(found, meaning(file).unwrap(), "{text}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_file_among_sentences_is_read_the_same_or_refused(
        file in select([SIGNED, UNSIGNED].concat()),
        above in lines_of(&[SENTENCES]),
        below in lines_of(&[SENTENCES]),
    ) {
        check(file, &above, &below, 4);
    }

    #[test]
    fn a_signed_file_under_anything_is_read_the_same_or_refused(
        file in select(SIGNED),
        above in lines_of(&[SENTENCES, SCRAPS]),
    ) {
        check(file, &above, "", 3);
    }
}

#[test]
fn an_ordinary_caption_is_skipped_with_a_warning() {
    for file in [SIGNED, UNSIGNED].concat() {
        for caption in [
            "My glider",
            "Two bars:\n",
            "Is it known?\nThanks in advance",
        ] {
            for wrapped in wrapped(file) {
                let text = format!("{caption}\n{wrapped}\n");
                assert_eq!(meaning(&text), meaning(file), "{text}");
                let warnings = read(&text).unwrap().warnings;
                // An array may have a label.
                let is_label = caption.contains(':') && file.starts_with("[[");
                assert!(is_label || warnings.concat().contains("title"), "{text}");
            }
        }
    }
}

#[test]
fn what_a_wrapped_comment_or_a_title_on_its_line_surrounds_still_counts() {
    let plain = "#CXRLE Pos=5,6\nx = 3, y = 1, rule = B36/S23\n3o!";
    let wrapped = "#CXRLE Pos=5,6\n#r 23/36\n#C A comment that\nwas wrapped\nx = 3, y = 1\n3o!";
    assert_eq!(meaning(wrapped), meaning(plain));
    assert_eq!(meaning(&format!("Try {}", SIGNED[0])), meaning(SIGNED[0]));
}

#[test]
fn a_rule_in_a_comment_counts_only_if_nothing_else_gives_one() {
    let rule_of = |text: &str| {
        let reading = read(text).unwrap();
        let rule = match &reading.content {
            Content::Pattern(file) => file.rule,
            _ => reading.rule_of_grid,
        };
        (rule.map(|rule| rule.to_string()), reading.warnings.len())
    };
    for comment in [
        "!Rule: B36/S23",
        "#C rule = HighLife",
        "# Rule: HighLife (B36/S23).",
        "! x = 3, y = 1, rule = 23/36",
    ] {
        for body in ["OOO", "x = 3, y = 1\n3o!", "1,1\n0,1"] {
            let text = format!("{comment}\n{body}\n");
            assert_eq!(rule_of(&text), (Some("B36/S23".into()), 1), "{text}");
        }
        let with_its_own = format!("{comment}\nx = 3, y = 1, rule = B2/S\n3o!");
        assert_eq!(rule_of(&with_its_own), (Some("B2/S".into()), 0));
    }
    assert_eq!(
        rule_of("#C It also works in the rule: B36/S23\n3o!"),
        (None, 0)
    );
    assert_eq!(rule_of("3o!\n#C rule = B36/S23"), (None, 0));
    assert_eq!(rule_of("!Rule: the usual one\nOOO"), (None, 1));

    let fault = |text| read(text).unwrap_err().kind();
    assert_eq!(fault("!Rule: B39/S23\nOOO"), ErrorKind::InvalidRule);
    assert_eq!(fault("!Rule: Critters\nOOO"), ErrorKind::Unsupported);
}

#[test]
fn binary_files_are_read_as_their_makers_write_them() {
    let cells = |file: &[u8]| match formats::read(file, None, &Unlimited).unwrap() {
        Content::Grid(grid) => Vec::from_iter(grid.live_cells()),
        other => panic!("{other:?}"),
    };
    // The second row is a `#`.
    let expected = [(0, 0), (2, 1), (6, 1), (7, 1)];
    for gap in [
        "\n",
        "\r\n",
        "# made by hand\n",
        " # made by hand\n",
        "\n# made by hand\n",
    ] {
        assert_eq!(
            cells(&[b"P4 8 2", gap.as_bytes(), b"\x80#"].concat()),
            expected,
            "{gap:?}"
        );
    }

    for shape in [&[2, 2][..], &[2, 2, 1], &[1, 2, 2, 1]] {
        let mut header = formats::npy_header(shape);
        let kind = header.windows(3).position(|text| text == b"|u1").unwrap();
        header[kind + 1] = b'b';
        assert_eq!(
            cells(&[&header[..], &[0, 255, 1, 0]].concat()),
            [(1, 0), (0, 1)]
        );
    }
}
