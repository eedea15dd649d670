//! The JavaScript of `mongosh` and `mongo`: chains of known methods, whose arguments are plain data.

use super::{Found, Given, Objection, Scanner};
use crate::limits::MAX_DEPTH;
use crate::selectors::names_password;
use crate::spec::Concern;
use crate::word_list::is_listed;

const UNREADABLE: Objection =
    Objection { adds: Concern::Opaque, why: "is JavaScript that vetsh cannot read with certainty from" };
const NOT_A_READ: Objection = Objection { adds: Concern::Writes, why: "has something that is not known only to read:" };
const PASSWORDS: Objection = Objection { adds: Concern::Reveals, why: "may show passwords, through" };

const OF_DATABASE: &str = "auth currentOp getCollectionInfos getCollectionNames getName getProfilingStatus \
    getReplicationInfo getRole getRoles getUser getUsers hello hostInfo isMaster printCollectionStats \
    printReplicationInfo printSecondaryReplicationInfo printShardingStatus printSlaveReplicationInfo serverBuildInfo \
    serverStatus stats version";
const OF_COLLECTION: &str = "aggregate count countDocuments dataSize distinct estimatedDocumentCount find findOne \
    getIndexes getShardDistribution isCapped stats storageSize totalIndexSize totalSize";
const OF_CLUSTER: &str = "conf config getBalancerState hello isBalancerRunning isMaster printReplicationInfo \
    printSecondaryReplicationInfo printSlaveReplicationInfo secondaryOk slaveOk status";
const OF_RESULT: &str = "batchSize count explain hasNext hint itcount join limit maxTimeMS next pretty projection size \
    skip slice sort toArray toString";
const COMMANDS: &str = "buildInfo buildinfo collStats connectionStatus connPoolStats count currentOp dbStats dbstats \
    getLog hello hostInfo isMaster ismaster listCollections listDatabases listIndexes listShards ping replSetGetConfig \
    replSetGetStatus rolesInfo serverStatus top usersInfo";
const OPTIONS: &str = "allowDiskUse batchSize collation comment explain hint indexDetails limit maxTimeMS projection \
    readConcern readPreference scale skip sort";
const CONSTRUCTORS: &str = "Date ISODate NumberDecimal NumberInt NumberLong ObjectId Timestamp UUID";
const PRINTERS: &str = "print printjson printjsononeline tojson JSON.stringify EJSON.stringify console.log";
const SHOWN: &str = "dbs databases collections tables users roles profile logs";
/// Left out are those that write, and those that run JavaScript on the server.
const OPERATORS: &str = "abs add addFields addToSet all and arrayElemAt avg bucket collStats concat cond count \
    currentOp dateToString dateTrunc divide elemMatch eq exists expr facet filter first group gt gte ifNull in \
    indexStats last limit lookup lt lte match max min mod multiply natural ne nin nor not options or project push regex \
    replaceRoot round sample search set size skip slice sort sortByCount subtract sum text toLower toString toUpper type \
    unset unwind";

/// What the chain so far stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Receiver {
    Database,
    Collection,
    Connection,
    /// `rs` or `sh`.
    Cluster,
    Result,
}

struct Reader<'t> {
    scanner: Scanner<'t>,
    depth: usize,
}

type Read<'t, T = ()> = Result<T, Found<'t>>;

pub(super) fn objection(script: &str, given: Given) -> Option<Found<'_>> {
    // To the prompt, a line such as `.load FILE` is a command of its own.
    let command = script.lines().find(|line| given == Given::OnInput && line.trim_start().starts_with('.'));
    let odd = script.find(|c: char| c.is_control() && c != '\n' && c != '\t' || matches!(c, '\u{2028}' | '\u{2029}'));
    if let Some(part) = command.or(odd.and_then(|at| script.get(at..))) {
        return Some(Found { objection: UNREADABLE, part });
    }
    Reader { scanner: Scanner(script), depth: 0 }.script().err()
}

impl<'t> Reader<'t> {
    fn unreadable<T>(&self) -> Read<'t, T> {
        Err(Found { objection: UNREADABLE, part: self.scanner.0 })
    }

    /// Passes blanks and comments, and says whether a line ended.
    fn skip(&mut self) -> bool {
        let mut has_line_end = false;
        loop {
            has_line_end |= self.scanner.take_while(|c| matches!(c, ' ' | '\t' | '\n')).contains('\n');
            if !self.scanner.eat("//") {
                return has_line_end;
            }
            self.scanner.take_while(|c| c != '\n');
        }
    }

    /// Takes the sign if it is next, and otherwise stays before any blanks.
    fn eat(&mut self, sign: &str) -> bool {
        let before = self.scanner;
        self.skip();
        let is_found = self.scanner.eat(sign);
        if !is_found {
            self.scanner = before;
        }
        is_found
    }

    fn expect(&mut self, sign: &str) -> Read<'t> {
        if self.eat(sign) { Ok(()) } else { self.unreadable() }
    }

    fn name(&mut self) -> &'t str {
        self.skip();
        self.scanner.take_while(|c| c.is_ascii_alphanumeric() || c == '_')
    }

    fn script(&mut self) -> Read<'t> {
        loop {
            while self.eat(";") {}
            self.skip();
            if self.scanner.0.is_empty() {
                return Ok(());
            }
            self.statement()?;
            // A statement starts with a name, so JavaScript too ends the one before it at a line's end.
            if !self.skip() && !self.scanner.0.is_empty() {
                self.expect(";")?;
            }
        }
    }

    fn statement(&mut self) -> Read<'t> {
        if self.scanner.eat("use ") {
            self.scanner.take_while(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
            return Ok(());
        }
        if self.scanner.eat("show ") {
            let part = self.scanner.take_while(|c| c.is_ascii_alphabetic());
            return if is_listed(SHOWN, part) { Ok(()) } else { Err(Found { objection: NOT_A_READ, part }) };
        }
        if self.scanner.eat("db = ") || self.scanner.eat("db=") {
            return if self.chain()? == Receiver::Database { Ok(()) } else { self.unreadable() };
        }
        self.expression()
    }

    /// A chain, or a printer with what it prints.
    fn expression(&mut self) -> Read<'t> {
        if !PRINTERS.split(' ').any(|printer| self.eat(&format!("{printer}("))) {
            // What is taken for a collection may be a method, which `JSON.stringify` would call.
            let is_passed_on = self.depth > 0;
            return if self.chain()? == Receiver::Collection && is_passed_on { self.unreadable() } else { Ok(()) };
        }
        self.list(")", |reader| {
            reader.skip();
            let is_word = reader.scanner.0.starts_with(|c: char| c.is_ascii_alphabetic());
            if is_word && !reader.scanner.0.starts_with("null") { reader.expression() } else { reader.data() }
        })
    }

    fn chain(&mut self) -> Read<'t, Receiver> {
        let mut receiver = match self.name() {
            "db" => Receiver::Database,
            "rs" | "sh" => Receiver::Cluster,
            "" => return self.unreadable(),
            part => return Err(Found { objection: NOT_A_READ, part }),
        };
        while self.eat(".") {
            let name = self.name();
            receiver = if self.eat("(") { self.call(receiver, name)? } else { self.property(receiver, name)? };
        }
        Ok(receiver)
    }

    fn property(&mut self, receiver: Receiver, name: &'t str) -> Read<'t, Receiver> {
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) && name != "_id" {
            return self.unreadable();
        }
        if name != "system" || !self.scanner.0.starts_with(".profile") {
            check_name(name)?;
        }
        match receiver {
            Receiver::Database | Receiver::Collection => Ok(Receiver::Collection),
            Receiver::Result => Ok(Receiver::Result),
            Receiver::Connection | Receiver::Cluster => Err(Found { objection: NOT_A_READ, part: name }),
        }
    }

    /// Reads from after the opening parenthesis.
    fn call(&mut self, receiver: Receiver, method: &'t str) -> Read<'t, Receiver> {
        let result = match (receiver, method) {
            (Receiver::Database, "auth") => {
                // These strings are a user and a password, and so name nothing that is read.
                self.list(")", |reader| reader.string().map(drop))?;
                return Ok(Receiver::Result);
            }
            (Receiver::Database, "runCommand" | "adminCommand") => {
                let mut ahead = Reader { scanner: self.scanner, depth: 0 };
                ahead.eat("{");
                let part = ahead.key()?;
                if !is_listed(COMMANDS, part) {
                    return Err(Found { objection: NOT_A_READ, part });
                }
                Receiver::Result
            }
            (Receiver::Result, "forEach") if self.eat("printjson") || self.eat("print") => {
                return self.expect(")").map(|()| Receiver::Result);
            }
            (Receiver::Database, "getSiblingDB") | (Receiver::Connection, "getDB") => Receiver::Database,
            (Receiver::Database, "getCollection") => {
                // The old shell turns any other value into a name.
                let name = self.string()?;
                check_name(name)?;
                return self.expect(")").map(|()| Receiver::Collection);
            }
            (Receiver::Database, "getMongo") => Receiver::Connection,
            (Receiver::Connection, "getDBNames" | "getDBs") => Receiver::Result,
            (Receiver::Database, _) if is_listed(OF_DATABASE, method) => Receiver::Result,
            (Receiver::Collection, _) if is_listed(OF_COLLECTION, method) => Receiver::Result,
            (Receiver::Cluster, _) if is_listed(OF_CLUSTER, method) => Receiver::Result,
            (Receiver::Result, _) if is_listed(OF_RESULT, method) => Receiver::Result,
            _ => return Err(Found { objection: NOT_A_READ, part: method }),
        };
        // The old shell sends a string that is given as a filter to the server as JavaScript.
        self.skip();
        let takes_filter = receiver == Receiver::Collection && method != "distinct";
        if takes_filter && !self.scanner.0.starts_with(['{', '[', ')']) {
            return self.unreadable();
        }
        // The arguments after the filter, the field or the projection are options.
        let mut before_options = match method {
            _ if receiver != Receiver::Collection => usize::MAX,
            "find" | "findOne" | "distinct" => 2,
            "aggregate" | "count" | "countDocuments" => 1,
            _ => 0,
        };
        self.list(")", |reader| {
            if before_options == 0 {
                return reader.options();
            }
            before_options -= 1;
            reader.data()
        })?;
        Ok(result)
    }

    /// The driver acts on some options itself: with `out`, it writes the result to a collection.
    fn options(&mut self) -> Read<'t> {
        self.expect("{")?;
        self.list("}", |reader| {
            // `aggregate` also takes each stage as an argument.
            let part = reader.key()?;
            if !part.starts_with('$') && !is_listed(OPTIONS, part) {
                return Err(Found { objection: NOT_A_READ, part });
            }
            check_key(part)?;
            reader.expect(":")?;
            reader.data()
        })
    }

    /// Items with commas between them, up to `closer`.
    fn list(&mut self, closer: &str, mut item: impl FnMut(&mut Self) -> Read<'t>) -> Read<'t> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return self.unreadable();
        }
        while !self.eat(closer) {
            item(self)?;
            if !self.eat(",") {
                self.expect(closer)?;
                break;
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn data(&mut self) -> Read<'t> {
        self.skip();
        if self.eat("{") {
            return self.list("}", |reader| {
                check_key(reader.key()?)?;
                reader.expect(":")?;
                reader.data()
            });
        }
        if self.eat("[") {
            return self.list("]", Self::data);
        }
        match self.scanner.peek() {
            // A string may name a collection, as in `$lookup`.
            Some('"' | '\'') => self.string().and_then(check_collection),
            Some('/') => self.regular_expression(),
            Some('0'..='9' | '-') => {
                self.scanner.take_while(|c| c.is_ascii_digit() || "-.*".contains(c));
                Ok(())
            }
            _ => {
                self.scanner.eat("new ");
                match self.name() {
                    "true" | "false" | "null" => Ok(()),
                    name if is_listed(CONSTRUCTORS, name) && self.eat("(") => self.list(")", Self::data),
                    "" => self.unreadable(),
                    part => Err(Found { objection: NOT_A_READ, part }),
                }
            }
        }
    }

    fn key(&mut self) -> Read<'t, &'t str> {
        self.skip();
        if self.scanner.0.starts_with(['"', '\'']) {
            return self.string();
        }
        match self.scanner.take_while(|c| c.is_ascii_alphanumeric() || "_$".contains(c)) {
            "" => self.unreadable(),
            key => Ok(key),
        }
    }

    /// With no escapes, a string is what it looks like.
    fn string(&mut self) -> Read<'t, &'t str> {
        self.skip();
        let Some(quote) = self.scanner.peek().filter(|c| "\"'".contains(*c)) else { return self.unreadable() };
        self.scanner.next();
        let text = self.scanner.take_while(|c| c != quote && c != '\\' && c != '\n');
        if self.scanner.next() == Some(quote) { Ok(text) } else { Err(Found { objection: UNREADABLE, part: text }) }
    }

    fn regular_expression(&mut self) -> Read<'t> {
        self.scanner.next();
        let body = self.scanner.take_while(|c| c.is_ascii_alphanumeric() || " ^$.*+?|_@-".contains(c));
        if body.is_empty() || body.starts_with('*') || !self.scanner.eat("/") {
            return self.unreadable();
        }
        self.scanner.take_while(|c| c == 'i');
        Ok(())
    }
}

fn check_key(key: &str) -> Read<'_> {
    let is_unknown = key.strip_prefix('$').is_some_and(|operator| !is_listed(OPERATORS, operator));
    if is_unknown || key.starts_with("__") {
        return Err(Found { objection: NOT_A_READ, part: key });
    }
    if names_password(key) || key.to_ascii_lowercase().contains("credentials") {
        return Err(Found { objection: PASSWORDS, part: key });
    }
    Ok(())
}

/// The name of a collection or a property.
fn check_name(name: &str) -> Read<'_> {
    // A query of `$cmd` is a command.
    if name.contains('$') || matches!(name, "constructor" | "prototype") {
        return Err(Found { objection: NOT_A_READ, part: name });
    }
    if matches!(name, "system" | "oplog") || names_password(name) {
        return Err(Found { objection: PASSWORDS, part: name });
    }
    check_collection(name)
}

/// The log of operations has each change to a user too.
fn check_collection(name: &str) -> Read<'_> {
    if name.contains("system.") && name != "system.profile" || name.contains("oplog.") {
        return Err(Found { objection: PASSWORDS, part: name });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_reads_of_plain_data_pass() {
        let concern = |script| objection(script, Given::OnInput).map(|found| found.objection.adds);
        for read in [
            "use shop\nshow collections",
            "db.auth('admin', 'word'); db.getUsers()",
            "db.getSiblingDB('a').orders.find({at: {$gt: ISODate('2026-01-01')}, name: /^a/i}).sort({at: -1}).toArray()",
            "printjson(db.adminCommand({ping: 1})) // up?",
            "db.orders.aggregate([{$group: {_id: '$state', n: {$sum: 1}}}], {allowDiskUse: true})",
            "db.orders.find({out: 1}, {out: 1}, {limit: 5})",
        ] {
            assert_eq!(concern(read), None, "{read}");
        }
        for (script, expected) in [
            ("db.orders.find(); db.orders.drop()", Concern::Writes),
            ("db.orders.aggregate([{'$out': 'a'}])", Concern::Writes),
            ("db.orders.aggregate([], {out: 'a'})", Concern::Writes),
            ("db.orders.countDocuments({}, {'out': 'a'})", Concern::Writes),
            ("db.orders.find({a: db.orders.drop()})", Concern::Writes),
            ("db.runCommand({drop: 'a', ping: 1})", Concern::Writes),
            ("db.getCollection('$cmd').findOne({drop: 'a'})", Concern::Writes),
            ("db.orders.find().forEach(it => db.orders.drop())", Concern::Writes),
            ("db.orders.find('sleep(9)')", Concern::Opaque),
            ("db.orders['drop']()", Concern::Opaque),
            ("db.orders.find({'\\x24where': 'a'})", Concern::Opaque),
            ("db.stats() //\u{2028}db.dropDatabase()", Concern::Opaque),
            ("db.system.users.find()", Concern::Reveals),
            ("db.getUsers({showCredentials: true})", Concern::Reveals),
        ] {
            assert_eq!(concern(script), Some(expected), "{script}");
        }
    }
}
