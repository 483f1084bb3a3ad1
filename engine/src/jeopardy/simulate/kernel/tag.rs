//! A turn in one word: the game's place in the pool, then its stage, then its total in the top bits.

pub const STAGE_AT: u32 = 12;
pub const TOTAL_AT: u32 = 18;
pub const PLACE: u32 = (1 << STAGE_AT) - 1;
pub const STAGE: u32 = (1 << TOTAL_AT) - 1 - PLACE;
pub const HIGHEST_TOTAL: u32 = u32::MAX >> TOTAL_AT;

/// These stand in place of a stage where a turn has ended other than by holding.
pub const BUST: u32 = 61;
pub const WIPE: u32 = 62;
pub const UNSETTLED: u32 = 63;
