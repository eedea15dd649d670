//! A conversation as Markdown, for a colleague to read and to go on from.
//!
//! The report has no hidden part. Whoever resumes from it gives the model just what a person can see and edit.

use std::collections::HashMap;

use jiff::Timestamp;
use serde_json::Value;
use vetsh_base::text::{count, one_line};
use vetsh_proxy::mask::Masker;
use vetsh_toolset::Status;

use crate::conversation::{Message, Role, Stored, ToolCall, WRAPPING_UP};
use crate::services::markup::{self, Kind, Style};
use crate::terminal::harmless;

/// By this, a file is known to be a report.
pub const TIMELINE: &str = "## Timeline";
const TITLE_BYTES: usize = 100;
const CELL_BYTES: usize = 120;
/// Longer evidence is folded away.
const OPEN_LINES: usize = 35;
const SPREAD_BYTES: usize = 4000;

fn shortened(text: &str, bytes: usize) -> String {
    let line = one_line(text.trim().lines().next().unwrap_or_default());
    let start = &line[..line.floor_char_boundary(bytes)];
    if start.len() < line.len() { format!("{start}…") } else { line }
}

/// Text on one line, in which nothing is Markdown, HTML or a mention.
fn plain(text: &str) -> String {
    // Even in code, a bar would end a table's cell.
    let written = markup::github(&markup::Block::new(Kind::Paragraph, Style::Plain, text));
    written.trim().replace("\\|", "|").replace('|', "\\|")
}

fn block(language: &str, text: &str) -> String {
    let fence = markup::fence(text, 3);
    let lines = text.lines().count();
    let block = format!("{fence}{language}\n{}\n{fence}\n", harmless(text.trim_end()));
    if lines > OPEN_LINES {
        format!("<details><summary>{lines} lines</summary>\n\n{block}\n</details>\n")
    } else {
        block
    }
}

/// What the model or a person wrote. It cannot bring in an image or HTML, or pass for a part of the report.
fn prose(text: &str, masker: &Masker) -> String {
    let mut safe = String::new();
    for mut block in markup::parse(&harmless(text.trim()), masker) {
        if block.kind == Kind::Heading {
            block = markup::Block::new(Kind::Paragraph, Style::Strong, &block.text());
        }
        safe += &markup::github(&block);
    }
    format!("{}\n", safe.trim())
}

/// What the person asked, without what was attached.
fn question(message: &Message) -> &str {
    message.note.summary.as_deref().filter(|summary| !summary.is_empty()).unwrap_or(&message.content)
}

pub fn title(messages: &[Message]) -> String {
    shortened(messages.iter().find(|message| message.role == Role::User).map_or("", question), TITLE_BYTES)
}

/// A call, and its result if that was saved.
struct Step<'s> {
    call: &'s ToolCall,
    result: Option<&'s Message>,
}

impl Step<'_> {
    fn name(&self) -> String {
        let summary = self.result.and_then(|result| result.note.summary.clone());
        let command = || self.call.function.parsed().ok()?["command"].as_str().map(str::to_owned);
        plain(&shortened(&summary.or_else(command).unwrap_or(self.call.function.name.clone()), CELL_BYTES))
    }

    /// The result's language and text. JSON on one long line suits a model, and not a person.
    fn shown(&self) -> Option<(&str, String)> {
        let content = &self.result?.content;
        let json = serde_json::from_str::<Value>(content).ok().filter(|json| json.is_object() || json.is_array());
        let is_dense = content.len() <= SPREAD_BYTES && content.lines().any(|line| line.len() > CELL_BYTES);
        Some(match json {
            Some(json) if is_dense => ("json", format!("{json:#}")),
            _ => ("text", content.clone()),
        })
    }

    fn outcome(&self) -> String {
        let Some((_, text)) = self.shown() else { return "no result was saved".into() };
        let is_success = self.result.is_some_and(|result| result.note.status == Some(Status::Success));
        let lines = text.lines().count();
        if is_success && lines != 1 { count(lines, "line") } else { plain(&shortened(&text, CELL_BYTES)) }
    }

    fn evidence(&self, number: usize) -> String {
        let function = &self.call.function;
        let arguments = function.parsed_or_text();
        let call = match arguments["command"].as_str().filter(|_| function.name == "bash") {
            Some(command) => block("sh", command),
            None => block("text", &format!("{} {arguments}", function.name)),
        };
        let result = self.shown().map_or("No result was saved.\n".into(), |(language, text)| block(language, &text));
        format!("\n### {number}. {}\n\n{call}\n{result}", self.name())
    }
}

fn asked(message: &Message, masker: &Masker) -> String {
    let question = question(message);
    let attached = message.content.strip_suffix(question).unwrap_or(&message.content).trim();
    let is_short = question.len() < 2000 && !question.contains('<');
    let mut text = if is_short { prose(question, masker) } else { block("text", question) };
    if !attached.is_empty() {
        text += &format!("\nWith it came:\n\n{}", block("text", attached));
    }
    text
}

/// The parts of a report that grow with each message.
#[derive(Default)]
struct Sections<'s> {
    /// Each question, and each answer but the last.
    questions: String,
    conclusion: Option<&'s str>,
    timeline: String,
    evidence: String,
    calls: usize,
    last_time: Option<Timestamp>,
}

impl<'s> Sections<'s> {
    /// The row has the date only where that has changed.
    fn add_row(&mut self, time: Option<Timestamp>, step: &str, outcome: &str) {
        let mut clock = String::new();
        if let Some(time) = time {
            let day = |time: Timestamp| time.strftime("%F").to_string();
            let is_same_day = self.last_time.replace(time).is_some_and(|last| day(last) == day(time));
            clock = time.strftime(if is_same_day { "%T" } else { "%F %T" }).to_string();
        }
        self.timeline += &format!("| {clock} | {step} | {outcome} |\n");
    }

    fn add_question(&mut self, message: &Message, masker: &Masker) {
        if !self.questions.is_empty() {
            if let Some(answer) = self.conclusion.take() {
                self.questions += &format!("\nThe answer until then:\n\n{}", prose(answer, masker));
            }
            self.questions += "\nThen asked:\n\n";
        }
        self.questions += &asked(message, masker);
    }

    /// `later` are the messages after the one that makes the calls.
    fn add_calls(&mut self, message: &Message, later: &[Message]) {
        // A model may use an id again in a later step.
        let results = later.iter().take_while(|result| result.role == Role::Tool);
        let results: HashMap<_, _> = results.map(|result| (result.tool_call_id.as_ref(), result)).collect();
        for call in &message.tool_calls {
            let step = Step { call, result: results.get(&Some(&call.id)).copied() };
            self.calls += 1;
            let time = step.result.and_then(|result| result.note.time).or(message.note.time);
            self.add_row(time, &format!("{}. {}", self.calls, step.name()), &step.outcome());
            self.evidence += &step.evidence(self.calls);
        }
    }

    fn read(messages: &'s [Message], masker: &Masker) -> Self {
        let mut sections = Sections::default();
        for (index, message) in messages.iter().enumerate() {
            let time = message.note.time;
            let said = plain(&shortened(question(message), CELL_BYTES));
            match message.role {
                Role::User if question(message) == WRAPPING_UP => sections.add_row(time, WRAPPING_UP, ""),
                Role::User => {
                    sections.add_row(time, &format!("Asked: {said}"), "");
                    sections.add_question(message, masker);
                }
                Role::Assistant if message.tool_calls.is_empty() => {
                    sections.add_row(time, "Answered", "");
                    sections.conclusion = Some(&message.content);
                }
                Role::Assistant => {
                    if !said.is_empty() {
                        sections.add_row(time, &format!("Noted: {said}"), "");
                    }
                    sections.add_calls(message, &messages[index + 1..]);
                }
                Role::System | Role::Tool => {}
            }
        }
        sections
    }
}

pub fn markdown(id: &str, stored: &Stored, masker: &Masker) -> String {
    let Sections { questions, conclusion, timeline, evidence, calls, .. } = Sections::read(&stored.messages, masker);
    let conclusion = conclusion.map_or("It ended before there was an answer.\n".into(), |answer| prose(answer, masker));
    let mut text = format!("# {}\n\n", plain(&title(&stored.messages)));
    text += &format!("This is the conversation {}, with {}", plain(id), count(calls, "call"));
    if !stored.instances.is_empty() {
        text += &format!(", about the Redis instances {}", plain(&one_line(&stored.instances.join(", "))));
    }
    text += ". To go on from it, run `holmes ask --resume=FILE`.\n";
    text += &format!("\n## Question\n\n{questions}\n## Conclusion\n\n{conclusion}");
    text += &format!("\n{TIMELINE}\n\n| Time (UTC) | Step | Outcome |\n|---|---|---|\n{timeline}");
    if calls > 0 {
        text += &format!("\n## Evidence\n{evidence}");
    }
    text
}
