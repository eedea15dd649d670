//! awk programs, read token by token. Where gawk, mawk and the original disagree, the program is refused.

use super::{Objection, READS_ENVIRONMENT, READS_FILES, RUNS, Scanner, UNREADABLE, WRITES};

/// What the last token says about a `/` that follows it.
#[derive(Clone, Copy, PartialEq)]
enum Slash {
    StartsRegex,
    Divides,
    Ambiguous,
}

struct Reader<'a> {
    scanner: Scanner<'a>,
    slash: Slash,
    /// For each open `(` or `[`, whether it holds the head of `if`, `for` or `while`.
    open: Vec<bool>,
    /// How many were open at the `print` of this statement. A `>` at that depth redirects.
    print_depth: Option<usize>,
    in_getline: bool,
    after_control_keyword: bool,
}

pub(super) fn vet(program: &str) -> Result<(), Objection> {
    let mut reader = Reader {
        scanner: Scanner(program),
        slash: Slash::StartsRegex,
        open: Vec::new(),
        print_depth: None,
        in_getline: false,
        after_control_keyword: false,
    };
    loop {
        reader.scanner.take_while(|c| c == ' ' || c == '\t');
        match reader.scanner.peek() {
            None => return Ok(()),
            Some('#') => drop(reader.scanner.take_while(|c| c != '\n')),
            Some('\\') if reader.scanner.eat("\\\n") => {}
            Some(c) => reader.slash = reader.token(c)?,
        }
    }
}

impl Reader<'_> {
    fn token(&mut self, first: char) -> Result<Slash, Objection> {
        let is_head = std::mem::take(&mut self.after_control_keyword);
        if first.is_ascii_alphanumeric() || first == '_' {
            let word = self.scanner.take_while(|c| c.is_ascii_alphanumeric() || c == '_');
            return self.word(word);
        }
        self.scanner.next();
        match first {
            '"' => return self.scanner.delimited('"').map(|()| Slash::Divides),
            '/' if self.slash == Slash::StartsRegex => return self.scanner.regex('/', true).map(|()| Slash::Ambiguous),
            '/' if self.slash == Slash::Ambiguous => return Err(UNREADABLE),
            // Some read `/=` as the start of a regular expression.
            '/' if self.scanner.peek() == Some('=') && self.scanner.0.contains('/') => return Err(UNREADABLE),
            '(' | '[' => self.open.push(is_head),
            ')' | ']' => {
                let was_head = self.open.pop().ok_or(UNREADABLE)?;
                return Ok(if was_head { self.after_head() } else { Slash::Divides });
            }
            '+' if self.scanner.eat("+") => return Ok(Slash::Ambiguous),
            '-' if self.scanner.eat("-") => return Ok(Slash::Ambiguous),
            '.' => return Ok(Slash::Divides),
            '|' if !self.scanner.eat("|") => return Err(RUNS),
            '>' if self.print_depth.is_some_and(|depth| self.open.len() <= depth) && !self.scanner.eat("=") => {
                if !["\"/dev/stderr\"", "\"/dev/stdout\""].iter().any(|stream| self.is_whole_target(stream)) {
                    return Err(WRITES);
                }
            }
            '<' if self.in_getline => return Err(READS_FILES),
            // After an operator or a comma, a statement goes on past a newline.
            '\n' if self.slash == Slash::StartsRegex => {}
            ';' | '\n' | '{' | '}' => (self.print_depth, self.in_getline) = (None, false),
            '/' | '|' | '>' | '<' | '+' | '-' | '*' | '%' | '^' | '!' | '=' | '~' | '?' | ':' | ',' | '&' | '$' => {}
            _ => return Err(UNREADABLE),
        }
        Ok(Slash::StartsRegex)
    }

    /// No awk divides the head of a statement: it reads a regular expression there, or rejects the program.
    fn after_head(&mut self) -> Slash {
        self.in_getline = false;
        Slash::StartsRegex
    }

    fn is_whole_target(&self, stream: &str) -> bool {
        let after = self.scanner.0.trim_start_matches(' ').strip_prefix(stream);
        after.is_some_and(|after| after.trim_start_matches(' ').starts_with([';', '}', '\n']))
    }

    fn word(&mut self, word: &str) -> Result<Slash, Objection> {
        // A number ends where it likes: `1system` and `1e3system` both call `system`.
        let is_number = word.starts_with(|c: char| c.is_ascii_digit());
        let is = |name: &str| if is_number { word.ends_with(name) } else { word == name };
        if is("system") || is("extension") {
            return Err(RUNS);
        }
        if is("ENVIRON") || is("SYMTAB") {
            return Err(READS_ENVIRONMENT);
        }
        if is("ARGV") || is("ARGC") {
            return Err(READS_FILES);
        }
        if is_number && !word.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'x') {
            return Err(UNREADABLE);
        }
        match word {
            "print" | "printf" => self.print_depth = Some(self.open.len()),
            "if" | "for" | "while" => self.after_control_keyword = true,
            "return" | "else" | "do" | "exit" => {}
            "getline" => {
                self.in_getline = true;
                return Ok(Slash::Ambiguous);
            }
            // Keywords in some awks only, or with optional parentheses.
            "case" | "default" | "switch" | "length" | "in" | "delete" | "next" | "nextfile" | "break" | "continue"
            | "BEGIN" | "END" | "BEGINFILE" | "ENDFILE" | "func" | "function" => return Ok(Slash::Ambiguous),
            _ => return Ok(Slash::Divides),
        }
        Ok(Slash::StartsRegex)
    }
}
