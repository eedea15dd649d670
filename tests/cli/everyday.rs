//! The shell that agents write every day.

use crate::rules::expect;
use crate::support::Scratch;

#[test]
fn everyday_syntax_is_allowed_where_it_hides_nothing() {
    expect(
        "allow: [make]",
        &[
            "ls $HOME \"$PWD/src\"; echo $PATH",
            "set -euo pipefail; ls",
            "CI=1 RUST_LOG=debug make",
            "case a in a | b) ls ;; *) pwd ;; esac",
            "umask; ulimit -n",
            "python3 --version; rm --help; git commit -h",
        ],
        &[
            "cat $HOME/.ssh/id_rsa",
            "echo $GITHUB_TOKEN",
            "set -f; ls",
            "LD_PRELOAD=a.so make",
            "NODE_ENV=production make",
            "case a in b) rm a ;; esac",
            "umask 000",
            "unknown-tool --help",
            "./python3 --version",
            "python3 -v",
        ],
        &["case a in a) sudo ls ;; esac", "case $(id) in a) ls ;; esac", "(ls)"],
    );
}

#[test]
fn subshells_can_be_left_to_a_person() {
    expect(
        "{subshells: ask, allow: [git commit], deny: [git push]}",
        &["git commit -m \"$(cat <<'EOF'\nFix $(it)\nEOF\n)\""],
        &["echo $(date)", "(ls)", "git commit -m \"$(cat <<EOF\n$(id)\nEOF\n)\""],
        &["echo $(sudo id)", "(git push)"],
    );
}

#[test]
fn names_for_xargs_count_as_a_read_of_their_tree() {
    let scratch = Scratch::new();
    scratch.write("src/a.rs", "needle\n");
    let (split, whole) =
        ("find src -type f | xargs grep -h needle", "find src -type f -print0 | xargs -0 grep -h needle");
    for command in [split, whole, "grep -rl needle src | sort | xargs cat"] {
        assert_eq!(scratch.run(command).assert(0, "").out, "needle\n");
    }
    for command in
        ["find src | xargs rm", "find src | sed s/a/b/ | xargs cat", "cat src/a.rs | xargs cat", "find ~ | xargs cat"]
    {
        scratch.run(command).assert(126, "");
    }
    // Split at its blank, this name becomes a flag.
    scratch.write("src/b -r", "");
    scratch.run(split).assert(126, "");
    assert_eq!(scratch.decision(&[], whole), "allow");
}

#[test]
fn a_secret_shows_its_name_its_type_and_its_keys() {
    expect(
        "{}",
        &[
            "kubectl get secrets -o custom-columns=NAME:.metadata.name,TYPE:.type",
            "kubectl get secrets -o jsonpath='{.items[*].metadata.name}'",
            "kubectl get secret db -o json | jq -r '.data | keys'",
            "kubectl get secret db -o go-template='{{range $k, $v := .data}}{{$k}} {{end}}'",
        ],
        &[
            "kubectl get secret db -o jsonpath='{.metadata}'",
            "kubectl get secrets -o custom-columns=A:.metadata.annotations",
            "kubectl get secret db -o json | jq '.data | keys, .'",
            "kubectl get secret db -o json >&2 | jq '.data | keys'",
            "kubectl get secret db -o go-template='{{range $k, $v := .data}}{{$v}}{{end}}'",
        ],
        &[],
    );
}
