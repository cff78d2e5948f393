//! The values that a request gives a form's fields, in its query and in a JSON object.

use std::any::Any;

use super::cursor::Cursor;
use super::field::{AnyField, AnyValue, Field, Kind};
use super::form::Form;
use crate::error::{Code, Result, excerpt};

/// A parameter that is ignored, for clients that must get round a cache.
const CACHE_BUSTER: &str = "_";
/// A parameter that is no field, since it has been dealt with before the route.
pub(crate) const TOKEN: &str = "token";

pub(crate) struct Values {
    pub(crate) form: &'static Form,
    given: Vec<(&'static str, AnyValue)>,
    pub(crate) has_body: bool,
    /// About the body as a whole.
    pub(crate) warnings: Vec<String>,
}

impl Values {
    fn new(form: &'static Form) -> Self {
        Self {
            form,
            given: Vec::new(),
            has_body: false,
            warnings: Vec::new(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    pub(crate) fn from_query(query: Option<&str>, form: &'static Form) -> Result<Self> {
        let mut values = Self::new(form);
        let pairs = form_urlencoded::parse(query.unwrap_or_default().as_bytes());
        for (name, text) in pairs.filter(|(name, _)| name != CACHE_BUSTER && name != TOKEN) {
            let field = form.find(&name)?;
            values.set(field, field.read_query(&text)?, "twice")?;
        }
        Ok(values)
    }

    /// Reads an object that is the value of another form's field.
    pub(crate) fn from_object(cursor: &mut Cursor<'_>, form: &'static Form) -> Result<Self> {
        if cursor.peek() != Some(b'{') {
            let detail = format!(
                "expected an object such as {}, found {}",
                form.example,
                excerpt(cursor.raw()?)
            );
            return Err(Code::InvalidRequest.error(detail));
        }
        let mut values = Self::new(form);
        values.read_object(cursor).map(|()| values)
    }

    pub(crate) fn read_object(&mut self, cursor: &mut Cursor<'_>) -> Result<()> {
        cursor.expect(b'{')?;
        let mut seen = Vec::new();
        cursor.items(b'}', |cursor, _| {
            let field = self.form.find(&cursor.string()?)?;
            let name = field.name();
            if seen.contains(&name) {
                return Err(Code::InvalidRequest
                    .error(format!("`{name}` appears twice in the body; give it once")));
            }
            seen.push(name);
            cursor.expect(b':')?;
            self.read_field(field, cursor)
        })
    }

    pub(crate) fn read_field(
        &mut self,
        field: &dyn AnyField,
        cursor: &mut Cursor<'_>,
    ) -> Result<()> {
        match cursor.peek() {
            Some(b'n') => cursor.raw().map(drop),
            _ => self.set(
                field,
                field.read_json(cursor)?,
                "in both the query and the body",
            ),
        }
    }

    pub(crate) fn set(
        &mut self,
        field: &dyn AnyField,
        value: AnyValue,
        if_repeated: &str,
    ) -> Result<()> {
        let name = field.name();
        if self.given.iter().any(|(given, _)| *given == name) {
            return Err(Code::InvalidRequest
                .error(format!("`{name}` is given {if_repeated}; give it once")));
        }
        self.given.push((name, value));
        Ok(())
    }

    pub(crate) fn take<K: Kind>(&mut self, field: &Field<K>) -> Option<K::Value> {
        debug_assert!(
            self.form.find(field.name).is_ok(),
            "{} is not in the form",
            field.name
        );
        let index = self
            .given
            .iter()
            .position(|(name, _)| *name == field.name)?;
        self.given
            .remove(index)
            .1
            .downcast()
            .ok()
            .map(|value| *value)
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Takes the first value of that type, whichever field has it, with the field's name.
    pub(crate) fn take_any<T: Any>(&mut self) -> Option<(&'static str, T)> {
        let (name, value) = self
            .given
            .remove(self.given.iter().position(|(_, value)| value.is::<T>())?);
        Some((name, *value.downcast().ok()?))
    }
}
