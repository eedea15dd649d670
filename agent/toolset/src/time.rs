//! Times and durations as models write them.

use anyhow::{Context, Result, ensure};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, SpanRelativeTo, Timestamp, civil};

pub const HOUR: SignedDuration = SignedDuration::from_hours(1);
pub const DAY: SignedDuration = SignedDuration::from_hours(24);
pub const WEEK: SignedDuration = SignedDuration::from_hours(7 * 24);

/// Such as `90s`, `1h30m`, `2d`, or seconds alone. The sign is dropped.
pub fn duration(text: &str) -> Result<SignedDuration> {
    let spelled = || text.trim().parse::<Span>().ok()?.to_duration(SpanRelativeTo::days_are_24_hours()).ok();
    let seconds = text.trim().parse().ok().and_then(|seconds| SignedDuration::try_from_secs_f64(seconds).ok());
    let parsed = seconds.or_else(spelled).and_then(|it| if it.is_negative() { it.checked_neg() } else { Some(it) });
    parsed.with_context(|| format!("`{text}` is not a duration such as 30s, 15m or 2h"))
}

/// `now`, an age, an epoch in any unit, or ISO 8601. One with no offset is in `zone`.
pub fn moment(text: &str, now: Timestamp, zone: &TimeZone) -> Result<Timestamp> {
    let text = text.trim();
    // So small a number is a date such as 20260301, or an age in seconds.
    let is_epoch = text.parse().is_ok_and(|number| !(1.0..1e8).contains(&number));
    let parsed = if text.eq_ignore_ascii_case("now") {
        Some(now)
    } else if is_epoch {
        epoch(text)
    } else {
        let local = || text.parse::<civil::DateTime>().and_then(|local| zone.to_timestamp(local)).ok();
        let age = || now.checked_sub(duration(text.strip_prefix("now-").unwrap_or(text)).ok()?).ok();
        text.parse().ok().or_else(local).or_else(|| age().filter(|_| !text.starts_with('+')))
    };
    parsed.with_context(|| format!("`{text}` is not a time: give `now`, an age such as 15m, an epoch, or ISO 8601"))
}

fn epoch(text: &str) -> Option<Timestamp> {
    let Ok(whole) = text.parse::<u64>() else {
        let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds >= 0.0)?;
        return SignedDuration::try_from_secs_f64(seconds).and_then(Timestamp::from_duration).ok();
    };
    // Of seconds, milliseconds, microseconds and nanoseconds, the unit is the first that is before the year 5000.
    let mut readings = [9, 6, 3, 0].into_iter().map(|digits| i128::from(whole) * 10_i128.pow(digits));
    Timestamp::from_nanosecond(readings.find(|nanoseconds| *nanoseconds < 10_i128.pow(20))?).ok()
}

pub fn utc(text: &str) -> Result<Timestamp> {
    moment(text, Timestamp::now(), &TimeZone::UTC)
}

/// As [`utc`], where an age counts back from `base`. HolmesGPT's tools write one as negative seconds.
pub(crate) fn counted_from(base: Timestamp, text: &str) -> Result<Timestamp> {
    if text.trim().starts_with('-') {
        return Ok(base.checked_sub(duration(text)?)?);
    }
    moment(text, base, &TimeZone::UTC)
}

/// Both are counted from the same instant.
pub fn range(start: &str, end: Option<&str>) -> Result<(Timestamp, Timestamp)> {
    let now = Timestamp::now();
    in_order(counted_from(now, start)?, counted_from(now, end.unwrap_or("now"))?)
}

/// A range as HolmesGPT's tools take it: either end may be left out, and a negative start counts back from the end.
pub fn window(start: Option<&str>, end: Option<&str>, usual: SignedDuration) -> Result<(Timestamp, Timestamp)> {
    let [start, end] = [start, end].map(|text| text.map(str::trim).filter(|text| !text.is_empty()));
    let now = Timestamp::now();
    let to = counted_from(now, end.unwrap_or("now"))?;
    let from = match start {
        Some(age) if age.starts_with('-') => counted_from(to, age)?,
        Some(start) => counted_from(now, start)?,
        None => to.checked_sub(usual)?,
    };
    in_order(from, to)
}

fn in_order(start: Timestamp, end: Timestamp) -> Result<(Timestamp, Timestamp)> {
    ensure!(start <= end, "the start, {start:.0}, is after the end, {end:.0}");
    Ok((start, end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negative_start_counts_back_from_the_end() {
        let start = |text| window(text, Some("2026-03-01T12:00:00Z"), HOUR).map(|(start, _)| start.to_string());
        assert_eq!(start(Some("-7200")).unwrap(), "2026-03-01T10:00:00Z");
        assert_eq!(start(None).unwrap(), "2026-03-01T11:00:00Z");
        assert!(start(Some("2026-03-02")).is_err());
    }

    #[test]
    fn every_spelling_of_a_time_is_read() {
        let now: Timestamp = "2026-03-01T12:00:00Z".parse().unwrap();
        let spellings = "2h|7200|-2h|now-2h|120m|2 hours ago|1h60m|1772359200|1772359200.0|1772359200000|1772359200000000|\
            1772359200000000000|2026-03-01T10:00:00Z|2026-03-01T11:00:00+01:00|2026-03-01 10:00";
        for text in spellings.split('|') {
            assert_eq!(moment(text, now, &TimeZone::UTC).unwrap().to_string(), "2026-03-01T10:00:00Z", "{text}");
        }
        assert_eq!(moment("1w", now, &TimeZone::UTC).unwrap().to_string(), "2026-02-22T12:00:00Z");
        assert_eq!(moment("20260301", now, &TimeZone::UTC).unwrap().to_string(), "2026-03-01T00:00:00Z");
        for text in ["", "soon", "-5", "+2h", "nan", "1e400", "99999999999w"] {
            assert!(moment(text, now, &TimeZone::UTC).is_err(), "{text}");
        }
    }
}
