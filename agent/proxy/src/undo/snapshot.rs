//! The state of a work tree at one moment, and how it is written down.

use std::io::{self, Read, Write};

use sha2::{Digest, Sha256};

use super::tree::{Kind, Stat};

pub type Hash = [u8; 32];

#[derive(Clone, PartialEq, Eq)]
pub enum Content {
    Folder,
    /// The folder of a submodule or a nested repository, in which the outer ignore rules do not hold.
    Repository,
    Link(Vec<u8>),
    /// A file of which the store has a copy.
    Copied(Hash),
    /// A file that a blob in HEAD matched byte for byte.
    Borrowed {
        hash: Hash,
        blob: String,
    },
    /// Something was there. If it was a folder, nothing is known of what it held.
    Unsaved,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Entry {
    pub path: Vec<u8>,
    pub stat: Stat,
    /// Whether it was old enough, when it was read, that any later write must show in `stat`.
    pub is_settled: bool,
    pub content: Content,
}

impl Entry {
    pub fn hash(&self) -> Option<&Hash> {
        match &self.content {
            Content::Copied(hash) | Content::Borrowed { hash, .. } => Some(hash),
            _ => None,
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder | Content::Repository)
    }

    /// Whether restoring either would give the same.
    pub fn is_like(&self, other: &Entry) -> bool {
        let is_same_content = self.content == other.content || self.hash().is_some() && self.hash() == other.hash();
        is_same_content && self.stat.mode == other.stat.mode && self.path == other.path
    }
}

#[derive(Default, PartialEq, Eq)]
pub struct Snapshot {
    /// When it was last made sure that the store and Git have what the entries refer to, in nanoseconds.
    pub verified: i64,
    /// In order of path, so a folder comes before what it holds.
    pub entries: Vec<Entry>,
}

const KINDS: [Kind; 4] = [Kind::File, Kind::Link, Kind::Folder, Kind::Special];

impl Snapshot {
    pub fn position(&self, path: &[u8]) -> Option<usize> {
        self.entries.binary_search_by(|entry| entry.path.as_slice().cmp(path)).ok()
    }

    pub fn get(&self, path: &[u8]) -> Option<&Entry> {
        self.position(path).map(|at| &self.entries[at])
    }

    pub fn is_like(&self, other: &Snapshot) -> bool {
        self.entries.len() == other.entries.len() && self.entries.iter().zip(&other.entries).all(|(a, b)| a.is_like(b))
    }

    pub fn encode(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.verified.to_le_bytes())?;
        out.write_all(&(self.entries.len() as u64).to_le_bytes())?;
        for Entry { path, stat, is_settled, content } in &self.entries {
            write_text(out, path)?;
            out.write_all(&[stat.kind as u8, u8::from(*is_settled)])?;
            out.write_all(&stat.mode.to_le_bytes())?;
            out.write_all(&stat.size.to_le_bytes())?;
            out.write_all(&stat.inode.to_le_bytes())?;
            out.write_all(&stat.changed.to_le_bytes())?;
            out.write_all(&stat.modified.to_le_bytes())?;
            match content {
                Content::Folder => out.write_all(b"d")?,
                Content::Repository => out.write_all(b"r")?,
                Content::Unsaved => out.write_all(b"u")?,
                Content::Link(target) => {
                    out.write_all(b"l")?;
                    write_text(out, target)?;
                }
                Content::Copied(hash) => {
                    out.write_all(b"c")?;
                    out.write_all(hash)?;
                }
                Content::Borrowed { hash, blob } => {
                    out.write_all(b"b")?;
                    out.write_all(hash)?;
                    write_text(out, blob.as_bytes())?;
                }
            }
        }
        Ok(())
    }

    /// `None` if it is damaged.
    pub fn decode(bytes: &[u8]) -> Option<Snapshot> {
        let mut fields = Fields { rest: bytes };
        let verified = i64::from_le_bytes(fields.fixed()?);
        let count = u64::from_le_bytes(fields.fixed()?);
        let mut entries = Vec::new();
        for _ in 0..count {
            entries.push(fields.entry()?);
        }
        fields.rest.is_empty().then_some(Snapshot { verified, entries })
    }
}

fn write_text(out: &mut impl Write, text: &[u8]) -> io::Result<()> {
    out.write_all(text)?;
    out.write_all(&[0])
}

struct Fields<'b> {
    rest: &'b [u8],
}

impl Fields<'_> {
    fn fixed<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (field, rest) = self.rest.split_first_chunk()?;
        self.rest = rest;
        Some(*field)
    }

    fn text(&mut self) -> Option<Vec<u8>> {
        let (text, rest) = self.rest.split_at(memchr::memchr(0, self.rest)?);
        self.rest = &rest[1..];
        Some(text.to_vec())
    }

    fn entry(&mut self) -> Option<Entry> {
        let path = self.text()?;
        let [kind, is_settled] = self.fixed()?;
        let stat = Stat {
            kind: *KINDS.get(usize::from(kind))?,
            mode: u16::from_le_bytes(self.fixed()?),
            size: u64::from_le_bytes(self.fixed()?),
            inode: u64::from_le_bytes(self.fixed()?),
            changed: i64::from_le_bytes(self.fixed()?),
            modified: i64::from_le_bytes(self.fixed()?),
        };
        let content = match &self.fixed()? {
            b"d" => Content::Folder,
            b"r" => Content::Repository,
            b"u" => Content::Unsaved,
            b"l" => Content::Link(self.text()?),
            b"c" => Content::Copied(self.fixed()?),
            b"b" => Content::Borrowed { hash: self.fixed()?, blob: String::from_utf8(self.text()?).ok()? },
            _ => return None,
        };
        Some(Entry { path, stat, is_settled: is_settled == 1, content })
    }
}

/// Copies `input` to its end, and gives the hash of what passed.
pub fn copy_hashed(mut input: impl Read, mut output: impl Write) -> io::Result<Hash> {
    let mut hasher = Sha256::new();
    let mut buffer = [0; 16 * 1024];
    loop {
        match input.read(&mut buffer) {
            Ok(0) => return Ok(hasher.finalize().into()),
            Ok(length) => {
                hasher.update(&buffer[..length]);
                output.write_all(&buffer[..length])?;
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
