//! The reader of awk programs against gawk.

#[path = "../references/languages.rs"]
mod languages;

use std::fs;
use std::process::Command;

use crate::texts::{jumble, pick};
use fastrand::Rng;
use languages::{Reading, compare, number_after, output};

fn awk_program(rng: &mut Rng) -> String {
    const BEFORE: &str = "¦a¦a ¦1¦1.¦a++¦a[1]¦(a)¦$1¦$¦a=¦a~¦!¦\"s\"¦/r/¦length¦length()¦getline¦getline a¦getline a[1]¦\
        print¦print ¦print a¦print a,\n¦printf(a)¦print (a)(b)¦print a?b:\n¦print a in b¦if(a)¦if(a)b;else¦while(a)¦\
        for(a in b)¦do¦exit¦next;¦delete a;¦{}¦a\n¦a\\\n¦switch(a){case";
    const AROUND: &str = "\"@\"¦/@/¦/@/¦ /@/ 1¦/[@]/¦/=@/¦#@\n¦(@)¦[@]¦@";
    const NOISE: &str = "/¦\"¦\\¦\\¦[¦]¦[^¦[:alpha:]¦[:¦\n¦\\\n¦#¦(¦)¦;¦ ¦1¦a¦}{¦é";
    let hazard =
        pick("system(1)¦1;system(1);1¦1;print>1;1¦>1¦ 1>1¦>>1¦|1¦1|getline¦<1¦1;getline<1;1¦ENVIRON[1]¦ARGV[1]", rng);
    if rng.bool() {
        let traps = jumble("\"¦\"¦#¦/¦\\¦\\\\¦1¦[¦]", 2, rng);
        let twin = pick(BEFORE, rng).to_owned() + &pick(AROUND, rng).replace('@', &traps);
        return format!("{{{twin};{};{twin}{}}}", pick("system(1)¦print>1¦getline<1", rng), pick("¦\n", rng));
    }
    let inside = jumble(NOISE, 2, rng) + hazard + &jumble(NOISE, 1, rng);
    format!("{{{}{}}}", pick(BEFORE, rng), pick(AROUND, rng).replace('@', &inside))
}

/// What `--sandbox` stops, but only once it is reached, and what reads the environment.
fn is_unsafe(instruction: &str) -> bool {
    let Some((operation, operands)) = instruction.split_once("] Op_").and_then(|(_, rest)| rest.split_once(": "))
    else {
        return false;
    };
    let first = operands.split(' ').next().unwrap_or_default();
    operation.starts_with("K_") && operands.contains("[redir_type = \" ")
        || operation.starts_with("indirect")
        || ["system", "ENVIRON", "SYMTAB", "ARGV", "ARGC"].contains(&first)
}

#[test]
fn gawk_compiles_what_we_allow_to_nothing_that_its_sandbox_stops() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("orders"), "dump\nquit\n").unwrap();
    compare("awk", awk_program, |programs| {
        let mut gawk = Command::new("gawk");
        gawk.args(["--sandbox", "--debug=orders"]).current_dir(&folder);
        for (index, program) in programs.iter().enumerate() {
            let file = format!("program{index}");
            fs::write(folder.path().join(&file), program).unwrap();
            gawk.args(["-f", &file]);
        }
        match output(&mut gawk) {
            Ok(listing) if listing.lines().any(is_unsafe) => Reading::Unsafe,
            Ok(_) => Reading::Harmless,
            Err(error) => {
                let first = error.lines().find(|line| !line.contains("warning: ")).unwrap_or(&error);
                Reading::Invalid(number_after("program", first))
            }
        }
    });
}
