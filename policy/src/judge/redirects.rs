//! Redirects: which are harmless, which write, and which read something protected.

use super::findings::{Draft, shown};
use super::{Folders, Judge, paths};
use crate::limits::Limit;
use crate::plan::{Access, Form, Redirect, Target};
use crate::read::{Concern, Value};
use crate::rules::Place;
use crate::syntax::Span;
use crate::verdict::{Decision, Reason};

impl<'a> Judge<'a, '_> {
    pub(super) fn redirect(
        &mut self,
        redirect: &Redirect,
        folders: &Folders,
        draft: &mut Draft<'a>,
    ) -> Result<(), Limit> {
        let span = redirect.span;
        let written = span.of(self.source);
        let mut ask = |reason, why: &str, advice| {
            draft.object(Decision::Ask, reason, span, advice, || format!("{} {why}", shown(written)));
        };
        // Opening `/dev/stdout` opens again, for writing, whatever file is on that descriptor.
        const MOVES_INPUT: &str = "puts a file on another descriptor, through which it could be written";
        let (access, path) = match &redirect.target {
            Target::Text(arg) | Target::File(_, arg) if arg.form == Form::Unknown => {
                self.is_planned = false;
                ask(Reason::Dynamic, "depends on a value that is not known in advance", "write the value out");
                match redirect.target {
                    Target::File(access, _) if access != Access::Read => (access, arg),
                    _ => return Ok(()),
                }
            }
            Target::File(access, path) => (*access, path),
            Target::Copy(0) if redirect.fd != 0 => {
                ask(Reason::Dynamic, MOVES_INPUT, "leave standard input where it is");
                return Ok(());
            }
            Target::Text(_) | Target::Copy(_) | Target::Closed => return Ok(()),
        };
        let is_socket = path.text.starts_with("/dev/tcp/") || path.text.starts_with("/dev/udp/");
        self.is_planned &= !is_socket;
        if access != Access::Read {
            self.write(span, &path.text, draft);
        } else if is_socket {
            ask(Reason::Unlisted, "connects to a host that the caller names", "");
        } else if redirect.fd != 0 && path.text != "/dev/null" {
            ask(Reason::Dynamic, MOVES_INPUT, "read it on standard input");
        }
        if matches!(access, Access::Read | Access::ReadWrite) {
            let folders = folders.list(self.context);
            self.budget.spend(0, folders.iter().map(|folder| folder.len()).sum())?;
            // A folder on standard input can be read through `/dev/stdin/NAME`.
            let place = Place { context: self.context, folders: &folders };
            if let Some((concern, why)) = paths::read(Value::whole(path, 0), true, &self.policy.protected, place) {
                let reason = if concern == Concern::Opaque { Reason::Dynamic } else { Reason::Credentials };
                draft.object(Decision::Ask, reason, span, "", || format!("{} {why}", shown(written)));
            }
        }
        Ok(())
    }

    pub(super) fn write(&self, span: Span, path: &str, draft: &mut Draft<'a>) {
        if !matches!(path, "/dev/null" | "/dev/stdout" | "/dev/stderr" | "/dev/fd/1" | "/dev/fd/2") {
            let advice = "leave the redirect out and read the output, or pipe it to the next command";
            let text = || format!("{} writes a file", shown(span.of(self.source)));
            let (decision, reason) = self.policy.settings.on_unsafe_argument();
            draft.object(decision, reason, span, advice, text);
        }
    }
}
