//! What `/metrics` reports. No label holds a caller's text.

use std::fmt::{self, Display, Write};
use std::sync::LazyLock;
use std::time::Duration;

use axum::http::StatusCode;
use prometheus_client::encoding::{EncodeLabelSet, EncodeLabelValue, LabelValueEncoder, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;
use vetsh_policy::{Decision, Reason};

use crate::store::approvals::Status;

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

/// A label that is turned into text only when it is scraped.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Shown<T>(T);

impl<T: Display> EncodeLabelValue for Shown<T> {
    fn encode(&self, encoder: &mut LabelValueEncoder) -> fmt::Result {
        write!(encoder, "{}", self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Kind {
    decision: Shown<Decision>,
    reason: Shown<Reason>,
}

type Label<T> = [(&'static str, T); 1];

pub struct Metrics {
    verdicts: Family<Kind, Counter>,
    durations: Histogram,
    refusals: Family<Label<u16>, Counter>,
    policy: Family<Label<String>, Gauge>,
    reloads: Family<Label<&'static str>, Counter>,
    is_current: Gauge,
    lost_lines: Counter,
    approvals: Family<Label<&'static str>, Counter>,
    lost_announcements: Counter,
}

impl Metrics {
    fn new() -> Self {
        let metrics = Metrics {
            verdicts: Family::default(),
            durations: Histogram::new([1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0]),
            refusals: Family::default(),
            policy: Family::default(),
            reloads: Family::default(),
            is_current: Gauge::default(),
            lost_lines: Counter::default(),
            approvals: Family::default(),
            lost_announcements: Counter::default(),
        };
        metrics.is_current.set(1);
        // An alert on an increase needs the zero before it.
        for result in ["success", "failure"] {
            metrics.reloads.get_or_create(&[("result", result)]).inc_by(0);
        }
        metrics
    }

    pub fn count_verdict(&self, decision: Decision, reason: Reason, duration: Duration) {
        self.verdicts.get_or_create(&Kind { decision: Shown(decision), reason: Shown(reason) }).inc();
        self.durations.observe(duration.as_secs_f64());
    }

    pub fn count_refusal(&self, status: StatusCode) {
        self.refusals.get_or_create(&[("status", status.as_u16())]).inc();
    }

    pub fn count_reload(&self, is_success: bool) {
        self.reloads.get_or_create(&[("result", if is_success { "success" } else { "failure" })]).inc();
        self.is_current.set(is_success.into());
    }

    pub fn count_lost_lines(&self, count: u64) {
        self.lost_lines.inc_by(count);
    }

    pub fn count_approval(&self, status: Status) {
        self.approvals.get_or_create(&[("status", status.name())]).inc();
    }

    pub fn count_lost_announcement(&self) {
        self.lost_announcements.inc();
    }

    pub fn set_policy(&self, hash: &str) {
        self.policy.clear();
        self.policy.get_or_create(&[("hash", hash.to_owned())]).set(1);
    }

    pub fn text(&self) -> Result<String, fmt::Error> {
        let mut all = Registry::with_prefix("vetsh");
        all.register("verdicts", "Commands judged", self.verdicts.clone());
        all.register("verdict_duration_seconds", "The time to judge one command", self.durations.clone());
        all.register("http_errors", "Requests answered with a status of 400 or more", self.refusals.clone());
        all.register("policy_info", "The policy in force", self.policy.clone());
        all.register("policy_reloads", "Tries to load a changed policy", self.reloads.clone());
        all.register("policy_last_reload_successful", "0 while a newer policy is refused", self.is_current.clone());
        all.register("audit_lost_lines", "Lines that an audit log could not take", self.lost_lines.clone());
        all.register("approvals", "Approvals that this replica has given each status", self.approvals.clone());
        all.register("webhook_lost_messages", "Requests that were not announced", self.lost_announcements.clone());
        let mut out = String::new();
        text::encode(&mut out, &all).map(|()| out)
    }
}
