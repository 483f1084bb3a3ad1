//! Numbers for people, with only the digits that mean something.

use crate::{Estimate, Interval, Measure};

/// Past this many decimals, a number is written with an exponent.
const MOST_DECIMALS: i32 = 14;

/// `1,234,567`.
pub fn grouped(number: impl Into<i128>) -> String {
    group(&number.into().to_string())
}

fn group(number: &str) -> String {
    let mut text = number.to_owned();
    let (start, end) = (usize::from(number.starts_with('-')), number.find('.').unwrap_or(number.len()));
    (start + 1..end).rev().skip(2).step_by(3).for_each(|place| text.insert(place, ','));
    text
}

/// Three digits at most: `57`, `12,300`, `4.56 million`.
pub fn roughly(number: f64) -> String {
    let units = [(1e12, " trillion"), (1e9, " billion"), (1e6, " million")];
    let (unit, name) = units.into_iter().find(|&(unit, _)| (unit..1e15).contains(&number)).unwrap_or((1.0, ""));
    Scale::of_digits(Measure::MeanTurns, number / unit, 3).trimmed(number / unit) + name
}

/// How the values of one measure are written, so that a column of them lines up.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    percent: bool,
    /// Below zero, it rounds to tens and so on.
    decimals: i32,
}

impl Scale {
    /// Gives `value` this many significant digits.
    pub fn of_digits(measure: Measure, value: f64, digits: i32) -> Self {
        let percent = measure.is_rate();
        let exponent = format!("{:e}", if percent { 100.0 * value } else { value });
        let exponent = exponent.split_once('e').and_then(|(_, exponent)| exponent.parse().ok()).unwrap_or(0);
        Self { percent, decimals: digits - 1 - exponent }
    }

    /// Gives the margin of error two digits.
    pub fn of_estimate(measure: Measure, estimate: Estimate) -> Self {
        match estimate.interval.map(Interval::margin) {
            Some(margin) if margin > 0.0 => Self::of_digits(measure, margin, 2),
            _ => Self { percent: measure.is_rate(), decimals: 0 },
        }
    }

    /// One value, to three digits.
    pub fn brief(measure: Measure, value: f64) -> String {
        Self::of_digits(measure, value, 3).short_of_certain(value).trimmed(value)
    }

    /// The one with more decimals.
    pub fn finer(self, other: Self) -> Self {
        Self { decimals: self.decimals.max(other.decimals), ..self }
    }

    /// Adds the decimals that keep a chance just under 1 from reading as 100%.
    pub fn short_of_certain(self, value: f64) -> Self {
        let miss = 1.0 - value;
        if self.percent && miss > 1e-13 { self.finer(Self::of_digits(Measure::WinRate, miss, 1)) } else { self }
    }

    pub fn show(self, value: f64) -> String {
        self.bare(value) + if self.percent { "%" } else { "" }
    }

    /// Without zeroes at the end of the decimals.
    pub fn trimmed(self, value: f64) -> String {
        let bare = self.bare(value);
        let has_decimals = bare.contains('.') && !bare.contains('e');
        let bare = if has_decimals { bare.trim_end_matches('0').trim_end_matches('.') } else { &bare };
        format!("{bare}{}", if self.percent { "%" } else { "" })
    }

    /// With its sign, and no percent sign.
    pub fn signed(self, value: f64) -> String {
        let bare = self.bare(value);
        if value > 0.0 && bare.contains(|digit| ('1'..='9').contains(&digit)) { format!("+{bare}") } else { bare }
    }

    pub fn interval(self, Interval { low, high }: Interval) -> String {
        format!("{} to {}", self.show(low), self.show(high))
    }

    pub fn bare(self, value: f64) -> String {
        let value = if self.percent { 100.0 * value } else { value };
        if value != 0.0 && (value.abs() >= 1e15 || value.abs() < 1e-6 && self.decimals > MOST_DECIMALS) {
            let digits = self.decimals + value.abs().log10().floor() as i32;
            return format!("{value:.*e}", digits.clamp(0, 12) as usize);
        }
        let step = 10_f64.powi(-self.decimals.min(0));
        let value = if self.decimals < 0 { (value / step).round() * step } else { value };
        let text = format!("{value:.*}", self.decimals.clamp(0, MOST_DECIMALS) as usize);
        let is_zero = !text.contains(|digit| ('1'..='9').contains(&digit));
        group(if is_zero { text.trim_start_matches('-') } else { &text })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_numbers_are_grouped_or_named() {
        assert_eq!(
            [0, 999, -999, 1000, -123_456, 1_234_567].map(grouped),
            ["0", "999", "-999", "1,000", "-123,456", "1,234,567"]
        );
        assert_eq!(
            [0.0, 57.0, 12_345.0, 4_561_000.0, 2e22].map(roughly),
            ["0", "57", "12,300", "4.56 million", "2.00e22"]
        );
    }

    #[test]
    fn a_chance_reads_as_certain_or_impossible_only_if_it_is() {
        let brief = |chance| Scale::brief(Measure::WinRate, chance);
        assert_eq!([0.0, 1.5e-30, 0.5, 0.99997, 1.0].map(brief), ["0%", "1.50e-28%", "50%", "99.997%", "100%"]);
    }

    #[test]
    fn a_value_that_rounds_to_zero_has_no_sign() {
        let scale = Scale::of_digits(Measure::MeanScore, 1.0, 2);
        assert_eq!([-0.01, 0.01, -0.3, 0.3].map(|value| scale.signed(value)), ["0.0", "0.0", "-0.3", "+0.3"]);
    }
}
