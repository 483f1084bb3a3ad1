//! `sim play`: a person as one more player, on the same engines.

mod jeopardy;
mod tiles;

use clap::Args;

use crate::cli::flags::numbers::{self, List};
use crate::cli::flags::{JEOPARDY_HEADING, RuleFlags};
use crate::cli::terminal::prompt::{self, Prompt};
use crate::cli::{Failure, Result};
use crate::load::{Family, Rules};
use crate::study::Setup;
use crate::{Dice, Die, Error};

#[derive(Debug, Args)]
#[command(after_help = "At any prompt, ? rates your choices and q leaves.

Examples:
  sim play elimination
  sim play dirty-dice --goal 130 --opponent hold-at-15")]
pub struct Flags {
    /// The game to play: a name from `sim list`, or a .toml file
    game: String,
    /// A number that repeats a sitting's dice
    #[arg(long, value_name = "N", default_value = "random", value_parser = numbers::seed)]
    seed: u64,
    /// Use these faces in order, in place of random ones
    #[arg(long, value_name = "4,3,…", value_parser = numbers::list)]
    dice: Option<List>,
    /// The computer's strategy [default: optimal]
    #[arg(long, value_name = "NAME", help_heading = JEOPARDY_HEADING)]
    opponent: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(flags: Flags) -> Result<()> {
    let (game, mut prompt) = (flags.rules.game(&flags.game)?, Prompt::new());
    game.check_family(Family::Jeopardy, &[("opponent", flags.opponent.is_some())])?;
    match Setup::of(&jeopardy::with_a_workable_goal(&game))? {
        (Rules::Tiles(rules), setup) => tiles::sit(&rules, &setup, Sitting::new(&flags, rules.die())?, &mut prompt),
        (Rules::Jeopardy(rules), _) => {
            jeopardy::sit(&game, &rules, &flags, Sitting::new(&flags, rules.die())?, &mut prompt)
        }
    }
}

/// The dice of one game after another.
struct Sitting {
    seed: u64,
    /// What is left of `--dice`.
    faces: Option<Vec<u8>>,
}

impl Sitting {
    fn new(flags: &Flags, die: Die) -> Result<Self> {
        let faces = flags.dice.as_ref().map(|List(faces)| faces.iter().map(|&face| die.check_face(face)).collect());
        Ok(Self { seed: flags.seed, faces: faces.transpose().map_err(|error| Failure::from(error).about("--dice"))? })
    }

    /// Plays games until the person has had enough, or the supplied dice run out.
    fn play(
        mut self,
        prompt: &mut Prompt,
        mut game: impl FnMut(&mut Prompt, &mut Dice) -> crate::Result<()>,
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
