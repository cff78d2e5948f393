//! The kinds of value that fit in a query as well as in a body.

use std::any::Any;
use std::borrow::Cow;

use life_engine::Rect;
use utoipa::openapi::schema::{ObjectBuilder, Schema, Type};

use super::cursor::Cursor;
use super::field::Kind;
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Result, excerpt, quote};

/// No scalar needs more, and the cap keeps a huge one from being copied.
const LONGEST: usize = 4096;

/// A value as it was sent.
#[derive(Clone, Copy)]
pub(crate) enum Raw<'a> {
    Json(&'a str),
    Query(&'a str),
}

impl<'a> Raw<'a> {
    /// A number or a boolean.
    fn literal(self) -> Cow<'a, str> {
        match self {
            Self::Json(text) => text.into(),
            // In a query, the plus of `1e+6` arrives as a space.
            Self::Query(text) if text.trim().contains(' ') => text.trim().replace(' ', "+").into(),
            Self::Query(text) => text.trim().into(),
        }
    }

    fn string(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Json(text) => serde_json::from_str::<String>(text).ok().map(Cow::Owned),
            Self::Query(text) => Some(text.into()),
        }
    }

    pub(crate) fn read<S: Scalar>(self, kind: &S) -> Result<S::Value> {
        kind.read(self).ok_or_else(|| {
            let found = match self {
                Self::Json(text) => excerpt(text),
                Self::Query(text) => quote(text),
            };
            Code::InvalidRequest.error(format!("expected {}, found {found}", kind.expected()))
        })
    }
}

pub(crate) trait Scalar: Sync {
    type Value: Any + Send;

    fn read(&self, raw: Raw<'_>) -> Option<Self::Value>;

    /// Completes "expected …".
    fn expected(&self) -> String;

    fn describe(&self) -> ObjectBuilder;
}

impl<S: Scalar> Kind for S {
    type Value = S::Value;

    fn read_json(&self, cursor: &mut Cursor<'_>) -> Result<S::Value> {
        match cursor.raw()? {
            text if text.len() > LONGEST => {
                Err(Code::InvalidRequest.error(format!("{} is too long", excerpt(text))))
            }
            text => Raw::Json(text).read(self),
        }
    }

    fn read_query(&self, text: &str) -> Option<Result<S::Value>> {
        Some(Raw::Query(text).read(self))
    }

    fn schema(&self, doc: &'static str) -> Schema {
        self.describe().description(Some(doc)).build().into()
    }
}

/// Also reads `2^40`, and `2.0` and `1e15` as long as they are exact.
fn whole_number(text: &str) -> Option<i128> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    if let Some(exponent) = text.strip_prefix("2^") {
        return 2i128.checked_pow(exponent.parse().ok()?);
    }
    let float: f64 = text.parse().ok()?;
    let is_exact = float.fract() == 0.0 && float.abs() <= MAX_SAFE_INTEGER as f64;
    is_exact.then_some(float as i128)
}

fn bound(value: u64) -> String {
    match value {
        MAX_SAFE_INTEGER => "2^53 - 1".into(),
        u64::MAX => "2^64 - 1".into(),
        _ => value.to_string(),
    }
}

pub(crate) struct Whole {
    min: u64,
    max: u64,
}

impl Whole {
    pub(crate) const fn between(min: u64, max: u64) -> Self {
        Self { min, max }
    }

    /// Up to the largest that JSON holds exactly.
    pub(crate) const fn at_least(min: u64) -> Self {
        Self::between(min, MAX_SAFE_INTEGER)
    }
}

impl Scalar for Whole {
    type Value = u64;

    fn read(&self, raw: Raw<'_>) -> Option<u64> {
        let number = u64::try_from(whole_number(&raw.literal())?).ok()?;
        (self.min..=self.max).contains(&number).then_some(number)
    }

    fn expected(&self) -> String {
        format!("a whole number from {} to {}", self.min, bound(self.max))
    }

    fn describe(&self) -> ObjectBuilder {
        ObjectBuilder::new()
            .schema_type(Type::Integer)
            .minimum(Some(self.min))
            .maximum(Some(self.max))
    }
}

pub(crate) struct Coordinate;

impl Scalar for Coordinate {
    type Value = i64;

    fn read(&self, raw: Raw<'_>) -> Option<i64> {
        i64::try_from(whole_number(&raw.literal())?)
            .ok()
            .filter(|number| number.unsigned_abs() <= MAX_SAFE_INTEGER)
    }

    fn expected(&self) -> String {
        "a whole number within ±(2^53 - 1)".into()
    }

    fn describe(&self) -> ObjectBuilder {
        Whole::at_least(0)
            .describe()
            .minimum(Some(-(MAX_SAFE_INTEGER as i64)))
    }
}

/// Any number from 0, or from just above it.
pub(crate) struct Number {
    pub(crate) allows_zero: bool,
    pub(crate) max: Option<u64>,
}

impl Scalar for Number {
    type Value = f64;

    fn read(&self, raw: Raw<'_>) -> Option<f64> {
        let number: f64 = raw.literal().parse().ok()?;
        let is_high_enough = number > 0.0 || (self.allows_zero && number == 0.0);
        let is_low_enough = number.is_finite() && self.max.is_none_or(|max| number <= max as f64);
        (is_high_enough && is_low_enough).then_some(number)
    }

    fn expected(&self) -> String {
        let max = self
            .max
            .map(|max| format!(" up to {max}"))
            .unwrap_or_default();
        format!(
            "a number {} 0{max}",
            if self.allows_zero { "from" } else { "above" }
        )
    }

    fn describe(&self) -> ObjectBuilder {
        let schema = ObjectBuilder::new()
            .schema_type(Type::Number)
            .maximum(self.max);
        if self.allows_zero {
            schema.minimum(Some(0))
        } else {
            schema.exclusive_minimum(Some(0))
        }
    }
}

/// Degrees, read as a number of quarter turns.
pub(crate) struct QuarterTurns;

impl Scalar for QuarterTurns {
    type Value = u64;

    fn read(&self, raw: Raw<'_>) -> Option<u64> {
        Whole::between(0, 270)
            .read(raw)
            .filter(|degrees| degrees.is_multiple_of(90))
            .map(|degrees| degrees / 90)
    }

    fn expected(&self) -> String {
        "0, 90, 180 or 270".into()
    }

    fn describe(&self) -> ObjectBuilder {
        ObjectBuilder::new()
            .schema_type(Type::Integer)
            .enum_values(Some([0, 90, 180, 270]))
    }
}

pub(crate) struct Flag;

impl Scalar for Flag {
    type Value = bool;

    fn read(&self, raw: Raw<'_>) -> Option<bool> {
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

    fn describe(&self) -> ObjectBuilder {
        ObjectBuilder::new().schema_type(Type::Boolean)
    }
}

/// A string of at most so many characters.
pub(crate) struct Text(pub(crate) usize);

impl Scalar for Text {
    type Value = String;

    fn read(&self, raw: Raw<'_>) -> Option<String> {
        // PostgreSQL can't store a NUL.
        raw.string()
            .filter(|text| text.chars().count() <= self.0 && !text.contains('\0'))
            .map(Cow::into_owned)
    }

    fn expected(&self) -> String {
        format!("a string of at most {} characters, with no NUL", self.0)
    }

    fn describe(&self) -> ObjectBuilder {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .max_length(Some(self.0))
    }
}

/// One of a list of values, by its name in any letter case.
pub(crate) struct Keyword<T: 'static> {
    values: &'static [T],
    name_of: fn(T) -> &'static str,
}

impl<T> Keyword<T> {
    pub(crate) const fn new(values: &'static [T], name_of: fn(T) -> &'static str) -> Self {
        Self { values, name_of }
    }
}

impl<T: Copy + Sync> Keyword<T> {
    fn names(&self) -> Vec<&'static str> {
        self.values.iter().copied().map(self.name_of).collect()
    }
}

impl<T: Copy + Send + Sync> Scalar for Keyword<T> {
    type Value = T;

    fn read(&self, raw: Raw<'_>) -> Option<T> {
        // In a query, a plus arrives as a space.
        let plain = |byte: u8| match byte {
            b'_' => b'-',
            b' ' => b'+',
            _ => byte.to_ascii_lowercase(),
        };
        let word = raw.string()?;
        let is_named = |&value: &T| {
            let name = (self.name_of)(value);
            name.bytes().map(plain).eq(word.trim().bytes().map(plain))
        };
        self.values.iter().copied().find(is_named)
    }

    fn expected(&self) -> String {
        format!("one of {}", self.names().join(", "))
    }

    fn describe(&self) -> ObjectBuilder {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .enum_values(Some(self.names()))
    }
}

pub(crate) struct Window;

impl Scalar for Window {
    type Value = Rect;

    fn read(&self, raw: Raw<'_>) -> Option<Rect> {
        let text = raw.string()?;
        let parts: Vec<_> = text.split(',').take(5).map(Raw::Query).collect();
        let [x, y, width, height] = <[_; 4]>::try_from(parts).ok()?;
        let side = Whole::at_least(1);
        Some(Rect::new(
            Coordinate.read(x)?,
            Coordinate.read(y)?,
            side.read(width)?,
            side.read(height)?,
        ))
    }

    fn expected(&self) -> String {
        "a string \"x,y,width,height\" of whole numbers with sides above 0, such as \"0,0,64,32\""
            .into()
    }

    fn describe(&self) -> ObjectBuilder {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .pattern(Some("^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$"))
    }
}
