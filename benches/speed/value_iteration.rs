//! The plain way to solve a game like Pig: sweep every state until no value moves.

const GOAL: usize = 100;
const SETTLED: f64 = 1e-12;

/// The ways in which a throw can fall.
pub struct Throw {
    pub busts: f64,
    pub wipes: f64,
    /// The points of each other way.
    pub points: Vec<usize>,
}

impl Throw {
    pub fn pig() -> Self {
        Self { busts: 1.0, wipes: 0.0, points: (2..=6).collect() }
    }

    pub fn two_dice_pig() -> Self {
        Self { busts: 10.0, wipes: 1.0, points: (2..=6).flat_map(|a| (2..=6).map(move |b| a + b)).collect() }
    }

    /// The chance that the first of two perfect players wins.
    pub fn solve(&self) -> f64 {
        let ways = self.busts + self.wipes + self.points.len() as f64;
        let mut starts = vec![[0.5; GOAL]; GOAL];
        loop {
            let mut moved: f64 = 0.0;
            for (mine, theirs) in (0..GOAL).rev().flat_map(|mine| (0..GOAL).rev().map(move |theirs| (mine, theirs))) {
                let ending_on = |score: usize| 1.0 - starts[theirs][score];
                // By the score that holding would give.
                let mut wins = [1.0; 2 * GOAL];
                for score in (mine..GOAL).rev() {
                    let scored: f64 = self.points.iter().map(|points| wins[score + points]).sum();
                    let roll = (scored + self.busts * ending_on(mine) + self.wipes * ending_on(0)) / ways;
                    wins[score] = if score == mine { roll } else { roll.max(ending_on(score)) };
                }
                moved = moved.max((wins[mine] - starts[mine][theirs]).abs());
                starts[mine][theirs] = wins[mine];
            }
            if moved < SETTLED {
                return starts[0][0];
            }
        }
    }
}
