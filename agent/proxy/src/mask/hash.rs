//! The short hash by which placeholders can be compared, and its key.
//!
//! Without the key, a hash says nothing about its secret, so a weak password cannot be guessed from a transcript.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::OnceLock;

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use vetsh_base::{dirs, files, text};

const KEY_FILE: &str = "mask-key";
/// The key is random bytes in hexadecimal, and is used as it is written.
const KEY_DIGITS: usize = 64;

static KEY: OnceLock<String> = OnceLock::new();
static SPARE_KEY: OnceLock<String> = OnceLock::new();

/// Eight hexadecimal digits.
pub fn short_hash(secret: &[u8]) -> String {
    let key = KEY.get_or_init(|| {
        // Unit tests leave the user's own state alone.
        let state = if cfg!(test) { None } else { dirs::state() };
        state.and_then(|state| stored_key(&state).ok()).unwrap_or_else(|| spare_key().to_owned())
    });
    text::hex(&Sha256::new().chain_update(key).chain_update(secret).finalize()[..4])
}

/// The key of a process that cannot store one. An agent hands its own to its workers, so that they agree.
pub fn spare_key() -> &'static str {
    SPARE_KEY.get_or_init(new_key)
}

pub fn adopt_spare_key(key: String) {
    SPARE_KEY.get_or_init(|| key);
}

fn new_key() -> String {
    let mut bytes = [0; KEY_DIGITS / 2];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    text::hex(bytes)
}

/// Makes the key if there is none. Of processes that do so at once, the first wins and all use its key.
fn stored_key(state: &Path) -> io::Result<String> {
    let path = state.join(KEY_FILE);
    let is_damaged = match read_key(&path) {
        Ok(key) => return Ok(key),
        Err(error) => error.kind() == io::ErrorKind::InvalidData,
    };
    files::make_private_folder(state)?;
    let mut file = NamedTempFile::new_in(state)?;
    file.write_all(new_key().as_bytes())?;
    // If this fails, either another process was first or the read below fails too.
    let _ = if is_damaged { file.persist(&path) } else { file.persist_noclobber(&path) };
    read_key(&path)
}

fn read_key(path: &Path) -> io::Result<String> {
    let mut key = String::new();
    File::open(path)?.take(KEY_DIGITS as u64).read_to_string(&mut key)?;
    // A crash can leave a new file empty or full of zeros, and anyone could guess such a key.
    if key.len() < KEY_DIGITS || !key.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Err(io::ErrorKind::InvalidData.into());
    }
    Ok(key)
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use super::*;

    #[test]
    fn all_who_make_the_key_at_once_get_the_same_one() {
        let folder = tempfile::tempdir().unwrap();
        let state = folder.path().join("state");
        let keys = thread::scope(|scope| {
            [(); 8].map(|()| scope.spawn(|| stored_key(&state).unwrap())).map(|thread| thread.join().unwrap())
        });
        assert!(keys.iter().all(|key| *key == keys[0]), "{keys:?}");
        assert_eq!(fs::read_dir(&state).unwrap().count(), 1);
    }

    #[test]
    fn a_damaged_key_is_replaced() {
        let state = tempfile::tempdir().unwrap();
        fs::write(state.path().join(KEY_FILE), [0; KEY_DIGITS]).unwrap();
        let key = stored_key(state.path()).unwrap();
        assert!(!key.contains('\0') && key == stored_key(state.path()).unwrap());
    }
}
