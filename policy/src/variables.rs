//! What the names of environment variables mean.

use crate::word_list::is_listed;

use rustc_hash::FxHashSet;

/// Names that a shell, the loader, the C library or a common runtime acts on. Lower-case ones are mostly zsh's.
const MEANINGFUL: &str = "\
    _ BASH* CDPATH CHILD_MAX COLUMNS COMP* COPROC DIRSTACK EMACS ENV EPOCH* EUID EXECIGNORE FCEDIT FIGNORE FUNCNAME FUNCNEST \
    GLOBIGNORE GLOBSORT GROUPS HIST* HOME HOSTFILE HOSTNAME HOSTTYPE IFS IGNOREEOF INPUTRC LANG LANGUAGE LC_* LINENO LINES \
    MACHTYPE MAIL MAILCHECK MAILPATH MAPFILE OLDPWD OPTARG OPTERR OPTIND OSTYPE PATH PIPESTATUS POSIXLY_CORRECT PPID \
    PROMPT* PS0 PS1 PS2 PS3 PS4 PWD RANDOM READLINE_* SECONDS SHELL SHELLOPTS SHLVL SRANDOM TERM TERMCAP TERMINFO* TEXTDOMAIN* \
    TIMEFORMAT TMOUT TMPDIR TZ TZDIR UID auto_resume histchars \
    argv cdpath commands fignore fpath functions manpath module_path path FPATH NULLCMD READNULLCMD ZDOTDIR \
    LD_* DYLD_* GCONV_PATH GLIBC_TUNABLES HOSTALIASES LOCALDOMAIN LOCPATH MALLOC_* NLSPATH RES_OPTIONS \
    PAGER *_PAGER MANPAGER LESS* EDITOR VISUAL BROWSER SSH_* XDG_* DBUS_* VETSH_* HOLMES_* \
    *_PROXY *_proxy SSL_CERT_* OPENSSL_* CURL_CA_BUNDLE REQUESTS_CA_BUNDLE SSLKEYLOGFILE \
    PYTHON* PERL* RUBY* NODE_OPTIONS NODE_PATH NODE_EXTRA_CA_CERTS JAVA_* _JAVA_OPTIONS JDK_JAVA_OPTIONS CLASSPATH GODEBUG";

/// Names whose value is a command to run, code to load, or a place to find either.
const HOLDS_CODE: &str = "\
    PATH SHELL ENV BASH_ENV PS4 LD_* DYLD_* GCONV_PATH *PAGER *EDITOR VISUAL BROWSER *_ASKPASS *_EXTERNAL_DIFF LESSOPEN \
    LESSCLOSE GIT_SSH GIT_*_COMMAND GIT_EXEC_PATH GIT_CONFIG* RSYNC_RSH TAR_OPTIONS PYTHONPATH PERL5* RUBYOPT NODE_OPTIONS \
    JAVA_TOOL_OPTIONS *_JAVA_OPTIONS";

/// Whether whoever chooses this variable's value can have a program run their code.
pub fn holds_code(name: &str) -> bool {
    HOLDS_CODE.split(' ').any(|pattern| names_variable(pattern, name))
}

/// The names whose assignment could change what a later command does.
#[derive(Debug)]
pub(crate) struct Meanings {
    names: FxHashSet<String>,
    /// What comes before and after the `*` of each name that has one.
    patterns: Vec<(String, String)>,
}

impl Meanings {
    /// The built-in names, and those that the specs and the policy add.
    pub fn new<'n>(more: impl Iterator<Item = &'n str>) -> Self {
        let mut meanings = Meanings { names: FxHashSet::default(), patterns: Vec::new() };
        for name in MEANINGFUL.split(' ').chain(more) {
            if let Some((start, end)) = name.split_once('*') {
                meanings.patterns.push((start.to_owned(), end.to_owned()));
            } else {
                meanings.names.insert(name.to_owned());
            }
        }
        meanings
    }

    pub fn contains(&self, name: &str) -> bool {
        self.names.contains(name)
            || self.patterns.iter().any(|(start, end)| name.starts_with(start) && name.ends_with(end))
    }
}

/// Whether a name from a spec or a policy, which may start or end with `*`, stands for this variable.
pub fn names_variable(pattern: &str, name: &str) -> bool {
    pattern.split_once('*').map_or(pattern == name, |(start, end)| name.starts_with(start) && name.ends_with(end))
}

/// Switches that say only how much a program reports, in what form, and whether it may prompt.
const EVERYDAY: &str = "CI DEBUG VERBOSE LOG_LEVEL LOGLEVEL FORCE_COLOR RUST_LOG RUST_BACKTRACE CARGO_TERM_COLOR \
    PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONUTF8 PYTHONHASHSEED NODE_NO_WARNINGS GIT_TERMINAL_PROMPT \
    GIT_OPTIONAL_LOCKS GH_PROMPT_DISABLED GH_NO_UPDATE_NOTIFIER HOMEBREW_NO_AUTO_UPDATE DO_NOT_TRACK MSYS_NO_PATHCONV \
    SYSTEMD_COLORS TF_IN_AUTOMATION";

/// What `echo` may print. Every command is given these, or they only say where things are.
const PRINTABLE: &str = "HOME USER LOGNAME PWD PATH SHELL LANG LANGUAGE LC_ALL LC_CTYPE TZ TERM TMPDIR NO_COLOR CI \
    KUBECONFIG AWS_PROFILE AWS_REGION VIRTUAL_ENV CONDA_DEFAULT_ENV JAVA_HOME GOPATH GOROOT CARGO_HOME NODE_ENV EDITOR";

pub(crate) fn is_everyday(name: &str) -> bool {
    is_listed(EVERYDAY, name)
}

pub(crate) fn is_printable(name: &str) -> bool {
    is_listed(PRINTABLE, name)
}

/// Whether setting this for one program cannot change what runs.
pub(crate) fn is_harmless(name: &str, value: &str) -> bool {
    let is_word = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-+.:,@".contains(&byte));
    match name {
        // In some other encodings a quote or a backslash can be the second half of a character.
        _ if name == "LANG" || name.starts_with("LC_") => {
            let is_utf8 = value.to_ascii_lowercase().replace('-', "").ends_with(".utf8");
            is_word && (is_utf8 || matches!(value, "" | "C" | "POSIX" | "en_US" | "en_GB"))
        }
        "TZ" => !value.contains('.') && !value.trim_start_matches(':').starts_with('/'),
        "LANGUAGE" | "TERM" | "NO_COLOR" | "CLICOLOR" | "CLICOLOR_FORCE" => is_word,
        // Bash evaluates some numeric variables as arithmetic.
        "COLUMNS" | "LINES" => value.bytes().all(|byte| byte.is_ascii_digit()),
        // Any other could point a command that a rule allows at production.
        "NODE_ENV" | "RAILS_ENV" | "RACK_ENV" | "MIX_ENV" => value == "test",
        _ if is_everyday(name) => value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-:,=*".contains(&byte)),
        _ => name.ends_with("PAGER") && matches!(value, "" | "cat"),
    }
}
