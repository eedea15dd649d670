//! The manual's examples and links.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and the lines after it are all that it prints. A
//! block that is marked `file=NAME` is saved under that name. A page's blocks are taken in order, in one scratch home.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::support::{Scratch, VETSH, bash, output, without_hashes};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const CARGO_RUN: &str = "cargo run --no-default-features --";
/// From the warning on a kernel that has no sandbox.
const UNCONFINED: &str = "reads are not wholly confined here";

/// A fenced block of code.
struct Block {
    /// What follows the opening fence.
    label: String,
    text: String,
}

struct Page {
    prose: String,
    blocks: Vec<Block>,
}

impl Page {
    fn read(path: impl AsRef<Path>) -> Self {
        let mut page = Page { prose: String::new(), blocks: Vec::new() };
        let mut open: Option<Block> = None;
        for line in fs::read_to_string(Path::new(ROOT).join(path)).unwrap().split_inclusive('\n') {
            if let Some(label) = line.strip_prefix("```") {
                match open.take() {
                    Some(block) => page.blocks.push(block),
                    None => open = Some(Block { label: label.trim().to_owned(), text: String::new() }),
                }
            } else if let Some(block) = &mut open {
                block.text.push_str(line);
            } else {
                page.prose.push_str(line);
            }
        }
        assert!(open.is_none(), "a block is never closed");
        page
    }

    /// Whether GitHub gives one of its headings this anchor.
    fn has_anchor(&self, anchor: &str) -> bool {
        self.prose.lines().filter(|line| line.starts_with('#')).any(|heading| {
            let mut name = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
            name.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
            name == anchor
        })
    }
}

/// A scratch home in which `vetsh` is this program.
fn scratch_with(vetsh: &str) -> Scratch {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink(vetsh, scratch.home.join("bin/vetsh")).unwrap();
    scratch
}

/// What a terminal would show, without the warning that depends on the machine's kernel.
fn printed(scratch: &Scratch, command: &str) -> String {
    let ran = output(scratch.command(bash()).args(["-c", &format!("exec 2>&1; {command}")]));
    ran.out.split_inclusive('\n').filter(|line| !line.contains(UNCONFINED)).collect()
}

fn follow(path: &str) {
    follow_with(VETSH, path);
}

fn follow_with(vetsh: &str, path: &str) {
    let scratch = scratch_with(vetsh);
    let mut commands = 0;
    for block in Page::read(path).blocks {
        if let Some((_, name)) = block.label.split_once(" file=") {
            scratch.write(name, &block.text);
        } else if block.label == "console" {
            let mut transcript = String::new();
            for command in block.text.lines().filter_map(|line| line.strip_prefix("$ ")) {
                transcript += &format!("$ {command}\n{}", printed(&scratch, command));
                commands += 1;
            }
            let is_same = without_hashes(&transcript) == without_hashes(&block.text);
            assert!(is_same, "{path} shows:\n{}\nbut this is printed:\n{transcript}", block.text);
        }
    }
    assert!(commands > 0, "{path} has no command");
}

#[test]
fn the_pages_for_teams_show_what_their_commands_print() {
    follow("docs/reference/conditions.md");
    follow("docs/guides/rollout.md");
}

fn add_pages(directory: &Path, pages: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(directory).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            add_pages(&path, pages);
        } else if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }
}

#[test]
fn each_published_bypass_names_tests_that_exist() {
    let read = |file: &str| std::fs::read_to_string(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let files = ["cases.jsonl", "cases-faults.jsonl", "rules.rs", "repositories.rs", "trees.rs"];
    let tests = files.map(|name| read(&format!("tests/cli/{name}"))).concat() + &read("policy/tests/verdicts.rs");
    let page = read("docs/reference/security.md");
    let rows = page.split_once("## Known bypasses").unwrap().1.lines().filter(|line| line.contains("](https://"));
    let names: Vec<_> = rows.flat_map(|row| row.rsplit('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect();
    assert!(names.len() > 15);
    for name in names {
        assert!(tests.contains(&format!("fn {name}(")) || tests.contains(&format!("\"id\": \"{name}\"")), "{name}");
    }
}

#[test]
fn the_readme_shows_what_its_commands_print() {
    follow("README.md");
}

#[test]
fn the_tutorial_shows_what_its_commands_print() {
    follow("docs/start/tutorial.md");
}

#[test]
#[ignore = "tests/release/run runs it, once for each way to install"]
fn the_tutorial_works_with_an_installed_program() {
    follow_with(&std::env::var("VETSH_INSTALLED").expect("VETSH_INSTALLED is not set"), "docs/start/tutorial.md");
}

#[test]
fn the_other_pages_with_examples_show_what_they_print() {
    for page in [
        "docs/guides/coding.md",
        "docs/guides/hooks.md",
        "docs/guides/on-call.md",
        "docs/guides/recipes.md",
        "docs/reference/running.md",
    ] {
        follow(page);
    }
}

#[test]
fn the_readmes_first_command_runs_in_a_checkout() {
    let readme = Page::read("README.md");
    let block = readme.blocks.iter().find(|block| block.label == "sh").expect("a block of commands");
    let arguments = block.text.lines().next().unwrap().strip_prefix(CARGO_RUN).expect(CARGO_RUN);
    let scratch = scratch_with(VETSH);
    let ran = output(scratch.command(bash()).args(["-c", &format!("vetsh {arguments}")]).current_dir(ROOT));
    let specs = fs::read_dir(Path::new(ROOT).join("policy/specs")).unwrap().count();
    assert_eq!(ran.assert(0, "").out.trim(), specs.to_string());
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    let mut pages = Vec::new();
    for name in ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "SECURITY.md"] {
        pages.push(Path::new(ROOT).join(name));
    }
    add_pages(&Path::new(ROOT).join("docs"), &mut pages);
    let link = Regex::new(r"\]\(([^)#\s]*)(?:#([^)\s]*))?\)").unwrap();
    let (mut links, mut broken) = (0, Vec::new());
    for page in &pages {
        for found in link.captures_iter(&Page::read(page).prose) {
            let file = &found[1];
            if file.contains("://") {
                continue;
            }
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            if !target.exists() || found.get(2).is_some_and(|anchor| !Page::read(&target).has_anchor(anchor.as_str())) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
            links += 1;
        }
    }
    assert!(links > pages.len(), "only {links} links were found");
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
