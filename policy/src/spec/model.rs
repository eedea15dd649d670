//! A spec in its checked form. `docs/reference/specs.md` gives the meaning of each part.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::char_set::CharSet;

pub(crate) type Name = Box<str>;

/// What is needed of a spec only now and then.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct About {
    /// The program's name, then its aliases.
    pub names: Vec<Name>,
    pub summary: String,
    pub source: String,
    pub env_uses: Vec<Name>,
    pub env_unsafe: Vec<Name>,
    pub env_safe: Vec<Name>,
    pub keys: Vec<Name>,
    pub caches: Vec<Name>,
    pub secrets: Vec<SecretArgument>,
    pub server: Server,
    pub facts: FactSources,
    pub loads: Vec<Name>,
    pub env_sets: Vec<Name>,
    pub env_caches: Vec<Name>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Examples {
    pub allow: Vec<String>,
    pub refuse: Vec<String>,
}

/// How a client finds its server where its arguments are silent, and how it keeps a session from writing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Server {
    pub port: Option<u16>,
    #[serde(rename = "local_by_default")]
    pub is_local_by_default: bool,
    pub host_variable: String,
    pub port_variable: String,
    /// The variables that choose a server in some other way.
    pub overrides: Vec<String>,
    /// A flag, or a variable as `NAME=value`.
    pub read_only: String,
}

/// How a program chooses where it acts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FactSources {
    pub context: Option<FactSource>,
    pub namespace: Option<FactSource>,
    pub profile: Option<FactSource>,
    /// The subcommands that do more than read, and yet switch no context, profile or branch.
    pub steady: Vec<String>,
}

/// What gives one fact. The flag wins over the variables, and those over the file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FactSource {
    pub flag: String,
    pub variables: String,
    pub file: Option<FactFile>,
    pub default: String,
    /// The flag or the variable by which a value from the file is handed to the program.
    pub pin: String,
    /// Flags, `$VARIABLES` and patterns for any argument, with which the fact is not known.
    pub unknown_with: Vec<String>,
    /// Variables with which it is not known unless the flag is given.
    pub overridden_by: String,
    /// Subcommands for which it is not known.
    pub unknown_in: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FactFile {
    Kubeconfig,
    Gcloud,
    Azure,
}

/// One spelling of a flag whose value is a secret.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct SecretArgument {
    /// The words that must come before it, separated by spaces.
    pub subcommand: Name,
    pub spelling: Name,
    pub is_attached_only: bool,
}

/// The start of a compiled spec. The parts follow it: each command, the root last, then [`About`] and [`Examples`].
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Header {
    pub name: Name,
    pub root: u32,
    /// Whether any of its commands does.
    pub prints_credentials: bool,
    /// Where each part ends.
    pub ends: Vec<u32>,
}

/// One command, with everything that it inherits merged in.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Command {
    pub effect: Option<Effect>,
    pub syntax: Syntax,
    pub needs: Needs,
    /// All that it changes is files, and it needs no login, so the workspace's sandbox suits it.
    pub is_local: bool,
    /// Of its operands, it writes only the last.
    pub copies: bool,
    /// If there are any, it gets these in the place of the program's.
    pub keys: Vec<Name>,
    pub input: Input,
    pub walk: Walk,
    /// The start of another command, whose deny and ask rules cover this one too.
    pub also: Vec<Name>,
    pub operands: Option<Operands>,
    /// By spelling.
    pub flags: FxHashMap<Name, Flag>,
    /// The ids of inherited flags that are spelled here with another meaning.
    pub shadowed: Vec<Name>,
    pub conditions: Vec<Condition>,
    /// How many of the conditions come first because they are not inherited by subcommands.
    pub own_conditions: usize,
    /// Whether some flag can add an effect or change the ordinary one.
    pub has_risky_flags: bool,
    /// Whether some flag or operand can be another command.
    pub launches: bool,
    /// The role of the operands that run on another site, if it has such.
    pub far: Option<Role>,
    /// Whether some flag or operand says where it goes, so that `reach` can cover it.
    pub has_destination: bool,
    /// Whether its program loads files of a project that can name code.
    pub loads: bool,
    /// By spelling.
    pub children: FxHashMap<Name, Child>,
    pub patterns: Vec<(Name, Child)>,
}

impl Command {
    pub fn has_children(&self) -> bool {
        !self.children.is_empty() || !self.patterns.is_empty()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Child {
    Command {
        name: Name,
        part: u32,
    },
    /// Another spelling of the command at `path`, which starts at the parent or at the root.
    SameAs {
        path: Vec<Name>,
        from_root: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Effect {
    Read,
    Network,
    Write,
    Run,
    Credentials,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Syntax {
    pub style: Style,
    pub ordered: bool,
    /// Flags end at the second operand, not the first.
    pub late: bool,
    pub ignore_case: bool,
    pub bare: bool,
    pub old: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Style {
    #[default]
    Getopt,
    Exact,
    Pflag,
    Go,
    Words,
    None,
}

/// What a reading command needs from the sandbox.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Needs {
    /// Internet sockets, and the Unix and netlink sockets that their clients use.
    pub network: bool,
    /// Unix and netlink sockets.
    pub local: bool,
    /// Other processes' private `/proc` entries.
    pub processes: bool,
    /// The files that its program logs in with.
    pub keys: bool,
    /// It works in a Git repository, whose own configuration can name programs.
    pub repository: bool,
    /// To read devices, and to put questions to their drivers.
    pub devices: bool,
    /// To join namespaces and mount in them, as a container engine with no daemon does.
    pub namespaces: bool,
    /// To signal the programs that it starts.
    pub signals: bool,
    /// To write temporary files, or to open `/dev/null` for writing.
    pub scratch: bool,
    /// More than a spec can list, as ssh does for the programs that its user's configuration names.
    pub unconfined: bool,
}

impl Needs {
    /// Landlock hides other processes and forbids mounts, whatever its rules say.
    pub fn suits_landlock(self) -> bool {
        !self.processes && !self.namespaces
    }
}

/// What a command takes its standard input for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Input {
    #[default]
    Data,
    /// Answers to its questions, such as whether to install something.
    Answers,
    /// Its own commands, if it is given no subcommand or operand.
    Commands,
    /// A bash script, in the same case.
    Script,
    ShScript,
    /// Bytes that it sends to a host as they are.
    Sent,
    /// Queries, if it is given none as arguments.
    Postgres,
    Mysql,
    Sqlite,
    Clickhouse,
    Mongo,
}

impl Input {
    pub fn query(self) -> Option<Query> {
        match self {
            Input::Postgres => Some(Query::Sql(Dialect::Postgres)),
            Input::Mysql => Some(Query::Sql(Dialect::Mysql)),
            Input::Sqlite => Some(Query::Sql(Dialect::Sqlite)),
            Input::Clickhouse => Some(Query::Sql(Dialect::Clickhouse)),
            Input::Mongo => Some(Query::Mongo),
            Input::Data | Input::Answers | Input::Commands | Input::Script | Input::ShScript | Input::Sent => None,
        }
    }
}

/// How a command goes through a tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Walk {
    /// It shows names, counts or sums, and no content.
    pub names: bool,
    pub skips_hidden: bool,
    /// This outweighs `skips_hidden`.
    pub reads_hidden: bool,
    pub follows_links: bool,
    /// Given no path, it reads a pipe in place of the working folder.
    pub prefers_pipe: bool,
    /// In a work tree it shows only what Git tracks, unless it has two paths to compare.
    pub tracked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Flag {
    /// The same for every spelling, and different for a parent's flag that is not inherited.
    pub id: Name,
    pub takes: Takes,
    /// A value in a word of its own is never taken for a flag, even if it looks like one.
    pub takes_dashes: bool,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Takes {
    Nothing,
    One,
    Optional,
    Two,
    Many,
    UntilSemicolon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    Text,
    Item,
    Unit,
    Name,
    File,
    Tree,
    Ref,
    Pattern,
    Include,
    Exclude,
    ExcludeDir,
    Glob,
    FileType,
    Refspec,
    Selector,
    Chdir,
    Writes,
    Runs,
    Reveals,
    Connects,
    Opaque,
    Resource,
    ResourceData,
    Sed,
    Awk,
    Jq,
    Yq,
    Printf,
    Command,
    Xargs,
    Script,
    ShScript,
    Assignment,
    Host,
    Login,
    Jump,
    Port,
    Url,
    Lookup,
    Database,
    Container,
    BeyondReach,
    FarCommand,
    FarScript,
    Query,
    SqliteFile,
    ApiField,
}

/// What a role leads to. Every question about roles goes through [`Role::kind`], so a new one must be placed there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoleKind {
    /// Text or a name, which opens nothing.
    Plain,
    /// It may name a file that is read. Only a protected path makes it matter.
    Reads,
    /// It changes how the other arguments are read.
    Structure,
    /// It names Kubernetes objects.
    Resource,
    /// It adds an effect, which an allow rule must name.
    Adds(Concern),
    /// It is a program in a language that we read.
    Language(Language),
    /// It and the words after it are a command, which is judged too.
    Command,
    /// It is a shell script, which is judged too.
    Script,
    /// It says which host, port or container the command goes to.
    Destination,
    /// It and the words after it run on another site.
    Far,
    /// It is a query, in the language that the command's `input` names.
    Query,
}

/// What an argument can add to a command's ordinary effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Concern {
    Writes,
    Runs,
    Reveals,
    ProtectedPath,
    Connects,
    Opaque,
    NotInSpec,
    /// It names a host. An entry of `reach` covers that as well as a rule does.
    Host,
    /// It is more than the plain read that `reach` covers. Any rule for the command grants it.
    BeyondReach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Sed,
    Awk,
    Jq,
    Yq,
    Printf,
    Graphql,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    Sql(Dialect),
    Mongo,
}

/// A database's own SQL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// PostgreSQL
    Postgres,
    /// MySQL and MariaDB
    Mysql,
    /// SQLite
    Sqlite,
    /// ClickHouse
    Clickhouse,
}

impl Role {
    #[inline]
    pub fn kind(self) -> RoleKind {
        match self {
            Role::Text | Role::Item | Role::Unit | Role::Name => RoleKind::Plain,
            Role::Exclude | Role::ExcludeDir | Role::FileType | Role::Refspec | Role::Selector => RoleKind::Plain,
            Role::File | Role::Tree | Role::Ref | Role::Pattern | Role::Include | Role::Glob => RoleKind::Reads,
            Role::Chdir | Role::Assignment => RoleKind::Structure,
            Role::Resource | Role::ResourceData => RoleKind::Resource,
            Role::Writes => RoleKind::Adds(Concern::Writes),
            Role::Runs => RoleKind::Adds(Concern::Runs),
            Role::Reveals => RoleKind::Adds(Concern::Reveals),
            Role::Connects => RoleKind::Adds(Concern::Connects),
            Role::Opaque => RoleKind::Adds(Concern::Opaque),
            Role::Sed => RoleKind::Language(Language::Sed),
            Role::Awk => RoleKind::Language(Language::Awk),
            Role::Jq => RoleKind::Language(Language::Jq),
            Role::Yq => RoleKind::Language(Language::Yq),
            Role::Printf => RoleKind::Language(Language::Printf),
            Role::Command | Role::Xargs => RoleKind::Command,
            Role::Script | Role::ShScript => RoleKind::Script,
            Role::Host | Role::Login | Role::Jump | Role::Port | Role::Url | Role::Lookup => RoleKind::Destination,
            Role::Database | Role::Container | Role::SqliteFile => RoleKind::Destination,
            Role::BeyondReach => RoleKind::Adds(Concern::BeyondReach),
            Role::FarCommand | Role::FarScript => RoleKind::Far,
            Role::Query => RoleKind::Query,
            Role::ApiField => RoleKind::Language(Language::Graphql),
        }
    }

    pub fn is_harmless(self) -> bool {
        matches!(self.kind(), RoleKind::Plain | RoleKind::Reads)
    }

    pub fn is_path(self) -> bool {
        match self {
            Role::Name | Role::File | Role::Tree | Role::Writes | Role::SqliteFile => true,
            Role::Text | Role::Item | Role::Ref | Role::Chdir | Role::Resource | Role::ResourceData => false,
            Role::Pattern | Role::Include | Role::Exclude | Role::ExcludeDir | Role::Glob => false,
            Role::FileType | Role::Unit | Role::Refspec | Role::Selector => false,
            Role::Runs | Role::Reveals | Role::Connects | Role::Opaque | Role::Assignment => false,
            Role::Sed | Role::Awk | Role::Jq | Role::Yq | Role::Printf => false,
            Role::Command | Role::Xargs | Role::Script | Role::ShScript => false,
            Role::Host | Role::Login | Role::Jump | Role::Port | Role::Url | Role::Lookup | Role::Database => false,
            Role::Container | Role::BeyondReach | Role::FarCommand | Role::FarScript => false,
            Role::Query | Role::ApiField => false,
        }
    }

    /// Whether the argument is a program or a command.
    pub fn is_code(self) -> bool {
        matches!(self.kind(), RoleKind::Language(_) | RoleKind::Query | RoleKind::Far) || self.launches()
    }

    pub fn launches(self) -> bool {
        matches!(self.kind(), RoleKind::Command | RoleKind::Script)
    }

    pub fn is_resource(self) -> bool {
        self.kind() == RoleKind::Resource
    }

    pub fn added_concern(self) -> Option<Concern> {
        if let RoleKind::Adds(concern) = self.kind() { Some(concern) } else { None }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Operands {
    pub roles: Vec<Role>,
    /// The index of the role that repeats.
    pub repeats: Option<usize>,
}

/// Shell patterns, any of which may match.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Patterns {
    pub each: Vec<Name>,
    /// For each, what it cannot match without. Looking for that first spares most arguments the matching.
    pub needs: Vec<CharSet>,
}

impl Patterns {
    pub fn new(each: Vec<Name>) -> Self {
        Patterns { needs: each.iter().map(|pattern| CharSet::needed_by(pattern)).collect(), each }
    }
}

/// One bit that stands for a flag's id, and for some other ids too. kubectl's usual flags each have their own.
#[inline]
pub(crate) fn flag_bit(id: &str) -> u64 {
    let at = |index| usize::from(id.as_bytes().get(index).copied().unwrap_or_default());
    1 << ((id.len() % 64 * 4 + at(id.len() / 2) * 2 + at(id.len().saturating_sub(1))) % 63)
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Condition {
    /// For each entry, one of these flag ids must be given.
    pub flags: Vec<Vec<Name>>,
    /// The [`flag_bit`]s of the first of those entries, or all bits if there is none.
    pub flag_bits: u64,
    pub no_flags: Vec<Name>,
    pub tests: Vec<(Test, Patterns)>,
    pub effect: Option<Effect>,
    pub operands: Option<Operands>,
    pub adds: Option<Concern>,
    pub is_local: Option<bool>,
    pub why: Name,
    /// What to do instead, if the spec says.
    pub instead: Name,
    pub also: Vec<Name>,
    pub walk: Walk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Test {
    Value,
    NotValue,
    Operand,
    NotOperand,
    NoOperand,
    Selects,
    Argument,
}
