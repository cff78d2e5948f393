//! The fields that a route takes, and the values that a request gave them in its query and its body.

use utoipa::openapi::schema::Schema;

use super::kinds::{Kind, Raw};
use super::lists::Points;
use super::source::Source;
use crate::error::{Code, Error, Result, quote};

/// A parameter that is ignored, for clients that must get round a cache.
const CACHE_BUSTER: &str = "_";

/// A field that can be given in the query or in a JSON body.
pub(in crate::http) struct Field<K> {
    pub(in crate::http) name: &'static str,
    pub(in crate::http) kind: K,
    pub(in crate::http) doc: &'static str,
}

/// A field that holds cells, and can be given only in a JSON body.
pub(in crate::http) struct CellsField {
    pub(in crate::http) name: &'static str,
    pub(in crate::http) schema: fn(&'static str) -> Schema,
    pub(in crate::http) doc: &'static str,
}

pub(in crate::http) trait AnyField: Sync {
    fn name(&self) -> &'static str;

    fn schema(&self) -> Schema;

    fn fits_in_query(&self) -> bool;
}

impl<K: Kind> AnyField for Field<K> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn schema(&self) -> Schema {
        self.kind.schema().description(Some(self.doc)).build().into()
    }

    fn fits_in_query(&self) -> bool {
        true
    }
}

impl AnyField for CellsField {
    fn name(&self) -> &'static str {
        self.name
    }

    fn schema(&self) -> Schema {
        (self.schema)(self.doc)
    }

    fn fits_in_query(&self) -> bool {
        false
    }
}

impl<K: Kind> Field<K> {
    pub(super) fn read(&self, raw: &Raw) -> Result<K::Value> {
        let wrong = || format!("expected {}, found {}", self.kind.expected(), raw.shown());
        self.kind.read(raw).ok_or_else(|| Code::InvalidRequest.error(wrong()).in_field(self.name))
    }
}

/// All that a route takes. It is the source of both the reading and the OpenAPI document.
pub(in crate::http) struct Form {
    pub(in crate::http) fields: &'static [&'static [&'static dyn AnyField]],
    /// A JSON body that works.
    pub(in crate::http) example: &'static str,
    pub(in crate::http) body_optional: bool,
}

impl Form {
    /// The form of a route with no body.
    pub(in crate::http) const fn query(fields: &'static [&'static [&'static dyn AnyField]]) -> Self {
        Self { fields, example: "", body_optional: true }
    }

    pub(in crate::http) fn fields(&self) -> impl Iterator<Item = &'static dyn AnyField> + Clone {
        self.fields.iter().copied().flatten().copied()
    }

    pub(in crate::http) fn takes_board(&self) -> bool {
        self.fields().any(|field| field.name() == "board")
    }

    pub(super) fn known_name(&self, name: &str) -> Result<&'static str> {
        let names = self.fields().map(AnyField::name);
        names.clone().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| unknown_field(name, names))
    }
}

pub(super) fn unknown_field(name: &str, known: impl Iterator<Item = &'static str> + Clone) -> Error {
    let advice = match nearest(name, known.clone()) {
        Some(nearest) => format!("did you mean `{nearest}`? The fields are {}", known.collect::<Vec<_>>().join(", ")),
        None => "this route takes none".into(),
    };
    Code::InvalidRequest.error(format!("unknown field {}; {advice}", quote(name)))
}

/// The known name that `name` is most likely a slip for.
pub(in crate::http) fn nearest(name: &str, known: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    let name: String = name.chars().take(40).flat_map(char::to_lowercase).collect();
    let likeness =
        |known: &str| strsim::jaro_winkler(&name, known) + strsim::normalized_damerau_levenshtein(&name, known);
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

pub(in crate::http) struct Values {
    form: &'static Form,
    plain: Vec<(&'static str, Raw)>,
    source: Option<Source>,
    lists: Vec<(&'static str, Points)>,
}

impl Values {
    pub(in crate::http) fn from_query(query: Option<&str>, form: &'static Form) -> Result<Self> {
        let mut values = Self { form, plain: Vec::new(), source: None, lists: Vec::new() };
        let pairs = form_urlencoded::parse(query.unwrap_or_default().as_bytes());
        for (name, value) in pairs.filter(|(name, _)| name != CACHE_BUSTER) {
            let name = form.known_name(&name)?;
            if !form.fields().any(|field| field.name() == name && field.fits_in_query()) {
                return Err(Code::InvalidRequest.error(format!("`{name}` goes in the body, not in the query")));
            }
            values.set(name, Raw::Query(value.into_owned()))?;
        }
        Ok(values)
    }

    pub(super) fn form(&self) -> &'static Form {
        self.form
    }

    pub(super) fn set(&mut self, name: &'static str, raw: Raw) -> Result<()> {
        if self.plain.iter().any(|(given, _)| *given == name) {
            let places = if matches!(raw, Raw::Json(_)) { "in both the query and the body" } else { "twice" };
            return Err(Code::InvalidRequest.error(format!("`{name}` is given {places}; give it once")));
        }
        if name == super::fields::PATTERN.name {
            self.set_source(Source::named(&super::fields::PATTERN.read(&raw)?)?)?;
        }
        self.plain.push((name, raw));
        Ok(())
    }

    pub(super) fn set_source(&mut self, source: Source) -> Result<()> {
        if let Some(first) = &self.source {
            let (first, second) = (first.name(), source.name());
            return Err(Code::InvalidRequest.error(format!("`{first}` and `{second}` both give a board; send one")));
        }
        self.source = Some(source);
        Ok(())
    }

    pub(super) fn set_list(&mut self, name: &'static str, points: Points) {
        self.lists.push((name, points));
    }

    pub(in crate::http) fn get<K: Kind>(&self, field: &Field<K>) -> Result<Option<K::Value>> {
        debug_assert!(self.form.known_name(field.name).is_ok(), "{} is not in the form", field.name);
        self.plain.iter().find(|(name, _)| *name == field.name).map(|(_, raw)| field.read(raw)).transpose()
    }

    pub(in crate::http) fn take_source(&mut self) -> Option<Source> {
        self.source.take()
    }

    pub(in crate::http) fn take_list(&mut self, field: &CellsField) -> Option<Points> {
        let index = self.lists.iter().position(|(name, _)| *name == field.name)?;
        Some(self.lists.swap_remove(index).1)
    }
}
