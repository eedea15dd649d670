//! Containment as a user meets it. `tests/live/escapes.rs` has what a stage must not be able to do.

use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::kernel::{NO_LANDLOCK, UBUNTU_22_04};
use crate::support::terminal::Session;
use crate::support::workspace::Project;
use crate::support::{eventually, output};

const POLICY: &str = "{workspace: {write: [.]}, subshells: ask}";

#[test]
fn local_work_runs_unasked_and_is_masked_and_logged() {
    let project = Project::new(POLICY);
    project.set_up("git config core.hooksPath tools/hooks");
    project.write("build.sh", "mkdir out; echo built > out/a; echo password=made-up-value-123; exit 3");
    let report = project.call(&["--json", "-c", "sh build.sh"]).json();
    assert_eq!(
        (&report["exit_status"], &report["contained"], &report["confined"]),
        (&3.into(), &true.into(), &true.into())
    );
    assert!(report["stdout"].as_str().unwrap().starts_with("password=[masked:"), "{report}");
    assert!(report["message"].as_str().unwrap().contains("`# vetsh: outside`"), "{report}");
    assert_eq!(project.logged()[0]["contained"], true);

    let edits =
        "sed -i s/built/edited/ out/a && cp out/a b && echo more >> b; while read l; do echo \"<$l>\"; done < b";
    assert_eq!(project.run(edits).assert(0, "").out, "<edited>\n<more>\n");
    assert_eq!(project.names("."), [".git", "b", "build.sh", "out", "src"]);
}

#[test]
fn each_kind_of_command_has_its_fate() {
    let project = Project::new(
        "{workspace: {write: [.], read: [.env.test], ports: [3000]}, subshells: ask, reach: {hosts: [localhost]},
          allow: [make test, mkdir, npm publish, docker compose up, {prefix: make deploy, outside: true}], ask: [make clean]}",
    );
    project.set_up("mkdir -p .venv/bin && cp /bin/true .venv/bin/helm && ln -s /etc system && touch .env .env.test");
    let fates = [
        ("make test", "contained"),
        ("make deploy", "allow"),
        ("make clean", "person"),
        ("mkdir a", "allow"),
        ("npm publish", "person"),
        ("helm list", "contained"),
        ("timeout 5 helm list", "contained"),
        ("# vetsh: outside\nmake test", "person"),
        ("kubectl get pods > pods.txt", "contained"),
        ("bash -c 'kubectl get pods | python3 x.py'", "contained"),
        ("kubectl get cm a -o jsonpath={.data.password} | python3 x.py", "person"),
        ("export LD_PRELOAD=./x.so; kubectl get pods", "person"),
        ("export ANY=1; kubectl get pods", "person"),
        ("export ANY=1; make", "contained"),
        ("for p in $(kubectl get pods); do echo $p; done", "person"),
        ("for f in $(ls); do wc -l $f; done", "contained"),
        ("for f in $(ls); do git add $f; done", "person"),
        ("make && git push", "person"),
        ("cp /etc/hostname .", "contained"),
        ("cp a /etc/", "person"),
        ("touch system/a", "person"),
        ("cd /etc && touch a", "person"),
        ("rm -r .vscode", "person"),
        ("sed -i s/a/b/ /etc/hosts", "deny"),
        ("echo a > system/a", "deny"),
        ("echo a > .env", "deny"),
        ("python3 x.py .env", "person"),
        ("python3 x.py .env.test", "contained"),
        ("find . -name '*.o' -delete", "contained"),
        ("curl -o page localhost:3000", "contained"),
        ("curl -o page localhost:3001", "person"),
        ("curl -d a localhost:3000", "person"),
        ("GIT_DIR=other git commit -m a", "person"),
        ("git -c core.hooksPath=h commit -m a", "person"),
        ("git config core.pager user.name", "person"),
        ("git config --global core.editor a.sh", "person"),
        ("git rm --cached --no-cached a", "person"),
        ("docker compose up", "person"),
        ("make serve & PID=$!; sleep 1; kill $PID", "contained"),
        ("make serve & SERVER_PID=$!; sleep 1; kill $PID", "person"),
        ("make serve & kill $(lsof -ti :3000)", "person"),
        ("kill 1", "person"),
    ];
    let wrong: Vec<_> = fates.iter().filter(|(command, fate)| project.fate(command) != *fate).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    project.run("cargo build & docker push web").assert(126, "`docker image push`");
}

#[test]
fn replay_shows_what_a_workspace_would_contain_and_suggest_counts_no_prompt_for_it() {
    let project = Project::new("{}");
    project.run("touch a").assert(126, "needs approval");
    project.write("../.config/vetsh/policy.yaml", POLICY);
    assert!(project.call(&["policy", "replay"]).out.starts_with("ask -> contained, 1 time: touch a"));
    project.call(&["policy", "suggest"]).assert(0, "0 of 0 prompts");
}

#[test]
fn the_modes_and_an_empty_list_hold() {
    let fate = |policy, command| Project::new(policy).fate(command);
    assert_eq!(fate("{workspace: {write: [.]}, deny_asks: true}", "make"), "contained");
    assert_eq!(fate("{workspace: {write: [.]}, deny_asks: true}", "make; git push"), "deny");
    assert_eq!(fate("{workspace: {write: [.]}, confirm_all: true}", "make"), "person");
    assert_eq!(fate("{workspace: {write: [.]}, sandbox: off}", "make > log"), "person");
    assert_eq!(fate("{workspace: {write: [.]}}", "make $(nproc)"), "deny");

    let project = Project::new("{workspace: {write: []}}");
    project.write("try.sh", "echo kept > $TMPDIR/a && cat $TMPDIR/a && touch b");
    assert_eq!(project.run("sh try.sh").assert(1, "Read-only file system").out, "kept\n");
    for wrong in ["{write: [/]}", "{write: [$HOME]}", "{ports: [70000]}", "{hosts: ['http://a']}", "{writes: [.]}"] {
        project.write("../.config/vetsh/policy.yaml", format!("workspace: {wrong}"));
        project.call(&["check", "ls"]).assert(2, "policy.yaml:1:");
    }
}

#[test]
fn the_home_directory_and_its_settings_are_never_the_project() {
    let project = Project::new(POLICY);
    project.write("../.tool/config", "");
    let script = project.write("plant.sh", "touch planted");
    for directory in [project.home.clone(), project.home.join(".tool"), project.work.join(".git")] {
        let ran = output(project.vetsh(&["-c", &format!("sh {}", script.display())]).current_dir(&directory));
        assert!(ran.status != 0 && !directory.join("planted").exists(), "{ran:?}");
    }
    for directory in [&project.home, std::path::Path::new("/etc")] {
        let ran = output(project.vetsh(&["check", "touch planted"]).current_dir(directory));
        assert!(ran.out.contains("outside the workspace"), "{ran:?}");
    }
    output(project.vetsh(&["-c", "touch ../made"]).current_dir(project.work.join("src"))).assert(0, "");
    project.call(&["--project", "src", "-c", "touch other"]).assert(126, "outside the workspace");
}

#[test]
fn where_the_machine_cannot_contain_a_person_is_asked_and_doctor_says_why() {
    let project = Project::new("{workspace: {write: [.]}, allow: [sh make.sh]}");
    project.write("make.sh", "touch made");
    let mut forbidden = project.command("unshare");
    let script = r#"echo 0 > /proc/sys/user/max_user_namespaces; "$0" doctor; "$0" -c 'sh make.sh > log'"#;
    let ran = output(forbidden.args(["-Ur", "sh", "-c", script, crate::support::VETSH]));
    ran.assert(126, "cannot be contained here");
    assert!(
        ran.out.contains("cannot make a user namespace") && ran.out.contains("max_user_namespaces=10000"),
        "{ran:?}"
    );
    for kernel in [NO_LANDLOCK, UBUNTU_22_04] {
        output(&mut kernel.under(project.vetsh(&["-c", "sh make.sh"]))).assert(126, "cannot be contained here");
        assert!(output(&mut kernel.under(project.vetsh(&["doctor"]))).out.contains("use Linux 5.19"));
    }
    assert!(!project.has("made") && !project.has("log"));
    assert!(project.call(&["doctor"]).out.contains(&format!("stages can write {}", project.work.display())));
}

#[test]
fn git_commits_in_a_work_tree_a_linked_one_and_a_submodule() {
    let project = Project::new(POLICY);
    project.set_up(
        "git worktree add -q ../linked && git clone -q . ../library &&
         git -c protocol.file.allow=always submodule -q add ../library library && git commit -qm library",
    );
    for directory in ["library", ".", "../linked"] {
        project.write(format!("{directory}/.env"), "SECRET=1");
        let command = "echo new > new && git checkout -qb topic && git add -A && git commit -qm second";
        let command = command.replace("topic", &format!("topic{}", directory.len()));
        output(project.vetsh(&["-c", &command]).current_dir(project.work.join(directory))).assert(0, "");
        let committed = project.set_up(&format!("git -C {directory} show --format=%s --name-only"));
        assert_eq!(committed.replace("library\n", ""), "second\n\nnew\n", "in {directory}");
    }
    project.run("mkdir fresh && cd fresh && git init -q && touch a && git add a && git commit -qm a").assert(0, "");
    assert_eq!(project.set_up("git -C fresh log --format=%s"), "a\n");
}

#[test]
fn git_stashes_merges_and_rebases_in_its_stage() {
    let project = Project::new(POLICY);
    let commands = [
        "echo edit >> src/main.txt; touch new; git stash -u && git stash pop && git add . && git commit -m edit",
        "git switch -c topic HEAD~ && git mv src/main.txt src/moved.txt && git commit -m move && git tag moved",
        "git rebase main && git switch main && git merge --no-ff topic && git revert --no-edit topic",
        "mkdir .github && git cherry-pick topic",
    ];
    for command in commands {
        project.run(command).assert(0, "");
    }
    assert_eq!(project.read("src/moved.txt"), "first\nedit\n");
}

#[test]
fn a_person_decides_when_git_would_run_another_program_or_add_a_gitlink() {
    let cases = [
        ("printf '#!/bin/sh' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit", "git commit -m a", "git add ."),
        ("mkdir h; cp /bin/true h/post-commit; git config core.hooksPath h", "git commit -m a", "git tag a"),
        ("git config --global commit.gpgsign true", "git commit -m a", "git add ."),
        ("git config filter.x.clean ./x; echo '*.txt filter=x' > .gitattributes", "git add .", "git branch b"),
        ("git config merge.x.driver ./x; echo '* merge=x' > .gitattributes", "git merge b", "git commit -m a"),
        (
            "git switch -qc b; mkdir .vscode; touch .vscode/a; git add .; git commit -qm b; git switch -q main; git branch c",
            "git switch b",
            "git switch c",
        ),
        (
            "git switch -qc b; touch .envrc; git add .; git commit -qm b; git switch -q main",
            "git rebase b",
            "git stash",
        ),
        ("touch .mcp.json; git add .; git commit -qm b; echo a > .mcp.json", "git stash", "git revert HEAD~"),
        ("touch .mcp.json; git add .; git commit -qm b", "git revert HEAD", "git merge HEAD~"),
        ("git branch b", "git checkout src", "git checkout b"),
        ("git clone -q . nested", "rm -rf nested", "rm -rf src"),
        ("git clone -q . nested", "git add -A", "git add src"),
        ("git init -q ../other; mkdir in; echo 'gitdir: ../../other/.git' > in/.git", "git -C in commit", "git commit"),
    ];
    for (set_up, asked, contained) in cases {
        let project = Project::new(POLICY);
        assert_eq!(project.fate("git commit -m a"), "contained");
        project.set_up(set_up);
        assert_eq!([project.fate(asked), project.fate(contained)], ["person", "contained"], "{set_up}");
    }

    // What was to be contained has not been approved, so it stops if that is no longer possible.
    let project = Project::new(POLICY);
    project.write("nest.sh", "git clone -q . nested");
    project.run("sh nest.sh && git add -A").assert(126, "would add the repository");
}

#[test]
fn undo_restores_what_a_contained_command_removed() {
    let project = Project::new(POLICY);
    let files: [(&str, &[u8]); 3] =
        [("src/main.txt", b"edited\r\n"), ("src/new/é.bin", b"\0\xff\x01"), ("src/clean", b"a")];
    project.write("src/clean", "a");
    project.set_up("git add . && git commit -qm clean");
    for (name, content) in files {
        project.write(name, content);
    }
    project.run("rm -rf src").assert(0, "");
    assert!(!project.has("src"));
    project.call(&["undo"]).assert(0, "");
    for (name, content) in files {
        assert_eq!(std::fs::read(project.work.join(name)).unwrap(), content);
    }
}

#[test]
fn undo_leaves_what_is_ignored_by_git_settings_that_a_variable_names() {
    let project = Project::new(POLICY);
    project.write("../settings", "[core]\nexcludesFile = ~/ignored\n");
    project.write("../ignored", "*.log\n");
    for args in [&["-c", "touch made made.log"][..], &["undo"]] {
        output(project.vetsh(args).env("GIT_CONFIG_GLOBAL", project.home.join("settings"))).assert(0, "");
    }
    assert_eq!(project.names("."), [".git", "made.log", "src"]);
}

#[test]
fn hooks_are_read_only_where_git_settings_that_a_variable_names_have_them() {
    let project = Project::new(POLICY);
    project.write("../settings", "[core]\nhooksPath = checks\n");
    project.write("checks/README", "");
    for variable in ["GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"] {
        let mut vetsh = project.vetsh(&["-c", "touch checks/pre-commit"]);
        output(vetsh.env(variable, project.home.join("settings"))).assert(1, "Read-only file system");
    }
}

#[test]
fn a_time_limit_or_a_kill_leaves_nothing_behind() {
    let project = Project::new(POLICY);
    let mark = format!("{}/forever", project.home.display());
    project.write(
        "../forever",
        "trap '' TERM; [ \"$1\" ] || setsid sh \"$0\" again & echo {} > .mcp.json; while :; do sleep 1; done",
    );
    let command = format!("sh {mark}");
    let is_clean = || {
        project.set_up("rm -f .mcp.json.*");
        project.processes(&mark).is_empty() && project.names(".") == [".git", "src"]
    };
    project.call(&["--timeout", "1", "-c", &command]).assert(124, "timed out");
    assert!(is_clean(), "{:?}", project.names("."));

    // Most rounds fall into the setting up. In two of three, every process of ours is killed, the keeper too.
    let mut rng = fastrand::Rng::with_seed(16);
    for round in 0..24 {
        let mut child = project.vetsh(&["-c", &command]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        match round % 4 {
            0 => eventually(|| project.has(".mcp.json")),
            _ => std::thread::sleep(std::time::Duration::from_millis(rng.u64(..60))),
        }
        let mut victims = vec![child.id() as i32];
        let mut next = 0;
        while let Some(id) = victims.get(next).filter(|_| round % 3 > 0) {
            let children = std::fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap_or_default();
            victims.extend(children.split_whitespace().map(|id| id.parse::<i32>().unwrap()));
            next += 1;
        }
        for id in victims.into_iter().rev() {
            let _ = kill(Pid::from_raw(id), Signal::SIGKILL);
        }
        child.wait().unwrap();
        // With nobody left to do it, the next command clears up.
        eventually(|| (round % 3 == 0 || project.run("rm -f none").status == 0) && is_clean());
    }
    assert!(!std::fs::read_to_string("/proc/self/mountinfo").unwrap().contains(&*project.home.to_string_lossy()));
}

#[test]
fn a_command_that_ends_leaves_the_guards_of_one_that_goes_on() {
    let project = Project::new(POLICY);
    project.write("wait.sh", "touch started; until [ -e go ]; do sleep 0.02; done; touch .claude/planted; touch tried");
    let left = project.run("sh wait.sh > /dev/null 2>&1 &");
    left.assert(0, "processes go on in the sandbox");
    eventually(|| project.has("started"));
    project.run("touch other").assert(0, "");
    project.run("touch go").assert(0, "");
    eventually(|| project.has("tried") && !project.has(".claude"));
    assert!(!project.names(".").iter().any(|name| name.starts_with(".claude")));

    let left = project.run("sleep 9999 &");
    let stop = left.err.split('`').nth(1).unwrap();
    project.run(stop).assert(0, "");
    eventually(|| !project.has(".claude"));
}

#[test]
fn read_lets_in_what_it_names_and_no_login_below_that() {
    let project = Project::new("workspace: {write: [.], read: [.env.test, ~/.config, ~/.npmrc]}");
    let files = [".env", ".env.test", "../.config/tool", "../.config/gh/hosts.yml", "../.npmrc", "../.other"];
    for file in files {
        project.write(file, format!("<{file}>\n"));
    }
    project.write("read.sh", format!("cat {} | grep '<'; echo more >> .env.test", files.join(" ")));
    assert_eq!(project.run("sh read.sh").assert(2, "Read-only").out, "<.env.test>\n<../.config/tool>\n<../.npmrc>\n");
}

#[test]
fn a_stage_does_not_get_the_terminal() {
    let project = Project::new(POLICY);
    let command = "test -t 0; echo read=$?; sh try.sh";
    project.write("try.sh", "test -t 0; echo contained=$?; true < /dev/tty");
    let (_, screen) = Session::start(&mut project.vetsh(&["-c", command]), "").finish();
    assert!(screen.contains("read=0") && screen.contains("contained=1") && screen.contains("cannot open"), "{screen}");
}
