//! Answers with boards are written by hand, for speed. This holds each to its schema in
//! `openapi.yaml`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::harness::Reply;
use crate::harness::Server;
use crate::sessions::GLIDER;

struct Document {
    root: Value,
    /// The fields that the schemas met so far declare, and those that were seen in an answer.
    declared: BTreeSet<String>,
    seen: BTreeSet<String>,
}

impl Document {
    /// `schema` and all that it refers to or is made of.
    fn parts(&self, schema: &Value) -> Vec<Value> {
        let referred = schema["$ref"]
            .as_str()
            .map(|reference| self.root.pointer(&reference[1..]).unwrap());
        let others = referred
            .into_iter()
            .chain(schema["allOf"].as_array().into_iter().flatten());
        others
            .flat_map(|part| self.parts(part))
            .chain([schema.clone()])
            .collect()
    }

    fn check(&mut self, schema: &Value, value: &Value) {
        if let Some(choices) = schema["oneOf"].as_array() {
            let choice = choices.iter().find(|choice| {
                let is_object = self
                    .parts(choice)
                    .iter()
                    .any(|part| part["type"] == "object");
                is_object == value.is_object()
            });
            return self.check(choice.unwrap(), value);
        }
        let parts = self.parts(schema);
        let kinds: &[&str] = match value {
            Value::Null => &["null"],
            Value::Bool(_) => &["boolean"],
            Value::Number(number) if number.is_f64() => &["number"],
            Value::Number(_) => &["integer", "number"],
            Value::String(_) => &["string"],
            Value::Array(_) => &["array"],
            Value::Object(_) => &["object"],
        };
        for allowed in parts.iter().filter_map(|part| part.get("type")) {
            assert!(
                kinds.iter().any(|kind| allowed.to_string().contains(kind)),
                "{value} is not {allowed}"
            );
        }
        for name in parts
            .iter()
            .filter_map(|part| part["required"].as_array())
            .flatten()
        {
            assert!(
                value.get(name.as_str().unwrap()).is_some(),
                "no {name} in {value}"
            );
        }
        for items in parts.iter().filter_map(|part| part.get("items")) {
            value
                .as_array()
                .into_iter()
                .flatten()
                .for_each(|item| self.check(items, item));
        }
        let fields: BTreeMap<_, _> = parts
            .iter()
            .filter_map(|part| part["properties"].as_object())
            .flatten()
            .collect();
        self.declared
            .extend(fields.keys().map(|&name| name.clone()));
        for (name, value) in value.as_object().into_iter().flatten() {
            self.seen.insert(name.clone());
            self.check(
                fields
                    .get(name)
                    .unwrap_or_else(|| panic!("{name} is not in the schema")),
                value,
            );
        }
    }
}

fn check_headers(request: &str, reply: &Reply, response: &Value) {
    let documented = response["headers"].as_object().into_iter().flatten();
    let documented: Vec<_> = documented.map(|(name, _)| name.to_lowercase()).collect();
    let sent = reply.headers.keys().map(|name| name.to_string());
    for name in sent.filter(|name| name == "etag" || name.starts_with("life-")) {
        assert!(documented.contains(&name), "{request} sends {name}");
    }
}

#[tokio::test]
async fn answers_have_just_the_fields_of_their_schemas() {
    let server = Server::new("").await;
    let mut document = Document {
        root: yaml_serde::from_str(&server.get("/openapi.yaml").await.text()).unwrap(),
        declared: BTreeSet::new(),
        seen: BTreeSet::new(),
    };
    let session = server
        .post("/sessions?id=kept", GLIDER)
        .await
        .header("location")
        .to_owned();

    // A population past 2^53.
    let solid: String = (4..=40)
        .map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3))
        .collect();
    let astronomical = json!({"text": format!("[M2]\n*$\n{solid}")}).to_string();
    let with_warning = r#"{"rows":["OX"]}"#;

    let mut requests = vec![
        (
            "post /step?generations=0&format=none".to_owned(),
            &*astronomical,
        ),
        ("post /step?pattern=glider&rule=Life:K8,6".into(), ""),
        ("post /step".into(), with_warning),
        ("post /step?format=changes".into(), GLIDER),
        ("get /step?from=kept".into(), ""),
        ("get /analyze?from=kept".into(), ""),
        ("post /batch".into(), "[[[0,1]],[[1,1]]]"),
        ("post /batch?format=none&generations=0,2".into(), "[[[1]]]"),
        ("post /analyze?pattern=glider".into(), ""),
        ("post /analyze?pattern=r-pentomino".into(), ""),
        ("post /analyze?pattern=acorn&max_generations=9".into(), ""),
        ("post /analyze?pattern=space-rake".into(), ""),
        ("post /batch?analyze".into(), "[[[1]]]"),
        ("post /census?seed=k&soups=1&symmetry=D8_1".into(), ""),
        ("get /patterns?limit=1".into(), ""),
        ("get /rules".into(), ""),
        ("post /step?rule=/2/3".into(), GLIDER),
        ("post /sessions?rule=/2/3".into(), GLIDER),
        ("post /sessions?rule=Wireworld".into(), GLIDER),
        ("post /sessions".into(), with_warning),
        ("post /sessions?reseed".into(), GLIDER),
        ("post /sessions?topology=plane".into(), "bo$2bo$3o!"),
        ("get /sessions".into(), ""),
        ("get /sessions/{id}".into(), ""),
        ("patch /sessions/{id}?paused".into(), ""),
        ("post /sessions/{id}/step".into(), ""),
        ("post /sessions/{id}/cells".into(), with_warning),
        ("put /sessions/{id}/cells".into(), ""),
        ("post /sessions/{id}/rewind?undo".into(), ""),
    ];
    for format in [
        "matrix",
        "rows",
        "packed",
        "points",
        "rle",
        "macrocell",
        "none",
    ] {
        requests.push((format!("post /step?format={format}"), GLIDER));
        requests.push((format!("post /sessions?format={format}"), GLIDER));
    }

    for (request, body) in requests {
        let (method, target) = request.split_once(' ').unwrap();
        let url = target.replace("/sessions/{id}", &session);
        let reply = server.send(&method.to_uppercase(), &url, &[], body).await;

        let path = target.split('?').next().unwrap();
        let response = &document.root["paths"][path][method]["responses"][reply.status.to_string()];
        check_headers(&request, &reply, response);
        let schema = response["content"]["application/json"]["schema"].clone();
        document.check(&schema, &reply.ok());
    }
    let session_schema = json!({"$ref": "#/components/schemas/Session"});
    let mut events = server.events(&session, "format=changes").await;
    document.check(&session_schema, &events.event().await.unwrap().data);
    let public = Server::new("--public --api-key sesame").await;
    document.check(
        &session_schema,
        &public.post("/sessions", GLIDER).await.ok(),
    );

    assert_eq!(document.seen, document.declared);
}
