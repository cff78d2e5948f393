//! The spellings of rules.

use life_engine::{ErrorKind, Grid, Rule, Topology, World};

#[test]
fn spellings_and_names() {
    for (canonical, spellings) in [
        (
            "B3/S23",
            &[
                "b3s23",
                "S23/B3",
                "s23b3",
                "B3/23",
                "B3 / S23",
                "23/3",
                "32/3",
                " Life ",
                "Conway's Life",
            ][..],
        ),
        (
            "B3/S23",
            &["LifeHistory", "LifeSuper", "B3_S23", "B3/S23:T0,0"],
        ),
        ("B23/S3", &["3/23"]),
        ("B2/S", &["/2", "b2s", "B2", "SEEDS"]),
        ("B/S012345678", &["012345678/"]),
        ("B36/S23", &["highlife", "B36/S23History"]),
        (
            "B3/S2-i34q",
            &[
                "tlife",
                "b3s2-i34q",
                "2-i34q/3",
                "B3_S2aceKn34Q",
                "B3/S2-i34qHistory",
            ],
        ),
        ("B2ac/S", &["B2a2c/S", "B2caa/S"]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("B23/S", &["B2aceikn3/S"]),
        ("B3/S", &["B2-aceikn3/S"]),
        ("B2/S013V", &["b2s013v", "013/2V"]),
        ("B2/S34H", &["B2/S34h"]),
        ("B/S012345678", &["B/S01234V", "B/S0123456H"]),
        ("MAPAAD//w", &["mapAAD//w==", "MAPAAD//wHistory"]),
        ("MAP+AD//w", &["MAP AD//w"]),
        (
            "B3/S23",
            &[
                "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
            ],
        ),
        ("B3678/S34678", &["Day & Night", "day and night"]),
    ] {
        for spelling in spellings {
            assert_eq!(
                spelling
                    .parse::<Rule>()
                    .map(|rule| rule.to_string())
                    .as_deref(),
                Ok(canonical),
                "{spelling}"
            );
        }
    }
}

#[test]
fn an_isotropic_hexagonal_rule_keeps_its_map_where_that_must_last() {
    let rule: Rule = "b2o_s2-op34h".parse().unwrap();
    assert_eq!(rule.to_string(), "B2o/S2m34H");
    assert!(rule.stable_spelling().starts_with("MAP"));
    assert_eq!(rule.stable_spelling().parse(), Ok(rule));
    assert_eq!(
        "B2omp/S3omp4H".parse::<Rule>().unwrap().to_string(),
        "B2/S34H"
    );
}

#[test]
fn grid_suffixes() {
    // As Golly writes them back.
    for (text, canonical) in [
        ("T8+0,6", "T8,6"),
        ("t8 9, 6", "T8+1,6"),
        ("T8,6-7", "T8,6-1"),
        ("T8+1", "T8+1,8"),
        ("K8", "K8,8*"),
        ("K8*-1,6", "K8*+1,6"),
        ("K8* 2,6", "K8*+1,6"),
        ("K8*+8,6", "K8*,6"),
        ("K8,7*+1", "K8,7*"),
        ("C8", "C8,8"),
        ("S8", "S8"),
    ] {
        assert_eq!(
            Rule::with_suffix(&format!("Life:{text}"))
                .unwrap()
                .1
                .unwrap()
                .to_string(),
            canonical
        );
    }
    for text in [
        "T8+1,6+1", "K8*,6*", "K8+1,6*", "K8+1*,6", "C8*,6", "T8*,6", "P8+1,6", "S8,9", "S0",
        "K0,6", "T0+1,6", "X8",
    ] {
        assert_eq!(
            Rule::with_suffix(&format!("Life:{text}"))
                .unwrap_err()
                .kind(),
            ErrorKind::InvalidRule,
            "{text}"
        );
    }
    for (text, expected) in [
        ("B3/S23:T8,6", (Topology::Torus, 8, 6)),
        ("23/3:p8", (Topology::Bounded, 8, 8)),
    ] {
        let (rule, Some(world)) = Rule::with_suffix(text).unwrap() else {
            panic!("{text}")
        };
        assert_eq!(
            (rule, (world.topology, world.width, world.height)),
            (Rule::LIFE, expected)
        );
    }
}

#[test]
fn other_families_are_refused_by_name() {
    for (text, name) in [
        ("B2-a/S12/3", "Generations"),
        ("MAPAAD//w/3", "Generations"),
        ("345/2/4", "Generations"),
        ("B2/S/C3", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("B2/S34/3H", "Generations"),
        ("WireWorld", "rule table"),
        ("B45/S34L", "triangular"),
        ("B1X/S2YZLV", "triangular"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("MS,D15;14;13;3;11;5;6;1;7;9;10;2;12;4;8;0", "Margolus"),
        ("B3/S23:T0,68", "endless"),
    ] {
        let error = Rule::with_suffix(text).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Unsupported && error.to_string().contains(name),
            "{text}: {error}"
        );
    }
}

#[test]
fn nonsense_is_invalid() {
    let of_other_notations = [
        "B1a/S",
        "B0c/S",
        "B5z/S",
        "B22a/S",
        "B2-a-c/S",
        "B3/S2-4",
        "B36-S23",
        "B5/S1V",
        "B7/SH",
        "B2a/S1H",
        "B2V/S3",
        "MAPAAAAAAA",
        "MAPAAé/w",
    ];
    for text in [
        "",
        "B9/S23",
        "B",
        "323",
        "B3/B3",
        "S2/S3",
        "B33/S23",
        "banana",
        "B3/S2!",
        "B3/S23:Tx",
        "B3/S23:T8",
        "é/é",
    ]
    .into_iter()
    .chain(of_other_notations)
    {
        assert_eq!(
            text.parse::<Rule>().map_err(|error| error.kind()),
            Err(ErrorKind::InvalidRule),
            "{text}"
        );
    }
}

#[test]
fn a_refusal_says_what_is_wrong() {
    for (text, cause) in [
        ("B0a/S", "no letter may follow 0"),
        ("B1a/S", "only the letters ce may follow 1"),
        ("MAPAAD//w/3", "Generations"),
        ("MAPAAD//w/x", "86, 22 or 6 digits"),
        ("MAPAAAAAAAAA/3", "86, 22 or 6 digits"),
        (&format!("B{}/S", "3".repeat(1000)), "too long"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn wolframs_rule_30_draws_its_published_rows() {
    let rule: Rule = "Rule 30".parse().unwrap();
    assert_eq!(("w30".parse(), rule.to_string()), (Ok(rule), "W30".into()));

    let mut world = World::bounded(Grid::from_fn(9, 5, |x, y| (x, y) == (4, 0)), rule);
    world.advance(4).unwrap();
    assert_eq!(
        world.grid().unwrap().to_string(),
        "....O....\n...OOO...\n..OO..O..\n.OO.OOOO.\nOO..O...O\n"
    );
}

#[test]
fn an_odd_wolfram_rule_is_refused_with_the_nearest() {
    let refusal = |text: &str| text.parse::<Rule>().unwrap_err().to_string();
    assert!(refusal("W111").contains("W110 is the nearest"));
    assert!(refusal("W256").contains("up to W254"));
}
