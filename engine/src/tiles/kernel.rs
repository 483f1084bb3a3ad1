//! The fast path: a batch of games, stepped together one word of dice at a time.

use super::machine::{Machine, Moves, all_scores, outcome};
use super::{Policy, loop_game};
use crate::dice::SeedKey;
use crate::dice::lanes::{Generators, take_digit};
use crate::simd::{BATCH, Job, Pool, Register, Words};
use crate::{Backend, Dice, Die, Run};

pub(super) struct Kernel<'a> {
    policy: &'a Policy,
    /// An outcome is a place in this list.
    pub scores: Vec<u64>,
    machine: Option<Machine>,
    key: SeedKey,
    backend: Backend,
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Scratch {
    /// The generator's high and low words, a tag with the game's place in the batch above its state, and what is
    /// left of the game's word.
    playing: Pool<4>,
    /// The state that each game of the batch was last in.
    states: Pool<1>,
}

const TAG: usize = 2;
const WORD: usize = 3;

impl<'a> Kernel<'a> {
    pub fn new(policy: &'a Policy, run: &Run) -> Self {
        let scores = all_scores(policy.rules());
        let machine = if run.player() == Backend::Plain { None } else { Machine::new(policy, &scores) };
        Self { policy, scores, machine, key: SeedKey::new(run.seed), backend: run.player() }
    }

    /// The outcomes of so many games from `first` on, which are at most a batch.
    pub fn play<'s>(&self, scratch: &'s mut Scratch, first: u64, games: usize) -> &'s [u32] {
        let rules = self.policy.rules();
        if let Some(machine) = &self.machine {
            self.backend.run(Batch { machine, die: rules.die(), key: self.key, scratch, first, games });
        } else {
            for (slot, game) in scratch.states.column_mut(0)[..games].iter_mut().zip(first..) {
                let board = loop_game(rules, &mut &*self.policy, &mut Dice::from_generator(self.key.generator(game)));
                let open = board.expect("a policy has a legal move wherever it leads").open();
                *slot = outcome(rules, &self.scores, open).into();
            }
        }
        scratch.states.column(0, games)
    }
}

struct Batch<'a> {
    machine: &'a Machine,
    die: Die,
    key: SeedKey,
    scratch: &'a mut Scratch,
    first: u64,
    /// Those in play.
    games: usize,
}

const STATE: u32 = 0xffff;

/// By the second word about half the games end at each throw, so they are packed out in the middle of a word too.
const THROWS_BETWEEN_PACKS: u32 = 2;

impl Job for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<R: Register>(mut self) {
        let throws = self.die.pairs_per_word();
        self.deal::<R>();
        for throws_left in (0..throws - self.open::<R>()).rev() {
            self.throw::<R>(throws_left);
        }
        for at in Words::<R>::vectors(self.games) {
            self.scratch.states.store(0, at, self.scratch.playing.load::<R>(TAG, at) & Words::splat(STATE));
        }
        self.pack::<R>(0);
        while self.games > 0 {
            self.draw::<R>();
            for throws_left in (0..throws).rev() {
                self.throw::<R>(throws_left);
                if throws - throws_left == THROWS_BETWEEN_PACKS || throws_left == 0 {
                    self.note_states();
                    self.pack::<R>(throws_left);
                }
            }
        }
    }
}

impl Batch<'_> {
    #[inline(always)]
    fn deal<R: Register>(&mut self) {
        let (die, key, first, start) = (self.die, self.key, self.first, Words::splat(self.machine.start));
        let playing = &mut self.scratch.playing;
        for at in Words::<R>::vectors(self.games) {
            let places = Words::<R>::count_from(at as u32);
            let mut generators = Generators::new(key, first, places);
            let word = generators.fair_word(key, die);
            playing.write(at, [generators.high, generators.low, places << 16 | start, word]);
        }
    }

    #[inline(always)]
    fn draw<R: Register>(&mut self) {
        let (die, key, playing) = (self.die, self.key, &mut self.scratch.playing);
        for at in Words::<R>::vectors(self.games) {
            let mut generators = Generators::<R>::load(playing, at).step(key);
            let word = generators.fair_word(key, die);
            playing.write(at, [generators.high, generators.low]);
            playing.store(WORD, at, word);
        }
    }

    /// Makes the throws that one look-up can from the full board, and returns their number.
    #[inline(always)]
    fn open<R: Register>(&mut self) -> u32 {
        let Moves::Sure { opening, opening_throws, .. } = &self.machine.moves else { return 0 };
        let (playing, opening) = (&mut self.scratch.playing, &opening[..]);
        for at in Words::<R>::vectors(self.games) {
            let mut word = playing.load::<R>(WORD, at);
            let state = take_digit(&mut word, opening.len() as u32 - 1).gather16(opening);
            playing.store(WORD, at, word);
            playing.store(TAG, at, playing.load(TAG, at) & Words::splat(!STATE) | state);
        }
        *opening_throws
    }

    /// Makes a throw in every game, after which its word has so many left.
    #[inline(always)]
    fn throw<R: Register>(&mut self, throws_left: u32) {
        let (playing, pairs, key) = (&mut self.scratch.playing, u32::from(self.die.sides()).pow(2), self.key);
        for at in Words::<R>::vectors(self.games) {
            let (mut word, tags) = (playing.load::<R>(WORD, at), playing.load::<R>(TAG, at));
            let cell = (tags & Words::splat(STATE)) * Words::splat(pairs) + take_digit(&mut word, pairs);
            playing.store(WORD, at, word);
            let state = match &self.machine.moves {
                Moves::Sure { next, .. } => cell.gather16(next),
                Moves::Gambling { forks, targets } => {
                    let (run, generators) = (cell.gather(forks), Generators::load(playing, at).step(key));
                    ((run >> 8) + generators.pick(2 * throws_left, run & Words::splat(0xff))).gather16(targets)
                }
            };
            playing.store(TAG, at, tags & Words::splat(!STATE) | state);
        }
    }

    #[inline(always)]
    fn note_states(&mut self) {
        let states = &mut self.scratch.states.column_mut(0)[..BATCH];
        for &tag in self.scratch.playing.column(TAG, self.games) {
            states[(tag >> 16) as usize % BATCH] = tag & STATE;
        }
    }

    /// Drops the games that have ended.
    #[inline(always)]
    fn pack<R: Register>(&mut self, throws_left: u32) {
        let (playing, games, mut kept) = (&mut self.scratch.playing, self.games, 0);
        let last_end = Words::<R>::splat(self.machine.start - 1);
        for at in Words::<R>::vectors(games) {
            let ([high, low, tags, word], present) = playing.read::<R>(at, games);
            let go_on = present & (last_end - (tags & Words::splat(STATE))).signs();
            if throws_left > 0 {
                playing.append(&mut kept, [high, low, tags, word], go_on);
            } else {
                playing.append(&mut kept, [high, low, tags], go_on);
            }
        }
        self.games = kept;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Aim;
    use crate::tiles::{FaceMove, Game, Greedy, OneDie, Random, Rules, Solution, Strategy, Worst};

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
