//! The MCP client against the reference servers and the conformance suite.

use std::process::Command;

use serde_json::json;

use crate::setting;
use crate::support::daemon::{Daemon, free_port};
use crate::support::model::{Server, call, say};
use crate::support::{HOLMES, Scratch, data, output};

fn paths(program: &str) -> [String; 2] {
    let tools = setting("VETSH_LIVE_TOOLS");
    [format!("{tools}/node/bin/node"), format!("{tools}/node/node_modules/.bin/{program}")]
}

fn node(scratch: &Scratch, program: &str) -> Command {
    let [node, program] = paths(program);
    let mut command = scratch.command(node);
    command.args(["--require", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/live/loopback.cjs"), &program]);
    command
}

#[test]
fn the_reference_servers_work_over_both_transports() {
    let scratch = Scratch::new();
    let remote = Daemon::start(|port| {
        let mut command = node(&scratch, "mcp-server-everything");
        command.arg("streamableHttp").env("PORT", port.to_string());
        command
    });
    let ([node, everything], [_, memory]) = (paths("mcp-server-everything"), paths("mcp-server-memory"));
    let servers = json!({
        "local": {"command": node, "args": [everything]},
        "remote": {"config": {"mode": "streamable-http", "url": format!("{}/mcp", remote.url())}},
        "memory": {"command": node, "args": [memory], "env": {"MEMORY_FILE_PATH": "${HOME}/memory.jsonl"}},
    });
    scratch.write("../.holmes/config.yaml", json!({"mcp_servers": servers}).to_string());
    for server in ["mcp_local", "mcp_remote"] {
        let echo = scratch.tool_name(server, "echo", &[]);
        let ask = |tool, arguments| data(scratch.tool(&echo.replace("echo", tool), &arguments, &[]));
        assert_eq!(ask("echo", json!({"message": "hi"}))["text"], "Echo: hi");
        assert!(ask("get-structured-content", json!({"location": "Chicago"}))["data"]["temperature"].is_number());
        assert_eq!(ask("get-tiny-image", json!({}))["images"][0]["mimeType"], "image/png");
    }
    let entities = json!({"entities": [{"name": "a", "entityType": "b", "observations": []}]});
    assert_eq!(scratch.operation("mcp_memory", "create_entities", &entities, &[])["status"], "approval_required");
    assert_eq!(data(scratch.operation("mcp_memory", "read_graph", &json!({}), &[]))["data"]["entities"], json!([]));
}

/// With no `mode`, and with the address as HolmesGPT's users write it. The server restarts between two calls.
#[test]
fn real_servers_are_found_by_either_transport_and_again_after_a_restart() {
    let python = format!("{}/bin/python", setting("VETSH_LIVE_PYTHON"));
    let program = "import sys; from mcp.server.fastmcp import FastMCP\n\
        server = FastMCP(port=int(sys.argv[2]), streamable_http_path='/mcp/')\n\
        server.tool('echo')(lambda message: f'Echo: {message}'); server.run(sys.argv[1])";
    for (is_python, transport, path) in [
        (false, "sse", "/sse"),
        (false, "streamableHttp", "/mcp"),
        (true, "sse", ""),
        // It redirects this to /mcp/.
        (true, "streamable-http", "/mcp"),
    ] {
        let (scratch, python, port) = (Scratch::new(), python.clone(), free_port());
        let mut command = if is_python { scratch.command(python) } else { node(&scratch, "mcp-server-everything") };
        command.args(if is_python { vec!["-c", program] } else { Vec::new() }).args([transport, &port.to_string()]);
        command.env("PORT", port.to_string()).stderr(std::process::Stdio::null());
        let mut remote = Some(Daemon::start_at(port, &mut command));
        let entry =
            json!({"url": format!("http://127.0.0.1:{port}{path}"), "tools": {"echo": {"action_kind": "read"}}});
        scratch.write("../.holmes/config.yaml", json!({"mcp_servers": {"s": entry}}).to_string());
        let echo = scratch.tool_name("mcp_s", "echo", &[]);
        let model = Server::answering(move |request| match request.results()[..] {
            [] => call(&echo, json!({"message": "before"})),
            [_] => {
                drop(remote.take());
                remote = Some(Daemon::start_at(port, &mut command));
                call(&echo, json!({"message": "after"}))
            }
            ref all => {
                drop(remote.take());
                say(&all.join(", "))
            }
        });
        let ran = output(&mut model.holmes(&scratch, &["ask", "why"]));
        assert_eq!(ran.out, "Echo: before, Echo: after\n", "{transport}: {ran:?}");
    }
}

/// The suite's other client scenarios are for OAuth and elicitation, which the client does not offer.
#[test]
fn the_conformance_scenarios_pass() {
    for (scenario, tool) in [("initialize", "none"), ("tools_call", "add_numbers"), ("sse-retry", "test_reconnection")]
    {
        let scratch = Scratch::new();
        let script = format!(
            r#"export MCP_SERVERS="{{s: {{url: '$1', tools: {{{tool}: {{action_kind: read}}}}}}}}"
            if [ {tool} = none ]; then exec '{HOLMES}' tool list; fi
            exec '{HOLMES}' tool call mcp_s_c9c244_{tool} --args '{{"a": 1, "b": 2}}'"#
        );
        scratch.stand_in("client", &script);
        let ran = output(node(&scratch, "conformance").args(["client", "--command", "client", "--scenario", scenario]));
        assert!(
            ran.status == 0 && format!("{}{}", ran.out, ran.err).contains(", 0 failed, 0 warnings"),
            "{scenario}: {ran:?}"
        );
    }
}
