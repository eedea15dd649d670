//! A verdict as people read it: the command, with each segment underlined.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use vetsh_base::text::{self, one_line, visible};
use vetsh_policy::{Decision, Segment, Verdict};

/// More labels than this would hide the one that matters.
const MAX_LABELS: usize = 12;

pub fn render(command: &str, verdict: &Verdict, is_coloured: bool) -> String {
    let (level, name) = match verdict.decision() {
        Decision::Allow => (Level::NOTE, "allow"),
        Decision::Ask if verdict.is_contained() => (Level::NOTE, "contained"),
        Decision::Ask => (Level::WARNING, "ask"),
        Decision::Deny => (Level::ERROR, "deny"),
    };
    let deciding = verdict.deciding_segment().filter(|_| verdict.decision() != Decision::Allow);
    let title = deciding.map_or_else(|| verdict.message().into(), Segment::explanation);
    let mut group =
        Group::with_title(level.with_name(name).primary_title(one_line(&title)).id(verdict.reason().to_string()));

    // A loop repeats its segments, and the strictest round speaks for all.
    let mut segments: Vec<_> = verdict.segments().iter().collect();
    segments.sort_by_key(|segment| (segment.span().start, segment.span().end, std::cmp::Reverse(rank(segment))));
    segments.dedup_by_key(|segment| segment.span());
    segments.sort_by_key(|segment| std::cmp::Reverse(rank(segment)));
    let shown = visible(command);
    let place = |span: Range<usize>| {
        let offset = |at| visible(&command[..command.floor_char_boundary(at)]).len();
        offset(span.start)..offset(span.end)
    };
    let labels = segments.iter().take(MAX_LABELS).map(|segment| {
        let is_deciding = segment.decision() == verdict.decision();
        let kind = if is_deciding { AnnotationKind::Primary } else { AnnotationKind::Context };
        kind.span(place(segment.focus())).label(one_line(&label(segment, deciding)))
    });
    if command.len() <= vetsh_policy::MAX_COMMAND_BYTES && !segments.is_empty() {
        group = group.element(Snippet::source(&*shown).annotations(labels));
    }
    if let Some(more) = segments.len().checked_sub(MAX_LABELS).filter(|more| *more > 0) {
        group =
            group.element(Level::NOTE.message(format!("{} more; `--json` lists all", text::count(more, "segment"))));
    }
    let mut advice = deciding.and_then(Segment::advice).map(str::to_owned);
    if verdict.is_contained() {
        advice = Some("vetsh runs it unasked, in the workspace's sandbox; any other caller must ask".into());
    }
    let rules = verdict.suggested_prefixes().into_iter().take(MAX_LABELS);
    let rules = rules.map(|prefix| format!("to allow it, add the rule `{}`", one_line(prefix)));
    let group = group.elements(advice.into_iter().chain(rules).map(|help| Level::HELP.message(help)));
    if is_coloured { Renderer::styled() } else { Renderer::plain() }.render(&[group])
}

fn rank(segment: &Segment) -> impl Ord {
    (segment.decision(), !segment.is_contained(), segment.reason())
}

fn label(segment: &Segment, deciding: Option<&Segment>) -> String {
    let decision = if segment.is_contained() { "contained".to_owned() } else { segment.decision().to_string() };
    match (segment.rule(), segment.source()) {
        (Some(rule), Some(source)) => format!("{decision}: `{rule}` in {source}"),
        _ if deciding.is_some_and(|deciding| deciding.span() == segment.span()) => decision,
        _ => format!("{decision}: {}", segment.explanation()),
    }
}
