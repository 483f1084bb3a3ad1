//! The findings of `sim review`.

use super::{BOLD, against, heading, paragraphs, table, wrapped};
use crate::Measure;

use crate::report::{Cell, review};
use crate::study::Reviewed;
use crate::words::{Scale, counted, measure_name, roughly};

const MOST_FINDINGS: usize = 7;
const MOST_POSITIONS: usize = 5;

pub fn reviewed(reviewed: &Reviewed) -> String {
    let opponent = against(reviewed.opponent.as_ref());
    let is_perfect = reviewed.losses.is_empty();
    paragraphs([
        Some(heading(&reviewed.setup, &format!("where {}{opponent} loses, exactly", reviewed.strategy.label))),
        Some(results(reviewed)),
        Some(if is_perfect {
            "It loses nothing: every choice that it comes to is the best.".into()
        } else {
            findings(reviewed)
        }),
        (!is_perfect).then(|| positions(reviewed)),
        reviewed.exploitability.map(exploitability),
    ])
}

pub fn yardstick_name(reviewed: &Reviewed) -> &'static str {
    match (&reviewed.opponent, reviewed.measure) {
        (Some(opponent), _) if opponent.label != "optimal" => "best-response",
        (_, Measure::ClearRate) => "optimal-clear",
        _ => "optimal",
    }
}

fn results(reviewed: &Reviewed) -> String {
    let Reviewed { measure, result, yardstick, gap, .. } = *reviewed;
    let scale = Scale::of_digits(measure, result.max(yardstick), 6);
    let scale = if gap > 0.0 { scale.finer(Scale::of_digits(measure, gap, 2)) } else { scale };
    let rows = [(reviewed.strategy.label.as_str(), result), (yardstick_name(reviewed), yardstick), ("gap", gap)];
    table(&["<", measure_name(measure)], rows.map(|(name, value)| vec![name.into(), scale.show(value)]))
}

fn findings(reviewed: &Reviewed) -> String {
    let (shown, rest) = reviewed.findings.split_at(reviewed.findings.len().min(MOST_FINDINGS));
    let rest =
        (!rest.is_empty()).then(|| ("makes smaller mistakes of other kinds", rest.iter().map(|it| it.loss).sum()));
    let line = |(words, loss): (&str, f64)| match 100.0 * loss / reviewed.gap {
        ..0.5 => format!("\n  {words}: under 1% of the loss"),
        share => format!("\n  {words}: {share:.0}% of the loss"),
    };
    let lines: String = shown.iter().map(|it| (it.words.as_str(), it.loss)).chain(rest).map(line).collect();
    format!("{BOLD}{}{BOLD:#}{lines}", reviewed.strategy.label)
}

fn positions(reviewed: &Reviewed) -> String {
    let shown = |cell: Cell| match cell {
        Cell::Whole(number) => number.to_string(),
        Cell::Truth(truth) => truth.to_string(),
        Cell::Text(text) => text,
        _ => String::new(),
    };
    let rows = reviewed.losses.iter().take(MOST_POSITIONS).map(|loss| {
        let how_often = match loss.visits {
            ..0.5 => format!("1 game in {}", roughly((1.0 / loss.visits).round())),
            visits => format!("{} times a game", roughly(visits)),
        };
        let place = review::position(reviewed, loss).into_iter().map(shown);
        let cost = Scale::brief(reviewed.measure, loss.cost);
        place.chain([loss.choice.to_string(), loss.best.to_string(), cost, how_often]).collect()
    });
    let mut header: Vec<String> = review::fields(reviewed).into_iter().map(String::from).collect();
    if let Cell::Text(_) = review::position(reviewed, &reviewed.losses[0])[0] {
        header[0].insert(0, '<');
    }
    header.extend(["<choice", "<best", "cost", "<comes up"].map(String::from));
    let count = counted(reviewed.losses.len() as u64, "position");
    format!("It loses in {count}, and most in these:\n{}", table(&header, rows))
}

fn exploitability(exploitability: f64) -> String {
    let scale = Scale::of_digits(Measure::WinRate, 0.5, 4);
    wrapped(&format!(
        "An opponent who knew its every choice would hold it to {} of the games: its exploitability is {}.",
        scale.trimmed(0.5 - exploitability),
        Scale::brief(Measure::WinRate, exploitability)
    ))
}
