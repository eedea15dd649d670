//! Commands that go on after their call has been answered.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::lock;
use super::running::Running;

pub const MOST_JOBS: usize = 8;
/// So many jobs whose end has been read can be asked for it again.
const MOST_REMEMBERED: usize = 64;

pub struct Jobs {
    places: Arc<Semaphore>,
    by_id: Mutex<BTreeMap<usize, Job>>,
}

/// One of [`MOST_JOBS`].
pub struct Place {
    _permit: OwnedSemaphorePermit,
}

struct Job {
    running: Arc<Running>,
    /// A job that has ended still holds output, so it keeps its place until that has been read.
    place: Option<Place>,
}

impl Jobs {
    pub fn new() -> Self {
        Jobs { places: Arc::new(Semaphore::new(MOST_JOBS)), by_id: Mutex::default() }
    }

    pub fn reserve(&self) -> Result<Place> {
        let permit = self.places.clone().try_acquire_owned().map_err(|_| {
            anyhow!("there can be only {MOST_JOBS} jobs, so stop one or poll one that has ended; {}", self.listed())
        })?;
        Ok(Place { _permit: permit })
    }

    /// Returns its id.
    pub fn add(&self, running: Running, place: Place) -> usize {
        let mut jobs = lock(&self.by_id);
        // The newest is never the one that is forgotten, so no id is used twice.
        let id = jobs.last_key_value().map_or(1, |(last, _)| last + 1);
        jobs.insert(id, Job { running: Arc::new(running), place: Some(place) });
        id
    }

    pub fn find(&self, id: usize) -> Result<Arc<Running>> {
        let running = lock(&self.by_id).get(&id).map(|job| job.running.clone());
        running.ok_or_else(|| anyhow!("there is no job {id}; {}", self.listed()))
    }

    /// Frees the place of a job whose end has been read.
    pub fn retire(&self, id: usize) {
        let mut jobs = lock(&self.by_id);
        if let Some(job) = jobs.get_mut(&id) {
            job.place = None;
        }
        let retired: Vec<_> = jobs.iter().filter(|(_, job)| job.place.is_none()).map(|(id, _)| *id).collect();
        if retired.len() > MOST_REMEMBERED {
            jobs.remove(&retired[0]);
        }
    }

    fn listed(&self) -> String {
        let mut ids = Vec::new();
        for (id, job) in lock(&self.by_id).iter() {
            if job.place.is_some() {
                ids.push(id.to_string());
            }
        }
        if ids.is_empty() { "none is open".into() } else { format!("the open ones are {}", ids.join(", ")) }
    }
}
