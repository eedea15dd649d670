//! Asks the person at the terminal.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::ops::ControlFlow;
use std::os::fd::AsFd;

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::termios::{FlushArg, tcflush};
use serde::{Deserialize, Serialize};
use vetsh_base::text::{count, one_line, say, visible};
use vetsh_sandbox::signals::{self, Caught, Signal};

use crate::approvals;
use crate::identity::user;

const MAX_REASONS: usize = 10;

/// What a person is asked to approve.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    pub command: String,
    pub cwd: String,
    pub reasons: Vec<String>,
    /// What "remember" would save. With none, it is not offered.
    pub prefixes: Vec<String>,
}

pub enum Answer {
    /// With who said so.
    Yes(String),
    /// With a note for the model, which may be empty.
    No(String),
    /// By Ctrl-C, or another signal that asks us to end. It has been caught, and is the caller's to act on.
    Interrupted(Signal),
}

pub struct Terminal {
    input: File,
    output: File,
}

impl Terminal {
    /// The terminal on stdin. One that is merely somewhere above us belongs to the agent, not to this command.
    pub fn attached() -> Option<Self> {
        let input = File::from(io::stdin().as_fd().try_clone_to_owned().ok()?);
        if !input.is_terminal() {
            return None;
        }
        let output =
            File::options().write(true).open(nix::unistd::ttyname(&input).ok()?).or_else(|_| input.try_clone());
        Some(Terminal { input, output: output.ok()? })
    }

    /// Saves the prefixes if the person says so.
    pub fn ask(&mut self, question: &Question) -> io::Result<Answer> {
        let caught = signals::catch()?;
        // Keys that were pressed before the question cannot answer it.
        tcflush(&self.input, FlushArg::TCIFLUSH)?;
        self.output.write_all(wording(question).as_bytes())?;
        let can_remember = !question.prefixes.is_empty();
        let prompt = if can_remember { "Run it? [y/r/n] " } else { "Run it? [y/n] " };
        loop {
            let answer = match self.line(prompt, &caught)? {
                ControlFlow::Continue(line) => line.to_lowercase(),
                ControlFlow::Break(answer) => return Ok(answer),
            };
            match &*answer {
                "y" | "yes" => return Ok(Answer::Yes(user().into())),
                "r" | "remember" if can_remember => {
                    let prefixes: Vec<_> = question.prefixes.iter().map(String::as_str).collect();
                    if let Err(error) = approvals::add(&prefixes) {
                        say(format!("warning: not remembered: {error:#}"));
                    }
                    return Ok(Answer::Yes(user().into()));
                }
                "n" | "no" => {
                    return Ok(match self.line("A note for the model, if any: ", &caught)? {
                        ControlFlow::Continue(note) => Answer::No(note),
                        ControlFlow::Break(answer) => answer,
                    });
                }
                _ => {}
            }
        }
    }

    /// Reads byte by byte, so that what follows is left for the command. A signal or the end of input is an answer.
    fn line(&mut self, prompt: &str, caught: &Caught) -> io::Result<ControlFlow<Answer, String>> {
        self.output.write_all(prompt.as_bytes())?;
        let mut line = Vec::new();
        let answer = loop {
            let mut watched = [self.input.as_fd(), caught.as_fd()].map(|fd| PollFd::new(fd, PollFlags::POLLIN));
            let _ = poll(&mut watched, PollTimeout::NONE);
            if let Some(signal) = caught.take() {
                break Answer::Interrupted(signal);
            }
            if watched[0].any() != Some(true) {
                continue;
            }
            let mut byte = [0];
            if self.input.read(&mut byte)? == 0 {
                break Answer::No(String::new());
            }
            if matches!(byte, [b'\n' | b'\r']) {
                return Ok(ControlFlow::Continue(String::from_utf8_lossy(&line).trim().to_owned()));
            }
            line.extend(byte);
        };
        // After a hang-up there is no terminal to write to.
        let _ = self.output.write_all(b"\n");
        Ok(ControlFlow::Break(answer))
    }
}

/// Lets a signal that a prompt has caught do what it would have done.
pub fn pass_on(signal: Signal) {
    let _ = nix::sys::signal::raise(signal);
}

fn wording(Question { command, cwd, reasons, prefixes }: &Question) -> String {
    let shown = visible(command);
    let mut text = format!("This command needs approval, in {}\n\n", one_line(cwd));
    // The bar keeps a line of the command from passing for a line of ours.
    for line in shown.split('\n') {
        let _ = writeln!(text, "  | {line}");
    }
    text.push('\n');
    let (lines, characters) = (shown.split('\n').count(), shown.chars().count());
    if lines > 10 || characters > 800 {
        let _ = writeln!(text, "  Scroll up: it has {} and {}.", count(lines, "line"), count(characters, "character"));
    }
    for reason in reasons.iter().take(MAX_REASONS) {
        let _ = writeln!(text, "  Why: {}", one_line(reason));
    }
    if reasons.len() > MAX_REASONS {
        let _ = writeln!(text, "  There are {} more.", reasons.len() - MAX_REASONS);
    }
    text += "\n  y  yes, this once\n";
    if !prefixes.is_empty() {
        text += "  r  yes, and remember:\n";
        for prefix in prefixes {
            let _ = writeln!(text, "       {}", one_line(prefix));
        }
    }
    text + "  n  no\n\n"
}
