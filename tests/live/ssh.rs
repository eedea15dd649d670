//! If a command through ssh is allowed, the shell behind a real sshd makes the calls that the verdict lists. Both sides
//! have only recording stand-ins, ssh and shells in their PATH.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::symlink;

use fastrand::Rng;
use vetsh_policy::internal::quote;
use vetsh_policy::{Context, Policy, ReachList};

use crate::calls::{Case, Planned, STAND_INS, generate, recorded};
use crate::setting;
use crate::support::daemon::Daemon;
use crate::support::{Scratch, bash, output};
use crate::texts::pick;

const COMMANDS: usize = 10_000;

/// A call is one write. One that is made on this side has a word that no verdict lists.
const RECORD: &str = r#"[[ $SSH_CONNECTION ]] || set -- "$@" here
printf '%s\0' "${0##*/}" "${@//$'\n'/$'\36'}" $'\1' >> "$HOME/calls""#;

const WAYS: &str = "ssh web1¦ssh web1¦ssh root@web1¦ssh -l root web1¦ssh -qT -o BatchMode=yes web1¦ssh -- web1¦ssh web1 --¦\
    ssh web1 -o ConnectTimeout=5¦ssh web1 -T --¦ssh -oLogLevel=error 'web1' -x";

struct Machine {
    scratch: Scratch,
    /// The connection that every command shares, and the server.
    _processes: [Daemon; 2],
}

fn spec(name: &str) -> String {
    format!("{{name: '{name}', summary: A stand-in, source: this test, syntax: none, effect: read, operands: text*}}")
}

impl Machine {
    fn start() -> Self {
        let scratch = Scratch::with_policy(
            "{reach: {hosts: [web1]}, programs: [ok.yaml, no.yaml, pass.yaml], audit_log: off, sandbox: off}",
        );
        let home = scratch.home.display().to_string();
        for (name, ending) in STAND_INS.into_iter().zip(["true", "exit 5", "read -rd '' || true"]) {
            scratch.write(format!("../.config/vetsh/{name}.yaml"), spec(name));
            scratch.stand_in(name, &format!("{RECORD}\n{ending}"));
        }
        // ssh looks for its configuration in the account's own home.
        scratch.stand_in("ssh", &format!("exec /usr/bin/ssh -F {home}/ssh_config \"$@\""));
        symlink(bash(), scratch.home.join("bin/bash")).unwrap();
        symlink("/bin/sh", scratch.home.join("bin/sh")).unwrap();
        for file in ["f1", "f2", "g1", ".d1", "d/a"] {
            scratch.write(file, "text\n");
        }
        for file in ["../.bashrc", "../.bash_profile"] {
            scratch.write(file, format!("PATH={home}/bin; cd {home}/work"));
        }
        output(scratch.command("ssh-keygen").args(["-q", "-t", "ed25519", "-N", "", "-f", "../key"])).assert(0, "");

        let server = Daemon::start(|port| {
            let config = format!(
                "ListenAddress 127.0.0.1:{port}\nHostKey {home}/key\nAuthorizedKeysFile {home}/key.pub\nStrictModes no\n\
                 PasswordAuthentication no\nPidFile none\nSetEnv HOME={home} PATH={home}/bin LC_ALL=C.UTF-8\n"
            );
            let mut sshd = scratch.command(format!("{}/sshd/usr/sbin/sshd", setting("VETSH_LIVE_TOOLS")));
            sshd.args(["-D", "-E", "../sshd.log", "-f"]).arg(scratch.write("../sshd_config", config));
            sshd
        });
        let config = format!(
            "HostName 127.0.0.1\nPort {}\nIdentityFile {home}/key\nStrictHostKeyChecking no\nUserKnownHostsFile /dev/null\n\
             LogLevel error\nControlPath {home}/control\n",
            server.port
        );
        scratch.write("../ssh_config", config);
        // The port that it forwards only shows that it is connected.
        let master = Daemon::start(|port| {
            let mut ssh = scratch.command("ssh");
            ssh.args(["-M", "-N", "-L", &format!("127.0.0.1:{port}:127.0.0.1:{}", server.port), "web1"]);
            ssh
        });
        Machine { scratch, _processes: [master, server] }
    }

    /// The calls that the command leads to, with `~` for the far home, as a verdict has it.
    fn observe(&self, command: &str, is_through_vetsh: bool) -> Vec<Vec<String>> {
        let scratch = &self.scratch;
        scratch.write("../calls", "");
        let mut shell = if is_through_vetsh { scratch.vetsh(&[]) } else { scratch.command(bash()) };
        output(shell.env("PATH", scratch.home.join("bin")).args(["--norc", "-c", command]));
        recorded(&scratch.read("../calls").replace(scratch.home.to_str().unwrap(), "~"))
    }
}

/// One word that bash reads back as `text`.
fn quoted(text: &str, rng: &mut Rng) -> String {
    let escaped = |special: &str| {
        text.chars().map(|c| if special.contains(c) { format!("\\{c}") } else { c.into() }).collect::<String>()
    };
    match rng.usize(..4) {
        0 => format!("\"{}\"", escaped("\"\\$`")),
        1 => format!("$'{}'", escaped("'\\")),
        _ => quote(text).into(),
    }
}

/// A command that has the far shell read `script`.
fn through_ssh(script: &str, depth: usize, rng: &mut Rng) -> String {
    let way = pick(WAYS, rng);
    match rng.usize(..if depth == 0 { 9 } else { 5 }) {
        0..=2 => format!("{way} {}", quoted(script, rng)),
        // ssh joins its words with blanks.
        3 | 4 => format!("{way} {}", script.split(' ').map(|word| quoted(word, rng)).collect::<Vec<_>>().join(" ")),
        5 => through_ssh(&format!("{} -c {}", pick("bash¦sh", rng), quoted(script, rng)), 1, rng),
        6 => through_ssh(&through_ssh(script, 1, rng), 1, rng),
        // A command that reads its input would take the rest of the script.
        _ if script.contains("pass") => through_ssh(script, 1, rng),
        _ => format!("{way} {} <<'SCRIPT'\n{script}\nSCRIPT", pick("¦bash¦bash -s", rng)),
    }
}

fn allowed_commands() -> Vec<(String, Case, Vec<Planned>)> {
    let mut builder = Policy::builder().reach(ReachList::Hosts, "web1");
    for name in STAND_INS {
        builder = builder.spec(name, spec(name));
    }
    let policy = builder.build().unwrap();
    let (mut allowed, mut seen) = (Vec::new(), HashSet::new());
    for seed in 0..20 * COMMANDS as u64 {
        let case = generate(seed);
        let command = through_ssh(&case.text, 0, &mut Rng::with_seed(seed));
        let verdict = policy.check(&command, &Context::default());
        if let Some(planned) = case.plan(&verdict).filter(|planned| !planned.is_empty() && seen.insert(command.clone()))
        {
            assert!(verdict.segments().iter().skip(1).all(|segment| !segment.site().is_empty()), "{command}");
            allowed.push((command, case, planned));
        }
        if allowed.len() == COMMANDS {
            return allowed;
        }
    }
    panic!("only {} commands were allowed", allowed.len());
}

#[test]
fn the_far_shell_makes_the_calls_that_an_allowed_verdict_lists() {
    let commands = allowed_commands();
    std::thread::scope(|scope| {
        for half in commands.chunks(COMMANDS / 2) {
            scope.spawn(move || {
                let (machine, mut calls) = (Machine::start(), 0);
                for (index, (command, case, planned)) in half.iter().enumerate() {
                    let made = machine.observe(command, index % 10 == 0);
                    assert!(
                        case.holds(planned, &made),
                        "{command:?}\nplanned {planned:?}\nthe far shell made {made:?}"
                    );
                    calls += made.len();
                }
                println!("{} commands made {calls} calls", half.len());
                assert!(calls > half.len(), "too many comparisons say nothing");
                assert_eq!(fs::read_dir(&machine.scratch.work).unwrap().count(), 5, "a file was written");
            });
        }
    });
}
