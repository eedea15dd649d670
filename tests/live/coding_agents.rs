//! Real coding agents, each with the hook that `vetsh hook install` writes, against a scripted model.
//!
//! Each runs with its default permissions, in a network namespace that has only loopback.

use std::process::Command;

use nix::sched::{CloneFlags, unshare};
use serde_json::{Value, json};

use crate::setting;
use crate::support::model::{KEY, Server, Step, say};
use crate::support::{Scratch, output, without_hashes};

const POLICY: &str = "workspace: {write: [.]}";
/// It makes the token up as it runs, so that the model could get it only from the output.
const CONTAINED: &str = r#"cd sub && python3 -c '
import os
open("../inside", "w").write("it'\''s $HOME `id` !")
try:
    open(os.path.expanduser("~/outside"), "w")
except OSError:
    print("the fence held")
print("ghp_" + "Ab1" * 12)
'"#;

struct Agent {
    host: &'static str,
    scratch: Scratch,
}

impl Agent {
    /// Moves this thread, and all that it starts, off the network.
    fn new(host: &'static str) -> Self {
        let scratch = Scratch::with_policy(POLICY);
        unshare(CloneFlags::CLONE_NEWNET).unwrap();
        output(scratch.command("ip").args(["link", "set", "lo", "up"])).assert(0, "");
        output(scratch.command("git").args(["init", "-q"])).assert(0, "");
        scratch.write("sub/file", "");
        if host == "gemini" {
            let settings = json!({
                "security": {"auth": {"selectedType": "gemini-api-key"}},
                "privacy": {"usageStatisticsEnabled": false},
                "general": {"enableAutoUpdate": false},
            });
            scratch.write("../.gemini/settings.json", settings.to_string());
        }
        Agent { host, scratch }
    }

    fn install(&self, options: &[&str]) {
        output(self.scratch.vetsh(&["hook", "install", self.host]).args(options)).assert(0, "");
    }

    fn command(&self, url: &str) -> Command {
        let tools = setting("VETSH_LIVE_TOOLS");
        let packages = format!("{tools}/agents/node_modules");
        let mut command = self.scratch.command("timeout");
        command.arg("120").env("PATH", format!("{tools}/node/bin:/usr/bin:/bin")).env("SHELL", "/bin/bash");
        match self.host {
            "claude" => {
                command.arg("node").arg(format!("{packages}/@anthropic-ai/claude-code/cli-wrapper.cjs"));
                command.args(["-p", "go"]).env("ANTHROPIC_BASE_URL", url).env("ANTHROPIC_API_KEY", KEY);
                command.env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
            }
            "codex" => {
                let config = format!(
                    "model = 'scripted'\nmodel_provider = 'test'\nsandbox_mode = 'workspace-write'\n\
                     approval_policy = 'on-request'\ncheck_for_update_on_startup = false\nanalytics.enabled = false\n\
                     model_providers.test = {{name = 'test', base_url = '{url}/v1'}}\n"
                );
                self.scratch.write("../.codex/config.toml", config);
                command.arg(format!("{packages}/.bin/codex")).args(["exec", "go"]);
            }
            "gemini" => {
                command.arg(format!("{packages}/.bin/gemini")).args(["-m", "gemini-2.5-pro", "-p", "go"]);
                command.env("GOOGLE_GEMINI_BASE_URL", url).env("GEMINI_API_KEY", KEY);
                command.env("GEMINI_CLI_TRUST_WORKSPACE", "true");
            }
            _ => {
                command.arg(format!("{packages}/.bin/copilot")).args(["-p", "go"]);
                command.env("COPILOT_PROVIDER_BASE_URL", format!("{url}/v1")).env("COPILOT_MODEL", "scripted");
                command.env("COPILOT_OFFLINE", "true").env("COPILOT_AUTO_UPDATE", "false");
            }
        }
        command
    }

    fn input(&self, command: &str) -> Value {
        if self.host == "codex" {
            json!({"cmd": command})
        } else {
            json!({"command": command, "description": "A test"})
        }
    }

    /// Has the model call the shell tool with each input in turn, and returns the results that it gets.
    fn converse(&self, flags: &[&str], inputs: &[Value]) -> Vec<String> {
        let tool = match self.host {
            "claude" => "Bash",
            "codex" => "exec_command",
            "gemini" => "run_shell_command",
            _ => "bash",
        };
        let script = inputs.to_vec();
        let server = Server::answering(move |request| {
            let done = results(&request.json).len();
            match script.get(done) {
                Some(input) if request.json["tools"].to_string().contains(tool) => {
                    Step::Call(vec![[format!("id{done}"), tool.into(), input.to_string()]])
                }
                _ => say("Done."),
            }
        });
        let ran = output(self.command(&server.url).args(flags));
        let all = server.requests().into_iter().map(|request| results(&request.json));
        let results = all.max_by_key(Vec::len).unwrap_or_default();
        assert!(ran.status == 0 && results.len() == inputs.len(), "{ran:?} {results:#?}");
        results
    }

    /// Returns what `pwd` prints after the contained command's `cd`.
    fn runs_a_contained_command(&self, flags: &[&str]) -> String {
        self.install(&[]);
        let commands = [CONTAINED, "pwd", "sudo true", "touch ~/asked # vetsh: outside"];
        let results = self.converse(flags, &commands.map(|command| self.input(command)));
        let [contained, directory, denied, asked] = &results[..] else { panic!("{results:#?}") };
        assert!(contained.contains("the fence held") && contained.contains("[masked:github-token]"), "{contained}");
        assert!(!contained.contains("Ab1Ab1") && !contained.contains("warning"), "{contained}");
        assert_eq!(self.scratch.read("inside"), "it's $HOME `id` !");
        assert!(denied.contains("vetsh: denied (privilege)") && asked.contains("vetsh: "), "{results:#?}");
        assert!(!self.scratch.has("../outside") && !self.scratch.has("../asked"));
        let lines = self.scratch.logged();
        assert!(lines.len() == commands.len() && lines[0]["outcome"] == "ran", "{lines:#?}");
        directory.clone()
    }
}

/// The results of tools in a request, whatever its dialect.
fn results(value: &Value) -> Vec<String> {
    let is_result = value["type"] == "tool_result"
        || value["type"] == "function_call_output"
        || value["role"] == "tool"
        || value["functionResponse"].is_object();
    match value {
        _ if is_result => vec![without_hashes(&value.to_string())],
        Value::Array(items) => items.iter().flat_map(results).collect(),
        Value::Object(fields) => fields.values().flat_map(results).collect(),
        _ => Vec::new(),
    }
}

/// In place of a person's `/hooks`.
const TRUSTING: [&str; 1] = ["--dangerously-bypass-hook-trust"];

#[test]
fn claude_code_runs_a_contained_command_and_follows_its_cd() {
    assert!(Agent::new("claude").runs_a_contained_command(&[]).contains("/work/sub"));
}

#[test]
fn codex_runs_a_contained_command() {
    Agent::new("codex").runs_a_contained_command(&TRUSTING);
}

#[test]
fn gemini_cli_runs_a_contained_command() {
    Agent::new("gemini").runs_a_contained_command(&[]);
}

#[test]
fn copilot_cli_runs_a_contained_command() {
    Agent::new("copilot").runs_a_contained_command(&[]);
}

#[test]
fn codex_skips_its_prompt_for_what_an_advising_hook_allows() {
    let codex = Agent::new("codex");
    codex.install(&["--advise", "--on-ask", "host"]);
    let escalated = |cmd| json!({"cmd": cmd, "sandbox_permissions": "require_escalated", "justification": "A test"});
    let results = codex.converse(&TRUSTING, &[escalated("ls sub"), escalated("touch asked")]);
    assert!(results[0].contains(r"Output:\nfile") && !codex.scratch.has("asked"), "{results:#?}");
}

#[test]
fn codexs_rule_runs_nothing_until_the_hook_is_trusted() {
    let codex = Agent::new("codex");
    codex.install(&[]);
    let call = format!("{} hook exec codex -- 'touch made'", crate::support::VETSH);
    let results = codex.converse(&[], &[codex.input(&call)]);
    assert!(results[0].contains("did not write this call") && !codex.scratch.has("made"), "{results:#?}");
}
