//! Results as rows, each saying how to repeat its run.

use std::path::Path;

use super::review;
use super::sweep::{Statistic, typed};
use crate::model::{Figure, Rows, Sampling};
use crate::study::{Advice, Balanced, FoundCard, Ranking, Reviewed, Standing, Summary, Swept};
use crate::words::printable;
use crate::{Cell, cells};

/// A score that did not occur has a row if its exact chance is above this.
const NOTABLE: f64 = 1e-12;

/// The `opponent` of a round robin's averages.
const WHOLE_FIELD: &str = "field";

/// The columns `seed`, `games` and `max_turns`.
fn run(sampling: Option<Sampling>) -> [Cell; 3] {
    cells![sampling.map(|run| run.seed), sampling.map(|run| run.games), sampling.and_then(|run| run.max_turns)]
}

/// The columns `estimate`, `low`, `high` and `exact`.
fn figure(Figure { estimate, exact }: Figure) -> [Cell; 4] {
    let interval = estimate.and_then(|it| it.interval);
    cells![estimate.map(|it| it.value), interval.map(|it| it.low), interval.map(|it| it.high), exact]
}

pub fn summary(summary: &Summary) -> Rows {
    let (counts, exact) = (summary.counts.as_ref(), summary.exact.as_ref().ok());
    let mut rows =
        Rows::new("score,count,frequency,exact,game,rules,strategy,opponent,seed,games,max_turns".split(','));
    let likely = exact.into_iter().flat_map(|exact| exact.iter()).filter(|&(_, chance)| chance > NOTABLE);
    let seen = counts.into_iter().flat_map(|counts| counts.iter()).map(|(score, _)| score);
    let finished = counts.map_or(0, |counts| counts.total());
    let opponent = summary.opponent.as_ref().map(|opponent| &opponent.label);
    let about = cells![&summary.setup.game, &summary.setup.rules, &summary.strategy.label, opponent];
    let mut scores: Vec<i64> = likely.map(|(score, _)| score).chain(seen).collect();
    scores.sort_unstable();
    scores.dedup();
    for score in scores {
        let count = counts.map(|counts| counts.weight(score));
        let frequency = count.filter(|_| finished > 0).map(|count| count as f64 / finished as f64);
        let values = cells![score, count, frequency, exact.map(|exact| exact.weight(score))];
        rows.push([&values[..], &about, &run(summary.sampling)].concat());
    }
    rows
}

pub fn ranking(ranking: &Ranking) -> Rows {
    let mut rows =
        Rows::new("strategy,opponent,figure,estimate,low,high,exact,game,rules,seed,games,max_turns".split(','));
    let whole_field = (!ranking.pairings.is_empty()).then_some(WHOLE_FIELD);
    let everyone = ranking.opponent.as_ref().map(|opponent| opponent.label.as_str()).or(whole_field);
    let about = cells![&ranking.setup.game, &ranking.setup.rules];
    for place in ranking.order() {
        let matches = ranking.sides().filter(|([strategy, _], _)| *strategy == place);
        let matches = matches.map(|([_, opponent], figures)| (Some(ranking.label(opponent)), figures));
        for (opponent, figures) in [(everyone, &ranking.rows[place].figures)].into_iter().chain(matches) {
            for (measure, &values) in figures {
                let names = cells![ranking.label(place), opponent, measure.key()];
                rows.push([&names[..], &figure(values), &about, &run(ranking.sampling)].concat());
            }
        }
        if let Some(result) = ranking.against_optimal(place) {
            let names = cells![ranking.label(place), "optimal", "against_optimal"];
            rows.push([&names[..], &figure(result), &about, &run(ranking.sampling)].concat());
        }
    }
    rows
}

pub fn standings(ranking: &Ranking) -> Rows {
    let mut rows = Rows::new("file,strategy,rank,result,against_optimal,error,finding".split(','));
    let path = |path: &Path| printable(&path.to_string_lossy());
    for (rank, place) in ranking.ranks() {
        let Standing { entry, finding, .. } = &ranking.rows[place];
        let against_optimal = ranking.against_optimal(place).and_then(Figure::best);
        let (file, result) = (entry.file.as_deref().map(path), ranking.figure(place).best());
        rows.push(cells![file, &entry.label, rank as u64, result, against_optimal, None::<&str>, finding.as_ref()]);
    }
    for skipped in ranking.skipped.iter().flatten() {
        let mut row = vec![Cell::Empty; rows.columns.len()];
        row[0] = path(&skipped.path).into();
        row[5] = skipped.in_flags().into();
        rows.push(row);
    }
    rows
}

/// The `subject` is a seat's number, or a strategy of the ladder.
pub fn balanced(balanced: &Balanced) -> Rows {
    let mut rows =
        Rows::new("figure,subject,estimate,low,high,exact,game,rules,strategy,seed,games,max_turns".split(','));
    let about = cells![&balanced.setup.game, &balanced.setup.rules, &balanced.strategy.label];
    let mut add = |key: &str, subject: Cell, values| {
        rows.push([&cells![key, subject][..], &figure(values), &about, &run(Some(balanced.sampling))].concat());
    };
    (1_u32..).zip(&balanced.seats).for_each(|(seat, &wins)| add("seats", seat.into(), wins));
    balanced.figures.iter().for_each(|(measure, &values)| add(measure.key(), Cell::Empty, values));
    balanced.ladder.iter().for_each(|rung| add("ladder", (&rung.strategy.label).into(), rung.result));
    for (seat, (&points, &wins)) in
        (1_u32..).zip(balanced.head_starts.iter().flat_map(|it| it.points.iter().zip(&it.seats)))
    {
        add("head_start", seat.into(), Figure::exactly(points.into()));
        add("seats_with_head_start", seat.into(), wins);
    }
    rows
}

pub fn card(found: &FoundCard) -> Rows {
    found.card.rows.clone()
}

pub fn advice(advice: &Advice) -> Rows {
    let measures = advice.choices.iter().take(1).flat_map(|best| best.figures.keys()).map(|measure| measure.key());
    let is_a_crowd = advice.setup.facts.is_solved_for_two();
    let caveats = [
        ("figures_for_players", is_a_crowd.then_some(Cell::from(advice.setup.players as u64))),
        ("stand_in", advice.stand_in.as_ref().map(Cell::from)),
    ];
    let (names, caveats): (Vec<&str>, Vec<Cell>) =
        caveats.into_iter().filter_map(|(name, cell)| Some((name, cell?))).unzip();
    let mut rows = Rows::new(["choice"].into_iter().chain(measures).chain(["cost"]).chain(names));
    for rated in &advice.choices {
        let values = rated.figures.values().map(|figure| figure.best().into());
        rows.push(cells![&rated.choice].into_iter().chain(values).chain(cells![rated.cost]).chain(caveats.clone()));
    }
    rows
}

/// A row for each point and figure. A point that has none has one row, with its `error`.
pub fn swept(swept: &Swept) -> Rows {
    let columns = "figure,estimate,low,high,exact,error,game,rules,strategy,opponent,seed,games,max_turns";
    let mut rows = Rows::new(swept.variables.iter().map(|it| it.name.as_str()).chain(columns.split(',')));
    let opponent = swept.opponent.as_ref().map(|opponent| &opponent.label);
    for point in &swept.points {
        let varied: Vec<Cell> = point.values.iter().map(|value| typed(value)).collect();
        let about = cells![point.failure(), &swept.setup.game, point.rules.as_ref(), &swept.strategy.label, opponent];
        let figures = Statistic::all(point).map(|(statistic, figure)| (Some(statistic.key()), figure));
        for (key, values) in figures.chain(point.error.as_ref().map(|_| (None, Figure::default()))) {
            rows.push([&varied[..], &cells![key], &figure(values), &about, &run(point.sampling)].concat());
        }
    }
    rows
}

pub fn reviewed(reviewed: &Reviewed) -> Rows {
    let mut rows = Rows::new(review::columns(reviewed));
    reviewed.losses.positions.iter().for_each(|loss| rows.push(review::row(loss)));
    rows
}
