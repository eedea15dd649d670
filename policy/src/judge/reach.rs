//! Whether a command goes only where the policy's `reach` lets reads go.

use super::Judge;
use super::sites::Crossing;
use crate::args::{Invocation, Unclear};
use crate::decision::{Decision, Reason};
use crate::finding::{ASK_A_PERSON, Finding, Origin};
use crate::limits::Limit;
use crate::plan::Assignment;
use crate::quote::shown;
use crate::reach::Destination;
use crate::rules::Site;
use crate::spec::{Concern, Effect, Role};
use crate::workspace::Workspace;

/// Where a command goes.
pub(super) struct Route<'a> {
    destinations: Vec<(usize, Destination)>,
    coverage: Coverage,
    /// It runs a command there.
    pub crossing: Option<Crossing<'a>>,
}

enum Coverage {
    /// Each destination has an entry. The first is given as `KEY: ENTRY`, unless there is no destination.
    Reached(Option<String>),
    /// This one has none.
    Unreached(usize, Destination),
    Unclear(Unclear),
}

impl Route<'_> {
    pub fn shown(&self) -> Vec<String> {
        self.destinations.iter().map(|(_, destination)| destination.to_string()).collect()
    }

    /// Whether it is known to go only where a contained stage can.
    pub fn is_within(&self, workspace: &Workspace) -> bool {
        let is_reached = |(_, destination): &(usize, Destination)| match destination {
            Destination::Host(endpoint) => workspace.reaches(endpoint),
            Destination::Pod { .. } | Destination::Container(_) => false,
        };
        self.crossing.is_none()
            && !matches!(self.coverage, Coverage::Unclear(_))
            && self.destinations.iter().all(is_reached)
    }

    /// The line of the policy that would cover it, in words.
    pub fn advice(&self) -> Option<String> {
        let Coverage::Unreached(_, destination) = &self.coverage else { return None };
        let (list, entry) = (destination.list().key(), destination.entry());
        let line = format!("reach: {{{}: ['{entry}']}}", list.trim_start_matches("reach."));
        Some(match destination {
            Destination::Pod { namespace: None, .. } => {
                format!("name its namespace with `-n`, or have a person approve it or add `{line}` to the policy")
            }
            _ => format!("have a person approve it, or add `{line}` to the policy"),
        })
    }

    /// For a command that no rule covers either.
    pub fn finding(&self, invocation: &Invocation, name: &str) -> Option<Finding> {
        let (at, text) = match &self.coverage {
            Coverage::Reached(_) => return None,
            Coverage::Unreached(at, destination) => {
                (*at, format!("{name} goes to the {destination}, which neither `reach` nor an allow rule covers"))
            }
            Coverage::Unclear(Unclear { at: 0, why }) => (0, format!("{name} {why}, and no allow rule covers it")),
            Coverage::Unclear(Unclear { at, why }) => {
                (*at, format!("in {name}, {} {why}", shown(&invocation.args.get(*at)?.text)))
            }
        };
        let finding = Finding::new(Decision::Ask, Reason::Unlisted, invocation.args.get(at)?.span, text);
        let finding = finding.with_advice(self.advice().unwrap_or(ASK_A_PERSON.into())).with_argument(at);
        Some(Finding { is_grantable: true, origin: Origin::Program, ..finding })
    }
}

impl<'a> Judge<'a, '_> {
    /// `None` for a command that names no destination. One that `reach` covers and that adds nothing becomes a read.
    pub(super) fn route(
        &mut self,
        invocation: &mut Invocation,
        env: &[Assignment],
        site: Site,
        is_trusted: bool,
    ) -> Result<Option<Box<Route<'a>>>, Limit> {
        let names_host = invocation.added_effects.iter().any(|added| added.concern == Concern::Host);
        let far_part = invocation.far_part();
        if invocation.effect != Some(Effect::Network) && !names_host && far_part.is_none() {
            return Ok(None);
        }
        let mut route = match self.destinations(invocation, env) {
            Ok(destinations) => Route { coverage: self.coverage(&destinations), destinations, crossing: None },
            Err(unclear) => Route { destinations: Vec::new(), coverage: Coverage::Unclear(unclear), crossing: None },
        };
        if let Some(part) = far_part {
            route.crossing = Some(self.crossing(part, route.advice(), &self.landing(invocation, env, site))?);
        }
        if is_trusted {
            self.guard_session(invocation);
        }
        let is_open = self.far.as_ref().is_none_or(|far| !far.is_closed);
        if let (Coverage::Reached(entry), true) = (&route.coverage, is_open && is_trusted) {
            let reads = far_part.is_some() || matches!(invocation.effect, Some(Effect::Read | Effect::Network));
            if reads && invocation.added_effects.iter().all(|added| added.concern == Concern::Host) {
                (invocation.effect, invocation.added_effects) = (Some(Effect::Read), Vec::new());
                if let Some(crossing) = &mut route.crossing {
                    crossing.far.entry.clone_from(entry);
                }
            }
        }
        Ok(Some(Box::new(route)))
    }

    /// A variable as the command will see it.
    pub(super) fn client_variable(&self, env: &[Assignment], name: &str) -> Option<String> {
        match env.iter().rfind(|variable| variable.name == name) {
            Some(variable) => Some(variable.value.text.to_string()),
            None => self.context.files?.variable(name),
        }
    }

    fn destinations(&self, invocation: &Invocation, env: &[Assignment]) -> Result<Vec<(usize, Destination)>, Unclear> {
        if env.iter().any(|variable| variable.value.text.contains(['\n', '\r'])) {
            return Err(Unclear { at: 0, why: "is given a variable whose lines could be commands to another server" });
        }
        if invocation.hidden_flags {
            return Err(Unclear { at: 0, why: "may be given flags that are not known in advance" });
        }
        let destinations = invocation.destinations(&|name| self.client_variable(env, name))?;
        let opens_file = invocation.command.and_then(|command| command.operands.as_ref());
        if destinations.is_empty() && !opens_file.is_some_and(|operands| operands.roles.contains(&Role::SqliteFile)) {
            return Err(Unclear { at: 0, why: "does not name where it goes" });
        }
        Ok(destinations)
    }

    fn coverage(&self, destinations: &[(usize, Destination)]) -> Coverage {
        let mut first = None;
        for (at, destination) in destinations {
            let is_loopback = matches!(destination, Destination::Host(endpoint) if endpoint.host.is_loopback());
            let own = || {
                self.rulebook.reach.entry_for(destination).map(|entry| format!("{}: {entry}", destination.list().key()))
            };
            // To a far site, its own loopback is no other place.
            let of_site = self.far.as_ref().and_then(|far| far.entry.clone()).filter(|_| is_loopback);
            match of_site.or_else(own) {
                Some(entry) => drop(first.get_or_insert(entry)),
                None => return Coverage::Unreached(*at, destination.clone()),
            }
        }
        Coverage::Reached(first)
    }

    /// Has the client keep its session read-only, if vetsh runs it for queries that were all read as reads.
    fn guard_session(&mut self, invocation: &Invocation) {
        let (Some(profile), Some(spec)) = (&mut self.profile, invocation.spec) else { return };
        let setting = &spec.about().server.read_only;
        let may_write = invocation.added_effects.iter().any(|added| added.concern != Concern::Reveals);
        if setting.is_empty() || may_write || self.rulebook.modes.leaves_sessions_writable {
            return;
        }
        if !setting.starts_with('-') {
            profile.set(setting);
        } else if self.has_arguments_of_stage {
            // mysql takes the flags about its option files only in first place.
            let leading = invocation
                .args
                .iter()
                .skip(1)
                .take_while(|arg| arg.text.starts_with("--") && arg.text.contains("defaults"));
            profile.session_flag = Some((setting.clone(), invocation.args.len() - 1 - leading.count()));
        }
    }
}
