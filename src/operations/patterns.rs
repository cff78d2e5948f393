//! Looking up the named patterns: first those that are built in, and then those of `--patterns`.

use bytes::Bytes;
use life_engine::formats::{self, Content};
use life_engine::{Rule, Unlimited, World, catalog};
use serde::Serialize;
use utoipa::ToSchema;

use crate::collection::{Collection, Summary};
use crate::compute::Job;
use crate::config::MAX_SAFE_INTEGER;
use crate::error::{Code, Result};
use crate::wire::input::field::Field;
use crate::wire::input::form::Form;
use crate::wire::input::scalars::{Text, Whole};
use crate::wire::input::values::Values;
use crate::wire::output::Output;

/// Room for all that are built in.
const DEFAULT_LIMIT: u64 = 200;
/// A page ends early when it has come to this.
const PAGE_BYTES: usize = 4 << 20;

const WORDS: Field<Text> = Field {
    name: "q",
    kind: Text(200),
    doc: "List only those that have all these words in their name, kind or description.",
};
const LIMIT: Field<Whole> = Field {
    name: "limit",
    kind: Whole::between(1, 1000),
    doc: "The most to list. Default 200. A page of large files has fewer.",
};
const CURSOR: Field<Text> = Field {
    name: "cursor",
    kind: Text(300),
    doc: "The `next` of the page before.",
};

pub(crate) const FORM: Form = Form::query(&[&[&WORDS, &LIMIT, &CURSOR]]);

/// A named pattern. Those that are built in are classics of Conway's rule.
#[derive(Serialize, ToSchema)]
pub(crate) struct Pattern {
    /// What `pattern` takes.
    #[schema(example = "glider")]
    name: String,
    /// Its family: `still-life`, `oscillator`, `spaceship`, `gun`, `puffer` or `methuselah`, or
    /// else `file` for one of `--patterns`. New ones may appear.
    #[schema(example = "spaceship")]
    kind: &'static str,
    description: String,
    width: u64,
    height: u64,
    /// At most 2^53 - 1, which stands for any more.
    population: u64,
    /// An RLE file, or the pattern's own file as it is.
    text: String,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "describes what `Plan::run` writes")]
pub(crate) struct Patterns {
    patterns: Vec<Pattern>,
    /// The `cursor` of the next page. Absent on the last.
    #[schema(nullable = false)]
    next: Option<String>,
}

/// A pattern, before its cells are read.
#[derive(Clone, Copy)]
pub(crate) enum Entry<'a> {
    BuiltIn(&'static catalog::Entry),
    Collected(&'a Summary),
}

impl<'a> Entry<'a> {
    pub(crate) fn name(self) -> &'a str {
        match self {
            Self::BuiltIn(entry) => entry.name,
            Self::Collected(file) => &file.name,
        }
    }

    pub(crate) fn kind(self) -> &'static str {
        match self {
            Self::BuiltIn(entry) => entry.kind,
            Self::Collected(_) => "file",
        }
    }

    pub(crate) fn description(self) -> &'a str {
        match self {
            Self::BuiltIn(entry) => entry.description,
            Self::Collected(file) => &file.description,
        }
    }

    fn write(self, out: &mut Output, job: &Job) -> Result<()> {
        let (width, height, population, text) = match self {
            Self::BuiltIn(entry) => {
                let Content::Pattern(file) = formats::read(entry.rle.as_bytes(), None, &Unlimited)?
                else {
                    return Err(
                        Code::Internal.error(format!("{} is not a pattern file", entry.name))
                    );
                };
                let world = World::plane(file.pattern, Rule::LIFE)?;
                let mut text = job.memory().work(0)?.hold(Vec::new());
                formats::write_rle(&world, world.view(), &mut *text, &Unlimited)?;
                (
                    file.frame.width,
                    file.frame.height,
                    world.population(),
                    text,
                )
            }
            Self::Collected(file) => {
                let text =
                    job.metered(|budget| job.compute().collection.text_of(&file.name, budget))?;
                (file.width, file.height, file.population, text)
            }
        };

        let _copy = job.memory().work(text.len() as u64)?;
        out.push_json(&Pattern {
            name: self.name().into(),
            kind: self.kind(),
            description: self.description().into(),
            width: width.min(MAX_SAFE_INTEGER),
            height: height.min(MAX_SAFE_INTEGER),
            population: population.min(MAX_SAFE_INTEGER.into()) as u64,
            text: String::from_utf8_lossy(&text).into_owned(),
        })
    }
}

/// Those that have all the `words`, in any letter case.
pub(crate) fn search<'a>(
    words: &str,
    collection: &'a Collection,
) -> impl Iterator<Item = Entry<'a>> + use<'a> {
    let words = words.to_lowercase();
    let has_words = move |entry: &Entry<'_>| {
        let text = [entry.name(), entry.kind(), entry.description()]
            .join(" ")
            .to_lowercase();
        words.split([' ', '-', '_']).all(|word| text.contains(word))
    };
    let built_in = catalog::ALL.iter().map(Entry::BuiltIn);
    let collected = collection.summaries().iter().map(Entry::Collected);
    built_in.chain(collected).filter(has_words)
}

/// One pattern, as JSON.
pub(crate) fn describe(name: &str, job: &Job) -> Result<Bytes> {
    let collection = &job.compute().collection;
    let entry = catalog::find(name)
        .map(Entry::BuiltIn)
        .or_else(|| collection.summary_of(name).map(Entry::Collected))
        .ok_or_else(|| collection.unknown(name, Code::NotFound))?;

    let mut out = Output::new(job)?;
    entry.write(&mut out, job)?;
    Ok(out.finish())
}

/// A page of the list.
pub(crate) struct Plan {
    words: String,
    limit: u64,
    /// The name of its first.
    cursor: Option<String>,
}

impl Plan {
    pub(crate) fn read(mut values: Values) -> Self {
        Self {
            words: values.take(&WORDS).unwrap_or_default(),
            limit: values.take(&LIMIT).unwrap_or(DEFAULT_LIMIT),
            cursor: values.take(&CURSOR).filter(|cursor| !cursor.is_empty()),
        }
    }

    pub(crate) fn run(self, job: &Job) -> Result<Bytes> {
        let is_earlier = |entry: &Entry<'_>| {
            self.cursor
                .as_ref()
                .is_some_and(|first| entry.name() != first)
        };
        let found = search(&self.words, &job.compute().collection);
        let mut rest = found.skip_while(is_earlier).peekable();
        if self.cursor.is_some() && rest.peek().is_none() {
            return Err(Code::InvalidRequest
                .error("`cursor` must be the `next` of an earlier page with the same `q`"));
        }

        let mut out = Output::new(job)?;
        out.push(r#"{"patterns":"#)?;
        out.push_array(|out| {
            for entry in rest.by_ref().take(self.limit as usize) {
                job.check()?;
                match entry.write(out, job) {
                    // Its file has gone since the start.
                    Err(error) if error.code == Code::InvalidBoard => continue,
                    outcome => outcome?,
                }
                out.push(",")?;
                if out.len() >= PAGE_BYTES {
                    break;
                }
            }
            Ok(())
        })?;
        if let Some(next) = rest.next() {
            out.push(r#","next":"#)?;
            out.push_json(&next.name())?;
        }
        out.push("}")?;
        Ok(out.finish())
    }
}
