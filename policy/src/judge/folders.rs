//! The folders that the shell may be in. A `cd` can fail, so there may be several.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::context::Context;
use crate::path::Location;
use crate::plan::Arg;

const MAX_FOLDERS: usize = 8;
const MAX_FOLDER_BYTES: usize = 4096;

#[derive(Clone, PartialEq)]
pub(crate) enum Folders {
    /// Where the command started.
    Start,
    /// One of these, the likeliest first.
    Among(Rc<[String]>),
    Lost,
}

impl Folders {
    /// Where a login starts.
    pub fn home() -> Self {
        Folders::Among(["~".to_owned()].into())
    }

    /// Empty if track was lost.
    pub fn list<'f>(&'f self, context: &Context<'f>) -> SmallVec<[&'f str; 2]> {
        match self {
            Folders::Start => SmallVec::from_slice(&[context.start()]),
            Folders::Among(folders) => {
                folders.iter().map(|folder| if folder.is_empty() { context.start() } else { folder }).collect()
            }
            Folders::Lost => SmallVec::new(),
        }
    }

    #[inline]
    pub fn union(&self, other: &Folders) -> Folders {
        if self == other { self.clone() } else { self.union_of_different(other) }
    }

    fn union_of_different(&self, other: &Folders) -> Folders {
        let unknown = Context::default();
        let (mine, theirs) = (self.list(&unknown), other.list(&unknown));
        if mine.is_empty() || theirs.is_empty() {
            return Folders::Lost;
        }
        Folders::among(mine.into_iter().chain(theirs).map(str::to_owned))
    }

    fn among(folders: impl Iterator<Item = String>) -> Folders {
        let mut distinct = Vec::new();
        for folder in folders {
            if !distinct.contains(&folder) {
                distinct.push(folder);
            }
        }
        let is_tractable = (1..=MAX_FOLDERS).contains(&distinct.len())
            && distinct.iter().all(|folder| folder.len() <= MAX_FOLDER_BYTES);
        if is_tractable { Folders::Among(distinct.into()) } else { Folders::Lost }
    }

    /// Where a move to `target` leads.
    pub fn moved(&self, target: &str, is_literal: bool, context: &Context) -> Folders {
        let bases = if target.starts_with('/') { SmallVec::from_slice(&["/"]) } else { self.list(context) };
        let locations: Vec<_> = bases.iter().map(|base| Location::new(base, target, false)).collect();
        if !is_literal || locations.iter().any(|location| location.leaves_link) {
            return Folders::Lost;
        }
        Folders::among(locations.iter().map(Location::to_string))
    }

    /// Where the shell is after a command that succeeded.
    #[inline]
    pub fn after(&self, args: &[Arg], context: &Context) -> Folders {
        match args {
            [program, rest @ ..] if program.text == "cd" => {
                match rest.last().filter(|last| last.text != "--" && last.text != "-L") {
                    Some(target) => self.moved(&target.text, target.is_literal() && target.text != "-", context),
                    None => self.moved(context.home.unwrap_or("~"), true, context),
                }
            }
            _ => self.clone(),
        }
    }
}
