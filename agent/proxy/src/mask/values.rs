//! Secrets that are known by their value.

use std::env;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use super::ANCHOR_BYTES;
use super::shapes::Shape;
use crate::text;

pub const MIN_CONFIGURED_BYTES: usize = 3;
/// A shorter value of a variable, such as `true`, would be masked where it is no secret.
const MIN_GUESSED_BYTES: usize = 8;

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// An entry of the policy's `mask`.
pub struct Secret {
    pub source: Source,
    pub label: Option<String>,
}

pub enum Source {
    Variable(String),
    File(PathBuf),
    Text(String),
}

/// Whether a variable's name says that it holds a secret, and not where to find one.
pub fn looks_secret(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    let pointers = "FILE PATH DIR SOCK NAME TYPE MODE METHOD PROVIDER ENABLED HOST USER USERNAME";
    let is_pointer = pointers.split(' ').any(|last| name.rsplit('_').next() == Some(last));
    let words = ["KEY", "PASS", "AUTH", "PAT", "DSN", "COOKIE", "WEBHOOK", "PRIVATE"];
    let parts = ["SECRET", "TOKEN", "PASSWORD", "PASSWD", "PASSPHRASE", "CREDENTIAL", "APIKEY", "_PWD"];
    !is_pointer && (name.split('_').any(|word| words.contains(&word)) || parts.iter().any(|part| name.contains(part)))
}

/// Each value to mask, with its label.
pub fn collect(configured: &[Secret]) -> Result<Vec<(String, Vec<u8>)>> {
    let mut values = Vec::new();
    for (index, Secret { source, label }) in configured.iter().enumerate() {
        let (name, value) = match source {
            Source::Variable(name) => (name.clone(), env::var_os(name).unwrap_or_default().into_vec()),
            Source::File(path) => {
                (path.file_name().unwrap_or_default().to_string_lossy().into_owned(), text::read(path)?.into())
            }
            Source::Text(text) => ((index + 1).to_string(), text.clone().into()),
        };
        values.push((label.clone().unwrap_or(name), value.trim_ascii().to_vec()));
    }
    values.retain(|(_, value)| value.len() >= MIN_CONFIGURED_BYTES);
    for (name, value) in env::vars_os() {
        let (name, value) = (name.to_string_lossy(), value.into_vec());
        let is_path = || value.starts_with(b"/") && std::fs::exists(&*String::from_utf8_lossy(&value)).unwrap_or(false);
        if value.trim_ascii().len() >= MIN_GUESSED_BYTES && looks_secret(&name) && !is_path() {
            values.push((name.into_owned(), value.trim_ascii().to_vec()));
        }
    }
    Ok(values)
}

/// The value, and the ways in which programs commonly encode it.
pub fn spellings(value: &[u8]) -> Vec<(Vec<u8>, Shape)> {
    let in_url = percent_encode(value, RESERVED).to_string();
    let in_json = serde_json::Value::from(String::from_utf8_lossy(value)).to_string();
    let mut all = vec![value.to_vec(), in_json.as_bytes()[1..in_json.len() - 1].to_vec()];
    let lower = |(index, piece): (usize, &str)| {
        if index == 0 { piece.to_owned() } else { piece[..2].to_lowercase() + &piece[2..] }
    };
    all.push(in_url.split('%').enumerate().map(lower).collect::<Vec<_>>().join("%").into());
    all.push(in_json[1..in_json.len() - 1].replace('/', "\\/").into());
    all.extend([in_url.replace("%20", "+"), in_url.replace("%2F", "/"), in_url].map(String::into_bytes));
    let mut encoded = Vec::new();
    for engine in [STANDARD_NO_PAD, URL_SAFE_NO_PAD] {
        encoded.push(engine.encode(value).into_bytes());
        // Inside a longer text the value can start at any byte of a group. The characters at its edges then vary.
        for offset in 0..3 {
            let shifted = engine.encode([&[0; 2][..offset], value].concat());
            encoded.push(shifted.as_bytes()[(offset * 8).div_ceil(6)..(offset + value.len()) * 8 / 6].to_vec());
        }
    }
    // `grep` shows one line of a longer secret.
    let lines = value.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| line.len() >= 16);
    all.extend(lines.filter(|line| !line.starts_with(b"-----")).map(<[u8]>::to_vec));
    // A line may end inside the bytes that are searched for, so the rest is looked for on its own too.
    let rests: Vec<_> = encoded.iter().filter_map(|spelling| Some(spelling.get(ANCHOR_BYTES..)?.to_vec())).collect();
    let encoded = encoded.into_iter().chain(rests).filter(|spelling| spelling.len() >= MIN_GUESSED_BYTES);
    let mut all: Vec<_> =
        all.into_iter().map(|it| (it, Shape::Exact)).chain(encoded.map(|it| (it, Shape::Wrapped))).collect();
    all.sort();
    all.dedup();
    all
}
