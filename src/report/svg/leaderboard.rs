//! A plain picture of a ranking, to show to a class.

use std::io;

use super::bars::{Bar, bars};
use super::canvas::{SIZE, SKY, capitalised, picture};
use super::series::basis;
use crate::Measure;
use crate::study::Ranking;
use crate::words::{Scale, counted, measure_name};

pub fn leaderboard(ranking: &Ranking) -> io::Result<String> {
    let measure = ranking.measure;
    let bar = |(rank, place)| Bar {
        name: format!("{rank}. {}", ranking.name(place)),
        figure: ranking.figure(place),
        colour: SKY,
    };
    let all: Vec<Bar> = ranking.ranks().into_iter().map(bar).collect();
    let against = match (&ranking.opponent, measure) {
        (Some(opponent), _) => format!(" against {}", opponent.name),
        (None, Measure::WinRate) => " against all the others".into(),
        _ if ranking.direction() < 0.0 => ", where less is better".into(),
        _ => String::new(),
    };
    let skipped = ranking.skipped.as_ref().map(Vec::len).filter(|&count| count > 0);
    let skipped =
        skipped.map(|count| format!("; {} could not play", counted(count as u64, "file"))).unwrap_or_default();
    let basis = basis(all.iter().map(|bar| bar.figure));
    let subtitle = format!("{}{against} ({basis}){skipped}", capitalised(measure_name(measure)));
    let largest = all.iter().filter_map(|bar| bar.figure.best()).fold(0.0, f64::max);
    let mark = match measure {
        Measure::WinRate => Some((1.0 / ranking.setup.players as f64, "an even share")),
        _ => ranking.perfect.map(|perfect| (perfect, "perfect play")),
    };
    let size = (SIZE.0 - 200, 130 + 32 * all.len().max(2) as u32);
    let title = format!("{}: leaderboard", ranking.setup.title);
    picture(size, [&title, &subtitle], &|area| bars(area, &all, Scale::of_digits(measure, largest, 4), mark))
}
