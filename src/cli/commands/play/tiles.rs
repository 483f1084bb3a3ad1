//! A tile game for one person, or for two who each play a board.

use crate::tiles::{
    self, Aim, Board, Decision, DiceCount, Event, FaceMove, Pick, Player, Policy, Removal, Rules, Solution, Throw,
    Tiles,
};
use crate::{Distribution, Measure};

use super::OTHER_KEYS;
use super::sitting::{Mistake, Sitting, review};
use crate::Result;
use crate::cli::flags::numbers::{self, List};
use crate::cli::terminal::prompt::{Prompt, asks_for_advice};
use crate::report::text::{self, BOLD, TileStory};
use crate::study::{Rated, Setup, Situation};
use crate::words::{Scale, grouped, sort_by};

pub fn sit(rules: &Rules, setup: &Setup, names: &[&'static str], sitting: Sitting, prompt: &mut Prompt) -> Result<()> {
    let solution = Solution::optimal(rules, Aim::Mean);
    let perfect = tiles::evaluate(&Policy::new(rules, &solution)?).scores;
    let how = match rules.face_move() {
        Some(FaceMove::One) => "Type the one tile to take: that of either die, or of their sum.",
        Some(_) => "Type S to take the sum's tile, or D to take the tiles of both dice.",
        None => "Type tiles that add up to the throw, such as 2 3.",
    };
    prompt.say(&text::heading(setup, "take tiles until no move is left, and score low"))?;
    prompt.say(&format!("{how} E is open and X is gone.\n{OTHER_KEYS}"))?;

    let mut best = u64::MAX;
    sitting.play(prompt, &mut |prompt, dice| {
        let mut scores = Vec::new();
        for &name in names {
            let one_of_two = (names.len() > 1).then_some(name);
            one_of_two.map_or(Ok(()), |name| prompt.say(&format!("\n{BOLD}{name}'s board{BOLD:#}")))?;
            let story = TileStory { rules, name };
            let mut person = Person { rules, solution: &solution, story, prompt, mistakes: Vec::new() };
            let board = tiles::loop_game(rules, &mut person, dice)?;
            let (score, Person { story, prompt, mistakes, .. }) = (rules.score(board.open()), person);
            best = best.min(score);
            prompt.say(&format!("{}\n{}", story.ending(board), beside_perfect_play(score, &perfect)))?;
            prompt.say(&format!("Best score of this sitting: {}.\n{}", grouped(best), review(one_of_two, mistakes)))?;
            scores.push((score, name));
        }
        sort_by(&mut scores, Ord::cmp);
        let result = match scores[..] {
            [(low, _), (high, _)] if low == high => format!("A tie, at {}.", grouped(low)),
            [(low, winner), (high, _)] => format!("{winner} won, {} to {}.", grouped(low), grouped(high)),
            _ => return Ok(()),
        };
        prompt.say(&format!("\n{BOLD}{result}{BOLD:#}"))
    })
}

fn beside_perfect_play(score: u64, perfect: &Distribution<f64>) -> String {
    let share = |keep: fn(&i64, &i64) -> bool| {
        let chance = perfect.iter().filter(|(other, _)| keep(other, &(score as i64))).map(|(_, chance)| chance);
        Scale::brief(Measure::ClearRate, chance.sum())
    };
    let (beats, ties, mean) = (share(i64::gt), share(i64::eq), Scale::brief(Measure::MeanScore, perfect.mean()));
    format!("That beats {beats} of the games of optimal play and ties {ties}; its mean is {mean}.")
}

struct Person<'a> {
    rules: &'a Rules,
    solution: &'a Solution,
    story: TileStory<'a>,
    prompt: &'a mut Prompt,
    mistakes: Vec<Mistake>,
}

impl Person<'_> {
    /// Asks for a decision, with advice on request, and notes what it cost.
    fn decide<T: Copy>(
        &mut self,
        (open, throw): (Tiles, Option<Throw>),
        question: &str,
        understand: impl Fn(&str) -> Result<T, String>,
        decision: fn(T) -> Decision,
    ) -> Result<T> {
        let rated = self.solution.advise(open, throw)?;
        let advice = || text::choices(Measure::MeanScore, &Rated::of_tiles(self.rules, throw, &rated));
        let chosen = self
            .prompt
            .ask(question, |answer| if asks_for_advice(answer) { Err(advice()) } else { understand(answer) })?;
        if let Some(made) = rated.iter().find(|outlook| outlook.decision == decision(chosen) && outlook.cost > 0.0) {
            let position = text::situation(&Situation::Tiles { open, throw, score: self.rules.score(open) });
            let cost = Scale::brief(Measure::MeanScore, made.cost);
            let words = format!(
                "{position}:\n    {} was better than {}, by {cost} points on average.",
                rated[0].decision, made.decision
            );
            self.mistakes.push(Mistake { cost: made.cost, words });
        }
        Ok(chosen)
    }
}

impl Player for Person<'_> {
    fn dice(&mut self, board: Board) -> Result<DiceCount> {
        let understand =
            |answer: &str| answer.parse().map_err(|_| "Type 1 or 2, ? for advice or q to leave.".to_owned());
        self.decide((board.open(), None), "One die or two? [1/2]", understand, Decision::Throw)
    }

    fn pick(&mut self, board: Board, throw: Throw) -> Result<Pick> {
        let rules = self.rules;
        let question = match rules.face_move() {
            Some(FaceMove::One) => "Which tile?",
            Some(_) => "D or S?",
            None => "Which tiles?",
        };
        let understand = |answer: &str| typed_move(rules, board, throw, answer);
        self.decide((board.open(), Some(throw)), question, understand, Decision::Take).map(Pick::Move)
    }

    fn observe(&mut self, event: Event) -> Result<()> {
        self.prompt.say(&self.story.tell(event))
    }
}

/// The legal move that was typed, or why it is none.
fn typed_move(rules: &Rules, board: Board, throw: Throw, answer: &str) -> Result<Tiles, String> {
    let retry = |how: &str| Err(format!("Type {how}, ? for advice or q to leave."));
    let tiles = match (rules.face_move(), answer.parse::<Removal>(), numbers::list(answer)) {
        (_, _, Ok(List(tiles))) => Tiles::new(tiles),
        (Some(FaceMove::One), ..) => return retry("the number of one tile"),
        (Some(_), Ok(removal), _) => rules.removal(board.open(), throw, removal),
        (Some(_), ..) => return retry("D for both dice, S for the sum"),
        (None, ..) => return retry(&format!("tiles that add up to {}", throw.total())),
    };
    let legal = tiles.and_then(|tiles| rules.apply(board, throw, tiles).map(|_| tiles));
    legal.map_err(|why| format!("Not allowed: {why}."))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn only_a_legal_move_is_accepted(
            elimination: bool, gone in 1..=9_u8, a in 1..=6_u8, b in 1..=6_u8, typed in "[ds]|[0-9 ,+]{0,5}|\\PC{0,9}",
        ) {
            let rules = if elimination { Rules::elimination() } else { Rules::shut_the_box() };
            let (mut board, throw) = (rules.board(), Throw::Two(a, b));
            board.take(Tiles::new([gone]).unwrap()).unwrap();
            let legal: Vec<Tiles> = rules.moves(board.open(), throw).collect();
            prop_assert!(typed_move(&rules, board, throw, &typed).ok().is_none_or(|tiles| legal.contains(&tiles)));
            for tiles in legal {
                for separator in ["+", " ", ", "] {
                    let typed = tiles.to_string().replace('+', separator);
                    prop_assert_eq!(typed_move(&rules, board, throw, &typed), Ok(tiles));
                }
            }
        }
    }
}
