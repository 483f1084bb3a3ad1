//! `sim play`: people as players, on the same engines.

use std::sync::Arc;

use clap::Args;

use super::rule_flags::RuleFlags;
use super::terminal::prompt::Prompt;
use super::terminal::{Progress, console};
use super::{Failure, Result, rounds};
use crate::load::{Game, Options};
use crate::study::play::{Opponents, Play, Seating};
use crate::words::roughly;
use crate::{Error, Key, Value, typed};

/// The games whose goal is asked for, unless a flag has set it.
const OPEN_ENDED: [&str; 2] = ["dirty-dice", "pig"];
/// How far above the start a goal is offered, where the usual one is out of reach.
const USUAL_SPAN: u32 = 100;
const SHORT_SPAN: u32 = 30;

#[derive(Debug, Args)]
#[command(
    after_help = "At any prompt, ? rates your choices and a second ? shows why, u undoes your last one and q leaves.

Examples:
  sim play elimination
  sim play dirty-dice --goal 130 --opponent hold-at-15
  sim play farkle --goal 2000
  sim play pig --opponent human
  sim play yahtzee --opponent optimal"
)]
pub struct Flags {
    /// The game to play: a name from `sim list`, or a .toml or .rhai file
    game: String,
    /// A number that repeats a sitting's dice
    #[arg(long, value_name = "N", default_value = "random", value_parser = typed::seed)]
    seed: u64,
    /// Use these faces in order, in place of random ones
    #[arg(long, value_name = "4,3,…")]
    dice: Option<String>,
    /// The computer's strategy, or `human` for people at one keyboard [default: optimal; nobody in a game for one]
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    options: Options,
}

pub fn run(flags: Flags) -> Result<()> {
    let game = flags.rules.apply(Game::find(&flags.game)?)?.with_constants(&flags.options.set)?;
    let asks_for_the_goal = OPEN_ENDED.contains(&game.name()) && changed(&game, "goal").is_none();
    let mut request = Play::new(if asks_for_the_goal { with_a_workable_goal(game)? } else { game });
    request.options = flags.options;
    request.opponents = match flags.opponent {
        Some(name) if ["human", "person"].iter().any(|word| name.trim().eq_ignore_ascii_case(word)) => {
            Opponents::People
        }
        Some(name) => Opponents::Computer(name.into()),
        None => Opponents::Usual,
    };

    if matches!(request.opponents, Opponents::People) {
        request.people = 2;
    }
    request.check()?;
    let rules = request.game.rules()?;
    let faces = flags.dice.map(|typed| rules.typed_faces(&typed).map_err(|error| error.about(Key::Option("dice"))));
    let faces = faces.transpose()?;

    let prompt = Prompt::new();
    let seated = match if asks_for_the_goal { ask_goal(&request, &prompt) } else { Ok(seat(&request)) } {
        Err(Error::Stopped) => return Ok(prompt.say("Goodbye.")?),
        asked => asked??,
    };
    Ok(rounds::play(&seated, flags.seed, faces, &prompt)?)
}

fn seat(request: &Play) -> Result<Arc<Seating>> {
    let seated = request.run(&Progress::new())?;
    console::notify(&seated.notices);
    Ok(seated)
}

/// The goal is still to be asked for, so a start past the usual goal is no error.
fn with_a_workable_goal(game: Game) -> Result<Game> {
    let start = changed(&game, "start").filter(|_| game.rules().is_err());
    start.into_iter().try_fold(game, |game, start| with_goal(game, start + USUAL_SPAN))
}

fn changed(game: &Game, key: &str) -> Option<u32> {
    game.changes().iter().find(|(setting, _)| setting.key == key)?.1.number()
}

fn with_goal(game: Game, goal: u32) -> Result<Game> {
    Ok(game.with_value("goal", Value::Number(goal.into()))?)
}

/// Asks again while the goal is at fault. Any other failure comes back inside.
fn ask_goal(request: &Play, prompt: &Prompt) -> crate::Result<Result<Arc<Seating>>> {
    let facts = &request.game.rules()?.facts;
    let value = |key| facts.value(key)?.number();
    let [start, usual]: [u32; 2] = ["start", "goal"].map(|key| value(key).unwrap_or(0));
    let to = |goal| with_goal(request.game.clone(), goal).map(|game| Play { game, ..request.clone() });
    let turns = |goal| Some(roughly(to(goal).ok()?.game.rules().ok()?.race()?.typical_turns()?.round()));
    if let Some(usual_turns) = turns(usual) {
        let short = start + SHORT_SPAN;
        let quicker = turns(short).filter(|_| short < usual);
        let quicker = quicker.map(|turns| format!(" For a short game try {short}: about {turns} turns."));
        prompt.say(&format!("A game to {usual} takes about {usual_turns} turns.{}", quicker.unwrap_or_default()))?;
    }
    prompt.ask_once(&format!("Goal? [{usual}]"), |answer| {
        let above_the_start = typed::within(u64::from(start) + 1..=u32::MAX.into());
        let goal = if answer.is_empty() { Ok(usual) } else { above_the_start(answer) };
        let goal = goal.map_err(|_| format!("The goal must be a number above {start}. Press Enter for {usual}."))?;
        match to(goal).and_then(|request| seat(&request)) {
            Err(Failure::Usage(why)) => Err(format!("That cannot work: {why}.")),
            seated => Ok(seated),
        }
    })
}
