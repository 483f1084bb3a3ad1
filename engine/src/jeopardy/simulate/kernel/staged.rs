//! One turn with any dice, in many games at once.
//!
//! A word is one throw: its leading digit in base "the stage's outcomes" is looked up in a table that
//! gives the points and the next stage. After each throw the turns that go on are packed together, so no
//! lane idles while another has a long turn.

use super::games::index;
use super::menu::{IS_CUT, Lookups, Menu, ROW_AT, row};
use super::seated::Seated;
use super::{rounds, tag};
use crate::dice::lanes::{Generators, take_digit};
use crate::dice::{Branch, SeedKey};
use crate::jeopardy::rules::{Rules, Seat, Throw, Verdict};
use crate::simd::{Lookup, Pool, Register, Shuffles, Words};

/// Enough for eight ordinary dice at every stage of Farkle.
const MOST_THROWS: usize = 2_200_000;

/// Every throw of every stage, in the order in which words give them.
pub(super) struct Throws {
    /// The highest total from which another throw still fits a tag.
    room: u32,
    /// By stage: the number of its throws, and the place of the first.
    counts: Lookup,
    firsts: Lookup,
    /// Each throw's place in a [`row`].
    outcomes: Vec<u16>,
    /// What each throw adds to a tag, if its first option is taken.
    entries: Vec<u32>,
    /// The same from [`tag::STAGE_AT`] up, in a game of one stage and few throws, such as those of two dice.
    few_entries: Option<Shuffles>,
}

impl Throws {
    /// `None` if they are too many.
    pub fn new(rules: &Rules) -> Option<Self> {
        let stages = rules.compiled();
        let counts: Vec<u32> = stages.all.iter().map(|stage| stages.outcomes(stage.dice)).collect::<Option<_>>()?;
        let fits = stages.all.iter().all(|stage| stage.outcomes.len() + 2 <= u16::MAX.into());
        if !fits || counts.iter().map(|&count| count as usize).sum::<usize>() > MOST_THROWS {
            return None;
        }
        let (mut firsts, mut outcomes, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for (stage, &count) in stages.all.iter().zip(&counts) {
            firsts.push(outcomes.len() as u32);
            let row: Vec<u32> = row(stage, &[]).collect();
            for number in 0..count {
                let mut throw = Throw::default();
                stages.read(number, stage.dice, &mut throw);
                let outcome = match stage.verdict(throw) {
                    Verdict::Bust => 0,
                    Verdict::Wipe => 1,
                    Verdict::Scores(outcome) => 2 + outcome as u16,
                };
                outcomes.push(outcome);
                entries.push(row[usize::from(outcome)]);
            }
        }
        // A gather reads one entry past the one that it is asked for.
        outcomes.push(0);
        let few_entries =
            Shuffles::new(entries.iter().map(|entry| entry >> tag::STAGE_AT)).filter(|_| counts.len() == 1);
        let (counts, firsts, room) = (Lookup::new(counts), Lookup::new(firsts), tag::HIGHEST_TOTAL - stages.widest);
        Some(Self { room, counts, firsts, outcomes, entries, few_entries })
    }

    /// What the throws that these words give add to the tags, and a mask of the words that may be ones to pass over.
    #[inline(always)]
    fn read<R: Register>(&self, menu: &Menu, mut word: Words<R>, lanes: Lanes<R>) -> (Words<R>, Words<R>) {
        let rows = if let Menu::Table { plans, .. } = menu { plans.rows.as_ref() } else { None };
        // A word is passed over only if less is left of it than the number of throws.
        if let (Some(entries), None) = (&self.few_entries, rows) {
            let count = self.entries.len() as u32;
            return (take_digit(&mut word, count).shuffle(entries) << tag::STAGE_AT, word.below(Words::splat(count)));
        }
        let stage = (lanes.tags & Words::splat(tag::STAGE)) >> tag::STAGE_AT;
        let count = stage.look_up(&self.counts);
        let (number, rest) = word.mul_wide(count);
        let throw = number + stage.look_up(&self.firsts);
        let entry = match rows {
            Some(rows) => ((lanes.cell << 1 >> (ROW_AT + 1)) + throw.gather16(&self.outcomes)).gather(rows),
            None => throw.gather(&self.entries),
        };
        (entry, rest.below(count))
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    /// The generator's high and low words, the tag, and both limits.
    throwing: Pool<4>,
    /// Under a table: where the turn's plan starts, and the cell that it is at.
    cells: Pool<2>,
    /// Tags.
    ended: Pool<1>,
}

pub(super) struct Thrower<'a> {
    throws: &'a Throws,
    menus: [&'a Menu<'a>; 2],
    key: SeedKey,
    scratch: &'a mut Scratch,
    throwing: usize,
}

/// The turns of many games, between two throws.
#[derive(Clone, Copy)]
struct Lanes<R> {
    generators: Generators<R>,
    tags: Words<R>,
    /// The least total that may be held, and in the high half the least that must be.
    limits: Words<R>,
    plan: Words<R>,
    cell: Words<R>,
}

impl<'a> Thrower<'a> {
    pub fn new(throws: &'a Throws, menus: [&'a Menu<'a>; 2], key: SeedKey, scratch: &'a mut Scratch) -> Self {
        Self { throws, menus, key, scratch, throwing: 0 }
    }

    /// Makes throw number `rolls` from `word`, and packs the turns that go on. Returns all the tags, and
    /// a bit for each turn that has ended.
    #[inline(always)]
    fn throw<R: Register>(
        &mut self,
        menu: &Menu,
        rolls: u32,
        word: Words<R>,
        mut lanes: Lanes<R>,
        present: u64,
    ) -> (Words<R>, u64) {
        let (throws, low_half) = (self.throws, Words::splat(0xffff));
        let (entry, is_suspect) = throws.read(menu, word, lanes);
        let tags = (lanes.tags & Words::splat(!tag::STAGE)) + entry;
        let (stage, total) = ((tags & Words::splat(tag::STAGE)) >> tag::STAGE_AT, tags >> tag::TOTAL_AT);

        // From here on only the top bit of a lane counts: a difference is negative where it is short.
        let (least, most) = (lanes.limits & low_half, lanes.limits >> 16);
        let (is_alive, mut is_cut) = (stage - Words::splat(tag::BUST), Words::splat(throws.room) - total);
        let wants_more = match menu {
            Menu::Thresholds(thresholds) => {
                let threshold = stage.look_up(thresholds.at(rolls));
                (total - most.min_halves(threshold)) | threshold
            }
            Menu::Table { plans: table, .. } => {
                let run = (lanes.plan + total.min_halves(Words::splat(table.depth - 1))).gather(&table.totals);
                lanes.cell = (run + stage).look_up(&table.cells);
                is_cut = is_cut | lanes.cell << IS_CUT.leading_zeros();
                (total - most) & lanes.cell << 31 | lanes.cell
            }
        };
        let is_unsettled = is_suspect | (is_alive & is_cut).less(Words::splat(0));
        let go_on = (((total - least) | wants_more) & is_alive & !is_unsettled).signs() & present;
        lanes.tags = tags | is_unsettled & Words::splat(tag::UNSETTLED << tag::STAGE_AT);

        if let Menu::Table { .. } = menu {
            self.scratch.cells.append(&mut self.throwing.clone(), [lanes.plan, lanes.cell], go_on);
        }
        let Lanes { generators: Generators { high, low }, tags, limits, .. } = lanes;
        self.scratch.throwing.append(&mut self.throwing, [high, low, tags, limits], go_on);
        (tags, present & !go_on)
    }

    /// Makes the first throws of the games from `at` on, and returns their tags.
    #[inline(always)]
    fn start<R: Register>(&mut self, menu: &Menu, movers: &mut Seated, at: usize) -> Words<R> {
        let (generators, [least, most]) = (Generators::advance(movers.playing, at, self.key), movers.limits(at));
        let (tags, limits, zero) = (Words::count_from(at as u32), least | most << 16, Words::splat(0));
        let mut lanes = Lanes { generators, tags, limits, plan: zero, cell: zero };
        if let Menu::Table { layouts: [usual, replies], firsts, plans: Lookups { totals, cells, .. } } = menu {
            let (scores, is_last) = (movers.scores(at), movers.is_last());
            let (goal, highest) =
                (replies.corner[1] as u32, Words::splat((replies.corner[1] + replies.sizes[1] - 1) as u32));
            let reply = index(replies, [scores[0], highest.less(scores[1]).select(highest, scores[1])], false);
            let place = scores[1]
                .less(Words::splat(goal))
                .select(index(usual, scores, is_last), reply + Words::splat(usual.len() as u32));
            lanes.plan = place.gather(firsts);
            lanes.cell = lanes.plan.gather(totals).look_up(cells);
        }
        self.throw(menu, 1, generators.word(), lanes, Words::<R>::lanes_before(movers.games - at)).0
    }
}

impl rounds::Thrower for Thrower<'_> {
    #[inline(always)]
    fn play<R: Register>(&mut self, seat: Seat, movers: &mut Seated) {
        let (menu, mut rolls, mut ended) = (self.menus[seat as usize], 1, 0);
        for at in Words::<R>::vectors(movers.games) {
            let tags = self.start::<R>(menu, movers, at);
            movers.ends.store(0, at, tags);
        }
        while self.throwing > 0 {
            let turns = std::mem::take(&mut self.throwing);
            rolls += 1;
            for at in Words::<R>::vectors(turns) {
                let ([high, low, tags, limits], present) = self.scratch.throwing.read::<R>(at, turns);
                let ([plan, cell], _) = self.scratch.cells.read(at, turns);
                let last = Generators { high, low };
                let generators = if rolls == 2 { last.branch(Branch::Words) } else { last.step(self.key) };
                let word = generators.word();
                let (tags, done) =
                    self.throw(menu, rolls, word, Lanes { generators, tags, limits, plan, cell }, present);
                self.scratch.ended.append(&mut ended, [tags], done);
            }
        }
        let ends = &mut movers.ends.column_mut(0)[..=tag::PLACE as usize];
        for &end in self.scratch.ended.column(0, ended) {
            ends[(end & tag::PLACE) as usize] = end;
        }
    }
}
