//! Fuzzes the readers: `cargo fuzz run --sanitizer none read`, from `engine`. The first byte
//! chooses an opening that leads to one reader, or none; `READER=npy` in the environment fixes it.
//! A pattern that is read must be written and read back as the same cells.
#![no_main]

use std::sync::LazyLock;

use life_engine::formats::{self, Content, Expected};
use life_engine::{AnyRule, AnyWorld, MemoryLimit, Rule};

const OPENINGS: [(&str, &[u8]); 19] = [
    ("any", b""),
    ("rle", b"x = 3, y = 3"),
    ("drawing", b"!\n.O\n"),
    ("life105", b"#Life 1.05\n"),
    ("life106", b"#Life 1.06\n"),
    ("macrocell", b"[M2]\n"),
    ("sheet", b"1,1\n"),
    ("array", b"a = [[0"),
    ("apgcode", b"xp2_"),
    ("pbm", b"P"),
    (
        "npy",
        b"\x93NUMPY\x01\x00\x48\x00'fortran_order':True,'shape':(2,2),'descr':'",
    ),
    ("position", b"#CXRLE Pos="),
    ("rule", b"x = 3, y = 3, rule = "),
    ("states", b"x = 3, y = 3, rule = /2/200\n"),
    ("nodes", b"[M2]\n#R /2/200\n1 0 1 2 "),
    ("mcell", b"#MCell\n#RULE /2/200\n#"),
    ("table", b"A!\n@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\nvar a={0,1}\n"),
    ("tree", b"A!\n@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes="),
    ("sections", b"A!\n@RULE "),
];

static CHOSEN: LazyLock<Option<usize>> = LazyLock::new(|| {
    std::env::var("READER").ok().map(|name| {
        OPENINGS
            .iter()
            .position(|(known, _)| *known == name)
            .expect("a reader")
    })
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((choice, rest)) = data.split_first() else {
        return;
    };
    let opening = OPENINGS[CHOSEN.unwrap_or(usize::from(choice / 2) % OPENINGS.len())].1;
    let (text, budget) = ([opening, rest].concat(), MemoryLimit(256 << 10));
    let _ = (
        Rule::with_suffix(&String::from_utf8_lossy(rest)),
        formats::lacks_line_ends(&text),
    );
    // A sheet or an array has states only if the caller expects them.
    let mut expected = Expected::default();
    expected.usual_rule = (choice & 0x80 != 0).then(|| "/2/12".parse().unwrap());
    let reading = formats::unpack(&text, 1 << 16, &MemoryLimit(1 << 20))
        .and_then(|text| formats::read_any(&text, &expected, &(), &budget));
    let Ok(reading) = reading else {
        return;
    };
    let Content::Pattern(file) = reading.content else {
        return;
    };
    assert!(file.frame.contains(file.pattern.bounds()));

    let (figures, mut written) = (
        (file.pattern.population(), file.pattern.bounds()),
        Vec::new(),
    );
    let states = reading
        .rule
        .or(expected.usual_rule)
        .map_or(2, |rule| rule.states());
    let rule: AnyRule = format!("23/3/{states}").parse().unwrap();
    let Ok(world) = AnyWorld::on_plane(file.pattern, rule, &budget) else {
        return;
    };
    let outcome = match choice & 1 {
        0 if figures.0 < 10_000 => formats::write_rle(&world, world.view(), &mut written, &budget),
        _ => formats::write_macrocell(&world, world.view(), &mut written, &budget),
    };
    // The farthest cells that a file can hold are too far for the server's JSON, and need not come
    // back.
    if outcome.is_ok()
        && [
            figures.1.width,
            figures.1.height,
            figures.1.x.unsigned_abs(),
            figures.1.y.unsigned_abs(),
        ]
        .iter()
        .all(|&n| n < 1 << 56)
    {
        let again = formats::read_any(&written, &Expected::default(), &(), &MemoryLimit(64 << 20));
        let Ok(Content::Pattern(again)) = again.map(|reading| reading.content) else {
            panic!("not read back")
        };
        assert_eq!(
            (again.pattern.population(), again.pattern.bounds()),
            figures
        );
    }
});
