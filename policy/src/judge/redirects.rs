//! Redirects: which are harmless, which write, and which read something protected.

use super::{Folders, Judge, paths};
use crate::args::Value;
use crate::decision::{Decision, Reason};
use crate::finding::{Finding, Remedy};
use crate::limits::Limit;
use crate::plan::{Access, Arg, Redirect, Target, ValueKind};
use crate::quote::shown;
use crate::rules::Site;
use crate::segment::SegmentBuilder;
use crate::spec::Concern;
use crate::syntax::Span;

/// Opening `/dev/stdout` opens again, for writing, whatever file is on that descriptor.
const MOVES_INPUT: &str = "puts a file on another descriptor, through which it could be written";

impl Judge<'_, '_> {
    pub(super) fn redirect(
        &mut self,
        redirect: &Redirect,
        folders: &Folders,
        builder: &mut SegmentBuilder,
    ) -> Result<(), Limit> {
        let span = redirect.span;
        let written = span.of(self.source);
        let ask = |reason, why: &str| Finding::new(Decision::Ask, reason, span, format!("{} {why}", shown(written)));
        let (access, path) = match &redirect.target {
            Target::Text(arg) | Target::File(_, arg) if arg.kind == ValueKind::Unknown => {
                self.is_planned = false;
                let finding = ask(Reason::Dynamic, "depends on a value that is not known in advance");
                builder.add_finding(finding.with_advice("write the value out"));
                match redirect.target {
                    Target::File(access, _) if access != Access::Read => (access, arg),
                    _ => return Ok(()),
                }
            }
            Target::File(access, path) => (*access, path),
            Target::Copy(0) if redirect.fd != 0 => {
                builder.add_finding(ask(Reason::Dynamic, MOVES_INPUT).with_advice("leave standard input where it is"));
                return Ok(());
            }
            Target::Text(_) | Target::Copy(_) | Target::Closed => return Ok(()),
        };
        let is_socket = path.text.starts_with("/dev/tcp/") || path.text.starts_with("/dev/udp/");
        if is_socket {
            self.is_planned = false;
        }
        if access != Access::Read {
            self.write(span, path, folders, builder);
        } else if is_socket {
            builder.add_finding(ask(Reason::Unlisted, "connects to a host that the caller names").for_a_person());
        } else if redirect.fd != 0 && path.text != "/dev/null" {
            builder.add_finding(ask(Reason::Dynamic, MOVES_INPUT).with_advice("read it on standard input"));
        }
        if matches!(access, Access::Read | Access::ReadWrite) {
            let folders = folders.list(self.context);
            self.budget.spend(0, folders.iter().map(|folder| folder.len()).sum())?;
            // A folder on standard input can be read through `/dev/stdin/NAME`.
            let site = Site { context: self.context, folders: &folders };
            if let Some((concern, why)) = paths::read(Value::whole(path, 0), true, &self.rulebook.protected, site) {
                let reason = if concern == Concern::Opaque { Reason::Dynamic } else { Reason::Credentials };
                builder.add_finding(ask(reason, &why));
            }
        }
        Ok(())
    }

    pub(super) fn write(&self, span: Span, path: &Arg, folders: &Folders, builder: &mut SegmentBuilder) {
        if !matches!(&*path.text, "/dev/null" | "/dev/stdout" | "/dev/stderr" | "/dev/fd/1" | "/dev/fd/2") {
            let advice = "leave the redirect out and read the output, or pipe it to the next command";
            let mut text = format!("{} writes a file", shown(span.of(self.source)));
            let mut remedy = Remedy::Redirect;
            if self.far.is_some() {
                remedy = Remedy::Person;
            } else if self.has_workspace()
                && path.kind != ValueKind::Unknown
                && let Some(why) = self.why_unwritable(&path.text, folders.list(self.context).first().copied())
            {
                (text, remedy) = (format!("{text} that {why}"), Remedy::Person);
            }
            let (decision, reason) = self.rulebook.on_unsafe_argument();
            builder.add_finding(Finding { remedy, ..Finding::new(decision, reason, span, text).with_advice(advice) });
        }
    }
}
