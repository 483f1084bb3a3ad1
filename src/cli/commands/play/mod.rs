//! `sim play`: people as players, on the same engines.

mod jeopardy;
mod sitting;
mod table;
mod tiles;

use clap::Args;

use crate::cli::flags::{FileFlags, RuleFlags, numbers};
use crate::cli::terminal::prompt::Prompt;
use crate::cli::{Failure, Result};
use crate::load::{self, Contender, Family, JeopardyName, Name, Rules};
use crate::study::{Setup, typed_faces};
use sitting::Sitting;
use table::{Company, Invited, Table};

/// The end of every game's instructions.
const OTHER_KEYS: &str = "? rates your choices, u undoes your last one, and q leaves.";

#[derive(Debug, Args)]
#[command(after_help = "At any prompt, ? rates your choices, u undoes your last one and q leaves.

Examples:
  sim play elimination
  sim play dirty-dice --goal 130 --opponent hold-at-15
  sim play farkle --goal 2000
  sim play pig --opponent human")]
pub struct Flags {
    /// The game to play: a name from `sim list`, or a .toml file
    game: String,
    /// A number that repeats a sitting's dice
    #[arg(long, value_name = "N", default_value = "random", value_parser = numbers::seed)]
    seed: u64,
    /// Use these faces in order, in place of random ones
    #[arg(long, value_name = "4,3,…")]
    dice: Option<String>,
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
    let (rules, setup) = Setup::of(&table::with_a_workable_goal(&game))?;
    let faces = flags.dice.as_ref().map(|typed| faces(&rules, typed).map_err(|failure| failure.about("--dice")));
    let sitting = Sitting { seed: flags.seed, faces: faces.transpose()? };
    Ok(match rules {
        Rules::Tiles(rules) => {
            let names: &[&str] = if flags.is_among_people() { &["Player 1", "Player 2"] } else { &["You"] };
            tiles::sit(&rules, &setup, names, sitting, &mut prompt)
        }
        Rules::Jeopardy(rules) => {
            match Table::lay(&game, &flags.company(&rules)?, &flags.files.options(), &mut prompt)? {
                Some(table) => jeopardy::sit(&table, game.about(), sitting, &mut prompt),
                None => prompt.say("Goodbye."),
            }
        }
    }?)
}

fn faces(rules: &Rules, typed: &str) -> Result<Vec<u8>> {
    let die = match rules {
        Rules::Tiles(rules) => rules.die(),
        Rules::Jeopardy(rules) if rules.is_simple() => rules.die(),
        Rules::Jeopardy(rules) => return Ok(typed_faces(rules, typed)?),
    };
    let faces = numbers::list(typed).map_err(Failure::Usage)?.0;
    Ok(faces.into_iter().map(|face| die.check_face(face)).collect::<crate::Result<_>>()?)
}

impl Flags {
    fn is_among_people(&self) -> bool {
        let is_person = |name: &String| ["human", "person"].iter().any(|word| name.trim().eq_ignore_ascii_case(word));
        self.opponent.as_ref().is_some_and(is_person)
    }

    fn company(&self, rules: &crate::jeopardy::Rules) -> Result<Invited> {
        load::check_opponent(rules, self.opponent.is_some())?;
        let name = |name: &String| Name::opponent(Some(&Contender::from(name.as_str())), JeopardyName::Optimal);
        Ok(match rules.players() {
            1 => Company::Nobody,
            _ if self.is_among_people() => Company::People,
            _ => Company::Computer(self.opponent.as_ref().map(name).transpose()?),
        })
    }
}
