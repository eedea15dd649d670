//! What the person sees. Answers go to stdout, and all else to stderr.
//!
//! [`Screen`] is the agent's frontend here: it shows progress, streams the answer and asks for approval. A
//! [`session::Session`] joins it to an agent, for one answer or for a conversation with slash commands. Text from a model or
//! a tool passes through [`harmless`] before it is printed.

mod commands;
mod markdown;
pub mod session;
pub mod tables;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish};
use markdown::Markdown;
use vetsh_base::text::{count, one_line, say, visible};
use vetsh_proxy::mask::Masker;
use vetsh_proxy::prompt::{Answer, Question, Terminal};
use vetsh_tools::interrupt::is_interrupted;
use vetsh_toolset::Status;

use crate::agent::{Agent, Frontend, Record, Turn};
use crate::conversation::ToolCall;
use crate::model::Completion;

/// Text from a model or a command, which must not act on the terminal. Tabs and line feeds stay.
pub fn harmless(text: &str) -> String {
    let keeps = |c: char| {
        !c.is_control() && !matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') || matches!(c, '\n' | '\t')
    };
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if keeps(c) { shown.push(c) } else { shown += &visible(&c.to_string()) }
    }
    shown
}

pub struct Screen {
    progress: MultiProgress,
    terminal: Option<Terminal>,
    /// Whether answers are shown as they come. Into a pipe goes only the last.
    is_live: bool,
    pub shows_output: bool,
    /// Every call so far, for `/show`.
    pub records: Vec<Arc<Record>>,
    last_step: usize,
}

impl Screen {
    pub fn new(may_ask: bool, shows_output: bool) -> Self {
        let terminal = may_ask.then(Terminal::attached).flatten();
        Screen {
            progress: MultiProgress::new(),
            terminal,
            is_live: io::stdout().is_terminal(),
            shows_output,
            records: Vec::new(),
            last_step: 0,
        }
    }

    /// A live line, for as long as the result is kept.
    fn running(&self, what: &str) -> ProgressBar {
        let line = self.progress.add(ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
        line.set_style(
            indicatif::ProgressStyle::with_template("{spinner} {wide_msg} {elapsed}").expect("the template is valid"),
        );
        line.set_message(one_line(what));
        if !self.progress.is_hidden() {
            line.enable_steady_tick(Duration::from_millis(100));
        }
        line
    }

    /// `number` counts from 1.
    fn show(&self, number: usize, with_output: bool) -> Option<()> {
        let record = self.records.get(number.checked_sub(1)?)?;
        let Record { description, result, whole, elapsed, .. } = &**record;
        let error = result.error.as_deref().unwrap_or_default();
        let outcome = match result.status {
            Status::Success => count(whole.lines, "line"),
            Status::NoData => "no output".into(),
            Status::Error | Status::ApprovalRequired => one_line(error.lines().next().unwrap_or_default()),
        };
        let mut text = format!("[{number}] {} ({:.1} s): {outcome}\n", one_line(description), elapsed.as_secs_f64());
        let data = with_output.then(|| record.data()).flatten();
        for part in data.iter().chain(&result.error).filter(|part| with_output && !part.is_empty()) {
            text += &format!("{}\n", harmless(part.trim_end()));
        }
        io::stderr().write_all(text.as_bytes()).ok()
    }

    /// Ends a turn. On a terminal the answer has been shown already.
    pub fn conclude(&self, turn: &Turn) -> io::Result<()> {
        if !self.is_live {
            writeln!(io::stdout(), "{}", harmless(turn.answer.trim()))?;
        }
        if let Some(why) = &turn.incomplete {
            say(format!("this answer is incomplete: {why}"));
        }
        Ok(())
    }
}

impl Frontend for Screen {
    fn can_ask(&self) -> bool {
        self.terminal.is_some() && !is_interrupted()
    }

    fn ask(&mut self, question: &Question) -> Option<Answer> {
        let answer = self.terminal.as_mut().filter(|_| !is_interrupted())?.ask(question).ok();
        // With no answer and no Ctrl-C, the terminal has gone.
        if answer.is_none() && !is_interrupted() {
            self.terminal = None;
        }
        answer
    }

    fn thinking(
        &mut self,
        masker: &Masker,
        request: impl FnOnce(&mut dyn FnMut(&str)) -> Result<Completion>,
    ) -> Result<Completion> {
        let mut writer = Markdown::new(masker, self.is_live, self.running("Thinking"));
        let reply = request(&mut |text| writer.push(text));
        writer.finish();
        reply
    }

    fn calling<T>(&self, _: &ToolCall, description: &str, work: impl FnOnce() -> T) -> T {
        let _line = self.running(description);
        work()
    }

    fn results(&mut self, _: &Agent, records: &[Arc<Record>]) {
        self.last_step = self.records.len();
        for record in records {
            self.records.push(record.clone());
            self.show(self.records.len(), self.shows_output);
        }
    }
}
