//! Reads the files of a policy in order: the managed one, then those that are named, each with what it includes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sha2::{Digest, Sha256};
use vetsh_base::{dirs, text};
use vetsh_policy::file::PolicyFiles;
use vetsh_policy::internal::Document;

use super::managed::{self, Managed};
use super::settled;
use crate::identity;

/// One file of a policy.
pub struct Layer {
    pub path: PathBuf,
    /// It is the managed policy, or is included by that.
    pub is_managed: bool,
    /// The file that was named, if this one is only included.
    pub included_by: Option<PathBuf>,
}

pub(super) struct Joined {
    pub files: PolicyFiles,
    pub layers: Vec<Layer>,
    pub digest: Sha256,
}

impl Joined {
    fn new() -> Self {
        let files = dirs::home().map(PolicyFiles::with_home).unwrap_or_default();
        Joined { files, layers: Vec::new(), digest: Sha256::new() }
    }

    pub fn alone(file: &Path) -> Result<Self> {
        let mut joined = Joined::new();
        joined.add_with_includes(file, false, false)?;
        Ok(joined)
    }

    pub fn read(files: &[PathBuf], holmes_files: &[PathBuf]) -> Result<Self> {
        let mut joined = Joined::new();
        match managed::state()? {
            Managed::Absent => {}
            Managed::Ignored(why) => text::warn_once(format!("{} is ignored, since {why}", managed::FILE)),
            Managed::Trusted => {
                // A `~` in it must not lead wherever the user points `HOME`.
                joined.files.set_home(identity::recorded_home().or_else(dirs::home));
                joined.add_with_includes(Path::new(managed::FILE), true, false)?;
                joined.files.set_home(dirs::home());
            }
        }
        joined.files.end_managed();
        for (index, path) in files.iter().chain(holmes_files).enumerate() {
            joined.add_with_includes(path, false, index >= files.len())?;
        }
        Ok(joined)
    }

    /// The managed policy, and then text that is in no file.
    pub fn with_text(name: &str, text: String) -> Result<Self> {
        let mut joined = Joined::read(&[], &[])?;
        joined.add_document(Document::parse(name.to_owned(), text)?, Path::new(name), false)?;
        joined.add_includes(Path::new(name), false)?;
        Ok(joined)
    }

    fn add_with_includes(&mut self, named: &Path, is_managed: bool, is_holmes: bool) -> Result<()> {
        self.add(Layer { path: named.to_owned(), is_managed, included_by: None }, is_holmes)?;
        self.add_includes(named, is_managed)
    }

    fn add_includes(&mut self, named: &Path, is_managed: bool) -> Result<()> {
        while let Some(path) = self.files.next_include() {
            let failed = || format!("{} includes a file that is wrong", named.display());
            if is_managed && let Some(why) = managed::distrust(&path).with_context(failed)? {
                bail!("{} includes {}, but {why}", named.display(), path.display());
            }
            self.add(Layer { path, is_managed, included_by: Some(named.to_owned()) }, false).with_context(failed)?;
        }
        Ok(())
    }

    /// A file is joined once, however many times and by whatever paths it is named.
    fn add(&mut self, layer: Layer, is_holmes: bool) -> Result<()> {
        let is_same = |other: &Layer| {
            layer.path.canonicalize().is_ok_and(|real| other.path.canonicalize().is_ok_and(|other| other == real))
        };
        if self.layers.iter().any(is_same) {
            return Ok(());
        }
        self.add_document(read_yaml(&layer.path)?, &layer.path, is_holmes)?;
        self.layers.push(layer);
        Ok(())
    }

    fn add_document(&mut self, document: Document, path: &Path, is_holmes: bool) -> Result<()> {
        add_to_digest(&mut self.digest, document.text());
        let whole = std::path::absolute(path)?;
        self.files.add_document(document, whole.parent().unwrap_or(&whole), is_holmes)
    }
}

/// Reads a policy, or another YAML file that may hold restrictions, once nobody is writing it.
pub fn read_yaml(path: &Path) -> Result<Document> {
    Document::parse(path.display().to_string(), settled::read(path)?)
}

pub(super) fn add_to_digest(digest: &mut Sha256, text: &str) {
    digest.update((text.len() as u64).to_le_bytes());
    digest.update(text);
}
