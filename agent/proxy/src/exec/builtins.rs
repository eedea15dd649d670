//! The builtins that a plan can hold.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use nix::errno::Errno;
use nix::unistd::{AccessFlags, access};
use vetsh_base::text;
use vetsh_policy::internal::{Launch, is_builtin, is_keyword};

use super::descriptors::Descriptors;
use super::failures::KILLED_BY_SIGPIPE;
use super::shell::{Exit, Flow, Shell};
use super::{echo, spawn};
use crate::files;

/// A builtin's arguments.
struct Options<'a> {
    /// The letters of the leading flags.
    flags: Vec<u8>,
    operands: &'a [OsString],
}

impl<'a> Options<'a> {
    fn parse(args: &'a [OsString]) -> Self {
        let mut options = Options { flags: Vec::new(), operands: args };
        while let [first, rest @ ..] = options.operands
            && let Some(letters) = first.as_bytes().strip_prefix(b"-")
            && !letters.is_empty()
        {
            options.operands = rest;
            if letters == b"-" {
                break;
            }
            options.flags.extend(letters);
        }
        options
    }

    /// Of flags that exclude each other, the last counts.
    fn last_of(&self, letters: &[u8]) -> Option<u8> {
        self.flags.iter().rfind(|flag| letters.contains(flag)).copied()
    }
}

/// What a name would run.
enum Meaning {
    Keyword,
    Builtin,
    File(PathBuf),
}

impl Meaning {
    /// The line that `type` or `command` prints, by the flag that chooses its style.
    fn line(&self, name: &str, style: Option<u8>) -> String {
        let kind = match self {
            Meaning::Keyword => "keyword",
            Meaning::Builtin => "builtin",
            Meaning::File(_) => "file",
        };
        match (style, self) {
            (Some(b't'), _) => format!("{kind}\n"),
            (Some(_), Meaning::File(file)) => format!("{}\n", file.display()),
            (Some(b'v'), _) => format!("{name}\n"),
            (Some(_), _) => String::new(),
            (None, Meaning::File(file)) => format!("{name} is {}\n", file.display()),
            (None, _) => format!("{name} is a shell {kind}\n"),
        }
    }
}

/// Where `cd` leads. As in bash, `..` undoes the name before it, even if that is a link.
fn enter(cwd: &str, target: &OsStr) -> io::Result<String> {
    let check_searchable = |directory: &Path| access(&directory.join("."), AccessFlags::X_OK);
    let mut directory = PathBuf::new();
    for component in Path::new(cwd).join(target).components() {
        if component == Component::ParentDir {
            check_searchable(&directory)?;
            directory.pop();
        } else {
            directory.push(component);
        }
    }
    check_searchable(&directory)?;
    directory.into_os_string().into_string().map_err(|_| Errno::EILSEQ.into())
}

fn print(name: &str, bytes: &[u8], descriptors: &Descriptors) -> Flow {
    match descriptors.write(1, bytes) {
        Ok(()) => Ok(0),
        Err(_) if bytes.is_empty() => Ok(0),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(Exit(KILLED_BY_SIGPIPE)),
        Err(error) => {
            descriptors.complain(format!("{name}: write error: {}", text::cause(&error)));
            Ok(1)
        }
    }
}

impl Shell<'_, '_> {
    pub fn call(&mut self, launch: Launch, descriptors: Descriptors) -> Flow {
        let directories = self.path_for(&launch.profile);
        self.call_from(launch, &directories, descriptors)
    }

    fn call_from(&mut self, mut launch: Launch, directories: &[PathBuf], descriptors: Descriptors) -> Flow {
        let Some((name, args)) = launch.args.split_first() else { return Ok(0) };
        match name.to_str().unwrap_or_default() {
            ":" | "true" => Ok(0),
            "false" => Ok(1),
            "echo" => print("echo", &echo::output(args), &descriptors),
            "pwd" => self.pwd(&Options::parse(args), &descriptors),
            "cd" => match self.cd(Options::parse(args).operands) {
                Ok(()) => Ok(0),
                Err(problem) => {
                    descriptors.complain(format!("cd: {problem}"));
                    Ok(1)
                }
            },
            "exit" => Err(Exit(self.exit_code(args, &descriptors))),
            "type" => self.describe("type", &Options::parse(args), &descriptors),
            "command" => {
                let options = Options::parse(args);
                if let Some(flag) = options.last_of(b"vV") {
                    return self.describe("command", &Options { flags: vec![flag], ..options }, &descriptors);
                }
                let system = spawn::system_directories();
                let directories = if options.flags.contains(&b'p') { &system } else { directories };
                launch.args = options.operands.to_vec();
                self.call_from(launch, directories, descriptors)
            }
            #[cfg(test)]
            "panic" => panic!("a fault in a stage"),
            // No program stands in for these, and a plan has them only where they print.
            "ulimit" | "umask" => {
                launch.args.splice(..0, ["bash", "--noprofile", "--norc", "-c", r#""$0" "$@""#].map(OsString::from));
                self.program(&launch, &[&spawn::system_directories(), directories].concat(), descriptors)
            }
            // The system's programs stand in for these, wherever PATH leads.
            "printf" | "test" | "[" | "kill" => {
                self.program(&launch, &[&spawn::system_directories(), directories].concat(), descriptors)
            }
            _ => self.program(&launch, directories, descriptors),
        }
    }

    fn pwd(&self, options: &Options, descriptors: &Descriptors) -> Flow {
        let mut directory = PathBuf::from(&self.cwd);
        if options.flags.last() == Some(&b'P')
            && let Ok(real) = directory.canonicalize()
        {
            directory = real;
        }
        print("pwd", &[directory.as_os_str().as_bytes(), b"\n"].concat(), descriptors)
    }

    fn cd(&mut self, args: &[OsString]) -> Result<(), String> {
        let target: &OsStr = match args {
            [] => self.run.job.disk.home.as_ref().ok_or("HOME not set")?.as_ref(),
            [target] => target,
            _ => return Err("too many arguments".into()),
        };
        self.cwd =
            enter(&self.cwd, target).map_err(|error| format!("{}: {}", target.display(), text::cause(&error)))?;
        Ok(())
    }

    fn exit_code(&self, args: &[OsString], descriptors: &Descriptors) -> u8 {
        let args = if args.first().is_some_and(|first| first == "--") { &args[1..] } else { args };
        let Some(first) = args.first() else { return self.status };
        let (problem, status) = match first.to_str().and_then(|number| number.trim().parse::<i64>().ok()) {
            Some(number) if args.len() == 1 => return number as u8,
            Some(_) => ("too many arguments".to_owned(), 1),
            None => (format!("{}: numeric argument required", first.display()), 2),
        };
        descriptors.complain(format!("exit: {problem}"));
        status
    }

    /// `type`, `command -v` and `command -V`.
    fn describe(&self, builtin: &str, options: &Options, descriptors: &Descriptors) -> Flow {
        let style = options.last_of(b"tpPv");
        let mut found_count = 0;
        let mut out = String::new();
        for operand in options.operands {
            let name = operand.to_string_lossy();
            let mut meanings = self.meanings(operand);
            if options.flags.contains(&b'P') {
                meanings.retain(|meaning| matches!(meaning, Meaning::File(_)));
            }
            if !options.flags.contains(&b'a') {
                meanings.truncate(1);
            }
            if !meanings.is_empty() {
                found_count += 1;
            } else if style.is_none() {
                descriptors.complain(format!("{builtin}: {name}: not found"));
            }
            for meaning in meanings {
                out += &meaning.line(&name, style);
            }
        }
        let code = print(builtin, out.as_bytes(), descriptors)?;
        // `command` is content with one name that it knows.
        let is_success = found_count == options.operands.len() || (builtin == "command" && found_count > 0);
        Ok(if is_success { code } else { 1 })
    }

    /// In the order in which bash tries them.
    fn meanings(&self, name: &OsStr) -> Vec<Meaning> {
        let mut meanings = Vec::new();
        if name.to_str().is_some_and(is_keyword) {
            meanings.push(Meaning::Keyword);
        }
        if name.to_str().is_some_and(is_builtin) {
            meanings.push(Meaning::Builtin);
        }
        if !files::has_slash(name) {
            meanings.extend(files::programs(&self.run.job.disk.path, name).map(Meaning::File));
        } else if files::is_program(&Path::new(&self.cwd).join(name)) {
            meanings.push(Meaning::File(name.into()));
        }
        meanings
    }
}
