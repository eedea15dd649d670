//! Splits the body of a reply into JSON events, within limits of size and silence.

use std::time::Duration;

use reqwest::Response;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout};

use super::dialect::{Dialect, Framing};
use super::failure::{Failure, Kind};
use super::reply::Reply;

/// Each token comes in an envelope of some 300 bytes, so the longest real reply takes about 40 MiB.
const MAX_BYTES: usize = 64 << 20;
const MAX_EVENT_BYTES: usize = 8 << 20;
/// The two lengths at the start of one of AWS's frames, and their checksum.
const PRELUDE_BYTES: usize = 12;
const CHECKSUM_BYTES: usize = 4;
/// How long to wait for the count of tokens, once the answer is whole.
const AFTERWORD: Duration = Duration::from_secs(5);

pub async fn read(
    mut response: Response,
    dialect: &dyn Dialect,
    silence: Duration,
    reply: &mut Reply<'_>,
) -> Result<(), Failure> {
    let mut splitter = Splitter::new(dialect.framing());
    let mut total = 0;
    let mut heard = Instant::now();
    while !splitter.is_done {
        let patience = if reply.has_ended() { silence.min(AFTERWORD) } else { silence };
        let chunk = match timeout(patience.saturating_sub(heard.elapsed()), response.chunk()).await {
            Ok(Ok(chunk)) => chunk,
            _ if reply.has_ended() => return Ok(()),
            Ok(Err(error)) => return Err(error.into()),
            Err(_) => return Err(Failure::silent(silence)),
        };
        total += chunk.as_ref().map_or(0, |chunk| chunk.len());
        if total > MAX_BYTES {
            return Err(Failure::new(Kind::Final, "the reply is larger than 64 MiB"));
        }
        let split = match &chunk {
            Some(chunk) => splitter.add(chunk),
            None => splitter.finish(),
        };
        for event in splitter.events.drain(..) {
            if !event["error"].is_null() || event["type"] == "error" || event["object"] == "error" {
                return Err(Failure::in_stream(&event));
            }
            // A gateway sends these, and comments, however long the model behind it is silent.
            if event["type"] != "ping" && event["type"] != "keepalive" {
                heard = Instant::now();
            }
            dialect.read(event, reply)?;
            reply.check_size()?;
        }
        // The events before the damage count first, as they would have in a chunk of their own.
        split?;
        if chunk.is_none() {
            break;
        }
    }
    if splitter.is_done {
        reply.end("stop");
    }
    match splitter.stray.filter(|_| !reply.has_ended() && reply.is_empty()) {
        Some(line) => Err(Failure::new(Kind::Final, "the reply is not from a model; check its address").saying(line)),
        None => Ok(()),
    }
}

struct Splitter {
    framing: Framing,
    /// What is not yet a whole line or frame.
    rest: Vec<u8>,
    /// The data of a server-sent event that takes several lines.
    data: Vec<u8>,
    events: Vec<Value>,
    has_begun: bool,
    /// `[DONE]` has come.
    is_done: bool,
    /// The first line that does not belong in a stream.
    stray: Option<String>,
}

fn garbled() -> Failure {
    Failure::new(Kind::Passing, "the reply is garbled")
}

impl Splitter {
    fn new(framing: Framing) -> Self {
        Splitter {
            framing,
            rest: Vec::new(),
            data: Vec::new(),
            events: Vec::new(),
            has_begun: false,
            is_done: false,
            stray: None,
        }
    }

    fn add(&mut self, mut chunk: &[u8]) -> Result<(), Failure> {
        if !self.has_begun && self.framing != Framing::Aws {
            chunk = chunk.trim_ascii_start();
            let Some(first) = chunk.first() else { return Ok(()) };
            self.has_begun = true;
            // Some servers cannot stream, and send the whole answer at once.
            if self.framing == Framing::Events && b"{[".contains(first) {
                self.framing = Framing::Whole;
            }
        }
        match self.framing {
            Framing::Whole => self.rest.extend(chunk),
            Framing::Aws => {
                self.rest.extend(chunk);
                let mut start = 0;
                while let Some((event, length)) = frame(&self.rest[start..])? {
                    self.events.push(event);
                    start += length;
                }
                self.rest.drain(..start);
            }
            Framing::Events | Framing::Lines => {
                for piece in chunk.split_inclusive(|byte| *byte == b'\n') {
                    self.rest.extend(piece);
                    if piece.ends_with(b"\n") {
                        let line = std::mem::take(&mut self.rest);
                        self.line(&line)?;
                    }
                }
            }
        }
        if self.rest.len() + self.data.len() > MAX_EVENT_BYTES {
            return Err(Failure::new(Kind::Final, "one event of the reply is larger than 8 MiB"));
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Failure> {
        let rest = std::mem::take(&mut self.rest);
        match self.framing {
            Framing::Aws => {}
            Framing::Whole => {
                for value in serde_json::Deserializer::from_slice(&rest).into_iter() {
                    match value.map_err(|_| garbled())? {
                        Value::Array(events) => self.events.extend(events),
                        event => self.events.push(event),
                    }
                }
            }
            Framing::Events | Framing::Lines => {
                self.line(&rest)?;
                self.line(b"")?;
            }
        }
        Ok(())
    }

    fn line(&mut self, line: &[u8]) -> Result<(), Failure> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        let parsed = |text: &[u8]| serde_json::from_slice::<Value>(text).map_err(|_| garbled());
        if self.is_done {
            return Ok(());
        }
        if line.is_empty() {
            // To skip a piece of JSON could change a command.
            let data = std::mem::take(&mut self.data);
            if data.starts_with(b"{") {
                self.events.push(parsed(&data)?);
            }
        } else if self.framing == Framing::Lines && line.starts_with(b"{") {
            self.events.push(parsed(line)?);
        } else if let Some(data) = line.strip_prefix(b"data:").map(<[u8]>::trim_ascii) {
            if data == b"[DONE]" {
                self.line(b"")?;
                self.is_done = true;
            } else if self.data.is_empty()
                && let Ok(event) = parsed(data)
            {
                // Not every server puts a blank line after an event.
                self.events.push(event);
            } else {
                self.data.extend(data);
            }
        } else if let Some(error) = line.strip_prefix(b"error:") {
            // llama.cpp has sent its errors so.
            self.events.push(json!({"error": parsed(error)?}));
        } else if ![":", "event:", "id:", "retry:"].iter().any(|start| line.starts_with(start.as_bytes())) {
            self.stray.get_or_insert_with(|| String::from_utf8_lossy(line).into_owned());
        }
        Ok(())
    }
}

/// The first frame of an `application/vnd.amazon.eventstream`, as `{TYPE: PAYLOAD}`, and its length.
fn frame(bytes: &[u8]) -> Result<Option<(Value, usize)>, Failure> {
    let number = |at: usize| u32::from_be_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
    if bytes.len() < PRELUDE_BYTES {
        return Ok(None);
    }
    let length = number(0) as usize;
    let payload_start = PRELUDE_BYTES + number(4) as usize;
    if crc32fast::hash(&bytes[..8]) != number(8) || payload_start + CHECKSUM_BYTES > length {
        return Err(garbled());
    }
    if bytes.len() < length {
        return Ok(None);
    }
    let payload_end = length - CHECKSUM_BYTES;
    if crc32fast::hash(&bytes[..payload_end]) != number(payload_end) {
        return Err(garbled());
    }
    let headers = frame_headers(&bytes[PRELUDE_BYTES..payload_start]).ok_or_else(garbled)?;
    let header = |name: &str| headers.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str());
    let payload = serde_json::from_slice::<Value>(&bytes[payload_start..payload_end]);
    let event = match header(":exception-type").or(header(":error-code")) {
        Some(kind) => {
            let payload = payload.unwrap_or_default();
            let message = payload["message"].as_str().or(header(":error-message")).unwrap_or_default();
            json!({"error": {"message": format!("{kind}: {message}")}})
        }
        None => json!({header(":event-type").unwrap_or_default(): payload.map_err(|_| garbled())?}),
    };
    Ok(Some((event, length)))
}

fn frame_headers(mut bytes: &[u8]) -> Option<Vec<(String, String)>> {
    let mut headers = Vec::new();
    while let [name_length, rest @ ..] = bytes {
        let (name, rest) = rest.split_at_checked((*name_length).into())?;
        let (value, rest) = match rest {
            // Bytes and strings, which have a length.
            [6 | 7, high, low, rest @ ..] => rest.split_at_checked(u16::from_be_bytes([*high, *low]).into())?,
            // True, false, four sizes of integer, a time and a UUID.
            [kind, rest @ ..] => rest.split_at_checked(*[0, 0, 1, 2, 4, 8, 0, 0, 8, 16].get(usize::from(*kind))?)?,
            [] => return None,
        };
        headers.push((String::from_utf8_lossy(name).into_owned(), String::from_utf8_lossy(value).into_owned()));
        bytes = rest;
    }
    Some(headers)
}
