//! Guessing which columns are which, for the hint to a table that is refused.

use crate::guest::sheet::{Column, Header, Proposal, Role};
use crate::tiles::Rules;

/// Gives the roles that the header lacks to its spare columns, in the orders in which people save them.
pub(super) fn of(rules: &Rules, header: &Header) -> Vec<Proposal> {
    let find = |role| header.find(role).ok().flatten();
    let board = [Role::OPEN, Role::SHUT, Role::BOARD].into_iter().find_map(find);
    let moves = [Role::THROW, Role::CHOICE].map(|role| find(role).ok_or(role));
    let found: Vec<&Column> = board.iter().chain(moves.iter().flatten()).collect();
    let spare = header.spare_places(&found);
    let sides: &[&[Role]] = if board.is_some() { &[&[]] } else { &[&[Role::OPEN], &[Role::SHUT]] };
    let totals = 2 * usize::from(rules.die().sides());

    let mut proposals = Vec::new();
    // The first column may only number the rows.
    for (start, &side) in (0..spare.len().min(2)).flat_map(|start| sides.iter().map(move |side| (start, side))) {
        let roles: Vec<Role> = side.iter().copied().chain(moves.iter().filter_map(|it| it.clone().err())).collect();
        proposals.extend(header.propose(&roles, &spare[start..]));
        let Some(Proposal { columns, supposes }) = header.propose(side, &spare[start..]) else { continue };
        let supposes = if side.is_empty() { supposes } else { supposes + " and " };
        for (first, count) in (2..6).flat_map(|first| [(first, totals), (first, totals - 1)]) {
            let last = first + count - 1;
            proposals.push(Proposal {
                columns: columns.with(Role::THROWS, format!("{first}..{last}")),
                supposes: format!("{supposes}columns {first} to {last} have the moves for each throw"),
            });
        }
    }
    proposals
}
