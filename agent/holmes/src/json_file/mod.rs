//! The file that `--json-output-file` names. It is for its owner alone.

mod turn;

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use vetsh_base::files::replace_with;

const LIST_END: &str = "\n]\n";

/// These may lead to a regular file, which the shell has opened for us.
const DESCRIPTORS: [&str; 3] = ["/dev/stdout", "/dev/stderr", "/dev/fd"];

/// Such as a pipe, which can be neither replaced nor written over.
fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file() || DESCRIPTORS.iter().any(|descriptor| path.starts_with(descriptor))
}

/// Replaces the file whole.
pub fn write(path: &Path, json: &Value) -> Result<()> {
    replace(path, |file| write_json(file, "", json, "\n")).with_context(|| format!("cannot write {}", path.display()))
}

fn write_json(file: &mut dyn Write, before: &str, json: &Value, after: &str) -> io::Result<()> {
    let mut file = BufWriter::with_capacity(1 << 16, file);
    write!(file, "{before}{json:#}{after}")?;
    file.flush()
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if is_stream(path) {
        return write(&mut File::options().append(true).open(path)?);
    }
    let Ok(existing) = path.canonicalize() else { return replace_with(path, |file| write(file)) };
    // The new file takes the mode of the old one.
    fs::set_permissions(&existing, Permissions::from_mode(0o600))?;
    replace_with(&existing, |file| write(file))
}

/// A list that is valid after each item, which is written over the closing bracket.
pub struct List {
    path: PathBuf,
    file: File,
    /// A stream gets the list whole, at the end, since answers may go to it meanwhile.
    held: Option<Vec<Value>>,
    is_empty: bool,
}

impl List {
    pub fn create(path: PathBuf) -> Result<Self> {
        let held = is_stream(&path).then(Vec::new);
        let open = || {
            if held.is_none() {
                replace(&path, |file| write!(file, "[{LIST_END}"))?;
            }
            File::options().write(true).append(held.is_some()).open(&path)
        };
        let file = open().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(List { path, file, held, is_empty: true })
    }

    pub fn add(&mut self, item: Value) -> Result<()> {
        if let Some(held) = &mut self.held {
            held.push(item);
            return Ok(());
        }
        let separator = if std::mem::take(&mut self.is_empty) { "\n" } else { ",\n" };
        self.file.seek(SeekFrom::End(-(LIST_END.len() as i64)))?;
        write_json(&mut self.file, separator, &item, LIST_END)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn finish(mut self) -> Result<()> {
        let Some(held) = self.held else { return Ok(()) };
        write_json(&mut self.file, "", &held.into(), "\n")
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_in_shared_memory_is_no_stream() {
        assert!(!is_stream(Path::new("/dev/shm/holmes-answer.json")));
        assert!(is_stream(Path::new("/dev/stdout")) && is_stream(Path::new("/dev/fd/3")));
    }
}
