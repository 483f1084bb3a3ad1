//! A report on balance as its forms share it: a table of figures, and those figures read out.

use crate::Measure;
use crate::model::{Figure, HeadStarts};
use crate::study::Balanced;
use crate::words::{Scale, grouped, listed, measure_name};

/// One figure of the game, and the same of the known game.
pub struct Line {
    pub name: String,
    pub measure: Measure,
    pub figure: Figure,
    pub known: Option<f64>,
}

const ORDER: [Measure; 12] = [
    Measure::TieRate,
    Measure::TargetRate,
    Measure::MeanScore,
    Measure::ClearRate,
    Measure::BonusRate,
    Measure::Rounds,
    Measure::BustRate,
    Measure::LeadChanges,
    Measure::ComebackRate,
    Measure::Margin,
    Measure::Choices,
    Measure::CloseCalls,
];

pub fn lines(balanced: &Balanced) -> Vec<Line> {
    let known = balanced.known.as_deref();
    let seats = balanced.seats.iter().enumerate().map(|(seat, &figure)| Line {
        name: format!("seat {} wins", seat + 1),
        measure: Measure::WinRate,
        figure,
        known: known.and_then(|known| known.seats.get(seat)?.best()),
    });
    let others = ORDER.into_iter().filter_map(|measure| {
        let name = if measure == Measure::Rounds { rounds_name(balanced) } else { measure_name(measure) };
        let figure = *balanced.figures.get(&measure)?;
        Some(Line { name: name.into(), measure, figure, known: known.and_then(|known| known.best(measure)) })
    });
    seats.chain(others).collect()
}

/// One who plays alone has no rounds to speak of.
pub fn rounds_name(balanced: &Balanced) -> &str {
    balanced.setup.facts.turns.as_deref().filter(|_| balanced.seats.is_empty()).unwrap_or("rounds")
}

/// `every seat plays optimal`.
pub fn whose_play(balanced: &Balanced) -> String {
    let who = if balanced.seats.is_empty() { "the player" } else { "every seat" };
    format!("{who} plays {}", balanced.strategy.name)
}

/// What the ladder's results are.
pub fn ladder_name(balanced: &Balanced) -> String {
    match balanced.measure {
        Measure::WinRate => format!("win rate against {}", balanced.strategy.name),
        measure => measure_name(measure).into(),
    }
}

/// A few sentences for each question.
pub fn reading(balanced: &Balanced) -> Vec<String> {
    let reader = Reader(balanced);
    [
        reader.seats(),
        reader.ties(),
        reader.scores(),
        reader.length(),
        reader.suspense(),
        reader.choices(),
        reader.skill(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

struct Reader<'a>(&'a Balanced);

fn percent(rate: f64) -> String {
    Scale::brief(Measure::WinRate, rate)
}

impl Reader<'_> {
    fn figure(&self, measure: Measure) -> Option<String> {
        Some(Scale::brief(measure, self.0.best(measure)?))
    }

    /// ` (Pig: 8.4)`, or nothing.
    fn beside(&self, measure: Measure, of: impl Fn(&Balanced) -> Option<f64>) -> String {
        let known = self.0.known.as_deref().and_then(|known| Some((&known.setup.title, of(known)?)));
        known.map(|(title, value)| format!(" ({title}: {})", Scale::brief(measure, value))).unwrap_or_default()
    }

    fn known(&self, measure: Measure) -> String {
        self.beside(measure, |known| known.best(measure))
    }

    fn seats(&self) -> Option<String> {
        let rates: Vec<(usize, f64)> = (1..).zip(self.0.seats.iter().filter_map(|seat| seat.best())).collect();
        let (best, most) = *rates.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let (worst, least) = *rates.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let (most, least) = (percent(most), percent(least));
        if self.0.is_unclear() {
            return Some(format!(
                "The seats win from {least} to {most}, and so few games cannot tell if that is chance."
            ));
        }
        if !self.0.is_uneven() {
            return Some(format!("The seats are about even: each wins from {least} to {most} of the games."));
        }
        let remedy = match &self.0.head_starts {
            Some(head_starts) => remedy(head_starts),
            None if self.0.setup.facts.value("head_start").is_some() => {
                "No head starts were found that make them fairer.".into()
            }
            None => "A sweep of a constant, such as a head start, shows which value is fairest.".into(),
        };
        Some(format!(
            "The seats are uneven: seat {best} wins {most} of the games, and seat {worst} wins {least}. {remedy}"
        ))
    }

    fn ties(&self) -> Option<String> {
        let rate = self.0.best(Measure::TieRate).filter(|&rate| rate > 0.0)?;
        Some(format!("Of all the games, {} are tied, and their players share the win.", percent(rate)))
    }

    fn scores(&self) -> Option<String> {
        let scores = self.0.scores.as_ref()?;
        let [low, high] = [scores.quantile(0.05)?, scores.quantile(0.95)?].map(grouped);
        let mean = self.figure(Measure::MeanScore)?;
        let clear = self
            .figure(Measure::ClearRate)
            .map(|rate| format!(" The board is cleared in {rate} of the games{}.", self.known(Measure::ClearRate)));
        Some(format!(
            "The mean score is {mean}, and nine games in ten score from {low} to {high}.{}",
            clear.unwrap_or_default()
        ))
    }

    fn length(&self) -> Option<String> {
        let (rounds, name) = (&self.0.rounds, rounds_name(self.0));
        let mean = self.figure(Measure::Rounds)?;
        let known = self.known(Measure::Rounds);
        let busts = self.figure(Measure::BustRate).map(|rate| format!(" Of all turns, {rate} bust."));
        let length = match [rounds.quantile(0.05)?, rounds.quantile(0.95)?].map(grouped) {
            _ if rounds.iter().count() == 1 => format!("Every game lasts {mean} {name}{known}."),
            [low, high] => {
                format!("A game lasts {mean} {name} on average{known}, and nine in ten last from {low} to {high}.")
            }
        };
        Some(length + busts.unwrap_or_default().as_str())
    }

    fn suspense(&self) -> Option<String> {
        Some(format!(
            "The lead changes {} times in a game{}. Whoever is first to get halfway goes on to lose {} of the games{}.",
            self.figure(Measure::LeadChanges)?,
            self.known(Measure::LeadChanges),
            self.figure(Measure::ComebackRate)?,
            self.known(Measure::ComebackRate),
        ))
    }

    fn choices(&self) -> Option<String> {
        if self.0.best(Measure::Choices)? == 0.0 {
            return Some("A player never has a real choice, so this is a game of pure luck.".into());
        }
        let close = self.figure(Measure::CloseCalls).map(|share| {
            let known = self.known(Measure::CloseCalls);
            let margin = if self.0.measure == Measure::MeanScore {
                "a fiftieth of the spread of the score"
            } else {
                "one percentage point"
            };
            format!(" Of these, {share}{known} are close calls, where the two best moves are within {margin}.")
        });
        let choices = self.figure(Measure::Choices)?;
        let known = self.known(Measure::Choices);
        Some(format!(
            "Not counting forced moves, a player makes {choices} choices in a game{known}.{}",
            close.unwrap_or_default()
        ))
    }

    fn skill(&self) -> Option<String> {
        let Balanced { ladder, measure, strategy, setup, .. } = self.0;
        let (first, others) = ladder.split_first()?;
        let result = |figure: Figure| figure.best().map(|value| Scale::brief(*measure, value)).unwrap_or_default();
        let known = self.beside(*measure, |known| {
            let is_alike = known.strategy == *strategy && *measure == Measure::WinRate;
            known.ladder.first().filter(|_| is_alike)?.result.best()
        });
        let (opening, verb, unit) = match measure {
            Measure::WinRate => (format!("Against {}", strategy.name), "wins", ""),
            Measure::MeanTurns => ("On average".into(), "takes", " turns"),
            Measure::TargetRate => ("Of all its games".into(), "reaches the target in", ""),
            _ => ("On average".into(), "scores", ""),
        };
        let first = format!("{} {verb} {}{unit}{known}", first.strategy.name, result(first.result));
        let others = others.iter().map(|rung| format!("{} {verb} {}", rung.strategy.name, result(rung.result)));
        let share = (setup.players > 2).then(|| format!(" An even share is {}.", percent(1.0 / setup.players as f64)));
        Some(format!("{opening}, {}.{}", listed([first].into_iter().chain(others)), share.unwrap_or_default()))
    }
}

fn remedy(HeadStarts { points, seats }: &HeadStarts) -> String {
    let rates = seats.iter().filter_map(|seat| seat.best()).map(percent);
    let points = listed(points.iter().copied().map(grouped));
    format!("If the seats get head starts of {points} points, in order of play, they win {}.", listed(rates))
}
