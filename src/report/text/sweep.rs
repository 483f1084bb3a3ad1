//! The table and verdict of `sim sweep`.

use super::{against, whose_seats};
use crate::model::{Better, Block, Figure, blocks};
use crate::report::shell::flag;
use crate::report::sweep::Statistic;
use crate::study::{Merit, Point, Swept, Varied};
use crate::words::{Scale, counted, grouped, measure_name};
use crate::{Key, Measure};

/// A longer sweep shows only its best points.
const MOST_ROWS: usize = 60;
const MOST_REFUSALS: usize = 5;
const MOST_VERDICTS: usize = 12;

pub fn swept(swept: &Swept) -> Vec<Block> {
    let (statistics, best) = (Statistic::shown(swept), swept.best());
    let measured = swept.points.iter().filter(|point| point.error.is_none());
    let shown = best_of(swept, measured.clone().collect());
    let scales: Vec<Scale> = statistics
        .iter()
        .map(|&it| {
            it.scale(
                swept,
                if it == Statistic::deciding(swept) || matches!(it, Statistic::LaterSeat(_)) { 5 } else { 4 },
            )
        })
        .collect();
    let rows = shown.iter().map(|&point| {
        let figures = statistics
            .iter()
            .zip(&scales)
            .map(|(statistic, &scale)| cell(statistic.read(point), statistic.units(swept), scale));
        let mark = if best.is_some_and(|best| std::ptr::eq(best, point)) { "<" } else { "" };
        point.values.iter().cloned().chain(figures).chain([mark.into()]).collect()
    });
    let names = swept.variables.iter().map(|variable| variable.name.clone());
    let header: Vec<String> =
        names.chain(statistics.iter().map(|statistic| statistic.name(swept))).chain(["<".into()]).collect();

    let left_out = (shown.len() < measured.count())
        .then(|| format!("These are the best {MOST_ROWS}; {} has them all.", flag(Key::Option("output"))));
    let notes = [left_out, statistics.contains(&Statistic::Skill).then(|| skill_note(swept)), sampling_note(swept)];
    let notes: Vec<String> = notes.into_iter().flatten().collect();
    blocks![
        swept.setup.heading(&sweep_subject(swept)),
        Block::table(&header, rows),
        (!notes.is_empty()).then(|| Block::note(notes.join(" "))),
        refusals(swept),
        Block::Verdict { paragraphs: sweep_verdict(swept) },
    ]
}

pub fn sweep_subject(swept: &Swept) -> String {
    let names: Vec<&str> = swept.variables.iter().map(|variable| variable.name.as_str()).collect();
    let opponent = against(swept.opponent.as_ref());
    let basis = if swept.points.iter().all(|point| point.sampling.is_none()) { ", exactly" } else { "" };
    format!("{}{opponent}, by {}{basis}", swept.strategy.name, names.join(" and "))
}

/// The points that fit on a screen or two, in their own order.
fn best_of<'a>(swept: &Swept, points: Vec<&'a Point>) -> Vec<&'a Point> {
    let fault = |place: usize| swept.demerit(points[place]).unwrap_or(f64::MAX);
    let mut places: Vec<usize> = (0..points.len()).collect();
    places.sort_by(|&a, &b| fault(a).total_cmp(&fault(b)));
    places.truncate(MOST_ROWS);
    places.sort();
    places.into_iter().map(|place| points[place]).collect()
}

/// An exact value, or else an estimate with its margin.
fn cell(figure: Option<Figure>, units: Measure, scale: Scale) -> String {
    match figure.unwrap_or_default() {
        // Beside a far larger value, it would round to nothing.
        Figure { exact: Some(exact), .. } if exact.abs() > 1e-9 && scale.bare(exact) == scale.bare(0.0) => {
            Scale::brief(units, exact)
        }
        Figure { exact: Some(exact), .. } => scale.show(exact),
        Figure { estimate: Some(estimate), .. } => match estimate.interval {
            Some(interval) => {
                let scale = Scale::of_estimate(units, estimate);
                format!("{} ± {}", scale.show(estimate.value), scale.bare(interval.margin()))
            }
            None => format!("about {}", Scale::brief(units, estimate.value)),
        },
        _ => String::new(),
    }
}

fn skill_note(swept: &Swept) -> String {
    let unskilled = &swept.unskilled;
    let worth = match swept.measure {
        Measure::WinRate => {
            format!("how far optimal's win rate is above an even share when it plays against {unskilled}")
        }
        Measure::MeanTurns => format!("the turns that optimal saves over {unskilled}"),
        _ if unskilled.starts_with("worst") => "the gap between the best play and the worst".into(),
        _ if swept.setup.facts.better_score == Better::Higher => format!("what optimal scores above {unskilled}"),
        _ => format!("what optimal scores below {unskilled}"),
    };
    let is_explained = swept.measure == Measure::WinRate && unskilled == "best-turn";
    let aside = if is_explained { ", a strategy that aims for the most points in each turn" } else { "" };
    format!("The worth of skill is {worth}{aside}.")
}

fn sampling_note(swept: &Swept) -> Option<String> {
    let run = swept.points.iter().find_map(|point| point.sampling)?;
    let games = counted(run.games, "game");
    Some(format!("A value with ± is simulated ({games}, seed {}, 95% interval), and the others are exact.", run.seed))
}

fn refusals(swept: &Swept) -> Option<Block> {
    let lines =
        swept.points.iter().filter_map(|point| Some(format!("{}: {}", swept.label(point), point.error.as_ref()?)));
    let mut lines: Vec<String> = lines.collect();
    if lines.len() > MOST_REFUSALS {
        let more = lines.split_off(MOST_REFUSALS - 1).len();
        lines.push(format!("and {} more", grouped(more as u64)));
    }
    let items = lines.iter().cloned().map(Into::into).collect();
    (!lines.is_empty()).then(|| Block::List { title: "No figures for".into(), items })
}

/// One sentence, or where a rule is varied beside a constant, one for each value of the rule.
pub fn sweep_verdict(swept: &Swept) -> Vec<String> {
    if swept.mixes_scorings() {
        return vec!["No point is named best, since scores of different kinds cannot be compared.".into()];
    }
    let rule =
        swept.varied.iter().position(|varied| *varied != Varied::Constant).filter(|_| swept.merit() == Merit::Strength);
    let groups: Vec<Vec<&Point>> = match rule {
        Some(rule) => {
            let with = |value| swept.points.iter().filter(|point| &point.values[rule] == value).collect();
            swept.variables[rule].values.iter().take(MOST_VERDICTS).map(with).collect()
        }
        None => vec![swept.points.iter().collect()],
    };
    let opponent = swept.opponent.as_ref().filter(|_| swept.merit() == Merit::Fairness);
    let whose = opponent.map(|opponent| whose_seats(&swept.strategy, opponent));
    groups.iter().filter_map(|points| verdict(swept, points)).chain(whose).collect()
}

fn verdict(swept: &Swept, points: &[&Point]) -> Option<String> {
    let (leaders, statistic) = (swept.leaders(points.iter().copied()), Statistic::deciding(swept));
    let (best, rivals) = (*leaders.first()?, points.iter().filter(|point| swept.demerit(point).is_some()).count());
    let (label, figure) = (swept.label(best), statistic.read(best)?);
    let value = cell(Some(figure), statistic.units(swept), statistic.scale(swept, 5));
    let finding = match swept.merit() {
        _ if rivals > 1 && leaders.len() == rivals => {
            return Some(format!("Every point gives the same: {} {value}.", statistic.name(swept)));
        }
        Merit::Fairness if best.players > 2 => {
            let share = Scale::brief(Measure::WinRate, 1.0 - best.unfairness?);
            format!("The fairest is {label}, where the worst seat wins {share} as often as the best.")
        }
        Merit::Fairness => format!("The fairest is {label}, where the first player wins {value}."),
        Merit::Skill => format!("Skill matters most with {label}, where it is worth {value}."),
        Merit::Strength => format!("The best is {label}, with a {} of {value}.", measure_name(swept.measure)),
    };
    let margin = figure.margin();
    // A ratio of two chances, each near an even share, moves this much faster than one of them.
    let margin = if swept.merit() == Merit::Fairness { 2.0 * best.players as f64 * margin } else { margin };
    // The difference of two such estimates is √2 times as uncertain as one.
    let limit = swept.demerit(best)? + std::f64::consts::SQRT_2 * margin;
    let close = points.iter().filter(|point| swept.demerit(point).is_some_and(|demerit| demerit <= limit)).count();
    let doubt = match (leaders.len() as u64 - 1, close as u64 - 1) {
        (0, 0) => String::new(),
        (_, close) if margin > 0.0 => format!(" These games cannot tell it from {}.", counted(close, "other point")),
        (1, _) => format!(" It ties with {}.", swept.label(leaders[1])),
        (ties, _) => format!(" It ties with {}.", counted(ties, "other point")),
    };
    Some(format!("{finding}{doubt}"))
}
