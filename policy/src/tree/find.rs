//! Whether `find` could run an `-exec` on a given file, by its expression.

use std::rc::Rc;

use crate::args::Invocation;
use crate::limits::MAX_DEPTH;
use crate::pattern;

/// A test, an action or an operator, with its value if that is literal.
#[derive(Clone)]
pub(crate) struct Primary {
    id: String,
    value: Option<String>,
    at: usize,
}

/// One `-exec` of an expression.
#[derive(Clone)]
pub(crate) struct FindAction {
    pub expression: Rc<[Primary]>,
    /// The index of its argument.
    pub at: usize,
}

/// What part of an expression can come to.
#[derive(Clone, Copy)]
struct Truth {
    may_hold: bool,
    may_fail: bool,
}

const UNKNOWN: Truth = Truth { may_hold: true, may_fail: true };

struct Evaluation<'e> {
    rest: &'e [Primary],
    wanted: usize,
    name: &'e str,
    is_link: bool,
    is_reached: bool,
}

impl FindAction {
    pub fn expression_of(find: &Invocation) -> Rc<[Primary]> {
        let mut primaries: Vec<Primary> = Vec::new();
        for given in &find.flags {
            if primaries.last().is_none_or(|last| last.at != given.at) {
                let value = given.value.filter(|value| value.arg.is_literal() && pattern::is_tractable(value.text));
                primaries.push(Primary {
                    id: given.id.into(),
                    value: value.map(|value| value.text.into()),
                    at: given.at,
                });
            }
        }
        primaries.into()
    }

    /// The one `-print` of the expression, written or implied.
    pub fn printing(find: &Invocation) -> Option<Self> {
        let expression = FindAction::expression_of(find);
        let mut prints = expression.iter().filter(|primary| matches!(&*primary.id, "-print" | "-print0"));
        match (prints.next(), prints.next()) {
            (Some(only), None) => Some(FindAction { at: only.at, expression: expression.clone() }),
            (Some(_), Some(_)) => None,
            (None, _) => {
                let at = find.args.len();
                let added = |id: &str| Primary { id: id.into(), value: None, at };
                let whole =
                    [added("(")].into_iter().chain(expression.iter().cloned()).chain([added(")"), added("-print")]);
                Some(FindAction { expression: whole.collect(), at })
            }
        }
    }

    /// `depth` is 1 for an entry of a starting point.
    pub fn goes_to(&self, depth: usize) -> bool {
        let limit = self.expression.iter().rfind(|primary| primary.id == "-maxdepth");
        limit.and_then(|limit| limit.value.as_ref()?.parse().ok()).is_none_or(|most: usize| depth <= most)
    }

    pub fn may_run_on(&self, name: &str, depth: usize, is_link: bool) -> bool {
        if !self.goes_to(depth) {
            return false;
        }
        let mut evaluation = Evaluation { rest: &self.expression, wanted: self.at, name, is_link, is_reached: false };
        evaluation.either(true, 0);
        // What was not understood, such as a `,`, is left over.
        evaluation.is_reached || !evaluation.rest.is_empty()
    }
}

impl Evaluation<'_> {
    fn take(&mut self, id: &str) -> bool {
        let after = self.rest.split_first().filter(|(first, _)| first.id == id);
        after.map(|(_, rest)| self.rest = rest).is_some()
    }

    /// `A -o B`. With `is_live`, find may get as far as this.
    fn either(&mut self, is_live: bool, depth: usize) -> Truth {
        let mut truth = self.both(is_live, depth);
        while self.take("-o") {
            let next = self.both(is_live && truth.may_fail, depth);
            truth = Truth { may_hold: truth.may_hold || next.may_hold, may_fail: truth.may_fail && next.may_fail };
        }
        truth
    }

    /// `A -a B`, where the operator may be left out.
    fn both(&mut self, is_live: bool, depth: usize) -> Truth {
        let mut truth = Truth { may_hold: true, may_fail: false };
        while self.rest.first().is_some_and(|next| !matches!(&*next.id, "-o" | ")" | ",")) {
            if !self.take("-a") {
                let next = self.primary(is_live && truth.may_hold, depth);
                truth = Truth { may_hold: truth.may_hold && next.may_hold, may_fail: truth.may_fail || next.may_fail };
            }
        }
        truth
    }

    fn primary(&mut self, is_live: bool, depth: usize) -> Truth {
        let Some((Primary { id, value, at }, rest)) = self.rest.split_first() else { return UNKNOWN };
        self.rest = rest;
        let known = |holds: bool| Truth { may_hold: holds, may_fail: !holds };
        match (id.as_str(), value.as_deref()) {
            _ if depth > MAX_DEPTH => {
                self.is_reached = true;
                UNKNOWN
            }
            ("(", _) => {
                let truth = self.either(is_live, depth + 1);
                self.is_reached |= !self.take(")");
                truth
            }
            ("!" | "-not", _) => {
                let Truth { may_hold, may_fail } = self.primary(is_live, depth + 1);
                Truth { may_hold: may_fail, may_fail: may_hold }
            }
            ("-name", Some(glob)) => known(pattern::matches(glob, self.name)),
            ("-iname", Some(glob)) => known(pattern::matches(&glob.to_lowercase(), &self.name.to_lowercase())),
            ("-type", Some(kinds)) if !kinds.contains(['p', 'c', 'b']) => {
                known(kinds.contains(if self.is_link { 'l' } else { 'f' }))
            }
            _ => {
                self.is_reached |= is_live && *at == self.wanted;
                UNKNOWN
            }
        }
    }
}
