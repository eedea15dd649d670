//! The reader for the JavaScript of mongosh and mongo.

#![no_main]

mod query;

const CLIENT: query::Client = query::Client {
    command: "mongosh",
    flag: "--eval",
    endings: &["\n;db.a.drop()", "\n.drop()", "\n;db.a.aggregate([{$out: 1}])", "\n;load(1)"],
    covers: "'\"/",
    changes: &[".drop(", ".remove(", "$out", "$where", "=>", "`"],
};

libfuzzer_sys::fuzz_target!(|text: &str| CLIENT.check(text));
