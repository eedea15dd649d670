//! Output that is too long for one answer: its ends now, and the rest when the model asks.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow};
use regex_lite::RegexBuilder;
use vetsh_base::text::count;
use vetsh_proxy::exec::Capture;
use vetsh_proxy::pages::{Output, Page, Store, head_and_tail, loss};

use super::arguments::ReadOutput;
use super::lock;
use super::running::News;
use super::tools::READ_OUTPUT;

/// The time for a search grows with the size of the compiled pattern.
const MAX_PATTERN_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Outputs(Mutex<Store>);

/// What one answer holds of a command's output.
#[derive(Default)]
pub struct Shown {
    pub stdout: String,
    pub stderr: String,
    pub is_cut: bool,
}

impl Outputs {
    pub fn show(&self, news: &News) -> Shown {
        let (stdout, is_stdout_cut) = self.shorten(news.stdout.as_ref(), news.most_bytes);
        let (stderr, is_stderr_cut) = self.shorten(news.stderr.as_ref(), news.most_bytes);
        Shown { stdout, stderr, is_cut: is_stdout_cut || is_stderr_cut }
    }

    /// The text, and whether anything is missing from it.
    fn shorten(&self, capture: Option<&Capture>, most_bytes: usize) -> (String, bool) {
        let Some(capture) = capture else { return (String::new(), false) };
        let (mut text, cut) = capture.text();
        if capture.bytes() <= most_bytes {
            return (text, false);
        }
        // Of binary data there is only a summary.
        if text.len() <= most_bytes {
            return (text, true);
        }
        text.shrink_to_fit();
        let output = Arc::new(Output { text, cut });
        let id = lock(&self.0).keep(output.clone());
        let (head, tail) = head_and_tail(&output.text, most_bytes);
        let place = if output.text[head.len()..].starts_with('\n') {
            format!(r#""offset": {}"#, head.split('\n').count() + 1)
        } else {
            format!(r#""offset": 1, "column": {}"#, head.len() + 1)
        };
        let lines = count(output.line_count(), "line");
        let loss = cut.map(|cut| format!("; {}", loss(cut))).unwrap_or_default();
        let note = format!(
            r#"[vetsh: cut here, of {lines} in all; read on with {READ_OUTPUT} {{"id": {id}, {place}}}{loss}]"#
        );
        (format!("{head}\n{note}\n{tail}"), true)
    }

    pub fn page(&self, asked: &ReadOutput, most_bytes: usize) -> Result<String> {
        let output = lock(&self.0).find(asked.id).map_err(|why| anyhow!(why))?;
        let pattern =
            RegexBuilder::new(asked.pattern.as_deref().unwrap_or_default()).size_limit(MAX_PATTERN_BYTES).build();
        let pattern = pattern.context("`pattern` is not a valid regex")?;
        let page = Page {
            find: &|line, from| pattern.find_at(line, from).map(|found| found.range()),
            is_interrupted: &|| false,
            offset: asked.offset.unwrap_or(1),
            column: asked.column.unwrap_or(1),
            bytes: most_bytes,
        };
        let text = page.of(&output).map_err(|why| anyhow!(why))?;
        Ok(if text.is_empty() { "(no line matches)".into() } else { text })
    }
}
