//! The OpenAPI document. Its schemas come from the types that the routes read and write.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};
use vetsh_policy::internal::VerdictJson;

use super::approval_messages::{Answer, Approval, Approvals, MAX_PAGE, Petition, Subject};
use super::messages::{Batch, Check, PolicyCopy, PolicyStatus, Verdicts};
use crate::listen::Refusal;
use crate::listen::callers::Caller;
use crate::store::approvals::Status;

const JSON: &str = "application/json";
const OPEN_METRICS: &str = "application/openmetrics-text";

/// A status, and what it means.
type Failure = (&'static str, &'static str);

const GUARDED: [Failure; 2] = [
    ("401", "The service has a token, and the request lacks it"),
    (
        "403",
        "The caller may not do this, the policy denies it, or there is no token and it is from another site's page",
    ),
];
const WITH_BODY: [Failure; 4] = [
    ("400", "The body does not fit the schema"),
    ("408", "The body took too long to arrive"),
    ("413", "The body or a fact is too large, or a batch's verdicts would be larger than 32 MiB"),
    ("503", "Too many large requests are under way, the audit log cannot be written, or the store is down"),
];
const BAD_PARAMETER: Failure = ("400", "A parameter is wrong");
const STORE_IS_DOWN: Failure = ("503", "The store is down");
const UNKNOWN: Failure = ("404", "The caller can see no approval with that id");
const TOO_LATE: Failure = ("409", "The approval has another status, or is for something else");

/// Describes operations, and gathers the schemas of what they read and write.
struct Operations {
    read: SchemaGenerator,
    written: SchemaGenerator,
}

impl Operations {
    /// One that answers with a `T` of this media type.
    fn giving<T: JsonSchema>(&mut self, kind: &str, id: &str, summary: &str, failures: &[Failure]) -> Value {
        let answer = json!({kind: {"schema": self.written.subschema_for::<T>()}});
        let refusal = json!({JSON: {"schema": self.written.subschema_for::<Refusal>()}});
        let mut responses = json!({"200": {"description": "Success", "content": answer}});
        for (status, why) in failures {
            responses[status] = json!({"description": why, "content": refusal});
        }
        json!({"operationId": id, "summary": summary, "responses": responses})
    }

    fn without_body<T: JsonSchema>(&mut self, id: &str, summary: &str, failures: &[Failure]) -> Value {
        self.giving::<T>(JSON, id, summary, &[failures, &GUARDED].concat())
    }

    fn with_body<B: JsonSchema, T: JsonSchema>(&mut self, id: &str, summary: &str, failures: &[Failure]) -> Value {
        let mut operation = self.without_body::<T>(id, summary, &[&WITH_BODY, failures].concat());
        let content = json!({JSON: {"schema": self.read.subschema_for::<B>()}});
        operation["requestBody"] = json!({"required": true, "content": content});
        operation
    }

    fn probe(&mut self, id: &str, summary: &str, failures: &[Failure]) -> Value {
        let mut operation = self.giving::<String>("text/plain", id, summary, failures);
        operation["security"] = json!([]);
        operation
    }

    fn paths(&mut self) -> Value {
        let id = json!({"type": "string", "pattern": "^[0-9a-fA-F]{16}$"});
        let by_id = json!([{"name": "id", "in": "path", "required": true, "schema": id}]);
        let mut request = self.with_body::<Petition, Approval>("requestApproval", "Ask another person", &[]);
        if let Some(responses) = request["responses"].as_object_mut() {
            let created = responses.shift_remove("200").unwrap_or_default();
            responses.shift_insert(0, "201".into(), created);
        }
        let mut list = self.without_body::<Approvals>("listApprovals", "List them", &[BAD_PARAMETER, STORE_IS_DOWN]);
        list["parameters"] = json!([
            {"name": "status", "in": "query", "schema": self.read.subschema_for::<Status>()},
            {"name": "before", "in": "query", "schema": id},
            {"name": "limit", "in": "query", "schema": {"type": "integer", "minimum": 1, "maximum": MAX_PAGE}},
        ]);
        json!({
            "/v1/check": {"post": self.with_body::<Check, VerdictJson>("check", "Judge a command", &[])},
            "/v1/check/batch": {
                "post": self.with_body::<Batch, Verdicts>("checkBatch", "Judge up to 10,000 commands", &[]),
            },
            "/v1/explain": {
                "post": self.with_body::<Check, VerdictJson>(
                    "explain", "Try a command: adds a note to each segment, and logs nothing", &[]),
            },
            "/v1/approvals": {"post": request, "get": list},
            "/v1/approvals/{id}": {
                "parameters": by_id,
                "get": self.without_body::<Approval>(
                    "getApproval", "What has come of a request", &[UNKNOWN, STORE_IS_DOWN]),
            },
            "/v1/approvals/{id}/withdraw": {
                "parameters": by_id,
                "post": self.without_body::<Approval>(
                    "withdrawApproval", "Let your own request expire now", &[UNKNOWN, TOO_LATE, STORE_IS_DOWN]),
            },
            "/v1/approvals/{id}/decision": {
                "parameters": by_id,
                "post": self.with_body::<Answer, Approval>(
                    "decideApproval", "Approve or decline", &[UNKNOWN, TOO_LATE]),
            },
            "/v1/approvals/{id}/use": {
                "parameters": by_id,
                "post": self.with_body::<Subject, Approval>(
                    "useApproval", "Use it up, just before you run the command", &[UNKNOWN, TOO_LATE]),
            },
            "/v1/caller": {"get": self.without_body::<Caller>("caller", "Whose token this is", &[])},
            "/v1/policy": {"get": self.without_body::<PolicyCopy>("policy", "The policy in force", &[])},
            "/v1/status": {
                "get": self.without_body::<PolicyStatus>("status", "Its hash, and why a change was refused", &[]),
            },
            "/healthz": {"get": self.probe("health", "Whether the service is up", &[])},
            "/readyz": {"get": self.probe("readiness", "Whether it should get requests", &[("503", "It is stopping")])},
            "/metrics": {"get": self.giving::<String>(OPEN_METRICS, "metrics", "Metrics for Prometheus", &GUARDED)},
        })
    }
}

pub fn document() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|it| it.definitions_path = "/components/schemas".into());
    let mut operations = Operations {
        read: settings.clone().for_deserialize().into_generator(),
        written: settings.for_serialize().into_generator(),
    };
    let paths = operations.paths();
    let Operations { mut read, mut written } = operations;
    // Of a type that goes both ways, the schema for reading is the wider.
    let schemas: Map<_, _> = written.take_definitions(true).into_iter().chain(read.take_definitions(true)).collect();
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "vetsh",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "Judges bash commands under one policy, and never runs one. A verdict has the status 200 \
                whatever its decision. Take any other answer as a refusal.",
        },
        "paths": paths,
        "security": [{"bearer": []}, {"apiKey": []}, {}],
        "components": {
            "schemas": schemas,
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer"},
                "apiKey": {"type": "apiKey", "in": "header", "name": "X-API-Key"},
            },
        },
    })
}
