//! The shape of the code: which crate may import which, and that no modules import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A path such as `judge::reach`, name by name. That of a module starts at its crate's root.
type Names = Vec<String>;
/// Each module, with those of its siblings that it or its submodules import.
type Imports = BTreeMap<Names, BTreeSet<Names>>;

/// The workspace's members, in the order of the layout.
fn members() -> Vec<String> {
    let manifest = fs::read_to_string(Path::new(ROOT).join("Cargo.toml")).unwrap();
    let list = manifest.split_once("members = [").unwrap().1.split_once(']').unwrap().0;
    let members: Vec<_> = list.split('"').skip(1).step_by(2).map(str::to_owned).collect();
    assert!(members.len() > 5, "{members:?}");
    members
}

fn sources(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    Vec::from_iter(path.extension().is_some_and(|ending| ending == "rs").then(|| path.to_owned()))
}

fn names(path: &str) -> Names {
    path.split("::").filter(|name| *name != "self").map(str::to_owned).collect()
}

/// `a::{b, c::{d, e as f}}` gives `a::b`, `a::c::d` and `a::c::e as f`.
fn flattened(tree: &str) -> Vec<String> {
    let (mut paths, mut prefixes) = (Vec::new(), Vec::new());
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let text = piece.trim_end_matches(['{', '}', ',']).trim();
        if piece.ends_with('{') {
            prefixes.push(text);
        } else if !text.is_empty() {
            paths.push(prefixes.concat() + text);
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

/// What one file names, outside its comments and its tests.
#[derive(Default)]
struct Module {
    /// Every path, in a `use` or anywhere else.
    paths: Vec<Names>,
    /// The path behind each name that a `use` brings in, and that others may import from here.
    imported: BTreeMap<String, Names>,
    /// The modules that it defines in braces. They count as the file itself.
    inline: BTreeSet<String>,
}

impl Module {
    fn read(text: &str) -> Self {
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let mut lines = code.lines().map(str::trim).filter(|line| !line.starts_with("//"));
        let mut module = Module::default();
        while let Some(line) = lines.next() {
            let item = if line.starts_with("pub") { line.split_once(' ').map_or(line, |(_, item)| item) } else { line };
            if let Some(tree) = item.strip_prefix("use ") {
                let mut tree = tree.to_owned();
                while !tree.ends_with(';') {
                    tree += lines.next().unwrap();
                }
                for path in flattened(tree.trim_end_matches(';')) {
                    module.import(&path);
                }
            } else if let Some(name) = item.strip_prefix("mod ").and_then(|rest| rest.strip_suffix(" {")) {
                module.inline.insert(name.to_owned());
            } else {
                let words = line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
                module.paths.extend(words.filter(|word| word.contains("::")).map(names));
            }
        }
        module
    }

    fn import(&mut self, text: &str) {
        let (path, alias) = text.split_once(" as ").map_or((text, None), |(path, alias)| (path, Some(alias)));
        let path = names(path);
        self.imported.insert(alias.unwrap_or(path.last().unwrap()).to_owned(), path.clone());
        self.paths.push(path);
    }
}

fn modules(src: &Path) -> BTreeMap<Names, Module> {
    let mut modules = BTreeMap::new();
    for file in sources(src) {
        let relative = file.strip_prefix(src).unwrap().with_extension("");
        let mut path: Names = relative.iter().map(|name| name.to_str().unwrap().to_owned()).collect();
        path.pop_if(|name| name == "mod" || name == "lib");
        if !path.iter().any(|name| name.ends_with("tests")) {
            modules.insert(path, Module::read(&fs::read_to_string(file).unwrap()));
        }
    }
    modules
}

/// The module that defines what `path` names in the module `at`. For another crate's item, that is where its `use` is.
fn home(modules: &BTreeMap<Names, Module>, mut at: Names, path: &[String]) -> Names {
    let Some((name, rest)) = path.split_first() else { return at };
    let (module, child) = (&modules[&at], [&at[..], &path[..1]].concat());
    match name.as_str() {
        "crate" => at.clear(),
        "super" => drop(at.pop()),
        _ if modules.contains_key(&child) => at = child,
        _ if module.inline.contains(name) => {}
        _ => match module.imported.get(name) {
            Some(origin) if origin[0] != *name => return home(modules, at, &[origin, rest].concat()),
            _ => return at,
        },
    }
    home(modules, at, rest)
}

/// A module and its own submodules are one unit, so they may use each other's items.
fn imports(src: &Path) -> Imports {
    let modules = modules(src);
    let mut imports = Imports::new();
    for (from, module) in &modules {
        for path in &module.paths {
            let to = home(&modules, from.clone(), path);
            assert!(path.last().unwrap() != "*" || to.starts_with(from), "a glob in {from:?} hides what it uses");
            if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                imports.entry(from[..=fork].to_vec()).or_default().insert(to[..=fork].to_vec());
            }
        }
    }
    imports
}

/// The modules that lead back to themselves.
fn in_circles(imports: &Imports) -> Vec<&Names> {
    let leads_back = |start: &&Names| {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![*start]);
        while let Some(module) = waiting.pop() {
            waiting.extend(imports.get(module).into_iter().flatten().filter(|next| reached.insert(*next)));
        }
        reached.contains(start)
    };
    imports.keys().filter(leads_back).collect()
}

#[test]
fn a_crate_imports_only_those_before_it() {
    let members = members();
    for (index, member) in members.iter().enumerate() {
        let manifest = fs::read_to_string(Path::new(ROOT).join(member).join("Cargo.toml")).unwrap();
        for later in &members[index + 1..] {
            let name = later.trim_start_matches("agent/");
            assert!(!manifest.contains(&format!("\nvetsh-{name}.")), "{member} imports {later}");
            assert!(!manifest.contains(&format!("\nvetsh-{name} ")), "{member} imports {later}");
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle_at_any_depth() {
    let mut found = BTreeMap::<_, Vec<_>>::new();
    for member in members() {
        for module in in_circles(&imports(&Path::new(ROOT).join(&member).join("src"))) {
            let (name, parent) = module.split_last().unwrap();
            found.entry(format!("{member} {}", parent.join("::"))).or_default().push(name.clone());
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_circle_is_found_however_it_is_spelled() {
    let src = tempfile::tempdir().unwrap();
    let files = [
        ("lib.rs", "pub mod internal {\npub use crate::a::Thing;\n}"),
        ("a.rs", "use crate::{\nc::{self, x},\nb::z,\n};"),
        ("b/mod.rs", "pub(crate) use one::One as First;"),
        ("b/one.rs", "fn f(_: super::super::internal::Thing, _: super::two::Two) {}"),
        ("b/two.rs", "use super::First;"),
        ("c.rs", "// crate::a"),
    ];
    fs::create_dir(src.path().join("b")).unwrap();
    for (name, text) in files {
        fs::write(src.path().join(name), text).unwrap();
    }
    let found = Vec::from_iter(in_circles(&imports(src.path())).iter().map(|module| module.join("::")));
    assert_eq!(found, ["a", "b", "b::one", "b::two"]);
}

#[test]
fn only_the_sandbox_may_hold_unsafe_code() {
    for member in members().iter().filter(|member| *member != "agent/sandbox") {
        let manifest = fs::read_to_string(Path::new(ROOT).join(member).join("Cargo.toml")).unwrap();
        assert!(manifest.contains("unsafe_code = \"forbid\""), "{member}");
    }
}
