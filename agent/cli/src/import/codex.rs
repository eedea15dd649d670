//! Codex's `.rules` files, as the README of its `execpolicy` describes them. Of the rules that match, the strictest wins.

use anyhow::Result;
use vetsh_policy::Decision;
use vetsh_policy::file::Test;
use vetsh_policy::internal::quote;

use super::shape::Shape;
use super::sources::{Origin, Sources, Tool};
use super::starlark::{self, Arguments, Literal, Token};

/// One pattern's alternatives may multiply up to this many rules.
const MAX_RULES: usize = 1000;
const KEYS: [&str; 5] = ["pattern", "decision", "justification", "match", "not_match"];

pub fn read(file: &str, text: &str, sources: &mut Sources) -> Result<()> {
    for (line, tokens) in starlark::statements(text)? {
        let name = format!("{file} line {line}");
        match starlark::call(&tokens) {
            Some(("prefix_rule", arguments)) => prefix_rule(&name, &arguments, sources),
            Some((other, _)) => sources.notes.left_out(&name, &format!("vetsh has nothing like `{other}`")),
            None => computed_rules(&name, &tokens, sources),
        }
    }
    Ok(())
}

fn prefix_rule(name: &str, arguments: &Arguments, sources: &mut Sources) {
    let argument = |name| arguments.iter().find(|(key, _)| *key == name).map(|(_, value)| value);
    let mut flaw = None;
    let decision = match argument("decision").map_or(Some("allow"), Literal::text) {
        Some("allow") => Decision::Allow,
        Some("prompt") => Decision::Ask,
        Some("forbidden") => Decision::Deny,
        _ => {
            flaw = Some("its decision is not allow, prompt or forbidden");
            Decision::Ask
        }
    };
    if arguments.iter().any(|(key, _)| !KEYS.contains(key)) {
        flaw = Some("it has an argument that vetsh does not know");
    }
    let mut prefixes = vec![Vec::new()];
    for token in argument("pattern").map_or(&[][..], Literal::items) {
        match token.words().as_deref() {
            None | Some([]) => flaw = Some("its pattern is not a list of words"),
            Some([word]) => {
                prefixes.iter_mut().for_each(|prefix| prefix.push(*word));
                continue;
            }
            Some(choices) if prefixes.len() * choices.len() <= MAX_RULES => {
                let longer =
                    prefixes.iter().flat_map(|start| choices.iter().map(|word| [&start[..], &[*word]].concat()));
                prefixes = longer.collect();
                continue;
            }
            Some(_) => flaw = Some("its alternatives make more than 1000 rules"),
        }
        break;
    }
    if prefixes[0].is_empty() {
        flaw = flaw.or(Some("it has no pattern"));
    }
    let reason = argument("justification").and_then(Literal::text).map(Into::into);
    let origin = Origin { reason, ..Origin::new(Tool::Codex, decision, name) };
    for prefix in &prefixes {
        match flaw {
            Some(why) => sources.add_wider(&origin, Shape::starting_with(prefix), why),
            None => sources.add(&origin, Shape::starting_with(prefix)),
        }
    }

    // Other rules can make an example stricter, so only a deny is sure to hold.
    if decision == Decision::Deny && flaw.is_none() {
        for command in argument("match").map_or(&[][..], Literal::items).iter().filter_map(example) {
            sources.tests.push(Test { facts: Default::default(), command, expect: decision, file: "".into() });
        }
    } else if argument("match").is_some() {
        sources.notes.left_out(name, "its `match` examples; only those of forbidden rules become tests");
    }
    if argument("not_match").is_some() {
        sources.notes.left_out(name, "its `not_match` examples, since a test names one verdict");
    }
}

fn example(example: &Literal) -> Option<String> {
    match example.text() {
        Some(text) => Some(text.to_owned()),
        None => Some(example.words()?.into_iter().map(quote).collect::<Vec<_>>().join(" ")),
    }
}

/// For a statement with a loop, a variable or the like. Each rule in it that may restrict asks, for the words that its
/// pattern is sure to start with.
fn computed_rules(name: &str, tokens: &[Token], sources: &mut Sources) {
    const WHY: &str = "only calls with literal arguments are read";
    sources.notes.left_out(name, WHY);
    let origin = Origin::new(Tool::Codex, Decision::Ask, name);
    let is_rule = |token: &Token| matches!(token, Token::Name(name) if name == "prefix_rule");
    let mut rest = tokens;
    while let Some(at) = rest.iter().position(is_rule) {
        let [Token::Mark('('), inside @ ..] = &rest[at + 1..] else {
            return sources.add_wider(&origin, Shape::everything(), WHY);
        };
        let (arguments, after) = starlark::split_items(inside);
        rest = after;
        let mut pattern = &[][..];
        let mut may_restrict = false;
        for (position, argument) in arguments.into_iter().enumerate() {
            match argument {
                [Token::Name(key), Token::Mark('='), value @ ..] => match key.as_str() {
                    "pattern" => pattern = value,
                    "decision" => may_restrict |= !matches!(value, [Token::Text(text)] if text == "allow"),
                    _ => {}
                },
                [Token::Mark('*'), ..] => may_restrict = true,
                _ if position == 0 => pattern = argument,
                _ => may_restrict = true,
            }
        }
        if may_restrict {
            sources.add_wider(&origin, Shape::starting_with(&first_words(pattern)), WHY);
        }
    }
}

/// The words before the first computed one, as in `["git", name]` and `["git"] + more`.
fn first_words(pattern: &[Token]) -> Vec<&str> {
    let mut words = Vec::new();
    let is_chosen = pattern.iter().any(|it| matches!(it, Token::Name(name) if matches!(&**name, "if" | "or" | "and")));
    let [Token::Mark('['), rest @ ..] = pattern else { return words };
    // A slice or an index could leave any of them out.
    let stays_whole = matches!(starlark::split_items(rest).1, [] | [Token::Mark('+'), ..]);
    for pair in rest.chunks(2).filter(|_| stays_whole && !is_chosen) {
        let [Token::Text(word), Token::Mark(',' | ']')] = pair else { break };
        words.push(word.as_str());
    }
    words
}
