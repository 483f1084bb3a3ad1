//! Results as pictures.

mod canvas;
mod heat_map;
mod hold_map;
mod ranking;
mod scores;

pub(super) use hold_map::hold_map;
pub(super) use ranking::ranking;
pub(super) use scores::profile;
