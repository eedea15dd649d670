//! The short notations inside a spec's strings.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::model::{Flag, Name, Needs, Operands, Role, Style, Syntax, Takes};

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
    all.into_iter().map(|(name, takes)| (name.into(), Flag { id: id.clone(), takes, role })).collect()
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
            _ => return Err(format!("`needs` takes `network`, `local` and `processes`, not `{word}`")),
        }
    }
    Ok(needs)
}
