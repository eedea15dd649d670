//! A model's value stays text for the server or the database that a tool hands it to.

use serde_json::{Value, json};

use crate::support::model::{Server, Step};
use crate::support::{Scratch, assert_error, output};

/// Like curl, it resolves `..` and drops the fragment before it sends a request.
const CURL: &str = r#"exec python3 -c '
import http.client, sys, urllib.parse
url = urllib.parse.urlsplit(sys.argv[-1])
target = urllib.parse.urljoin("http://host/", url.path).removeprefix("http://host")
body = sys.argv[sys.argv.index("-d") + 1].encode() if "-d" in sys.argv else None
connection = http.client.HTTPConnection(url.netloc)
connection.request("POST" if body else "GET", target + ("?" + url.query if url.query else ""), body)
print(connection.getresponse().status)' "$@""#;

fn with_tool(command: &str) -> Scratch {
    let tool = json!({"name": "t", "command": command});
    let scratch = Scratch::with_config(json!({"toolsets": {"set": {"tools": [tool]}}}));
    scratch.stand_in("curl", CURL);
    scratch.stand_in("psql", r#"if [ "$1" = -c ]; then printf '%s\n' "$2"; else cat; fi > "$HOME/work/statements""#);
    scratch
}

fn server() -> Server {
    Server::answering(|_| Step::Raw(200, "", "{}".into()))
}

fn call(scratch: &Scratch, server: &Server, arguments: &Value) -> Value {
    output(scratch.holmes(&["tool", "call", "t", "--args", &arguments.to_string()]).env("API", &server.url)).json()
}

fn targets(server: &Server) -> Vec<String> {
    server.requests().iter().map(|request| request.head.split(' ').nth(1).unwrap().to_owned()).collect()
}

#[test]
fn a_value_cannot_take_a_request_to_another_path() {
    let (scratch, server) = (with_tool("curl -s \"${API}/repos/{{ owner }}/{{ repo }}\""), server());
    for owner in ["../user", "..", "%2e%2e/user"] {
        assert_error(&call(&scratch, &server, &json!({"owner": owner, "repo": "keys?"})), "`..` would lead elsewhere");
    }
    for (owner, repo) in [("shop", "orders"), ("a/b#", "keys?")] {
        assert_eq!(call(&scratch, &server, &json!({"owner": owner, "repo": repo}))["data"], "200\n");
    }
    assert_eq!(targets(&server), ["/repos/shop/orders", "/repos/a%2Fb%23/keys%3F"]);
    assert_eq!(scratch.logged().pop().unwrap()["command"], "curl -s \"${API}/repos/a%2Fb%23/keys%3F\"");
}

#[test]
fn the_operator_can_let_a_value_choose_the_path() {
    let (scratch, server) = (with_tool("curl -s \"${API}/repos/{{ path | safe }}\""), server());
    call(&scratch, &server, &json!({"path": "../user/keys?page=2"}));
    assert_eq!(targets(&server), ["/user/keys?page=2"]);
}

#[test]
fn a_value_is_one_string_of_a_json_body() {
    let value = "a\", \"admin\": \"\\\n";
    for command in [r#"curl -d '{"q": "{{ q }}"}' $API/x"#, r#"Q={{ q }}; curl -d "{\"q\": \"$Q\"}" $API/x"#] {
        let server = server();
        call(&with_tool(command), &server, &json!({"q": value}));
        assert_eq!(server.requests()[0].json, json!({"q": value}), "{command}");
    }
}

#[test]
fn a_value_cannot_add_a_statement() {
    let query = "select * from t where id = '{{ x }}'";
    for command in
        [format!("psql -c \"{query}\""), format!("psql <<END\n{query}\nEND"), format!("echo \"{query}\" | psql")]
    {
        let scratch = with_tool(&command);
        scratch.tool("t", &json!({"x": "1'; drop table t; --"}), &[]);
        assert_eq!(scratch.read("statements"), "select * from t where id = '1''; drop table t; --'\n", "{command}");
    }
    let scratch = with_tool("psql -c 'select * from t limit {{ n }}'");
    assert_error(&scratch.tool("t", &json!({"n": "1; drop table t"}), &[]), "must be a number");
    assert!(!scratch.has("statements"));
}

#[test]
fn the_logged_command_does_what_the_tool_did() {
    for command in ["psql -c \"select '{{ x }}'\"", "psql <<END\nselect '{{ x }}'\nEND"] {
        let scratch = with_tool(command);
        scratch.tool("t", &json!({"x": "O'Brien \"$HOME\" a\\b"}), &[]);
        let sent = scratch.read("statements");
        assert_eq!(sent, "select 'O''Brien \"$HOME\" a\\b'\n");
        scratch.write("statements", "");
        let logged = scratch.logged().pop().unwrap();
        output(scratch.command("bash").args(["-c", logged["command"].as_str().unwrap()])).assert(0, "");
        assert_eq!(scratch.read("statements"), sent, "{logged}");
    }
}
