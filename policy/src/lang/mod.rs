//! Readers for the small languages that arguments are written in.
//!
//! Each accepts only a program or a query that cannot write, run, or read other files or the environment.

mod awk;
mod graphql;
mod jq;
mod mongo;
mod printf;
mod sed;
mod sql;

use crate::spec::{Concern, Language, Query};

/// What a program may do beyond filtering its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Objection {
    pub adds: Concern,
    pub why: &'static str,
}

const UNREADABLE: Objection =
    Objection { adds: Concern::Opaque, why: "is a program that vetsh cannot read with certainty" };
const WRITES: Objection = Objection { adds: Concern::Writes, why: "writes a file" };
const RUNS: Objection = Objection { adds: Concern::Runs, why: "runs a command" };
const READS_FILES: Objection = Objection { adds: Concern::Opaque, why: "reads a file that it names itself" };
const READS_ENVIRONMENT: Objection = Objection { adds: Concern::Reveals, why: "reads the environment" };

pub(crate) fn vet(language: Language, program: &str) -> Result<(), Objection> {
    match language {
        Language::Sed => sed::vet(program),
        Language::Awk => awk::vet(program),
        Language::Jq => jq::vet_jq(program),
        Language::Yq => jq::vet_yq(program),
        Language::Printf => printf::vet(program),
        Language::Graphql => graphql::vet(program),
    }
}

/// An objection to a query, whose `why` ends with the part of the query that it is about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found<'t> {
    pub objection: Objection,
    pub part: &'t str,
}

/// How a database's client gets a query. It reads its input line by line, and an argument as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Given {
    AsArgument,
    OnInput,
}

/// All that keeps a query from being a read.
pub(crate) fn vet_query(query: Query, text: &str, given: Given) -> Vec<Found<'_>> {
    match query {
        Query::Sql(dialect) => sql::objections(dialect, text, given),
        Query::Mongo => Vec::from_iter(mongo::objection(text, given)),
    }
}

/// A position in a program.
#[derive(Clone, Copy)]
struct Scanner<'a>(&'a str);

impl<'a> Scanner<'a> {
    fn peek(self) -> Option<char> {
        self.0.chars().next()
    }

    fn next(&mut self) -> Option<char> {
        let mut chars = self.0.chars();
        let next = chars.next();
        self.0 = chars.as_str();
        next
    }

    /// What has been passed since `before` was all that was left.
    fn since(&self, before: &'a str) -> &'a str {
        before.get(..before.len().saturating_sub(self.0.len())).unwrap_or_default()
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.find(|c| !keep(c)).unwrap_or(self.0.len()));
        taken
    }

    /// Passes text up to and including an unescaped `delimiter` on the same line.
    fn delimited(&mut self, delimiter: char) -> Result<(), Objection> {
        loop {
            match self.next().ok_or(UNREADABLE)? {
                '\\' => drop(self.next()),
                '\n' => return Err(UNREADABLE),
                c if c == delimiter => return Ok(()),
                _ => {}
            }
        }
    }

    /// Passes a regular expression. Implementations disagree on a delimiter inside brackets, so `strict` takes one
    /// only in the plainest.
    fn regex(&mut self, delimiter: char, strict: bool) -> Result<(), Objection> {
        loop {
            match self.next().ok_or(UNREADABLE)? {
                '\\' => drop(self.next()),
                '\n' => return Err(UNREADABLE),
                c if c == delimiter => return Ok(()),
                '[' => self.bracket(delimiter, strict)?,
                _ => {}
            }
        }
    }

    fn bracket(&mut self, delimiter: char, strict: bool) -> Result<(), Objection> {
        self.eat("^");
        // Whoever ends the expression at the delimiter is left with an open bracket and a stray `]`, and runs nothing.
        let mut ahead = *self;
        let members = ahead.take_while(|c| c.is_ascii_alphanumeric() || " /._,:-".contains(c));
        if strict && !members.is_empty() && ahead.eat("]") {
            *self = ahead;
            return Ok(());
        }
        self.eat("]");
        loop {
            match self.next().ok_or(UNREADABLE)? {
                ']' => return Ok(()),
                '\n' => return Err(UNREADABLE),
                '[' if self.eat(":") => {
                    self.take_while(|c| c.is_ascii_lowercase());
                    if !self.eat(":]") {
                        return Err(UNREADABLE);
                    }
                }
                '[' if matches!(self.peek(), Some('.' | '=')) => return Err(UNREADABLE),
                '\\' if strict => drop(self.next()),
                c if strict && c == delimiter => return Err(UNREADABLE),
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(language: Language, accepted: &[&str], refused: &[(&str, Objection)]) {
        for program in accepted {
            assert_eq!(vet(language, program), Ok(()), "{program}");
        }
        for (program, objection) in refused {
            assert_eq!(vet(language, program), Err(*objection), "{program}");
        }
    }

    #[test]
    fn sed() {
        check(
            Language::Sed,
            &[
                "10,20p",
                "s/w x/e/g",
                "/a/,+3{s|[|]|w|2;p}",
                "$!N;y/ab/cd/;5q",
                ":a;N;$!ba;s/\\n/ /g",
                "1i\\\nw x",
                "2a w x",
            ],
            &[
                ("w x", WRITES),
                ("s/a/b/gw x", WRITES),
                ("s/a/b/ w x", WRITES),
                ("s/[/]/b/;W x", WRITES),
                (":a w x", UNREADABLE),
                ("1a x\nw y", WRITES),
                ("s/a/b/e", RUNS),
                ("1e id", RUNS),
                ("r /etc/shadow", READS_FILES),
                ("s/a/b", UNREADABLE),
            ],
        );
    }

    #[test]
    fn awk() {
        check(
            Language::Awk,
            &[
                "$3 > 100 {print $1}",
                "{print ($1 > 2), a[$1 > 2]} END {print \"a|b>c\"}",
                "/a|b/ || $2 ~ /x>/ {n++} END {print n / 2}",
                "{print $1; if ($2 > 3) print}",
                "{getline; print $2/1024}",
                "{ print (a+b)/2 }",
                "/^[^/]+$/",
            ],
            &[
                ("{print > \"x\"}", WRITES),
                ("{printf(\"a\") >> \"x\"}", WRITES),
                ("{print $1,\n$2 > \"x\"}", WRITES),
                ("{print | \"sh\"}", RUNS),
                ("{\"id\" | getline x}", RUNS),
                ("{system(\"id\")}", RUNS),
                ("{x = 1system(\"id\")}", RUNS),
                ("{getline x < \"/etc/shadow\"}", READS_FILES),
                ("BEGIN {ARGV[1] = \"x\"}", READS_FILES),
                ("BEGIN {print ENVIRON[\"K\"]}", READS_ENVIRONMENT),
                ("BEGIN {f = \"system\"; @f(\"id\")}", UNREADABLE),
                ("{if (1) /\"/; system(\"id\"); /\"/}", RUNS),
                ("{a++ /1; system(\"id\"); b = 1/ 1}", UNREADABLE),
                ("/[/]/ {system(\"id\")}", RUNS),
                ("/[/; system(x); y = a[1]/ {}", UNREADABLE),
                ("/[]/]/", UNREADABLE),
            ],
        );
    }

    #[test]
    fn jq() {
        check(
            Language::Jq,
            &[".spec.containers[].env", "{env: .env} | \"env \\(.env)\"", ". as $env | $env", "\"a # b\" # env"],
            &[
                ("env", READS_ENVIRONMENT),
                ("$ENV.KEY", READS_ENVIRONMENT),
                ("$ ENV", READS_ENVIRONMENT),
                ("{$ENV}", READS_ENVIRONMENT),
                ("\"a \\(\"b\" + (env.K)) c\"", READS_ENVIRONMENT),
                ("1.env", READS_ENVIRONMENT),
                (".[1,env:2]", READS_ENVIRONMENT),
                ("import \"x\" as $x; $x", READS_FILES),
            ],
        );
    }

    #[test]
    fn yq() {
        check(
            Language::Yq,
            &[".spec.containers[0].env", ".items[] | select(.kind == \"env\")", ".metadata.labels.load-balancer"],
            &[("strenv(KEY)", READS_ENVIRONMENT), (".a|envsubst", READS_ENVIRONMENT), ("load_str(\"x\")", READS_FILES)],
        );
    }

    #[test]
    fn printf() {
        assert_eq!(vet(Language::Printf, "%-10s %5.2f%%n\\n"), Ok(()));
        assert!(vet(Language::Printf, "%ln").is_err());
    }
}
