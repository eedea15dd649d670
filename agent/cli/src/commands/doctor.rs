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
    let state = |is_available, what: &str| match (is_available, mode) {
        (false, _) => "NOT enforced: this system does not offer it".to_owned(),
        (true, Mode::Off) => "NOT enforced: the policy says `sandbox: off`".to_owned(),
        (true, _) => format!("enforced: {what}"),
    };
    let or_none = |names: Vec<String>, none: &str| if names.is_empty() { none.to_owned() } else { names.join(", ") };
    let files = or_none(config.files.names().map(str::to_owned).collect(), "the default");
    let logs = or_none(audit::paths(&config.settings).iter().map(|log| log.display().to_string()).collect(), "off");
    let mut rows = vec![("policy", format!("{files} (hash {})", config.hash()))];
    let distrust = if let Managed::Ignored(why) = managed::state()? { Some(why) } else { None };
    rows.extend(distrust.map(|why| ("layer", format!("{}: NOT in force, since {why}", managed::FILE))));
    rows.extend(config.layers.iter().map(|layer| ("layer", described(&config, layer))));
    rows.extend([
        (
            "sandbox",
            match (mode, support.lack()) {
                (Mode::Off, _) => "off".to_owned(),
                (Mode::Required, Some(lack)) => format!("required, but {lack}, so nothing will run"),
                (Mode::Auto, Some(lack)) => format!("auto, and not whole: {lack}"),
                (_, None) => format!("{}, and whole", if mode == Mode::Auto { "auto" } else { "required" }),
            },
        ),
        (
            "no-new-privileges",
            if support.no_new_privileges { "enforced: for every command".into() } else { state(false, "") },
        ),
        ("Landlock", state(support.landlock > 0, &landlock_duties(support))),
        ("seccomp", state(support.seccomp, &seccomp_duties(support))),
        (
            "memory limit",
            state(
                support.no_new_privileges,
                &format!("{} MiB for each read", vetsh_sandbox::memory_limit(config.settings.memory_limit) >> 20),
            ),
        ),
        ("containment", containment(&config, support)),
        (
            "approvals",
            match approvals::list() {
                _ if config.settings.ignores_approvals() => "off".to_owned(),
                Ok(prefixes) => count(prefixes.len(), "saved approval"),
                Err(error) => format!("ignored: {error:#}"),
            },
        ),
        ("audit log", logs),
    ]);
    rows.extend(Service::approver(&config.settings).map(|service| ("approver", approver(&service))));
    let hooks = hook::installed(&[]);
    rows.extend(hooks.iter().map(|hook| ("hook", hook.describe())));
    if hooks.is_empty() {
        rows.push(("hook", "none is installed".into()));
    }
    for (name, value) in rows {
        writeln!(io::stdout(), "{name:<18} {}", one_line(&value))?;
    }
    Ok(u8::from(mode == Mode::Required && support.lack().is_some() || distrust.is_some()))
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

fn containment(config: &LoadedPolicy, support: Support) -> String {
    let disk = Disk::for_checking(config.settings.sandbox.unwrap_or_default());
    let (Ok(()), Some(workspace)) = (disk.containment(), workspace(&config.policy)) else {
        return match disk.containment() {
            Ok(()) => "available, and off: the policy has no `workspace`".to_owned(),
            Err(why) => format!("NOT available, so builds and scripts ask a person: {why}; {}", remedy(why)),
        };
    };
    let project = env::current_dir().ok().and_then(|start| project_around(&start));
    let writable = workspace.writable(project.as_deref(), disk.home.as_deref());
    let mut state = match &writable[..] {
        [] => "enforced: from here, stages can write nothing".to_owned(),
        all => format!(
            "enforced: from here, stages can write {}",
            Vec::from_iter(all.iter().map(|it| it.to_string_lossy())).join(", ")
        ),
    };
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
