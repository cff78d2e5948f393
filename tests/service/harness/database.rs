use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;

use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};
use tempfile::TempDir;

/// Runs `async fn name(database:
/// Database)` as `name::sqlite` and, when asked for, as `name::postgres`.
macro_rules! on_both_databases {
    ($($name:ident),+ $(,)?) => {$(
        mod $name {
            #[tokio::test(flavor = "multi_thread")]
            async fn sqlite() {
                super::$name(crate::harness::Database::sqlite()).await;
            }

            #[tokio::test(flavor = "multi_thread")]
            #[ignore = "needs PostgreSQL"]
            async fn postgres() {
                super::$name(crate::harness::Database::postgres()).await;
            }
        }
    )+};
}

pub(crate) use on_both_databases;

/// A throwaway database.
pub(crate) struct Database {
    pub(crate) url: String,
    pub(crate) folder: TempDir,
}

impl Database {
    pub(crate) const PASSWORD: &str = "hunter2secret";

    pub(crate) fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            url: format!("sqlite://{}/life.db", folder.path().display()),
            folder,
        }
    }

    /// A running cluster of its own, which a test may stop and start.
    pub(crate) fn postgres() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::set_permissions(&folder, Permissions::from_mode(0o777)).unwrap();
        let port = super::free_port();
        let database = Self {
            url: format!(
                "postgres://life:{}@127.0.0.1:{port}/postgres",
                Self::PASSWORD
            ),
            folder,
        };
        assert!(database.run(
            &program("initdb"),
            "-D data -U life -E UTF8 --no-locale --no-sync --auth trust"
        ));
        database.configure(&format!(
            "port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''"
        ));
        database.start();
        database
    }

    pub(crate) fn is_postgres(&self) -> bool {
        self.url.starts_with("postgres")
    }

    pub(crate) fn port(&self) -> u16 {
        self.url.rsplit([':', '/']).nth(1).unwrap().parse().unwrap()
    }

    /// The URL of this cluster, reached through something that listens on `port`.
    pub(crate) fn url_at(&self, port: u16) -> String {
        self.url
            .replace(&format!(":{}/", self.port()), &format!(":{port}/"))
    }

    pub(crate) fn is_root(&self) -> bool {
        self.folder.path().metadata().unwrap().uid() == 0
    }

    pub(crate) fn configure(&self, settings: &str) {
        let file = self.folder.path().join("data/postgresql.auto.conf");
        fs::write(
            &file,
            format!("{}\n{settings}\n", fs::read_to_string(&file).unwrap()),
        )
        .unwrap();
    }

    pub(crate) fn start(&self) {
        let started = self.run(&program("pg_ctl"), "-D data -l log -w start");
        assert!(
            started,
            "{:?}",
            fs::read_to_string(self.folder.path().join("log"))
        );
    }

    /// Stops the cluster as a crash would.
    pub(crate) fn stop(&self) -> bool {
        self.run(&program("pg_ctl"), "-D data -m immediate -w stop")
    }

    /// Runs a program in the database's folder, as the user that the cluster belongs to.
    pub(crate) fn run(&self, program: &Path, arguments: &str) -> bool {
        // PostgreSQL refuses to run as root.
        let is_root = self.is_root();
        let mut command = Command::new(if is_root { "runuser" } else { "env" });
        command
            .args(if is_root {
                &["-u", "nobody", "--"][..]
            } else {
                &[]
            })
            .arg(program)
            .args(arguments.split(' '));
        let output = command.current_dir(&self.folder).output().unwrap();
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        output.status.success()
    }

    /// Fills it with the sessions that were stored in that format.
    pub(crate) async fn load_format(&self, version: u32) {
        let kind = if self.is_postgres() {
            "postgres"
        } else {
            "sqlite"
        };
        let data = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");
        let dump = std::fs::read_to_string(format!("{data}/format-{version}.{kind}.sql"));
        self.execute(&dump.unwrap()).await;
    }

    pub(crate) async fn execute(&self, sql: &str) {
        let sql = sqlx::raw_sql(AssertSqlSafe(sql));
        if self.is_postgres() {
            sql.execute(&mut PgConnection::connect(&self.url).await.unwrap())
                .await
                .unwrap();
        } else {
            let mut connection = self.sqlite_connection().await;
            sql.execute(&mut connection).await.unwrap();
            connection.close().await.unwrap();
        }
    }

    pub(crate) async fn number(&self, sql: &'static str) -> i64 {
        if self.is_postgres() {
            sqlx::query_scalar(sql)
                .fetch_one(&mut PgConnection::connect(&self.url).await.unwrap())
                .await
                .unwrap()
        } else {
            sqlx::query_scalar(sql)
                .fetch_one(&mut self.sqlite_connection().await)
                .await
                .unwrap()
        }
    }

    pub(crate) async fn sqlite_connection(&self) -> SqliteConnection {
        SqliteConnection::connect(&format!("{}?mode=rwc", self.url))
            .await
            .unwrap()
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if self.is_postgres() {
            self.stop();
        }
    }
}

/// One of PostgreSQL's programs, which Debian keeps off the path.
fn program(name: &str) -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql")
        .into_iter()
        .flatten()
        .flatten();
    versions
        .map(|version| version.path().join("bin").join(name))
        .filter(|path| path.exists())
        .max()
        .unwrap_or(name.into())
}
