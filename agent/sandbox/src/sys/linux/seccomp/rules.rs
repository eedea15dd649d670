//! A filter as plain data.

use std::collections::BTreeMap;

use libc::c_long;
use nix::errno::Errno;

/// The cases of each system call. The first that matches gives the answer, and if none does, the call goes through.
#[derive(Default)]
pub struct Rules(pub BTreeMap<c_long, Vec<Case>>);

/// It matches if all of its tests hold.
pub struct Case {
    pub tests: Vec<Test>,
    pub answer: Answer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Allow,
    Fail(Errno),
    /// The call waits for the thread that lends `/dev/null`.
    AskLender,
}

pub const REFUSE: Answer = Answer::Fail(Errno::EPERM);

/// Holds if the bits of `mask` in one half of an argument equal `value`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Test {
    pub argument: u32,
    pub is_high_half: bool,
    pub mask: u32,
    pub value: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    Number(u32),
    /// The id of the process that enters the filter.
    OwnId,
}

/// Compares only the low half, as the kernel does for an `int`. Otherwise a high bit would get a call past its rule.
pub fn is(argument: u32, value: i32) -> Test {
    has_bits(argument, !0, value)
}

pub fn has_bits(argument: u32, mask: i32, value: i32) -> Test {
    Test { argument, is_high_half: false, mask: mask as u32, value: Value::Number(value as u32) }
}

pub fn is_own_id(argument: u32) -> Test {
    Test { value: Value::OwnId, ..is(argument, 0) }
}

pub fn is_null(argument: u32) -> [Test; 2] {
    [is(argument, 0), Test { is_high_half: true, ..is(argument, 0) }]
}

impl Rules {
    pub fn add(&mut self, call: c_long, tests: &[Test], answer: Answer) {
        self.0.entry(call).or_default().push(Case { tests: tests.to_vec(), answer });
    }

    pub fn allow_if(&mut self, call: c_long, tests: &[Test]) {
        self.add(call, tests, Answer::Allow);
    }

    /// Refuses these calls, but for the cases that have been allowed already.
    pub fn refuse(&mut self, calls: &[c_long]) {
        for &call in calls {
            self.add(call, &[], REFUSE);
        }
    }

    /// Refuses the call unless the argument has one of these values.
    pub fn allow_only(&mut self, call: c_long, argument: u32, values: &[i32]) {
        for &value in values {
            self.allow_if(call, &[is(argument, value)]);
        }
        self.refuse(&[call]);
    }
}
