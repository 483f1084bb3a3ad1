//! What can follow each choice, laid out so that its figure can be checked by hand.

use crate::Measure;
use crate::model::{Block, Follows, Rated};
use crate::words::{Scale, counted, measure_name};

/// The rows that all the choices share, and the fewest that each may have.
const ROWS: usize = 48;
const FEWEST_ROWS: usize = 4;
const MOST_NAMED: usize = 3;

/// Outcomes that share a row.
struct Group<'a> {
    outcomes: Vec<&'a Follows>,
}

impl Group<'_> {
    fn chance(&self) -> f64 {
        self.outcomes.iter().map(|it| it.chance).sum()
    }

    /// What it adds to its choice's figure.
    fn part(&self) -> f64 {
        self.outcomes.iter().map(|it| it.chance * it.value).sum()
    }

    fn value(&self) -> f64 {
        self.part() / self.chance()
    }

    /// The likeliest outcomes stand for the rest.
    fn name(&self) -> String {
        let mut outcomes = self.outcomes.clone();
        if outcomes.len() <= MOST_NAMED {
            return outcomes.iter().map(|it| it.outcome.as_str()).collect::<Vec<_>>().join("; ");
        }
        outcomes.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        format!("{} and {}", outcomes[0].outcome, counted(outcomes.len() as u64 - 1, "other"))
    }
}

/// A table of the `choices`, which are ranked by `measure`. There is none unless they say what follows them.
pub fn reasons(measure: Measure, choices: &[Rated]) -> Option<Block> {
    let best = choices.first().filter(|best| !best.follows.is_empty())?.figures[&measure].best()?;
    let (scale, chances) = (Scale::of_digits(measure, best, 5), Scale::of_digits(Measure::WinRate, 0.1, 5));
    let mut rows = Vec::new();
    for rated in choices {
        let groups = grouped(&rated.follows, (ROWS / choices.len()).max(FEWEST_ROWS));
        for (place, group) in groups.iter().enumerate() {
            let label = if place == 0 { rated.label.clone() } else { String::new() };
            rows.push(vec![
                label,
                group.name(),
                chances.show(group.chance()),
                scale.show(group.value()),
                scale.show(group.part()),
            ]);
        }
        if groups.len() > 1 {
            let sum = scale.show(groups.iter().map(Group::part).sum());
            rows.push(vec![String::new(), "in all".into(), chances.show(1.0), String::new(), sum]);
        }
    }
    let name = measure_name(measure);
    let caption =
        format!("Why: a choice's {name} is the sum, over all that can follow it, of the chance times the {name} then");
    Some(
        Block::table(&["<choice", "<what follows", "chance", &format!("{name} then"), "product"], rows)
            .captioned(caption),
    )
}

/// A group for each outcome, or where they are more than `most`, for those whose values are nearest to each other.
fn grouped(follows: &[Follows], most: usize) -> Vec<Group<'_>> {
    let mut groups: Vec<Group> = follows.iter().map(|it| Group { outcomes: vec![it] }).collect();
    if groups.len() <= most {
        return groups;
    }
    groups.sort_by(|a, b| b.value().total_cmp(&a.value()));
    // What joining two groups adds to the variance within them (Ward, 1963).
    let blur = |pair: &[Group]| {
        (pair[0].value() - pair[1].value()).powi(2) / (1.0 / pair[0].chance() + 1.0 / pair[1].chance())
    };
    while let Some((place, blur)) = groups.windows(2).map(blur).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
        && (groups.len() > most || blur < 1e-24)
    {
        let next = groups.remove(place + 1);
        groups[place].outcomes.extend(next.outcomes);
    }
    groups
}
