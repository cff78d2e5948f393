//! Where a command's boards come from.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use bytes::Bytes;

use super::flags::Flags;
use crate::collection::{self, pattern_files_under};
use crate::compute::Job;
use crate::error::{Code, Result, StartError};
use crate::wire::input::unpack::{too_large, unpack};

const CHUNK_BYTES: u64 = 64 << 10;

#[derive(Clone, PartialEq)]
pub(super) enum Input {
    File(PathBuf),
    Stdin,
    /// A flag such as `--pattern` gives the board.
    Flag,
}

impl Input {
    /// A folder stands for the pattern files under it.
    pub(super) fn list(paths: Vec<PathBuf>, flags: &Flags) -> Result<Vec<Self>, StartError> {
        match (paths.is_empty(), flags.has_source()) {
            (true, true) => return Ok(vec![Self::Flag]),
            (false, true) => return Err("a file and a flag both give a board; give one".into()),
            (true, false) if io::stdin().is_terminal() => {
                return Err(
                    "there is no board; give a file, or a flag such as --pattern glider".into(),
                );
            }
            (true, false) => return Ok(vec![Self::Stdin]),
            (false, false) => {}
        }

        let mut inputs = Vec::new();
        for path in paths {
            if path == Path::new("-") {
                inputs.push(Self::Stdin);
            } else if path.is_dir() {
                let files = pattern_files_under(&path)
                    .map_err(|cause| format!("{}: {cause}", path.display()))?;
                inputs.extend(files.into_iter().map(Self::File));
            } else {
                inputs.push(Self::File(path));
            }
        }
        if inputs.is_empty() {
            return Err(
                "there is no file there that ends in .rle, .mc, .cells, .lif, .life or .txt".into(),
            );
        }
        Ok(inputs)
    }

    /// As it was typed.
    pub(super) fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin | Self::Flag => "-".into(),
        }
    }

    /// What a result may be called.
    pub(super) fn stem(&self) -> String {
        match self {
            Self::File(path) => collection::stem(path),
            Self::Stdin | Self::Flag => "board".into(),
        }
    }

    /// The file's text, unpacked.
    pub(super) fn read(&self, job: &Job) -> Result<Option<Bytes>> {
        let bytes = match self {
            Self::File(path) => read_all(File::open(path)?, job)?,
            Self::Stdin => read_all(io::stdin().lock(), job)?,
            Self::Flag => return Ok(None),
        };
        let text = unpack(bytes, job)?;
        if text.trim_ascii().is_empty() {
            return Err(Code::InvalidBoard.error("the file is empty"));
        }
        Ok(Some(text))
    }
}

fn read_all(mut reader: impl Read, job: &Job) -> Result<Bytes> {
    let mut bytes = job.memory().buffer(0)?.hold(Vec::new());
    loop {
        job.check()?;
        bytes.make_room(CHUNK_BYTES as usize)?;
        if reader.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes)? == 0 {
            return Ok(bytes.into_bytes());
        }
        if bytes.len() as u64 > job.limits().max_body.0 {
            return Err(too_large(job));
        }
    }
}
