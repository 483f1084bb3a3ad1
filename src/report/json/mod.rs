//! Results as JSON. A value that is unknown or undefined is left out, and nothing depends on a clock.
//!
//! The keys are a promise to other programs, so each result is serialised through a struct that lists them in order.

mod advice;
mod balance;
mod card;
mod ranking;
mod replay;
mod review;
mod summary;
mod sweep;

use std::io::Write;
use std::path::Path;

use serde::{Serialize, Serializer};

use crate::Interval;
use crate::load::Setup;
use crate::model::{Entry, Figure, keys};

/// Any result as JSON, in a form that a trait object can have.
pub trait Json {
    /// With the key `output` for the path of its CSV, which is given where the user did not choose it.
    fn write_json(&self, out: &mut dyn Write, csv: Option<&Path>) -> crate::Result<()>;
}

impl<R: Serialize> Json for R {
    fn write_json(&self, out: &mut dyn Write, csv: Option<&Path>) -> crate::Result<()> {
        let object = Object { report: self, output: csv.map(|path| path.to_string_lossy().into()) };
        serde_json::to_writer_pretty(&mut *out, &object).map_err(std::io::Error::from)?;
        Ok(writeln!(out)?)
    }
}

#[derive(Serialize)]
struct Object<R> {
    #[serde(flatten)]
    report: R,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
}

keys! {
    /// The keys that every object starts with.
    struct About<'a> {
        game: &'a str,
        rules: &'a str,
        strategy?: &'a str,
        opponent?: &'a str,
    }
}

impl<'a> About<'a> {
    fn new(setup: &'a Setup, strategy: Option<&'a Entry>, opponent: Option<&'a Entry>) -> Self {
        let [strategy, opponent] = [strategy, opponent].map(|entry| entry.map(|entry| entry.label.as_str()));
        Self { game: &setup.game, rules: &setup.rules, strategy, opponent }
    }
}

keys! {
    struct FigureKeys {
        estimate?: f64,
        low?: f64,
        high?: f64,
        exact?: f64,
    }
}

impl FigureKeys {
    fn new(estimate: Option<f64>, interval: Option<Interval>, exact: Option<f64>) -> Self {
        let (low, high) = interval.map(|Interval { low, high }| (low, high)).unzip();
        let [estimate, low, high, exact] = [estimate, low, high, exact].map(|it| it.filter(|it| it.is_finite()));
        Self { estimate, low, high, exact }
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self { estimate, exact } = *self;
        FigureKeys::new(estimate.map(|it| it.value), estimate.and_then(|it| it.interval), exact).serialize(out)
    }
}

/// An object whose keys are not fixed, in the order given.
struct Pairs<'a, V>(Vec<(&'a str, V)>);

impl<V: Serialize> Serialize for Pairs<'_, V> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
