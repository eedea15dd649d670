//! A server that holmes has started. It and its children end with holmes, however holmes ends.

use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::{Child, ChildStdin, Command};
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_util::io::InspectReader;

const STDERR_BYTES: usize = 2000;
/// How long a server has to end once its input is closed, and then once it has had SIGTERM.
const GRACE: Duration = Duration::from_secs(1);
const LAST_GRACE: Duration = Duration::from_secs(2);
/// How long an error waits for the end of what the server has to say.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// Runs in the server's process group. Its input ends only if a signal kills holmes, and then it ends the group.
const KEEPER: &str = "trap '' HUP INT TERM; read -r line; kill -s TERM 0; sleep 2; kill -s KILL 0";

pub struct Process {
    child: Child,
    group: Pid,
    /// It is held for its input. While it lives, no other group can get this one's id.
    keeper: Option<Child>,
    /// The end of the server's standard error. The channel closes when the pipe does.
    stderr: watch::Receiver<Vec<u8>>,
    has_stray_output: Arc<AtomicBool>,
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = killpg(self.group, Signal::SIGKILL);
    }
}

impl Process {
    /// Returns its input and output too.
    pub fn spawn(command: &mut Command) -> Result<(Self, ChildStdin, impl AsyncRead + use<>)> {
        // In a group of its own, it outlives the Ctrl-C that stops one step.
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
        let mut child =
            command.spawn().with_context(|| format!("cannot start {}", command.as_std().get_program().display()))?;
        let (Some(input), Some(output), Some(mut errors), Some(id)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take(), child.id())
        else {
            bail!("the server has no pipes");
        };
        let (tail, stderr) = watch::channel(Vec::new());
        let group = Pid::from_raw(id as i32);
        let mut process = Process { child, group, keeper: None, stderr, has_stray_output: Arc::default() };
        let mut keeper = Command::new("/bin/sh");
        keeper.args(["-c", KEEPER]).env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(group.as_raw());
        process.keeper = Some(keeper.spawn().context("cannot start the shell that ends the server with holmes")?);

        tokio::spawn(async move {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(length @ 1..) = errors.read(&mut chunk).await {
                tail.send_modify(|tail| {
                    tail.extend(&chunk[..length]);
                    let excess = tail.len().saturating_sub(STDERR_BYTES);
                    tail.drain(..excess);
                });
            }
        });
        let stray = process.has_stray_output.clone();
        let mut last = b'\n';
        let output = InspectReader::new(output, move |bytes: &[u8]| {
            for byte in bytes.iter().filter(|byte| !b" \r\t".contains(byte)) {
                if std::mem::replace(&mut last, *byte) == b'\n' && !b"{\n".contains(byte) {
                    stray.store(true, Ordering::Relaxed);
                }
            }
        });
        Ok((process, input, output))
    }

    pub fn has_stray_output(&self) -> bool {
        self.has_stray_output.load(Ordering::Relaxed)
    }

    /// The error, with the last that the server said.
    pub async fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        let mut stderr = self.stderr.clone();
        let closed = async { while stderr.changed().await.is_ok() {} };
        let _ = timeout(LAST_WORDS, closed).await;
        let bytes = stderr.borrow();
        let said = String::from_utf8_lossy(&bytes);
        // A first line that was cut could hold half a secret.
        let lines: Vec<_> = said.trim().lines().skip(usize::from(bytes.len() == STDERR_BYTES)).collect();
        let last = lines[lines.len().saturating_sub(3)..].join(" / ");
        if last.is_empty() { error } else { anyhow!("{error:#}; it said: {last}") }
    }

    /// The protocol's order, once the server's input is closed: a wait, SIGTERM, another wait, and SIGKILL.
    pub async fn end(mut self) {
        if timeout(GRACE, self.child.wait()).await.is_err() {
            let _ = killpg(self.group, Signal::SIGTERM);
            let _ = timeout(LAST_GRACE, self.child.wait()).await;
        }
    }
}
