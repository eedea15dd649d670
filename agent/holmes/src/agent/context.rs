//! Keeps a conversation inside the model's window.

use anyhow::{Result, ensure};
use vetsh_base::text::say;

use super::results::ends;
use super::{Agent, Turn};
use crate::config::variable;
use crate::conversation::{Message, Role, Thoughts};

/// Logs and JSON are denser than prose, so this errs towards too many tokens.
const BYTES_PER_TOKEN: usize = 3;
/// A shorter result is not worth moving out of the conversation.
const SMALL_RESULT: usize = 400;
const SUMMARISE: &str = "Summarise this investigation for whoever carries it on: the question, what was run, exact \
    names, errors and figures that were found, the ids of stored results, and what is still open.";

const SUMMARY: &str = "\n\nA summary of the conversation so far:\n";
const LEFT_OUT: &str = "[the middle is left out here, for want of room]";

fn setting(name: &str, default: usize) -> usize {
    variable(name).and_then(|value| value.parse().ok()).unwrap_or(default)
}

fn is_compaction_off() -> bool {
    variable("ENABLE_CONVERSATION_HISTORY_COMPACTION").is_some_and(|value| value.eq_ignore_ascii_case("false"))
}

/// How much of one result goes to the model.
pub fn result_bytes(window: usize) -> usize {
    let share = window.saturating_mul(setting("TOOL_MAX_ALLOCATED_CONTEXT_WINDOW_PCT", 15)) / 100;
    share.min(setting("TOOL_MAX_ALLOCATED_CONTEXT_WINDOW_TOKENS", 25_000)).max(100).saturating_mul(BYTES_PER_TOKEN)
}

/// How much the definitions of tools may take before some are held back.
pub fn definition_bytes(window: usize) -> usize {
    (window / 3).saturating_mul(BYTES_PER_TOKEN)
}

fn tokens(message: &Message) -> usize {
    let calls = message.tool_calls.iter().map(|call| call.function.arguments.len() + call.function.name.len() + 30);
    let thoughts = message.thoughts.iter().flat_map(Thoughts::readable).map(str::len);
    (message.content.len() + calls.chain(thoughts).sum::<usize>()) / BYTES_PER_TOKEN + 4
}

/// An estimate of the tokens in the next request. The first two parts are in every request.
pub struct Tokens {
    system: usize,
    definitions: usize,
    user: usize,
    model: usize,
    results: usize,
}

impl Tokens {
    /// Each with the name that users see.
    pub fn parts(&self) -> [(&'static str, usize); 5] {
        [
            ("system prompt", self.system),
            ("tool definitions", self.definitions),
            ("your messages", self.user),
            ("model's messages", self.model),
            ("tool results", self.results),
        ]
    }

    pub fn total(&self) -> usize {
        self.system + self.definitions + self.user + self.model + self.results
    }
}

impl Agent {
    pub fn tokens(&self) -> Tokens {
        let of = |role| self.messages.iter().filter(|message| message.role == role).map(tokens).sum();
        Tokens {
            system: of(Role::System),
            definitions: self.offer.bytes() / BYTES_PER_TOKEN,
            user: of(Role::User),
            model: of(Role::Assistant),
            results: of(Role::Tool),
        }
    }

    fn room_in(&self, window: usize) -> usize {
        let reserve = self.model.choice.max_output().map_or(8192, |tokens| tokens as usize).min(window / 5);
        (window.saturating_mul(setting("CONTEXT_WINDOW_COMPACTION_THRESHOLD_PCT", 95)) / 100).saturating_sub(reserve)
    }

    fn excess(&self, room: usize) -> usize {
        self.tokens().total().saturating_sub(room)
    }

    /// For a model whose window is smaller than we were told. Returns whether a smaller one leaves room for anything.
    pub(super) fn shrink_window(&mut self) -> bool {
        let tokens = self.tokens();
        let window = tokens.total().min(self.model.choice.window) * 3 / 4;
        if is_compaction_off() || self.room_in(window) <= tokens.system + tokens.definitions {
            return false;
        }
        say(format!("warning: the model's context is smaller than assumed; going on with {window} tokens"));
        self.model.choice.window = window;
        self.results.lower_limit(result_bytes(window));
        true
    }

    /// First moves old results to the store, which loses nothing, and only then has the model summarise.
    pub(super) fn make_room(&mut self, turn: &mut Turn) -> Result<()> {
        let room = self.room_in(self.model.choice.window);
        let tokens @ Tokens { system, definitions, .. } = self.tokens();
        ensure!(
            system + definitions < room,
            "the system prompt (about {system} tokens) and the tool definitions (about {definitions}) leave no room in a \
             context of {} tokens; turn toolsets off, or give the model's real size in OVERRIDE_MAX_CONTENT_SIZE",
            self.model.choice.window
        );
        if tokens.total() <= room || is_compaction_off() {
            return Ok(());
        }
        tracing::info!(tokens = tokens.total(), room, "compacting the conversation");
        turn.compactions += 1;
        // The last step stays whole if it can. Going well below the limit puts the next compaction off.
        let last_step = self.messages.iter().rposition(|message| message.role != Role::Tool).unwrap_or_default();
        let share = |part: usize, of: usize| system + definitions + (room - system - definitions) * part / of;
        self.store_results(last_step, share(2, 3));
        // With less than this to spare, each of the next steps would need a compaction of its own.
        let earlier: usize = self.messages[1..last_step].iter().map(self::tokens).sum();
        if last_step > 2 && (self.excess(room) > 0 || system + definitions + earlier > share(5, 6)) {
            self.summarise(last_step, room, turn)?;
        }
        self.store_results(self.messages.len(), room);
        if self.excess(room) > 0 {
            // Reasoning can be longer than all the rest, and no provider needs it.
            for message in &mut self.messages {
                message.thoughts = None;
            }
        }
        ensure!(
            self.excess(room) == 0,
            "the question does not fit a context of {} tokens; attach long text with -f",
            self.model.choice.window
        );
        Ok(())
    }

    /// Moves results before `end` out, the oldest first, until the conversation fits `room`.
    fn store_results(&mut self, end: usize, room: usize) {
        let mut excess = self.excess(room);
        for message in &mut self.messages[..end] {
            if excess > 0 && message.role == Role::Tool && message.content.len() > SMALL_RESULT {
                let before = tokens(message);
                message.content = self.results.move_out(std::mem::take(&mut message.content));
                excess = excess.saturating_sub(before - tokens(message));
            }
        }
    }

    fn summarise(&mut self, end: usize, room: usize, turn: &mut Turn) -> Result<()> {
        let transcript = self.messages[1..end].iter().map(Message::flat).collect::<Vec<_>>().join("\n\n");
        let request =
            [Message::new(Role::System, SUMMARISE), Message::new(Role::User, ends(&transcript, room * 2, LEFT_OUT))];
        let reply = self.model.complete(&request, &[], &mut |_| {})?;
        turn.usages.push(reply.usage);
        let question = self.messages[..end]
            .iter()
            .rfind(|message| message.role == Role::User && message.content != super::WRAP_UP)
            .map_or("", |message| &message.content);
        let question = ends(question.split(SUMMARY).next().unwrap_or_default(), room / 2, LEFT_OUT);
        let summary = match reply.message.content.trim() {
            "" => format!("No summary could be made. These are its ends:\n{}", ends(&transcript, room / 2, LEFT_OUT)),
            summary => ends(&self.toolbox.masker.mask(summary), room, LEFT_OUT),
        };
        let caveat = reply.incomplete.map(|why| format!("\n[this summary is incomplete: {why}]")).unwrap_or_default();
        let summary = format!("{question}{SUMMARY}{summary}{caveat}\n{}", self.results.move_out(transcript));
        self.messages.splice(1..end, [Message::new(Role::User, summary)]);
        Ok(())
    }
}
