//! Tiny scorecard games, solved again by the rules as the manual words them, with nothing left out or merged.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use sim::load::Game;
use sim::study::Solve;
use sim_engine::scorecard::{self, Choice, Player, Policy, Rules, Solution, State};
use sim_engine::{Better, Distribution, Measure, Payoff};

use crate::support::assert_close;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Face(u8),
    Chance,
    /// The highest pair.
    Pair,
    /// A 1 and a 2, for 9.
    Run,
    /// All alike, for 11.
    Alike,
}

#[derive(Debug)]
struct Tiny {
    dice: usize,
    sides: u8,
    rolls: u8,
    boxes: Vec<Kind>,
    bonus_at: u32,
    joker: &'static str,
    joker_points: u32,
    in_order: bool,
}

const BONUS: u32 = 7;

type Card = Vec<Option<u32>>;
type Odds = BTreeMap<u32, f64>;
/// The card, its score, the dice kept and the throws to come.
type Place = (Card, u32, Vec<u8>, u8);

impl Tiny {
    fn draw(luck: &mut Pcg32) -> Self {
        let kinds = [Kind::Face(1), Kind::Face(2), Kind::Face(2), Kind::Chance, Kind::Pair, Kind::Run];
        let mut boxes: Vec<Kind> = (0..3).map(|_| kinds[luck.random_range(0..kinds.len())]).collect();
        boxes.insert(luck.random_range(0..3), Kind::Alike);
        Self {
            dice: luck.random_range(2..=3),
            sides: luck.random_range(2..=3),
            rolls: luck.random_range(1..=3),
            boxes,
            bonus_at: luck.random_range(0..=7),
            joker: ["none", "free", "forced"][luck.random_range(0..3)],
            joker_points: [0, 13][luck.random_range(0..2)],
            in_order: luck.random_ratio(1, 5),
        }
    }

    fn rules(&self) -> Rules {
        let Self { dice, sides, rolls, bonus_at, joker, joker_points, in_order, .. } = self;
        let mut text = format!(
            "dice = {dice}\nsides = {sides}\nrolls = {rolls}\nbonus_at = {bonus_at}\nbonus_points = {BONUS}\n\
             joker = '{joker}'\njoker_points = {joker_points}\nin_order = {in_order}\njoker_box = 'b{}'\n",
            self.joker_box()
        );
        for (place, kind) in self.boxes.iter().enumerate() {
            let keys = match kind {
                Kind::Face(face) => format!("face = {face}"),
                Kind::Chance => String::new(),
                Kind::Pair => "with = 'a a'\npoints = 'matched'".into(),
                Kind::Run => "with = '1 2'\npoints = 9".into(),
                Kind::Alike => format!("with = '{}'\npoints = 11", "a ".repeat(*dice)),
            };
            text += &format!("[[boxes]]\nname = 'b{place}'\n{keys}\n");
        }
        Game::parse("tiny", text).unwrap().rules_as::<Rules>().unwrap()
    }

    fn joker_box(&self) -> usize {
        self.boxes.iter().position(|&kind| kind == Kind::Alike).unwrap()
    }

    fn upper(&self, card: &Card) -> u32 {
        self.boxes.iter().zip(card).filter(|(kind, _)| matches!(kind, Kind::Face(_))).filter_map(|(_, it)| *it).sum()
    }

    /// Each box allowed, with the card that it leads to and all that it gains.
    fn fills(&self, card: &Card, dice: &[u8]) -> Vec<(usize, Card, u32)> {
        let sum = |keep: &dyn Fn(u8) -> bool| dice.iter().filter(|&&it| keep(it)).map(|&it| u32::from(it)).sum::<u32>();
        let is_alike = dice.iter().all(|&it| it == dice[0]);
        let is_joker = is_alike && card[self.joker_box()].is_some();
        let open: Vec<usize> = (0..card.len()).filter(|&it| card[it].is_none()).collect();
        let among = |keep: &dyn Fn(Kind) -> bool| open.iter().copied().filter(|&it| keep(self.boxes[it])).collect();
        let own: Vec<usize> = among(&|kind| kind == Kind::Face(dice[0]));
        let lower: Vec<usize> = among(&|kind| !matches!(kind, Kind::Face(_)));
        let is_wild = is_joker && self.joker != "none" && own.is_empty();
        let allowed = match is_joker && self.joker == "forced" {
            _ if self.in_order => vec![open[0]],
            true if !own.is_empty() => own,
            true if !lower.is_empty() => lower,
            _ => open,
        };
        let fill = |place: usize| {
            let points = match self.boxes[place] {
                Kind::Face(face) => sum(&|it| it == face),
                Kind::Chance => sum(&|_| true),
                Kind::Pair => {
                    dice.windows(2).filter(|it| it[0] == it[1]).map(|it| 2 * u32::from(it[0])).max().unwrap_or(0)
                }
                Kind::Run => 9 * u32::from(is_wild || dice.contains(&1) && dice.contains(&2)),
                Kind::Alike => 11 * u32::from(is_alike),
            };
            let mut next = card.clone();
            next[place] = Some(points);
            let gains_bonus = self.upper(card) < self.bonus_at && self.upper(&next) >= self.bonus_at;
            let gains_joker = is_joker && card[self.joker_box()] > Some(0);
            (place, next, points + BONUS * u32::from(gains_bonus) + self.joker_points * u32::from(gains_joker))
        };
        allowed.into_iter().map(fill).collect()
    }

    /// Every way for the other dice to fall. All are as likely.
    fn throws(&self, kept: &[u8]) -> Vec<Vec<u8>> {
        if kept.len() == self.dice {
            let mut dice = kept.to_vec();
            dice.sort();
            return vec![dice];
        }
        (1..=self.sides).flat_map(|face| self.throws(&[kept, &[face]].concat())).collect()
    }

    /// The greatest mean of what the final score is `worth`.
    fn best(&self, at: Place, worth: &dyn Fn(u32) -> f64, known: &mut HashMap<Place, f64>) -> f64 {
        let (card, score, kept, rolls) = &at;
        if card.iter().all(Option::is_some) || known.contains_key(&at) {
            return known.get(&at).copied().unwrap_or(worth(*score));
        }
        let throws = self.throws(kept);
        let mut sum = 0.0;
        for dice in &throws {
            let mut best = 0.0_f64;
            for (_, next, gain) in self.fills(card, dice) {
                best = best.max(self.best((next, score + gain, Vec::new(), self.rolls), worth, known));
            }
            for kept in parts(dice).into_iter().filter(|_| *rolls > 1) {
                best = best.max(self.best((card.clone(), *score, kept, rolls - 1), worth, known));
            }
            sum += best;
        }
        known.insert(at, sum / throws.len() as f64);
        sum / throws.len() as f64
    }

    /// The chance of each gain to come, for a policy or else for choices that are all as likely.
    fn odds(
        &self,
        policy: Option<&Policy>,
        at: (Card, Vec<u8>, u8),
        known: &mut HashMap<(Card, Vec<u8>, u8), Odds>,
    ) -> Odds {
        let (card, kept, rolls) = &at;
        if card.iter().all(Option::is_some) || known.contains_key(&at) {
            return known.get(&at).cloned().unwrap_or([(0, 1.0)].into());
        }
        let throws = self.throws(kept);
        let mut odds = Odds::new();
        for dice in &throws {
            let choice = policy.map(|policy| ask(policy, card, dice, rolls - 1));
            let mut ways = Vec::new();
            if *rolls > 1 {
                let chosen = |part: &Vec<u8>| {
                    choice.is_none_or(|it| it == Choice::Keep(policy.unwrap().rules().set_of(part).unwrap()))
                };
                let after = |part: Vec<u8>| (card.clone(), part.clone(), if part == *dice { 1 } else { rolls - 1 });
                ways.extend(parts(dice).into_iter().filter(chosen).map(|part| (0, after(part))));
            } else {
                let fills = self
                    .fills(card, dice)
                    .into_iter()
                    .filter(|it| choice.is_none_or(|choice| choice == Choice::Fill(it.0)));
                ways.extend(fills.map(|(_, next, gain)| (gain, (next, Vec::new(), self.rolls))));
            }
            assert!(!ways.is_empty(), "{choice:?} is not allowed");
            let share = 1.0 / (ways.len() * throws.len()) as f64;
            for (gain, next) in ways {
                self.odds(policy, next, known)
                    .iter()
                    .for_each(|(more, it)| *odds.entry(gain + more).or_default() += share * it);
            }
        }
        known.insert(at, odds.clone());
        odds
    }

    fn best_from_the_start(&self, worth: &dyn Fn(u32) -> f64) -> f64 {
        let (card, score) = self.start();
        self.best((card, score, Vec::new(), self.rolls), worth, &mut HashMap::new())
    }

    fn start(&self) -> (Card, u32) {
        (vec![None; self.boxes.len()], if self.bonus_at == 0 { BONUS } else { 0 })
    }
}

fn parts(dice: &[u8]) -> Vec<Vec<u8>> {
    let part = |bits: usize| (0..dice.len()).filter(|it| bits >> it & 1 == 1).map(|it| dice[it]).collect();
    (0..1 << dice.len()).map(part).collect()
}

fn ask(policy: &Policy, card: &Card, dice: &[u8], rolls_left: u8) -> Choice {
    let marks =
        card.iter().enumerate().filter_map(|(place, points)| Some(scorecard::Mark { place, points: (*points)? }));
    let card = policy.rules().card(&marks.collect::<Vec<_>>()).unwrap();
    let state = State::after_throw(policy.rules(), card, dice, rolls_left).unwrap();
    policy.choose(state, &mut sim_engine::Dice::new(0, 0)).unwrap()
}

fn tiny_games(count: usize) -> Vec<Tiny> {
    let mut luck = Pcg32::seed_from_u64(5);
    (0..count).map(|_| Tiny::draw(&mut luck)).collect()
}

#[test]
fn the_best_mean_is_that_of_brute_force() {
    for tiny in tiny_games(60) {
        let rules = tiny.rules();
        let wanted = tiny.best_from_the_start(&f64::from);
        let solution = Arc::new(Solution::optimal(&rules, &()).unwrap());
        assert!((solution.mean_score(rules.blank()).unwrap() - wanted).abs() < 1e-11, "{tiny:?}");
        let played = scorecard::evaluate(&Policy::new(&rules, Player::Optimal(solution)).unwrap(), &()).unwrap();
        assert!((played.figures[&Measure::MeanScore] - wanted).abs() < 1e-10, "{tiny:?}");
    }
}

#[test]
fn each_players_distribution_is_that_of_brute_force() {
    for tiny in tiny_games(20) {
        let rules = tiny.rules();
        let best = Player::Optimal(Solution::optimal(&rules, &()).unwrap().into());
        for player in [best, Player::BestTurn, Player::Random] {
            let is_random = matches!(player, Player::Random);
            let policy = Policy::new(&rules, player).unwrap();
            let (card, score) = tiny.start();
            let wanted =
                tiny.odds(Some(&policy).filter(|_| !is_random), (card, Vec::new(), tiny.rolls), &mut HashMap::new());
            let found = scorecard::distribution(&policy, &()).unwrap();
            assert_eq!(found.iter().count(), wanted.len(), "{tiny:?}");
            wanted.iter().for_each(|(gain, &chance)| assert_close(found.weight((score + gain).into()), chance, 1e-12));
            let exact = scorecard::evaluate(&policy, &()).unwrap();
            assert_close(exact.figures[&Measure::MeanScore], found.mean(), 1e-11);
            assert_close(exact.spread, found.spread(), 1e-9);
        }
    }
}

fn best_chance(rules: &Rules, payoff: Payoff) -> f64 {
    let measure = payoff.measure();
    let solution = Solution::playing_for(rules, rules.blank(), payoff, &()).unwrap();
    solution.figures(rules.blank()).unwrap()[&measure]
}

#[test]
fn the_best_chance_of_a_target_is_that_of_brute_force() {
    for (tiny, target) in tiny_games(30).into_iter().zip([0, 12, 20, 27, 35, 500].into_iter().cycle()) {
        let wanted = tiny.best_from_the_start(&|score| f64::from(score >= target));
        let found = best_chance(&tiny.rules(), Payoff::of_target(target.into(), Better::Higher));
        assert!((found - wanted).abs() < 1e-11, "{target} in {tiny:?}");
    }
}

fn assert_best_share(rivals: &[Distribution<f64>], share: &dyn Fn(u32) -> f64) {
    for tiny in tiny_games(20) {
        let found = best_chance(&tiny.rules(), Payoff::against(rivals, Better::Higher));
        assert!((found - tiny.best_from_the_start(share)).abs() < 1e-11, "{tiny:?}");
    }
}

#[test]
fn the_best_share_of_the_win_is_that_of_brute_force() {
    assert_best_share(&[18, 25, 25].map(Distribution::certain), &|score| match score {
        ..25 => 0.0,
        25 => 1.0 / 3.0,
        _ => 1.0,
    });
}

#[test]
fn the_best_share_against_a_rival_who_has_yet_to_finish_is_that_of_brute_force() {
    // One rival has 18. The other ends on 18 or 25, by the toss of a coin.
    let coin = Game::program("coin", "finish(roll([18, 25]));").unwrap();
    let rivals = [Distribution::certain(18), Solve::new(coin).run(&()).unwrap().summary.exact.unwrap()];
    assert_best_share(&rivals, &|score| match score {
        ..18 => 0.0,
        18 => 0.5 / 3.0,
        19..25 => 0.5,
        25 => 0.5 + 0.5 / 2.0,
        _ => 1.0,
    });
}
