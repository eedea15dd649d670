//! The settings that say where a command lands: the kubeconfig, a cloud's profile, and a repository's branch.

mod cloud;
mod git;
mod kube;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use vetsh_base::files::read_text;
use vetsh_policy::internal::Lookup;

use crate::client::Service;

/// Each is read once, so that a command runs by the very values that it was judged by.
#[derive(Default)]
pub struct Settings {
    read: Mutex<BTreeMap<Lookup, Option<String>>>,
    /// Who says which caller we are.
    pub approver: Option<Service>,
    /// Nothing is read, since the command is one from the log.
    pub is_blind: bool,
}

impl Settings {
    fn read(&self) -> MutexGuard<'_, BTreeMap<Lookup, Option<String>>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, lookup: Lookup) -> Option<String> {
        self.read().entry(lookup).or_insert_with_key(|lookup| self.as_it_is_now(lookup)).clone()
    }

    /// The caller stays, since no command changes it, and asking for it takes a request.
    pub fn forget(&self) {
        self.read().retain(|lookup, value| *lookup == Lookup::Caller && value.is_some());
    }

    pub fn have_changed(&self) -> bool {
        self.read().iter().any(|(lookup, value)| *lookup != Lookup::Caller && self.as_it_is_now(lookup) != *value)
    }

    fn as_it_is_now(&self, lookup: &Lookup) -> Option<String> {
        match lookup {
            Lookup::Pushed(_, _, Some(source)) if self.is_blind && source != "HEAD" => Some(source.clone()),
            // The log keeps a push's branch, and not its remote.
            Lookup::PushRemote(_) if self.is_blind => Some("origin".into()),
            _ if self.is_blind && *lookup != Lookup::Caller => None,
            Lookup::KubeContext => kube::current_context(),
            Lookup::KubeNamespace(context) => kube::namespace_of(context),
            Lookup::GcloudProject => cloud::gcloud_project(),
            Lookup::AzureSubscription(given) => cloud::azure_subscription(given.as_deref()),
            Lookup::Branch(folder) => git::branch(folder),
            Lookup::PushRemote(folder) => git::push_remote(folder),
            Lookup::Pushed(folder, remote, source) => git::pushed(folder, remote, source.as_deref()),
            Lookup::PushesToUpstream(folder) => git::pushes_to_upstream(folder),
            Lookup::Hostname => Some(crate::identity::machine().to_ascii_lowercase()),
            Lookup::Caller => match &self.approver {
                // Under a lock, hiding the token must not shake off the rules about its owner.
                Some(service) if service.has_token() || service.is_locked => service.caller().ok(),
                _ => Some(String::new()),
            },
        }
    }
}

/// `None` unless it is a regular file. A FIFO would keep us waiting.
fn text_of(file: &Path) -> Option<String> {
    file.is_file().then(|| read_text(file).ok()).flatten()
}
