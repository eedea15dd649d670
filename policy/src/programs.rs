//! What is known about programs apart from their arguments: which raise privileges, and which run any code.
//!
//! Which programs launch another command is said by their specs, and is only looked up here.

use crate::args::Invocation;
use crate::plan::Arg;
use crate::spec::{Role, RoleKind, built_in};
use crate::syntax::Span;
use crate::{ascii, path, pattern};

pub(crate) const PRIVILEGED: [&str; 10] =
    ["sudo", "su", "doas", "pkexec", "runuser", "run0", "sudoedit", "sudo-rs", "su-rs", "sudo.ws"];

/// How a program is given code to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpreter {
    /// As a script after `-c`, or on its input.
    Shell,
    /// As a program after a flag such as `-c` or `-e`, as its first operand, or on its input.
    Language,
    /// In a way of its own, such as a makefile, a package or an escape to the shell.
    Other,
}

/// Each name is a pattern that starts with a letter.
const INTERPRETERS: [(Interpreter, &str); 3] = [
    (Interpreter::Shell, "sh bash rbash dash ash zsh ksh mksh fish csh tcsh"),
    (
        Interpreter::Language,
        "python python[0-9]* pypy* perl perl5* ruby ruby[0-9]* irb node nodejs deno bun php php[0-9]* lua lua[0-9]* \
         luajit tclsh* expect Rscript R groovy pwsh powershell osascript",
    ),
    (
        Interpreter::Other,
        "java jshell npx uvx make gdb vi vim nvim ex ed emacs sqlite3 psql mysql parallel screen tmux at",
    ),
];

pub(crate) fn is_privileged(name: &str) -> bool {
    PRIVILEGED.iter().any(|privileged| name.eq_ignore_ascii_case(privileged))
}

/// How the program, given by its name or its path, takes code, if it does.
pub fn interpreter(program: &str) -> Option<Interpreter> {
    let name = path::base_name(program);
    let is_name = |known: &str| known.bytes().next() == name.bytes().next() && pattern::matches(known, name);
    let has_name = |patterns: &str| ascii::split(patterns, b' ').any(is_name);
    INTERPRETERS.iter().find(|(_, patterns)| has_name(patterns)).map(|(kind, _)| *kind)
}

/// Whether the program can be given code that vetsh does not see.
pub(crate) fn runs_anything(invocation: &Invocation) -> bool {
    invocation.spec.is_none() && invocation.args.first().is_some_and(|program| interpreter(&program.text).is_some())
}

/// Reads the words by their program's built-in spec, and gives each value's index and role.
fn roles(words: &[&str]) -> Vec<(usize, Role)> {
    let Some(spec) = words.first().and_then(|program| built_in(path::base_name(program))) else { return Vec::new() };
    let args: Vec<_> = words.iter().map(|word| Arg::literal(*word, Span::default())).collect();
    let mut invocation = Invocation::new(Some(spec), &args);
    invocation.read();
    let operands = invocation.operands.iter().map(|operand| (operand.value.at, operand.role));
    let flags = invocation.flags.iter().filter_map(|flag| Some((flag.value?.at, flag.role)));
    operands.chain(flags).collect()
}

/// The words from the program on that launchers start: `timeout 5 env A=1 ls -l` gives `ls -l`.
pub fn past_launchers<'w, 's>(mut words: &'w [&'s str]) -> &'w [&'s str] {
    // Deeper than this, the command is refused when it is judged.
    for _ in 0..crate::limits::MAX_DEPTH {
        let commands = roles(words).into_iter().filter(|(_, role)| role.kind() == RoleKind::Command);
        let Some(start) = commands.map(|(at, _)| at).min() else { break };
        words = words.get(start..).unwrap_or_default();
    }
    words
}

/// Whether the program hands the word at `index` to a shell, as `watch` and `flock -c` do.
pub fn is_script(words: &[&str], index: usize) -> bool {
    roles(words).into_iter().any(|(at, role)| at == index && role.kind() == RoleKind::Script)
}

/// Whether it is sed or awk, and a flag has it read its program from its input, as `sed -f -` does.
pub fn reads_program_from_input(words: &[&str]) -> bool {
    let Some(spec) = words.first().and_then(|program| built_in(path::base_name(program))) else { return false };
    if !matches!(spec.name(), "sed" | "awk") {
        return false;
    }
    let args: Vec<_> = words.iter().map(|word| Arg::literal(*word, Span::default())).collect();
    let mut invocation = Invocation::new(Some(spec), &args);
    invocation.read();
    let is_input = |file: &str| matches!(file, "-" | "/dev/stdin" | "/dev/fd/0" | "/proc/self/fd/0");
    invocation.flags.iter().any(|flag| !flag.role.is_harmless() && flag.value.is_some_and(|value| is_input(value.text)))
}
