//! What the ends of a turn are worth with the yardstick playing on, weighted by the visits to the turn.

use super::draft::Form;
use crate::jeopardy::policy::{Plan, Walker};
use crate::jeopardy::rules::Seat;
use crate::jeopardy::solver::layers::Node;
use crate::jeopardy::solver::odds::Side;
use crate::jeopardy::solver::values::Values;
use crate::run::map_range;

/// The opponent's scores are gathered into bins, so that there are about this many numbers at most.
const MOST_NUMBERS: usize = 16_000_000;
const MOST_BINS: usize = 100;

pub struct Worth<'a> {
    form: &'a Form,
    /// The opponent's scores in one bin.
    pub bin_width: usize,
    /// By row and by bin: the worth of each gain, and last that of a wipe.
    ends: Vec<Vec<Vec<f64>>>,
}

impl<'a> Worth<'a> {
    /// `visits` are by a turn's place in the layout.
    pub fn new(form: &'a Form, values: &Values, visits: &[f64]) -> Self {
        let (grid, layout, stages) = (&values.turns.grid, values.turns.layout, form.rules.compiled());
        let bins = (2 * MOST_NUMBERS / form.rows.pow(2)).clamp(1, MOST_BINS);
        let bin_width = form.columns.div_ceil(bins);
        let side = if grid.is_solo() { Side::Losses } else { Side::Wins };
        let [_, columns, sheets] = layout.sizes.map(|size| size as usize);

        let of_row = |row: usize| {
            let gains = grid.limits(form.spot(row), false).most.max(grid.bust) + stages.widest + 1;
            let mut bins = vec![vec![0.0; gains as usize + 1]; form.columns.div_ceil(bin_width)];
            for place in
                (0..sheets).flat_map(|sheet| (0..columns).map(move |it| (sheet * form.rows + row) * columns + it))
            {
                let node = Node { seat: Seat::Player, spot: layout.spot(grid, place) };
                let wipe = form.rules.has_wipes().then(|| values.after_wipe(node));
                let ends = (0..gains).map(|gain| values.after(node, gain)).chain(wipe);
                bins[form.column(node.spot) / bin_width]
                    .iter_mut()
                    .zip(ends)
                    .for_each(|(sum, end)| *sum += visits[place] * side.worth(end));
            }
            bins
        };
        Self { form, bin_width, ends: map_range(form.rows, of_row) }
    }

    /// For each of these rows and each bin, what playing all its turns by `plan` is worth.
    pub fn of(&self, plan: &Plan, rows: impl Iterator<Item = usize>) -> Vec<Vec<f64>> {
        let rules = &self.form.rules;
        let mut walker = Walker::new(rules);
        let of_row = |row: usize| {
            let spot = self.form.spot(row);
            let gains = walker.follow(plan, rules.grid.limits(spot, false), rules.grid.need(spot));
            let of_bin = |ends: &Vec<f64>| {
                // Forced throws can carry a total further, and it is then as good as the highest.
                let worth = |&(gain, chance): &(u32, f64)| chance * ends[(gain as usize).min(ends.len() - 2)];
                gains.chances.iter().map(worth).sum::<f64>() + gains.wipe * ends[ends.len() - 1]
            };
            self.ends[row].iter().map(of_bin).collect()
        };
        rows.map(of_row).collect()
    }
}
