//! Random game files.

use proptest::prelude::*;
use proptest::sample::select;
use sim::load::Game;
use sim_engine::jeopardy::Rules;

pub fn rules_of(text: &str) -> sim_engine::Result<Rules> {
    Game::parse("test", text)?.rules_as()
}

fn pattern(most: usize) -> impl Strategy<Value = String> + Clone {
    prop::collection::vec(select(&["1", "1", "2", "3", "a", "a", "b"]), 1..=most).prop_map(|faces| faces.join(" "))
}

fn faces() -> impl Strategy<Value = String> {
    let weighted = prop::collection::vec((1..5_u32, 0..4_u32), 3..6).prop_map(|faces| {
        let face = |(name, (weight, points))| format!("{{ name = {name}, weight = {weight}, points = {points} }}");
        format!("faces = [{}]", (1..).zip(faces).map(face).collect::<Vec<_>>().join(", "))
    });
    prop_oneof![(3..8_u32).prop_map(|sides| format!("sides = {sides}")), weighted]
}

fn throws() -> impl Strategy<Value = String> {
    let effect = select(&["then = 'bust'", "then = 'wipe'", "then = 'again'", "points = 0", "points = 7", "times = 2"]);
    let cases = prop::collection::vec((pattern(2), effect), 0..3).prop_map(|cases| {
        let cases: String = cases.iter().map(|(with, effect)| format!("{{ with = '{with}', {effect} }}, ")).collect();
        format!("throws = [{cases}{{ with = '1', then = 'bust' }}]")
    });
    let strikes = (1..4_u32, any::<bool>())
        .prop_map(|(limit, aside)| format!("strikes = {{ face = 2, limit = {limit}, set_aside = {aside} }}"));
    let keep = prop::collection::vec((pattern(3), select(&[0, 2, 4, 6, 10])), 0..3).prop_map(|groups| {
        let groups: String =
            groups.iter().map(|(with, points)| format!("{{ with = '{with}', points = {points} }}, ")).collect();
        format!("keep = [{groups}{{ with = '1', points = 2 }}]")
    });
    let keep = (keep, select(&["may", "may", "must"])).prop_map(|(keep, hot)| format!("{keep}\nhot_dice = '{hot}'"));
    let both = (cases.clone(), strikes.clone()).prop_map(|(cases, strikes)| format!("{cases}\n{strikes}"));
    prop_oneof![2 => cases, 1 => strikes, 1 => both, 2 => keep]
}

/// Rules of every kind, for a number of `players`. A quarter have a simple die.
pub fn house_rules(players: std::ops::RangeInclusive<u32>) -> impl Strategy<Value = Rules> {
    house_files(players).prop_filter_map("the rules must work", |text| rules_of(&text).ok())
}

/// Their files, some of which cannot work.
pub fn house_files(players: std::ops::RangeInclusive<u32>) -> impl Strategy<Value = String> {
    let dice =
        (1..=4_u32, faces(), throws()).prop_map(|(dice, faces, throws)| format!("dice = {dice}\n{faces}\n{throws}"));
    let dice = prop_oneof![3 => dice, 1 => Just("bust_face = 1".to_owned())];
    let seldom = |key: &'static str, values: std::ops::RangeInclusive<i32>| {
        prop::option::weighted(0.25, values)
            .prop_map(move |value| value.map(|it| format!("{key} = {it}\n")).unwrap_or_default())
    };
    let numbers = [seldom("bust_points", 1..=5), seldom("least_hold", 1..=9), seldom("opening", 1..=20)];
    let head_starts = prop::option::weighted(0.25, prop::collection::vec(select(&[0, 0, 1, 2, 4]), 6));
    let ending = select(&["", "", "steal = true", "ending = 'equal-turns'", "ending = 'last-turn'"]);
    let first = select(&["random", "random", "player", "opponent"]);
    (dice, numbers, head_starts, ending, first, prop_oneof![Just(2), players], 0..9_u32, 1..24_u32).prop_map(
        |(dice, numbers, head_starts, ending, first, players, start, span)| {
            let head_starts = head_starts.map(|all| format!("head_start = {:?}\n", &all[..players as usize]));
            let numbers = numbers.concat() + head_starts.unwrap_or_default().as_str();
            let goal = start + span;
            format!("{dice}\n{numbers}{ending}\nfirst = '{first}'\nplayers = {players}\nstart = {start}\ngoal = {goal}")
        },
    )
}
