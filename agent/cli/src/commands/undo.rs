//! `vetsh undo`

use std::env;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use vetsh_base::text::{count, one_line, say};
use vetsh_proxy::files::git::work_tree;
use vetsh_proxy::undo::{History, Undone};

const MAX_PATHS_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// Print the checkpoints, the newest first, each with the command that came after it
    #[arg(long, conflicts_with = "id")]
    list: bool,
    /// The checkpoint to go back to [default: the newest that differs from the files]
    id: Option<u64>,
}

pub fn main(args: &Args) -> Result<u8> {
    let here = env::current_dir().context("cannot find the working directory")?;
    let top = work_tree(&here).context("this is not a Git work tree; run `vetsh undo` inside the project")?;
    let history = History::of(top)?;
    let labels = history.list()?;
    if labels.is_empty() {
        say_there_are_none(top)?;
        return Ok(if args.list { 0 } else { 1 });
    }
    if args.list {
        for label in labels {
            writeln!(io::stdout(), "{:>4}  {}  {}", label.id, label.time, one_line(&label.command))?;
        }
        return Ok(0);
    }
    let Some(undone) = history.undo(args.id)? else {
        writeln!(io::stdout(), "Nothing to undo: the files are as they were.")?;
        return Ok(0);
    };
    report(&undone)?;
    Ok(if undone.left.is_empty() { 0 } else { 1 })
}

/// A submodule's files are in the checkpoints of the work tree round it.
fn say_there_are_none(top: &Path) -> Result<()> {
    say(format!("{} has no checkpoints; one is made before each contained command", top.display()));
    if let Some(outer) = top.parent().and_then(work_tree)
        && !History::of(outer)?.list()?.is_empty()
    {
        say(format!("{} has some; run `vetsh undo` there", outer.display()));
    }
    Ok(())
}

fn report(undone: &Undone) -> io::Result<()> {
    let Undone { target, way_back, restored, removed, left } = undone;
    let mut out = io::stdout();
    for (verb, paths) in [("restored", restored), ("removed", removed)] {
        for path in paths.iter().take(MAX_PATHS_SHOWN) {
            writeln!(out, "{verb} {path}")?;
        }
        if paths.len() > MAX_PATHS_SHOWN {
            writeln!(out, "{verb} {} more", paths.len() - MAX_PATHS_SHOWN)?;
        }
    }
    for note in left {
        say(note);
    }
    let but = if left.is_empty() { String::new() } else { format!(", but for {}", count(left.len(), "path")) };
    writeln!(
        out,
        "The files are as they were before `{}` (checkpoint {}){but}.",
        one_line(&target.command),
        target.id
    )?;
    if let Some(id) = way_back {
        writeln!(out, "To take this back, run `vetsh undo {id}`.")?;
    }
    Ok(())
}
