//! Many games, on every core.

use std::ops::Range;
use std::sync::Arc;

use super::game::{Ending, Game, Next};
use super::plain;
use super::tally::{Comparison, Outcome, Rivals, Simulation, Tally};
use super::worker::{Traps, Worker};
use crate::scripted::events::Question;
use crate::scripted::policy::{Plays, kept_by};
use crate::scripted::{Policy, Rules};
use crate::{Backend, Error, Quiet, Result, Run, Watcher};

/// The games of all the matches in one chunk.
const CHUNK: usize = 4096;
/// So many games wait for a user's program together.
const ASKED_TOGETHER: usize = 256;

struct Match<'a> {
    policies: [&'a Policy; 2],
    traps: Option<Traps>,
}

/// A game that waits for an answer.
struct Waiting {
    number: u64,
    game: Game,
    question: Option<Question>,
    /// The options taken so far, if the plain game is to play them again.
    taken: Option<Vec<usize>>,
}

impl<'a> Match<'a> {
    fn new(policies: [&'a Policy; 2]) -> Self {
        Self { policies, traps: Traps::of(policies) }
    }

    fn policy(&self, game: &Game, question: Question) -> &'a Policy {
        self.policies[usize::from(question.player != game.seat)]
    }

    fn play(&self, worker: &mut Worker, numbers: Range<u64>, run: &Run) -> Result<Vec<Outcome>> {
        let mut outcomes = vec![Outcome { seat: 0, ending: Ending::CutOff, choices: 0 }; numbers.clone().count()];
        let mut waiting: Vec<Waiting> = Vec::new();
        let mut play_on = |worker: &mut Worker, mut it: Waiting, waiting: &mut Vec<Waiting>| {
            match self.play_on(worker, &mut it, run)? {
                Some(outcome) => outcomes[(it.number - numbers.start) as usize] = outcome,
                None => waiting.push(it),
            }
            Ok::<_, Error>(())
        };
        for number in numbers.clone() {
            if waiting.is_empty() && worker.is_spent() {
                *worker = worker.fresh();
            }
            let game = Game::new(&worker.rules, run.dice(number), run.max_turns);
            let taken = (run.backend == Backend::Plain).then(Vec::new);
            play_on(worker, Waiting { number, game, question: None, taken }, &mut waiting)?;
            if waiting.len() < ASKED_TOGETHER && number + 1 < numbers.end {
                continue;
            }
            while !waiting.is_empty() {
                self.ask(worker, &mut waiting, run.watcher)?;
                std::mem::take(&mut waiting).into_iter().try_for_each(|it| play_on(worker, it, &mut waiting))?;
            }
        }
        Ok(outcomes)
    }

    /// Gives `None` if the game has to wait.
    #[inline]
    fn play_on(&self, worker: &mut Worker, it: &mut Waiting, run: &Run) -> Result<Option<Outcome>> {
        let mut ending = loop {
            let question = match worker.play_on(&mut it.game, self.traps.as_ref(), run.watcher)? {
                Next::Question(question) => question,
                Next::End(ending) => break ending,
            };
            let Ok(pick) = worker.pick(self.policy(&it.game, question), &mut it.game, run.watcher)? else {
                it.question = Some(question);
                return Ok(None);
            };
            let place = worker.answer(pick, &mut it.game, question);
            it.taken.iter_mut().for_each(|taken| taken.push(place));
        };
        if let (Ending::Finished(_), Some(taken)) = (ending, it.taken.take()) {
            let dice = Game::new(&worker.rules, run.dice(it.number), 0).dice;
            ending = Ending::Finished(plain::play(&worker.rules, dice, taken)?);
        }
        Ok(Some(Outcome { seat: it.game.seat, ending, choices: it.game.choices }))
    }

    fn ask(&self, worker: &mut Worker, waiting: &mut [Waiting], watcher: &dyn Watcher) -> Result<()> {
        if watcher.should_stop() {
            return Err(Error::Stopped);
        }
        for policy in self.policies {
            let Plays::Asked(asked) = &policy.plays else { continue };
            let is_its =
                |it: &&mut Waiting| it.question.is_some_and(|question| self.policy(&it.game, question) == policy);
            let mut its: Vec<&mut Waiting> = waiting.iter_mut().filter(is_its).collect();
            let picks = worker.ask(asked, &mut its.iter_mut().map(|it| &mut it.game).collect::<Vec<_>>(), watcher)?;
            for (it, pick) in its.into_iter().zip(picks) {
                let place = it.question.take().map(|question| worker.answer(pick, &mut it.game, question));
                it.taken.iter_mut().for_each(|taken| taken.extend(place));
            }
        }
        Ok(())
    }
}

/// Plays the run's games in every match, and gives `merge` the outcomes of each chunk, by match.
fn play_all(
    policies: &[&Policy],
    matches: &[[usize; 2]],
    run: &Run,
    mut merge: impl FnMut(Range<u64>, &[Vec<Outcome>]) -> Result<()> + Send,
) -> Result<u64> {
    let rules = &policies[0].rules;
    let listing: Arc<_> = rules.keeping(&kept_by(policies));
    let matches: Vec<Match> = crate::map(matches, |seats| Match::new(seats.map(|place| policies[place])));
    let looks_ahead = policies.iter().any(|policy| matches!(policy.plays, Plays::LookingAhead(_)));
    let play = |worker: &mut Worker, numbers: Range<u64>| {
        let played: Result<Vec<_>> = matches.iter().map(|it| it.play(worker, numbers.clone(), run)).collect();
        Some(played).filter(|played| !played.as_ref().is_err_and(|error| error.is_stop() || run.watcher.should_stop()))
    };
    let largest = if looks_ahead { 1 } else { (CHUNK / matches.len()).max(16) };
    run.execute_with_team(largest, || Worker::new(rules, &listing), play, |numbers, played| merge(numbers, &played))
}

/// Plays a match, and gives `each` the number and the outcome of every game, in order.
pub fn simulate(
    policies: [&Policy; 2],
    run: &Run,
    mut each: Option<&mut (dyn FnMut(u64, Outcome) -> Result<()> + Send)>,
) -> Result<Simulation> {
    let mut tally = Tally::new(&policies[0].rules);
    play_all(&policies, &[[0, 1]], run, |numbers, played| {
        tally.add(numbers.start, &played[0]);
        let Some(each) = &mut each else { return Ok(()) };
        numbers.zip(&played[0]).try_for_each(|(number, &outcome)| each(number, outcome))
    })?;
    Ok(tally.simulation())
}

/// Plays some matches on the same dice. Each has the places of its two policies, and whether it counts for both.
pub fn compare(
    policies: &[&Policy],
    strategies: usize,
    matches: &[([usize; 2], bool)],
    run: &Run,
) -> Result<Comparison> {
    let mut rivals = Rivals::new(&policies[0].rules, strategies, matches);
    let seats: Vec<[usize; 2]> = matches.iter().map(|&(seats, _)| seats).collect();
    let games = play_all(policies, &seats, run, |numbers, played| {
        rivals.add(numbers.start, played);
        Ok(())
    })?;
    Ok(rivals.comparison(games))
}

/// About how many steps a game of a match takes, going by a few of them.
pub fn steps_a_game(policies: [&Policy; 2], watcher: &dyn Watcher) -> Result<u64> {
    const PILOT_GAMES: u64 = 16;
    const PILOT_STEPS: u64 = 20_000_000;
    const MOST_EVENTS: u32 = 100_000;
    /// What asking a user's program takes, in steps.
    const ANSWER: u64 = 1000;
    let rules: &Rules = &policies[0].rules;
    let mut worker = Worker::new(rules, &rules.keeping(&kept_by(&policies)));
    let (pilot, quiet) = (Match::new(policies), Quiet(watcher));
    let run = Run::new(PILOT_GAMES).max_turns(MOST_EVENTS).watcher(&quiet);
    let (mut games, mut answers) = (0, 0);
    while games < PILOT_GAMES && worker.steps() < PILOT_STEPS && !worker.is_spent() {
        answers += u64::from(pilot.play(&mut worker, games..games + 1, &run)?[0].choices);
        games += 1;
    }
    let is_asked = policies.iter().any(|policy| matches!(policy.plays, Plays::Asked(_)));
    Ok((worker.steps() + if is_asked { ANSWER * answers } else { 0 }) / games)
}
