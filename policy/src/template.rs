//! The verdict on a script that an operator wrote and a model filled in.
//!
//! The operator's words need no allow rule: `sed -i {{ expr }} notes.txt` may edit the file. What the operator cannot
//! vouch for is what a model's value adds, such as the sed command `e`, which runs a program. So the script is judged
//! twice, as it will run and with an inert word for each value. A finding that depends on an argument's text is the
//! operator's only if the same program has that same text in both. Deny and ask rules, the block on sudo and the
//! credentials guard hold whoever wrote the words.
//!
//! Under a locked policy the operator is not trusted either, since a toolset is a file that any user can write.
//!
//! Where the text does not say all that will run, as with `$(…)` or an inherited variable, the executor brings each
//! known program's real arguments back just before it starts, and they are judged in the same way.

use std::collections::BTreeSet;

use crate::context::Context;
use crate::decision::{Decision, Reason};
use crate::finding::{Finding, Origin};
use crate::judge::Judge;
use crate::programs::is_privileged;
use crate::quote::quote;
use crate::rulebook::Rulebook;
use crate::segment::{Segment, SegmentBuilder};
use crate::syntax::{Span, reserved};
use crate::verdict::Verdict;
use crate::{path, plan::Block};

/// A filled template.
pub struct Template<'t> {
    /// The script with its values quoted in it.
    pub text: &'t str,
    /// The operator's part alone: the script with an inert word for each of the model's values. It is given as
    /// written, and again with the operator's variables replaced. With none, the model has no part in the script.
    pub references: &'t [String],
    /// The values that a redirect reads from, which no program's arguments would show.
    pub inputs: &'t [String],
    /// Why its toolset wants approval for it, if it does.
    pub needs_approval: Option<&'t str>,
    /// If not, its text is in a language that cannot be judged.
    pub is_bash: bool,
}

/// When a text is judged.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Moment {
    /// Before the script starts. What is not known yet is judged later.
    Beforehand,
    /// As one program starts. What is still not known will never be judged.
    AtLaunch,
}

/// What the operator's own words already do.
struct Operator<'t> {
    /// A program, and the text that one of its findings depends on.
    causes: BTreeSet<(String, String)>,
    words: BTreeSet<&'t str>,
}

impl<'t> Operator<'t> {
    /// `None` if the whole script is the operator's.
    fn new(rulebook: &Rulebook, references: &'t [String], context: &Context) -> Option<Self> {
        if references.is_empty() {
            return None;
        }
        let mut operator = Operator { causes: BTreeSet::new(), words: BTreeSet::new() };
        for reference in references {
            operator.words.extend(words(reference));
            let mut judge = Judge::for_template(rulebook, reference, context);
            judge.reads_subshells = true;
            for segment in judge.judge().0 {
                for finding in &segment.findings {
                    if let Origin::Text(text) = &finding.origin {
                        operator.causes.insert((program(&segment).to_owned(), text.clone()));
                    }
                }
            }
        }
        Some(operator)
    }

    fn accounts_for(&self, program: &str, finding: &Finding, moment: Moment) -> bool {
        match &finding.origin {
            Origin::Shape => true,
            Origin::Program => program.is_empty() || words(program).all(|word| self.words.contains(word)),
            Origin::Text(text) => self.causes.contains(&(program.to_owned(), text.clone())),
            Origin::UnknownCode => moment == Moment::Beforehand,
            Origin::Fact => false,
        }
    }
}

fn program<'s>(segment: &'s Segment) -> &'s str {
    segment.argv().next().unwrap_or_default()
}

/// The words of a script that could name a program, as in `${KUBECTL:-kubectl}` too.
pub(crate) fn words(script: &str) -> impl Iterator<Item = &str> {
    let pieces = script.split(|c: char| !c.is_ascii_alphanumeric() && !"-_./".contains(c));
    pieces.map(|word| word.trim_start_matches('-')).filter(|word| !word.is_empty())
}

/// Drops the findings that are the operator's own doing, and the segments that then have none.
fn keep_standing(rulebook: &Rulebook, segments: &mut Vec<Segment>, operator: Option<&Operator>, moment: Moment) {
    for segment in segments.iter_mut() {
        let program = program(segment).to_owned();
        segment.findings.retain_mut(|finding| match finding.reason {
            _ if rulebook.modes.is_locked => {
                // A script runs in no sandbox.
                finding.is_contained = false;
                true
            }
            Reason::Privilege | Reason::DenyRule | Reason::AskRule | Reason::Credentials | Reason::Limit => true,
            // Bash reports its own syntax errors, and the operator may use subshells.
            Reason::AllowRule | Reason::Syntax | Reason::Subshell => false,
            Reason::Unlisted | Reason::Dynamic | Reason::UnsafeArgument => {
                // A tool that is meant to write may rightly be given such a value, so a person can approve it.
                (finding.decision, finding.reason) = (Decision::Ask, Reason::Dynamic);
                finding.origin == Origin::Fact
                    || operator.is_some_and(|operator| !operator.accounts_for(&program, finding, moment))
            }
        });
        segment.sort_findings();
        segment.suggestion = None;
    }
    segments.retain(|segment| !segment.findings.is_empty());
}

/// Whether the verdict has seen every argument vector as it will run.
fn is_exact(segments: &[Segment], plan: Option<&Block>) -> bool {
    let leaves_open = |finding: &Finding| finding.reason.leaves_effects_open();
    plan.is_some() && !segments.iter().flat_map(|segment| &segment.findings).any(leaves_open)
}

/// The verdict before the script starts, and the programs that must be judged again as they start.
pub(crate) fn check<'a>(
    rulebook: &'a Rulebook,
    template: &Template<'a>,
    context: &Context,
) -> (Verdict<'a>, Vec<&'a str>) {
    let whole = Span::new(0, template.text.len());
    let (mut segments, mut guarded) = (Vec::new(), Vec::new());
    if template.is_bash {
        let plan;
        (segments, plan) = Judge::for_template(rulebook, template.text, context).judge();
        if !is_exact(&segments, plan.as_ref()) {
            guarded = known_programs(rulebook, template.text);
            for input in template.inputs {
                let redirect = format!(": < {}", quote(input));
                let found = Judge::for_template(rulebook, &redirect, context).judge().0;
                segments.extend(found.into_iter().map(|segment| segment.relocated(|_| whole)));
            }
        }
        let operator = Operator::new(rulebook, template.references, context);
        keep_standing(rulebook, &mut segments, operator.as_ref(), Moment::Beforehand);
    } else if rulebook.modes.is_locked {
        let text = "the script is not bash, so the locked policy cannot be applied to it";
        segments.push(Segment::of_finding(Finding::dynamic(whole, text).for_a_person()));
    }
    if let Some(why) = template.needs_approval {
        segments.push(Segment::of_finding(Finding::new(Decision::Ask, Reason::AskRule, whole, why)));
    }
    if segments.is_empty() {
        segments.push(SegmentBuilder::new(whole).finish(Vec::new()));
    }
    (Verdict::conclude(rulebook, template.text, segments, None), guarded)
}

/// The verdict on one program's real arguments, quoted as `call`.
pub(crate) fn check_call<'a>(
    rulebook: &'a Rulebook,
    template: &Template,
    call: &'a str,
    context: &Context,
) -> Verdict<'a> {
    let mut segments = Judge::for_template(rulebook, call, context).judge().0;
    let operator = Operator::new(rulebook, template.references, context);
    keep_standing(rulebook, &mut segments, operator.as_ref(), Moment::AtLaunch);
    Verdict::conclude(rulebook, call, segments, None)
}

/// The words of a script that name a program which the policy could object to.
fn known_programs<'s>(rulebook: &Rulebook, script: &'s str) -> Vec<&'s str> {
    let denied: BTreeSet<_> = rulebook.rules.denied_programs().collect();
    let mut known = BTreeSet::new();
    for word in words(script) {
        let name = path::base_name(word);
        // Of bash's own words, only these two start a program, which they look up past any function.
        let is_bash_word = reserved::is_keyword(word) || reserved::is_builtin(word);
        if is_bash_word && !matches!(word, "command" | "exec") {
            continue;
        }
        if is_privileged(name) || denied.contains(name) || rulebook.specs.get(name).is_some() {
            known.insert(word);
        }
    }
    Vec::from_iter(known)
}
