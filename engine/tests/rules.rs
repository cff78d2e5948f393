//! The spellings of rules.

use life_engine::{ErrorKind, Rule, Topology};

#[test]
fn spellings_and_names() {
    for (canonical, spellings) in [
        ("B3/S23", &["b3s23", "S23/B3", "s23b3", "B3/23", "B3 / S23", "23/3", "32/3", " Life ", "Conway's Life"][..]),
        ("B3/S23", &["LifeHistory", "LifeSuper", "B3_S23", "B3/S23:T0,0"]),
        ("B23/S3", &["3/23"]),
        ("B2/S", &["/2", "b2s", "B2", "SEEDS"]),
        ("B/S012345678", &["012345678/"]),
        ("B36/S23", &["highlife", "B36/S23History"]),
        ("B3678/S34678", &["Day & Night", "day and night"]),
    ] {
        for spelling in spellings {
            assert_eq!(spelling.parse::<Rule>().map(|rule| rule.to_string()).as_deref(), Ok(canonical), "{spelling}");
        }
    }
}

#[test]
fn grid_suffixes() {
    for (text, expected) in [("B3/S23:T8,6", (Topology::Torus, 8, 6)), ("23/3:p8", (Topology::Bounded, 8, 8))] {
        let (rule, Some(world)) = Rule::with_suffix(text).unwrap() else { panic!("{text}") };
        assert_eq!((rule, (world.topology, world.width, world.height)), (Rule::LIFE, expected));
    }
}

#[test]
fn other_families_are_refused_by_name() {
    for (text, name) in [
        ("B2-a/S12", "isotropic"),
        ("B3/S2-i34q", "isotropic"),
        ("345/2/4", "Generations"),
        ("B2/S/C3", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("B2/S013V", "von Neumann"),
        ("B2/S34H", "hexagonal"),
        ("WireWorld", "rule table"),
        ("W110", "Wolfram"),
        ("B3/S23:K8,9*", "Klein bottle"),
        ("B3/S23:S30", "sphere"),
        ("B3/S23:C4,4", "cross-surface"),
        ("B3/S23:T30+7,20", "shifted"),
        ("B3/S23:T0,68", "endless"),
    ] {
        let error = Rule::with_suffix(text).unwrap_err();
        assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains(name), "{text}: {error}");
    }
}

#[test]
fn nonsense_is_invalid() {
    for text in
        ["", "B9/S23", "B", "323", "B3/B3", "S2/S3", "B33/S23", "banana", "B3/S2!", "B3/S23:Tx", "B3/S23:T8", "é/é"]
    {
        assert_eq!(text.parse::<Rule>().map_err(|error| error.kind()), Err(ErrorKind::InvalidRule), "{text}");
    }
}
