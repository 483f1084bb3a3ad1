//! The same dice for many games at once.

use super::generator::{MIXER, SPREAD};
use super::{Branch, Chance, Die, SeedKey};
use crate::simd::{Backend, Halves, Job, Pool, Register, Words};

/// The multiplier of `rand_pcg::Pcg32`.
const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

/// The state of a `Pcg32` for each game.
#[derive(Clone, Copy)]
pub(crate) struct Generators<R> {
    pub high: Words<R>,
    pub low: Words<R>,
}

impl<R: Register> Generators<R> {
    /// [`SeedKey::generator`] for the games `first + offsets`.
    #[inline(always)]
    pub fn new(key: SeedKey, first: u64, offsets: Words<R>) -> Self {
        Self { high: Words::splat(0), low: offsets }.mul_add(SPREAD, key.unmixed(first)).mix()
    }

    #[inline(always)]
    pub fn branch(self, branch: Branch) -> Self {
        let (high, low) = (Words::splat((branch.salt() >> 32) as u32), Words::splat(branch.salt() as u32));
        Self { high: self.high ^ high, low: self.low ^ low }.mix()
    }

    /// Those of a pool's games from `at` on. Every pool has them in its first two columns.
    #[inline(always)]
    pub fn load<const COLUMNS: usize>(pool: &Pool<COLUMNS>, at: usize) -> Self {
        Self { high: pool.load(0, at), low: pool.load(1, at) }
    }

    /// Steps those of a pool's games from `at` on, and returns them.
    #[inline(always)]
    pub fn advance<const COLUMNS: usize>(pool: &mut Pool<COLUMNS>, at: usize, key: SeedKey) -> Self {
        let stepped = Self::load(pool, at).step(key);
        pool.write(at, [stepped.high, stepped.low]);
        stepped
    }

    /// PCG's XSH RR output. `Pcg32` steps after each word, but a kernel waits until it needs the next.
    #[inline(always)]
    pub fn word(self) -> Words<R> {
        ((self.high << 5 | self.low >> 27) ^ self.high >> 13).rotate_right(self.high >> 27)
    }

    #[inline(always)]
    pub fn step(self, key: SeedKey) -> Self {
        self.mul_add(MULTIPLIER, key.stream << 1 | 1)
    }

    /// Steps past the words that `die` passes over, and returns the first that it does not.
    #[inline(always)]
    pub fn fair_word(&mut self, key: SeedKey, die: Die) -> Words<R> {
        loop {
            let word = self.word();
            let is_unfair = unfair(die, word);
            if is_unfair.signs() == 0 {
                return word;
            }
            let Self { high, low } = self.step(key);
            *self = Self { high: is_unfair.select(high, self.high), low: is_unfair.select(low, self.low) };
        }
    }

    /// [`Dice::draw_place`](super::Dice::draw_place).
    #[inline(always)]
    pub fn place(self, players: usize) -> Words<R> {
        take_digit(&mut self.word(), players as u32)
    }

    /// The top bit is set where [`Dice::happens`](super::Dice::happens).
    #[inline(always)]
    pub fn happens(self, chance: Chance) -> Words<R> {
        (self.word() >> 1) - Words::splat(chance.0)
    }

    /// [`Dice::pick`](super::Dice::pick), for counts below 2¹⁶.
    #[inline(always)]
    pub fn pick(self, faces_left: u32, count: Words<R>) -> Words<R> {
        let word = self.branch(Branch::Pick { faces_left }).word();
        ((word >> 16) * count + (((word & Words::splat(0xffff)) * count) >> 16)) >> 16
    }

    #[inline(always)]
    pub fn states(self) -> impl Fn(usize) -> u64 {
        let (high, low) = (self.high.to_array(), self.low.to_array());
        move |lane| u64::from(high[lane]) << 32 | u64::from(low[lane])
    }

    #[inline(always)]
    fn mul_add(self, factor: u64, addend: u64) -> Self {
        let (carried, low) = self.low.mul_add_wide(factor as u32, addend);
        let crossed = self.high * Words::splat(factor as u32) + self.low * Words::splat((factor >> 32) as u32);
        Self { high: carried + crossed, low }
    }

    #[inline(always)]
    fn mix(self) -> Self {
        self.fold().mul_add(MIXER, 0).fold().mul_add(MIXER, 0).fold()
    }

    #[inline(always)]
    fn fold(self) -> Self {
        Self { high: self.high, low: self.low ^ self.high }
    }
}

/// A mask of the games whose word is passed over.
#[inline(always)]
pub(crate) fn unfair<R: Register>(die: Die, word: Words<R>) -> Words<R> {
    (word * Words::splat(die.half_outcomes().pow(2))).below(Words::splat(die.surplus()))
}

/// Takes the leading digit in base `outcomes` off each word: one or more whole throws.
#[inline(always)]
pub(crate) fn take_digit<R: Register>(word: &mut Words<R>, outcomes: u32) -> Words<R> {
    let (digit, rest) = word.mul_add_wide(outcomes, 0);
    *word = rest;
    digit
}

/// Splits each word into two 16-bit fractions that begin with its first and its last faces. Also
/// returns a mask of the words that may be [`unfair`].
///
/// Cutting a fraction to 16 bits could drop it into the run of faces below. So one that lies in
/// the lower half of its run is rounded up instead, which is safe because a run is 8 steps wide.
#[inline(always)]
pub(crate) fn split<R: Register>(die: Die, word: Words<R>) -> ([Halves<R>; 2], Halves<R>) {
    // The word is multiplied by half its outcomes twice over, in two 16-bit digits.
    let (factor, first, low) = (Halves::splat(die.half_outcomes() as i16), word.high_halves(), word.low_halves());
    let middle = first * factor + low.mul_high(factor);
    let rest = middle * factor + (low * factor).mul_high(factor);
    let (minus_one, suspect) = (Halves::splat(-1), rest.min(Halves::splat((die.surplus() >> 16) as i16)).equal(rest));
    ([first - minus_one.less(middle), middle - minus_one.less(rest)], suspect)
}

/// Seeds `games` generators and draws `words` from each: the floor under any kernel's time.
/// It is here for the benches, and is no part of the stable interface.
pub fn draw_words(backend: Backend, seed: u64, games: u64, words: u32) -> u32 {
    struct Draw(SeedKey, u64, u32);

    impl Job for Draw {
        type Output = u32;

        #[inline(always)]
        fn run<R: Register>(self) -> u32 {
            let (Self(key, games, words), mut checksum) = (self, Words::<R>::splat(0));
            for first in (0..games).step_by(Words::<R>::LANES) {
                let mut generators = Generators::new(key, first, Words::count_from(0));
                for _ in 0..words {
                    (checksum, generators) = (checksum ^ generators.word(), generators.step(key));
                }
            }
            checksum.to_array().into_iter().fold(0, |all, lane| all ^ lane)
        }
    }

    backend.run(Draw(SeedKey::new(seed), games, words))
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    struct MatchesRandPcg;

    impl Job for MatchesRandPcg {
        type Output = ();

        #[inline(always)]
        fn run<R: Register>(self) {
            for (seed, first) in [(0, 0), (1, u64::from(u32::MAX) - 5), (u64::MAX, 1 << 50)] {
                let key = SeedKey::new(seed);
                let mut lanes = Generators::<R>::new(key, first, Words::count_from(0));
                let mut plain: Vec<_> = (0..Words::<R>::LANES).map(|at| key.generator(first + at as u64)).collect();
                for _ in 0..200 {
                    let luck = lanes.branch(Branch::Luck).word().to_array();
                    let words = lanes.word().to_array();
                    lanes = lanes.step(key);
                    for (lane, generator) in plain.iter_mut().enumerate() {
                        assert_eq!(luck[lane], Branch::Luck.of(generator).next_u32());
                        assert_eq!(words[lane], generator.next_u32());
                    }
                }
            }
        }
    }

    #[test]
    fn lanes_give_the_words_of_rand_pcg() {
        Backend::available().for_each(|backend| backend.run(MatchesRandPcg));
    }
}
