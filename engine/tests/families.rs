//! Rules with more states or a wider range: their spellings, their tables, their files and their
//! fates.

mod common;

use common::{States, open_any, states};
use life_engine::analysis::{self, Kind};
use life_engine::formats::{self, Content, Expected};
use life_engine::{
    AnyRule, AnyWorld, Edges, ErrorKind, Grid, MemoryLimit, Pattern, Rect, Turn, Unlimited,
};

fn rule(text: &str) -> AnyRule {
    text.parse().unwrap()
}

fn world(file: &str) -> AnyWorld {
    open_any(file, &()).unwrap()
}

#[test]
fn spellings_and_names() {
    let bugs = "R5,C0,M1,S34..58,B34..45,NM";
    for (canonical, spellings) in [
        (
            "345/2/4",
            &[
                "B2/S345/C4",
                "b2/s345/4",
                "B2/S345/G4",
                "g4b2s345",
                "345_2_4",
                "star wars",
            ][..],
        ),
        ("/2/3", &["B2/S/C3", "Brian's Brain", "R1,C3,S,B2"]),
        ("12/2-a/3", &["B2cekin/S12/3"]),
        ("34/2/5H", &["B2/S34/5H", "B2/S34H/C5"]),
        (
            "B3/S23",
            &[
                "23/3/2",
                "R1,C0,M0,S2..3,B3..3,NM",
                "1,3,3,3,4",
                "R1,C2,S2-3,B3,NC",
            ],
        ),
        ("B1/S0V", &["R1,C0,M1,S1..1,B1..1,NN"]),
        (
            bugs,
            &[
                "5,34,45,34,58",
                "r5b34t45s34t58",
                "Bosco's Rule",
                "bugs",
                "r5, c1, m1, s34..58, b34..45, nm",
            ],
        ),
        ("R2,C3,S5-7,10,B6,8-9,NM", &["R2,C3,S10,5,6-7,B6,8-9"]),
        ("R2,C0,M0,S5..9,B7..8,NN", &["R2,C2,S5-6,7-9,B7-8,NN"]),
        ("WireWorld", &["wireworld", "Wire World"]),
    ] {
        for spelling in spellings.iter().chain([&canonical]) {
            assert_eq!(rule(spelling).to_string(), canonical, "{spelling}");
            let stored = rule(spelling).stable_spelling();
            assert_eq!(AnyRule::from_stable_spelling(&stored), Ok(rule(canonical)));
        }
    }
    assert!(AnyRule::names().all(|name| name.parse::<AnyRule>().is_ok()));
}

#[test]
fn a_faulty_spelling_gets_its_cause() {
    for (text, cause) in [
        ("345/2/257", "2 to 256 states"),
        ("39/2/4", "at most 8"),
        ("R501,C0,M0,S1..2,B1..2,NM", "from 1 to 500"),
        ("R2,C300,M0,S1..2,B1..2,NM", "256 states"),
        ("R2,C0,M0,S1..25,B1..2,NM", "at most 24"),
        ("R2,C0,M0,S5..3,B1..2,NM", "\"S5..3\""),
        ("R2,C0,S1-2,B3,N+", "\"N+\""),
        ("R2,C0,S1-2", "needs R, S and B"),
        ("R2,S1,S2,B3", "S twice"),
        ("Langtons-Loops", "not built in"),
        ("B45/S34L", "triangular"),
    ] {
        let error = text.parse::<AnyRule>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

const TABLE: &str = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
const TREE: &str = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n";

#[test]
fn a_faulty_table_gets_its_line_and_its_cause() {
    for (text, line, cause) in [
        (format!("{TABLE}0,1,0,0,0"), 6, "6 entries"),
        (format!("{TABLE}\n# A remark\n0,1,0,0,3,1"), 8, "no state 3"),
        (format!("{TABLE}0,a,0,0,0,1"), 6, "\"a\" is neither"),
        (
            format!("{TABLE}var a={{0,1}}\n0,0,0,0,1,a"),
            7,
            "next state",
        ),
        (format!("{TABLE}var a={{}}"), 6, "at least one"),
        (TABLE.replace("none", "rotate8"), 5, "rotate4reflect"),
        (TABLE.replace("vonNeumann", "Margolus"), 4, "hexagonal"),
        (TABLE.replace(":3", ":257"), 3, "2 to 256"),
        (TABLE.replace("n_states:3\n", ""), 2, "lacks n_states:"),
        (TABLE.replace("RULE T", "RULE ../T"), 1, "can't be its name"),
        (format!("{TABLE}{TABLE}"), 6, "second rule"),
        (format!("{TREE}1 0 1"), 5, "cut off"),
        (format!("{TREE}1 0 2\n2 0 0"), 6, "no state 2"),
        (format!("{TREE}1 0 1\n2 0 1"), 7, "node 1"),
        (format!("{TREE}1 0 1\n2 0 0"), 7, "the root"),
    ] {
        let error = AnyRule::from_table(text.as_bytes(), &Unlimited)
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with(&format!("line {line} of the rule table")) && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_table_that_would_explode_is_refused() {
    let all: Vec<_> = (0..=255).map(|state: u8| state.to_string()).collect();
    let variables: String = "abcde"
        .chars()
        .map(|name| format!("var {name}={{{}}}\n", all.join(",")))
        .collect();
    let table = |line: &str| {
        format!(
            "@RULE T\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n{variables}{line}"
        )
    };

    let compile = |line, budget| AnyRule::from_table(table(line).as_bytes(), budget).unwrap_err();
    let too_many = compile("a,b,c,d,a,b,c,d,e,1", &Unlimited);
    assert!(
        too_many.to_string().starts_with("line 11") && too_many.to_string().contains("transitions")
    );
    assert_eq!(
        compile("0,a,a,b,b,c,d,e,1,a", &Unlimited).kind(),
        ErrorKind::TooLarge
    );
    assert_eq!(
        compile("0,a,a,b,b,c,d,e,1,a", &MemoryLimit(1 << 20)).kind(),
        ErrorKind::OutOfMemory
    );
    assert_eq!(
        compile("0,a,a,b,b,c,d,e,1,a", &|| false).kind(),
        ErrorKind::Stopped
    );
}

#[test]
fn a_table_has_its_colours() {
    let text = format!("{TABLE}@COLORS\n0 0 255 255 0 0 blue to red\n9 1 1 1\n@ICONS\nXPM");
    let rule = AnyRule::from_table(text.as_bytes(), &Unlimited).unwrap();
    assert_eq!(
        [0, 1, 2].map(|state| rule.color_of(state)),
        [None, Some([0, 0, 255]), Some([255, 0, 0])]
    );
}

#[test]
fn every_format_gives_the_same_states() {
    let mut expected = Expected::default();
    expected.usual_rule = Some(rule("/2/4"));
    let npy = |descr: &str, data: &[u8]| {
        let header = formats::npy_header(&[2, 2]);
        let at = header.windows(3).position(|three| three == b"|u1").unwrap();
        [&header[..at], descr.as_bytes(), &header[at + 3..], data].concat()
    };
    let files = [
        b"x = 2, y = 2, rule = /2/4\n.A$BC!".to_vec(),
        b"bo$BC!".to_vec(),
        b"[M2]\n#R /2/4\n1 0 1 2 3\n".to_vec(),
        b"#MCell 4.20\r\n#GAME Generations\r\n#RULE /2/4\r\n#L .A$\r\n#L BC\r\n".to_vec(),
        b".O\n23\n".to_vec(),
        b"0,1\n2.0,3\n".to_vec(),
        b"array([[0, 1],\n [2, 3]], dtype=uint8)".to_vec(),
        npy("|u1", &[0, 1, 2, 3]),
        npy(">i2", &[0, 0, 0, 1, 0, 2, 0, 3]),
        npy("<f2", &[0, 0x80, 0, 0x3c, 0, 0x40, 0, 0x42]),
        npy(
            "<f4",
            [0f32, 1., 2., 3.].map(f32::to_le_bytes).as_flattened(),
        ),
    ];
    for file in files {
        let grid = match formats::read_any(&file, &expected, &(), &Unlimited)
            .unwrap()
            .content
        {
            Content::Pattern(file) => file
                .pattern
                .view()
                .to_grid(&Unlimited)
                .unwrap()
                .into_owned(),
            Content::Grid(grid) => grid,
            other => panic!("{other:?}"),
        };
        let cells = States::from([((1, 0), 1), ((0, 1), 2), ((1, 1), 3)]);
        assert_eq!(
            states(grid.view()),
            cells,
            "{}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn the_letters_of_high_states_are_gollys() {
    let cells = States::from([
        ((0, 0), 24),
        ((1, 0), 25),
        ((2, 0), 25),
        ((3, 0), 50),
        ((5, 0), 255),
    ]);
    let rle = "#CXRLE Pos=0,0\nx = 6, y = 1, rule = /2/256\nX2pAqB.yO!\n";
    let read = world(rle);
    assert_eq!(states(read.view()), cells);
    assert_eq!(
        states(world("#MCell\n#RULE /2/256\n#L X2aAbB.jO").view()),
        cells
    );

    let (mut written, mut macrocell) = (Vec::new(), Vec::new());
    formats::write_rle(&read, read.view(), &mut written, &Unlimited).unwrap();
    formats::write_macrocell(&read, read.view(), &mut macrocell, &Unlimited).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), rle);
    assert_eq!(states(open_any(macrocell, &()).unwrap().view()), cells);
}

#[test]
fn a_table_may_follow_its_pattern() {
    let table = format!("{TABLE}100002");
    for file in [
        format!("x = 1, y = 1, rule = T\nA!\n\n{table}"),
        format!("x = 1, y = 1\nA!\n{table}"),
        format!("```\nx = 1, y = 1, rule = t\nA!\n{table}\n```\n").replace('\n', "\r\n"),
    ] {
        let mut world = world(&file);
        world.advance(1).unwrap();
        assert_eq!(states(world.view()), States::from([((0, 0), 2)]), "{file}");
    }
}

#[test]
fn what_a_rule_can_not_have_is_refused() {
    for (file, cause) in [
        (
            "x = 2, y = 1, rule = /2/3\nA\nC!",
            "line 3: a cell has state 3, but /2/3 has only the states 0 to 2",
        ),
        ("[M2]\n#R /2/3\n1 0 1 2 3\n", "line 3: a cell has state 3"),
        ("x = 2, y = 1, rule = /2/3\nAz!", "letter z"),
        ("x = 1, y = 1, rule = JvN29\nA!", "not built in"),
        ("x = 1, y = 1, rule = Bugs:K20*,20\nA!", "twisted"),
        ("x = 1, y = 1, rule = R2,C0,S1,B0\nA!", "B0"),
        (&format!("x = 1, y = 1\nA!\n{TABLE}000001"), "empty space"),
        (
            "#MCell 4.20\n#GAME Cyclic CA\n#L A",
            "line 2: MCell's game \"Cyclic CA\"",
        ),
    ] {
        let error = open_any(file, &()).unwrap_err().to_string();
        assert!(error.contains(cause), "{file}: {error}");
    }

    let far = Pattern::from_states([(0, 0, 2), (1 << 40, -7, 3)], &Unlimited).unwrap();
    let error = AnyWorld::on_plane(far, rule("/2/3"), &Unlimited)
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("the cell (1099511627776, -7) has state 3"),
        "{error}"
    );
}

#[test]
fn states_survive_every_change_of_form() {
    let cells = States::from([((0, 0), 200), ((70, 0), 1), ((3, 40), 7)]);
    let mut grid = Grid::new(71, 41);
    cells
        .iter()
        .for_each(|(&(x, y), &state)| grid.set_state(x as usize, y as usize, state));

    let mut pattern = Pattern::from_grid(&grid, &Unlimited).unwrap();
    let (mut quadtree, mut layers) = (Vec::new(), Vec::new());
    formats::write_quadtree(&pattern, &mut quadtree, &Unlimited).unwrap();
    formats::write_layers(&grid, 9, &mut layers, &Unlimited).unwrap();
    assert_eq!(
        states(
            formats::read_quadtree(&quadtree[..], &Unlimited)
                .unwrap()
                .view()
        ),
        cells
    );
    assert_eq!(
        formats::read_layers(&layers, 71, 41, &Unlimited).unwrap(),
        grid
    );

    let turned: States = cells
        .iter()
        .map(|(&(x, y), &state)| ((40 - y, x), state))
        .collect();
    let turn = Turn::NONE.clockwise();
    assert_eq!(states(turn.grid(&grid, &Unlimited).unwrap().view()), turned);
    assert_eq!(
        states(
            turn.file(&pattern.clone().into(), &Unlimited)
                .unwrap()
                .pattern
                .view()
        ),
        turned
    );

    // What is added replaces what was there.
    let added = Pattern::from_states([(0, 0, 9), (0, 0, 2), (3, 40, 1)], &Unlimited).unwrap();
    pattern.add(&added, &Unlimited).unwrap();
    let added = added
        .view()
        .window(Rect::new(0, 0, 71, 41))
        .to_grid(&Unlimited)
        .unwrap();
    grid.add(&added, &Unlimited).unwrap();
    let expected = States::from([((0, 0), 2), ((70, 0), 1), ((3, 40), 1)]);
    assert_eq!(
        [states(pattern.view()), states(grid.view())],
        [expected.clone(), expected]
    );
}

#[test]
fn deaths_periods_and_spaceships_are_found() {
    let fate = |world| {
        let fate = analysis::analyze_any(world, 1000, &Unlimited).unwrap();
        assert!(fate.apgcode.is_none() && fate.census.is_none());
        (fate.kind, fate.settled_at, fate.period, fate.displacement)
    };
    let of = |rule: &str, cells: &str| world(&format!("x = 0, y = 0, rule = {rule}\n{cells}!"));

    // Brian's Brain's smallest ship goes at the speed of light.
    assert_eq!(
        fate(of("/2/3", "AB$AB")),
        (Kind::Spaceship, Some(0), Some(1), Some((-1, 0)))
    );
    // A lone cell goes through each of its states.
    assert_eq!(
        fate(of("/2/100", "A")),
        (Kind::Dies, Some(99), Some(1), Some((0, 0)))
    );
    // An electron goes round a loop of ten cells, or runs off the end of a wire of forty.
    assert_eq!(
        fate(of("WireWorld", ".BA2C$C4.C$.4C")),
        (Kind::Oscillator, Some(0), Some(10), Some((0, 0)))
    );
    assert_eq!(
        fate(of("WireWorld", "A39C")),
        (Kind::Settles, Some(41), Some(1), Some((0, 0)))
    );
    assert_eq!(fate(of("/2/3", "2A$2A")).0, Kind::Unknown);

    let ship = of("/2/3", "AB$AB")
        .view()
        .window(Rect::new(0, 0, 9, 5))
        .to_grid(&Unlimited)
        .unwrap()
        .into_owned();
    let lap = AnyWorld::enclosed(ship, Edges::Torus, rule("/2/3"), &Unlimited).unwrap();
    assert_eq!(
        fate(lap),
        (Kind::Oscillator, Some(0), Some(9), Some((0, 0)))
    );
}
