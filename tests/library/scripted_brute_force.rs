//! The solver of scripted games against every pair of strategies, in small games that are full of loops and stalls.

use proptest::prelude::*;
use sim_engine::Measure;
use sim_engine::scripted::{Policy, Rules, Script, Solution, evaluate};

use crate::support::seeded;

const PLACES: usize = 6;

/// A place either asks a player, or tosses a coin. Each of its two ways has a gain and leads to a place, or past them to
/// an end.
#[derive(Clone, Copy, Debug)]
struct Place {
    player: Option<usize>,
    ways: [(usize, i64); 2],
}

fn places(players: usize, gains: std::ops::RangeInclusive<i64>) -> impl Strategy<Value = Vec<Place>> {
    let way = (0..PLACES + 3, prop_oneof![3 => Just(0), 1 => gains]);
    let place = (proptest::option::weighted(0.7, 0..players), [way.clone(), way]);
    proptest::collection::vec(place.prop_map(|(player, ways)| Place { player, ways }), PLACES)
}

/// The ends give player 0 the scores 0, 1 and 2, and any other player has 1.
fn rules(places: &[Place], players: usize) -> Rules {
    let case = |(number, Place { player, ways }): (usize, &Place)| {
        let test = player.map_or("roll(2) == 2".into(), |player| format!("ask({player}, \"way\")"));
        let [no, yes] =
            ways.map(|(next, gain)| if players == 1 { format!("gain({gain}); {next}") } else { next.to_string() });
        format!("{number} => if {test} {{ {yes} }} else {{ {no} }},")
    };
    let cases: String = places.iter().enumerate().map(case).collect();
    let text = format!(
        "const PLAYERS = {players}; let at = 0; while at < {PLACES} {{ at = switch at {{ {cases} }}; }}
        let scores = [at - {PLACES}]; scores.pad(PLAYERS, 1); finish(scores);"
    );
    Rules::new(&Script::parse(text.as_bytes()).unwrap(), &[]).unwrap()
}

/// With the way that a bit of `picks` gives at each question: the chance of an end, the mean of its score, and the gains.
fn outcome(places: &[Place], picks: usize) -> [f64; 3] {
    let mut mass = [0.0; PLACES + 3];
    let mut gained = 0.0;
    mass[0] = 1.0;
    for _ in 0..4000 {
        for (number, place) in places.iter().enumerate() {
            let own = std::mem::take(&mut mass[number]);
            for (way, &(next, gain)) in place.ways.iter().enumerate() {
                let chance = if place.player.is_none() { 0.5 } else { f64::from(picks >> number & 1 == way) };
                mass[next] += own * chance;
                gained += own * chance * gain as f64;
            }
        }
        mass.iter_mut().filter(|mass| **mass < 1e-30).for_each(|mass| *mass = 0.0);
    }
    [mass[PLACES..].iter().sum(), mass[PLACES + 1] + 2.0 * mass[PLACES + 2], gained]
}

fn strategies(places: &[Place], player: usize) -> impl Iterator<Item = usize> + Clone {
    let own: usize =
        places.iter().enumerate().map(|(number, it)| usize::from(it.player == Some(player)) << number).sum();
    (0..1 << PLACES).filter(move |picks| picks & !own == 0)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn two_players_get_what_each_can_be_sure_of(places in places(2, 0..=0)) {
        let wins = |picks| {
            let [ended, score, _] = outcome(&places, picks);
            score / 2.0 + (1.0 - ended) / 2.0
        };
        let sure = |own| strategies(&places, 1).map(|other| wins(own | other)).fold(1.0, f64::min);
        let value = strategies(&places, 0).map(sure).fold(0.0, f64::max);
        let best = Solution::optimal(&rules(&places, 2), &()).unwrap();
        let policy = best.policy();
        let played = evaluate([&policy; 2], &()).unwrap().figures[0][&Measure::WinRateFirst];
        let response = Solution::best_response(&policy, &()).unwrap();
        for found in [best.opening_value(0), played, response.opening_value(0), 1.0 - response.opening_value(1)] {
            prop_assert!((found - value).abs() < 1e-11, "{found} for {value}");
        }
    }

    #[test]
    fn one_player_gets_the_best_of_the_play_that_finishes(places in places(1, -3..=0)) {
        let finishing = strategies(&places, 0).map(|picks| outcome(&places, picks)).filter(|[ended, ..]| *ended > 1.0 - 1e-9);
        let value = finishing.map(|[_, score, gained]| score + gained).reduce(f64::max);
        let mean = |best: Solution| evaluate([&best.policy(); 2], &()).unwrap().figures[0][&Measure::MeanScore];
        let found = Solution::optimal(&rules(&places, 1), &()).ok().map(mean);
        prop_assert_eq!(found.is_some(), value.is_some());
        prop_assert!(found.zip(value).is_none_or(|(found, value)| (found - value).abs() < 1e-10), "{found:?} for {value:?}");
    }

    #[test]
    fn none_of_three_players_gains_by_a_change_of_plan(places in places(3, 0..=0)) {
        let rules = rules(&places, 3);
        let best = Solution::optimal(&rules, &());
        prop_assume!(best.is_ok());
        let policy: Policy = best.unwrap().policy();
        let seats = evaluate([&policy; 2], &()).unwrap().seats;
        let response = Solution::best_response(&policy, &()).unwrap();
        for (seat, own) in seats.into_iter().enumerate() {
            prop_assert!((response.opening_value(seat) - own).abs() < 1e-10, "seat {seat}");
        }
    }
}
