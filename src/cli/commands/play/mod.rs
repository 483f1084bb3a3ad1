//! `sim play`: a person as one more player, on the same engines.

mod jeopardy;
mod sitting;
mod tiles;

use clap::Args;

use crate::Die;
use crate::cli::flags::numbers::{self, List};
use crate::cli::flags::{FileFlags, RuleFlags};
use crate::cli::terminal::prompt::Prompt;
use crate::cli::{Failure, Result};
use crate::load::{Family, Rules};
use crate::study::Setup;
use sitting::Sitting;

const PEOPLE: [&str; 6] = ["Player 1", "Player 2", "Player 3", "Player 4", "Player 5", "Player 6"];

/// The end of every game's instructions.
const OTHER_KEYS: &str = "? rates your choices, u undoes your last one, and q leaves.";

#[derive(Debug, Args)]
#[command(after_help = "At any prompt, ? rates your choices, u undoes your last one and q leaves.

Examples:
  sim play elimination
  sim play dirty-dice --goal 130 --opponent hold-at-15
  sim play pig --opponent human")]
pub struct Flags {
    /// The game to play: a name from `sim list`, or a .toml file
    game: String,
    /// A number that repeats a sitting's dice
    #[arg(long, value_name = "N", default_value = "random", value_parser = numbers::seed)]
    seed: u64,
    /// Use these faces in order, in place of random ones
    #[arg(long, value_name = "4,3,…", value_parser = numbers::list)]
    dice: Option<List>,
    /// The computer's strategy, or `human` for people at one keyboard [default: optimal; nobody in a tile game]
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(flags: Flags) -> Result<()> {
    let (game, mut prompt) = (flags.rules.game(&flags.game)?, Prompt::new());
    game.check_family(Family::Jeopardy, &[("opponent", flags.opponent.is_some() && !flags.is_among_people())])?;
    match Setup::of(&jeopardy::with_a_workable_goal(&game))? {
        (Rules::Tiles(rules), setup) => {
            let names = if flags.is_among_people() { &PEOPLE[..2] } else { &["You"] };
            Ok(tiles::sit(&rules, &setup, names, flags.sitting(rules.die())?, &mut prompt)?)
        }
        (Rules::Jeopardy(rules), _) => jeopardy::sit(&game, &rules, &flags, flags.sitting(rules.die())?, &mut prompt),
    }
}

impl Flags {
    fn is_among_people(&self) -> bool {
        let is_person = |name: &String| ["human", "person"].iter().any(|word| name.trim().eq_ignore_ascii_case(word));
        self.opponent.as_ref().is_some_and(is_person)
    }

    fn sitting(&self, die: Die) -> Result<Sitting> {
        let faces = self.dice.as_ref().map(|List(faces)| faces.iter().map(|&face| die.check_face(face)).collect());
        Ok(Sitting { seed: self.seed, faces: faces.transpose().map_err(|error| Failure::from(error).about("--dice"))? })
    }
}
