//! An imported policy never allows what its source does not. Files and commands are drawn from a few words, so that they
//! often meet.

use fastrand::Rng;
use regex_lite::escape;

use crate::import::Imported;
use crate::import_sources::{self, CodexRule, GeminiRule, Source};

const FILES: u64 = 60;
const COMMANDS: usize = 200;
/// Each program, with the words that may follow it. `tool` has no spec.
const PROGRAMS: [(&str, &[&str]); 5] = [
    ("git", &["push", "branch", "status", "origin", "main", "main/x", "--force", "-f", "-D", "-C", "--", "."]),
    ("kubectl", &["get", "delete", "pods", "po", "-n", "shop", "pods/web", "-A"]),
    ("rm", &["-rf", "-r", "-f", "build", "build/x", "./build", "/tmp", "/tmp/x", "."]),
    ("tool", &["run", "run/x", "runs", "wipe", "--all", "-a", "x"]),
    ("ls", &["-l", "-la", "src", "src/a", "/etc"]),
];

struct Draw {
    rng: Rng,
    /// Each file is about two programs.
    programs: [usize; 2],
    /// The words of each entry so far.
    entries: Vec<Vec<&'static str>>,
}

impl Draw {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    /// Mostly a variation on an earlier entry.
    fn words(&mut self) -> Vec<&'static str> {
        let mut words = vec![PROGRAMS[self.programs[self.rng.usize(..2)]].0];
        if !self.entries.is_empty() && self.rng.u8(..4) > 0 {
            words = self.entries[self.rng.usize(..self.entries.len())].clone();
        }
        let (_, known) = PROGRAMS.iter().find(|(program, _)| *program == words[0]).unwrap();
        for _ in 0..self.rng.usize(..3) {
            let word = self.pick(known);
            match self.rng.u8(..5) {
                0 => words.insert(self.rng.usize(1..=words.len()), word),
                1 if words.len() > 1 => drop(words.remove(self.rng.usize(1..words.len()))),
                _ => words.push(word),
            }
        }
        words
    }

    fn entry(&mut self) -> Vec<&'static str> {
        let mut words = self.words();
        words.truncate(self.rng.usize(1..=4));
        self.entries.push(words.clone());
        words
    }

    /// An entry's words with one of the gaps between each two, and one of the endings.
    fn pattern(&mut self, spell: fn(&str) -> String, gaps: &[&str], endings: &[&str]) -> String {
        let mut text = String::new();
        for word in self.entry() {
            if !text.is_empty() {
                text += if self.rng.u8(..4) == 0 { self.pick(gaps) } else { " " };
            }
            text += &spell(word);
        }
        text + self.pick(endings)
    }

    fn glob(&mut self, endings: &[&str]) -> String {
        match self.rng.u8(..30) {
            0 => "*".into(),
            1 => format!("* {}*", self.entry().pop().unwrap()),
            _ => self.pattern(str::to_owned, &[" * ", "*", " *"], endings),
        }
    }

    fn decision(&mut self) -> &'static str {
        self.pick(&["allow", "allow", "allow", "ask", "deny"])
    }
}

fn never_allows_more(make: fn(&mut Draw) -> Source) {
    let (mut by_source, mut by_both) = (0, 0);
    for seed in 0..FILES {
        let mut rng = Rng::with_seed(seed);
        let programs = [rng.usize(..PROGRAMS.len()), rng.usize(..PROGRAMS.len())];
        let mut draw = Draw { rng, programs, entries: Vec::new() };
        let Source { name, text, allows } = make(&mut draw);
        let imported = Imported::from(&[(name, &text)], &[]);
        for _ in 0..COMMANDS {
            let command = draw.words().join(" ");
            let is_allowed = imported.decision(&command) == "allow";
            assert!(!is_allowed || allows(&command), "seed {seed}: `{command}`\n{text}\n{}", imported.yaml);
            by_source += usize::from(allows(&command));
            by_both += usize::from(is_allowed);
        }
    }
    // A policy that allowed nothing would pass the rest of this test.
    assert!(by_source > 1000 && by_both * 3 > by_source, "{by_both} of {by_source} are still allowed");
}

#[test]
fn claude_code() {
    never_allows_more(|draw| {
        import_sources::claude(&[(); 8].map(|()| (draw.decision(), draw.glob(&["", ":*", ":*", " *", "*"]))))
    });
}

#[test]
fn codex() {
    never_allows_more(|draw| {
        let rule = |()| {
            let (decision, words) = (draw.decision(), draw.entry().into_iter().map(str::to_owned).collect());
            CodexRule { decision, words, is_computed: draw.rng.u8(..20) == 0 }
        };
        import_sources::codex([(); 8].map(rule).into())
    });
}

#[test]
fn opencode() {
    never_allows_more(|draw| {
        let mut shared = Vec::from_iter((draw.rng.u8(..5) > 0).then(|| (draw.pick(&["ask", "deny"]), "*".into())));
        let mut section = || [(); 4].map(|()| (draw.decision(), draw.glob(&["", " *", " *", "*", "?"])));
        shared.extend(section());
        import_sources::opencode(&shared, &section())
    });
}

#[test]
fn gemini_cli() {
    const GAPS: [&str; 7] = [r"\s+", r"\s*", ".*", " .* ", "|", r" \S+ ", "( -a)? "];
    const ENDINGS: [&str; 10] = ["", "", r"\b", "\"", r#"[\s"]"#, " .*", ".+", "$", "( |$)", "[a-z]*\""];
    never_allows_more(|draw| {
        let rule = |()| {
            let (decision, priority) = (draw.decision(), draw.rng.u8(..4));
            let mode = draw.pick(&["default", "default", "default", "default", "yolo"]);
            let prefix = draw.entry().join(" ");
            let expression =
                draw.pick(&["", "", "", r"\b", ".*", "^"]).to_owned() + &draw.pattern(escape, &GAPS, &ENDINGS);
            let (key, value) = match draw.rng.u8(..5) {
                0 | 1 => ("commandPrefix", prefix),
                2 | 3 => ("commandRegex", expression),
                _ => ("argsPattern", expression),
            };
            GeminiRule { decision, priority, mode, key, value }
        };
        import_sources::gemini(&[(); 8].map(rule)).unwrap()
    });
}
