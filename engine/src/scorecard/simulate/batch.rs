//! Many games in step, a turn at a time.

use std::borrow::Cow;
use std::ops::Range;

use rand_pcg::Pcg32;

use crate::dice::SeedKey;
use crate::scorecard::policy::random_choice;
use crate::scorecard::solver::{LANES, Layout, Planner};
use crate::scorecard::{Choice, Due, Player, Policy, Rules, Scorecard, State, Strategy};
use crate::{Backend, Dice, Result, Run};

/// The games that all threads hold together. More of them share more plans, but take more memory.
const PLANNED_GAMES: usize = 1 << 19;

/// Enough to make a trip to Python worth while, and few enough to show progress.
pub const ASKED_GAMES: usize = 1024;
/// In seconds. A stop loses the batch in hand, so a slow strategy gets smaller ones.
const LONGEST_BATCH: f64 = 0.5;

/// A game between turns.
#[derive(Clone)]
struct Game {
    /// Its place in the batch, which sorting does not change.
    place: u32,
    card: Scorecard,
    turns: Pcg32,
}

pub struct Batch<'a> {
    policy: &'a Policy,
    backend: Backend,
    games: Vec<Game>,
    /// Room to sort them into.
    spare: Vec<Game>,
    layout: Option<Cow<'a, Layout>>,
}

/// The most games in a batch of this policy.
pub fn largest(policy: &Policy) -> usize {
    match &policy.player {
        Player::Own(strategy) => {
            let answers = policy.rules.boxes() * usize::from(policy.rules.rolls());
            let game = strategy.time_per_answer().as_secs_f64() * answers as f64;
            ((LONGEST_BATCH / game) as usize).clamp(1, ASKED_GAMES)
        }
        Player::Random => PLANNED_GAMES / 32,
        _ => PLANNED_GAMES / rayon::current_num_threads().clamp(2, 32),
    }
}

impl<'a> Batch<'a> {
    pub fn new(policy: &'a Policy, run: &Run, numbers: Range<u64>) -> Self {
        let key = SeedKey::new(run.seed);
        let game = |(number, place)| Game { place, card: policy.rules.blank(), turns: key.generator(number) };
        Self {
            policy,
            backend: run.backend,
            games: numbers.zip(0..).map(game).collect(),
            spare: Vec::new(),
            layout: None,
        }
    }

    /// In the order of the games' numbers.
    pub fn cards(&self) -> Vec<Scorecard> {
        let mut cards = vec![Scorecard::default(); self.games.len()];
        self.games.iter().for_each(|game| cards[game.place as usize] = game.card);
        cards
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
        self.games.iter_mut().try_for_each(|game| game.play_turn(&self.policy.rules, &choose, hear))
    }

    /// Sorts the games by card, so that each card's turn is planned once.
    fn by_card(&mut self, mut planner: Planner, hear: &mut impl FnMut(usize, State, Choice)) -> Result<()> {
        let rules = &self.policy.rules;
        let layout = self.layout.get_or_insert_with(|| self.policy.layout());
        let key = |(game, place): (&Game, u64)| (layout.number(game.card) as u64) << u32::BITS | place;
        let mut keys: Vec<u64> = self.games.iter().zip(0..).map(key).collect();
        keys.sort_unstable();
        self.spare.clear();
        self.spare.extend(keys.iter().map(|&key| self.games[key as u32 as usize].clone()));
        std::mem::swap(&mut self.games, &mut self.spare);

        let is_alike = |a: &Game, b: &Game| layout.number(a.card) == layout.number(b.card);
        let mut alike: Vec<&mut [Game]> = self.games.chunk_by_mut(is_alike).collect();
        for lanes in alike.chunks_mut(LANES) {
            let plan = planner.plan(&lanes.iter().map(|games| games[0].card).collect::<Vec<_>>());
            for (lane, games) in lanes.iter_mut().enumerate() {
                for game in games.iter_mut() {
                    game.play_turn(rules, |state, _| Ok(plan.choice(lane, state)), hear)?;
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
        self.games.iter_mut().zip(turns).for_each(|(game, (state, dice))| game.end_turn(state, dice));
        Ok(())
    }
}

impl Game {
    #[inline(always)]
    fn begin_turn(&self, rules: &Rules) -> (State, Dice) {
        (State::new(rules, self.card), Dice::from_generator(self.turns.clone()))
    }

    #[inline(always)]
    fn end_turn(&mut self, state: State, dice: Dice) {
        self.card = state.card;
        self.turns = dice.into_generator();
    }

    #[inline(always)]
    fn play_turn(
        &mut self,
        rules: &Rules,
        choose: impl Fn(State, &mut Dice) -> Result<Choice>,
        hear: &mut impl FnMut(usize, State, Choice),
    ) -> Result<()> {
        let (mut state, mut dice) = self.begin_turn(rules);
        while state.card.filled == self.card.filled {
            if state.due(rules) == Due::Throw {
                state.throw(rules, &mut dice)?;
            }
            let choice = choose(state, &mut dice)?;
            hear(self.place as usize, state, choice);
            state.apply(rules, choice);
        }
        self.end_turn(state, dice);
        Ok(())
    }
}
