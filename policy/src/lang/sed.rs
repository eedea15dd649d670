//! sed scripts, as GNU sed reads them.

use super::{Objection, READS_FILES, RUNS, Scanner, UNREADABLE, WRITES};

pub(super) fn vet(script: &str) -> Result<(), Objection> {
    let mut scanner = Scanner(script);
    loop {
        scanner.take_while(|c| c.is_ascii_whitespace() || c == ';');
        if scanner.peek().is_none() {
            return Ok(());
        }
        scanner.address()?;
        if scanner.eat(",") {
            scanner.blanks();
            scanner.address()?;
        }
        scanner.take_while(|c| matches!(c, '!' | ' ' | '\t'));
        scanner.command()?;
    }
}

impl Scanner<'_> {
    fn blanks(&mut self) {
        self.take_while(|c| c == ' ' || c == '\t');
    }

    fn delimiter(&mut self) -> Result<char, Objection> {
        self.next().filter(|c| c.is_ascii() && !matches!(c, '\\' | '\n' | '[' | ']')).ok_or(UNREADABLE)
    }

    fn address(&mut self) -> Result<(), Objection> {
        if self.eat("\\") || self.peek() == Some('/') {
            let delimiter = self.delimiter()?;
            self.regex(delimiter, false)?;
            self.take_while(|c| matches!(c, 'I' | 'M' | ' ' | '\t'));
        } else {
            self.take_while(|c| matches!(c, '0'..='9' | '$' | '~' | '+' | ' ' | '\t'));
        }
        Ok(())
    }

    fn command(&mut self) -> Result<(), Objection> {
        match self.next().ok_or(UNREADABLE)? {
            '{' => return Ok(()),
            '#' => drop(self.take_while(|c| c != '\n')),
            'a' | 'i' | 'c' => return self.text(),
            '}' | '=' | 'd' | 'D' | 'F' | 'g' | 'G' | 'h' | 'H' | 'n' | 'N' | 'p' | 'P' | 'x' | 'z' => {}
            'l' | 'q' | 'Q' => drop(self.take_while(|c| c.is_ascii_digit() || c == ' ')),
            ':' | 'b' | 't' | 'T' => {
                self.blanks();
                self.take_while(|c| c.is_ascii_alphanumeric() || c == '_');
            }
            'y' => {
                let delimiter = self.delimiter()?;
                self.delimited(delimiter)?;
                self.delimited(delimiter)?;
            }
            's' => self.substitution()?,
            'w' | 'W' => return Err(WRITES),
            'r' | 'R' => return Err(READS_FILES),
            'e' => return Err(RUNS),
            _ => return Err(UNREADABLE),
        }
        self.blanks();
        // A `#` may start a comment here, but after a label some versions read it as part of the name.
        if matches!(self.peek(), None | Some(';' | '\n' | '}')) { Ok(()) } else { Err(UNREADABLE) }
    }

    fn substitution(&mut self) -> Result<(), Objection> {
        let delimiter = self.delimiter()?;
        self.regex(delimiter, false)?;
        self.delimited(delimiter)?;
        self.take_while(|c| matches!(c, '0'..='9' | 'g' | 'p' | 'i' | 'I' | 'm' | 'M' | ' ' | '\t'));
        match self.peek() {
            Some('w') => Err(WRITES),
            Some('e') => Err(RUNS),
            _ => Ok(()),
        }
    }

    /// The text of `a`, `i` or `c`: to the end of the line, unless a backslash continues it.
    fn text(&mut self) -> Result<(), Objection> {
        self.blanks();
        // After `a\` sed takes the next character as it is, even a second backslash.
        if self.0.starts_with("\\\\") {
            return Err(UNREADABLE);
        }
        loop {
            match self.next() {
                None | Some('\n') => return Ok(()),
                // Text that runs on into the next `-e` would be read here as commands, and there as text.
                Some('\\') => drop(self.next().ok_or(UNREADABLE)?),
                Some(_) => {}
            }
        }
    }
}
