//! `sim play`: a person as one more player, on the same engines.

mod jeopardy;
mod prompt;
mod tiles;

use sim::{Dice, Die, Error};

use super::args::Play;
use super::numbers::List;
use super::rules::{Family, Rules};
use super::{Failure, Result};
use prompt::Prompt;

pub fn run(args: &Play) -> Result<()> {
    args.game.check_flags(Family::Jeopardy, &[("--opponent", args.opponent.is_some())])?;
    let mut prompt = Prompt::new();
    let flags = jeopardy::with_a_workable_goal(args);
    match flags.build(args.game)? {
        (Rules::Tiles(rules), setup) => tiles::sit(&rules, &setup, Sitting::new(args, rules.die())?, &mut prompt),
        (Rules::Jeopardy(rules), _) => jeopardy::sit(&rules, args, Sitting::new(args, rules.die())?, &mut prompt),
    }
}

/// The dice of one game after another.
struct Sitting {
    seed: u64,
    /// What is left of `--dice`.
    faces: Option<Vec<u8>>,
}

impl Sitting {
    fn new(args: &Play, die: Die) -> Result<Self> {
        let faces = args.dice.as_ref().map(|List(faces)| faces.iter().map(|&face| die.check_face(face)).collect());
        Ok(Self { seed: args.seed, faces: faces.transpose().map_err(|error| Failure::from(error).about("--dice"))? })
    }

    /// Plays games until the person has had enough, or the supplied dice run out.
    fn play(
        mut self,
        prompt: &mut Prompt,
        mut game: impl FnMut(&mut Prompt, &mut Dice) -> sim::Result<()>,
    ) -> Result<()> {
        let mut games = || {
            for number in 0.. {
                let dice = Dice::new(self.seed, number);
                let mut dice = self.faces.clone().into_iter().fold(dice, Dice::with_faces);
                game(prompt, &mut dice)?;
                self.faces = dice.faces_left().map(<[u8]>::to_vec);
                if !prompt
                    .ask("\nAnother game? [y/n]", |answer| prompt::yes_or_no(answer).ok_or("Type y or n.".into()))?
                {
                    break;
                }
            }
            Ok(())
        };
        let farewell = match games() {
            Ok(()) | Err(Error::Stopped) if self.faces.is_none() => {
                format!("Goodbye. --seed {} repeats these dice.", self.seed)
            }
            Ok(()) | Err(Error::Stopped) => "Goodbye.".into(),
            Err(Error::OutOfDice) => "The dice from --dice have run out, so play stops here.".into(),
            Err(error) => return Err(error.into()),
        };
        Ok(prompt.say(&farewell)?)
    }
}

/// A choice that fell short of the best.
struct Mistake {
    cost: f64,
    words: String,
}

/// Names the costliest few.
fn review(mut mistakes: Vec<Mistake>) -> String {
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    let heading = match mistakes.len() {
        0 => "Review: no mistakes. Every choice was the best one.".to_owned(),
        1 => "Review: one mistake.".to_owned(),
        count @ 2..=3 => format!("Review: {count} mistakes, the costliest first."),
        count => format!("Review: {count} mistakes. The three costliest:"),
    };
    mistakes.iter().take(3).fold(heading, |text, mistake| format!("{text}\n  {}", mistake.words))
}
