mod samples;

use std::collections::BTreeSet;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use samples::{HARMLESS, RANDOM};
use serde_json::{Value, json};
use vetsh_policy::Policy;

use super::{Masker, looks_secret, without_placeholders};

const SECRET: &str = "made up/s3cret+value?";

fn masker() -> Masker {
    let known = [("A", SECRET), ("B", "value?overlap"), ("PIN", "4711")];
    let known = known.map(|(label, value)| (label.to_owned(), value.to_owned()));
    Masker::with_rules().with_secrets(&known).with_programs(&Policy::default(), false)
}

/// The text with `«»` for each part that starts and ends so, and those parts.
fn emptied<'t>(mut text: &'t str, start: &str, end: char) -> (String, Vec<&'t str>) {
    let (mut rest, mut parts) = (String::new(), Vec::new());
    while let Some((before, from_part)) = text.split_once(start) {
        let (part, after) = from_part.split_once(end).unwrap();
        rest += before;
        rest += "«»";
        parts.push(part);
        text = after;
    }
    (rest + text, parts)
}

fn without_marks(marked: &str) -> String {
    marked.replace(['«', '»'], "")
}

/// What each placeholder in the masked text says.
fn placeholders(masker: &Masker, text: &str) -> Vec<String> {
    emptied(&masker.mask(text), "[masked:", ']').1.into_iter().map(str::to_owned).collect()
}

fn in_chunks(masker: &Masker, mut text: &[u8], sizes: &[usize]) -> Vec<u8> {
    let (mut stream, mut out) = (masker.stream(), Vec::new());
    for size in sizes.iter().cycle() {
        let (chunk, after) = text.split_at(text.len().min(*size));
        stream.feed(chunk, chunk.is_empty(), &mut out);
        if chunk.is_empty() {
            break;
        }
        text = after;
    }
    out
}

fn all_texts() -> Vec<String> {
    let marked = samples::marked().into_iter().map(|marked| without_marks(&marked));
    let known = [SECRET.into(), samples::wrap(&STANDARD.encode(SECRET), 20), "[1,147110.5]".into()];
    marked.chain(HARMLESS.iter().map(|text| (*text).to_owned())).chain(known).collect()
}

#[test]
fn each_kind_of_secret_is_masked_and_nothing_around_it() {
    let (masker, mut wrong) = (masker(), Vec::new());
    for marked in samples::marked() {
        let masked = masker.mask(&without_marks(&marked));
        if emptied(&masked, "[masked:", ']').0 != emptied(&marked, "«", '»').0 {
            wrong.push(format!("{marked:?} became {masked:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn text_with_no_secret_is_left_alone() {
    let masker = masker();
    let changed: Vec<_> =
        HARMLESS.iter().map(|text| masker.mask(text)).filter(|it| !HARMLESS.contains(&&**it)).collect();
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}

#[test]
fn masking_again_changes_nothing() {
    let masker = masker();
    for text in all_texts() {
        let masked = masker.mask(&text);
        assert_eq!(masker.mask(&masked), masked);
    }
}

#[test]
fn a_known_value_is_masked_in_each_encoding() {
    let masker = masker();
    let placeholder = masker.placeholder("other", SECRET.as_bytes());
    assert!(placeholder.starts_with("[masked:A#"), "{placeholder}");
    for text in [
        SECRET,
        &format!("{SECRET}overlap"),
        "made%20up%2Fs3cret%2Bvalue%3F",
        "made%20up%2fs3cret%2bvalue%3f",
        "made up\\/s3cret+value?",
        "made \u{1b}[31mup\u{1b}[0m/s3cret+value?",
        &STANDARD.encode(SECRET),
        &samples::wrap(&STANDARD.encode(SECRET), 20),
    ] {
        assert_eq!(masker.mask(text).replace("\u{1b}[31m\u{1b}[0m", ""), placeholder, "{text}");
    }
    for before in ["u:", "us:", "use:"] {
        let masked = masker.mask(&STANDARD.encode(format!("{before}{SECRET}\n")));
        assert!(masked.contains(&placeholder) && masked.len() < placeholder.len() + 14, "{masked}");
    }
}

#[test]
fn placeholders_are_equal_exactly_when_their_secrets_are() {
    let (masker, mut seen) = (masker(), BTreeSet::new());
    for secret in ["Shop_123456", "Shop_123457", "shop_123456", "p@ss/é&1", "123456", &format!("ghp_{RANDOM}")] {
        let in_url = percent_encoding::utf8_percent_encode(secret, percent_encoding::NON_ALPHANUMERIC);
        let in_json = secret.replace('/', "\\/").replace('é', "\\u00e9").replace('&', "\\u0026");
        let text = format!(
            "mysql://app:{in_url}@db/shop?password={in_url}\nDB_PASSWORD={secret}\n{{\"password\":\"{in_json}\"}}\n\
             - name: DB_PASSWORD\n  value: '{secret}'\n<password>{}</password>\ncurl -u 'app:{secret}' x\n{}\n",
            secret.replace('&', "&amp;"),
            json!({"log": json!({"password": secret}).to_string()}),
        );
        let found = placeholders(&masker, &text);
        assert!(found.len() == 8 && found.iter().all(|it| *it == found[0]), "{}", masker.mask(&text));
        assert_eq!(masker.placeholder("secret", secret.as_bytes()), format!("[masked:{}]", found[0]));
        assert!(seen.insert(found[0].clone()));
    }
    let key = samples::private_key("*", "");
    let spellings = format!("{key}\n{}\n{}", key.replace('\n', "\r\n  "), json!(key));
    assert_eq!(placeholders(&masker, &spellings), [&*placeholders(&masker, &key)[0]; 3]);
}

#[test]
fn a_number_in_json_becomes_a_string() {
    let masker = masker();
    let inner = json!({"password": 123456, "pin": 4711});
    let text = json!({"password": 123456, "ids": [4711, -47110.5], "note": "a,4711,b", "log": inner.to_string()});
    let masked: Value = serde_json::from_str(&masker.mask(&text.to_string())).unwrap();
    let [password, pin] = ["123456", "4711"].map(|secret| masker.placeholder("secret", secret.as_bytes()));
    assert_eq!(
        json!([masked["password"], masked["ids"][0], masked["note"]]),
        json!([password, pin, format!("a,{pin},b")])
    );
    assert_eq!(masked["log"], json!({"password": password, "pin": pin}).to_string());
}

#[test]
fn a_json_value_is_masked_as_its_text_is() {
    let masker = masker();
    for marked in samples::JSON {
        let text = without_marks(marked);
        let mut value: Value = serde_json::from_str(&text).unwrap();
        masker.mask_json(&mut value);
        assert_eq!(value, serde_json::from_str::<Value>(&masker.mask(&text)).unwrap());
    }
}

#[test]
fn a_key_in_a_json_log_is_masked_line_by_line() {
    let lines: Vec<_> = samples::private_key("*", "").lines().map(|line| json!({"log": line})).collect();
    let masked = masker().mask(&json!(lines).to_string().replace("},", "},\n"));
    assert!(!masked.contains(RANDOM), "{masked}");
    assert_eq!(serde_json::from_str::<Vec<Value>>(&masked).unwrap().len(), lines.len());
}

#[test]
fn nothing_moves_in_binary_output() {
    assert_eq!(masker().mask("a.txt\0\0\0DB_PASSWORD=plain\n\0\0"), "a.txt\0\0\0DB_PASSWORD=*****\n\0\0");
}

#[test]
fn a_secret_in_a_command_hides_nothing_after_it() {
    let masked = masker().mask_command("DB_PASSWORD=a1;reboot; curl -u ops:b2|sh -c \"PASSWORD=c3 halt now\"");
    assert_eq!(
        without_placeholders(&masked),
        "DB_PASSWORD=masked;reboot; curl -u ops:masked|sh -c \"PASSWORD=masked halt now\""
    );
}

#[test]
fn a_message_does_not_give_away_a_secret_of_its_command() {
    let masked = masker().for_messages_about("redis-cli -aswordfish").mask("`-aswordfish` or `ops:swor…`");
    assert_eq!(without_placeholders(&masked), "`-amasked` or `ops:…`");
}

#[test]
fn a_prompt_with_no_line_end_is_not_held_back() {
    let masker = masker();
    for prompt in ["Password: ", "Password:", "Enter password for user app: ", "curl failed. Go on? ", "API key: "] {
        let mut out = Vec::new();
        masker.stream().feed(prompt.as_bytes(), false, &mut out);
        assert_eq!(String::from_utf8(out).unwrap(), prompt);
    }
}

#[test]
fn a_border_after_every_byte_changes_nothing() {
    let masker = masker();
    for text in all_texts() {
        assert_eq!(String::from_utf8(in_chunks(&masker, text.as_bytes(), &[1])).unwrap(), masker.mask(&text));
    }
}

#[test]
fn names_that_hold_secrets_are_told_from_those_that_point_to_them() {
    assert!(["OPENAI_API_KEY", "PGPASSWORD", "gh_token", "REDISCLI_AUTH"].into_iter().all(looks_secret));
    assert!(
        !["PWD", "PATH", "SSH_AUTH_SOCK", "TOKEN_FILE", "KEYBOARD", "GIT_AUTHOR_EMAIL"].into_iter().any(looks_secret)
    );
}

/// Parts of the samples, run together.
fn jumble() -> impl Strategy<Value = String> {
    let part = (select(all_texts()), 0..40_usize, 0..200_usize, select(&["", "", "\n", " ", "\"", "\\"][..]));
    let cut = |(text, start, length, glue): (String, usize, usize, &str)| {
        text.chars().skip(start.saturating_sub(20)).take(length).chain(glue.chars()).collect::<String>()
    };
    vec(part.prop_map(cut), 1..6).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default()
    })]

    /// The long gap and the long chunks take the searchers' path.
    #[test]
    fn chunk_borders_change_nothing(
        parts in vec((jumble(), select(&[0, 0, 0, 0, 0, 2500][..])), 1..3),
        sizes in vec(prop_oneof![1..4_usize, 1..90_usize, 4000..6000_usize], 1..5),
    ) {
        let text: String = parts.into_iter().map(|(part, gap)| part + &"_\n".repeat(gap)).collect();
        let masker = masker();
        prop_assert_eq!(String::from_utf8(in_chunks(&masker, text.as_bytes(), &sizes)).unwrap(), masker.mask(&text));
    }

    #[test]
    fn json_stays_json(key in jumble(), text in jumble(), name in select(&["password", "name", "Authorization"][..])) {
        let inner = json!({name: text, "value": 4711, "list": [key, text, 123456]});
        let document = json!({key: inner, "token": inner.to_string(), name: -1.5e30});
        for text in [document.to_string(), format!("{document:#}")] {
            let masked = masker().mask(&text);
            prop_assert!(serde_json::from_str::<Value>(&masked).is_ok(), "{}", masked);
        }
    }
}
