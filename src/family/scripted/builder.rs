//! A program's text, with the constants that a request has replaced.

use std::sync::{Arc, OnceLock};

use sim_engine::scripted::{Rules, Script};

use super::{FAMILY, Scripted};
use crate::family::{Builder, Family, GameRules, TomlTable};
use crate::{Error, Result, Setting, Value};

#[derive(Clone, Debug)]
struct Program {
    name: String,
    text: Arc<[u8]>,
    /// Rhai takes a moment to start, which a game that is only listed should not cost.
    parsed: Arc<OnceLock<Script>>,
    replacements: Vec<(String, String)>,
}

pub fn program(name: &str, text: &[u8]) -> Arc<dyn Builder> {
    Arc::new(Program {
        name: format!("{name}.rhai"),
        text: text.into(),
        parsed: Arc::default(),
        replacements: Vec::new(),
    })
}

impl Program {
    fn script(&self) -> Result<&Script> {
        if let Some(script) = self.parsed.get() {
            return Ok(script);
        }
        let script = Script::parse(&self.text)?;
        if !script.plays() {
            let fact = "it only defines functions and variables, as a strategy does";
            return Err(Error::in_text(
                None,
                format!("{fact}. A game has code outside them, which ends by calling `finish`"),
            ));
        }
        Ok(self.parsed.get_or_init(|| script))
    }
}

impl Builder for Program {
    fn family(&self) -> &'static Family {
        &FAMILY
    }

    fn settings(&self) -> Result<Vec<Setting>> {
        Ok(self.script()?.constants().map(Setting::constant).collect())
    }

    fn with(&self, key: &str, value: Value) -> Result<Arc<dyn Builder>> {
        let mut changed = self.clone();
        changed.replacements.retain(|(name, _)| name != key);
        changed.replacements.push((key.into(), value.to_string()));
        Ok(Arc::new(changed))
    }

    fn completed(&self, _name: &str, _file: &TomlTable) -> Result<Arc<dyn Builder>> {
        Ok(Arc::new(self.clone()))
    }

    fn checked(&self) -> Result<Box<dyn GameRules>> {
        Ok(Box::new(Scripted { rules: Rules::new(self.script()?, &self.replacements)?, name: self.name.clone() }))
    }
}
