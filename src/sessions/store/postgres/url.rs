//! Reading `--database-url`, and the variables that psql would read beside it. The driver drops
//! what it does not know, which may be a demand for security. No error repeats the URL, which may
//! hold a password.

use std::path::Path;
use std::str::FromStr;

use sqlx::postgres::PgConnectOptions;

use super::tls::{Tls, TlsSettings};
use crate::error::StartError;

const DRIVERS_OWN: &str = "sslcert ssl-cert sslkey ssl-key host hostaddr port dbname user \
    password application_name options statement-cache-capacity";
/// libpq's tuning, which changes neither where data goes nor how safely.
const TUNING: &str = "connect_timeout keepalives keepalives_idle keepalives_interval \
    keepalives_count tcp_user_timeout client_encoding fallback_application_name";

/// The variables that the driver misreads or ignores, and the parameters that they stand for.
const VARIABLES: [(&str, &str); 12] = [
    ("PGREQUIRESSL", "requiressl"),
    ("PGSSLMODE", "sslmode"),
    ("PGSSLROOTCERT", "sslrootcert"),
    ("PGSSLCRL", "sslcrl"),
    ("PGSSLCRLDIR", "sslcrldir"),
    ("PGSSLMINPROTOCOLVERSION", "ssl_min_protocol_version"),
    ("PGCHANNELBINDING", "channel_binding"),
    ("PGGSSENCMODE", "gssencmode"),
    ("PGREQUIREAUTH", "require_auth"),
    ("PGREQUIREPEER", "requirepeer"),
    ("PGTARGETSESSIONATTRS", "target_session_attrs"),
    ("PGSERVICE", "service"),
];

const ESCAPING: &str = "percent-encode any / # ? @ or % in the password, or give it in PGPASSWORD";
const NO_CHANNEL_BINDING: &str =
    "channel_binding is not supported; sslmode=verify-full guards against the same attack";
const SEVERAL_HOSTS: &str = "several hosts are not supported; give one name that always leads to \
    the primary, such as that of a proxy";

/// Gives the value of a variable.
type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

pub(super) fn environment(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// Whether `url` is one of PostgreSQL that has its own authorities to trust, and no others.
pub(crate) fn has_own_authority(url: &str) -> bool {
    url.starts_with("postgres")
        && PostgresUrl::read(url, &environment).is_ok_and(|url| url.tls.root.is_some())
}

pub(super) struct PostgresUrl {
    pub(super) options: PgConnectOptions,
    /// Whether a pooler such as PgBouncer lends the server's connections a transaction at a time.
    pub(super) pooled: bool,
    pub(super) ignored: Vec<String>,
    tls: Tls,
}

impl PostgresUrl {
    pub(super) fn read(url: &str, environment: Environment<'_>) -> Result<Self, StartError> {
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let authority = base.split('/').nth(2).unwrap_or_default();

        // A `/` or `?` in the password ends the authority before its `@`.
        let has_login = authority.contains('@');
        let is_cut_short =
            !has_login && authority.contains(':') && url.contains('@') && !query.contains('=');
        if url.contains('#') || is_cut_short {
            return Err(format!("the URL is not valid; {ESCAPING}").into());
        }
        let hosts = authority.rsplit('@').next().unwrap_or_default();
        if hosts.contains(',') {
            return Err(SEVERAL_HOSTS.into());
        }

        let mut parameters = Parameters::default();
        for (variable, name) in VARIABLES {
            if let Some(value) = environment(variable)
                && !parameters.accept(name, &value)
            {
                return Err(
                    format!("{variable} is not supported with that value; unset it").into(),
                );
            }
        }
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            if parameters.accept(&name, &value) {
                continue;
            }
            // The name may be a part of the password.
            if !has_login && query.contains('@') {
                return Err(format!("the URL has an unknown parameter; {ESCAPING}").into());
            }
            return Err(unknown_parameter(&name));
        }
        parameters.finish(base, environment)
    }
}

#[derive(Default)]
struct Parameters {
    for_the_driver: Vec<(String, String)>,
    tls: TlsSettings,
    pooled: bool,
    ignored: Vec<String>,
}

impl Parameters {
    /// Says whether it can be obeyed.
    fn accept(&mut self, name: &str, value: &str) -> bool {
        let is_in = |names: &str| names.split(' ').any(|known| known == name);
        match (name, value) {
            ("ssl", "true") | ("requiressl", "1") => {
                let is_stricter = |mode: &String| mode.starts_with("verify");
                self.tls.mode = self
                    .tls
                    .mode
                    .take()
                    .filter(is_stricter)
                    .or(Some("require".into()));
            }
            ("sslmode" | "ssl-mode", _) => self.tls.mode = Some(value.into()),
            ("sslrootcert" | "ssl-root-cert" | "ssl-ca", _) => self.tls.root = Some(value.into()),
            ("pgbouncer", "true" | "false") => self.pooled = value == "true",
            // These ask for what the driver does anyway.
            ("channel_binding" | "gssencmode", "disable" | "prefer")
            | ("target_session_attrs", "any")
            | ("requiressl", "0")
            | ("ssl_min_protocol_version", "TLSv1.2") => {}
            _ if is_in(DRIVERS_OWN) || name.starts_with("options[") => {
                self.for_the_driver.push((name.into(), value.into()));
            }
            _ if is_in(TUNING) => self.ignored.push(name.into()),
            _ => return false,
        }
        true
    }

    /// `base` is the URL without its query.
    fn finish(self, base: &str, environment: Environment<'_>) -> Result<PostgresUrl, StartError> {
        let query = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(self.for_the_driver)
            .finish();
        let options = PgConnectOptions::from_str(&format!("{base}?{query}"))
            .map_err(|cause| format!("{cause}; {ESCAPING}"))?;
        if options.get_host().contains(',') {
            return Err(SEVERAL_HOSTS.into());
        }

        let tls = self
            .tls
            .resolve(environment("HOME").as_deref().map(Path::new))?;
        Ok(PostgresUrl {
            options: tls.apply_to(options),
            pooled: self.pooled,
            ignored: self.ignored,
            tls,
        })
    }
}

fn unknown_parameter(name: &str) -> StartError {
    if name == "channel_binding" {
        return NO_CHANNEL_BINDING.into();
    }
    let known: Vec<_> = DRIVERS_OWN
        .split(' ')
        .filter(|name| !name.contains('-'))
        .collect();
    let known = known.join(", ");
    format!(
        "the parameter {name:?} is not known with that value; these are: sslmode, sslrootcert, \
         {known}, pgbouncer"
    )
    .into()
}

#[cfg(test)]
mod tests {
    use sqlx::postgres::PgSslMode;

    use super::*;

    impl FromStr for PostgresUrl {
        type Err = StartError;

        fn from_str(url: &str) -> Result<Self, StartError> {
            Self::read(url, &|_| None)
        }
    }

    #[test]
    fn a_variable_is_obeyed_or_refused_by_name_and_the_url_wins() {
        let read = |query: &str, variable: &str, value: &str| {
            let environment = |name: &str| (name == variable).then(|| value.into());
            let url = PostgresUrl::read(&format!("postgres://db/life?{query}"), &environment);
            url.map_or_else(
                |error| error.to_string(),
                |url| format!("{:?}", url.options.get_ssl_mode()),
            )
        };
        assert_eq!(read("", "PGREQUIRESSL", "1"), "Require");
        assert_eq!(
            read("sslmode=require", "PGSSLROOTCERT", "ca.crt"),
            "VerifyCa"
        );
        assert_eq!(read("sslmode=require", "PGSSLMODE", "disable"), "Require");
        assert_eq!(read("ssl=true", "PGSSLMODE", "disable"), "Require");
        assert_eq!(read("ssl=true", "PGSSLMODE", "verify-full"), "VerifyFull");
        for (variable, value) in [
            ("PGSSLMODE", "verify_full"),
            ("PGSSLCRL", "revoked.crl"),
            ("PGCHANNELBINDING", "require"),
        ] {
            assert!(read("", variable, value).contains(variable), "{variable}");
        }
    }

    #[test]
    fn several_hosts_are_refused_by_name() {
        for url in [
            "postgres://life@one,two/life",
            "postgres://life:sesame@one:5432,two:5433/life",
            "postgres:///life?host=one,two",
        ] {
            let message = url.parse::<PostgresUrl>().err().expect(url).to_string();
            assert!(message.contains("several hosts"), "{message}");
        }
        assert!(
            "postgres://life:a,b@one/life"
                .parse::<PostgresUrl>()
                .is_ok()
        );
    }

    #[test]
    fn no_parameter_is_dropped_without_a_word() {
        let read =
            |query: &str| format!("postgres://life:sesame@db/life?{query}").parse::<PostgresUrl>();
        assert!(matches!(
            read("ssl=true").unwrap().options.get_ssl_mode(),
            PgSslMode::Require
        ));
        assert!(matches!(
            read("sslrootcert=system").unwrap().options.get_ssl_mode(),
            PgSslMode::VerifyFull
        ));
        assert_eq!(
            read("connect_timeout=5&application_name=a+b")
                .unwrap()
                .ignored,
            ["connect_timeout"]
        );
        for query in [
            "sslmod=require",
            "ssl=yes",
            "channel_binding=require",
            "target_session_attrs=read-write",
        ] {
            let message = read(query).err().expect(query).to_string();
            assert!(
                message.contains(query.split('=').next().unwrap()) && !message.contains("sesame"),
                "{message}"
            );
        }
    }

    #[test]
    fn a_url_with_a_port_or_with_its_login_in_the_query_is_not_taken_for_broken() {
        for url in [
            "postgres://db:5433/life",
            "postgres://db/life@home",
            "postgres://life:sesame@db:5433/life",
            "postgres://db:5433/life?user=life@home",
        ] {
            assert!(url.parse::<PostgresUrl>().is_ok(), "{url}");
        }
    }

    #[test]
    fn an_unknown_parameter_is_answered_with_the_known_ones() {
        for url in [
            "postgres://db/life?tls=on",
            "postgres://life@db/life?tls=a@b",
        ] {
            let message = url.parse::<PostgresUrl>().err().unwrap().to_string();
            assert!(message.contains("sslmode, sslrootcert"), "{message}");
        }
    }

    #[test]
    fn a_password_that_breaks_the_url_is_explained_and_not_shown() {
        for password in [
            "open/sesame",
            "12/sesame",
            "open#sesame",
            "12#sesame",
            "open?sesame",
            "12?sesame=1",
        ] {
            let message = format!("postgres://life:{password}@db/life")
                .parse::<PostgresUrl>()
                .err()
                .expect(password);
            assert!(
                message.to_string().contains("PGPASSWORD")
                    && !message.to_string().contains("sesame"),
                "{message}"
            );
        }
    }
}
