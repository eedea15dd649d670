//! HolmesGPT's `internet`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use reqwest::header::HeaderMap;
use reqwest::{Response, Url};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use vetsh_toolset::{Capability, Gate, text, unquoted};

use super::hosts::{Hosts, refuse_metadata, resolve};
use super::{MAX_REDIRECTS, ensure_success, host_and_port, html, parse_url, read_text, redirect};
use crate::provider::tls::Tls;
use crate::provider::{Operation, Provider, Secrets, Settings, http, within};

pub struct Internet {
    hosts: Hosts,
    /// They go only to a host in `allowed_hosts`.
    headers: HeaderMap,
    user_agent: String,
    timeout: Duration,
    tls: Tls,
}

#[derive(Deserialize, JsonSchema)]
struct Page {
    url: String,
}

impl Internet {
    pub fn new(settings: &Settings, secrets: &mut Secrets) -> Result<Self> {
        let variable = |name| settings.runner.variable(name).filter(|value| !value.is_empty());
        let mut headers = HeaderMap::new();
        // With no `allowed_hosts` they would go nowhere, and the warning about a key that is not taken says so.
        if settings.value::<Vec<String>>("allowed_hosts")?.is_some_and(|hosts| !hosts.is_empty()) {
            for (name, value) in settings.value::<BTreeMap<String, Value>>("headers")?.unwrap_or_default() {
                secrets.add_if_named_so(&name, &unquoted(&value));
                headers.extend([http::header(&name, &unquoted(&value))?]);
            }
        }
        let seconds = variable("INTERNET_TOOLSET_TIMEOUT_SECONDS").map(|seconds| seconds.parse()).transpose();
        Ok(Internet {
            hosts: Hosts::new(settings)?,
            headers,
            user_agent: variable("INTERNET_TOOLSET_USER_AGENT").unwrap_or(http::USER_AGENT.into()),
            timeout: settings.timeout(seconds.context("INTERNET_TOOLSET_TIMEOUT_SECONDS")?.unwrap_or(30))?,
            tls: Tls::from_settings(settings)?,
        })
    }

    async fn get(&self, url: &Url, with_headers: bool) -> Result<Response> {
        let (host, port) = host_and_port(url);
        // Behind a proxy, only the proxy may be able to look it up.
        let (addresses, lookup_error) = match resolve(host, port).await {
            Ok(addresses) => (addresses, None),
            Err(error) => (Vec::new(), Some(error)),
        };
        refuse_metadata(host, &addresses)?;
        self.hosts.refuse_internal(host, port, &addresses)?;
        let client = self.tls.apply(http::client()?.resolve_to_addrs(host, &addresses))?.user_agent(&self.user_agent);
        let mut request = client.build()?.get(url.clone());
        if with_headers {
            request = request.headers(self.headers.clone());
        }
        request.send().await.map_err(|error| lookup_error.unwrap_or(error.without_url().into()))
    }

    async fn read(&self, first: Url) -> Result<Value> {
        let mut url = first.clone();
        for _ in 0..=MAX_REDIRECTS {
            let mut response = self.get(&url, url.origin() == first.origin()).await?;
            if let Some(next) = redirect(&response)? {
                // An approval was for the first address alone.
                let is_free = matches!(self.hosts.judge_url(&next), Ok(Gate::Reads));
                ensure!(is_free, "it redirects to {next}, which needs a call of its own");
                url = next;
                continue;
            }
            let (mut text, is_html) = read_text(&mut response).await?;
            if is_html {
                text = html::to_text(&text, &url);
            }
            ensure_success(response.status(), &text)?;
            return Ok(if text.trim().is_empty() { Value::Null } else { json!({"text": text}) });
        }
        bail!("it redirects more than {MAX_REDIRECTS} times")
    }

    async fn fetch(self: Arc<Self>, Page { url }: Page) -> Result<Value> {
        within(self.timeout, self.read(parse_url(&url)?)).await.flatten()
    }
}

impl Provider for Internet {
    fn name(&self) -> &str {
        "internet"
    }

    fn description(&self) -> &str {
        "Web pages, unasked within the policy's `reach`"
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let words = ["fetch_webpage", "A web page, such as a runbook, as text. It may need approval.", "Fetch {url}"];
        let fetch = Operation::new(&self, Capability::Knowledge, words, Self::fetch);
        vec![fetch.judged(move |arguments| self.hosts.judge_url(&parse_url(text(arguments, "url"))?))]
    }
}
