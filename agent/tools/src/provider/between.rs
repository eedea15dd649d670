//! The range of time that many of HolmesGPT's tools take.

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::Deserialize;
use vetsh_toolset::time::window;

/// The arguments `start` and `end`.
#[derive(Clone, Default, Deserialize, JsonSchema)]
pub struct Between {
    /// ISO 8601, or an age such as 2h
    pub start: Option<String>,
    pub end: Option<String>,
}

impl Between {
    pub fn or_last(&self, usual: SignedDuration) -> Result<(Timestamp, Timestamp)> {
        window(self.start.as_deref(), self.end.as_deref(), usual)
    }
}
