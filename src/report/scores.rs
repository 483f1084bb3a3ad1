//! What all the forms say of a distribution of scores.

use crate::Distribution;

/// The quantiles that every summary gives, each with its JSON key and its heading. `None` with no values.
pub fn quantiles(values: &Distribution<f64>) -> [(&'static str, &'static str, Option<i64>); 8] {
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
