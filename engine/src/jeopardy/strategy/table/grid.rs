//! Recognising a grid of thresholds, and which way it lies.

use super::arrangement::Arrangement;
use crate::guest::Field;
use crate::guest::sheet::{
    COLUMNS, Column, Columns, Found, Header, Miss, Places, Proposal, Role, plain_name, whole_number,
};
use crate::jeopardy::rules::Rules;
use crate::message;

/// `None` where the row is not the top of a grid.
pub(super) fn recognise(rules: &Rules, header: &Header) -> Result<Option<Found<Arrangement>>, Miss> {
    let given = given_side(header);
    let cells = &header.cells[..header.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)];
    let not_a_grid = || match given {
        Some(_) => Err(Miss::new(0, message!(COLUMNS, " speaks of a grid, but no row has a number for each score"))),
        None => Ok(None),
    };
    let Some((corner, top)) = cells.split_first().filter(|_| given.is_some() || header.columns.iter().next().is_none())
    else {
        return not_a_grid();
    };
    let scores: Option<Vec<i32>> = top.iter().map(|cell| whole_number(cell)).collect();
    let is_labels = |scores: &Vec<i32>| {
        scores.len() > 1 && (scores.is_sorted_by(|a, b| a < b) || scores.is_sorted_by(|a, b| a > b))
    };
    let column = |place: usize| Column::numbered(Role::HOLD_AT, place);
    let every_score = || (rules.start()..=rules.goal()).step_by(rules.unit() as usize);
    let (scores, first, down): (Vec<i32>, usize, _) = match (whole_number(corner), scores.filter(is_labels), given) {
        (None, Some(scores), _) => (scores, 1, given.or_else(|| corner_side(corner)).ok_or_else(doubt)?),
        // Spaces cannot show an empty corner.
        (Some(first), Some(scores), _) if header.next.len() == cells.len() + 1 => {
            ([vec![first], scores].concat(), 1, given.ok_or_else(doubt)?)
        }
        (Some(_), Some(scores), Some(down)) if scores.iter().copied().eq(every_score().take(scores.len())) => {
            (scores, 1, down)
        }
        (Some(_), _, Some(down)) if [0, 1].map(|goal| every_score().count() - goal).contains(&cells.len()) => {
            (every_score().take(cells.len()).collect(), 0, down)
        }
        _ => return not_a_grid(),
    };
    let across: Vec<(i32, Column)> = scores.into_iter().zip((first..).map(column)).collect();
    let verdict = (first..first + across.len()).collect();
    let places = Places { position: (0..first).collect(), verdict, is_data: first == 0 };
    Ok(Some(Found { layout: Arrangement::Grid { down, across, labels: (first == 1).then(|| column(0)) }, places }))
}

/// The score that runs down the side, if the user has said.
fn given_side(header: &Header) -> Option<Field> {
    match [Role::of(Field::Score), Role::of(Field::Opponent)]
        .map(|role| header.columns.get(role).map(plain_name))
        .each_ref()
        .map(Option::as_deref)
    {
        [Some("rows"), None | Some("columns")] | [None, Some("columns")] => Some(Field::Score),
        [Some("columns"), None | Some("rows")] | [None, Some("rows")] => Some(Field::Opponent),
        _ => None,
    }
}

/// The same, from a corner such as `score\opponent`. pandas writes only the first half.
fn corner_side(corner: &str) -> Option<Field> {
    let side =
        |name: &str| [Field::Score, Field::Opponent].into_iter().find(|&field| Role::of(field).fit(name).is_some());
    match corner.split_once(['\\', '/']) {
        Some((down, across)) => side(down).filter(|&down| side(across).is_some_and(|across| across != down)),
        None => side(corner).filter(|_| !plain_name(corner).starts_with("score_")),
    }
}

/// For a grid with no labels at all.
pub(super) fn proposal() -> Proposal {
    let supposes = "it is a grid with a row for each score of your own, and a column for each of the opponent's";
    Proposal { columns: own_score_in("rows"), supposes: supposes.into() }
}

fn own_score_in(lines: &str) -> Columns {
    Columns::default().with(Role::of(Field::Score), lines)
}

fn doubt() -> Miss {
    let [rows, columns] = ["rows", "columns"].map(|lines| own_score_in(lines).hint());
    let doubt = "this is a grid, but its corner does not say which way it lies: say ";
    Miss::new(2, message!(doubt, rows, " if each row is for one score of your own, or ", columns))
}
