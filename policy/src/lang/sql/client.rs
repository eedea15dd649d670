//! The commands that psql and sqlite3 act on themselves.

use crate::lang::{Found, Objection};
use crate::spec::{Concern, Dialect};
use crate::word_list::{is_listed, is_listed_in_any_case};

/// Left out are those that show connection strings and the options of user mappings.
const PSQL: &str = "d da db dc dd ddp df dg di dl dm dn do dp ds dt dtv dti du dv dx dy dD dE dP dT drds l list z sf sv \
    conninfo x a t timing echo pset q quit";
const SQLITE: &str = "tables table schema fullschema indexes indices databases dbinfo dump headers header mode width \
    nullvalue separator show print timer timeout version quit exit";

/// With `is_whole`, the client takes no more text than `line` for the command.
pub(super) fn objection(dialect: Dialect, line: &str, is_whole: bool) -> Option<Found<'_>> {
    let command = line.get(1..).unwrap_or_default().trim_end_matches([' ', ';']);
    let (name, arguments) = command.split_once(' ').unwrap_or((command, ""));
    let is_known = match (dialect, name) {
        // Any further word would be a user or a host.
        (Dialect::Postgres, "c" | "connect") => arguments.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'),
        // A pager is a program.
        (Dialect::Postgres, "pset") => !arguments.contains("pager") || arguments == "pager off",
        (Dialect::Postgres, _) => is_listed(PSQL, name.trim_end_matches(['+', 'S'])),
        _ => is_listed_in_any_case(SQLITE, name),
    };
    let is_plain = arguments.chars().all(|c| c.is_ascii_alphanumeric() || " _.,*%-\"'".contains(c));
    let why = "has a command of the client's own that is not known only to read:";
    (!is_known || !is_plain || !is_whole)
        .then_some(Found { objection: Objection { adds: Concern::Runs, why }, part: line })
}
