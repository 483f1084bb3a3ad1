//! The library, through its public interface alone.

mod backends;
mod dice;
mod families;
mod game_files;
mod house_games;
mod house_solver;
mod house_support;
mod intervals;
mod jeopardy_rules;
mod jeopardy_solver;
mod layouts;
mod python;
mod released;
mod released_studies;
mod runs;
mod scripts;
mod shortcut;
mod simulation;
mod studies;
mod support;
mod tables;
mod tile_cards;
mod tile_rules;
mod tile_solver;
mod tile_support;
mod wipes;
