//! The queries that a database's client is given.

use super::{AddedEffect, GrantedBy, Invocation, Value};
use crate::lang::{self, Found, Given};
use crate::plan::ValueKind;
use crate::quote::shown;
use crate::spec::{Concern, Query, Role};

impl<'x> Invocation<'x> {
    pub(super) fn read_queries(&mut self, query: Query) {
        let given: Vec<_> = self.values().filter(|(_, role, _)| *role == Role::Query).collect();
        // mysql joins them, so that one may go on with the statement that another began.
        if let ([_, (second, ..), ..], Query::Sql(crate::spec::Dialect::Mysql)) = (&given[..], query) {
            self.doubt(second.at, "is joined to the statements before it");
        }
        for (value, _, granted_by) in given {
            self.read_query(query, value, Given::AsArgument, granted_by);
        }
    }

    pub fn read_query(&mut self, query: Query, value: Value<'x>, given: Given, granted_by: GrantedBy<'x>) {
        /// A long script may have thousands, and each is kept.
        const MOST_FINDINGS: usize = 16;
        if value.arg.kind != ValueKind::Literal {
            let added = AddedEffect::new(
                Concern::Opaque,
                value.at,
                "is a query that is not known in advance",
                GrantedBy::Nothing,
            );
            self.added_effects.push(AddedEffect { decided_by: Some(value), ..added });
            return;
        }
        let found = lang::vet_query(query, value.text, given);
        let is_cut = found.len() > MOST_FINDINGS;
        for Found { objection, part } in found.into_iter().take(MOST_FINDINGS) {
            let added =
                AddedEffect::new(objection.adds, value.at, format!("{} {}", objection.why, shown(part)), granted_by);
            // In a template, the operator answers for a part that is there whatever the model's values are.
            let decided_by = Some(if is_cut { value } else { Value { text: part, ..value } });
            self.added_effects.push(AddedEffect { decided_by, ..added });
        }
    }

    /// Whether its arguments hold what it is to run, so that its input is not read for that.
    pub fn has_query(&self) -> bool {
        self.flags.iter().any(|given| given.role == Role::Query)
            || self.operands.iter().any(|it| it.role == Role::Query)
    }
}
