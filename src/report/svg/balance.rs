//! A game's balance on one sheet: its seats, its length, what skill is worth, and its other figures.

use std::io;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::bars::{Bar, bars};
use super::canvas::{
    Area, Drawn, FAINT, GRID, LABEL, Layout, ORANGE, SKY, capitalised, fitted, font, headed, panels, picture,
    shortened, write,
};
use super::distribution::histogram;
use super::series::basis;
use crate::Measure;
use crate::model::{Binning, Figure};
use crate::report::balance::{Line, ladder_name, lines, rounds_name, whose_play};
use crate::study::Balanced;
use crate::words::{Scale, counted, grouped};

const SIZE: (u32, u32) = (1100, 740);

pub fn balanced(balanced: &Balanced, layout: Layout) -> io::Result<String> {
    let title = format!("{}: balance when {}", balanced.setup.title, whose_play(balanced));
    let basis = basis(lines(balanced).iter().map(|line| line.figure));
    let run = format!("{}, seed {}", counted(balanced.sampling.games, "game"), balanced.sampling.seed);
    let subtitle = format!("{basis}; {run}; {}", balanced.setup.shown_rules());
    let has_outcomes = balanced.scores.is_some() || !balanced.seats.is_empty();
    let has_lengths = balanced.rounds.iter().count() > 1;
    let count = 2 + usize::from(has_outcomes) + usize::from(has_lengths);
    picture(layout.size(SIZE, 84 + 300 * count as u32), [&title, &subtitle], &|area| {
        let mut panels = panels(area, count, layout.across(2)).into_iter().map(|panel| panel.margin(0, 12, 4, 8));
        let mut next = || panels.next().expect("there is a panel for each part");
        match &balanced.scores {
            Some(scores) => {
                histogram(&headed(&next(), "What a game scores")?, scores, "Score", balanced.setup.facts.binning)?
            }
            None if has_outcomes => seats(&headed(&next(), "Who wins from each seat")?, balanced)?,
            None => {}
        }
        if has_lengths {
            let rounds = capitalised(rounds_name(balanced));
            histogram(&headed(&next(), "How long a game lasts")?, &balanced.rounds, &rounds, Binning::Even)?;
        }
        ladder(&headed(&next(), &format!("Skill: {}", ladder_name(balanced)))?, balanced)?;
        figures(&next(), balanced)
    })
}

fn even_share(balanced: &Balanced) -> Option<(f64, &'static str)> {
    (!balanced.seats.is_empty()).then(|| (1.0 / balanced.seats.len() as f64, "an even share"))
}

fn seats(area: &Area, balanced: &Balanced) -> Drawn {
    let mut all = Vec::new();
    for (seat, &figure) in balanced.seats.iter().enumerate() {
        all.push(Bar { name: format!("Seat {}", seat + 1), figure, colour: SKY });
        all.extend(balanced.head_starts.as_ref().map(|proposal| Bar {
            name: format!("with head start {}", grouped(proposal.points[seat])),
            figure: proposal.seats[seat],
            colour: ORANGE,
        }));
    }
    bars(&area.margin(8, 0, 0, 0), &all, Scale::of_digits(Measure::WinRate, 0.5, 3), even_share(balanced))
}

fn ladder(area: &Area, balanced: &Balanced) -> Drawn {
    let all: Vec<Bar> = balanced
        .ladder
        .iter()
        .map(|it| Bar { name: it.strategy.name.clone(), figure: it.result, colour: SKY })
        .collect();
    let largest = all.iter().filter_map(|bar| bar.figure.best()).fold(0.0, f64::max);
    bars(&area.margin(8, 0, 0, 0), &all, Scale::of_digits(balanced.measure, largest, 3), even_share(balanced))
}

fn figures(area: &Area, balanced: &Balanced) -> Drawn {
    let width = area.dim_in_pixel().0 as i32;
    let columns = [width * 3 / 4, width - 8];
    let titles = [Some(balanced), balanced.known.as_deref()].map(|game| game.map(|it| shortened(&it.setup.title)));
    for ((title, right), room) in titles.iter().flatten().zip(columns).zip([width / 2, width / 4 - 16]) {
        write(area, title, fitted(title, LABEL + 2.0, room), (right, 16), HPos::Right)?;
    }
    let others = lines(balanced).into_iter().skip(balanced.seats.len());
    for (Line { name, measure, figure, known }, y) in others.zip((54..).step_by(36)) {
        area.draw(&PathElement::new([(12, y - 18), (width - 8, y - 18)], GRID))?;
        write(area, &capitalised(&name), font(LABEL + 1.0), (12, y), HPos::Left)?;
        write(area, &shown(measure, figure), font(LABEL + 1.0), (columns[0], y), HPos::Right)?;
        let known = known.map(|value| Scale::brief(measure, value)).unwrap_or_default();
        write(area, &known, font(LABEL + 1.0).color(&FAINT), (columns[1], y), HPos::Right)?;
    }
    Ok(())
}

fn shown(measure: Measure, figure: Figure) -> String {
    match (figure.exact, figure.estimate) {
        (Some(exact), _) => Scale::brief(measure, exact),
        (None, Some(estimate)) => {
            let scale = Scale::of_estimate(measure, estimate);
            format!("{} ± {}", scale.show(estimate.value), scale.bare(figure.margin()))
        }
        (None, None) => String::new(),
    }
}
