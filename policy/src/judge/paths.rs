//! The credentials guard for files, and real globs.

use std::path::{Path, PathBuf};

use super::{Folders, Judge};
use crate::args::{AddedEffect, GrantedBy, Invocation, Value};
use crate::ascii;
use crate::limits::Limit;
use crate::path::{Location, base_name};
use crate::pattern;
use crate::plan::{Arg, ValueKind};
use crate::protected::{Protected, hidden_entry};
use crate::rules::Site;
use crate::spec::{Concern, Effect, Role};

/// Adds an effect for each argument that could reach a protected path.
pub(crate) fn add_protected(invocation: &mut Invocation, protected: &Protected, site: Site) {
    // What a program does with its words is known only where its spec says that it reads.
    let trusts_text = invocation.effect == Some(Effect::Read);
    let is_writer = invocation.effect == Some(Effect::Write);
    let has_pathspecs = invocation.command.is_some_and(|command| command.needs.repository);
    let is_text = |role| trusts_text && matches!(role, Role::Text | Role::Item | Role::Unit | Role::Selector);
    let mut added_effects = std::mem::take(&mut invocation.added_effects);
    let mut check = |value: Value, role: Role, granted_by| {
        let finding = match role {
            Role::Tree if has_pathspecs => {
                read(value, true, protected, site).or_else(|| aim(value, role, protected, site))
            }
            Role::File | Role::Tree | Role::SqliteFile => read(value, role == Role::Tree, protected, site),
            // A rule for a writer does not extend to keys, or to vetsh's own files.
            Role::Name if granted_by == GrantedBy::Operand && is_writer => read(value, false, protected, site),
            // yq takes its expression for a file if one has that name.
            Role::Yq if is_only_an_expression(value, site) => None,
            Role::Yq => read(value, false, protected, site),
            Role::Ref | Role::Text | Role::Item | Role::Unit | Role::Writes => mention(value, protected, site),
            Role::Url => mention(value, protected, site),
            Role::Pattern | Role::Include | Role::Glob => aim(value, role, protected, site),
            Role::Exclude | Role::ExcludeDir | Role::FileType | Role::Refspec | Role::Selector => None,
            // These name no content, or are judged by their own readers, or already need a rule that names them.
            Role::Name | Role::Chdir | Role::Resource | Role::ResourceData | Role::Assignment => None,
            Role::Sed | Role::Awk | Role::Jq | Role::Printf => None,
            Role::Command | Role::Xargs | Role::Script | Role::ShScript => None,
            Role::Runs | Role::Reveals | Role::Connects | Role::Opaque | Role::BeyondReach => None,
            Role::Host | Role::Login | Role::Jump | Role::Port | Role::Lookup | Role::Database | Role::Container => {
                None
            }
            Role::FarCommand | Role::FarScript | Role::Query | Role::ApiField => None,
        };
        if let Some((concern, why)) = finding {
            let granted_by = if concern == Concern::Opaque { GrantedBy::Nothing } else { granted_by };
            added_effects.push(AddedEffect::new(concern, value.at, why, granted_by));
        }
    };
    for given in &invocation.flags {
        // The guessed value of an unknown flag is an operand too.
        if let Some(value) =
            given.value.filter(|_| !is_text(given.role)).filter(|value| given.takes.is_some() || value.at == given.at)
        {
            check(
                value,
                given.role,
                if invocation.spec.is_some() { GrantedBy::Flag(given.id) } else { GrantedBy::Operand },
            );
        }
    }
    for operand in &invocation.operands {
        if !is_text(operand.role) {
            check(operand.value, operand.role, GrantedBy::Operand);
        }
        if let Some(role) = operand.may_read {
            check(operand.value, role, GrantedBy::Operand);
        }
    }
    if invocation.reads_working_folder {
        static HERE: Arg = Arg::constant(".");
        check(Value::whole(&HERE, 0), Role::Tree, GrantedBy::Nothing);
    }
    if is_writer {
        added_effects.extend(replaces_policy_file(invocation, protected, site));
    }
    invocation.added_effects = added_effects;
}

/// As `.spec.env` is, though it ends as a protected name does.
fn is_only_an_expression(value: Value, site: Site) -> bool {
    let has_two_steps = value.text.strip_prefix('.').is_some_and(|rest| rest.contains('.') && !rest.starts_with("env"));
    has_two_steps && !value.text.contains('/') && !exists(value.text, site)
}

fn exists(name: &str, site: Site) -> bool {
    let Some(files) = site.context.files else { return false };
    site.folders.iter().any(|folder| files.resolve(&Path::new(folder).join(name)).is_some())
}

/// As `cp /tmp/policy.yaml .` does, which names the file only by its directory.
fn replaces_policy_file<'x>(invocation: &Invocation<'x>, protected: &Protected, site: Site) -> Option<AddedEffect<'x>> {
    let paths = || invocation.values().filter(|(_, role, _)| role.is_path()).map(|(value, ..)| value);
    let name = paths().find_map(|value| protected.policy_file_named(base_name(value.text), !value.arg.is_literal()))?;
    let is_its_directory = |directory: &Value| {
        let file = format!("{}/{}", directory.text, name);
        site.folders.iter().any(|folder| protected.is_policy_file(&Location::new(folder, &file, false)))
    };
    let directory = paths().find(is_its_directory)?;
    Some(AddedEffect::new(Concern::ProtectedPath, directory.at, "holds the policy in force", GrantedBy::Nothing))
}

/// A pattern or a member's name that the program itself looks for. One that picks a protected name is naming it.
fn aim(value: Value, role: Role, protected: &Protected, site: Site) -> Option<(Concern, String)> {
    // These leave files out.
    let is_negated = match role {
        Role::Glob => value.text.starts_with('!'),
        _ => [":!", ":^", ":(exclude"].iter().any(|sign| value.text.starts_with(sign)),
    };
    if is_negated {
        return None;
    }
    // Git's `:(top)` and `:/` only say where the pattern starts.
    let text = value.text.strip_prefix(":(").and_then(|rest| rest.split_once(')')).map_or(value.text, |(_, rest)| rest);
    for one in pattern::alternatives(text.rsplit(':').next().unwrap_or_default()) {
        let last = one.trim_end_matches(['/', '*']).rsplit('/').next().unwrap_or_default();
        let whole_last = one.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        let is_exempt =
            |name| !pattern::is_wild(name) && protected.reached(&Location::new("", name, false), false, None).is_none();
        // `.ssh/*` aims at its directory.
        let name = if whole_last.bytes().all(|byte| byte == b'*') { last } else { whole_last };
        if let Some(aimed) = protected.aimed_at(name).filter(|_| !is_exempt(name)) {
            return Some((Concern::ProtectedPath, format!("picks out a protected name ({aimed})")));
        }
    }
    mention(value, protected, site)
}

/// Why the location is guarded, if it is.
fn guard<'p>(location: &Location, recursive: bool, protected: &'p Protected, site: Site) -> Option<&'p str> {
    let home = site.context.home;
    if let Some(reached) = protected.reached(location, recursive, home) {
        return Some(reached);
    }
    if protected.is_policy_file(location) {
        return Some("the policy in force");
    }
    let depth = hidden_entry(location, home)?;
    // A checkout that is kept further down, such as an agent's work tree, is a project like any other. Where the entry
    // itself is a checkout of dotfiles, only what that tracks is public.
    let path = PathBuf::from(location.to_string());
    let is_project = site.context.files.is_some_and(|files| match files.work_tree(&path) {
        Some(top) if top.iter().count() > depth + 1 => true,
        Some(top) => top.iter().count() > depth && files.tracked(&top).contains(&path),
        None => false,
    });
    (!is_project).then_some("a hidden entry of the home directory, where programs keep their logins")
}

/// Why reading this path needs approval, if it does.
pub(super) fn read(value: Value, recursive: bool, protected: &Protected, site: Site) -> Option<(Concern, String)> {
    let opaque = |why: &str| Some((Concern::Opaque, why.to_owned()));
    let recursive = match value.arg.kind {
        ValueKind::Input => return opaque("could name any file, a protected one too"),
        ValueKind::Unknown => return None,
        ValueKind::Found { .. } => true,
        _ => recursive,
    };
    let glob = value.pattern().filter(|_| !matches!(value.arg.kind, ValueKind::Found { .. }));
    let text = glob.as_deref().unwrap_or(value.text);
    let folders = if text.starts_with('/') { &["/"] } else { site.folders };
    if folders.is_empty() {
        return opaque("is relative to a folder that cannot be known in advance");
    }
    let reached = folders.iter().find_map(|folder| {
        let real = || {
            let written = match &value.arg.kind {
                ValueKind::Bytes(bytes) => Path::new(&**bytes),
                _ => Path::new(value.text),
            };
            let files = site.context.files?;
            let reaches = |path: &Path| {
                let real = files.resolve(&Path::new(folder).join(path))?;
                let is_link_target =
                    || files.link_targets(&mut protected.patterns()).iter().any(|target| real.starts_with(target));
                guard(&Location::new("", &real.to_string_lossy(), false), recursive, protected, site)
                    .or_else(|| is_link_target().then_some("one is a link to it"))
            };
            // A shell will expand this glob, and a pattern says nothing about links or names such as `*.key`.
            match &value.arg.kind {
                ValueKind::Glob(pattern) if value.text == value.arg.text => {
                    let names = files.glob(pattern, Path::new(folder));
                    names.map_or(Some("any path"), |names| names.iter().find_map(|name| reaches(name.as_ref())))
                }
                _ => reaches(written),
            }
        };
        guard(&Location::new(folder, text, glob.is_some()), recursive, protected, site).or_else(real)
    })?;
    let verb = if recursive || glob.is_some() { "could reach" } else { "reaches" };
    Some((Concern::ProtectedPath, format!("{verb} a protected path ({reached})")))
}

/// Looks for a path anywhere in a word, as in `--data=@FILE` or `HEAD:FILE`.
fn mention(value: Value, protected: &Protected, site: Site) -> Option<(Concern, String)> {
    if !value.arg.is_literal() {
        let is_vague = matches!(value.arg.kind, ValueKind::Glob(_)) && !value.text.contains(['=', '@', ':']);
        if is_vague || !matches!(value.arg.kind, ValueKind::Glob(_) | ValueKind::Status(_)) {
            return read(value, false, protected, site);
        }
    }
    if value.text.starts_with("http://") || value.text.starts_with("https://") {
        return None;
    }
    // A sentence, such as a commit's message, may end as a protected name does.
    let is_sentence = |text: &str| text.contains(' ') && !text.contains('/') && !exists(text, site);
    let pieces = ascii::split_where(value.text, |byte| matches!(byte, b'=' | b'@' | b':' | b',' | b'<' | b';'));
    pieces.filter(|text| !text.is_empty() && !is_sentence(text)).find_map(|text| {
        let arg = match &value.arg.kind {
            ValueKind::Glob(_) => Arg { text: text.into(), kind: ValueKind::Glob(text.into()), span: value.arg.span },
            _ => Arg::literal(text, value.arg.span),
        };
        read(Value::whole(&arg, value.at), false, protected, site)
    })
}

impl<'a> Judge<'a, '_> {
    /// The arguments with each glob replaced by what it matches now, if there is one and it is ours to expand.
    pub(super) fn expand_globs(&mut self, args: &[Arg<'a>], folders: &Folders) -> Result<Option<Vec<Arg<'a>>>, Limit> {
        let is_glob = |arg: &Arg| matches!(arg.kind, ValueKind::Glob(_));
        let Some(files) = self.context.files.filter(|_| self.expands_globs && args.iter().any(is_glob)) else {
            return Ok(None);
        };
        let Some(folder) = folders.list(self.context).first().copied() else { return Ok(None) };
        let mut expanded = Vec::new();
        for arg in args {
            let ValueKind::Glob(pattern) = &arg.kind else {
                expanded.push(arg.clone());
                continue;
            };
            let names = files.glob(pattern, Path::new(folder)).ok_or(Limit::GlobEntries)?;
            self.budget.spend(names.len(), names.iter().map(|name| name.len()).sum())?;
            if names.is_empty() {
                expanded.push(Arg::literal(arg.text.clone(), arg.span));
            }
            expanded.extend(names.into_iter().map(|name| match name.into_string() {
                Ok(text) => Arg::literal(text, arg.span),
                Err(bytes) => Arg {
                    text: bytes.to_string_lossy().into_owned().into(),
                    kind: ValueKind::Bytes(bytes.into()),
                    span: arg.span,
                },
            }));
        }
        Ok(Some(expanded))
    }
}
