//! SQL with named parameters, and the rows that it gives, on either engine.

use std::borrow::Cow;
use std::sync::Arc;

use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{Decode, Postgres, Row, Sqlite, Type};
use uuid::Uuid;

/// Rows, or a failure that several writes may share.
pub(super) type Fetched<Row> = Result<Vec<Row>, Arc<sqlx::Error>>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Read,
    Write,
    /// A write that is undone if it would pass the capacity together with others at the same time.
    Within(Capacity),
}

/// What all sessions together may come to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Capacity {
    pub(crate) sessions: u64,
    pub(crate) cells: u64,
    /// Those of one client, for a new session that has a client.
    pub(crate) clients_sessions: Option<u64>,
}

pub(super) enum Value<'a> {
    Integer(Option<i64>),
    Real(Option<f64>),
    Boolean(bool),
    Text(Option<Cow<'a, str>>),
    Blob(Option<&'a [u8]>),
}

macro_rules! values {
    ($($type:ty => $make:expr;)+) => {$(
        impl<'a> From<$type> for Value<'a> {
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )+};
}

values! {
    i64 => |number| Self::Integer(Some(number));
    u64 => |number| Self::Integer(Some(number as i64));
    Option<i64> => Self::Integer;
    Option<u64> => |number: Option<u64>| Self::Integer(number.map(|number| number as i64));
    f64 => |number| Self::Real(Some(number));
    Option<f64> => Self::Real;
    Uuid => |uid: Uuid| uid.to_string().into();
    bool => Self::Boolean;
    String => |text| Self::Text(Some(Cow::Owned(text)));
    &'a str => |text| Some(text).into();
    Option<&'a str> => |text: Option<&'a str>| Self::Text(text.map(Cow::Borrowed));
    &'a [u8] => |bytes| Self::Blob(Some(bytes));
    Option<&'a [u8]> => Self::Blob;
}

/// A parameter's or a column's name, beside its value.
pub(super) type Named<'a> = (&'static str, Value<'a>);

/// `sql` is built from constants; all that comes from outside is in `values`.
pub(super) struct Statement<'a> {
    pub(super) sql: String,
    pub(super) values: Vec<Value<'a>>,
}

impl<'a> Statement<'a> {
    /// In `sql`, `{name}` stands for the value that is bound to that name.
    pub(super) fn new(sql: impl Into<String>) -> Self {
        Self {
            sql: sql.into(),
            values: Vec::new(),
        }
    }

    pub(super) fn bind_all(self, values: Vec<Named<'a>>) -> Self {
        values
            .into_iter()
            .fold(self, |statement, (name, value)| statement.bind(name, value))
    }

    /// Whether the statements after this one are left out if it returns no row.
    pub(super) fn is_decisive(&self) -> bool {
        self.sql.contains("RETURNING")
    }

    /// A value whose name the statement does not have is left out.
    pub(super) fn bind(mut self, name: &str, value: impl Into<Value<'a>>) -> Self {
        let placeholder = ["{", name, "}"].concat();
        if self.sql.contains(&placeholder) {
            self.values.push(value.into());
            self.sql = self
                .sql
                .replace(&placeholder, &format!("${}", self.values.len()));
        }
        self
    }
}

/// The values of a statement for one of the two drivers, which share no type that takes them.
macro_rules! arguments {
    ($statement:expr, $arguments:ty) => {{
        use sqlx::Arguments;
        let mut arguments = <$arguments>::default();
        let added = $statement.values.iter().try_for_each(|value| match value {
            Value::Integer(value) => arguments.add(value),
            Value::Real(value) => arguments.add(value),
            Value::Boolean(value) => arguments.add(value),
            Value::Text(value) => arguments.add(value.as_deref()),
            Value::Blob(value) => arguments.add(value),
        });
        added.map(|()| arguments).map_err(sqlx::Error::Encode)
    }};
}

pub(super) use arguments;

pub(super) enum Columns {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

impl Columns {
    pub(super) fn get<'r, T>(&'r self, name: &str) -> sqlx::Result<T>
    where
        T: Decode<'r, Sqlite> + Type<Sqlite> + Decode<'r, Postgres> + Type<Postgres>,
    {
        match self {
            Self::Sqlite(row) => row.try_get(name),
            Self::Postgres(row) => row.try_get(name),
        }
    }
}
