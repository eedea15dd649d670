//! Compiles `specs/*.yaml`, so that a process decodes only the commands that it meets.

#![allow(dead_code, reason = "the library uses the rest of the modules that it shares with this script")]

#[path = "src/char_set.rs"]
mod char_set;
#[path = "src/spec/compile.rs"]
mod compile;
#[path = "src/spec/model.rs"]
mod model;
#[path = "src/spec/notation.rs"]
mod notation;
#[path = "src/pattern.rs"]
mod pattern;
#[path = "src/spec/source.rs"]
mod source;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=specs");
    let mut sources = BTreeMap::new();
    for entry in fs::read_dir("specs")? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        sources.insert(name, fs::read_to_string(&path)?);
    }
    let mut library = source::Library::new(|name| sources.get(name).map(String::as_str));
    let (mut data, mut arms, mut ranges) = (Vec::new(), String::new(), String::new());
    let mut variables = BTreeSet::new();
    let mut names = BTreeSet::new();
    let mut key_variables = BTreeSet::new();
    let mut cache_variables = BTreeSet::new();
    let mut secrets = String::new();
    for (index, (file, text)) in sources.iter().enumerate() {
        let in_file = |problem| format!("specs/{file}.yaml: {problem}");
        let (about, bytes) = compile::compile(text, &mut library).map_err(in_file)?;
        for name in &about.names {
            if !names.insert(name.clone()) {
                return Err(in_file(format!("another spec also describes `{name}`")).into());
            }
            writeln!(arms, "{name:?} => {index},")?;
            for model::SecretArgument { subcommand, spelling, is_attached_only } in &about.secrets {
                writeln!(secrets, "{name}\t{subcommand}\t{spelling}\t{is_attached_only}")?;
            }
        }
        key_variables.extend(about.keys.iter().filter_map(|key| Some(key.strip_prefix('$')?.to_owned())));
        cache_variables.extend(about.env_caches);
        variables.extend(about.env_uses.into_iter().chain(about.env_unsafe));
        let start = data.len();
        data.extend(&bytes);
        data.extend(text.bytes());
        writeln!(ranges, "[{start}, {}, {}],", start + bytes.len(), data.len())?;
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join(Path::new("specs.bin")), data)?;
    // A `match` and plain offsets, unlike a table of strings, leave the loader nothing to relocate at start-up.
    let code = format!(
        "pub(crate) const BUILT_IN_DIGEST: u64 = {};\n\
         const COUNT: usize = {};\nstatic RANGES: [[usize; 3]; COUNT] = [{ranges}];\nconst VARIABLES: &str = {:?};\n\
         const NAMES: &str = {:?};\npub(crate) const KEY_VARIABLES: &str = {:?};\n\
         pub(crate) const CACHE_VARIABLES: &str = {:?};\n\
         pub(crate) const SECRET_ARGUMENTS: &str = {secrets:?};\n\
         fn position(name: &str) -> Option<usize> {{ Some(match name {{ {arms} _ => return None }}) }}\n",
        rustc_hash::FxBuildHasher.hash_one(&sources),
        sources.len(),
        Vec::from_iter(variables).join(" "),
        Vec::from_iter(names).join(" "),
        Vec::from_iter(key_variables).join(" "),
        Vec::from_iter(cache_variables).join(" "),
    );
    Ok(fs::write(out.join("specs.rs"), code)?)
}
