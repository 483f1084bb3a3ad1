//! The picture of one strategy or one match: its scores, or for a race who wins and how long it takes.

use std::io;

use super::bars::{Bar, bars};
use super::canvas::{Area, Drawn, Layout, ORANGE, SIZE, SKY, headed, panels, picture};
use super::distribution::{histogram, scores};
use super::series::basis;
use crate::model::{Binning, Figure};
use crate::study::Summary;
use crate::words::{Scale, counted};
use crate::{Distribution, Measure};

pub fn summary(summary: &Summary, layout: Layout) -> io::Result<String> {
    let title = format!("{}: {}", summary.setup.title, summary.players());
    let (Some(turns), Some(run)) = (summary.details.turns.as_ref(), summary.sampling) else {
        return scores(summary, &title, layout);
    };
    let wins = wins(summary);
    let count = if wins.is_empty() { 1 } else { 2 };
    let size = layout.size((SIZE.0 + 100, 520), 84 + 300 * count as u32);
    let subtitle = format!("{}, seed {}; {}", counted(run.games, "game"), run.seed, summary.setup.shown_rules());
    picture(size, [&title, &subtitle], &|area| {
        let panels = panels(area, count, layout.across(2));
        if !wins.is_empty() {
            let heading = format!("Who wins from each seat, {}", basis(wins.iter().map(|bar| bar.figure)));
            let even = Some((1.0 / summary.setup.players as f64, "an even share"));
            let area = headed(&panels[0].margin(0, 8, 0, 16), &heading)?;
            bars(&area.margin(8, 0, 0, 0), &wins, Scale::of_digits(Measure::WinRate, 0.5, 4), even)?;
        }
        lengths(&panels[count - 1], summary, &turns.frequencies())
    })
}

/// Of two players, each one's wins when moving first and second. Of more, each seat's, whoever had it.
fn wins(summary: &Summary) -> Vec<Bar> {
    let bar = |name: String, figure: Figure, colour| Bar { name, figure, colour };
    let Some(opponent) = &summary.opponent else { return Vec::new() };
    let player = &summary.strategy;
    let rate = |measure| summary.figures.get(&measure).copied();
    if summary.setup.players > 2 {
        let seats = summary.details.seats.iter().zip(1..).map(|(&it, seat)| bar(format!("Seat {seat}"), it, SKY));
        let own = rate(Measure::WinRate).filter(|_| player != opponent);
        return seats.chain(own.map(|it| bar(format!("{player}, any seat"), it, ORANGE))).collect();
    }
    let orders = [(Measure::WinRateFirst, ["first", "second"]), (Measure::WinRateSecond, ["second", "first"])];
    let of_order = |(measure, [own, other]): (Measure, [&str; 2])| {
        let figure = rate(measure)?;
        Some([
            bar(format!("{player}, {own}"), figure, SKY),
            bar(format!("{opponent}, {other}"), figure.complement(), ORANGE),
        ])
    };
    let mut all: Vec<Bar> = orders.into_iter().filter_map(of_order).flatten().collect();
    if player == opponent {
        all.truncate(2);
    }
    all
}

fn lengths(area: &Area, summary: &Summary, turns: &Distribution<f64>) -> Drawn {
    if turns.iter().next().is_none() {
        return headed(area, "No game was finished").map(drop);
    }
    let name = if summary.setup.players > 1 { "Turns, all players together" } else { "Turns" };
    histogram(&headed(area, "How long games last, simulated")?, turns, name, Binning::Even)
}
