//! A place in a JSON text.
//!
//! Even skipping a large board through serde_json takes longer than all the rest of a request, so
//! this walks the arrays and objects itself, and leaves strings and other leaves to serde_json.

use std::borrow::Cow;
use std::io::BufReader;

use bytes::Bytes;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::compute::{Job, Pace, TEXT_BYTES_PER_SLICE};
use crate::error::{Code, Error, Result, excerpt};

pub(crate) struct Cursor<'a> {
    pub(crate) rest: &'a [u8],
    pub(crate) job: &'a Job,
    body: &'a Bytes,
    pace: Pace<'a>,
    /// What was left when the pace was last told.
    paced_at: usize,
}

/// Replaced by serde_json's account of the fault once the whole text has been looked at.
fn syntax_error() -> Error {
    Code::MalformedRequest.error("the body is not valid JSON")
}

impl<'a> Cursor<'a> {
    /// Has `read` read all of `body`. Broken JSON is the error to report, whatever else went wrong
    /// before it.
    pub(crate) fn read_whole<T>(
        body: &'a Bytes,
        job: &'a Job,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut cursor = Self {
            rest: body,
            job,
            body,
            pace: job.pace(TEXT_BYTES_PER_SLICE),
            paced_at: body.len(),
        };
        let error = match read(&mut cursor) {
            Ok(value) if cursor.peek().is_none() => return Ok(value),
            Ok(_) => syntax_error(),
            Err(error) if matches!(error.code, Code::Busy | Code::TimeLimit) => return Err(error),
            Err(error) => error,
        };

        let text = BufReader::new(job.paced(&body[..]));
        Err(match serde_json::from_reader::<_, IgnoredAny>(text) {
            // The job was stopped.
            Err(cause) if cause.is_io() => std::io::Error::from(cause).into(),
            Err(cause) => {
                Code::MalformedRequest.error(format!("the body is not valid JSON: {cause}"))
            }
            // That is the one fault that serde_json does not look for in what it ignores.
            Ok(_) if error.code == Code::MalformedRequest => error
                .code
                .error("a string in the body is not valid Unicode"),
            Ok(_) => error,
        })
    }

    /// The next byte that is not white space.
    #[inline]
    pub(crate) fn peek(&mut self) -> Option<u8> {
        while let [b' ' | b'\n' | b'\r' | b'\t', rest @ ..] = self.rest {
            self.rest = rest;
        }
        self.rest.first().copied()
    }

    #[inline]
    pub(crate) fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    pub(crate) fn expect(&mut self, byte: u8) -> Result<()> {
        if self.eat(byte) {
            Ok(())
        } else {
            Err(syntax_error())
        }
    }

    fn leaf<T: Deserialize<'a>>(&mut self) -> Result<T> {
        let mut values = serde_json::Deserializer::from_slice(self.rest).into_iter();
        let value = values
            .next()
            .and_then(Result::ok)
            .ok_or_else(syntax_error)?;
        self.rest = &self.rest[values.byte_offset()..];
        Ok(value)
    }

    /// The text of the next value, whatever it is.
    pub(crate) fn raw(&mut self) -> Result<&'a str> {
        self.leaf().map(RawValue::get)
    }

    /// The next value, which the caller has seen to start with a quote.
    pub(crate) fn string(&mut self) -> Result<Cow<'a, str>> {
        #[derive(Deserialize)]
        struct Borrowed<'a>(#[serde(borrow)] Cow<'a, str>);

        self.leaf().map(|Borrowed(text)| text)
    }

    /// A string that shares the body's memory, unless it has escapes.
    pub(crate) fn long_string(&mut self) -> Result<Bytes> {
        if self.peek() != Some(b'"') {
            return Err(Code::InvalidBoard
                .error(format!("expected a string, found {}", excerpt(self.raw()?))));
        }
        // Unescaping takes a scratch copy and the copy that is kept.
        let copies = if self.rest.contains(&b'\\') { 2 } else { 0 };
        let memory = self.job.memory().buffer(copies * self.rest.len() as u64)?;
        Ok(match self.string()? {
            Cow::Borrowed(text) => self.body.slice_ref(text.as_bytes()),
            Cow::Owned(text) => memory.hold(text.into_bytes()).into_bytes(),
        })
    }

    /// Counts what has been read since the last time.
    #[inline]
    fn keep_pace(&mut self) -> Result<()> {
        let read = self.paced_at.abs_diff(self.rest.len());
        self.paced_at = self.rest.len();
        self.pace.spend(read)
    }

    /// Calls `item` with the index of each item, from after an opening bracket to after `close`.
    #[inline]
    pub(crate) fn items(
        &mut self,
        close: u8,
        mut item: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        for index in 0.. {
            self.keep_pace()?;
            item(self, index)?;
            if !self.eat(b',') {
                break;
            }
        }
        self.expect(close)
    }
}
