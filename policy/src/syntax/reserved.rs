//! The words that bash acts on itself, where a program's name would stand.

/// Bash's reserved words.
#[inline]
pub fn is_keyword(word: &str) -> bool {
    matches!(word, "!" | "[[" | "]]" | "{" | "}" | "case" | "coproc" | "do" | "done" | "elif" | "else" | "esac")
        || matches!(word, "fi" | "for" | "function" | "if" | "in" | "select" | "then" | "time" | "until" | "while")
}

/// Whether bash runs this name itself, and not a file of that name.
pub fn is_builtin(name: &str) -> bool {
    changes_the_shell(name)
        || matches!(name, ":" | "[" | "cd" | "command" | "echo" | "exit" | "false" | "kill" | "printf" | "pwd")
        || matches!(name, "test" | "true" | "type")
}

/// Builtins that only print a setting if they get nothing but flags.
pub(crate) fn shows_setting(name: &str) -> bool {
    matches!(name, "ulimit" | "umask")
}

/// Builtins that change how the shell reads later commands, or that evaluate their arguments as code.
#[rustfmt::skip]
pub(crate) fn changes_the_shell(name: &str) -> bool {
    matches!(
        name,
        "." | "alias" | "bg" | "bind" | "break" | "builtin" | "caller" | "compgen" | "complete" | "compopt" | "continue"
            | "declare" | "dirs" | "disown" | "enable" | "eval" | "exec" | "export" | "fc" | "fg" | "getopts" | "hash"
            | "help" | "history" | "jobs" | "let" | "local" | "logout" | "mapfile" | "popd" | "pushd" | "read"
            | "readarray" | "readonly" | "return" | "set" | "shift" | "shopt" | "source" | "suspend" | "times" | "trap"
            | "typeset" | "ulimit" | "umask" | "unalias" | "unset" | "wait"
    )
}
