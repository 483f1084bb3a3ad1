//! The fast path: a batch of games, stepped together.
//!
//! The games in a pool always have the same seat to move, so the seat and the count of turns need no lane.
//! There are two ways to keep score and two ways to throw:
//!
//! - `duel` plays Pig and Dirty Dice in 16-bit lanes, and `rounds` plays any players and ending in 32.
//! - `turn` rolls one numbered die, ten `faces` at a go, and `staged` looks any other throw up in a table.
//!
//! Where several thresholds meet in a game of theft, `league` plays all their matches from one `tape` of gains.
//!
//! A kernel names the rules that it implements, and a game with any other is left to the plain game. So is a turn
//! that a kernel cannot settle.

mod duel;
mod faces;
mod followers;
mod games;
mod league;
mod menu;
mod rounds;
mod seated;
mod shape;
mod staged;
mod tag;
mod tape;
mod turn;

use self::followers::Followers;
use self::games::Games;
pub(crate) use self::menu::Lookups;
use self::menu::Menu;
use self::shape::Shape;
use self::tape::Tape;
use self::turn::Roller;
use crate::dice::SeedKey;
use crate::jeopardy::play::{Outcome, loop_game};
use crate::jeopardy::policy::Policy;
use crate::jeopardy::rules::Seat;
use crate::{Backend, Dice, Run};

/// What a slice of outcomes holds before it is played.
pub(crate) const UNPLAYED: Outcome =
    Outcome { winner: None, first: Seat::Player, turns: 0, scores: [0; 2], place: 0, best_place: 0 };

/// Takes the outcomes of several matches, in any order.
pub(crate) trait Recorder {
    /// These are of the match at `place`, from this `game` of the batch on.
    fn record(&mut self, place: usize, game: usize, outcomes: &[Outcome]);
}

/// The policies of a run, ready to play each other.
pub(crate) struct Kernel<'a> {
    policies: &'a [&'a Policy],
    run: &'a Run<'a>,
    forms: Forms<'a>,
}

/// Each policy as a kernel reads it, or `None` where it takes the plain game.
enum Forms<'a> {
    Simple(Vec<Option<Shape>>),
    Staged(Box<staged::Throws>, Vec<Option<Menu<'a>>>),
    Plain,
}

/// One thread's working memory, made when it is first needed.
#[derive(Default)]
pub(crate) struct Scratch {
    duel: Option<duel::Scratch>,
    league: Option<league::Scratch>,
    rounds: Option<rounds::Scratch>,
    turn: Option<turn::Scratch>,
    staged: Option<staged::Scratch>,
}

/// What plays a match.
enum Engine<'a> {
    Duel([&'a Shape; 2]),
    Rounds([&'a Shape; 2]),
    Staged(&'a staged::Throws, [&'a Menu<'a>; 2]),
    Plain,
}

impl<'a> Kernel<'a> {
    /// The policies must share their rules.
    pub fn new(policies: &'a [&'a Policy], run: &'a Run<'a>) -> Self {
        let rules = policies[0].rules();
        // A policy that plays itself is prepared once.
        let distinct = if let [player, opponent] = policies
            && player.is(opponent)
        {
            &policies[..1]
        } else {
            policies
        };
        let forms = match run.player() {
            Backend::Plain => Forms::Plain,
            _ if !rules.is_within(rounds::IMPLEMENTS) => Forms::Plain,
            _ if rules.is_simple() => Forms::Simple(distinct.iter().map(|it| Shape::of(&it.book)).collect()),
            _ => staged::Throws::new(rules).map_or(Forms::Plain, |throws| {
                Forms::Staged(throws.into(), distinct.iter().map(|it| Menu::of(it)).collect())
            }),
        };
        Self { policies, run, forms }
    }

    /// Fills `outcomes`, at most a batch, with the games from `first` on between the policies at
    /// `seats`. `None` if the run was stopped.
    pub fn play(&self, seats: [usize; 2], scratch: &mut Scratch, first: u64, outcomes: &mut [Outcome]) -> Option<()> {
        let run = self.run;
        let games = self.games(seats, first, outcomes);
        match self.engine(seats) {
            Engine::Duel(shapes) => run.player().run(duel::Duel {
                roller: Roller::new(&games.rules, games.key, scratch.turn.get_or_insert_default()),
                games,
                shapes,
                scratch: scratch.duel.get_or_insert_default(),
            }),
            Engine::Rounds(shapes) => {
                let thrower = (Roller::new(&games.rules, games.key, scratch.turn.get_or_insert_default()), shapes);
                run.player().run(rounds::Rounds { games, thrower, scratch: scratch.rounds.get_or_insert_default() })
            }
            Engine::Staged(throws, menus) => {
                let thrower = staged::Thrower::new(throws, menus, games.key, scratch.staged.get_or_insert_default());
                run.player().run(rounds::Rounds { games, thrower, scratch: scratch.rounds.get_or_insert_default() })
            }
            Engine::Plain => {
                let Games { policies, rules, key, outcomes, .. } = games;
                let mut players = Followers::new(policies, run.watcher);
                for (outcome, game) in outcomes.iter_mut().zip(first..) {
                    *outcome =
                        loop_game(&rules, &mut players, &mut Dice::from_generator(key.generator(game)), run.max_turns)
                            .ok()?;
                }
                Some(())
            }
        }
    }

    /// Plays a batch of `size` games from `first` on, in each of the `matches`.
    pub fn play_all(
        &self,
        matches: &[[usize; 2]],
        scratch: &mut Scratch,
        (first, size): (u64, usize),
        recorder: &mut impl Recorder,
    ) -> Option<()> {
        let (mut league, mut alone): (Vec<usize>, Vec<usize>) =
            (0..matches.len()).partition(|&place| self.thresholds(matches[place]).is_some());
        if league.len() < league::FEWEST_MATCHES {
            alone.append(&mut league);
        }
        let mut outcomes = vec![UNPLAYED; if alone.is_empty() { 0 } else { size }];
        for place in alone {
            self.play(matches[place], scratch, first, &mut outcomes)?;
            recorder.record(place, 0, &outcomes);
        }
        let Some(&any) = league.first() else { return Some(()) };

        let pairs: Vec<[u16; 2]> = league.iter().filter_map(|&place| self.thresholds(matches[place])).collect();
        let mut thresholds = pairs.concat();
        thresholds.sort_unstable();
        thresholds.dedup();
        let track = |threshold| thresholds.partition_point(|&other| other < threshold);
        let games = self.games(matches[any], first, &mut []);
        self.run.player().run(league::League {
            tape: Tape::new(&games.rules, games.key, &thresholds),
            roller: Roller::new(&games.rules, games.key, scratch.turn.get_or_insert_default()),
            games,
            size,
            recorder,
            matches: &league
                .iter()
                .zip(&pairs)
                .map(|(&place, pair)| league::Match { place, tracks: pair.map(track) })
                .collect::<Vec<_>>(),
            scratch: scratch.league.get_or_insert_default(),
        })
    }

    fn games<'g>(&'g self, seats: [usize; 2], first: u64, outcomes: &'g mut [Outcome]) -> Games<'g> {
        let policies = seats.map(|place| self.policies[place]);
        Games {
            policies,
            rules: policies[0].rules().clone(),
            key: SeedKey::new(self.run.seed),
            run: self.run,
            first,
            outcomes,
        }
    }

    /// Those of a match that a league can play.
    fn thresholds(&self, seats: [usize; 2]) -> Option<[u16; 2]> {
        let Engine::Duel([&Shape::Threshold(player), &Shape::Threshold(opponent)]) = self.engine(seats) else {
            return None;
        };
        // A tape looks each face up with a shuffle.
        let rules = self.policies[0].rules();
        let can_shuffle = self.run.player() != Backend::Portable && rules.die().sides() <= 16;
        let fits = |threshold: &u16| (1..=tape::HIGHEST).contains(threshold);
        Some([player, opponent]).filter(|thresholds| rules.steals() && can_shuffle && thresholds.iter().all(fits))
    }

    fn engine(&self, seats: [usize; 2]) -> Engine<'_> {
        fn both<T>(forms: &[Option<T>], seats: [usize; 2]) -> Option<[&T; 2]> {
            let [player, opponent] = seats.map(|place| forms[place.min(forms.len() - 1)].as_ref());
            Some([player?, opponent?])
        }
        let engine = match &self.forms {
            Forms::Simple(shapes) if seats.iter().all(|&place| duel::suits(&self.policies[place].book)) => {
                both(shapes, seats).map(Engine::Duel)
            }
            Forms::Simple(shapes) => both(shapes, seats).map(Engine::Rounds),
            Forms::Staged(throws, menus) => both(menus, seats).map(|menus| Engine::Staged(throws, menus)),
            Forms::Plain => None,
        };
        engine.unwrap_or(Engine::Plain)
    }
}

#[cfg(test)]
mod tests;
