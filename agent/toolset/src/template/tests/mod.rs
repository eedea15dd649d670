//! Filled templates as text. None is run.

mod encoding;
mod properties;

use anyhow::Result;
use vetsh_proxy::script::RenderedScript;
use vetsh_proxy::worker::WorkerConfig;

use super::Template;
use crate::Arguments;

/// `@` stands for the placeholder.
fn fill(source: &str, value: &str) -> Result<RenderedScript> {
    let given = Arguments::from_iter([("v".into(), value.into())]);
    Template::new(&source.replace('@', "{{ v }}"))?.fill(&given, &Arguments::new(), &WorkerConfig::default())
}

#[test]
fn a_value_is_judged_as_text_where_its_neighbours_would_make_it_syntax() {
    for (source, value, shown) in [
        ("tool -n @ \"${A}/@\" '[@]'", "a", "tool -n a \"${A}/a\" '[a]'"),
        ("tool @>/dev/null", "2", "tool '2'>/dev/null"),
        ("tool {x,@}", "a,b", "tool {x,'a,b'}"),
        ("tool ~@", "root", "tool ~'root'"),
        ("tool $A@ \"$A@\"", "B", "tool $A'B' \"$A\"'B'\"\""),
        ("tool $'\\x4@'", "1", "tool $'\\x4''1'$''"),
        ("@ tool", "time", "'time' tool"),
    ] {
        assert_eq!(fill(source, value).unwrap().shown, shown);
    }
}

#[test]
fn a_value_cannot_end_a_heredoc() {
    for source in ["tool <<'END'\n@\nother\nEND", "tool <<-END\n\t@\nother\nEND"] {
        assert!(fill(source, "END").is_err_and(|error| error.to_string().contains("heredoc")), "{source}");
        assert!(fill(source, "ENDS").is_ok(), "{source}");
    }
}

#[test]
fn a_value_in_a_heredoc_is_shown_as_it_arrives() {
    assert_eq!(fill("tool <<END\n@\nEND", r#"'a' "b" $c"#).unwrap().shown, "tool <<END\n'a' \"b\" \\$c\nEND");
}

#[test]
fn a_placeholder_that_bash_would_join_to_what_precedes_it_is_refused() {
    for source in ["tool \\@ \\@", "tool \"$@\"", "tool $\\\n@", "tool $'\\@'"] {
        assert!(fill(source, "a b").is_err_and(|error| error.to_string().contains("right before")), "{source}");
    }
    for source in ["tool \\\\@", "tool \"\\$@\"", "tool '$@ \\@'", "tool \\\n@"] {
        assert!(fill(source, "a b").is_ok(), "{source}");
    }
}

#[test]
fn a_hazard_is_found_behind_any_launcher() {
    let launchers = [
        "busybox",
        "command -p",
        "nohup",
        "setsid -w",
        "unshare -n",
        "chroot /srv",
        "chrt -f 10",
        "taskset -c 1",
        "env -u A -C / B=1",
        "env -i",
        "exec -a x",
        "flock -w 5 lock",
        "ionice -c 3",
        "nice -n 5",
        "nice -5",
        "nsenter -t 1 -n",
        "stdbuf -oL",
        "stdbuf -o L",
        "strace -ff -o out",
        "strace -DD",
        "/usr/bin/time -f %e",
        "timeout -k 1 5",
        "timeout $LIMIT",
        "timeout --new-flag 5",
        "xargs -n 1",
        "xargs -I{}",
        "nice timeout 5 env",
    ];
    let hazard = |source: &str| Template::new(&source.replace('@', "{{ v }}")).unwrap().uses()[0].hazard;
    for launcher in launchers {
        for command in [
            "@ now",
            "python3.11 -c @",
            "node18 -e @",
            "deno -e @",
            "ssh host ls @",
            "watch -n 5 ls @",
            "watch @",
            "flock lock -c @",
        ] {
            assert!(hazard(&format!("{launcher} {command}")).is_some(), "{launcher} {command}");
        }
        assert!(hazard(&format!("echo @ | {launcher} sh")).is_some(), "{launcher}");
        for command in ["ls @", "psql -c @", "watch -n @ ls"] {
            assert_eq!(hazard(&format!("{launcher} {command}")), None, "{launcher} {command}");
        }
    }
    assert!(hazard("watch --new-flag ls @").is_some());
}
