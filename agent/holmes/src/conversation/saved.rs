//! The file of one conversation, which is added to after each message.
//!
//! It is one JSON object with a message on each line. A new message is written over the closing brackets, along with new
//! ones, so a step costs the same however long the conversation is. If holmes is killed inside that write, only the last
//! line is lost. Nothing is ever taken out: the file keeps what compaction removes from the model's context.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{Read, Write};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::json;
use vetsh_base::dirs::holmes as holmes_folder;
use vetsh_base::files::{decoded, make_private_folder};

use super::{Message, Role};

const VERSION: u32 = 1;
const END: &str = "\n]}\n";
const UNFINISHED: &str = "Error: holmes ended before this call's result was saved. It may or may not have run.";

#[derive(Deserialize)]
struct Stored {
    version: u32,
    instance: Option<String>,
    messages: Vec<Message>,
}

pub struct Saved {
    path: PathBuf,
    /// It is locked for as long as it is open, so that two runs never add to one conversation.
    file: File,
    /// Where the closing brackets start.
    end: u64,
    is_empty: bool,
}

/// A conversation that has been read and locked, and that nothing has been added to yet.
pub struct Resumed {
    path: PathBuf,
    _lock: File,
    /// The Redis instance that it was about.
    pub instance: Option<String>,
    /// Without the system prompt.
    pub messages: Vec<Message>,
}

fn folder() -> Result<PathBuf> {
    Ok(holmes_folder().context("HOME is not set")?.join("conversations"))
}

fn id_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The file with this id, or the one that was last added to.
fn find(id: Option<&str>) -> Option<PathBuf> {
    let files = folder().ok()?.read_dir().ok()?.flatten().map(|entry| entry.path());
    let is_wanted =
        |file: &PathBuf| file.extension().is_some_and(|it| it == "json") && id.is_none_or(|id| id_of(file) == id);
    files.filter(is_wanted).max_by_key(|file| file.metadata().and_then(|it| it.modified()).ok())
}

/// A file whose last write was cut short is read up to its last whole line.
fn parse(bytes: &[u8]) -> Result<Stored> {
    let error = match serde_json::from_slice(bytes) {
        Ok(stored) => return Ok(stored),
        Err(error) => error,
    };
    if error.is_eof()
        && let Some(end) = bytes.iter().rposition(|byte| *byte == b'\n')
    {
        let lines = &bytes[..end];
        let mended = [lines.strip_suffix(b",").unwrap_or(lines), END.as_bytes()].concat();
        if let Ok(stored) = serde_json::from_slice(&mended) {
            return Ok(stored);
        }
    }
    Err(error.into())
}

/// Providers refuse a call that has no result.
fn close_calls(messages: &mut Vec<Message>) {
    let Some(step) = messages.iter().rposition(|message| message.role != Role::Tool) else { return };
    for call in messages[step].tool_calls.clone() {
        if !messages[step..].iter().any(|message| message.tool_call_id.as_ref() == Some(&call.id)) {
            messages.push(Message::result(&call, UNFINISHED));
        }
    }
}

impl Resumed {
    pub fn open(id: Option<&str>) -> Result<Self> {
        let named = id.map(|id| format!("`{id}` ")).unwrap_or_default();
        let path = find(id).with_context(|| format!("there is no conversation {named}to resume"))?;
        let file = File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
        // Whoever resumes it puts a new file in its place, and holds the lock on that one.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock))
            || file.metadata()?.ino() != fs::metadata(&path)?.ino()
        {
            bail!("another holmes is adding to the conversation {}; wait for it, or use --resume=ID", id_of(&path));
        }
        let mut bytes = Vec::new();
        decoded(&file).read_to_end(&mut bytes).with_context(|| format!("cannot read {}", path.display()))?;
        let Stored { version, instance, mut messages } = parse(&bytes).with_context(|| path.display().to_string())?;
        ensure!(version <= VERSION, "{} was saved by a newer holmes", path.display());
        close_calls(&mut messages);
        Ok(Resumed { path, _lock: file, instance, messages })
    }

    pub fn id(&self) -> String {
        id_of(&self.path)
    }

    /// Writes the file anew, in the layout that can be added to.
    pub fn go_on(&self) -> Result<Saved> {
        Saved::write(self.path.clone(), self.instance.as_deref(), &self.messages)
    }
}

impl Saved {
    pub fn exists(id: &str) -> bool {
        find(Some(id)).is_some()
    }

    /// Names sort by when they began. The random part tells apart machines that share a home directory.
    pub fn start(instance: Option<&str>, messages: &[Message]) -> Result<Self> {
        // Its keys come from the system. The TLS library's generator would take 40 ms to start.
        let random = RandomState::new().hash_one(());
        let time = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S");
        let path = folder()?.join(format!("{time}-{random:016x}.json"));
        Saved::write(path, instance, messages)
    }

    fn write(path: PathBuf, instance: Option<&str>, messages: &[Message]) -> Result<Self> {
        let instance = instance.map(|name| format!("\"instance\": {}, ", json!(name))).unwrap_or_default();
        let mut text = format!("{{\"version\": {VERSION}, {instance}\"messages\": [");
        for (index, message) in messages.iter().enumerate() {
            text += &line(message, index == 0)?;
        }
        let folder = folder()?;
        let create = || {
            make_private_folder(&folder)?;
            let mut file = tempfile::NamedTempFile::new_in(&folder)?;
            // Some network file systems have no locks, which is no reason to lose the conversation.
            let _ = file.as_file().try_lock();
            file.write_all(text.as_bytes())?;
            file.write_all(END.as_bytes())?;
            // It may take the place of the only copy.
            if messages.len() > 1 {
                file.as_file().sync_data()?;
            }
            anyhow::Ok(file.persist(&path)?)
        };
        let file = create().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Saved { path, file, end: text.len() as u64, is_empty: messages.is_empty() })
    }

    pub fn id(&self) -> String {
        id_of(&self.path)
    }

    pub fn add(&mut self, message: &Message) -> Result<()> {
        let line = line(message, self.is_empty)?;
        let written = self.file.write_all_at([&line, END].concat().as_bytes(), self.end);
        written.with_context(|| format!("cannot write {}", self.path.display()))?;
        self.end += line.len() as u64;
        self.is_empty = false;
        Ok(())
    }
}

fn line(message: &Message, is_first: bool) -> Result<String> {
    Ok(format!("{}\n{}", if is_first { "" } else { "," }, serde_json::to_string(message)?))
}
