//! Lists of known words, written with a blank between them.

pub(crate) fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub(crate) fn is_listed_in_any_case(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
