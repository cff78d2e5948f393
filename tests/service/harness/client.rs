use std::net::SocketAddr;
use std::time::Duration;

use reqwest::header::{HeaderMap, HeaderName};
use reqwest::{Method, RequestBuilder, Response};
use serde_json::Value;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

#[derive(Clone)]
pub(crate) struct Client {
    pub(crate) address: SocketAddr,
    http: reqwest::Client,
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) body: Vec<u8>,
}

/// An answer that is read a line at a time.
pub(crate) struct Stream {
    response: Response,
    pending: Vec<u8>,
}

/// A server-sent event.
#[derive(Debug, Default)]
pub(crate) struct Event {
    pub(crate) name: String,
    pub(crate) id: String,
    pub(crate) data: Value,
}

impl Client {
    pub(crate) fn new(address: SocketAddr) -> Self {
        Self::with_headers(address, HeaderMap::new())
    }

    /// Another client of the same server, which sends this header with every request.
    pub(crate) fn sending(&self, name: &'static str, value: &str) -> Self {
        let header = (HeaderName::from_static(name), value.parse().unwrap());
        Self::with_headers(self.address, HeaderMap::from_iter([header]))
    }

    /// One that has the API key or a token.
    pub(crate) fn bearing(&self, secret: &str) -> Self {
        self.sending("authorization", &format!("Bearer {secret}"))
    }

    fn with_headers(address: SocketAddr, headers: HeaderMap) -> Self {
        let builder = reqwest::Client::builder()
            .default_headers(headers)
            .no_proxy()
            .timeout(Duration::from_secs(120));
        Self {
            address,
            http: builder
                .pool_idle_timeout(Duration::from_secs(5))
                .build()
                .unwrap(),
        }
    }

    pub(crate) fn request(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
    ) -> RequestBuilder {
        let request = self.http.request(
            Method::from_bytes(method.as_bytes()).unwrap(),
            format!("http://{}{path}", self.address),
        );
        headers.iter().fold(request, |request, (name, value)| {
            request.header(*name, *value)
        })
    }

    /// `None` if the connection failed.
    pub(crate) async fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl Into<Vec<u8>>,
    ) -> Option<Reply> {
        let response = self
            .request(method, path, headers)
            .body(body.into())
            .send()
            .await
            .ok()?;
        let status = response.status().as_u16();
        let headers = response.headers().clone();
        Some(Reply {
            status,
            headers,
            body: response.bytes().await.ok()?.into(),
        })
    }

    pub(crate) async fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl Into<Vec<u8>>,
    ) -> Reply {
        self.try_send(method, path, headers, body)
            .await
            .expect("the server answers")
    }

    pub(crate) async fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "").await
    }

    pub(crate) async fn post(&self, path: &str, body: impl ToString) -> Reply {
        self.send("POST", path, &[], body.to_string()).await
    }

    pub(crate) async fn patch(&self, path: &str, body: impl ToString) -> Reply {
        self.send("PATCH", path, &[], body.to_string()).await
    }

    pub(crate) async fn put(&self, path: &str, body: impl ToString) -> Reply {
        self.send("PUT", path, &[], body.to_string()).await
    }

    pub(crate) async fn stream(&self, path: &str) -> Stream {
        Stream::open(self.request("GET", path, &[])).await
    }

    pub(crate) async fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, &[], "").await
    }

    pub(crate) async fn step_as(&self, accept: &str, body: impl ToString) -> Reply {
        self.send("POST", "/step", &[("accept", accept)], body.to_string())
            .await
    }

    /// Creates a session and returns its path.
    pub(crate) async fn create(&self, body: impl ToString) -> String {
        let reply = self.post("/sessions", body).await;
        assert_eq!(reply.status, 201, "{}", reply.text());
        reply.header("location").to_owned()
    }

    pub(crate) async fn ndjson(&self, body: impl ToString) -> Stream {
        Stream::open(
            self.request("POST", "/step", &[("accept", "application/x-ndjson")])
                .body(body.to_string()),
        )
        .await
    }

    pub(crate) async fn events(&self, session: &str, query: &str) -> Stream {
        self.stream(&format!("{session}/events?{query}")).await
    }

    /// A connection on which `start` has been sent.
    pub(crate) async fn raw(&self, start: impl AsRef<[u8]>) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).await.unwrap();
        stream.write_all(start.as_ref()).await.unwrap();
        stream
    }

    /// A connection that has sent `body` to `/step`, and leaves when dropped.
    pub(crate) async fn begin_step(&self, accept: &str, body: &str) -> TcpStream {
        self.raw(format!(
            "POST /step HTTP/1.1\r\nHost: a\r\nAccept: {accept}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ))
        .await
    }

    pub(crate) async fn metric(&self, series: &str) -> f64 {
        let text = self.get("/metrics").await.text();
        let value = text
            .lines()
            .find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok());
        value.unwrap_or_else(|| panic!("no {series} in {text}"))
    }

    pub(crate) async fn await_metric(&self, series: &str, value: f64) {
        super::eventually(&format!("{series} = {value}"), async || {
            self.metric(series).await == value
        })
        .await;
    }
}

impl Reply {
    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .unwrap_or_else(|| panic!("no {name} in {:?}", self.headers))
            .to_str()
            .unwrap()
    }

    /// The JSON of a successful answer.
    #[track_caller]
    pub(crate) fn ok(&self) -> Value {
        assert!(
            matches!(self.status, 200 | 201),
            "{} {}",
            self.status,
            self.text()
        );
        assert_eq!(self.header("content-type"), "application/json");
        serde_json::from_slice(&self.body).unwrap()
    }

    /// Checks that this is a problem document whose detail has all of `words`.
    #[track_caller]
    pub(crate) fn assert_problem(&self, status: u16, code: &str, words: &[&str]) {
        let text: String = self.text().chars().take(1000).collect();
        assert_eq!(
            (self.status, self.header("content-type")),
            (status, "application/problem+json"),
            "{text}"
        );
        let problem: Value = serde_json::from_slice(&self.body).unwrap();
        assert_eq!(
            (&problem["status"], &problem["code"]),
            (&status.into(), &code.into()),
            "{text}"
        );
        assert!(
            words
                .iter()
                .all(|word| problem["detail"].as_str().unwrap().contains(word)),
            "{words:?} in {text}"
        );
        assert_eq!(
            self.headers.contains_key("retry-after"),
            matches!(status, 429 | 503)
        );
    }
}

impl Stream {
    async fn open(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        assert_eq!(response.status(), 200);
        Self {
            response,
            pending: Vec::new(),
        }
    }

    pub(crate) async fn line(&mut self) -> Option<String> {
        loop {
            if let Some(end) = self.pending.iter().position(|&byte| byte == b'\n') {
                let line: Vec<u8> = self.pending.drain(..=end).collect();
                return Some(String::from_utf8_lossy(&line[..end]).into_owned());
            }
            self.pending.extend_from_slice(
                &self
                    .response
                    .chunk()
                    .await
                    .expect("the stream ends properly")?,
            );
        }
    }

    pub(crate) async fn json_line(&mut self) -> Option<Value> {
        Some(serde_json::from_str(&self.line().await?).unwrap())
    }

    pub(crate) async fn event(&mut self) -> Option<Event> {
        let mut event = Event::default();
        loop {
            match self.line().await?.split_once(": ") {
                Some(("event", name)) => event.name = name.into(),
                Some(("id", id)) => event.id = id.into(),
                Some(("data", data)) => event.data = serde_json::from_str(data).unwrap(),
                None if !event.name.is_empty() => return Some(event),
                _ => {}
            }
        }
    }
}
