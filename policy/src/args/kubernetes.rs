//! How kubectl names objects, and when it prints a Secret's data.

use std::borrow::Cow;

use super::{AddedEffect, FlagUse, GrantedBy, Invocation, Value};
use crate::ascii;
use crate::plan::{Arg, ValueKind};
use crate::spec::{Concern, Role, Takes};
use crate::syntax::Span;

/// Stands for a kind or namespace that the command does not spell out.
pub(crate) static ANY: Arg =
    Arg { text: Cow::Borrowed("*"), kind: ValueKind::Unknown, span: Span { start: 0, end: 0 } };

const SHOW_LESS: &str = "`get` with no `-o` shows which there are, and `-o json | jq '.data | keys'` the keys of one";

/// One `TYPE` or `TYPE/NAME` that a command names.
pub(crate) struct Object<'x> {
    pub kind: Value<'x>,
    pub name: Option<Value<'x>>,
}

/// Where the objects of one command lie.
#[derive(PartialEq)]
pub(crate) enum Scope<'x> {
    /// In the command's namespace.
    Namespaced,
    /// They are these namespaces.
    Namespaces(Vec<&'x str>),
    /// In no namespace, as nodes do.
    Cluster,
    /// They are of a kind that may be either.
    Unlisted,
    Mixed,
}

/// One spelling for the singular, plural and short names of a kind, in any case and with any API group.
pub(crate) fn stem(kind: &str) -> Cow<'_, str> {
    if kind.bytes().any(|byte| byte.is_ascii_uppercase()) {
        return stem(&kind.to_ascii_lowercase()).into_owned().into();
    }
    let name = kind.bytes().position(|byte| byte == b'.').and_then(|dot| kind.get(..dot)).unwrap_or(kind);
    let name = long_name(name).unwrap_or(name);
    name.strip_suffix("ies").or(name.strip_suffix('y')).unwrap_or_else(|| name.trim_end_matches(['s', 'e'])).into()
}

/// The API group of a kind that is not built in. The same name may mean another thing in another group.
pub(crate) fn custom_group(kind: &str) -> Option<&str> {
    kind.split_once('.').map(|(_, group)| group).filter(|group| {
        group.contains('.') && !group.ends_with('.') && !group.ends_with(".k8s.io") && !group.ends_with(".apps")
    })
}

fn long_name(short: &str) -> Option<&'static str> {
    Some(match short {
        "bc" => "buildconfig",
        "cj" => "cronjob",
        "cm" => "configmap",
        "co" => "clusteroperator",
        "crd" | "crds" => "customresourcedefinition",
        "cs" => "componentstatus",
        "csr" => "certificatesigningrequest",
        "csv" | "csvs" => "clusterserviceversion",
        "dc" => "deploymentconfig",
        "deploy" => "deployment",
        "ds" => "daemonset",
        "ep" => "endpoints",
        "ev" => "event",
        "hpa" => "horizontalpodautoscaler",
        "ing" => "ingress",
        "is" => "imagestream",
        "limits" => "limitrange",
        "mc" => "machineconfig",
        "mcp" => "machineconfigpool",
        "netpol" => "networkpolicy",
        "no" => "node",
        "ns" => "namespace",
        "pc" => "priorityclass",
        "pdb" => "poddisruptionbudget",
        "po" => "pod",
        "pv" => "persistentvolume",
        "pvc" => "persistentvolumeclaim",
        "quota" => "resourcequota",
        "rc" => "replicationcontroller",
        "rs" => "replicaset",
        "sa" => "serviceaccount",
        "sc" => "storageclass",
        "scc" => "securitycontextconstraints",
        "sts" => "statefulset",
        "svc" => "service",
        "vm" | "vms" => "virtualmachine",
        "vmi" | "vmis" => "virtualmachineinstance",
        _ => return None,
    })
}

pub(crate) fn holds_credentials(kind: &str) -> bool {
    matches!(
        &*stem(kind),
        "secret" | "oauthaccesstoken" | "useroauthaccesstoken" | "oauthauthorizetoken" | "oauthclient"
    )
}

impl<'x> Invocation<'x> {
    pub(super) fn read_resources(&mut self, always_shows_data: bool) {
        self.names_objects = true;
        let mut shows_data = always_shows_data;
        let (mut manifest, mut any_namespace) = (None, None);
        for index in 0..self.flags.len() {
            let Some(&given) = self.flags.get(index) else { break };
            match given.id {
                "--output" | "--template" => shows_data |= !self.shows_only_metadata(given),
                // A sort key that is no scalar comes back in the error message.
                "--sort-by" => shows_data |= !given.value.is_some_and(super::secrets::is_harmless_sort_key),
                "--filename" | "--kustomize" => manifest = Some(given),
                "--all-namespaces" => any_namespace = Some(given),
                "--raw" => {
                    any_namespace = Some(given);
                    self.read_raw_path(given);
                }
                _ => {}
            }
        }
        if let Some(given) = any_namespace {
            let value = Some(Value::whole(&ANY, given.at));
            self.flags.push(FlagUse { id: "--namespace", role: Role::Text, takes: Some(Takes::One), value, ..given });
        }
        if let Some(given) = manifest.filter(|_| shows_data) {
            self.add(
                Concern::Reveals,
                given.at,
                "may name a Secret, whose data would be printed",
                GrantedBy::Flag(given.id),
            );
        }
        let mut is_first = true;
        for index in 0..self.operands.len() {
            let Some(operand) = self.operands.get(index).filter(|operand| operand.role.is_resource()) else { continue };
            let (value, spilled) = (operand.value, operand.spilled);
            let names_kind = std::mem::replace(&mut is_first, spilled) && !spilled;
            let before_slash = ascii::split_once(value.text, b'/').map(|(kinds, _)| kinds);
            let Some(kinds) = before_slash.or(names_kind.then_some(value.text)) else {
                // Only the first operand can be a kind without a slash, and a glob's matches have no new slashes.
                if is_first && ["secret", "secrets"].iter().any(|kind| value.arg.may_be(kind))
                    || value.arg.kind == ValueKind::Input
                {
                    self.doubt(value.at, "could turn into any kind of object");
                }
                continue;
            };
            if !kinds.is_ascii()
                || !value.arg.is_literal() && (kinds == value.text || kinds.contains(['*', '?', '[', '$', '{']))
            {
                self.doubt_text(value, "could turn into any kind of object", GrantedBy::Nothing);
            } else if shows_data && ascii::split(kinds, b',').any(holds_credentials) {
                let why = "holds credentials, which this output could print";
                let added = AddedEffect::new(Concern::Reveals, value.at, why, GrantedBy::Operand);
                self.added_effects.push(added.instead(SHOW_LESS));
            }
        }
    }

    fn read_raw_path(&mut self, given: FlagUse<'x>) {
        const LEADS_ANYWHERE: &str = "is a path that could lead anywhere in the cluster";
        let Some(value) = given.value else { return };
        let path = value.text.split('?').next().unwrap_or_default();
        let is_plain = |name: &str| !name.is_empty() && name != "." && name != "..";
        let is_simple = path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-_.:".contains(&byte))
            && path.strip_prefix('/').is_some_and(|rest| rest.split_terminator('/').all(is_plain))
            // An unquoted `?` is a glob, but a file that it matches would have to be under `/`.
            && (value.arg.is_literal() || matches!(value.arg.kind, ValueKind::Glob(_)) && path != value.text);
        let names: Vec<_> = path.split('/').collect();
        let is_node_report = matches!(
            names[..],
            ["", "api", "v1", "nodes", _, "proxy", "stats" | "metrics" | "healthz" | "configz", ..]
        );
        let reaches_inside = |name: &&str| matches!(*name, "proxy" | "exec" | "attach" | "portforward");
        if names.iter().any(|name| holds_credentials(name)) {
            self.add(Concern::Reveals, value.at, "holds credentials", GrantedBy::Flag(given.id));
        } else if !is_simple {
            self.doubt_text(value, LEADS_ANYWHERE, GrantedBy::Flag(given.id));
        } else if !is_node_report && let Some(first) = names.iter().position(reaches_inside) {
            // The names before it only pick the object. The rest says what is asked of it.
            let start: usize = names.iter().take(first).map(|name| name.len() + 1).sum();
            let request = Value { text: value.text.get(start..).unwrap_or(value.text), ..value };
            self.doubt_text(request, LEADS_ANYWHERE, GrantedBy::Flag(given.id));
        }
    }

    /// Records that what the value names cannot be told from its text.
    fn doubt_text(&mut self, value: Value<'x>, why: &'static str, granted_by: GrantedBy<'x>) {
        let decided_by = value.arg.is_literal().then_some(value);
        self.added_effects
            .push(AddedEffect { decided_by, ..AddedEffect::new(Concern::Opaque, value.at, why, granted_by) });
    }

    /// Each object that the command acts on. `None` if there are too many to judge.
    pub fn objects(&self) -> Option<Vec<Object<'x>>> {
        let values = self.operands.iter().filter(|operand| operand.role.is_resource() && !operand.spilled);
        let (paired, loose): (Vec<_>, Vec<_>) =
            values.map(|operand| operand.value).partition(|value| value.text.contains('/'));
        let mut objects = Vec::new();
        let kinds = |list: Value<'x>| list.text.split(',').map(move |text| Value { text, ..list });
        for value in &paired {
            let (list, name) = value.text.split_once('/').unwrap_or_default();
            let name = Some(Value { text: name, ..*value });
            objects.extend(kinds(Value { text: list, ..*value }).map(|kind| Object { kind, name }));
        }
        if let [list, names @ ..] = &loose[..] {
            if kinds(*list).count().saturating_mul(names.len()) > crate::limits::MAX_WORDS {
                return None;
            }
            for kind in kinds(*list) {
                objects.extend(names.iter().map(|name| Object { kind, name: Some(*name) }));
                if names.is_empty() {
                    objects.push(Object { kind, name: None });
                }
            }
        }
        for given in &self.flags {
            match (given.id, given.value) {
                ("--filename" | "--kustomize", _) => {
                    objects.push(Object { kind: Value::whole(&ANY, given.at), name: None })
                }
                ("--raw", Some(path)) => objects.extend(object_at(path)),
                _ => {}
            }
        }
        Some(objects)
    }
}

/// The object that an API path such as `/api/v1/namespaces/shop/pods/web` names.
fn object_at(path: Value) -> Option<Object> {
    let names: Vec<_> = path.text.split('?').next()?.split('/').filter(|name| !name.is_empty()).collect();
    let (["api", _, rest @ ..] | ["apis", _, _, rest @ ..]) = &names[..] else { return None };
    let rest = match rest.strip_prefix(&["watch"]).unwrap_or(rest) {
        ["namespaces", _, inside @ ..] if !inside.is_empty() => inside,
        whole => whole,
    };
    let mut parts = rest.iter().map(|text| Value { text, ..path });
    Some(Object { kind: parts.next()?, name: parts.next() })
}
