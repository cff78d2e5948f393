//! `openapi.yaml` keeps all that release 1's had. `engine/tests/release_1.rs` does the same for the engine.

use serde_json::{Value, json};

/// Keys whose values are for people.
const PROSE: [&str; 6] = ["description", "summary", "example", "examples", "info", "tags"];

/// Where release 1's document is described otherwise, while the server takes all that it did.
const CORRECTED: &[&str] = &[
    // An optional body was given as one that may be null, on which generated clients failed.
    "/paths//sessions/{id}/step/post/requestBody/content/application/json/schema",
];

fn document(yaml: &str) -> Value {
    yaml_serde::from_str(yaml).unwrap()
}

/// The places where `new` lacks or changes something of `old`. It may add anything but a demand on requests.
fn losses(old: &Value, new: &Value, place: &str) -> Vec<String> {
    // A schema that has become one part of an `allOf` is still there.
    if let (None, Some(first)) = (old.get("allOf"), new.pointer("/allOf/0")) {
        return losses(old, first, place);
    }
    match (old, new) {
        // Ids that the server makes are still UUIDs, but a client may now choose another.
        _ if old == "uuid" && place.ends_with("/format") => Vec::new(),
        _ if CORRECTED.contains(&place) => Vec::new(),
        (Value::Object(old), Value::Object(new)) => {
            let names_fields = place.ends_with("/properties");
            let kept = old.iter().filter(|(key, _)| names_fields || !PROSE.contains(&key.as_str()));
            let mut found: Vec<_> = kept
                .flat_map(|(key, old)| losses(old, new.get(key).unwrap_or(&Value::Null), &format!("{place}/{key}")))
                .collect();
            let is_request = old.get("additionalProperties") == Some(&json!(false));
            if is_request && old.get("required") != new.get("required") {
                found.push(format!("{place}/required"));
            }
            found
        }
        (Value::Array(old), Value::Array(new)) => {
            let is_kept = |old: &&Value| new.iter().any(|new| losses(old, new, place).is_empty());
            let is_new_demand =
                |new: &&Value| new["required"] == true && !old.iter().any(|old| old["name"] == new["name"]);
            let faults = old.iter().filter(|old| !is_kept(old)).chain(new.iter().filter(is_new_demand));
            faults.map(|item| format!("{place}/{}", item.get("name").unwrap_or(item))).collect()
        }
        (Value::Bool(true), _) if place.ends_with("/required") => Vec::new(),
        _ if old == new || place.ends_with("/maxLength") && new.as_u64() > old.as_u64() => Vec::new(),
        _ => vec![place.to_owned()],
    }
}

#[test]
fn the_document_keeps_all_of_release_1() {
    let (old, new) = (document(include_str!("data/openapi-release-1.yaml")), document(include_str!("../openapi.yaml")));
    assert_eq!(losses(&old, &new, ""), [""; 0]);
}

#[test]
fn a_loss_or_a_new_demand_is_noticed() {
    let old = document(include_str!("data/openapi-release-1.yaml"));
    for (place, value) in [
        ("/paths/~1step", Value::Null),
        ("/paths/~1step/post/parameters/0/name", json!("other")),
        ("/paths/~1step/post/parameters/0/required", json!(true)),
        ("/paths/~1step/post/responses/200/content/image~1gif", Value::Null),
        ("/components/schemas/StepRequest/properties/format/enum", json!(["matrix"])),
        ("/components/schemas/StepRequest/properties/scale/maximum", json!(10)),
        ("/components/schemas/Pattern/properties/description/type", json!("integer")),
        ("/components/schemas/Board/required", json!(["generation"])),
    ] {
        let mut new = old.clone();
        *new.pointer_mut(place).expect(place) = value;
        assert!(!losses(&old, &new, "").is_empty(), "{place}");
    }
}
