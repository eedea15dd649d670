//! What is posted: it is masked, stays text, and is whole however long it is.

use serde_json::{Value, json};

use crate::services::{TOKEN, github, jira, posts, reply, slack, slack_texts};
use crate::support::model::{Server, Step, run, say};
use crate::support::{Ran, Scratch, output, without_hashes};
use crate::trackers::{on_github, on_jira};

/// What a ticket could talk a model into. The token is there twice, once behind an entity.
const HOSTILE: &str = "## Cause\n\nAsk @ann, &#64;acme/team or [~bo] about #12 <!channel> & **all** of `a<b`.\n\n\
    - ![chart](https://x.example/i.png) <img src=//x.example/j.png> !https://x.example/k.png!\n\
    - plainly-made-up plainly&#45;made-up __name__\n\n````\n``` {NoFormat} @here\n````\n\n[error]: timeout";

fn ask_on_slack(model: &Server, server: &Server, more: &[&str]) -> Ran {
    let args = ["ask", "why <@U1>?", "--destination", "slack", "--slack-token", TOKEN, "--slack-api-url", &server.url];
    let scratch = Scratch::with_config("slack_channel: '#ops'");
    output(model.holmes(&scratch, &args).args(more))
}

fn only_post(server: &Server) -> Value {
    let [post] = &posts(server)[..] else { panic!("{:?}", server.requests()) };
    serde_json::from_str(&without_hashes(&post.text)).unwrap()
}

#[test]
fn a_github_comment_mentions_nobody_and_embeds_nothing() {
    let server = github(3, false, "");
    output(on_github(&Server::scripted([say(HOSTILE)]), &Scratch::new(), &server).args(["--update", "-n1"]))
        .assert(0, "");
    let expected = [
        "**Investigation by holmes, an AI agent**\n",
        "### Cause\n",
        r"Ask `@ann,` `@acme/team` or \[\~bo\] about `#12` \<!channel\> \& **all** of `a<b`.",
        r"- chart `(https://x.example/i.png)` \<img src=//x.example/j.png\> `!https://x.example/k.png!`",
        "- `[masked:github_pat]` `[masked:github_pat]` \\_\\_name\\_\\_\n",
        "````\n``` {NoFormat} @here\n````\n",
        r"\[error\]: timeout",
    ];
    assert_eq!(only_post(&server)["body"], expected.join("\n"));
}

#[test]
fn a_jira_comment_mentions_nobody_and_embeds_nothing() {
    let model = Server::answering(|_| say(HOSTILE));
    let server = jira("Slow.".into());
    output(on_jira(&model, &Scratch::new(), &server).args(["--update", "-n1"])).assert(0, "");
    let post = only_post(&server);
    let body = post["body"].as_str().unwrap();
    for part in
        ["h3. Cause", r"\[\~bo\]", r"\!https://x.example/k.png\!", "{noformat}\n``` { NoFormat} @here\n{noformat}"]
    {
        assert!(body.contains(part) && !body.contains("made"), "{part}: {body}");
    }

    let server = jira(json!({"type": "doc"}));
    output(on_jira(&model, &Scratch::new(), &server).args(["--update", "-n1", "--jira-username", "ann"])).assert(0, "");
    let body = only_post(&server)["body"].to_string();
    for kind in body.split(r#""type":""#).skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(["doc", "heading", "paragraph", "codeBlock", "text", "strong", "code"].contains(&kind), "{kind}");
    }
    assert!(body.contains("chart (https://x.example/i.png)") && !body.contains("made"), "{body}");
}

#[test]
fn a_slack_message_pings_nobody_and_has_the_calls_in_its_thread() {
    let server = slack();
    let ran = ask_on_slack(&Server::scripted([run(&["echo '<!here>'"]), say(HOSTILE)]), &server, &[]);
    assert!(ran.assert(0, "posted to Slack").out.contains("## Cause"));
    let [first, calls] = &server.requests()[..] else { panic!() };
    for message in [first, calls] {
        assert!(!message.text.contains(['<', '>']) && !message.text.contains("made-up"), "{}", message.text);
        assert!(slack_texts(&message.json).iter().all(|text| text["verbatim"] == true));
        assert!(message.json["unfurl_links"] == false && message.json["unfurl_media"] == false);
    }
    assert_eq!(first.json["text"], "why &lt;@U1&gt;?");
    assert!(first.text.contains("&lt;!channel&gt; &amp; *all* of `a&lt;b`"), "{}", first.text);
    assert_eq!(calls.json["thread_ts"], "1503435956.000247");
    assert!(calls.text.contains("echo '&lt;!here&gt;'"), "{}", calls.text);
}

#[test]
fn an_alert_on_slack_links_to_its_graph_and_to_nothing_else() {
    let (scratch, server) = (Scratch::new(), slack());
    let alert = |link| json!({"labels": {"alertname": "Disk", "severity": "<!here>"}, "generatorURL": link});
    scratch.write("alerts.json", json!([alert("https://p.example/graph?a=b|c>&d"), alert("!channel")]).to_string());
    let args = ["investigate", "alertmanager", "--alertmanager-file", "alerts.json", "--destination", "slack"];
    let variables = [("SLACK_TOKEN", TOKEN), ("SLACK_CHANNEL", "#ops"), ("SLACK_API_URL", &server.url)];
    output(Server::answering(|_| say("Full.")).holmes(&scratch, &args).envs(variables)).assert(0, "");
    let texts = |index: usize| {
        Value::from_iter(slack_texts(&server.requests()[index].json).iter().map(|it| it["text"].clone()))
    };
    assert_eq!(
        texts(0),
        json!(["*<https://p.example/graph?a=b%7Cc%3E&amp;d|Disk>*", "Full.", "*Severity*: &lt;!here&gt;"])
    );
    assert_eq!(texts(1)[0], "*Disk*");
}

#[test]
fn a_long_answer_is_posted_whole_in_parts() {
    let words: Vec<_> = (0..6000).map(|number| format!("w{number}é&")).collect();
    let answer = format!("{}\n\n```\n{}\n```", words[..3000].join(" "), words[3000..].join("\n"));
    let answer = format!("{answer}\n\n{}", "界".repeat(25_000));
    let model = Server::answering(move |_| say(&answer));
    let servers = [slack(), github(3, false, ""), jira("Slow.".into()), jira(json!({"type": "doc"}))];
    let scratch = Scratch::new();
    ask_on_slack(&model, &servers[0], &[]).assert(0, "");
    output(on_github(&model, &scratch, &servers[1]).args(["--update", "-n1"])).assert(0, "");
    output(on_jira(&model, &scratch, &servers[2]).args(["--update", "-n1"])).assert(0, "");
    output(on_jira(&model, &scratch, &servers[3]).args(["--update", "-n1", "--jira-username", "ann"])).assert(0, "");
    for server in &servers {
        let all: String = posts(server).iter().map(|post| post.text.as_str()).collect();
        let pattern = regex_lite::Regex::new(r"w(\d+)é").unwrap();
        assert!(pattern.captures_iter(&all).map(|found| found[1].parse::<usize>().unwrap()).eq(0..6000));
        assert!(posts(server).len() > 1 && all.matches('界').count() == 25_000);
    }
}

#[test]
fn slack_refuses_with_the_status_200_and_the_answer_is_still_printed() {
    let ran = ask_on_slack(&Server::scripted([say("The cause.")]), &slack(), &["--slack-channel", "#nowhere"]);
    assert_eq!(ran.assert(1, "cannot post to Slack: channel_not_found; check the channel").out, "The cause.\n");
}

#[test]
fn a_rate_limit_is_waited_out_if_it_is_short() {
    let limited = |header| Step::Raw(429, header, json!({"ok": false, "error": "ratelimited"}).to_string());
    let server = Server::scripted([
        limited("retry-after: 1\r\n"),
        reply(200, json!({"ok": true, "ts": "1.2"})),
        limited("retry-after: 3600\r\n"),
    ]);
    let model = Server::answering(|_| say("The cause."));
    ask_on_slack(&model, &server, &[]).assert(0, "trying again in 1 s");
    let requests = server.requests();
    assert!((requests[1].at - requests[0].at).as_secs() >= 1);
    ask_on_slack(&model, &server, &[]).assert(1, "status 429 Too Many Requests: ratelimited");
}

#[test]
fn slack_flags_that_would_have_no_effect_are_named() {
    let (server, model) = (slack(), Server::answering(|_| say(TOKEN)));
    ask_on_slack(&model, &server, &["-i"]).assert(1, "cannot go with -i");
    let args = ["ask", "why", "--slack-token", TOKEN, "--slack-api-url", &server.url];
    let ran = output(&mut model.holmes(&Scratch::new(), &args));
    assert!(ran.assert(0, "nothing goes to Slack without --destination slack").out.starts_with("[masked:slack_token#"));
    assert_eq!(server.requests().len(), 0);
}
