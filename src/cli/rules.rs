//! From a game's name and the rule flags to its rules.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use sim::jeopardy::{self, First};
use sim::tiles::{self, OneDie, Scoring};

use super::Result;
use super::failure::refuse;
use super::numbers::rule;
use crate::report::Setup;

pub const TILE_HEADING: &str = "Elimination and Shut the Box";
pub const JEOPARDY_HEADING: &str = "Dirty Dice and Pig";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Game {
    /// One player, twelve tiles: take the sum's tile or both faces' tiles, and score low
    Elimination,
    /// One player, nine tiles: take any tiles that add up to the throw, and score low
    ShutTheBox,
    /// Two players roll or hold to steal each other's points, from 100 each to 200
    DirtyDice,
    /// Two players roll or hold, and the first to 100 wins
    Pig,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Tiles,
    Jeopardy,
}

pub enum Rules {
    Tiles(Box<tiles::Rules>),
    Jeopardy(jeopardy::Rules),
}

impl Game {
    pub fn name(self) -> &'static str {
        match self {
            Self::Elimination => tiles::Game::Elimination.name(),
            Self::ShutTheBox => tiles::Game::ShutTheBox.name(),
            Self::DirtyDice => jeopardy::Game::DirtyDice.name(),
            Self::Pig => jeopardy::Game::Pig.name(),
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Elimination => "Elimination",
            Self::ShutTheBox => "Shut the Box",
            Self::DirtyDice => "Dirty Dice",
            Self::Pig => "Pig",
        }
    }

    pub fn family(self) -> Family {
        match self {
            Self::Elimination | Self::ShutTheBox => Family::Tiles,
            Self::DirtyDice | Self::Pig => Family::Jeopardy,
        }
    }

    /// Refuses any of `flags` that was given, unless this game is of their `family`.
    pub fn check_flags(self, family: Family, flags: &[(&str, bool)]) -> Result<()> {
        if let Some((flag, _)) = flags.iter().find(|(_, given)| *given && family != self.family()) {
            refuse!("{flag} is for {}, not {}", family.games(), self.name());
        }
        Ok(())
    }
}

impl Family {
    pub fn games(self) -> &'static str {
        match self {
            Self::Tiles => "elimination and shut-the-box",
            Self::Jeopardy => "dirty-dice and pig",
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Tiles => Self::Jeopardy,
            Self::Jeopardy => Self::Tiles,
        }
    }
}

/// A parser for one of the library's named values, which also lists them in the help.
macro_rules! one_of {
    ($type:ty) => {
        PossibleValuesParser::new(<$type>::ALL.iter().map(|value| value.name())).try_map(|name| name.parse::<$type>())
    };
}
pub(super) use one_of;

#[derive(Clone, Copy, Debug, Args)]
pub struct RuleFlags {
    /// Faces of a die: 2 to 12 with tiles, otherwise 2 to 20 [default: 6]
    #[arg(long, value_name = "N", value_parser = rule("from 2 to 12 with tiles, otherwise from 2 to 20"))]
    sides: Option<u32>,

    /// Tiles on the board, 1 to 16 [default: 12; 9 in shut-the-box]
    #[arg(long, value_name = "N", value_parser = rule("from 1 to 16"), help_heading = TILE_HEADING)]
    tiles: Option<u32>,
    /// Add the open tiles up, or read them as one number [default: sum]
    #[arg(long, value_name = "HOW", value_parser = one_of!(Scoring), ignore_case = true, help_heading = TILE_HEADING)]
    scoring: Option<Scoring>,
    /// Shut the Box: the most tiles in one move
    #[arg(long, value_name = "N", value_parser = rule("from 1 to 16"), help_heading = TILE_HEADING)]
    max_tiles: Option<u32>,
    /// Shut the Box: when one die is thrown [default: never]
    #[arg(long, value_name = "WHEN", value_parser = one_of!(OneDie), ignore_case = true, help_heading = TILE_HEADING)]
    one_die: Option<OneDie>,

    /// The score that wins [default: 200; 100 in pig]
    #[arg(long, value_name = "N", value_parser = rule("above --start, by 1 to 10,000"), help_heading = JEOPARDY_HEADING)]
    pub goal: Option<u32>,
    /// Each player's score at the start [default: 100; 0 in pig]
    #[arg(long, value_name = "N", value_parser = rule("from 0 to 1,000,000"), help_heading = JEOPARDY_HEADING)]
    pub start: Option<u32>,
    /// The face that forfeits the turn total [default: 3; 1 in pig]
    #[arg(long, value_name = "N", value_parser = rule("from 1 to --sides"), help_heading = JEOPARDY_HEADING)]
    bust_face: Option<u32>,
    /// What that face gains instead, 0 to 100 [default: 3; 0 in pig]
    #[arg(long, value_name = "N", value_parser = rule("from 0 to 100"), help_heading = JEOPARDY_HEADING)]
    bust_points: Option<u32>,
    /// Who moves first [default: random]
    #[arg(long, value_name = "WHO", value_parser = one_of!(First), ignore_case = true, help_heading = JEOPARDY_HEADING)]
    first: Option<First>,
}

impl RuleFlags {
    pub fn build(&self, game: Game) -> Result<(Rules, Setup)> {
        let mut flags = String::new();
        for (flag, value) in self.given(game.family()).chain(self.sides.map(|sides| ("--sides", sides.to_string()))) {
            flags += &format!(" {flag} {value}");
        }
        let others: Vec<_> = self.given(game.family().other()).map(|(flag, _)| (flag, true)).collect();
        game.check_flags(game.family().other(), &others)?;

        let rules = match game {
            Game::Elimination => Rules::Tiles(self.tiles(tiles::Game::Elimination)?.into()),
            Game::ShutTheBox => Rules::Tiles(self.tiles(tiles::Game::ShutTheBox)?.into()),
            Game::DirtyDice => Rules::Jeopardy(self.jeopardy(jeopardy::Game::DirtyDice)?),
            Game::Pig => Rules::Jeopardy(self.jeopardy(jeopardy::Game::Pig)?),
        };
        let settings = match &rules {
            Rules::Tiles(rules) => rules.to_string(),
            Rules::Jeopardy(rules) => rules.to_string(),
        };
        let scoring = self.scoring.unwrap_or(Scoring::Sum);
        Ok((rules, Setup { game: game.name(), title: game.title(), rules: settings, flags, scoring }))
    }

    pub fn with_goal(self, goal: u32) -> Self {
        Self { goal: Some(goal), ..self }
    }

    fn tiles(&self, game: tiles::Game) -> sim::Result<tiles::Rules> {
        let rules = game.rules().tiles(self.tiles).sides(self.sides).scoring(self.scoring);
        rules.max_tiles(self.max_tiles).one_die(self.one_die).build()
    }

    fn jeopardy(&self, game: jeopardy::Game) -> sim::Result<jeopardy::Rules> {
        let rules = game.rules().goal(self.goal).start(self.start).sides(self.sides);
        rules.bust_face(self.bust_face).bust_points(self.bust_points).first(self.first).build()
    }

    /// The flags of one family that were given, with their values.
    fn given(&self, family: Family) -> impl Iterator<Item = (&'static str, String)> {
        fn flag(name: &'static str, value: Option<impl ToString>) -> Option<(&'static str, String)> {
            value.map(|value| (name, value.to_string()))
        }
        let flags = match family {
            Family::Tiles => vec![
                flag("--tiles", self.tiles),
                flag("--scoring", self.scoring),
                flag("--max-tiles", self.max_tiles),
                flag("--one-die", self.one_die),
            ],
            Family::Jeopardy => vec![
                flag("--goal", self.goal),
                flag("--start", self.start),
                flag("--bust-face", self.bust_face),
                flag("--bust-points", self.bust_points),
                flag("--first", self.first),
            ],
        };
        flags.into_iter().flatten()
    }
}
