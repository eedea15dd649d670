//! `vetsh doctor`

use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;
use vetsh_base::text::{count, one_line};
use vetsh_policy::internal::workspace;
use vetsh_proxy::client::Service;
use vetsh_proxy::config::managed::{self, Managed};
use vetsh_proxy::config::{Layer, LoadedPolicy};
use vetsh_proxy::files::{Disk, project_around};
use vetsh_proxy::{approvals, audit};
use vetsh_sandbox::{Mode, Support};

use crate::hook;

/// The status is 1 if the policy requires a sandbox that this machine cannot give, or if the managed policy is ignored.
pub fn main(policies: &[PathBuf]) -> Result<u8> {
    let config = LoadedPolicy::load(policies)?.with_approvals();
    let (support, mode) = (vetsh_sandbox::support(), config.settings.sandbox.unwrap_or_default());
    let files: Vec<_> = config.files.names().collect();
    let files = if files.is_empty() { "the default".to_owned() } else { files.join(", ") };
    let mut rows = vec![("policy", format!("{files} (hash {})", config.hash()))];
    let mut has_fault = mode == Mode::Required && support.lack().is_some();
    if let Managed::Ignored(why) = managed::state()? {
        rows.push(("layer", format!("{}: NOT in force, since {why}", managed::FILE)));
        has_fault = true;
    }
    rows.extend(config.layers.iter().map(|layer| ("layer", described(&config, layer))));
    rows.extend(sandbox_rows(&config, support, mode));
    rows.push(("containment", containment(&config, support, mode)));
    let saved = match approvals::list() {
        _ if config.settings.ignores_approvals() => "off".to_owned(),
        Ok(prefixes) => count(prefixes.len(), "saved approval"),
        Err(error) => format!("ignored: {error:#}"),
    };
    rows.push(("approvals", saved));
    let logs = audit::paths(&config.settings);
    rows.push(("audit log", if logs.is_empty() { "off".to_owned() } else { listed(&logs) }));
    rows.extend(Service::approver(&config.settings).map(|service| ("approver", approver(&service))));
    let hooks = hook::installed(&[]);
    rows.extend(hooks.iter().map(|hook| ("hook", hook.describe())));
    if hooks.is_empty() {
        rows.push(("hook", "none is installed".into()));
    }
    for (name, value) in rows {
        writeln!(io::stdout(), "{name:<18} {}", one_line(&value))?;
    }
    Ok(has_fault.into())
}

fn listed(paths: &[PathBuf]) -> String {
    Vec::from_iter(paths.iter().map(|path| path.to_string_lossy())).join(", ")
}

fn sandbox_rows(config: &LoadedPolicy, support: Support, mode: Mode) -> [(&'static str, String); 5] {
    const NOT_OFFERED: &str = "NOT enforced: this system does not offer it";
    let state = |is_available, duties: String| match (is_available, mode) {
        (false, _) => NOT_OFFERED.to_owned(),
        (true, Mode::Off) => "NOT enforced: the policy says `sandbox: off`".to_owned(),
        (true, _) => format!("enforced: {duties}"),
    };
    let sandbox = match (mode, support.lack()) {
        (Mode::Off, _) => "off".to_owned(),
        (Mode::Required, Some(lack)) => format!("required, but {lack}, so nothing will run"),
        (Mode::Required, None) => "required, and whole".to_owned(),
        (Mode::Auto, Some(lack)) => format!("auto, and not whole: {lack}"),
        (Mode::Auto, None) => "auto, and whole".to_owned(),
    };
    let privileges = if support.no_new_privileges { "enforced: for every command" } else { NOT_OFFERED };
    let mebibytes = vetsh_sandbox::memory_limit(config.settings.memory_limit) >> 20;
    [
        ("sandbox", sandbox),
        ("no-new-privileges", privileges.to_owned()),
        ("Landlock", state(support.landlock > 0, landlock_duties(support))),
        ("seccomp", state(support.seccomp, seccomp_duties(support))),
        ("memory limit", state(support.no_new_privileges, format!("{mebibytes} MiB for each read"))),
    ]
}

/// A file of the policy, with its part in it.
pub fn described(config: &LoadedPolicy, layer: &Layer) -> String {
    let path = layer.path.display().to_string();
    let mut notes = Vec::new();
    if layer.is_managed {
        notes.push(if config.settings.locked { "managed and locked" } else { "managed" }.to_owned());
    }
    notes.extend(layer.included_by.iter().map(|file| format!("included by {}", file.display())));
    for (_, keys) in config.files.overridden().iter().filter(|(file, _)| *file == path) {
        notes.push(format!("the lock overrides its `{}`", keys.join("`, `")));
    }
    if notes.is_empty() { path } else { format!("{path} ({})", notes.join("; ")) }
}

fn approver(service: &Service) -> String {
    match service.caller() {
        Ok(name) if name.is_empty() => format!("{}: NOT usable: it has no name for this token", service.url),
        Ok(name) => format!("{}, as {name}", service.url),
        Err(error) => format!("{}: NOT usable, so nothing is approved: {error:#}", service.url),
    }
}

fn containment(config: &LoadedPolicy, support: Support, mode: Mode) -> String {
    let disk = Disk::for_checking(mode);
    if let Err(why) = disk.containment() {
        return format!("NOT available, so builds and scripts ask a person: {why}; {}", remedy(why));
    }
    let Some(workspace) = workspace(&config.policy) else {
        return "available, and off: the policy has no `workspace`".to_owned();
    };
    let project = env::current_dir().ok().and_then(|start| project_around(&start));
    let writable = workspace.writable(project.as_deref(), disk.home.as_deref());
    let writable = if writable.is_empty() { "nothing".to_owned() } else { listed(&writable) };
    let mut state = format!("enforced: from here, stages can write {writable}");
    if project.is_none() {
        state += "; this directory cannot be a project";
    }
    if !support.landlock_governs_unix_sockets() {
        state += "; they can open no Unix socket, since this Landlock cannot tell their own from others";
    }
    state
}

fn remedy(why: &str) -> &'static str {
    let is_set = |name: &str, value| fs::read_to_string(format!("/proc/sys/{name}")).is_ok_and(|it| it.trim() == value);
    if why.contains("sandbox: off") {
        "take that line out"
    } else if why.contains("home directory") {
        "set HOME"
    } else if why.contains("Linux") || why.contains("Landlock") || why.contains("seccomp") {
        "use Linux 5.19 or later, with `landlock` in the kernel's `lsm=` list"
    } else if is_set("user/max_user_namespaces", "0") {
        "as root, run `sysctl user.max_user_namespaces=10000`"
    } else if is_set("kernel/unprivileged_userns_clone", "0") {
        "as root, run `sysctl kernel.unprivileged_userns_clone=1`"
    } else if is_set("kernel/apparmor_restrict_unprivileged_userns", "1") {
        "AppArmor restricts user namespaces, so install the profile deploy/apparmor/vetsh from vetsh's source"
    } else {
        "a container or another sandbox probably forbids it; for Docker, set seccomp, apparmor and systempaths to \
         `unconfined` with --security-opt, and for a pod, set `hostUsers: false` and `procMount: Unmasked`"
    }
}

fn landlock_duties(support: Support) -> String {
    let mut duties = format!("ABI {}; for reads, no writes, no protected paths", support.landlock);
    if support.landlock_governs_ports() {
        duties.push_str(", no TCP port of their choice");
    }
    if support.landlock_has_scopes() {
        duties.push_str(", no signals to other processes");
    }
    duties
}

/// It takes over what this kernel's Landlock cannot do.
fn seccomp_duties(support: Support) -> String {
    let mut duties = String::from("for reads, no changes to the machine or to other processes; no sockets");
    if support.landlock == 0 {
        duties.push_str(", writes");
    }
    if !support.landlock_has_scopes() {
        duties.push_str(" or signals");
    }
    duties + " but those that the spec needs"
}
