//! The lines of a scorecard, and those lines drawn for a terminal.

use comfy_table::{CellAlignment, Table, presets};
use sim_engine::scorecard::{Rules, Scorecard};

use crate::model::CardLine;
use crate::words::grouped;

/// The boxes, and then what is added up under them. `marks` has the points of each box that is filled.
pub fn lines(rules: &Rules, card: Scorecard, marks: &[Option<u32>]) -> (Vec<CardLine>, Vec<CardLine>) {
    let line = |name: &str, is_upper, points| CardLine { name: name.into(), is_upper, points };
    let boxes = (0..rules.boxes()).map(|place| line(rules.name(place), rules.is_upper(place), marks[place])).collect();
    let mut sums = Vec::new();
    let mut beyond_boxes = card.score() - marks.iter().flatten().sum::<u32>();
    if let Some((total, points)) = rules.bonus() {
        let bonus = rules.has_bonus(card).then_some(points);
        beyond_boxes -= bonus.unwrap_or(0);
        sums.push(line("upper", true, Some(card.upper())));
        sums.push(line(&format!("bonus at {total}"), true, bonus));
    }
    if rules.joker_points() > 0 {
        sums.push(line("jokers", false, Some(beyond_boxes).filter(|&points| points > 0)));
    }
    sums.push(line("total", false, Some(card.score())));
    (boxes, sums)
}

/// The upper boxes stand beside the others.
pub fn draw(rules: &Rules, card: Scorecard, marks: &[Option<u32>]) -> String {
    let (boxes, mut sums) = lines(rules, card, marks);
    sums.iter_mut().for_each(|sum| sum.name = sum.name.to_uppercase().replace(" AT ", " at "));
    let section = |is_upper: bool| -> Vec<[String; 2]> {
        let lines = boxes.iter().chain(&sums).filter(|line| line.is_upper == is_upper);
        lines.map(|line| [line.name.clone(), line.points.map_or("·".into(), grouped)]).collect()
    };
    let sections: Vec<_> = [true, false].map(section).into_iter().filter(|section| !section.is_empty()).collect();
    let rows = sections.iter().map(Vec::len).max().unwrap_or(0);
    let mut table = Table::new();
    table.load_style(presets::UTF8_FULL_CONDENSED);
    for row in 0..rows {
        table.add_row(sections.iter().flat_map(|section| section.get(row).cloned().unwrap_or_default()));
    }
    table.column_iter_mut().skip(1).step_by(2).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.to_string()
}
