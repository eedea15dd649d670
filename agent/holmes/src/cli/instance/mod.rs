//! `holmes instance`

mod fields;

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};
use fields::Fields;
use serde_json::{Value, json};
use vetsh_base::text::{count, one_line, say};
use vetsh_tools::builtin::{Loader, Notes};
use vetsh_tools::provider::{hex_digest, runtime};
use vetsh_tools::store::{Instance, Store};
use vetsh_toolset::unquoted;

use crate::config::REGISTRY;
use crate::terminal::tables::write_table;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add an instance; it needs --name and --connection-url
    Create(Fields),
    /// List the instances
    List {
        /// At most this many
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
    },
    /// Show an instance, without its secrets
    Get {
        /// Its name or id
        instance: String,
    },
    /// Change the fields that are given
    Update {
        /// Its name or id
        instance: String,
        #[command(flatten)]
        fields: Fields,
    },
    /// Forget an instance and its secrets
    Delete {
        /// Its name or id
        instance: String,
        /// Do not ask first
        #[arg(short, long)]
        yes: bool,
    },
    /// Connect to an instance; the exit code is 1 if that fails
    Test {
        /// Its name or id
        instance: String,
    },
}

fn text(value: &Value) -> String {
    if value.is_null() { String::new() } else { unquoted(value) }
}

pub fn main(Args { command, json }: &Args) -> Result<u8> {
    let result = match command {
        Command::Create(fields) => {
            let now = jiff::Timestamp::now();
            let unique = hex_digest(&format!("{now} {}", std::process::id()));
            let id =
                format!("redis-{}-{unique:.12}", fields.environment.as_deref().unwrap_or("instance").to_lowercase());
            let instance = fields.apply(json!({"id": id, "created_at": format!("{now:.0}"), "created_by": "user"}))?;
            warn_of_settings(&instance);
            Store::write()?.save_instance(&instance).map(|()| instance.shown())?
        }
        Command::Update { instance, fields } => Store::read()?.at_once(|store| {
            let instance = fields.apply(json!(store.instance(instance)?))?;
            warn_of_settings(&instance);
            store.save_instance(&instance).map(|()| instance.shown())
        })?,
        Command::List { limit } => {
            let all = Store::read()?.instances()?;
            if let Some(limit) = limit.filter(|limit| *limit < all.len()) {
                say(format!("--limit leaves out {}", count(all.len() - limit, "instance")));
            }
            all.iter().take(limit.unwrap_or(usize::MAX)).map(Instance::shown).collect()
        }
        Command::Get { instance } => Store::read()?.instance(instance)?.shown(),
        Command::Delete { instance, yes } => delete(instance, *yes)?,
        Command::Test { instance } => test(&Store::read()?.instance(instance)?)?,
    };
    match &result {
        _ if *json => writeln!(io::stdout(), "{result:#}")?,
        Value::Array(all) => {
            let columns = ["name", "id", "instance_type", "environment", "description"];
            let rows = all.iter().map(|instance| columns.map(|column| text(&instance[column])));
            write_table(io::stdout(), [columns.map(str::to_uppercase)].into_iter().chain(rows))?
        }
        record => {
            let fields =
                record.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null() && **value != json!({}));
            write_table(io::stdout(), fields.map(|(key, value)| [key.clone(), text(value)]))?
        }
    }
    Ok(u8::from(result["success"] == false))
}

fn warn_of_settings(instance: &Instance) {
    let mut notes = Notes::default();
    Loader { registry: REGISTRY.get().cloned().unwrap_or_default(), ..Loader::default() }
        .check_settings(instance, &mut notes);
    for warning in notes.warnings {
        say(format!("warning: {warning}"));
    }
}

fn delete(wanted: &str, is_confirmed: bool) -> Result<Value> {
    let store = Store::read()?;
    let instance = store.instance(wanted)?;
    if !is_confirmed {
        ensure!(io::stdin().is_terminal(), "there is no terminal to ask at; pass --yes to delete it");
        write!(io::stderr(), "Delete `{}` and its secrets? [y/n] ", one_line(&instance.name))?;
        let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
        ensure!(["y", "yes"].contains(&&*answer.trim().to_lowercase()), "nothing was deleted");
    }
    store.delete_instance(&instance)?;
    Ok(json!({"id": instance.id, "status": "deleted"}))
}

fn test(instance: &Instance) -> Result<Value> {
    let (mut loader, mut notes) = (Loader::default(), Notes::default());
    let redis = loader.making(Some(instance), &mut notes).redis(instance);
    let summary = redis.and_then(|redis| runtime().block_on(redis.summary()));
    loader.runner.secrets = notes.secrets.into_pairs();
    let masker = loader.runner.config()?.masker()?;
    let is_up = summary.is_ok();
    let mut result = summary.unwrap_or_else(|error| json!({"error": masker.mask(&format!("{error:#}"))}));
    result["id"] = instance.id.clone().into();
    result["success"] = is_up.into();
    Ok(result)
}
