//! From a syntax tree to a plan: loops are unrolled, and variables replaced where their value is certain.

use super::{Access, Action, Arg, Arm, Assignment, Block, Call, Expander, Redirect, Step, Target, ValueKind, options};
use crate::limits::Limit;
use crate::syntax::{self, Command, Item, Join, Operator, Script, Word};

pub(crate) fn lower<'a>(script: &Script<'a>, expander: &mut Expander<'a, '_>) -> Result<Block<'a>, Limit> {
    Lowering { expander, heredocs: &script.heredocs, assigned: Vec::new() }.block(&script.list)
}

struct Lowering<'a, 'c, 's> {
    expander: &'s mut Expander<'a, 'c>,
    heredocs: &'s [Word<'a>],
    /// The names assigned so far, in order. A position in it marks a point in the script.
    assigned: Vec<String>,
}

impl<'a> Lowering<'a, '_, '_> {
    /// Forgets what was assigned since `mark`, because that part of the script may not have run.
    fn forget(&mut self, mark: usize) {
        while self.assigned.len() > mark {
            self.assigned.pop().and_then(|name| self.expander.variables.remove(&name));
        }
    }

    fn assign(&mut self, name: &str, value: Arg<'a>) -> Result<Assignment<'a>, Limit> {
        self.expander.budget.spend(0, name.len())?;
        self.expander.printable.remove(name);
        if value.is_literal() {
            self.expander.variables.insert(name.to_owned(), value.text.to_string());
            self.assigned.push(name.to_owned());
        } else {
            self.expander.variables.remove(name);
        }
        Ok(Assignment { name: name.to_owned(), value })
    }

    fn block(&mut self, list: &[Item<'a>]) -> Result<Block<'a>, Limit> {
        let mut block = Vec::with_capacity(list.len());
        // The operator of the current run of `&&` or `||`, and where that run began.
        let mut run: Option<(Join, usize)> = None;
        for (index, item) in list.iter().enumerate() {
            let join = item.link.join;
            if join != Join::Pipe && run.is_none_or(|(operator, _)| operator != join) {
                if let Some((_, mark)) = run {
                    self.forget(mark);
                }
                run = (join != Join::Then).then_some((join, self.assigned.len()));
            }
            let mark = self.assigned.len();
            block.push(self.step(item)?);
            // A stage of a pipeline has its own copy of the variables, and a failed redirect skips its command.
            let piped = join == Join::Pipe || list.get(index + 1).is_some_and(|next| next.link.join == Join::Pipe);
            if piped || !item.redirects.is_empty() {
                self.forget(mark);
            }
        }
        if let Some((_, mark)) = run {
            self.forget(mark);
        }
        Ok(block)
    }

    fn step(&mut self, item: &Item<'a>) -> Result<Step<'a>, Limit> {
        let mut redirects = Vec::with_capacity(item.redirects.len());
        let action = match &item.command {
            Command::Simple { words, assignments } => {
                let mark = self.assigned.len();
                let (prefix, words) = words.split_at_checked(*assignments).unwrap_or_default();
                let action = self.simple(prefix, words)?;
                // Whether a redirect sees the command's own assignments depends on the kind of command.
                if !item.redirects.is_empty() {
                    self.forget(mark);
                    self.redirects(item, &mut redirects)?;
                }
                action
            }
            compound => {
                self.expander.budget.spend(1, 0)?;
                self.redirects(item, &mut redirects)?;
                self.compound(compound)?
            }
        };
        Ok(Step { link: item.link, action, redirects, span: item.span })
    }

    fn compound(&mut self, command: &Command<'a>) -> Result<Action<'a>, Limit> {
        match command {
            Command::Simple { .. } => Ok(Action::Group(Vec::new())),
            Command::Group(list) => self.block(list).map(Action::Group),
            Command::If(lists) => {
                let mut blocks = Vec::new();
                for (index, list) in lists.iter().enumerate() {
                    let mark = self.assigned.len();
                    blocks.push(self.block(list)?);
                    if index > 0 {
                        self.forget(mark);
                    }
                }
                Ok(Action::If(blocks))
            }
            Command::For { name, words, body } => {
                let mut rounds = Vec::new();
                for mut value in self.arguments(words)? {
                    if !value.is_literal() {
                        value.kind = ValueKind::Unknown;
                    }
                    let variable = self.assign(name.bare().unwrap_or_default(), value)?;
                    rounds.push((variable, self.block(body)?));
                }
                if rounds.is_empty() {
                    // The body never runs, but `sudo` in it is still denied.
                    let variable = self.assign(name.bare().unwrap_or_default(), self.expander.unknown(name.span))?;
                    rounds.push((variable, self.block(body)?));
                }
                Ok(Action::Loop(rounds))
            }
            Command::Case { subject, arms } => {
                let subject = Box::new(self.expander.string(subject)?);
                let mut lowered = Vec::new();
                for (words, list) in arms {
                    let patterns =
                        words.iter().map(|word| self.expander.case_pattern(word)).collect::<Result<_, _>>()?;
                    let mark = self.assigned.len();
                    lowered.push(Arm { patterns, body: self.block(list)? });
                    self.forget(mark);
                }
                Ok(Action::Case(subject, lowered))
            }
        }
    }

    fn arguments(&mut self, words: &[Word<'a>]) -> Result<Vec<Arg<'a>>, Limit> {
        let mut args = Vec::with_capacity(words.len());
        for word in words {
            self.expander.fields(word, &mut args)?;
        }
        Ok(args)
    }

    fn simple(&mut self, prefix: &[Word<'a>], words: &[Word<'a>]) -> Result<Action<'a>, Limit> {
        if let ([], [first, rest @ ..]) = (prefix, words)
            && first.bare() == Some("export")
            && !rest.is_empty()
            && rest.iter().all(|word| word.assigned_name().is_some() && !has_brace(word))
        {
            // As arguments, all the values are expanded before any is assigned.
            let values: Vec<_> =
                rest.iter().map(|word| self.expander.assigned_value(word)).collect::<Result<_, _>>()?;
            let names = rest.iter().filter_map(Word::assigned_name);
            let variables =
                names.zip(values).map(|(name, value)| self.assign(name, value)).collect::<Result<_, _>>()?;
            return Ok(Action::Assign { variables, export: true });
        }
        let program = words.first().and_then(Word::bare);
        self.expander.is_printing = program == Some("echo");
        let args = self.arguments(words)?;
        self.expander.is_printing = false;
        if program == Some("set")
            && prefix.is_empty()
            && let Some(options) = options::of_set(&args)
        {
            self.expander.fails_on_unset |= options.contains(&(super::ShellOption::Nounset, true));
            return Ok(Action::Set(options));
        }
        // Whether the move succeeds is not known yet.
        if args.first().is_some_and(|program| program.text == "cd") {
            self.expander.variables.remove("PWD");
            self.expander.printable.remove("PWD");
        }
        let mark = self.assigned.len();
        let mut variables = Vec::new();
        for word in prefix {
            let value = self.expander.assigned_value(word)?;
            variables.push(self.assign(word.assigned_name().unwrap_or_default(), value)?);
        }
        if args.is_empty() {
            return Ok(Action::Assign { variables, export: false });
        }
        self.forget(mark);
        Ok(Action::Call(Call { env: variables, args }))
    }

    fn redirects(&mut self, item: &Item<'a>, out: &mut Vec<Redirect<'a>>) -> Result<(), Limit> {
        item.redirects.iter().try_for_each(|redirect| self.redirect(redirect, out))
    }

    fn redirect(&mut self, redirect: &syntax::Redirect<'a>, out: &mut Vec<Redirect<'a>>) -> Result<(), Limit> {
        let syntax::Redirect { fd, operator, target: word, span } = redirect;
        let mut push = |default, target| out.push(Redirect { fd: fd.unwrap_or(default), target, span: *span });
        let (access, both) = match (*operator, word.bare().unwrap_or_default().as_bytes()) {
            (Operator::Heredoc(index), _) => {
                push(0, Target::Text(self.expander.string(self.heredocs.get(index).unwrap_or(word))?));
                return Ok(());
            }
            (Operator::HereString, _) => {
                let mut text = self.expander.string(word)?;
                text.text += "\n";
                if let ValueKind::Status(template) = &mut text.kind {
                    *template = format!("{template}\n").into();
                }
                push(0, Target::Text(text));
                return Ok(());
            }
            (Operator::CopyInput | Operator::CopyOutput, [byte @ (b'0'..=b'9' | b'-')]) => {
                let target = byte.checked_sub(b'0').map_or(Target::Closed, Target::Copy);
                push(u8::from(*operator == Operator::CopyOutput), target);
                return self.expander.budget.spend(1, 0);
            }
            (Operator::Read | Operator::CopyInput, _) => (Access::Read, false),
            (Operator::ReadWrite, _) => (Access::ReadWrite, false),
            (Operator::Write, _) => (Access::Truncate, false),
            (Operator::Append, _) => (Access::Append, false),
            (Operator::WriteBoth | Operator::CopyOutput, _) => (Access::Truncate, true),
            (Operator::AppendBoth, _) => (Access::Append, true),
        };
        let mut paths = self.arguments(std::slice::from_ref(word))?;
        let is_file = |path: &Arg| match operator {
            Operator::CopyInput => false,
            // Bash takes this word as a descriptor if it can, and otherwise expands it a second time.
            Operator::CopyOutput => {
                let inert = |c: char| c.is_alphanumeric() || "/._".contains(c);
                fd.is_none() && path.text.chars().all(inert) && !path.text.bytes().all(|byte| byte.is_ascii_digit())
            }
            _ => true,
        };
        let path = paths.pop().filter(|path| paths.is_empty() && path.is_literal() && is_file(path));
        let path = path.unwrap_or_else(|| self.expander.unknown(word.span));
        push(u8::from(matches!(access, Access::Truncate | Access::Append)), Target::File(access, path));
        if both {
            push(2, Target::Copy(1));
        }
        Ok(())
    }
}

fn has_brace(word: &Word) -> bool {
    let is_brace = |piece: &syntax::Piece| matches!(piece, syntax::Piece::Bare(text) if text.contains('{'));
    matches!(&word.text, syntax::Text::Pieces(pieces) if pieces.iter().any(is_brace))
}
