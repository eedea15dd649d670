//! `holmes ask --resume`, which always says what it goes on with.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use vetsh_base::text::{count, one_line, say};

use crate::agent::{Agent, Journal};
use crate::config::HolmesConfig;
use crate::conversation::{Resumed, Role, Saved};

const SHOWN_BYTES: usize = 80;

/// The conversation keeps its instance, unless `--instance` names another.
pub fn open(id: Option<&str>, question: Option<&str>, config: &mut HolmesConfig) -> Result<Resumed> {
    if let (None, Some(question)) = (id, question)
        && Saved::exists(question)
    {
        bail!("`{question}` would be the question; to resume that conversation, write --resume={question}");
    }
    let mut resumed = Resumed::open(id)?;
    if config.instance.is_some() {
        resumed.instance.clone_from(&config.instance);
    } else if let Some(instance) = &resumed.instance {
        say(format!("the conversation is about the instance `{instance}`; --instance names another"));
        config.instance = Some(instance.clone());
    }
    Ok(resumed)
}

pub fn go_on(resumed: Resumed, agent: &mut Agent) {
    let first = resumed.messages.iter().find(|message| message.role == Role::User);
    let first = agent.toolbox.masker.mask(first.map_or("", |message| &message.content));
    let first = first.trim().lines().next().unwrap_or_default();
    let first = one_line(&first[..first.floor_char_boundary(SHOWN_BYTES)]);
    say(format!("resuming {} ({}): {first}", resumed.id(), count(resumed.messages.len(), "message")));

    let used = resumed.messages.iter().filter(|result| !result.content.starts_with("Error: there is no tool"));
    let lacking: BTreeSet<_> =
        used.filter_map(|result| result.name.as_deref()).filter(|it| !agent.has_tool(it)).collect();
    if !lacking.is_empty() {
        let names = one_line(&Vec::from_iter(lacking).join(", "));
        say(format!("warning: it used tools that this run lacks, so give it the same flags and config: {names}"));
    }
    agent.journal = match resumed.go_on() {
        Ok(saved) => Journal::new(resumed.instance, Some(saved)),
        Err(error) => {
            say(format!("warning: the conversation cannot be resumed from here on: {error:#}"));
            Journal::default()
        }
    };
    agent.resume(resumed.messages);
}
