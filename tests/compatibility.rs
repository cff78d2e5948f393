//! `openapi.yaml` and the command line keep all that each release had. `engine/tests/released` does
//! the same for the engine.

use std::process::Command;

use serde_json::{Value, json};

/// The document of each release.
const RELEASES: [&str; 2] = [
    include_str!("data/openapi-release-1.yaml"),
    include_str!("data/openapi-release-2.yaml"),
];

/// Keys whose values are for people.
const PROSE: [&str; 6] = [
    "description",
    "summary",
    "example",
    "examples",
    "info",
    "tags",
];

/// Where release 1's document is described otherwise, while the server takes all that it did.
const CORRECTED: &[&str] = &[
    // An optional body was given as one that may be null, on which generated clients failed.
    "/paths//sessions/{id}/step/post/requestBody/content/application/json/schema",
];

/// These may be raised.
const UPPER_LIMITS: [&str; 3] = ["/maxLength", "/maxItems", "/maximum"];

fn document(yaml: &str) -> Value {
    yaml_serde::from_str(yaml).unwrap()
}

/// The places where `new` lacks or changes something of `old`. It may add anything but a demand on
/// requests.
fn losses(old: &Value, new: &Value, place: &str) -> Vec<String> {
    // A schema that has become the first part of an `allOf`, or a request's first choice, is still
    // there.
    for joint in ["allOf", "anyOf"] {
        if let (None, Some(parts)) = (old.get(joint), new.get(joint)) {
            return losses(old, &parts[0], place);
        }
    }
    match (old, new) {
        // Ids that the server makes are still UUIDs, but a client may now choose another.
        _ if old == "uuid" && place.ends_with("/format") => Vec::new(),
        _ if CORRECTED.contains(&place) && old.get("oneOf").is_some() => Vec::new(),
        // Python's generator failed on this schema's name, and it is now written out in place.
        _ if place.ends_with("/NotJson") || old["$ref"] == "#/components/schemas/NotJson" => {
            Vec::new()
        }
        (Value::Object(old), Value::Object(new)) => {
            let names_fields = place.ends_with("/properties");
            let kept = old
                .iter()
                .filter(|(key, _)| names_fields || !PROSE.contains(&key.as_str()));
            let mut found: Vec<_> = kept
                .flat_map(|(key, old)| {
                    losses(
                        old,
                        new.get(key).unwrap_or(&Value::Null),
                        &format!("{place}/{key}"),
                    )
                })
                .collect();
            let is_request = old.get("additionalProperties") == Some(&json!(false));
            if is_request && old.get("required") != new.get("required") {
                found.push(format!("{place}/required"));
            }
            found
        }
        (Value::Array(old), Value::Array(new)) => {
            let is_kept = |old: &&Value| new.iter().any(|new| losses(old, new, place).is_empty());
            let is_new_demand = |new: &&Value| {
                new["required"] == true && !old.iter().any(|old| old["name"] == new["name"])
            };
            let faults = old
                .iter()
                .filter(|old| !is_kept(old))
                .chain(new.iter().filter(is_new_demand));
            faults
                .map(|item| format!("{place}/{}", item.get("name").unwrap_or(item)))
                .collect()
        }
        (Value::Bool(true), _) if place.ends_with("/required") => Vec::new(),
        _ if old == new => Vec::new(),
        _ if UPPER_LIMITS.iter().any(|limit| place.ends_with(limit))
            && new.as_u64() > old.as_u64() =>
        {
            Vec::new()
        }
        // Rows have gained the digits of further states.
        _ if old == "^[Oo*#Xx1.0 ]*$" && new == "^[Oo*#Xx0-9. ]*$" => Vec::new(),
        _ => vec![place.to_owned()],
    }
}

#[test]
fn the_document_keeps_all_of_each_release() {
    let new = document(include_str!("../openapi.yaml"));
    for (number, old) in (1..).zip(RELEASES) {
        assert_eq!(
            losses(&document(old), &new, ""),
            [""; 0],
            "release {number}"
        );
    }
}

#[test]
fn a_loss_or_a_new_demand_is_noticed() {
    let old = document(include_str!("data/openapi-release-1.yaml"));
    for (place, value) in [
        ("/paths/~1step", Value::Null),
        ("/paths/~1step/post/parameters/0/name", json!("other")),
        ("/paths/~1step/post/parameters/0/required", json!(true)),
        (
            "/paths/~1step/post/responses/200/content/image~1gif",
            Value::Null,
        ),
        (
            "/components/schemas/StepRequest/properties/format/enum",
            json!(["matrix"]),
        ),
        (
            "/components/schemas/StepRequest/properties/scale/maximum",
            json!(10),
        ),
        (
            "/components/schemas/Pattern/properties/description/type",
            json!("integer"),
        ),
        ("/components/schemas/Board/required", json!(["generation"])),
    ] {
        let mut new = old.clone();
        *new.pointer_mut(place).expect(place) = value;
        assert!(!losses(&old, &new, "").is_empty(), "{place}");
    }
}

/// What the program prints and whether it succeeds, with nothing in its environment but
/// `variables`.
fn run(arguments: &[&str], variables: &[(&str, &str)]) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_life-server"));
    let output = command
        .args(arguments)
        .env_clear()
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let printed = [output.stdout, output.stderr].concat();
    (
        output.status.success(),
        String::from_utf8_lossy(&printed).into_owned(),
    )
}

/// Release 2 has all the flags of release 1. A line is a flag, its variable, a value that it takes,
/// and its default.
#[test]
fn every_released_flag_keeps_its_variable_and_its_default() {
    let (_, help) = run(&["--help"], &[]);
    let help = help.split_whitespace().collect::<Vec<_>>().join(" ");
    let flags: Vec<_> = include_str!("data/flags-release-2.txt").lines().collect();
    assert_eq!(flags.len(), 30);

    for line in flags {
        let [flag, variable, value, default] = line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        let arguments = if value == "true" {
            vec![flag, "openapi"]
        } else {
            vec![flag, value, "openapi"]
        };
        assert!(run(&arguments, &[]).0, "{flag} {value}");
        assert!(
            run(&["openapi"], &[(variable, value)]).0,
            "{variable}={value}"
        );

        let (_, after_variable) = help
            .split_once(&format!("[env: {variable}"))
            .expect(variable);
        let (_, next) = after_variable.split_once("] ").unwrap();
        let shown_default = next
            .strip_prefix("[default: ")
            .and_then(|rest| rest.split(']').next());
        assert_eq!(shown_default.unwrap_or("-"), default, "{flag}");
    }
}

#[test]
fn every_released_command_is_there() {
    for (command, usage) in [
        ("healthcheck", "--listen"),
        ("copy", "<FROM_URL> <TO_URL>"),
        ("openapi", "Usage"),
    ] {
        let (succeeded, help) = run(&[command, "--help"], &[]);
        assert!(succeeded && help.contains(usage), "{help}");
    }
}
