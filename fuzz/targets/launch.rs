//! Vetting each step again as it starts, in a made-up directory that is full of traps. Nothing is started.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use vetsh_policy::internal::{Action, Block, Confinement, Entry, Files, Stage, Target, Vetted, is_wild, matches_name};
use vetsh_policy::{Context, Decision, Policy};

use crate::respell;

/// Every directory has these entries. `link` leads to a key.
const ENTRIES: [&str; 9] = ["--output=x", "-R", "-delete", ".env", "a", "b c", "id.key", "link", "secret"];

struct Traps;

impl Files for Traps {
    fn confines(&self) -> bool {
        true
    }

    fn entries(&self, _: &Path) -> Option<Vec<Entry>> {
        None
    }

    fn text(&self, _: &Path) -> String {
        String::new()
    }

    fn link_targets(&self, _: &mut dyn Iterator<Item = &str>) -> &[PathBuf] {
        &[]
    }

    fn is_in_repository(&self, _: &Path) -> bool {
        false
    }

    fn tracked(&self, _: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    fn work_tree(&self, _: &Path) -> Option<PathBuf> {
        None
    }

    fn repository_program(&self, _: &Path, _: bool) -> Option<String> {
        None
    }

    fn is_run_here(&self) -> bool {
        true
    }

    fn glob(&self, pattern: &str, _: &Path) -> Option<Vec<OsString>> {
        let (directory, name) = pattern.split_at(pattern.rfind('/').map_or(0, |slash| slash + 1));
        if is_wild(directory) || directory.contains('\\') {
            return Some(Vec::new());
        }
        let found = ENTRIES.iter().filter(|entry| matches_name(name, entry));
        Some(found.map(|entry| format!("{directory}{entry}").into()).collect())
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        path.ends_with("link").then(|| "/h/.ssh/id_rsa".into())
    }

    fn variable(&self, _: &str) -> Option<String> {
        None
    }

    fn program(&self, _: &str, _: &Path) -> Option<PathBuf> {
        None
    }

    fn can_contain(&self) -> bool {
        true
    }

    fn project(&self, start: &Path) -> Option<PathBuf> {
        Some(start.into())
    }
}

/// The command is judged before the traps are laid. What a step then starts with must be allowed when it is written out.
pub fn starts_only_what_is_allowed(policy: &Policy, command: &str) {
    let before = Context::default().cwd("/srv").home("/h");
    let verdict = policy.check(command, &before);
    let decision = verdict.decision();
    let vetted = Vetted::approved(verdict);
    assert_eq!(vetted.is_err(), decision == Decision::Deny, "only a deny cannot be approved");
    let Ok(vetted) = vetted else { return };
    if let Some(plan) = vetted.plan() {
        launch_all(policy, &vetted, plan, &before.files(&Traps));
    }
}

/// A workspace allows nothing that asked, and what it runs unasked and outside a fence, the policy allows without one.
pub fn runs_unasked_only_in_a_fence(contained: &Policy, plain: &Policy, command: &str) {
    let context = Context::default().cwd("/srv").home("/h").files(&Traps);
    let verdict = contained.check(command, &context);
    if verdict.decision() == Decision::Allow {
        assert_eq!(plain.check(command, &context).decision(), Decision::Allow, "the workspace allowed it");
    }
    if !verdict.is_contained() {
        return;
    }
    let vetted = Vetted::approved(verdict).expect("a contained verdict is no deny");
    assert!(vetted.has_contained_part(), "bash would run it outside");
    for stage in vetted.plan().into_iter().flat_map(|plan| Stage::all(plan)) {
        let Ok(launch) = vetted.launch(stage, 0, &context) else { continue };
        let is_fenced = matches!(launch.profile.confinement, Confinement::Contained | Confinement::Git);
        assert!(!launch.redirects.contains(&Confinement::None), "a redirect would be opened outside");
        let words: Vec<_> = launch.args.iter().filter_map(|word| word.to_str()).collect();
        let is_plain = stage.step.redirects.is_empty() && !words.iter().any(|word| word.contains(char::is_control));
        let is_whole = launch.script.is_none() && words.len() == launch.args.len() && !depends_on_its_pipe(&words);
        if !is_fenced && is_plain && is_whole {
            let text = respell::plainly(&words);
            assert_eq!(plain.check(&text, &context).decision(), Decision::Allow, "it would start {text} outside");
        }
    }
}

fn launch_all<'a>(policy: &Policy, vetted: &Vetted<'a>, block: &Block<'a>, context: &Context) {
    for stage in Stage::all(block) {
        match vetted.launch(stage, 0, context) {
            Ok(launch) => judge_written_out(policy, vetted, stage, &launch.args, context),
            Err(refusal) => assert_ne!(refusal.decision(), Decision::Allow, "a step was refused with an allow"),
        }
        let inner = match &stage.step.action {
            Action::Call(_) | Action::Assign { .. } | Action::Set(_) => Vec::new(),
            Action::Case(_, arms) => arms.iter().map(|arm| &arm.body).collect(),
            Action::Group(block) => vec![block],
            Action::If(blocks) => blocks.iter().collect(),
            Action::Loop(rounds) => rounds.iter().map(|(_, body)| body).collect(),
        };
        for block in inner {
            launch_all(policy, vetted, block, context);
        }
    }
}

fn judge_written_out(policy: &Policy, vetted: &Vetted, stage: Stage, args: &[OsString], context: &Context) {
    let words: Vec<_> = args.iter().filter_map(|word| word.to_str()).collect();
    if words.is_empty() || words.len() < args.len() || words.iter().any(|word| word.contains(char::is_control)) {
        return;
    }
    if depends_on_its_pipe(&words) {
        return;
    }
    let mut text = respell::plainly(&words);
    // What a shell or a database's client does depends on its heredoc.
    if let Some(Target::Text(input)) = stage.step.redirects.iter().rfind(|it| it.fd == 0).map(|it| &it.target) {
        let input = input.value(0);
        if input.contains(|c: char| c.is_control() && c != '\n') {
            return;
        }
        text = format!("{text} <<< {}", respell::plainly(&[input.strip_suffix('\n').unwrap_or(&input)]));
    }
    assert!(policy.check(&text, context).decision() <= vetted.verdict().decision(), "it would start {text}");
}

/// xargs is judged with the stage that gives it names, so it cannot be written out alone.
fn depends_on_its_pipe(words: &[&str]) -> bool {
    words.iter().any(|word| word.ends_with("xargs"))
}
