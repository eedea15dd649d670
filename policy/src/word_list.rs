//! Lists of known words, written with a blank between them.

pub(crate) fn is_listed(list: &str, word: &str) -> bool {
    words(list).any(|known| known == word.as_bytes())
}

pub(crate) fn is_listed_in_any_case(list: &str, word: &str) -> bool {
    words(list).any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

/// The words of a list that has lines and comments.
pub(crate) fn words_of_file(list: &str) -> impl Iterator<Item = &str> {
    list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_ascii_whitespace)
}

/// For words this short, `str::split` takes several times as long.
fn words(list: &str) -> impl Iterator<Item = &[u8]> {
    list.as_bytes().split(|byte| *byte == b' ')
}
