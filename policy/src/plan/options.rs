//! The arguments of `set`.

use super::{Arg, ShellOption, ValueKind};

/// What `set` with these words turns on and off. `None` if it does anything else.
pub(super) fn of_set(args: &[Arg]) -> Option<Vec<(ShellOption, bool)>> {
    if args.len() < 2 || args.iter().any(|arg| arg.kind != ValueKind::Literal) {
        return None;
    }
    let (mut words, mut options) = (args.iter().skip(1).map(|arg| &*arg.text), Vec::new());
    while let Some(word) = words.next() {
        let letters = word.strip_prefix(['-', '+']).filter(|letters| !letters.is_empty())?;
        for letter in letters.chars() {
            let name = if letter == 'o' { words.next()? } else { "" };
            let option = match (letter, name) {
                ('e', _) | (_, "errexit") => ShellOption::Errexit,
                ('u', _) | (_, "nounset") => ShellOption::Nounset,
                ('x', _) | (_, "xtrace") => ShellOption::Xtrace,
                (_, "pipefail") => ShellOption::Pipefail,
                // It hands traps on, and a plan has none.
                ('E', _) => continue,
                _ => return None,
            };
            options.push((option, word.starts_with('-')));
        }
    }
    Some(options)
}
