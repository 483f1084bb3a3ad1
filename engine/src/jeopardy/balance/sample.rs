//! The statistics of games that are played with real dice. They are the very games that a simulation plays.

use super::Statistics;
use super::race::{Finish, Race};
use crate::jeopardy::play::{Choice, Event, Pick, Players, Scoreboard, Turn, play_turn};
use crate::jeopardy::policy::{Fork, Policy, TurnState};
use crate::jeopardy::rules::{Keep, MOST_PLAYERS, Seat, Throw};
use crate::jeopardy::simulate::{Counts, length_at, length_place};
use crate::jeopardy::solver::Solution;
use crate::stats::Sample;
use crate::{Estimate, Measure, Result, Run};

const CHUNK: usize = 512;
/// Rating a choice takes far longer than making it, so only the first games' choices are rated.
const RATED_GAMES: u64 = 500;
const MOST_RATED_CHOICES: usize = 2000;
const MEASURES: [Measure; 6] = [
    Measure::Rounds,
    Measure::BustRate,
    Measure::LeadChanges,
    Measure::ComebackRate,
    Measure::Margin,
    Measure::Choices,
];

/// Plays the run's games with `policy` in every seat. Close calls are told by the values of the `best` play.
/// It also returns how many games were played, and how many of those ran out of turns.
pub fn sample_statistics(
    policy: &Policy,
    best: Option<&Solution>,
    run: &Run,
) -> Result<(Statistics<Estimate>, u64, u64)> {
    let mut total = Sums::default();
    let games = run.execute(
        CHUNK,
        || (),
        |(), games| {
            let mut part = Sums::default();
            for game in games.take_while(|_| !run.watcher.should_stop()) {
                match play(policy, run, game, best.is_some() && game < RATED_GAMES) {
                    Ok(played) => part.add(played, policy.rules().players()),
                    Err(error) => return Some(Err(error)),
                }
            }
            (!run.watcher.should_stop()).then_some(Ok(part))
        },
        |_, part| part.map(|part| total.merge(part)),
    )?;

    let mut figures = Sample::figures(MEASURES.into_iter().zip(total.samples));
    if let Some(best) = best {
        let mut calls = best.are_close(&total.forks.concat()).into_iter();
        let mut share = Sample::default();
        for forks in &total.forks {
            let close = calls.by_ref().take(forks.len()).filter(|&is_close| is_close).count();
            share += Sample::of_ratio(close as i64, forks.len() as u64);
        }
        figures.extend(Sample::figures([(Measure::CloseCalls, share)]));
    }
    let finished = total.wins.iter().sum();
    let seats = total.wins[..policy.rules().players()].iter();
    let seats = seats.filter_map(|&wins| Sample::of_hits(finished, wins).estimate(Measure::WinRate)).collect();
    let rounds = total.rounds.distribution(length_at).frequencies();
    Ok((Statistics::new(policy.rules(), seats, figures, rounds), games, games - finished))
}

/// One game, as it goes.
struct Played<'a> {
    policy: &'a Policy,
    turns: u32,
    holds: u32,
    lead_changes: u32,
    choices: u64,
    /// Its real choices, if they are to be rated.
    forks: Option<Vec<Fork>>,
    finish: Option<Finish>,
}

fn play<'a>(policy: &'a Policy, run: &Run, game: u64, is_rated: bool) -> Result<Played<'a>> {
    let rules = policy.rules();
    let mut dice = run.dice(game);
    let mut race = Race::new(Scoreboard::new(rules, &mut dice));
    let forks = is_rated.then(Vec::new);
    let mut played = Played { policy, turns: 0, holds: 0, lead_changes: 0, choices: 0, forks, finish: None };
    while race.board.goes_on(rules, run.max_turns) {
        let gain = play_turn(race.board.next_turn(rules), Seat::Player, &mut played, &mut dice)?;
        played.turns += 1;
        played.lead_changes += u32::from(race.end_turn(rules, gain));
    }
    Ok(Played { finish: race.finish(rules), ..played })
}

impl Played<'_> {
    #[inline]
    fn meet(&mut self, turn: &Turn, options: Option<&[Keep]>) {
        self.choices += 1;
        if let Some(forks) = self.forks.as_mut().filter(|forks| forks.len() < MOST_RATED_CHOICES) {
            let at = TurnState { stage: turn.stage, total: turn.units(), rolls: turn.rolls };
            forks.push(Fork { spot: turn.spot(), at, outcome: options.map(|options| options[0].outcome) });
        }
    }
}

impl Players for Played<'_> {
    #[inline]
    fn choose(&mut self, _seat: Seat, turn: &Turn) -> Result<Choice> {
        if turn.rules().grid.is_open(turn.spot(), turn.units()) {
            self.meet(turn, None);
        }
        self.policy.book.choice(turn)
    }

    #[inline]
    fn keep(&mut self, _seat: Seat, turn: &Turn, _throw: Throw, options: &[Keep]) -> Result<Pick> {
        self.meet(turn, Some(options));
        self.policy.book.pick(turn, options)
    }

    #[inline]
    fn observe(&mut self, _seat: Seat, event: Event) -> Result<()> {
        self.holds += u32::from(matches!(event, Event::Held(_)));
        Ok(())
    }
}

/// Of the finished games.
#[derive(Default)]
struct Sums {
    /// One for each of [`MEASURES`].
    samples: [Sample; MEASURES.len()],
    wins: [u64; MOST_PLAYERS],
    rounds: Counts<u64>,
    /// By game.
    forks: Vec<Vec<Fork>>,
}

impl Sums {
    fn add(&mut self, played: Played, players: usize) {
        let Some(Finish { winner, is_comeback, margin }) = played.finish else { return };
        let rounds = played.turns.div_ceil(players as u32);
        let ratios = [
            (rounds.into(), 1),
            ((played.turns - played.holds).into(), played.turns.into()),
            (played.lead_changes.into(), 1),
            (is_comeback.into(), 1),
            (margin, 1),
            (played.choices as i64, players as u64),
        ];
        for (sample, (total, over)) in self.samples.iter_mut().zip(ratios) {
            *sample += Sample::of_ratio(total, over);
        }
        self.wins[winner] += 1;
        *self.rounds.at(length_place(rounds)) += 1;
        self.forks.extend(played.forks);
    }

    fn merge(&mut self, other: Self) {
        self.samples.iter_mut().zip(other.samples).for_each(|(mine, other)| *mine += other);
        self.wins.iter_mut().zip(other.wins).for_each(|(mine, other)| *mine += other);
        self.rounds.merge(&other.rounds);
        self.forks.extend(other.forks);
    }
}
