//! Python callables as strategies. They are given, and must return, what the functions of a .py file are.

mod call;
mod guest;
mod scripted;
pub mod turn;

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyType;
use sim::internal::Family;
use sim::load::Contender;

use self::guest::Callable;
use crate::errors::{mismatch, refusal};

/// The callables of one request.
#[derive(Default)]
pub struct Callables<'py> {
    /// One that is given twice is one strategy, and is asked as one.
    entered: Vec<(Bound<'py, PyAny>, String, Contender)>,
}

impl<'py> Callables<'py> {
    pub fn is_empty(&self) -> bool {
        self.entered.is_empty()
    }

    /// The strategy under the keyword `name`: a name, a path, a function, or an object with a file's functions.
    pub fn contender(
        &mut self,
        family: &Family,
        name: &str,
        given: &Bound<'py, PyAny>,
        label: Option<String>,
    ) -> PyResult<Contender> {
        if let Ok(path) = given.extract::<PathBuf>() {
            return Ok(path.to_string_lossy().into_owned().into());
        }
        let is_same = |other: &Bound<PyAny>, its: &String| other.is(given) && label.as_ref().is_none_or(|it| it == its);
        if let Some((.., contender)) = self.entered.iter().find(|(other, its, _)| is_same(other, its)) {
            return Ok(contender.clone());
        }
        let names = family.functions.map(|function| function.name);
        let [main, optional] = names.map(|name| given.getattr(name).ok().filter(|function| function.is_callable()));
        // A scripted game finds the functions that it needs.
        let is_whole = given.is_callable() || family.program.is_some();
        let main = main.or(is_whole.then(|| given.clone())).filter(|_| !given.is_instance_of::<PyType>());
        let wanted = format!("a name, a path, a function or an object with a method `{}`", names[0]);
        let main = main.ok_or_else(|| refusal(mismatch(&format!("`{name}` must be"), &wanted, given)))?;

        let callable = Callable::new(main.unbind(), optional.map(Bound::unbind));
        let label = label.unwrap_or_else(|| self.new_label(given));
        let contender = Contender::Guest(label.clone(), Arc::new(callable));
        self.entered.push((given.clone(), label, contender.clone()));
        Ok(contender)
    }

    /// Its name, with a number after it where another has that name too.
    fn new_label(&self, given: &Bound<PyAny>) -> String {
        let name = given.getattr("__name__").or_else(|_| given.get_type().getattr("__name__"));
        let name: String = name.and_then(|name| name.extract()).unwrap_or_else(|_| "callable".into());
        let name = name.trim_matches(['<', '>']);
        let mut labels = (1..).map(|number| if number == 1 { name.into() } else { format!("{name}-{number}") });
        labels.find(|label| self.entered.iter().all(|(_, other, _)| other != label)).unwrap_or_default()
    }
}
