//! A route's fields as flags. Their values stay text until the route's own readers get them, so
//! what is taken and what is said of a slip are the route's too.

use std::ffi::OsStr;

use bytes::Bytes;
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};
use serde_json::Value;

use crate::compute::Job;
use crate::error::Result;
use crate::wire::input::body::Carriage;
use crate::wire::input::field::AnyField;
use crate::wire::input::form::Form;
use crate::wire::input::sources::{SOURCES, text};
use crate::wire::input::values::Values;

pub(super) fn of(form: &Form) -> impl Iterator<Item = Arg> {
    form.fields().map(flag)
}

fn flag(field: &dyn AnyField) -> Arg {
    let schema = serde_json::to_value(field.schema()).unwrap_or_default();
    let name = field.name();
    let heading = if is_source(name) {
        "A board, in place of a file"
    } else {
        "Fields"
    };
    let mut flag = Arg::new(name)
        .long(name.replace('_', "-"))
        .help(
            schema["description"]
                .as_str()
                .unwrap_or_default()
                .to_owned(),
        )
        .help_heading(heading);
    if name.contains('_') {
        flag = flag.alias(name);
    }

    let value_name = match schema["type"].as_str() {
        Some("boolean") => {
            let switch = flag.num_args(0..=1).require_equals(true);
            return switch.default_missing_value("true").value_name("BOOL");
        }
        Some("integer" | "number") => "N",
        Some("string") => "TEXT",
        _ => "JSON",
    };
    let choices = schema["enum"].as_array().cloned();
    flag.value_name(value_name)
        .allow_hyphen_values(true)
        .value_parser(Suggesting(choices))
}

fn is_source(name: &str) -> bool {
    SOURCES.iter().any(|source| source.name() == name)
}

/// Takes any text, but gives the help and the shell a field's choices.
#[derive(Clone)]
struct Suggesting(Option<Vec<Value>>);

impl TypedValueParser for Suggesting {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let spell = |choice: &Value| choice.as_str().map_or(choice.to_string(), String::from);
        Some(Box::new(
            self.0.as_ref()?.iter().map(spell).map(PossibleValue::new),
        ))
    }
}

/// The fields that were given.
pub(super) struct Flags {
    form: &'static Form,
    given: Vec<(&'static str, Bytes)>,
}

impl Flags {
    pub(super) fn read(form: &'static Form, matches: &ArgMatches) -> Self {
        let given = form.fields().filter_map(|field| {
            let text: &String = matches.get_one(field.name())?;
            Some((field.name(), text.clone().into()))
        });
        Self {
            form,
            given: given.collect(),
        }
    }

    pub(super) fn has_source(&self) -> bool {
        self.given.iter().any(|(name, _)| is_source(name))
    }

    pub(super) fn get(&self, field: &str) -> Option<&[u8]> {
        let (_, text) = self.given.iter().find(|(name, _)| *name == field)?;
        Some(text)
    }

    /// Gives `field` that value, unless it has one.
    pub(super) fn set_default(&mut self, field: &'static str, text: &'static str) {
        if self.get(field).is_none() {
            self.given.push((field, text.into()));
        }
    }

    pub(super) fn values(&self, job: &Job) -> Result<Values> {
        let mut values = Values::new(self.form);
        for (name, text) in &self.given {
            // Nobody would type a file as a JSON string.
            if *name == text::FIELD.name {
                values.read_body(text, Carriage::Intact, job)?;
            } else {
                values.read_part(name, text, job)?;
            }
        }
        Ok(values)
    }

    /// The flags are to a `file` as a query is to a body.
    pub(super) fn values_with(&self, file: Option<&Bytes>, job: &Job) -> Result<Values> {
        let mut values = self.values(job)?;
        if let Some(file) = file {
            values.read_body(file, Carriage::Intact, job)?;
        }
        Ok(values)
    }
}
