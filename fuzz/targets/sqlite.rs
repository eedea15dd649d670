//! The reader for SQLite's SQL and sqlite3's commands.

#![no_main]

mod query;

const CLIENT: query::Client = query::Client {
    command: "sqlite3 a.db",
    flag: "",
    endings: &["\n;\ndelete from t", "\n;\n.shell id", "\n;select edit(1)", "\n;pragma user_version = 1"],
    covers: "'\"`[-/.",
    changes: &["; insert ", "; delete ", "; drop ", "select 1 into "],
};

libfuzzer_sys::fuzz_target!(|text: &str| CLIENT.check(text));
