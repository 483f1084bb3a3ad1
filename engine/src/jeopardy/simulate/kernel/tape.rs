//! What each of several thresholds gains in the same turns, for a vector of games.
//!
//! A turn's faces are rolled once, into the totals that it passes before a bust. A threshold stops at the least of
//! them that is not below it, which [`faces`](super::faces) finds with one signed minimum for each face.

use std::array::from_fn;

use super::faces::Faces;
use crate::dice::lanes::{Generators, split, unfair};
use crate::dice::{Branch, SeedKey};
use crate::jeopardy::rules::Rules;
use crate::simd::{Bytes, Halves, HalvesRow, Register, WordsRow};

/// The turns on a tape. Each has a bit of a 16-bit lane.
pub(super) const TURNS: usize = 16;

/// The highest threshold that a byte can test.
pub(super) const HIGHEST: u16 = 128;

/// The turns of one threshold. The first mover takes the even ones and the second the odd ones, as if it had both seats.
#[derive(Clone)]
pub(super) struct Track {
    threshold: u8,
    /// All that the mover has gained before each turn. It wraps, which does no harm to a difference of two.
    pub gained: [HalvesRow; TURNS + 2],
    /// By how much the mover's score and the turn's highest total pass the goal less 1, if nothing was ever stolen.
    pub excess: [HalvesRow; TURNS],
    /// While a turn is rolled: 128 more than its overshoot, or below 128 if it has not reached the threshold.
    stop: HalvesRow,
}

pub(super) struct Tape {
    rules: Rules,
    key: SeedKey,
    pub tracks: Vec<Track>,
    /// The high and low words of each generator, before it steps to each turn.
    pub generators: [[WordsRow; 2]; TURNS + 1],
}

impl Tape {
    pub fn new(rules: &Rules, key: SeedKey, thresholds: &[u16]) -> Self {
        let track = |&threshold: &u16| Track {
            threshold: threshold as u8,
            gained: Default::default(),
            excess: Default::default(),
            stop: Default::default(),
        };
        let generators = from_fn(|_| Default::default());
        Self { rules: rules.clone(), key, tracks: thresholds.iter().map(track).collect(), generators }
    }

    /// Has the next tape start a new game in one lane.
    #[inline(always)]
    pub fn start<R: Register>(&mut self, lane: usize, generator: [u32; 2]) {
        for (row, word) in self.generators[TURNS].iter_mut().zip(generator) {
            row.0[lane] = word;
        }
        for track in &mut self.tracks {
            track.gained[TURNS].clear::<R>(lane);
            track.gained[TURNS + 1].clear::<R>(lane);
        }
    }

    /// Overwrites the turns with those that follow them.
    #[inline(always)]
    pub fn advance<R: Register>(&mut self) {
        let grid = self.rules.grid;
        let first_scores = [grid.first_spot().mine, grid.first_spot().theirs];
        let bust_gain = Halves::<R>::splat(grid.bust as i16);
        let [high, low] = &self.generators[TURNS];
        let mut generators = Generators::<R> { high: high.load(), low: low.load() };
        self.tracks.iter_mut().for_each(|track| track.gained.copy_within(TURNS.., 0));
        for turn in 0..TURNS {
            self.keep(turn, generators);
            generators = generators.step(self.key);
            let bust_top = self.roll(generators).max(bust_gain);
            let lead = Halves::splat((first_scores[turn % 2] - grid.span + 1) as i16);
            for track in &mut self.tracks {
                let overshoot = track.stop.load() - Halves::splat(128);
                let is_bust = overshoot.less(Halves::splat(0));
                let held = overshoot + Halves::splat(track.threshold.into());
                let gained = track.gained[turn].load();
                track.gained[turn + 2].store(gained + is_bust.select(bust_gain, held));
                track.excess[turn].store(gained + is_bust.select(bust_top, held) + lead);
            }
        }
        self.keep(TURNS, generators);
    }

    #[inline(always)]
    fn keep<R: Register>(&mut self, turn: usize, generators: Generators<R>) {
        self.generators[turn][0].store(generators.high);
        self.generators[turn][1].store(generators.low);
    }

    /// Rolls a turn until it busts or passes every threshold. Sets each track's `stop`, and returns the last total.
    #[inline(always)]
    fn roll<R: Register>(&mut self, mut generators: Generators<R>) -> Halves<R> {
        let (die, faces) = (self.rules.die(), Faces::new(&self.rules));
        let highest = self.tracks.iter().map(|track| track.threshold).max().unwrap_or(0);
        let mut is_going = Halves::<R>::splat(-1);
        let mut total = Bytes::<R>::splat(0);
        let mut totals = [total; Faces::MOST_PER_WORD];
        for words in 0.. {
            let word = generators.word();
            let (fractions, is_suspect) = split(die, word);
            let is_unfair = if is_suspect.any() { unfair(die, word).low_halves() } else { Halves::splat(0) };
            let totals = &mut totals[..faces.per_word().into()];
            let is_scoring = faces.pass_totals(fractions, is_going & !is_unfair, &mut total, totals);
            for track in &mut self.tracks {
                let start = Bytes::splat(128 - track.threshold);
                let mut stop = if words == 0 { start } else { track.stop.load().narrow() };
                for &total in &*totals {
                    stop = stop.min(start.saturating_add(total));
                }
                track.stop.store(stop.widen());
            }
            is_going = (is_scoring | is_going & is_unfair) & total.widen().less(Halves::splat(highest.into()));
            if !is_going.any() {
                break;
            }
            generators = if words == 0 { generators.branch(Branch::Words) } else { generators.step(self.key) };
        }
        total.widen()
    }
}
