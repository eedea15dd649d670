//! Whether a path, which may have globs, can be a protected one.

use smallvec::SmallVec;

use crate::path::Part;
use crate::{ascii, pattern};

/// Where the host's root appears inside containers and through `/proc`.
const ROOTS: [&str; 5] = ["host", "rootfs", "proc/*/root", "proc/*/task/*/root", "sysroot"];

/// Where home directories usually are, from the root.
pub(super) const HOMES: [&str; 3] = ["root", "home/*", "Users/*"];

pub(super) fn split(pattern: &str) -> impl Iterator<Item = &str> {
    ascii::split(pattern, b'/').filter(|name| !name.is_empty())
}

/// Whether `part` can be the name that `pattern` describes. Letter case is ignored, as some file systems do.
#[inline]
pub(super) fn overlaps(part: Part, pattern: &str) -> bool {
    if part.wild {
        (!pattern.starts_with('.') || part.text.starts_with('.'))
            && in_any_case(pattern, part.text, pattern::may_overlap)
    } else {
        part.text.eq_ignore_ascii_case(pattern) || in_any_case(pattern, part.text, pattern::matches)
    }
}

/// Whether two patterns start or end with different plain characters, which rules out most pairs at a glance.
#[inline]
pub(super) fn ends_differ(one: &str, other: &str) -> bool {
    let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'.';
    let differ = |one: Option<&u8>, other: Option<&u8>| match (one.filter(is_plain), other.filter(is_plain)) {
        (Some(one), Some(other)) => !one.eq_ignore_ascii_case(other),
        _ => false,
    };
    let (one, other) = (one.as_bytes(), other.as_bytes());
    differ(one.last(), other.last()) || differ(one.first(), other.first())
}

#[inline]
pub(super) fn in_any_case(pattern: &str, text: &str, fits: fn(&str, &str) -> bool) -> bool {
    if ends_differ(pattern, text) {
        return false;
    }
    let has_capitals = || pattern.bytes().chain(text.bytes()).any(|byte| byte.is_ascii_uppercase());
    fits(pattern, text) || has_capitals() && fits(&pattern.to_ascii_lowercase(), &text.to_ascii_lowercase())
}

/// Whether the path is in the protected one, or, if `recursive`, above it.
pub(super) fn reaches<'n>(parts: &[Part], mut names: impl Iterator<Item = &'n str>, recursive: bool) -> bool {
    let mut parts = parts.iter();
    names.all(|name| parts.next().map_or(recursive, |part| overlaps(*part, name)))
}

/// The path from the root, and what is left of it after each way in which it could pass through one of [`ROOTS`].
pub(super) fn below_roots<'p, 'x>(parts: &'p [Part<'x>]) -> SmallVec<[&'p [Part<'x>]; 2]> {
    let mut views: SmallVec<[_; 2]> = SmallVec::from_elem(parts, 1);
    let may_be_root = |first: &Part| {
        first.wild || ["host", "rootfs", "proc", "sysroot"].iter().any(|root| first.text.eq_ignore_ascii_case(root))
    };
    let mut next = 0;
    while let Some(&view) = views.get(next) {
        next += 1;
        if !view.first().is_some_and(may_be_root) {
            continue;
        }
        for root in ROOTS.into_iter().filter(|root| reaches(view, split(root), false)) {
            let rest = view.get(split(root).count()..).unwrap_or_default();
            // Roots are at most five names long, so a view that is already known is among the last few.
            if views.iter().rev().take(32).all(|known| known.len() != rest.len()) {
                views.push(rest);
            }
        }
    }
    views
}
