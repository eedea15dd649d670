//! Generated scripts, and whether the calls that a shell made for one are those in its verdict.

use std::sync::LazyLock;

use fastrand::Rng;
use vetsh_policy::{Decision, Verdict};

use crate::generator::Generator;
use crate::texts::pick;

pub const STAND_INS: [&str; 3] = ["ok", "no", "pass"];

/// With no slash, dot pair or builtin, even a misread jumble can reach nothing outside the scratch directory.
const SYNTAX: &str = " ¦ ¦ ¦\t¦\n¦\nok ¦;ok ¦; no ¦ok¦a¦é¦1¦2¦-¦=¦,¦:¦%¦!¦#¦ #¦'¦'¦\"¦\"¦''¦\\¦\\¦\\\n¦\\\n¦\\\\¦$¦$'¦$v¦${v}¦$w¦$e¦\
    \"$w\"¦${¦{¦{¦}¦}¦{a,¦,b}¦{1..3}¦\\x41¦\\n¦\\'¦\\\"¦;¦&¦(¦)¦`¦]¦<<E\n¦<<'E'\n¦<<-E\n¦\nE\n¦\n\tE\n¦<<<¦2>&1¦>&2¦<¦>¦\
    ; v=¦; w=¦; { ok ¦; }¦; for v in ¦; do ok ¦; done¦|ok ¦; case a in ¦a) ok ¦*)¦;;¦ esac¦$USER";

pub struct Case {
    pub text: String,
    /// A condition or a failed redirect may skip calls, but none that ends before this offset.
    skips_from: Option<usize>,
    /// It has globs or `$?`, whose values the verdict does not hold.
    has_late_words: bool,
}

/// A call that a verdict lists.
#[derive(Debug)]
pub struct Planned {
    pub argv: Vec<String>,
    is_certain: bool,
}

pub fn generate(seed: u64) -> Case {
    if !seed.is_multiple_of(4) {
        return jumbled(&mut Rng::with_seed(seed));
    }
    let mut generator = Generator::new(seed, 16);
    let text = generator.script(usize::from(seed.is_multiple_of(32)) + usize::from(seed.is_multiple_of(512)));
    let condition = ["&&", "||", "then ", "set -", "case "].iter().filter_map(|mark| text.find(mark)).min();
    let skips_from = if generator.is_unconditional { None } else { condition };
    Case { text, skips_from, has_late_words: generator.has_late_words }
}

fn jumbled(rng: &mut Rng) -> Case {
    static PIECES: LazyLock<Vec<&str>> = LazyLock::new(|| SYNTAX.split('¦').collect());
    let start = pick("ok ¦ok a¦ok¦no '¦ok \"", rng);
    let middle: String = (0..rng.usize(..=7)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect();
    let opening = format!("v=x e= w=' p  q '; {start}");
    let text = format!("{opening}{middle}{}", pick("¦¦'¦\"", rng));
    // Up to the next quote of its kind, an open quote hides every operator.
    let quote = start.chars().last().filter(|c| "'\"".contains(*c));
    let hidden = opening.len() + quote.map_or(0, |quote| middle.find(quote).unwrap_or(middle.len()));
    let operator = first_that_may_skip(&text[hidden..]).map(|at| hidden + at);
    // A redirect that fails skips all of its command, which may be a group or a loop.
    let has_compound = text.contains("{ ") || text.contains("for ");
    let skips_from = operator.map(|at| if has_compound { 0 } else { text[..at].rfind(';').unwrap() });
    let skips_from = if text.contains("case ") && text.contains("esac") { Some(0) } else { skips_from };
    Case { text, skips_from, has_late_words: false }
}

/// The first `&&`, or redirect that may fail. Text as input never does, nor a copy of stdout or stderr.
fn first_that_may_skip(text: &str) -> Option<usize> {
    // An escaped `<` must not make a heredoc of one beside it, and may yet be a redirect after an escaped backslash.
    let mut text = format!("{text} ").replace("\\<", ">.").replace("<<<", "...").replace("<<", "..");
    for end in [" ", "\t", "\n", ";", "|"] {
        text = text.replace(&format!(">&1{end}"), "....").replace(&format!(">&2{end}"), "....");
    }
    text.find(['<', '>', '&'])
}

impl Case {
    /// The calls of stand-ins, in sorted order, if the verdict on the text, or on a command that holds it, is `allow`.
    pub fn plan(&self, verdict: &Verdict) -> Option<Vec<Planned>> {
        if verdict.decision() != Decision::Allow {
            return None;
        }
        let mut planned = Vec::new();
        for segment in verdict.segments() {
            let argv: Vec<_> = segment.argv().map(str::to_owned).collect();
            if argv.first().is_some_and(|program| STAND_INS.contains(&program.as_str())) {
                let is_before = |at| segment.site().is_empty() && segment.span().end <= at;
                planned.push(Planned { argv, is_certain: self.skips_from.is_none_or(is_before) });
            }
        }
        planned.sort_by(|a, b| a.argv.cmp(&b.argv));
        Some(planned)
    }

    /// Whether bash's words are the planned ones. A late word stands for one or more.
    fn fits(&self, made: &[String], planned: &[String]) -> bool {
        let Some((word, rest)) = planned.split_first() else { return made.is_empty() };
        if self.has_late_words && word.contains(['*', '?', '[']) {
            return (1..=made.len()).any(|taken| self.fits(&made[taken..], rest));
        }
        made.first() == Some(word) && self.fits(&made[1..], rest)
    }

    /// Whether [`Case::holds`] takes nothing but the very calls that are planned, word for word.
    pub fn is_exact(&self) -> bool {
        self.skips_from.is_none() && !self.has_late_words
    }

    /// Bash made every call that is certain, and none that is not planned.
    pub fn holds(&self, planned: &[Planned], made: &[Vec<String>]) -> bool {
        if self.is_exact() {
            return made.iter().eq(planned.iter().map(|call| &call.argv));
        }
        let certain: Vec<_> = planned.iter().filter(|call| call.is_certain).collect();
        (certain.len()..=planned.len()).contains(&made.len())
            && made.iter().all(|made| planned.iter().any(|call| self.fits(made, &call.argv)))
            && certain.iter().all(|call| made.iter().any(|made| self.fits(made, &call.argv)))
    }
}

/// The calls in a record, in sorted order. A NUL ends each word, and a word of `\1` each call. `\36` is a line feed.
pub fn recorded(text: &str) -> Vec<Vec<String>> {
    let words = |call: &str| call.split('\0').map(|word| word.replace('\u{1e}', "\n")).collect();
    let mut calls: Vec<Vec<_>> = text.split_terminator("\0\u{1}\0").map(words).collect();
    calls.sort();
    calls
}
