//! From the rules for one throw to the stages of a turn, by judging every throw once.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::OnceLock;

use super::judge::{Judge, Offer, Ruling, Standing};
use super::spec::{Face, Spec};
use super::stages::{Keep, Outcome, Stage, Stages, Verdict};
use super::throw::Throw;
use crate::{Die, Error, Result};

/// The most units that one throw may add.
const WIDEST: u32 = 10_000;

/// Each ruling that a stage's throws get, with their weight, and each throw's place in that list.
#[derive(Default)]
struct Census {
    rulings: Vec<(Ruling, f64)>,
    by_rank: Vec<u32>,
}

impl Census {
    fn take(judge: &Judge, at: Standing) -> Self {
        let (mut census, mut places) = (Self::default(), HashMap::new());
        for throw in judge.throws(judge.spec.dice - at.set_aside) {
            let place = *places.entry(judge.rule(at, throw)).or_insert_with_key(|ruling| {
                census.rulings.push((ruling.clone(), 0.0));
                census.rulings.len() - 1
            });
            census.rulings[place].1 += weight(judge, throw);
            census.by_rank.push(place as u32);
        }
        census
    }

    fn offers(&self) -> impl Iterator<Item = &Offer> {
        self.rulings.iter().flat_map(|(ruling, _)| offers(ruling))
    }
}

fn offers(ruling: &Ruling) -> &[Offer] {
    if let Ruling::Offers(offers) = ruling { offers } else { &[] }
}

/// The product of a sorted throw's weights, times the number of orders in which it can fall.
fn weight(judge: &Judge, throw: Throw) -> f64 {
    let factorial = |count: usize| (1..=count).product::<usize>();
    let alike: usize = throw.faces().chunk_by(u8::eq).map(|run| factorial(run.len())).product();
    let weights = throw.faces().iter().map(|&face| f64::from(judge.weights[usize::from(face - 1)]));
    weights.product::<f64>() * (factorial(throw.faces().len()) / alike) as f64
}

impl Stages {
    pub fn compile(spec: Spec) -> Result<Self> {
        let judge = Judge::new(spec)?;
        let mut found = BTreeMap::new();
        let mut unseen = vec![judge.start()];
        while let Some(at) = unseen.pop() {
            found.entry(at).or_insert_with(|| {
                let census = Census::take(&judge, at);
                unseen.extend(census.offers().map(|&(_, _, next)| next));
                census
            });
        }

        let simple = simple_die(&judge, &found);
        let points = || found.values().flat_map(Census::offers).map(|&(points, ..)| points);
        // A simple die is counted in points, as stored tables have it, even if its one safe face is 2.
        let unit = if simple.is_some() { 1 } else { points().fold(judge.spec.other_gains, num_integer::gcd).max(1) };
        let most = points().max().unwrap_or(0);
        if most / unit > WIDEST || most > 10_000_000 {
            let reason = format!("one throw can score {most}, where points go in steps of {unit}");
            let limit = "the limit is 10,000 steps, and 10,000,000 points; use smaller or rounder points";
            return Err(Error::of_rule(judge.spec.scoring_key(), format!("{reason}: {limit}")));
        }

        let standings: Vec<Standing> = found.keys().copied().collect();
        let keep = |&(points, kept, next): &Offer, outcome| Keep {
            outcome,
            points,
            kept,
            dice: judge.spec.dice - next.set_aside,
            units: points / unit,
            next: standings.partition_point(|&standing| standing < next),
        };
        let all = found.iter().map(|(&at, census)| stage(judge.spec.dice, at, census, keep)).collect();
        let (widest, longest_turn) = (most / unit, OnceLock::new());
        let mut stages = Self { all, unit, widest, circles: false, forced_run: 0, simple, longest_turn, judge };
        stages.lay_out_steps();
        stages.forced_run = stages.check_turns_end()?;
        Ok(stages)
    }

    fn lay_out_steps(&mut self) {
        for place in 0..self.all.len() {
            let (stage, mut sure, mut idle) = (&self.all[place], Vec::new(), 0.0);
            for (number, Outcome { weight, options }) in stage.outcomes.iter().enumerate() {
                match (number < stage.forks, self.step(&options[0])) {
                    (true, _) => self.circles |= options.iter().any(|option| option.units == 0),
                    (_, step) if step == place => idle += weight,
                    (_, step) => {
                        self.circles |= step < place;
                        sure.push((*weight, step));
                    }
                }
            }
            let steps: BTreeSet<usize> = stage.options().map(|option| self.step(option)).collect();
            self.all[place].steps = steps.into_iter().collect();
            (self.all[place].sure, self.all[place].idle) = (sure, idle);
        }
    }
}

fn stage(dice: u8, at: Standing, census: &Census, keep: impl Fn(&Offer, usize) -> Keep) -> Stage {
    let mut stage = Stage {
        dice: dice - at.set_aside,
        strikes: at.strikes,
        must_throw: at.must_throw,
        ways: census.rulings.iter().map(|(_, weight)| weight).sum(),
        bust: 0.0,
        wipe: 0.0,
        idle: 0.0,
        outcomes: Vec::new(),
        forks: census.rulings.iter().filter(|(ruling, _)| offers(ruling).len() > 1).count(),
        sure: Vec::new(),
        steps: Vec::new(),
        by_rank: Vec::new(),
    };
    let mut order: Vec<usize> = (0..census.rulings.len()).collect();
    order.sort_by_key(|&place| (offers(&census.rulings[place].0).len() < 2, &census.rulings[place].0));
    let mut verdicts = vec![Verdict::Bust; order.len()];
    for place in order {
        match census.rulings[place] {
            (Ruling::Bust, weight) => stage.bust = weight,
            (Ruling::Wipe, weight) => (stage.wipe, verdicts[place]) = (weight, Verdict::Wipe),
            (Ruling::Offers(ref offers), weight) => {
                verdicts[place] = Verdict::Scores(stage.outcomes.len() as u32);
                let options = offers.iter().map(|offer| keep(offer, stage.outcomes.len())).collect();
                stage.outcomes.push(Outcome { weight, options });
            }
        }
    }
    stage.by_rank = census.by_rank.iter().map(|&place| verdicts[place as usize]).collect();
    stage
}

/// It goes by what each face does, however the rules spell that.
fn simple_die(judge: &Judge, found: &BTreeMap<Standing, Census>) -> Option<(Die, u8)> {
    let (&start, _) = found.first_key_value().filter(|_| found.len() == 1 && judge.spec.dice == 1)?;
    let sides = judge.spec.faces.len() as u32;
    let die = Die::new(sides).ok().filter(|_| judge.spec.faces.iter().cloned().eq((1..=sides).map(Face::number)))?;
    let rule = |face: u8| judge.rule(start, Throw::of([face]));
    let mut others = (1..=die.sides()).filter(|&face| rule(face) != Ruling::Offers(vec![(face.into(), 0, start)]));
    let bust_face = others.next().filter(|&face| rule(face) == Ruling::Bust)?;
    others.next().is_none().then_some((die, bust_face))
}

impl Spec {
    /// The key that says the most about what throws score.
    pub(crate) fn scoring_key(&self) -> &'static str {
        match (self.groups.is_empty(), self.cases.is_empty(), &self.strikes) {
            (false, ..) => "keep",
            (_, false, _) => "throws",
            (.., Some(_)) => "strikes",
            _ => "faces",
        }
    }
}
