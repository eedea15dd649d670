//! Paths as text. Nothing here touches the file system.

use smallvec::SmallVec;

use crate::{ascii, pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Root,
    /// A `~` that was left because the home folder is not known.
    Home,
    /// Relative to a working folder that is not known.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part<'x> {
    pub text: &'x str,
    /// The text is a glob, not a name.
    pub wild: bool,
}

impl Part<'_> {
    pub fn may_be(self, name: &str) -> bool {
        if self.wild { pattern::matches_name(self.text, name) } else { self.text == name }
    }
}

/// A path with `.`, `..` and doubled slashes worked out.
#[derive(Clone, Debug)]
pub(crate) struct Location<'x> {
    pub anchor: Anchor,
    pub parts: SmallVec<[Part<'x>; 8]>,
    /// How many `..` lead out of the anchor.
    pub ups: usize,
    /// Some `..` follows a name under `/dev` or `/proc`, which are full of links to unrelated places.
    pub leaves_link: bool,
}

impl<'x> Location<'x> {
    /// `text`, seen from the folder `base`, which is empty if it is not known.
    pub fn new(base: &'x str, text: &'x str, is_glob: bool) -> Self {
        let mut location = Location { anchor: Anchor::Unknown, parts: SmallVec::new(), ups: 0, leaves_link: false };
        if !text.starts_with('/') {
            location.follow(base, false);
        }
        location.follow(text, is_glob);
        location
    }

    fn follow(&mut self, text: &'x str, is_glob: bool) {
        let mut names = ascii::split(text, b'/');
        let anchor = match text.as_bytes() {
            [b'/', ..] => Some(Anchor::Root),
            // Where the working folder is known so is the home folder, and a `~` that is left was quoted.
            [b'~'] | [b'~', b'/', ..] if self.anchor != Anchor::Root => names.next().map(|_| Anchor::Home),
            _ => None,
        };
        if let Some(anchor) = anchor {
            *self = Location { anchor, parts: SmallVec::new(), ups: 0, leaves_link: false };
        }
        for name in names {
            match name {
                "" | "." => {}
                ".." => {
                    let in_links = |first: &Part| first.may_be("dev") || first.may_be("proc");
                    self.leaves_link |=
                        self.is_near_root() && self.parts.len() > 1 && self.parts.first().is_some_and(in_links);
                    self.ups += usize::from(self.parts.pop().is_none() && self.anchor != Anchor::Root);
                }
                _ => self.parts.push(Part { text: name, wild: is_glob && pattern::has_syntax(name) }),
            }
        }
    }

    /// Whether the first part may be a child of `/`.
    pub fn is_near_root(&self) -> bool {
        self.anchor == Anchor::Root || self.ups > 0
    }

    /// The pieces between the slashes of the shortest spelling. The root is two empty pieces, as in `/`.
    pub fn segments(&self) -> SmallVec<[Part<'x>; 8]> {
        let name = |text| Part { text, wild: false };
        let mut segments = SmallVec::new();
        match self.anchor {
            Anchor::Root if self.parts.is_empty() => segments.extend([name(""), name("")]),
            Anchor::Root => segments.push(name("")),
            Anchor::Home => segments.push(name("~")),
            Anchor::Unknown if self.ups == 0 => segments.push(name(".")),
            Anchor::Unknown => {}
        }
        segments.extend(std::iter::repeat_n(name(".."), self.ups));
        segments.extend(self.parts.iter().copied());
        segments
    }
}

impl std::fmt::Display for Location<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let names: SmallVec<[_; 8]> = self.segments().iter().map(|part| part.text).collect();
        formatter.write_str(&names.join("/"))
    }
}

pub(crate) fn base_name(path: &str) -> &str {
    path.bytes().rposition(|byte| byte == b'/').and_then(|slash| path.get(slash + 1..)).unwrap_or(path)
}

/// Whether `program` is a bare name, or a path that counts as one.
pub(crate) fn is_system_program(program: &str) -> bool {
    let folder = program.strip_suffix(base_name(program)).unwrap_or_default();
    matches!(folder, "" | "/bin/" | "/sbin/" | "/usr/bin/" | "/usr/sbin/" | "/usr/local/bin/")
}
