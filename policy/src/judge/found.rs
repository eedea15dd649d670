//! What `find` hands on: the paths below its starting points.

use crate::args::{Invocation, Value};
use crate::plan::{Arg, ValueKind};
use crate::protected::Protected;
use crate::spec::Role;
use crate::syntax::Span;
use crate::{path, pattern};

/// Where `find` starts, unless what it finds may lie elsewhere or be protected.
pub(super) fn starting_points<'x>(invocation: &Invocation<'x>, protected: &Protected) -> Option<Vec<Value<'x>>> {
    let starts: Vec<_> =
        invocation.operands.iter().filter(|operand| !operand.spilled).map(|operand| operand.value).collect();
    let singles_out = |name: &str| {
        name.contains(".env")
            || !pattern::is_tractable(name)
            || !name.starts_with('/')
                && protected
                    .reached(&path::Location::new("", name, true), false, None)
                    .is_some_and(|path| path != "any path")
    };
    // Links and lists of starting points lead outside them, and `-name` can single out a hidden file.
    let is_unbounded = starts.iter().any(|start| {
        !(start.arg.is_literal() || matches!(start.arg.kind, ValueKind::Glob(_)) && is_shallow(start.text))
    }) || invocation.flags.iter().any(|given| {
        matches!(given.id, "-L" | "-follow" | "-files0-from")
            || given.value.is_some_and(|value| given.role == Role::Text && singles_out(value.text))
    });
    (!is_unbounded).then_some(starts)
}

/// The command of `find -exec`, with `{}` standing for what is under each starting point.
pub(super) fn found_arguments<'a>(args: &[Arg<'a>], words: &[Value], starts: Option<&[Value]>) -> Vec<Arg<'a>> {
    let starts = starts.filter(|starts| starts.len().saturating_mul(words.len()) <= 4096);
    let ends_with_plus = words.last().and_then(|last| args.get(last.at + 1)).is_some_and(|end| end.text == "+");
    let kind = ValueKind::Found { many: ends_with_plus || starts.is_some_and(|starts| starts.len() > 1) };
    let mut inner = Vec::new();
    for arg in words.iter().filter_map(|word| args.get(word.at)) {
        let found = |text: &str| found_in(text, kind.clone(), arg.span);
        match (&*arg.text, starts) {
            ("{}", Some([])) => inner.push(found(".")),
            ("{}", Some(starts)) => inner.extend(starts.iter().map(|start| found(start.text))),
            (text, _) if text.contains("{}") => inner.push(Arg { kind: ValueKind::Input, ..arg.clone() }),
            _ => inner.push(arg.clone()),
        }
    }
    inner
}

/// The word for what is found under a starting point.
pub(super) fn found_in(start: &str, kind: ValueKind, span: Span) -> Arg<'static> {
    let is_glob = start.contains(['*', '?', '[']);
    let folder = if is_glob { start.rsplit_once('/').map_or(".", |(folder, _)| folder) } else { start };
    Arg { text: if folder.is_empty() { "/".into() } else { folder.to_owned().into() }, kind, span }
}

/// Whether a glob is wild in its last name only.
fn is_shallow(glob: &str) -> bool {
    glob.rsplit_once('/').is_none_or(|(folder, _)| !folder.contains(['*', '?', '[']))
        && !path::base_name(glob).starts_with('.')
}
