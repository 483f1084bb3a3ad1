//! A scorecard game's rules, as a game file and a request state them.

use std::sync::Arc;

use sim_engine::scorecard::{Points, RulesBuilder, ScoreBox};

use super::FAMILY;
use crate::family::{Builder, Family, GameRules, TomlTable, TomlValue};
use crate::words::suggestion;
use crate::{Result, Value};

/// A file with `boxes` and no `base` is of this family.
pub fn base(name: Option<&str>, file: &TomlTable) -> Option<Arc<dyn Builder>> {
    (name.is_none() && file.get("boxes").is_some()).then(|| Arc::new(RulesBuilder::default()) as _)
}

impl Builder for RulesBuilder {
    fn family(&self) -> &'static Family {
        &FAMILY
    }

    fn with(&self, key: &str, value: Value) -> Result<Arc<dyn Builder>> {
        Ok(Arc::new(self.clone().set(key, value)?))
    }

    fn completed(&self, _name: &str, file: &TomlTable) -> Result<Arc<dyn Builder>> {
        let Some(boxes) = file.get("boxes") else { return Ok(Arc::new(self.clone())) };
        Ok(Arc::new(self.clone().boxes(boxes.list()?.map(score_box).collect::<Result<Vec<_>>>()?)))
    }

    fn checked(&self) -> Result<Box<dyn GameRules>> {
        Ok(Box::new(self.build()?))
    }
}

fn score_box(item: TomlValue) -> Result<ScoreBox> {
    let keys = item.record()?;
    keys.check_keys(&["name", "face", "with", "points"], "a box")?;
    let name = keys.require("name")?.text()?.trim().to_owned();
    match (keys.get("face"), keys.get("with"), keys.get("points")) {
        (Some(face), None, None) => Ok(ScoreBox::upper(name, face.number()?)),
        (Some(_), ..) => Err(item.refusal(format!("`{name}` has a `face`, so it takes neither `with` nor `points`"))),
        (None, with, pays) => {
            let patterns = with.map_or(Ok(Vec::new()), patterns)?;
            Ok(ScoreBox::lower(name, &patterns, pays.map_or(Ok(Points::All), points)?))
        }
    }
}

fn patterns(with: TomlValue) -> Result<Vec<String>> {
    let Ok(items) = with.list() else { return Ok(vec![with.text()?]) };
    let patterns: Vec<String> = items.map(TomlValue::text).collect::<Result<_>>()?;
    // Taken as written, `[1, 2, 3, 4]` would be a straight that any one of those faces makes.
    if patterns.is_empty() || with.list()?.any(|item| !item.is_quoted()) {
        return Err(with.refusal("`with` must be a pattern in quotes, such as \"1 2 3 4\", or a list of such patterns"));
    }
    Ok(patterns)
}

fn points(item: TomlValue) -> Result<Points> {
    let word = item.text()?.trim().to_lowercase();
    match word.as_str() {
        "all" => Ok(Points::All),
        "matched" => Ok(Points::Matched),
        _ if !word.starts_with(char::is_alphabetic) => item.number().map(Points::Fixed),
        _ => {
            let hint = suggestion(&word, ["all", "matched"].map(String::from));
            Err(item.refusal(format!("`points` must be \"all\", \"matched\" or a number, not `{word}`{hint}")))
        }
    }
}
