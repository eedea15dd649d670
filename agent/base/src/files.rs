//! Files that are read as text, or written for their owner alone.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use atomic_write_file::AtomicWriteFile;
use encoding_rs_io::DecodeReaderBytesBuilder;

const MAX_FILE_BYTES: u64 = 16 * 1024 * 1024;

/// Gives UTF-8 with no byte order mark. Bytes that are not UTF-8 pass unchanged, so that the caller can refuse them.
pub fn decoded(input: impl Read) -> BufReader<impl Read> {
    BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input))
}

/// Reads a policy, a spec or another tool's settings.
pub fn read_text(path: &Path) -> Result<String> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    read_open_text(&file, path)
}

/// As [`read_text`], for a file that is open already.
pub fn read_open_text(file: &File, path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = decoded(file).take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "{}: the file is larger than 16 MiB", path.display());
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.iter().filter(|byte| **byte == b'\n').count() + 1;
        anyhow!("{}:{line}: this line is not UTF-8", path.display())
    })
}

/// What [`read_line`] found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Line {
    Whole,
    /// It is past the limit, and the rest of it has not been read.
    TooLong,
    End,
}

/// Replaces `line` with the next one, and never holds more than `limit` bytes of it.
pub fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>, limit: usize) -> io::Result<Line> {
    line.clear();
    if input.take(limit as u64 + 1).read_until(b'\n', line)? == 0 {
        return Ok(Line::End);
    }
    if line.len() <= limit || line.ends_with(b"\n") {
        return Ok(Line::Whole);
    }
    Ok(Line::TooLong)
}

/// Options that create a file for its owner alone.
pub fn private_file() -> OpenOptions {
    let mut options = File::options();
    options.create(true).mode(0o600);
    options
}

/// Makes the directory, and any that are missing above it, for their owner alone.
pub fn make_private_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

/// A reader sees the old file or the new one, with the same mode and owner. A new file is for its owner alone.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    replace_with(path, |file| file.write_all(content))
}

/// As [`replace`], where `write` fills the new file before it takes the place of the old.
pub fn replace_with(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let mut file = AtomicWriteFile::options().mode(0o600).open(path)?;
    write(file.as_file_mut())?;
    file.commit()
}
