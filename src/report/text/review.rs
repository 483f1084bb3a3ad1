//! The findings of `sim review`.

use super::against;
use super::summary::{BESIDE, figure_row};
use crate::model::{Block, Figure, Finding, Item, blocks};
use crate::report::review;
use crate::study::{ReviewSample, Reviewed};
use crate::words::{Scale, counted, gap_words, measure_name, roughly};
use crate::{Cell, Measure};

const MOST_FINDINGS: usize = 7;
const MOST_POSITIONS: usize = 5;

pub fn reviewed(reviewed: &Reviewed) -> Vec<Block> {
    if let Some(sample) = &reviewed.sample {
        return sampled(reviewed, sample);
    }
    let opponent = against(reviewed.opponent.as_ref());
    blocks![
        reviewed.setup.heading(&format!("where {} loses{opponent} (exact values)", reviewed.strategy)),
        results(reviewed),
        match reviewed.losses.findings.is_empty() {
            true => vec![Block::paragraph("It loses nothing: every choice that it comes to is the best.")],
            false => vec![findings(reviewed), positions(reviewed)],
        },
        reviewed.exploitability.map(exploitability),
    ]
}

pub fn review_verdict(Reviewed { strategy, measure, gap, losses, .. }: &Reviewed) -> String {
    match losses.findings.first() {
        None => format!("{strategy} makes no mistakes."),
        Some(worst) => format!(
            "Compared with the best play, {strategy} gives up {}. It loses most because it {}.",
            gap_words(*measure, *gap),
            worst.words
        ),
    }
}

/// A review of some games, in which each finding has a typical case beside it.
fn sampled(reviewed: &Reviewed, sample: &ReviewSample) -> Vec<Block> {
    let label = &reviewed.strategy.name;
    let games = counted(sample.sampling.games, "game");
    let rows = [
        (label.as_str(), sample.result),
        (yardstick_name(reviewed), Figure::exactly(reviewed.yardstick)),
        ("gap", sample.gap),
    ];
    let rows = rows.map(|(name, figure)| figure_row(name, reviewed.measure, figure, BESIDE));
    let finding = |Finding { words, loss, example: case, .. }: &Finding| {
        let situation = case.situation.as_deref().unwrap_or_default();
        let cost = Scale::brief(reviewed.measure, case.weight.cost);
        let example = format!("{situation}, it chose `{}` over `{}`, which cost {cost}.", case.choice, case.best);
        Item { text: format!("{words}: {}", gap_words(reviewed.measure, *loss)), detail: Some(example) }
    };
    let (shown, rest) = reviewed.losses.findings.split_at(reviewed.losses.findings.len().min(MOST_FINDINGS));
    let mut items: Vec<Item> = shown.iter().map(finding).collect();
    if !rest.is_empty() {
        let loss = gap_words(reviewed.measure, rest.iter().map(|it| it.loss).sum());
        items.push(format!("makes smaller mistakes of {}: {loss}", counted(rest.len() as u64, "other kind")).into());
    }
    let habit = |(habit, loss): (&str, f64)| vec![habit.to_owned(), Scale::brief(reviewed.measure, loss)];
    let unit = if reviewed.measure.is_rate() { "of all games" } else { "points a game" };
    let habits = Block::table(&["<in all, it", unit], review::habits(reviewed).into_iter().map(habit));
    blocks![
        reviewed.setup.heading(&format!("where {label} loses, in {games} of seed {}", sample.sampling.seed)),
        Block::table(&["<", measure_name(reviewed.measure), "95% interval", "exact"], rows),
        Block::note("The gap adds up the expected cost of every choice in a game, so lucky dice do not change it."),
        match shown.is_empty() {
            true => vec![Block::paragraph("It loses nothing: every choice that it made was the best.")],
            false => vec![habits, Block::List { title: label.clone(), items }],
        },
    ]
}

pub fn yardstick_name(reviewed: &Reviewed) -> &'static str {
    match (&reviewed.opponent, reviewed.measure) {
        (Some(opponent), _) if opponent.name != "optimal" => "best-response",
        (_, Measure::ClearRate) => "optimal-clear",
        (_, Measure::MeanScore) if reviewed.setup.facts.measure == Measure::TargetRate => "optimal-mean",
        _ => "optimal",
    }
}

fn results(reviewed: &Reviewed) -> Block {
    let Reviewed { measure, result, yardstick, gap, .. } = *reviewed;
    let scale = Scale::of_digits(measure, result.max(yardstick), 6);
    let scale = if gap > 0.0 { scale.finer(Scale::of_digits(measure, gap, 2)) } else { scale };
    let rows = [(reviewed.strategy.name.as_str(), result), (yardstick_name(reviewed), yardstick), ("gap", gap)];
    Block::table(&["<", measure_name(measure)], rows.map(|(name, value)| vec![name.into(), scale.show(value)]))
}

fn findings(reviewed: &Reviewed) -> Block {
    let (shown, rest) = reviewed.losses.findings.split_at(reviewed.losses.findings.len().min(MOST_FINDINGS));
    let rest =
        (!rest.is_empty()).then(|| ("makes smaller mistakes of other kinds", rest.iter().map(|it| it.loss).sum()));
    let line = |(words, loss): (&str, f64)| match 100.0 * loss / reviewed.gap {
        ..0.5 => format!("{words}: under 1% of the gap").into(),
        share => format!("{words}: {share:.0}% of the gap").into(),
    };
    let items = shown.iter().map(|it| (it.words.as_str(), it.loss)).chain(rest).map(line).collect();
    Block::List { title: reviewed.strategy.name.clone(), items }
}

fn positions(reviewed: &Reviewed) -> Block {
    let rows = reviewed.losses.positions.iter().take(MOST_POSITIONS).map(|loss| {
        let how_often = match loss.weight.visits {
            ..0.5 => format!("1 game in {}", roughly((1.0 / loss.weight.visits).round())),
            visits => format!("{} times a game", roughly(visits)),
        };
        let place = loss.position.iter().map(Cell::to_string);
        let cost = Scale::brief(reviewed.measure, loss.weight.cost);
        place.chain([loss.choice, loss.best, cost, how_often]).collect()
    });
    let mut header = reviewed.losses.columns.clone();
    if let Cell::Text(_) = reviewed.losses.positions.get(0).position[0] {
        header[0].insert(0, '<');
    }
    header.extend(["<choice", "<best", "cost", "<comes up"].map(String::from));
    let count = counted(reviewed.losses.positions.len as u64, "position");
    Block::table(&header, rows)
        .captioned(format!("It makes the wrong choice in {count}. These matter most, given how often they come up:"))
}

fn exploitability(exploitability: f64) -> Block {
    let scale = Scale::of_digits(Measure::WinRate, 0.5, 4);
    Block::paragraph(format!(
        "Against an opponent who adapts to its every mistake, it would win {} of the games. That is {} short of half, \
         and this shortfall is called its exploitability.",
        scale.trimmed(0.5 - exploitability),
        Scale::brief(Measure::WinRate, exploitability)
    ))
}
