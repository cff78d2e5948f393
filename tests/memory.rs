//! Admission, held to what the allocator counts. One test, since the count is the whole process's.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use axum::body::{Body, to_bytes};
use axum::http::Request;
use clap::{Args, Command, FromArgMatches};
use life_server::{App, Config};
use serde_json::{Value, json};
use tower::ServiceExt;

/// For what is not admitted: a request's small structures, and the fixed tables of a compressor.
const SLACK: usize = 1 << 20;

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(added: usize, removed: usize) {
    LIVE.fetch_sub(removed, Relaxed);
    PEAK.fetch_max(LIVE.fetch_add(added, Relaxed) + added, Relaxed);
}

#[expect(unsafe_code, reason = "an allocator")]
// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        // SAFETY: the caller's promises are passed on.
        unsafe { System.realloc(block, layout, size) }
    }
}

/// The status of a request under `--max-memory limit`, and the most that was allocated for it.
async fn measure(path: &str, accept: &str, body: &str, limit: usize) -> (u16, usize) {
    let flags =
        format!("life-server --database-url sqlite::memory: --max-cache 0 --max-memory {limit}");
    let config = Config::from_arg_matches(
        &Config::augment_args(Command::new("test")).get_matches_from(flags.split(' ')),
    );
    let router = App::start(config.unwrap()).await.unwrap().router();
    let request = Request::post(path)
        .header("accept", accept)
        .header("accept-encoding", "gzip");
    // A second reference keeps the client's own copy from being freed meanwhile.
    let body = bytes::Bytes::from(body.to_owned());
    let request = request.body(Body::from(body.clone())).unwrap();

    let before = LIVE.load(Relaxed);
    PEAK.store(before, Relaxed);
    let response = router.oneshot(request).await.unwrap();
    let status = response.status().as_u16();
    to_bytes(response.into_body(), usize::MAX).await.unwrap();
    (status, PEAK.load(Relaxed) - before)
}

#[tokio::test]
async fn no_request_allocates_more_than_it_was_admitted() {
    let far = |n: i64| (n * n * 77_777_777_777) % (1 << 50);
    let scattered: Vec<_> = (0..3000)
        .flat_map(|n| (0..3).map(move |dx| [far(n) + dx, far(n + 7777)]))
        .collect();
    let soup = |width: u64, height: u64| json!({"random": {}, "width": width, "height": height});
    let row = "O.OO..O.".repeat(250);
    let cases: Vec<(&str, &str, Value)> = vec![
        (
            "/step?format=none&generations=0",
            "*/*",
            json!({"points": scattered}),
        ),
        ("/step?format=points", "*/*", json!({"points": scattered})),
        (
            "/step?format=macrocell&algorithm=bitwise",
            "*/*",
            json!({"points": scattered}),
        ),
        (
            "/step?format=rle&topology=plane&generations=64&last_only&algorithm=hashlife",
            "*/*",
            soup(1200, 1200),
        ),
        (
            "/step?format=packed&topology=plane&generations=8&last_only&algorithm=bitwise",
            "*/*",
            soup(2500, 2500),
        ),
        ("/step?format=packed&generations=3", "*/*", soup(4000, 4000)),
        ("/step?format=none&topology=torus", "*/*", soup(1 << 23, 1)),
        ("/step?format=packed", "*/*", soup(1, 1 << 22)),
        ("/step?format=points", "*/*", soup(1500, 1000)),
        ("/step?format=none&algorithm=copy", "*/*", soup(2000, 1500)),
        (
            "/step?format=none&algorithm=neighbor-count",
            "*/*",
            soup(500, 500),
        ),
        ("/step?scale=2", "image/png", soup(2000, 2000)),
        ("/step?scale=1&generations=2", "image/gif", soup(2000, 2000)),
        (
            "/step",
            "*/*",
            json!({"board": vec![[0, 1, 1, 0].repeat(300); 1200]}),
        ),
        ("/step", "text/plain", json!({"rows": vec![&row; 2000]})),
        (
            "/step?format=none",
            "*/*",
            json!({"text": format!("{row}\n").repeat(2000)}),
        ),
        (
            "/step?format=none",
            "*/*",
            json!({"packed": "QCAg\n".repeat(1 << 19), "width": 3072, "height": 4096}),
        ),
        ("/sessions?format=packed", "*/*", soup(4096, 4096)),
    ];
    for (path, accept, body) in cases {
        // From a limit that is too low up to the first that is enough, where it is at its tightest.
        let (body, mut limit) = (body.to_string(), 2 << 20);
        loop {
            let (status, peak) = measure(path, accept, &body, limit).await;
            assert!(
                peak <= limit + SLACK,
                "{path} {:.40} took {peak} bytes of {limit}",
                body
            );
            if status != 422 {
                assert!(
                    status < 300 && limit > 2 << 20,
                    "{path} {:.40} got {status} with {limit}",
                    body
                );
                break;
            }
            limit += limit / 3;
        }
    }
}
