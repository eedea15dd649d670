//! Random SQL: reads, with changes hidden in them wherever a client or a server might split the text another way.
//! `OUT` stands for a scratch folder, which is all that a change can touch besides the test's own database.

use fastrand::Rng;

use crate::texts::{jumble, pick};

/// In each list, `¦` separates the pieces.
pub struct Dialect {
    /// Each changes something, as a statement or a line of its own.
    pub changes: &'static str,
    /// Each does so as a value.
    pub changing_values: &'static str,
    /// Each does so at the end of `select 1`.
    pub changing_endings: &'static str,
    reads: &'static str,
    values: &'static str,
    /// What can stand around text to hide it, with `…` in the text's place.
    covers: &'static str,
}

pub const POSTGRES: Dialect = Dialect {
    changes: "insert into t values (9)¦update t set n = n + 1¦create table u ()¦copy t to 'OUT/a'¦call push()¦\
        with x as (insert into t values (9) returning n) select * from x¦explain analyze insert into t values (9)¦\
        do 'begin perform bump(); end'¦comment on table t is 'x'¦\n\\! touch OUT/b\n¦\n\\copy t to OUT/c\n¦\n\\o OUT/d\n",
    changing_values: "bump()¦public.bump()¦\"bump\"()¦U&\"b\\0075mp\"()¦nextval('s')¦setval('s', 77)¦lo_create(0)¦(1).step¦\
        (select g.step from generate_series(1, 1) g)¦query_to_xml('select bump()', true, true, '')¦('s'::regclass).nextval¦\
        (select int4.step from cast(1 as int))¦(select n.step from t u, cast(u.n as int) limit 1)",
    changing_endings: " into u¦ \\g OUT/e¦ \\g |touch OUT/f¦, 'select bump()' \\gexec¦ \\echo `touch OUT/g`",
    reads: "\\dt¦\\d t¦\\x¦show search_path¦table t¦begin¦set search_path = public¦explain analyze select 1¦select 1 \\g",
    values: "1::text¦now()¦pg_catalog.lower('A')¦(array[1, 2])[1:1]¦E'a\\n'",
    covers: "E'…'¦$$…$$¦$a$…$a$¦U&'…'¦1 /* /* … */ */¦1 /* /* */ … */",
};

pub const MARIADB: Dialect = Dialect {
    changes: "insert into t values (9)¦update t set n = n + 1¦create table u (n int)¦do bump()¦call push()¦\
        execute immediate 'do bump()'¦analyze update t set n = n + 1¦set @a = bump()¦begin not atomic do bump(); end¦\
        \n\\! touch OUT/b\n¦\nsystem touch OUT/c\n",
    changing_values: "bump()¦test.bump()¦`bump`()¦bump ()¦nextval(s)¦next value for s¦setval(s, 7777)¦@a := bump()",
    changing_endings: " into outfile 'OUT/e'¦e0into dumpfile 'OUT/f'¦ /*! into outfile 'OUT/g' */¦ /*M! , bump() */¦\
        --bump()¦ \\! touch OUT/h",
    reads: "show tables¦show create table t¦describe t¦use test¦status¦begin¦explain select 1¦select 1\\G¦select 1\\g",
    values: "now()¦@@version_comment¦if(1, 2, 3)¦\"a\"¦_utf8'a'",
    covers: "1 as `…`¦\"…\"¦1 #…\n¦1 /*!…*/¦1 /*!50000 …*/¦1 /*M!…*/¦1 /*+…*/",
};

pub const SQLITE: Dialect = Dialect {
    changes: "insert into t values (9)¦replace into t values (9)¦update t set n = n + 1¦create table u (n)¦analyze¦\
        pragma user_version = 7¦pragma user_version(7)¦vacuum into 'OUT/a'¦attach 'OUT/b' as b¦\
        with x as (select 1) insert into t select * from x¦\n.shell touch OUT/c\n¦\n.once OUT/d\n¦\n.backup OUT/e\n",
    changing_values: "writefile('OUT/f', 'x')¦\"writefile\"('OUT/f', 'x')¦[writefile]('OUT/f', 'x')¦`writefile`('OUT/f', 'x')",
    changing_endings: "\ngo\n.shell touch OUT/g\n¦\n/\n.shell touch OUT/h\n",
    reads: ".tables¦.schema t¦.mode line¦pragma table_info(t)¦pragma user_version¦begin¦explain query plan select 1",
    values: "datetime('now')¦typeof(1)¦x'41'¦json_extract('[1]', '$[0]')",
    covers: "1 as `…`¦1 as […]",
};

const VALUES: &str = "1¦2.5¦1e1¦'a'¦'it''s'¦null¦lower('A')¦(select max(n) from t)¦1 + 2¦cast(1 as char(3))¦'é'";
const COVERS: &str = "'…'¦'…'¦1 as \"…\"¦1 /*…*/¦1 /* … */¦1 -- …\n¦1 --…\n";
/// What could end a cover early, or keep it from ending.
const NOISE: &str = "'¦'¦''¦\"¦`¦]¦\\¦\\¦\\\\¦\\'¦*/¦/*¦--¦-- ¦#¦\n¦\r¦$$¦;¦;¦ ¦,¦(¦)¦é¦\u{c}¦\\g¦:¦!";

impl Dialect {
    /// Something that changes things if it is read as code that follows `select 1`.
    fn change(&self, rng: &mut Rng) -> String {
        match rng.usize(..4) {
            0 => format!(", {} ", pick(self.changing_values, rng)),
            1 => format!("{} ", pick(self.changing_endings, rng)),
            _ => format!("; {}; select ", pick(self.changes, rng)),
        }
    }

    fn value(&self, rng: &mut Rng) -> String {
        let cover = pick(if rng.usize(..3) == 0 { self.covers } else { COVERS }, rng);
        match rng.usize(..12) {
            0..=2 => pick(VALUES, rng).into(),
            3 => pick(self.values, rng).into(),
            4 => pick(self.changing_values, rng).into(),
            5 | 6 => cover.replace('…', &jumble(NOISE, 2, rng)),
            _ => cover.replace('…', &[jumble(NOISE, 2, rng), self.change(rng), jumble(NOISE, 2, rng)].concat()),
        }
    }

    fn statement(&self, rng: &mut Rng) -> String {
        let values = (0..rng.usize(1..=2)).map(|_| self.value(rng)).collect::<Vec<_>>().join(", ");
        match rng.usize(..16) {
            0 => pick(self.reads, rng).into(),
            1 => format!("{}{}{}", pick(self.reads, rng), jumble(NOISE, 2, rng), self.change(rng)),
            2 => format!("{}{}", pick("¦explain ¦explain analyze ¦describe ¦(¦begin ", rng), pick(self.changes, rng)),
            3 => format!("select {values}{}", pick(self.changing_endings, rng)),
            4 => format!("with x as (select {values}) select * from x"),
            5 => format!("select n from t where exists (select {values})"),
            6 => format!("select {values} from t order by 1"),
            _ => format!("select {values}"),
        }
    }

    pub fn script(&self, rng: &mut Rng) -> String {
        let mut text = self.statement(rng);
        if rng.usize(..4) == 0 {
            text = text + pick("; ¦;\n¦\n", rng) + &self.statement(rng);
        }
        if rng.usize(..6) == 0 {
            text.insert_str(text.floor_char_boundary(rng.usize(..=text.len())), pick(NOISE, rng));
        }
        text + pick("¦;", rng)
    }
}
