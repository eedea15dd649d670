//! A command's descriptors 0 to 9, and redirects on them.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;
use std::thread;

use nix::errno::Errno;
use vetsh_base::text;
use vetsh_policy::internal::{Access, Redirect, Target};
use vetsh_sandbox::descriptors::COUNT;

/// Any pipe takes this much without a reader.
const PIPE_BYTES: usize = 512;

/// Opens the file of the redirect with this index.
pub type Opener<'o> = &'o dyn Fn(usize, Access, &str) -> io::Result<File>;

#[derive(Clone, Default)]
pub struct Descriptors([Option<Arc<File>>; COUNT]);

impl Descriptors {
    pub fn standard(stdin: OwnedFd, stdout: OwnedFd, stderr: OwnedFd) -> Self {
        let mut descriptors = Descriptors::default();
        descriptors.set(0, stdin);
        descriptors.set(1, stdout);
        descriptors.set(2, stderr);
        descriptors
    }

    pub fn set(&mut self, fd: usize, file: impl Into<OwnedFd>) {
        self.0[fd] = Some(Arc::new(file.into().into()));
    }

    /// Puts /dev/null in the place of any terminal.
    pub fn drop_terminals(&mut self) -> io::Result<()> {
        for file in self.0.iter_mut().flatten().filter(|file| file.is_terminal()) {
            *file = Arc::new(File::options().read(true).write(true).open("/dev/null")?);
        }
        Ok(())
    }

    pub fn borrowed(&self) -> [Option<BorrowedFd<'_>>; COUNT] {
        self.0.each_ref().map(|file| file.as_ref().map(|file| file.as_fd()))
    }

    pub fn get(&self, fd: usize) -> io::Result<Arc<File>> {
        self.0.get(fd).cloned().flatten().ok_or(Errno::EBADF.into())
    }

    pub fn write(&self, fd: usize, bytes: &[u8]) -> io::Result<()> {
        (&*self.get(fd)?).write_all(bytes)
    }

    /// Writes an error as a shell would, to the command's own stderr.
    pub fn complain(&self, message: impl std::fmt::Display) {
        let _ = self.write(2, format!("vetsh: {}\n", text::one_line(&message.to_string())).as_bytes());
    }

    /// Applies the redirects in order. At one that fails, it complains and returns false.
    pub fn redirect(&mut self, redirects: &[Redirect], status: u8, open: Opener) -> bool {
        for (index, Redirect { fd, target, .. }) in redirects.iter().enumerate() {
            let (name, opened) = match target {
                Target::Closed => {
                    self.0[usize::from(*fd)] = None;
                    continue;
                }
                Target::Copy(source) if source == fd => continue,
                Target::Copy(source) => (source.to_string().into(), self.get(usize::from(*source))),
                Target::Text(text) => ("here-document".into(), text_pipe(text.value(status).into_owned())),
                Target::File(access, path) => {
                    (path.value(status), self.open(&path.value(status), |path| open(index, *access, path)))
                }
            };
            match opened {
                Ok(file) => self.0[usize::from(*fd)] = Some(file),
                Err(error) => {
                    self.complain(format!("{name}: {}", text::cause(&error)));
                    return false;
                }
            }
        }
        true
    }

    fn open(&self, path: &str, open: impl FnOnce(&str) -> io::Result<File>) -> io::Result<Arc<File>> {
        // These name the command's descriptors. Opened here, they would name ours, behind the masking.
        let standard = ["/dev/stdin", "/dev/stdout", "/dev/stderr"].iter().position(|name| *name == path);
        if let Some(fd) = standard.or_else(|| path.strip_prefix("/dev/fd/")?.parse().ok()) {
            return self.get(fd).map_err(|_| Errno::ENOENT.into());
        }
        if path.is_empty() {
            return Err(Errno::ENOENT.into());
        }
        open(path).map(Arc::new)
    }
}

fn text_pipe(text: String) -> io::Result<Arc<File>> {
    let (reader, mut writer) = io::pipe()?;
    if text.len() <= PIPE_BYTES {
        writer.write_all(text.as_bytes())?;
    } else {
        thread::Builder::new().spawn(move || writer.write_all(text.as_bytes()))?;
    }
    Ok(Arc::new(OwnedFd::from(reader).into()))
}
