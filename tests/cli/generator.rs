//! Random commands in the strict grammar. They name only the stand-ins `ok`, `no` and `pass`, builtins that touch
//! nothing, and files in the scratch folder.

use std::sync::LazyLock;

use fastrand::Rng;

pub struct Generator {
    rng: Rng,
    /// Every call in the text runs, exactly once for each time that the plan has it.
    pub is_unconditional: bool,
    /// The text has globs or `$?`, whose values the plan does not hold.
    pub has_late_words: bool,
    allows_late_words: bool,
    allows_conditions: bool,
}

const PIECES: &str = r#"a¦b7¦-x¦--k=v¦é語¦%¦+¦a#b¦x~¦,¦{}¦{a}¦]¦''¦""¦'a b'¦'$v "\'¦'*'¦"a  b"¦"'\$\"\\\a\`"¦"~"¦"{a,b}"¦\ ¦\*¦\'¦\\¦\$v¦\;¦\#
$'\t\x41\101\''¦$'\e\n'¦$v/¦${v}¦"$v"¦"<${v}>"¦${e}¦"$e"¦${w}¦"$w"¦${w}z
$HOME/¦"$HOME"¦${USER}¦"$PWD"
{a,b}¦{,c}¦{1..3}¦{c..a}¦{08..10..2}¦{a,{b,'c d'}}¦{${v},"$w"}¦{a\,b}"#;
/// Near the edge of the grammar. Most make the command ask, and any that does not is compared like the rest.
const RARE_PIECES: &[&str] = &[
    "a=~",
    "a=b:~",
    "{",
    "}",
    "$v",
    "$",
    "{$v,a}",
    "$v\\\n{a,b}",
    "$v''{a,b}",
    "{1..a}",
    "{a..}",
    r"$'\u00e9'",
    r"$'\cA\q'",
    "$\"a\"",
    "~+",
];
const LATE_PIECES: &[&str] =
    &["$?", "\"$?\"", "f*", "f?", "./[fg]1", "./[!f]*", "d/*", "./*/", "./.d*1", "none*", "./*/[[:alpha:]]"];
const WHOLE_WORDS: &[&str] =
    &["$v", "$w", "$e", "$v/{a,b}", "~", "~/x", "'~'/x", "if", "done", "!", "time", "a\\\nb", "\"a\nb\""];
const PATTERNS: &[&str] = &[
    "x",
    "*",
    "?",
    "'*'",
    "\\*",
    "[x-z]",
    "[!x]*",
    "f[[:digit:]]",
    "*p*",
    "''",
    "$v",
    "\"$w\"",
    "0",
    "[1-9]",
    "{a,b}",
];
const REDIRECTS: &[&str] =
    &["2>&1", ">/dev/null", "2>/dev/null", "&>/dev/null", ">&2", "3>&1 1>&2 2>&3", "<f1", "<<< \"$w\""];

impl Generator {
    /// One script in `rarity` may have late words, and one in as many may have conditions.
    pub fn new(seed: u64, rarity: u8) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (allows_late_words, allows_conditions) = (rng.u8(..rarity) == 0, rng.u8(..rarity) == 0);
        Generator { rng, is_unconditional: true, has_late_words: false, allows_late_words, allows_conditions }
    }

    fn pick(&mut self, choices: &[&str]) -> String {
        choices[self.rng.usize(..choices.len())].to_owned()
    }

    fn one_in(&mut self, chances: usize) -> bool {
        self.rng.usize(..chances) == 0
    }

    fn several(&mut self, most: usize, separator: &str, make: impl Fn(&mut Self) -> String) -> String {
        (0..self.rng.usize(1..=most)).map(|_| make(self)).collect::<Vec<_>>().join(separator)
    }

    pub fn script(&mut self, depth: usize) -> String {
        let mut options = String::new();
        if self.allows_conditions && self.one_in(3) {
            self.is_unconditional = false;
            options = self.pick(&["set -e; ", "set -euo pipefail\n", "set -o pipefail; ", "set -o errexit -u; "]);
        }
        format!("v=x e= w=' p  q '; {options}{}", self.list(depth))
    }

    fn word(&mut self) -> String {
        if self.allows_late_words && self.one_in(4) {
            self.has_late_words = true;
            return self.pick(LATE_PIECES);
        }
        if self.one_in(8) {
            return self.pick(WHOLE_WORDS);
        }
        static SPLIT: LazyLock<Vec<&str>> = LazyLock::new(|| PIECES.split(['¦', '\n']).collect());
        self.several(3, "", |this| if this.one_in(80) { this.pick(RARE_PIECES) } else { this.pick(&SPLIT) })
    }

    fn words(&mut self) -> String {
        let blank = self.pick(&[" ", " ", "  ", "\t", " \\\n"]);
        self.several(3, &blank, Self::word)
    }

    fn call(&mut self, programs: &[&str]) -> String {
        let mut parts = vec![self.pick(programs), self.words()];
        if self.one_in(4) {
            let (at, redirect) = (self.rng.usize(..=2), self.pick(REDIRECTS));
            parts.insert(at, redirect);
        }
        parts.join(" ")
    }

    fn command(&mut self, depth: usize) -> String {
        match self.rng.usize(..if depth == 0 { 8 } else { 16 }) {
            0..=3 => self.call(&["ok", "ok", "no", "'o'k", "\\no", "TZ=UTC ok", "CI=1 RUST_LOG=a=debug ok"]),
            4 => self.call(&["echo", "echo -n", "echo -e", "echo -nE", "true", "false", ":"]),
            5 => self.pick(&[
                "pwd",
                "v=y",
                "w=' r '",
                "echo -e 'a\\0101\\x4g\\u00e9\\q\\cb' c",
                "{ cd d && pwd; cd ..; }",
            ]),
            6 => format!("{{ pass <<{}\n$v \\$v '$w' \\\\ \"\n\tE \nE\n}}", self.pick(&["E", "'E'", "\\E", "\"E\""])),
            7 => "{ pass <<-E\n\t\ta ${v}\nb\n\tE\n}".to_owned(),
            8 | 9 => format!("{{ {}; }} {}", self.list(depth - 1), self.pick(&["", "", "2>&1", ">/dev/null"])),
            10 | 11 => format!(
                "for i in {} 'c d'; do ok $i \"$i\"; {}; done",
                self.pick(&["a", "{1..2}", "\"$w\""]),
                self.list(depth - 1)
            ),
            _ if !self.allows_conditions => self.call(&["ok"]),
            12 | 13 => self.case(depth),
            _ => {
                self.is_unconditional = false;
                let [a, b, c] = [(); 3].map(|()| self.list(depth - 1));
                match self.rng.usize(..3) {
                    0 => format!("if {a}; then {b}; fi"),
                    1 => format!("if {a}\nthen {b}\nelse {c}\nfi"),
                    _ => format!("if {a}; then ok; elif {b}; then {c}; fi"),
                }
            }
        }
    }

    fn case(&mut self, depth: usize) -> String {
        self.is_unconditional = false;
        let subject = self.pick(&["$v", "\"$w\"", "$w", "$e", "f1", "'*'", "$?", "{a,b}"]);
        let arms = self.several(3, "\n", |this| {
            let patterns = this.several(2, "|", |this| this.pick(PATTERNS));
            let body = if this.one_in(6) { this.pick(&["", "set +e", "set -e"]) } else { this.list(depth - 1) };
            format!("{}{patterns}) {body};;", this.pick(&["", "", "("]))
        });
        format!("case {subject} in {arms} esac")
    }

    /// Later stages read all their input before they write, so no result depends on timing.
    fn pipeline(&mut self, depth: usize) -> String {
        let (mut first, mut rest) = (self.command(depth), String::new());
        while self.one_in(4) {
            rest += &format!(" {} pass {}", self.pick(&["|", "|", "|\n", "|&"]), self.words());
        }
        // The group keeps the pipe open while its command writes elsewhere.
        if !rest.is_empty() && first.contains('>') {
            first = format!("{{ {first}; :; }}");
        }
        self.pick(&["", "", "", "! "]) + &first + &rest
    }

    fn list(&mut self, depth: usize) -> String {
        let mut text = self.pipeline(depth);
        for _ in 0..self.rng.usize(..3) {
            let is_conditional = self.allows_conditions && self.rng.bool();
            self.is_unconditional &= !is_conditional;
            let joins: &[_] =
                if is_conditional { &[" && ", " || ", " &&\n"] } else { &["; ", "\n", " # ; no $(no)\n\n"] };
            text = text + &self.pick(joins) + &self.pipeline(depth);
        }
        if self.allows_conditions && self.one_in(12) {
            self.is_unconditional = false;
            text += &self.pick(&[" || exit", " && exit 3"]);
        }
        text
    }
}
