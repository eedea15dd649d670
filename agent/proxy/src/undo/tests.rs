//! Checkpoints against real git.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use super::scan::{Trust, scan};
use super::snapshot::Content;
use super::store::Store;
use super::{History, LIMITS, Undone};

const COMMITTED: &str = "mkdir src; echo one > src/a; echo two > src/b; echo '*.log' > .gitignore; commit";

/// A repository in `work`, beside the folders `state` and `outside`.
struct Project {
    root: TempDir,
    history: History,
}

impl Project {
    fn new(setup: &str) -> Project {
        let root = tempfile::tempdir().unwrap();
        let real = root.path().canonicalize().unwrap();
        fs::create_dir(real.join("work")).unwrap();
        fs::create_dir(real.join("outside")).unwrap();
        let history = History { top: real.join("work"), state: real.join("state"), limits: LIMITS };
        let project = Project { root, history };
        project.sh(&format!("git init -q; {setup}"));
        project
    }

    /// As in a large repository, whose clean files are left to Git.
    fn borrowing(setup: &str) -> Project {
        let mut project = Project::new(setup);
        project.history.limits.files_copied_unasked = 0;
        project
    }

    fn sh(&self, script: &str) -> String {
        let prelude =
            "git() { command git -c user.name=t -c user.email=t@example.com -c protocol.file.allow=always \"$@\"; }
            commit() { git add -A; git commit -qm change; }";
        let mut bash = Command::new("bash");
        bash.env_clear().env("PATH", "/usr/bin:/bin").env("HOME", self.root.path()).current_dir(&self.history.top);
        let done = bash.args(["-ec", &format!("{prelude}\n{script}")]).output().unwrap();
        assert!(done.status.success(), "{script}: {}", String::from_utf8_lossy(&done.stderr));
        done.stdout.escape_ascii().to_string().replace("\\n", "\n")
    }

    /// Every name, mode, link and content outside `.git`.
    fn files(&self) -> String {
        self.sh("find . -name .git -prune -o -printf '%p %y %m %l\\n' -type f -exec cksum {} + | sort")
    }

    fn checkpoint(&self) -> u64 {
        let checkpoint = self.history.checkpoint("test").unwrap();
        assert_eq!(checkpoint.notes, [""; 0]);
        checkpoint.id
    }

    fn undo(&self) -> Undone {
        self.history.undo(None).unwrap().unwrap()
    }

    fn store(&self) -> Store {
        Store::open(&self.history.state, &self.history.top).unwrap()
    }

    fn objects(&self) -> usize {
        fs::read_dir(self.store().objects()).unwrap().count()
    }

    /// Checks that `damage` can be undone, and the undo too.
    fn survives(&self, damage: &str) {
        let before = self.files();
        let id = self.checkpoint();
        self.sh(damage);
        let after = self.files();
        assert_ne!(before, after);
        let undone = self.undo();
        assert_eq!((self.files(), undone.left), (before.clone(), vec![]), "{damage}");
        self.history.undo(undone.way_back).unwrap().unwrap();
        assert_eq!(self.files(), after, "{damage}");
        self.history.undo(Some(id)).unwrap().unwrap();
        assert_eq!(self.files(), before, "{damage}");
    }
}

#[test]
fn every_kind_of_work_comes_back() {
    let setup = format!(
        "{COMMITTED}; echo gone > gone; echo clean > src/clean; commit; rm gone; chmod 600 src/clean
        echo staged > src/a; git add src/a; echo edited >> src/a; ln -s nowhere src/link; : > src/empty
        mkdir -m 700 src/private; echo run > src/private/tool; chmod 755 src/private/tool
        echo odd > $'src/\\xff\\n*'"
    );
    for project in [Project::new(&setup), Project::borrowing(&setup)] {
        project.survives("rm -rf src");
        project.survives("mv src lib; echo back > gone; echo new > ':(top)x'");
        project.survives("echo TWO > src/b; chmod 644 src/clean; chmod 755 src/private; ln -sfn a src/link");
        project.survives("rm -r src/b src/private; mkdir -p src/b/c; echo x > src/b/c/d; echo y > src/private");
    }
}

#[test]
fn a_read_only_folder_is_no_obstacle() {
    let project = Project::new(&format!("{COMMITTED}; chmod 555 src"));
    project.survives("echo more >> src/a; mkdir made; echo new > made/new; chmod 500 made");
    project.sh("chmod 755 src");
}

#[test]
fn a_repository_needs_no_commit() {
    Project::borrowing("echo a > staged; git add staged; echo b > loose").survives("rm staged loose; echo c > new");
}

#[test]
fn a_linked_work_tree_has_its_own_checkpoints() {
    let mut project = Project::borrowing(&format!("{COMMITTED}; git worktree add -q ../linked"));
    project.checkpoint();
    project.history.top.set_file_name("linked");
    assert!(project.history.list().unwrap().is_empty());
    project.survives("rm -r src");
}

#[test]
fn submodules_and_nested_repositories_are_covered() {
    let project = Project::borrowing(&format!(
        "{COMMITTED}; (cd ../outside; git init -q; echo lib > lib; commit); git submodule -q add ../outside sub; commit
        echo edit >> sub/lib; echo kept > sub/own.log; git init -q nested; echo n > nested/n"
    ));
    project.survives("rm sub/lib sub/own.log; echo new > sub/new.log; echo changed > nested/n");
    project.sh("rm sub/own.log");
    project.survives("rm -rf sub nested");
}

#[test]
fn converted_files_come_back_byte_for_byte() {
    let project = Project::borrowing(
        "git config core.autocrlf true; git config filter.rot.clean 'tr a-z n-za-m'
        printf 'eol text eol=crlf\\nrot filter=rot\\n' > .gitattributes
        printf 'a\\r\\nb\\n' > mixed; printf 'a\\n' > unix; printf 'a\\r\\n' > eol; echo same size > rot; commit",
    );
    project.survives("rm mixed unix eol rot");
}

#[test]
fn clean_files_are_left_to_git_until_head_loses_them() {
    let project = Project::borrowing(COMMITTED);
    project.checkpoint();
    assert_eq!(project.objects(), 1, "only .gitignore is copied");
    project.sh("rm -rf .git src/a; git init -q");
    assert_eq!(project.undo().left, ["`src/a` is left as it is: Git no longer has its content"]);
    assert_eq!(project.objects(), 2, "src/b is copied now");
}

#[test]
fn undo_passes_over_checkpoints_that_change_nothing() {
    let project = Project::new(COMMITTED);
    let before = project.history.checkpoint("ls").unwrap().id;
    project.sh("touch src/a; echo x > x.log");
    assert_eq!(project.history.checkpoint("rm -rf src").unwrap().id, before);
    assert!(project.history.undo(None).unwrap().is_none());
    project.sh("rm -rf src");
    project.history.checkpoint("npm test").unwrap();
    project.sh("mkdir .cache; echo '*' > .cache/.gitignore");
    let commands: Vec<_> = project.history.list().unwrap().into_iter().map(|label| label.command).collect();
    assert_eq!(commands, ["npm test", "rm -rf src"]);
    assert_eq!(project.undo().restored, ["src/a", "src/b"]);
    assert_eq!(project.sh("cat .cache/.gitignore"), "*\n");
}

#[test]
fn files_that_were_ignored_are_left_alone() {
    let project =
        Project::new(&format!("{COMMITTED}; echo a > a.log; mkdir env; echo '*' > env/.gitignore; : > env/x"));
    project.checkpoint();
    project.sh("rm .gitignore env/.gitignore; echo more >> a.log; : > b.log; : > new");
    assert_eq!(project.undo().removed, ["new"]);
    assert_eq!(project.sh("cat a.log b.log env/x"), "a\nmore\n");
}

#[test]
fn files_that_are_ignored_now_are_left_alone() {
    let project = Project::new(&format!("{COMMITTED}; echo old > notes; echo same > same"));
    let id = project.checkpoint();
    project.sh("printf 'notes\\nsame\\nmade\\n' >> .gitignore; echo new > notes; echo made > made");
    assert_eq!(project.undo().left, ["`notes` is left as it is: it is ignored now"]);
    assert_eq!(project.sh("cat notes made"), "new\nmade\n");
    project.history.undo(Some(id)).unwrap();
    assert_eq!(project.sh("cat notes"), "old\n");
}

#[test]
fn the_repository_is_not_written() {
    let project = Project::borrowing(&format!("{COMMITTED}; touch src/a; echo new > new"));
    let repository = || project.sh("find .git -printf '%p %s %C@\\n' | sort");
    let before = repository();
    project.survives("rm -r src; echo x > x");
    assert_eq!(repository(), before);
}

#[test]
fn nothing_that_a_repository_names_is_run() {
    let project = Project::borrowing(&format!(
        r#"{COMMITTED}; git init -q sub; (cd sub; echo s > s; commit); commit; git init -q nested; echo n > nested/n
        spy=$HOME/spy; printf '#!/bin/sh\ntouch %s/outside/ran\nexit 1\n' "$HOME" > $spy; chmod +x $spy
        blob=$(git rev-parse HEAD:src/b); rm -f .git/objects/${{blob:0:2}}/${{blob:2}}
        for folder in . sub nested; do (
            cd $folder; echo '* filter=spy diff=spy' > .gitattributes; cp $spy .git/hooks/post-index-change
            for key in core.fsmonitor core.pager filter.spy.{{clean,smudge}} diff.spy.textconv remote.o.uploadpack; do
                git config $key $spy
            done
            git config remote.o.url $HOME/outside; git config remote.o.promisor true
        ) done; touch src/a sub/s"#
    ));
    project.survives("rm -r src sub/s; echo x > nested/x");
    assert_eq!(project.sh("ls ../outside"), "");
    assert_eq!(project.sh("git status > /dev/null || true; ls ../outside"), "ran\n", "plain git does run it");
}

#[test]
fn links_are_never_followed() {
    let project = Project::new(&format!("{COMMITTED}; echo secret > ../outside/a"));
    project.survives("rm -r src; ln -s ../outside src");
    project.survives("ln -sf ../../outside/a src/a");
    assert_eq!(project.sh("grep -rl secret ../state || true"), "");
    project.checkpoint();
    project.sh("ln -f ../outside/a src/b");
    assert_eq!(project.undo().restored, ["src/b"]);
    project.checkpoint();
    project.sh("rm -r src; ln -s ../outside src; echo src >> .git/info/exclude");
    assert_eq!(project.undo().left.len(), 3);
    assert_eq!(project.sh("ls ../outside; cat ../outside/a"), "a\nsecret\n");
}

#[test]
fn a_name_cannot_lead_out_of_the_files() {
    let project = Project::new("echo secret > ../outside/a; echo a > a");
    let mut tree = super::tree::Tree::open(&project.history.top).unwrap();
    assert!(tree.open_file(b"a").is_ok());
    for path in ["../outside/a", ".git/HEAD", "/a", "./a"] {
        assert!(tree.open_file(path.as_bytes()).is_err(), "{path}");
    }
}

#[test]
fn a_fifo_is_not_waited_for() {
    let mut project = Project::new(&format!("{COMMITTED}; rm src/a; mkfifo src/a pipe"));
    assert_eq!(project.history.checkpoint("x").unwrap().notes, ["`src/a` is not saved: it is not a regular file"]);
    project.sh("mkfifo src/.gitignore");
    project.history.limits.patience = Duration::from_millis(200);
    let error = project.history.checkpoint("x").unwrap_err();
    assert!(format!("{error:#}").contains("find . -type p"), "{error:#}");
}

#[test]
fn what_is_too_large_is_named_and_never_destroyed() {
    let mut project = Project::new("echo a > small; seq 1000 > big; seq 30 > first; seq 31 > second");
    project.history.limits.file_bytes = 1000;
    project.history.limits.checkpoint_bytes = 100;
    let notes = project.history.checkpoint("x").unwrap().notes;
    assert!(matches!(&notes[..], [a, b] if a.starts_with("`second`") && b.starts_with("`big`")), "{notes:?}");
    project.sh("rm first; seq 2000 > small; seq 3000 > new");
    let undone = project.undo();
    assert_eq!((undone.restored, undone.left.len()), (vec!["first".to_owned()], 2));
    assert_eq!(project.sh("tail -qn1 big small new"), "1000\n2000\n3000\n");
}

#[test]
fn old_checkpoints_are_pruned_by_count_and_by_size() {
    let mut project = Project::new("");
    project.history.limits.checkpoints = 4;
    for round in 1..=5 {
        project.sh(&format!("echo {round} > a; cp a twin"));
        project.checkpoint();
    }
    let ids = |project: &Project| project.store().ids().unwrap();
    assert_eq!((ids(&project), project.objects()), (vec![5, 4, 3], 3));
    project.history.limits.store_bytes = 10_000;
    project.sh("seq 3000 > a; rm twin");
    project.checkpoint();
    assert_eq!((ids(&project), project.objects()), (vec![6], 1));
    project.sh("rm a");
    assert_eq!(project.undo().restored, ["a"]);
}

#[test]
fn the_store_of_a_work_tree_that_is_long_gone_is_removed() {
    let project = Project::new("");
    let (state, gone) = (&project.history.state, Path::new("/no/such/work/tree"));
    for top in [gone, &project.history.top] {
        let checkpoints = Store::open(state, top).unwrap().objects().with_file_name("checkpoints");
        fs::File::open(checkpoints).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    Store::open(state, project.root.path()).unwrap();
    assert!(!Store::exists(state, gone) && Store::exists(state, &project.history.top));
}

#[test]
fn only_a_settled_file_is_taken_from_the_cache() {
    let project = Project::new("echo a > a");
    let store = project.store();
    let scanned = || scan(&project.history, &store, Trust::Recent).unwrap().snapshot;
    for is_settled in [true, false] {
        let mut planted = scanned();
        planted.entries[0].content = Content::Copied([0; 32]);
        planted.entries[0].is_settled = is_settled;
        store.save(&planted, None, "x").unwrap();
        assert_eq!(scanned().entries[0].hash() == Some(&[0; 32]), is_settled);
    }
}

#[test]
fn a_change_that_keeps_size_and_time_is_seen() {
    Project::borrowing(COMMITTED).survives("cp -p src/a ../outside; echo ONE > src/a; touch -r ../outside/a src/a");
}

#[test]
fn the_store_is_private_and_never_saves_itself() {
    let mut project = Project::new(COMMITTED);
    project.history.state = project.history.top.join("state");
    assert_eq!(project.checkpoint(), project.checkpoint());
    assert_eq!(project.sh("find state -perm /077"), "");
    assert_eq!(project.history.state.metadata().unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn damage_to_the_store_is_reported_and_healed() {
    let project = Project::new("echo a > a; echo b > b");
    project.checkpoint();
    project.sh("for object in ../state/undo/v1/*/objects/*; do : > $object; done; echo changed > a");
    assert_eq!(project.undo().left, ["`a` is left as it is: its saved content is damaged"]);
    assert_eq!(project.sh("ls -A; cat a"), ".git\na\nb\nchanged\n");
    project.sh("cd ../state/undo/v1/*; truncate -s 600 checkpoints/2; echo half > drafts/next");
    project.survives("rm a b");
}

#[test]
fn checkpoints_may_be_made_at_once() {
    let project = Project::new(COMMITTED);
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| assert_eq!(project.checkpoint(), 1));
        }
    });
    project.survives("rm -r src");
}

#[test]
fn an_edit_anywhere_in_a_large_tree_is_saved() {
    let project = Project::new("seq 4500 | split -l 1 -a 4 -d; commit; sleep 0.1");
    project.checkpoint();
    project.sh("for name in x0000 x1999 x2000 x4499; do echo edit >> $name; done");
    project.checkpoint();
    project.sh("rm x0000 x1999 x2000 x4499");
    project.undo();
    assert_eq!(project.sh("cat x0000 x1999 x2000 x4499 | xargs"), "1 edit 2000 edit 2001 edit 4500 edit\n");
}
