//! The summary of `sim compare`.

use super::verdict::answer_first;
use super::{no_exact, unit};
use crate::model::{Block, blocks};
use crate::report::shell::{ShellLine, flag};
use crate::study::{HeadToHead, Ranking, Skipped, worst_match};
use crate::words::{Scale, counted, measure_name, printable};
use crate::{Estimate, Interval, Measure};

/// A wider head-to-head table would not fit a screen.
const MOST_COLUMNS: usize = 11;

/// In a larger field, that table gives way to each row's worst match.
const MOST_ROWS: usize = 25;

pub fn ranking(ranking: &Ranking) -> Vec<Block> {
    let (order, rates) = (ranking.order(), ranking.head_to_head());
    blocks![
        ranking.setup.heading(&subject(ranking)),
        standings(ranking, &order, rates.as_ref()),
        (order.len() > 1).then(|| key(ranking)),
        rates.filter(|_| order.len() <= MOST_ROWS).map(|rates| head_to_head(ranking, &order, &rates)),
        ranking.skipped.as_deref().filter(|files| !files.is_empty()).map(skipped),
        ranking.no_exact.as_ref().and_then(|reason| no_exact(reason, exact_command(ranking))),
        Block::Verdict { paragraphs: answer_first(ranking) },
    ]
}

pub fn subject(ranking: &Ranking) -> String {
    let strategies =
        if ranking.rows.len() == 1 { "1 strategy".into() } else { format!("{} strategies", ranking.rows.len()) };
    let (field, each) = match (&ranking.opponent, ranking.pairings.len()) {
        (Some(opponent), _) => (format!("{strategies} against {}", opponent.name), "each"),
        (None, 0) => (strategies, "each"),
        (None, _) => (format!("a round robin of {strategies}"), "a pairing"),
    };
    ranking
        .sampling
        .map_or(format!("{field}, exactly"), |run| format!("{field}, {} {each}", counted(run.games, "game")))
}

fn standings(ranking: &Ranking, order: &[usize], rates: Option<&HeadToHead>) -> Block {
    let (measure, leader) = (ranking.measure, order[0]);
    let estimates = order.iter().filter_map(|&place| ranking.figure(place).estimate);
    let margin = |estimate: &Estimate| estimate.interval.map_or(0.0, Interval::margin);
    let roughest = estimates.max_by(|a, b| margin(a).total_cmp(&margin(b)));
    let scale = roughest.map_or(Scale::of_digits(measure, 0.0, 1), |estimate| Scale::of_estimate(measure, estimate));
    // A tile game or a turn shows the figure that it is not ranked by too.
    let second = match measure {
        Measure::MeanScore if ranking.rows[leader].figures.contains_key(&Measure::BonusRate) => Measure::BonusRate,
        Measure::MeanScore => Measure::ClearRate,
        Measure::MeanGain => Measure::BustRate,
        _ => Measure::MeanScore,
    };
    let has_second = !matches!(measure, Measure::WinRate | Measure::MeanTurns);
    let second_of = |place: usize| ranking.rows[place].figures.get(&second)?.best().filter(|_| has_second);
    let second_scale = Scale::of_digits(second, second_of(leader).unwrap_or(0.0), 4);
    let exact_scale = ranking.exact_scale();

    let rough = Scale::of_digits(
        measure,
        if measure == Measure::WinRate { 0.5 } else { ranking.figure(leader).best().unwrap_or(1.0) },
        4,
    );
    let against_optimal = |value| if measure == Measure::WinRate { rough.show(value) } else { rough.signed(value) };
    let first_twin =
        |place: usize| order.iter().position(|&other| ranking.rows[other].twin == ranking.rows[place].twin);

    let rows = order.iter().zip(1..).map(|(&place, rank): (&usize, usize)| {
        let figure = ranking.figure(place);
        let gap = ranking.gap(place, leader).filter(|_| place != leader);
        let margin = gap.and_then(|gap| gap.interval).map(|interval| interval.margin());
        let gap_scale =
            margin.filter(|&margin| margin > 0.0).map_or(scale, |margin| Scale::of_digits(measure, margin, 2));
        let call = match gap {
            _ if place != leader && ranking.rows[place].twin == ranking.rows[leader].twin => "identical",
            Some(gap) if gap.is_real() => "real",
            Some(_) => "unclear",
            None => "",
        };
        vec![
            rank.to_string(),
            ranking.name(place).to_owned(),
            figure.estimate.map(|estimate| scale.show(estimate.value)).unwrap_or_default(),
            figure.estimate.and_then(|estimate| estimate.interval).map(|it| scale.interval(it)).unwrap_or_default(),
            figure.exact.map(|exact| exact_scale.show(exact)).unwrap_or_default(),
            gap.map(|gap| gap_scale.signed(gap.value)).unwrap_or_default(),
            margin.map(|margin| format!("± {}", gap_scale.bare(margin))).unwrap_or_default(),
            call.to_owned(),
            ranking
                .exact_gap(place, leader)
                .filter(|_| place != leader)
                .map(|gap| exact_scale.signed(gap))
                .unwrap_or_default(),
            second_of(place).map(|value| second_scale.show(value)).unwrap_or_default(),
            (ranking.outscores(place, leader).filter(|_| place != leader).and_then(|it| it.best()))
                .map(|chance| Scale::of_digits(Measure::WinRate, 0.5, 3).show(chance))
                .unwrap_or_default(),
            ranking.against_optimal(place).and_then(|it| it.best()).map(against_optimal).unwrap_or_default(),
            (rates.filter(|_| order.len() > MOST_ROWS).and_then(|rates| worst_match(&rates[place])))
                .map(|(_, rate)| rough.show(rate))
                .unwrap_or_default(),
            first_twin(place)
                .filter(|first| first + 1 < rank)
                .map(|first| format!("of {}", first + 1))
                .unwrap_or_default(),
        ]
    });
    let exact = if ranking.sampling.is_some() { "exact" } else { measure_name(measure) };
    Block::table(
        &[
            "",
            "<strategy",
            measure_name(measure),
            "95% interval",
            exact,
            "gap",
            "<",
            "<",
            "exact gap",
            measure_name(second),
            "outscores",
            "v optimal",
            "worst match",
            "<twin",
        ],
        rows,
    )
}

fn key(ranking: &Ranking) -> Block {
    let average = if ranking.pairings.is_empty() { "" } else { "A win rate is the average over this field. " };
    let seats =
        if ranking.setup.players > 2 { "A strategy takes one seat, and its opponent all the others. " } else { "" };
    let unit = unit(ranking.measure);
    let method = if ranking.sampling.is_some() {
        " Every strategy played with the same dice. With 95% confidence, every true gap is within the ± shown."
    } else {
        ""
    };
    let outscores = if ranking.setup.facts.is_for_a_score() {
        " A row outscores the leader in that share of games with dice of their own, where a tie counts half."
    } else {
        ""
    };
    Block::note(format!("{seats}{average}Each gap is the difference from the leader, in {unit}.{method}{outscores}"))
}

fn head_to_head(ranking: &Ranking, order: &[usize], rates: &HeadToHead) -> Block {
    let columns = &order[..order.len().min(MOST_COLUMNS)];
    let scale = Scale::of_digits(Measure::WinRate, 0.5, if ranking.no_exact.is_some() { 3 } else { 4 });
    let rows = order.iter().zip(1..).map(|(&place, rank): (&usize, usize)| {
        let cells =
            columns.iter().map(|&other| rates[place][other].best().map_or("·".into(), |rate| scale.bare(rate)));
        let worst =
            worst_match(&rates[place]).map(|(other, rate)| format!("{} v {}", scale.bare(rate), ranking.name(other)));
        [rank.to_string(), ranking.name(place).into()]
            .into_iter()
            .chain(cells)
            .chain([worst.unwrap_or_default()])
            .collect()
    });
    let ranks = (1..=columns.len()).map(|rank| rank.to_string());
    let header: Vec<String> = ["".into(), "<".into()].into_iter().chain(ranks).chain(["<worst match".into()]).collect();
    let basis = if ranking.no_exact.is_some() { "simulated" } else { "exact" };
    let more = if columns.len() < order.len() { "; the CSV has every column" } else { "" };
    let caption = format!("Head to head: the row's {basis} win rate against the column, in percent{more}");
    Block::table(&header, rows).captioned(caption)
}

/// Files that failed alike share a line.
fn skipped(files: &[Skipped]) -> Block {
    let mut items = Vec::new();
    for (place, file) in files.iter().enumerate() {
        if files[..place].iter().all(|earlier| earlier.error != file.error) {
            let alike = files.iter().filter(|other| other.error == file.error);
            let paths: Vec<String> = alike.map(|other| printable(&other.path.to_string_lossy())).collect();
            items.push(format!("{}: {}", paths.join(", "), file.in_flags()).into());
        }
    }
    Block::List { title: format!("Skipped: {}", counted(files.len() as u64, "file")), items }
}

fn exact_command(Ranking { setup, rows, opponent, .. }: &Ranking) -> ShellLine {
    ShellLine::new("compare", setup)
        .words(rows.iter().map(|row| &row.entry.typed))
        .option("opponent", opponent.as_ref().map(|opponent| &opponent.typed))
        .rules(setup)
        .files(rows.iter().map(|row| &row.entry).chain(opponent))
        .option("exact", Some(""))
}

impl Skipped {
    /// Its error, as the program prints it.
    pub(in crate::report) fn in_flags(&self) -> String {
        printable(&self.error.spelt(&flag))
    }
}

impl Ranking {
    /// Six digits, and more where the leader's nearest rival needs them.
    fn exact_scale(&self) -> Scale {
        let order = self.order();
        let largest =
            order.iter().filter_map(|&place| self.figure(place).exact).fold(0.0, |most, it| it.abs().max(most));
        let nearest = order.iter().filter_map(|&place| self.exact_gap(place, order[0])).find(|&gap| gap != 0.0);
        let for_gap = nearest.map(|gap| Scale::of_digits(self.measure, gap, 2));
        for_gap.into_iter().fold(Scale::of_digits(self.measure, largest, 6), Scale::finer)
    }
}
