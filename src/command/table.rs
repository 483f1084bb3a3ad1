//! Every command: its help, its outputs, and how those bear on its request.

use clap::Args;

use super::{Call, Command, Games, Prepared};
use crate::family::EachGame;
use crate::report::Report;
use crate::report::output::Output;
use crate::study::{Advise, Balance, Compare, FindCard, Replay, Review, Simulate, Solve, Sweep};
use crate::study::{PreparedComparison, PreparedSimulation, policy_tables};
use crate::{Error, Key, Notice, Result, Watcher, message};

const RESULTS: (Output, &str) = (
    Output::Csv,
    "Where the CSV goes, or the JSON if it ends in .json; - is standard output [default: a new name in results/]",
);
const PLOT: (Output, &str) = (Output::Plot, "Draw the result");

/// At a terminal, this command goes by the name of its game.
pub static SIMULATE: Command = Command {
    name: "simulate",
    about: "Simulate",
    examples: "",
    outputs: &[
        RESULTS,
        PLOT,
        (Output::Log, "Write a CSV row for each game"),
        (Output::Convergence, "Draw the estimate and its interval as the games add up"),
    ],
    request: Simulate::augment_args,
    prepare: simulate,
};

/// The others, in the order of the help.
pub static COMMANDS: [Command; 8] = [
    Command {
        name: "compare",
        about: "Rank strategies, and tell real gaps from noise",
        examples: "Examples:
  sim compare dirty-dice hold-at-15..25
  sim compare dirty-dice hold-at-10..40 --opponent optimal --exact --plot thresholds.svg
  sim compare elimination greedy-sum prefer-double optimal",
        outputs: &[
            RESULTS,
            PLOT,
            (
                Output::Standings,
                "Write a CSV row for each entry, skipped ones too, with its rank, its result and its costliest habit",
            ),
            (Output::Leaderboard, "Draw a plain bar for each entry, in the order of their ranks"),
        ],
        request: Compare::augment_args,
        prepare: compare,
    },
    Command {
        name: "solve",
        about: "Work out exact figures, or how to play perfectly",
        examples: "Examples:
  sim solve dirty-dice
  sim solve dirty-dice --strategy hold-at-22 --opponent hold-at-21
  sim solve pig --strategy hold-at-20 --turn
  sim solve shut-the-box --policy optimal.csv
  sim solve yacht --plot scores.svg",
        outputs: &[
            (Output::Csv, "Write the exact score distribution as CSV; - is standard output"),
            PLOT,
            (Output::Policy, "Write the strategy's choice for every position"),
            (Output::Values, "Write the value of every position under perfect play, or under best-response"),
            (Output::Lengths, "Write the exact chance of each length of game"),
        ],
        request: Solve::augment_args,
        prepare: solve,
    },
    Command {
        name: "review",
        about: "Show where a strategy loses, and how much",
        examples: "Examples:
  sim review pig --strategy hold-at-20
  sim review pig --strategy hold-at-25 --opponent hold-at-20 --plot losses.svg
  sim review shut-the-box --strategy highest-tile --rank-by clear -o losses.csv
  sim review yacht --strategy best-turn -n 1000",
        outputs: &[(Output::Csv, "Write every position that has a loss as CSV; - is standard output"), PLOT],
        request: Review::augment_args,
        prepare: |call, watcher| done(call.request(Review::new)?.run(watcher)),
    },
    Command {
        name: "sweep",
        about: "Try a range of values for a rule, or for a number in your strategy",
        examples: "Examples:
  sim sweep pig --vary head_start=0..8
  sim sweep dirty-dice --vary goal=120..160:20 --vary head_start=0..8:2 --plot fair.svg
  sim sweep great-rolled-ones --vary strikes.limit=2..4
  sim sweep elimination --vary face_move=both,doubles,open,one",
        outputs: &[(Output::Csv, "Write a CSV row for each point and figure; - is standard output"), PLOT],
        request: Sweep::augment_args,
        prepare: |call, _| Ok(Prepared::Games(Box::new(call.request(Sweep::new)?))),
    },
    Command {
        name: "balance",
        about: "Tell whether a game is fair, tense, and worth playing well",
        examples: "Examples:
  sim balance dirty-dice --goal 130
  sim balance pig --players 4 --plot balance.svg
  sim balance elimination --strategy greedy",
        outputs: &[(Output::Csv, "Write a CSV row for each figure; - is standard output"), PLOT],
        request: Balance::augment_args,
        prepare: |call, watcher| done(call.request(Balance::new)?.run(watcher)),
    },
    Command {
        name: "card",
        about: "Find a good strategy that is short enough to remember",
        examples: "Examples:
  sim card pig --plot card.svg
  sim card dirty-dice --size 6 --script card.rhai
  sim card shut-the-box --rank-by clear",
        outputs: &[
            (Output::Csv, "Write the card's numbers as CSV; - is standard output"),
            (Output::Plot, "Draw the card, for printing"),
            (Output::Script, "Write the card as a script that gives the same figures"),
        ],
        request: FindCard::augment_args,
        prepare: |call, watcher| done(call.request(FindCard::new)?.run(watcher)),
    },
    Command {
        name: "advise",
        about: "Rate the choices in one position",
        examples: "Examples:
  sim advise elimination --open 1,2,3,5,9 --dice 2,3
  sim advise dirty-dice --score 130 --total 18
  sim advise pig --score 40 --opponent-score 62 --total 18
  sim advise farkle --goal 2000 --total 300 --dice 3
  sim advise farkle --goal 2000 --throw '1 1 5 2 3 4'
  sim advise yahtzee --filled sixes=18,chance=22 --throw 1 1 6 6 6 --rolls-left 2
  sim advise hog --at 'scores=[40,62], me=0'",
        outputs: &[],
        request: Advise::augment_args,
        prepare: |call, watcher| done(call.request(Advise::new)?.run(watcher)),
    },
    Command {
        name: "replay",
        about: "Show one game of a simulation, move by move",
        examples: "Give the rules and strategies that the simulation had.

Examples:
  sim replay elimination --seed 7 --game 123456
  sim replay pig --strategy optimal --game 0",
        outputs: &[],
        request: Replay::augment_args,
        prepare: |call, watcher| done(call.request(Replay::new)?.run(watcher)),
    },
];

fn done(report: Result<impl Report>) -> Result<Prepared> {
    Ok(Prepared::Done(Box::new(report?)))
}

fn simulate(call: &Call, watcher: &dyn Watcher) -> Result<Prepared> {
    let mut request = call.request(Simulate::new)?;
    request.convergence = call.wants(Output::Convergence);
    Ok(Prepared::Games(Box::new(request.prepare(watcher)?)))
}

fn compare(call: &Call, watcher: &dyn Watcher) -> Result<Prepared> {
    let mut request = call.request(Compare::new)?;
    request.findings = call.wants(Output::Standings);
    Ok(Prepared::Games(Box::new(request.prepare(watcher)?)))
}

fn solve(call: &Call, watcher: &dyn Watcher) -> Result<Prepared> {
    let mut request = call.request(Solve::new)?;
    request.skips_guide = !call.wants_text;
    request.distribution |= call.wants(Output::Csv) || call.wants(Output::Plot);
    if call.wants(Output::Policy) {
        policy_tables(&call.game)?;
    }
    if call.wants(Output::Values) {
        request.check_values()?;
    }
    if call.wants(Output::Lengths) && request.turn {
        return Err(Error::setting(message!(Output::Lengths.key(), " cannot be used with ", Key::Option("turn"))));
    }
    done(request.run(watcher))
}

impl Games for PreparedSimulation {
    fn notices(&self) -> &[Notice] {
        &self.so_far.notices
    }

    fn file_name(&self) -> Option<String> {
        Some(self.file_name())
    }

    fn rehearse(&self) -> Option<f64> {
        self.rehearse()
    }

    fn play(self: Box<Self>, watcher: &dyn Watcher, each: Option<EachGame>) -> Result<Box<dyn Report>> {
        Ok(Box::new((*self).play(watcher, each)?))
    }
}

impl Games for PreparedComparison {
    fn notices(&self) -> &[Notice] {
        &self.so_far.notices
    }

    fn file_name(&self) -> Option<String> {
        Some(self.file_name())
    }

    fn rehearse(&self) -> Option<f64> {
        self.rehearse()
    }

    fn play(self: Box<Self>, watcher: &dyn Watcher, _each: Option<EachGame>) -> Result<Box<dyn Report>> {
        Ok(Box::new((*self).play(watcher)?))
    }
}

impl Games for Sweep {
    fn play(self: Box<Self>, watcher: &dyn Watcher, _each: Option<EachGame>) -> Result<Box<dyn Report>> {
        Ok(Box::new(self.run(watcher)?))
    }
}
