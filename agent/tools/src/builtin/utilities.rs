//! Arithmetic and dates, which models get wrong, and a check that an address answers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use vetsh_toolset::Capability;
use vetsh_toolset::time;

use super::arithmetic;
use crate::provider::{Operation, Provider, http};

const LONGEST_HEAD_SECONDS: f64 = 30.0;

pub struct Utilities;

#[derive(Deserialize, JsonSchema)]
struct Calculation {
    expression: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum DateOperation {
    Difference,
    Add,
    Subtract,
    Now,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Unit {
    Seconds = 1,
    Minutes = 60,
    Hours = 3600,
    Days = 86_400,
    Weeks = 604_800,
}

#[derive(Deserialize, JsonSchema)]
struct DateMath {
    operation: DateOperation,
    date1: Option<String>,
    date2: Option<String>,
    amount: Option<f64>,
    unit: Option<Unit>,
}

#[derive(Deserialize, JsonSchema)]
struct Conversion {
    datetime_str: String,
    from_timezone: String,
    to_timezone: String,
}

#[derive(Deserialize, JsonSchema)]
struct Head {
    url: String,
    /// Seconds
    timeout: Option<f64>,
}

async fn calculate(_: Arc<Utilities>, Calculation { expression }: Calculation) -> Result<Value> {
    let number = arithmetic::evaluate(&expression)?;
    let is_whole = number.fract() == 0.0 && number.abs() < 2_f64.powi(53);
    Ok(json!({"expression": expression, "result": if is_whole { json!(number as i64) } else { json!(number) }}))
}

async fn date_math(_: Arc<Utilities>, it: DateMath) -> Result<Value> {
    let now = Timestamp::now();
    let date = |text: &Option<String>| time::moment(text.as_deref().unwrap_or("now"), now, &TimeZone::UTC);
    let shift = || {
        let (amount, unit) = it.amount.zip(it.unit).context("`amount` and `unit` are required")?;
        anyhow::Ok(SignedDuration::try_from_secs_f64(amount * f64::from(unit as u32))?)
    };
    let result = match it.operation {
        DateOperation::Now => now,
        DateOperation::Add => date(&it.date1)?.checked_add(shift()?)?,
        DateOperation::Subtract => date(&it.date1)?.checked_sub(shift()?)?,
        DateOperation::Difference => {
            ensure!(it.date1.is_some(), "`date1` is required");
            let between = date(&it.date2)?.duration_since(date(&it.date1)?);
            let seconds = between.as_secs_f64();
            return Ok(
                json!({"result": format!("{between:#}"), "seconds": seconds, "hours": seconds / 3600.0, "days": seconds / 86_400.0}),
            );
        }
    };
    Ok(json!({"result": result.to_string(), "epoch": result.as_second()}))
}

async fn convert(_: Arc<Utilities>, it: Conversion) -> Result<Value> {
    let zone =
        |name: &str| TimeZone::get(name.trim()).with_context(|| format!("`{name}` is not a zone such as Europe/Paris"));
    let moment = time::moment(&it.datetime_str, Timestamp::now(), &zone(&it.from_timezone)?)?;
    let offset = zone(&it.to_timezone)?.to_offset(moment);
    Ok(
        json!({"result": moment.display_with_offset(offset).to_string(), "timezone": it.to_timezone, "utc": moment.to_string()}),
    )
}

/// A redirect is reported and not followed: the approval was for this address.
async fn head(_: Arc<Utilities>, Head { url, timeout }: Head) -> Result<Value> {
    let timeout = Duration::try_from_secs_f64(timeout.unwrap_or(2.0).min(LONGEST_HEAD_SECONDS))?;
    let client = http::client()?.timeout(timeout).build()?;
    let start = Instant::now();
    let response = client.head(&url).send().await?;
    let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
    Ok(json!({
        "url": url,
        "status_code": response.status().as_u16(),
        "location": header("location"),
        "content_type": header("content-type"),
        "elapsed_ms": start.elapsed().as_millis() as u64,
    }))
}

impl Provider for Utilities {
    fn name(&self) -> &str {
        "utilities"
    }

    fn description(&self) -> &str {
        "Arithmetic, dates and time zones"
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let sums = ["calculator", "Arithmetic, with min, max, round, sqrt and log.", "Calculate {expression}"];
        let dates =
            ["date_math", "Shifts date1, or gives date2 minus date1. Dates default to now.", "Dates: {operation}"];
        let zones =
            ["timezone_converter", "Converts a time between IANA zones.", "Convert {datetime_str} to {to_timezone}"];
        let check = ["http_head", "The status of a URL. It needs approval.", "HEAD {url}"];
        vec![
            Operation::new(&self, Capability::Utilities, sums, calculate),
            Operation::new(&self, Capability::Utilities, dates, date_math),
            Operation::new(&self, Capability::Utilities, zones, convert),
            Operation::new(&self, Capability::Utilities, check, head).asking("it reaches a host that the model names"),
        ]
    }
}
