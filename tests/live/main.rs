//! Tests against the kernel, real programs and real servers. `tests/live/run` sets them up and runs them.

#[path = "../references/calls.rs"]
mod calls;
mod chart;
mod clickhouse;
mod cluster_incidents;
mod clusters;
mod coding_agents;
mod confinement;
mod contained_hooks;
mod curl;
mod databases;
mod developers;
mod escapes;
mod examples;
mod flags;
mod gawk;
#[path = "../cli/generator.rs"]
mod generator;
mod investigation;
mod kubernetes;
mod litellm;
mod mcp_servers;
mod mcp_shell;
mod models;
mod opensearch;
mod programs;
mod prometheus;
mod redis;
mod redis_incidents;
mod redis_limits;
mod redis_tls;
mod service;
mod signal_incidents;
mod signals;
mod sql_servers;
mod sql_sessions;
mod ssh;
mod statements;
mod stock;
mod stores;
#[path = "../support/mod.rs"]
mod support;
mod teams;
#[path = "../references/texts.rs"]
mod texts;
mod trees;

fn setting(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set; run these tests with tests/live/run"))
}

/// A program of LiteLLM's or Ollama's, which would otherwise look for news on the internet.
fn offline(scratch: &support::Scratch, program: &str) -> std::process::Command {
    let mut command = scratch.command(format!("{}/{program}", setting("VETSH_LIVE_TOOLS")));
    command.envs([
        ("LITELLM_LOCAL_MODEL_COST_MAP", "True"),
        ("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True"),
        ("AWS_EC2_METADATA_DISABLED", "true"),
        ("OLLAMA_NO_CLOUD", "1"),
        ("HTTPS_PROXY", "http://proxy.invalid"),
    ]);
    command
}

/// A scratch home whose `~/.kube/config` leads to the test's API server.
fn with_cluster() -> support::Scratch {
    let scratch = support::Scratch::new();
    scratch.write("../.kube/config", std::fs::read(setting("VETSH_LIVE_KUBECONFIG")).unwrap());
    let kubeconfig = std::path::PathBuf::from(setting("VETSH_LIVE_KUBECONFIG"));
    // kubectl stores the certificate's path relative to the file.
    std::os::unix::fs::symlink(kubeconfig.with_file_name("certs"), scratch.home.join(".kube/certs")).unwrap();
    scratch
}
