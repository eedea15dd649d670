//! Query results in the form that Prometheus and Loki share, cut down to what a model can read.

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;
use serde_json::{Value, json};
use vetsh_toolset::time;
use vetsh_toolset::unquoted;

const MAX_SERIES: usize = 200;
const MAX_RANGE_SERIES: usize = 50;
/// For all series together.
const MAX_SAMPLES: usize = 600;
const WANTED_POINTS: i64 = 240;
/// Prometheus and Loki refuse more for one series.
const MAX_POINTS: i64 = 11_000;
/// A shorter step would repeat the samples of a usual scrape.
const MIN_STEP_SECONDS: i64 = 15;

/// In seconds: the one that was asked for if the server would take it, or else one that suits the range.
pub fn step(start: Timestamp, end: Timestamp, asked: Option<&str>) -> Result<i64> {
    let seconds = end.duration_since(start).as_secs();
    Ok(match asked {
        Some(step) => time::duration(step)?.as_secs().max(seconds / MAX_POINTS + 1),
        None => ((seconds + WANTED_POINTS - 1) / WANTED_POINTS).max(MIN_STEP_SECONDS),
    })
}

/// The `data` of a reply. Loki leaves it out of an empty list.
fn data(mut reply: Value) -> Result<Value> {
    match reply["status"].as_str() {
        Some("success") => Ok(reply["data"].take()),
        Some("error") => bail!("{}", reply["error"].as_str().unwrap_or("the query failed")),
        _ => bail!("the reply is JSON, but not that of this API; check the address"),
    }
}

/// A list of names or label sets under `key`, or null if it is empty.
pub fn list(key: &str, items: Value, most: usize) -> Result<Value> {
    let items: Option<Vec<Value>> = serde_json::from_value(items).context("the reply holds no list")?;
    let mut items = items.unwrap_or_default();
    let count = items.len();
    items.truncate(most);
    Ok(if count == 0 { Value::Null } else { json!({key: items, "count": count, "truncated": count > most}) })
}

/// What the server says may be missing from its reply. VictoriaMetrics has a key of its own for that.
fn warnings(reply: &Value) -> Option<Value> {
    let mut all = reply["warnings"].as_array().cloned().unwrap_or_default();
    if reply["isPartial"] == true {
        all.push("the result is partial, since some storage nodes did not answer".into());
    }
    (!all.is_empty()).then(|| all.into())
}

/// What `read` makes of a reply's `data`, with the reply's warnings. With one, the server may have left things out.
pub fn warned(reply: Value, read: impl FnOnce(Value) -> Result<Value>) -> Result<Value> {
    let warnings = warnings(&reply);
    let mut result = read(data(reply)?)?;
    if let Some(warnings) = warnings {
        result["truncated"] = true.into();
        result["warnings"] = warnings;
    }
    Ok(result)
}

/// As [`list`], for a whole reply.
pub fn listed(key: &str, reply: Value, most: usize) -> Result<Value> {
    warned(reply, |items| list(key, items, most))
}

/// The result of a query, or null if it is empty. Every sample that is kept is one that the server gave.
pub fn result(reply: Value) -> Result<Value> {
    result_with(reply, 0)
}

/// `samples` is how many of each series the caller wants, if that is more than usual.
pub fn result_with(reply: Value, samples: usize) -> Result<Value> {
    // Prometheus 3 has the likes of "metric might not be a counter" under `infos`.
    let (warnings, infos) = (warnings(&reply), reply.get("infos").cloned());
    let mut data = data(reply)?;
    let kind = data["resultType"].as_str().context("the reply has no `resultType`")?.to_owned();
    let mut series: Vec<Value> = serde_json::from_value(data["result"].take()).context("the reply has no `result`")?;
    let count = series.len();
    if count == 0 && warnings.is_none() && infos.is_none() {
        return Ok(Value::Null);
    }
    match &*kind {
        "matrix" => {
            ensure!(series.iter().all(Value::is_object), "the reply holds something other than series");
            series.truncate(MAX_RANGE_SERIES);
            let each = (MAX_SAMPLES / series.len().max(1)).max(samples);
            for series in &mut series {
                summarise(series, each);
            }
        }
        "vector" => series.truncate(MAX_SERIES),
        _ => {}
    }
    let mut result = json!({"resultType": kind, "result": series});
    if series.len() < count {
        result["truncated"] = format!("{} of {count} series; aggregate, or use topk", series.len()).into();
    }
    if let Some(warnings) = warnings {
        result["warnings"] = warnings;
    }
    if let Some(infos) = infos {
        result["infos"] = infos;
    }
    Ok(result)
}

/// Keeps the lowest and the highest sample of each stretch, so that no spike is lost, and adds figures for the whole.
fn summarise(series: &mut Value, most: usize) {
    let Some(all) = series["values"].as_array().filter(|all| all.len() > most) else { return };
    let number = |sample: &Value| sample[1].as_str()?.parse::<f64>().ok().filter(|number| !number.is_nan());
    let numbers: Vec<_> = all.iter().enumerate().filter_map(|(index, sample)| Some((index, number(sample)?))).collect();
    let extremes = |part: &[(usize, f64)]| {
        let order = |a: &&(usize, f64), b: &&(usize, f64)| a.1.total_cmp(&b.1);
        [part.iter().min_by(order), part.iter().max_by(order)].map(|found| found.map(|(index, _)| *index))
    };
    let stretch = numbers.len().div_ceil((most / 2).saturating_sub(1).max(1)).max(1);
    let mut kept: Vec<_> = numbers.chunks(stretch).flat_map(extremes).flatten().chain([0, all.len() - 1]).collect();
    kept.sort_unstable();
    kept.dedup();
    let [min, max] = extremes(&numbers).map(|index| index.map(|index| &all[index]));
    let mean = numbers.iter().map(|(_, number)| number).sum::<f64>() / numbers.len() as f64;
    let summary = json!({"samples": all.len(), "shown": kept.len(), "min": min, "max": max, "mean": mean});
    series["values"] = kept.into_iter().map(|index| all[index].clone()).collect();
    series["summary"] = summary;
}

/// A selector with these labels, whose names and values stay text. Prometheus 3 takes a name with dots, in quotes.
pub fn selector<'l>(labels: impl IntoIterator<Item = (&'l String, &'l Value)>) -> Result<String> {
    let matcher = |(name, value): (&String, &Value)| {
        ensure!(!name.is_empty(), "a label needs a name");
        let is_plain =
            name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && !name.starts_with(char::is_numeric);
        Ok(format!("{}={}", if is_plain { name.clone() } else { quoted(name) }, quoted(&unquoted(value))))
    };
    Ok(format!("{{{}}}", labels.into_iter().map(matcher).collect::<Result<Vec<_>>>()?.join(",")))
}

/// A string of PromQL and LogQL, which read JSON's escapes.
pub fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}
