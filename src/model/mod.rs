//! Plain data: facts, positions, choices, endings and results. Nothing here names a family or imports a layer above.

mod advice;
mod blocks;
mod card;
mod colours;
mod entry;
mod facts;
mod figure;
mod game_end;
mod keys;
mod losses;
mod notice;
mod position;
mod results;
mod rows;
mod scene;
mod strategy_map;

pub use advice::{Depth, Follows, Guide, Rated, Rating};
pub(crate) use blocks::blocks;
pub use blocks::{Block, Column, Item};
pub use card::{Card, CardFace};
pub use colours::Colours;
pub use entry::{Applied, Entry, Parameter};
pub use facts::{Asking, Binning, Facts, Suggestions, Wording};
pub use figure::{Figure, NoExact, TIE};
pub use game_end::{Contest, Finish, GameEnd, Side};
pub(crate) use keys::keys;
pub use losses::{Finding, LazyList, Loss, LossMap, Losses, MapAxis, MapPoint, SampledLosses, Weight};
pub use notice::{Notice, RollPastGoal};
pub use position::Position;
pub use results::{BoxFigures, Compared, Details, Exact, HeadStarts, Pairing, Sampled, Sampling, Statistics};
pub use rows::Rows;
pub use scene::{Board, CardLine, Due, Observed, Offer, Record, Scene, Verb};
pub use sim_engine::Better;
pub use strategy_map::{Panel, Panels, Region, StrategyMap, Threshold};
