//! Results as CSV: one header row, and every row saying how to repeat its run.

use std::collections::BTreeSet;
use std::io::{self, Write};

use csv::Writer;
use sim::jeopardy::{Outcome, Seat};

use super::{Entry, Profile, Ranking, Sampling};

/// A score that did not occur has a row if its exact chance is above this.
const NOTABLE: f64 = 1e-12;

/// The `opponent` of a round robin's averages.
const WHOLE_FIELD: &str = "field";

/// A spreadsheet would run a name that starts as a formula does. An apostrophe marks it as text.
fn name(entry: &Entry) -> String {
    let is_formula = entry.label.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, entry.label)
}

fn run(sampling: Option<Sampling>) -> (Option<u64>, Option<u64>, Option<u32>) {
    sampling.map_or((None, None, None), |run| (Some(run.seed), Some(run.games), run.max_turns))
}

pub(super) fn profile(profile: &Profile, out: &mut dyn Write) -> io::Result<()> {
    let (counts, exact, mut csv) = (profile.counts.as_ref(), profile.exact.as_ref().ok(), Writer::from_writer(out));
    let header = "score,count,frequency,exact,game,rules,strategy,opponent,seed,games,max_turns";
    csv.write_record(header.split(','))?;
    let likely = exact.into_iter().flat_map(|exact| exact.iter()).filter(|&(_, chance)| chance > NOTABLE);
    let seen = counts.into_iter().flat_map(|counts| counts.iter()).map(|(score, _)| score);
    let finished = counts.map_or(0, |counts| counts.total());
    let (strategy, opponent) = (name(&profile.strategy), profile.opponent.as_ref().map(name));
    for score in likely.map(|(score, _)| score).chain(seen).collect::<BTreeSet<i64>>() {
        let count = counts.map(|counts| counts.weight(score));
        let frequency = count.filter(|_| finished > 0).map(|count| count as f64 / finished as f64);
        let values = (score, count, frequency, exact.map(|exact| exact.weight(score)));
        csv.serialize((values, profile.setup.game, &profile.setup.rules, &strategy, &opponent, run(profile.sampling)))?;
    }
    csv.flush()
}

pub(super) fn ranking(ranking: &Ranking, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = Writer::from_writer(out);
    let header = "strategy,opponent,figure,estimate,low,high,exact,game,rules,seed,games,max_turns";
    csv.write_record(header.split(','))?;
    let everyone = ranking.opponent.as_ref().map(name).or((!ranking.pairings.is_empty()).then(|| WHOLE_FIELD.into()));
    for place in ranking.order() {
        let row = &ranking.rows[place];
        let matches = ranking.sides().filter(|([strategy, _], _)| *strategy == place);
        let matches = matches.map(|([_, opponent], figures)| (Some(name(&ranking.rows[opponent].entry)), figures));
        for (opponent, figures) in [(everyone.clone(), &row.figures)].into_iter().chain(matches) {
            for (measure, figure) in figures {
                let (estimate, interval) =
                    (figure.estimate.map(|it| it.value), figure.estimate.and_then(|it| it.interval));
                let values = (estimate, interval.map(|it| it.low), interval.map(|it| it.high), figure.exact);
                let run = (ranking.setup.game, &ranking.setup.rules, run(ranking.sampling));
                csv.serialize((name(&row.entry), &opponent, measure.key(), values, run))?;
            }
        }
    }
    csv.flush()
}

/// What `--log` says of one game.
pub trait GameRow {
    const HEADER: &[&str];

    fn write(&self, game: u64, csv: &mut Writer<impl Write>) -> csv::Result<()>;
}

impl GameRow for u64 {
    const HEADER: &[&str] = &["game", "score"];

    fn write(&self, game: u64, csv: &mut Writer<impl Write>) -> csv::Result<()> {
        csv.serialize((game, self))
    }
}

impl GameRow for Outcome {
    const HEADER: &[&str] = &["game", "score", "result", "first", "turns"];

    fn write(&self, game: u64, csv: &mut Writer<impl Write>) -> csv::Result<()> {
        csv.serialize((game, self.scores[0], result(self), self.first.name(), self.turns))
    }
}

pub(super) fn result(outcome: &Outcome) -> &'static str {
    match outcome.winner {
        Some(Seat::Player) => "won",
        Some(Seat::Opponent) => "lost",
        None => "unfinished",
    }
}

/// A row for each game, streamed.
pub struct Log<W: Write>(Writer<W>);

impl<W: Write> Log<W> {
    pub fn new(out: W) -> Self {
        Self(csv::WriterBuilder::new().has_headers(false).buffer_capacity(1 << 16).from_writer(out))
    }

    /// Games come in order, from 0.
    pub fn add<R: GameRow>(&mut self, game: u64, row: &R) -> io::Result<()> {
        if game == 0 {
            self.0.write_record(R::HEADER)?;
        }
        Ok(row.write(game, &mut self.0)?)
    }

    pub fn out(&self) -> &W {
        self.0.get_ref()
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}
