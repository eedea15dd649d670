//! `vetsh._engine`, the compiled half of the Python module. `vetsh/__init__.py` puts the public types on top of it.

mod checker;

use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use checker::{Checker, Judged};
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};
use vetsh_policy::{Fact, Facts};
use vetsh_proxy::config::LoadedPolicy;
use vetsh_proxy::decide::Subject;

#[cfg(panic = "abort")]
compile_error!("a panic would end the whole interpreter; build the module with a profile that unwinds");

pyo3::create_exception!(vetsh, Error, PyException, "There is no verdict, so the command must not run.");
pyo3::create_exception!(vetsh, PolicyError, Error, "The policy cannot be read, or is wrong.");

#[pymodule]
fn _engine(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<Engine>()?;
    module.add("Error", module.py().get_type::<Error>())?;
    module.add("PolicyError", module.py().get_type::<PolicyError>())?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))
}

#[pyclass(frozen, module = "vetsh._engine")]
struct Engine(Checker);

#[pymethods]
impl Engine {
    #[staticmethod]
    fn from_files(py: Python, files: Vec<PathBuf>, program: Option<PathBuf>) -> PyResult<Self> {
        detached(py, || Ok(Engine(Checker::new(LoadedPolicy::load(&files)?, program)))).map_err(PolicyError::new_err)
    }

    #[staticmethod]
    fn from_text(py: Python, name: &str, text: String, program: Option<PathBuf>) -> PyResult<Self> {
        detached(py, || Ok(Engine(Checker::new(LoadedPolicy::from_text(name, text)?, program))))
            .map_err(PolicyError::new_err)
    }

    fn check(
        &self,
        py: Python,
        command: &Bound<PyString>,
        cwd: Option<PathBuf>,
        facts: Option<&Bound<PyMapping>>,
    ) -> PyResult<Judged> {
        let (command, facts) = (Command::of(command), supplied(facts)?);
        detached(py, || self.0.check(command.subject(), cwd.as_deref(), &facts)).map_err(Error::new_err)
    }

    fn check_many(
        &self,
        py: Python,
        commands: Vec<Bound<PyString>>,
        cwd: Option<PathBuf>,
        facts: Option<&Bound<PyMapping>>,
    ) -> PyResult<Vec<Judged>> {
        let (commands, facts): (Vec<_>, _) = (commands.iter().map(Command::of).collect(), supplied(facts)?);
        detached(py, || self.0.check_many(commands.iter().map(Command::subject), cwd.as_deref(), &facts))
            .map_err(Error::new_err)
    }
}

enum Command<'s> {
    Text(&'s str),
    /// `subprocess` would turn them into bytes that we have not seen.
    WithSurrogates(Cow<'s, str>),
}

impl<'s> Command<'s> {
    fn of(text: &'s Bound<PyString>) -> Self {
        text.to_str().map_or_else(|_| Command::WithSurrogates(text.to_string_lossy()), Command::Text)
    }

    fn subject(&self) -> Subject<'_> {
        match self {
            Command::Text(text) => Subject::command(text),
            Command::WithSurrogates(text) => Subject::not_utf8(text),
        }
    }
}

fn supplied(given: Option<&Bound<PyMapping>>) -> PyResult<Facts> {
    let Some(given) = given else { return Ok(Facts::default()) };
    given.items()?.iter().try_fold(Facts::default(), |facts, item| {
        let (name, value): (String, String) = item.extract()?;
        match Fact::named(&name) {
            Some(_) if value.is_empty() => Err(PyValueError::new_err(format!("the fact `{name}` has no value"))),
            Some(fact) => Ok(facts.with(fact, value)),
            None => Err(PyValueError::new_err(format!(
                "`{name}` is not context, namespace, profile, host, branch or caller"
            ))),
        }
    })
}

/// Works while other Python threads run. PyO3 would raise a panic as something that `except Exception` does not catch.
fn detached<T: Send>(py: Python, work: impl FnOnce() -> Result<T> + Send) -> Result<T, String> {
    let done = py.detach(|| catch_unwind(AssertUnwindSafe(work)));
    done.unwrap_or_else(|_| Err(anyhow!("vetsh failed, which is a bug; stderr says where")))
        .map_err(|error| format!("{error:#}"))
}
