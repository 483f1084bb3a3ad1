//! A flag for each rule, made from the families' tables of settings.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use sim_engine::Accepts;

use crate::family::{FAMILIES, Family};
use crate::load::Game;
use crate::words::grouped;
use crate::{Result, Setting};

/// The place of the rules among the flags of the help: after a command's own.
const IN_HELP: usize = 50;

/// The rule flags that were given, each with its text. What that means depends on the game.
#[derive(Clone, Debug)]
pub struct RuleFlags(Vec<(&'static str, String)>);

impl RuleFlags {
    pub fn apply(&self, game: Game) -> Result<Game> {
        self.0.iter().try_fold(game, |game, (flag, text)| game.with(flag, text))
    }
}

/// The family whose name an option or a rule stands under in the help, if no other has it.
pub fn heading(key: &str) -> Option<&'static str> {
    match Family::with_key(key).collect::<Vec<_>>()[..] {
        [only] => Some(only.title),
        _ => None,
    }
}

/// Each flag once, with the setting that it is in each family that has it.
fn by_flag() -> Vec<Vec<(&'static Family, Setting)>> {
    let mut flags: Vec<Vec<(&'static Family, Setting)>> = Vec::new();
    for (family, setting) in FAMILIES.iter().flat_map(|&it| it.settings.iter().map(move |&setting| (it, setting))) {
        match flags.iter_mut().find(|uses| uses[0].1.flag == setting.flag) {
            Some(uses) => uses.push((family, setting)),
            None => flags.push(vec![(family, setting)]),
        }
    }
    flags
}

fn flag(uses: &[(&'static Family, Setting)]) -> Arg {
    let (_, setting) = uses[0];
    let flag = Arg::new(setting.flag).long(setting.flag).help_heading(heading(setting.key));
    let flag = flag.help(format!("{}{}", setting.help, limits(uses)));
    let one_of = |words: &'static [&'static str]| PossibleValuesParser::new(words).map(|word| word.to_lowercase());
    match setting.accepts {
        Accepts::Word(words) => flag.value_name("WORD").value_parser(one_of(words)).ignore_case(true),
        Accepts::Switch => {
            let flag = flag.value_name("BOOL").value_parser(one_of(&["true", "false"])).ignore_case(true);
            flag.num_args(0..=1).default_missing_value("true")
        }
        Accepts::Name => flag.value_name("NAME"),
        _ => flag.value_name("N"),
    }
}

/// `, 1 to 16`, or `, 2 to 12 in tile games, 2 to 20 in roll-or-hold games`.
fn limits(uses: &[(&'static Family, Setting)]) -> String {
    let limit = |&(family, setting): &(&'static Family, Setting)| {
        let Accepts::Number(least, most) = setting.accepts else { return None };
        let place = if uses.len() > 1 { format!(" in {}", family.title.to_lowercase()) } else { String::new() };
        let range = setting.limits.map_or_else(|| format!("{} to {}", grouped(least), grouped(most)), String::from);
        Some(format!(", {range}{place}"))
    };
    uses.iter().filter_map(limit).collect()
}

/// Adds one game's own values to the help of its rule flags.
pub fn with_defaults(command: Command, game: &Game) -> Command {
    let Ok(rules) = game.rules() else { return command };
    let values = &rules.facts.values;
    command.mut_args(|arg| match values.iter().find(|(setting, _)| arg.get_id() == setting.flag).zip(arg.get_help()) {
        Some(((_, value), help)) => {
            let help = format!("{help} [default: {value}]");
            arg.help(help)
        }
        None => arg,
    })
}

impl Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        command.args(by_flag().iter().zip(IN_HELP..).map(|(uses, place)| flag(uses).display_order(place)))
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
