//! Interactive mode.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, bail};
use rustyline::DefaultEditor;
use rustyline::config::Behavior;
use rustyline::error::ReadlineError;
use vetsh_base::dirs::holmes as holmes_folder;
use vetsh_base::text::say;
use vetsh_tools::interrupt::{self, Interrupted};

use super::Screen;
use crate::agent::{Agent, Turn};
use crate::json_file;

pub struct Session<'s> {
    pub agent: Agent,
    pub screen: Screen,
    pub json_file: Option<&'s Path>,
    pub logs_costs: bool,
    pub config_file: Option<String>,
}

impl Session<'_> {
    /// Has the model answer what it was last told.
    pub fn turn(&mut self) -> Result<Turn> {
        let turn = match self.agent.answer(&mut self.screen) {
            Ok(turn) => turn,
            Err(error) if error.is::<Interrupted>() => return Err(error),
            Err(error) => bail!(self.agent.toolbox.masker.mask(&format!("{error:#}"))),
        };
        // If one of the two fails, the other still has the answer.
        let written = self.json_file.map_or(Ok(()), |file| json_file::write(file, &turn.json(&self.agent)));
        self.screen.conclude(&turn)?;
        written?;
        if self.logs_costs {
            let input = turn.input_tokens();
            let output = turn.output_tokens();
            let cost = turn.cost(self.agent.model.choice.prices);
            let cost = if cost > 0.0 { format!(", ${cost:.4}") } else { String::new() };
            say(format!("{} requests, {input} tokens in, {output} out{cost}", turn.usages.len()));
        }
        Ok(turn)
    }

    /// With `is_told`, the model has a first question already.
    pub fn converse(&mut self, mut is_told: bool) -> Result<()> {
        interrupt::catch()?;
        let mut editor =
            DefaultEditor::with_config(rustyline::Config::builder().behavior(Behavior::PreferTerm).build())?;
        // HolmesGPT's own `history` has another format.
        let history = holmes_folder().map(|folder| folder.join("history.txt"));
        if let Some(file) = &history {
            let _ = editor.load_history(file);
        }
        say(format!(
            "{}, {} tools; /help lists the commands",
            self.agent.model.choice.name,
            self.agent.toolbox.tools(&[]).len()
        ));
        loop {
            if std::mem::take(&mut is_told) {
                interrupt::reset();
                if let Err(error) = self.turn() {
                    say(format!("{error:#}"));
                }
            }
            let line = match editor.readline("holmes> ") {
                Ok(line) if line.trim().is_empty() => continue,
                Ok(line) => line,
                Err(ReadlineError::Interrupted) => continue,
                Err(ReadlineError::Eof) => break,
                Err(error) => return Err(error.into()),
            };
            editor.add_history_entry(self.agent.toolbox.masker.mask(&line))?;
            match self.command(line.trim_end(), &mut editor) {
                Some(ControlFlow::Break(())) => break,
                Some(ControlFlow::Continue(())) => {}
                None => {
                    self.agent.tell(&[], line.trim());
                    is_told = true;
                }
            }
        }
        if let Some(file) = &history {
            let _ = editor.append_history(file);
        }
        self.say_how_to_resume();
        Ok(())
    }

    pub fn say_how_to_resume(&self) {
        if let Some(id) = self.agent.journal.id() {
            say(format!("to go on later: holmes ask --resume={id}"));
        }
    }
}
