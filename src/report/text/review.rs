//! The findings of `sim review`.

use super::summary::{BESIDE, figure_row};
use super::{BOLD, DIM, against, heading, paragraphs, table, wrapped, wrapped_to};
use crate::Measure;
use crate::family::{Family, with_rules};

use crate::report::{Cell, review};
use crate::study::{Figure, Finding, Habit, ReviewSample, Reviewed};
use crate::words::{Scale, counted, gap_words, measure_name, roughly};

const MOST_FINDINGS: usize = 7;
const MOST_POSITIONS: usize = 5;

pub fn reviewed(reviewed: &Reviewed) -> String {
    if let Some(sample) = &reviewed.sample {
        return sampled(reviewed, sample);
    }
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

/// A review of some games, in which each finding has its costliest case beside it.
fn sampled(reviewed: &Reviewed, sample: &ReviewSample) -> String {
    let label = &reviewed.strategy.label;
    let games = counted(sample.sampling.games, "game");
    let rows = [
        (label.as_str(), sample.result),
        (yardstick_name(reviewed), Figure::exactly(reviewed.yardstick)),
        ("gap", sample.gap),
    ];
    let rows = rows.map(|(name, figure)| figure_row(name, reviewed.measure, figure, BESIDE));
    let finding = |Finding { words, loss, worst }: &Finding| {
        let situation = with_rules!(reviewed.rules, |rules| rules.situation(worst.place)).unwrap_or_default();
        let cost = Scale::brief(reviewed.measure, worst.cost);
        let example = format!("{situation}, it chose `{}` over `{}`, which cost {cost}.", worst.choice, worst.best);
        let example = wrapped_to(&example, 96).replace('\n', "\n    ");
        format!("\n  {words}: {}\n    {DIM}{example}{DIM:#}", gap_words(reviewed.measure, *loss))
    };
    let (shown, rest) = reviewed.findings.split_at(reviewed.findings.len().min(MOST_FINDINGS));
    let mut findings = format!("{BOLD}{label}{BOLD:#}{}", shown.iter().map(finding).collect::<String>());
    if !rest.is_empty() {
        let loss = gap_words(reviewed.measure, rest.iter().map(|it| it.loss).sum());
        findings += &format!("\n  makes smaller mistakes of {}: {loss}", counted(rest.len() as u64, "other kind"));
    }
    let habit = |(habit, loss): (Habit, f64)| vec![habit.0.to_owned(), Scale::brief(reviewed.measure, loss)];
    let habits = table(&["<in all, it", "points a game"], review::habits(reviewed).into_iter().map(habit));
    paragraphs([
        Some(heading(&reviewed.setup, &format!("where {label} loses, in {games} of seed {}", sample.sampling.seed))),
        Some(table(&["<", measure_name(reviewed.measure), "95% interval", "exact"], rows)),
        Some("The gap is the mean of what a game's choices cost, however the dice fell after them.".into()),
        (!shown.is_empty()).then_some(habits),
        Some(if shown.is_empty() {
            "It loses nothing: every choice that it made was the best.".into()
        } else {
            findings
        }),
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
