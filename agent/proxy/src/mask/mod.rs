//! Masks secrets in a stream, wherever its chunks happen to end.
//!
//! Each rule starts from a fixed text, its needle (`needles`), and reads on from there (`text`) to see whether a secret
//! is at hand. The `stream` tries the rules and writes the placeholders, which carry a `hash` of the secret.
//!
//! | A secret is known by | Rule | With the help of |
//! |---|---|---|
//! | Its value | `values` | `guess` |
//! | Its shape | `tokens`, `keys`, `urls` | `looks` |
//! | The name beside it | `named` | `names`, `joins`, `scalars`, `field`, `looks` |
//! | The flag before it | `arguments` | `words` |

mod arguments;
mod colours;
mod field;
mod guess;
mod hash;
mod joins;
mod json;
mod keys;
mod looks;
mod messages;
mod named;
mod names;
mod needles;
mod scalars;
mod stream;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod urls;
mod values;
mod words;

use anyhow::Result;
use arguments::Programs;
pub use guess::{MIN_CREDENTIAL_BYTES, MIN_GUESSED_BYTES, looks_secret, names_secret};
pub(crate) use hash::{adopt_spare_key, spare_key};
use looks::PLACEHOLDER;
pub use messages::MessageMasker;
use needles::{Needle, Needles, Rule};
pub use stream::Stream;
use text::{Cursor, Found, Text};
use values::Known;
use vetsh_policy::Policy;
use vetsh_policy::file::Secret;

/// The label of a secret about which nothing more is known.
const SECRET: &str = "secret";

pub struct Masker {
    needles: Needles,
    known: Vec<Known>,
    programs: Programs,
}

impl Masker {
    /// Masks the configured secrets, the values of secret-looking variables, and what the built-in rules find.
    pub fn new(configured: &[Secret]) -> Result<Self> {
        Ok(Masker::with_rules().knowing(values::configured(configured)?).knowing(values::in_environment()))
    }

    /// Also masks these values, each under its label.
    pub(crate) fn with_secrets(self, secrets: &[(String, String)]) -> Self {
        self.knowing(secrets.iter().filter_map(|(label, value)| Known::new(label.clone(), value.as_bytes())))
    }

    /// Also masks the arguments that the policy's specs list under `secrets`.
    pub fn with_programs(mut self, policy: &Policy, has_own_specs: bool) -> Self {
        self.programs = Programs::new(policy, has_own_specs);
        for (index, name) in self.programs.names().enumerate() {
            // A needle of two bytes would be found too often.
            let endings: &[&str] = if name.len() < 3 { &[" ", "\""] } else { &[""] };
            for ending in endings {
                self.needles.add([name, ending].concat().into_bytes(), Rule::Program(index));
            }
        }
        self
    }

    /// Masks only what the built-in rules find.
    pub(crate) fn with_rules() -> Self {
        let mut needles = Needles::new();
        tokens::for_each_prefix(|prefix, row| needles.add(prefix.as_bytes(), Rule::Token(row)));
        let others: [(&[&'static str], Rule); 7] = [
            (&[tokens::JWT_START], Rule::Jwt),
            (&[keys::BEGIN], Rule::PrivateKey),
            (&[keys::BASE64_BEGIN], Rule::Base64PrivateKey),
            (&urls::SCHEME_ENDS, Rule::Url),
            (&urls::DATA_SOURCE_HOSTS, Rule::DataSource),
            (&urls::ORACLE_DRIVERS, Rule::OracleDriver),
            (&names::STEMS, Rule::Name),
        ];
        for (texts, rule) in others {
            for text in texts {
                needles.add(text.as_bytes(), rule);
            }
        }
        Masker { needles, known: Vec::new(), programs: Programs::default() }
    }

    fn knowing(mut self, secrets: impl IntoIterator<Item = Known>) -> Self {
        for secret in secrets {
            if let Some(same) = self.known.iter_mut().find(|known| known.value == secret.value) {
                // A name from a config says more than that of the variable which it came through.
                if same.is_guessed && !secret.is_guessed {
                    *same = secret;
                }
                continue;
            }
            for (spelling, rule) in values::spellings(&secret.value, self.known.len()) {
                self.needles.add(spelling, rule);
            }
            self.known.push(secret);
        }
        self
    }

    fn knows_a_number(&self) -> bool {
        self.known.iter().any(Known::is_number)
    }

    /// Adds what the needle's rule finds, and returns the position before which it need not be tried again.
    fn try_rule(&self, needle: &Needle, start: Cursor, found: &mut Vec<Found>) -> usize {
        match needle.rule {
            Rule::Token(row) => return tokens::find(start, &needle.text, row, found),
            Rule::Jwt => return tokens::find_jwt(start, found),
            Rule::Base64PrivateKey => return keys::find_in_base64(start, found),
            Rule::Name => return named::find(start, found),
            Rule::Program(index) => return self.programs.find(index, start, found),
            Rule::Known(index) => found.push(self.known[index].found_at(start, needle.text.len())),
            Rule::Wrapped(index) => found.extend(self.known[index].find_wrapped(start, &needle.text)),
            Rule::PrivateKey => keys::find(start, found),
            Rule::Url => urls::find(start.moved_to(start.at + needle.text.len()), found),
            Rule::OracleDriver => urls::find_after_driver(start.moved_to(start.at + needle.text.len()), found),
            Rule::DataSource => urls::find_in_data_source(start, found),
        }
        0
    }

    /// What stands for this secret in the output. `label` is used if neither its value nor its shape gives it one, so
    /// that the placeholder does not depend on how the secret was found.
    pub fn placeholder(&self, label: &str, secret: &[u8]) -> String {
        match self.known.iter().find(|known| known.value == secret) {
            Some(known) if known.is_alias => format!("{PLACEHOLDER}{}]", known.label),
            Some(known) => labelled(&known.label, secret),
            None => labelled(self.label_of_shape(secret).unwrap_or(label), secret),
        }
    }

    fn label_of_shape(&self, secret: &[u8]) -> Option<&'static str> {
        let (text, mut found) = (Text::around(secret, 0, true, false), Vec::new());
        for (_, needle) in self.needles.at_start_of(secret) {
            if matches!(needle.rule, Rule::Token(_) | Rule::Jwt) && needle.text.len() < secret.len() {
                self.try_rule(needle, Cursor { text: &text, at: 0, depth: 0 }, &mut found);
            }
        }
        found.iter().find(|found| found.range == (0..secret.len()))?.label
    }

    fn replacement(&self, found: &Found) -> String {
        let placeholder = self.placeholder(found.label.unwrap_or(SECRET), &found.secret);
        let Some(depth) = found.number_depth else { return placeholder };
        let backslashes = "\\".repeat((1 << depth) - 1);
        format!("{backslashes}\"{placeholder}{backslashes}\"")
    }

    pub fn stream(&self) -> Stream<'_> {
        Stream::new(self, false)
    }

    pub fn mask(&self, text: &str) -> String {
        whole(self.stream(), text)
    }

    /// As [`Masker::mask`], for a command. A secret there ends where its word does, so the rest stays on record.
    pub fn mask_command(&self, command: &str) -> String {
        whole(Stream::new(self, true), command)
    }

    /// What [`Masker::mask_command`] hides, without quotes and escapes.
    pub(crate) fn secrets_in_command(&self, command: &str) -> Vec<Vec<u8>> {
        Stream::new(self, true).secrets(command.as_bytes()).into_iter().map(|found| found.secret).collect()
    }
}

fn whole(mut stream: Stream, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let mut masked = Vec::with_capacity(text.len());
    stream.feed(text.as_bytes(), true, &mut masked);
    String::from_utf8(masked).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

fn labelled(label: &str, secret: &[u8]) -> String {
    format!("{PLACEHOLDER}{label}#{}]", hash::short_hash(secret))
}

/// The placeholder of a secret, for code that knows where one is and has no [`Masker`].
pub fn placeholder(secret: &[u8]) -> String {
    labelled(SECRET, secret)
}

/// A logged command with a plain word for each placeholder, which bash would read as a glob.
pub fn without_placeholders(command: &str) -> String {
    let mut pieces = command.split(PLACEHOLDER);
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        // Anyone can type the start of a placeholder, and must not make the code after it vanish.
        let after_label = piece.trim_start_matches(|c: char| c.is_alphanumeric() || "_-.:#/".contains(c));
        match after_label.strip_prefix(']') {
            Some(rest) => plain.extend(["masked", rest]),
            None => plain.extend([PLACEHOLDER, piece]),
        }
    }
    plain
}
