//! The token that goes with a call that waits for approval. It proves that a model made exactly this call here, and
//! says which reasons the person was shown.

use anyhow::{Context, Result, ensure};
use aws_lc_rs::hmac::{self, HMAC_SHA256, Key};
use aws_lc_rs::rand;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::conversation::ToolCall;

pub const KEY_VARIABLE: &str = "HOLMES_APPROVAL_SIGNING_KEY";
const MIN_KEY_BYTES: usize = 16;
const LIFE_SECONDS: i64 = 3600;

#[derive(Serialize, Deserialize)]
pub struct Claims {
    nonce: [u8; 12],
    expires: i64,
    /// Those that the person was shown.
    pub reasons: Vec<String>,
}

pub struct Signer {
    key: Key,
}

fn signed(claims: &str, call: &ToolCall) -> String {
    json!([claims, call.id, call.function.name, call.function.arguments]).to_string()
}

impl Signer {
    /// With no key, one is made, and only this process takes its tokens.
    pub fn new(key: Option<String>) -> Result<Self> {
        let key = match key.filter(|key| !key.is_empty()) {
            Some(key) => {
                ensure!(key.len() >= MIN_KEY_BYTES, "{KEY_VARIABLE} must have at least {MIN_KEY_BYTES} characters");
                Key::new(HMAC_SHA256, key.as_bytes())
            }
            None => Key::generate(HMAC_SHA256, &rand::SystemRandom::new())?,
        };
        Ok(Signer { key })
    }

    pub fn issue(&self, call: &ToolCall, reasons: Vec<String>) -> Result<String> {
        let mut claims = Claims { nonce: [0; 12], expires: jiff::Timestamp::now().as_second() + LIFE_SECONDS, reasons };
        rand::fill(&mut claims.nonce)?;
        let claims = BASE64.encode(serde_json::to_vec(&claims)?);
        Ok(format!("{claims}.{}", BASE64.encode(hmac::sign(&self.key, signed(&claims, call).as_bytes()))))
    }

    pub fn verify(&self, call: &ToolCall, token: &str) -> Result<Claims> {
        let is_ours = |(claims, tag): &(&str, &str)| {
            BASE64.decode(tag).is_ok_and(|tag| hmac::verify(&self.key, signed(claims, call).as_bytes(), &tag).is_ok())
        };
        let (claims, _) = token.split_once('.').filter(is_ours).with_context(|| {
            format!("its `approval_token` is not for this call, or is from a server with another {KEY_VARIABLE}")
        })?;
        Ok(serde_json::from_slice(&BASE64.decode(claims)?)?)
    }
}

impl Claims {
    /// What the store knows the token by, and when it expires.
    pub fn to_spend(&self) -> Result<(String, i64)> {
        ensure!(self.expires > jiff::Timestamp::now().as_second(), "a call has waited for more than an hour");
        Ok((BASE64.encode(self.nonce), self.expires))
    }
}
