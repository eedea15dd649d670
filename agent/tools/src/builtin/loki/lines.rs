//! Log lines in the order of their times.

use anyhow::Result;
use serde_json::{Map, Value, json};
use vetsh_toolset::time;

use super::Direction;
use crate::builtin::series;

/// The result with times that a model can read, and a note if there may be more.
///
/// Loki 3 counts a line's metadata among its labels, so that each line can be a stream of its own. Here all are one
/// stream, with the labels that they share, and a line's other labels follow it.
pub fn lines(reply: Value, limit: u32, direction: Option<Direction>) -> Result<Value> {
    let mut result = series::result(reply)?;
    if result["resultType"] != "streams" {
        return Ok(result);
    }
    let streams = result["result"].as_array().map_or(&[][..], Vec::as_slice);
    let mut shared = streams.first().and_then(|first| first["stream"].as_object()).cloned().unwrap_or_default();
    shared.retain(|name, value| streams.iter().all(|stream| stream["stream"][name] == *value));
    let mut entries = Vec::new();
    for stream in streams {
        let labels = stream["stream"].as_object().into_iter().flatten();
        let own: Map<_, _> = labels
            .filter(|(name, _)| !shared.contains_key(*name))
            .map(|(name, it)| (name.clone(), it.clone()))
            .collect();
        for entry in stream["values"].as_array().into_iter().flatten() {
            let time = entry[0].as_str().and_then(|stamp| time::utc(stamp).ok());
            let mut line = vec![time.map_or(entry[0].clone(), |time| time.to_string().into()), entry[1].clone()];
            let mut more = own.clone();
            more.extend(entry[2].as_object().cloned().unwrap_or_default());
            if !more.is_empty() {
                line.push(more.into());
            }
            entries.push((time, line));
        }
    }
    match direction {
        Some(Direction::Forward) => entries.sort_by_key(|(time, _)| *time),
        Some(Direction::Backward) | None => entries.sort_by_key(|(time, _)| std::cmp::Reverse(*time)),
    }
    if entries.len() >= limit as usize {
        result["truncated"] =
            format!("the limit of {limit} lines was reached; for more, move the range past these").into();
    }
    result["result"] = json!([{"stream": shared, "values": Vec::from_iter(entries.into_iter().map(|(_, line)| line))}]);
    Ok(result)
}
