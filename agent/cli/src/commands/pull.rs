//! `vetsh policy pull`

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use vetsh_base::text::{count, hex, one_line, say};
use vetsh_base::{dirs, env, files};
use vetsh_proxy::client::{Service, Token};
use vetsh_proxy::config::{LoadedPolicy, Sources, managed};

const HEADING: &str = "# Written by `vetsh policy pull`, which will replace it.";

#[derive(clap::Args)]
#[command(after_help = "The file that is replaced is the one that --policy names, or else the user's own.")]
pub struct Args {
    /// Where `vetsh serve` is, such as https://vet.example.com
    url: String,
    /// A file with the token [default: $VETSH_TOKEN, else that of the policy's `approver`, if it has this URL]
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// A PEM file with the authority that signed the service's certificate
    #[arg(long, value_name = "FILE")]
    ca_file: Option<PathBuf>,
}

/// What `GET /v1/policy` gives.
#[derive(Deserialize)]
struct Served {
    policy: Map<String, Value>,
    /// The text of each spec, by the name of its file.
    specs: BTreeMap<String, String>,
}

pub fn main(policies: &[PathBuf], args: &Args) -> Result<()> {
    let file = match &Sources::new(policies).files[..] {
        [] => dirs::config().context("there is no home directory; name the file with --policy")?.join("policy.yaml"),
        [only] => std::path::absolute(only)?,
        _ => bail!("name only one file to replace"),
    };
    // A link into a folder of dotfiles stays a link.
    let file = file.canonicalize().unwrap_or(file);
    let shown = one_line(&file.to_string_lossy());
    let service = service(policies, args)?;
    let served =
        service.call("GET", "/v1/policy", None).with_context(|| format!("cannot get the policy of {}", service.url));
    let written = served.and_then(|served| put_in_place(&file, &service.url, with_own_approver(&file, served)?));
    let (tests, is_new) = written.with_context(|| format!("{shown} is left as it was"))?;
    let what = if is_new { "now holds" } else { "already holds" };
    Ok(writeln!(io::stdout(), "{shown} {what} the policy of {}; {} passed", service.url, count(tests, "test"))?)
}

fn service(policies: &[PathBuf], args: &Args) -> Result<Service> {
    let url = args.url.trim_end_matches('/').trim_end_matches("/v1/policy").to_owned();
    let is_plain = (url.starts_with("https://") || url.starts_with("http://")) && !url.contains(['@', '\n', '\r']);
    ensure!(is_plain, "the URL must start with https:// or http://, and hold no login");
    // A copy that no longer loads must not keep a sound one from replacing it.
    let known = LoadedPolicy::load(policies).ok().and_then(|config| Service::approver(&config.settings));
    let known = known.filter(|service| service.url == url);
    let token = match (&args.token_file, env::variable("VETSH_TOKEN"), &known) {
        (Some(file), _, _) => Token::File(file.clone()),
        (None, Some(text), _) => Token::Text(text),
        (None, None, Some(known)) if known.has_token() => known.token.clone(),
        (None, None, _) => Token::None,
    };
    Ok(Service { url, token, ca_file: args.ca_file.clone().or(known.and_then(|it| it.ca_file)), is_locked: false })
}

/// Without its approver, the file would have asks go to the user, and the next pull would have no token.
fn with_own_approver(file: &Path, mut served: Served) -> Result<Served> {
    if let Some(approver) = LoadedPolicy::alone(file).ok().and_then(|loaded| loaded.settings.approver) {
        served.policy.entry("approver").or_insert(serde_json::to_value(approver)?);
    }
    Ok(served)
}

/// Says how many tests have passed, and whether the file has changed.
fn put_in_place(file: &Path, url: &str, Served { mut policy, specs }: Served) -> Result<(usize, bool)> {
    let folder = file.parent().context("the file has no directory")?;
    fs::create_dir_all(folder)?;
    let is_for_all = file.starts_with(Path::new(managed::FILE).with_file_name(""));
    // A spec is named by its content, so the policy that is in force keeps its own until it is replaced.
    let mut names = Vec::new();
    for text in specs.values() {
        let name = format!("spec-{}.yaml", hex(&Sha256::digest(text)[..8]));
        save(&folder.join(&name), text, is_for_all)?;
        names.push(Value::from(name));
    }
    if !names.is_empty() {
        policy.insert("programs".into(), names.into());
    }
    let text = format!("{HEADING}\n# From {url}\n{}", serde_yaml::to_string(&policy)?);

    let candidate = folder.join(format!(".pulled-{}.yaml", std::process::id()));
    fs::write(&candidate, &text)?;
    let tested = LoadedPolicy::alone(&candidate).and_then(|loaded| loaded.run_tests());
    fs::remove_file(&candidate)?;
    let (total, failures) = tested.context("this vetsh cannot load the service's policy")?;
    if let Some(first) = failures.first() {
        bail!(
            "{} of {} failed; {}",
            failures.len(),
            count(total, "test"),
            first.replace(&*candidate.to_string_lossy(), url)
        );
    }
    let before = fs::read(file).ok();
    if before.as_deref() == Some(text.as_bytes()) {
        return Ok((total, false));
    }
    if let Some(own) = before.filter(|before| !before.starts_with(HEADING.as_bytes())) {
        let kept = file.with_added_extension(format!("before-pull-{}", hex(&Sha256::digest(&own)[..4])));
        files::replace(&kept, &own)?;
        say(format!("the file was not from a pull, so it is kept as {}", kept.display()));
    }
    save(file, &text, is_for_all)?;
    Ok((total, true))
}

/// Every user must be able to read a managed file, and from its first moment.
fn save(file: &Path, text: &str, is_for_all: bool) -> Result<()> {
    let is_new = !file.exists();
    let saved = files::replace_with(file, |new| {
        if is_new && is_for_all {
            new.set_permissions(Permissions::from_mode(0o644))?;
        }
        new.write_all(text.as_bytes())
    });
    saved.with_context(|| format!("cannot save {}", file.display()))
}
