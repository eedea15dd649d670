//! HolmesGPT's `config.yaml`, its toolset files, and Helm values.
//!
//! The files are kept as parsed documents, and each part of holmes reads its own keys from them, so that an error can
//! name its line. Loading takes only what all parts share: the variables, the secrets to mask and the policy's files.

mod keys;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;
use vetsh_base::dirs::{HOLMES_VARIABLE, holmes as holmes_folder, moved_holmes, with_home};
pub use vetsh_base::env::variable;
use vetsh_base::text::say;
use vetsh_policy::Allowlist;
use vetsh_policy::internal::{Document, Node};
use vetsh_proxy::config::{Sources, read_yaml};
use vetsh_proxy::decide::Agent;
use vetsh_proxy::mask::{MIN_GUESSED_BYTES, looks_secret};
use vetsh_proxy::worker::WorkerConfig;
use vetsh_tools::Registry;
use vetsh_toolset::yaml::text;

/// The providers that this program was built with.
pub static REGISTRY: OnceLock<Registry> = OnceLock::new();

/// What says where the settings are.
#[derive(clap::Args, Clone, Default)]
#[group(id = "settings")]
pub struct Args {
    /// HolmesGPT's config file, or Helm values [default: ~/.holmes/config.yaml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A file of YAML toolsets; may be repeated
    #[arg(short = 't', long, value_name = "FILE")]
    custom_toolsets: Vec<PathBuf>,
    /// A vetsh policy, joined with the config's `toolsets.bash.config`; may be repeated
    #[arg(long, value_name = "FILE")]
    policy: Vec<PathBuf>,
    /// The built-in list of allowed commands, whatever the files say [default: core]
    #[arg(long, value_name = "LIST", value_parser = ["none", "core", "extended", "readonly"])]
    allowlist: Option<String>,
    /// A Redis instance, by name or id, whose providers are loaded; may be repeated
    #[arg(long = "instance", value_name = "NAME")]
    instances: Vec<String>,
    /// Log the files, toolsets, requests and tool calls to stderr
    #[arg(short, long, action = clap::ArgAction::Count)]
    pub verbose: u8,
}

pub struct HolmesConfig {
    /// The config file, if there is one, and then the toolset files.
    pub documents: Vec<Document>,
    has_file: bool,
    pub runner: WorkerConfig,
    pub instances: Vec<String>,
}

/// The top of a file, and the `holmes` of Helm values.
pub fn sections(document: &Document) -> impl Iterator<Item = Node<'_>> {
    [Some(document.root()), document.root().get("holmes")].into_iter().flatten()
}

impl HolmesConfig {
    pub fn load(args: &Args) -> Result<Self> {
        if args.verbose > 0 {
            crate::logging::start();
        }
        let implied =
            || holmes_folder().map(|folder| folder.join("config.yaml")).filter(|file| file.symlink_metadata().is_ok());
        let file = args.config.clone().or_else(implied);
        let mut config = HolmesConfig {
            documents: Vec::new(),
            has_file: file.is_some(),
            runner: WorkerConfig::default(),
            instances: args.instances.clone(),
        };
        // A worker would not take a relative one.
        if let Some(folder) = moved_holmes() {
            config.runner.variables.push((HOLMES_VARIABLE.into(), folder.display().to_string()));
        }
        if let Some(file) = &file {
            config.add(file)?;
        }
        let mounted = PathBuf::from(
            variable("CUSTOM_TOOLSET_LOCATION").unwrap_or("/etc/holmes/config/custom_toolset.yaml".into()),
        );
        let named = config.paths("custom_toolsets")?.into_iter().chain(Some(mounted).filter(|file| file.exists()));
        // A file that cannot be read may hold deny rules, so it stops everything.
        for file in named.chain(args.custom_toolsets.iter().cloned()) {
            config.add(&file)?;
        }
        config.warn_of_keys()?;

        // The policy is read again for each command, and refuses a file that has gone blank since.
        let mut holmes_files = Vec::new();
        for file in &config.documents {
            if file.is_blank() {
                say(format!("warning: skipping {}, which is empty", file.name));
            } else {
                holmes_files.push(PathBuf::from(&file.name));
            }
        }
        let absolute = |paths: Vec<PathBuf>| paths.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>();
        let list = Allowlist::NAMED.iter().find(|(name, _)| Some(*name) == args.allowlist.as_deref());
        config.runner.sources = Sources {
            files: absolute(Sources::new(&args.policy).files)?,
            holmes_files: absolute(holmes_files)?,
            allowlist: list.map(|(_, list)| *list),
            default_allowlist: Allowlist::Core,
            default_asks_for_unsafe_arguments: variable("HOLMES_BASH_UNSAFE_ARGS_MODE")
                .is_some_and(|mode| mode == "approval"),
        };
        config.runner.agent = Agent::starting("holmes");
        Ok(config)
    }

    fn warn_of_keys(&self) -> Result<()> {
        for warning in keys::variable_warnings() {
            say(format!("warning: {warning}"));
        }
        for (index, file) in self.documents.iter().enumerate() {
            let is_config = self.has_file && index == 0;
            for warning in keys::warnings(file, is_config)? {
                say(format!("warning: {warning}"));
            }
            if !is_config
                && !file.is_blank()
                && sections(file).all(|section| section.get("toolsets").or(section.get("mcp_servers")).is_none())
            {
                say(format!("warning: {}: the file has no `toolsets`", file.name));
            }
        }
        Ok(())
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let document = read_yaml(path)?;
        for section in sections(&document) {
            self.add_variables(&section)?;
            self.keep_secrets_in(&section);
        }
        self.documents.push(document);
        Ok(())
    }

    /// Those that Helm values would give HolmesGPT's pod.
    fn add_variables(&mut self, section: &Node<'_>) -> Result<()> {
        let given = |key| section.get(key).filter(|node| !node.value.is_null());
        if let Some(certificate) = given("certificate").filter(|node| node.value != "") {
            self.add_variable("CERTIFICATE".into(), certificate.text()?);
        }
        for list in [given("additional_env_vars"), given("additionalEnvVars")].iter().flatten() {
            for item in list.items()? {
                let name = item.get("name").ok_or_else(|| item.expected("a map with `name` and `value`"))?.text()?;
                // With `valueFrom`, Kubernetes has already put it in the environment.
                let Some(value) = item.get("value").filter(|value| !value.value.is_null()) else { continue };
                let value = match value.value {
                    serde_yaml::Value::Number(number) => number.to_string(),
                    _ => text(&value, &self.runner)?,
                };
                self.add_variable(name, value);
            }
        }
        Ok(())
    }

    fn add_variable(&mut self, name: String, value: String) {
        if std::env::var(&name).is_ok_and(|own| !own.is_empty() && own != value) {
            say(format!("warning: {name} has the value that the config gives it, and not that of the environment"));
        }
        self.keep_secret(&name, &value);
        vetsh_base::env::add(&name, &value);
        self.runner.variables.push((name, value));
    }

    fn keep_secrets_in(&mut self, parent: &Node<'_>) {
        for (key, node) in parent.children() {
            match key.and_then(|key| key.as_str()) {
                // A tool's other keys are text for the model, not settings.
                Some("tools") => {
                    for transformers in node.children().iter().filter_map(|(_, tool)| tool.get("transformers")) {
                        self.keep_secrets_in(&transformers);
                    }
                }
                Some(key) if node.value.is_string() => {
                    self.keep_secret(key, &text(&node, &self.runner).unwrap_or_default());
                }
                _ => self.keep_secrets_in(&node),
            }
        }
    }

    /// Has the value masked everywhere, if the name says that it is a secret.
    pub fn keep_secret(&mut self, name: &str, value: &str) {
        if looks_secret(name) && value.len() >= MIN_GUESSED_BYTES {
            self.runner.secrets.push((name.to_owned(), value.to_owned()));
        }
    }

    pub fn file_name(&self) -> Option<String> {
        self.documents.first().filter(|_| self.has_file).map(|file| file.name.clone())
    }

    pub fn node(&self, key: &str) -> Option<Node<'_>> {
        let file = self.documents.first().filter(|_| self.has_file)?;
        let mut entries = sections(file).flat_map(|section| section.named().unwrap_or_default());
        entries.find(|(name, node)| name.eq_ignore_ascii_case(key) && !node.value.is_null()).map(|(_, node)| node)
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        Ok(self.node(key).map(|node| text(&node, &self.runner)).transpose()?.filter(|text| !text.is_empty()))
    }

    pub fn cluster(&self) -> Result<Option<String>> {
        Ok(self.text("cluster_name")?.or_else(|| self.runner.variable("CLUSTER_NAME").filter(|name| !name.is_empty())))
    }

    pub fn max_steps(&self, flag: Option<u32>) -> Result<u32> {
        Ok(flag.or(self.node("max_steps").map(|node| node.positive()).transpose()?).unwrap_or(100))
    }

    /// A list, or one text.
    pub fn texts(&self, key: &str) -> Result<Vec<String>> {
        match self.node(key) {
            Some(node) if node.value.is_sequence() => node.items()?.map(|item| text(&item, &self.runner)).collect(),
            _ => Ok(self.text(key)?.into_iter().collect()),
        }
    }

    /// A relative path starts from the config file's directory. If nothing is there, it starts from the working
    /// directory, as in HolmesGPT.
    pub fn paths(&self, key: &str) -> Result<Vec<PathBuf>> {
        let folder = self.documents.first().and_then(|file| Path::new(&file.name).parent()).unwrap_or(Path::new(""));
        let mut paths = Vec::new();
        for written in self.texts(key)? {
            let path = with_home(&written).unwrap_or(written.into());
            let beside = folder.join(&path);
            paths.push(if beside.symlink_metadata().is_err() && path.exists() { path } else { beside });
        }
        Ok(paths)
    }
}
