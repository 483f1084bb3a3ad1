//! One game after another, with the dice of each and a review at its end.

use crate::cli::terminal::prompt::{self, Prompt};
use crate::words::sort_by;
use crate::{Dice, Error, Result};

pub struct Sitting {
    pub seed: u64,
    /// What is left of `--dice`.
    pub faces: Option<Vec<u8>>,
}

impl Sitting {
    /// Plays games until the people have had enough, or the supplied dice run out.
    pub fn play(
        mut self,
        prompt: &mut Prompt,
        game: &mut dyn FnMut(&mut Prompt, &mut Dice) -> Result<()>,
    ) -> Result<()> {
        let mut games = || {
            for number in 0.. {
                // An undo plays the game again from its start, so each attempt gets the same dice.
                let (again, dice) = prompt.with_undo(|prompt| {
                    let mut dice = self.faces.clone().into_iter().fold(Dice::new(self.seed, number), Dice::with_faces);
                    game(prompt, &mut dice)?;
                    let understand = |answer: &str| prompt::yes_or_no(answer).ok_or("Type y or n.".into());
                    Ok((prompt.ask("\nAnother game? [y/n]", understand)?, dice))
                })?;
                self.faces = dice.faces_left().map(<[u8]>::to_vec);
                if !again {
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
            Err(error) => return Err(error),
        };
        prompt.say(&farewell)
    }
}

/// A choice that fell short of the best.
pub struct Mistake {
    pub cost: f64,
    pub words: String,
}

/// Names the costliest few. `name` is needed where more than one person plays.
pub fn review(name: Option<&str>, mut mistakes: Vec<Mistake>) -> String {
    sort_by(&mut mistakes, |a, b| b.cost.total_cmp(&a.cost));
    let verdict = match mistakes.len() {
        0 => "no mistakes. Every choice was the best one.".to_owned(),
        1 => "one mistake.".to_owned(),
        count @ 2..=3 => format!("{count} mistakes, the costliest first."),
        count => format!("{count} mistakes. The three costliest:"),
    };
    let heading = format!("Review{}: {verdict}", name.map(|name| format!(" of {name}")).unwrap_or_default());
    mistakes.iter().take(3).fold(heading, |text, mistake| format!("{text}\n  {}", mistake.words))
}
