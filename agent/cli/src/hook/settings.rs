//! Adds the hook to the text of a host's settings. All else stays as it was written: order, layout and comments.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};
use jsonc_parser::json;
use serde::de::IgnoredAny;
use serde_json::Value;
use vetsh_policy::Policy;

use super::host::{Host, Moment};
use super::{HOST_SECONDS, Options};
use crate::jsonc::JSON_WITH_COMMENTS;

pub fn turns_hooks_off(text: &str) -> bool {
    let values = CstRootNode::parse(text, &JSON_WITH_COMMENTS).ok().and_then(|root| root.to_serde_value());
    values.is_some_and(|values| values["disableAllHooks"] == true || values["hooksConfig"]["enabled"] == false)
}

/// A host's settings with our hook in them.
#[derive(Default)]
pub struct Edited {
    pub text: String,
    /// The lines of ours that are gone.
    pub replaced: BTreeSet<String>,
    /// Another hook is called before a tool is used.
    pub has_other_hooks: bool,
}

/// A hook of ours that is there already gets the new command.
pub fn with_hook(text: &str, host: Host, command: &str, options: &Options) -> Result<Edited> {
    let root = CstRootNode::parse(text, &JSON_WITH_COMMENTS).context("it is not valid JSON")?;
    // A host skips a file that it cannot parse, and then runs every command. Only Gemini is known to read comments.
    if host != Host::Gemini && !text.trim().is_empty() {
        serde_json::from_str::<IgnoredAny>(text).context("the host reads only plain JSON, with no comments")?;
    }
    let top = root.object_value_or_create().context("it is not a JSON object")?;
    if matches!(host, Host::Cursor | Host::Copilot) && top.get("version").is_none() {
        top.insert(0, "version", json!(1));
    }
    let hooks = sole(&top, "hooks")?.object_value_or_create("hooks").context("`hooks` is not an object")?;
    let mut edited = Edited::default();
    for &moment in host.moments() {
        // Cursor's other event is enough for advice, and Codex's first for watching.
        let is_wanted = (options.run || host != Host::Cursor || moment != Moment::Tool)
            && !(options.watch && moment == Moment::Prompt);
        let event = host.event(moment);
        if !is_wanted && hooks.get(event).is_none() {
            continue;
        }
        let entries = sole(&hooks, event)?.array_value_or_create(event);
        let entries = entries.with_context(|| format!("`hooks.{event}` is not a list"))?;
        let mut is_in_force = false;
        for handler in handlers(&entries) {
            let Handler { entry, line, text, .. } = &handler;
            if *text != command && hook_words(text, host).is_none() {
                edited.has_other_hooks |= moment == Moment::Tool;
                continue;
            }
            if *text != command {
                edited.replaced.insert(text.clone());
            }
            // Cursor's two kinds of entry differ: with `failClosed`, it takes a watching hook's silence for a failure.
            if !is_wanted || host == Host::Cursor && options.watch != text.contains(" --watch") {
                handler.remove();
                continue;
            }
            line.set_value(command.into());
            let entry = entry.to_serde_value().unwrap_or_default();
            is_in_force |= entry["matcher"].as_str() == matcher(host, moment).as_deref()
                && (host != Host::Cursor || options.watch || entry["failClosed"] == true);
        }
        if is_wanted && !is_in_force {
            entries.append(entry(host, moment, command, !options.watch));
        }
    }
    edited.text = root.to_string();
    Ok(edited)
}

/// The settings with no hook of ours for this host. The lines that are gone are in `replaced`.
pub fn without_hook(text: &str, host: Host) -> Result<Edited> {
    let root = CstRootNode::parse(text, &JSON_WITH_COMMENTS).context("it is not valid JSON")?;
    let mut edited = Edited::default();
    for (event, entries) in events(&root, host) {
        let ours: Vec<_> = handlers(&entries).into_iter().filter(|it| hook_words(&it.text, host).is_some()).collect();
        for handler in &ours {
            edited.replaced.insert(handler.text.clone());
            handler.remove();
        }
        if !ours.is_empty() && entries.elements().is_empty() {
            event.remove();
        }
    }
    let hooks = root.object_value().and_then(|top| top.get("hooks")).filter(|_| !edited.replaced.is_empty());
    if let Some(hooks) = hooks.filter(|it| it.object_value().is_some_and(|events| events.properties().is_empty())) {
        hooks.remove();
    }
    edited.text = root.to_string();
    Ok(edited)
}

/// Each distinct line of the host's hooks.
pub fn lines(text: &str, host: Host) -> Result<BTreeSet<String>> {
    let root = CstRootNode::parse(text, &JSON_WITH_COMMENTS).context("it is not valid JSON")?;
    Ok(events(&root, host).iter().flat_map(|(_, entries)| handlers(entries)).map(|handler| handler.text).collect())
}

/// The events that we hook, each with its list.
fn events(root: &CstRootNode, host: Host) -> Vec<(CstObjectProp, CstArray)> {
    let Some(hooks) = root.object_value().and_then(|top| top.object_value("hooks")) else { return Vec::new() };
    let event = |moment: &Moment| hooks.get(host.event(*moment)).zip(hooks.array_value(host.event(*moment)));
    host.moments().iter().filter_map(event).collect()
}

/// A command line in an event's list.
struct Handler {
    entry: CstObject,
    /// What holds the line: the entry, or an object in its own list.
    holder: CstObject,
    line: CstObjectProp,
    text: String,
}

impl Handler {
    /// Another's hook in the same entry stays.
    fn remove(&self) {
        let is_alone = self.entry.array_value("hooks").is_none_or(|hooks| hooks.elements().len() < 2);
        if is_alone { self.entry.clone().remove() } else { self.holder.clone().remove() }
    }
}

/// Some hosts have the line in the entry itself, and others have a list of them there.
fn handlers(entries: &CstArray) -> Vec<Handler> {
    let mut handlers = Vec::new();
    for entry in entries.elements().iter().filter_map(CstNode::as_object) {
        let inner = entry.array_value("hooks").map(|hooks| hooks.elements()).unwrap_or_default();
        for object in inner.iter().filter_map(CstNode::as_object).chain([entry.clone()]) {
            if let Some(line) = object.get("bash").or_else(|| object.get("command"))
                && let Some(Value::String(text)) = line.to_serde_value()
            {
                handlers.push(Handler { entry: entry.clone(), holder: object, line, text });
            }
        }
    }
    handlers
}

/// We would edit the first of two equal keys, and the host would read the last.
fn sole<'o>(object: &'o CstObject, key: &str) -> Result<&'o CstObject> {
    let times = object.properties().iter().filter(|it| it.decoded_name().is_some_and(|name| name == key)).count();
    ensure!(times < 2, "the key `{key}` is there {times} times; join them");
    Ok(object)
}

/// The words of the line, if it runs our hook for this host and does nothing else, so that replacing it loses nothing.
pub fn hook_words(line: &str, host: Host) -> Option<Vec<String>> {
    let policy = Policy::default();
    let verdict = policy.check(line, &Default::default());
    let calls: Vec<Vec<_>> = verdict.segments().iter().map(|segment| segment.argv().collect()).collect();
    let [hook, rest @ ..] = &calls[..] else { return None };
    let is_own = |program: &&str| {
        program.rsplit('/').next() == Some("vetsh") || std::env::current_exe().is_ok_and(|own| own == **program)
    };
    let is_hook = hook.first().is_some_and(is_own)
        && hook.windows(2).any(|pair| pair == ["hook", &host.to_string()])
        && !line.contains(['<', '>'])
        && !line.split(' ').next().is_some_and(|first| first.contains('='));
    let is_all = rest.iter().all(|call| call.first() == Some(&"exit"));
    (is_hook && is_all).then(|| hook.iter().map(ToString::to_string).collect())
}

fn matcher(host: Host, moment: Moment) -> Option<String> {
    let tools = host.tools(moment).join("|");
    match host {
        _ if tools.is_empty() => None,
        Host::Gemini => Some(format!("^{tools}$")),
        _ => Some(tools),
    }
}

fn entry(host: Host, moment: Moment, command: &str, blocks: bool) -> CstInputValue {
    let (matcher, seconds) = (matcher(host, moment).unwrap_or_default(), HOST_SECONDS as usize);
    match host {
        Host::Cursor if !blocks => json!({"command": command, "timeout": seconds}),
        Host::Cursor if moment == Moment::Shell => json!({"command": command, "timeout": seconds, "failClosed": true}),
        Host::Cursor => json!({"matcher": matcher, "command": command, "timeout": seconds, "failClosed": true}),
        Host::Copilot => json!({"type": "command", "matcher": matcher, "bash": command, "timeoutSec": seconds}),
        Host::Claude | Host::Codex | Host::Gemini => {
            let timeout = if host == Host::Gemini { seconds * 1000 } else { seconds };
            json!({"matcher": matcher, "hooks": [{"type": "command", "command": command, "timeout": timeout}]})
        }
    }
}
