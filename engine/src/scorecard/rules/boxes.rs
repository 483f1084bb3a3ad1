//! The boxes of a scorecard, and what a throw is worth in each.

use super::lattice::Lattice;
use crate::dice::pattern::Pattern;

/// What a box that is not upper pays, where the dice fit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Points {
    /// The sum of all the dice.
    All,
    /// The sum of the dice in the pattern, at its best fit.
    Matched,
    /// This number.
    Fixed(u32),
}

impl Points {
    /// The most that a box, a bonus or a joker may pay.
    pub const MOST: u32 = 10_000;
}

/// One box, as a game file states it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoreBox {
    name: String,
    wants: Wants,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Wants {
    Face(u32),
    Patterns(Vec<String>, Points),
}

impl ScoreBox {
    /// An upper box, which pays the sum of the dice that show `face`.
    pub fn upper(name: impl Into<String>, face: u32) -> Self {
        Self { name: name.into(), wants: Wants::Face(face) }
    }

    /// A box for dice that fit any of the `patterns`, such as `a a b b`. With none, all dice fit.
    pub fn lower(name: impl Into<String>, patterns: &[impl AsRef<str>], points: Points) -> Self {
        let patterns = patterns.iter().map(|pattern| pattern.as_ref().to_owned()).collect();
        Self { name: name.into(), wants: Wants::Patterns(patterns, points) }
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn compile(&self, lattice: &Lattice) -> Result<Column, String> {
        let name = crate::settings::one_word(&self.name)
            .ok_or_else(|| format!("a box's name must be {}, not {:?}", crate::Accepts::Name, self.name))?;
        let throws = || lattice.all_throws().map(|throw| lattice.faces(throw));
        match self.wants {
            Wants::Face(face) if (1..=lattice.sides as u32).contains(&face) => {
                let points = throws().map(|throw| sum(throw.iter().filter(|&&it| u32::from(it) == face))).collect();
                Ok(Column { name, face: Some(face as u8), fixed: None, wants_all_alike: false, points })
            }
            Wants::Face(face) => Err(format!("`{name}` counts the face {face}, but a die has 1 to {}", lattice.sides)),
            Wants::Patterns(_, Points::Fixed(points)) if points > Points::MOST => {
                Err(format!("`{name}` pays {points}, but a box may pay at most {}", Points::MOST))
            }
            Wants::Patterns(ref patterns, points) => {
                let patterns = parse(patterns, lattice).map_err(|why| format!("`{name}`: {why}"))?;
                let matched = |throw: &[u8]| match &patterns[..] {
                    [] => Some(sum(throw.iter())),
                    patterns => patterns.iter().filter_map(|pattern| pattern.best_sum(throw)).max(),
                };
                let pays = |throw: &[u8]| match points {
                    Points::All => matched(throw).map(|_| sum(throw.iter())),
                    Points::Matched => matched(throw),
                    Points::Fixed(points) => matched(throw).map(|_| points),
                };
                Ok(Column {
                    name,
                    face: None,
                    fixed: if let Points::Fixed(points) = points { Some(points) } else { None },
                    wants_all_alike: throws().all(|throw| matched(throw).is_none() || throw.first() == throw.last()),
                    points: throws().map(|throw| pays(throw).unwrap_or(0)).collect(),
                })
            }
        }
    }
}

/// A box that has been checked, with what it pays for each throw.
#[derive(Debug, PartialEq, Eq)]
pub struct Column {
    pub name: &'static str,
    /// That of an upper box.
    pub face: Option<u8>,
    /// What it pays, if that is a number.
    pub fixed: Option<u32>,
    pub wants_all_alike: bool,
    pub points: Vec<u32>,
}

impl Column {
    /// In rising order.
    pub fn distinct_points(&self) -> Vec<u32> {
        let mut points = self.points.clone();
        points.sort_unstable();
        points.dedup();
        points
    }

    pub fn most(&self) -> u32 {
        self.points.iter().copied().chain(self.fixed).max().unwrap_or(0)
    }
}

fn parse(patterns: &[String], lattice: &Lattice) -> Result<Vec<Pattern>, String> {
    let names: Vec<String> = (1..=lattice.sides).map(|face| face.to_string()).collect();
    let dice = lattice.faces(lattice.alike[0]).len();
    let parse = |text: &String| match Pattern::parse(text, &names)? {
        pattern if pattern.dice() > dice => {
            Err(format!("the pattern {text:?} needs {} dice, but the game has {dice}", pattern.dice()))
        }
        pattern => Ok(pattern),
    };
    patterns.iter().map(parse).collect()
}

fn sum<'a>(faces: impl Iterator<Item = &'a u8>) -> u32 {
    faces.map(|&face| u32::from(face)).sum()
}
