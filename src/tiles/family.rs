//! The tile games as a [`Family`].

use std::io::Write;
use std::sync::Arc;

use super::strategies::GREEDY;
use super::{Aim, FaceMove, GuestStrategy, Policy, Rules, SETTINGS, Scoring, Solution, Strategy, Table};
use super::{advice, builder, card, guide, review, state, strategies, words};
use crate::family::*;
use crate::guest::Code;
use crate::load::{Contender, Loaded};
use crate::report::{Binning, Cell, Print, write_records};
use crate::study::{Advise, Card, Place, Played, Subject};
use crate::{Columns, Distribution, Fault, Figures, Measure, Result, Run, ScriptOptions, Value, Watcher, typed};

impl Family for Rules {
    const KIND: &Kind = &Kind {
        title: "Tile games",
        games: "elimination and shut-the-box and games like them",
        settings: SETTINGS,
        functions: GuestStrategy::FUNCTIONS,
        lists: &[],
        files: "tile games, which need base = \"elimination\" or \"shut-the-box\"",
        options: &["rank_by", "open"],
        turns: "throws",
        known: ["shut-the-box", "elimination"],
        prefers_high_scores: false,
        asks_as_it_plays: false,
        strategies: Stock::all::<Self>,
        base: builder::base,
    };
    const STRATEGIES: &[(Stock, Maker<Self>)] = strategies::BUILT_IN;

    type Strategy = dyn Strategy + Send;
    type Policy = Policy;
    type Solution = Solution;

    fn base(&self) -> &'static str {
        self.game().name()
    }

    fn get(&self, key: &str) -> Option<Value> {
        self.get(key)
    }

    fn measure(&self, aim: Aim) -> Measure {
        aim.measure()
    }

    fn binning(&self) -> Binning {
        if self.scoring() == Scoring::Digits { Binning::Digits } else { Binning::Even }
    }

    fn usual(&self) -> &'static str {
        GREEDY
    }

    /// All that do not play to lose.
    fn field(&self) -> Vec<String> {
        let names = Self::STRATEGIES.iter().map(|(stock, _)| stock.name);
        names.filter(|name| !name.starts_with("worst")).map(String::from).collect()
    }

    fn extremes(&self, aim: Aim) -> [&'static str; 2] {
        if aim == Aim::Clear { ["optimal-clear", "worst-clear"] } else { [OPTIMAL, "worst"] }
    }

    fn own(contender: &Contender) -> Option<Arc<Self::Strategy>> {
        match contender {
            Contender::Tiles(_, strategy) => Some(strategy.clone()),
            Contender::Guest { guest, .. } => Some(Arc::new(GuestStrategy::new(guest.clone()))),
            _ => None,
        }
    }

    fn program(&self, code: Code, options: &ScriptOptions) -> Result<Program<Self>, Fault> {
        strategies::program(self, code, options)
    }

    fn table(&self, bytes: &[u8], columns: &Columns) -> Result<Tabled<Self>, Fault> {
        strategies::table(self, bytes, columns)
    }

    fn policy(&self, strategy: &Self::Strategy) -> Result<Policy, Fault> {
        Ok(Policy::new(self, strategy)?)
    }

    fn write_policy(&self, strategy: &Self::Strategy, out: &mut dyn Write) -> Result<(), Fault> {
        Ok(Table::write(self, strategy, out)?)
    }

    fn simulate(&self, [policy, _]: Seats<Self>, run: &Run, each: Option<EachGame>) -> Result<Sampled> {
        let played = match each {
            Some(each) => super::simulate_each(policy, run, |game, score| each(game, Played::Tiles(score))),
            None => super::simulate(policy, run),
        }?;
        let subject = Subject::Tiles { clear_fraction: None, best_game: played.best_game };
        Ok(Sampled { games: played.games, unfinished: 0, figures: played.figures(), scores: played.scores, subject })
    }

    fn compare(&self, policies: &[Policy], _strategies: usize, aim: Aim, run: &Run) -> Result<Compared> {
        let played = super::compare(&policies.iter().collect::<Vec<_>>(), aim, run)?;
        let rows = played.rows.into_iter().map(|row| (row.figures(), Some(row.scores))).collect();
        Ok(Compared { games: played.games, unfinished: 0, rows, pairings: Vec::new(), gaps: played.gaps })
    }

    fn evaluate(&self, [policy, _]: Seats<Self>, _watcher: &dyn Watcher) -> Result<Exact> {
        let exact = super::evaluate(policy);
        let subject = Subject::Tiles { clear_fraction: exact.clear_fraction, best_game: None };
        Ok(Exact { figures: [exact.figures(), Figures::new()], scores: Ok(exact.scores), subject, endless: 0.0 })
    }

    fn lengths(&self, [policy, _]: Seats<Self>, _watcher: &dyn Watcher) -> Result<Distribution<f64>, Fault> {
        Ok(super::lengths(policy))
    }

    fn solve(&self, aim: Aim, _watcher: &dyn Watcher) -> Result<Solution, Fault> {
        Ok(Solution::optimal(self, aim))
    }

    fn value(&self, solution: &Solution) -> Result<Figures<f64>> {
        solution.value(self.board().open())
    }

    /// Each figure is that of the play which is best for it.
    fn write_values(&self, solutions: &Solutions, out: &mut dyn Write, watcher: &dyn Watcher) -> Result<(), Fault> {
        let lowest = solutions.perfect(self, Aim::Mean, watcher)?;
        let surest = self.solve(Aim::Clear, watcher)?;
        let rows = self.positions().map(|open| {
            Ok((open.to_string(), lowest.value(open)?[&Measure::MeanScore], surest.value(open)?[&Measure::ClearRate]))
        });
        Ok(write_records(&["open", Measure::MeanScore.key(), Measure::ClearRate.key()], rows, out)?)
    }

    fn guide(&self, _best: [&Loaded<Self>; 2], solutions: &Solutions, watcher: &dyn Watcher) -> Result<Guide, Fault> {
        Ok(guide::guide(self, &*solutions.perfect(self, Aim::Mean, watcher)?)?)
    }

    fn losses(&self, best: &Solution, [policy, _]: Seats<Self>, _run: &Run) -> Result<Losses> {
        let positions = best.departures(policy)?.positions.iter().map(|it| review::loss(self, it)).collect();
        Ok(Losses::exact(positions, review::findings))
    }

    fn columns(&self) -> Vec<&'static str> {
        vec!["open", "throw"]
    }

    fn cells(&self, place: Place) -> Vec<Cell> {
        let Place::Tiles { open, throw } = place else { return Vec::new() };
        vec![open.to_string().into(), advice::throw_name(self, throw).into()]
    }

    #[cfg(feature = "plot")]
    fn bearings(&self, losses: &[crate::study::Loss]) -> [crate::report::Bearing; 2] {
        review::bearings(self, losses)
    }

    fn card(&self, search: CardSearch<Self>) -> Result<(Card, Policy, Print), Fault> {
        card::search(self, search)
    }

    fn rivals(&self) -> Vec<&'static str> {
        vec![GREEDY, "highest-tile", "prefer-double", "random"]
    }

    fn question(&self, request: &Advise) -> Result<Box<dyn Question>, Fault> {
        Ok(Box::new(advice::Standpoint::asked(self, request)?))
    }

    fn state(&self, [policy, _]: [Option<Policy>; 2], _max_turns: u32) -> Box<dyn State> {
        Box::new(state::Bout::new(self, policy))
    }

    fn instructions(&self, _about: &str) -> [String; 2] {
        let how = match self.face_move() {
            Some(FaceMove::One) => "Type the one tile to take: that of either die, or of their sum.",
            Some(_) => "Type S to take the sum's tile, or D to take the tiles of both dice.",
            None => "Type tiles that add up to the throw, such as 2 3.",
        };
        ["take tiles until no move is left, and score low".into(), format!("{how} E is open and X is gone.\n")]
    }

    fn in_words(&self) -> Vec<String> {
        words::rules(self)
    }

    fn face_names(&self) -> Vec<String> {
        (1..=self.die().sides()).map(|face| face.to_string()).collect()
    }

    fn faces(&self, text: &str) -> Result<Vec<u8>> {
        typed::faces(self.die(), text)
    }
}
