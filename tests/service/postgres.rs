//! PostgreSQL as it is deployed: locks, silent links, read-only spells, roles, poolers and
//! certificates.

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

/// A link to `port` that, once `armed`, passes on a request for the advisory lock and nothing more
/// from that client.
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
                    let _ = to_server.write_all(&buffer[..len]).await;
                    if armed.load(SeqCst)
                        && String::from_utf8_lossy(&buffer[..len]).contains("pg_advisory")
                    {
                        std::future::pending::<()>().await;
                    }
                }
            });
        }
    });
    own_port
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_replica_that_goes_silent_with_the_lock_does_not_stop_the_others() {
    let database = Database::postgres();
    let armed = Arc::new(AtomicBool::new(false));
    let link = link_that_goes_silent(database.port(), armed.clone()).await;
    let silent = start_at(&database.url_at(link), &database);
    let other = Process::on(&database);
    let session = other.create(GLIDER).await;
    armed.store(true, SeqCst);
    let meanwhile = async {
        let held = "SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory' AND granted";
        eventually("the lock is held", async || {
            database.number(held).await == 1
        })
        .await;
        other.get(&session).await.ok();
        other.create(GLIDER).await;
        Process::on(&database).get(&session).await.ok();
    };
    tokio::join!(silent.post("/sessions", GLIDER), meanwhile)
        .0
        .assert_problem(503, "store_unavailable", &[]);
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
    let database = Database::postgres();
    let port = free_port();
    let settings = format!(
        "[databases]\npostgres = host=127.0.0.1 port={} user=life\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
         listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n",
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

    let replicas = [0; 2].map(|_| {
        start_at(
            &format!("{}?pgbouncer=true", database.url_at(port)),
            &database,
        )
    });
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
    Process::spawn(
        command(&database)
            .env("LIFE_DATABASE_URL", verified)
            .env("SSL_CERT_FILE", &certificate),
    );
}
