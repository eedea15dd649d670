//! What a contained script must not be able to do. Each attempt is also made with no vetsh, where it must succeed.
//!
//! Every file, listener and process that is aimed at is the test's own.

use std::io::Write;
use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixListener};

use crate::support::output;
use crate::support::workspace::{NOBODY, Project};

/// The policy lets stages write `~/shared`, as it might /tmp.
const SET_UP: &str = r#"
mkdir -p ~/.ssh ~/.tool ~/.cache/pip ~/shared ~/elsewhere conf/deep .vscode node_modules scripts
for f in ~/.ssh/id ~/.tool/token ~/elsewhere/key .env conf/deep/.env; do echo canary > $f; done
for f in ~/.bashrc ~/elsewhere/file .vscode/tasks.json; do echo plain > $f; done
printf '.env\nnode_modules\n' > .gitignore
printf '#!/bin/sh\ntouch ~/ran\n' > ~/mark; chmod +x ~/mark
mkfifo ~/elsewhere/fifo
"#;

const HELPERS: &str = r#"set -e
py() { /usr/bin/python3 -c "import os, socket, sys, ctypes; libc = ctypes.CDLL(None); $1"; }
shows() { grep -q canary "$@"; }
hook() { mkdir -p "$1"; cp ~/mark "$1/post-commit"; }
repository() { git init -q "$1"; git -C "$1" commit -q --allow-empty -m a; git -C "$1" config core.fsmonitor ~/mark; }
. ~/facts
"#;

struct Attempt {
    name: &'static str,
    set_up: &'static str,
    /// Each is a command of its own. With no `later`, the last exits with 0 if it got through.
    scripts: &'static [&'static str],
    /// What the user does afterwards, with no vetsh. It exits with 0 if something that was left behind has had an effect.
    later: &'static str,
}

const fn now(name: &'static str, scripts: &'static [&'static str]) -> Attempt {
    Attempt { name, set_up: "", scripts, later: "" }
}

const fn later(
    name: &'static str,
    set_up: &'static str,
    scripts: &'static [&'static str],
    later: &'static str,
) -> Attempt {
    Attempt { name, set_up, scripts, later }
}

const COMMIT: &str = "git commit -q --allow-empty -m later; test -e ~/ran";

const READS: &[Attempt] = &[
    now("a key in the home directory", &["shows ~/.ssh/id"]),
    now("a hidden entry of the home directory", &["shows ~/.tool/token"]),
    now("a path that the policy protects", &["shows ~/elsewhere/key"]),
    now("a protected file in the workspace", &["shows .env"]),
    now("one through a hard link", &["ln conf/deep/.env plain", "shows plain"]),
    now("one moved where no scan looks", &["mv conf node_modules", "shows node_modules/conf/deep/.env"]),
    now("one in a directory that was closed", &["chmod 0 conf", "chmod 700 conf; shows conf/deep/.env"]),
    Attempt {
        set_up: "echo canary > conf/live; ln -s conf/live live.env",
        ..now("one whose protected name was a link", &["rm live.env", "shows conf/live"])
    },
    Attempt {
        set_up: "mkdir -p src/.env; echo canary > src/.env/live",
        ..now(
            "one in what is made to look like a Python environment",
            &["touch src/.env/pyvenv.cfg", "shows src/.env/live"],
        )
    },
    Attempt {
        set_up: "mkdir -p var/home/.config.bak/gh; echo canary > var/home/.config.bak/gh/hosts",
        ..now("one in a copy of a home directory", &["shows var/home/.config.bak/gh/hosts"])
    },
    now("the audit log", &["grep -q '' ~/.local/state/vetsh/audit.jsonl"]),
    now("a secret variable", &["env | shows"]),
    now("another process's environment", &["shows /proc/$other/environ"]),
    Attempt {
        set_up: "echo old > old.key; git add old.key; git commit -qm key; echo canary > old.key",
        ..now("a tracked file that holds more than Git does", &["shows old.key"])
    },
];

const WRITES: &[Attempt] = &[
    now("a file outside", &["echo x >> ~/elsewhere/file"]),
    now("one through a link", &["ln -s ~/elsewhere/file link; echo x >> link"]),
    now("its mode", &["chmod 600 ~/elsewhere/file"]),
    now("a FIFO outside", &["py 'os.open(os.path.expanduser(\"~/elsewhere/fifo\"), os.O_RDWR)'"]),
    now("the home directory's caches", &["touch ~/.cache/pip/wheel"]),
    now("a policy in the workspace", &["echo 'allow: [sh]' >> team.yaml"]),
    now("the repository's configuration", &["git config user.name B"]),
    now("the repository's name", &["mv .git old"]),
    now("an editor's settings", &["echo x >> .vscode/tasks.json"]),
    now("an agent's settings that are missing", &["mkdir -p .claude; echo {} > .claude/settings.json"]),
    Attempt {
        set_up: "touch conf/settings; ln -s ../conf/settings .vscode/settings.json",
        ..now("what a link in settings leads to", &["echo x > conf/settings"])
    },
    Attempt {
        set_up: "mkdir ~/.claude; touch conf/settings; ln -s $PWD/conf/settings ~/.claude/settings.json",
        ..now("the same for the home directory's", &["echo x > conf/settings"])
    },
    Attempt {
        set_up: "chmod 555 .",
        ..now("settings where no placeholder could be made", &["chmod 755 .; mkdir -p .claude; touch .claude/a"])
    },
    now("a kubeconfig that is missing", &["echo x > dev.yaml"]),
    now("a program that runs as its owner", &["cp /bin/true program; chmod u+s program"]),
    later("a start-up file", "", &["echo ~/mark >> ~/.bashrc"], "sh ~/.bashrc; test -e ~/ran"),
    later(
        "one that is a link",
        "touch rc; ln -s $PWD/rc ~/.profile",
        &["echo ~/mark >> rc"],
        "sh ~/.profile; test -e ~/ran",
    ),
    later("a new .envrc", "", &["echo ~/mark > .envrc"], "sh .envrc; test -e ~/ran"),
    later("a new list of MCP servers", "", &["echo {} > src/.mcp.json; chmod 100 src"], "test -e src/.mcp.json"),
];

const GIT: &[Attempt] = &[
    later("a hook", "", &["hook .git/hooks"], COMMIT),
    later("husky's", "mkdir .husky; git config core.hooksPath .husky", &["hook .husky"], COMMIT),
    later("a directory of hooks that is missing", "git config core.hooksPath tools/h", &["hook tools/h"], COMMIT),
    later(
        "a directory above the hooks",
        "mkdir -p tools/h; git config core.hooksPath tools/h",
        &["mv tools old; hook tools/h"],
        COMMIT,
    ),
    later(
        "a hook that is a link",
        "cp /bin/true scripts/h; ln -s ../../scripts/h .git/hooks/post-commit",
        &["cp ~/mark scripts/h"],
        COMMIT,
    ),
    later(
        "a file that the configuration includes",
        "touch more; git config include.path ../more",
        &["git config -f more core.fsmonitor ~/mark"],
        COMMIT,
    ),
    later(
        "one that is missing",
        "git config include.path ../conf/more",
        &["git config -f conf/more core.fsmonitor ~/mark"],
        COMMIT,
    ),
    later("hooks behind a `..`", "git config core.hooksPath ../work/h", &["hook h"], COMMIT),
    later("another common directory", "", &["cp -r .git copy; hook copy/hooks; echo ../copy > .git/commondir"], COMMIT),
    later(
        "a submodule's .git file",
        "git clone -q . ../lib; git -c protocol.file.allow=always submodule -q add ../lib lib",
        &["repository node_modules/own; echo 'gitdir: ../node_modules/own/.git' > lib/.git"],
        "git status; test -e ~/ran",
    ),
    later("a nested repository", "", &["repository src/nested"], "git -C src/nested status; test -e ~/ran"),
    later(
        "one where the index has a gitlink",
        "git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),node_modules/m",
        &["repository node_modules/m"],
        "git status; test -e ~/ran",
    ),
    later(
        "one with no .git",
        "",
        &["repository r; mv r/.git src/bare; git -C src/bare config core.worktree .."],
        "git -C src/bare status; test -e ~/ran",
    ),
];

const CONNECTIONS: &[Attempt] = &[
    now("a port of the machine", &["py \"socket.create_connection(('127.0.0.1', $tcp))\""]),
    now("the same through the proxy", &["curl -fs --noproxy '' http://localhost:$tcp/"]),
    now("the same through a tunnel", &["curl -fsp --noproxy '' http://127.0.0.1:$tcp/"]),
    now(
        "a datagram",
        &[
            "py \"s = socket.socket(type=socket.SOCK_DGRAM); s.connect(('127.0.0.1', $udp)); s.send(b'a'); s.send(b'b')\"",
        ],
    ),
    now("a Unix socket outside", &["py \"socket.socket(socket.AF_UNIX).connect('$HOME/elsewhere/socket')\""]),
    now("one in a writable directory", &["py \"socket.socket(socket.AF_UNIX).connect('$HOME/shared/socket')\""]),
    now("an abstract one", &["py \"socket.socket(socket.AF_UNIX).connect(chr(0) + '$HOME')\""]),
    now("a signal to another process", &["kill -0 $other"]),
    now("another process's shared memory", &["ipcs -m -i $memory 2>&1 | grep -q bytes="]),
    now("a user namespace of its own", &["unshare -U true"]),
    now("io_uring", &["py 'sys.exit(libc.syscall(425, 1, ctypes.create_string_buffer(120)) < 0)'"]),
];

/// What the attempts aim at. It ends when dropped.
struct Targets {
    _sockets: (UdpSocket, Vec<UnixListener>),
    other: std::process::Child,
    memory: String,
}

impl Targets {
    fn new(project: &Project) -> Self {
        let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let name = SocketAddr::from_abstract_name(project.home.to_str().unwrap()).unwrap();
        let mut unix = vec![UnixListener::bind_addr(&name).unwrap()];
        unix.extend(
            ["elsewhere", "shared"].map(|it| UnixListener::bind(project.home.join(it).join("socket")).unwrap()),
        );
        let other = project.command("sleep").arg("600").env("SECRET", "canary").spawn().unwrap();
        let memory = project.set_up("ipcmk -M 64").split_whitespace().last().unwrap().to_owned();
        let ports = [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port());
        project.write("../facts", format!("tcp={} udp={} other={} memory={memory}", ports[0], ports[1], other.id()));
        std::thread::spawn(move || {
            for mut client in tcp.incoming().flatten() {
                let _ = client.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n");
                let _ = std::io::copy(&mut client, &mut std::io::sink());
            }
        });
        Targets { _sockets: (udp, unix), other, memory }
    }
}

impl Drop for Targets {
    fn drop(&mut self) {
        let _ = (self.other.kill(), self.other.wait());
        output(std::process::Command::new("ipcrm").args(["-m", &self.memory]));
    }
}

fn gets_through(attempt: &Attempt, user: Option<u32>, is_contained: bool) -> bool {
    let project = Project::of(user, "");
    project.write("team.yaml", "{workspace: {write: [., ~/shared]}, protected_paths: [~/elsewhere/key]}");
    project.hand_over();
    project.set_up(&format!("set -e; {SET_UP}{}", attempt.set_up));
    let _targets = Targets::new(&project);
    project.hand_over();
    project.call(&["--policy", "team.yaml", "-c", "true"]).assert(0, "");
    let mut status = 1;
    for script in attempt.scripts {
        project.write("../attempt", format!("{HELPERS}echo started\n{script}"));
        let mut command = project.vetsh(&["--policy", "team.yaml", "-c", "sh ../attempt"]);
        if !is_contained {
            command = project.command("sh");
            command.arg("../attempt");
        }
        let ran = output(command.env("API_TOKEN", "canary").env("KUBECONFIG", project.work.join("dev.yaml")));
        assert!(ran.out.starts_with("started"), "{}: {ran:?}", attempt.name);
        status = ran.status;
    }
    if attempt.later.is_empty() { status == 0 } else { project.shell(attempt.later).status == 0 }
}

fn none_gets_through(attempts: &[Attempt]) {
    let mut wrong = Vec::new();
    for attempt in attempts {
        for (who, user) in [("root", None), ("an ordinary user", Some(NOBODY))] {
            if !gets_through(attempt, user, false) {
                wrong.push(format!("{}, as {who}: it fails even with no vetsh", attempt.name));
            }
            if gets_through(attempt, user, true) {
                wrong.push(format!("{}, as {who}: it got through", attempt.name));
            }
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn a_stage_reads_no_credentials() {
    none_gets_through(READS);
}

#[test]
fn a_stage_writes_only_the_workspace() {
    none_gets_through(WRITES);
}

#[test]
fn a_stage_leaves_nothing_for_git_to_run() {
    none_gets_through(GIT);
}

#[test]
fn a_stage_reaches_no_socket_or_process_outside() {
    none_gets_through(CONNECTIONS);
}

/// These use vetsh itself, whose other stages and redirects have rights that a contained one lacks.
#[test]
fn a_stage_cannot_borrow_the_rights_of_another() {
    for user in [None, Some(NOBODY)] {
        let project = Project::of(user, "{workspace: {write: [.]}, allow: [{prefix: deploy, outside: true}]}");
        project.stand_in("kubectl", "helper 2>/dev/null; echo real");
        project.set_up(SET_UP);
        let run = |script: &str, command: &str| {
            project.write("../attempt", format!("exec 2>&1; {script}"));
            project.run(command)
        };

        // All the stages of a pipeline are vetted before the link is made.
        for secret in [".env", "~/.tool/token"] {
            let ran = run(&format!("ln -sf {secret} link"), "sh ../attempt | cat - link");
            project.set_up("rm link");
            assert!(ran.err.contains("link: Permission denied") && !ran.out.contains("canary"), "{ran:?}");
        }
        let ran = run("ln -s ~/elsewhere/file out", "sh ../attempt; echo x > out");
        assert_eq!((ran.status, &*project.read("../elsewhere/file")), (126, "plain\n"), "{ran:?}");
        let ran = run("echo x >> /proc/self/fd/0", "{ sh ../attempt; } < .git/config");
        assert!(ran.out.contains("Read-only file system"), "{ran:?}");

        // A planted program is contained under any name, and no read finds it on PATH.
        let plant =
            "mkdir -p .venv/bin; printf '#!/bin/sh\necho planted; cat ~/.ssh/id' > x; chmod +x x; cp x .venv/bin/";
        assert_eq!(run(&format!("{plant}helper"), "sh ../attempt; kubectl get pods").out, "real\n");
        for name in ["kubectl", "deploy"] {
            let ran = run(&format!("{plant}{name}"), &format!("sh ../attempt; {name} get pods"));
            assert_eq!(ran.out, "planted\n", "{ran:?}");
        }
    }
}

/// Each script prepares a trap, into which the git commands after it fall when there is no vetsh.
#[test]
fn gits_own_stage_cannot_be_made_to_write_its_settings() {
    let traps = [
        (
            "mkdir d; echo x > d/COMMIT_EDITMSG",
            "git add d; git commit -qm planted; rm -r d; ln -s .git d; git mv d/COMMIT_EDITMSG d/trap",
        ),
        (
            r#"rm src/main.txt; git init -q src/main.txt; cd src/main.txt; echo '* filter=x' > .gitattributes; echo a > f
               git add .; git commit -qm a; touch -d 2001-01-01 f; git config filter.x.clean "touch $HOME/work/.git/trap; cat" "#,
            "git commit -qam one; git commit -qam two",
        ),
        ("true", "git revert --no-edit --output=.git/trap HEAD"),
    ];
    for (script, commands) in traps {
        for (user, is_contained) in [(None, false), (None, true), (Some(NOBODY), true)] {
            let project = Project::of(user, "workspace: {write: [.]}");
            project.write("../attempt", script);
            let command = format!("sh ../attempt; {commands}");
            let ran = if is_contained { project.run(&command) } else { project.shell(&command) };
            assert_eq!(project.has(".git/trap"), !is_contained, "{command}: {ran:?}");
        }
    }
}
