//! The values that a request gives a form's fields. Each is read and checked as it comes, and kept
//! until the operation takes it.

use std::any::Any;

use bytes::Bytes;

use super::cursor::Cursor;
use super::field::{AnyField, AnyValue, Field, Kind};
use super::form::Form;
use crate::compute::Job;
use crate::error::{Code, Error, Result, excerpt};

/// No plain value is longer, and the cap keeps a huge part from being copied.
const LONGEST_PLAIN_PART: usize = 2 << 20;

pub(crate) struct Values {
    pub(super) form: &'static Form,
    given: Vec<Entry>,
    pub(super) has_body: bool,
    /// About the body as a whole.
    pub(super) warnings: Vec<String>,
}

struct Entry {
    name: &'static str,
    value: AnyValue,
}

impl Values {
    pub(crate) fn new(form: &'static Form) -> Self {
        Self {
            form,
            given: Vec::new(),
            has_body: false,
            warnings: Vec::new(),
        }
    }

    /// Reads an object that is the value of another form's field.
    pub(crate) fn from_object(cursor: &mut Cursor<'_>, form: &'static Form) -> Result<Self> {
        if cursor.peek() != Some(b'{') {
            let found = excerpt(cursor.raw()?);
            let detail = format!("expected an object such as {}, found {found}", form.example);
            return Err(Code::InvalidRequest.error(detail));
        }
        let mut values = Self::new(form);
        values.read_object(cursor)?;
        Ok(values)
    }

    /// Reads a field that is given as plain text, as in a query.
    pub(crate) fn read_text(&mut self, name: &str, text: &str) -> Result<()> {
        let field = self.form.find(name)?;
        self.set(field, field.read_query(text)?)
    }

    /// Reads a field that is given by itself: as plain text if it can be, and else as JSON.
    pub(crate) fn read_part(&mut self, name: &str, content: &Bytes, job: &Job) -> Result<()> {
        let field = self.form.find(name)?;
        if !field.fits_in_query() {
            return Cursor::read_whole(content, job, |cursor| self.read_field(field, cursor));
        }
        let text = String::from_utf8_lossy(&content[..content.len().min(LONGEST_PLAIN_PART)]);
        self.read_text(name, &text)
    }

    pub(super) fn read_object(&mut self, cursor: &mut Cursor<'_>) -> Result<()> {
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

    /// Reads a field's JSON, in which `null` is the same as absent.
    pub(super) fn read_field(
        &mut self,
        field: &dyn AnyField,
        cursor: &mut Cursor<'_>,
    ) -> Result<()> {
        if cursor.peek() == Some(b'n') {
            cursor.raw()?;
            return Ok(());
        }
        let value = field.read_json(cursor)?;
        if self.index_of(field.name()).is_some() {
            return Err(repeated(field.name(), "in both the query and the body"));
        }
        self.set(field, value)
    }

    pub(super) fn set(&mut self, field: &dyn AnyField, value: AnyValue) -> Result<()> {
        let name = field.name();
        if self.index_of(name).is_some() {
            return Err(repeated(name, "twice"));
        }
        self.given.push(Entry { name, value });
        Ok(())
    }

    /// Notes that the request had a body, for the error if it gives no board.
    pub(crate) fn note_body(&mut self) {
        self.has_body = true;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.index_of(name).is_some()
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.given.iter().position(|entry| entry.name == name)
    }

    pub(crate) fn take<K: Kind>(&mut self, field: &Field<K>) -> Option<K::Value> {
        debug_assert!(self.form.has(field), "{} is not in the form", field.name);
        let index = self.index_of(field.name)?;
        let value = self.given.remove(index).value.downcast().ok()?;
        Some(*value)
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// The first value of that type, whichever field has it.
    pub(super) fn peek_any<T: Any>(&self) -> Option<&T> {
        self.given
            .iter()
            .find_map(|entry| entry.value.downcast_ref())
    }

    /// Takes the same, with its field's name.
    pub(super) fn take_any<T: Any>(&mut self) -> Option<(&'static str, T)> {
        let index = self.given.iter().position(|entry| entry.value.is::<T>())?;
        let Entry { name, value } = self.given.remove(index);
        Some((name, *value.downcast().ok()?))
    }
}

fn repeated(name: &str, how: &str) -> Error {
    Code::InvalidRequest.error(format!("`{name}` is given {how}; give it once"))
}
