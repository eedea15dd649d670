//! What a value looks like: something generated, a word, a name in code, or a thing that only stands for a secret.

use memchr::memmem;

/// How each placeholder starts.
pub const PLACEHOLDER: &str = "[masked:";

/// What programs print, and what code says, in the place of a secret.
const NON_VALUES: &str = "true false null none nil nan infinity undefined yes no on off ok eof n/a unset empty blank \
    required optional enabled disabled redacted hidden masked filtered omitted data+omitted sensitive removed xxx xxxx \
    xxxxx xxxxxx xxxxxxxx str string strings bytes int integer number bool boolean any object text varchar char \
    unknown await new lambda return basic bearer token";
/// Words of a sentence about a secret.
const PROSE_WORDS: &str = "a an the to for of in on at by or and if is are was be been has have not your you this that \
    it its with from as must should can cannot could will may please enter too denied failed failure error invalid \
    incorrect wrong expired missing mismatch required rejected refused changed updated created found option flag \
    argument parameter used use using authentication e.g.";
/// Parts of the names that code gives to secrets.
const SECRET_PARTS: [&str; 7] = ["pass", "pw", "secret", "token", "key", "cred", "auth"];
const SECRET_NAMES: &str = "password passwd pass passphrase pwd pw secret token key apikey credentials";
/// What code reads its settings from.
const RECEIVERS: &str = "self this cls os env process args opts options config conf cfg settings params request req \
    var local data module secrets";
const TYPE_ENDINGS: [&str; 13] = [
    "Token",
    "Type",
    "Str",
    "String",
    "Error",
    "Auth",
    "Credential",
    "Credentials",
    "Key",
    "Field",
    "Provider",
    "Config",
    "Info",
];

/// Whether `word` is one of a list that spaces separate, in any case.
pub fn is_among(word: &[u8], list: &str) -> bool {
    list.as_bytes().split(|byte| *byte == b' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

pub fn contains_in_any_case(text: &[u8], part: &str) -> bool {
    text.windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}

pub fn ends_in_any_case(text: &[u8], ending: &str) -> bool {
    text[text.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes())
}

pub fn has_digit(value: &[u8]) -> bool {
    value.iter().any(u8::is_ascii_digit)
}

pub fn has_lowercase(value: &[u8]) -> bool {
    value.iter().any(u8::is_ascii_lowercase)
}

fn has_uppercase(value: &[u8]) -> bool {
    value.iter().any(u8::is_ascii_uppercase)
}

fn parts(value: &[u8]) -> impl Iterator<Item = &[u8]> {
    value.split(|byte| !byte.is_ascii_alphanumeric()).filter(|part| !part.is_empty())
}

/// Whether it has only letters, digits and bytes from `more`.
pub fn is_made_of(value: &[u8], more: &[u8]) -> bool {
    value.iter().all(|byte| byte.is_ascii_alphanumeric() || more.contains(byte))
}

/// Whether it speaks of a secret, as `db_password` and `apiKey` do.
pub fn mentions_secret(value: &[u8]) -> bool {
    SECRET_PARTS.iter().any(|part| contains_in_any_case(value, part))
}

/// Whether it is random or was chosen to be hard to guess, and so is no word, name or path.
pub fn is_generated(value: &[u8]) -> bool {
    let is_mixed = |text: &[u8]| text.len() >= 8 && has_digit(text) && text.iter().any(u8::is_ascii_alphabetic);
    let is_random = |part: &[u8]| {
        let is_long = part.len() >= if has_lowercase(part) && has_uppercase(&part[1..]) { 12 } else { 28 };
        (is_mixed(part) || is_long) && !is_camel_case(part)
    };
    parts(value).any(is_random) || is_mixed(value) && !is_made_of(value, b"-_./:, ")
}

/// As `OAuth2Token` is: words of some length, and hardly a digit.
fn is_camel_case(part: &[u8]) -> bool {
    let words = part.split(|byte| !byte.is_ascii_lowercase()).filter(|word| !word.is_empty()).count();
    let count = |is_wanted: fn(&u8) -> bool| part.iter().filter(|byte| is_wanted(byte)).count();
    words >= 2 && has_uppercase(part) && count(u8::is_ascii_lowercase) >= 3 * words && count(u8::is_ascii_digit) <= 2
}

/// As the name of a pod is: words, and short generated parts between dashes.
pub fn is_resource_name(value: &[u8]) -> bool {
    let is_word = |part: &[u8]| part.len() <= 10 || part.len() <= 30 && part.iter().all(u8::is_ascii_alphabetic);
    let is_plain = |part: &[u8]| is_word(part) && !(has_uppercase(&part[1..]) && has_lowercase(part));
    let mut count = 0;
    for part in parts(value) {
        if !is_plain(part) && !is_camel_case(part) {
            return false;
        }
        count += 1;
    }
    count > 1 || is_camel_case(value)
}

/// As `ERR_JWT_EXPIRED_401` is.
pub fn is_constant(value: &[u8]) -> bool {
    value.contains(&b'_') && !has_lowercase(value) && is_made_of(value, b"_") && !parts(value).any(is_generated)
}

/// As `PASSWORD` is in a usage line, and `YOUR_API_KEY` in an example.
pub fn is_metavariable(value: &[u8]) -> bool {
    !has_lowercase(value) && !has_digit(value) && is_made_of(value, b"_-") && mentions_secret(value)
}

pub fn is_type_name(value: &[u8]) -> bool {
    value.first().is_some_and(|first| first.is_ascii_uppercase() || *first == b'_')
        && is_made_of(value, b"_")
        && TYPE_ENDINGS.iter().any(|ending| value.ends_with(ending.as_bytes()))
}

/// As `self.password` and `oauth2.Token` are.
pub fn is_attribute(value: &[u8]) -> bool {
    let mut names = value.split(|byte| matches!(byte, b'.' | b':')).filter(|name| !name.is_empty());
    let (Some(first), Some(last)) = (names.next(), names.next_back()) else { return false };
    let is_named_so = is_type_name(last) || mentions_secret(last) && !has_digit(last);
    is_made_of(value, b"_.:?")
        && (is_among(first, RECEIVERS) || is_named_so && (first.len() <= 8 || !is_generated(first)))
}

/// Whether it is a word, a version, or a name that code could use, and so needs more than a name to mark it.
pub fn is_plain(value: &[u8]) -> bool {
    let value = if b"*&!-".contains(&value[0]) { &value[1..] } else { value };
    let is_version = value.contains(&b'.') && parts(value).all(|part| part.len() <= 3);
    let is_numbered_name = value.split_last().is_some_and(|(_, name)| !has_digit(name) && is_variable_name(name));
    let is_words = !has_digit(value) && !is_generated(value);
    value.len() < 4 || is_made_of(value, b"_-./:") && (is_words || is_version || is_numbered_name || is_constant(value))
}

/// Whether code would keep a secret in a variable of this name.
fn is_variable_name(name: &[u8]) -> bool {
    let is_compound = name.contains(&b'_') || name.contains(&b'-') || name.first().is_some_and(u8::is_ascii_lowercase);
    let is_camel = ["Password", "Token", "Secret", "Key"].iter().any(|word| name.ends_with(word.as_bytes()));
    let has_secret_word = parts(name).any(|part| is_among(part, SECRET_NAMES));
    is_made_of(name, b"_-") && !is_generated(name) && (has_secret_word || is_compound && is_camel)
}

/// Whether it is a variable, a slot of a template or a blanked-out value.
pub fn is_reference(value: &[u8]) -> bool {
    let is_name = |name: &[u8]| is_made_of(name, b"_.-|") && !parts(name).any(is_generated);
    let is_pointer = match value {
        [b'$' | b'%' | b'#', b'{' | b'(', next, ..] if next.is_ascii_alphabetic() || b"_{ .".contains(next) => true,
        [b'$', b'{', _, ..] | [b'{', b'{' | b'%', ..] | [b'<', b'%' | b'<', ..] | [b'`', ..] => true,
        [b'$', name @ ..] => is_shell_variable(name),
        [b'%', name @ .., b'%'] if is_name(name) && !has_digit(name) => true,
        [b'%', ..] => is_format(value),
        [b'*' | b'&' | b'@' | b':' | b'!', name @ ..] if is_variable_name(name) && !has_digit(name) => true,
        [b'<', inner @ .., b'>'] | [b'{', inner @ .., b'}'] if is_name(inner) => true,
        [b'{', inner @ .., b'}'] | [b'(', inner @ .., b')'] | [b'[', inner @ .., b']'] | [b'<', inner @ ..] => {
            !has_digit(inner) && !is_generated(inner)
        }
        _ => false,
    };
    let is_blanked = value.len() < 6 || value.iter().all(|byte| b"*.#-_~x\xe2\x80\xa2\xa6".contains(byte));
    is_pointer
        || is_blanked && !value.iter().any(|byte| byte.is_ascii_alphanumeric() && *byte != b'x')
        || is_template(value)
        || value.starts_with(b":") && value.contains(&b'`')
        || memmem::find(value, PLACEHOLDER.as_bytes()).is_some()
}

/// `name` follows a dollar sign, which a password may start with too.
fn is_shell_variable(name: &[u8]) -> bool {
    let length = name.iter().position(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').unwrap_or(name.len());
    let (name, rest) = name.split_at(length);
    let is_usual = match name {
        [] => false,
        [_] => return rest.is_empty(),
        [first, ..] if first.is_ascii_digit() => false,
        _ if !has_lowercase(name) => !is_generated(name) || name.contains(&b'_'),
        _ => !has_digit(name) && (name.len() <= 4 || name.contains(&b'_') || is_variable_name(name)),
    };
    is_usual && (rest.is_empty() || rest.starts_with(b"->") || b":/.[$".contains(&rest[0]) && !has_digit(rest))
}

/// As `%s` and `%s:%v` are.
fn is_format(value: &[u8]) -> bool {
    parts(value).all(|part| part.len() == 1 && part[0].is_ascii_alphabetic())
}

/// As `Bearer {token}` and `app-${SUFFIX}` are: a slot with only plain words before it.
fn is_template(value: &[u8]) -> bool {
    let Some(opening) = value.iter().position(|byte| *byte == b'{') else { return false };
    let Some(length) = value[opening..].iter().position(|byte| *byte == b'}') else { return false };
    let (before, slot) = (&value[..opening], &value[opening + 1..opening + length]);
    let after = &value[opening + length + 1..];
    is_made_of(before, b"_-.:/ $#")
        && is_made_of(slot, b"_-.:{ []'\"()!")
        && (after.is_empty() || b"_-.:/@ }{$".contains(&after[0]))
        && !has_digit(value)
}

/// Whether it only says where a secret is.
fn is_location(value: &[u8]) -> bool {
    let starts_with = |start: &&str| value.starts_with(start.as_bytes());
    if ["http://", "https://", "file:", "arn:", "vault:", "op://", "env:", "projects/"].iter().any(starts_with) {
        return true;
    }
    let has_folders = value.iter().filter(|byte| **byte == b'/').count() > 1;
    ["/", "./", "../", "~/"].iter().any(starts_with)
        && is_made_of(value, b"/._-~@${}*")
        && (is_file_name(value) || !has_uppercase(value) && !has_digit(value) || has_folders && !is_generated(value))
}

/// As `exports/orders.csv` is.
pub fn is_file_name(value: &[u8]) -> bool {
    let Some(dot) = value.iter().rposition(|byte| *byte == b'.') else { return false };
    let ending = &value[dot + 1..];
    (2..=7).contains(&ending.len()) && ending.iter().all(u8::is_ascii_lowercase) && is_made_of(value, b"/._-~=")
}

/// Whether it is no secret, whatever name it has.
pub fn is_stand_in(value: &[u8]) -> bool {
    let is_small_number = value.len() <= 2 && value.iter().all(|byte| byte.is_ascii_digit() || *byte == b'-');
    let is_unreadable = value.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    is_small_number
        || is_unreadable
        || is_among(value.trim_ascii_end(), NON_VALUES)
        || value.starts_with(b"-----BEGIN ")
        || is_reference(value)
        || is_location(value)
}

pub fn is_prose_word(word: &[u8]) -> bool {
    let length = word.iter().rposition(u8::is_ascii_alphanumeric).map_or(0, |last| last + 1);
    let word = &word[..length];
    is_among(word, PROSE_WORDS) || length > 4 && word.strip_suffix(b"s").is_some_and(|one| is_among(one, PROSE_WORDS))
}

/// Whether words with spaces between them are a sentence, a label or code, and not a passphrase.
pub fn is_prose(value: &[u8]) -> bool {
    let is_label = value[0].is_ascii_uppercase() && mentions_secret(value) && !has_digit(value);
    let is_telling = |word: &[u8]| is_prose_word(word) || is_among(word, NON_VALUES) || is_reference(word);
    is_label
        || !value[0].is_ascii_graphic()
        || b",)!".contains(&value[0])
        || value.last().is_some_and(|last| b".:,;{( ".contains(last))
        || value.split(u8::is_ascii_whitespace).any(is_telling)
}
