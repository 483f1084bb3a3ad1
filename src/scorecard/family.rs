//! The scorecard games as a [`Family`].

use std::io::Write;
use std::sync::Arc;

use super::{GuestStrategy, Player, Policy, Rules, SETTINGS, Solution};
use super::{advice, builder, guide, reviewing, state, words};
use crate::family::*;
use crate::guest::Code;
use crate::load::{Contender, Loaded};
use crate::report::{Cell, write_records};
use crate::study::{Advise, BoxFigures, Figure, NoExact, Place, Played, Subject};
use crate::{Distribution, Fault, Figures, Measure, Result, Run, ScriptOptions, Value, Watcher};

/// A user's strategy plays this many games as it loads, so that one that is plainly broken fails there.
const TRIAL_GAMES: u64 = 32;

/// In nanoseconds: a distribution that takes no longer is worked out unasked.
const QUICK: u64 = 100_000_000;

impl Family for Rules {
    const KIND: &Kind = &Kind {
        title: "Scorecard games",
        games: "yahtzee and yatzy and games like them",
        settings: SETTINGS,
        functions: GuestStrategy::FUNCTIONS,
        lists: &[("boxes", None)],
        files: "scorecard games, which need `boxes`, or a `base` such as \"yahtzee\"",
        options: &["filled", "throw", "rolls_left", "games", "seed", "distribution"],
        turns: "turns",
        known: ["yacht", "yahtzee"],
        prefers_high_scores: true,
        asks_as_it_plays: true,
        strategies: Stock::all::<Self>,
        base: builder::base,
    };
    const STRATEGIES: &[(Stock, Maker<Self>)] = &[
        (Stock::new(BEST_TURN, "Plays for the most points in this turn, on average (the default)"), |_| {
            Ok(Arc::new(Player::BestTurn))
        }),
        (Stock::new(RANDOM, "Keeps each die on the toss of a coin, and fills any box"), |_| {
            Ok(Arc::new(Player::Random))
        }),
        (Stock::new(OPTIMAL, "Plays for the greatest mean final score"), |it| {
            Ok(Arc::new(Player::Optimal(it.loader.perfect(it.rules, Aim::Mean)?)))
        }),
    ];

    type Strategy = Player;
    type Policy = Policy;
    type Solution = Solution;

    fn base(&self) -> &'static str {
        "scorecard"
    }

    fn get(&self, key: &str) -> Option<Value> {
        self.get(key)
    }

    fn measure(&self, _aim: Aim) -> Measure {
        Measure::MeanScore
    }

    fn doubts(&self) -> Vec<String> {
        self.doubts()
    }

    fn usual(&self) -> &'static str {
        BEST_TURN
    }

    fn field(&self) -> Vec<String> {
        Self::STRATEGIES.iter().map(|(stock, _)| stock.name.into()).collect()
    }

    fn extremes(&self, _aim: Aim) -> [&'static str; 2] {
        [OPTIMAL, RANDOM]
    }

    fn own(contender: &Contender) -> Option<Arc<Player>> {
        Some(Arc::new(Player::Own(match contender {
            Contender::Scorecard(_, strategy) => strategy.clone(),
            Contender::Guest { guest, .. } => Arc::new(GuestStrategy::new(guest.clone())),
            _ => return None,
        })))
    }

    fn program(&self, code: Code, options: &ScriptOptions) -> Result<Program<Self>, Fault> {
        let strategy = GuestStrategy::start(code, options)?;
        Ok(Program { guest: strategy.guest().clone(), strategy: Arc::new(Player::Own(Arc::new(strategy))) })
    }

    fn policy(&self, player: &Player) -> Result<Policy, Fault> {
        let policy = Policy::new(self, player.clone())?;
        if policy.is_asked() {
            super::simulate(&policy, &Run::new(TRIAL_GAMES))?;
        }
        Ok(policy)
    }

    fn named(policy: Policy, name: String) -> Policy {
        policy.named(name)
    }

    fn simulate(&self, [policy, _]: Seats<Self>, run: &Run, mut each: Option<EachGame>) -> Result<Sampled> {
        let mut each = |game, score| each.as_mut().map_or(Ok(()), |each| each(game, Played::Scorecard(score)));
        let played = super::simulate_each(policy, run, &mut each)?;
        let boxes = box_figures(self, played.boxes, Figure::estimated);
        let subject = Subject::Scorecard { boxes, spread: None, best_game: played.best_game };
        Ok(Sampled { games: played.games, unfinished: 0, figures: played.figures, scores: played.scores, subject })
    }

    fn compare(&self, policies: &[Policy], _strategies: usize, _aim: Aim, run: &Run) -> Result<Compared> {
        let played = super::compare(policies, run)?;
        let rows = played.rows.into_iter().map(|row| (row.figures, Some(row.scores))).collect();
        Ok(Compared { games: played.games, unfinished: 0, rows, pairings: Vec::new(), gaps: played.gaps })
    }

    fn evaluation_cost(&self, [policy, _]: Seats<Self>) -> Result<u64, NoExact> {
        if policy.is_asked() {
            return Ok(0);
        }
        // Its games are slow too, so a wait that would be long in another family is worth while here.
        super::evaluation_expense(policy).map(|expense| expense.nanoseconds / 2).map_err(|_| NoExact::TooLarge)
    }

    fn evaluate(&self, [policy, _]: Seats<Self>, watcher: &dyn Watcher) -> Result<Exact> {
        if policy.is_asked() {
            let subject = Subject::Scorecard { boxes: Vec::new(), spread: None, best_game: None };
            return Ok(Exact { scores: Err(NoExact::Asked), figures: Default::default(), subject, endless: 0.0 });
        }
        let exact = super::evaluate(policy, watcher)?;
        let scores = match super::distribution_expense(self) {
            Ok(expense) if expense.nanoseconds <= QUICK => Ok(super::distribution(policy, watcher)?),
            _ => Err(NoExact::FiguresOnly),
        };
        let boxes = box_figures(self, exact.boxes, Figure::exactly);
        let subject = Subject::Scorecard { boxes, spread: Some(exact.spread), best_game: None };
        Ok(Exact { scores, figures: [exact.figures, Figures::new()], subject, endless: 0.0 })
    }

    fn check_distribution(&self) -> Result<()> {
        super::distribution_expense(self).map(drop)
    }

    fn distribution(&self, [policy, _]: Seats<Self>, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        super::distribution(policy, watcher)
    }

    fn lengths(&self, _seats: Seats<Self>, _watcher: &dyn Watcher) -> Result<Distribution<f64>, Fault> {
        Ok(Distribution::certain(self.boxes() as i64))
    }

    fn solving_cost(&self) -> Option<u64> {
        super::solving_expense(self).ok().map(|expense| expense.nanoseconds)
    }

    fn solve(&self, _aim: Aim, watcher: &dyn Watcher) -> Result<Solution, Fault> {
        Ok(Solution::optimal(self, watcher)?)
    }

    fn value(&self, solution: &Solution) -> Result<Figures<f64>> {
        Ok([(Measure::MeanScore, solution.mean_score(self.blank())?)].into())
    }

    fn write_values(&self, solutions: &Solutions, out: &mut dyn Write, watcher: &dyn Watcher) -> Result<(), Fault> {
        let solution = solutions.perfect(self, Aim::Mean, watcher)?;
        let rows = solution
            .gains()
            .map(|(card, gain)| Ok((self.open_names(card).join(" "), card.upper(), card.earns_joker_points(), gain)));
        Ok(write_records(&["open", "upper", "earns_joker_points", Measure::MeanGain.key()], rows, out)?)
    }

    fn guide(&self, _best: [&Loaded<Self>; 2], solutions: &Solutions, watcher: &dyn Watcher) -> Result<Guide, Fault> {
        Ok(guide::guide(self, &*solutions.perfect(self, Aim::Mean, watcher)?)?)
    }

    fn losses(&self, best: &Solution, [policy, _]: Seats<Self>, run: &Run) -> Result<Losses> {
        reviewing::losses(policy, best, run)
    }

    fn columns(&self) -> Vec<&'static str> {
        reviewing::COLUMNS.into()
    }

    fn cells(&self, place: Place) -> Vec<Cell> {
        reviewing::cells(self, place)
    }

    fn situation(&self, place: Place) -> Option<String> {
        reviewing::situation(self, place)
    }

    #[cfg(feature = "plot")]
    fn bearings(&self, _losses: &[crate::study::Loss]) -> [crate::report::Bearing; 2] {
        reviewing::bearings(self)
    }

    fn question(&self, request: &Advise) -> Result<Box<dyn Question>, Fault> {
        Ok(Box::new(advice::Standpoint::asked(self, request)?))
    }

    fn state(&self, [policy, _]: [Option<Policy>; 2], _max_turns: u32) -> Box<dyn State> {
        Box::new(state::Bout::new(self, policy))
    }

    fn instructions(&self, _about: &str) -> [String; 2] {
        let keeping = "After a throw, type the dice to keep, such as 2 2 1, or 0 to throw them all again.\n";
        let keeping = if self.rolls() > 1 { keeping } else { "" };
        [
            "fill every box, and score high".into(),
            format!("{keeping}To score, type a box's name, or the start of it.\n"),
        ]
    }

    fn in_words(&self) -> Vec<String> {
        words::rules(self)
    }

    fn face_names(&self) -> Vec<String> {
        (1..=self.die().sides()).map(|face| face.to_string()).collect()
    }

    fn faces(&self, text: &str) -> Result<Vec<u8>> {
        words::faces(self, text)
    }
}

fn box_figures<T>(rules: &Rules, boxes: Vec<Figures<T>>, figure: fn(T) -> Figure) -> Vec<BoxFigures> {
    let of_box = |(place, figures): (usize, Figures<T>)| BoxFigures {
        name: rules.name(place),
        figures: figures.into_iter().map(|(measure, value)| (measure, figure(value))).collect(),
    };
    boxes.into_iter().enumerate().map(of_box).collect()
}
