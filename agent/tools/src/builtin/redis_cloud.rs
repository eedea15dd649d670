//! The Redis Cloud API. Every request is a GET.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use reqwest::StatusCode;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use vetsh_toolset::Capability::Diagnostics;

use crate::provider::http::{Api, Query, Refusal};
use crate::provider::{Nothing, Operation, Provider, Secrets, Settings, hide_secrets};
use crate::store::Instance;

/// The API's own default.
const PAGE: usize = 100;
const MAX_PAGES: usize = 20;
const PRO: &[&str] = &["subscriptions"];
const ESSENTIALS: &[&str] = &["fixed", "subscriptions"];

pub struct RedisCloud {
    api: Api,
    subscription: Option<u64>,
    /// Where the subscription may be, the likelier first.
    plans: [&'static [&'static str]; 2],
    database: Option<u64>,
    database_name: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct User {
    user_id: u64,
}

#[derive(Deserialize, JsonSchema)]
struct Task {
    task_id: String,
}

fn is_missing(error: &anyhow::Error) -> bool {
    error.downcast_ref::<Refusal>().is_some_and(|refusal| refusal.0 == StatusCode::NOT_FOUND)
}

impl RedisCloud {
    pub fn new(instance: &Instance, settings: &Settings, secrets: &mut Secrets) -> Result<Self> {
        let url = settings.text("base_url").unwrap_or("https://api.redislabs.com/v1".into());
        let mut api = Api::new("the Redis Cloud API", &url, settings, secrets)?;
        for (header, key) in [("x-api-key", "api_key"), ("x-api-secret-key", "api_secret_key")] {
            let value = settings.text(key).with_context(|| format!("{} is not set", settings.variable(key)))?;
            api.add_header(header, &value, secrets)?;
        }
        let is_essentials = instance.redis_cloud_subscription_type.as_deref() == Some("essentials");
        Ok(RedisCloud {
            api,
            subscription: instance.redis_cloud_subscription_id,
            plans: if is_essentials { [ESSENTIALS, PRO] } else { [PRO, ESSENTIALS] },
            database: instance.redis_cloud_database_id,
            database_name: instance.redis_cloud_database_name.clone(),
        })
    }

    async fn get(&self, path: &[&str], query: &Query<'_>) -> Result<Value> {
        let mut reply = self.api.get(path, query).await?;
        hide_secrets(&mut reply);
        if let Some(reply) = reply.as_object_mut() {
            reply.remove("links");
        }
        Ok(reply)
    }

    /// Something below the instance's subscription, under whichever plan has it.
    async fn below(&self, rest: &[&str], query: &Query<'_>) -> Result<Value> {
        let id = self.subscription.context("the instance has no --redis-cloud-subscription-id")?.to_string();
        let [first, second] = self.plans.map(|plan| [plan, &[&id], rest].concat());
        match self.get(&first, query).await {
            Err(error) if is_missing(&error) => {
                self.get(&second, query).await.map_err(|other| if is_missing(&other) { error } else { other })
            }
            reply => reply,
        }
    }

    async fn subscriptions(self: Arc<Self>, _: Nothing) -> Result<Value> {
        let (pro, essentials) = match tokio::join!(self.get(PRO, &[]), self.get(ESSENTIALS, &[])) {
            (Err(error), Err(_)) => return Err(error),
            replies => replies,
        };
        let mut result = json!({});
        for (plan, reply) in [("pro", pro), ("essentials", essentials)] {
            match reply {
                Ok(mut reply) => result[plan] = reply.get_mut("subscriptions").map_or(json!([]), Value::take),
                Err(error) => result["unavailable"][plan] = format!("{error:#}").into(),
            }
        }
        Ok(result)
    }

    async fn all_databases(&self) -> Result<Vec<Value>> {
        let mut all = Vec::new();
        for _ in 0..MAX_PAGES {
            let query = [("offset", Some(all.len().to_string())), ("limit", Some(PAGE.to_string()))];
            let reply = self.below(&["databases"], &query).await?;
            // Pro wraps the subscription in a list, and Essentials does not.
            let subscription = reply.get("subscription").context("the reply has no `subscription`")?;
            let page = subscription.get(0).unwrap_or(subscription)["databases"].as_array().cloned().unwrap_or_default();
            let is_last = page.len() < PAGE;
            all.extend(page);
            if is_last {
                return Ok(all);
            }
        }
        bail!("the subscription lists more than {} databases", PAGE * MAX_PAGES)
    }

    async fn databases(self: Arc<Self>, _: Nothing) -> Result<Value> {
        let all = self.all_databases().await?;
        Ok(json!({"count": all.len(), "databases": all}))
    }

    async fn database(self: Arc<Self>, _: Nothing) -> Result<Value> {
        if let Some(id) = self.database {
            return self.below(&["databases", &id.to_string()], &[]).await;
        }
        let name = self.database_name.as_ref().context("the instance has no --redis-cloud-database-id or name")?;
        let found = self.all_databases().await?.into_iter().find(|database| database["name"] == **name);
        found.with_context(|| format!("the subscription has no database `{name}`"))
    }
}

impl Provider for RedisCloud {
    fn name(&self) -> &str {
        "redis_cloud"
    }

    fn description(&self) -> &str {
        "The instance's subscription, through the Redis Cloud API"
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let whole = |name, path: &'static [&'static str], description| {
            let run = move |cloud: Arc<Self>, _: Nothing| async move { cloud.get(path, &[]).await };
            Operation::new(&self, Diagnostics, [name, description, &format!("Redis Cloud: {name}")], run)
        };
        let own = |name, path: &'static [&'static str], description| {
            let run = move |cloud: Arc<Self>, _: Nothing| async move { cloud.below(path, &[]).await };
            Operation::new(&self, Diagnostics, [name, description, &format!("Redis Cloud: {name}")], run)
        };
        let subscriptions = ["list_subscriptions", "All subscriptions.", "Redis Cloud: list_subscriptions"];
        let databases = ["list_databases", "The databases of this subscription.", "Redis Cloud: list_databases"];
        let database = ["get_database", "This instance's database.", "Redis Cloud: get_database"];
        let user =
            |cloud: Arc<Self>, it: User| async move { cloud.get(&["users", &it.user_id.to_string()], &[]).await };
        let task = |cloud: Arc<Self>, it: Task| async move { cloud.get(&["tasks", &it.task_id], &[]).await };
        vec![
            whole("get_account", &[], "The account."),
            whole("get_regions", &["regions"], "The regions on offer."),
            whole("list_users", &["users"], "The account's users."),
            whole("list_tasks", &["tasks"], "Running and recent changes."),
            whole("list_cloud_accounts", &["cloud-accounts"], "The linked cloud accounts."),
            own("get_subscription", &[], "This instance's subscription."),
            own("get_active_active_regions", &["regions"], "The regions of this Active-Active subscription."),
            Operation::new(&self, Diagnostics, subscriptions, Self::subscriptions),
            Operation::new(&self, Diagnostics, databases, Self::databases),
            Operation::new(&self, Diagnostics, database, Self::database),
            Operation::new(&self, Diagnostics, ["get_user", "One user.", "Redis Cloud: user {user_id}"], user),
            Operation::new(&self, Diagnostics, ["get_task", "One task.", "Redis Cloud: task {task_id}"], task),
        ]
    }

    fn probe(&self) -> Option<(&str, Value)> {
        Some(("get_account", json!({})))
    }
}
