//! Splitting at an ASCII character. On words as short as a command's, `str`'s own searcher takes several times as long.

#[inline]
pub(crate) fn split_once(text: &str, separator: u8) -> Option<(&str, &str)> {
    split_once_where(text, |byte| byte == separator)
}

#[inline]
pub(crate) fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    split_where(text, move |byte| byte == separator)
}

/// The test must pass only ASCII.
#[inline]
pub(crate) fn split_where(text: &str, is_separator: impl Fn(u8) -> bool) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some((piece, after)) = split_once_where(text, &is_separator) else { return Some(text) };
        rest = Some(after);
        Some(piece)
    })
}

#[inline]
fn split_once_where(text: &str, is_separator: impl Fn(u8) -> bool) -> Option<(&str, &str)> {
    let at = text.bytes().position(is_separator)?;
    Some((text.get(..at)?, text.get(at + 1..)?))
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_splits_as_str_does() {
        for text in ["", "/", "a", "/a//é/", "é/é"] {
            assert!(super::split(text, b'/').eq(text.split('/')), "{text}");
            assert_eq!(super::split_once(text, b'/'), text.split_once('/'));
        }
    }
}
