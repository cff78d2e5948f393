//! Reading `--database-url`. The driver drops what it does not know, which may be a demand for
//! security. No error repeats the URL, which may hold a password.

use std::str::FromStr;

use sqlx::postgres::PgConnectOptions;

use crate::error::StartError;

const DRIVERS_OWN: &str = "sslmode ssl-mode sslrootcert ssl-root-cert ssl-ca sslcert ssl-cert \
    sslkey ssl-key host hostaddr port dbname user password application_name options \
    statement-cache-capacity";
/// libpq's tuning, which changes neither where data goes nor how safely.
const TUNING: &str = "connect_timeout keepalives keepalives_idle keepalives_interval \
    keepalives_count tcp_user_timeout client_encoding fallback_application_name";
const ESCAPING: &str = "percent-encode any / # ? @ or % in the password, or give it in PGPASSWORD";

const NO_CHANNEL_BINDING: &str =
    "channel_binding is not supported; sslmode=verify-full guards against the same attack";

pub(super) struct PostgresUrl {
    pub(super) options: PgConnectOptions,
    /// Whether a pooler such as PgBouncer lends the server's connections a transaction at a time.
    pub(super) pooled: bool,
    pub(super) ignored: Vec<String>,
}

impl FromStr for PostgresUrl {
    type Err = StartError;

    fn from_str(url: &str) -> Result<Self, StartError> {
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let authority = base.split('/').nth(2).unwrap_or_default();

        // A `/` or `?` in the password ends the authority before its `@`.
        let has_login = authority.contains('@');
        let is_cut_short =
            !has_login && authority.contains(':') && url.contains('@') && !query.contains('=');
        if url.contains('#') || is_cut_short {
            return Err(format!("the URL is not valid; {ESCAPING}").into());
        }

        let mut kept = form_urlencoded::Serializer::new(String::new());
        let mut pooled = false;
        let mut ignored = Vec::new();
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            let is_in = |names: &str| names.split(' ').any(|known| known == name);
            match (&*name, &*value) {
                ("ssl", "true") => {
                    kept.append_pair("sslmode", "require");
                }
                // The system's authorities are always trusted.
                ("sslrootcert", "system") => {
                    kept.append_pair("sslmode", "verify-full");
                }
                ("pgbouncer", "true" | "false") => pooled = value == "true",
                // These ask for what the driver does anyway.
                ("channel_binding" | "gssencmode", "disable" | "prefer") => {}
                ("target_session_attrs", "any") => {}
                ("channel_binding", _) => return Err(NO_CHANNEL_BINDING.into()),
                _ if is_in(DRIVERS_OWN) || name.starts_with("options[") => {
                    kept.append_pair(&name, &value);
                }
                _ if is_in(TUNING) => ignored.push(name.into_owned()),
                // The name may be a part of the password.
                _ if !has_login && query.contains('@') => {
                    return Err(format!("the URL has an unknown parameter; {ESCAPING}").into());
                }
                _ => return Err(unknown_parameter(&name)),
            }
        }

        let options = PgConnectOptions::from_str(&format!("{base}?{}", kept.finish()))
            .map_err(|cause| format!("{cause}; {ESCAPING}"))?;
        Ok(Self {
            options,
            pooled,
            ignored,
        })
    }
}

fn unknown_parameter(name: &str) -> StartError {
    let known: Vec<_> = DRIVERS_OWN
        .split(' ')
        .filter(|name| !name.contains('-'))
        .collect();
    let known = known.join(", ");
    format!("the parameter {name:?} is not known with that value; these are: {known}, pgbouncer")
        .into()
}

#[cfg(test)]
mod tests {
    use sqlx::postgres::PgSslMode;

    use super::*;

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
