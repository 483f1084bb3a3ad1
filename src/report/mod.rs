//! Typed results, and their forms as text, CSV, JSON and SVG. Nothing here prints or opens a file.

mod advice;
mod bins;
pub mod csv;
mod hold_map;
pub mod json;
mod naming;
pub mod number;
mod profile;
mod ranking;
mod svg;
pub mod text;

use std::io;

use sim::tiles::Scoring;
use sim::{Distribution, Estimate, Figures};

pub use advice::Advice;
pub use hold_map::{HoldMap, natural_threshold};
pub use naming::{fingerprint, printable};
pub use profile::Profile;
pub use ranking::Ranking;

/// A result that comes in all four forms.
pub trait Report {
    fn text(&self) -> String;
    fn json(&self) -> json::Object;
    fn csv(&self, out: &mut dyn io::Write) -> io::Result<()>;
    fn svg(&self) -> io::Result<String>;
}

/// A game and its rules.
#[derive(Clone, Debug)]
pub struct Setup {
    pub game: &'static str,
    pub title: &'static str,
    /// Every setting, as `flag=value`.
    pub rules: String,
    /// The flags that were given, each after a space, for commands that we suggest.
    pub flags: String,
    pub scoring: Scoring,
}

/// A strategy as results name it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub label: String,
    /// What names it on the command line.
    pub typed: String,
    pub dial: Option<(Dial, u32)>,
}

/// A kind of strategy that is set by one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    HoldAt,
    Roll,
}

impl Dial {
    pub fn prefix(self) -> &'static str {
        match self {
            Self::HoldAt => "hold-at-",
            Self::Roll => "roll-",
        }
    }
}

/// The quantiles that every summary gives, each with its JSON key and its heading. `None` with no values.
fn quantiles(values: &Distribution<f64>) -> [(&'static str, &'static str, Option<i64>); 8] {
    [
        ("min", "lowest", values.quantile(0.0)),
        ("p5", "5%", values.quantile(0.05)),
        ("p25", "25%", values.quantile(0.25)),
        ("median", "median", values.quantile(0.5)),
        ("p75", "75%", values.quantile(0.75)),
        ("p95", "95%", values.quantile(0.95)),
        ("p99", "99%", values.quantile(0.99)),
        ("max", "highest", values.iter().next_back().map(|(value, _)| value)),
    ]
}

/// The games behind a result's estimates.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    pub games: u64,
    pub seed: u64,
    /// A tile game has none.
    pub max_turns: Option<u32>,
    pub unfinished: u64,
}

/// Why a result has no exact values.
#[derive(Clone, Debug)]
pub enum NoExact {
    Slow,
    TooLarge,
    Unsolvable(String),
}

/// What is known of one measure.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figure {
    pub estimate: Option<Estimate>,
    pub exact: Option<f64>,
}

impl Figure {
    /// The exact value, or else the estimate.
    fn best(self) -> Option<f64> {
        self.exact.or(self.estimate.map(|estimate| estimate.value))
    }

    fn all_exact(values: Figures<f64>) -> Figures<Self> {
        values.into_iter().map(|(measure, value)| (measure, Self { estimate: None, exact: Some(value) })).collect()
    }

    fn add_estimates(figures: &mut Figures<Self>, estimates: Figures<Estimate>) {
        estimates.into_iter().for_each(|(measure, it)| figures.entry(measure).or_default().estimate = Some(it));
    }
}
