//! What bash's `echo` prints.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

pub fn output(args: &[OsString]) -> Vec<u8> {
    let is_flags = |arg: &&OsString| matches!(arg.as_bytes(), [b'-', letters @ ..] if !letters.is_empty() && letters.iter().all(|letter| b"neE".contains(letter)));
    let (flags, words) = args.split_at(args.iter().take_while(is_flags).count());
    let letters = || flags.iter().flat_map(|flag| flag.as_bytes());
    let has_escapes = letters().rfind(|letter| b"eE".contains(letter)) == Some(&b'e');
    let mut out = Vec::new();
    for (index, word) in words.iter().enumerate() {
        out.extend((index > 0).then_some(b' '));
        if !has_escapes {
            out.extend(word.as_bytes());
        } else if !unescape(word.as_bytes(), &mut out) {
            return out;
        }
    }
    out.extend(letters().all(|letter| *letter != b'n').then_some(b'\n'));
    out
}

/// Returns false at `\c`, which ends all output.
fn unescape(mut text: &[u8], out: &mut Vec<u8>) -> bool {
    while let Some((&byte, rest)) = text.split_first() {
        text = rest;
        let Some((&letter, rest)) = rest.split_first().filter(|_| byte == b'\\') else {
            out.push(byte);
            continue;
        };
        let (radix, most) = match letter {
            b'c' => return false,
            b'0' => (8, 3),
            b'x' => (16, 2),
            b'u' => (16, 4),
            b'U' => (16, 8),
            _ => (16, 0),
        };
        let digits: Vec<_> = rest.iter().take(most).map_while(|digit| char::from(*digit).to_digit(radix)).collect();
        let number = digits.iter().fold(0, |number, digit| number * radix + digit);
        text = &rest[digits.len()..];
        match (letter, b"abeEfnrtv\\".iter().position(|known| *known == letter)) {
            (_, Some(index)) => out.push(b"\x07\x08\x1b\x1b\x0c\n\r\t\x0b\\"[index]),
            (b'0', _) => out.push(number as u8),
            _ if digits.is_empty() => out.extend([b'\\', letter]),
            (b'x', _) => out.push(number as u8),
            _ => out.extend(char::from_u32(number).unwrap_or(char::REPLACEMENT_CHARACTER).to_string().bytes()),
        }
    }
    true
}
