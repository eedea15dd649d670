//! What a fact can be read from: one flag's value beyond doubt, and how far Kubernetes objects reach.

use super::Invocation;
use super::kubernetes::{Object, Scope, custom_group, stem};
use crate::word_list::is_listed;

#[rustfmt::skip]
const NAMESPACED: &[&str] = &[
    "all", "buildconfig", "configmap", "cronjob", "daemonset", "deployment", "deploymentconfig", "endpoints",
    "endpointslice", "event", "horizontalpodautoscaler", "imagestream", "ingress", "job", "lease", "limitrange",
    "networkpolicy", "persistentvolumeclaim", "pod", "poddisruptionbudget", "replicaset", "replicationcontroller",
    "resourcequota", "role", "rolebinding", "route", "secret", "service", "serviceaccount", "statefulset",
    "virtualmachine", "virtualmachineinstance",
];
#[rustfmt::skip]
const OF_CLUSTER: &[&str] = &[
    "apiservice", "certificatesigningrequest", "clusteroperator", "clusterrole", "clusterrolebinding",
    "componentstatus", "csidriver", "customresourcedefinition", "ingressclass", "machineconfig", "machineconfigpool",
    "mutatingwebhookconfiguration", "node", "persistentvolume", "priorityclass", "runtimeclass",
    "securitycontextconstraints", "storageclass", "validatingwebhookconfiguration", "volumeattachment",
];
/// A bare name after these is a pod's.
const ABOUT_A_POD: &str = "attach exec logs port-forward rsh";
const ENDS_IN_CHANGES: &str = "annotate label set taint";

impl<'x> Invocation<'x> {
    /// Whether the flag with this id is given, or one that the program may take for an abbreviation of it.
    pub fn may_have(&self, id: &str) -> bool {
        let is_named = |own: &str| own.strip_prefix(id).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '));
        self.flags.iter().any(|given| is_named(given.id) || given.may_abbreviate(id))
    }

    /// The value that the program will see for a flag, which is `Some(None)` if it is not given. `None` is for a doubt.
    pub fn sole_value(&self, id: &str) -> Option<Option<&'x str>> {
        if id.is_empty() {
            return Some(None);
        }
        let (mut value, mut unknown_at) = (None, None);
        for given in &self.flags {
            if given.id == id {
                let own = given.value.filter(|own| own.arg.is_literal() && !own.text.is_empty())?.text;
                // An unknown flag just before it may take it for a value, and programs differ in which of two wins.
                if unknown_at == Some(given.at - 1) || value.is_some_and(|earlier| earlier != own) {
                    return None;
                }
                value = Some(own);
            } else if given.takes.is_none() {
                if given.may_abbreviate(id) || given.id.len() > 2 && !given.id.starts_with("--") {
                    return None;
                }
                unknown_at = Some(given.at);
            } else if given.value.is_some_and(|other| other.at != given.at && looks_like_flag(other.text)) {
                // Some programs pick their global flags out first, even from the place of a value.
                return None;
            }
        }
        Some(value)
    }

    /// Where the Kubernetes objects that it names lie.
    pub fn scope(&self) -> Scope<'x> {
        if self.path.first().is_some_and(|first| is_listed(ABOUT_A_POD, first)) {
            return Scope::Namespaced;
        }
        let Some(objects) = self.objects() else { return Scope::Mixed };
        let mut scope = None;
        for object in self.without_changes(objects) {
            let kind = stem(object.kind.text);
            let is_in = |list: &[&str]| {
                let mut alike = list.iter().filter(|known| known.as_bytes().first() == kind.as_bytes().first());
                alike.any(|known| known.starts_with(&*kind) && stem(known) == kind)
            };
            let own = match object.name {
                _ if !object.kind.arg.is_literal() => return Scope::Mixed,
                _ if custom_group(object.kind.text).is_some() => Scope::Unlisted,
                _ if is_in(NAMESPACED) => Scope::Namespaced,
                Some(name) if is_in(&["namespace", "project"]) && name.arg.is_literal() => {
                    Scope::Namespaces(vec![name.text])
                }
                _ if is_in(&["namespace", "project"]) || is_in(OF_CLUSTER) => Scope::Cluster,
                _ => Scope::Unlisted,
            };
            scope = Some(match (scope, own) {
                (None, own) => own,
                (Some(Scope::Namespaces(mut names)), Scope::Namespaces(more)) => {
                    names.extend(more);
                    Scope::Namespaces(names)
                }
                (Some(earlier), own) if earlier == own => own,
                (Some(Scope::Namespaced | Scope::Unlisted), Scope::Namespaced | Scope::Unlisted) => Scope::Unlisted,
                (Some(_), _) => return Scope::Mixed,
            });
        }
        scope.unwrap_or(Scope::Namespaced)
    }

    /// In `kubectl label node --all a=b`, the last word is neither a kind nor a name.
    fn without_changes(&self, mut objects: Vec<Object<'x>>) -> Vec<Object<'x>> {
        if !self.path.first().is_some_and(|first| is_listed(ENDS_IN_CHANGES, first)) {
            return objects;
        }
        let is_change = |text: &str| text.contains('=') || text.ends_with('-');
        objects.retain(|object| !is_change(&object.kind.arg.text));
        for object in &mut objects {
            object.name.take_if(|name| is_change(name.text));
        }
        // The names come before the changes, so an object with none counts only if it is the first of its kind.
        objects.dedup_by(|object, earlier| object.name.is_none() && object.kind.text == earlier.kind.text);
        objects
    }
}

fn looks_like_flag(text: &str) -> bool {
    text.strip_prefix('-').and_then(|rest| rest.chars().next()).is_some_and(|first| !first.is_ascii_digit())
}
