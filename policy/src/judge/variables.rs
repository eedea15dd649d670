//! Which variables a command may set, and words whose value is not known.

use super::Judge;
use crate::finding::{ASK_A_PERSON, Finding};
use crate::plan::{Arg, Assignment, ValueKind};
use crate::quote::shown;
use crate::segment::SegmentBuilder;
use crate::spec::Spec;
use crate::variables::{is_everyday, is_harmless, names_variable};

impl Judge<'_, '_> {
    /// `NAME=value program`, also through `env`.
    pub(super) fn program_variable(
        &mut self,
        variable: &Assignment,
        spec: Option<&Spec>,
        builder: &mut SegmentBuilder,
    ) {
        let Assignment { name, value } = variable;
        self.known_value(value, None, builder);
        let is_in_spec =
            || spec.is_some_and(|spec| spec.about().env_safe.iter().any(|safe| names_variable(safe, name)));
        if !is_harmless(name, &value.text) && !is_in_spec() {
            let text = format!("setting {} could change what the program does", shown(name));
            builder.add_finding(Finding::dynamic(value.span, text).with_advice(ASK_A_PERSON));
        }
    }

    /// `NAME=value` on its own, a loop's variable, or `export NAME=value`.
    pub(super) fn plain_assignment(&mut self, variable: &Assignment, export: bool, builder: &mut SegmentBuilder) {
        let Assignment { name, value } = variable;
        self.note_assignment(variable);
        if self.rulebook.has_meaning(name) && !(export && (name == "TZ" || is_everyday(name) || name == "NO_COLOR")) {
            self.is_planned = false;
            let text = format!("{} has a meaning to the shell or to some program", shown(name));
            let advice =
                if export { ASK_A_PERSON } else { "if it is only a variable of your own, choose another name" };
            builder.add_finding(Finding::dynamic(value.span, text).with_advice(advice));
        } else if export {
            self.program_variable(variable, self.rulebook.specs.get("export"), builder);
        } else {
            self.known_value(value, None, builder);
        }
    }

    /// `argument` is the word's index, if it is one of a call's arguments.
    #[inline(always)]
    pub(super) fn known_value(&mut self, arg: &Arg, argument: Option<usize>, builder: &mut SegmentBuilder) {
        if matches!(arg.kind, ValueKind::Unknown) {
            self.is_planned = false;
            let text = format!("the value of {} is not known in advance", shown(&arg.text));
            let advice = "write the value out, or single-quote the word if it is meant as text";
            builder.add_finding(Finding { argument, ..Finding::dynamic(arg.span, text).with_advice(advice) });
        }
    }
}
