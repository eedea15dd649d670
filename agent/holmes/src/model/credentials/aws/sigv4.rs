//! AWS's Signature Version 4.

use anyhow::Result;
use aws_lc_rs::digest::{SHA256, digest};
use aws_lc_rs::hmac::{self, HMAC_SHA256, Key};
use percent_encoding::utf8_percent_encode;
use reqwest::Request;
use vetsh_base::text::hex;
use vetsh_tools::provider::http;

use super::Keys;
use crate::model::credentials::UNRESERVED;

fn escaped(text: &str) -> String {
    utf8_percent_encode(text, UNRESERVED).to_string()
}

pub fn sign(request: &mut Request, keys: &Keys, region: &str, service: &str) -> Result<()> {
    let time = jiff::Timestamp::now().strftime("%Y%m%dT%H%M%SZ").to_string();
    let url = request.url();
    let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
    // In the order of their names.
    let mut headers =
        vec![("host", format!("{}{port}", url.host_str().unwrap_or_default())), ("x-amz-date", time.clone())];
    headers.extend(keys.token.clone().map(|token| ("x-amz-security-token", token)));
    let names = headers.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(";");
    let lines: String = headers.iter().map(|(name, value)| format!("{name}:{value}\n")).collect();

    // The path is escaped already, and every service but S3 has it escaped again.
    let path = url.path().split('/').map(escaped).collect::<Vec<_>>().join("/");
    let mut query: Vec<_> = url.query_pairs().map(|(name, value)| (escaped(&name), escaped(&value))).collect();
    query.sort();
    let query = query.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("&");
    let body = hex(digest(&SHA256, request.body().and_then(|body| body.as_bytes()).unwrap_or_default()));
    let canonical = format!("{}\n{path}\n{query}\n{lines}\n{names}\n{body}", request.method());

    let scope = [&time[..8], region, service, "aws4_request"];
    let text = format!("AWS4-HMAC-SHA256\n{time}\n{}\n{}", scope.join("/"), hex(digest(&SHA256, canonical.as_bytes())));
    // Each part of the scope is signed with the signature of the one before, and then the text.
    let mut signature = format!("AWS4{}", keys.secret).into_bytes();
    for part in scope.into_iter().chain([text.as_str()]) {
        signature = hmac::sign(&Key::new(HMAC_SHA256, &signature), part.as_bytes()).as_ref().to_vec();
    }
    let credential = format!("{}/{}", keys.id, scope.join("/"));
    let authorization =
        format!("AWS4-HMAC-SHA256 Credential={credential}, SignedHeaders={names}, Signature={}", hex(signature));
    for (name, value) in headers.into_iter().chain([("authorization", authorization)]) {
        request.headers_mut().extend([http::header(name, &value)?]);
    }
    Ok(())
}
