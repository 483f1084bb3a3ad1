//! Asking a strategy about every turn that its play can lead to, and about no more than it can tell apart.

use std::sync::atomic::Ordering::Relaxed;

use super::gains::Gains;
use super::interview::{Answers, Interview};
use super::leads::{holds_every_lead, is_likely};
use super::plan::Plan;
use super::playbook::{Binder, Places, Playbook};
use crate::jeopardy::play::PastGoal;
use crate::jeopardy::rules::{Detail, Grid, Layout, Limits, MAX_PIG_SPAN, Rules, Spot, sums_of};
use crate::jeopardy::strategy::Strategy;
use crate::run::try_map;
use crate::{Error, Field, FieldSet, Key, Result, message};

/// Turns in a row that share a plan.
type Stretch<'s> = (&'s [Spot], Plan, Gains);

/// The place of the plan that stands in where play never leads.
const UNREACHED: u32 = 0;

/// Turns are asked about in slices, so that the plans not yet shared take little memory.
const SLICE: usize = 4096;

/// The turns from which the number of all questions is judged.
const SAMPLE: usize = 23;

pub(crate) fn survey(rules: &Rules, strategy: &dyn Strategy) -> Result<Playbook> {
    let past_goal = strategy.past_goal();
    // One that holds at the goal by itself gets the very playbook of one that is made to, and so the fastest kernels.
    if past_goal == PastGoal::Asked {
        let trial =
            Survey { interview: Interview::new(rules, strategy, true), grid: rules.grid, past_goal: PastGoal::Holds };
        let book = trial.all();
        if !trial.interview.objects.load(Relaxed) && (book.is_err() || holds_every_lead(rules, strategy)) {
            return book;
        }
    }
    Survey { interview: Interview::new(rules, strategy, false), grid: rules.grid, past_goal }.all()
}

struct Survey<'a> {
    interview: Interview<'a>,
    grid: Grid,
    past_goal: PastGoal,
}

impl Survey<'_> {
    fn all(&self) -> Result<Playbook> {
        let mut book = self.turns()?;
        if book.builds_leads() || self.grid.has_replies() && book.rules.has_options() {
            self.replies(&mut book)?;
        }
        Ok(book)
    }

    fn turns(&self) -> Result<Playbook> {
        let (rules, grid, widest) = (self.interview.rules, self.grid, self.grid.widest_spot());
        let most = self.past_goal.limits(&grid, widest).most.max(grid.opening);
        let Answers { plan, read, .. } = self.interview.ask(widest, Limits { least: grid.least, most }, grid.opening);
        if !read.meets(FieldSet::SPOT) {
            let book = Playbook::new(rules, self.past_goal, Detail::None, plan?.0);
            // Unable to see the goal, it plays every turn as it does the widest.
            if self.interview.is_probed
                && (Playbook { past_goal: PastGoal::Asked, ..book.clone() }).roll_past_goal().is_some()
            {
                self.interview.objects.store(true, Relaxed);
            }
            return Ok(book);
        }
        match rules.check_size("a strategy that reads the scores", MAX_PIG_SPAN) {
            Ok(()) => self.by_both_scores().map(simplified),
            Err(too_large) => self.by_own_score()?.ok_or(too_large),
        }
    }

    fn ask(&self, spot: Spot) -> Answers {
        self.interview.ask(spot, self.past_goal.limits(&self.grid, spot), 0)
    }

    fn blank(&self, detail: Detail) -> Playbook {
        let rules = self.interview.rules;
        Playbook::new(rules, self.past_goal, detail, Plan::of_thresholds(rules.stages().iter().map(|_| 0)))
    }

    /// Spreads out from the opening, through the strategy's own turns and any turn of an opponent.
    fn by_both_scores(&self) -> Result<Playbook> {
        let (mut book, mut binder) = (self.blank(Detail::Both), Binder::default());
        // A fault that shows in the opening is easiest to understand there.
        self.ask(self.grid.first_spot()).plan?;
        self.check_questions(book.turns.layout)?;
        let mut frontier = Frontier::new(self.interview.rules);
        while !frontier.next.is_empty() {
            let mut spots = std::mem::take(&mut frontier.next);
            spots.sort_by_key(|spot| (!spot.reply, spot.mine, spot.theirs));
            for slice in spots.chunks(SLICE) {
                let rows: Vec<&[Spot]> = slice.chunk_by(|a, b| (a.mine, a.reply) == (b.mine, b.reply)).collect();
                for (spots, plan, gains) in try_map(&rows, |row| self.ask_row(row))?.into_iter().flatten() {
                    let place = binder.add(&mut book, plan);
                    for &spot in spots {
                        book.turns.set(spot, place);
                        frontier.follow(spot, &gains);
                    }
                }
            }
        }
        Ok(book)
    }

    /// Asks about turns that differ only in the opponent's score, until that goes unread.
    fn ask_row<'s>(&self, row: &'s [Spot]) -> Result<Vec<Stretch<'s>>> {
        let (mut asked, mut rest) = (Vec::new(), row);
        while let Some(&spot) = rest.first() {
            let Answers { plan, read, .. } = self.ask(spot);
            let (plan, gains) = plan?;
            let (spots, later) = rest.split_at(if read.contains(Field::Opponent) { 1 } else { rest.len() });
            asked.push((spots, plan, gains));
            rest = later;
        }
        Ok(asked)
    }

    /// For a game with too many pairs of scores. `None` if the strategy reads the opponent's.
    fn by_own_score(&self) -> Result<Option<Playbook>> {
        let (mut book, mut binder) = (self.blank(Detail::Mine), Binder::default());
        let spots: Vec<Spot> = book.turns.layout.spots(self.grid).collect();
        if self.grid.steals || self.ask(spots[0]).read.contains(Field::Opponent) {
            return Ok(None);
        }
        self.check_questions(book.turns.layout)?;
        let ask = |&spot: &Spot| {
            let Answers { plan, read, .. } = self.ask(spot);
            (!read.contains(Field::Opponent)).then_some(plan.map(|(plan, _)| plan)).transpose()
        };
        for (&spot, plan) in spots.iter().zip(try_map(&spots, ask)?) {
            let Some(plan) = plan else { return Ok(None) };
            let place = binder.add(&mut book, plan);
            book.turns.set(spot, place);
        }
        Ok(Some(book))
    }

    fn replies(&self, book: &mut Playbook) -> Result<()> {
        let (beyond, mut binder) = (self.interview.rules.beyond_goal(), Binder::default());
        let furthest = self.grid.span + beyond.as_ref().map_or(self.interview.rules.stages.widest, |&it| it) as i32;
        let widest = Spot { mine: 0, theirs: furthest, reply: book.builds_leads() };
        let limits = self.past_goal.limits(&self.grid, widest);
        // One plan for every lead must have a choice at every total.
        let least = if book.builds_leads() { self.grid.least } else { limits.least };
        let Answers { plan, read, .. } = self.interview.ask(widest, Limits { least, ..limits }, limits.least);
        let heeds_the_next = self.grid.has_several_replies() && read.contains(Field::Reply);
        if heeds_the_next && self.interview.is_probed {
            self.interview.objects.store(true, Relaxed);
            return Ok(());
        }
        if !read.contains(Field::Score) && !read.contains(Field::Opponent) && !heeds_the_next {
            book.replies.cells[0] = binder.add(book, plan?.0);
            return Ok(());
        }
        let beyond = beyond?;
        let layout = self.grid.reply_layout(Some(beyond));
        book.replies = Places::filled(if book.builds_leads() { layout.with_last_apart() } else { layout }, UNREACHED);
        self.check_questions(book.replies.layout)?;
        let has_choices = |spot: &Spot| book.rules.has_options() || spot.reply && is_likely(&self.grid, *spot, beyond);
        for slice in book.replies.layout.spots(self.grid).filter(has_choices).collect::<Vec<_>>().chunks(SLICE) {
            for (&spot, (plan, _)) in slice.iter().zip(try_map(slice, |&spot| self.ask(spot).plan)?) {
                let place = binder.add(book, plan);
                book.replies.set(spot, place);
            }
        }
        Ok(())
    }

    /// Refuses a strategy that a few turns show would be asked too often.
    fn check_questions(&self, layout: Layout) -> Result<()> {
        let (Interview { rules, strategy, .. }, turns) = (&self.interview, layout.len() as u64);
        let per_total: u64 = rules.stages().iter().map(|stage| 1 + stage.forks as u64).sum();
        let totals = self.grid.need(layout.spot(&self.grid, 0)) + self.grid.opening;
        let is_bounded = self.past_goal == PastGoal::Holds && !self.grid.has_replies();
        if is_bounded && turns * u64::from(totals) * per_total <= strategy.most_questions() {
            return Ok(());
        }
        // The golden ratio spreads the sample over the rows and the columns alike.
        let cells = (0..SAMPLE).map(|number| ((number as f64 * 0.618_034).fract() * turns as f64) as usize);
        let mut questions = 0;
        for spot in cells.map(|cell| layout.spot(&self.grid, cell)) {
            let answers = self.ask(spot);
            let is_shared = !answers.read.contains(Field::Opponent) && !self.grid.is_replying(spot);
            questions += answers.questions * turns / if is_shared { layout.sizes[1] as u64 } else { 1 } / SAMPLE as u64;
            if questions > strategy.most_questions() {
                let millions = strategy.most_questions() / 1_000_000;
                return Err(Error::too_large(message!(
                    "the strategy would be asked more than {millions} million times: lower ",
                    Key::Rule("goal"),
                    ", or have it read fewer of the scores and the count of rolls, above all where it chooses dice to keep"
                )));
            }
        }
        Ok(())
    }
}

/// Keeps a single plan if the scores turn out not to matter.
fn simplified(book: Playbook) -> Playbook {
    let mut asked = book.turns.layout.spots(book.rules.grid).filter(|&spot| book.place(spot) != UNREACHED);
    match asked.clone().next().map(|widest| book.plan(widest)) {
        Some(widest) if asked.all(|spot| book.plan(spot).begins(widest, book.limits(spot).most)) => {
            Playbook::new(&book.rules, book.past_goal, Detail::None, widest.clone())
        }
        _ => book,
    }
}

/// The turns found so far in which the strategy is to move.
struct Frontier {
    grid: Grid,
    layout: Layout,
    has_wipes: bool,
    /// Every gain that some way of playing can make in a turn, and every score that they add up to.
    any_gain: Vec<u32>,
    is_score: Vec<bool>,
    moving: Vec<bool>,
    waiting: Vec<bool>,
    next: Vec<Spot>,
}

impl Frontier {
    fn new(rules: &Rules) -> Self {
        let grid = rules.grid;
        let layout = rules.layout();
        let any_gain = rules.gains(grid.need(grid.widest_spot()));
        let is_gained = sums_of(&any_gain, grid.span as u32);
        let origins = || [0].into_iter().chain(grid.first_scores).filter_map(|score| usize::try_from(score).ok());
        let is_score = |score: usize| origins().any(|origin| origin <= score && is_gained[score - origin]);
        let is_score = (0..is_gained.len()).map(is_score).collect();
        let unseen = vec![false; layout.len()];
        let (has_wipes, moving) = (rules.has_wipes(), unseen.clone());
        let mut frontier =
            Self { grid, layout, has_wipes, any_gain, is_score, moving, waiting: unseen, next: Vec::new() };
        frontier.move_at(grid.first_spot());
        (1..grid.players).for_each(|place| frontier.wait_at(grid.first_spot_of(place)));
        frontier
    }

    /// Adds all that can follow the strategy's turn at `spot`.
    fn follow(&mut self, spot: Spot, gains: &Gains) {
        gains.chances.iter().for_each(|&(gain, _)| self.wait_at(self.grid.after(spot, gain)));
        if gains.wipe > 0.0 {
            self.wait_at(Spot { mine: 0, ..spot });
        }
    }

    /// Adds all that can follow when the strategy ends a turn at `spot`.
    fn wait_at(&mut self, spot: Spot) {
        let grid = self.grid;
        if spot.mine >= grid.span || std::mem::replace(&mut self.waiting[self.layout.index(spot)], true) {
            return;
        }
        match grid.players {
            1 => self.move_at(spot),
            2 => {
                let theirs = grid.pass(spot);
                for at in 0..self.any_gain.partition_point(|&gain| gain < grid.need(theirs)) {
                    self.move_at(grid.pass(grid.after(theirs, self.any_gain[at])));
                }
                if self.has_wipes {
                    self.move_at(Spot { theirs: 0, ..spot });
                }
            }
            // Any of the others may take the lead among them.
            _ => {
                for theirs in if self.has_wipes { 0 } else { spot.theirs }..grid.span {
                    if self.is_score[theirs as usize] {
                        self.move_at(Spot { theirs, ..spot });
                    }
                }
            }
        }
    }

    #[inline]
    fn move_at(&mut self, spot: Spot) {
        if !std::mem::replace(&mut self.moving[self.layout.index(spot)], true) {
            self.next.push(spot);
        }
    }
}
