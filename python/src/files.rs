//! The files that a call was asked to write. As in the program, each path is checked before the work, none may
//! replace an input or another output, and a file appears only when it is whole.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

use pyo3::prelude::*;
use sim::cli::{Destination, Extent, OutputFlags, Outputs};
use sim::report::{Picture, Report};

use crate::errors::of_failure;
use crate::keywords::Keywords;

const PICTURES: [&str; 2] = ["plot", "convergence"];

pub struct Files(HashMap<&'static str, Destination>);

impl Files {
    /// Opens `output`, `plot` and the `others`, where they are given.
    pub fn open(keywords: &mut Keywords, others: &[&'static str], inputs: Vec<PathBuf>) -> PyResult<Self> {
        let none = OutputFlags { output: None, plot: None, json: false };
        let (mut outputs, mut files) = (Outputs::open(&none, inputs).map_err(of_failure)?, HashMap::new());
        for &name in ["output", "plot"].iter().chain(others) {
            let claim = if PICTURES.contains(&name) { Outputs::claim_picture } else { Outputs::claim };
            let claimed = claim(&mut outputs, &format!("`{name}`"), keywords.path(name)?.as_deref());
            files.extend(claimed.map_err(of_failure)?.map(|file| (name, file)));
        }
        Ok(Self(files))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Fills and finishes a file, if it was asked for.
    pub fn write<T>(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut Destination) -> sim::Result<T>,
    ) -> sim::Result<Option<T>> {
        let Some(mut file) = self.0.remove(name) else { return Ok(None) };
        let subject = format!("`{name}`: cannot write {}", file.path.display());
        let written = fill(&mut file).and_then(|filled| {
            if crate::crew::is_stopped() {
                return Err(sim::Error::Stopped);
            }
            file.finish(Extent::Whole)?;
            Ok(Some(filled))
        });
        written.map_err(|error| error.about(subject))
    }

    pub fn write_text(&mut self, name: &str, text: impl FnOnce() -> sim::Result<String>) -> sim::Result<()> {
        self.write(name, |file| Ok(file.write_all(text()?.as_bytes())?)).map(drop)
    }

    /// Writes `output` and `plot`, and hands the result on.
    pub fn publish<R: Report + Picture>(mut self, report: R) -> sim::Result<R> {
        self.write("output", |file| Ok(report.rows().write_csv(file)?))?;
        self.write_text("plot", || report.svg())?;
        Ok(report)
    }
}
