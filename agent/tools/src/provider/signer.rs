//! Credentials that are worked out for each request.

use anyhow::Result;
use futures_util::future::BoxFuture;
use reqwest::{Client, Request};

/// Adds a cloud's own credentials to a request.
pub trait Signer: Send + Sync {
    fn sign<'s>(&'s self, client: &'s Client, request: &'s mut Request) -> BoxFuture<'s, Result<()>>;
}
