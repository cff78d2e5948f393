//! Reading a body. Its content decides what it is, since `curl -d` calls JSON a form: an object of
//! fields, an array of rows or of boards, or a file.

use bytes::Bytes;
use life_engine::{Batch, formats};

use super::boards::{self, Boards};
use super::cursor::Cursor;
use super::field::AnyField;
use super::sources::{board, text};
use super::values::Values;
use crate::compute::Job;
use crate::error::{Advice, Code, Error, Result};
use crate::placement::is_png;

/// How a body was sent.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Carriage {
    Intact,
    /// The sender may have stripped its line ends and NULs.
    MayStrip,
}

impl Values {
    /// `body` is already unpacked.
    pub(crate) fn read_body(&mut self, body: &Bytes, carriage: Carriage, job: &Job) -> Result<()> {
        if is_png(body) && self.form.has(&text::FIELD) {
            self.note_body();
            return self.set_file(body);
        }
        let formats::Unwrapped { text, rest, .. } = formats::unwrap(body)?;
        if matches!(body.trim_ascii(), b"" | b"null") {
            return self.check_empty_body();
        }
        self.note_body();

        if is_json_object(text) {
            if !rest.is_empty() {
                self.warnings
                    .push("what follows the code block was skipped".into());
            }
            return Cursor::read_whole(&body.slice_ref(text), job, |cursor| {
                self.read_object(cursor)
            });
        }
        if self.form.has(&boards::FIELD) {
            return self.read_boards(body, text, carriage, job);
        }
        if !self.form.has(&text::FIELD) {
            return Err(self.wrong_kind("a JSON object"));
        }
        if starts_as_array(body) {
            return self.read_array(body, job);
        }
        if carriage == Carriage::MayStrip {
            check_npy_is_intact(body)?;
            if formats::lacks_line_ends(body) {
                return Err(lost_line_ends(text));
            }
        }
        self.set_file(body)
    }

    fn check_empty_body(&self) -> Result<()> {
        if self.form.body_optional || !self.is_empty() {
            return Ok(());
        }
        let example = self.form.example;
        Err(Code::MalformedRequest.error(format!("the body is empty; send JSON such as {example}")))
    }

    /// `text` is `body` without its wrapping.
    fn read_boards(
        &mut self,
        body: &Bytes,
        text: &[u8],
        carriage: Carriage,
        job: &Job,
    ) -> Result<()> {
        if text.trim_ascii_start().starts_with(b"[") {
            return Cursor::read_whole(&body.slice_ref(text), job, |cursor| {
                self.read_field(&boards::FIELD, cursor)
            });
        }
        if !formats::is_npy(body) {
            return Err(self.wrong_kind("a .npy file from `numpy.save`, or a JSON object"));
        }
        if carriage == Carriage::MayStrip {
            check_npy_is_intact(body)?;
        }
        let batch = job.metered(|budget| Batch::from_npy_with_states(body, budget))?;
        self.set(
            &boards::FIELD,
            Box::new(Boards {
                batch,
                is_npy: true,
            }),
        )
    }

    /// An array that is not JSON may be one as numpy or Python prints it, which the engine reads.
    fn read_array(&mut self, body: &Bytes, job: &Job) -> Result<()> {
        match Cursor::read_whole(body, job, |cursor| board::FIELD.read_json(cursor)) {
            Ok(board) => self.set(&board::FIELD, board),
            Err(error) if error.code == Code::MalformedRequest && is_printed_array(body, job) => {
                self.set_file(body)
            }
            Err(error) => Err(error),
        }
    }

    fn set_file(&mut self, file: &Bytes) -> Result<()> {
        self.set(&text::FIELD, Box::new(text::given(file.clone())))
    }

    fn wrong_kind(&self, expected: &str) -> Error {
        let example = self.form.example;
        Code::MalformedRequest.error(format!("the body must be {expected} such as {example}"))
    }
}

/// An array of C starts with a brace too, but it has a second one or a comment, and no strings.
fn is_json_object(text: &[u8]) -> bool {
    let [b'{', inside @ ..] = text.trim_ascii_start() else {
        return false;
    };
    let may_be_c = matches!(inside.trim_ascii_start(), [b'{' | b'/', ..]);
    !may_be_c || inside.contains(&b'"')
}

/// A macrocell file and a forum's code block start with a bracket too.
fn starts_as_array(body: &[u8]) -> bool {
    let text = body.trim_ascii_start();
    let starts_with = |prefix: &[u8]| {
        text.get(..prefix.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    };
    starts_with(b"[") && !starts_with(b"[M2]") && !starts_with(b"[code]")
}

/// Whether what is not JSON is rather an array as numpy or Python has it, right or wrong.
fn is_printed_array(body: &[u8], job: &Job) -> bool {
    // Numbers with no comma between them, numpy's mark for what it left out, or Python's booleans.
    let is_telltale = |three: &[u8]| {
        matches!(
            three,
            [b'0'..=b'9' | b'.', b' ', b'0'..=b'9'] | b"..." | b"Tru" | b"Fal"
        )
    };
    let start = &body[..body.len().min(200)];
    start.windows(3).any(is_telltale)
        || job
            .with_budget(|budget| formats::read(body, None, budget))
            .is_ok()
}

/// Every `.npy` file has a NUL in its version.
fn check_npy_is_intact(body: &[u8]) -> Result<()> {
    if formats::is_npy(body) && !body.contains(&0) {
        let error = Code::InvalidBoard.error("the .npy file is cut off in its header");
        return Err(error.with_advice(Advice::KeepBytes));
    }
    Ok(())
}

fn lost_line_ends(line: &[u8]) -> Error {
    // A paste turns line ends into spaces, where a sender that strips them leaves nothing.
    let is_pasted = !matches!(line, [b'#' | b'!' | b'[', ..]) && line.trim_ascii().contains(&b' ');
    if is_pasted {
        return Code::InvalidBoard.error(
            "the body is one line, whose rows can't be told apart; put each on a line of its own, \
             or send `rows`",
        );
    }
    Code::InvalidBoard
        .error("the body has no line ends, which its format needs")
        .with_advice(Advice::KeepLineEnds)
}
