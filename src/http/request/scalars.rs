//! The kinds of value that a field can have. Each knows how to read itself and how to describe itself, so the
//! OpenAPI document can't promise what the reader refuses.

use std::borrow::Cow;

use life_engine::Rect;
use utoipa::openapi::schema::{ObjectBuilder, Type};

use crate::config::MAX_SAFE_INTEGER;
use crate::error::{excerpt, quote};

/// A field's value as it was sent.
pub(in crate::http) enum Raw {
    Json(String),
    Query(String),
}

impl Raw {
    /// A number or a boolean.
    fn literal(&self) -> &str {
        match self {
            Self::Json(text) => text,
            // In a query, the plus of `1e+6` arrives as a space.
            Self::Query(text) => text.trim(),
        }
    }

    fn string(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Json(text) => serde_json::from_str::<String>(text).ok().map(Cow::Owned),
            Self::Query(text) => Some(text.into()),
        }
    }

    pub(super) fn shown(&self) -> String {
        match self {
            Self::Json(text) => excerpt(text),
            Self::Query(text) => quote(text),
        }
    }
}

pub(in crate::http) trait Kind: Sync {
    type Value;

    fn read(&self, raw: &Raw) -> Option<Self::Value>;

    /// Completes "expected …".
    fn expected(&self) -> String;

    fn schema(&self) -> ObjectBuilder;
}

/// Also reads `2.0` and `1e15`, as long as they are exact.
pub(super) fn whole_number(text: &str) -> Option<i128> {
    let float =
        || text.parse::<f64>().ok().filter(|float| float.fract() == 0.0 && float.abs() <= MAX_SAFE_INTEGER as f64);
    text.parse().ok().or_else(|| float().map(|float| float as i128))
}

fn bound(value: u64) -> String {
    match value {
        MAX_SAFE_INTEGER => "2^53 - 1".into(),
        u64::MAX => "2^64 - 1".into(),
        _ => value.to_string(),
    }
}

/// A whole number from the first to the second.
pub(in crate::http) struct Whole(pub(in crate::http) u64, pub(in crate::http) u64);

impl Kind for Whole {
    type Value = u64;

    fn read(&self, raw: &Raw) -> Option<u64> {
        u64::try_from(whole_number(raw.literal())?).ok().filter(|number| (self.0..=self.1).contains(number))
    }

    fn expected(&self) -> String {
        format!("a whole number from {} to {}", self.0, bound(self.1))
    }

    fn schema(&self) -> ObjectBuilder {
        ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(self.0)).maximum(Some(self.1))
    }
}

pub(in crate::http) struct Coordinate;

impl Kind for Coordinate {
    type Value = i64;

    fn read(&self, raw: &Raw) -> Option<i64> {
        i64::try_from(whole_number(raw.literal())?).ok().filter(|number| number.unsigned_abs() <= MAX_SAFE_INTEGER)
    }

    fn expected(&self) -> String {
        "a whole number within ±(2^53 - 1)".into()
    }

    fn schema(&self) -> ObjectBuilder {
        Whole(0, MAX_SAFE_INTEGER).schema().minimum(Some(-(MAX_SAFE_INTEGER as i64)))
    }
}

/// Any number from 0, or from just above it.
pub(in crate::http) struct Number {
    pub(in crate::http) zero: bool,
    pub(in crate::http) max: Option<u64>,
}

impl Kind for Number {
    type Value = f64;

    fn read(&self, raw: &Raw) -> Option<f64> {
        let number: f64 = raw.literal().parse().ok()?;
        let in_range = (number > 0.0 || self.zero && number == 0.0) && self.max.is_none_or(|max| number <= max as f64);
        (in_range && number.is_finite()).then_some(number)
    }

    fn expected(&self) -> String {
        let max = self.max.map(|max| format!(" up to {max}")).unwrap_or_default();
        format!("a number {} 0{max}", if self.zero { "from" } else { "above" })
    }

    fn schema(&self) -> ObjectBuilder {
        let schema = ObjectBuilder::new().schema_type(Type::Number).maximum(self.max);
        if self.zero { schema.minimum(Some(0)) } else { schema.exclusive_minimum(Some(0)) }
    }
}

pub(in crate::http) struct Flag;

impl Kind for Flag {
    type Value = bool;

    fn read(&self, raw: &Raw) -> Option<bool> {
        match raw.literal().to_ascii_lowercase().as_str() {
            // In a query the name alone is enough.
            "true" | "1" | "" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        }
    }

    fn expected(&self) -> String {
        "true or false".into()
    }

    fn schema(&self) -> ObjectBuilder {
        ObjectBuilder::new().schema_type(Type::Boolean)
    }
}

/// A string of at most so many characters.
pub(in crate::http) struct Text(pub(in crate::http) usize);

impl Kind for Text {
    type Value = String;

    fn read(&self, raw: &Raw) -> Option<String> {
        // PostgreSQL can't store a NUL.
        raw.string().filter(|text| text.chars().count() <= self.0 && !text.contains('\0')).map(Cow::into_owned)
    }

    fn expected(&self) -> String {
        format!("a string of at most {} characters, with no NUL", self.0)
    }

    fn schema(&self) -> ObjectBuilder {
        ObjectBuilder::new().schema_type(Type::String).max_length(Some(self.0))
    }
}

/// One of a list of values, by its name in any letter case.
pub(in crate::http) struct Keyword<T: 'static>(
    pub(in crate::http) &'static [T],
    pub(in crate::http) fn(T) -> &'static str,
);

impl<T: Copy + Sync> Keyword<T> {
    fn names(&self) -> Vec<&'static str> {
        self.0.iter().copied().map(self.1).collect()
    }
}

impl<T: Copy + Sync> Kind for Keyword<T> {
    type Value = T;

    fn read(&self, raw: &Raw) -> Option<T> {
        let word = raw.string()?.trim().replace('_', "-");
        self.0.iter().copied().find(|&value| self.1(value).eq_ignore_ascii_case(&word))
    }

    fn expected(&self) -> String {
        format!("one of {}", self.names().join(", "))
    }

    fn schema(&self) -> ObjectBuilder {
        ObjectBuilder::new().schema_type(Type::String).enum_values(Some(self.names()))
    }
}

pub(in crate::http) struct Window;

impl Kind for Window {
    type Value = Rect;

    fn read(&self, raw: &Raw) -> Option<Rect> {
        let parts: Vec<Raw> = raw.string()?.split(',').take(5).map(|part| Raw::Query(part.into())).collect();
        let ([x, y, width, height], side) = (<[Raw; 4]>::try_from(parts).ok()?, Whole(1, MAX_SAFE_INTEGER));
        Some(Rect::new(Coordinate.read(&x)?, Coordinate.read(&y)?, side.read(&width)?, side.read(&height)?))
    }

    fn expected(&self) -> String {
        "a string \"x,y,width,height\" of whole numbers with sides above 0, such as \"0,0,64,32\"".into()
    }

    fn schema(&self) -> ObjectBuilder {
        ObjectBuilder::new().schema_type(Type::String).pattern(Some("^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$"))
    }
}
