//! Where `step` puts its results. A file is written under another name and then renamed, so it is
//! whole or it is not touched.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::input::Input;
use super::kinds::FileKind;
use crate::error::{Code, Result, StartError};

/// In `-o`, this stands for the name of each input.
const PLACEHOLDER: &str = "{}";

pub(super) enum Destination {
    Stdout,
    File(PathBuf),
    /// A path with the [`PLACEHOLDER`] in it.
    Template(String),
}

impl Destination {
    /// Also says which kind of file is written there. `chosen` wins over the ending.
    pub(super) fn new(
        output: Option<PathBuf>,
        chosen: Option<FileKind>,
    ) -> Result<(Self, FileKind), StartError> {
        let Some(path) = output.filter(|path| path != Path::new("-")) else {
            return Ok((Self::Stdout, chosen.unwrap_or(FileKind::AsItCame)));
        };
        let text = path.to_string_lossy();
        if path.is_dir() || text.ends_with(std::path::is_separator) {
            let kind = chosen.unwrap_or(FileKind::Rle);
            let template = path.join(format!("{PLACEHOLDER}.{}", kind.ending()));
            return Ok((Self::Template(template.to_string_lossy().into()), kind));
        }

        let kind = match chosen {
            Some(kind) => kind,
            None => FileKind::of(&path)?.unwrap_or(FileKind::AsItCame),
        };
        if text.contains(PLACEHOLDER) {
            return Ok((Self::Template(text.into()), kind));
        }
        Ok((Self::File(path), kind))
    }

    pub(super) fn path_for(&self, input: &Input) -> Option<PathBuf> {
        match self {
            Self::Stdout => None,
            Self::File(path) => Some(path.clone()),
            Self::Template(template) => Some(template.replace(PLACEHOLDER, &input.stem()).into()),
        }
    }

    /// Refuses, before any work, to write one result over another or over an input. An input may be
    /// replaced only by naming it.
    pub(super) fn check(&self, inputs: &[Input]) -> Result<(), StartError> {
        if let Self::File(_) = self
            && inputs.len() > 1
        {
            return Err(
                "-o names one file for several; give a folder, or a name such as 'out/{}.gif'"
                    .into(),
            );
        }
        if !matches!(self, Self::Template(_)) {
            return Ok(());
        }

        let real = |path: &Path| path.canonicalize().unwrap_or(path.into());
        let mut owners = HashMap::new();
        for input in inputs {
            if let Input::File(path) = input {
                owners.insert(real(path), input.name());
            }
        }
        for input in inputs {
            if let Some(path) = self.path_for(input)
                && let Some(owner) = owners.insert(real(&path), format!("that of {}", input.name()))
            {
                return Err(
                    format!("the result of {} would overwrite {owner}", input.name()).into(),
                );
            }
        }
        Ok(())
    }
}

/// A file that is removed again unless it is [finished](Self::finish).
pub(super) struct Unfinished {
    file: File,
    path: PathBuf,
    /// None for a device or a pipe, which is written as it is.
    temporary: Option<PathBuf>,
}

impl Unfinished {
    pub(super) fn create(path: &Path) -> Result<Self> {
        Self::try_create(path).map_err(|cause| unwritable(path, cause))
    }

    fn try_create(path: &Path) -> io::Result<Self> {
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self {
                file: File::create(path)?,
                path: path.into(),
                temporary: None,
            });
        }
        if existing
            .as_ref()
            .is_some_and(|old| old.permissions().readonly())
        {
            return Err(io::ErrorKind::PermissionDenied.into());
        }

        // A link keeps pointing at the result.
        let path = path.canonicalize().unwrap_or(path.into());
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        let temporary = path.with_file_name(format!(".life-server-{}", uuid::Uuid::new_v4()));
        let file = File::create_new(&temporary)?;
        let unfinished = Self {
            file,
            path,
            temporary: Some(temporary),
        };
        if let Some(old) = existing {
            unfinished.file.set_permissions(old.permissions())?;
        }
        Ok(unfinished)
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file
            .write_all(bytes)
            .map_err(|cause| unwritable(&self.path, cause))
    }

    pub(super) fn finish(mut self) -> Result<()> {
        if let Some(temporary) = &self.temporary {
            fs::rename(temporary, &self.path).map_err(|cause| unwritable(&self.path, cause))?;
            self.temporary = None;
        }
        Ok(())
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            let _ = fs::remove_file(temporary);
        }
    }
}

fn unwritable(path: &Path, cause: io::Error) -> crate::error::Error {
    Code::Internal.error(format!("can't write {}: {cause}", path.display()))
}
