//! SQL, as each of four clients and its server reads it.
//!
//! `lexer` accepts only text that splits into the same tokens under every mode of the server. `statement` then accepts
//! the statements and functions that are known only to read, and `client` does so for the client's own commands.
//! What the database's owner has defined, such as a view or an operator, is trusted.

mod client;
mod lexer;
mod lists;
mod statement;
#[cfg(test)]
mod tests;

use lexer::{Kind, Lexer};

use super::{Found, Given};
use crate::spec::Dialect;

/// All that keeps the text from being a read.
pub(super) fn objections(dialect: Dialect, text: &str, given: Given) -> Vec<Found<'_>> {
    let (mut found, mut tokens) = (Vec::new(), Vec::new());
    let mut lexer = Lexer::new(dialect, text);
    loop {
        let token = match lexer.token(tokens.is_empty()) {
            Ok(token) => token,
            Err(unreadable) => {
                found.push(unreadable);
                return found;
            }
        };
        match token {
            Some(token) if token.kind == Kind::ClientCommand => {
                // In an argument, all the text is that one command's.
                let is_whole = given == Given::OnInput || token.text == text.trim_end();
                found.extend(client::objection(dialect, token.text, is_whole));
            }
            Some(token) if token.kind != Kind::End => tokens.push(token),
            _ => {
                statement::add_objections(dialect, &tokens, &mut found);
                tokens.clear();
                if token.is_none() {
                    return found;
                }
            }
        }
    }
}
