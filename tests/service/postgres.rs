//! PostgreSQL as it is deployed: locks, silent links, read-only spells, roles, poolers and
//! certificates.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use futures_util::future::join_all;
use sqlx::{Connection, PgConnection};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use crate::harness::{Daemon, Database, Process, Server, command, eventually, free_port};
use crate::sessions::GLIDER;

const WAITING: &str = "SELECT COUNT(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'";

fn start_at(url: &str, database: &Database) -> Process {
    Process::spawn(command(database).env("LIFE_DATABASE_URL", url))
}

fn refusal_at(url: &str, database: &Database) -> String {
    let output = command(database)
        .env("LIFE_DATABASE_URL", url)
        .output()
        .unwrap();
    assert!(!output.status.success());
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// A link to `port` that, once `armed`, holds back each client's commit and all after it.
async fn link_that_goes_silent(port: u16, armed: Arc<AtomicBool>) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let own_port = listener.local_addr().unwrap().port();
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            let (mut from_client, mut to_client) = client.into_split();
            let (mut from_server, mut to_server) = TcpStream::connect(("127.0.0.1", port))
                .await
                .unwrap()
                .into_split();
            tokio::spawn(async move { tokio::io::copy(&mut from_server, &mut to_client).await });
            let armed = armed.clone();
            tokio::spawn(async move {
                let mut buffer = vec![0; 1 << 16];
                while let Ok(len @ 1..) = from_client.read(&mut buffer).await {
                    let is_commit = String::from_utf8_lossy(&buffer[..len]).contains("COMMIT\0");
                    if is_commit && armed.load(SeqCst) {
                        std::future::pending::<()>().await;
                    }
                    let _ = to_server.write_all(&buffer[..len]).await;
                }
            });
        }
    });
    own_port
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_replica_that_goes_silent_in_its_writes_holds_up_no_other_session() {
    const SILENT: &str = "SELECT COUNT(*) FROM pg_stat_activity WHERE state = 'idle in transaction' \
                          AND query LIKE 'INSERT INTO history%'";

    let database = Database::postgres();
    let armed = Arc::new(AtomicBool::new(false));
    let link = link_that_goes_silent(database.port(), armed.clone()).await;
    let silent = start_at(&database.url_at(link), &database);
    // Any wait for a lock fails its write.
    let impatient = format!("{}?options[lock_timeout]=200ms", database.url);
    let other = start_at(&impatient, &database);
    let cells =
        [other.create(GLIDER).await, other.create(GLIDER).await].map(|session| session + "/cells");

    armed.store(true, SeqCst);
    let meanwhile = async {
        eventually("both writes are open", async || {
            database.number(SILENT).await == 2
        })
        .await;
        other.put(&cells[1], "").await.ok();
        other.delete(&other.create(GLIDER).await).await;
        Process::on(&database).get("/sessions").await.ok();
    };
    let (created, edited, ()) = tokio::join!(
        silent.post("/sessions", GLIDER),
        silent.put(&cells[0], ""),
        meanwhile
    );
    created.assert_problem(503, "store_unavailable", &[]);
    edited.assert_problem(503, "store_unavailable", &[]);
    assert_eq!(other.put(&cells[0], "").await.ok()["revision"], 2);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn the_limits_are_exact_whatever_the_default_isolation() {
    let database = Database::postgres();
    database
        .execute("ALTER DATABASE postgres SET default_transaction_isolation = 'repeatable read'")
        .await;
    let server = Server::on(&database, "--max-sessions 5 --max-total-cells 700").await;
    let world = r#"{"width":10,"height":10}"#;
    let replies = join_all([0; 30].map(|_| server.post("/sessions", world))).await;
    let (created, refused): (Vec<_>, Vec<_>) =
        replies.iter().partition(|reply| reply.status == 201);
    assert_eq!(created.len(), 5);
    for reply in refused {
        reply.assert_problem(422, "limit_exceeded", &["--max-sessions"]);
    }

    let clear = async |session: &str| server.put(&format!("{session}/cells"), "").await.ok();
    join_all(created.iter().map(|reply| clear(reply.header("location")))).await;
    assert_eq!(server.metric("life_session_cells").await, 700.0);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_migration_behind_a_backup_says_so_and_lets_readers_by() {
    let database = Database::postgres();
    database.load_format(2).await;
    let mut backup = PgConnection::connect(&database.url).await.unwrap();
    let lock = sqlx::raw_sql("BEGIN; LOCK sessions IN ACCESS SHARE MODE");
    lock.execute(&mut backup).await.unwrap();

    let mut start = command(&database);
    let starting = tokio::task::spawn_blocking(move || Process::spawn(&mut start));
    eventually("it waits", async || database.number(WAITING).await == 1).await;
    database
        .execute("SET lock_timeout = '20s'; SELECT * FROM sessions")
        .await;
    backup.close().await.unwrap();

    let server = starting.await.unwrap();
    server.signal("TERM");
    assert!(server.finish().await.1.contains("pg_dump"));
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_new_database_must_be_utf_8() {
    let database = Database::postgres();
    database
        .execute("CREATE DATABASE old ENCODING LATIN1 TEMPLATE template0")
        .await;
    let url = database.url.replace("/postgres", "/old");
    let refusal = refusal_at(&url, &database);
    assert!(
        refusal.contains("LATIN1") && refusal.contains("UTF-8"),
        "{refusal}"
    );
}

#[test]
fn a_start_that_waits_for_a_connection_says_so() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap();
    let mut server = command(&Database::sqlite())
        .env(
            "LIFE_DATABASE_URL",
            format!("postgres://life@{address}/life"),
        )
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let first_line = BufReader::new(server.stdout.take().unwrap()).lines().next();
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(
        first_line
            .unwrap()
            .unwrap()
            .contains(&format!("PostgreSQL at {address}"))
    );
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn writes_that_wait_for_a_lock_are_ended_and_leave_reads_alone() {
    let database = Database::postgres();
    let server = Server::simulated(&database, &crate::harness::clock(), "").await;
    let sessions = join_all([0; 20].map(|_| server.create(GLIDER))).await;
    let mut intruder = PgConnection::connect(&database.url).await.unwrap();
    sqlx::raw_sql("BEGIN; LOCK sessions IN SHARE MODE")
        .execute(&mut intruder)
        .await
        .unwrap();

    let changes = join_all(
        sessions
            .iter()
            .map(|session| server.patch(session, r#"{"name":"late"}"#)),
    );
    let read = async {
        eventually("the writers' pool is full", async || {
            database.number(WAITING).await >= 10
        })
        .await;
        server.get(&sessions[0]).await.ok();
    };
    tokio::join!(changes, read)
        .0
        .iter()
        .for_each(|reply| reply.assert_problem(503, "store_unavailable", &[]));
    eventually("the database ends the statements", async || {
        database.number(WAITING).await == 0
    })
    .await;
    sqlx::raw_sql("ROLLBACK")
        .execute(&mut intruder)
        .await
        .unwrap();
    assert_eq!(database.number("SELECT COUNT(name) FROM sessions").await, 0);
    server
        .patch(&sessions[0], r#"{"name":"in time"}"#)
        .await
        .ok();
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn changes_work_again_as_soon_as_a_read_only_spell_is_over() {
    let database = Database::postgres();
    let server = Server::simulated(&database, &crate::harness::clock(), "").await;
    database
        .execute("ALTER DATABASE postgres SET default_transaction_read_only = on")
        .await;
    for reply in join_all([0; 10].map(|_| server.post("/sessions", GLIDER))).await {
        reply.assert_problem(503, "store_unavailable", &[]);
    }
    database
        .execute(
            "BEGIN READ WRITE; ALTER DATABASE postgres RESET default_transaction_read_only; COMMIT",
        )
        .await;
    join_all([0; 10].map(|_| server.create(GLIDER))).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_role_with_only_table_grants_serves_a_migrated_database() {
    let database = Database::postgres();
    database
        .execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC; CREATE ROLE app LOGIN")
        .await;
    let url = database.url.replace("//life:", "//app:");
    assert!(refusal_at(&url, &database).contains("start once as their owner"));

    drop(Process::on(&database));
    database
        .execute("GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO app")
        .await;
    let server = start_at(&url, &database);
    let session = server.create(GLIDER).await;
    server.post(&format!("{session}/cells"), "3o!").await.ok();
    assert_eq!(server.delete(&session).await.status, 204);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL and PgBouncer"]
async fn replicas_work_through_a_pooler_of_transactions() {
    edit_through_pgbouncer(
        "pool_mode = transaction\ndefault_pool_size = 2",
        "pgbouncer=true",
    )
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL and PgBouncer"]
async fn replicas_work_through_a_pooler_of_sessions() {
    edit_through_pgbouncer("pool_mode = session\ndefault_pool_size = 32", "").await;
}

async fn edit_through_pgbouncer(pool: &str, query: &str) {
    let database = Database::postgres();
    let port = free_port();
    let settings = format!(
        "[databases]\npostgres = host=127.0.0.1 port={} user=life\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
         listen_port = {port}\nunix_socket_dir =\nauth_type = any\n{pool}\n",
        database.port()
    );
    std::fs::write(database.folder.path().join("pgbouncer.ini"), settings).unwrap();
    let as_user: &[&str] = if database.is_root() {
        &["-u", "nobody"]
    } else {
        &[]
    };
    let _pooler = Daemon::start(
        "/usr/sbin/pgbouncer",
        &[as_user, &["-q", "pgbouncer.ini"]].concat(),
        &database.folder,
        port,
    )
    .await;

    let replicas =
        [0; 2].map(|_| start_at(&format!("{}?{query}", database.url_at(port)), &database));
    let session = replicas[0]
        .create(r#"{"width":60,"height":1,"paused":true}"#)
        .await;
    let cells = format!("{session}/cells");
    let edits = (0..60).map(|x| replicas[x % 2].post(&cells, format!(r#"{{"alive":[[{x},0]]}}"#)));
    join_all(edits)
        .await
        .iter()
        .for_each(|reply| drop(reply.ok()));
    assert_eq!(replicas[1].get(&session).await.ok()["population"], 60);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_certificate_is_accepted_or_the_error_says_how_to_mend_it() {
    let database = Database::postgres();
    let certificate = database.folder.path().join("data/server.crt");
    let serve_with = |commands: &[&str]| {
        assert!(
            database.stop()
                && commands
                    .iter()
                    .all(|command| database.run("openssl".as_ref(), command))
        );
        database.configure("ssl = on");
        database.start();
    };
    let request = "req -newkey rsa:2048 -nodes -subj /CN=localhost -keyout data/server.key";
    let self_signed =
        format!("{request} -x509 -out data/server.crt -addext subjectAltName=IP:127.0.0.1");
    let verified = format!("{}?sslmode=verify-full", database.url);
    let own_root = format!("{verified}&sslrootcert={}", certificate.display());

    serve_with(&[
        &format!("{request} -out request"),
        "x509 -req -in request -signkey data/server.key -out data/server.crt",
    ]);
    assert!(refusal_at(&own_root, &database).contains("version 1"));
    serve_with(&[&self_signed]);
    assert!(refusal_at(&own_root, &database).contains("basicConstraints=critical,CA:FALSE"));

    serve_with(&[&format!(
        "{self_signed} -addext basicConstraints=critical,CA:FALSE"
    )]);
    assert!(refusal_at(&verified, &database).contains("the system's store"));
    start_at(&own_root, &database).create(GLIDER).await;
    let trusted_by_the_system = |url: &str| {
        let mut server = command(&database);
        server
            .env("LIFE_DATABASE_URL", url)
            .env("SSL_CERT_FILE", &certificate);
        server
    };
    Process::spawn(&mut trusted_by_the_system(&verified));

    // As in psql, a root of one's own is checked in any mode, and is the only one.
    let other =
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=other -keyout other.key -out other.crt";
    assert!(database.run("openssl".as_ref(), other));
    let other_root = database.folder.path().join("other.crt");
    for mode in ["require", "verify-ca", "verify-full"] {
        let url = |root: &Path| {
            format!(
                "{}?sslmode={mode}&sslrootcert={}",
                database.url,
                root.display()
            )
        };
        start_at(&url(&certificate), &database);
        let refusal = trusted_by_the_system(&url(&other_root))
            .output()
            .unwrap()
            .stderr;
        assert!(
            String::from_utf8_lossy(&refusal).contains("invalid peer certificate"),
            "{mode}"
        );
    }
}
