//! A flag for each rule, made from the families' tables of settings.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::numbers;
use crate::cli::Result;
use crate::load::{Family, Game};
use crate::words::grouped;
use crate::{Accepts, Setting, Value};

pub const TILE_HEADING: &str = "Tile games";
pub const JEOPARDY_HEADING: &str = "Roll-or-hold games";

const FAMILIES: [Family; 2] = [Family::Tiles, Family::Jeopardy];

pub fn heading(family: Family) -> &'static str {
    if family == Family::Tiles { TILE_HEADING } else { JEOPARDY_HEADING }
}

/// The rule flags that were given, each with its text. What that means depends on the game.
#[derive(Clone, Debug)]
pub struct RuleFlags(Vec<(&'static str, String)>);

impl RuleFlags {
    /// The game of this name, under these rules.
    pub fn game(&self, name: &str) -> Result<Game> {
        self.apply(Game::find(name)?)
    }

    pub fn apply(&self, game: Game) -> Result<Game> {
        self.0.iter().try_fold(game, |game, (flag, text)| {
            let value = value(game.setting(flag)?, text)?;
            Ok(game.with(flag, value)?)
        })
    }
}

/// Takes `10k` and `10,000` as well as all that the setting does.
pub fn value(setting: &Setting, text: &str) -> crate::Result<Value> {
    let count = numbers::count(text).and_then(|count| count.try_into().ok());
    count.map_or_else(|| setting.parse(text), |count| Ok(Value::Number(count)))
}

/// Each flag once, with the setting that it is in each family that has it.
fn by_flag() -> Vec<Vec<(Family, &'static Setting)>> {
    let mut flags: Vec<Vec<(Family, &Setting)>> = Vec::new();
    for (family, setting) in FAMILIES.into_iter().flat_map(|it| it.settings().iter().map(move |setting| (it, setting)))
    {
        match flags.iter_mut().find(|uses| uses[0].1.flag == setting.flag) {
            Some(uses) => uses.push((family, setting)),
            None => flags.push(vec![(family, setting)]),
        }
    }
    flags
}

fn flag(uses: &[(Family, &'static Setting)]) -> Arg {
    let (family, setting) = uses[0];
    let flag = Arg::new(setting.flag).long(setting.flag).help_heading((uses.len() == 1).then(|| heading(family)));
    let flag = flag.help(format!("{}{}", setting.help, limits(uses)));
    let one_of = |words: &'static [&'static str]| PossibleValuesParser::new(words).map(|word| word.to_lowercase());
    match setting.accepts {
        Accepts::Number(..) => flag.value_name("N"),
        Accepts::Word(words) => flag.value_name("WORD").value_parser(one_of(words)).ignore_case(true),
        Accepts::Switch => {
            let flag = flag.value_name("BOOL").value_parser(one_of(&["true", "false"])).ignore_case(true);
            flag.num_args(0..=1).default_missing_value("true")
        }
    }
}

/// `, 1 to 16`, or `, 2 to 12 in tile games, 2 to 20 in roll-or-hold games`.
fn limits(uses: &[(Family, &Setting)]) -> String {
    let limit = |&(family, setting): &(Family, &Setting)| {
        let Accepts::Number(least, most) = setting.accepts else { return None };
        let place = if uses.len() > 1 { format!(" in {}", heading(family).to_lowercase()) } else { String::new() };
        Some(format!(", {} to {}{place}", grouped(least), grouped(most)))
    };
    uses.iter().filter_map(limit).collect()
}

/// Adds one game's own values to the help of its rule flags.
pub fn with_defaults(command: Command, game: &Game) -> Command {
    let Ok(rules) = game.rules() else { return command };
    command.mut_args(|arg| {
        let setting = game.family().settings().iter().find(|setting| arg.get_id() == setting.flag);
        match setting.and_then(|setting| rules.get(setting.key)).zip(arg.get_help()) {
            Some((value, help)) => {
                let help = format!("{help} [default: {value}]");
                arg.help(help)
            }
            None => arg,
        }
    })
}

impl Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        command.args(by_flag().iter().map(|uses| flag(uses)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let flags = by_flag().into_iter().map(|uses| uses[0].1.flag);
        Ok(Self(flags.filter_map(|flag| Some((flag, matches.get_one::<String>(flag)?.clone()))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
