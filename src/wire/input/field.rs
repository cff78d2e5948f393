//! A field brings its own reader and its own schema, so the OpenAPI document can't promise what is
//! refused.

use std::any::Any;

use utoipa::openapi::schema::Schema;

use super::cursor::Cursor;
use crate::error::{Code, Result};

pub(crate) struct Field<K> {
    pub(crate) name: &'static str,
    pub(crate) kind: K,
    pub(crate) doc: &'static str,
}

/// A kind of value.
pub(crate) trait Kind: Sync {
    type Value: Any + Send;

    fn read_json(&self, cursor: &mut Cursor<'_>) -> Result<Self::Value>;

    /// None for a kind that goes only in a body.
    fn read_query(&self, text: &str) -> Option<Result<Self::Value>>;

    fn schema(&self, doc: &'static str) -> Schema;
}

/// An array, an object or a long string, which goes only in a body.
pub(crate) struct Bulk<T> {
    pub(crate) read: fn(&mut Cursor<'_>) -> Result<T>,
    pub(crate) schema: fn(&'static str) -> Schema,
}

impl<T: Any + Send> Kind for Bulk<T> {
    type Value = T;

    fn read_json(&self, cursor: &mut Cursor<'_>) -> Result<T> {
        (self.read)(cursor)
    }

    fn read_query(&self, _: &str) -> Option<Result<T>> {
        None
    }

    fn schema(&self, doc: &'static str) -> Schema {
        (self.schema)(doc)
    }
}

/// Another kind, and what is made of its value.
pub(crate) struct Then<K: Kind, T> {
    pub(crate) kind: K,
    pub(crate) then: fn(K::Value) -> Result<T>,
}

impl<K: Kind, T: Any + Send> Kind for Then<K, T> {
    type Value = T;

    fn read_json(&self, cursor: &mut Cursor<'_>) -> Result<T> {
        self.kind.read_json(cursor).and_then(self.then)
    }

    fn read_query(&self, text: &str) -> Option<Result<T>> {
        Some(self.kind.read_query(text)?.and_then(self.then))
    }

    fn schema(&self, doc: &'static str) -> Schema {
        self.kind.schema(doc)
    }
}

pub(crate) type AnyValue = Box<dyn Any + Send>;

/// A field of any kind, for tables of them.
pub(crate) trait AnyField: Sync {
    fn name(&self) -> &'static str;

    fn schema(&self) -> Schema;

    fn fits_in_query(&self) -> bool;

    fn read_json(&self, cursor: &mut Cursor<'_>) -> Result<AnyValue>;

    fn read_query(&self, text: &str) -> Result<AnyValue>;
}

impl<K: Kind> AnyField for Field<K> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn schema(&self) -> Schema {
        self.kind.schema(self.doc)
    }

    fn fits_in_query(&self) -> bool {
        self.kind.read_query("").is_some()
    }

    fn read_json(&self, cursor: &mut Cursor<'_>) -> Result<AnyValue> {
        let value = self.kind.read_json(cursor);
        Ok(Box::new(value.map_err(|error| error.in_field(self.name))?))
    }

    fn read_query(&self, text: &str) -> Result<AnyValue> {
        let Some(value) = self.kind.read_query(text) else {
            let detail = format!("`{}` goes in the body, not in the query", self.name);
            return Err(Code::InvalidRequest.error(detail));
        };
        Ok(Box::new(value.map_err(|error| error.in_field(self.name))?))
    }
}
