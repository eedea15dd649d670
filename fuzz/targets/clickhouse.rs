//! The reader for ClickHouse's SQL.

#![no_main]

mod query;

const CLIENT: query::Client = query::Client {
    command: "clickhouse-client",
    flag: "-q",
    endings: &["\n;\ndrop table t", "\n;select * from url(1)", "\n;select 1 settings a = 1"],
    covers: "'\"`-/",
    changes: &["; insert ", "; delete ", "; drop ", "select 1 into "],
};

libfuzzer_sys::fuzz_target!(|text: &str| CLIENT.check(text));
