//! Rules that name a command on another site, such as `ssh web1 journalctl`.
//!
//! Such a rule has two halves. The first is a way to the site, and the second holds for what runs there.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::terms::plain_login;
use super::{RuleSource, Rules, Site};
use crate::args::Invocation;
use crate::limits::{Limit, MAX_RULE_WORDS};

/// The rules that start alike.
#[derive(Debug, Default)]
pub(crate) struct Way {
    /// One rule: their first half.
    pub outer: Rules,
    pub inner: Rules,
    /// What allow rules name to run there, word for word. Only this covers a pipeline or a list.
    pub scripts: FxHashMap<String, Arc<RuleSource>>,
}

/// By the name of the host, pod or container, and then by all else that sets a way apart.
pub(super) type Ways = FxHashMap<String, FxHashMap<String, Way>>;

/// Spellings such as `root@web1` and `deploy/web` are told apart later, by the way's own rule.
fn name_of(target: &str) -> String {
    plain_login(target.rsplit('/').next().unwrap_or_default()).1
}

impl Rules {
    /// The way that a rule belongs to. `outer` is the rule's first half.
    pub fn way(
        &mut self,
        written: &Arc<RuleSource>,
        target: &str,
        outer: &Invocation,
        site: Site,
    ) -> Result<&mut Way, Limit> {
        /// A way holds two sets of rules, each with its tries.
        const WORDS_PER_RULE: usize = 30;
        self.size += WORDS_PER_RULE + written.text.len() / 2;
        if self.size > MAX_RULE_WORDS {
            return Err(Limit::RuleWords);
        }
        let words: Vec<_> = outer.args.iter().map(|arg| &arg.text).collect();
        let key =
            format!("{:?}", (written.decision, written.matching, written.is_approval, &written.conditions, words));
        let way = self.ways.entry(name_of(target)).or_default().entry(key).or_default();
        if way.outer.rules.is_empty() {
            way.outer.insert(written, outer, site)?;
        }
        Ok(way)
    }

    /// The ways that may lead to this host, pod or container.
    pub fn ways_to(&self, target: &str) -> impl Iterator<Item = &Way> {
        self.ways.get(&name_of(target)).into_iter().flat_map(FxHashMap::values)
    }
}
