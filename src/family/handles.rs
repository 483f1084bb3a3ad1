//! A family's own strategies and policies, as the layers above hold them. Only that family looks inside.

use std::any::Any;
use std::sync::Arc;

use super::Family;
use crate::model::Entry;

/// Equality between values whose types are not known.
pub trait Same: Any + Send + Sync {
    fn is_same(&self, other: &dyn Any) -> bool;
}

impl<T: Any + PartialEq + Send + Sync> Same for T {
    fn is_same(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// A value as the type that its family gave it.
pub fn downcast<T: Any>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("a family is handed only what it has made")
}

/// Something that answers questions about the positions of one family's games.
#[derive(Clone)]
pub struct AnyStrategy {
    pub(crate) family: &'static Family,
    inner: Arc<dyn Any + Send + Sync>,
}

impl AnyStrategy {
    pub(super) fn new(family: &'static Family, strategy: impl Any + Send + Sync) -> Self {
        Self { family, inner: Arc::new(strategy) }
    }

    pub(super) fn get<T: Any>(&self) -> &T {
        downcast(&*self.inner)
    }
}

impl PartialEq for AnyStrategy {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.inner, &other.inner)
    }
}

/// A strategy's answers, as the engines read them. Equal policies play identically.
#[derive(Clone)]
pub struct AnyPolicy(Arc<dyn Same>);

impl AnyPolicy {
    pub(super) fn new(policy: impl Same) -> Self {
        Self(Arc::new(policy))
    }

    pub(super) fn get<T: Any>(&self) -> &T {
        downcast(&*self.0)
    }
}

impl PartialEq for AnyPolicy {
    fn eq(&self, other: &Self) -> bool {
        Same::is_same(&*self.0, &*other.0)
    }
}

/// The player's policy and the opponent's. One who plays alone has both seats.
pub type Seats<'a> = [&'a AnyPolicy; 2];

/// A strategy that is ready to play.
#[derive(Clone)]
pub struct Player {
    pub entry: Entry,
    pub strategy: AnyStrategy,
    pub policy: AnyPolicy,
}
