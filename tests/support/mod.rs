//! A scratch home and working folder, and vetsh started in them.

#![allow(dead_code, reason = "each test binary uses a part")]

pub mod advice;
pub mod daemon;
pub mod hook;
pub mod hosts;
pub mod kernel;
pub mod model;
pub mod rogue;
pub mod service;
pub mod team;
pub mod terminal;
pub mod workspace;

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const VETSH: &str = env!("CARGO_BIN_EXE_vetsh");
pub const HOLMES: &str = env!("CARGO_BIN_EXE_holmes");
pub const APPROVALS: &str = "../.holmes/bash_approved_prefixes.yaml";
pub const AUDIT_LOG: &str = "../.local/state/vetsh/audit.jsonl";

pub struct Scratch {
    _folder: TempDir,
    pub home: PathBuf,
    /// `~/work`. Relative paths start here.
    pub work: PathBuf,
    has_default_toolsets: bool,
}

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }

    #[track_caller]
    pub fn assert(&self, status: i32, in_stderr: &str) -> &Self {
        assert!(self.status == status && self.err.contains(in_stderr), "expected {status} and {in_stderr:?}: {self:?}");
        self
    }
}

/// Asserts that a tool's result is an error which says this.
#[track_caller]
pub fn assert_error(result: &Value, said: &str) {
    assert!(
        result["status"] == "error" && result["error"].as_str().unwrap().contains(said),
        "expected {said:?}: {result}"
    );
}

/// The `data` of a tool's result, which must be a success.
#[track_caller]
pub fn data(mut result: Value) -> Value {
    assert_eq!(result["status"], "success", "{result}");
    result["data"].take()
}

/// The text with `[masked:LABEL]` for each placeholder, whose hash differs from one home directory to the next, and
/// without the random id at the end of a refusal.
pub fn without_hashes(text: &str) -> String {
    regex_lite::Regex::new(r"#[0-9a-f]{8}(\])|(\[id) [0-9a-f]{16}").unwrap().replace_all(text, "$1$2").into_owned()
}

pub fn json_without_hashes(value: &Value) -> Value {
    serde_json::from_str(&without_hashes(&value.to_string())).unwrap()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("{line:?}"))).collect()
}

pub fn output(command: &mut Command) -> Ran {
    feed(command, b"")
}

pub fn feed(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let done = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    let status = done.status.code().or(done.status.signal().map(|signal| 128 + signal)).unwrap();
    Ran { status, out: text(&done.stdout), err: text(&done.stderr) }
}

/// Waits for something that is about to happen. The limit only keeps a failure from hanging.
#[track_caller]
pub fn eventually(mut happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !happened() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn bash() -> PathBuf {
    let folders = std::env::var_os("PATH").unwrap();
    std::env::split_paths(&folders).map(|folder| folder.join("bash")).find(|file| file.is_file()).expect("bash")
}

impl Scratch {
    pub fn new() -> Self {
        Scratch::in_directory(std::env::temp_dir())
    }

    pub fn in_directory(parent: impl AsRef<Path>) -> Self {
        let folder = tempfile::tempdir_in(parent).unwrap();
        let home = folder.path().canonicalize().unwrap();
        for name in ["work", "bin"] {
            fs::create_dir(home.join(name)).unwrap();
        }
        Scratch { _folder: folder, work: home.join("work"), home, has_default_toolsets: false }
    }

    /// Leaves holmes its toolsets for clusters and the web, which are otherwise turned off.
    pub fn with_default_toolsets(self) -> Self {
        Scratch { has_default_toolsets: true, ..self }
    }

    pub fn with_policy(yaml: &str) -> Self {
        let scratch = Scratch::new();
        scratch.write("../.config/vetsh/policy.yaml", yaml);
        scratch
    }

    /// With this as holmes's `config.yaml`.
    pub fn with_config(yaml: impl ToString) -> Self {
        let scratch = Scratch::new();
        scratch.write("../.holmes/config.yaml", yaml.to_string());
        scratch
    }

    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.work.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// A copy of vetsh, as users have. The file that a linker wrote is cached in smaller pieces, and starts more slowly.
    pub fn install(&self) -> PathBuf {
        let copy = self.home.join("bin/vetsh");
        // Another process copies it, as for a stand-in.
        output(Command::new("cp").arg(VETSH).arg(&copy)).assert(0, "");
        copy
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.work.join(path)).unwrap_or_default()
    }

    /// The default audit log, without the lines that say only that a command has started.
    pub fn logged(&self) -> Vec<Value> {
        let mut lines = json_lines(&self.read(AUDIT_LOG));
        lines.retain(|line| line["outcome"] != "started");
        lines
    }

    pub fn has(&self, path: &str) -> bool {
        self.work.join(path).exists()
    }

    /// Puts a bash script first in PATH. Another process writes it: a file that we had open could not be run while
    /// a child of another test still held it.
    pub fn stand_in(&self, name: &str, script: &str) {
        let file = self.home.join("bin").join(name);
        let script = format!("#!{}\n{script}\n", bash().display());
        output(Command::new(bash()).args(["-c", "printf %s \"$0\" > \"$1\"", &script]).arg(&file)).assert(0, "");
        fs::set_permissions(file, fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let path = format!("{}/bin:{}", self.home.display(), std::env::var("PATH").unwrap());
        let mut command = Command::new(program);
        command.env_clear().env("HOME", &self.home).env("PATH", path).env("LC_ALL", "C.UTF-8").current_dir(&self.work);
        command
    }

    pub fn vetsh(&self, args: &[&str]) -> Command {
        let mut command = self.command(VETSH);
        command.args(args);
        command
    }

    pub fn holmes(&self, args: &[&str]) -> Command {
        let mut command = self.command(HOLMES);
        // No test may ask a cloud's real metadata server for credentials.
        command.args(args).envs([
            ("AWS_EC2_METADATA_DISABLED", "true"),
            ("GCE_METADATA_HOST", "metadata.invalid"),
            ("AZURE_POD_IDENTITY_AUTHORITY_HOST", "http://metadata.invalid"),
        ]);
        if !self.has_default_toolsets {
            command
                .env("CUSTOM_TOOLSET_LOCATION", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/no_defaults.yaml"));
        }
        command
    }

    /// What `holmes tool call` prints. `more` are further arguments, such as `-t FILE`.
    pub fn tool(&self, name: &str, arguments: &Value, more: &[&str]) -> Value {
        output(self.holmes(&["tool", "call", name, "--args", &arguments.to_string()]).args(more)).json()
    }

    /// As [`Scratch::tool`], for the operation of a provider, whose full name has a hash in it.
    pub fn operation(&self, provider: &str, operation: &str, arguments: &Value, more: &[&str]) -> Value {
        self.tool(&self.tool_name(provider, operation, more), arguments, more)
    }

    pub fn tool_name(&self, provider: &str, operation: &str, more: &[&str]) -> String {
        let listed = output(self.holmes(&["tool", "list", "--json"]).args(more));
        let (tools, wanted) =
            (listed.json(), regex_lite::Regex::new(&format!("^{provider}_[0-9a-f]{{6}}_{operation}$")).unwrap());
        let mut names = tools.as_array().unwrap().iter().map(|tool| tool["name"].as_str().unwrap());
        names.find(|name| wanted.is_match(name)).unwrap_or_else(|| panic!("no {wanted}: {}", listed.err)).to_owned()
    }

    /// Creates the instance `db`, and returns the arguments that attach it.
    pub fn instance(&self, url: &str, more: &[&str]) -> [&'static str; 2] {
        output(self.holmes(&["instance", "create", "--name", "db", "--connection-url", url]).args(more)).assert(0, "");
        ["--instance", "db"]
    }

    pub fn call(&self, args: &[&str]) -> Ran {
        output(&mut self.vetsh(args))
    }

    pub fn run(&self, command: &str) -> Ran {
        self.call(&["-c", command])
    }

    /// Runs the command after a stage that waits, and calls `meanwhile` once the verdict has been given.
    pub fn run_interrupted(&self, command: &str, meanwhile: impl FnOnce()) -> Ran {
        let gate = self.work.join("gate");
        let _ = nix::unistd::mkfifo(&gate, nix::sys::stat::Mode::S_IRWXU);
        std::thread::scope(|scope| {
            let running = scope.spawn(|| self.run(&format!("cat gate; {command}")));
            let mut writer = None;
            eventually(|| {
                writer = fs::File::options().write(true).custom_flags(nix::libc::O_NONBLOCK).open(&gate).ok();
                writer.is_some() || running.is_finished()
            });
            meanwhile();
            drop(writer);
            running.join().unwrap()
        })
    }

    pub fn decision(&self, policies: &[&str], command: &str) -> String {
        let policies = policies.iter().flat_map(|policy| ["--policy", policy]);
        let verdict = output(self.vetsh(&["check", "--json", command]).args(policies)).json();
        verdict["decision"].as_str().unwrap().to_owned()
    }
}
