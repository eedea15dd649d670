//! What holmes's readers of streams take from reqwest, tokio, aws-lc-rs and vetsh-tools, which take minutes to build.

pub use http::StatusCode;
pub use url::Url;

/// A body that is in memory already.
pub struct Response {
    pub chunks: std::vec::IntoIter<Vec<u8>>,
}

impl Response {
    pub async fn chunk(&mut self) -> Result<Option<Vec<u8>>, Error> {
        Ok(self.chunks.next())
    }

    pub fn status(&self) -> StatusCode {
        StatusCode::OK
    }

    pub fn headers(&self) -> &http::HeaderMap {
        unimplemented!("only a status of failure has them read")
    }
}

/// No connection breaks here.
#[derive(Debug)]
pub enum Error {}

impl Error {
    pub fn url(&self) -> Option<&Url> {
        match *self {}
    }

    pub fn is_connect(&self) -> bool {
        match *self {}
    }

    pub fn is_builder(&self) -> bool {
        match *self {}
    }

    pub fn without_url(self) -> std::io::Error {
        match self {}
    }
}

pub mod time {
    pub use std::time::Instant;

    pub async fn timeout<F: Future>(_: std::time::Duration, work: F) -> Result<F::Output, ()> {
        Ok(work.await)
    }
}

pub mod digest {
    use sha2::{Digest, Sha256};

    pub const SHA256: () = ();

    #[derive(Clone)]
    pub struct Context(Sha256);

    impl Context {
        pub fn new((): &()) -> Self {
            Context(Sha256::new())
        }

        pub fn update(&mut self, bytes: &[u8]) {
            self.0.update(bytes);
        }

        pub fn finish(self) -> impl AsRef<[u8]> {
            self.0.finalize()
        }
    }

    pub fn digest((): &(), bytes: &[u8]) -> impl AsRef<[u8]> + use<> {
        Sha256::digest(bytes)
    }
}

pub mod provider {
    pub mod http {
        pub fn retry_after(_: &http::HeaderMap) -> Option<std::time::Duration> {
            None
        }

        pub fn start_of_text(text: &str, bytes: usize) -> &str {
            &text[..text.floor_char_boundary(bytes)]
        }
    }
}
