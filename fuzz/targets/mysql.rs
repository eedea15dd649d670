//! The reader for MySQL's SQL and its client's commands.

#![no_main]

mod query;

const CLIENT: query::Client = query::Client {
    command: "mysql",
    flag: "-e",
    endings: &["\n;\ndelete from t", "\n\\! id", "\n;select sleep(1)", "\n/*! , 1 */"],
    covers: "'\"`-/#",
    changes: &["; insert ", "; delete ", "; drop ", "select 1 into "],
};

libfuzzer_sys::fuzz_target!(|text: &str| CLIENT.check(text));
