//! The MCP client over HTTP, against servers that lose sessions and redirect. The real SDK's are among the live tests.

use serde_json::{Value, json};

use crate::support::model::{Request, Server, Step, call, say};
use crate::support::{Scratch, assert_error, output};

/// The reply of a server with one tool, to a request whose session is in order.
fn reply(request: &Request) -> Step {
    let result = match request.json["method"].as_str() {
        Some("initialize") => {
            json!({"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "s", "version": "1"}})
        }
        Some("tools/list") => {
            json!({"tools": [{"name": "peek", "inputSchema": {}, "annotations": {"readOnlyHint": true}}]})
        }
        Some("tools/call") => json!({"content": [{"type": "text", "text": "peeked"}]}),
        Some(_) => return Step::Raw(202, "", String::new()),
        None => return Step::Raw(405, "", String::new()),
    };
    Step::Raw(
        200,
        "mcp-session-id: one\r\n",
        json!({"jsonrpc": "2.0", "id": request.json["id"], "result": result}).to_string(),
    )
}

fn with_server(url: &str, more: &str) -> Scratch {
    Scratch::with_config(format!("mcp_servers: {{s: {{url: '{url}/mcp', {more}}}}}"))
}

fn refusal(id: &Value, message: &str) -> String {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": -32000, "message": message, "data": {"why": "the details"}}})
        .to_string()
}

#[test]
fn a_lost_session_is_renewed_however_the_server_says_so() {
    let ways: [fn(&Value) -> Step; 4] = [
        |_| Step::Raw(404, "", String::new()),
        |_| Step::Raw(400, "", "Invalid or missing session ID".into()),
        |_| Step::Raw(400, "", refusal(&Value::Null, "Bad Request: Server not initialized")),
        |id| Step::Raw(400, "", refusal(id, "Bad Request: No valid session ID provided")),
    ];
    for lost in ways {
        let mut has_restarted = false;
        let server = Server::answering(move |request| {
            let restarts = request.json["method"] == "tools/call" && !std::mem::replace(&mut has_restarted, true);
            if restarts { lost(&request.json["id"]) } else { reply(request) }
        });
        assert_eq!(with_server(&server.url, "").operation("mcp_s", "peek", &json!({}), &[])["data"]["text"], "peeked");
        assert_eq!(server.requests().iter().filter(|request| request.json["method"] == "initialize").count(), 3);
    }
}

#[test]
fn any_other_error_comes_at_once_and_whole_and_the_call_is_not_repeated() {
    for (has_id, message) in [(false, "Out of cheese"), (true, "Session not found in the booking system")] {
        let server = Server::answering(move |request| match request.json["method"] == "tools/call" {
            true => Step::Raw(200, "", refusal(if has_id { &request.json["id"] } else { &Value::Null }, message)),
            false => reply(request),
        });
        let result = with_server(&server.url, "").operation("mcp_s", "peek", &json!({}), &[]);
        assert_error(&result, message);
        assert_error(&result, "the details");
        assert_eq!(server.requests().iter().filter(|request| request.json["method"] == "tools/call").count(), 1);
    }
}

#[test]
fn a_400_that_is_not_about_the_session_is_not_sent_again_and_keeps_its_words() {
    let server = Server::answering(|request| match request.json["method"] == "tools/call" {
        true => Step::Raw(400, "", json!({"detail": "replicas must be positive"}).to_string()),
        false => reply(request),
    });
    assert_error(&with_server(&server.url, "").operation("mcp_s", "peek", &json!({}), &[]), "must be positive");
    assert_eq!(server.requests().iter().filter(|request| request.json["method"] == "tools/call").count(), 1);
}

#[test]
fn a_key_in_the_path_is_masked_where_the_server_quotes_it() {
    let server = Server::answering(|request| Step::Raw(404, "", format!("Cannot POST {}", request.path())));
    let ran = output(&mut with_server(&format!("{}/s/Zq8xK2mPv7Lr4TnW9cYb", server.url), "").holmes(&["tool", "list"]));
    assert!(!ran.assert(0, "Cannot POST /s/").err.contains("Zq8x"), "{ran:?}");
}

#[test]
fn a_redirect_is_followed_only_on_the_same_server() {
    let server = Server::answering(|request| match request.path() {
        "/mcp" => Step::Raw(307, "location: /mcp/\r\n", String::new()),
        _ => reply(request),
    });
    assert_eq!(with_server(&server.url, "").operation("mcp_s", "peek", &json!({}), &[])["data"]["text"], "peeked");

    let other = Server::answering(reply);
    let location = &*format!("location: {}/there\r\n", other.url).leak();
    let server = Server::answering(move |_| Step::Raw(307, location, String::new()));
    output(&mut with_server(&server.url, "").holmes(&["tool", "list"])).assert(0, &format!("to {}/there", other.url));
    assert!(other.requests().is_empty());
}

#[test]
fn an_sse_endpoint_on_another_server_is_refused() {
    let other = Server::answering(reply);
    let event = format!("event: endpoint\ndata: {}/messages\n\n", other.url);
    let server = Server::answering(move |_| Step::Stream("text/event-stream", event.clone().into()));
    output(&mut with_server(&server.url, "mode: sse").holmes(&["tool", "list"])).assert(0, "is on another server");
    assert!(other.requests().is_empty());
}

#[test]
fn a_header_from_the_request_context_is_not_sent_as_its_template() {
    let server = Server::answering(reply);
    let scratch =
        with_server(&server.url, r#"extra_headers: {X-User: "{{ request_context.headers['X-User'] }}", X-Team: a}"#);
    let model = Server::scripted([call(&scratch.tool_name("mcp_s", "peek", &[]), json!({})), say("Done.")]);
    output(&mut model.holmes(&scratch, &["ask", "why"])).assert(0, "not sending the header `X-User`");
    assert!(
        server
            .requests()
            .iter()
            .all(|request| request.header("x-user").is_none() && request.header("x-team") == Some("a"))
    );
}
