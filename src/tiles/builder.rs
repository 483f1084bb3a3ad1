//! A tile game's rules, as a game file and a request state them.

use std::sync::Arc;

use super::{Game, Rules, RulesBuilder};
use crate::family::{AnyRules, Builder, Family, Kind};
use crate::load::TomlTable;
use crate::{Fault, Result, Value};

pub fn base(name: Option<&str>, _file: &TomlTable) -> Option<Arc<dyn Builder>> {
    Some(Arc::new(name?.parse::<Game>().ok()?.rules()))
}

impl Builder for RulesBuilder {
    fn kind(&self) -> &'static Kind {
        Rules::KIND
    }

    fn with(&self, key: &str, value: Value) -> Result<Arc<dyn Builder>> {
        Ok(Arc::new(self.set(key, value)?))
    }

    fn completed(&self, _name: &str, _file: &TomlTable) -> Result<Arc<dyn Builder>> {
        Ok(Arc::new(*self))
    }

    fn checked(&self) -> Result<AnyRules, Fault> {
        Ok(AnyRules::Tiles(self.try_build()?.into()))
    }
}
