//! A tile game's rules, as a game file and a request state them.

use std::sync::Arc;

use sim_engine::tiles::{Game, RulesBuilder};

use super::FAMILY;
use crate::family::{Builder, Family, GameRules, TomlTable};
use crate::{Result, Value};

pub fn base(name: Option<&str>, _file: &TomlTable) -> Option<Arc<dyn Builder>> {
    Some(Arc::new(name?.parse::<Game>().ok()?.rules()))
}

impl Builder for RulesBuilder {
    fn family(&self) -> &'static Family {
        &FAMILY
    }

    fn with(&self, key: &str, value: Value) -> Result<Arc<dyn Builder>> {
        Ok(Arc::new(self.set(key, value)?))
    }

    fn completed(&self, _name: &str, _file: &TomlTable) -> Result<Arc<dyn Builder>> {
        Ok(Arc::new(*self))
    }

    fn checked(&self) -> Result<Box<dyn GameRules>> {
        Ok(Box::new(self.build()?))
    }
}
