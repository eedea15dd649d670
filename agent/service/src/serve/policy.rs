//! The policy in force, and its reloading.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use arc_swap::{ArcSwap, ArcSwapOption};
use vetsh_base::text::{count, say};
use vetsh_policy::file::SecretSource;
use vetsh_proxy::config::{LoadedPolicy, Sources, managed};
use vetsh_proxy::decide::Decider;

use super::journal::Journal;
use super::metrics::METRICS;

/// The policy in force. A request keeps the one that it started with.
pub type Current = Arc<ArcSwap<Loaded>>;

/// Why the files as they are now are not the policy in force, if they are not.
pub type Refused = Arc<ArcSwapOption<String>>;

pub struct Loaded {
    pub decider: Decider,
    pub journal: Option<Journal>,
    /// Every file that went into it.
    files: Vec<PathBuf>,
}

impl Loaded {
    fn new(sources: &Sources) -> Result<Self> {
        let config = LoadedPolicy::from_sources(sources)?;
        let (total, failures) = config.run_tests()?;
        if let Some(first) = failures.first() {
            bail!("{} of {} failed; {first}", failures.len(), count(total, "test"));
        }
        let secrets = config.settings.mask.iter().filter_map(|secret| match &secret.source {
            SecretSource::File(path) => Some(path),
            _ => None,
        });
        let layers = config.layers.iter().map(|layer| &layer.path);
        let files = layers.chain(&config.settings.programs).chain(secrets).cloned().collect();
        let journal = Journal::open(&config.settings)?;
        let decider = Decider::new(config);
        // A secret that cannot be read should refuse this policy, and not each request.
        decider.masker()?;
        Ok(Loaded { decider, journal, files })
    }
}

/// Changes when a file is written or replaced, or when a link on the way to it is swapped, as in a ConfigMap.
#[derive(Clone, PartialEq)]
struct Stamp {
    file: (u64, u64),
    length: u64,
    changed: (i64, i64),
}

type Stamps = Vec<Option<Stamp>>;

fn stamp(path: &Path) -> Option<Stamp> {
    let it = path.metadata().ok()?;
    Some(Stamp { file: (it.dev(), it.ino()), length: it.len(), changed: (it.ctime(), it.ctime_nsec()) })
}

/// The managed policy always counts, since it may appear at any time.
fn stamps_of<'f>(files: impl IntoIterator<Item = &'f PathBuf>) -> Stamps {
    files.into_iter().map(PathBuf::as_path).chain([managed::FILE.as_ref()]).map(stamp).collect()
}

pub struct Watch {
    pub current: Current,
    pub refused: Refused,
    sources: Sources,
    /// The files as they were at the last poll, and at the last try to load them.
    seen: Stamps,
    tried: Stamps,
    /// Why that try failed.
    failure: Option<String>,
}

impl Watch {
    pub fn start(given: &[PathBuf]) -> Result<Self> {
        let sources = Sources::new(given);
        let tried = stamps_of(&sources.files);
        let loaded = Loaded::new(&sources)?;
        say(format!("policy {} is in force", loaded.decider.hash()));
        METRICS.set_policy(loaded.decider.hash());
        let current = Arc::new(ArcSwap::from_pointee(loaded));
        Ok(Watch { current, refused: Refused::default(), sources, seen: tried.clone(), tried, failure: None })
    }

    fn stamps(&mut self) -> Stamps {
        // The user's own policy counts once it appears. If it goes again, that is an error and not the default policy.
        if self.sources.files.is_empty() {
            self.sources = Sources::new(&[]);
        }
        let loaded = self.current.load();
        let others = loaded.files.iter().filter(|file| !self.sources.files.contains(file));
        stamps_of(self.sources.files.iter().chain(others))
    }

    /// Loads what has changed and then stayed the same for one poll: the first half of a file may lack its deny rules.
    pub fn poll(&mut self) {
        let now = self.stamps();
        // A pipe, as in `--policy <(…)`, cannot be read twice.
        let is_pipe = self.sources.files.iter().any(|file| file.exists() && !file.is_file() && !file.is_dir());
        // A failure may lie in a file that only the new policy names, so it is tried again.
        if now == self.seen && !is_pipe && (now != self.tried || self.failure.is_some()) {
            self.load(false);
        }
        self.seen = now;
    }

    pub fn reload(&mut self) {
        self.load(true);
    }

    fn load(&mut self, is_asked_for: bool) {
        let before = self.stamps();
        let loaded = Loaded::new(&self.sources);
        if self.stamps() != before {
            return;
        }
        let failure = loaded.as_ref().err().map(|error| format!("{error:#}"));
        let old_hash = self.current.load().decider.hash().to_owned();
        let is_news = is_asked_for || failure != self.failure;
        match loaded {
            Ok(loaded) => {
                let hash = loaded.decider.hash().to_owned();
                self.current.store(Arc::new(loaded));
                if is_news || hash != old_hash {
                    METRICS.set_policy(&hash);
                    METRICS.count_reload(true);
                    say(format!("policy {hash} is in force"));
                }
            }
            Err(error) if is_news || before != self.tried => {
                METRICS.count_reload(false);
                say(format!("warning: keeping policy {old_hash}, since the new one is refused: {error:#}"));
            }
            Err(_) => {}
        }
        // An error can quote the file, and any caller may see this one.
        let masked =
            |text: &String| self.current.load().decider.masker().map(|masker| masker.mask(text)).unwrap_or_default();
        self.refused.store(failure.as_ref().map(masked).map(Arc::new));
        (self.tried, self.failure) = (before, failure);
    }
}
