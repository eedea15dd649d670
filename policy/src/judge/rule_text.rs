//! From a rule's text to its meaning. A rule is read as a command is.

use std::sync::Arc;

use super::paths;
use crate::args::Invocation;
use crate::context::Context;
use crate::decision::Decision;
use crate::limits::{Budget, Limit, MAX_COMMAND_BYTES, MAX_DEPTH};
use crate::plan::{Arg, Expander, ValueKind};
use crate::rulebook::Rulebook;
use crate::rules::{Matching, RuleSource, Rules, Site};
use crate::syntax::{self, Span, StopKind};
use crate::{path, pattern, spelling};

const NOT_A_PREFIX: &str = "is not the start of one command: quote any `|`, `;`, `&`, `$`, bracket or redirect in it";

/// Adds the rule to `rules`. An error finishes "the rule …".
pub(crate) fn insert(rulebook: &Rulebook, source: &Arc<RuleSource>, rules: &mut Rules) -> Result<(), String> {
    insert_as(rulebook, source, &source.text, rules)?;
    // A restriction that was pasted from a page, or has a capital, holds for what its writer saw.
    if source.decision != Decision::Allow {
        for text in spelling::as_meant(&source.text) {
            let _ = insert_as(rulebook, source, &text, rules);
        }
    }
    Ok(())
}

fn insert_as(rulebook: &Rulebook, source: &Arc<RuleSource>, text: &str, rules: &mut Rules) -> Result<(), String> {
    let too_large = |limit: Limit| format!("is too large: {limit}");
    match source.matching {
        Matching::Pattern => {
            let words = words(text)?;
            if words.is_empty() || !pattern::is_tractable(text) {
                return Err("is empty, or too long for a pattern".into());
            }
            let start: Vec<_> = words.iter().take_while(|word| word.is_literal()).cloned().collect();
            return read_args(rulebook, &start, |start, _| rules.insert_pattern(source, &words, start))
                .map_err(too_large);
        }
        Matching::Exact if text.trim_end().ends_with(" *") => {
            return Err("has a wildcard; use `pattern`, or quote it".into());
        }
        Matching::Exact | Matching::Prefix => {}
    }
    let inserted = read(rulebook, text, |invocation, site| {
        insert_read(rulebook, source, invocation, site, rules)?;
        // `oc delete` is the act of `kubectl delete`, but a rule against `oc` itself says nothing of kubectl.
        for other in &invocation.other_spellings {
            if other.is_twin && source.decision != Decision::Allow && other.at + 1 < invocation.args.len() {
                read_args(rulebook, &invocation.respelled(other), |twin, site| {
                    insert_read(rulebook, source, twin, site, rules)
                })?;
            }
        }
        Ok(())
    });
    inserted?.map_err(too_large)
}

fn insert_read(
    rulebook: &Rulebook,
    source: &Arc<RuleSource>,
    invocation: &Invocation,
    site: Site,
    rules: &mut Rules,
) -> Result<(), Limit> {
    if invocation.far_part().is_none_or(|far| far.words.is_empty()) || source.decision != Decision::Allow {
        rules.insert(source, invocation, site)?;
    }
    insert_far_part(rulebook, source, invocation, rules, 0)
}

/// If the rule names a command on another site, adds that to the rules of its way there.
fn insert_far_part(
    rulebook: &Rulebook,
    source: &Arc<RuleSource>,
    invocation: &Invocation,
    rules: &mut Rules,
    depth: usize,
) -> Result<(), Limit> {
    let Some(far) = invocation.far_part().filter(|far| !far.words.is_empty()) else { return Ok(()) };
    if depth > MAX_DEPTH {
        return Err(Limit::Depth);
    }
    let way = read_args(rulebook, far.way, |outer, site| rules.way(source, far.target, outer, site))?;
    let text = far.text();
    let is_allow = source.decision == Decision::Allow;
    let inner_words = words(&text).ok().filter(|words| !words.is_empty() && words.iter().all(Arg::is_literal));
    if let Some(inner_words) =
        inner_words.filter(|_| !is_allow || source.matching == Matching::Prefix && !source.is_approval)
    {
        read_args(rulebook, &inner_words, |inner, site| {
            if inner.far_part().is_none_or(|far| far.words.is_empty()) || !is_allow {
                way.inner.insert(source, inner, site)?;
            }
            insert_far_part(rulebook, source, inner, &mut way.inner, depth + 1)
        })?;
    }
    if is_allow {
        way.scripts.insert(text, source.clone());
    }
    Ok(())
}

/// Reads a prefix as a command, with no working or home folder. An error finishes "the rule …".
pub(crate) fn read<T>(rulebook: &Rulebook, text: &str, then: impl FnOnce(&Invocation, Site) -> T) -> Result<T, String> {
    let text = text.trim();
    // A prefix covers what follows it, so the `*` that other tools want at the end says nothing more.
    let args = words(text.strip_suffix(" *").unwrap_or(text))?;
    if args.is_empty() {
        return Err("is empty".into());
    }
    if args.iter().any(|arg| !arg.is_literal()) {
        return Err("has a wildcard; end the rule before that word, quote it, or write the rule as a `pattern`".into());
    }
    Ok(read_args(rulebook, &args, then))
}

pub(super) fn read_args<T>(rulebook: &Rulebook, args: &[Arg], then: impl FnOnce(&Invocation, Site) -> T) -> T {
    let spec = args.first().and_then(|program| rulebook.specs.get(path::base_name(&program.text)));
    let mut invocation = Invocation::new(spec, args);
    invocation.read();
    let site = Site { context: &Context::default(), folders: &[""] };
    paths::add_protected(&mut invocation, &rulebook.protected, site);
    then(&invocation, site)
}

/// Each is literal or a glob.
pub(crate) fn words(text: &str) -> Result<Vec<Arg<'_>>, String> {
    if text.len() > MAX_COMMAND_BYTES || text.contains('\0') {
        return Err("is longer than any command, or holds a NUL".into());
    }
    let text = text.trim();
    let words = syntax::parse_words(text, Span::new(0, text.len())).map_err(|stop| match stop.kind {
        StopKind::Invalid(problem) => format!("is not valid: {problem}"),
        _ => NOT_A_PREFIX.to_owned(),
    })?;
    if words.first().is_some_and(|word| word.assigned_name().is_some()) {
        return Err("starts with an assignment; rules start with the program".into());
    }
    let mut expander = Expander::new(text, None, Budget::new());
    let mut args = Vec::new();
    for word in &words {
        let before = args.len();
        expander.fields(word, &mut args).map_err(|limit| format!("is too large: {limit}"))?;
        if args.len() != before + 1 {
            return Err("has braces, which would make one long prefix; write a rule for each choice".into());
        }
    }
    if args.iter().any(|arg| !arg.is_literal() && !matches!(arg.kind, ValueKind::Glob(_))) {
        return Err(NOT_A_PREFIX.into());
    }
    Ok(args)
}
