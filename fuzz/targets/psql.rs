//! The reader for PostgreSQL's SQL and psql's commands.

#![no_main]

mod query;

const CLIENT: query::Client = query::Client {
    command: "psql",
    flag: "-c",
    endings: &["\n;\ndelete from t", "\n\\! id", "\n;select nextval(1)", "\n;select (1).step"],
    covers: "'\"-/\\",
    changes: &["; insert ", "; delete ", "; drop ", "select 1 into "],
};

libfuzzer_sys::fuzz_target!(|text: &str| CLIENT.check(text));
