//! The builtins that a plan can hold.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use nix::errno::Errno;
use nix::unistd::{AccessFlags, access};
use vetsh_policy::internal::{Launch, changes_the_shell};

use super::descriptors::Descriptors;
use super::shell::{Exit, Flow, Shell};
use super::{echo, spawn};
use crate::{files, text};

const BUILTINS: &str = ": true false echo cd pwd exit type command printf test [ kill";
const KEYWORDS: &str =
    "! [[ ]] { } case coproc do done elif else esac fi for function if in select then time until while";
const KILLED_BY_SIGPIPE: u8 = 141;

/// Whether bash would run this name itself.
pub fn is_bash_word(name: &str) -> bool {
    changes_the_shell(name) || [BUILTINS, KEYWORDS].iter().any(|list| list.split(' ').any(|word| word == name))
}

/// The letters of the leading flags, and the words after them.
fn options(args: &[OsString]) -> (Vec<u8>, &[OsString]) {
    let count = args.iter().take_while(|arg| arg.len() > 1 && arg.as_bytes()[0] == b'-' && *arg != "--").count();
    let (flags, rest) = args.split_at(count);
    let rest = if rest.first().is_some_and(|first| first == "--") { &rest[1..] } else { rest };
    (flags.iter().flat_map(|flag| &flag.as_bytes()[1..]).copied().collect(), rest)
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
        self.call_from(launch, &self.run.job.disk.path, descriptors)
    }

    fn call_from(&mut self, mut launch: Launch, folders: &[PathBuf], descriptors: Descriptors) -> Flow {
        let Some((name, args)) = launch.args.split_first() else { return Ok(0) };
        match name.to_str().unwrap_or_default() {
            ":" | "true" => Ok(0),
            "false" => Ok(1),
            "echo" => print("echo", &echo::output(args), &descriptors),
            "pwd" => {
                let is_physical = options(args).0.last() == Some(&b'P');
                let real = Path::new(&self.cwd).canonicalize().ok().filter(|_| is_physical);
                let folder = real.as_ref().map_or(self.cwd.as_bytes(), |real| real.as_os_str().as_bytes());
                print("pwd", &[folder, b"\n"].concat(), &descriptors)
            }
            "cd" => Ok(self
                .cd(options(args).1)
                .map_err(|error| descriptors.complain(format!("cd: {error}")))
                .is_err()
                .into()),
            "exit" => Err(Exit(self.exit_status(args, &descriptors))),
            "type" => self.describe("type", &options(args).0, options(args).1, &descriptors),
            "command" => {
                let (flags, rest) = options(args);
                match flags.iter().rfind(|flag| b"vV".contains(flag)) {
                    Some(flag) => self.describe("command", &[*flag], rest, &descriptors),
                    None => {
                        launch.args = rest.to_vec();
                        let system = spawn::system_folders();
                        self.call_from(launch, if flags.contains(&b'p') { &system } else { folders }, descriptors)
                    }
                }
            }
            // The system's programs stand in for these, wherever PATH leads.
            "printf" | "test" | "[" | "kill" => {
                self.program(&launch, &[&spawn::system_folders(), folders].concat(), descriptors)
            }
            _ => self.program(&launch, folders, descriptors),
        }
    }

    fn cd(&mut self, args: &[OsString]) -> Result<(), String> {
        let target: &OsStr = match args {
            [] => self.run.job.disk.home.as_ref().ok_or("HOME not set")?.as_ref(),
            [target] => target,
            _ => return Err("too many arguments".into()),
        };
        let enter = || {
            let searchable = |folder: &Path| io::Result::Ok(access(&folder.join("."), AccessFlags::X_OK)?);
            // As in bash, `..` undoes the name before it, even if that is a link.
            let mut folder = PathBuf::new();
            for component in Path::new(&self.cwd).join(target).components() {
                match component {
                    Component::ParentDir => searchable(&folder).map(|()| _ = folder.pop())?,
                    _ => folder.push(component),
                }
            }
            searchable(&folder)?;
            folder.into_os_string().into_string().map_err(|_| io::Error::from(Errno::EILSEQ))
        };
        let folder = enter().map_err(|error| format!("{}: {}", target.display(), text::cause(&error)))?;
        self.cwd = folder;
        Ok(())
    }

    fn exit_status(&self, args: &[OsString], descriptors: &Descriptors) -> u8 {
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
    fn describe(&self, builtin: &str, flags: &[u8], names: &[OsString], descriptors: &Descriptors) -> Flow {
        let style = flags.iter().rfind(|flag| b"tpPv".contains(flag));
        let (mut found, mut out) = (0, String::new());
        for name in names {
            let word = name.to_string_lossy();
            let is_in = |list: &str| !flags.contains(&b'P') && list.split(' ').any(|entry| entry == word);
            let is_builtin = is_in(BUILTINS) || !flags.contains(&b'P') && changes_the_shell(&word);
            let kinds = [("keyword", is_in(KEYWORDS)), ("builtin", is_builtin)];
            let mut meanings: Vec<_> = kinds.into_iter().filter(|(_, is)| *is).map(|(kind, _)| (kind, None)).collect();
            if !files::has_slash(name) {
                meanings.extend(files::programs(&self.run.job.disk.path, name).map(|file| ("file", Some(file))));
            } else if files::is_program(&Path::new(&self.cwd).join(name)) {
                meanings.push(("file", Some(name.into())));
            }
            found += usize::from(!meanings.is_empty());
            if meanings.is_empty() && style.is_none() {
                descriptors.complain(format!("{builtin}: {word}: not found"));
            }
            for (kind, file) in meanings.into_iter().take(if flags.contains(&b'a') { usize::MAX } else { 1 }) {
                out += &match (style, file) {
                    (Some(b't'), _) => format!("{kind}\n"),
                    (Some(_), Some(file)) => format!("{}\n", file.display()),
                    (Some(b'v'), None) => format!("{word}\n"),
                    (Some(_), None) => String::new(),
                    (None, Some(file)) => format!("{word} is {}\n", file.display()),
                    (None, None) => format!("{word} is a shell {kind}\n"),
                };
            }
        }
        // `command` is content with one name that it knows.
        let is_success = found == names.len() || builtin == "command" && found > 0;
        Ok(print(builtin, out.as_bytes(), descriptors)?.max(u8::from(!is_success)))
    }
}
