//! Text on its way in from a file, or out to a terminal.

use std::borrow::Cow;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

const MAX_FILE_BYTES: u64 = 16 * 1024 * 1024;

/// Reads a policy, a spec or another tool's settings.
pub fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "{}: the file is larger than 16 MiB", path.display());
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let line = || text.split('\n').position(|line| line.contains('\u{fffd}')).unwrap_or_default() + 1;
    ensure!(!is_malformed, "{}:{}: this line is not UTF-8", path.display(), line());
    Ok(text.into_owned())
}

/// Whether a terminal would act on the character, or show it as nothing or as a plain blank.
pub fn is_hidden(c: char) -> bool {
    match c {
        '\n' | ' '..='~' => false,
        '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}' => true,
        _ => c.is_whitespace() || c.escape_debug().len() > 1,
    }
}

/// The text with control and direction characters written as escapes. Line feeds stay.
pub fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hidden) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hidden(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown.into()
}

/// As [`visible`], on one line.
pub fn one_line(text: &str) -> String {
    visible(text).replace('\n', "\\n")
}

/// The name in front of our messages, if it is not `vetsh`.
pub static PROGRAM: std::sync::OnceLock<&str> = std::sync::OnceLock::new();

/// Writes a line of our own to stderr. With no stderr, there is nobody to tell.
pub fn say(message: impl std::fmt::Display) {
    let _ = std::io::stderr()
        .write_all(format!("{}: {}\n", PROGRAM.get().unwrap_or(&"vetsh"), visible(&message.to_string())).as_bytes());
}

/// `1 rule`, `2 rules`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// An operating system error as bash words it, without Rust's `(os error 2)`.
pub fn cause(error: &std::io::Error) -> String {
    error.raw_os_error().map_or_else(|| error.to_string(), |code| nix::errno::Errno::from_raw(code).desc().to_owned())
}
