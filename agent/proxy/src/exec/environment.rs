//! The variables that a program is given.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use vetsh_policy::internal::{Confinement, Profile, names_variable};

use super::job::Job;
use crate::mask::looks_secret;

const ALWAYS: &str = "HOME USER LOGNAME LANG LANGUAGE LC_* TZ TERM COLUMNS LINES NO_COLOR TMPDIR";
const FOR_NETWORK: &str = "HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY http_proxy https_proxy all_proxy no_proxy \
    SSL_CERT_FILE SSL_CERT_DIR";
const FOR_LOCAL: &str = "XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS";
const FOR_WRITERS: &str = "SSH_AUTH_SOCK";
/// What builds and tests go by. Of these, a name that looks secret is still withheld.
const TOOLCHAINS: &str = "CI GITHUB_ACTIONS GITLAB_CI SHELL XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME \
    SOURCE_DATE_EPOCH CC CXX AR LD CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH LIBRARY_PATH LD_LIBRARY_PATH PKG_CONFIG_PATH \
    MAKEFLAGS CMAKE_* CCACHE_* CUDA_HOME CUDA_VISIBLE_DEVICES JAVA_HOME JAVA_OPTS CLASSPATH MAVEN_HOME MAVEN_OPTS M2_HOME \
    GRADLE_HOME GRADLE_OPTS GRADLE_USER_HOME SDKMAN_DIR ANDROID_HOME ANDROID_SDK_ROOT ANDROID_NDK_HOME DOTNET_* \
    VIRTUAL_ENV PYTHONPATH PYTHONHOME PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYENV_* CONDA_PREFIX CONDA_DEFAULT_ENV \
    CONDA_EXE UV_CACHE_DIR UV_PYTHON UV_PROJECT_ENVIRONMENT PIP_CACHE_DIR POETRY_HOME REQUESTS_CA_BUNDLE CURL_CA_BUNDLE \
    CARGO_HOME CARGO_TARGET_DIR CARGO_BUILD_* CARGO_INCREMENTAL CARGO_TERM_* RUSTUP_HOME RUSTUP_TOOLCHAIN RUSTFLAGS \
    RUSTC_WRAPPER RUST_BACKTRACE RUST_LOG GOROOT GOPATH GOBIN GOCACHE GOMODCACHE GOFLAGS GOOS GOARCH GOTOOLCHAIN \
    CGO_ENABLED NODE_ENV NODE_OPTIONS NODE_PATH NODE_EXTRA_CA_CERTS NVM_DIR NVM_BIN VOLTA_HOME PNPM_HOME BUN_INSTALL \
    DENO_DIR GEM_HOME GEM_PATH RBENV_* BUNDLE_PATH BUNDLE_GEMFILE RAILS_ENV RACK_ENV MIX_ENV PERL5LIB ASDF_DIR \
    ASDF_DATA_DIR MISE_DATA_DIR NIX_PATH";

/// Where package managers fetch from. A contained stage gets those that hold no login.
const REGISTRIES: &str = "PIP_INDEX_URL PIP_EXTRA_INDEX_URL PIP_TRUSTED_HOST PIP_CERT UV_DEFAULT_INDEX UV_INDEX_URL \
    npm_config_registry NPM_CONFIG_REGISTRY YARN_NPM_REGISTRY_SERVER GOPROXY GOSUMDB GONOSUMDB GOPRIVATE GONOPROXY \
    GOINSECURE CARGO_HTTP_CAINFO SSL_CERT_FILE SSL_CERT_DIR";
const FOR_GIT: &str = "GIT_AUTHOR_* GIT_COMMITTER_* GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_NOSYSTEM EMAIL";

/// With nobody there, nothing may wait for a key to be pressed.
const UNATTENDED: &str = "PAGER=cat GIT_PAGER=cat SYSTEMD_PAGER=cat MANPAGER=cat AWS_PAGER= EDITOR=false VISUAL=false \
    GIT_EDITOR=false KUBE_EDITOR=false GIT_TERMINAL_PROMPT=0 SSH_ASKPASS_REQUIRE=never GH_PROMPT_DISABLED=1 \
    CLOUDSDK_CORE_DISABLE_PROMPTS=1 DEBIAN_FRONTEND=noninteractive TERM=dumb NO_COLOR=1";

pub type Variables = BTreeMap<String, OsString>;

pub struct Environment {
    inherited: Variables,
    /// What every program gets.
    common: Variables,
}

/// An empty PATH would mean the working directory.
pub fn path_variable(directories: &[PathBuf]) -> OsString {
    env::join_paths(directories).ok().filter(|path| !path.is_empty()).unwrap_or("/nonexistent".into())
}

impl Environment {
    pub fn new(job: &Job) -> Self {
        let inherited = env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value))).collect();
        let mut environment = Environment { inherited, common: Variables::new() };
        let mut common = environment.named(ALWAYS.split(' ').chain(job.passed_env.iter().map(String::as_str)));
        common.insert("PATH".into(), path_variable(&job.disk.path));
        if job.destination.is_captured() {
            for (name, value) in UNATTENDED.split(' ').filter_map(|setting| setting.split_once('=')) {
                common.insert(name.into(), value.into());
            }
        }
        environment.common = common;
        environment
    }

    pub fn is_inherited(&self, name: &str) -> bool {
        self.inherited.contains_key(name)
    }

    fn named<'n>(&self, patterns: impl Iterator<Item = &'n str>) -> Variables {
        let mut variables = Variables::new();
        for pattern in patterns {
            for (name, value) in &self.inherited {
                if names_variable(pattern, name) {
                    variables.insert(name.clone(), value.clone());
                }
            }
        }
        variables
    }

    /// No spec adds to these, since the stage may be another program than its name says.
    fn of_contained(&self) -> Variables {
        let mut variables = self.named([TOOLCHAINS, REGISTRIES, FOR_GIT].into_iter().flat_map(|list| list.split(' ')));
        let has_login = |value: &OsString| value.to_string_lossy().split("://").skip(1).any(|rest| rest.contains('@'));
        variables.retain(|name, value| (name.starts_with("GIT_") || !looks_secret(name)) && !has_login(value));
        variables.extend(self.common.clone());
        variables
    }

    /// What a program with this profile gets.
    pub fn of(&self, profile: &Profile) -> Variables {
        if matches!(profile.confinement, Confinement::Contained | Confinement::Git) {
            return self.of_contained();
        }
        let is_more_than_read = profile.confinement == Confinement::None;
        let mut patterns: Vec<&str> = profile.env.iter().map(String::as_str).collect();
        if is_more_than_read || profile.needs.network {
            patterns.extend(FOR_NETWORK.split(' '));
        }
        if is_more_than_read || profile.needs.network || profile.needs.local {
            patterns.extend(FOR_LOCAL.split(' '));
        }
        if is_more_than_read {
            patterns.extend(FOR_WRITERS.split(' '));
        }
        let mut variables = self.named(patterns.into_iter());
        if is_more_than_read || profile.needs_toolchain {
            variables.extend(self.named(TOOLCHAINS.split(' ')).into_iter().filter(|(name, _)| !looks_secret(name)));
        }
        variables.extend(self.common.clone());
        variables.extend(profile.settings.iter().map(|(name, value)| (name.clone(), value.into())));
        variables
    }
}
