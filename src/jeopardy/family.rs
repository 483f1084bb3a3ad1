//! The roll-or-hold games as a [`Family`].

use std::io::Write;
use std::sync::Arc;

use super::strategies::{HOLD_AT, natural_thresholds};
use super::{Game, GuestStrategy, HoldAt, Policy, Rules, SETTINGS, Seat, Solution, Strategy, Table};
use super::{advice, balance, builder, card, guide, review, state, story, strategies};
use crate::family::*;
use crate::guest::Code;
use crate::load::{Contender, Loaded};
use crate::report::{Cell, Print};
use crate::study::{Advise, Card, Figure, HeadStarts, NoExact, Place, Subject};
use crate::{Columns, Distribution, Fault, Field, Figures, Measure, Result, Run, ScriptOptions, Value, Watcher, typed};

/// In the units of [`Family::evaluation_cost`]: a wait that nobody notices.
const QUICK: u64 = 500_000_000;

impl Family for Rules {
    const KIND: &Kind = &Kind {
        title: "Roll-or-hold games",
        games: "dirty-dice and pig and games like them",
        settings: SETTINGS,
        functions: GuestStrategy::FUNCTIONS,
        lists: &[("faces", Some("sides")), ("throws", Some("bust_face")), ("strikes", None), ("keep", None)],
        files: "games of roll or hold, and this file is a game of another family",
        options: &[
            "opponent",
            "max_turns",
            "turn",
            "size",
            "score",
            "opponent_score",
            "total",
            "strikes",
            "reply",
            "throw",
            "keep",
        ],
        turns: "turns",
        known: ["pig", "dirty-dice"],
        prefers_high_scores: true,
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

    fn players(&self) -> usize {
        self.players()
    }

    fn measure(&self, _aim: Aim) -> Measure {
        if self.players() == 1 { Measure::MeanTurns } else { Measure::WinRate }
    }

    fn doubts(&self) -> Vec<String> {
        self.doubts()
    }

    fn usual(&self) -> &'static str {
        match self.game() {
            Game::DirtyDice => "hold-at-21",
            Game::Pig => "hold-at-20",
            _ => BEST_TURN,
        }
    }

    fn field(&self) -> Vec<String> {
        let thresholds = natural_thresholds(self).into_iter().map(|total| HOLD_AT.called(total));
        thresholds.chain((self.game() == Game::House).then(|| BEST_TURN.into())).collect()
    }

    fn extremes(&self, _aim: Aim) -> [&'static str; 2] {
        [OPTIMAL, BEST_TURN]
    }

    fn own(contender: &Contender) -> Option<Arc<Self::Strategy>> {
        match contender {
            Contender::Jeopardy(_, strategy) => Some(strategy.clone()),
            Contender::Guest { guest, as_written, .. } => {
                Some(Arc::new(GuestStrategy::new(guest.clone(), *as_written)))
            }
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
        Policy::try_new(self, strategy)
    }

    fn overruled(policy: &Policy, strategy: &Self::Strategy) -> Option<String> {
        let (position, total) = policy.overruled(strategy)?;
        Some(format!("score {}, opponent {}, total {total}", position.score, position.opponent))
    }

    fn write_policy(&self, strategy: &Self::Strategy, out: &mut dyn Write) -> Result<(), Fault> {
        self.check_table()?;
        Ok(Table::write(self, strategy, out)?)
    }

    fn simulate(&self, seats: Seats<Self>, run: &Run, each: Option<EachGame>) -> Result<Sampled> {
        let played = match each {
            Some(each) => super::simulate_each(seats, run, |game, end| each(game, state::played(self, end))),
            None => super::simulate(seats, run),
        }?;
        let places = played.places().into_iter().filter(|_| self.players() > 2);
        let seats = places.map(Figure::estimated).collect();
        Ok(Sampled {
            games: played.games,
            unfinished: played.unfinished,
            figures: played.figures(),
            scores: played.scores,
            subject: Subject::Match { turns: Some(played.turns), seats },
        })
    }

    fn pairings(&self, policies: &[Policy], strategies: usize) -> Result<Vec<Pairing>> {
        let field = pair_up(policies, strategies)?;
        Ok(field.pairings().map(|(it, _)| Pairing { seats: it.seats, mutual: it.mutual }).collect())
    }

    fn compare(&self, policies: &[Policy], strategies: usize, _aim: Aim, run: &Run) -> Result<Compared> {
        let super::Comparison { games, unfinished, rows, pairings, gaps, .. } =
            super::compare(&pair_up(policies, strategies)?, run)?;
        Ok(Compared { games, unfinished, rows: rows.into_iter().map(|row| (row, None)).collect(), pairings, gaps })
    }

    fn evaluation_cost(&self, seats: Seats<Self>) -> Result<u64, NoExact> {
        super::evaluation_cost(seats).ok_or(if self.players() > 2 { NoExact::ManyPlayers } else { NoExact::TooLarge })
    }

    fn check_exact(&self) -> Result<(), Fault> {
        self.check_exact()
    }

    fn evaluate(&self, seats: Seats<Self>, watcher: &dyn Watcher) -> Result<Exact> {
        let exact = super::evaluate_with_draws(seats, watcher)?;
        let figures = [Seat::Player, Seat::Opponent].map(|seat| exact.figures_for(seat));
        Ok(Exact { figures, scores: Ok(exact.scores), subject: Subject::MATCH, endless: exact.endless })
    }

    fn opening_turn(&self, policy: &Policy) -> Result<Exact> {
        let (gains, bust) = super::opening_turn(policy);
        let figures = [(Measure::MeanGain, gains.mean()), (Measure::BustRate, bust)].into();
        Ok(Exact { figures: [figures, Figures::new()], scores: Ok(gains), subject: Subject::Turn, endless: 0.0 })
    }

    fn lengths(&self, seats: Seats<Self>, watcher: &dyn Watcher) -> Result<Distribution<f64>, Fault> {
        self.check_exact()?;
        super::try_lengths(seats, watcher)
    }

    fn length_spread(&self, seats: Seats<Self>, watcher: &dyn Watcher) -> Result<f64, Fault> {
        Ok(super::length_spread(seats, watcher)?)
    }

    fn solving_cost(&self) -> Option<u64> {
        Solution::cost(self)
    }

    fn solve(&self, _aim: Aim, watcher: &dyn Watcher) -> Result<Solution, Fault> {
        self.check_perfect()?;
        Ok(Solution::optimal(self, watcher)?)
    }

    fn respond(&self, opponent: &Policy, watcher: &dyn Watcher) -> Result<Solution, Fault> {
        self.check_response()?;
        Ok(Solution::best_response(opponent, watcher)?)
    }

    fn value(&self, solution: &Solution) -> Result<Figures<f64>> {
        Ok(solution.figures())
    }

    fn write_values(&self, solutions: &Solutions, out: &mut dyn Write, watcher: &dyn Watcher) -> Result<(), Fault> {
        advice::write_values(self, solutions, out, watcher)
    }

    fn guide(&self, best: [&Loaded<Self>; 2], _solutions: &Solutions, watcher: &dyn Watcher) -> Result<Guide, Fault> {
        Ok(guide::guide(self, best, watcher)?)
    }

    #[cfg(feature = "plot")]
    fn draw(
        &self,
        player: &Loaded<Self>,
        summary: &crate::study::Summary,
        paper: crate::report::Paper,
    ) -> Option<Result<String>> {
        let goes_by_totals = ![strategies::RANDOM, strategies::ROLL].iter().any(|stock| player.entry.is(stock.name));
        let map = || super::hold_map::HoldMap::new(*self, player.strategy.clone());
        (goes_by_totals && summary.subject != Subject::Turn).then(|| super::picture::hold_map(summary, &map(), paper))
    }

    fn losses(&self, best: &Solution, seats: Seats<Self>, run: &Run) -> Result<Losses> {
        let positions = best.mistakes(seats, run.follower())?.into_iter().map(review::loss).collect();
        Ok(Losses::exact(positions, |positions| review::findings(self, positions)))
    }

    fn columns(&self) -> Vec<&'static str> {
        self.fields().map(Field::name).collect()
    }

    fn cells(&self, place: Place) -> Vec<Cell> {
        let Place::Turn(moment) = place else { return Vec::new() };
        advice::cells(moment).collect()
    }

    #[cfg(feature = "plot")]
    fn bearings(&self, _losses: &[crate::study::Loss]) -> [crate::report::Bearing; 2] {
        review::bearings(self)
    }

    fn card(&self, search: CardSearch<Self>) -> Result<(Card, Policy, Print), Fault> {
        card::search(self, search)
    }

    fn ladder(&self) -> Vec<Vec<String>> {
        balance::ladder(self)
    }

    fn course(&self, policy: &Policy, best: Option<&Solution>, run: &Run) -> Result<Course, Fault> {
        Ok(balance::course(policy, best, run)?)
    }

    fn even_seats(&self, player: &Loaded<Self>, solution: Option<&Solution>, run: &Run) -> Result<HeadStarts, Fault> {
        balance::even_seats(player, solution, run)
    }

    fn question(&self, request: &Advise) -> Result<Box<dyn Question>, Fault> {
        Ok(Box::new(advice::Standpoint::asked(self, request)?))
    }

    fn state(&self, seats: [Option<Policy>; 2], max_turns: u32) -> Box<dyn State> {
        Box::new(state::Bout::new(self, seats, max_turns))
    }

    fn instructions(&self, about: &str) -> [String; 2] {
        ["reach the goal in as few turns as you can".into(), story::how_to_play(self, about)]
    }

    fn in_words(&self) -> Vec<String> {
        story::in_words(self)
    }

    fn face_names(&self) -> Vec<String> {
        (1..=u8::MAX).map(|face| self.face_name(face)).take_while(|name| !name.is_empty()).map(Into::into).collect()
    }

    fn faces(&self, text: &str) -> Result<Vec<u8>> {
        if self.is_simple() { typed::faces(self.die(), text) } else { advice::typed_faces(self, text) }
    }

    fn typical_turns(&self) -> Option<f64> {
        let sensible = Policy::new(self, &HoldAt(self.break_even())).ok()?;
        super::evaluation_cost([&sensible; 2]).filter(|&cost| cost < QUICK)?;
        Some(super::evaluate([&sensible; 2], &()).ok()?.figures()[&Measure::MeanTurns])
    }
}

/// The first `strategies` play the policy after them, or else each other, or alone in a game for one.
fn pair_up(policies: &[Policy], strategies: usize) -> Result<super::Field<'_>> {
    match policies.iter().collect::<Vec<_>>().split_at(strategies) {
        (strategies, [opponent]) => super::Field::against(strategies, opponent),
        (strategies, _) if policies[0].rules().players() == 1 => super::Field::alone(strategies),
        (strategies, _) => super::Field::round_robin(strategies),
    }
}
