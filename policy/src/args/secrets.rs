//! The ways to see a Secret's name, type and key names, but none of its values.
//!
//! Its annotations may hold a copy of the values, and a template that fails prints the whole object. So only a few
//! forms are known, none of which can fail.

use super::{FlagUse, Invocation, Value};
use crate::ascii;
use crate::plan::{Arg, ValueKind};

const FIELDS: [&str; 12] = [
    ".apiVersion",
    ".kind",
    ".type",
    ".immutable",
    ".metadata.name",
    ".metadata.namespace",
    ".metadata.uid",
    ".metadata.resourceVersion",
    ".metadata.creationTimestamp",
    ".metadata.deletionTimestamp",
    ".metadata.labels",
    ".metadata.ownerReferences",
];

/// Without their blanks.
const KEY_FILTERS: [&str; 5] = [".data|keys", ".data|keys[]", ".data|keys|.[]", ".data|keys_unsorted", ".data|length"];

impl Invocation<'_> {
    /// For `--output` or `--template`.
    pub(super) fn shows_only_metadata(&self, given: FlagUse) -> bool {
        let Some(value) = given.value.filter(|value| is_certain(value.arg)) else { return false };
        let (format, template) = match given.id {
            "--output" => ascii::split_once(value.text, b'=').unwrap_or((value.text, "")),
            _ if !self.has_any(&["--output"]) => ("go-template", value.text),
            _ => return false,
        };
        if matches!(value.text, "name" | "wide") && given.id == "--output" {
            return true;
        }
        let can_fail = self.has_any(&["--allow-missing-template-keys"]);
        match format {
            _ if can_fail || template.is_empty() => false,
            "custom-columns" => {
                template.split(',').all(|column| column.split_once(':').is_some_and(|(_, path)| is_field(path)))
            }
            "jsonpath" => is_harmless_jsonpath(template),
            "go-template" | "template" => lists_keys(template),
            _ => false,
        }
    }

    /// Whether it prints JSON, of which this next stage keeps only the key names.
    pub fn is_cut_to_keys_by(&self, next: &[Arg]) -> bool {
        let ([_, filter] | [_, _, filter]) = next else { return false };
        let mut words = next.iter().map(|arg| &*arg.text);
        let is_jq = words.next() == Some("jq") && (next.len() == 2 || matches!(words.next(), Some("-r" | "-c")));
        let filter = filter.text.replace(' ', "");
        let keeps_keys = |format: &str| match format {
            "json" => KEY_FILTERS.contains(&&*filter),
            "jsonpath={.data}" => KEY_FILTERS.contains(&&*format!(".data|{filter}")),
            _ => false,
        };
        // Some flags put the object in an error message.
        let is_usual = |given: &FlagUse| match given.id {
            "--output" => given.value.is_some_and(|value| value.arg.is_literal() && keeps_keys(value.text)),
            id => matches!(id, "--namespace" | "--context"),
        };
        is_jq && self.path[..] == ["get"] && self.flags.iter().all(is_usual)
    }
}

/// Unquoted, `[*]` is a glob that can only lose its brackets, which leaves a name that selects nothing.
fn is_certain(arg: &Arg) -> bool {
    match &arg.kind {
        ValueKind::Glob(_) => !arg.is_plural(),
        kind => *kind == ValueKind::Literal,
    }
}

pub(super) fn is_harmless_sort_key(value: Value) -> bool {
    let path = value.text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(value.text);
    value.arg.is_literal() && is_field(path) && !path.ends_with("labels") && !path.ends_with("References")
}

fn is_field(path: &str) -> bool {
    FIELDS.iter().any(|field| field.strip_prefix('.') == Some(path.strip_prefix('.').unwrap_or(path)))
}

/// A string such as `"\n"`, which a template prints as it is.
fn is_separator(action: &str) -> bool {
    let inside = action.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.is_some_and(|inside| inside.replace("\\n", "").replace("\\t", "").chars().all(|c| " :,/".contains(c)))
}

fn is_harmless_jsonpath(template: &str) -> bool {
    let mut is_in_range = false;
    for piece in template.split('{').skip(1) {
        let Some((action, _)) = piece.split_once('}') else { return false };
        let path = action.strip_prefix(".items[*]").filter(|_| !is_in_range).unwrap_or(action);
        match action {
            "range .items[*]" if !is_in_range => is_in_range = true,
            "end" if is_in_range => is_in_range = false,
            _ if path.starts_with('.') && is_field(path) || is_separator(action) => {}
            _ => return false,
        }
    }
    !is_in_range
}

/// As `{{range $k, $v := .data}}{{$k}}{{"\n"}}{{end}}` does.
fn lists_keys(template: &str) -> bool {
    let actions = template.split("{{").skip(1).map(|piece| piece.split_once("}}").map(|(action, _)| action.trim()));
    let Some(actions) = actions.collect::<Option<Vec<_>>>() else { return false };
    let [range, inside @ .., "end"] = &actions[..] else { return false };
    let names = range.strip_prefix("range ").and_then(|rest| rest.strip_suffix(".data")?.trim_end().strip_suffix(":="));
    let Some((key, value)) = names.and_then(|names| names.split_once(',')) else { return false };
    let (key, value) = (key.trim(), value.trim());
    let is_variable = |name: &str| name.strip_prefix('$').is_some_and(crate::syntax::is_name);
    is_variable(key) && is_variable(value) && key != value && inside.iter().all(|it| *it == key || is_separator(it))
}
