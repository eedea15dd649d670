//! Text on its way out to a terminal.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Whether a terminal would act on the character, or show it as nothing or as a plain space.
pub fn is_hidden(c: char) -> bool {
    match c {
        '\n' | ' '..='~' => false,
        '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}' => true,
        _ => c.is_whitespace() || c.escape_debug().len() > 1,
    }
}

/// Two lower-case digits for each byte.
pub fn hex(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::with_capacity(2 * bytes.as_ref().len());
    for byte in bytes.as_ref() {
        text.extend([byte >> 4, byte & 15].map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])));
    }
    text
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

fn warned() -> MutexGuard<'static, BTreeSet<String>> {
    static WARNED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    WARNED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For what an agent would otherwise say again at each command, such as a flaw in a file that it reads each time.
pub fn warn_once(warning: String) {
    if warned().insert(warning.clone()) {
        say(format!("warning: {warning}"));
    }
}

pub fn warnings_given() -> Vec<String> {
    warned().iter().cloned().collect()
}

/// Takes over the [`warnings_given`] of the process that started this one.
pub fn assume_warned(warnings: Vec<String>) {
    warned().extend(warnings);
}

/// `1 rule`, `2 rules`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// An operating system error as bash words it, without Rust's `(os error 2)`.
pub fn cause(error: &std::io::Error) -> String {
    error.raw_os_error().map_or_else(|| error.to_string(), |code| nix::errno::Errno::from_raw(code).desc().to_owned())
}
