//! The service beside `vetsh check`, on every shared command. Nothing here runs one.

use serde_json::json;

use crate::hooks::{checked, commands, is_about_a_tree};
use crate::support::Scratch;
use crate::support::service::Service;

#[test]
fn the_service_decides_as_check_does() {
    let (mut total, mut differing) = (0, Vec::new());
    for (policy, commands) in commands() {
        let scratch = Scratch::with_policy(&policy);
        let service = Service::new(&scratch, &[]);
        let ours = checked(&scratch, &commands);
        // A batch has a time limit, which a large one would meet on a busy machine.
        let batches = commands.chunks(500).flat_map(|commands| {
            let body = json!({"commands": commands, "cwd": scratch.work, "home": scratch.home, "clean_trees": true});
            service.post("/v1/check/batch", &body).json()["verdicts"].as_array().unwrap().clone()
        });
        let batched: Vec<_> = batches.collect();
        assert_eq!((ours.len(), batched.len()), (commands.len(), commands.len()));
        for ((command, cli), batched) in commands.iter().zip(ours).zip(batched) {
            let body = json!({"command": command, "cwd": scratch.work, "home": scratch.home, "clean_trees": true});
            assert_eq!(service.post("/v1/check", &body).json(), batched, "{command}");
            total += 1;
            // Only a scan of the tree can show that xargs would split no name.
            let needs_scan =
                cli["decision"] == "allow" && batched.to_string().contains("an argument from standard input");
            if cli["decision"] != batched["decision"] && !is_about_a_tree(&cli.to_string()) && !needs_scan {
                differing
                    .push(format!("{command}: {} from check, {} from the service", cli["message"], batched["message"]));
            }
        }
    }
    println!("compared {total} commands");
    assert!(total > 0 && differing.is_empty(), "{}", differing.join("\n"));
}
