//! What becomes of a value in the language that reads it after bash. `§` stands for the placeholder.

use anyhow::Result;
use serde_json::{Value, json};
use vetsh_proxy::script::RenderedScript;
use vetsh_proxy::worker::WorkerConfig;

use crate::template::Template;

pub fn fill(source: &str, given: &Value) -> Result<RenderedScript> {
    let runner =
        WorkerConfig { variables: vec![("BASE".into(), "https://a.invalid".into())], ..WorkerConfig::default() };
    let own = json!({"config": {"path": "api/v2", "filter": "a = 'b'"}});
    let template = Template::new(&source.replace('§', "{{ v }}"))?;
    template.fill(given.as_object().unwrap(), own.as_object().unwrap(), &runner)
}

/// Each case is a template, the value of `v`, and what the last placeholder becomes. After `!` comes part of a refusal.
fn check<'c>(cases: impl IntoIterator<Item = (&'c str, &'c str, &'c str)>) {
    let mut wrong = Vec::new();
    for (source, value, expected) in cases {
        let result = fill(source, &json!({"v": value})).map(|mut filled| filled.values.pop().unwrap());
        let is_right = match (&result, expected.strip_prefix('!')) {
            (Ok(found), None) => found == expected,
            (Err(error), Some(why)) => error.to_string().starts_with("the value `") && error.to_string().contains(why),
            _ => false,
        };
        if !is_right {
            wrong.push(format!(
                "{source}\n  with {value:?}: {:?}, not {expected:?}",
                result.map_err(|it| it.to_string())
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_value_stays_in_its_segment_however_the_url_is_written() {
    let templates = [
        "curl https://a.invalid/repos/§/x",
        "curl -sSH 'A: b' \"${BASE}/repos/§\"",
        "curl '${BASE}/repos/§'",
        "curl \"$UNSET/repos/§\"",
        "curl \"${UNSET:-https://a.invalid}/repos/§\"",
        "curl \"$(cat url)/{{ config.path }}/§\"",
        "curl a.invalid:8080/§",
        "curl --url=$BASE/§",
        "curl -s 2>/dev/null $BASE/§ | jq .",
        "timeout 5 /usr/bin/curl -o out a.invalid/§",
        "kubectl exec web -- curl localhost/§",
        "docker exec web wget -qO- localhost/§",
        "gh api -X GET repos/§/issues --jq .name",
        "az rest --url /subscriptions/§",
        "http GET https://a.invalid/§",
        "tool --address=postgres://db/§",
        "echo \"See ${BASE}/d/§ for more\"",
        "ID=§; curl \"$BASE/x/$ID\"",
        "ID=§; echo \"Looking for $ID\"; [ \"$ID\" = None ] && exit; curl \"$BASE/x/${ID}\"",
        "U=$BASE; U+=/x/§; curl \"$U\"",
        "U=\"$BASE/x\"\nif true; then U=\"$U/\"§; else exit; fi\ncurl \"$U\"",
        "case a in a) P=x/§ ;; *) P=y ;; esac; curl \"$BASE/$P\"",
        "ARGS=(-s \"a.invalid/§\"); curl \"${ARGS[@]}\"",
        "GET='curl -s'; $GET a.invalid/§",
        "get() { local path=$1; shift; curl \"$@\" \"$BASE/$path\"; }; get x/§ -s",
        "for id in a §; do curl \"$BASE/$id\"; done",
        "curl \"$(printf '%s/x/%s' \"$BASE\" §)\"",
        "printf -v U 'a.invalid/%s' §; OUT=$(curl \"$U\")",
        "kubectl exec web -- sh -c 'curl \"localhost/$1\"' sh §",
    ];
    let values = [
        ("web-1.a_b", "web-1.a_b"),
        ("a/b?c#d&e f", "a%2Fb%3Fc%23d%26e%20f"),
        ("{a,b}[1-9]é", "%7Ba%2Cb%7D%5B1-9%5D%C3%A9"),
        ("a%20b", "a%2520b"),
        ("../user", "!`..`"),
        (".", "!`..`"),
        ("%2e%2E", "!`..`"),
        ("a%252f..", "!`..`"),
        ("..\\a", "!`..`"),
        ("..;a", "!`..`"),
    ];
    check(templates.iter().flat_map(|source| values.map(|(value, expected)| (*source, value, expected))));
}

#[test]
fn each_part_of_a_url_has_its_rule() {
    check([
        ("curl \"$BASE/x?a=§&b=1\"", "../a&b=c#d+", "..%2Fa%26b%3Dc%23d%2B"),
        ("curl \"$BASE/x?§\"", "a=1&b=2", "!one field"),
        ("curl \"$BASE/x#§\"", "a b", "a%20b"),
        ("curl $BASE/users/§", "", "!empty"),
        ("curl $BASE/users§", "", ""),
        ("N=§; [ -n \"$N\" ] && curl \"$BASE/users/$N\"", "", ""),
        ("curl https://§.a.invalid/x", "eu-1", "eu-1"),
        ("curl https://§.a.invalid/x", "b.invalid/", "!host"),
        ("curl https://§/x", "a@b.invalid", "!host"),
        ("curl https://§/x", "a:1", "!host"),
        ("curl https://node§/x", "1", "1"),
        ("curl https://a.invalid:§/x", "1@b.invalid", "!port"),
        ("curl https://me:§@a.invalid/x", "a@b/", "a%40b%2F"),
        ("curl §://a.invalid/x", "http://b.invalid/?", "!host"),
        ("curl ${BASE}§", "/a/b c?d=1&e={2}", "/a/b%20c?d=1&e=%7B2%7D"),
        ("curl ${BASE}§", ".b.invalid", "!start with `/`"),
        ("curl ${BASE}§", "/a/../b", "!`..`"),
        ("curl ${BASE}§/status", "/a?", "/a%3F"),
        ("curl \"$BASE§\"", "@b.invalid", "!start with `/`"),
        ("curl ${BASE}§§", ".b.invalid", "!start with `/`"),
        ("curl §.a.invalid/x", "b.invalid/", "!host"),
        ("curl §/status", "http://b.invalid:1/a", "http://b.invalid:1/a"),
        ("curl §/status", "http://b.invalid/a?", "!start of a URL"),
        ("kubectl get --raw /api/v1/services/§/proxy", "web:80", "web:80"),
        ("kubectl get --raw=/api/v1/services/§", "web/proxy", "!Kubernetes"),
        ("kubectl get --raw \"/api/v1/pods?labelSelector=§\"", "a=b&watch=1", "a%3Db%26watch%3D1"),
        ("curl $BASE{% for part in v.split('/') %}/{{ part }}{% endfor %}", "a/b c", "b%20c"),
        ("curl $BASE{% for part in v.split('/') %}/{{ part }}{% endfor %}", "../b", "!`..`"),
        ("#!/usr/bin/env python3\nget('${BASE}/x/§')", "a/b", "a%2Fb"),
        ("#!/usr/bin/env python3\nget(base + '/x/§')", "../b", "!`..`"),
    ]);
}

#[test]
fn a_value_stays_in_its_field_of_a_request() {
    check([
        ("curl --data 'a=§&b=1' $BASE", "x&admin=1", "x%26admin%3D1"),
        ("curl -Gda=§ $BASE", "x y", "x%20y"),
        ("wget --post-data=a=§ $BASE", "x&y", "x%26y"),
        ("curl -H 'Content-Type: text/plain' -d 'a=§' $BASE", "x&y", "x&y"),
        ("curl -H 'X-Id: §' $BASE", "a\r\nX-Admin: 1", "!line break"),
        ("curl -H 'X-Id: §' $BASE", "a/b c", "a/b c"),
        ("curl -F a=§ $BASE", "@notes.txt", "!file"),
        ("curl -F a=§ $BASE", "b;headers=@notes.txt", "!';'"),
        ("gh api x -F a=§", "@notes.txt", "!file"),
        ("curl --data-urlencode §=1 $BASE", "@notes.txt", "!plain name"),
        ("curl -d '<a>§</a>' $BASE", "</a>&", "&lt;/a&gt;&amp;"),
    ]);
}

#[test]
fn a_value_stays_in_its_sql_string_however_the_client_gets_it() {
    let templates = [
        "psql -c \"table t where id = '§'\"",
        "psql -d shop -Atc 'table t where id = '\\''§'\\'",
        "psql --command=\"table t where a = 'it''s' and b = \\\"'\\\" and c like '%§%'\"",
        "psql <<END\n-- it's\ntable t where id = '§';\nEND",
        "psql <<-END | head\n\ttable $UNSET where id = '§';\n\tEND",
        "true && psql > out <<END\ntable t where id = '§';\nEND",
        "cat <<END | psql\ntable t where id = '§';\nEND",
        "psql <<END\n\\x on\ntable t where id = '§';\nEND",
        "psql <<< \"table t where id = '§'\"",
        "psql < <(echo \"table t where id = '§'\")",
        "echo \"table t where id = '§'\" | tee /dev/stderr | psql",
        "{ echo 'begin;'; printf \"table t where id = '%s';\\n\" §; } | psql",
        "kubectl exec -i mysql -- env A=1 psql -c \"table t where id = '§'\"",
        "echo \"table t where id = '§'\" | kubectl exec -i db -- psql",
        "docker exec mysql psql -c \"table t where id = '§'\"",
        "ID=§\nQ=\"table t where id = '$ID'\"\necho \"Running $Q\" >&2\npsql -c \"$Q\"",
        "Q=$(cat <<END\ntable t where id = '§'\nEND\n)\npsql -c \"$Q\"",
        "ID=§\npsql <<END\n  $UNSET table t where id =\n  '$ID'\nEND",
        "sql() { psql -c \"$1\"; }\nsql \"table t where id = '§'\"",
        "psql -c \"do \\$\\$ begin perform f('§'); end \\$\\$\"",
        "sqlite3 -readonly shop.db \"values ('§')\"",
        "mysql -p -Ne \"table t where id = '§'\"",
    ];
    let values = [("O'Brien \"x\"", "O''Brien \"x\""), ("1'; drop table t; --", "1''; drop table t; --")];
    check(templates.iter().flat_map(|source| values.map(|(value, expected)| (*source, value, expected))));
}

#[test]
fn each_place_in_sql_has_its_rule() {
    check([
        ("psql -c \"select '§'\"", r"a\b", r"a\b"),
        ("psql -c \"select '§'\"", r"a\' or 1", "!backslash"),
        ("psql -c \"select '§'\"", r"a\", "!backslash"),
        ("psql -c \"select E'§'\"", r"a\'", r"a\\''"),
        ("mysql -e \"select '§'\"", r"a\'", r"a\\''"),
        (r#"mysql -e "select 'a\', §'""#, "b'", "b''"),
        ("mysql -e 'select \"§\"'", "a\"", "a\"\""),
        ("mysql -e 'select `§`'", "a`", "a``"),
        ("psql -c 'table \"§\"'", "a\"; b", "a\"\"; b"),
        ("psql -c 'select $a$§$a$'", "$a$; b", "!dollar"),
        ("psql -c 'select 1 -- §'", "a\n; b", "!line break"),
        ("psql -c 'select 1 /* § */'", "*/ ; b", "!plain name"),
        ("psql <<END\n\\set id '§'\nEND", "a\nb", "!command of the SQL client"),
        ("psql -c '\\d §'", "a; b", "!one name"),
        ("psql -c 'table t limit §'", "10", "10"),
        ("psql -c 'table t limit §'", "1; drop table t", "!a number"),
        ("psql -c 'table t where id = §'", "id", "!a number"),
        ("psql -c 'table t where id in (§)'", "1, -2.5", "1, -2.5"),
        ("psql -c 'table t where id in (§)'", "1) or (true", "!numbers"),
        ("psql -c 'select * from §'", "shop.orders", "shop.orders"),
        ("psql -c 'select * from §'", "t, users", "!one name"),
        ("psql -c 'select 5-§'", "-1", "!one name"),
        ("psql -c 'explain (analyze) §'", "select 'a';", "select 'a';"),
        ("psql -c 'explain §'", "select 1; drop table t", "!explain"),
        ("psql -c 'explain select * from §'", "a b", "!one name"),
        ("wrapper \"select a from t where b = '§'\"", "a b", "a b"),
        ("wrapper \"select a from t where b = '§'\"", "a'", "!unknown SQL dialect"),
        ("echo \"delete from t where b = '§'\" > q.sql; psql -f q.sql", "a'", "!unknown SQL dialect"),
    ]);
}

#[test]
fn a_value_stays_in_its_string_of_json_or_a_query() {
    let templates = [
        r#"curl -d '{"q": "§"}' $BASE"#,
        r#"curl --json "{\"a\\\"\": [1, \"§\"]}" $BASE"#,
        "curl --data-binary @- $BASE <<END\n{\"q\": \"§\"}\nEND",
        r#"Q=§; BODY='{"q": "'"$Q"'"}'; curl -d "$BODY" $BASE"#,
        r#"kubectl patch deploy web -p '{"metadata": {"labels": {"a": "§"}}}'"#,
        r#"kubectl patch deploy web --type json -p='[{"op": "add", "value": "§"}]'"#,
        r#"aws lambda invoke --payload '{"q": "§"}' out"#,
        r#"echo '{"q": "§"}' | jq ."#,
        r#"echo '{"q": "§"}'"#,
        r#"jq -n --argjson a '"§"' '$a'"#,
        r#"jq -r --arg a b '.[] | select(.name == "§")' file"#,
        r#"jq '"\(.a + "x") \(f("§"))"'"#,
        r#"gh pr list --json title -q '.[] | select(.title == "§")'"#,
        r#"curl -G --data-urlencode 'query=up{job="§"}' $BASE"#,
        r#"logcli query '{app="web"} |= "§"'"#,
        r#"gh api graphql -f query='query { user(login: "§") { id } }'"#,
        r#"mongosh --eval 'db.t.find({a: "§"})'"#,
        "kubectl apply -f - <<END\ndata:\n  it's: a\n  b: \"§\"\nEND",
    ];
    check(templates.map(|source| (source, "a\", \\(b)\n'", r#"a\", \\(b)\n'"#)));
    check([
        (r#"curl -d '{"n": §}' $BASE"#, "10", "10"),
        (r#"curl -d '{"n": §}' $BASE"#, r#"{"a": [1]}"#, r#"{"a": [1]}"#),
        (r#"curl -d '{"n": §}' $BASE"#, r#"1, "admin": true"#, "!one JSON value"),
        (r#"curl -d '{"n": [§]}' $BASE"#, "1, 2", "1, 2"),
        (r#"curl -d '{"n": "\§"}' $BASE"#, "\"", "!plain name"),
        (r#"promtool query instant $BASE 'up{job=`§`}'"#, "a`", "!raw string"),
        (r#"gh api graphql -f query='{ users(first: §) { id } }'"#, "1) { a", "!one name"),
        (r#"kubectl get pods -o jsonpath='{.items[?(@.a=="§")]}'"#, "a\")]}", "!string of a query"),
        (r#"kubectl get pods -o "jsonpath={.labels['§']}""#, r"a\.b/c", r"a\.b/c"),
        ("N=§; az aks list --query \"[?name=='${N}'].id\"", "a'] | [0", "!string of a query"),
        ("kubectl apply -f - <<END\nname: §\nEND", "web:1.2 a", "web:1.2 a"),
        ("kubectl apply -f - <<END\nname: §\nEND", "a\nkind: b", "!YAML"),
        ("kubectl apply -f - <<END\nargs: [a, §]\nEND", "b, c", "!YAML"),
        ("kubectl apply -f - <<END\n- '§'\nEND", "a'", "a''"),
    ]);
}

#[test]
fn a_language_within_another_gets_both_encodings() {
    check([
        (r#"curl -g "$BASE/query?query=up{job=\"§\"}""#, "a\"&", "a%5C%22%26"),
        (r#"curl "$BASE/query?query=up%7Bjob%3D%22§%22%7D""#, "a\"", "a%5C%22"),
        (r#"curl -d '{"expr": "up{job=\"§\"}"}' $BASE"#, "a\"", r#"a\\\""#),
        (r#"curl -d '{"link": "https://b.invalid/§"}' $BASE"#, "a\"/", "a%22%2F"),
        (r#"psql -c "select '{\"a\": \"§\"}'::jsonb""#, "'\"", r#"''\""#),
        (r#"curl -d "{\"sql\": \"select a from t limit §\"}" $BASE"#, "1; b", "!a number"),
    ]);
}

#[test]
fn what_is_whole_or_in_no_language_stays_as_it_is() {
    let templates = [
        "curl §",
        "U=§; curl -s \"$U\"",
        "curl -d § $BASE",
        "curl --json '§' $BASE",
        "curl -o out -u me:§ $BASE",
        "curl --data-urlencode q=§ $BASE",
        "curl --form-string q=§ $BASE",
        "gh api §",
        "gh api search -f q=§",
        "psql -c §",
        "psql -c \"begin read only; §; rollback\"",
        "echo § | psql",
        "psql -v id=§ -f query.sql",
        "kubectl patch deploy web -p §",
        "kubectl logs mysql -c §",
        "jq §",
        "jq '.items[] | §'",
        "jq --arg a § '.[$a]'",
        "Q=$(jq -rn --arg v § '$v|@uri'); curl \"$BASE?q=$Q\"",
        "Q=§; if true; then Q=$(encode \"$Q\"); curl \"$BASE?q=$Q\"; fi",
        "grep \"https://a.invalid/§\" log",
        "aws s3 ls s3://bucket/§",
        "cat logs/§",
        "echo \"Select § from the list\"",
        "curl $BASE/{{ v | safe }}",
        "{% set w = v | safe %}psql -c \"table t where {{ w }}\"",
    ];
    let value = "../a b?c='d\"&\\";
    check(templates.map(|source| (source, value, value)));
}

#[test]
fn nothing_is_encoded_twice() {
    check([
        ("curl $BASE/{{ v | urlencode }}", "a b/100%", "a%20b%2F100%25"),
        ("curl $BASE/{{ v | urlencode }}", "../a", "!`..`"),
        ("curl $BASE/{{ v | urlencode | replace('/', '%2F') }}", "a/b", "a%2Fb"),
        ("curl $BASE?q={{ v | trim | upper | urlencode }}", " a%20b ", "A%2520B"),
        ("curl $BASE?q={{ v | replace('_', '-') | urlencode }}", "a_b c", "a-b%20c"),
        ("curl $BASE?q={{ v | replace(' ', '+') }}", "a b&c", "a%20b%26c"),
        ("curl $BASE?q={{ v | lower }}", "A%20B", "a%2520b"),
        ("curl $BASE?{{ {'a': v, 'b': v} | urlencode }}", "x&y", "a=x%26y&b=x%26y"),
        (r#"curl -d '{"q": {{ v | tojson }}}' $BASE"#, "a\"", r#""a\"""#),
        (r#"curl -d '{"q": "{{ (v | tojson)[1:-1] }}"}' $BASE"#, "a\"<", r#"a\"<"#),
        (r#"curl -d {{ {"q": v} | tojson }} $BASE"#, "a b", r#"{"q": "a b"}"#),
        (r#"curl -d '{"q": "{{ v | replace('"', '\\"') }}"}' $BASE"#, "a\"", r#"a\""#),
        (r#"psql -c "select '{{ v | replace("'", "''") }}'""#, "a'b''", "a''b''''"),
        (r#"mysql -e "select '{{ v.replace("'", "''") }}'""#, r"a\'", r"a\\''"),
        ("psql -c \"select '§'\"", "a''b", "a''''b"),
    ]);
}

#[test]
fn the_operators_text_in_an_expression_stays_syntax() {
    check([
        ("curl $BASE/§/{{ config.path }}", "a", "api/v2"),
        ("psql -c \"table § where {{ config.filter }}\"", "t", "a = 'b'"),
        ("curl \"$BASE?a=1{{ '&b=' ~ v if v }}\"", "c&d", "&b=c%26d"),
        ("{% set url = 'https://a.invalid/' ~ v ~ '/' ~ v %}curl {{ url }}", "a/b", "https://a.invalid/a%2Fb/a%2Fb"),
        ("{% macro get(id) %}a.invalid/{{ id }}{% endmacro %}curl {{ get(v) }}", "a?", "a.invalid/a%3F"),
        (r#"psql -c {{ "select '%s'" | format(v) }}"#, "'", "select ''''"),
        ("{% if 'b' in v %}curl {{ 'a.invalid/' ~ v }}{% endif %}", "b?", "!joined"),
    ]);
    let list = fill(r#"psql -c "table t where a in ('{{ v | join("', '") }}')""#, &json!({"v": ["a', 'b", "c"]}));
    assert_eq!(list.unwrap().values, ["a'', ''b', 'c"]);
    let keys = fill("curl $BASE?{% for key in v %}{{ key }}=1{% endfor %}", &json!({"v": {"a&b": 1}}));
    assert!(keys.is_err_and(|error| error.to_string().contains("one field")));
}

#[test]
fn a_value_that_cannot_be_followed_exactly_must_need_no_encoding() {
    let deep = "true && ".repeat(200) + "curl $BASE/§";
    let templates = [
        ("N=§; kubectl get pod \"$N\"; curl \"$BASE/$N\"", "!one place"),
        ("N=§; [[ $N =~ ^a ]] && curl \"$BASE/$N\"", "!one place"),
        ("N=§; curl \"$BASE/${N,,}\"", "!edited"),
        ("N=$(echo § | tr A-Z a-z); curl \"$BASE/$N\"", "!edited"),
        ("echo § | while read -r n; do curl \"$BASE/$n\"; done", "!edited"),
        ("echo § | xargs -I{} curl \"$BASE/{}\"", "!edited"),
        ("U=$BASE/ID; curl \"${U/ID/§}\"", "!edited"),
        ("sh -c 'echo \"$1\" | psql' sh \"select '§'\"", "!edited"),
        ("echo -e \"select '§'\" | psql", "!edited"),
        ("f() { f; }; f; curl $BASE/§", "!plain name"),
        ("curl $BASE/§ (", "!plain name"),
        (&deep, "!plain name"),
    ];
    check(templates.iter().flat_map(|(source, why)| [(*source, "a'/b", *why), (*source, "web-1", "web-1")]));
}

#[test]
fn a_value_is_followed_through_many_branches() {
    let steps: String = (0..40).map(|step| format!("[ -e {step} ] && Q=\"$Q and a{step} = 1\"\n")).collect();
    check([(&*format!("Q='table t where true'\n{steps}true && Q=\"$Q and b = '§'\"\npsql -c \"$Q\""), "'", "''")]);
}
