//! The flags that several requests share, or that come from the families.

use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::Aim;
use crate::family::{FAMILIES, Form, PositionKey};
use crate::model::Position;

pub const STRATEGY: &str = "A name from `sim list`, a .py or .rhai script, or a policy table [default: greedy-sum; \
                            hold-at-21 in dirty-dice, hold-at-20 in pig, optimal in scripted games, best-turn in others]";
pub const OPPONENT: &str = "The other players' strategy [default: hold-at-21 in dirty-dice, hold-at-20 in pig, optimal in scripted games, otherwise best-turn]";

pub fn aim() -> impl TypedValueParser<Value = Aim> {
    PossibleValuesParser::new(Aim::ALL.iter().map(|aim| aim.name())).try_map(|name| name.parse::<Aim>())
}

/// Each key of any family's positions, once.
fn position_keys() -> Vec<&'static PositionKey> {
    let mut keys: Vec<&PositionKey> = Vec::new();
    for key in FAMILIES.iter().flat_map(|family| family.position) {
        if keys.iter().all(|known| known.key != key.key) {
            keys.push(key);
        }
    }
    keys
}

fn flag(PositionKey { key, form, help }: &'static PositionKey) -> Arg {
    let flag = Arg::new(key).long(key.replace('_', "-")).help(help);
    match form {
        Form::One(name) => flag.value_name(name),
        Form::Several(name) => flag.value_name(name).num_args(1..).action(clap::ArgAction::Append),
        Form::Truth => flag
            .value_name("BOOL")
            .num_args(0..=1)
            .default_missing_value("true")
            .value_parser(BoolishValueParser::new().map(|truth| truth.to_string()))
            .hide_possible_values(true),
    }
}

impl Args for Position {
    fn augment_args(command: Command) -> Command {
        command.args(position_keys().into_iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Position {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut position = Self::default();
        for PositionKey { key, .. } in position_keys() {
            if let Some(values) = matches.get_many::<String>(key) {
                position = position.with(key, values.cloned().collect::<Vec<_>>().join(","));
            }
        }
        Ok(position)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
