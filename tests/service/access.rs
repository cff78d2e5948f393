//! Every route, and every field that names a session, against every kind of caller.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::{Client, Server};

const KEY: &str = "sesame";

/// Each may do all that those before it may.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Caller {
    Anyone,
    /// With the owner's token of another session.
    Neighbour,
    View,
    Draw,
    Edit,
    Owner,
    Operator,
}
use Caller::{Anyone, Draw, Edit, Neighbour, Operator, Owner, View};

const CALLERS: [Caller; 7] = [Anyone, Neighbour, View, Draw, Edit, Owner, Operator];

/// A request that succeeds, and the least caller who may send it to a private and to a public
/// server.
const TABLE: &[(&str, Caller, Caller)] = &[
    ("GET /healthz", Anyone, Anyone),
    ("GET /readyz", Anyone, Anyone),
    ("GET /metrics", Operator, Operator),
    ("GET /patterns", Operator, Anyone),
    ("GET /patterns/{name}", Operator, Anyone),
    ("GET /rules", Operator, Anyone),
    ("POST /batch [[[1]]]", Operator, Anyone),
    ("POST /census?seed=k&soups=1", Operator, Anyone),
    ("POST /step?pattern=block", Operator, Anyone),
    ("POST /step?from={id}", View, View),
    ("GET /step?pattern=block", Operator, Anyone),
    ("GET /step?from={id}", View, View),
    ("GET /step.png?pattern=block", Operator, Anyone),
    ("GET /step.png?from={id}", View, View),
    ("GET /step.gif?pattern=block", Operator, Anyone),
    ("GET /step.gif?from={id}", View, View),
    ("GET /step.svg?pattern=block", Operator, Anyone),
    ("GET /step.svg?from={id}", View, View),
    ("GET /step.rle?pattern=block", Operator, Anyone),
    ("GET /step.rle?from={id}", View, View),
    ("GET /step.txt?pattern=block", Operator, Anyone),
    ("GET /step.txt?from={id}", View, View),
    ("POST /analyze?pattern=block", Operator, Anyone),
    ("POST /analyze?from={id}", View, View),
    ("GET /analyze?pattern=block", Operator, Anyone),
    ("GET /analyze?from={id}", View, View),
    ("GET /sessions", Operator, Operator),
    ("POST /sessions?pattern=block", Operator, Anyone),
    (
        "POST /sessions?pattern=block&ttl_seconds=604800",
        Operator,
        Anyone,
    ),
    (
        "POST /sessions?pattern=block&ttl_seconds=604801",
        Operator,
        Operator,
    ),
    (
        "POST /sessions?pattern=block&ttl_seconds=0",
        Operator,
        Operator,
    ),
    (
        "POST /sessions?pattern=block&id={id}-too",
        Operator,
        Operator,
    ),
    ("POST /sessions?from={id}", Operator, View),
    ("GET /sessions/{id}", View, View),
    ("GET /sessions/{id}/board.bin", View, View),
    ("GET /sessions/{id}/board.png", View, View),
    ("GET /sessions/{id}/board.rle", View, View),
    ("GET /sessions/{id}/board.txt", View, View),
    ("GET /sessions/{id}/events", View, View),
    ("GET /sessions/{id}/live.png", View, View),
    ("GET /sessions/{id}/live.txt", View, View),
    ("POST /sessions/{id}/cells?pattern=block", Draw, Draw),
    ("PUT /sessions/{id}/cells", Edit, Edit),
    ("POST /sessions/{id}/step", Edit, Edit),
    ("POST /sessions/{id}/rewind?generation=0", Edit, Edit),
    ("PATCH /sessions/{id}?rate=5", Edit, Edit),
    ("PATCH /sessions/{id}?ttl_seconds=60", Owner, Owner),
    ("PATCH /sessions/{id}?ttl_seconds=0", Operator, Operator),
    ("POST /sessions/{id}/tokens?scope=edit", Owner, Owner),
    ("POST /sessions/{id}/tokens?scope=owner", Operator, Operator),
    ("DELETE /sessions/{id}", Owner, Owner),
];

/// Such as `GET /step`, and `GET /step from` if it names a session in that field.
fn use_of(method: &str, path: &str, has_from: bool) -> String {
    format!(
        "{} {path}{}",
        method.to_uppercase(),
        if has_from { " from" } else { "" }
    )
}

#[test]
fn every_route_and_every_from_has_a_row() {
    let document: Value = yaml_serde::from_str(include_str!("../../openapi.yaml")).unwrap();
    let mut documented = BTreeSet::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let mut parameters = operation["parameters"].as_array().into_iter().flatten();
            let has_from = parameters.any(|parameter| parameter["name"] == "from");
            documented.extend([use_of(method, path, false), use_of(method, path, has_from)]);
        }
    }

    let rows = TABLE.iter().map(|(request, ..)| {
        let (method, target) = request.split_once(' ').unwrap();
        use_of(
            method,
            target.split(['?', ' ']).next().unwrap(),
            target.contains("from="),
        )
    });
    assert_eq!(documented, rows.collect());
}

/// Creates the session `id`, and gives what that `caller` would have for it.
async fn secret_of(caller: Caller, id: &str, operator: &Client) -> Option<String> {
    let create = async |id: &str| {
        operator
            .create(json!({"id": id, "width": 4, "height": 4, "paused": true}))
            .await
    };
    let own = create(id).await;
    let (session, scope) = match caller {
        Anyone => return None,
        Operator => return Some(KEY.into()),
        // One id begins with the other.
        Neighbour => (create(&format!("{id}0")).await, "owner".into()),
        scope => (own, format!("{scope:?}").to_lowercase()),
    };
    let issued = operator
        .post(&format!("{session}/tokens?scope={scope}"), "")
        .await;
    Some(issued.ok()["token"].as_str().unwrap().into())
}

/// It does not wait for the end of a stream.
async fn status(server: &Server, request: &str, id: &str, secret: Option<&str>) -> u16 {
    let request = request.replace("{id}", id).replace("{name}", "glider");
    let (method, rest) = request.split_once(' ').unwrap();
    let (target, body) = rest.split_once(' ').unwrap_or((rest, ""));
    let mut request = server.request(method, target, &[]).body(body.to_owned());
    if let Some(secret) = secret {
        request = request.bearer_auth(secret);
    }
    request.send().await.unwrap().status().as_u16()
}

async fn check_table(flags: &str, is_public: bool) {
    let server = Server::new(&format!("--api-key {KEY} {flags}")).await;
    let operator = server.bearing(KEY);
    for (row, &(request, if_private, if_public)) in TABLE.iter().enumerate() {
        let least = if is_public { if_public } else { if_private };
        for caller in CALLERS {
            let id = format!("{caller:?}-{row}-");
            let secret = secret_of(caller, &id, &operator).await;
            let secret = secret.as_deref();
            let given = status(&server, request, &id, secret).await;
            let what = format!("{request} by {caller:?} got {given}");
            if caller >= least {
                assert!((200..300).contains(&given), "{what}");
                continue;
            }

            // A visitor may create sessions, so there it is only a field that is forbidden.
            let is_known =
                secret.is_some() || is_public && request.starts_with("POST /sessions?pattern");
            assert_eq!(given, if is_known { 403 } else { 401 }, "{what}");
            assert_eq!(
                status(&server, request, "absent", secret).await,
                given,
                "{what}"
            );
            assert_eq!(
                operator.get(&format!("/sessions/{id}")).await.ok()["revision"],
                1,
                "{what}"
            );
        }
    }
}

#[tokio::test]
async fn a_private_server_keeps_to_the_table() {
    check_table("", false).await;
}

#[tokio::test]
async fn a_public_server_keeps_to_the_table() {
    check_table(
        "--public --client-requests 10000 --client-sessions 100 --client-streams 100",
        true,
    )
    .await;
}

#[tokio::test]
async fn a_token_may_be_in_the_query_but_the_key_may_not() {
    let server = Server::new(&format!("--api-key {KEY}")).await;
    let token = secret_of(View, "a", &server.bearing(KEY)).await.unwrap();
    server.get(&format!("/sessions/a?token={token}")).await.ok();
    server
        .get(&format!("/step?from=a&token={token}"))
        .await
        .ok();
    let with_key = server.get(&format!("/sessions/a?token={KEY}")).await;
    with_key.assert_problem(401, "unauthorized", &["wrong"]);
}

#[tokio::test]
async fn a_visitor_comes_back_shares_and_deletes_with_the_token_of_the_answer() {
    let server = Server::new(&format!("--api-key {KEY} --public")).await;
    let created = server.post("/sessions?pattern=glider", "").await;
    let session = created.header("location");
    let owner = server.bearing(created.ok()["token"].as_str().unwrap());
    assert!(owner.get(session).await.ok().get("token").is_none());

    let link = owner.post(&format!("{session}/tokens"), "").await.ok();
    let friend = server.bearing(link["token"].as_str().unwrap());
    assert_eq!(friend.get(session).await.ok()["population"], 5);
    friend
        .delete(session)
        .await
        .assert_problem(403, "forbidden", &["view"]);
    assert_eq!(owner.delete(session).await.status, 204);

    let operators = server
        .bearing(KEY)
        .post("/sessions?pattern=glider", "")
        .await;
    assert!(operators.ok().get("token").is_none());
}

#[tokio::test]
async fn a_visitors_copy_of_a_session_that_is_kept_for_good_is_not() {
    let server = Server::new(&format!("--api-key {KEY} --public")).await;
    let operator = server.bearing(KEY);
    let token = secret_of(View, "a", &operator).await.unwrap();
    operator.patch("/sessions/a?ttl_seconds=0", "").await.ok();
    let copy = server.bearing(&token).post("/sessions?from=a", "").await;
    assert_eq!(copy.ok()["ttl_seconds"], 7 * 24 * 3600);
}

#[tokio::test]
async fn only_the_embedded_page_may_be_framed() {
    let server = Server::new(&format!("--api-key {KEY}")).await;
    for (page, is_guarded) in [("/", true), ("/docs", true), ("/embed", false)] {
        let reply = server.get(page).await;
        let policy = reply.header("content-security-policy");
        assert_eq!(
            (reply.status, policy.contains("frame-ancestors 'none'")),
            (200, is_guarded),
            "{page}"
        );
    }
}
