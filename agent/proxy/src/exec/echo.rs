//! What bash's `echo` prints.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::os::unix::ffi::OsStrExt;

use vetsh_policy::internal::control_character;

pub fn output(args: &[OsString]) -> Vec<u8> {
    let flag_count = args.iter().take_while(|arg| is_flags(arg.as_bytes())).count();
    let (flags, words) = args.split_at(flag_count);
    let (mut has_escapes, mut has_newline) = (false, true);
    for letter in flags.iter().flat_map(|flag| flag.as_bytes()) {
        match letter {
            b'e' => has_escapes = true,
            b'E' => has_escapes = false,
            b'n' => has_newline = false,
            _ => {}
        }
    }
    let mut out = Vec::new();
    for (index, word) in words.iter().enumerate() {
        if index > 0 {
            out.push(b' ');
        }
        if !has_escapes {
            out.extend(word.as_bytes());
        } else if unescape(word.as_bytes(), &mut out).is_break() {
            return out;
        }
    }
    if has_newline {
        out.push(b'\n');
    }
    out
}

/// A word with any other letter is printed.
fn is_flags(word: &[u8]) -> bool {
    let Some(letters) = word.strip_prefix(b"-") else { return false };
    !letters.is_empty() && letters.iter().all(|letter| b"neE".contains(letter))
}

/// Breaks at `\c`, which ends all output.
fn unescape(mut text: &[u8], out: &mut Vec<u8>) -> ControlFlow<()> {
    loop {
        match *text {
            [] => return ControlFlow::Continue(()),
            [b'\\', b'c', ..] => return ControlFlow::Break(()),
            [b'\\', letter, ref rest @ ..] => text = escape(letter, rest, out),
            [byte, ref rest @ ..] => {
                out.push(byte);
                text = rest;
            }
        }
    }
}

/// Writes what a backslash and `letter` stand for, and returns the text after any digits that belong to them.
fn escape<'t>(letter: u8, rest: &'t [u8], out: &mut Vec<u8>) -> &'t [u8] {
    if let Some(byte) = control_character(letter).or((letter == b'\\').then_some(letter)) {
        out.push(byte);
        return rest;
    }
    let (radix, most_digits) = match letter {
        b'0' => (8, 3),
        b'x' => (16, 2),
        b'u' => (16, 4),
        b'U' => (16, 8),
        _ => (16, 0),
    };
    let (mut number, mut digit_count) = (0, 0);
    for digit in rest.iter().take(most_digits).map_while(|digit| char::from(*digit).to_digit(radix)) {
        number = number * radix + digit;
        digit_count += 1;
    }
    match letter {
        b'0' => out.push(number as u8),
        _ if digit_count == 0 => out.extend([b'\\', letter]),
        b'x' => out.push(number as u8),
        _ => out.extend(char::from_u32(number).unwrap_or(char::REPLACEMENT_CHARACTER).to_string().bytes()),
    }
    &rest[digit_count..]
}
