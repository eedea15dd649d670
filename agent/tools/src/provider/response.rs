//! What every HTTP client of holmes reads from a response: its body, its complaint, and how long to wait.

use std::time::Duration;

use anyhow::{Result, ensure};
use jiff::Timestamp;
use reqwest::header::HeaderMap;
use reqwest::{Response, StatusCode};

const QUOTED_BYTES: usize = 500;
const DAY_SECONDS: u64 = 86_400;

/// A server cannot fill our memory with it.
pub async fn read_body(response: &mut Response, limit: usize) -> Result<Vec<u8>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(reqwest::Error::without_url)? {
        body.extend(chunk);
        ensure!(body.len() <= limit, "the reply is larger than {} MiB; ask for less", limit >> 20);
    }
    Ok(body)
}

/// The start of a body, for a message.
pub fn start_of(body: &[u8]) -> String {
    start_of_text(&String::from_utf8_lossy(body), QUOTED_BYTES).trim().to_owned()
}

/// At most `bytes` of the text. It ends at a space or a quote, so that no secret is cut in half and escapes masking.
pub fn start_of_text(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes {
        return text;
    }
    let end = text[..text.floor_char_boundary(bytes)].rfind(|c: char| c.is_whitespace() || c == '"');
    &text[..end.unwrap_or(0)]
}

fn header<'h>(headers: &'h HeaderMap, name: &str) -> Option<&'h str> {
    Some(headers.get(name)?.to_str().ok()?.trim())
}

/// `Retry-After` holds seconds or a date. OpenAI and Azure also give milliseconds.
pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let seconds = |name| Duration::try_from_secs_f64(header(headers, name)?.parse().ok()?).ok();
    let until_date = || {
        let date = jiff::fmt::rfc2822::parse(header(headers, "retry-after")?).ok()?;
        Some(date.timestamp().duration_since(Timestamp::now()).try_into().unwrap_or_default())
    };
    seconds("retry-after-ms").map(|wait| wait / 1000).or_else(|| seconds("retry-after")).or_else(until_date)
}

/// As [`retry_after`], or else the time until a rate limit starts anew. Servers tell that in every reply, so it counts
/// only if the limit is what refused the request.
pub fn pause_asked_by(status: StatusCode, headers: &HeaderMap) -> Option<Duration> {
    let number = |name| header(headers, name)?.parse::<u64>().ok();
    let is_used_up = number("x-ratelimit-remaining") == Some(0);
    let seconds = match (status.as_u16(), number("x-ratelimit-reset").or(number("ratelimit-reset"))) {
        // Datadog and PagerDuty give seconds.
        (429, Some(seconds)) if seconds <= DAY_SECONDS => Some(seconds),
        // GitHub gives an epoch, and may give the status 403.
        (429 | 403, Some(epoch)) if epoch > DAY_SECONDS && is_used_up => {
            Some(epoch.saturating_sub(Timestamp::now().as_second().unsigned_abs()) + 1)
        }
        _ => None,
    };
    retry_after(headers).or(seconds.filter(|seconds| *seconds <= DAY_SECONDS).map(Duration::from_secs))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pause(status: u16, headers: &[(&str, &str)]) -> Option<u64> {
        let headers = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
        pause_asked_by(StatusCode::from_u16(status).unwrap(), &headers).map(|pause| pause.as_secs())
    }

    #[test]
    fn each_way_to_ask_for_a_pause_is_read() {
        assert_eq!(pause(503, &[("retry-after", "7")]), Some(7));
        assert_eq!(pause(429, &[("retry-after", "Thu, 01 Jan 2015 00:00:00 GMT")]), Some(0));
        assert_eq!(pause(429, &[("ratelimit-reset", "9")]), Some(9));
        assert_eq!(pause(500, &[("x-ratelimit-reset", "9")]), None);

        let soon = (Timestamp::now().as_second() + 600).to_string();
        let github = |remaining| pause(403, &[("x-ratelimit-reset", &soon), ("x-ratelimit-remaining", remaining)]);
        assert!(github("0").is_some_and(|seconds| (540..=601).contains(&seconds)));
        assert_eq!(github("12"), None);
    }
}
