//! What a command is given on standard input, for programs that take it for more than data.

use std::rc::Rc;

use super::names::Names;
use super::{Folders, Judge};
use crate::args::{AddedEffect, GrantedBy, Invocation, Value};
use crate::lang::Given;
use crate::limits::Limit;
use crate::plan::{Arg, Join, Stage, Target};
use crate::spec::{Concern, Effect, Input, Role};

#[derive(Clone, Default)]
pub(super) enum Stdin<'a> {
    /// Whatever the caller gives, or nothing.
    #[default]
    Inherited,
    Pipe,
    /// A pipe from `echo` or `true` with nothing to say.
    Blank,
    /// A pipe to `xargs` with the names in some trees.
    Names(Rc<Names<'a>>),
    File,
    /// A heredoc or here-string.
    Text(Arg<'a>),
    /// The same, but some other command may have read a part of it.
    SharedText(Arg<'a>),
    /// The rest of the script that the shell itself is reading.
    Script,
}

impl<'a> Stdin<'a> {
    /// `None` if the step keeps the input of what is around it.
    pub fn of(Stage { before, step, .. }: Stage<'_, 'a>) -> Option<Self> {
        let Some(redirect) = step.redirects.iter().rfind(|redirect| redirect.fd == 0) else {
            // A program can be told to read text that is on another descriptor.
            if step.redirects.iter().any(|redirect| matches!(redirect.target, Target::Text(_))) {
                return Some(Stdin::File);
            }
            return (step.link.join == Join::Pipe).then(|| match before {
                [only] if only.plain_call().is_some_and(is_blank) => Stdin::Blank,
                _ => Stdin::Pipe,
            });
        };
        Some(match &redirect.target {
            Target::Text(text) => Stdin::Text(text.clone()),
            Target::File(_, path) if path.text == "/dev/null" => Stdin::Inherited,
            Target::Closed => Stdin::Inherited,
            Target::File(..) | Target::Copy(_) => Stdin::File,
        })
    }

    /// The same, for one of several commands that may read it.
    pub fn shared(&self) -> Self {
        match self {
            Stdin::Text(text) => Stdin::SharedText(text.clone()),
            Stdin::Names(_) => Stdin::Pipe,
            other => other.clone(),
        }
    }

    pub fn whole_text(&self) -> Option<Arg<'a>> {
        if let Stdin::Text(text) = self { Some(text.clone()) } else { None }
    }
}

/// `Q` ends openssl's session.
fn is_blank(args: &[Arg]) -> bool {
    let is_nothing = |arg: &Arg| matches!(&*arg.text, "" | "-n" | "Q" | "QUIT" | "q" | "quit");
    matches!(args, [program, rest @ ..] if matches!(&*program.text, "echo" | "true") && rest.iter().all(is_nothing))
}

/// Whether the name could stand for standard input or another descriptor.
fn is_descriptor(name: &str) -> bool {
    name == "-" || name.ends_with("stdin") || name.contains("fd/")
}

/// The role of the script that a shell would read from its input, if it has no other.
fn script_role(invocation: &Invocation) -> Option<Role> {
    let role = match invocation.command?.input {
        Input::Script => Role::Script,
        Input::ShScript => Role::ShScript,
        _ => return None,
    };
    let is_input = |name: &str| is_descriptor(name) || name.starts_with('+');
    // An unknown flag may be `-s`, after which the operands are only parameters.
    let has_file = invocation.operands.first().is_some_and(|file| !is_input(file.value.text))
        && invocation.flags.iter().all(|given| given.takes.is_some() && given.id != "-s");
    (!has_file && invocation.effect != Some(Effect::Read)).then_some(role)
}

/// For a command that enters another site.
fn passes_input_on(invocation: &Invocation) -> bool {
    let does_by_default = invocation.path.first().is_some_and(|first| matches!(*first, "compose" | "rsh"))
        || invocation.spec.is_some_and(|spec| spec.name() == "docker-compose");
    match invocation.far_part() {
        Some(far) if far.is_script => !invocation.has_any(&["-n"]),
        _ => does_by_default || invocation.has_any(&["--stdin", "--interactive", "-i", "-it"]),
    }
}

/// Whether the program may read its input. A launcher's own command is judged apart.
fn may_read_input(invocation: &Invocation) -> bool {
    let (Some(spec), Some(command)) = (invocation.spec, invocation.command) else { return true };
    if invocation.far_part().is_some() {
        return passes_input_on(invocation);
    }
    let is_read_without_operand =
        |role: &Role| matches!(role, Role::File | Role::Yq) || *role == Role::Tree && !command.needs.repository;
    let has_file = invocation.operands.iter().any(|operand| matches!(operand.role, Role::File | Role::Tree));
    let takes_files = command.operands.iter().flat_map(|operands| &operands.roles).any(is_read_without_operand);
    let names_input = |arg: &Arg| is_descriptor(arg.text.rsplit(['=', '@']).next().unwrap_or_default());
    let takes_commands = match command.input {
        Input::Data | Input::Answers | Input::Script | Input::ShScript => false,
        Input::Commands => invocation.operands.is_empty() && invocation.path.is_empty(),
        Input::Sent => true,
        // A client that needs a password reads it from there.
        Input::Postgres | Input::Mysql | Input::Sqlite | Input::Clickhouse | Input::Mongo => true,
    };
    takes_commands
        || takes_files && !has_file && !command.launches
        || invocation.args.iter().any(|arg| names_input(arg) || arg.text.starts_with("--batch"))
        || matches!(
            spec.name(),
            "bc" | "dd" | "factor" | "numfmt" | "openssl" | "tee" | "top" | "tr" | "watch" | "xargs"
        )
}

impl<'a> Judge<'a, '_> {
    /// Notes what the input adds to the command's effect. `text` is the input, if the command gets all of a heredoc.
    /// Gives the role of a script that the command reads there.
    #[inline]
    pub(super) fn read_input<'x>(&self, invocation: &mut Invocation<'x>, text: Option<&'x Arg<'x>>) -> Option<Role> {
        let command = invocation.command?;
        if matches!(self.stdin, Stdin::Inherited) && !command.has_destination {
            return None;
        }
        // With `rg -f -`, the pipe holds the patterns.
        let is_taken = || {
            invocation
                .flags
                .iter()
                .any(|given| given.role == Role::File && given.value.is_some_and(|it| is_descriptor(it.text)))
        };
        if invocation.walk.prefers_pipe && !matches!(self.stdin, Stdin::File) && !is_taken() {
            invocation.reads_working_folder = false;
        }
        let script = script_role(invocation);
        if let Some((concern, why, instead)) = self.objection_to_input(invocation, script.is_some(), text.is_some()) {
            let granted_by = if concern == Concern::Opaque { GrantedBy::Nothing } else { GrantedBy::Condition(why) };
            invocation.added_effects.push(AddedEffect::new(concern, 0, why, granted_by).instead(instead));
        } else if let (Some(text), Some(query)) = (text, command.input.query()) {
            if !invocation.has_query() && invocation.effect != Some(Effect::Read) {
                invocation.read_query(query, Value::whole(text, 0), Given::OnInput, GrantedBy::Nothing);
            }
        } else if script.is_some() && invocation.operands.iter().all(|operand| operand.role == Role::Text) {
            // The shell does nothing but what its script does, which is judged next.
            invocation.effect = text.map_or(invocation.effect, |_| Some(Effect::Read));
            invocation.refuse_unknown_flags(usize::MAX);
        }
        script
    }

    fn objection_to_input(
        &self,
        invocation: &Invocation,
        reads_script: bool,
        has_whole_text: bool,
    ) -> Option<(Concern, &'static str, &'static str)> {
        let command = invocation.command?;
        let has_input = !matches!(self.stdin, Stdin::Inherited);
        let is_read = invocation.effect == Some(Effect::Read);
        let opens_shell = invocation.far_part().is_some_and(|far| far.words.is_empty());
        // With a terminal, a line such as `~C` is a command to ssh itself.
        let has_escapes = has_input && command.far == Some(Role::FarScript) && invocation.has_any(&["-t"]);
        let (why, instead) = match command.input {
            _ if has_escapes => (
                "may take its input for commands of its own",
                "use `-T` in place of `-t`, since input needs no terminal",
            ),
            _ if matches!(self.stdin, Stdin::Script) && may_read_input(invocation) => {
                ("could read the rest of the script as its input", "give it `< /dev/null`")
            }
            _ if opens_shell && !(has_whole_text && command.far == Some(Role::FarScript)) => {
                ("starts a shell there, whose commands are not known in advance", "name the command to run")
            }
            Input::Answers if is_read && has_input && !matches!(self.stdin, Stdin::Script) => {
                ("could take its input for a yes to installing or enabling something", "give it no input")
            }
            Input::Commands if has_input && invocation.operands.is_empty() && !is_read => {
                ("runs the commands on its input", "give each command as arguments")
            }
            Input::Sent if has_input && !matches!(self.stdin, Stdin::Blank) => {
                return Some((Concern::BeyondReach, "sends its input to the host", "give it `< /dev/null`"));
            }
            _ if has_input && reads_script && !has_whole_text => {
                ("runs its input, which is not known in advance", "run the script's commands directly")
            }
            input if input.query().is_some() && !is_read && !has_whole_text && !invocation.has_query() => {
                let is_given_file = invocation.values().any(|(_, role, _)| role == Role::Runs);
                let why = "runs the statements on its input, which are not known in advance";
                return (!is_given_file).then_some((
                    Concern::Opaque,
                    why,
                    "give them as an argument, or in a quoted heredoc",
                ));
            }
            _ => return None,
        };
        Some((Concern::Opaque, why, instead))
    }

    /// Judges a heredoc that a shell would run.
    pub(super) fn script_on_input(&mut self, role: Role, folders: &Folders) -> Result<(), Limit> {
        let (Stdin::Text(text) | Stdin::SharedText(text)) = self.stdin.clone() else { return Ok(()) };
        let outer = std::mem::replace(&mut self.stdin, Stdin::Script);
        self.inner_script(&[Value::whole(&text, 0)], role, folders)?;
        self.stdin = outer;
        Ok(())
    }
}
