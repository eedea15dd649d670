//! `case`, with arms that end in `;;`.

use super::StopKind::Unsupported;
use super::parser::{Parser, misplaced};
use super::{Command, Stop, Word};

impl<'a> Parser<'a> {
    /// Reads from after the keyword.
    pub(super) fn case(&mut self) -> Result<Command<'a>, Stop> {
        let start = self.cursor.at;
        let Some(subject) = self.next_word()? else { return self.other_form(start) };
        self.skip_newlines()?;
        if self.next_word()?.is_none_or(|word| word.bare() != Some("in")) {
            return self.other_form(start);
        }
        let mut arms = Vec::new();
        while let Some(patterns) = self.patterns(start)? {
            self.is_in_arm = true;
            let (list, closer) = self.list()?;
            self.is_in_arm = false;
            arms.push((patterns, list));
            match closer {
                Some(closer) if closer.bare() == Some("esac") => break,
                Some(closer) => return Err(misplaced(&closer)),
                None if self.cursor.eat(b';') && self.cursor.eat(b';') && self.cursor.peek() != Some(b'&') => {}
                None => return self.other_form(start),
            }
        }
        Ok(Command::Case { subject: Box::new(subject), arms })
    }

    /// Reads `a|b)`, or else the `esac`.
    fn patterns(&mut self, start: usize) -> Result<Option<Vec<Word<'a>>>, Stop> {
        self.skip_newlines()?;
        let is_opened = self.cursor.eat(b'(');
        let mut patterns = Vec::new();
        loop {
            let Some(word) = self.next_word()? else { return self.other_form(start) };
            if word.bare() == Some("esac") {
                // As a pattern, versions of bash disagree on it.
                return if is_opened || !patterns.is_empty() { self.other_form(start) } else { Ok(None) };
            }
            patterns.push(word);
            self.cursor.skip_blanks();
            if self.cursor.eat(b')') {
                return Ok(Some(patterns));
            }
            if !self.cursor.eat(b'|') {
                return self.other_form(start);
            }
        }
    }

    fn other_form<T>(&self, start: usize) -> Result<T, Stop> {
        self.cursor.stop(Unsupported("this form of `case`"), start)
    }
}
