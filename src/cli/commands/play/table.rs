//! What stays the same through a sitting at a jeopardy game: the goal, the company and the solution.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::cli::flags::numbers;
use crate::cli::terminal::prompt::Prompt;
use crate::cli::terminal::{Progress, console};
use crate::cli::wording::with_flags;
use crate::cli::{Failure, Result};
use crate::jeopardy::{self, HoldAt, Policy, Rules, Seat, Solution};
use crate::load::{self, Game, JeopardyName, Loaded, Loader, Name, Options};
use crate::report::text;
use crate::study::{Setup, Standpoint};
use crate::words::roughly;
use crate::{Error, Measure, Task, Value, Watcher};

/// How far above the start a goal is offered, where the usual one is out of reach.
const USUAL_SPAN: u32 = 100;
const SHORT_SPAN: u32 = 30;

/// In the units of [`jeopardy::evaluation_cost`]: a wait that nobody notices.
const QUICK: u64 = 500_000_000;

pub struct Table {
    pub rules: Rules,
    pub setup: Setup,
    pub company: Company<Box<Loaded<JeopardyName>>>,
    /// Worked out when it is first needed, since a large game takes a while.
    solution: OnceCell<crate::Result<Arc<Solution>>>,
}

/// Who has the other seats.
pub enum Company<C> {
    Computer(C),
    People,
    Nobody,
}

/// The company as it was asked for. With no name, the computer plays as well as the game's size allows.
pub type Invited = Company<Option<Name<JeopardyName>>>;

impl Table {
    /// Asks for the goal of Pig or Dirty Dice, unless a flag has set it. Leaving then gives no table.
    pub fn lay(game: &Game, invited: &Invited, options: &Options, prompt: &mut Prompt) -> Result<Option<Self>> {
        let set = |game: &Game| Self::set(game, invited, options);
        let is_settled = changed(game, "goal").is_some() || game.name().parse::<jeopardy::Game>().is_err();
        if is_settled {
            return set(game).map(Some);
        }
        match ask_goal(game, &rules_of(&with_a_workable_goal(game))?.0, prompt, set) {
            Err(Error::Stopped) => Ok(None),
            asked => asked?.map(Some),
        }
    }

    fn set(game: &Game, invited: &Invited, options: &Options) -> Result<Self> {
        let ((rules, setup), progress) = (rules_of(game)?, Progress::new());
        let (loader, solution) = (Loader::new(options, &progress), OnceCell::new());
        let company = match invited {
            Company::People => Company::People,
            Company::Nobody => Company::Nobody,
            Company::Computer(name) => {
                let best =
                    if Solution::cost(&rules).is_some() { JeopardyName::Optimal } else { JeopardyName::BestTurn };
                let name = name.clone().unwrap_or(Name::BuiltIn(best));
                let computer = loader.jeopardy(&rules, &name, None)?;
                if name.is(JeopardyName::Optimal) {
                    solution.get_or_init(|| loader.jeopardy_solution(&rules));
                }
                Company::Computer(computer.into())
            }
        };
        let notices = loader.finish(game)?;
        drop(progress);
        console::notify(&notices);
        Ok(Self { rules, setup, company, solution })
    }

    /// The policy that plays this seat, unless a person does.
    pub fn computer(&self, seat: Seat) -> Option<&Policy> {
        match (&self.company, seat) {
            (Company::Computer(computer), Seat::Opponent) => Some(&computer.policy),
            _ => None,
        }
    }

    pub fn solution(&self) -> Result<&Solution, String> {
        let solve = || {
            let progress = Progress::new();
            progress.begin(Task::Solving);
            Solution::optimal(&self.rules, &progress).map(Arc::new)
        };
        self.solution.get_or_init(solve).as_deref().map_err(|why| with_flags(&why.to_string()))
    }

    pub fn advice(&self, at: &Standpoint) -> String {
        let rate = |solution: &Solution| at.rate(solution).map(|rated| text::choices(solution.measure(), &rated));
        let advice = self.solution().and_then(|solution| rate(solution).map_err(|why| why.to_string()));
        advice.unwrap_or_else(|why| format!("There is no advice: {why}."))
    }
}

/// The goal is still to be asked for, so a `--start` past the usual goal is no error.
pub fn with_a_workable_goal(game: &Game) -> Game {
    let start = changed(game, "start").filter(|_| changed(game, "goal").is_none() && game.rules().is_err());
    start.and_then(|start| with_goal(game, start + USUAL_SPAN).ok()).unwrap_or_else(|| game.clone())
}

fn changed(game: &Game, key: &str) -> Option<u32> {
    game.changes().find(|(setting, _)| setting.key == key)?.1.number()
}

fn with_goal(game: &Game, goal: u32) -> Result<Game> {
    Ok(game.clone().with("goal", Value::Number(goal.into()))?)
}

fn rules_of(game: &Game) -> Result<(Rules, Setup)> {
    match Setup::of(game)? {
        (load::Rules::Jeopardy(rules), setup) => Ok((rules, setup)),
        (load::Rules::Tiles(_), _) => unreachable!("a table is laid for a jeopardy game"),
    }
}

/// Asks again while the goal is at fault. Any other failure comes back inside.
fn ask_goal(
    game: &Game,
    offered: &Rules,
    prompt: &mut Prompt,
    set: impl Fn(&Game) -> Result<Table>,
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
        match with_goal(game, goal).and_then(|game| set(&game)) {
            Err(Failure::Usage(why)) => Err(format!("That cannot work: {why}.")),
            table => Ok(table),
        }
    })
}

/// The length of a game between sensible players.
fn mean_turns(game: &Game, goal: u32) -> Option<String> {
    let (rules, _) = rules_of(&with_goal(game, goal).ok()?).ok()?;
    let sensible = Policy::new(&rules, &HoldAt(rules.break_even())).ok()?;
    jeopardy::evaluation_cost([&sensible; 2]).filter(|&cost| cost < QUICK)?;
    let exact = jeopardy::evaluate([&sensible; 2], &()).ok()?;
    Some(roughly(exact.figures()[&Measure::MeanTurns].round()))
}
