//! A person against the computer at Dirty Dice or Pig.

use std::cell::OnceCell;
use std::sync::Arc;

use super::Flags;
use super::sitting::{Mistake, Sitting, review};
use crate::cli::flags::numbers;
use crate::cli::terminal::prompt::{Prompt, asks_for_advice};
use crate::cli::terminal::{Progress, console};
use crate::cli::{Failure, Result};
use crate::jeopardy::{self, Choice, Event, HoldAt, Players, Policy, Position, Rules, Seat, Solution, Turn};
use crate::load::{self, Contender, Game, JeopardyName, Loader, Name, Options};
use crate::report::text::{self, JeopardyStory};
use crate::study::{Rated, Setup, Situation};
use crate::words::{Scale, roughly};
use crate::{Error, Measure, Run, Task, Value, Watcher};

/// How far above the start a goal is offered, where the usual one is out of reach.
const USUAL_SPAN: u32 = 100;
const SHORT_SPAN: u32 = 30;

/// The goal is still to be asked for, so a `--start` past the usual goal is no error.
pub fn with_a_workable_goal(game: &Game) -> Game {
    let start = changed(game, "start").filter(|_| changed(game, "goal").is_none() && game.rules().is_err());
    start.and_then(|start| with_goal(game, start + USUAL_SPAN).ok()).unwrap_or_else(|| game.clone())
}

fn changed(game: &Game, key: &str) -> Option<u32> {
    game.changes().find(|(setting, _)| setting.key == key)?.1.number()
}

fn with_goal(game: &Game, goal: u32) -> crate::Result<Game> {
    game.clone().with("goal", Value::Number(goal.into()))
}

pub fn sit(game: &Game, offered: &Rules, flags: &Flags, sitting: Sitting, prompt: &mut Prompt) -> Result<()> {
    let name = Name::opponent(flags.opponent.clone().map(Contender::from).as_ref(), JeopardyName::Optimal)?;
    let options = flags.files.clone().options();
    let table = match changed(game, "goal") {
        Some(goal) => Table::set(game, goal, &name, &options),
        None => match ask_goal(offered, game, &name, &options, prompt) {
            Err(Error::Stopped) => return Ok(prompt.say("Goodbye.")?),
            asked => asked?,
        },
    }?;
    let rules = table.computer.rules();
    prompt
        .say(&text::heading(&table.setup, &format!("you against the computer, which plays {}", name.entry().label)))?;
    prompt.say(&how_to_play(rules))?;

    Ok(sitting.play(prompt, |prompt, dice| {
        let story = JeopardyStory::new(rules, ["You", "Computer"]);
        let mut game = Bout { table: &table, story, prompt, choices: Vec::new() };
        let outcome = jeopardy::loop_game(rules, &mut game, dice, Run::DEFAULT_MAX_TURNS)?;
        game.prompt.say(&game.story.ending(&outcome))?;
        match table.solution() {
            Ok(solution) => game.prompt.say(&review(None, mistakes(solution, &game.choices)?)),
            Err(why) => game.prompt.say(&format!("There is no review: {why}.")),
        }
    })?)
}

fn how_to_play(rules: &Rules) -> String {
    let gains = if rules.steals() { "steals" } else { "scores" };
    let consolation = match rules.bust_points() {
        0 => String::new(),
        points => format!(" and {gains} {points} instead"),
    };
    format!(
        "Each roll adds to your turn total, and holding {gains} it. A {} loses it{consolation}.\nThe first to {} wins.\n\
         Type r or 0 to roll, and h or 1 to hold. ? rates your choices, and q leaves.",
        rules.bust_face(),
        rules.goal()
    )
}

/// Asks again while the goal is at fault. Any other failure comes back inside.
fn ask_goal(
    offered: &Rules,
    game: &Game,
    name: &Name<JeopardyName>,
    options: &Options,
    prompt: &mut Prompt,
) -> crate::Result<Result<Table>> {
    let (usual, short) = (offered.goal() as u32, offered.start() as u32 + SHORT_SPAN);
    if let Some(turns) = mean_turns(game, usual) {
        let quicker = mean_turns(game, short).filter(|_| short < usual);
        let quicker = quicker.map(|turns| format!(" For a short game try {short}: about {turns} turns."));
        prompt.say(&format!("A game to {usual} takes about {turns} turns.{}", quicker.unwrap_or_default()))?;
    }
    prompt.ask(&format!("Goal? [{usual}]"), |answer| {
        let start = offered.start() as u64;
        let goal = if answer.is_empty() { Ok(usual) } else { numbers::within(start + 1..=u32::MAX.into())(answer) };
        let goal = goal.map_err(|_| format!("The goal must be a number above {start}. Enter takes {usual}."))?;
        match Table::set(game, goal, name, options) {
            Err(Failure::Usage(why)) => Err(format!("That cannot work: {why}.")),
            table => Ok(table),
        }
    })
}

/// The length of a game between two sensible players.
fn mean_turns(game: &Game, goal: u32) -> Option<String> {
    let (rules, _) = rules_to(game, goal).ok()?;
    let sensible = Policy::new(&rules, &HoldAt(rules.break_even())).ok()?;
    let exact = jeopardy::evaluate([&sensible; 2], &()).ok()?;
    Some(roughly(exact.figures()[&Measure::MeanTurns].round()))
}

fn rules_to(game: &Game, goal: u32) -> Result<(Rules, Setup)> {
    match Setup::of(&with_goal(game, goal)?)? {
        (load::Rules::Jeopardy(rules), setup) => Ok((rules, setup)),
        (load::Rules::Tiles(_), _) => unreachable!("a tile game refuses a goal"),
    }
}

/// What stays the same through a sitting.
struct Table {
    setup: Setup,
    computer: Policy,
    /// Worked out when it is first needed, since a large game takes a while.
    solution: OnceCell<crate::Result<Arc<Solution>>>,
}

impl Table {
    fn set(game: &Game, goal: u32, name: &Name<JeopardyName>, options: &Options) -> Result<Self> {
        let (rules, setup) = rules_to(game, goal)?;
        let progress = Progress::new();
        let (loader, solution) = (Loader::new(options, &progress), OnceCell::new());
        let computer = loader.jeopardy(&rules, name, None)?.policy;
        if name.is(JeopardyName::Optimal) {
            solution.get_or_init(|| loader.jeopardy_solution(&rules));
        }
        let notices = loader.finish()?;
        drop(progress);
        console::notify(&notices);
        Ok(Self { setup, computer, solution })
    }

    fn solution(&self) -> Result<&Solution, &Error> {
        let solve = || {
            let progress = Progress::new();
            progress.begin(Task::Solving);
            Solution::optimal(self.computer.rules(), &progress).map(Arc::new)
        };
        self.solution.get_or_init(solve).as_deref()
    }

    fn advice(&self, turn: &Turn) -> String {
        match self.solution().map(|solution| solution.advise(turn.position(), turn.total())) {
            Ok(Ok(rated)) => text::choices(Measure::WinRate, &Rated::of_jeopardy(&rated)),
            Ok(Err(ref why)) | Err(&ref why) => format!("There is no advice: {why}."),
        }
    }
}

struct Bout<'a> {
    table: &'a Table,
    story: JeopardyStory<'a>,
    prompt: &'a mut Prompt,
    /// The person's, each with its position and turn total.
    choices: Vec<(Position, u32, Choice)>,
}

impl Players for Bout<'_> {
    fn choose(&mut self, seat: Seat, turn: &Turn) -> crate::Result<Choice> {
        if seat == Seat::Opponent {
            return self.table.computer.choice(turn);
        }
        let wins = if turn.total() >= turn.rules().need(turn.position()) { "Holding now wins. " } else { "" };
        let choice = self.prompt.ask(&format!("  {wins}Roll or hold? [r/h]"), |answer| match answer {
            "0" | "r" | "roll" => Ok(Choice::Roll),
            "1" | "h" | "hold" => Ok(Choice::Hold),
            _ if asks_for_advice(answer) => Err(self.table.advice(turn)),
            _ => Err("  Type r or 0 to roll, h or 1 to hold, ? for advice or q to leave.".into()),
        })?;
        self.choices.push((turn.position(), turn.total(), choice));
        Ok(choice)
    }

    fn observe(&mut self, seat: Seat, event: Event) -> crate::Result<()> {
        self.prompt.say(&self.story.tell(seat, event))
    }
}

fn mistakes(solution: &Solution, choices: &[(Position, u32, Choice)]) -> crate::Result<Vec<Mistake>> {
    let mut mistakes = Vec::new();
    for &(position, total, choice) in choices {
        let [best, other] = solution.advise(position, total)?;
        if choice == other.choice && other.cost > 0.0 {
            let (position, cost) =
                (text::situation(&Situation::Jeopardy { position, total }), Scale::brief(Measure::WinRate, other.cost));
            let words = format!(
                "{position}:\n    {} was better than {choice}, by {cost} in the chance of winning.",
                best.choice
            );
            mistakes.push(Mistake { cost: other.cost, words });
        }
    }
    Ok(mistakes)
}
