//! Each spec against the `--help` of its program, where that is installed.

use std::collections::BTreeSet;

use regex_lite::Regex;
use vetsh_policy::Policy;
use vetsh_policy::internal::{commands, programs};

use crate::support::Scratch;

/// Their specs hold patterns of verbs, and they may reach for the network even to print help.
const CLOUD_CLIENTS: [&str; 5] = ["aws", "az", "gcloud", "gsutil", "terraform"];

/// Flags whose help misleads: it leaves the value out, shows an optional one or an operand as a value, or is a manual
/// that mentions another command's flag. helm's first pass reads `-f` and `-l` as switches, and so does its spec.
const MISLEADING: &str = "\
    arp --device --protocol -A -i -p; bash --init-file --rcfile; curl --help -h; docker -v; du --time; \
    dpkg --add-architecture --remove-architecture; dpkg-query --control-list --listfiles --search -L -S; \
    file --parameter -P; git --abbrev --batch --batch-check --batch-command --color --disk-usage --edit --filter \
    --force-with-lease --jobs --min-parents --missing --more --no-recurse-submodules --path --points-at --prune \
    --reverse -j -n; helm --dry-run --wait -f -l; hostname --file -F; kill -l; kubectl --cascade --dry-run --validate; \
    ls -p; lsfd --pid -p; lsns --tree -T; npm --access --audit-level --depth --include --omit --otp --registry \
    --sbom-format --sbom-type --searchexclude --searchlimit --tag; objdump --disassemble --dwarf --visualize-jumps; \
    pkg-config --atleast-pkgconfig-version --atleast-version --exact-version --max-version; psql --help; \
    rg --no-context-separator; shasum --algorithm -a; sort --check -c; ss --net -N; strace -q -x; swapon --options; \
    systemd-cgtop --cpu; wget --hsts-file --max-redirect; xargs --max-lines";

fn is_misleading(program: &str, flag: &str) -> bool {
    let mut entries = MISLEADING.split("; ").filter_map(|entry| entry.split_once(' '));
    entries.any(|(name, flags)| name == program && flags.split(' ').any(|listed| listed == flag))
}

/// Each flag that the help describes plainly, and whether it must have a value.
fn described(help: &str) -> Vec<(String, bool)> {
    let line =
        Regex::new(r"^\s+((?:--?[[:alnum:]][\w.-]*, ?)*--[[:alnum:]][\w.-]*)(=\S*| [^\s\[(|-]\S*)?(?:\s\s|\t|$|:$)")
            .unwrap();
    let mut flags = Vec::new();
    for found in help.lines().filter_map(|text| line.captures(text)) {
        // A description can wrap so that its last line begins with a flag: `--lock-tables off.`
        if found[0].ends_with('.') && !found[0].ends_with("...") {
            continue;
        }
        // kubectl shows each flag with its default.
        let has_value = found.get(2).is_some_and(|value| !["=false:", "=true:"].contains(&value.as_str()));
        flags.extend(found[1].split(',').map(|flag| (flag.trim().to_owned(), has_value)));
    }
    flags
}

#[test]
fn the_reader_of_help_texts_knows_the_common_layouts() {
    let help = "  -n, --lines=NUM  a\n  --all\tb\n  --color[=WHEN]  c\n  -o, --output <list>  d\n    --watch=false:\n";
    let expected =
        [("-n", true), ("--lines", true), ("--all", false), ("-o", true), ("--output", true), ("--watch", false)];
    assert_eq!(described(help), expected.map(|(flag, has_value)| (flag.to_owned(), has_value)));
    assert_eq!(described("    --all off.\n  --files FILE...\n"), [("--files".to_owned(), true)]);
}

/// Help is asked for through vetsh, and only where the spec lists the flag, so nothing but a confined read runs.
#[test]
fn a_flag_takes_a_value_in_the_spec_if_and_only_if_it_does_in_the_help() {
    let (policy, scratch) = (Policy::default(), Scratch::new());
    let (mut checked, mut checked_programs, mut wrong) = (0, BTreeSet::new(), BTreeSet::new());
    for name in programs(&policy).iter().map(|program| &program.names[0]) {
        if CLOUD_CLIENTS.contains(&&**name) || scratch.run(&format!("type -P {name}")).status != 0 {
            continue;
        }
        for command in commands(&policy, name).unwrap().iter().filter(|command| command.flags.contains_key("--help")) {
            let ran =
                scratch.call(&["--capture", "--max-output", "999999", "-c", &(command.words.join(" ") + " --help")]);
            for (flag, has_value) in described(&(ran.out + &ran.err)) {
                let Some(known) = command.flags.get(&flag) else { continue };
                if has_value == ["nothing", "optional"].contains(&&*known.takes) && !is_misleading(name, &flag) {
                    wrong.insert(format!(
                        "{} {flag}: the spec says that it takes {}",
                        command.words.join(" "),
                        known.takes
                    ));
                }
                checked += 1;
                checked_programs.insert(name.clone());
            }
        }
    }
    println!("checked {checked} flags of {} programs", checked_programs.len());
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(["kubectl", "helm", "grep", "sort", "ss", "rg"].iter().all(|name| checked_programs.contains(*name)));
}
