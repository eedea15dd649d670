//! The OpenAPI document. Its schemas come from the types that the routes read and write.

use schemars::generate::SchemaSettings;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};
use vetsh_policy::internal::VerdictJson;

use super::approval_messages::{Answer, Approval, Approvals, MAX_PAGE, Petition, Subject};
use super::messages::{Batch, Check, PolicyCopy, PolicyStatus, Verdicts};
use crate::listen::Refusal;
use crate::listen::callers::Caller;
use crate::store::approvals::Status;

const GUARDED: [(&str, &str); 2] = [
    ("401", "The service has a token, and the request lacks it"),
    (
        "403",
        "The caller may not do this, the policy denies it, or there is no token and it is from another site's page",
    ),
];
const WITH_BODY: [(&str, &str); 4] = [
    ("400", "The body does not fit the schema"),
    ("408", "The body took too long to arrive"),
    ("413", "The body or a fact is too large, or a batch's verdicts would be larger than 32 MiB"),
    ("503", "Too many large requests are under way, the audit log cannot be written, or the store is down"),
];
const STORE_IS_DOWN: (&str, &str) = ("503", "The store is down");
const UNKNOWN: (&str, &str) = ("404", "The caller can see no approval with that id");
const TOO_LATE: (&str, &str) = ("409", "The approval has another status, or is for something else");

fn generator(settings: SchemaSettings) -> SchemaGenerator {
    settings.with(|settings| settings.definitions_path = "/components/schemas".into()).into_generator()
}

pub fn document() -> Value {
    let mut read = generator(SchemaSettings::draft2020_12().for_deserialize());
    let mut written = generator(SchemaSettings::draft2020_12().for_serialize());
    let content = |kind: &str, schema: &Schema| json!({kind: {"schema": schema}});
    let refusal = content("application/json", &written.subschema_for::<Refusal>());
    let operation = |id: &str, summary: &str, answer: Value, errors: &[(&str, &str)]| {
        let errors =
            errors.iter().map(|(status, why)| ((*status).into(), json!({"description": why, "content": refusal})));
        let success = ("200".into(), json!({"description": "Success", "content": answer}));
        let responses: Map<_, _> = [success].into_iter().chain(errors).collect();
        json!({"operationId": id, "summary": summary, "responses": responses})
    };
    let post = |id, summary, request: Schema, answer: Schema| {
        let mut post =
            operation(id, summary, content("application/json", &answer), &[&WITH_BODY[..], &GUARDED].concat());
        post["requestBody"] = json!({"required": true, "content": content("application/json", &request)});
        json!({"post": post})
    };
    let text = written.subschema_for::<String>();
    let probe = |id, summary, errors| {
        let mut get = operation(id, summary, content("text/plain", &text), errors);
        get["security"] = json!([]);
        json!({"get": get})
    };
    let (check, verdict) = (read.subschema_for::<Check>(), written.subschema_for::<VerdictJson>());
    let (batch, verdicts) = (read.subschema_for::<Batch>(), written.subschema_for::<Verdicts>());
    let metrics = content("application/openmetrics-text", &text);
    let as_json = |schema: Schema| content("application/json", &schema);
    let get = |id, summary, answer, errors: &[_]| operation(id, summary, as_json(answer), &[errors, &GUARDED].concat());
    let approval = written.subschema_for::<Approval>();
    let id = json!({"type": "string", "pattern": "^[0-9a-fA-F]{16}$"});
    let by_id = json!([{"name": "id", "in": "path", "required": true, "schema": id}]);
    let change = |name, summary, request: Schema| {
        let mut post = get(name, summary, approval.clone(), &[&WITH_BODY[..], &[UNKNOWN, TOO_LATE]].concat());
        post["requestBody"] = json!({"required": true, "content": as_json(request)});
        json!({"parameters": by_id, "post": post})
    };
    let mut approvals =
        post("requestApproval", "Ask another person", read.subschema_for::<Petition>(), approval.clone());
    if let Some(responses) = approvals["post"]["responses"].as_object_mut() {
        let created = responses.shift_remove("200").unwrap_or_default();
        responses.shift_insert(0, "201".into(), created);
    }
    let page = written.subschema_for::<Approvals>();
    approvals["get"] = get("listApprovals", "List them", page, &[("400", "A parameter is wrong"), STORE_IS_DOWN]);
    approvals["get"]["parameters"] = json!([
        {"name": "status", "in": "query", "schema": read.subschema_for::<Status>()},
        {"name": "before", "in": "query", "schema": id},
        {"name": "limit", "in": "query", "schema": {"type": "integer", "minimum": 1, "maximum": MAX_PAGE}},
    ]);
    let paths = json!({
        "/v1/check": post("check", "Judge a command", check.clone(), verdict.clone()),
        "/v1/check/batch": post("checkBatch", "Judge up to 10,000 commands", batch, verdicts),
        "/v1/explain": post("explain", "Try a command: adds a note to each segment, and logs nothing", check, verdict),
        "/v1/approvals": approvals,
        "/v1/approvals/{id}": {
            "parameters": by_id,
            "get": get("getApproval", "What has come of a request", approval.clone(), &[UNKNOWN, STORE_IS_DOWN]),
        },
        "/v1/approvals/{id}/withdraw": {
            "parameters": by_id,
            "post": get("withdrawApproval", "Let your own request expire now", approval.clone(), &[UNKNOWN, TOO_LATE, STORE_IS_DOWN]),
        },
        "/v1/approvals/{id}/decision": change("decideApproval", "Approve or decline", read.subschema_for::<Answer>()),
        "/v1/approvals/{id}/use": change("useApproval", "Use it up, just before you run the command", read.subschema_for::<Subject>()),
        "/v1/caller": {"get": get("caller", "Whose token this is", written.subschema_for::<Caller>(), &[])},
        "/v1/policy": {"get": get("policy", "The policy in force", written.subschema_for::<PolicyCopy>(), &[])},
        "/v1/status": {"get": get("status", "Its hash, and why a change was refused", written.subschema_for::<PolicyStatus>(), &[])},
        "/healthz": probe("health", "Whether the service is up", &[]),
        "/readyz": probe("readiness", "Whether it should get requests", &[("503", "It is stopping")]),
        "/metrics": {"get": operation("metrics", "Metrics for Prometheus", metrics, &GUARDED)},
    });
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
