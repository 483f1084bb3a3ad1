//! How long a task has left.

use std::time::Instant;

use crate::words::{counted, roughly};

pub struct Pace {
    pub started: Instant,
    /// The seconds of the whole task, going by the last sign of progress. Between two, the time left counts down.
    pub expected: Option<f64>,
    pub is_measured: bool,
}

impl Pace {
    pub fn new() -> Self {
        Self { started: Instant::now(), expected: None, is_measured: false }
    }

    /// Notes the share of the task that is done.
    pub fn reach(&mut self, share: f64) {
        if share > 0.0 {
            self.expected = Some(self.started.elapsed().as_secs_f64() / share);
            self.is_measured = true;
        }
    }

    /// What stands beside the bar of a task, which may be to play so many `games`.
    pub fn outlook(&self, games: Option<f64>) -> String {
        self.outlook_after(self.started.elapsed().as_secs_f64(), games)
    }

    fn outlook_after(&self, seconds: f64, games: Option<f64>) -> String {
        let Some(expected) = self.expected.filter(|&expected| expected > seconds) else {
            return format!("{} so far", duration(seconds));
        };
        let rate =
            games.filter(|_| self.is_measured).map(|games| format!("{} games a second, ", roughly(games / expected)));
        format!("{}about {} left", rate.unwrap_or_default(), duration(expected - seconds))
    }
}

/// In the largest unit of which there are two or more.
pub fn duration(seconds: f64) -> String {
    let units = [("year", 31_557_600.0), ("day", 86_400.0), ("hour", 3600.0), ("minute", 60.0)];
    let (unit, size) = units.into_iter().find(|(_, size)| seconds >= 2.0 * size).unwrap_or(("second", 1.0));
    counted((seconds / size).round().max(1.0) as u64, unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_time_left_is_shown_unless_it_is_known() {
        let pace = |expected, is_measured| Pace { expected, is_measured, ..Pace::new() };
        assert_eq!(pace(None, false).outlook_after(7.0, Some(1.0)), "7 seconds so far");
        assert_eq!(pace(Some(10_900.0), false).outlook_after(7.0, Some(1.0)), "about 3 hours left");
        assert_eq!(
            pace(Some(50.0), true).outlook_after(20.0, Some(1000.0)),
            "20 games a second, about 30 seconds left"
        );
        assert_eq!(pace(Some(50.0), true).outlook_after(200.0, None), "3 minutes so far");
    }
}
