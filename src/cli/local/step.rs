//! `life-server step`.

use std::path::PathBuf;
use std::process::ExitCode;

use bytes::Bytes;
use clap::{ArgMatches, Args};
use life_engine::formats::{self, Comment};

use super::destination::{Destination, Unfinished};
use super::flags::{self, Flags};
use super::input::Input;
use super::kinds::FileKind;
use super::report::describe;
use super::workshop::{Outcome, Workshop};
use crate::cli::process;
use crate::compute::Job;
use crate::config::{Limits, TerminalConfig};
use crate::error::{Code, Result, StartError};
use crate::operations::step::{FORM, Next, Plan};
use crate::wire::media::Media;

const EXAMPLES: &str = "Examples:
  life-server step gun.rle --generations 120 --scale 6 -o gun.gif
  life-server step - --generations 100 < r.rle > later.rle
  life-server step --pattern acorn --generations 5206 -o acorn.png
  life-server step patterns/ --generations 1000 --keep-comments -o later/";

#[derive(Args)]
#[command(args = flags::of(&FORM), after_help = EXAMPLES)]
pub(in crate::cli) struct Step {
    /// Pattern files, folders of them, or - for standard input
    files: Vec<PathBuf>,

    /// The file to write, of the kind that its ending says. For several inputs, a folder, or a name
    /// in which {} stands for each one's [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The kind of result, whatever the ending
    #[arg(long, value_name = "KIND", ignore_case = true)]
    to: Option<FileKind>,

    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,

    /// Keep the file's name, author and comments in the RLE or macrocell that is written
    #[arg(long)]
    keep_comments: bool,

    #[command(flatten)]
    config: TerminalConfig,
}

/// What is done to each input.
struct Task {
    flags: Flags,
    media: Media,
    destination: Destination,
    keeps_comments: bool,
}

impl Step {
    pub(super) fn run(self, matches: &ArgMatches, limits: Limits) -> Result<ExitCode, StartError> {
        let mut flags = Flags::read(&FORM, matches);
        let inputs = Input::list(self.files, &flags)?;
        let chosen = self.to.or(self.json.then_some(FileKind::Json));
        let (destination, kind) = Destination::new(self.output, chosen)?;
        destination.check(&inputs)?;

        let media = kind.media();
        let is_joined = matches!(destination, Destination::Stdout) && inputs.len() > 1;
        if is_joined && !matches!(media, Media::Text | Media::Json) {
            return Err(
                "several such results can't share standard output; give -o a folder".into(),
            );
        }
        if self.keep_comments && media != Media::Text {
            return Err(COMMENTS_NEED_RLE.into());
        }
        if let Some(format) = kind.format().or(self.keep_comments.then_some("rle")) {
            flags.set_default("format", format);
        }

        // A slip in the flags is said once, and not for each file.
        let workshop = Workshop::open(&self.config, inputs.len(), limits)?;
        let values = flags.values(&workshop.job());
        values
            .and_then(|values| Plan::read(values, media))
            .and_then(|mut plan| plan.blueprint.look_up_rule(&workshop.job()))
            .map_err(describe)?;

        let task = Task {
            flags,
            media,
            destination,
            keeps_comments: self.keep_comments,
        };
        workshop.work_through(inputs, move |input, job| task.run(input, job))
    }
}

const COMMENTS_NEED_RLE: &str = "--keep-comments is for RLE and macrocell";

impl Task {
    fn run(&self, input: &Input, job: &Job) -> Result<Outcome> {
        let text = input.read(job)?;
        let plan = Plan::read(self.flags.values_with(text.as_ref(), job)?, self.media)?;
        // It is made first, so that long work is not done for a file that can't be written.
        let path = self.destination.path_for(input);
        let mut file = path.as_deref().map(Unfinished::create).transpose()?;

        let mut outcome = Outcome::default();
        if self.media == Media::Ndjson {
            outcome.warnings = stream(plan, file.as_mut(), job)?;
        } else {
            let mut written = plan.run(job)?;
            if self.keeps_comments {
                written.bytes = with_comments(&written.bytes, &self.commented(text, job)?)?;
            }
            outcome.warnings = written.warnings;
            match &mut file {
                Some(file) => file.write(&written.bytes)?,
                None => outcome.printed = written.bytes,
            }
        }
        file.map(Unfinished::finish).transpose()?;
        Ok(outcome)
    }

    /// The text whose comments are kept. A name that is built in has none.
    fn commented(&self, file: Option<Bytes>, job: &Job) -> Result<Bytes> {
        if let Some(text) = file.or(self.flags.get("text").map(Bytes::copy_from_slice)) {
            return Ok(text);
        }
        let name = String::from_utf8_lossy(self.flags.get("pattern").unwrap_or_default());
        if life_engine::catalog::find(&name).is_some() {
            return Ok(Bytes::new());
        }
        match job.with_budget(|budget| job.compute().collection.text_of(&name, budget)) {
            Err(error) if error.code == Code::InvalidRequest => Ok(Bytes::new()),
            text => text.map(Bytes::from),
        }
    }
}

/// Writes the boards as they are computed, and gives the warnings.
fn stream(plan: Plan, mut file: Option<&mut Unfinished>, job: &Job) -> Result<Vec<String>> {
    let mut evolution = Box::new(plan.start(job)?);
    let warnings = evolution.warnings().to_vec();
    loop {
        let chunk = evolution.next_chunk(job)?;
        match &mut file {
            Some(file) => file.write(&chunk.lines)?,
            None => process::print(&chunk.lines)?,
        }
        match chunk.next {
            Next::More(rest) => evolution = rest,
            Next::Failure(error) => return Err(error),
            Next::End => return Ok(warnings),
        }
    }
}

/// They go after the first line, since Golly looks only there for a position or a format's name.
fn with_comments(written: &[u8], source: &[u8]) -> Result<Bytes> {
    if !matches!(written, [b'#' | b'[', ..]) {
        return Err(Code::InvalidRequest.error(COMMENTS_NEED_RLE));
    }
    let first_line = written
        .iter()
        .position(|&byte| byte == b'\n')
        .map_or(0, |end| end + 1);
    let (head, rest) = written.split_at(first_line);
    let comments: Vec<u8> = formats::comments(source)
        .flat_map(Comment::to_line)
        .collect();
    Ok([head, &comments, rest].concat().into())
}
