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
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::json;
use vetsh_base::dirs::holmes as holmes_folder;
use vetsh_base::files::{decoded, make_private_folder};
use vetsh_toolset::Status;

use super::{Message, Note, Role, guess_status};

const VERSION: u32 = 1;
const END: &str = "\n]}\n";
const UNFINISHED: &str = "Error: holmes ended before this call's result was saved. It may or may not have run.";

/// The file's form.
#[derive(Deserialize)]
struct Content {
    version: u32,
    instance: Option<String>,
    #[serde(default)]
    more_instances: Vec<String>,
    messages: Vec<Line<Message>>,
}

#[derive(Serialize, Deserialize)]
struct Line<M> {
    #[serde(flatten)]
    message: M,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Status>,
}

impl Line<Message> {
    fn into_message(self) -> Message {
        let Line { message, time, summary, status } = self;
        let status = status.or_else(|| (message.role == Role::Tool).then(|| guess_status(&message.content)));
        Message { note: Note { time: time.and_then(|time| time.parse().ok()), summary, status }, ..message }
    }
}

/// A conversation as it was saved.
pub struct Stored {
    /// The Redis instances that it was about.
    pub instances: Vec<String>,
    /// Without the system prompt.
    pub messages: Vec<Message>,
}

pub struct SavedFile {
    pub id: String,
    pub path: PathBuf,
    pub updated: Timestamp,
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
    pub stored: Stored,
}

fn folder() -> Result<PathBuf> {
    Ok(holmes_folder().context("HOME is not set")?.join("conversations"))
}

fn id_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The one that was last added to comes first.
pub fn saved_files() -> Vec<SavedFile> {
    let mut files = Vec::new();
    for entry in folder().into_iter().flat_map(|folder| folder.read_dir()).flatten().flatten() {
        let path = entry.path();
        if path.extension().is_some_and(|it| it == "json") {
            let updated = path.metadata().and_then(|it| it.modified()).ok().and_then(|time| time.try_into().ok());
            files.push(SavedFile { id: id_of(&path), path, updated: updated.unwrap_or_default() });
        }
    }
    files.sort_by(|a, b| (b.updated, &b.id).cmp(&(a.updated, &a.id)));
    files
}

/// The file with this id, or the one that was last added to.
pub fn saved_file(id: Option<&str>) -> Option<SavedFile> {
    saved_files().into_iter().find(|file| id.is_none_or(|id| file.id == id))
}

/// A file whose last write was cut short is read up to its last whole line.
fn parse(bytes: &[u8]) -> Result<Content> {
    let error = match serde_json::from_slice(bytes) {
        Ok(stored) => return Ok(stored),
        Err(error) => error,
    };
    if error.is_eof() {
        // The last line may be whole, and lack only what follows it.
        for end in [bytes.len(), bytes.iter().rposition(|byte| *byte == b'\n').unwrap_or(0)] {
            let lines = &bytes[..end];
            let mended = [lines.strip_suffix(b",").unwrap_or(lines), END.as_bytes()].concat();
            if let Ok(stored) = serde_json::from_slice(&mended) {
                return Ok(stored);
            }
        }
    }
    Err(error.into())
}

/// Providers refuse a call that has no result.
fn close_calls(messages: &mut Vec<Message>) {
    let Some(step) = messages.iter().rposition(|message| message.role != Role::Tool) else { return };
    for call in messages[step].tool_calls.clone() {
        if !messages[step..].iter().any(|message| message.tool_call_id.as_ref() == Some(&call.id)) {
            messages.push(Message::result(&call, Status::Error, UNFINISHED));
        }
    }
}

impl Stored {
    /// It takes no lock, so it can read a conversation that is under way.
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| decoded(file).read_to_end(&mut bytes));
        read.with_context(|| format!("cannot read {}", path.display()))?;
        let content = parse(&bytes).with_context(|| path.display().to_string())?;
        ensure!(content.version <= VERSION, "{} was saved by a newer holmes", path.display());
        Ok(Stored {
            instances: content.instance.into_iter().chain(content.more_instances).collect(),
            messages: content.messages.into_iter().map(Line::into_message).collect(),
        })
    }
}

impl Resumed {
    pub fn open(id: Option<&str>) -> Result<Self> {
        let named = id.map(|id| format!("`{id}` ")).unwrap_or_default();
        let path = saved_file(id).with_context(|| format!("there is no conversation {named}to resume"))?.path;
        let file = File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
        // Whoever resumes it puts a new file in its place, and holds the lock on that one.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock))
            || file.metadata()?.ino() != fs::metadata(&path)?.ino()
        {
            bail!("another holmes is adding to the conversation {}; wait for it, or use --resume=ID", id_of(&path));
        }
        let mut stored = Stored::read(&path)?;
        close_calls(&mut stored.messages);
        Ok(Resumed { path, _lock: file, stored })
    }

    pub fn id(&self) -> String {
        id_of(&self.path)
    }

    /// Writes the file anew, in the layout that can be added to.
    pub fn go_on(&self) -> Result<Saved> {
        Saved::write(self.path.clone(), &self.stored.instances, &self.stored.messages)
    }
}

impl Saved {
    pub fn exists(id: &str) -> bool {
        saved_file(Some(id)).is_some()
    }

    /// Names sort by when they began. The random part tells apart machines that share a home directory.
    pub fn start(instances: &[String], messages: &[Message]) -> Result<Self> {
        // Its keys come from the system. The TLS library's generator would take 40 ms to start.
        let random = RandomState::new().hash_one(());
        let time = Timestamp::now().strftime("%Y%m%d-%H%M%S");
        let path = folder()?.join(format!("{time}-{random:016x}.json"));
        Saved::write(path, instances, messages)
    }

    fn write(path: PathBuf, instances: &[String], messages: &[Message]) -> Result<Self> {
        let mut text = format!("{{\"version\": {VERSION}, ");
        if let Some((first, more)) = instances.split_first() {
            text += &format!("\"instance\": {}, ", json!(first));
            if !more.is_empty() {
                text += &format!("\"more_instances\": {}, ", json!(more));
            }
        }
        text += "\"messages\": [";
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
    let Note { time, summary, status } = &message.note;
    let summary = summary.clone().filter(|summary| !summary.is_empty() && *summary != message.content);
    let line = Line { message, time: time.map(|time| format!("{time:.0}")), summary, status: *status };
    Ok(format!("{}\n{}", if is_first { "" } else { "," }, serde_json::to_string(&line)?))
}
