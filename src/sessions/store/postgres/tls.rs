//! How far PostgreSQL's certificate is checked. It is never less than psql would with the same
//! settings, though the driver by itself would often check less.

use std::path::{Path, PathBuf};

use sqlx::postgres::{PgConnectOptions, PgSslMode};

use crate::error::StartError;

/// `sslmode` and `sslrootcert`, as they were given.
#[derive(Default)]
pub(super) struct TlsSettings {
    pub(super) mode: Option<String>,
    pub(super) root: Option<String>,
}

#[derive(Debug)]
pub(super) struct Tls {
    pub(super) mode: PgSslMode,
    /// The only authorities to trust. With none, those of the system are.
    pub(super) root: Option<PathBuf>,
}

impl TlsSettings {
    /// `home` is the folder in which psql looks for `.postgresql`.
    pub(super) fn resolve(self, home: Option<&Path>) -> Result<Tls, StartError> {
        let mode = match self.mode {
            Some(mode) => mode.parse().map_err(|_| unknown_mode(&mode))?,
            None => PgSslMode::Prefer,
        };
        let at_home =
            |name| Some(home?.join(".postgresql").join(name)).filter(|file| file.exists());
        let is_demanded = matches!(
            mode,
            PgSslMode::Require | PgSslMode::VerifyCa | PgSslMode::VerifyFull
        );
        if is_demanded && at_home("root.crl").is_some() {
            return Err(
                "~/.postgresql/root.crl asks to check revocations, which is not supported".into(),
            );
        }

        let (mode, root) = match self.root.as_deref() {
            Some("system") => (PgSslMode::VerifyFull, None),
            Some("") | None => (mode, at_home("root.crt").filter(|_| is_demanded)),
            Some(file) => (mode, Some(file.into())),
        };
        let mode = match (mode, &root) {
            (PgSslMode::Allow | PgSslMode::Prefer | PgSslMode::Require, Some(_)) => {
                PgSslMode::VerifyCa
            }
            // Anyone can get some certificate from one of the system's authorities.
            (PgSslMode::VerifyCa, None) => PgSslMode::VerifyFull,
            (mode, _) => mode,
        };
        Ok(Tls { mode, root })
    }
}

impl Tls {
    pub(super) fn apply_to(&self, options: PgConnectOptions) -> PgConnectOptions {
        let options = options.ssl_mode(self.mode);
        match &self.root {
            Some(file) => options.ssl_root_cert(file),
            // The driver would take a PGSSLROOTCERT of `system` for a file.
            None => options.ssl_root_cert_from_pem(Vec::new()),
        }
    }
}

fn unknown_mode(mode: &str) -> String {
    format!(
        "the sslmode or PGSSLMODE {mode:?} is not one of disable, allow, prefer, require, \
         verify-ca and verify-full"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(mode: &str, root: &str, home: Option<&Path>) -> Result<String, StartError> {
        let settings = TlsSettings {
            mode: Some(mode.into()),
            root: Some(root.into()),
        };
        Ok(format!("{:?}", settings.resolve(home)?.mode))
    }

    #[test]
    fn a_certificate_is_checked_whenever_psql_would() {
        for (mode, root, expected) in [
            ("require", "", "Require"),
            ("require", "ca.crt", "VerifyCa"),
            ("prefer", "ca.crt", "VerifyCa"),
            ("verify-full", "ca.crt", "VerifyFull"),
            ("disable", "ca.crt", "Disable"),
            ("verify-ca", "", "VerifyFull"),
            ("disable", "system", "VerifyFull"),
        ] {
            assert_eq!(
                resolve(mode, root, None).unwrap(),
                expected,
                "{mode} {root}"
            );
        }
    }

    #[test]
    fn the_files_that_psql_finds_at_home_count_too() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join(".postgresql");
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("root.crt"), "").unwrap();
        assert_eq!(
            resolve("require", "", Some(home.path())).unwrap(),
            "VerifyCa"
        );
        assert_eq!(resolve("prefer", "", Some(home.path())).unwrap(), "Prefer");

        std::fs::write(folder.join("root.crl"), "").unwrap();
        assert!(resolve("require", "", Some(home.path())).is_err());
    }
}
