//! The short notations inside a spec's strings.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::model::{Flag, Name, Needs, Operands, Role, SecretArgument, Style, Syntax, Takes, Walk};

pub(crate) fn words(text: &str) -> Vec<Name> {
    text.split_whitespace().map(Name::from).collect()
}

/// `list|ls` or `a[ddress]`: every spelling, the canonical one first.
pub(crate) fn spellings(key: &str) -> Vec<String> {
    let mut all = Vec::new();
    for spelling in key.split('|') {
        let (stem, optional) =
            spelling.strip_suffix(']').and_then(|rest| rest.split_once('[')).unwrap_or((spelling, ""));
        let mut word = format!("{stem}{optional}");
        while word.len() >= stem.len().max(1) {
            all.push(word.clone());
            word.pop();
        }
    }
    all
}

/// `-n|--lines=`: each spelling with its flag. `scope` sets the id apart from a subcommand's flag of that name.
pub(crate) fn flag(text: &str, role: Role, scope: &str) -> Vec<(Name, Flag)> {
    const ENDINGS: [(&str, Takes); 6] = [
        ("=?", Takes::Optional),
        ("=+", Takes::Many),
        ("=;", Takes::UntilSemicolon),
        ("==", Takes::Two),
        ("=", Takes::One),
        ("!", Takes::Nothing),
    ];
    let (text, takes_dashes) = match text.strip_suffix('-') {
        Some(rest) if rest.ends_with('=') => (rest, true),
        _ => (text, false),
    };
    let split = |spelling: &str| {
        let ending = ENDINGS.iter().find_map(|(ending, takes)| Some((spelling.strip_suffix(ending)?, *takes)));
        match ending.filter(|(name, _)| !name.is_empty()) {
            Some((name, takes)) => (name.to_owned(), Some(takes)),
            None => (spelling.to_owned(), None),
        }
    };
    let written: Vec<_> = text.split('|').map(split).collect();
    let shared = written.last().and_then(|(_, takes)| *takes).unwrap_or(Takes::Nothing);
    let all: Vec<_> = written
        .iter()
        .flat_map(|(name, takes)| spellings(name).into_iter().map(|name| (name, takes.unwrap_or(shared))))
        .collect();
    let long = all.iter().find(|(name, _)| name.starts_with("--")).or(all.first());
    let id = Name::from(format!("{}{scope}", long.map_or("", |(name, _)| name)));
    all.into_iter().map(|(name, takes)| (name.into(), Flag { id: id.clone(), takes, takes_dashes, role })).collect()
}

/// `login -p|--password=`
pub(crate) fn secret_arguments(text: &str) -> Result<Vec<SecretArgument>, String> {
    let (subcommand, spellings) = text.trim().rsplit_once(' ').unwrap_or(("", text.trim()));
    let mut all = Vec::new();
    for (spelling, Flag { takes, .. }) in flag(spellings, Role::Text, "") {
        if !matches!(takes, Takes::One | Takes::Optional) {
            return Err(format!("in `secrets`, `{text}` must end in `=` or `=?`"));
        }
        all.push(SecretArgument {
            subcommand: subcommand.into(),
            spelling,
            is_attached_only: takes == Takes::Optional,
        });
    }
    Ok(all)
}

pub(crate) fn walk(text: &str) -> Result<Walk, String> {
    let mut walk = Walk::default();
    for word in text.split_whitespace() {
        match word {
            "names" => walk.names = true,
            "skips-hidden" => walk.skips_hidden = true,
            "reads-hidden" => walk.reads_hidden = true,
            "follows-links" => walk.follows_links = true,
            "prefers-pipe" => walk.prefers_pipe = true,
            "tracked" => walk.tracked = true,
            _ => return Err(format!("`{word}` is not something that `walk` can name")),
        }
    }
    Ok(walk)
}

/// `text file*`
pub(crate) fn operands(text: &str) -> Result<Operands, String> {
    let mut operands = Operands::default();
    for word in text.split_whitespace() {
        let name = word.strip_suffix('*').unwrap_or(word);
        if name != word && operands.repeats.replace(operands.roles.len()).is_some() {
            return Err(format!("only one operand may repeat in `{text}`"));
        }
        operands.roles.push(Role::deserialize(StrDeserializer::<Error>::new(name)).map_err(|error| error.to_string())?);
    }
    Ok(operands)
}

pub(crate) fn syntax(text: &str) -> Result<Syntax, String> {
    let mut syntax = Syntax::default();
    for word in text.split_whitespace() {
        match word {
            "getopt" => syntax.style = Style::Getopt,
            "exact" => syntax.style = Style::Exact,
            "pflag" => syntax.style = Style::Pflag,
            "go" => syntax.style = Style::Go,
            "words" => syntax.style = Style::Words,
            "none" => syntax.style = Style::None,
            "ordered" => syntax.ordered = true,
            "late" => (syntax.ordered, syntax.late) = (true, true),
            "ignore-case" => syntax.ignore_case = true,
            "bare" => syntax.bare = true,
            "old" => syntax.old = true,
            _ => return Err(format!("`{word}` is not a syntax style or modifier")),
        }
    }
    Ok(syntax)
}

pub(crate) fn needs(text: &str) -> Result<Needs, String> {
    let mut needs = Needs::default();
    for word in text.split_whitespace() {
        match word {
            "network" => needs.network = true,
            "local" => needs.local = true,
            "processes" => needs.processes = true,
            "devices" => needs.devices = true,
            "namespaces" => needs.namespaces = true,
            "signals" => needs.signals = true,
            "scratch" => needs.scratch = true,
            "unconfined" => needs.unconfined = true,
            "keys" => needs.keys = true,
            "repository" => needs.repository = true,
            _ => return Err(format!("`{word}` is not something that `needs` can name")),
        }
    }
    Ok(needs)
}
