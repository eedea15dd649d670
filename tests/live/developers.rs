//! A developer's day as an ordinary user, with the policy that `vetsh init` writes and real toolchains.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use nix::sched::{CloneFlags, unshare};

use crate::setting;
use crate::support::workspace::{NOBODY, Project};
use crate::support::{Ran, eventually, output};

/// A project, its toolchains in hidden directories of the home directory, and a package server at `packages.test`.
struct Day {
    project: Project,
    server: Child,
    url: String,
    mounts: Vec<PathBuf>,
}

fn as_root(script: &str) -> String {
    output(Command::new("sh").args(["-ec", script])).assert(0, "").out.trim().to_owned()
}

impl Day {
    /// The calling thread gets mounts and a loopback of its own, and so does all that it starts.
    fn new() -> Self {
        unshare(CloneFlags::CLONE_NEWNS | CloneFlags::CLONE_NEWNET).unwrap();
        as_root("mount --make-rprivate / && ip link set lo up");
        let mut server = Command::new("/usr/bin/python3");
        let mut server = server.args(["-c", include_str!("packages.py")]).stdout(Stdio::piped()).spawn().unwrap();
        let port = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();

        let project = Project::of(Some(NOBODY), "");
        project.call(&["init", "--for", "coding"]).assert(0, "");
        let policy = project.read("../.config/vetsh/policy.yaml");
        project.write("../.config/vetsh/policy.yaml", policy.replace("# - packages.example.com", "- packages.test"));
        project.write(".gitignore", "target\nnode_modules\n.venv\n__pycache__\n/app\n");
        let hosts = project.write("../hosts", "127.0.0.1 localhost packages.test other.test\n");
        project.hand_over();
        as_root(&format!("mount --bind {} /etc/hosts", hosts.display()));
        Day { project, server, url: format!("http://packages.test:{port}"), mounts: Vec::new() }
    }

    /// Puts a toolchain's directory in the home directory.
    fn install(&mut self, toolchain: impl AsRef<Path>, name: &str) {
        let place = self.project.home.join(name);
        self.project.set_up(&format!("mkdir -p ~/{name}"));
        as_root(&format!("mount --bind -o ro {} {}", toolchain.as_ref().display(), place.display()));
        self.mounts.push(place);
    }

    fn run(&self, directory: &str, command: &str) -> Ran {
        let mut path: Vec<_> = self.mounts.iter().map(|toolchain| toolchain.join("bin")).collect();
        path.extend(["/usr/bin".into(), "/bin".into()]);
        let mut vetsh = self.project.vetsh(&["--capture", "--timeout", "300", "-c", command]);
        vetsh.env("PATH", std::env::join_paths(path).unwrap()).current_dir(self.project.work.join(directory));
        let url = &self.url;
        vetsh.envs([("PIP_INDEX_URL", format!("{url}/pip")), ("PIP_TRUSTED_HOST", "packages.test".into())]);
        vetsh.envs([("GOPROXY", format!("{url}/go")), ("GOSUMDB", "off".into()), ("GOTOOLCHAIN", "local".into())]);
        output(vetsh.env("npm_config_registry", format!("{url}/npm")))
    }

    /// Does the work and commits it, in the project and in a linked work tree. `made` is a file that the commit has.
    fn work(&self, files: &[(&str, &str)], commands: &[&str], printed: &str, made: &str) {
        for (name, text) in files {
            self.project.write(name, text.replace("URL", &self.url));
        }
        as_root(&format!("chown -R {NOBODY}:{NOBODY} {}", self.project.work.display()));
        self.project.set_up("git add . && git commit -qm project && git worktree add -q ../linked");
        for directory in [".", "../linked"] {
            let said: String = commands.iter().map(|it| self.run(directory, it).assert(0, "").out.clone()).collect();
            assert!(said.contains(printed), "{said}");
            self.run(directory, "git add -A && git commit -m \"$(cat <<'EOF'\nwork\nEOF\n)\"").assert(0, "");
            let committed = self.project.set_up(&format!("git -C {directory} show --format=%s --name-only"));
            assert_eq!(committed, format!("work\n\n{made}\n"));
        }
    }
}

impl Drop for Day {
    fn drop(&mut self) {
        let _ = (self.server.kill(), self.server.wait());
        for place in &self.mounts {
            output(Command::new("umount").arg(place));
        }
    }
}

#[test]
fn a_cargo_project() {
    let mut day = Day::new();
    day.install(as_root("rustc --print sysroot"), ".rustup/toolchains/stable");
    let files = [
        ("Cargo.toml", "[package]\nname = \"app\"\nedition = \"2021\"\n[dependencies]\nanswer = \"1\""),
        (".cargo/config.toml", "source.crates-io.replace-with = \"own\"\nsource.own.registry = \"sparse+URL/cargo/\""),
        ("src/main.rs", "fn main() {}\n#[test]\nfn it() { assert_eq!(answer::ANSWER, 42); }"),
    ];
    day.work(&files, &["cargo build", "cargo test 2>&1 | tail -n 20"], "1 passed", "Cargo.lock");
    assert!(!day.project.has("../.cargo"));
}

#[test]
fn an_npm_project() {
    let mut day = Day::new();
    day.install(format!("{}/node", setting("VETSH_LIVE_TOOLS")), ".local/share/fnm/node");
    let files = [
        (
            "package.json",
            r#"{"dependencies": {"answer": "1"}, "scripts": {"build": "node -c a.test.js", "test": "node --test"}}"#,
        ),
        ("a.test.js", "require('node:assert').equal(require('answer'), 42);"),
    ];
    day.work(&files, &["npm install", "npm run build && npm test"], "pass 1", "package-lock.json");
    assert!(!day.project.has("../.npm"));
}

#[test]
fn a_pip_project() {
    let day = Day::new();
    let files = [
        ("requirements.txt", "answer"),
        (
            "test_a.py",
            "import answer, unittest\nclass A(unittest.TestCase):\n def test(s): s.assertEqual(answer.ANSWER, 42)",
        ),
    ];
    let commands = [
        "python3 -m venv .venv",
        ".venv/bin/pip install -r requirements.txt && .venv/bin/pip freeze > frozen.txt",
        "source .venv/bin/activate && python -m compileall -q test_a.py && python -m unittest 2>&1",
    ];
    day.work(&files, &commands, "Ran 1 test", "frozen.txt");
}

#[test]
fn a_go_project() {
    let mut day = Day::new();
    day.install(format!("{}/go/go", setting("VETSH_LIVE_TOOLS")), ".gvm/gos/go");
    let files = [
        ("go.mod", "module app\n\ngo 1.21\n\nrequire packages.test/answer v1.0.0\n"),
        ("main.go", "package main\n\nimport \"packages.test/answer\"\n\nfunc main() { println(answer.Answer) }\n"),
        ("main_test.go", "package main\n\nimport \"testing\"\n\nfunc TestIt(t *testing.T) { main() }\n"),
    ];
    day.work(&files, &["go mod tidy", "go build", "go test -v -vet=off ./..."], "PASS: TestIt", "go.sum");
    assert!(!day.project.has("../go"));
}

#[test]
fn a_dev_server_answers_the_next_command_until_it_is_ended() {
    let day = Day::new();
    day.project.set_up("git worktree add -q ../linked");
    let fetch = "import urllib.request as r; print(r.urlopen('http://localhost:8000/src/main.txt').read())";
    for directory in [".", "../linked"] {
        let started = day.run(directory, "python3 -m http.server 8000 & python3 -m http.server 8001 &");
        eventually(|| day.run(directory, "curl -s localhost:8000/src/main.txt").out == "first\n");
        assert_eq!(day.run(directory, &format!("python3 -c \"{fetch}\"")).assert(0, "").out, "b'first\\n'\n");
        // Port 8001 is not in the policy.
        day.run(directory, "curl -s localhost:8001").assert(7, "");

        let stop = started.assert(0, "processes go on").err.split('`').nth(1).unwrap();
        day.run(directory, stop).assert(0, "");
        eventually(|| day.run(directory, "curl -s localhost:8000").status == 7);
    }
}

#[test]
fn only_listed_hosts_and_ports_are_reached_and_a_blocked_one_is_named() {
    let day = Day::new();
    let port = day.url.rsplit(':').next().unwrap();
    let fetch = |hosts: &str, arguments: &str| {
        day.project.write("../.config/vetsh/policy.yaml", format!("workspace: {{write: [.], hosts: [{hosts}]}}"));
        day.project.write("fetch.sh", format!("curl -fs {arguments}:{port}/cargo/config.json"));
        day.run(".", "sh fetch.sh")
    };
    for way in ["http://packages.test", "--proxytunnel http://PACKAGES.test"] {
        assert!(fetch("packages.test", way).assert(0, "").out.contains("/crates"));
    }
    let line = format!("`workspace: {{hosts: ['other.test:{port}']}}`");
    fetch("packages.test", "http://other.test").assert(22, &line);
    fetch(&format!("'other.test:{port}'"), "http://other.test").assert(0, "");
    fetch("'other.test:1'", "http://other.test").assert(22, "blocked");
    // Whoever owns a name under a wildcard could aim it at this machine.
    fetch("'*.test'", "http://other.test").assert(22, "blocked");

    fetch("packages.test", "http://localhost").assert(7, "ran in the sandbox");
    for hosts in [format!("'localhost:{port}'"), "localhost".to_owned()] {
        fetch(&hosts, "http://127.0.0.1").assert(0, "");
    }
}

#[test]
fn a_stage_has_unix_sockets_terminals_and_locks_of_its_own() {
    let day = Day::new();
    let program = "import multiprocessing as m, os, socket; os.openpty(); print(m.Pool(2).map(abs, [-1]))";
    assert_eq!(day.run(".", &format!("python3 -c '{program}'")).assert(0, "").out, "[1]\n");
    let program =
        "from socket import *; s = socket(AF_UNIX); s.bind('own'); s.listen(); socket(AF_UNIX).connect('own')";
    let is_refused = day.project.call(&["doctor"]).out.contains("no Unix socket");
    assert_eq!(day.run(".", &format!("python3 -c \"{program}\"")).status, i32::from(is_refused));
}

#[test]
fn the_way_out_goes_through_the_machines_own_proxy_whose_password_no_stage_sees() {
    let day = Day::new();
    let upstream = TcpListener::bind("127.0.0.1:0").unwrap();
    let proxy = format!("http://ann:p%40ss@{}", upstream.local_addr().unwrap());
    let heard = std::thread::spawn(move || {
        let mut client = upstream.accept().unwrap().0;
        let mut lines = BufReader::new(client.try_clone().unwrap()).lines().map(Result::unwrap);
        let head: Vec<_> = lines.by_ref().take_while(|line| !line.is_empty()).collect();
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        let inside: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        client.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\nok\n").unwrap();
        (head, inside)
    });
    day.project.write("fetch.sh", "curl -s http://packages.test/a; env | grep -c ann:");
    assert_eq!(output(day.project.vetsh(&["-c", "sh fetch.sh"]).env("http_proxy", proxy)).out, "ok\n0\n");
    let (head, inside) = heard.join().unwrap();
    assert_eq!([&head[0], &head[2]], ["CONNECT packages.test:80 HTTP/1.1", "Proxy-Authorization: Basic YW5uOnBAc3M="]);
    assert_eq!(inside[..2], ["GET /a HTTP/1.1", "Host: packages.test"]);
}
