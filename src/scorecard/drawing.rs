//! A scorecard, drawn for a terminal.

use comfy_table::{CellAlignment, Table, presets};

use super::{Rules, Scorecard};
use crate::words::grouped;

/// The upper boxes stand beside the others. `marks` has the points of each box that is filled.
pub fn draw(rules: &Rules, card: Scorecard, marks: &[Option<u32>]) -> String {
    let line = |name: &str, points: Option<u32>| [name.to_owned(), points.map_or("·".into(), grouped)];
    let section = |is_upper: bool| -> Vec<[String; 2]> {
        let places = (0..rules.boxes()).filter(|&place| rules.is_upper(place) == is_upper);
        places.map(|place| line(rules.name(place), marks[place])).collect()
    };
    let mut upper = section(true);
    let mut lower = section(false);
    let mut beyond_boxes = card.score() - marks.iter().flatten().sum::<u32>();
    if let Some((total, points)) = rules.bonus() {
        let bonus = rules.has_bonus(card).then_some(points);
        beyond_boxes -= bonus.unwrap_or(0);
        upper.push(line("UPPER", Some(card.upper())));
        upper.push(line(&format!("BONUS at {total}"), bonus));
    }
    if rules.joker_points() > 0 {
        lower.push(line("JOKERS", Some(beyond_boxes).filter(|&points| points > 0)));
    }
    lower.push(line("TOTAL", Some(card.score())));

    let sections: Vec<_> = [upper, lower].into_iter().filter(|section| !section.is_empty()).collect();
    let rows = sections.iter().map(Vec::len).max().unwrap_or(0);
    let mut table = Table::new();
    table.load_style(presets::UTF8_FULL_CONDENSED);
    for row in 0..rows {
        table.add_row(sections.iter().flat_map(|section| section.get(row).cloned().unwrap_or_default()));
    }
    table.column_iter_mut().skip(1).step_by(2).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.to_string()
}
