//! Guessing which columns are which, for the hint to a table that is refused.

use super::arrangement::position_fields;
use super::grid;
use crate::guest::Field;
use crate::guest::sheet::{Column, Header, Proposal, Role};
use crate::jeopardy::rules::Rules;

/// Gives the roles that the header lacks to its spare columns, in the orders in which people save them.
pub(super) fn of(rules: &Rules, header: &Header) -> Vec<Proposal> {
    let total = Role::of(Field::Total);
    let verdicts: [&[Role]; 6] = [
        &[Role::HOLD_AT],
        &[total, Role::CHOICE],
        &[total, Role::ROLL, Role::HOLD],
        &[total, Role::HOLD, Role::ROLL],
        &[total, Role::ROLL],
        &[total, Role::HOLD],
    ];
    let position: Vec<Role> = position_fields(rules).map(Role::of).collect();
    let roles = position.iter().chain(verdicts.into_iter().flatten());
    let found: Vec<Column> = roles.filter_map(|&role| header.find(role).ok()?).collect();
    let spare = header.spare_places(&found.iter().collect::<Vec<_>>());

    let mut proposals = Vec::new();
    for fields in (1..=position.len()).rev() {
        for verdict in verdicts {
            let roles = position[..fields].iter().chain(verdict).copied();
            let lacking: Vec<Role> = roles.filter(|&role| found.iter().all(|column| column.role != role)).collect();
            // The first column may only number the rows, and others may be of no use.
            let starts = (0..spare.len().min(3)).filter(|_| !lacking.is_empty());
            proposals.extend(starts.filter_map(|start| header.propose(&lacking, &spare[start..])));
        }
    }
    proposals.push(grid::proposal());
    proposals
}
