//! Asks the person at the terminal.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;

use nix::sys::termios::{FlushArg, tcflush};
use nix::unistd::{Uid, User};
use serde::{Deserialize, Serialize};

use crate::approvals;
use crate::text::{count, one_line, say, visible};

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
        let prefixes = &question.prefixes;
        // Keys that were pressed before the question cannot answer it.
        tcflush(&self.input, FlushArg::TCIFLUSH)?;
        self.output.write_all(wording(question).as_bytes())?;
        loop {
            let choices = if prefixes.is_empty() { "y/n" } else { "y/r/n" };
            let Some(answer) = self.line(&format!("Run it? [{choices}] "))? else {
                return Ok(Answer::No(String::new()));
            };
            match &*answer.to_lowercase() {
                "y" | "yes" => return Ok(Answer::Yes(user())),
                "r" | "remember" if !prefixes.is_empty() => {
                    if let Err(error) = approvals::add(&prefixes.iter().map(String::as_str).collect::<Vec<_>>()) {
                        say(format!("warning: not remembered: {error:#}"));
                    }
                    return Ok(Answer::Yes(user()));
                }
                "n" | "no" => return Ok(Answer::No(self.line("A note for the model, if any: ")?.unwrap_or_default())),
                _ => {}
            }
        }
    }

    /// Reads byte by byte, so that what follows is left for the command. `None` at the end of input.
    fn line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.output.write_all(prompt.as_bytes())?;
        let (mut line, mut byte) = (Vec::new(), [0]);
        while self.input.read(&mut byte)? == 1 {
            if matches!(byte, [b'\n' | b'\r']) {
                return Ok(Some(String::from_utf8_lossy(&line).trim().to_owned()));
            }
            line.extend(byte);
        }
        self.output.write_all(b"\n").map(|()| None)
    }
}

fn wording(Question { command, cwd, reasons, prefixes }: &Question) -> String {
    let shown = visible(command);
    let mut text = format!("This command needs approval, in {}\n\n", one_line(cwd));
    // The bar keeps a line of the command from passing for a line of ours.
    shown.split('\n').for_each(|line| _ = writeln!(text, "  | {line}"));
    text.push('\n');
    let (lines, characters) = (shown.split('\n').count(), shown.chars().count());
    if lines > 10 || characters > 800 {
        let _ = writeln!(text, "  Scroll up: it has {} and {}.", count(lines, "line"), count(characters, "character"));
    }
    reasons.iter().take(MAX_REASONS).for_each(|reason| _ = writeln!(text, "  Why: {}", one_line(reason)));
    if reasons.len() > MAX_REASONS {
        let _ = writeln!(text, "  There are {} more.", reasons.len() - MAX_REASONS);
    }
    text += "\n  y  yes, this once\n";
    if !prefixes.is_empty() {
        text += "  r  yes, and remember:\n";
        prefixes.iter().for_each(|prefix| _ = writeln!(text, "       {}", one_line(prefix)));
    }
    text + "  n  no\n\n"
}

fn user() -> String {
    User::from_uid(Uid::current()).ok().flatten().map_or_else(|| format!("uid {}", Uid::current()), |user| user.name)
}
