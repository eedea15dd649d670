//! GraphQL: queries only.

use super::Objection;
use crate::spec::Concern;

/// An operation that is no query starts with one of two keywords, and a name in GraphQL has no other spelling. So
/// nothing rests on reading strings and comments as the server does.
pub(super) fn vet(document: &str) -> Result<(), Objection> {
    if document.contains("mutation") || document.contains("subscription") {
        return Err(Objection { adds: Concern::Writes, why: "may be more than a query" });
    }
    Ok(())
}
