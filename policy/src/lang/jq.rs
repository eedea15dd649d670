//! jq filters and yq expressions. Neither language writes or runs anything by itself, so the names used decide.

use super::{Objection, READS_ENVIRONMENT, READS_FILES, RUNS, Scanner, UNREADABLE};

fn in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub(super) fn vet_jq(filter: &str) -> Result<(), Objection> {
    let mut scanner = Scanner(filter);
    // The open brackets. A `"` stands for the `\(` of a string, which goes on after the `)`.
    let mut open = Vec::new();
    let mut last = ' ';
    while let Some(c) = scanner.peek() {
        if c.is_ascii_alphabetic() || c == '_' {
            let name = scanner.take_while(in_name);
            let is_key = open.last() == Some(&'{')
                && matches!(last, '{' | ',')
                && scanner.0.trim_start().starts_with([':', ',', '}']);
            match name {
                "ENV" if !is_key => return Err(READS_ENVIRONMENT),
                _ if is_key || last == '$' => {}
                // In `{a: if … then 1, env, 2 end}` a name after a comma is no key.
                "if" => open.push('i'),
                "end" if open.last() == Some(&'i') => drop(open.pop()),
                "env" => return Err(READS_ENVIRONMENT),
                "import" | "include" | "modulemeta" => return Err(READS_FILES),
                _ => {}
            }
            last = 'a';
            continue;
        }
        scanner.next();
        match c {
            // Versions differ on whether a backslash or a carriage return ends a comment.
            '#' if scanner.take_while(|c| c != '\n').contains(['\\', '\r']) => return Err(UNREADABLE),
            '#' | ' ' | '\t' | '\n' => continue,
            '0'..='9' => {
                scanner.take_while(|c| c.is_ascii_digit() || c == '.');
                let exponent = scanner.0.strip_prefix(['e', 'E']).map(|rest| rest.trim_start_matches(['+', '-']));
                if let Some(digits) = exponent.filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
                    scanner.0 = digits;
                }
            }
            '.' if scanner.eat(".") || scanner.peek().is_some_and(|c| c.is_ascii_digit()) => {}
            '.' => drop(scanner.take_while(in_name)),
            '(' | '[' | '{' => open.push(c),
            ')' | ']' | '}' if open.pop() != Some('"') => {}
            '"' | ')' => open.extend(scanner.jq_string()?),
            ']' | '}' => return Err(UNREADABLE),
            _ => {}
        }
        last = c;
    }
    Ok(())
}

impl Scanner<'_> {
    /// Passes a string up to its end, or up to a `\(`, for which it returns the mark.
    fn jq_string(&mut self) -> Result<Option<char>, Objection> {
        loop {
            match self.next().ok_or(UNREADABLE)? {
                '"' => return Ok(None),
                '\\' if self.next() == Some('(') => return Ok(Some('"')),
                _ => {}
            }
        }
    }
}

/// Two programs are called yq, and one passes its expression to jq, so it has to be safe for both.
pub(super) fn vet_yq(expression: &str) -> Result<(), Objection> {
    let mut scanner = Scanner(expression);
    while let Some(c) = scanner.peek() {
        let word = scanner.take_while(|c| c.is_ascii_alphabetic() || c == '_');
        if !word.is_empty() {
            vet_yq_code(word)?;
            continue;
        }
        scanner.next();
        match c {
            '.' if scanner.eat(".") || scanner.peek().is_some_and(|c| c.is_ascii_digit()) => {}
            '.' => drop(scanner.take_while(|c| in_name(c) || c == '-')),
            '"' if scanner.0.split('"').next().is_some_and(|text| !text.contains('\\')) => scanner.delimited('"')?,
            // Past an escape or a comment we cannot tell code from text, so all of it counts as code.
            '"' | '#' => vet_yq_code(std::mem::take(&mut scanner.0))?,
            _ => {}
        }
    }
    vet_jq(expression)
}

/// yq's operators need no blank between them, so they are looked for inside words.
fn vet_yq_code(code: &str) -> Result<(), Objection> {
    let code = code.to_ascii_lowercase();
    let operators = [("env", READS_ENVIRONMENT), ("load", READS_FILES), ("eval", UNREADABLE), ("system", RUNS)];
    operators.into_iter().find(|(name, _)| code.contains(name)).map_or(Ok(()), |(_, objection)| Err(objection))
}
