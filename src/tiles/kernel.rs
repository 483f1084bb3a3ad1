//! The fast path: a batch of games, stepped together one word of dice at a time.

use super::machine::{Machine, Moves, all_scores, outcome};
use super::{Policy, loop_game};
use crate::dice::Key;
use crate::dice::lanes::{Generators, take_digit, unfair};
use crate::simd::{Job, Pool, Register, Words};
use crate::{Backend, Dice, Die, Run};

pub(super) struct Kernel<'a> {
    policy: &'a Policy,
    /// An outcome is a place in this list.
    pub scores: Vec<u64>,
    machine: Option<Machine>,
    key: Key,
    backend: Backend,
}

/// One thread's working memory.
pub(super) struct Scratch {
    /// The generator's high and low words, and a tag: the game's place in the batch above its state.
    playing: Pool<3>,
    /// Tags.
    ended: Pool<1>,
}

impl Scratch {
    pub fn new() -> Self {
        Self { playing: Pool::default(), ended: Pool::default() }
    }
}

impl<'a> Kernel<'a> {
    pub fn new(policy: &'a Policy, run: &Run) -> Self {
        let scores = all_scores(policy.rules());
        let machine = if run.player() == Backend::Plain { None } else { Machine::new(policy, &scores) };
        Self { policy, scores, machine, key: Key::new(run.seed), backend: run.player() }
    }

    /// Fills `outcomes`, at most a batch, with the games from `first` on.
    pub fn play(&self, scratch: &mut Scratch, first: u64, outcomes: &mut [u16]) {
        let rules = self.policy.rules();
        if let Some(machine) = &self.machine {
            return self.backend.run(Batch { machine, die: rules.die(), key: self.key, scratch, first, outcomes });
        }
        for (slot, game) in outcomes.iter_mut().zip(first..) {
            let board = loop_game(rules, &mut &*self.policy, &mut Dice::from_generator(self.key.generator(game)));
            *slot = outcome(rules, &self.scores, board.expect("a policy has a legal move wherever it leads").open());
        }
    }
}

struct Batch<'a> {
    machine: &'a Machine,
    die: Die,
    key: Key,
    scratch: &'a mut Scratch,
    first: u64,
    outcomes: &'a mut [u16],
}

/// How many games are in each pool.
#[derive(Default)]
struct Counts {
    playing: usize,
    ended: usize,
}

const LOW_HALF: u32 = 0xffff;

impl Job for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<R: Register>(mut self) {
        let (games, mut counts) = (self.outcomes.len(), Counts::default());
        for at in (0..games).step_by(Words::<R>::LANES) {
            let places = Words::<R>::count_from(at as u32);
            let generators = Generators::new(self.key, self.first, places);
            let tags = places << 16 | Words::splat(self.machine.start);
            self.play_word::<R, true>(generators, tags, Words::<R>::lanes_before(games - at), &mut counts);
        }
        while counts.playing > 0 {
            let games = std::mem::take(&mut counts.playing);
            for at in (0..games).step_by(Words::<R>::LANES) {
                let ([high, low, tags], present) = self.scratch.playing.read(at, games);
                self.play_word::<R, false>(Generators { high, low }, tags, present, &mut counts);
            }
        }
        for &tag in self.scratch.ended.column(0, games) {
            self.outcomes[tag as usize >> 16] = tag as u16;
        }
    }
}

impl Batch<'_> {
    /// Plays the throws of one word, and files each game as playing or ended.
    #[inline(always)]
    fn play_word<R: Register, const OPENING: bool>(
        &mut self,
        mut generators: Generators<R>,
        tags: Words<R>,
        present: u64,
        counts: &mut Counts,
    ) {
        let (pairs, low_half) = (u32::from(self.die.sides()).pow(2), Words::splat(LOW_HALF));
        let mut word = generators.next_word(self.key);
        let passed_over = unfair(self.die, word);
        let (mut state, mut throws) = (tags & low_half, self.die.pairs_per_word());
        match &self.machine.moves {
            Moves::Sure { next, opening, opening_throws } => {
                if OPENING {
                    state = take_digit(&mut word, opening.len() as u32 - 1).gather(opening) & low_half;
                    throws -= opening_throws;
                }
                for _ in 0..throws {
                    state = (state * Words::splat(pairs) + take_digit(&mut word, pairs)).gather(next) & low_half;
                }
            }
            Moves::Gambling { forks, targets } => {
                for throws_left in (0..throws).rev() {
                    let run = ((state * Words::splat(pairs) + take_digit(&mut word, pairs)) << 1).gather(forks);
                    let picked = generators.pick(self.key, 2 * throws_left, run & Words::splat(0xff));
                    state = ((run >> 8) + picked).gather(targets) & low_half;
                }
            }
        }
        let tags = passed_over.select(tags, tags & !low_half | state);
        let ended = (tags & low_half).less(Words::splat(self.machine.start)).signs();
        self.scratch.playing.append(&mut counts.playing, [generators.high, generators.low, tags], present & !ended);
        self.scratch.ended.append(&mut counts.ended, [tags], present & ended);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::{Aim, FaceMove, Game, Greedy, OneDie, Random, Rules, Solution, Strategy, Worst};

    fn kernel(rules: &Rules, strategy: &dyn Strategy, backend: Backend) -> &'static str {
        let policy = Policy::new(rules, strategy).unwrap();
        match Kernel::new(&policy, &Run::new(1).backend(backend)).machine.map(|machine| machine.moves) {
            Some(Moves::Sure { .. }) => "sure",
            Some(Moves::Gambling { .. }) => "gambling",
            None => "plain",
        }
    }

    #[test]
    fn every_rule_and_strategy_gets_a_state_machine() {
        let elimination = FaceMove::ALL.iter().map(|&face_move| Game::Elimination.rules().face_move(face_move));
        let shut_the_box = OneDie::ALL.iter().map(|&one_die| Game::ShutTheBox.rules().one_die(one_die));
        for rules in elimination.chain(shut_the_box).map(|rules| rules.build().unwrap()) {
            let (best, worst) = (Solution::optimal(&rules, Aim::Mean), Worst::new(&rules, Aim::Clear));
            let strategies: [&dyn Strategy; 4] = [&Greedy, &best, &worst, &Random];
            let kernels = strategies.map(|strategy| kernel(&rules, strategy, Backend::fastest()));
            assert_eq!(kernels, ["sure", "sure", "sure", "gambling"], "{rules}");
        }
    }

    #[test]
    fn the_plain_game_is_only_for_its_own_back_end_and_for_too_many_states() {
        let largest = Game::Elimination.rules().tiles(16).sides(12).face_move(FaceMove::One).build().unwrap();
        assert_eq!(kernel(&Rules::elimination(), &Greedy, Backend::Plain), "plain");
        assert_eq!(kernel(&largest, &Greedy, Backend::fastest()), "sure");
        assert_eq!(kernel(&largest, &Random, Backend::fastest()), "plain");
    }
}
