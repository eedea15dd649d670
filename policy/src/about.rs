//! For programs with no spec: the one argument with which each only prints its version or its help.

use crate::path;
use crate::plan::{Arg, ValueKind};
use crate::word_list::is_listed;

const LIST: &str = include_str!("../lists/about.txt");

/// If the command is one of those: the files of a project that its program loads even so, as in a spec's `loads`.
pub(crate) fn asked(args: &[Arg]) -> Option<&'static str> {
    let [program, word] = args else { return None };
    // This spares most commands the search.
    let may_be_listed = word.text.starts_with('-') || matches!(&*word.text, "version" | "help");
    if !may_be_listed || word.kind != ValueKind::Literal || !path::is_system_program(&program.text) {
        return None;
    }
    let (words, loads) = entry(path::base_name(&program.text))?;
    is_listed(words, &word.text).then_some(loads)
}

/// Those arguments of a program, with blanks between them.
pub fn version_arguments(program: &str) -> Option<&'static str> {
    entry(program).map(|(words, _)| words)
}

fn entry(program: &str) -> Option<(&'static str, &'static str)> {
    let mut lines = LIST.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '));
    let (_, rest) = lines.find(|(names, _)| names.split('|').any(|known| known == program))?;
    Some(rest.split_once(" loads ").unwrap_or((rest, "")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_listed_program_has_one_line_and_no_spec() {
        let lines = super::LIST.lines().filter(|line| !line.starts_with('#'));
        let mut seen = std::collections::BTreeSet::new();
        for name in lines.filter_map(|line| line.split_once(' ')).flat_map(|(names, _)| names.split('|')) {
            assert!(seen.insert(name) && crate::spec::built_in(name).is_none(), "{name}");
        }
    }
}
