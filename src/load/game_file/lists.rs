//! The keys of a game file that say what a throw does.

use super::item::{Item, Record};
use crate::Result;
use crate::jeopardy::{Case, Face, Group, RulesBuilder, Strikes, Then};
use crate::words::suggestion;

pub(super) fn read(mut rules: RulesBuilder, file: &Record) -> Result<RulesBuilder> {
    fn all<T>(list: Item, read: fn(Item) -> Result<T>) -> Result<Vec<T>> {
        list.list()?.map(read).collect()
    }
    if let Some(faces) = file.get("faces") {
        rules = rules.faces(all(faces, face)?);
    }
    if let Some(cases) = file.get("throws") {
        rules = rules.throws(all(cases, case)?);
    }
    if let Some(face) = file.get("bust_face").filter(|&item| is_name(item)) {
        rules = rules.throws([Case::with(face.text()?).then(Then::Bust)]);
    }
    if let Some(groups) = file.get("keep") {
        rules = rules.keep(all(groups, group)?);
    }
    file.get("strikes").map_or(Ok(rules), |item| Ok(rules.strikes(strikes(item)?)))
}

/// Whether a face is given by a name, and not by a number.
pub(super) fn is_name(face: Item) -> bool {
    face.text()
        .is_ok_and(|name| !name.trim_start_matches(['-', '+', ' ']).starts_with(|first: char| first.is_ascii_digit()))
}

fn face(item: Item) -> Result<Face> {
    let Ok(face) = item.record() else {
        return if is_name(item) { item.text().map(Face::named) } else { item.number().map(Face::number) };
    };
    face.check_keys(&["name", "weight", "points"], "a face")?;
    let number = |key, usual| face.get(key).map_or(Ok(usual), Item::number);
    Ok(Face::named(face.require("name")?.text()?).weight(number("weight", 1)?).points(number("points", 0)?))
}

fn case(item: Item) -> Result<Case> {
    let keys = item.record()?;
    keys.check_keys(&["with", "total", "then", "points", "times"], "a case of `throws`")?;
    let mut case = keys.get("with").map(Item::text).transpose()?.map_or(Case::any(), Case::with);
    for (key, set) in [("total", Case::total as fn(_, _) -> _), ("points", Case::points), ("times", Case::times)] {
        if let Some(item) = keys.get(key) {
            case = set(case, item.number()?);
        }
    }
    let Some(item) = keys.get("then") else { return Ok(case) };
    let word = item.text()?;
    word.trim().parse::<Then>().map(|then| case.then(then)).map_err(|_| {
        let hint = suggestion(&word, Then::NAMES.iter().map(|&name| name.into()));
        item.fault(format!("`then` must be one of {}, not `{word}`{hint}", Then::NAMES.join(", ")))
    })
}

fn group(item: Item) -> Result<Group> {
    let keys = item.record()?;
    keys.check_keys(&["with", "points"], "a group of `keep`")?;
    Ok(Group::new(keys.require("with")?.text()?, keys.require("points")?.number()?))
}

fn strikes(item: Item) -> Result<Strikes> {
    let keys = item.record()?;
    keys.check_keys(&["face", "limit", "set_aside"], "`strikes`")?;
    let set_aside = keys.get("set_aside").map_or(Ok(false), Item::switch)?;
    Ok(Strikes::new(keys.require("face")?.text()?, keys.require("limit")?.number()?).set_aside(set_aside))
}
