//! The directory that lasts from one call to the next.
//!
//! No process of ours moves there. A relative `--policy`, the relative paths in rules, and the project all go by where
//! the server started.

use std::path::Path;

use anyhow::{Result, bail};
use vetsh_base::text::one_line;

#[derive(Clone)]
pub struct Directory {
    pub path: String,
    /// The same, masked.
    pub shown: String,
}

impl Directory {
    /// What to tell the model, if it is no longer there.
    pub fn loss(&self) -> Option<String> {
        if Path::new(&self.path).is_dir() {
            return None;
        }
        let shown = one_line(&self.shown);
        Some(format!("the directory {shown} is gone, and nothing runs until a `cd` to an absolute path leaves it"))
    }

    /// Only the model chooses the next directory. Had we gone back to the first, a call that was already on its way,
    /// such as `rm -r *`, would run there.
    pub fn admit(&self, command: &str) -> Result<()> {
        if let Some(loss) = self.loss()
            && command.split_whitespace().next() != Some("cd")
        {
            bail!(loss);
        }
        Ok(())
    }
}
