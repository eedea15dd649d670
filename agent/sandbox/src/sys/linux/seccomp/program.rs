//! Turns rules into classic BPF, and installs it. The numbers are from `<linux/seccomp.h>` and `<linux/audit.h>`.
//!
//! The `seccompiler` crate gives every refusal the same error, and cannot compare with a value that is known only in
//! the child. It also tests the calls one by one, and the kernel runs a new filter once for every call that exists.

use std::os::fd::{FromRawFd, OwnedFd, RawFd};

use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JA, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_long};
use nix::errno::Errno;

use super::rules::{Answer, Case, REFUSE, Rules, Test, Value};

/// On others there is no filter, and `vetsh doctor` says so.
pub const ARCH: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xc000_003e)
} else if cfg!(all(target_arch = "aarch64", target_endian = "little")) {
    Some(0xc000_00b7)
} else {
    None
};

pub const MOST_INSTRUCTIONS: usize = 1024;

/// The rules were written for the calls below this number, those of Linux 6.18. A later one fails as on an older kernel.
/// So does every x32 call, which has a high bit set in its number.
const FIRST_UNKNOWN_CALL: u32 = 470;

// Offsets in `struct seccomp_data`.
const NUMBER_OFFSET: u32 = 0;
const ARCH_OFFSET: u32 = 4;
const ARGUMENTS_OFFSET: u32 = 16;

pub struct Instruction {
    code: u32,
    value: Value,
    skip_if_true: u8,
    skip_if_false: u8,
}

impl Instruction {
    pub fn encode(&self, own_id: u32) -> libc::sock_filter {
        let k = match self.value {
            Value::Number(number) => number,
            Value::OwnId => own_id,
        };
        libc::sock_filter { code: self.code as u16, jt: self.skip_if_true, jf: self.skip_if_false, k }
    }
}

fn statement(code: u32, number: u32) -> Instruction {
    Instruction { code, value: Value::Number(number), skip_if_true: 0, skip_if_false: 0 }
}

fn load(offset: u32) -> Instruction {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn give(answer: Answer) -> Instruction {
    match answer {
        Answer::Allow => statement(BPF_RET, libc::SECCOMP_RET_ALLOW),
        Answer::AskLender => statement(BPF_RET, libc::SECCOMP_RET_USER_NOTIF),
        Answer::Fail(error) => statement(BPF_RET, libc::SECCOMP_RET_ERRNO | error as u32),
    }
}

/// Code that runs `body` if the value that was loaded compares so with `value`, and skips it otherwise.
fn when(comparison: u32, value: Value, body: Vec<Instruction>) -> Vec<Instruction> {
    let jump = Instruction { code: BPF_JMP | comparison, value, skip_if_true: 0, skip_if_false: 0 };
    let mut code = match u8::try_from(body.len()) {
        Ok(length) => vec![Instruction { skip_if_false: length, ..jump }],
        // Only a jump with no condition reaches further.
        Err(_) => vec![Instruction { skip_if_true: 1, ..jump }, statement(BPF_JMP | BPF_JA, body.len() as u32)],
    };
    code.extend(body);
    code
}

pub fn compile(rules: Rules) -> Result<Vec<Instruction>, Errno> {
    let arch = ARCH.ok_or(Errno::ENOSYS)?;
    let mut native = vec![load(NUMBER_OFFSET)];
    native.extend(when(BPF_JGE, Value::Number(FIRST_UNKNOWN_CALL), vec![give(Answer::Fail(Errno::ENOSYS))]));
    native.extend(search(&Vec::from_iter(rules.0)));

    let mut code = vec![load(ARCH_OFFSET)];
    code.extend(when(BPF_JEQ, Value::Number(arch), native));
    // Another architecture's calls have other numbers.
    code.push(statement(BPF_RET, libc::SECCOMP_RET_KILL_PROCESS));
    if code.len() > MOST_INSTRUCTIONS { Err(Errno::E2BIG) } else { Ok(code) }
}

/// Puts the calling thread under the filter for good. The listener receives the calls that the filter hands on.
pub fn install(code: &mut [libc::sock_filter], wants_listener: bool) -> Result<Option<OwnedFd>, Errno> {
    let program = libc::sock_fprog { len: code.len() as u16, filter: code.as_mut_ptr() };
    let flags = if wants_listener { libc::SECCOMP_FILTER_FLAG_NEW_LISTENER } else { 0 };
    // SAFETY: the call reads `len` instructions.
    let result = unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program) };
    let listener = Errno::result(result)? as RawFd;
    // SAFETY: with that flag the result is a new descriptor, which nothing else owns.
    Ok(wants_listener.then(|| unsafe { OwnedFd::from_raw_fd(listener) }))
}

/// Finds the call by halving the list, which is sorted. Every path through the result ends in an answer.
fn search(calls: &[(c_long, Vec<Case>)]) -> Vec<Instruction> {
    if calls.len() > 16 {
        let (lower, upper) = calls.split_at(calls.len() / 2);
        let mut code = when(BPF_JGE, Value::Number(upper[0].0 as u32), search(upper));
        code.extend(search(lower));
        return code;
    }
    let (mut code, mut refused) = (Vec::new(), Vec::new());
    for (call, cases) in calls {
        let number = Value::Number(*call as u32);
        match cases.first() {
            Some(Case { tests, answer: REFUSE }) if tests.is_empty() => refused.push(number),
            _ => code.extend(when(BPF_JEQ, number, decide(cases))),
        }
    }
    code.extend(answer_if_among(&refused, REFUSE));
    code.push(give(Answer::Allow));
    code
}

/// Answers if the value that was loaded is one of these. The kernel compiles the filter anew for each program that
/// starts, and answers are what it takes longest over, so the values share one.
fn answer_if_among(values: &[Value], answer: Answer) -> Vec<Instruction> {
    let mut code = Vec::new();
    for values in values.chunks(usize::from(u8::MAX)) {
        for (value, left) in values.iter().zip((0..values.len() as u8).rev()) {
            let skip_if_false = u8::from(left == 0);
            code.push(Instruction { code: BPF_JMP | BPF_JEQ, value: *value, skip_if_true: left, skip_if_false });
        }
        code.push(give(answer));
    }
    code
}

fn decide(cases: &[Case]) -> Vec<Instruction> {
    let mut code = Vec::new();
    for alike in cases.chunk_by(differ_only_in_value) {
        let first = &alike[0];
        if alike.len() == 1 {
            code.extend(answer_if_matched(first));
        } else {
            code.extend(load_tested(&first.tests[0]));
            code.extend(answer_if_among(&Vec::from_iter(alike.iter().map(|case| case.tests[0].value)), first.answer));
        }
        if first.tests.is_empty() {
            return code;
        }
    }
    code.push(give(Answer::Allow));
    code
}

fn differ_only_in_value(one: &Case, other: &Case) -> bool {
    let ([test], [other_test]) = (&one.tests[..], &other.tests[..]) else { return false };
    one.answer == other.answer && *test == Test { value: test.value, ..*other_test }
}

fn load_tested(test: &Test) -> Vec<Instruction> {
    let half = if test.is_high_half { 4 } else { 0 };
    let mut code = vec![load(ARGUMENTS_OFFSET + 8 * test.argument + half)];
    if test.mask != u32::MAX {
        code.push(statement(BPF_ALU | BPF_AND, test.mask));
    }
    code
}

fn answer_if_matched(case: &Case) -> Vec<Instruction> {
    let mut inner = vec![give(case.answer)];
    for test in case.tests.iter().rev() {
        let mut outer = load_tested(test);
        outer.extend(when(BPF_JEQ, test.value, inner));
        inner = outer;
    }
    inner
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[cfg(test)]
mod tests {
    use super::super::rules::{has_bits, is, is_null, is_own_id};
    use super::*;

    const OWN_ID: u32 = 7;

    /// Does what the kernel does with the code, for a call whose first two arguments are these.
    fn run(code: &[Instruction], call: u32, arguments: [u32; 2]) -> u32 {
        let data = [call, ARCH.unwrap(), 0, 0, arguments[0], 0, arguments[1], 0];
        let (mut next, mut loaded) = (0, 0);
        loop {
            let libc::sock_filter { code, jt, jf, k } = code[next].encode(OWN_ID);
            next += 1;
            match u32::from(code) {
                BPF_RET => return k,
                code if code == BPF_LD | BPF_W | BPF_ABS => loaded = data[k as usize / 4],
                code if code == BPF_ALU | BPF_AND => loaded &= k,
                code if code == BPF_JMP | BPF_JA => next += k as usize,
                code if code == BPF_JMP | BPF_JEQ => next += usize::from(if loaded == k { jt } else { jf }),
                code if code == BPF_JMP | BPF_JGE => next += usize::from(if loaded >= k { jt } else { jf }),
                other => panic!("{other}"),
            }
        }
    }

    fn rules() -> Rules {
        let mut rules = Rules::default();
        rules.allow_only(1, 0, &Vec::from_iter((0..300).map(|index| 2 * index)));
        for test in [is(0, 1), is_own_id(0), is(1, 2), has_bits(1, 6, 4), has_bits(1, 6, 6)] {
            rules.allow_if(2, &[test]);
            rules.add(3, &[test], Answer::Fail(Errno::EACCES));
        }
        rules.allow_if(3, &[has_bits(1, 6, 0)]);
        rules.allow_if(4, &is_null(0));
        rules.add(5, &[], Answer::AskLender);
        rules.refuse(&Vec::from_iter((2..200).filter(|call| call % 7 != 0)));
        rules
    }

    #[test]
    fn the_code_gives_the_answer_of_the_first_case_that_matches() {
        let (code, Rules(cases)) = (compile(rules()).unwrap(), rules());
        for call in 0..210 {
            for arguments in [0, 1, 2, OWN_ID, 508, 510, 598, 600].into_iter().flat_map(|a| (0..8).map(move |b| [a, b]))
            {
                let holds = |test: &Test| {
                    let argument = if test.is_high_half { 0 } else { arguments[test.argument as usize] };
                    argument & test.mask == if let Value::Number(number) = test.value { number } else { OWN_ID }
                };
                let first = cases.get(&call).into_iter().flatten().find(|case| case.tests.iter().all(holds));
                let expected = give(first.map_or(Answer::Allow, |case| case.answer)).encode(0).k;
                assert_eq!(run(&code, call as u32, arguments), expected, "{call} {arguments:?}");
            }
        }
    }
}
