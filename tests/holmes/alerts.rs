use serde_json::{Value, json};

use crate::support::model::{Server, Step, call, say};
use crate::support::{Scratch, output};

#[test]
fn each_chosen_alert_gets_a_conversation_with_its_runbook_and_the_skills() {
    let alert = |name, team| json!({"labels": {"alertname": name, "team": team}, "annotations": {"runbook": "Check the disk."}});
    let scratch = Scratch::new();
    scratch.write(
        "alerts.json",
        json!([
            alert("DiskFull", "a"),
            alert("Other", "a"),
            alert("DiskSlow", "b"),
            alert("DiskGone", "a"),
            alert("DiskLast", "a")
        ])
        .to_string(),
    );
    scratch.write("../.holmes/config.yaml", "custom_skill_paths: [skills]\nalertmanager_label: team=a");
    scratch.write(
        "../.holmes/skills/disks/SKILL.md",
        "\u{feff}---\r\ndescription: When a disk fills\r\n---\r\nLook at inodes.\r\n",
    );
    let model =
        Server::scripted([call("fetch_skill", json!({"skill_id": "disks"})), say("Inodes."), say("Unplugged.")]);
    let args = [
        "investigate",
        "alertmanager",
        "--alertmanager-file",
        "alerts.json",
        "--alertmanager-alertname",
        "Disk",
        "-n",
        "2",
    ];
    let ran = output(model.holmes(&scratch, &args).args(["--json-output-file", "out.json"]));
    assert_eq!(ran.assert(0, "").out, "# DiskFull\n\nInodes.\n# DiskGone\n\nUnplugged.\n");
    let [first, second, third] = &model.requests()[..] else { panic!() };
    assert!(
        first.text.contains("disks: When a disk fills")
            && first.text.contains("Check the disk.")
            && !third.text.contains("DiskFull")
    );
    assert_eq!(second.results(), ["Look at inodes."]);
    let report: Value = serde_json::from_str(&scratch.read("out.json")).unwrap();
    assert_eq!(json!([report[1]["issue"]["name"], report[1]["result"]["result"]]), json!(["DiskGone", "Unplugged."]));
}

#[test]
fn a_fetch_that_fails_is_a_failure() {
    let alertmanager = Server::scripted([Step::Raw(401, "", String::new())]);
    let args = [
        "investigate",
        "alertmanager",
        "--alertmanager-username",
        "u",
        "--alertmanager-password",
        "p",
        "--alertmanager-url",
    ];
    output(Scratch::new().holmes(&args).arg(format!("{}/prefix/", alertmanager.url)))
        .assert(1, "cannot fetch the alerts: status 401");
    let head = &alertmanager.requests()[0].head;
    assert!(
        head.starts_with("GET /prefix/api/v2/alerts?active=true&silenced=false&inhibited=false ")
            && head.contains("Basic dTpw"),
        "{head}"
    );
}

#[test]
fn an_endless_list_of_alerts_is_refused() {
    let server = Server::scripted([Step::Endless(200, "[".repeat(1 << 16), std::time::Duration::ZERO)]);
    let args = ["investigate", "alertmanager", "--alertmanager-url", &server.url];
    output(&mut server.holmes(&Scratch::new(), &args)).assert(1, "larger than 16 MiB");
}
