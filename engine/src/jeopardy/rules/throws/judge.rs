//! The rules for one throw, checked and ready to apply.

use super::spec::{Case, Face, Spec, Then};
use super::throw::{MOST_FACES, Throw};
use crate::Key::Rule;
use crate::dice::pattern::{self, Pattern};
use crate::jeopardy::rules::HotDice;
use crate::{Error, Message, Result, message};

const MOST_POINTS: u32 = 1_000_000;
const MOST_WEIGHT: u64 = 10_000_000;
const MOST_STRIKES: u32 = 20;
const MOST_ITEMS: usize = 200;

/// The most different throws that are judged. Under `keep`, each is also parted in every way.
const MOST_THROWS: usize = 2_500_000;
const MOST_THROWS_TO_KEEP_FROM: usize = 30_000;

/// Where a turn stands between throws. The order is that in which throws of no points lead on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Standing {
    pub strikes: u8,
    pub set_aside: u8,
    pub must_throw: bool,
}

/// The points of one option, the dice that it keeps, and where it leads.
pub(super) type Offer = (u32, u8, Standing);

/// What one throw does.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Ruling {
    Bust,
    Wipe,
    Offers(Vec<Offer>),
}

#[derive(Debug)]
pub(super) struct Judge {
    pub spec: Spec,
    /// The different faces: their names, weights and points.
    pub names: Vec<String>,
    pub weights: Vec<u32>,
    points: Vec<u32>,
    /// Each face as listed, with the weight of those up to it.
    pub listed: Vec<(u32, u8)>,
    patterns: Vec<Pattern>,
    strike: Option<u8>,
    /// What dice score if they split wholly into groups, by their number and then their rank.
    splits: Vec<Vec<Option<u32>>>,
}

impl Judge {
    pub fn new(spec: Spec) -> Result<Self> {
        let mut judge = Self {
            spec,
            names: Vec::new(),
            weights: Vec::new(),
            points: Vec::new(),
            listed: Vec::new(),
            patterns: Vec::new(),
            strike: None,
            splits: Vec::new(),
        };
        judge.read_faces()?;
        judge.check_size()?;
        judge.read_strikes()?;
        judge.read_cases()?;
        judge.read_groups()?;
        Ok(judge)
    }

    /// Every sorted throw of so many dice, by rank.
    pub fn throws(&self, dice: u8) -> impl Iterator<Item = Throw> + use<> {
        Throw::all(dice, self.names.len() as u8)
    }

    /// Where a turn starts, and where it stands again once every die has been kept.
    pub fn start(&self) -> Standing {
        Standing { strikes: 0, set_aside: 0, must_throw: self.spec.hot_dice == HotDice::Must }
    }

    /// What a sorted throw does.
    pub fn rule(&self, at: Standing, throw: Throw) -> Ruling {
        if !self.spec.groups.is_empty() {
            return self.offer_groups(at, throw);
        }
        let mut next = Standing { must_throw: false, ..at };
        if let Some(strikes) = &self.spec.strikes {
            let struck = throw.faces().iter().filter(|&&face| Some(face) == self.strike).count() as u8;
            next.strikes += struck;
            next.set_aside += if strikes.set_aside { struck } else { 0 };
            if u32::from(next.strikes) >= strikes.limit {
                return Ruling::Bust;
            }
        }
        let Case { then, points, times, .. } =
            *self.deciding_case(throw).map_or(&Case::any(), |case| &self.spec.cases[case]);
        match then {
            Some(Then::Bust) => Ruling::Bust,
            Some(Then::Wipe) => Ruling::Wipe,
            Some(Then::Again) | None => {
                let points = points.unwrap_or(self.sum(throw).saturating_mul(times.unwrap_or(1)));
                Ruling::Offers(vec![(points, 0, Standing { must_throw: then.is_some(), ..next })])
            }
        }
    }

    /// The best split of sorted dice into scoring groups, if they split wholly.
    pub fn score(&self, kept: Throw) -> Option<u32> {
        *self.splits.get(kept.faces().len())?.get(kept.rank())?
    }

    fn offer_groups(&self, at: Standing, throw: Throw) -> Ruling {
        let offer = |[kept, _]: [Throw; 2]| {
            let count = kept.faces().len() as u8;
            let set_aside = at.set_aside + count;
            let next = if set_aside == self.spec.dice {
                self.start()
            } else {
                Standing { set_aside, must_throw: false, ..at }
            };
            Some((self.score(kept)?, count, next))
        };
        let mut offers: Vec<Offer> = throw.parts().filter_map(offer).collect();
        offers.sort_by_key(|&(points, kept, _)| (std::cmp::Reverse(points), kept));
        offers.dedup();
        if offers.is_empty() { Ruling::Bust } else { Ruling::Offers(offers) }
    }

    fn sum(&self, throw: Throw) -> u32 {
        throw.faces().iter().map(|&face| self.points[usize::from(face - 1)]).sum()
    }

    fn deciding_case(&self, throw: Throw) -> Option<usize> {
        (0..self.patterns.len()).find(|&case| self.fits(case, throw))
    }

    /// Every sorted throw that a turn with cases can make.
    fn all_throws(&self) -> impl Iterator<Item = Throw> {
        let aside = self.spec.strikes.as_ref().filter(|it| it.set_aside).map_or(0, |it| it.limit as u8 - 1);
        (self.spec.dice - aside..=self.spec.dice).rev().flat_map(|dice| self.throws(dice))
    }

    /// Each case that decides no throw, with an earlier one that takes some of its throws.
    pub fn hidden_cases(&self) -> Vec<(usize, usize)> {
        let mut hidden: Vec<usize> = (0..self.patterns.len()).collect();
        for case in self.all_throws().filter_map(|throw| self.deciding_case(throw)) {
            hidden.retain(|&other| other != case);
            if hidden.is_empty() {
                break;
            }
        }
        let hider = |case| self.deciding_case(self.all_throws().find(|&throw| self.fits(case, throw))?);
        hidden.into_iter().filter_map(|case| Some((case, hider(case)?))).collect()
    }

    /// Each group to keep that has the pattern of an earlier one, with that one.
    pub fn repeated_groups(&self) -> Vec<(usize, usize)> {
        let patterns: Vec<_> = self.spec.groups.iter().map(|group| Pattern::parse(&group.with, &self.names)).collect();
        let earlier = |group: usize| patterns[..group].iter().position(|other| *other == patterns[group]);
        (0..patterns.len()).filter_map(|group| Some((group, earlier(group)?))).collect()
    }

    fn fits(&self, case: usize, throw: Throw) -> bool {
        self.spec.cases[case].total.is_none_or(|total| total == self.sum(throw))
            && self.patterns[case].fits(throw.faces())
    }

    fn read_faces(&mut self) -> Result<()> {
        if !(1..=MOST_FACES).contains(&self.spec.faces.len()) {
            return Err(Error::of_rule("faces", message!(Rule("faces"), " must list 1 to {MOST_FACES} faces")));
        }
        let mut all = 0;
        for (item, Face { name, weight, points }) in self.spec.faces.iter().enumerate() {
            let fault = |reason: String| Err(Error::in_item("faces", item, reason));
            all += u64::from(*weight);
            if !pattern::words(name).eq([name.as_str()]) || name.contains(char::is_control) {
                return fault(format!("{name:?} must be one word, since patterns are lists of names"));
            } else if *weight == 0 || all > MOST_WEIGHT {
                return fault("each weight must be 1 or more, and all together at most 10,000,000".into());
            }
            check_points("faces", item, *points)?;
            let face = pattern::face(name, &self.names).unwrap_or_else(|_| {
                self.names.push(name.clone());
                self.weights.push(0);
                self.points.push(*points);
                self.names.len() as u8
            });
            if self.points[usize::from(face - 1)] != *points {
                return fault(format!("two faces are called {name:?}, but their points differ"));
            }
            self.weights[usize::from(face - 1)] += weight;
            self.listed.push((all as u32, face));
        }
        Ok(())
    }

    fn check_size(&self) -> Result<()> {
        let Spec { dice, cases, groups, strikes, .. } = &self.spec;
        if !groups.is_empty() && (!cases.is_empty() || strikes.is_some()) {
            let other = if strikes.is_some() {
                message!(Rule("strikes"))
            } else {
                message!(Rule("throws"), " and ", Rule("bust_face"))
            };
            return Err(Error::of_rule(
                "keep",
                message!(Rule("keep"), " excludes ", other, ": it says itself which throws bust"),
            ));
        }
        if groups.is_empty() && self.spec.hot_dice == HotDice::Must {
            let reason =
                message!(Rule("hot_dice"), " is for games in which dice are set aside, so it needs ", Rule("keep"));
            return Err(Error::of_rule("hot_dice", reason));
        }
        if let Some((key, _)) = [("throws", cases.len()), ("keep", groups.len())].iter().find(|it| it.1 > MOST_ITEMS) {
            return Err(Error::of_rule(key, message!(Rule(key), " may list at most {MOST_ITEMS} items")));
        }
        let stages = strikes.as_ref().map_or(1, |strikes| strikes.limit.clamp(1, MOST_STRIKES)) as usize;
        let most = if groups.is_empty() {
            MOST_THROWS / stages / cases.len().div_ceil(8).max(1)
        } else {
            MOST_THROWS_TO_KEEP_FROM
        };
        let (faces, throws) = (self.names.len(), Throw::count(*dice, self.names.len()));
        if throws > most {
            let size = format!("{dice} dice with {faces} faces fall in {throws} different ways");
            return Err(Error::of_rule(
                "dice",
                message!("{size}, and these rules allow {most}: lower ", Rule("dice"), ", or use fewer faces"),
            ));
        }
        Ok(())
    }

    fn read_strikes(&mut self) -> Result<()> {
        let Some(strikes) = &self.spec.strikes else { return Ok(()) };
        let fault = |reason: Message| Error::of_rule("strikes", message!("in ", Rule("strikes"), ", ", reason));
        self.strike = Some(pattern::face(&strikes.face, &self.names).map_err(|why| fault(why.into()))?);
        let (most, why) = if strikes.set_aside {
            (self.spec.dice.into(), message!(" (", Rule("dice"), ", since they are set aside)"))
        } else {
            (MOST_STRIKES, message!())
        };
        if !(1..=most).contains(&strikes.limit) {
            return Err(fault(message!(
                "the limit must be from 1 to {most}",
                why,
                ", not ",
                strikes.limit.to_string()
            )));
        }
        Ok(())
    }

    fn read_cases(&mut self) -> Result<()> {
        for (item, case) in self.spec.cases.iter().enumerate() {
            let fault = |reason: String| Error::in_item("throws", item, reason);
            let pattern =
                case.with.as_ref().map(|with| Pattern::parse(with, &self.names)).transpose().map_err(fault)?;
            self.patterns.push(pattern.unwrap_or_default());
            check_points("throws", item, case.points.or(case.times).unwrap_or(0))?;
            if case.points.is_some() && case.times.is_some() {
                return Err(fault("points and times exclude each other".into()));
            }
            if let (Some(then @ (Then::Bust | Then::Wipe)), Some(_)) = (case.then, case.points.or(case.times)) {
                return Err(fault(format!("a {then} scores nothing, so it takes no points or times")));
            }
            if !self.all_throws().any(|throw| self.fits(item, throw)) {
                let with = case.with.iter().map(|with| format!("{with:?}"));
                let conditions: Vec<String> =
                    with.chain(case.total.map(|total| format!("a total of {total}"))).collect();
                return Err(Error::in_item("throws", item, self.never_fits(&conditions.join(" and "))));
            }
        }
        Ok(())
    }

    fn read_groups(&mut self) -> Result<()> {
        let mut groups = Vec::new();
        for (item, group) in self.spec.groups.iter().enumerate() {
            let fault = |reason: String| Error::in_item("keep", item, reason);
            let pattern = Pattern::parse(&group.with, &self.names).map_err(fault)?;
            check_points("keep", item, group.points)?;
            if !self.throws(self.spec.dice).any(|throw| pattern.fits(throw.faces())) {
                return Err(Error::in_item("keep", item, self.never_fits(&format!("{:?}", group.with))));
            }
            groups.push((pattern, group.points));
        }
        for dice in (0..=self.spec.dice).filter(|_| !groups.is_empty()) {
            let best = |kept: Throw| {
                let whole = groups
                    .iter()
                    .filter(|(pattern, _)| pattern.dice() == usize::from(dice) && pattern.fits(kept.faces()));
                // A part as large as the whole has no score yet, so only true splits count.
                let parted = kept.parts().filter_map(|[some, rest]| Some(self.score(some)? + self.score(rest)?));
                whole.map(|&(_, points)| points).chain(parted).max()
            };
            self.splits.push(self.throws(dice).map(best).collect());
        }
        Ok(())
    }

    fn never_fits(&self, what: &str) -> Message {
        let dice = self.spec.dice;
        message!(
            "no throw can fit {what}, where ",
            Rule("dice"),
            " is {dice} and the faces are ",
            self.names.join(", ")
        )
    }
}

fn check_points(key: &'static str, item: usize, points: u32) -> Result<()> {
    if points > MOST_POINTS {
        return Err(Error::in_item(key, item, format!("{points} is more than the limit of 1,000,000 points")));
    }
    Ok(())
}
