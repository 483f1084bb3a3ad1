//! A roll-or-hold game's rules, as a game file and a request state them.

use std::sync::Arc;

use sim_engine::jeopardy::{Case, Face, Game, Group, RulesBuilder, Strikes, Then};

use super::FAMILY;
use crate::family::{Builder, Family, GameRules, TomlTable, TomlValue};
use crate::words::suggestion;
use crate::{Result, Value};

/// A file with no `base` is of this family, unless another claims it.
pub fn base(name: Option<&str>, _file: &TomlTable) -> Option<Arc<dyn Builder>> {
    Some(Arc::new(name.map_or(Ok(Game::House), str::parse).ok()?.rules()))
}

impl Builder for RulesBuilder {
    fn family(&self) -> &'static Family {
        &FAMILY
    }

    fn with(&self, key: &str, value: Value) -> Result<Arc<dyn Builder>> {
        Ok(Arc::new(self.clone().set(key, value)?))
    }

    fn reads(&self, key: &str, file: &TomlTable) -> bool {
        key == "bust_face" && file.get(key).is_some_and(is_name)
    }

    fn completed(&self, name: &str, file: &TomlTable) -> Result<Arc<dyn Builder>> {
        Ok(Arc::new(lists(self.clone().name(name), file)?))
    }

    fn dropped_by(&self, key: &str) -> Option<&'static str> {
        self.replaced_by(key)
    }

    fn checked(&self) -> Result<Box<dyn GameRules>> {
        Ok(Box::new(self.build()?))
    }
}

fn lists(mut rules: RulesBuilder, file: &TomlTable) -> Result<RulesBuilder> {
    fn all<T>(list: TomlValue, read: fn(TomlValue) -> Result<T>) -> Result<Vec<T>> {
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
    if let Some(item) = file.get("strikes") {
        rules = rules.strikes(strikes(item)?);
    }
    Ok(rules)
}

/// Whether a face is given by a name, and not by a number.
fn is_name(face: TomlValue) -> bool {
    face.text()
        .is_ok_and(|name| !name.trim_start_matches(['-', '+', ' ']).starts_with(|first: char| first.is_ascii_digit()))
}

fn face(item: TomlValue) -> Result<Face> {
    let Ok(face) = item.record() else {
        return if is_name(item) { item.text().map(Face::named) } else { item.number().map(Face::number) };
    };
    face.check_keys(&["name", "weight", "points"], "a face")?;
    let number = |key, usual| face.get(key).map_or(Ok(usual), TomlValue::number);
    Ok(Face::named(face.require("name")?.text()?).weight(number("weight", 1)?).points(number("points", 0)?))
}

fn case(item: TomlValue) -> Result<Case> {
    let keys = item.record()?;
    keys.check_keys(&["with", "total", "then", "points", "times"], "a case of `throws`")?;
    let mut case = keys.get("with").map(TomlValue::text).transpose()?.map_or(Case::any(), Case::with);
    for (key, set) in [("total", Case::total as fn(_, _) -> _), ("points", Case::points), ("times", Case::times)] {
        if let Some(item) = keys.get(key) {
            case = set(case, item.number()?);
        }
    }
    let Some(item) = keys.get("then") else { return Ok(case) };
    let word = item.text()?;
    word.trim().parse::<Then>().map(|then| case.then(then)).map_err(|_| {
        let names: Vec<String> = Then::ALL.iter().map(Then::to_string).collect();
        let hint = suggestion(&word, names.clone());
        item.refusal(format!("`then` must be one of {}, not `{word}`{hint}", names.join(", ")))
    })
}

fn group(item: TomlValue) -> Result<Group> {
    let keys = item.record()?;
    keys.check_keys(&["with", "points"], "a group of `keep`")?;
    Ok(Group::new(keys.require("with")?.text()?, keys.require("points")?.number()?))
}

fn strikes(item: TomlValue) -> Result<Strikes> {
    let keys = item.record()?;
    keys.check_keys(&["face", "limit", "set_aside"], "`strikes`")?;
    let set_aside = keys.get("set_aside").map_or(Ok(false), TomlValue::switch)?;
    Ok(Strikes::new(keys.require("face")?.text()?, keys.require("limit")?.number()?).set_aside(set_aside))
}
