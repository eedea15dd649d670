//! Callers with names: the file that `--callers` gives.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use arc_swap::ArcSwap;
use schemars::JsonSchema;
use serde::Serialize;
use sha2::{Digest, Sha256};
use vetsh_base::files::read_text;
use vetsh_base::{dirs, text};
use vetsh_policy::internal::Node;
use vetsh_proxy::config::read_yaml;

/// Digests are compared, so that the time taken does not even tell the token's length.
pub type TokenDigest = [u8; 32];

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It may have commands judged, and ask for approval.
    Check,
    /// It may approve and decline the requests of others.
    Approve,
}

/// Who has sent a request.
#[derive(Serialize, JsonSchema)]
pub struct Caller {
    /// There is none without `--callers`, nor for the service's one shared token.
    pub name: Option<String>,
    pub roles: Vec<Role>,
}

impl Caller {
    pub fn nameless() -> Self {
        Caller { name: None, roles: vec![Role::Check] }
    }
}

pub struct Callers {
    file: PathBuf,
    pub known: ArcSwap<Vec<(TokenDigest, Arc<Caller>)>>,
}

impl Callers {
    pub fn load(file: &Path) -> Result<Self> {
        let known = read(file, Err)?;
        ensure!(!known.is_empty(), "{} lists no caller", file.display());
        Ok(Callers { file: file.to_owned(), known: ArcSwap::from_pointee(known) })
    }

    /// A caller whose token cannot be read is left out, since deleting that file is a way to take the token back.
    pub fn reload(&self) {
        let leave_out = |error| {
            text::warn_once(format!("leaving a caller out: {error:#}"));
            Ok(())
        };
        match read(&self.file, leave_out) {
            Ok(known) => self.known.store(known.into()),
            Err(error) => text::warn_once(format!("keeping the callers as they were: {error:#}")),
        }
    }
}

/// An empty token is an error: it is usually a secret that did not arrive.
pub fn digest_of(text: &str, source: &str) -> Result<TokenDigest> {
    let token = text.trim();
    ensure!(!token.is_empty(), "the token in {source} is empty");
    let fits_a_header = token.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    ensure!(fits_a_header, "the token in {source} must be one line of printable ASCII");
    Ok(Sha256::digest(token).into())
}

fn read(file: &Path, on_bad_token: impl Fn(anyhow::Error) -> Result<()>) -> Result<Vec<(TokenDigest, Arc<Caller>)>> {
    let document = read_yaml(file)?;
    ensure!(!document.is_blank(), "{} is empty", file.display());
    let root = document.root();
    let mut known: Vec<(TokenDigest, Arc<Caller>)> = Vec::new();
    for entry in root.get("callers").unwrap_or(root.clone()).items()? {
        let (caller, token_file) = caller_in(&entry)?;
        let token_file = file.with_file_name("").join(dirs::with_home(&token_file).unwrap_or(token_file.into()));
        match read_text(&token_file).and_then(|token| digest_of(&token, &token_file.display().to_string())) {
            Ok(digest) if known.iter().any(|(other, _)| *other == digest) => {
                return Err(entry.error("this caller has the token of another"));
            }
            Ok(digest) => known.push((digest, caller.into())),
            Err(error) => on_bad_token(entry.error(format!("{error:#}")))?,
        }
    }
    Ok(known)
}

fn caller_in(entry: &Node) -> Result<(Caller, String)> {
    let (mut name, mut token_file, mut roles) = (None, None, vec![Role::Check]);
    for (key, value) in entry.named()? {
        match &*key.to_ascii_lowercase() {
            "name" => name = Some(value.text()?),
            "token_file" => token_file = Some(value.text()?),
            "roles" => {
                let role = |node: Node| node.choice(&[("check", Role::Check), ("approve", Role::Approve)]);
                roles = value.items()?.map(role).collect::<Result<_>>()?;
            }
            _ => return Err(value.error(format!("unknown key `{key}`; a caller has `name`, `token_file` and `roles`"))),
        }
    }
    let (Some(name), Some(token_file)) = (name, token_file) else {
        return Err(entry.error("a caller needs `name` and `token_file`"));
    };
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.@+".contains(&byte));
    if name.is_empty() || !is_plain {
        return Err(entry.error("a caller's name may hold only letters, digits and `-_.@+`"));
    }
    Ok((Caller { name: Some(name), roles }, token_file))
}
