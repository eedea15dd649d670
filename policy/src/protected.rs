//! Paths whose content counts as credentials.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::path::{Anchor, Location, Part};
use crate::pattern;

/// A path that starts with `/` or `~` is fixed: a recursive read that covers it is caught, and so is any glob.
/// All but those in `/dev` are also recognised at any depth, as under `/host` or in another user's home.
const BUILT_IN: &str = "\
    ~/.ssh ~/.gnupg ~/.kube ~/.aws ~/.azure ~/.config/gcloud ~/.config/gh ~/.config/argocd ~/.config/doctl ~/.oci \
    ~/.config/helm/repositories.yaml ~/.config/helm/registry ~/.config/containers/auth.json ~/.config/rclone \
    ~/.config/sops ~/.config/git/credentials ~/.config/amtool ~/.docker/config.json ~/.minikube ~/.talos ~/.boto ~/.s3cfg \
    ~/.netrc ~/.git-credentials ~/.pgpass ~/.my.cnf ~/.mylogin.cnf ~/.npmrc ~/.pypirc ~/.cargo/credentials.toml \
    ~/.vault-token ~/.terraformrc ~/.terraform.d/credentials.tfrc.json ~/.password-store ~/.local/share/keyrings \
    ~/.claude/.credentials.json ~/.codex/auth.json ~/.gemini/oauth_creds.json \
    ~/.bash_history ~/.zsh_history ~/.rediscli_history ~/.mysql_history ~/.psql_history \
    ~/.holmes ~/.config/vetsh ~/.local/state/vetsh /etc/holmes /etc/vetsh \
    /etc/shadow /etc/shadow- /etc/gshadow /etc/gshadow- /etc/security/opasswd /etc/krb5.keytab \
    /etc/ssh/ssh_host_*_key /etc/ssl/private /etc/pki/tls/private /etc/letsencrypt/archive /etc/wireguard \
    /etc/NetworkManager/system-connections /etc/ceph/*keyring /etc/rancher/k3s/k3s.yaml /etc/rancher/rke2/rke2.yaml \
    /etc/kubernetes/*.conf /etc/kubernetes/kubeconfig /etc/kubernetes/azure.json /etc/kubernetes/pki/*.key \
    /etc/kubernetes/pki/etcd/*.key /etc/kubernetes/static-pod-resources \
    /run/secrets /var/run/secrets /run/credentials /var/lib/etcd /var/lib/kubelet/pki /var/lib/kubelet/config.json \
    /var/lib/kubelet/pods/*/volumes /var/lib/cloud/instances /var/backups/*shadow* \
    /proc/*/environ /proc/*/task/*/environ /proc/*/mem /proc/*/task/*/mem /proc/*/fd /proc/*/task/*/fd /proc/*/cwd \
    /proc/*/task/*/cwd /proc/*/map_files /proc/kcore \
    /dev/mem /dev/kmem /dev/port /dev/core /dev/sd* /dev/vd* /dev/xvd* /dev/nvme* /dev/dm-* /dev/md* /dev/root \
    /dev/mapper /dev/disk /dev/block \
    .env .env.* .envrc ssl/private id_rsa id_dsa id_ecdsa id_ed25519 kubeconfig *.kubeconfig *.key *.tfstate .htpasswd";

/// By convention these hold placeholders.
const TEMPLATES: [&str; 4] = [".env.example", ".env.sample", ".env.template", ".env.dist"];

/// Where the host's root appears inside containers and through `/proc`.
const ROOTS: [&str; 5] = ["host", "rootfs", "proc/*/root", "proc/*/task/*/root", "sysroot"];

#[derive(Debug, Default)]
pub(crate) struct Protected {
    own: Vec<String>,
    /// Built when a command first reads a file.
    index: OnceLock<Index>,
}

#[derive(Debug, Default)]
struct Index {
    entries: Vec<Entry>,
    /// The entries that are recognised at any depth, by their first name in lower case, or `*` if it is a pattern.
    by_first_name: FxHashMap<String, Vec<usize>>,
}

#[derive(Debug)]
struct Entry {
    text: String,
    anchor: Anchor,
    names: Vec<String>,
}

impl Protected {
    pub fn new(own: Vec<String>) -> Self {
        Protected { own, index: OnceLock::new() }
    }

    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        BUILT_IN.split(' ').chain(self.own.iter().map(String::as_str))
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index = Index::default();
            for (position, text) in self.patterns().enumerate() {
                let Location { anchor, parts, .. } = Location::new("", text, false);
                let first = parts.first().map_or("*", |part| if pattern::is_wild(part.text) { "*" } else { part.text });
                if !text.starts_with("/dev/") {
                    index.by_first_name.entry(first.to_ascii_lowercase()).or_default().push(position);
                }
                let names = parts.iter().map(|part| part.text.to_owned()).collect();
                index.entries.push(Entry { text: text.to_owned(), anchor, names });
            }
            index
        })
    }

    /// The protected path that reading `location` could reach.
    pub fn reached(&self, location: &Location, recursive: bool, home: Option<&str>) -> Option<&str> {
        let parts = &*location.parts;
        // Before version 5.2, bash lets a glob match `..`.
        if location.leaves_link || parts.iter().any(|part| part.wild && part.may_be("..")) {
            return Some("any path");
        }
        let index = self.index();
        let floating = (0..parts.len()).find_map(|at| index.starting_at(parts.get(at..)?));
        let from_root = location.is_near_root().then(|| without_roots(parts));
        let in_dev = from_root.and_then(<[_]>::first).is_some_and(|first| first.text == "dev");
        if floating.is_some() || !(recursive || in_dev || parts.iter().any(|part| part.wild)) {
            return floating.map(|entry| &*entry.text);
        }
        let is_reached = |entry: &&Entry| {
            let names = || entry.names.iter().map(String::as_str);
            let under = |folder| from_root.is_some_and(|parts| reaches(parts, split(folder).chain(names()), recursive));
            match (entry.anchor, location.anchor) {
                (Anchor::Root, _) => under(""),
                (Anchor::Home, Anchor::Home) if location.ups == 0 => reaches(parts, names(), recursive),
                (Anchor::Home, _) => ["root", "home/*", "Users/*"].into_iter().chain(home).any(under),
                (Anchor::Unknown, _) => false,
            }
        };
        index.entries.iter().find(is_reached).map(|entry| &*entry.text)
    }
}

impl Index {
    /// The entry that starts with the first of `parts`. A glob as vague as `*` does not count as its start.
    fn starting_at(&self, parts: &[Part]) -> Option<&Entry> {
        let first = *parts.first()?;
        let is_match = |entry: &&Entry| {
            let name = entry.names.first().map_or("", String::as_str);
            let is_start = match first.wild {
                false => !(name == ".env.*" && TEMPLATES.contains(&first.text)),
                true if name.starts_with('*') => pattern::matches(name, first.text),
                true => first.text.starts_with('.') || pattern::literal_prefix(first.text).len() > 2,
            };
            is_start && reaches(parts, entry.names.iter().map(String::as_str), false)
        };
        if first.wild {
            return self.entries.iter().filter(|entry| !entry.text.starts_with("/dev/")).find(is_match);
        }
        let lists = [&first.text.to_ascii_lowercase(), "*"].map(|name| self.by_first_name.get(name));
        lists.into_iter().flatten().flatten().filter_map(|position| self.entries.get(*position)).find(is_match)
    }
}

fn split(pattern: &str) -> impl Iterator<Item = &str> {
    pattern.split('/').filter(|name| !name.is_empty())
}

/// Whether `part` can be the name that `pattern` describes. Letter case is ignored, as some file systems do.
fn overlaps(part: Part, pattern: &str) -> bool {
    if part.wild {
        (!pattern.starts_with('.') || part.text.starts_with('.')) && pattern::may_overlap(part.text, pattern)
    } else {
        part.text.eq_ignore_ascii_case(pattern) || pattern::matches(pattern, part.text)
    }
}

/// Whether the path is in the protected one, or, if `recursive`, above it.
fn reaches<'n>(parts: &[Part], mut names: impl Iterator<Item = &'n str>, recursive: bool) -> bool {
    let mut parts = parts.iter();
    names.all(|name| parts.next().map_or(recursive, |part| overlaps(*part, name)))
}

fn without_roots<'p, 'x>(mut parts: &'p [Part<'x>]) -> &'p [Part<'x>] {
    let is_root =
        |parts: &[Part], root| parts.first().is_some_and(|first| !first.wild) && reaches(parts, split(root), false);
    while let Some(root) = ROOTS.into_iter().find(|root| is_root(parts, root)) {
        parts = parts.get(split(root).count()..).unwrap_or_default();
    }
    parts
}
