//! Who takes part in a comparison.

use super::hold_map::natural_threshold;
use crate::jeopardy::{self, MAX_ROUND_ROBIN};
use crate::load::{self, BuiltIn, Contender, Dial, JeopardyName, Loader, NEEDS_AN_OPPONENT, Name, TileName};
use crate::words::grouped;
use crate::{Error, Notice, Result, tiles};

/// The strategies named, or else the built-in ones that do not play to lose.
pub fn of_tiles(named: &[Contender], loader: &Loader) -> Result<Vec<Name<TileName>>> {
    match named.len() {
        0 => Ok(TileName::ALL
            .into_iter()
            .filter(|name| !matches!(name, TileName::Worst(_)))
            .map(Name::BuiltIn)
            .collect()),
        1..=tiles::MAX_FIELD => Ok(distinct(named.iter().map(Name::of).collect::<Result<_>>()?, loader)),
        count => {
            Err(Error::TooLarge(format!("a comparison takes at most {} strategies, not {count}", tiles::MAX_FIELD)))
        }
    }
}

/// The strategies named, or else the thresholds around the one that gains most in a turn.
pub fn of_jeopardy(
    rules: &jeopardy::Rules,
    named: &[Contender],
    has_opponent: bool,
    loader: &Loader,
) -> Result<Vec<Name<JeopardyName>>> {
    if named.is_empty() {
        let centre = natural_threshold(rules);
        let step = centre.div_ceil(25);
        let thresholds =
            (0..=10).filter_map(|place| (centre + place * step).checked_sub(5 * step)).filter(|&it| it > 0);
        return Ok(thresholds.map(|total| Name::BuiltIn(JeopardyName::Numbered(Dial::HoldAt, total))).collect());
    }
    let range = |contender: &Contender| if let Contender::Named(text) = contender { load::range(text) } else { None };
    let ranges = named.iter().map(|contender| range(contender).transpose()).collect::<Result<Vec<_>>>()?;
    check_size(ranges.iter().map(|range| range.as_ref().map_or(1, |range| range.len() as u64)).sum(), has_opponent)?;
    let mut names = Vec::new();
    for (contender, range) in named.iter().zip(ranges) {
        match range {
            Some(range) => names.extend(range.map(Name::BuiltIn)),
            None => names.push(Name::of(contender)?),
        }
    }
    let names = distinct(names, loader);
    if names.iter().any(|name| name.is(JeopardyName::BestResponse)) {
        return Err(Error::Setting(NEEDS_AN_OPPONENT.into()));
    }
    if names.len() == 1 && !has_opponent {
        let why = "a round robin needs two strategies or more: name another, or give an `opponent`";
        return Err(Error::Setting(why.into()));
    }
    Ok(names)
}

fn check_size(strategies: u64, has_opponent: bool) -> Result<()> {
    let (count, most) = (grouped(strategies), jeopardy::MAX_FIELD);
    let way_out = "Narrow the range, or give it a step as in hold-at-10..200:10";
    if !has_opponent && strategies > MAX_ROUND_ROBIN as u64 {
        let pairings = grouped(i128::from(strategies) * i128::from(strategies - 1) / 2);
        return Err(Error::TooLarge(format!(
            "{count} strategies make {pairings} pairings, and a round robin takes at most {MAX_ROUND_ROBIN} strategies. \
             {way_out}, or play up to {most} against one `opponent`"
        )));
    }
    if strategies > most as u64 {
        return Err(Error::TooLarge(format!("a comparison takes at most {most} strategies, not {count}. {way_out}")));
    }
    Ok(())
}

/// A name that comes again plays once. The caller's own strategies all play, and are numbered where labels clash.
fn distinct<B: BuiltIn>(mut names: Vec<Name<B>>, loader: &Loader) -> Vec<Name<B>> {
    let mut seen = std::collections::HashSet::new();
    names.retain_mut(|name| {
        if let Name::Own { label, .. } = name {
            let numbered = (2..).map(|number| format!("{label} ({number})"));
            *label = [label.clone()].into_iter().chain(numbered).find(|it| !seen.contains(it)).unwrap_or_default();
        }
        let label = name.entry().label;
        let is_new = seen.insert(label.clone());
        if !is_new {
            loader.notify(Notice::NamedAgain { label });
        }
        is_new
    });
    names
}
