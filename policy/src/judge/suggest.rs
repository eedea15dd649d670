//! The narrowest rule that would allow a command.

use std::sync::Arc;

use super::rule_text;
use crate::args::Invocation;
use crate::decision::Decision;
use crate::path::Location;
use crate::plan::ValueKind;
use crate::programs::runs_anything;
use crate::quote::{is_printable_ascii, quote};
use crate::rulebook::Rulebook;
use crate::rules::{RuleSource, Rules, Side, Site};
use crate::spec::{Concern, Effect};

/// The first operand, if it may be a subcommand that no spec lists.
fn likely_subcommand<'x>(invocation: &Invocation<'x>) -> Option<&'x str> {
    let first = invocation.operands.first().filter(|_| invocation.spec.is_none() || invocation.unknown_subcommand)?;
    let is_word = |text: &str| {
        text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
    };
    let is_in_place = !first.doubtful && (invocation.spec.is_some() || first.value.at == 1);
    Some(first.value.text).filter(|text| is_in_place && is_word(text))
}

/// The program and its subcommands, for messages.
pub(super) fn command_name(invocation: &Invocation) -> String {
    let mut words = invocation.words(Side::Allow);
    words.extend(likely_subcommand(invocation));
    words.join(" ")
}

/// A read needs only its subcommand. Whatever may do more is suggested whole.
pub(super) fn rule(rulebook: &Rulebook, invocation: &Invocation, site: Site, needs_naming: bool) -> Option<String> {
    let subcommand = likely_subcommand(invocation).filter(|_| !runs_anything(invocation));
    let only_reads =
        invocation.effect == Some(Effect::Read) && invocation.command.is_some_and(|it| it.effect == invocation.effect);
    if (only_reads || subcommand.is_some()) && !needs_naming {
        let words = invocation.words(Side::Allow).into_iter().chain(subcommand);
        let short = words.map(quote).collect::<Vec<_>>().join(" ");
        if !invocation.unknown_subcommand || works(rulebook, &short, invocation, site) {
            return Some(short);
        }
    }
    // A rule is one line of literal words: never a script or a heredoc's body.
    if invocation.args.iter().any(|arg| arg.kind != ValueKind::Literal || has_control(&arg.text)) {
        return None;
    }
    let mut words: Vec<_> = invocation.args.iter().map(|arg| quote(&arg.text)).collect();
    let as_written = words.join(" ");
    let is_plain = site.folders == [site.context.rules_folder().unwrap_or_default()]
        && !as_written.contains('=')
        && !as_written.contains('*')
        && !as_written.contains("..")
        && !invocation.hidden_flags
        && invocation.added_effects.iter().all(|added| added.concern == Concern::Reveals);
    if is_plain || works(rulebook, &as_written, invocation, site) {
        return Some(as_written);
    }
    // After a `cd`, a relative path in a rule would name another file.
    let [folder] = site.folders else { return None };
    for operand in invocation.operands.iter().filter(|operand| operand.role.is_path()) {
        let whole = Location::new(folder, operand.value.text, false).to_string();
        let in_home = site.context.home.and_then(|home| whole.strip_prefix(home)?.strip_prefix('/'));
        *words.get_mut(operand.value.at)? = match in_home {
            Some(rest) => format!("~/{}", quote(rest)).into(),
            None => quote(&whole).into_owned().into(),
        };
    }
    Some(words.join(" ")).filter(|text| works(rulebook, text, invocation, site))
}

fn has_control(text: &str) -> bool {
    !is_printable_ascii(text) && text.contains(char::is_control)
}

/// Whether this rule alone would allow the command.
fn works(rulebook: &Rulebook, text: &str, invocation: &Invocation, site: Site) -> bool {
    let mut rules = Rules::default();
    if rule_text::insert(rulebook, &Arc::new(RuleSource::new(Decision::Allow, text.to_owned())), &mut rules).is_err() {
        return false;
    }
    rules.grant(invocation, site, &|_| false).is_ok_and(|grant| {
        grant.rule.is_some()
            && rulebook.is_specific_enough(&grant, invocation)
            && invocation.added_effects.iter().all(|added| grant.names(added))
    })
}
