//! A contained command beside other sandboxes, and what a large repository adds to it.

mod report;
#[path = "../tests/support/mod.rs"]
mod support;

use report::{compare, median, time};
use support::workspace::Project;

const POLICY: &str = "workspace: {write: [.]}";
const BWRAP: [&str; 9] = ["--unshare-all", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--bind"];

fn main() {
    let mut project = Project::new(POLICY);
    project.vetsh = project.install();
    project.write("app.log", "GET /api/v1/orders status=200\nPOST /charge status=502\n".repeat(50));
    project.write("build.sh", "echo built > out");
    project.write(".gitignore", "out\n");
    project.set_up("git add . && git commit -qm more");
    let srt = r#"{"network": {"allowedDomains": [], "deniedDomains": []},
        "filesystem": {"allowWrite": ["."], "denyRead": [], "denyWrite": []}}"#;
    project.write("../.srt-settings.json", srt);

    let commands = [("one stage", "sh build.sh"), ("three stages", "cat app.log | sh build.sh | head -n 1")];
    for (what, command) in commands {
        assert_eq!(project.fate(command), "contained");
        let ours = || time(&mut project.vetsh(&["-c", command]));
        let bwrap =
            || time(project.command("bwrap").args(BWRAP).args([&project.work; 2]).args(["bash", "-c", command]));
        compare(
            &format!("A contained command of {what} in a repository, to `bwrap --unshare-all`"),
            300,
            ours,
            bwrap,
            1.0,
        );
        if let Some(srt) = report::peer("SRT") {
            let srt = || time(project.scratch.command(&srt).args(["-c", command]));
            compare("The same, to `srt`", 20, ours, srt, 0.05);
        }
    }

    let mut large = Project::new(POLICY);
    large.vetsh = project.vetsh.clone();
    for index in 0..report::runs(50_000) {
        large.write(format!("src/m{}/p{}/file{index}.rs", index % 50, index % 2000 / 50), format!("// {index}\n"));
    }
    large.set_up("git add . && git -c gc.auto=0 commit -qm large && echo edit >> src/main.txt && echo new > new.txt");
    // Until then, both git and the checkpoint must read each file again.
    std::thread::sleep(std::time::Duration::from_secs(3));
    large.set_up("git status");
    let (mut added, mut status) = (Vec::new(), Vec::new());
    for round in 0..report::runs(21) {
        // Each checkpoint differs from the last.
        large.write("new.txt", round.to_string());
        let run = |project: &Project| time(&mut project.vetsh(&["-c", "touch out"]));
        added.push(run(&large) - run(&project));
        status.push(time(large.command("git").arg("status")));
    }
    report::ratio(
        "What 50,000 files add in scans and the checkpoint, to `git status`",
        median(added).max(0.0),
        median(status),
        2.0,
    );
}
