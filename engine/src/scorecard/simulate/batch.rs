//! Many games in step, a turn at a time.

use std::ops::Range;

use rand_pcg::Pcg32;

use crate::dice::SeedKey;
use crate::scorecard::policy::random_choice;
use crate::scorecard::solver::{LANES, Planner};
use crate::scorecard::{Choice, Due, Player, Policy, Rules, Scorecard, State, Strategy};
use crate::{Backend, Dice, Result, Run};

/// A game's place in its batch takes this many bits of a sorting key.
const PLACE_BITS: u32 = 20;

/// The games that all threads hold together. More of them share more plans, but take more memory.
const PLANNED_GAMES: usize = 1 << 19;

/// Enough to make a trip to Python worth while, and few enough to show progress.
pub const ASKED_GAMES: usize = 1024;

/// A game between turns.
struct Game {
    card: Scorecard,
    turns: Pcg32,
}

pub struct Batch<'a> {
    policy: &'a Policy,
    backend: Backend,
    games: Vec<Game>,
}

/// The most games in a batch of this policy.
pub fn largest(policy: &Policy) -> usize {
    match policy.player {
        Player::Own(_) => ASKED_GAMES,
        Player::Random => PLANNED_GAMES / 32,
        _ => PLANNED_GAMES / rayon::current_num_threads().clamp(2, 32),
    }
}

impl<'a> Batch<'a> {
    pub fn new(policy: &'a Policy, run: &Run, numbers: Range<u64>) -> Self {
        let key = SeedKey::new(run.seed);
        let games = numbers.map(|number| Game { card: policy.rules.blank(), turns: key.generator(number) }).collect();
        Self { policy, backend: run.backend, games }
    }

    pub fn cards(&self) -> impl Iterator<Item = Scorecard> {
        self.games.iter().map(|game| game.card)
    }

    /// Plays one turn of every game, and tells `hear` each choice with its game's place.
    pub fn play_turn(&mut self, hear: &mut impl FnMut(usize, State, Choice)) -> Result<()> {
        let policy = self.policy;
        match (&policy.player, policy.planner(self.backend)) {
            (Player::Own(strategy), _) => self.ask_together(&**strategy, hear),
            _ if self.backend == Backend::Plain => self.one_by_one(|state, dice| policy.choose(state, dice), hear),
            (_, Some(planner)) => self.by_card(planner, hear),
            _ => self.one_by_one(|state, dice| Ok(random_choice(&policy.rules, state, dice)), hear),
        }
    }

    fn one_by_one(
        &mut self,
        choose: impl Fn(State, &mut Dice) -> Result<Choice>,
        hear: &mut impl FnMut(usize, State, Choice),
    ) -> Result<()> {
        for (place, game) in self.games.iter_mut().enumerate() {
            game.play_turn(&self.policy.rules, &choose, |state, choice| hear(place, state, choice))?;
        }
        Ok(())
    }

    /// Sorts the games by card, so that each card's turn is planned once.
    fn by_card(&mut self, mut planner: Planner, hear: &mut impl FnMut(usize, State, Choice)) -> Result<()> {
        let rules = &self.policy.rules;
        let mut keys: Vec<u64> = self.cards().zip(0..).map(|(card, place)| key(rules, card) | place).collect();
        keys.sort_unstable();
        let place = |key: u64| (key % (1 << PLACE_BITS)) as usize;
        let alike: Vec<&[u64]> = keys.chunk_by(|a, b| a >> PLACE_BITS == b >> PLACE_BITS).collect();
        let mut cards = Vec::new();
        for lanes in alike.chunks(LANES) {
            cards.clear();
            cards.extend(lanes.iter().map(|keys| self.games[place(keys[0])].card));
            let plan = planner.plan(&cards);
            for (lane, keys) in lanes.iter().enumerate() {
                for place in keys.iter().copied().map(place) {
                    let choose = |state, _: &mut Dice| Ok(plan.choice(lane, state));
                    self.games[place].play_turn(rules, choose, |state, choice| hear(place, state, choice))?;
                }
            }
        }
        Ok(())
    }

    /// Puts each throw's question for all the games at once.
    fn ask_together(&mut self, strategy: &dyn Strategy, hear: &mut impl FnMut(usize, State, Choice)) -> Result<()> {
        let rules = &self.policy.rules;
        let mut turns: Vec<(State, Dice)> = self.games.iter().map(|game| game.begin_turn(rules)).collect();
        for rolls_left in (0..rules.rolls()).rev() {
            for (state, dice) in turns.iter_mut().filter(|(state, _)| state.due(rules) == Due::Throw) {
                state.throw(rules, dice)?;
            }
            let places: Vec<usize> = (0..turns.len()).filter(|&it| turns[it].0.rolls_left == rolls_left).collect();
            let states: Vec<State> = places.iter().map(|&place| turns[place].0).collect();
            for (place, choice) in places.into_iter().zip(self.policy.ask(strategy, &states)?) {
                hear(place, turns[place].0, choice);
                turns[place].0.apply(rules, choice);
            }
        }
        self.games = turns.into_iter().map(|(state, dice)| Game::end_turn(state, dice)).collect();
        Ok(())
    }
}

impl Game {
    #[inline(always)]
    fn begin_turn(&self, rules: &Rules) -> (State, Dice) {
        (State::new(rules, self.card), Dice::from_generator(self.turns.clone()))
    }

    #[inline(always)]
    fn end_turn(state: State, dice: Dice) -> Self {
        Self { card: state.card, turns: dice.into_generator() }
    }

    #[inline(always)]
    fn play_turn(
        &mut self,
        rules: &Rules,
        choose: impl Fn(State, &mut Dice) -> Result<Choice>,
        mut hear: impl FnMut(State, Choice),
    ) -> Result<()> {
        let (mut state, mut dice) = self.begin_turn(rules);
        while state.card.filled == self.card.filled {
            if state.due(rules) == Due::Throw {
                state.throw(rules, &mut dice)?;
            }
            let choice = choose(state, &mut dice)?;
            hear(state, choice);
            state.apply(rules, choice);
        }
        *self = Self::end_turn(state, dice);
        Ok(())
    }
}

/// Cards with the same key have the same plan. Its low bits are left free.
fn key(rules: &Rules, card: Scorecard) -> u64 {
    let upper = card.upper.min(rules.bonus_at());
    (u64::from(card.filled.0) << 17 | u64::from(card.earns_joker_points) << 16 | u64::from(upper)) << PLACE_BITS
}
