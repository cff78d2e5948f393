//! The API key, origins, request ids and metrics.

use crate::harness::Server;

#[tokio::test]
async fn the_key_guards_all_but_the_health_docs_and_viewer_pages() {
    let server = Server::new("--api-key sesame").await;
    for path in [
        "/healthz",
        "/readyz",
        "/openapi.yaml",
        "/docs",
        "/",
        "/viewer/main.js",
    ] {
        assert_eq!(server.get(path).await.status, 200, "{path}");
    }
    for (method, path) in [
        ("POST", "/step"),
        ("GET", "/sessions"),
        ("GET", "/patterns"),
        ("GET", "/metrics"),
    ] {
        for wrong in [
            "",
            "Bearer",
            "Bearer sesam",
            "Bearer sesame2",
            "Basic sesame",
            "sesame",
        ] {
            let reply = server
                .send(method, path, &[("authorization", wrong)], "[[1]]")
                .await;
            reply.assert_problem(401, "unauthorized", &[]);
            assert_eq!(reply.header("www-authenticate"), "Bearer");
        }
        assert_eq!(
            server
                .send(method, path, &[("authorization", "bearer sesame")], "[[1]]")
                .await
                .status,
            200
        );
    }
}

#[tokio::test]
async fn pages_from_other_origins_cannot_send_changes() {
    let server = Server::new("").await;
    let body = r#"{"width":4,"height":4}"#;
    let own = format!("http://{}", server.address);
    for headers in [
        &[("origin", "https://evil.example")][..],
        &[("origin", "null")],
        &[("sec-fetch-site", "cross-site")],
    ] {
        server
            .send("POST", "/sessions", headers, body)
            .await
            .assert_problem(403, "forbidden_origin", &["--cors-origin"]);
        assert!(
            !server
                .send("GET", "/sessions", headers, "")
                .await
                .headers
                .contains_key("access-control-allow-origin")
        );
    }
    assert_eq!(server.metric("life_sessions").await, 0.0);
    server
        .send("POST", "/sessions", &[("origin", &own)], body)
        .await
        .ok();
}

#[tokio::test]
async fn allowed_origins_may_call_the_api() {
    for (flags, allowed) in [
        (
            "--cors-origin https://a.example --cors-origin https://b.example/",
            "https://b.example",
        ),
        ("--cors-origin *", "*"),
    ] {
        let server = Server::new(&format!("--api-key sesame {flags}")).await;
        let page = [
            ("origin", "https://b.example"),
            ("sec-fetch-site", "cross-site"),
        ];
        let asking = [
            ("access-control-request-method", "PATCH"),
            ("access-control-request-headers", "authorization"),
        ];
        let preflight = server
            .send("OPTIONS", "/sessions/1", &[page, asking].concat(), "")
            .await;
        assert_eq!(
            (
                preflight.status,
                preflight.header("access-control-allow-headers")
            ),
            (200, "authorization")
        );
        assert!(
            preflight
                .header("access-control-allow-methods")
                .contains("PATCH")
        );

        let refused = server.send("POST", "/step", &page, "[[1]]").await;
        assert_eq!(
            (
                refused.status,
                refused.header("access-control-allow-origin")
            ),
            (401, allowed)
        );
        let reply = server
            .send(
                "POST",
                "/step",
                &[page[0], page[1], ("authorization", "Bearer sesame")],
                "[[1]]",
            )
            .await;
        assert!(
            reply.status == 200
                && reply
                    .header("access-control-expose-headers")
                    .contains("etag")
        );
        let stranger = server
            .send(
                "POST",
                "/step",
                &[
                    ("origin", "https://c.example"),
                    ("authorization", "Bearer sesame"),
                ],
                "[[1]]",
            )
            .await;
        assert_eq!(stranger.status, if allowed == "*" { 200 } else { 403 });
    }
}

#[tokio::test]
async fn a_request_keeps_a_plain_id_and_otherwise_gets_a_new_one() {
    let server = Server::new("").await;
    assert_eq!(
        server
            .send("GET", "/nowhere", &[("x-request-id", "a-1")], "")
            .await
            .header("x-request-id"),
        "a-1"
    );
    let replaced = server
        .send(
            "GET",
            "/healthz",
            &[("x-request-id", "a\" level=ERROR")],
            "",
        )
        .await;
    assert!(
        replaced.header("x-request-id").len() == 32
            && replaced.header("x-request-id")
                != server.get("/healthz").await.header("x-request-id")
    );
}

#[tokio::test]
async fn metrics_count_requests_under_bounded_labels() {
    let server = Server::new("").await;
    for stray in ["zebra", "yak"] {
        server.get(&format!("/sessions/{stray}")).await;
        server.send(stray, &format!("/{stray}"), &[], "").await;
    }
    server
        .post(
            "/step?generations=3",
            r#"{"pattern":"glider","width":10,"height":20}"#,
        )
        .await
        .ok();
    server
        .create(r#"{"width":5,"height":6,"paused":true}"#)
        .await;
    for (series, value) in [
        (
            r#"life_http_requests_total{method="GET",route="/sessions/{id}",status="404"}"#,
            2.0,
        ),
        (
            r#"life_http_requests_total{method="other",route="unmatched",status="404"}"#,
            2.0,
        ),
        (
            r#"life_http_request_duration_seconds_count{route="/step"}"#,
            1.0,
        ),
        ("life_cell_updates_total", 600.0),
        ("life_sessions", 1.0),
        ("life_session_cells", 30.0),
        ("life_evolver_lag_seconds", 0.0),
    ] {
        assert_eq!(server.metric(series).await, value, "{series}");
    }
    assert!(!server.get("/metrics").await.text().contains("zebra"));
}

#[tokio::test]
async fn location_keeps_a_proxys_prefix_if_it_is_a_plain_path() {
    let server = Server::new("").await;
    for (prefix, start) in [
        ("/life/", "/life/sessions/"),
        ("//evil.example", "/sessions/"),
        ("https://a", "/sessions/"),
    ] {
        let reply = server
            .send(
                "POST",
                "/sessions",
                &[("x-forwarded-prefix", prefix)],
                r#"{"width":1,"height":1}"#,
            )
            .await;
        assert!(reply.header("location").starts_with(start), "{prefix}");
    }
}
