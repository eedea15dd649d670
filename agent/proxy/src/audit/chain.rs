//! Each line ends in the hash of the one before it, and then in its own: `…,"prev":"…","hash":"…"}`.
//!
//! A line's hash is the first half of the SHA-256 of all its bytes before `,"hash"`. `prev` is null where the writer
//! could not tell what came before, as at the start of a file.

use memchr::memchr;
use sha2::{Digest, Sha256};
use vetsh_base::text::hex;

const DIGITS: usize = 32;
const BEFORE_PREV: &[u8] = br#","prev":"#;
const BEFORE_HASH: &[u8] = br#","hash":""#;
const AFTER_HASH: &[u8] = b"\"}";
/// How much of a file's end holds the last hash, with the line feed.
pub(super) const TAIL_BYTES: usize = BEFORE_HASH.len() + DIGITS + AFTER_HASH.len() + 1;

pub type Hash = [u8; DIGITS];

fn hash_of(body: &[u8]) -> Hash {
    let mut hash = [0; DIGITS];
    hash.copy_from_slice(hex(&Sha256::digest(body)[..DIGITS / 2]).as_bytes());
    hash
}

/// Parts a line, or the end of one, into what is hashed and the hash that it claims.
fn split(line: &[u8]) -> Option<(&[u8], &Hash)> {
    let (rest, hash) = line.trim_ascii_end().strip_suffix(AFTER_HASH)?.split_last_chunk()?;
    Some((rest.strip_suffix(BEFORE_HASH)?, hash))
}

pub(super) fn last_hash(tail: &[u8]) -> Option<Hash> {
    split(tail).map(|(_, hash)| *hash)
}

/// Adds the lines, each a JSON object, to `all`. They are chained on from `prev`, which becomes the hash of the last.
pub(super) fn link(mut lines: &[u8], prev: &mut Option<Hash>, all: &mut Vec<u8>) {
    while !lines.is_empty() {
        let end = memchr(b'\n', lines).unwrap_or(lines.len());
        if let Some(line) = lines[..end].strip_suffix(b"}") {
            let start = all.len();
            all.extend_from_slice(line);
            all.extend_from_slice(BEFORE_PREV);
            match prev {
                Some(hash) => {
                    all.push(b'"');
                    all.extend_from_slice(hash);
                    all.push(b'"');
                }
                None => all.extend_from_slice(b"null"),
            }
            let hash = prev.insert(hash_of(&all[start..]));
            for part in [BEFORE_HASH, hash, AFTER_HASH, b"\n"] {
                all.extend_from_slice(part);
            }
        }
        lines = lines.get(end + 1..).unwrap_or_default();
    }
}

/// What a line says of its place in the chain.
pub enum Link {
    /// It has no hash.
    Unchained,
    /// It is not what was hashed.
    Altered {
        hash: Hash,
    },
    Sound {
        prev: Option<Hash>,
        hash: Hash,
    },
}

pub fn link_of(line: &[u8]) -> Link {
    let Some((body, &hash)) = split(line) else { return Link::Unchained };
    if hash_of(body) != hash {
        return Link::Altered { hash };
    }
    let prev = body.strip_suffix(b"\"").and_then(<[u8]>::last_chunk).copied();
    Link::Sound { prev, hash }
}
