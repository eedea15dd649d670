//! The verdict on bash that the strict parser does not read: `deny` if anything in it must be, else `ask`.

use super::{Folders, Judge, restrictions};
use crate::args::Invocation;
use crate::ascii;
use crate::decision::{Decision, Reason};
use crate::facts::Truth;
use crate::finding::Finding;
use crate::limits::Limit;
use crate::plan::{Arg, Expander};
use crate::programs::is_privileged;
use crate::rules::{Restriction, Site};
use crate::segment::{Fit, SegmentBuilder};
use crate::syntax::sweep::Hit;
use crate::syntax::{self, Span, fallback};

impl<'a> Judge<'a, '_> {
    /// For a command with a subshell at `first`: points at that, and at whatever else would still be denied without it.
    pub(super) fn all_that_is_denied(&mut self, first: Span, folders: &Folders) {
        let before = self.segments.len();
        let rest = self.source.get(first.end..).unwrap_or_default();
        let may_have_more =
            rest.contains(['(', '`']) || self.rulebook.rules.has_restrictions() || may_name_privileged(self.source);
        // A template may have subshells, whose programs are judged if and when they start.
        if may_have_more && !self.is_for_template {
            // Past a limit there is less to point at, and the command is denied all the same.
            let _ = self.fall_back(first, "a subshell", folders);
        }
        let mut found = self.segments.split_off(before);
        found.retain(|segment| {
            let is_other_subshell = segment.reason() == Reason::Subshell && segment.span.start >= first.end;
            is_other_subshell
                || segment.decision() == Decision::Deny
                    && matches!(segment.reason(), Reason::Privilege | Reason::DenyRule)
        });
        self.subshell(first);
        self.segments.append(&mut found);
    }

    /// `construct`, at `stop`, is what the strict parser stopped at.
    pub(super) fn fall_back(&mut self, stop: Span, construct: &str, folders: &Folders) -> Result<(), Limit> {
        let scan = fallback::scan(self.source)?;
        self.expands_globs = false;
        let text = format!("the command has {construct}, so what it runs cannot be known in advance");
        self.report(
            Finding::dynamic(stop, text).with_advice("use plain commands, pipes, `if`, and `for` over fixed words"),
        );

        self.is_planned = false;
        // The tree does not show assignments, nor in what order its commands run.
        self.trail.is_blind = true;
        let first_found = self.segments.len();
        let earlier_exposures = std::mem::take(&mut self.exposures);
        for words in &scan.commands {
            let args = self.fallback_arguments(words)?;
            let (Some(first), Some(last)) = (words.first(), words.last()) else { continue };
            self.call(&[], &args, folders, SegmentBuilder::new(Span::new(first.start, last.end)))?;
        }
        for (span, target) in &scan.writes {
            let mut builder = SegmentBuilder::new(*span);
            let path = self.fallback_arguments(&[*target])?;
            self.write(*span, path.first().unwrap_or(&Arg::constant("")), folders, &mut builder);
            self.report_if_refused(builder);
        }
        self.settle_exposures();
        self.exposures = earlier_exposures;
        // The tree is not exact, so it can neither allow a segment nor say which rule would.
        for mut segment in self.segments.split_off(first_found) {
            if segment.decision() != Decision::Allow {
                segment.suggestion = None;
                self.segments.push(segment);
            } else if let (Fit::Git | Fit::Outside | Fit::LetOut, Some(whole)) =
                (segment.fit, self.segments.get_mut(first_found - 1))
            {
                whole.fit = segment.fit;
            }
        }

        let swept = self.rulebook.sweep().hits(self.source, &scan);
        let mut marked_to = 0;
        for hit in scan.subshells.iter().copied().map(Hit::Subshell).chain(swept) {
            match hit {
                Hit::Subshell(span) if self.reads_subshells && scan.read.contains(&span.start) => {}
                // The sweep finds again what the tree has shown, and one inside another needs no mark of its own.
                Hit::Subshell(span) if span.start < marked_to => {}
                Hit::Subshell(span) => {
                    self.subshell(span);
                    marked_to = span.end;
                }
                Hit::Name(span) => self.unexplained_name(span)?,
            }
        }
        if let Some(span) = scan.error {
            self.invalid(span, "this could not be parsed");
        }
        Ok(())
    }

    fn fallback_arguments(&mut self, words: &[Span]) -> Result<Vec<Arg<'a>>, Limit> {
        let mut expander = Expander::new(self.source, self.context.home, self.budget);
        let mut args = Vec::new();
        for span in words {
            let Ok(words) = syntax::parse_words(self.source, *span) else {
                args.push(expander.unknown(*span));
                continue;
            };
            for word in &words {
                expander.fields(word, &mut args)?;
            }
        }
        self.budget = expander.budget;
        Ok(args)
    }

    /// A blocked or denied program's name that the tree does not account for may run, with any arguments.
    fn unexplained_name(&mut self, span: Span) -> Result<(), Limit> {
        let name = span.of(self.source);
        let mut builder = SegmentBuilder::new(span);
        if is_privileged(name) {
            builder.add_finding(Finding::privileged(name, span));
        }
        let args = [Arg::literal(name, span), Expander::new(self.source, None, self.budget).unknown(span)];
        let mut invocation = Invocation::new(None, &args);
        invocation.read();
        invocation.hidden_flags = true;
        let site = Site { context: self.context, folders: &[] };
        let mut strictest = None;
        self.rulebook.rules.restrictions(&invocation, site, |found| {
            let truth = restrictions::holds_blindly(found.rule, || self.trail.caller());
            let found = Restriction { is_certain: truth == Truth::Yes, ..found };
            if !matches!(truth, Truth::No(_)) && strictest.is_none_or(|(old, _)| found.is_stricter_than(&old)) {
                strictest = Some((found, truth));
            }
        })?;
        if let Some((found, truth)) = strictest {
            builder.add_finding(restrictions::restricted(found, truth, span));
        }
        self.report_if_refused(builder);
        Ok(())
    }
}

/// A glance that spares most commands the parse. Quotes inside a word, as in `su""do`, may hide any name.
fn may_name_privileged(source: &str) -> bool {
    let is_quote = |c: char| matches!(c, '\'' | '"' | '\\');
    let ends_word = |byte: u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && !is_quote(byte.into());
    let mut words = ascii::split_where(source, ends_word).map(|word| word.trim_matches(is_quote));
    words.any(|word| is_privileged(word) || word.contains(is_quote))
}
