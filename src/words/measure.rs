//! What people call the measures.

use super::Scale;
use crate::Measure;

pub fn measure_name(measure: Measure) -> &'static str {
    match measure {
        Measure::WinRate => "win rate",
        Measure::WinRateFirst => "  moving first",
        Measure::WinRateSecond => "  moving second",
        Measure::TieRate => "tie rate",
        Measure::TargetRate => "target rate",
        Measure::MeanScore => "mean score",
        Measure::MeanTurns => "mean turns",
        Measure::ClearRate => "clear rate",
        Measure::MeanGain => "mean gain",
        Measure::BustRate => "bust rate",
        Measure::BonusRate => "bonus rate",
        Measure::ZeroRate => "zero rate",
        Measure::Rounds => "rounds",
        Measure::LeadChanges => "lead changes",
        Measure::ComebackRate => "comebacks",
        Measure::Margin => "winning margin",
        Measure::Choices => "real choices",
        Measure::CloseCalls => "close calls",
        _ => measure.key(),
    }
}

/// What a gap in this measure is, as in `0.5 points a game`.
pub fn gap_words(measure: Measure, gap: f64) -> String {
    let unit = match measure {
        Measure::MeanScore => "points a game",
        Measure::MeanTurns => "turns a game",
        _ => "of all games",
    };
    format!("{} {unit}", Scale::brief(measure, gap))
}
