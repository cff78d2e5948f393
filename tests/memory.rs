//! Admission, held to what the allocator counts. One test, since the count is the whole process's.

use std::alloc::{GlobalAlloc, Layout, System};
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::Request;
use clap::{Args, Command, FromArgMatches};
use life_server::{App, Config, ManualClock};
use serde_json::{Value, json};
use tempfile::TempDir;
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

/// The status of a `request` under `--max-memory limit`, and the most that was allocated for it.
/// The `database` is left as it was.
async fn measure(request: &Case, database: &Path, limit: usize) -> (u16, usize) {
    let folder = tempfile::tempdir().unwrap();
    for file in std::fs::read_dir(database).unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let router = start(folder.path(), limit).await;

    // A second reference keeps the client's own copy from being freed meanwhile.
    let body = bytes::Bytes::from(request.body.to_string());
    let (method, path) = request.line.split_once(' ').unwrap();
    let request = Request::builder()
        .method(method)
        .uri(path)
        .header("accept", request.accept)
        .header("accept-encoding", "gzip")
        .body(Body::from(body.clone()))
        .unwrap();

    let before = LIVE.load(Relaxed);
    PEAK.store(before, Relaxed);
    let response = router.oneshot(request).await.unwrap();
    let status = response.status().as_u16();
    to_bytes(response.into_body(), usize::MAX).await.unwrap();
    (status, PEAK.load(Relaxed) - before)
}

/// A server whose evolver stands still, so that only requests allocate.
async fn start(database: &Path, max_memory: usize) -> Router {
    let url = format!("sqlite://{}/life.db", database.display());
    let flags = format!("life-server --database-url {url} --max-cache 0 --max-memory {max_memory}");
    let matches = Config::augment_args(Command::new("test")).get_matches_from(flags.split(' '));
    let config = Config::from_arg_matches(&matches).unwrap();
    let clock = ManualClock::new(Duration::from_secs(1_798_200_000));
    App::start_simulated(config, clock).await.unwrap().router()
}

/// A folder with the large session `wall`, which has been stepped and has an edit to undo.
async fn database_with_a_session() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let router = start(folder.path(), 1 << 30).await;
    for (path, body) in [
        ("/sessions?id=wall&paused&format=none", soup(3072, 3072)),
        ("/sessions/wall/step?format=none", json!({"generations": 3})),
        (
            "/sessions/wall/cells?format=none",
            json!({"dead": [[0, 0]]}),
        ),
    ] {
        let request = Request::post(path)
            .body(Body::from(body.to_string()))
            .unwrap();
        assert!(
            router
                .clone()
                .oneshot(request)
                .await
                .unwrap()
                .status()
                .is_success()
        );
    }
    folder
}

struct Case {
    /// The method and the path.
    line: &'static str,
    accept: &'static str,
    body: Value,
}

fn case(line: &'static str, body: Value) -> Case {
    Case {
        line,
        accept: "*/*",
        body,
    }
}

impl Case {
    fn accepting(self, accept: &'static str) -> Self {
        Self { accept, ..self }
    }
}

fn soup(width: u64, height: u64) -> Value {
    json!({"random": {}, "width": width, "height": height})
}

fn steps() -> Vec<Case> {
    let far = |n: i64| (n * n * 77_777_777_777) % (1 << 50);
    let blinkers = (0..3000).flat_map(|n| (0..3).map(move |dx| [far(n) + dx, far(n + 7777)]));
    let scattered = json!({"points": blinkers.collect::<Vec<_>>()});
    let row = "O.OO..O.".repeat(250);
    let packed = json!({"packed": "QCAg\n".repeat(1 << 19), "width": 3072, "height": 4096});
    vec![
        case("POST /step?format=none&generations=0", scattered.clone()),
        case("POST /step?format=points", scattered.clone()),
        case("POST /step?format=macrocell&algorithm=bitwise", scattered),
        case(
            "POST /step?format=rle&topology=plane&generations=64&last_only&algorithm=hashlife",
            soup(1200, 1200),
        ),
        case(
            "POST /step?format=packed&topology=plane&generations=8&last_only&algorithm=bitwise",
            soup(2500, 2500),
        ),
        case("POST /step?format=packed&generations=3", soup(4000, 4000)),
        case("POST /step?format=none&topology=torus", soup(1 << 23, 1)),
        case("POST /step?format=packed", soup(1, 1 << 22)),
        case("POST /step?format=points", soup(1500, 1000)),
        case("POST /step?format=none&algorithm=copy", soup(2000, 1500)),
        case(
            "POST /step?format=none&algorithm=neighbor-count",
            soup(500, 500),
        ),
        case("POST /step?scale=2", soup(2000, 2000)).accepting("image/png"),
        case("POST /step?scale=1&generations=2", soup(2000, 2000)).accepting("image/gif"),
        case(
            "POST /step?scale=1&generations=2&style=age",
            soup(2000, 2000),
        )
        .accepting("image/gif"),
        case("POST /step?scale=4&grid_color=red", soup(700, 700)).accepting("image/png"),
        case("POST /step?scale=1", soup(1000, 1000)).accepting("image/svg+xml"),
        case("POST /step?format=changes&generations=2", soup(800, 800)),
        case("POST /step?format=changes&topology=plane", soup(600, 600)),
        case(
            "POST /step",
            json!({"board": vec![[0, 1, 1, 0].repeat(300); 1200]}),
        ),
        case("POST /step", json!({"rows": vec![&row; 2000]})).accepting("text/plain"),
        case(
            "POST /step?format=none",
            json!({"text": format!("{row}\n").repeat(2000)}),
        ),
        case("POST /step?format=none", packed),
    ]
}

fn other_families() -> Vec<Case> {
    let states = json!({"board": vec![[0, 255, 1, 90].repeat(300); 1200]});
    vec![
        case("POST /step?rule=345/2/256&generations=3&last_only", states),
        case("POST /step?rule=/2/3&format=none", soup(1, 1 << 18)),
        case(
            "POST /step?rule=R200,C9,S1-9999,B1-9999&topology=plane&format=rle",
            soup(1200, 1200),
        ),
        case(
            "POST /step?rule=wireworld&topology=plane&algorithm=hashlife&format=macrocell",
            soup(500, 500),
        ),
        case(
            "POST /batch?rule=/2/200&count=300&generations=0,140",
            soup(64, 64),
        ),
        case(
            "POST /sessions?rule=/2/256&paused&format=packed",
            soup(1500, 1500),
        ),
    ]
}

fn batches_and_analyses() -> Vec<Case> {
    let boards = vec![vec![[0, 1, 1, 0].repeat(4); 16]; 4000];
    vec![
        case("POST /batch?count=3000&generations=0,1,5", soup(32, 32)),
        case("POST /batch?count=3&generations=2", soup(1500, 1500)).accepting("application/x-npy"),
        case("POST /batch?count=200000&format=none", soup(3, 3)),
        case("POST /batch", json!({"boards": boards})),
        case(
            "POST /batch?count=20000&format=none&analyze&max_generations=200",
            soup(24, 24),
        ),
        case(
            "POST /batch?count=9000&generations=4&every=1&format=packed",
            soup(33, 32),
        ),
        case("POST /analyze", json!({"pattern": "puffer-2"})),
        case(
            "POST /analyze?topology=torus&max_generations=50&format=packed",
            soup(3000, 3000),
        ),
        case("POST /analyze?topology=plane&format=points", soup(300, 300)),
        case("POST /census", json!({"seed": "k", "soups": 500})),
    ]
}

fn sessions() -> Vec<Case> {
    let diagonals: Vec<_> = (0..100_000).map(|n| [n % 3072, n % 3071]).collect();
    vec![
        case("POST /sessions?format=packed", soup(4096, 4096)),
        case("POST /sessions?format=packed", json!({"from": "wall"})),
        case("POST /sessions?topology=plane&reduce=2", soup(1500, 1500)),
        case(
            "PATCH /sessions/wall?format=packed",
            json!({"rule": "HighLife"}),
        ),
        case(
            "POST /sessions/wall/step?format=packed",
            json!({"generations": 40}),
        ),
        case(
            "POST /sessions/wall/cells?format=packed",
            json!({"alive": diagonals}),
        ),
        case("POST /sessions/wall/cells?format=packed", soup(3000, 3000)),
        case("PUT /sessions/wall/cells?format=packed", soup(3072, 3072)),
        case(
            "POST /sessions/wall/rewind?format=packed",
            json!({"undo": true}),
        ),
        case(
            "POST /sessions/wall/rewind?format=packed",
            json!({"generation": 2}),
        ),
    ]
}

#[tokio::test]
async fn no_request_allocates_more_than_it_was_admitted() {
    const LOWEST_LIMIT: usize = 2 << 20;

    let empty = tempfile::tempdir().unwrap();
    let with_session = database_with_a_session().await;
    for (cases, database) in [
        (steps(), &empty),
        (batches_and_analyses(), &empty),
        (other_families(), &empty),
        (sessions(), &with_session),
    ] {
        for case in cases {
            let what = format!("{} {:.40}", case.line, case.body.to_string());

            // From a limit that is too low up to the first that is enough, where it is tightest.
            let mut limit = LOWEST_LIMIT;
            loop {
                let (status, peak) = measure(&case, database.path(), limit).await;
                assert!(peak <= limit + SLACK, "{what} took {peak} bytes of {limit}");
                if status != 422 {
                    assert!(
                        status < 300 && limit > LOWEST_LIMIT,
                        "{what} got {status} with {limit}"
                    );
                    break;
                }
                limit += limit / 3;
                assert!(limit < 1 << 30, "{what} is refused with any limit");
            }
        }
    }
}
