//! Splits SQL into tokens, and refuses whatever a client or a server's mode could split another way.

use crate::lang::{Found, Objection, Scanner};
use crate::spec::{Concern, Dialect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    /// A name in quotes. In MySQL it may be a string too.
    Quoted,
    Text,
    Number,
    /// One character of punctuation, or `::`.
    Sign,
    /// `;`, or a client's `\g`.
    End,
    /// The rest of a line that the client acts on itself.
    ClientCommand,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'t> {
    pub kind: Kind,
    /// Without its quotes.
    pub text: &'t str,
    pub starts_line: bool,
}

pub(super) struct Lexer<'t> {
    dialect: Dialect,
    scanner: Scanner<'t>,
    /// No token stands before the next on its line.
    starts_line: bool,
    /// No blank or comment does either.
    is_at_margin: bool,
}

const UNREADABLE: Objection =
    Objection { adds: Concern::Opaque, why: "is SQL that vetsh cannot read with certainty from" };

fn in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Clients and servers disagree on which of these end a line or a comment.
fn is_odd(c: char) -> bool {
    c.is_control() && c != '\n' && c != '\t'
}

impl<'t> Lexer<'t> {
    pub fn new(dialect: Dialect, text: &'t str) -> Self {
        Lexer { dialect, scanner: Scanner(text), starts_line: true, is_at_margin: true }
    }

    /// An error holds the text from where it is unreadable.
    pub fn token(&mut self, starts_statement: bool) -> Result<Option<Token<'t>>, Found<'t>> {
        loop {
            let blanks = self.scanner.take_while(|c| matches!(c, ' ' | '\t' | '\n'));
            self.starts_line |= blanks.contains('\n');
            self.is_at_margin = blanks.ends_with('\n') || self.is_at_margin && blanks.is_empty();
            let unreadable = Found { objection: UNREADABLE, part: self.scanner.0 };
            if self.scanner.0.is_empty() {
                return Ok(None);
            }
            if !self.comment().ok_or(unreadable)? {
                let token = self.next(starts_statement).ok_or(unreadable)?;
                (self.starts_line, self.is_at_margin) = (false, false);
                return Ok(Some(token));
            }
            self.is_at_margin = false;
        }
    }

    /// Passes a comment, and says whether there was one.
    fn comment(&mut self) -> Option<bool> {
        let is_mysql = self.dialect == Dialect::Mysql;
        let body = if self.scanner.eat("/*") {
            let (body, rest) = self.scanner.0.split_once("*/")?;
            self.scanner.0 = rest;
            // Some dialects nest comments, and MySQL runs those that start with a mark.
            let nests = body.contains("/*") || body.ends_with('/') || body.starts_with('/');
            Some(body).filter(|_| !nests && !body.starts_with(['!', '+', 'M', 'm']) && !body.contains('\n'))?
        } else if self.scanner.eat("--") {
            let body = self.scanner.take_while(|c| c != '\n');
            // With no blank after them, these are two minus signs to MySQL.
            Some(body).filter(|_| !is_mysql || body.is_empty() || body.starts_with([' ', '\t']))?
        } else if is_mysql && self.scanner.eat("#") {
            self.scanner.take_while(|c| c != '\n')
        } else {
            return Some(false);
        };
        let hides_end = body.ends_with(|c: char| !c.is_ascii()) && !self.scanner.0.starts_with('\n');
        (!body.contains(is_odd) && !body.contains('\\') && !hides_end).then_some(true)
    }

    fn next(&mut self, starts_statement: bool) -> Option<Token<'t>> {
        let start = self.scanner;
        let first = self.scanner.next()?;
        let kind = match (first, self.dialect) {
            (';', _) => Kind::End,
            ('\'', _) => return self.quoted('\'', Kind::Text),
            ('"', _) => return self.quoted('"', Kind::Quoted),
            ('`', Dialect::Mysql | Dialect::Sqlite | Dialect::Clickhouse) => return self.quoted('`', Kind::Quoted),
            ('[', Dialect::Sqlite) => return self.quoted(']', Kind::Quoted),
            ('.', Dialect::Sqlite) if starts_statement && !self.is_at_margin => return None,
            ('\\', Dialect::Postgres) | ('.', Dialect::Sqlite) if starts_statement => {
                self.scanner.take_while(|c| c != '\n');
                Kind::ClientCommand
            }
            ('\\', Dialect::Postgres) => {
                let rest = self.scanner.take_while(|c| c != '\n');
                matches!(rest.trim_end_matches(' '), "g" | "gx").then_some(Kind::End)?
            }
            ('\\', Dialect::Mysql | Dialect::Clickhouse) => {
                (self.scanner.eat("G") || self.scanner.eat("g")).then_some(Kind::End)?
            }
            ('0'..='9', _) => self.number()?,
            (c, _) if in_word(c) => {
                self.scanner.take_while(in_word);
                // `U&"…"` can spell any name with escapes.
                Some(Kind::Word).filter(|_| !self.scanner.0.starts_with("&\"") && !self.scanner.0.starts_with("&'"))?
            }
            (':', Dialect::Postgres | Dialect::Clickhouse) if self.scanner.eat(":") => Kind::Sign,
            // Before anything else, psql would put a variable's value there.
            (':', Dialect::Postgres) => {
                self.scanner.peek().filter(|c| c.is_ascii_digit() || *c == ']').map(|_| Kind::Sign)?
            }
            // On a line of its own, it ends a statement.
            ('/', Dialect::Sqlite) if self.starts_line => return None,
            ('/', Dialect::Clickhouse) if self.scanner.peek() == Some('/') => return None,
            ('@', Dialect::Postgres | Dialect::Mysql) | ('#' | '?', Dialect::Postgres) => Kind::Sign,
            ('[' | ']', Dialect::Postgres | Dialect::Clickhouse) => Kind::Sign,
            (c, _) if "(),.*+-/%<>=!~^&|".contains(c) => Kind::Sign,
            _ => return None,
        };
        Some(Token { kind, text: self.scanner.since(start.0), starts_line: self.starts_line })
    }

    /// Servers disagree on where a number ends if a letter follows it, as in `1into`.
    fn number(&mut self) -> Option<Kind> {
        self.scanner.take_while(|c| c.is_ascii_digit());
        if self.scanner.eat(".") {
            self.scanner.take_while(|c| c.is_ascii_digit());
        }
        let mut ahead = self.scanner;
        if (ahead.eat("e") || ahead.eat("E")) && !ahead.take_while(|c| c.is_ascii_digit()).is_empty() {
            self.scanner = ahead;
        }
        self.scanner.peek().is_none_or(|c| !in_word(c) && c != '.').then_some(Kind::Number)
    }

    /// Reads from after the opening quote. Whether a backslash escapes depends on the server's mode, so none may stand
    /// where that would matter.
    fn quoted(&mut self, quote: char, kind: Kind) -> Option<Token<'t>> {
        let start = self.scanner;
        let (mut is_escaped, mut last) = (false, quote);
        loop {
            let c = self.scanner.next().filter(|c| !is_odd(*c))?;
            // In some encodings these can be the second half of a character.
            let may_be_swallowed = !last.is_ascii() && matches!(c, '\\' | '`');
            // The client looks for its own commands at the start of each line, and some escape within names.
            let is_odd_name = kind == Kind::Quoted && matches!(c, '\\' | '\n');
            if may_be_swallowed || is_odd_name || is_escaped && (c == quote || c == '\n') {
                return None;
            }
            if c == quote && (quote == ']' || self.scanner.peek() != Some(quote)) {
                let text = self.scanner.since(start.0).strip_suffix(quote)?;
                return Some(Token { kind, text, starts_line: self.starts_line });
            }
            if c == quote {
                self.scanner.next();
            }
            (is_escaped, last) = (c == '\\' && !is_escaped, c);
        }
    }
}
