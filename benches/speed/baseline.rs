//! The mark to beat: each game as one would write it by itself, with its rules and strategy compiled in.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

pub struct Baseline {
    generator: Pcg64Mcg,
    /// Shut the Box's moves for each total, the highest tiles first. Bit 0 is tile 1.
    moves: [Vec<u16>; 13],
}

impl Baseline {
    pub fn new() -> Self {
        let mut moves: [Vec<u16>; 13] = Default::default();
        for tiles in (1..1 << 9).rev() {
            let total: usize = (0..9).map(|bit| usize::from(tiles >> bit & 1) * (bit + 1)).sum();
            moves.get_mut(total).into_iter().for_each(|moves| moves.push(tiles));
        }
        Self { generator: Pcg64Mcg::seed_from_u64(1), moves }
    }

    fn roll(&mut self) -> u32 {
        self.generator.random_range(1..=6)
    }

    /// The score of greedy-sum.
    pub fn elimination(&mut self) -> u32 {
        let (mut gone, mut score) = (0_u32, 78);
        while score > 0 {
            let (a, b) = (self.roll(), self.roll());
            gone |= match (1 << (a + b), 1 << a | 1 << b) {
                (sum, _) if gone & sum == 0 => sum,
                (_, both) if a != b && gone & both == 0 => both,
                _ => break,
            };
            score -= a + b;
        }
        score
    }

    /// The score of highest-tile.
    pub fn shut_the_box(&mut self) -> u32 {
        let (mut gone, mut score) = (0, 45);
        while score > 0 {
            let total = self.roll() + self.roll();
            match self.moves[total as usize].iter().find(|&&tiles| tiles & gone == 0) {
                Some(tiles) => (gone, score) = (gone | tiles, score - total),
                None => break,
            }
        }
        score
    }

    /// The number of turns when both hold at 21.
    pub fn dirty_dice(&mut self) -> u32 {
        let (mut lead, mut turns) = (0, 0);
        while lead > -100 {
            (lead, turns) = (-(lead + self.turn::<3, 3>(21.min(100 - lead))), turns + 1);
        }
        turns
    }

    /// The number of turns when both hold at 20.
    pub fn pig(&mut self) -> u32 {
        let (mut needs, mut turns) = ((100, 100), 0);
        while needs.1 > 0 {
            (needs, turns) = ((needs.1, needs.0 - self.turn::<1, 0>(20.min(needs.0))), turns + 1);
        }
        turns
    }

    /// The number of turns when both hold at 20.
    pub fn two_dice_pig(&mut self) -> u32 {
        self.race(100, |dice, score| {
            let mut reached = score;
            while reached < (score + 20).min(100) {
                let (a, b) = (dice.roll(), dice.roll());
                if a.min(b) == 1 {
                    return if a == b { 0 } else { score };
                }
                reached += a + b;
            }
            reached
        })
    }

    /// The number of turns when both keep every scoring die and hold at 300.
    pub fn farkle(&mut self) -> u32 {
        self.race(10_000, |dice, score| {
            let (mut reached, mut left) = (score, 6);
            while reached < (score + 300).min(10_000) {
                let (mut shown, thrown) = ([0; 6], left);
                (0..thrown).for_each(|_| shown[dice.roll() as usize - 1] += 1);
                for ((count, alone), triple) in
                    shown.into_iter().zip([100, 0, 0, 0, 50, 0]).zip([1000, 200, 300, 400, 500, 600])
                {
                    reached += count / 3 * triple + count % 3 * alone;
                    left -= if alone > 0 { count } else { count - count % 3 };
                }
                match left {
                    0 => left = 6,
                    _ if left == thrown => return score,
                    _ => {}
                }
            }
            reached
        })
    }

    /// `turn` takes the mover's score to its next.
    fn race(&mut self, goal: u32, turn: impl Fn(&mut Self, u32) -> u32) -> u32 {
        let (mut scores, mut turns) = ((0, 0), 0);
        while scores.1 < goal {
            (scores, turns) = ((scores.1, turn(self, scores.0)), turns + 1);
        }
        turns
    }

    fn turn<const BUST_FACE: u32, const BUST_POINTS: i32>(&mut self, target: i32) -> i32 {
        let mut total = 0;
        while total < target {
            match self.roll() {
                face if face == BUST_FACE => return BUST_POINTS,
                face => total += face as i32,
            }
        }
        total
    }
}
