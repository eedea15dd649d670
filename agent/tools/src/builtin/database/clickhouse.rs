//! One statement on ClickHouse, over HTTP.

use anyhow::{Result, bail, ensure};
use reqwest::{Client, Response};
use serde_json::{Map, Value};
use vetsh_toolset::MAX_OUTPUT;

use super::Statement;
use super::rows::Rows;
use super::url::{Address, Encryption};
use crate::provider::http::{self, read_body, start_of};
use crate::provider::tls::Tls;

/// Without it, a query goes on when nobody waits for it any more.
const ENDS_WITH_US: &str = "cancel_http_readonly_queries_on_client_close";

async fn send(
    client: &Client,
    address: &Address,
    statement: &Statement<'_>,
    setting: Option<&str>,
) -> Result<Response> {
    let (scheme, usual_port) = if address.encryption == Encryption::Off { ("http", 8123) } else { ("https", 8443) };
    let host = if address.host.contains(':') { format!("[{}]", address.host) } else { address.host.clone() };
    let url = format!("{scheme}://{host}:{}/", address.port.unwrap_or(usual_port));
    let mut query = vec![("default_format", "JSONEachRow")];
    query.extend(address.database.as_deref().map(|name| ("database", name)));
    query.extend(setting.map(|name| (name, "1")));
    let mut request = if statement.may_write {
        client.post(url).query(&query).body(statement.sql.to_owned())
    } else {
        // The server makes a GET read-only.
        client.get(url).query(&query).query(&[("query", statement.sql)])
    };
    if address.user.is_some() || address.password.is_some() {
        request = request.basic_auth(address.user.as_deref().unwrap_or("default"), address.password.as_ref());
    }
    let mut response = request.send().await.map_err(|error| address.with_advice(error.without_url()))?;
    if !response.status().is_success() {
        let body = read_body(&mut response, MAX_OUTPUT as usize).await?;
        // Rows may stand before the reason.
        let start = body.windows(6).position(|it| it == b"Code: ").unwrap_or(0);
        bail!("status {}: {}", response.status(), start_of(&body[start..]));
    }
    Ok(response)
}

/// Once the server has begun to answer, only a line that is no row can say that it failed.
fn add(rows: &mut Rows, line: &[u8], max_rows: usize) -> bool {
    let Ok(row) = serde_json::from_str::<Map<String, Value>>(&String::from_utf8_lossy(line)) else {
        return line.trim_ascii().is_empty();
    };
    if rows.columns.is_empty() {
        rows.columns = row.keys().cloned().collect();
    }
    let is_row = row.keys().eq(&rows.columns);
    if is_row {
        rows.add(row.into_values().collect(), max_rows);
    }
    is_row
}

/// It stops reading when it has enough rows. The server's own limit would also cut the inner parts of a query short.
async fn read(mut response: Response, statement: &Statement<'_>) -> Result<Rows> {
    let (mut rows, mut pending) = (Rows::default(), Vec::new());
    while statement.may_write || !rows.is_truncated {
        let Some(chunk) = response.chunk().await.map_err(reqwest::Error::without_url)? else {
            ensure!(pending.is_empty(), "the reply ends within a row: {}", start_of(&pending));
            break;
        };
        pending.extend(chunk);
        ensure!(pending.len() <= MAX_OUTPUT as usize, "a row is too large; ask for fewer columns");
        let mut done = 0;
        while let Some(length) = pending[done..].iter().position(|byte| *byte == b'\n') {
            if !add(&mut rows, &pending[done..done + length], statement.max_rows) {
                while pending.len() < done + 500
                    && let Ok(Some(chunk)) = response.chunk().await
                {
                    pending.extend(chunk);
                }
                bail!("the statement failed, or has a `FORMAT` of its own: {}", start_of(&pending[done..]));
            }
            done += length + 1;
        }
        pending.drain(..done);
    }
    Ok(rows)
}

pub async fn run(address: &Address, statement: Statement<'_>) -> Result<Rows> {
    let words: Vec<_> =
        statement.sql.split_whitespace().map(|word| word.trim_end_matches(';').to_lowercase()).collect();
    let has_totals = !statement.may_write && words.windows(2).any(|pair| pair == ["with", "totals"]);
    ensure!(!has_totals, "the row of `WITH TOTALS` would be left out; use `WITH ROLLUP`");
    let builder = http::client()?;
    let builder = if address.verifies {
        Tls::read(address.ca_cert.as_deref(), None, None)?.apply(builder)?
    } else {
        builder.tls_danger_accept_invalid_certs(true)
    };
    let client = builder.build()?;
    let response = match send(&client, address, &statement, (!statement.may_write).then_some(ENDS_WITH_US)).await {
        // An account that only reads may change no setting.
        Err(error) if !statement.may_write && error.to_string().contains(ENDS_WITH_US) => {
            send(&client, address, &statement, None).await?
        }
        response => response?,
    };
    read(response, &statement).await
}
