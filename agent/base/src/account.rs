//! The system's record of the user who runs us. Anyone can set `USER` and `HOME`.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use nix::unistd::{Uid, User};

#[derive(Debug, PartialEq)]
pub struct Account {
    pub name: String,
    home: PathBuf,
}

impl Account {
    pub fn current() -> Option<&'static Account> {
        static ACCOUNT: OnceLock<Option<Account>> = OnceLock::new();
        let look_up = || match Account::from_library(Uid::current()) {
            // A static program reads only /etc/passwd, and a directory such as LDAP may have the user.
            None if cfg!(target_feature = "crt-static") => Account::from_getent(Uid::current()),
            found => found,
        };
        ACCOUNT.get_or_init(look_up).as_ref()
    }

    pub fn home(&self) -> Option<PathBuf> {
        Some(self.home.clone()).filter(|home| home.is_absolute())
    }

    fn from_library(id: Uid) -> Option<Account> {
        let user = User::from_uid(id).ok()??;
        Some(Account { name: user.name, home: user.dir })
    }

    fn from_getent(id: Uid) -> Option<Account> {
        let mut getent = Command::new("/usr/bin/getent");
        getent.args(["passwd", &id.to_string()]).env_clear().stdin(Stdio::null());
        let line = String::from_utf8(getent.output().ok()?.stdout).ok()?;
        let [name, _, _, _, _, home, _] = line.split(':').collect::<Vec<_>>()[..] else { return None };
        Some(Account { name: name.into(), home: home.into() })
    }
}

#[cfg(target_os = "linux")]
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn getent_gives_what_the_library_gives() {
        let root = Uid::from_raw(0);
        assert_eq!(Account::from_getent(root).unwrap(), Account::from_library(root).unwrap());
        assert_eq!(Account::from_getent(Uid::from_raw(3_999_999_999)), None);
    }
}
