//! The built-in providers.
//!
//! [`providers`] names each for the registry, and [`Loader`] makes the toolsets of those that a run asks for. `knowledge`
//! and `utilities` are in every run.

mod arithmetic;
mod dashboards;
mod database;
mod datadog;
mod elasticsearch;
mod host_telemetry;
mod knowledge;
mod loader;
mod loki;
mod making;
mod prometheus;
mod python;
mod re_admin;
pub mod redis;
mod redis_cloud;
mod registry;
mod series;
pub mod targets;
mod tempo;
mod utilities;
mod web;
mod wishes;

use std::sync::Arc;

use anyhow::Result;
use host_telemetry::HostTelemetry;
pub use loader::{ALWAYS, Loader};
use loki::Loki;
use making::Making;
pub use making::{Notes, add_secrets_of};
use prometheus::Prometheus;
use redis_cloud::RedisCloud;
pub use registry::Registry;
use registry::{Loads, Make, Registered};
pub use wishes::Wishes;

use crate::provider::Provider;
use crate::store::{Instance, Kind};

pub const INTERNET: &str = "internet";

fn providers() -> Vec<Registered> {
    let of_redis = |name, class, loads, make| Registered { name, loads, make, class: Some(class) };
    let toolset = |name, make| Registered { name, loads: Loads::AsToolset, make, class: None };
    let of_type = |name, make| Registered { name, loads: Loads::AsType, make, class: None };
    vec![
        of_redis("prometheus", "PrometheusToolProvider", Loads::WithInstance, Make::from_settings(Prometheus::new)),
        of_redis("loki", "LokiToolProvider", Loads::WithInstance, Make::from_settings(Loki::new)),
        of_redis("redis_command", "RedisCommandToolProvider", Loads::WithInstance, Make::FromInstance(commands)),
        of_redis("host_telemetry", "HostTelemetryToolProvider", Loads::WithInstance, Make::FromInstance(hosts)),
        of_redis(
            "re_admin",
            "RedisEnterpriseAdminToolProvider",
            Loads::WithKind(Kind::RedisEnterprise),
            Make::FromInstance(admin),
        ),
        of_redis("redis_cloud", "RedisCloudToolProvider", Loads::WithKind(Kind::RedisCloud), Make::FromInstance(cloud)),
        toolset("prometheus/metrics", Make::from_settings(prometheus::Stock::new)),
        toolset("grafana/loki", Make::from_settings(loki::Stock::new)),
        toolset("grafana/tempo", Make::from_settings(tempo::Tempo::new)),
        toolset("grafana/dashboards", Make::from_settings(dashboards::Dashboards::new)),
        toolset("elasticsearch/data", Make::from_settings(elasticsearch::Data::new)),
        toolset("elasticsearch/cluster", Make::from_settings(elasticsearch::Cluster::new)),
        toolset("datadog/logs", Make::from_settings(datadog::Logs::new)),
        toolset("datadog/metrics", Make::from_settings(datadog::Metrics::new)),
        toolset(INTERNET, Make::from_settings(web::Internet::new)),
        toolset("connectivity_check", Make::from_settings(web::Connectivity::new)),
        of_type("http", Make::from_settings(web::Endpoints::new)),
        of_type("database", Make::from_settings(database::Database::new)),
    ]
}

fn commands(making: &mut Making, instance: &Instance) -> Result<Arc<dyn Provider>> {
    Ok(making.redis(instance)?)
}

fn hosts(making: &mut Making, instance: &Instance) -> Result<Arc<dyn Provider>> {
    let mut hosts = making.make("host_telemetry", |settings, _| HostTelemetry::new(settings))?;
    hosts.prometheus = making.make("prometheus", Prometheus::new).ok().map(Arc::new);
    hosts.loki = making.make("loki", Loki::new).ok().map(Arc::new);
    hosts.redis = making.redis(instance).ok();
    Ok(Arc::new(hosts))
}

fn admin(making: &mut Making, instance: &Instance) -> Result<Arc<dyn Provider>> {
    Ok(Arc::new(making.re_admin(instance)?))
}

fn cloud(making: &mut Making, instance: &Instance) -> Result<Arc<dyn Provider>> {
    Ok(Arc::new(making.make("redis_cloud", |settings, secrets| RedisCloud::new(instance, settings, secrets))?))
}
