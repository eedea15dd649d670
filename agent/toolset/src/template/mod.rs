//! A YAML tool's command. The template is code and the model's values are data: Jinja renders a skeleton with a marker
//! for each value, and each marker becomes a variable, quoted to suit its place. Bash never parses a value.
//!
//! With the value `a b`, `kubectl logs {{ pod }}` gives the skeleton `kubectl logs HOLMESxMARKx0X`. `places` finds how each
//! marker is quoted, and `hazards` whether even a variable would be run there, as it would after `eval`. `spelling` then
//! writes the script twice: with variables for bash to run, and as `kubectl logs 'a b'` for the policy and for people.
//!
//! Before that, `authors` finds the model's part in each value, and `encoding` encodes that part if it stands in a URL,
//! SQL, JSON or the like. `origins` refuses a value of the model's that would be a flag or code.

mod authors;
mod data;
mod encoding;
mod flow;
mod hazards;
mod languages;
mod origins;
mod parsed;
mod places;
mod programs;
mod render;
mod spelling;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use authors::Probes;
pub(crate) use data::jinja_value;
use encoding::Call;
use hazards::Hazard;
use minijinja::value::Serde;
use minijinja::{Environment, Value};
use origins::Origins;
pub(crate) use parsed::expand_in_single_quotes;
use regex_lite::{Captures, Regex};
use render::Rendered;
use vetsh_proxy::exec::mentioned as mentioned_variables;
use vetsh_proxy::script::{INERT, RenderedScript};
use vetsh_proxy::worker::WorkerConfig;

use crate::Arguments;

/// A plain word to bash, followed by the value's number and an `X`.
const MARKER: &str = "HOLMESxMARKx";
/// Names that a template has without a parameter.
const GIVEN: [&str; 3] = ["env", "config", "request_context"];

pub(crate) fn jinja() -> Environment<'static> {
    let mut jinja = Environment::new();
    jinja.set_fuel(Some(1_000_000));
    jinja.set_undefined_behavior(minijinja::UndefinedBehavior::Chainable);
    jinja.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
    // It would stand in for a parameter of that name which was left out.
    jinja.remove_global("namespace");
    jinja
}

pub fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("our patterns are valid")
}

/// Each `{{ … }}`, `{% … %}`, comment and raw block.
static TAGS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)\{%-?\s*raw\s*-?%\}(.*?)\{%-?\s*endraw\s*-?%\}|\{\{(.*?)\}\}|\{%.*?%\}|\{#.*?#\}"));

/// `env.NAME`, `env["NAME"]` and `env.get("NAME")`.
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"env(?:\.|\[['"]|\.get\(['"])(\w+)(?:['"]|[^\w(])"#));

pub struct Template {
    source: String,
    pub(crate) parameters: BTreeSet<String>,
    /// Its `#!` line names something other than a shell.
    is_foreign: bool,
}

/// One `{{ … }}` of a template.
pub struct Use {
    pub expression: String,
    /// The parameters in it.
    pub names: BTreeSet<String>,
    /// It has no default, and no condition or comment surrounds it.
    pub is_certain: bool,
    /// Where it stands, if text there would be run as code.
    pub hazard: Option<&'static str>,
}

fn parameters_in(source: &str) -> Result<BTreeSet<String>> {
    let jinja = jinja();
    let template = jinja.template_from_str(source).map_err(|error| {
        let hint = if source.contains("{{.") || source.contains(" .") {
            "; put a Go template inside {% raw %}…{% endraw %}"
        } else {
            ""
        };
        anyhow!(
            "line {} of the template: {}{hint}",
            error.line().unwrap_or(1),
            error.detail().unwrap_or("invalid syntax")
        )
    })?;
    let is_called =
        |name: &String| ["range", "dict", "namespace"].contains(&&**name) && source.contains(&format!("{name}("));
    Ok(template
        .undeclared_variables(false)
        .into_iter()
        .filter(|name| !GIVEN.contains(&&**name) && !is_called(name))
        .collect())
}

impl Template {
    pub fn new(source: &str) -> Result<Self> {
        ensure!(!source.contains(MARKER) && !source.contains('\0'), "the template holds a NUL or `{MARKER}`");
        // Bash's `${#name}` would open a comment. A placeholder in a shell comment is not a parameter.
        let is_comment = |line: &str| line.trim_start().starts_with('#') && line.contains("{{") && !line.contains("{%");
        let lines =
            source.split('\n').map(|line| if is_comment(line) { line.replace("{{", "{ {") } else { line.to_owned() });
        let source = lines.collect::<Vec<_>>().join("\n").replace("${#", "${% raw %}{#{% endraw %}");
        let parameters = parameters_in(&source)?;
        let interpreter = source.lines().next().and_then(|line| line.strip_prefix("#!"));
        let is_shell = |word: &str| matches!(word.rsplit('/').next(), Some("bash" | "sh"));
        let is_foreign = interpreter.is_some_and(|line| !line.split_whitespace().any(is_shell));
        Ok(Template { source, parameters, is_foreign })
    }

    /// Looks at all branches at once, as no one rendering would.
    pub fn uses(&self) -> Vec<Use> {
        let mut uses = Vec::new();
        let mut depth = 0_usize;
        let skeleton = TAGS.replace_all(&self.source, |tag: &Captures| match (tag.get(1), tag.get(2)) {
            (Some(raw), _) => raw.as_str().to_owned(),
            (_, Some(inside)) => {
                let is_certain =
                    depth == 0 && !inside.as_str().contains("default") && !inside.as_str().contains(" if ");
                let names = parameters_in(&tag[0]).unwrap_or_default();
                uses.push(Use { expression: tag[0].to_owned(), names, is_certain, hazard: None });
                format!("{MARKER}{}X", uses.len() - 1)
            }
            _ => {
                let word = tag[0].trim_start_matches(['{', '%', '-', '+', ' ']).split([' ', '%', '-']).next();
                match word {
                    Some("if" | "for") => depth += 1,
                    Some("endif" | "endfor") => depth = depth.saturating_sub(1),
                    _ => {}
                }
                String::new()
            }
        });
        for place in places::find(&skeleton, self.is_foreign) {
            if let (Some(found), Some(Hazard::Code(what) | Hazard::Arithmetic(what))) =
                (uses.get_mut(place.index), place.hazard)
            {
                found.hazard = Some(what).filter(|_| !place.is_indirect);
            }
        }
        uses
    }

    fn render(&self, given: &Arguments, own: &Arguments, runner: &WorkerConfig) -> Result<Rendered> {
        let env = VARIABLE
            .captures_iter(&self.source)
            .filter_map(|found| Some((found[1].to_owned(), runner.variable(&found[1])?)));
        let mut context = vec![("env", Value::from_pairs(env))];
        for (name, value) in own {
            context.push((name, jinja_value(value)));
        }
        for (name, value) in given {
            // The mark lets `render` tell the model's empty text from a parameter that was left out.
            let value = if value == "" { Value::from_safe_string(String::new()) } else { Value::from(Serde(value)) };
            context.push((name, value));
        }
        render::render(&self.source, Value::from_pairs(context))
    }

    /// `given` is from the model, and `own` from the operator: defaults and `config`.
    pub fn fill(&self, given: &Arguments, own: &Arguments, runner: &WorkerConfig) -> Result<RenderedScript> {
        let variables = VARIABLE.captures_iter(&self.source).filter_map(|found| runner.variable(&found[1]));
        let origins = Origins::new(&self.source, given, own, variables);
        ensure!(origins.given.iter().all(|text| !text.contains('\0')), "a value holds a NUL");

        let rendered = self.render(given, own, runner)?;
        let probes = Probes::new(given, &self.source);
        let probed = self.render(&probes.arguments, own, runner).ok();
        let parts = probes.divide(&rendered, probed, |text| origins.is_operators(text));
        let Rendered { skeleton, values: printed } = rendered;
        let call = Call {
            source: &self.source,
            skeleton: &skeleton,
            is_foreign: self.is_foreign,
            given: &origins.given,
            runner,
        };
        let values = encoding::encode(&call, &parts)?;

        let places = places::find(&skeleton, self.is_foreign);
        for place in &places {
            let value = &printed.get(place.index).context("a filter changed a placeholder")?.text;
            origins.refuse_flag(&skeleton, place, value)?;
            origins.refuse_code(place, value, &values[place.index])?;
        }

        let mut code = spelling::with_variables(&skeleton, &places, &values)?;
        let variables: Vec<_> = mentioned_variables(&parsed::with_names_closed(&skeleton))
            .filter(|name| runner.variable(name).is_some())
            .map(str::to_owned)
            .collect();
        let mut program = None;
        if self.is_foreign {
            // Nothing else would expand them in such a file.
            let mut text = std::mem::take(&mut code);
            for name in &variables {
                text = text.replace(&format!("${{{name}}}"), &runner.variable(name).unwrap_or_default());
            }
            program = Some(text);
        }
        let read_places = places.iter().filter(|place| place.hazard == Some(Hazard::FileRead));
        let reads = read_places.map(|place| values[place.index].clone()).collect();
        let mut references = Vec::new();
        if !values.iter().all(|value| origins.is_harmless(value)) {
            let inert: Vec<_> =
                values.iter().map(|value| if origins.is_harmless(value) { value } else { INERT }).collect();
            let written = spelling::with_values(&skeleton, &places, |place| inert[place.index])?;
            references = vec![with_variables_replaced(&written, &variables, runner), written];
        }
        Ok(RenderedScript {
            shown: spelling::with_values(&skeleton, &places, |place| &values[place.index])?,
            references,
            code: shell_options(&code) + &expand_in_single_quotes(&code, &variables),
            values,
            variables,
            program,
            reads,
            ..RenderedScript::default()
        })
    }
}

/// The text with the value of each of these variables in place of its name, as the script's programs will see it.
fn with_variables_replaced(text: &str, names: &[String], runner: &WorkerConfig) -> String {
    static USE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\$\{(\w+)(?::?-[^}]*)?\}|\$(\w+)"));
    let replace = |found: &Captures| {
        let name = found.get(1).or(found.get(2)).map_or("", |name| name.as_str());
        let value = names.iter().find(|known| *known == name).and_then(|name| runner.variable(name));
        value.unwrap_or_else(|| found[0].to_owned())
    };
    USE.replace_all(text, replace).into_owned()
}

/// A shell reads the `#!` line as a comment, so its options are set by hand. Tracing would show the command.
fn shell_options(code: &str) -> String {
    let line = code.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
    let letters =
        line.split_whitespace().filter(|word| word.starts_with('-') && !word.starts_with("--")).flat_map(str::chars);
    let options = letters.filter(|letter| "efu".contains(*letter)).map(|letter| format!("set -{letter}; "));
    options.chain(line.contains("pipefail").then(|| "set -o pipefail; ".into())).collect()
}

fn excerpt(value: &str) -> String {
    value.chars().take(60).collect()
}
